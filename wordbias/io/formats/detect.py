"""Tell what a path holds by its content, and hand it to the right reader."""

import re
import struct
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice, takewhile
from pathlib import Path

from wordbias.core import limits
from wordbias.core.errors import InputError, choose
from wordbias.core.wording import listed
from wordbias.io.formats import arrays, binary, bundle, gensim_files, huggingface, text
from wordbias.io.formats.source import Source
from wordbias.io.formats.streams import File, open_zip, opened, walk

Reader = Callable[[], Source]

_MOST_FILES = 2_000
_NOT_VECTORS = {
    rb"\s*\Z": "is an empty file. Download or copy it again",
    rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype|html|\?xml|head)": "is an HTML page, not a model. The download link led to a "
    "web page: open it in a browser and save the file that it offers",
    rb"version https://git-lfs": "is a Git LFS pointer, not the model. Run `git lfs pull`",
    rb"\xff\xfe|\xfe\xff": "is UTF-16 text. Save it as UTF-8",
    rb"(?s).{257}ustar|7z\xbc\xaf|Rar!|PK\x03\x04|\x28\xb5\x2f\xfd": "is an archive that must be unpacked first",
}
_SIDE_FILE = re.compile(r"(?i)(-vocab\.\w+|\.vocab|\.(vectors\w*|syn\d\w*)\.npy|\.json|\.md)$|^(readme|licen[cs]e)")
_ENDS_IN_NUMBERS = re.compile(rb"(?:[ \t]+" + text.NUMBER.pattern + rb"){2}\s*\Z", re.I)


def readers(path: Path, member: str | None = None) -> dict[str, Reader]:
    """A reader for each model at `path`, by period. A single model has the period ""."""
    if path.suffix == ".safetensors":
        path = path.parent
    if path.is_dir():
        if huggingface.is_model_folder(path):
            return {"": partial(huggingface.read, path)}
        return _in_folder(path, path.name, member)
    if not path.is_file():
        raise InputError(f"{path} is not a regular file or a folder.")
    with path.open("rb") as file:
        is_zip = file.read(4) in (b"PK\x03\x04", b"PK\x05\x06")
    if not is_zip:
        return {"": _reader(path)}
    archive = open_zip(path)
    return bundle.readers(archive) if (archive / bundle.MANIFEST).is_file() else _in_folder(archive, path.name, member)


def files_of(path: Path) -> list[Path]:
    """Every file whose change could change the model at `path`."""
    if path.suffix == ".safetensors":
        path = path.parent
    if path.is_dir():
        return [path / name for name, _ in islice(walk(path), _MOST_FILES + 1)]
    side = [other for other in path.parent.glob("*.npy") if other.name.startswith(path.name + ".")]
    side += [path.with_name(name) for name in arrays.vocabulary_names(path.name)]
    return [path, *sorted(filter(Path.is_file, side))]


@contextmanager
def naming_damage(name: str) -> Iterator[None]:
    """A file whose inner structure is not what its format promises."""
    try:
        yield
    except InputError:
        raise
    except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError, struct.error) as error:
        raise InputError(f"{name} is damaged, or not laid out as its format requires ({error!s:.100}).") from error
    except MemoryError as error:
        raise InputError(f"{name} is damaged, or too large for this machine's memory.") from error


def is_side_file(name: str) -> bool:
    return name.startswith(".") or bool(_SIDE_FILE.search(name))


def _head(file: File) -> bytes:
    with opened(file) as stream:
        return stream.read(2**18)


def _reader(file: File) -> Reader:
    head = _head(file)
    for pattern, problem in _NOT_VECTORS.items():
        if re.match(pattern, head):
            raise InputError(f"{file.name} {problem}.")
    return partial(_format(head) or text.read, file)


def _format(head: bytes) -> Callable[[File], Source] | None:
    if head.startswith(b"\x93NUMPY"):
        return arrays.read
    if head.startswith(gensim_files.FASTTEXT_MAGIC):
        return gensim_files.read_fasttext
    if re.match(rb"\x80[\x02-\x05]|c\w[\w.]*\n\w+\n|\(lp\d", head):
        return gensim_files.read_saved
    header = text.HEADER.match(head)
    body = head[header.end() :] if header else head
    if _ENDS_IN_NUMBERS.search(re.split(rb"[\r\n]", body.lstrip(), maxsplit=1)[0][-200:]):
        return text.read
    if header:
        sample = body[:2048].decode("utf-8", "replace")[:-1]
        return binary.read if re.search("[\0-\x08\x0e-\x1f\ufffd]", sample) else text.read
    return None


def _in_folder(folder: File, name: str, member: str | None) -> dict[str, Reader]:
    files = dict(islice(walk(folder), _MOST_FILES + 1))
    limits.at_most(len(files), _MOST_FILES, f"files in {name}")
    candidates = {key: file for key, file in files.items() if not is_side_file(file.name)}
    # A file that is named like a model stays in, so that a broken period is refused rather than dropped.
    models = {
        key: file
        for key, file in candidates.items()
        if len(candidates) == 1 or re.search(r"\.(bin|vec|kv|model|npy)\b|\d{4}", file.name) or _format(_head(file))
    }
    if not models:
        raise InputError(f"{name} holds no file of word vectors. It has: {listed(files) or 'nothing'}.")
    if member is not None:
        short = {Path(key).name: key for key in models}
        return {"": _reader(models[choose(short.get(member, member), models, f"model in {name}", "member")])}
    if len(models) == 1:
        return {"": _reader(*models.values())}
    labels = period_labels(list(models))
    if isinstance(folder, Path) or all(re.match(r"[12]\d{3}", label) for label in labels):
        periods = sorted(zip(labels, models.values()), key=lambda period: natural_order(period[0]))
        return {label: _reader(file) for label, file in periods}
    raise InputError(
        f"{name} holds several models: {listed(models)}. Choose one (--member).", option="member", choices=models
    )


def stem(name: str) -> str:
    """A file's name without the endings of vector formats and archives."""
    return (
        re.sub(r"(?i)(-w\.npy|\.(gz|bz2|xz|zip|bin|txt|tsv|vec|kv|model|npy|safetensors|wordbias))+$", "", name) or name
    )


def period_labels(names: list[str]) -> list[str]:
    """What tells the names apart: 1900 and 1910 for sgns/1900-w.npy and sgns/1910-w.npy."""
    parts = [re.split(r"([\W_]+)", stem(name)) for name in names]
    start = _agreeing(parts)
    end = _agreeing([part[start:][::-1] for part in parts])
    labels = ["".join(part[start : len(part) - end]).replace("/", "-") for part in parts]
    distinct = all(labels) and len(set(labels)) == len(labels)
    return labels if distinct else [name.replace("/", "-") for name in names]


def _agreeing(lists: list[list[str]]) -> int:
    """How many first items all the lists share."""
    return len(list(takewhile(lambda items: len(set(items)) == 1, zip(*lists))))


def natural_order(label: str) -> list[object]:
    return [int(part) if at % 2 else part.casefold() for at, part in enumerate(re.split(r"(\d+)", label))]
