"""The Models view: list, add, download, train, export and remove."""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import quote

import xxhash
from flask import Blueprint, Response, request, send_file

from wordbias.core import limits
from wordbias.core.errors import InputError
from wordbias.io.corpora.corpus import Corpus
from wordbias.io.corpora.split import Split
from wordbias.io.formats import bundle
from wordbias.io.formats.writer import word2vec_blocks
from wordbias.io.models import catalogue, importing, library, training
from wordbias.io.paths import own_folder, plain_os_errors
from wordbias.studies.arguments import arguments
from wordbias.web.answers import answer
from wordbias.web.calls import body, changing, route
from wordbias.web.shelf import shelf
from wordbias.web.upload_routes import remove_upload, upload_folder, upload_names, uploaded

blueprint = Blueprint("library", __name__, url_prefix="/api")


@blueprint.get("/models")
def models() -> dict[str, Any]:
    return shelf().summary()


@blueprint.get("/models/export")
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


def start(title: str, key: str, work: Callable[[], library.Record]) -> tuple[dict[str, Any], int]:
    return shelf().jobs.start(title, key, lambda: work().name).summary(), 202


def _start_on(upload: str, title: str, work: Callable[[], library.Record]) -> tuple[dict[str, Any], int]:
    """A job uses its upload up, so an upload has one job at a time."""
    key = f"upload {upload} {xxhash.xxh3_64_hexdigest(request.path.encode() + request.get_data())}"
    for job in shelf().jobs.all():
        if job.state == "running" and job.key.startswith(f"upload {upload}") and job.key != key:
            raise InputError(f"This upload is in use ({job.title}). Wait for that, or upload the files again.")

    def then_remove() -> library.Record:
        stored = work()
        remove_upload(upload)
        return stored

    return start(title, key, then_remove)


def add(upload: str, name: str | None = None, member: str | None = None, replace: bool = False) -> Any:
    path, files = uploaded(upload), upload_names(upload)
    first = Path(files.split(", ")[0])
    record = library.Record(
        name or importing.default_name(first if path.is_dir() else path, member), [], importing.UPLOADED + files
    )
    if_taken: library.IfTaken = "replace" if replace else "refuse"
    return _start_on(upload, f"Importing {files}", lambda: importing.add_as(path, record, member, if_taken))


def corpus(upload: str) -> dict[str, Any]:
    """An uploaded corpus's columns, for the form that starts training."""
    with plain_os_errors():
        columns, text = Corpus(_corpus_path(upload)).preview()
    return {"columns": columns, "text_column": text}


def periods(
    upload: str,
    by: str,
    width: int | str | None = None,
    bounds: list[int | str] | str | None = None,
    text_column: str | None = None,
) -> Any:
    """What training would split an uploaded corpus into."""
    corpus = Corpus(_corpus_path(upload), text_column)

    def work() -> dict[str, Any]:
        with plain_os_errors():
            # More than can be trained, to choose from.
            plan = Split(by, width, bounds).plan(corpus, most=10 * limits.PERIODS)
        sizes = [
            {"period": period, "documents": count, "characters": plan.characters[period]}
            for period, count in plan.documents.items()
        ]
        return {"periods": sizes, "notices": plan.notices}

    return answer("Reading the corpus", upload_folder(upload).stat().st_mtime_ns, work)


def _corpus_path(upload: str) -> Path:
    files = list(upload_folder(upload).glob("*"))
    return upload_folder(upload) if len(files) > 1 else uploaded(upload)


@blueprint.post("/models/train")
@changing
def train() -> Any:
    """The fields are those of `wordbias.train`, with `upload` in place of the corpus."""
    fields = body()
    upload = str(fields.pop("upload", ""))
    given = arguments(
        training.train, fields | {"corpus": _corpus_path(upload), "source": upload_names(upload)}, shelf().open
    )
    return _start_on(upload, f"Training {given['name'][:80]}", lambda: library.find(training.train(**given).name))


def get(name: str) -> Any:
    return start(f"Getting {name[:200]}", f"get {name[:200]}", lambda: catalogue.get(name))


def series(name: str, members: list[str]) -> dict[str, Any]:
    return importing.combine(name, members).summary()


def remove(name: str) -> dict[str, Any]:
    library.remove(name)
    return {}


for function in (add, corpus, periods, get, series, remove):
    blueprint.post(f"/models/{function.__name__}")(changing(route(function)))
