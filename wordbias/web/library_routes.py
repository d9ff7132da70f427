"""The Models view: list, upload, download, export and remove; and the jobs that those start."""

import re
import shutil
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import quote

import xxhash
from flask import Blueprint, Response, abort, request, send_file

from wordbias.analyses.arguments import arguments
from wordbias.core import limits
from wordbias.core.errors import InputError
from wordbias.io import catalogue, importing, library, training
from wordbias.io.corpus import Corpus
from wordbias.io.formats import bundle, detect
from wordbias.io.formats.writer import word2vec_blocks
from wordbias.io.paths import own_folder, plain_os_errors, replacing
from wordbias.web.calls import body, route
from wordbias.web.jobs import Job
from wordbias.web.shelf import shelf

_LETTERS = str.maketrans("0123456789", "ghijklmnop")  # digits could be taken for a year

reading = Blueprint("library", __name__, url_prefix="/api")
writing = Blueprint("changes", __name__, url_prefix="/api")


@writing.before_request
def refuse_when_read_only() -> None:
    if shelf().read_only:
        abort(403, "This server is shared, so it is read-only. Run WordBias yourself to add or remove models.")


@reading.get("/models")
def models() -> dict[str, Any]:
    return shelf().summary()


@reading.get("/models/export")
def export() -> Response:
    if request.args.get("format") == "wordbias":
        loaded = shelf().open(request.args.get("model"))
        with plain_os_errors():
            file = tempfile.TemporaryFile(dir=own_folder("scratch"))  # noqa: SIM115  (the response closes it)
            bundle.write(loaded, file)
        file.seek(0)
        return send_file(file, "application/zip", True, f"{library.as_name(loaded.name)}.wordbias")
    model = shelf().model(request.args.get("model"))
    binary = request.args.get("format") != "txt"
    name = quote(f"{library.as_name(model.name)}.{'bin' if binary else 'txt'}")
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{name}"}
    return Response(word2vec_blocks(model, binary), mimetype="application/octet-stream", headers=headers)


def _job(id: str) -> Job:
    return shelf().jobs.get(id) or abort(404, "There is no such job. The server may have been restarted.")


@reading.get("/jobs/<id>")
def job(id: str) -> dict[str, Any]:
    return _job(id).summary()


@writing.delete("/jobs/<id>")
def cancel(id: str) -> dict[str, Any]:
    _job(id).cancelled = True
    return _job(id).summary()


def start(title: str, key: str, work: Callable[[], library.Record]) -> tuple[dict[str, Any], int]:
    return shelf().jobs.start(title, key, lambda: work().name).summary(), 202


def upload_folder(upload: str) -> Path:
    if not re.fullmatch("[0-9a-f]{32}", upload):
        raise InputError("An upload is named by 32 hexadecimal digits of your choice.")
    return own_folder("uploads") / upload


def uploaded(upload: str) -> Path:
    """The one main file of an upload or, where there are several, their folder."""
    folder = upload_folder(upload)
    files = sorted(folder.glob("*"))
    if not files:
        raise InputError("That upload is gone. Drop the file again.")
    main = [file for file in files if not detect.is_side_file(file.name)]
    return main[0] if len(main) == 1 else files[0] if len(files) == 1 else folder


def upload_names(upload: str) -> str:
    return ", ".join(sorted(file.name for file in upload_folder(upload).glob("*")))[:200]


@writing.put("/uploads/<upload>")
def receive(upload: str) -> dict[str, Any]:
    """The body is one file, and `?name=` its name."""
    folder = upload_folder(upload)
    name = re.sub(r'[\0-\x1f/\\:*?"<>|]', "_", request.args.get("name", "")).strip(". ") or "upload"
    if len(name.encode()) > 200:  # too long for a file system, but it must stay distinct
        name = f"{name[:25]}-{xxhash.xxh32_hexdigest(name.encode()).translate(_LETTERS)}-{name[-20:]}"
    with plain_os_errors():
        for old in folder.parent.iterdir():
            if old.stat().st_mtime < time.time() - 24 * 3600:
                shutil.rmtree(old, ignore_errors=True)
        folder.mkdir(exist_ok=True)
        request.max_content_length = limits.UPLOAD_BYTES - sum(file.stat().st_size for file in folder.iterdir())
    with replacing(folder / name) as path, path.open("wb") as file:
        shutil.copyfileobj(request.stream, file, 2**20)
    return {"name": name}


@writing.delete("/uploads/<upload>")
def discard(upload: str) -> dict[str, Any]:
    shutil.rmtree(upload_folder(upload), ignore_errors=True)
    return {}


def add(upload: str, name: str | None = None, member: str | None = None, replace: bool = False) -> Any:
    path, files = uploaded(upload), upload_names(upload)
    first = Path(files.split(", ")[0])
    record = library.Record(
        name or importing.default_name(first if path.is_dir() else path, member), [], f"Upload: {files}"
    )
    if_taken: library.IfTaken = "replace" if replace else "refuse"

    def work() -> library.Record:
        stored = importing.add_as(path, record, member, if_taken)
        discard(upload)
        return stored

    return start(f"Importing {files}", f"add {upload}", work)


def corpus(upload: str) -> dict[str, Any]:
    """An uploaded corpus's columns, for the form that starts training."""
    with plain_os_errors():
        columns, text = Corpus(_corpus_path(upload)).preview()
    return {"columns": columns, "text_column": text}


def _corpus_path(upload: str) -> Path:
    files = list(upload_folder(upload).glob("*"))
    return upload_folder(upload) if len(files) > 1 else uploaded(upload)


@writing.post("/models/train")
def train() -> Any:
    """The fields are those of `wordbias.train`, with `upload` in place of the corpus."""
    fields = body()
    upload = str(fields.pop("upload", ""))
    given = arguments(
        training.train,
        fields | {"corpus": _corpus_path(upload), "source": upload_names(upload)},
        shelf().open,
    )

    def work() -> library.Record:
        name = training.train(**given).name
        discard(upload)
        return library.find(name)

    return start(f"Training {given['name'][:80]}", f"train {upload}", work)


def get(name: str) -> Any:
    return start(f"Getting {name[:200]}", f"get {name[:200]}", lambda: catalogue.get(name))


def series(name: str, members: list[str]) -> dict[str, Any]:
    return importing.combine(name, members).summary()


def remove(name: str) -> dict[str, Any]:
    library.remove(name)
    return {}


for function in (add, corpus, get, series, remove):
    writing.post(f"/models/{function.__name__}")(route(function))
