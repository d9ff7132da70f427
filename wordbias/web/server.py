"""The application behind waitress."""

import errno
import logging
import mimetypes
import socket
from collections.abc import Iterable
from contextlib import suppress
from threading import Thread
from typing import Any

from waitress import wasyncore
from waitress.server import create_server

from wordbias.core import limits
from wordbias.core.errors import InputError
from wordbias.web.app import create_app, packed_plotly
from wordbias.web.shelf import Shelf


class Server:
    """Takes its port at once, so that a busy one is reported before any model is loaded."""

    def __init__(self, host: str, port: int, more_hosts: Iterable[str] = (), framed: bool = False) -> None:
        try:
            listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise InputError(
                    f"Port {port} is in use. If WordBias is running already, open http://localhost:{port}. "
                    f"Otherwise choose another port, as in --port {port + 1}."
                ) from error
            raise InputError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from error
        mimetypes.add_type("text/javascript", ".js")  # Windows may have it down as plain text
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        app = create_app(host, more_hosts, framed)
        self.shelf: Shelf = app.extensions["shelf"]
        name = {"127.0.0.1": "localhost", "0.0.0.0": "localhost", "::": "[::1]"}.get(
            host, f"[{host}]" if ":" in host else host
        )
        self.url = f"http://{name}:{listener.getsockname()[1]}"
        self._waitress = create_server(
            app,
            sockets=[listener],
            threads=8,
            connection_limit=400,
            asyncore_use_poll=True,
            recv_bytes=2**20,
            outbuf_overflow=2**24,
            max_request_body_size=limits.SHEET_BYTES if self.shelf.read_only else limits.UPLOAD_BYTES,
        )

    def run(self) -> None:
        Thread(target=self._warm_up, daemon=True).start()
        self._waitress.run()

    def close(self) -> None:
        """From any thread. The sockets are closed in the server's own, which then ends."""
        server: Any = self._waitress
        server.trigger.pull_trigger(lambda: wasyncore.close_all(server._map))
        server.task_dispatcher.shutdown()

    def _warm_up(self) -> None:
        """Pay for slow imports and first page faults before the first visitor does."""
        import wordbias

        with suppress(InputError):
            model = self.shelf.model(self.shelf.default())
            wordbias.word(model, model.words[0], neighbours=0)
        packed_plotly()
