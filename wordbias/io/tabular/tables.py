"""Tables of words and outside figures, such as census shares or survey ratings."""

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd

from wordbias.core.errors import InputError, choose
from wordbias.core.wording import listed
from wordbias.io.tabular import headings, sheets
from wordbias.io.tabular.numbers import is_missing, is_number, read_numbers
from wordbias.io.tabular.sheets import Sheet

_TOTAL = r"(Grand )?(Totals?|TOTAL)|合计|总计"
# A table sorted by its figures may well start with the word "Mean".
_SUMMARIES = {
    "first": re.compile(rf"({_TOTAL}):?"),
    "last": re.compile(rf"({_TOTAL}|Sum|Average|Mean|All( \w+)?|total):?"),
}
_YEAR = re.compile(r"(1[5-9]|20)\d\d")


@dataclass(frozen=True)
class Table:
    """Cells as text under their headings. `lines` says where in the file each row was."""

    name: str
    columns: list[str]
    rows: list[list[str]]
    delimiter: str = ""
    lines: list[int] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)

    def cells(self, column: str) -> list[str]:
        at = self.columns.index(column)
        return [row[at] for row in self.rows]

    def is_numeric(self, column: str) -> bool:
        return _mostly(is_number, [cell for cell in self.cells(column) if not is_missing(cell)])

    def numbers(self, column: str) -> list[float]:
        return read_numbers(self.cells(column), self.lines or range(2, len(self.rows) + 2), column, self.delimiter)

    def word_column(self, wanted: str | None = None) -> str:
        text = [name for name in self.columns if not self.is_numeric(name) and not headings.TIME.fullmatch(name)]
        named = list(filter(headings.WORDS_BESIDE_FIGURES.fullmatch, self.columns))
        return self._one(wanted, named or text, "words", "word_column")

    def time_column(self) -> str:
        named = list(filter(headings.TIME.fullmatch, self.columns))
        years = [name for name in self.columns if all(re.match(r"[12]\d{3}s?$", cell) for cell in self.cells(name))]
        if len(named or years) != 1:
            raise InputError(f"{self.name} needs one column headed “year” or “period”. It has: {listed(self.columns)}.")
        return (named or years)[0]

    def value_column(self, wanted: str | None, *taken: str) -> str:
        others = [name for name in self.columns if name not in taken]
        return self._one(wanted, list(filter(self.is_numeric, others)), "figures", "column")

    def _one(self, wanted: str | None, candidates: list[str], what: str, option: str) -> str:
        if wanted is not None:
            return choose(wanted, self.columns, f"column in {self.name}", option)
        if not candidates:
            raise InputError(f"{self.name} has no column of {what}. Its columns are: {listed(self.columns)}.")
        if len(candidates) > 1:
            raise InputError(
                f"Which column of {self.name} holds the {what}: {listed(candidates)}? Choose one "
                f"(--{option.replace('_', '-')}).",
                option=option,
                choices=candidates,
            )
        return candidates[0]


TableSource: TypeAlias = str | os.PathLike[str] | pd.DataFrame | Mapping[str, Any] | Table


def as_table(table: TableSource) -> Table:
    """A file, a DataFrame, or a mapping from each word to its figure."""
    if isinstance(table, Table):
        return table
    if isinstance(table, str | os.PathLike):
        return table_in(sheets.read_sheet(Path(table).expanduser()))
    if isinstance(table, pd.DataFrame):
        frame = table if pd.api.types.is_numeric_dtype(table.index) else table.reset_index()
        return table_in(Sheet("the table", data=frame.astype(object).where(frame.notna(), None).to_dict("records")))
    return table_in(Sheet("the table", data=dict(table) if hasattr(table, "items") else table))


