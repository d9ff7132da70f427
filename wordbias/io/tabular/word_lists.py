"""Word lists, from a built-in name, a file or typed text."""

import os
import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from itertools import pairwise
from pathlib import Path
from statistics import median
from typing import Any, TypeAlias
from unicodedata import normalize

from wordbias.core import limits
from wordbias.core.errors import InputError, choose
from wordbias.core.wording import listed
from wordbias.io import builtin
from wordbias.io.builtin import WordList
from wordbias.io.paths import existing
from wordbias.io.tabular import headings, sheets
from wordbias.io.tabular.numbers import is_number
from wordbias.io.tabular.sheets import Sheet

Words: TypeAlias = str | os.PathLike[str] | Iterable[str] | WordList | Mapping[str, "Words"]

TYPED = "Your list"
_SEPARATORS = "\n\t,;|，、；،؛"
_ENTRY = re.compile(
    rf"""[^\S\n\t]*(?:"((?:[^"\n]|"")+)"|'([^'\n]+)'|[“‘„]([^“”‘’\n]+)[”’“])[^\S\n\t]*(?=[{_SEPARATORS}]|$)"""
    rf"|([^{_SEPARATORS}]+)"
)
_BULLET = re.compile(r"^[ ]*(?:[-*•·–]|\d{1,4}[.)])[ \t]+", re.MULTILINE)
_FILE_NAME = re.compile(r"[^,;\n]+\.(?:txt|csv|tsv|xlsx?|json)", re.I)


def read_words(path: str | os.PathLike[str]) -> list[str]:
    """The words in a .txt, .csv, .tsv, .xlsx or JSON file, in order and without repeats."""
    return list_in(sheets.read_sheet(Path(path).expanduser())).words


def as_lists(words: Words) -> list[WordList]:
    """One list, or several as a mapping from each one's name to its words."""
    if isinstance(words, Mapping) and words:
        limits.at_most(len(words), limits.LISTS, "word lists")
        return [as_list(entries)._replace(name=str(name)) for name, entries in words.items()]
    return [as_list(words)]


def as_list(words: Words) -> WordList:
    """A built-in list's name, a file, text such as "a,b,c", or the words themselves."""
    if isinstance(words, WordList):
        return words
    if isinstance(words, Mapping) and words:
        first, *others = lists = as_lists(words)
        names = " and ".join(each.name for each in lists)
        return given_list([word for each in lists for word in each.words], names) if others else first
    if hasattr(words, "columns"):  # iterating over a DataFrame would give its column names
        frame: Any = words
        return given_list(frame[choose("word", list(map(str, frame.columns)), "column in this table")])
    if isinstance(words, str) and (known := builtin_list(words)):
        return known
    if isinstance(words, str | os.PathLike):
        path = existing(words)
        if path and path.is_file():
            return list_in(sheets.read_sheet(path))
        if not isinstance(words, str) or _FILE_NAME.fullmatch(words):
            raise InputError(f"There is no file {os.fspath(words)}.")
        close = get_close_matches(words.title(), builtin.word_lists(), 1, 0.85)
        hints = (f"“{words}” was read as a word. Did you mean the built-in list {name}?" for name in close)
        typed = typed_list(words)
        return typed._replace(notices=(*typed.notices, *hints))
    return given_list(words)


def builtin_list(name: str) -> WordList | None:
    """A word list's name matches in any case, but a test's set needs its capital: "family" is a word."""
    for known in builtin.word_lists().values():
        if known.name.casefold() == name.strip().casefold():
            return known
    return builtin.weat_sets().get(name)


def typed_list(text: str, name: str = TYPED) -> WordList:
    return list_in(sheets.parse_text(text, name), typed=True)._replace(name=name)


def given_list(words: Any, name: str = TYPED, notices: Iterable[str] = ()) -> WordList:
    entries = list(words) if isinstance(words, Iterable) else [words]
    limits.at_most(len(entries), limits.LIST_WORDS, "words in one list")
    for entry in entries:
        if not isinstance(entry, str):
            raise InputError(f"A word list holds strings only, but {name} has {entry!r:.40}.")
        limits.at_most(len(entry), limits.WORD_CHARACTERS, f"characters in the entry “{entry[:30]}…”")
        if re.search("[\ud800-\udfff]", entry):
            raise InputError(f"{name} has an entry that is not valid Unicode: {entry!a}.")
    unique = list(dict.fromkeys(filter(None, entries)))
    if not unique:
        raise InputError(f"There are no words in {name}.")
    return WordList(name, unique, notices=tuple(notices))


def split_entries(text: str) -> list[str]:
    """Entries parted by any ordinary separator. Spaces part them only where nothing else does."""
    text = _BULLET.sub("", sheets.tidy(text))
    if match := re.fullmatch(r"(?:\[|c?\()\s*([\"'].*)[\])]", text, re.DOTALL):
        text = match[1]
    lines = [line.split() for line in text.split("\n") if line.strip()]
    only_spaces = not re.search(f'["{_SEPARATORS[1:]}]', text)
    if lines and only_spaces and median(map(len, lines)) >= (3 if len(lines) == 1 else 4):
        return text.split()
    entries = (double.replace('""', '"') or "".join(rest) for double, *rest in _ENTRY.findall(text))
    return [re.sub(r"[ \xa0]+", " ", entry) for entry in map(sheets.unguarded, entries) if entry]


