"""How a model's keys spell words: plainly, with a part-of-speech tag, or behind a language prefix."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from unicodedata import normalize

_TAG = r"[_|](?:ADJ|ADP|ADV|AUX|C?CONJ|DET|INTJ|NOUN|NUM|PART|PRON|PROPN|PUNCT|SCONJ|SYM|VERB|X)$"
_LANGUAGE = re.compile(r"/c/([a-z][a-z-]{1,11})/")


@dataclass(frozen=True)
class KeyStyle:
    """`affix` is a pattern for the part of a key that is not the word. It is empty for plain keys."""

    affix: str = ""

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile(self.affix)

    def bare(self, key: str) -> str:
        return self._pattern.sub("", key) if self.affix else key

    def fold(self, key: str) -> str:
        """The form shared by all keys that a look-up of this one could match."""
        return normalize("NFC", self.bare(key)).casefold().replace(" ", "_")


def detect_style(keys: Sequence[str]) -> tuple[KeyStyle, list[str]]:
    """The style of these keys, and a notice that explains it."""
    sample = keys[:: max(1, len(keys) // 2000)]
    if 2 * sum(bool(re.search(_TAG, key)) for key in sample) > len(sample):
        return KeyStyle(_TAG), [
            "Keys carry part-of-speech (POS) tags, as in nurse_NOUN. A word without a tag, such as “nurse”, "
            "matches nurse_NOUN, nurse_VERB and so on, and the most frequent is used. Type a tag to choose."
        ]
    if 2 * sum(bool(_LANGUAGE.match(key)) for key in sample) > len(sample):
        languages = Counter(match[1] for key in keys if (match := _LANGUAGE.match(key)))
        main = "en" if "en" in languages else languages.most_common(1)[0][0]
        return KeyStyle(f"^/c/{main}/"), [
            f"Keys carry /c/<language>/ prefixes ({len(languages)} in all). Plain words, the axes and the "
            f"vocabulary in view use /c/{main}/ only. Type a whole key, such as /c/fr/pain, for another "
            "language."
        ]
    return KeyStyle(), []
