"""A small file as people save it (text, CSV, xlsx or JSON), turned into cells of text."""

import csv
import io
import json
import re
import zipfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import IO, Any

from wordbias.core import limits
from wordbias.core.errors import InputError
from wordbias.core.wording import listed
from wordbias.io.paths import plain_os_errors

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_ENCODINGS += ["cp1252", "cp1251", "gb18030", "cp932", "cp949", "big5"]
# In order of preference: a file with semicolons may also have decimal commas.
_DELIMITERS = "\t;|,，；"
_EDGES = "".join(filter(str.isspace, map(chr, range(0x3001)))) + "\u200b\u200e\u200f\u2060\ufeff\x1a"
FORMULA_START = r"'*[=+\-@\t\r]"
_GUARD = re.compile(f"^'(?={FORMULA_START})")


@dataclass
class Sheet:
    """`rows` holds the cells, with a row for every line. JSON is in `data` instead."""

    name: str
    rows: list[list[str]] = field(default_factory=list)
    text: str | None = None
    delimiter: str = ""
    data: Any = None
    flaw: str = ""
    """Why `rows` cannot be trusted, if they cannot. The text may still be a plain list."""
    notices: list[str] = field(default_factory=list)


def encoding_of(data: bytes) -> str:
    import chardet

    return chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) or 1)["encoding"] or "utf-8"


def read_small(path: Path) -> bytes:
    with plain_os_errors(), path.open("rb") as file:
        data = file.read(limits.SHEET_BYTES + 1)
    if len(data) > limits.SHEET_BYTES:
        raise InputError(f"{path.name} is over {limits.SHEET_BYTES >> 20} MB, the limit for lists and tables.")
    return data


def read_sheet(path: Path) -> Sheet:
    return parse_bytes(read_small(path), path.name)


def parse_bytes(data: bytes, name: str) -> Sheet:
    if data.startswith(b"PK"):
        sheet = Sheet(name)
        cells = 0
        for row in workbook_rows(io.BytesIO(data), name, sheet.notices):
            cells += len(row) or 1
            limits.at_most(cells, limits.SHEET_CELLS, f"cells in {name}")
            sheet.rows.append([tidy(cell) for cell in row])
        return sheet
    if data.startswith((b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")):
        raise InputError(f"{name} is an old Office, PDF or rich-text file. Save it as .xlsx, .csv or plain text.")
    encoding = encoding_of(data)
    text = data.decode(encoding, "replace")
    if "\0" in text or "\ufffd" in text:
        raise InputError(f"{name} is not text, or its encoding is mixed or damaged. Save it as UTF-8.")
    sheet = parse_text(text, name)
    if not encoding.lower().startswith(("utf", "ascii")) and not text.isascii():
        sheet.notices.append(f"{name} was read as {encoding}. If letters look wrong, save it as UTF-8.")
    return sheet


def parse_text(text: str, name: str) -> Sheet:
    text = re.sub(r"\r+\n?|[\x85\u2028\u2029]", "\n", text.lstrip("\ufeff"))
    text = re.sub(r"(?m)^```\w*$", "", text)  # as copied from a chat or a README
    if name.lower().endswith(".json") or re.match(r'\s*(\{\s*"|\[\s*[{\[])', text):
        return Sheet(name, text=text, data=parse_json(text, name))
    text = re.sub(r'\A"?sep=.?"?\n', "\n", text)
    delimiter = find_delimiter(text[:200_000])
    limits.at_most(text.count("\n") + text.count(delimiter), limits.SHEET_CELLS, f"cells in {name}")
    rows = [[unguarded(cell) for cell in row] for row in _split(text, delimiter)]
    return Sheet(name, rows, text, delimiter, flaw=_unclosed(text, delimiter, rows, name))


def _unclosed(text: str, delimiter: str, rows: list[list[str]], name: str) -> str:
    """A quotation mark that is never closed takes the following lines into its cell."""
    line = next((line for line, row in enumerate(rows, 1) if any("\n" in cell for cell in row)), None)
    try:
        list(_split(text, delimiter, strict=True) if line else ())
    except csv.Error:
        return f"{name} has a stray or unclosed quotation mark, in line {line} or after it."
    return ""


def passed_over(rows: list[list[str]], name: str) -> list[str]:
    """The notice for rows at the top that were not taken as data."""
    cells = [cell for row in rows for cell in row if cell]
    return [f"Read as a title or heading in {name}, not as data: {listed(cells)}."] if cells else []


def parse_json(text: str, name: str) -> Any:
    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        for key, count in Counter(key for key, _ in pairs).items():
            if count > 1:
                raise InputError(f"{name} gives “{key}” twice in one object. Keep one.")
        return dict(pairs)

    try:
        return json.loads(text, object_pairs_hook=unique)
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name} is not valid JSON: {error}.") from error


def find_delimiter(text: str) -> str:
    """The delimiter that splits the largest share of rows into the same number of cells."""

    def agreement(delimiter: str) -> float:
        widths = Counter(len(row) for row in _split(text, delimiter) if row)
        return max((count / widths.total() for width, count in widths.items() if width > 1), default=0)

    present = [delimiter for delimiter in _DELIMITERS if delimiter in text]
    return max(present, key=agreement, default=",")


def _split(text: str, delimiter: str, strict: bool = False) -> Iterator[list[str]]:
    csv.field_size_limit(2**31 - 1)
    return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=strict)


def tidy(cell: str) -> str:
    """Without blanks, visible or not, at its ends."""
    return cell.strip(_EDGES)


def unguarded(cell: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from running a cell of a CSV file."""
    cell = tidy(cell)
    return _GUARD.sub("", cell) if cell.startswith("'") else cell


def cell_text(value: object) -> str:
    if value is None or value != value:
        return ""
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def workbook_rows(file: IO[bytes], name: str, notices: list[str]) -> Iterator[list[str]]:
    """The rows of the first visible sheet that has any."""
    import openpyxl

    try:
        members = zipfile.ZipFile(file).infolist()
        packed, unpacked = sum(m.compress_size for m in members), sum(m.file_size for m in members)
        if unpacked > max(2**26, 100 * packed):
            raise InputError(f"{name} would unpack to {unpacked >> 20:,} MB, far more than a real workbook.")
        sheets = openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets
        for sheet in sheets:
            sheet.reset_dimensions()
        filled = [s for s in sheets if s.sheet_state == "visible" and any(map(any, s.iter_rows(values_only=True)))]
        if len(filled) > 1:
            notices.append(f"{name} has {len(filled)} sheets. Only the first, “{filled[0].title}”, was read.")
        for row in filled[0].iter_rows(values_only=True) if filled else ():
            yield [cell_text(value) for value in row]
    except InputError:
        raise
    except Exception as error:  # openpyxl has no error type of its own for a damaged file
        raise InputError(f"{name} is not a readable .xlsx workbook. Save it again as .xlsx or .csv.") from error


def filled_rows(rows: list[list[str]]) -> list[tuple[int, list[str]]]:
    """Line numbers and cells, without empty rows, empty columns or comment lines, all equally wide."""
    kept = [(line, row) for line, row in enumerate(rows, 1) if any(row) and not re.match(r"#\s", row[0])]
    used = sorted({at for _, row in kept for at, cell in enumerate(row) if cell})
    limits.at_most(len(used) * len(kept), limits.SHEET_CELLS, "cells")
    return [(line, [row[at] if at < len(row) else "" for at in used]) for line, row in kept]
