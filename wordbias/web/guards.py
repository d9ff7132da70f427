"""Keep other web pages in the user's browser from reading or driving this server."""

import ipaddress
import socket
from base64 import b64encode
from collections.abc import Iterable
from hashlib import sha256
from urllib.parse import urlsplit

from flask import Flask, Response, abort, request

# plotly.js writes these three inline styles. The rest of its styling goes through the CSSOM.
_STYLES = " ".join(
    f"'sha256-{b64encode(sha256(style).digest()).decode()}'"
    for style in (b"", b"font-weight:bold", b"font-style:italic")
)
_POLICY = (
    "default-src 'none'; script-src 'self'; connect-src 'self'; img-src 'self' data: blob:; "
    f"style-src 'self' 'unsafe-hashes' {_STYLES}; base-uri 'none'; form-action 'none'"
)


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def is_loopback(host: str) -> bool:
    address = _address(host)
    return address.is_loopback if address else host == "localhost"


def protect(app: Flask, host: str, more_hosts: Iterable[str], framed: bool) -> None:
    public = not is_loopback(host)
    machine = socket.gethostname()
    names = {name.lower() for name in (*more_hosts, *([host, machine, f"{machine}.local"] if public else []))}

    @app.before_request
    def check() -> None:
        # Another site's name that resolves to this machine must not count as this server (DNS rebinding).
        asked = urlsplit(f"//{request.host}").hostname or ""
        if not (is_loopback(asked) or asked in names or (public and _address(asked))):
            abort(403, "This server does not answer to that host name. Start it with --allow-host NAME.")
        origin = request.headers.get("Origin")
        foreign = origin is not None and origin.partition("://")[2] != request.host
        elsewhere = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
        if foreign or (elsewhere and request.path.startswith("/api/")):
            abort(403, "Requests from other sites are refused.")

    @app.after_request
    def harden(response: Response) -> Response:
        response.headers["Content-Security-Policy"] = _POLICY + ("" if framed else "; frame-ancestors 'none'")
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Referrer-Policy"] = "same-origin"
        return response
