"""The model library: named records in `models/` that point to folders in `vectors/`.

Files are written into a new folder first. One atomic rename of the record then publishes them, so a
kill or a full disk leaves either the old state or the new one. A `.work` file beside a folder marks it as
being written or removed; once nobody holds its lock and no record points to the folder, it is swept away.
"""

import json
import re
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal
from unicodedata import category, normalize

from wordbias.core.embedding import Embedding
from wordbias.core.errors import InputError, choose
from wordbias.core.series import Series
from wordbias.core.wording import listed
from wordbias.io.models import store
from wordbias.io.models.store import Part
from wordbias.io.paths import home, own_folder, plain_os_errors, replacing

if TYPE_CHECKING:
    from wordbias.io.formats.source import Source

FORMAT = 1
IfTaken = Literal["refuse", "replace", "number"]


class UnknownModel(InputError):
    """The library has nothing of this name."""


@dataclass(frozen=True)
class Record:
    name: str
    parts: list[Part]
    source: str = ""
    description: str = ""
    stamp: str = ""
    """Changes whenever the source's files do."""
    notices: list[str] = field(default_factory=list)
    added: str = field(default_factory=lambda: datetime.now(UTC).isoformat(timespec="seconds"))

    @property
    def is_series(self) -> bool:
        return bool(self.parts[0].period)

    @property
    def hashes(self) -> list[tuple[str, str]]:
        return [(part.period, part.details.content_hash) for part in self.parts]

    def summary(self) -> dict[str, Any]:
        first = self.parts[0]
        return {
            "name": self.name,
            "description": self.description,
            "source": self.source,
            "added": self.added,
            "format": first.details.format,
            "words": max(part.words for part in self.parts),
            "dimensions": first.dimensions,
            "runs": first.runs,
            "bytes": sum(4 * part.words * part.dimensions * part.runs for part in self.parts),
            "periods": [part.period for part in self.parts if part.period],
            "sizes": [part.words for part in self.parts],
            "hashes": [part.details.content_hash for part in self.parts],
            "control_of": [part.details.control_of for part in self.parts if part.details.control_of],
            "notices": self.notices
            + [
                f"{part.period}: {notice}" if part.period else notice
                for part in self.parts
                for notice in part.details.notices
            ],
        }

    def open(self) -> Embedding | Series:
        if not self.is_series:
            return self.open_part(self.parts[0])
        periods = {part.period: self.open_part(part) for part in self.parts}
        return Series(periods, self.name, self.description, self.notices)

    def open_part(self, part: Part) -> Embedding:
        details = replace(
            part.details, source=self.source, description=self.description, notices=self.notices + part.details.notices
        )
        name = f"{self.name}/{part.period}" if part.period else self.name
        return store.open_part(replace(part, details=details), home() / "vectors", name)

    def period(self, label: str) -> Part:
        parts = {part.period: part for part in self.parts}
        return parts[choose(label, parts, f"period of {self.name}")]


def as_name(text: str) -> str:
    """The nearest valid name: letters, digits, dots, hyphens and underscores."""
    kept = "".join(c if category(c)[0] in "LMN" or c in "._-" else " " for c in normalize("NFC", text))
    return "-".join(kept.split()).strip("._-")[:60].rstrip("._-") or "model"


def _paths() -> dict[str, Path]:
    # Names that differ only in case are one name, as they are on macOS and Windows.
    files = sorted((home() / "models").glob("[!.]*.json"))
    return {normalize("NFC", path.stem).casefold(): path for path in files}


def _path(name: str) -> Path | None:
    return _paths().get(normalize("NFC", name).casefold())


def _read(path: Path) -> Record:
    try:
        data = json.loads(path.read_bytes())
        if data.pop("format") > FORMAT:
            raise InputError(f"{path.stem} was stored by a newer WordBias. Upgrade to open it.")
        return Record(**{**data, "parts": [Part.from_json(part) for part in data["parts"]]})
    except InputError:
        raise
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise InputError(f"The library's record of {path.stem} is damaged. Remove it, then add it again.") from error


def survey() -> tuple[list[Record], list[str]]:
    """Every record that can be read, and what is wrong with the rest."""
    found, problems = [], []
    for path in _paths().values():
        try:
            found.append(_read(path))
        except InputError as error:
            problems.append(str(error))
    return found, problems


