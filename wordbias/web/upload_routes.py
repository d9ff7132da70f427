"""Files on their way into the library."""

import re
import shutil
import time
from pathlib import Path
from typing import Any

import xxhash
from flask import Blueprint, request

from wordbias.core import limits
from wordbias.core.errors import InputError
from wordbias.io.formats import detect
from wordbias.io.paths import own_folder, plain_os_errors, replacing
from wordbias.web.calls import changing

blueprint = Blueprint("uploads", __name__, url_prefix="/api")
_LETTERS = str.maketrans("0123456789", "ghijklmnop")  # digits could be taken for a year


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


def remove_upload(upload: str) -> None:
    shutil.rmtree(upload_folder(upload), ignore_errors=True)


@blueprint.put("/uploads/<upload>")
@changing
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


@blueprint.delete("/uploads/<upload>")
@changing
def discard(upload: str) -> dict[str, Any]:
    remove_upload(upload)
    return {}
