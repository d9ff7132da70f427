"""`wordbias serve`, which is also `python app.py`."""

import webbrowser
from threading import Thread

import click

from wordbias.cli.terminal import Command, ProgressBar, say


@click.command(cls=Command)
@click.option("--model", "-m", metavar="M", help="A library name, a catalogue name or the path of a model.")
@click.option("--port", default=6999, show_default=True, type=click.IntRange(0, 65535))
@click.option("--host", default="127.0.0.1", show_default=True, help="Any address but loopback is read-only.")
@click.option("--allow-host", multiple=True, metavar="NAME", help="A further host name that visitors may use.")
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
def serve(model: str | None, port: int, host: str, allow_host: tuple[str, ...], no_browser: bool) -> None:
    """Serve the page."""
    from wordbias.web.first_model import prepare
    from wordbias.web.server import Server

    server = Server(host, port, allow_host)
    prepare(server.shelf, model, ProgressBar(), say)
    say(f"WordBias is at {server.url}{' (read-only)' if server.shelf.read_only else ''}. Press Ctrl+C to stop it.")
    if not no_browser:
        Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
    server.run()
