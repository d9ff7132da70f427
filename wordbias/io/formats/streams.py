"""Open a file or a zip's member, unpacking it on the way if its content is compressed."""

import bz2
import io
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, TypeAlias

from isal import igzip, isal_zlib

from wordbias.core import limits
from wordbias.core.errors import InputError
from wordbias.core.progress import Task

File: TypeAlias = Path | zipfile.Path
Stream: TypeAlias = io.BufferedReader

_UNPACKERS: dict[tuple[bytes, ...], Callable[[Any], Any]] = {
    (b"\x1f\x8b",): igzip.open,
    tuple(b"BZh%d1AY&SY" % level for level in range(1, 10)): bz2.open,
    (b"\xfd7zXZ\x00",): lzma.open,
}
_DAMAGE: tuple[Any, ...] = (EOFError, OSError, lzma.LZMAError, zlib.error, isal_zlib.error, zipfile.BadZipFile)


def sizes(file: File) -> tuple[int, int]:
    """Bytes as read, and bytes on disk."""
    if isinstance(file, Path):
        return (file.stat().st_size,) * 2
    member = file.root.getinfo(file.at)
    return member.file_size, member.compress_size


class _Guarded(io.RawIOBase):
    """Reports progress, names damage plainly, and stops an archive bomb."""

    def __init__(self, stream: Any, raw: Any, file: File, task: Task | None) -> None:
        self._stream, self._raw, self._name, self._task = stream, raw, file.name, task
        self._on_disk, self._unpacked = sizes(file)[1], 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            count = self._stream.readinto(buffer)
        except _DAMAGE as error:
            raise InputError(f"{self._name} is incomplete or damaged ({error}). Download it again.") from error
        self._unpacked += count
        if self._unpacked > _allowance(min(self._on_disk, self._raw.tell())):
            raise _bomb(self._name)
        if self._task:
            self._task.update(self._raw.tell())
        return count


def _allowance(packed: int) -> int:
    return max(2**23, limits.EXPANSION * packed)


def _bomb(name: str) -> InputError:
    return InputError(f"{name} unpacks to over {limits.EXPANSION} times its size. If it is real, unpack it first.")


@contextmanager
def opened(file: File, label: str | None = None) -> Iterator[Stream]:
    """The file's content. With a label, reading it reports progress."""
    size, on_disk = sizes(file)
    if size > _allowance(on_disk):
        raise _bomb(file.name)
    with ExitStack() as stack:
        try:
            raw: Any = stack.enter_context(file.open("rb"))
            magic = raw.read(10)
            raw.seek(0)
        except (RuntimeError, *_DAMAGE) as error:
            if isinstance(file, Path):
                raise
            raise InputError(f"{file.name} cannot be unpacked from its zip: {error}.") from error
        unpack = next((unpack for starts, unpack in _UNPACKERS.items() if magic.startswith(starts)), None)
        stream = stack.enter_context(unpack(raw)) if unpack else raw
        yield io.BufferedReader(_Guarded(stream, raw, file, Task(label, size, "B") if label else None))


def open_zip(path: Path) -> zipfile.Path:
    try:
        return zipfile.Path(path)
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise InputError(f"{path.name} is an incomplete or damaged zip. Download it again.") from error


def beside(file: File, name: str) -> File | None:
    """The file of this name in the same folder, if there is one."""
    folder: Any = file.parent
    return folder / name if (folder / name).is_file() else None


def walk(folder: File, prefix: str = "") -> Iterator[tuple[str, File]]:
    """Every file below a folder, with its relative name, less what operating systems leave behind."""
    entries: list[File] = list(folder.iterdir())
    for entry in sorted(entries, key=lambda entry: entry.name):
        if entry.name.startswith((".", "~$")) or entry.name in ("__MACOSX", "Thumbs.db", "desktop.ini"):
            continue
        if entry.is_file():
            yield prefix + entry.name, entry
        elif entry.is_dir() and prefix.count("/") < 16:
            yield from walk(entry, f"{prefix}{entry.name}/")
