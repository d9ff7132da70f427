"""The whole page on a model in memory, beside a running notebook."""

import os
import sys
import webbrowser
from html import escape
from threading import Thread

from wordbias.core.embedding import Embedding
from wordbias.io.models.loading import Model, as_model, load
from wordbias.web.server import Server


class Page:
    """A running page. As a notebook cell's value, it shows inline."""

    def __init__(self, server: Server, height: int) -> None:
        self._server, self._height = server, height
        self.url = server.url

    def close(self) -> None:
        self._server.close()

    def __repr__(self) -> str:
        return f"<WordBias at {self.url}>"

    def _repr_html_(self) -> str:
        url = escape(self.url)
        frame = f'<iframe src="{url}" title="WordBias" width="100%" height="{self._height}" style="border:0"></iframe>'
        return f'{frame}<a href="{url}" target="_blank">Open in a tab</a>'


def explore(model: Model, *, tab: bool | None = None, port: int = 0, height: int = 760) -> Page:
    """Open the page on a model, without blocking. It runs until `close()` or the end of the process.

    `tab` opens a browser tab, which is the default outside a notebook. A model in memory is not stored.
    """
    loaded = load(model) if isinstance(model, str | os.PathLike) else as_model(model)
    server = Server("127.0.0.1", port, framed=True)
    if isinstance(loaded, Embedding) and not loaded.details.source:
        server.shelf.in_memory[loaded.name] = loaded
    server.shelf.choose(loaded, by_name=True)
    Thread(target=server.run, daemon=True).start()
    if "ipykernel" not in sys.modules if tab is None else tab:
        Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
    return Page(server, height)
