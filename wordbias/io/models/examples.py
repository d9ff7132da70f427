"""The example corpus, and the two models that are trained from it on first use."""

from typing import Any

from wordbias.io.models import library
from wordbias.io.models.library import Record
from wordbias.io.paths import DATA

CORPUS = DATA / "state_of_the_union.csv.xz"
SOURCE = "State of the Union addresses, 1790 to 2026 (American Presidency Project)"
EXAMPLES: dict[str, dict[str, Any]] = {
    "sotu": {
        "description": "A demonstration: word2vec trained on the State of the Union addresses, only 2 million words."
    },
    "sotu-eras": {
        "description": "A demonstration: the State of the Union addresses in four eras, each very small.",
        "by": "year",
        "bounds": [1790, 1871, 1901, 1946, 2027],
        "runs": 2,
    },
}


def get(example: str, name: str | None = None) -> Record:
    from wordbias.io.models.training import train

    name = name or example
    with library.lock(f"example {example}"):
        if not (library.has(name) and library.find(name).source == SOURCE):
            train(CORPUS, name, source=SOURCE, **EXAMPLES[example])
    return library.find(name)
