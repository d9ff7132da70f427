"""One download, with progress, a timeout, resuming and a checksum."""

import hashlib
from pathlib import Path
from urllib.parse import urlsplit

import requests

from wordbias.core.errors import InputError
from wordbias.core.progress import Task
from wordbias.io.paths import plain_os_errors

TIMEOUT = (10, 60)
"""Seconds to connect, and seconds of silence."""


class NotOffered(InputError):
    """The host answered, but does not have or will not give this file."""


def md5(path: Path) -> str:
    digest = hashlib.md5(usedforsecurity=False)
    task = Task(f"Checking {path.name}", path.stat().st_size, "B")
    with path.open("rb") as file:
        while block := file.read(2**22):
            digest.update(block)
            task.advance(len(block))
    return digest.hexdigest()


def download(url: str, path: Path, label: str, checksum: str | None = None, token: str | None = None) -> None:
    """Fetch `url` to `path`. What a cancelled or broken attempt received is kept for the next."""
    partial = path.with_name(path.name + ".part")
    with plain_os_errors():
        if path.exists():
            return
        try:
            _receive(url, partial, label, bool(checksum), token)
        except requests.RequestException as error:
            kept = partial.exists() and partial.stat().st_size
            raise InputError(
                f"The download from {urlsplit(url).hostname} "
                + ("broke off. Try again: it will resume." if kept else "could not start. Is this machine online?")
            ) from error
        if checksum and md5(partial) != checksum:
            partial.unlink()
            raise InputError(f"The download of {path.name} does not match its checksum and was discarded. Try again.")
        partial.replace(path)


def _receive(url: str, partial: Path, label: str, checked: bool, token: str | None) -> None:
    # Without a checksum, only the host's version tag shows that the rest belongs to the same file.
    tag = partial.with_name(partial.name + ".etag")
    have = partial.stat().st_size if partial.exists() and (checked or tag.exists()) else 0
    headers = {"Accept-Encoding": "identity"}
    if have:
        headers |= {"Range": f"bytes={have}-"} | ({} if checked else {"If-Range": tag.read_text()})
    if token:
        headers["Authorization"] = f"Bearer {token}"
    with requests.get(url, headers=headers, stream=True, timeout=TIMEOUT) as response:
        if response.status_code == 416 and have:
            return
        if not response.ok:
            refusal = NotOffered if response.status_code in (401, 403, 404) else InputError
            raise refusal(f"{urlsplit(url).hostname} answered {response.status_code} for {urlsplit(url).path}.")
        if response.status_code != 206:
            have = 0
            tag.unlink(missing_ok=True)
        size = response.headers.get("Content-Length")
        task = Task(label, have + int(size) if size else None, "B", have)
        with partial.open("ab" if have else "wb") as file:
            if "ETag" in response.headers:
                tag.write_text(response.headers["ETag"])
            for block in response.iter_content(2**16):
                task.advance(file.write(block))
