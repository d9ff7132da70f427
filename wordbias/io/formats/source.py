"""What a reader hands to the library, and the checks that word2vec's text and binary forms share."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from wordbias.core.arrays import Floats
from wordbias.core.errors import InputError, Tally
from wordbias.core.intake import Batch, Details

CHUNK = 4 * 2**20


@dataclass
class Source:
    """A model being read. The reader adds to `details.notices` as `batches` is consumed."""

    batches: Iterable[Batch]
    details: Details = field(default_factory=Details)
    further_runs: Iterable[Floats] = ()
    """Unit vectors of the same words, from other training seeds."""


class KeyDecoder:
    """Keys as UTF-8. The C word2vec tool cuts long words, sometimes inside a character."""

    def __init__(self) -> None:
        self._invalid, self._spaced = Tally(), Tally()

    def __call__(self, keys: list[bytes]) -> list[str]:
        joined = b"\n".join(keys).decode("utf-8", "replace")
        words = joined.split("\n") if keys else []
        if "\ufffd" in joined or " " in joined:
            for key, word in zip(keys, words):
                if word.encode() != key:
                    self._invalid.add(word)
                if " " in word:
                    self._spaced.add(word)
        return words

    def notices(self) -> list[str]:
        return [
            *self._invalid.notice("word", "had invalid UTF-8, shown as \ufffd"),
            *self._spaced.notice("key", "with a space read as a phrase"),
        ]


def check_count(promised: int, found: int, name: str) -> list[str]:
    """An official fastText file is one row short of its header. A larger shortfall is a cut download."""
    if found < promised - 1 or not found:
        raise InputError(
            f"{name} is incomplete: its header says {promised:,} words, but the file has {found:,}. "
            "Download or copy it again."
        )
    return [] if found == promised else [f"The header says {promised:,} words, but the file has {found:,}."]