def list_in(sheet: Sheet, typed: bool = False) -> WordList:
    notices = list(sheet.notices)
    entries = _json_words(sheet.data, sheet.name) if sheet.data is not None else _sheet_words(sheet, typed, notices)
    words = [normalize("NFC", entry) if isinstance(entry, str) else entry for entry in entries]
    return given_list(words, Path(sheet.name).stem, notices)


def _json_words(data: Any, name: str) -> list[Any]:
    if isinstance(data, dict):
        lists = {key: value for key, value in data.items() if isinstance(value, list)}
        keys = [key for key in lists if key == "rows" or headings.WORDS.fullmatch(key)] or list(lists)
        if len(keys) != 1:
            raise InputError(f"{name} should hold one list of words, but has {listed(keys) or 'none'}.")
        data = lists[keys[0]]
    if not isinstance(data, list):
        raise InputError(f'{name} should hold a list of words, such as ["nurse", "pilot"].')
    words = [entry.get("word", entry) if isinstance(entry, dict) else entry for entry in data]
    return [sheets.tidy(word) if isinstance(word, str) else word for word in words]


def _sheet_words(sheet: Sheet, typed: bool, notices: list[str]) -> list[str]:
    numbered = sheets.filled_rows(sheet.rows)
    rows = [row for _, row in numbered]
    if not rows:
        return []
    header = _header(rows)
    start = header[0] + 1 if header else _titles(numbered)
    # In typed text, commas part words. Only tabs, as pasted from a spreadsheet, or numbers make a table.
    flowing = typed and sheet.delimiter != "\t" and _word_column(rows[max(0, start - 1) :]) is None
    if (
        header
        and len(rows[0]) > 1
        and sheet.text is not None
        and (flowing or not all(row[header[1]] for row in rows[start : start + 2]))
    ):
        header = None
        start = start if headings.filled(rows[start - 1]) == 1 else 0
    body = rows[start:]
    column = header[1] if header else _word_column(body)
    if not header and column is not None and not any(map(is_number, body[0])):
        start, body = start + 1, body[1:]
    notices += sheets.passed_over(rows[:start], sheet.name)
    if column is not None and (len(rows[0]) > 1 or sheet.text is None):
        if sheet.flaw:
            raise InputError(sheet.flaw)
        return [row[column] for row in body]
    spreadsheet = not typed and not sheet.name.lower().endswith(".txt")
    if spreadsheet and len(body) > 2 and len(rows[0]) > 1 and _is_table(body):
        raise InputError(f"{sheet.name} has several columns of text ({listed(body[0])}). Head the one to use “word”.")
    if sheet.text is None:
        return [entry for row in body for cell in row for entry in (split_entries(cell) if len(body) == 1 else [cell])]
    lines = sheet.text.split("\n")[numbered[start - 1][0] if start else 0 :]
    return split_entries("\n".join(line for line in lines if not re.match(r"#\s", line)))


def _is_table(rows: list[list[str]]) -> bool:
    return len(rows) > 1 and headings.filled(rows[0]) > 1 and 2 * sum(map(all, rows)) > len(rows)


def _header(rows: list[list[str]]) -> tuple[int, int] | None:
    """The row and column of a heading such as "word": in the first row, or below titles."""
    for at, row in enumerate(rows[: min(5, len(rows) - 1)]):
        for pattern in (headings.WORDS, headings.TOPIC):
            for column, cell in enumerate(row):
                if pattern.fullmatch(cell.rstrip(":")):
                    return at, column
        if not _is_title(row) and (headings.filled(row) > 1 or len(row) == 1):
            break
    return None


def _is_title(row: list[str]) -> bool:
    cells = list(filter(None, row))
    return len(cells) == 1 and (cells[0].endswith((":", "：")) or (" " in cells[0] and not cells[0].islower()))


def _titles(numbered: list[tuple[int, list[str]]]) -> int:
    """How many first rows are titles: they end in a colon, or stand apart from what follows."""
    count = 0
    for at, ((line, row), (next_line, _)) in enumerate(pairwise(numbered[:5])):
        if not _is_title(row):
            break
        double_spaced = len(numbered) > at + 2 and numbered[at + 2][0] > next_line + 1
        apart = next_line > line + 1 and not double_spaced
        if (
            apart
            or "".join(row).endswith((":", "："))
            or _word_column([row for _, row in numbered[at + 1 :]]) is not None
        ):
            count = at + 1
    return count


def _word_column(rows: list[list[str]]) -> int | None:
    """The one column of text in a table whose other columns are numbers."""
    if sum(any(map(is_number, row)) for row in rows) < 2 or len(rows[0]) < 2:
        return None
    text = [at for at, cells in enumerate(zip(*rows[1:])) if 2 * sum(map(is_number, cells)) <= len(cells)]
    return text[0] if len(text) == 1 else None
