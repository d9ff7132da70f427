"""The options that analyses share. None has a default here: defaults belong to the analyses."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

import wordbias
from wordbias.cli.terminal import Command, show

Decorator = Callable[[Any], Any]


def _vocabulary(_: click.Context, __: click.Parameter, value: str | None) -> int | str | None:
    digits = (value or "").replace(",", "").replace("_", "")
    return int(digits) if digits.isdecimal() else value and value.lower()


MODEL = click.option("--model", "-m", metavar="M", help="A library name, or the path of a model.")
WORDS = click.option("--words", "-w", metavar="W", help="A built-in list's name, a file, or a,b,c.")
SCALING = click.option("--scaling", metavar="NAME", help="raw, percentile or minmax.")
SHARED: list[Decorator] = [
    click.option("--axes", metavar="FILE", help="An axes file, or built-in names such as Gender,Sentiment."),
    click.option("--metric", metavar="NAME", help="cosine (default), euclidean, pairwise or effect."),
    click.option("--vocabulary", metavar="N|all", callback=_vocabulary, help="Words in view (default 50000)."),
    click.option("--seed", type=int, help="The random seed (default 0)."),
]
PART = click.option("--part", metavar="NAME", help="Give one of the result's further tables instead.")
OUTPUT: list[Decorator] = [
    click.option("--format", type=click.Choice(["table", "csv", "json", "xlsx"]), help="Default: to suit the output."),
    click.option("--output", "-o", type=click.Path(dir_okay=False, path_type=Path), help="Write to this file."),
]


def with_options(*options: Decorator) -> Decorator:
    def decorate(function: Any) -> Any:
        for option in reversed(options):
            function = option(function)
        return function

    return decorate


def given(arguments: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in arguments.items() if value is not None and value is not False and value != ()}


def analysis(name: str, summary: str, *options: Decorator) -> click.Command:
    """A command that hands its options to the library function of the same name."""

    @click.command(name.replace("_", "-"), cls=Command, help=summary)
    @with_options(*options, *SHARED, PART, *OUTPUT)
    def command(format: str | None, output: Path | None, part: str | None, **options: Any) -> None:
        function = getattr(wordbias, name)
        takes = inspect.signature(function).parameters
        arguments = given(options)
        unused = [key for key in arguments if key not in takes]
        # Without a model, the analysis itself refuses, and lists the models that there are.
        model = {"model": None} if "model" in takes else {}
        result = function(**model | {key: value for key, value in arguments.items() if key in takes})
        result.notices += [f"--{key} has no effect on {name}." for key in unused]
        show(result, format, output, part)

    return command
