"""`wordbias report`."""

from pathlib import Path
from typing import Any

import click

import wordbias
from wordbias.cli.options import MODEL, SHARED, WORDS, given, with_options
from wordbias.cli.terminal import Command, say


@click.command(cls=Command)
@click.argument("study", required=False, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@with_options(MODEL, WORDS, *SHARED)
@click.option("--output", "-o", default="report.html", show_default=True, type=click.Path(dir_okay=False))
def report(study: Path | None, model: str | None, **options: Any) -> None:
    """Write one HTML file: the report of a STUDY saved from the page, or a standard audit of --model."""
    if study and (model or study.suffix.lower() != ".json"):
        raise click.UsageError("Give either a study (.json), which names its own models, or --model.")
    source: Any = study or model
    wordbias.report(source, **given(options))
    say(f"Wrote {options['output']}.")
