"""Get a model ready when the server starts. A download runs behind the page, which shows its progress."""

import uuid
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from wordbias.core.errors import InputError
from wordbias.core.progress import Task
from wordbias.io.models import catalogue, library, loading
from wordbias.io.paths import DATA, existing
from wordbias.web.shelf import Shelf


def prepare(shelf: Shelf, wanted: str | None, progress: Callable[[Task], None], say: Callable[[str], None]) -> None:
    if wanted and not _must_be_fetched(wanted):
        shelf.choose(loading.load(wanted), by_name=True)
        return
    attempts = [wanted] if wanted else _candidates(shelf.default())
    if not attempts:
        return

    def work() -> str | None:
        try:
            for attempt in attempts:
                try:
                    loaded = loading.load(attempt)
                except InputError as error:
                    shelf.trouble.append(f"{Path(attempt).name} could not be opened. {error}")
                    say(shelf.trouble[-1])
                    continue
                if wanted or isinstance(attempt, Path):
                    shelf.choose(loaded, by_name=bool(wanted))
                say(f"\n{loaded.name} is ready.")
                return loaded.name
            return None
        finally:
            shelf.preparing = False

    shelf.preparing = True
    shelf.session = uuid.uuid4().hex if wanted else ""
    shelf.jobs.start(f"Getting {Path(attempts[0]).name} ready", f"get {attempts[0]}", work, progress)


def _must_be_fetched(name: str) -> bool:
    return name.partition("/")[0] in catalogue.NAMES and not existing(name) and not library.has(name)


def _candidates(stored: str | None) -> Sequence[str | Path]:
    """What to try, best first. Nothing, if the library's own model will do."""
    dropped = _dropped_in()[:1]
    if stored:
        return [*dropped, stored] if dropped else []
    return [*dropped, catalogue.STARTER, catalogue.OFFLINE]


def _dropped_in() -> list[Path]:
    """Models in data/word_embeddings/: the checkout's or, once installed, the current folder's."""
    from wordbias.io.formats.detect import is_side_file

    for folder in (DATA / "word_embeddings", Path("data/word_embeddings")):
        with suppress(OSError):
            return sorted(path for path in folder.iterdir() if path.is_file() and not is_side_file(path.name))
    return []
