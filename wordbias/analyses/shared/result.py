"""What every analysis returns."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import Any

import pandas as pd

from wordbias.core.errors import InputError, choose
from wordbias.figures.style import Chart, caption, finished
from wordbias.io.paths import replacing
from wordbias.io.tabular import export

FORMATS = ("csv", "json", "xlsx")


@dataclass(repr=False)
class Result:
    table: pd.DataFrame
    settings: dict[str, Any]
    """All that produced the numbers: the model and its hash, the metric, the seed, the words used."""
    notices: list[str]
    summary: list[str] = field(default_factory=list)
    """The finding in plain sentences."""
    tables: dict[str, pd.DataFrame] = field(default_factory=dict)
    """Further tables, by name."""
    charts: dict[str, Callable[[], Chart]] = field(default_factory=dict)

    def chart(self, name: str | None = None) -> Chart:
        """A figure as the plain data that plotly.js draws."""
        if not self.charts:
            raise InputError("This result has no figure.")
        draw = self.charts[choose(name or next(iter(self.charts)), self.charts, "figure")]
        return finished(export.plain(draw()), caption(self.settings))

    def figure(self, name: str | None = None) -> Any:
        """The main Plotly figure, or another of those named in `charts`."""
        from plotly.graph_objects import Figure

        return Figure(self.chart(name))

    def pick(self, table: str | None = None) -> pd.DataFrame:
        return self.table if table is None else self.tables[choose(table, self.tables, "further table")]

    def to_dict(self, table: str | None = None) -> dict[str, Any]:
        return {
            "rows": self.pick(table),
            "settings": self.settings,
            "notices": self.notices,
            "summary": self.summary,
            "tables": self.tables,
        }

    def encode(self, format: str, table: str | None = None) -> bytes:
        """The content of a file. CSV starts with the byte-order mark that Excel needs."""
        match choose(format, FORMATS, "format"):
            case "csv":
                return export.to_csv(self.pick(table)).encode("utf-8-sig")
            case "xlsx":
                return export.to_xlsx(self.pick(table))
        return export.to_json(self.to_dict(table)).encode() + b"\n"

    def save(self, path: str | os.PathLike[str], *, table: str | None = None) -> None:
        """Write a table as .csv, .xlsx or .json."""
        content = self.encode(Path(path).suffix[1:], table)
        with replacing(Path(path)) as file:
            file.write_bytes(content)

    def __repr__(self) -> str:
        return "\n".join([caption(self.settings), *self.summary, repr(self.table)])

    def _repr_html_(self) -> str:
        """Sentences, table and notices, for a notebook."""
        paragraphs = (f"<p>{escape(text)}</p>" for text in (*self.summary, caption(self.settings)))
        notices = "".join(f"<li>{escape(notice)}</li>" for notice in self.notices)
        details = f"<details><summary>Notices ({len(self.notices)})</summary><ul>{notices}</ul></details>"
        return "".join(paragraphs) + self.table.to_html(index=False, max_rows=30) + (details if notices else "")

    def _ipython_display_(self) -> None:
        from IPython.display import HTML, display

        display(HTML(self._repr_html_()))
        if self.charts:
            self.figure().show(config={"showSendToCloud": False, "displaylogo": False})
