"""Numbers as people type them: decimal commas, thousands marks, percent signs."""

import math
import re
from collections.abc import Sequence

from wordbias.core.errors import InputError

_NUMBER = re.compile(r"[+-]?(?:\d[\d.,]*|[.,]\d+)(?:e[+-]?\d+)?", re.I)
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none", "-", "--", "–", "—", ".", "..", "?"}
_FORMS = {
    ".": re.compile(r"[+-]?(?:[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}|\d*)(?:\.\d*)?(?:e[+-]?\d+)?", re.I),
    ",": re.compile(r"[+-]?(?:[1-9]\d{0,2}(?:\.\d{3})+|\d*)(?:,\d*)?(?:e[+-]?\d+)?", re.I),
}


def _bare(cell: str) -> str:
    cell = re.sub(r"[\s%$€£¥'’]", "", cell.translate(_FULL_WIDTH)).replace("−", "-").replace("–", "-")
    return re.sub(r"^\((.*)\)$", r"-\1", cell)


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(_bare(cell)))


def is_missing(cell: str) -> bool:
    return cell.lower() in _MISSING


def read_numbers(cells: Sequence[str], lines: Sequence[int], column: str, delimiter: str = "") -> list[float]:
    """One column's values, with NaN where one is missing. "61.5%" is 0.615.

    The whole column decides whether a comma is the decimal mark. Where it cannot, it is refused.
    """

    def refuse(at: int, problem: str) -> InputError:
        return InputError(f"Line {lines[at]}: “{cells[at][:40]}” in the column “{column}” {problem}.")

    given = {at: _bare(cell) for at, cell in enumerate(cells) if not is_missing(cell)}
    marks = set(_FORMS)
    for at, text in given.items():
        fits = {mark for mark, form in _FORMS.items() if form.fullmatch(text) and _NUMBER.fullmatch(text)}
        if not fits:
            raise refuse(at, "is not a number. Correct it, or leave it empty")
        if not marks & fits:
            raise refuse(at, "has another decimal mark than the lines above. Use one throughout")
        marks &= fits
    if len(marks) > 1:
        for at, text in given.items():
            if "," in text or ("." in text and delimiter == ";"):
                raise refuse(at, "could be a decimal or thousands. Remove thousands marks, or add a decimal")
    thousands, decimal = (".", ",") if marks == {","} else (",", ".")
    percent = {at for at in given if re.search("[%％]", cells[at])}
    values = [math.nan] * len(cells)
    for at, text in given.items():
        value = float(text.replace(thousands, "").replace(decimal, "."))
        if not math.isfinite(value):
            raise refuse(at, "is too large")
        if percent and at not in percent and abs(value) >= 1:
            raise refuse(at, "has no percent sign, while others have one. Add it, or remove them all")
        values[at] = value / 100 if at in percent else value
    return values
