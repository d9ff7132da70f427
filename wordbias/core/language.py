"""Whether the built-in English axes can apply to a model."""

from wordbias.core.embedding import Embedding

_EVERYDAY = [
    *["that", "with", "from", "have", "which", "this", "were", "their", "would", "about"],
    *["people", "time", "year", "other", "first", "work", "make", "good", "know", "world"],
]


def looks_english(model: Embedding) -> bool:
    """Large models of other languages hold English words too, but not among their most frequent."""
    if len(model) < 2_000:
        return sum(word in model for word in (*_EVERYDAY, "he", "she", "man", "woman")) >= 2
    if not model.details.by_frequency:
        return sum(word in model for word in _EVERYDAY) >= 10
    tokens = map(model.lexicon.style.bare, model.words.take(model.lexicon.plain_rows[:15_000]))
    frequent = [token for token in tokens if len(token) > 1][:2_000]
    return len(set(frequent).intersection(_EVERYDAY)) >= 6
