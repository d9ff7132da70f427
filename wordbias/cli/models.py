"""`wordbias models`: the library."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from wordbias.cli.options import OUTPUT, given, with_options
from wordbias.cli.terminal import Command, say, show
from wordbias.core.wording import counted

if TYPE_CHECKING:
    from wordbias.io.models.library import Record

NAME = click.option("--name", help="What to call it in the library.")
REPLACE = click.option("--replace", is_flag=True, help="Replace the model that has this name.")


def announce(record: "Record") -> None:
    """The name goes to standard output, for scripts."""
    for notice in record.notices:
        say(f"Note: {notice}")
    for part in record.parts:
        label = f"{record.name}/{part.period}" if part.period else record.name
        for notice in part.details.notices:
            say(f"Note: {label}: {notice}")
        say(f"{label}: {counted(part.words, 'word')}, {part.dimensions} dimensions, {part.details.format}.")
    click.echo(record.name)


@click.group()
def models() -> None:
    """List, add, download, export and remove models."""


models.command_class = Command


@models.command("list")
@with_options(*OUTPUT)
def list_(format: str | None, output: Path | None) -> None:
    """List the library."""
    import pandas as pd

    from wordbias.analyses.shared.result import Result
    from wordbias.io.models import catalogue, library
    from wordbias.io.paths import home

    records, problems = library.survey()
    columns = ["name", "words", "dimensions", "periods", "format", "source"]
    table = pd.DataFrame([record.summary() for record in records], columns=columns)
    table["periods"] = table["periods"].map(" ".join)
    offers = ", ".join(f"{offer.name} ({offer.size / 1e6:,.0f} MB)" for offer in catalogue.OFFERS.values())
    summary = [f"The library is in {home()}.", f"`wordbias models get NAME` fetches: {offers}."]
    show(Result(table, {}, problems, summary), format, output)


@models.command()
@click.argument("path", type=click.Path(exists=True, path_type=Path))
@NAME
@click.option("--member", help="Which model, where a zip or folder holds several.")
@REPLACE
def add(path: Path, name: str | None, member: str | None, replace: bool) -> None:
    """Import a file or folder. The original is never changed."""
    from wordbias.io.models.importing import add_path

    announce(add_path(path, name, member, "replace" if replace else "refuse"))


@models.command()
@click.argument("model")
@NAME
def get(model: str, name: str | None) -> None:
    """Download a catalogue entry, or the word table of a Hugging Face model (OWNER/NAME)."""
    from wordbias.io.models import catalogue

    announce(catalogue.get(model, name))


@models.command()
@click.argument("name")
@click.argument("members", nargs=-1, required=True, metavar="MODEL...")
@REPLACE
def series(name: str, members: tuple[str, ...], replace: bool) -> None:
    """Make a series of models in the library, in the order given."""
    from wordbias.io.models.importing import combine

    announce(combine(name, list(members), "replace" if replace else "refuse"))


@models.command()
@click.argument("name")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def export(name: str, file: Path) -> None:
    """Write word2vec (FILE.bin or FILE.txt), or a whole trained model or series (FILE.wordbias)."""
    from wordbias.io.formats.writer import export_model
    from wordbias.io.models.loading import load

    export_model(load(name), file)


@models.command()
@click.argument("name")
def remove(name: str) -> None:
    """Remove a model from the library. The file that it came from is left alone."""
    from wordbias.io.models import library

    library.remove(name)
    say(f"Removed {name}.")


@click.command(cls=Command)
@click.argument("corpus", type=click.Path(exists=True, path_type=Path))
@click.option("--name", required=True, help="What to call it in the library.")
@click.option("--by", metavar="COLUMN", help="Train a series: one model per category or period.")
@click.option("--width", metavar="N", help="Years per period, or months as in 6m.")
@click.option("--bounds", metavar="A,B,C", help="Where periods start, and where the last one ends.")
@click.option("--only", multiple=True, metavar="PERIOD", help="Keep this category or period. Repeat it for each.")
@click.option("--control", is_flag=True, help="Also train NAME-control, on the documents dealt at random.")
@click.option("--text-column", metavar="COLUMN", help="The column that holds the text.")
@click.option("--runs", type=int, help="Train with several seeds (default 1).")
@click.option("--dimensions", type=int, help="By default, to suit the corpus.")
@click.option("--window", type=int, help="Context words on each side (default 5).")
@click.option("--min-count", type=int, help="The uses that a word needs. By default, to suit the corpus.")
@click.option("--epochs", type=int, help="Passes over the text. By default, to suit the corpus.")
@click.option("--seed", type=int, help="The random seed (default 0).")
@click.option("--fast", is_flag=True, help="Share each model among all cores. The result is not repeatable.")
@REPLACE
def train(**options: Any) -> None:
    """Train word2vec on CORPUS: text files, a folder or zip of them, CSV, xlsx or JSON Lines."""
    from wordbias.io.models import library, training

    announce(library.find(name := training.train(**given(options)).name))
    if options["control"]:
        say(f"Its control is {name}-control. Give that to `change` as --control.")
