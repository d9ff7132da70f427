"""Axes, from built-in names, a file, or Python values."""

import os
import re
import tomllib
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from wordbias.core import limits
from wordbias.core.axis import Axis, Pole
from wordbias.core.errors import InputError, choose
from wordbias.core.keys import KeyStyle
from wordbias.core.wording import listed
from wordbias.io import builtin
from wordbias.io.paths import existing
from wordbias.io.tabular import headings, sheets
from wordbias.io.tabular.sheets import Sheet
from wordbias.io.tabular.word_lists import given_list, split_entries

Axes: TypeAlias = str | os.PathLike[str] | Axis | Mapping[str, Any] | Iterable[str | Axis | Mapping[str, Any]]

_SHAPE = '{"Gender": {"Male": ["he", "man"], "Female": ["she", "woman"]}}'
_COLUMNS = {"axis": headings.AXIS, "pole": headings.POLE, "words": headings.SEEDS}


def as_axes(axes: Axes | None) -> list[Axis]:
    """The default axes, built-in names such as "Gender,Age", a file, or definitions."""
    if axes is None:
        return builtin.default_axes()
    if isinstance(axes, str | os.PathLike):
        path = existing(axes)
        if path and path.is_file():
            return axes_in(sheets.read_sheet(path))
        if not isinstance(axes, str) or re.search(r"\.\w{3,4}$", axes):
            raise InputError(f"There is no file {os.fspath(axes)}.")
        axes = [name for name in axes.split(",") if name.strip()]
    return defined_axes(axes)


def defined_axes(data: Any) -> list[Axis]:
    """Axes from names and definitions alone. This never opens a file."""
    if isinstance(data, Mapping):
        data = data.get("axes", data.get("axis", data))
    if isinstance(data, Axis | str) or (isinstance(data, Mapping) and {"a", "b"} <= data.keys()):
        data = [data]
    if not isinstance(data, Iterable):
        raise InputError(f"Axes should look like {_SHAPE}.")
    entries = list(data.items() if isinstance(data, Mapping) else data)
    limits.at_most(len(entries), limits.AXES, "axes")
    axes = [_axis(entry) for entry in entries]
    if not axes:
        raise InputError("There are no axes. Give at least one.")
    for name, count in Counter(axis.name.casefold() for axis in axes).items():
        if count > 1:
            raise InputError(f"Two axes are called “{name}”. Rename one.")
    return axes


def _axis(entry: Any) -> Axis:
    match entry:
        case Axis():
            return entry
        case str():
            return builtin.axes()[choose(entry, builtin.axes(), "built-in axis")]
        case {"name": name, "a": {"name": a, "words": a_words}, "b": {"name": b, "words": b_words}}:
            return Axis(name, _pole(a, a_words), _pole(b, b_words), str(entry.get("source", "")))
        case (name, Mapping() as poles):
            if len(poles) != 2:
                raise InputError(f"The axis {name} needs two poles, but has {len(poles)}: {listed(poles)}.")
            a, b = (_pole(*pole) for pole in poles.items())
            return Axis(name, a, b)
    raise InputError(f"This is not an axis: {entry!r:.80}. Axes should look like {_SHAPE}.")


def _pole(name: Any, words: Any) -> Pole:
    entries = split_entries(words) if isinstance(words, str) else words
    return Pole(name, given_list(entries, f"the pole {name}").words)


def axes_in(sheet: Sheet) -> list[Axis]:
    if sheet.data is not None:
        return defined_axes(sheet.data)
    if sheet.name.lower().endswith(".toml"):
        try:
            return defined_axes(tomllib.loads(sheet.text or ""))
        except tomllib.TOMLDecodeError as error:
            raise InputError(f"{sheet.name} is not valid TOML: {error}.") from error
    return defined_axes(_from_rows(sheet))


def _from_rows(sheet: Sheet) -> dict[str, dict[str, list[str]]]:
    """A row per pole, or per word: axis, pole, then words. An empty name repeats the one above."""
    if sheet.flaw:
        raise InputError(sheet.flaw)
    rows = sheets.filled_rows(sheet.rows)
    while rows and headings.filled(rows[0][1]) < 3:  # titles
        rows.pop(0)
    if not rows:
        raise InputError(f"{sheet.name} needs a row for each pole, with three columns: axis, pole and words.")
    first = rows[0][1]
    headed = {role: [at for at, cell in enumerate(first) if form.fullmatch(cell)] for role, form in _COLUMNS.items()}
    axis_at, pole_at, words_at = 0, 1, list(range(2, len(first)))
    has_heading = sum(map(bool, headed.values())) >= 2
    if has_heading:
        rows.pop(0)
        axis_at, pole_at = (headed["axis"] or [0])[0], (headed["pole"] or [1])[0]
        spill = [at for at in range((headed["words"] or [2])[0], len(first)) if not first[at]]
        words_at = sorted(headed["words"] + spill) if headed["words"] else words_at
    axes: dict[str, dict[str, list[str]]] = {}
    spellings: dict[str, str] = {}
    fold = KeyStyle().fold
    axis = pole = ""
    for line, row in rows:
        if has_heading and row == first:
            continue
        words = [word for at in words_at for word in split_entries(row[at])]
        above, axis = axis, spellings.setdefault(fold(row[axis_at]), row[axis_at]) or axis
        pole = row[pole_at] or (pole if axis == above else "")
        if not (axis and pole and words):
            raise InputError(f"Line {line} of {sheet.name} needs an axis, a pole and at least one word.")
        axes.setdefault(axis, {}).setdefault(pole, []).extend(words)
    return axes
