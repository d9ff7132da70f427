"""A corpus as a stream of documents: from text files, folders, zips, CSV, xlsx or JSON Lines."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from wordbias.core.errors import InputError, Tally, choose
from wordbias.core.progress import Task
from wordbias.core.wording import listed
from wordbias.io.formats.streams import File, open_zip, opened, sizes, walk
from wordbias.io.tabular import headings, sheets

_PIECE = 2**18
_TABLES = (".csv", ".tsv", ".xlsx", ".jsonl", ".ndjson", ".json")
Row = dict[str, str]


class Piece(NamedTuple):
    value: str
    """The document's, in the column that the corpus is split by."""
    text: str
    is_start: bool


class Corpus:
    """Can be read more than once. A plain text file has the columns `file`, `folder` and `year`, from its path."""

    def __init__(self, path: Path, text_column: str | None = None) -> None:
        self.name, self.text_column = path.name, text_column
        self._skipped, self._garbled = Tally(), Tally()
        self._unread: list[str] = []
        if path.is_dir():
            files = dict(walk(path))
        elif not path.is_file():
            raise InputError(f"There is no file or folder {path}.")
        elif path.suffix.lower() == ".zip" or (zipfile.is_zipfile(path) and not _suffix(path.name)):
            files = dict(walk(open_zip(path)))
        else:
            files = {path.name: path}
        self.files: dict[str, File] = {}
        for name, file in files.items():
            readable = _suffix(name) in (*_TABLES, ".txt", ".text", ".md", "")
            if len(files) == 1 or (readable and not re.match("(?i)readme|licen[cs]e", file.name)):
                self.files[name] = file
            else:
                self._skipped.add(name)
        if not self.files:
            raise InputError(f"{self.name} holds no text, CSV, xlsx or JSON Lines file.")

    def notices(self) -> list[str]:
        return [
            *self._skipped.notice("file", "left out, as not part of the text"),
            *self._garbled.notice("file", "had bytes that fit no encoding, which were skipped"),
            *islice(dict.fromkeys(self._unread), 10),
        ]

    def preview(self) -> tuple[list[str], str | None]:
        """The first file's columns, and the one that holds the text if that is clear."""
        rows = list(islice(self._rows(*next(iter(self.files.items())), None), 50))
        columns = list(dict.fromkeys(column for row in rows for column in row))
        return columns, _guess_text_column(rows, columns)

    def documents(self, by: str | None, label: str) -> Iterator[Piece]:
        """A row of a table is one piece. A long text file is several."""
        self._garbled = Tally()
        several = len(self.files) > 1
        task = Task(label, sum(sizes(file)[0] for file in self.files.values()), "B") if several else None
        for name, file in self.files.items():
            rows = self._rows(name, file, None if several else label)
            head = list(islice(rows, 50))
            columns = list(dict.fromkeys(column for row in head for column in row))
            if head:
                is_table = _suffix(name) in _TABLES
                wanted = self.text_column if is_table else "text"
                text = wanted or _guess_text_column(head, columns)
                if text is None:
                    message = f"Which column of {name} holds the text: {listed(columns)}? Choose one (--text-column)."
                    raise InputError(message, option="text_column", choices=columns)
                text = choose(text, columns, f"column in {name}", "text_column")
                group = by and choose(by, [each for each in columns if each != text], f"column in {name}", "by")
                garbled = False
                for at, row in enumerate(chain(head, rows)):
                    garbled = garbled or "\ufffd" in row.get(text, "")
                    value = sheets.tidy(row.get(group, "")) if group else ""
                    yield Piece(value, row.get(text, ""), is_start=is_table or at == 0)
                if garbled:
                    self._garbled.add(name)
            if task:
                task.advance(sizes(file)[0])

    def _rows(self, name: str, file: File, label: str | None) -> Iterator[Row]:
        suffix = _suffix(name)
        if suffix == ".xlsx":
            with file.open("rb") as workbook:
                yield from _headed(sheets.workbook_rows(workbook, name, self._unread), name, self._unread)
            return
        with opened(file) as stream:
            head = stream.read(_PIECE * 4)
        # A start that is all ASCII says nothing of the rest, which is then most likely UTF-8.
        encoding = sheets.encoding_of(head).replace("ascii", "utf-8")
        sample = head.decode(encoding, "replace").lstrip("\ufeff")
        if "\0" in sample or head.startswith((b"PK\x03\x04", b"%PDF", b"{\\rtf")):
            raise InputError(f"{name} is not plain text. Save it as .txt, .csv or .xlsx.")
        with opened(file, label) as stream:
            text = io.TextIOWrapper(stream, encoding, "replace")
            if suffix in (".csv", ".tsv"):
                yield from _headed(_delimited(text, sample, name), name, self._unread)
            elif suffix in _TABLES:
                yield from _json_rows(text, sample, name)
            else:
                path = PurePosixPath(name)
                years = set(re.findall(r"(?<!\d)[12]\d{3}(?!\d)", name))
                about = {"file": path.stem, "folder": path.parent.name, "year": years.pop() if len(years) == 1 else ""}
                yield from ({**about, "text": piece} for piece in _pieces(text))


