"""Tables as CSV, xlsx and JSON, in which a user's word stays text."""

import io
import json
import math
import re
from collections.abc import Mapping
from typing import Any

import pandas as pd

from wordbias.io.sheets import FORMULA_START

_FORMULA = f"^({FORMULA_START})"
CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffe\uffff]")


def to_csv(table: pd.DataFrame) -> str:
    """An apostrophe goes before text that a spreadsheet would run. WordBias's readers remove it."""
    safe = table.rename(columns=lambda name: re.sub(_FORMULA, r"'\1", name))
    for name in safe.select_dtypes(exclude=["number", "bool"]):
        safe[name] = safe[name].astype("string").str.replace(_FORMULA, r"'\1", regex=True)
    return safe.to_csv(index=False, lineterminator="\n")


def to_xlsx(table: pd.DataFrame) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    from wordbias.core import limits

    limits.at_most(len(table), 1_048_575, "rows for an Excel sheet (CSV takes any number)")
    book = Workbook(write_only=True)
    sheet = book.create_sheet("WordBias")

    def cell(value: Any) -> Any:
        if not isinstance(value, str):
            return plain(value)
        text = WriteOnlyCell(sheet, CONTROL.sub("\ufffd", value))
        text.data_type = "s"
        return text

    for row in (tuple(table.columns), *table.itertuples(index=False, name=None)):
        sheet.append([cell(value) for value in row])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def records(table: pd.DataFrame) -> list[dict[str, Any]]:
    """The rows, with None for a missing value."""
    columns = [
        [plain(value) for value in column.tolist()] if column.hasnans else column.tolist()
        for _, column in table.items()
    ]
    names = list(table.columns)
    return [dict(zip(names, row)) for row in zip(*columns)]


def plain(value: Any) -> Any:
    """Only what JSON can hold."""
    if isinstance(value, pd.DataFrame):
        return records(value)
    if hasattr(value, "tolist"):
        return plain(value.tolist())
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return None if value is pd.NA or (isinstance(value, float) and not math.isfinite(value)) else value


def to_json(value: Any) -> str:
    return json.dumps(plain(value), ensure_ascii=False, allow_nan=False)
