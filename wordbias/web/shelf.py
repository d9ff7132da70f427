"""The models that one server offers, and which of them a newcomer sees."""

import uuid
from typing import Any

from flask import current_app

from wordbias.core.embedding import Embedding
from wordbias.core.errors import InputError
from wordbias.core.series import Series, periods_of
from wordbias.io.models import catalogue, examples, library, loading
from wordbias.web.jobs import Jobs


class Shelf:
    def __init__(self, read_only: bool = False) -> None:
        self.read_only = read_only
        self.jobs = Jobs()
        self.in_memory: dict[str, Embedding] = {}
        self.chosen: str | None = None
        """The model that the server was started on, by option or from data/word_embeddings/."""
        self.session = ""
        """Set when the option named it. Choices that visitors made before that no longer count."""
        self.preparing = False
        self.trouble: list[str] = []

    def open(self, name: object) -> Embedding | Series:
        """By name only: a request can never make the server open a path or a URL."""
        if not isinstance(name, str) or not name:
            raise InputError(f"Name a model. {library.holdings()}", option="model")
        return self.in_memory[name] if name in self.in_memory else library.open_stored(name)

    def model(self, name: object) -> Embedding:
        return loading.as_model(self.open(name))

    def default(self) -> str | None:
        if self.chosen and (self.chosen in self.in_memory or library.has(self.chosen.partition("/")[0])):
            return self.chosen
        if self.preparing:
            return None
        names = [record.name for record in library.records() if not record.is_series]
        return next((name for name in (catalogue.PREFERRED, catalogue.STARTER, *names) if name in names), None)

    def summary(self) -> dict[str, Any]:
        records, problems = library.survey()
        models = [record.summary() for record in records] + list(map(_in_memory, self.in_memory.values()))
        sources = {record.source for record in records}
        for summary in models if self.read_only else ():
            summary["source"] = ""  # the host's folders are not the visitors' business
        return {
            "models": models,
            "default": self.default(),
            "session": self.session,
            "preparing": self.preparing,
            "read_only": self.read_only,
            "problems": self.trouble + problems,
            "catalogue": [
                {
                    "name": offer.name,
                    "size": offer.size,
                    "description": offer.description,
                    "stored": offer.source in sources,
                }
                for offer in catalogue.OFFERS.values()
            ]
            + [
                {"name": name, "size": 0, "description": example["description"], "stored": library.has(name)}
                for name, example in examples.EXAMPLES.items()
            ],
            "jobs": [job.summary() for job in self.jobs.all() if job.changes_library],
        }

    def choose(self, loaded: Embedding | Series, by_name: bool) -> None:
        self.session = uuid.uuid4().hex if by_name else ""
        self.chosen = list(periods_of(loaded).values())[-1].name


def _in_memory(model: Embedding) -> dict[str, Any]:
    """As `Record.summary` describes a stored model."""
    about = {"name": model.name, "description": "In the notebook's memory.", "format": "in memory", "source": ""}
    sizes = {"words": len(model), "dimensions": model.dimensions, "runs": 1, "bytes": model.vectors.nbytes}
    return about | sizes | {"periods": [], "hashes": [model.details.content_hash], "notices": model.notices}


def shelf() -> Shelf:
    return current_app.extensions["shelf"]
