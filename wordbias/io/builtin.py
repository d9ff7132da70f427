"""The published axes, word lists and association tests in `data/`."""

import tomllib
from functools import cache
from typing import Any, NamedTuple

from wordbias.core.axis import Axis, Pole
from wordbias.core.lexicon import Lookup
from wordbias.io.paths import DATA


class WordList(NamedTuple):
    name: str
    words: list[str]
    source: str = ""
    notices: tuple[str, ...] = ()

    def summary(self, found: Lookup) -> dict[str, Any]:
        """What a result records of this list, once it has been looked up."""
        return {"name": self.name, "source": self.source, **found.summary()}


@cache
def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((DATA / f"{name}.toml").read_text("utf-8"))


@cache
def axes() -> dict[str, Axis]:
    return {
        axis["name"]: Axis(axis["name"], Pole(**axis["a"]), Pole(**axis["b"]), axis["source"])
        for axis in _read("axes")["axis"]
    }


def default_axes() -> list[Axis]:
    return [axes()[axis["name"]] for axis in _read("axes")["axis"] if axis["default"]]


def word_lists() -> dict[str, WordList]:
    return {entry["name"]: WordList(**entry) for entry in _read("word_lists")["list"]}


def stop_words() -> WordList:
    return WordList(**_read("stop_words"))


def weat_sets() -> dict[str, WordList]:
    weat = _read("weat")
    return {name: WordList(name, words, weat["source"]) for name, words in weat["sets"].items()}


def weat_tests() -> list[list[str]]:
    """The names of each standard test's sets: X, Y, A and B."""
    return _read("weat")["tests"]
