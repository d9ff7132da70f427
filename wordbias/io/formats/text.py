"""Vectors as text: word2vec and fastText (with a header), and GloVe (without)."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile

import numpy as np
import pyarrow as pa
from pyarrow import csv

from wordbias.core import limits
from wordbias.core.arrays import Floats
from wordbias.core.errors import InputError, Tally
from wordbias.core.intake import Batch, Details
from wordbias.io.formats.source import CHUNK, KeyDecoder, Source, check_count
from wordbias.io.formats.streams import File, Stream, opened

HEADER = re.compile(rb"(?:\xef\xbb\xbf)?\s*(\d{1,12})[ \t]+(\d{1,9})[ \t]*(?:\r*\n|\r|\Z)")
NUMBER = re.compile(rb"[+-]?(?:(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|nan|inf(?:inity)?)", re.I)
_FRACTION = re.compile(rb"[+-]?\d*\.\d{3,}(?:e[+-]?\d+)?", re.I)


def read(file: File) -> Source:
    details = Details(format="word2vec text")
    return Source(_batches(file, details), details)


def _batches(file: File, details: Details) -> Iterator[Batch]:
    name, decode, blank = file.name, KeyDecoder(), Tally()
    with opened(file, f"Reading {name}") as stream:
        head = stream.read(CHUNK)
        header = HEADER.match(head)
        head = head[header.end() :] if header else head.removeprefix(b"\xef\xbb\xbf")
        details.format = "word2vec text" if header else "GloVe text"
        first, found, dimensions = header[0].count(b"\n") + 1 if header else 1, 0, 0
        last = b""
        for lines in _lines(head, stream, name):
            last = lines.pop()
            lines += [last] if last.strip() else []
            rows = {first + at: line for at, line in enumerate(lines) if line and not line.isspace()}
            first += len(lines)
            if not rows:
                continue
            dimensions = dimensions or _dimensions(list(rows.values()), int(header[2]) if header else None, name)
            keys, vectors = _parse_regular(rows, dimensions) or _parse_carefully(rows, dimensions, name)
            found += len(keys)
            if b"" in keys:
                named = np.array([bool(key) for key in keys])
                for number in np.array(list(rows))[~named]:
                    blank.add(f"line {number}")
                keys, vectors = list(filter(None, keys)), vectors[named]
            yield Batch(decode(keys), vectors)
    if last.strip() and not last[-1:].isspace():
        details.notices += _unfinished_line(last, dimensions, bool(header and found < int(header[1])), name)
    if header:
        details.notices += check_count(int(header[1]), found, name)
    details.notices += blank.notice("row", "with a blank word skipped") + decode.notices()


def _lines(chunk: bytes, stream: Stream, name: str) -> Iterator[list[bytes]]:
    """Lists of lines. The last of each list is empty, unless the file ends without a line end."""
    end = b"\n" if b"\n" in chunk else b"\r"
    while more := stream.read(CHUNK):
        *lines, rest = chunk.split(end)
        if len(rest) > CHUNK:
            raise InputError(f"{name} has a line of over {CHUNK >> 20} MB, so it is not a file of word vectors.")
        yield [*lines, b""]
        chunk = rest + more
    yield chunk.split(end)


def _dimensions(lines: list[bytes], promised: int | None, name: str) -> int:
    """How many numbers end most of the first lines."""
    rows = [line.split() for line in lines[:25]]
    if any(len(row) > 1 and re.fullmatch(rb"\d+:\S+", row[-1]) for row in rows):
        raise InputError(f"{name} is in a sparse index:value format (such as PPMI). WordBias needs dense vectors.")
    if all(_FRACTION.fullmatch(row[0]) for row in rows):
        raise InputError(f"{name} has numbers but no words. Each line should start with its word.")
    widths = Counter(len(list(takewhile(NUMBER.fullmatch, row[:0:-1]))) for row in rows)
    width = widths.most_common(1)[0][0]
    if promised is not None and widths[promised] == widths[width]:
        width = promised
    if not width:
        raise InputError(
            f"{name} is incomplete, or not a file of word vectors: a line should hold a word, then numbers "
            "with decimal points, parted by spaces or tabs."
        )
    if promised is not None and promised != width:
        raise InputError(
            f"The header of {name} says {promised} dimensions, but its rows have {width}. Correct the header "
            "or, if the file is incomplete, download it again."
        )
    limits.at_most(width, limits.DIMENSIONS, "dimensions")
    return width


def _numbers(rows: list[bytes], dimensions: int, delimiter: str = " ") -> Floats:
    names = list(map(str, range(dimensions)))
    table = csv.read_csv(
        pa.py_buffer(b"\n".join([*rows, b""])),
        csv.ReadOptions(column_names=names, block_size=CHUNK // 2),
        csv.ParseOptions(delimiter=delimiter, quote_char=False, ignore_empty_lines=False),
        csv.ConvertOptions(column_types=dict.fromkeys(names, pa.float32()), null_values=[]),
    )
    if table.num_rows != len(rows):
        raise pa.ArrowInvalid("a stray line end")
    return np.concatenate([np.asarray(batch.to_tensor()) for batch in table.to_batches()])


def _parse_regular(rows: dict[int, bytes], dimensions: int) -> tuple[list[bytes], Floats] | None:
    """The usual case: a key and its numbers, with one space or one tab between each."""
    delimiter = b"\t" if b"\t" in next(iter(rows.values())) else b" "
    parts = [line.rstrip().partition(delimiter) for line in rows.values()]
    try:
        vectors = _numbers([part[2] for part in parts], dimensions, delimiter.decode())
    except pa.ArrowInvalid:
        return None
    return [part[0].strip() for part in parts], vectors


def _parse_carefully(rows: dict[int, bytes], dimensions: int, name: str) -> tuple[list[bytes], Floats]:
    """Any ASCII blanks between numbers. Whatever stands before the last `dimensions` fields is the key."""
    keys, numbers = [], []
    for number, line in rows.items():
        fields = line.rsplit(None, dimensions)
        if len(fields) == dimensions and line[:1].isspace() and NUMBER.fullmatch(fields[0]):
            fields.insert(0, b"")
        if len(fields) <= dimensions:
            raise InputError(
                f"{name} is incomplete or damaged: line {number:,} has {len(fields) - 1} of {dimensions} numbers."
            )
        key = fields[0].strip()
        if any(map(_FRACTION.fullmatch, key.split()[1:])):
            raise InputError(f"{name} is damaged: line {number:,} has more than {dimensions} numbers.")
        keys.append(key)
        numbers.append(b" ".join(fields[1:]))
    try:
        return keys, _numbers(numbers, dimensions)
    except pa.ArrowInvalid as error:
        where = ((n, field) for n, row in zip(rows, numbers) for field in row.split() if not NUMBER.fullmatch(field))
        number, field = next(where, (min(rows), b"?"))
        raise InputError(
            f"{name} is incomplete or damaged: “{field[:30].decode(errors='replace')}” in line {number:,} is not "
            "a number."
        ) from error


def _unfinished_line(line: bytes, dimensions: int, rows_missing: bool, name: str) -> list[str]:
    """A last line with no line end may have been cut inside its last number."""
    *others, last = (len(number.partition(b".")[2]) for number in line.split()[-dimensions:])
    if rows_missing or (len(others) > 2 and len(set(others)) == 1 and last < others[0]):
        raise InputError(f"{name} is incomplete: it stops in the middle of a line. Download it again.")
    return ["The last line has no line end. If the file was cut there, words are missing and its last number is short."]
