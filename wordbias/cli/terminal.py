"""What all commands share: plain errors, progress on standard error, and where a table goes."""

import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from wordbias.core.errors import InputError
from wordbias.core.progress import Task, listening

if TYPE_CHECKING:
    import pandas as pd

    from wordbias.analyses.shared.result import Result


def printable(text: str) -> str:
    """A word from a file must not be able to send escape codes to the terminal."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]", lambda match: ascii(match[0])[1:-1], text)


def say(text: str) -> None:
    click.echo(printable(text), err=True)


class ProgressBar:
    """Shows the current task once it has run for a moment. A log gets an update every half minute."""

    def __init__(self) -> None:
        self._task: Task | None = None
        self._bar: Any = None

    def __call__(self, task: Task) -> None:
        if task is not self._task:
            from tqdm import tqdm

            self.close()
            self._task = task
            self._bar = tqdm(
                desc=printable(task.label),
                total=task.total,
                initial=task.done,
                unit=task.unit if task.unit == "B" else f" {task.unit}",
                unit_scale=True,
                delay=0 if task.label.startswith("Downloading") and (task.total or 0) > 2**22 else 1,
                mininterval=0.1 if sys.stderr.isatty() else 30,
                maxinterval=30,
            )
        self._bar.update(task.done - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()


class Command(click.Command):
    """Reports progress, and turns a refusal into one plain message."""

    def invoke(self, ctx: click.Context) -> Any:
        bar = ProgressBar()
        try:
            with listening(bar):
                return super().invoke(ctx)
        except InputError as error:
            raise click.ClickException(printable(str(error))) from error
        finally:
            bar.close()


def aligned(table: "pd.DataFrame") -> str:
    import pandas as pd

    if table.empty:
        return "  ".join(table.columns) + "\n(no rows)"
    with pd.option_context("display.unicode.east_asian_width", not table.head(500).to_csv().isascii()):
        text = table.to_string(index=False, na_rep="", float_format=_rounded, max_colwidth=70)
    return printable(text)


def _rounded(value: Any) -> str:
    return f"{value:.1e}" if 0 < abs(value) < 5e-5 else f"{value:.4f}"


def show(result: "Result", format: str | None, output: Path | None, part: str | None = None) -> None:
    """A terminal gets a table and a pipe gets CSV. A file gets what its name ends in."""
    from wordbias.analyses.shared.result import FORMATS
    from wordbias.figures.style import caption
    from wordbias.io.paths import replacing

    if format is None and output:
        format = {"": "csv", "txt": "csv"}.get(ending := output.suffix[1:].lower(), ending)
        if format not in FORMATS:
            raise InputError(
                f"A table is written as .csv, .xlsx or .json, not .{ending}. For figures, use `report` or the page."
            )
    format = format or ("table" if sys.stdout.isatty() else "csv")
    if format == "xlsx" and not output:
        raise InputError("An Excel workbook needs a file: add -o FILE.xlsx.")
    content = (aligned(result.pick(part)) + "\n").encode() if format == "table" else result.encode(format, part)
    for notice in result.notices:
        say(f"Note: {notice}")
    if line := caption(result.settings):
        say(line)
    if output:
        with replacing(output) as file:
            file.write_bytes(content)
    else:
        click.echo(content.removeprefix(b"\xef\xbb\xbf"), nl=False)
    for sentence in result.summary:
        say(sentence)