def _json_rows(data: Any, name: str) -> list[list[Any]]:
    if isinstance(data, dict) and isinstance(data.get("rows"), list):
        data = [data["columns"], *data["rows"]] if isinstance(data.get("columns"), list) else data["rows"]
    if isinstance(data, dict):
        if data and all(isinstance(value, list) for value in data.values()):
            if len(set(map(len, data.values()))) > 1:
                raise InputError(f"The columns of {name} differ in length.")
            return [list(data), *map(list, zip(*data.values()))]
        return [["word", "figure"], *map(list, data.items())]
    if isinstance(data, list) and all(isinstance(row, list) for row in data):
        return data
    if isinstance(data, list) and all(isinstance(row, dict) for row in data):
        columns = list(dict.fromkeys(key for row in data for key in row))
        return [columns, *([row.get(key) for key in columns] for row in data)]
    raise InputError(f'{name} should hold rows such as [{{"word": "nurse", "share": 0.9}}].')


def _heading(rows: list[list[str]]) -> int | None:
    """Which row heads the table, if one does. A number in a heading, such as a year, must not become a figure."""
    numeric = [
        at for at, cells in enumerate(zip(*rows)) if _mostly(is_number, [c for c in cells if not is_missing(c)][1:])
    ]
    top = [
        (at, row) for at, row in enumerate(rows[:8]) if headings.filled(row) > 1 or any(row[n] for n in numeric[-1:])
    ]
    heading = None
    for at, row in top:
        figures = [row[column] for column in numeric if not is_missing(row[column])]
        years = [
            n
            for n in numeric
            if _YEAR.fullmatch(row[n]) and not _mostly(_YEAR.fullmatch, [below[n] for below in rows[at + 1 :]])
        ]
        if any(map(headings.WORDS_BESIDE_FIGURES.fullmatch, row)) or years or not numeric:
            return at
        if not all(map(is_number, figures)):
            heading = at
        elif figures:
            break
    return heading


def _mostly(test: Callable[[str], object], cells: list[str]) -> bool:
    return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)


def table_in(sheet: Sheet) -> Table:
    cells = sheet.rows
    if sheet.data is not None:
        cells = [[sheets.tidy(sheets.cell_text(cell)) for cell in row] for row in _json_rows(sheet.data, sheet.name)]
    elif sheet.text is not None and all(len(row) < 2 for row in cells):
        cells = [row and row[0].rsplit(None, 1) for row in cells]
    rows = sheets.filled_rows(cells)
    notices = list(sheet.notices)
    widest = next((at for at, (_, row) in enumerate(rows) if headings.filled(row) > 1), None)
    if widest is None or sheet.flaw:
        lack = f"{sheet.name} needs at least two columns: words, and a figure for each."
        raise InputError(sheet.flaw or " ".join([lack, *notices]))
    heading = _heading([row for _, row in rows])
    start, has_header = widest if heading is None else heading, heading is not None
    notices += sheets.passed_over([row for _, row in rows[:start]], sheet.name)
    used = [at for at, column in enumerate(zip(*(row for _, row in rows[start:]))) if any(column)]
    rows = [(line, [row[at] for at in used]) for line, row in rows[start:]]
    first = rows[0][1]
    if not has_header:
        notices.append(f"{sheet.name} seems to have no heading, so its first row counts: {listed(first)}.")
    else:
        for line, row in rows[1:]:
            if any(cell and not heading for cell, heading in zip(row[1:], first[1:])):
                raise InputError(
                    f"Line {line} of {sheet.name} has more cells than the heading. If its numbers have decimal "
                    "commas, quote them or part the columns with semicolons."
                )
        rows = [(line, row) for line, row in rows[1:] if row != first]
    columns = [(cell if has_header else "") or f"column {at}" for at, cell in enumerate(first, 1)]
    headings.distinct(columns, sheet.name)
    for end, at in (("last", -1), ("first", 0)):
        if rows and (label := next(filter(_SUMMARIES[end].fullmatch, rows[at][1]), None)):
            notices.append(f"The {end} row of {sheet.name}, “{label}”, was left out as a summary of the others.")
            rows.pop(at)
    lines = [line for line, _ in rows]
    return Table(sheet.name, columns, [row for _, row in rows], sheet.delimiter, lines, notices)