def _suffix(name: str) -> str:
    return PurePosixPath(re.sub(r"\.(gz|bz2|xz)$", "", name.lower())).suffix


def _guess_text_column(rows: list[Row], columns: list[str]) -> str | None:
    named = list(filter(headings.TEXT.fullmatch, columns))
    lengths = {column: sum(len(row.get(column, "")) for row in rows) for column in columns}
    longest = next((column for column in columns if lengths[column] > 0.7 * sum(lengths.values())), None)
    if len(named) != 1:
        return longest
    # "speech" or "article" may head titles, with the text beside them.
    return named[0] if "text" in named[0].lower() or longest in (None, named[0]) else None


def _pieces(text: io.TextIOBase) -> Iterator[str]:
    """Bounded pieces that end at a line end or, in one endless line, at a space."""
    rest = ""
    while more := text.read(_PIECE):
        if cut := rest.rfind("\n") + 1 or rest.rfind(" ") + 1 or len(rest):
            yield rest[:cut]
        rest = rest[cut:] + more
    yield rest


def _delimited(text: io.TextIOBase, sample: str, name: str) -> Iterator[list[str]]:
    delimiter = sheets.find_delimiter(sample)
    # Tab-separated text is often written with no quoting at all, so a quotation mark is just a character.
    unquoted = delimiter == "\t" and not re.search(r'(^|\t)"([^"]|"")*"(\t|\r?$)', sample, re.MULTILINE)
    quoting: Any = csv.QUOTE_NONE if unquoted else csv.QUOTE_MINIMAL
    csv.field_size_limit(2**28)
    reader = csv.reader(text, delimiter=delimiter, quoting=quoting, skipinitialspace=True, strict=True)
    try:
        yield from reader
    except csv.Error as error:
        raise InputError(
            f"Line {reader.line_num:,} of {name} has a stray or unclosed quotation mark. Save it again as CSV from "
            "a spreadsheet, or as .xlsx."
        ) from error


def _heading(rows: list[list[str]]) -> int:
    """Which of the first rows names the columns. A lone cell is a title only if a wider table follows."""
    top = [at for at, row in enumerate(rows[:8]) if not row[0].startswith(("# ", "sep="))]
    for at in top:
        cells, below = [sheets.tidy(cell) for cell in rows[at]], rows[at + 1 :]
        if any(map(headings.TEXT.fullmatch, cells)):
            return at
        if len(cells) == 2 and not cells[0] and below and below[0][0].isdigit():  # pandas' index has no heading
            return at
        if headings.filled(cells) > 1:
            # In a single column, a row is wider only where its text happens to hold a delimiter.
            return at if sum(len(row) > 1 for row in below) >= 0.8 * len(below) else top[0]
    return top[0] if top else 0


def _headed(rows: Iterator[list[str]], name: str, notices: list[str]) -> Iterator[Row]:
    """Rows by their headings, which may stand below titles."""
    numbered = ((line, row) for line, row in enumerate(rows, 1) if any(map(str.strip, row)))
    head = list(islice(numbered, 50))
    if not head:
        return
    start = _heading([row for _, row in head])
    notices += sheets.passed_over([row for _, row in head[:start] if not row[0].startswith("sep=")], name)
    columns = headings.distinct([sheets.tidy(cell) for cell in head[start][1]], name)
    if max(map(len, columns)) > 200:
        raise InputError(f"{name} needs a first row that names its columns, such as year,text.")
    for line, row in chain(head[start + 1 :], numbered):
        if len(columns) == 1:
            row = [", ".join(row)]
        if any(row[len(columns) :]):
            raise InputError(f"Row {line:,} of {name} has more cells than the heading. Put its text in quotes.")
        if row != head[start][1]:
            yield {column: cell for column, cell in zip(columns, row) if column}


def _json_rows(text: io.TextIOBase, sample: str, name: str) -> Iterator[Row]:
    if sample.lstrip().startswith("["):
        raise InputError(f"{name} is one JSON array, which cannot be streamed. Save it as JSON Lines or CSV.")
    for line, content in enumerate(text, 1):
        if sheets.tidy(content):
            row = sheets.parse_json(sheets.tidy(content), f"Line {line:,} of {name}")
            if not isinstance(row, dict):
                raise InputError(f'Line {line:,} of {name} should be an object, such as {{"text": "…"}}.')
            yield {key: sheets.cell_text(value).encode("utf-8", "replace").decode() for key, value in row.items()}
