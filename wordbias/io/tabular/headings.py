"""What people head their columns with. Each pattern is matched against a whole cell."""

import re
from collections import Counter

from wordbias.core.errors import InputError

# Each kind of file has its own: beside an axis's seeds, "target words" are the very ones that must not be seeds.
WORDS = re.compile(r"(?:(?:seed|target)[ _])?(?:word|term|token|keyword|lemma)s?(?:[ _]?list)?", re.I)
# In a list these could be entries, so there only the capital makes them a heading.
TOPIC = re.compile(r"(?:Occupation|Profession|Adjective|Trait|Job|Name|Item)s?")
WORDS_BESIDE_FIGURES = re.compile(r"(?:word|term|token|lemma|lexeme|target|occupation)s?", re.I)
SEEDS = re.compile(r"(?:(?:seed[ _]?)?(?:word|term)s?|seeds?)[ _]?\d*", re.I)
AXIS = re.compile(r"(?:axis|axes|dimension|bias)(?:[ _](?:name|type))?", re.I)
POLE = re.compile(r"(?:pole|group|subgroup|side|end)(?:[ _]name)?", re.I)
TIME = re.compile(r"(?:(?:census[ _])?year|period|decade|era)s?", re.I)
TEXT = re.compile(r"(?:full[ _]?)?(?:text|content|body|speech|article|transcript)s?", re.I)


def filled(row: list[str]) -> int:
    """How many cells hold something. A title has fewer than the table below it."""
    return sum(map(bool, row))


def distinct(columns: list[str], name: str) -> list[str]:
    for column, count in Counter(filter(None, columns)).items():
        if count > 1:
            raise InputError(f"{name} has two columns headed “{column[:80]}”. Rename one.")
    return columns
