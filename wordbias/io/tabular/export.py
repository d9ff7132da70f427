"""Tables as CSV, xlsx and JSON, in which a user's word stays text."""

import io
import json
import math
import re
from collections.abc import Mapping
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from wordbias.core import limits
from wordbias.io.tabular.sheets import FORMULA_START

_FORMULA = f"^({FORMULA_START})"
CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffe\uffff]")


def to_csv(table: pd.DataFrame) -> str:
    """An apostrophe goes before text that a spreadsheet would run. WordBias's readers remove it.

    Numbers keep full precision. Arrow formats them ten times faster than pandas does.
    """
    columns = [_csv_cells(column) for _, column in table.items()]
    lines = pc.binary_join_element_wise(*columns, ",", null_handling="replace").to_pylist()
    return "\n".join([",".join(_csv_cells(pd.Series(table.columns)).to_pylist()), *lines, ""])


def _csv_cells(column: "pd.Series[Any]") -> Any:
    if column.dtype.kind in "iuf":
        return pa.array(column).cast(pa.string())
    text = pc.replace_substring_regex(pa.array(column.astype("string")).cast(pa.string()), _FORMULA, r"'\1")
    quoted = pc.binary_join_element_wise('"', pc.replace_substring(text, '"', '""'), '"', "")
    return pc.if_else(pc.match_substring_regex(text, '[",\r\n]'), quoted, text)


def to_xlsx(table: pd.DataFrame) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    limits.at_most(len(table), 1_048_575, "rows for an Excel sheet (CSV takes any number)")
    limits.at_most(table.size, limits.RESULT_CELLS, "cells for a workbook (CSV takes any number)")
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
    limits.at_most(table.size, limits.RESULT_CELLS, "cells for JSON (CSV takes any number)")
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