def records() -> list[Record]:
    return survey()[0]


def has(name: str) -> bool:
    return _path(name) is not None


def holdings() -> str:
    return f"The library has: {listed([record.name for record in records()], 30) or 'no models yet'}."


def _known_path(name: str) -> Path:
    path = _path(name)
    if path is None:
        raise UnknownModel(f"There is no model called “{name[:80]}”. {holdings()}")
    return path


def find(name: str) -> Record:
    return _read(_known_path(name))


def open_stored(name: str) -> Embedding | Series:
    """A model, a series, or one period as NAME/PERIOD. This never opens a path."""
    name, _, period = name.partition("/")
    record = find(name)
    return record.open_part(record.period(period)) if period else record.open()


def check_name(name: str, if_taken: IfTaken = "refuse") -> None:
    if name != as_name(name):
        raise InputError(
            f"A name has up to 60 letters, digits, dots, hyphens and underscores. Try “{as_name(name)}”.", option="name"
        )
    if if_taken == "refuse" and has(name):
        raise InputError(
            f"The library already has “{name}”. Choose another name, or ask to replace it (--replace).", option="name"
        )


def lock(name: str) -> Any:
    from filelock import FileLock

    return FileLock(own_folder("locks") / f"{re.sub(r'[^0-9a-z]', '-', name.lower())}.lock")


def publish(record: Record, if_taken: IfTaken = "refuse") -> Record:
    with lock("library"):
        check_name(record.name, if_taken)
        if if_taken == "number" and has(record.name):
            numbered = (f"{record.name[:55]}-{number}" for number in count(2))
            record = replace(record, name=next(name for name in numbered if not has(name)))
        if not all((home() / "vectors" / part.folder).is_dir() for part in record.parts):
            raise InputError(f"A model that {record.name} needs has just been removed.")
        old = _path(record.name)
        if old:
            _mark_for_sweeping(old)
        data = {"format": FORMAT, **vars(record), "parts": [part.to_json() for part in record.parts]}
        with replacing(old or own_folder("models") / f"{record.name}.json") as path:
            path.write_text(json.dumps(data, indent=1), "utf-8")
    return record


def remove(name: str) -> None:
    """Remove the library's copy. The file that it was imported from is never touched."""
    with plain_os_errors(), lock("library"):
        path = _known_path(name)
        _mark_for_sweeping(path)
        path.unlink()
    sweep()


def _folders(record: Record) -> set[str]:
    return {part.folder.partition("/")[0] for part in record.parts}


def _mark_for_sweeping(record_path: Path) -> None:
    with suppress(InputError):
        for folder in _folders(_read(record_path)):
            if re.fullmatch("[0-9a-f]{32}", folder):
                (own_folder("vectors") / f"{folder}.work").touch()


def sweep() -> None:
    """Delete what removed models and interrupted imports left behind."""
    with lock("library"):
        found, problems = survey()
        if problems:  # an unreadable record may point anywhere
            return
        in_use = {folder for record in found for folder in _folders(record)}
        for mark in own_folder("vectors").glob("*.work"):
            with suppress(OSError):  # still being written, or still open on Windows
                with lock(mark.stem).acquire(timeout=0) as held:
                    if mark.stem not in in_use and mark.with_suffix("").exists():
                        store.forget_open_files()
                        shutil.rmtree(mark.with_suffix(""))
                    mark.unlink()
                Path(held.lock_file).unlink(missing_ok=True)


class Draft:
    """A new folder that models are written into before a record points to them."""

    def __init__(self) -> None:
        self.root, self.id = own_folder("vectors"), uuid.uuid4().hex
        self._numbers = count()

    def scratch(self) -> Path:
        """A folder for working files, removed with the draft."""
        path = self.root / self.id / "scratch"
        path.mkdir(parents=True, exist_ok=True)
        return path

    def write(self, source: "Source", period: str = "") -> Part:
        return store.write_part(source, self.root, f"{self.id}/{next(self._numbers)}", period)


@contextmanager
def drafting() -> Iterator[Draft]:
    with plain_os_errors():
        sweep()
        draft = Draft()
        try:
            with lock(draft.id):
                (draft.root / f"{draft.id}.work").touch()
                yield draft
        finally:
            shutil.rmtree(draft.root / draft.id / "scratch", ignore_errors=True)
            sweep()
