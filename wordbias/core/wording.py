"""Counts, lists and p-values as they appear in sentences."""

from collections.abc import Collection
from itertools import islice


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """'1 word' or '1,200 words'."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Collection[object], most: int = 12, total: int | None = None) -> str:
    """The first few items, and how many more there are."""
    shown = [str(item)[:80] for item in islice(items, most)]
    rest = (len(items) if total is None else total) - len(shown)
    return ", ".join(shown) + (f" and {rest:,} more" if rest > 0 else "")


def p_text(p: float) -> str:
    return f"{p:.2g}" if p >= 1e-4 else f"{p:.1e}"
