"""Where WordBias's own files are, and where it keeps the user's."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from wordbias.core.errors import InputError

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the asset folders inside the package. A checkout has them beside it.
ASSETS = _PACKAGE / "assets" if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent
DATA = ASSETS / "data"


def home() -> Path:
    folder = os.environ.get("WORDBIAS_HOME") or platformdirs.user_data_dir("wordbias", appauthor=False)
    return Path(folder).expanduser().absolute()


def own_folder(name: str) -> Path:
    """A folder in the user's library, made if need be."""
    folder = home() / name
    with plain_os_errors():
        folder.mkdir(parents=True, exist_ok=True)
    return folder


def existing(text: str | os.PathLike[str]) -> Path | None:
    """The path that `text` names, if there is one. Pasted text may be too long or odd to be a path."""
    path = os.path.expanduser(text)  # noqa: PTH111
    return Path(path) if os.path.exists(path) else None  # noqa: PTH110


@contextmanager
def plain_os_errors() -> Iterator[None]:
    """Turn what the operating system refuses into a plain message."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise InputError(
                "The disk is full, so nothing was saved. Free some space, or set WORDBIAS_HOME to a folder "
                "on a larger disk."
            ) from error
        if isinstance(error, BrokenPipeError):
            raise
        raise InputError(f"Cannot use {error.filename or 'a file'}: {error.strerror or error}.") from error


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A file to write, which takes the place of `path` only once it is whole."""
    if path.exists() and not path.is_file():  # such as /dev/stdout
        with plain_os_errors():
            yield path
        return
    path = path.resolve()
    if not path.parent.is_dir():
        raise InputError(f"Cannot write {path.name}: there is no folder {path.parent}.")
    partial = path.with_name(f".{os.urandom(4).hex()}.{path.name}")
    with plain_os_errors():
        try:
            yield partial
            with partial.open("rb+") as file:
                os.fsync(file.fileno())
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
