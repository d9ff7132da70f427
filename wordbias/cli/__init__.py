"""The `wordbias` command. Heavy modules are imported inside each command, so that `--help` is instant."""

import click

import wordbias
from wordbias.cli import analyses, models, report, serve


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(wordbias.__version__)
def main() -> None:
    """Find and prove social bias in word embeddings."""


for command in (serve.serve, *analyses.COMMANDS, models.models, models.train, report.report):
    main.add_command(command)
