"""Bring a file or folder into the library, once."""

from dataclasses import replace
from pathlib import Path

import xxhash

from wordbias.core.errors import InputError
from wordbias.io.formats import detect
from wordbias.io.models import library
from wordbias.io.models.library import Draft, IfTaken, Record
from wordbias.io.models.store import Part
from wordbias.io.paths import plain_os_errors

UPLOADED = "Upload: "
"""What the source of a model that came through the page starts with."""


def read_into(draft: Draft, path: Path, member: str | None = None) -> list[Part]:
    with detect.naming_damage(path.name):
        readers = detect.readers(path, member)
        parts = []
        for period, read in readers.items():
            try:
                parts.append(draft.write(read(), period))
            except InputError as error:
                if period:
                    raise InputError(f"Period {period}: {error}") from error
                raise
        return parts


def _stamp(path: Path) -> str:
    # The change time also catches a copy that keeps the old modification time.
    stats = [(str(file), (s := file.stat()).st_size, s.st_mtime_ns, s.st_ctime_ns) for file in detect.files_of(path)]
    return xxhash.xxh3_64_hexdigest(ascii(stats).encode())


def default_name(path: Path, member: str | None = None) -> str:
    path = path.parent if path.suffix == ".safetensors" else path
    return library.as_name(detect.stem(Path(member).name if member else path.name))


def add_path(path: Path, name: str | None = None, member: str | None = None, if_taken: IfTaken = "number") -> Record:
    """The record of what is at `path` now. It is read only if it is new or has changed."""
    path = path.absolute()
    source = str(path.parent.resolve() / path.name) + (f" ({member})" if member else "")
    with plain_os_errors(), library.lock(xxhash.xxh3_64_hexdigest(ascii(source).encode())):
        stamp = _stamp(path)
        earlier = [record for record in library.records() if record.source == source]
        named = [record for record in earlier if name in (None, record.name)]
        for record in named:
            if record.stamp == stamp:
                return record
        name = name or default_name(path.resolve() if path.is_dir() else path, member)
        if not named:
            library.check_name(name, if_taken)
        with library.drafting() as draft:
            copy = next((record for record in earlier if record.stamp == stamp), None)
            new = Record(name, copy.parts if copy else read_into(draft, path, member), source, stamp=stamp)
            if _stamp(path) != stamp:
                raise InputError(f"{path.name} changed while it was being read. Try again once it is complete.")
            uploaded = [each for each in library.records() if each.name == name and each.source.startswith(UPLOADED)]
            for record in named + uploaded:
                if record.hashes == new.hashes:
                    return library.publish(replace(record, source=source, stamp=stamp), "replace")
            return library.publish(new, if_taken)


def add_as(path: Path, record: Record, member: str | None = None, if_taken: IfTaken = "refuse") -> Record:
    """Import a temporary file, such as a download, under a record that says where it really came from."""
    library.check_name(record.name, if_taken)
    with library.drafting() as draft:
        return library.publish(replace(record, parts=read_into(draft, path, member)), if_taken)


def combine(name: str, models: list[str], if_taken: IfTaken = "refuse") -> Record:
    """A series of library models, in the order given. They share their files."""
    if len(set(models)) != len(models) or len(models) < 2:
        raise InputError("A series needs at least two different models.")
    parts = []
    for model, label in zip(models, detect.period_labels(models)):
        owner, _, period = model.partition("/")
        record = library.find(owner)
        if record.is_series and not period:
            raise InputError(f"{owner} is a series already. Name one of its periods, as {owner}/PERIOD.")
        parts.append(replace(record.period(period) if period else record.parts[0], period=label))
    return library.publish(Record(name, parts, ", ".join(models)), if_taken)
