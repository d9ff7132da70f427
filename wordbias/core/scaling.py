"""Scores relative to the vocabulary in view. Signs are kept, and each side of zero is scaled apart."""

from functools import cached_property

import numpy as np

from wordbias.core.arrays import Floats, Rows

SCALINGS = ("raw", "percentile", "minmax")


class Scale:
    """The raw scores of the vocabulary in view on one axis, against which any score can be placed."""

    def __init__(self, raw: Floats) -> None:
        self.raw = raw

    @cached_property
    def _sorted(self) -> Floats:
        return np.sort(self.raw)

    def place_rows(self, known: Rows, rows: Rows, scores: Floats, scaling: str) -> Floats:
        """`known` holds the model's row of each raw score. A word among them takes that very number, since
        scoring it again could differ in the last bit, and so move it a rank."""
        order = None if (np.diff(known) > 0).all() else np.argsort(known)
        places = np.searchsorted(known, rows, sorter=order).clip(max=len(known) - 1)
        places = places if order is None else order[places]
        return self.place(np.where(known[places] == rows, self.raw[places], scores), scaling)

    def place(self, scores: Floats, scaling: str) -> Floats:
        """`percentile` is the share of same-side words whose magnitude is no greater. `minmax` divides by
        that side's largest magnitude. Both are capped at 1, which is also the value on an empty side."""
        if scaling == "raw":
            return scores
        known = self._sorted
        # Searching in sorted order is many times faster on a large vocabulary.
        order = np.argsort(scores)
        ordered = scores[order].astype(known.dtype)
        placed = np.zeros(len(scores))
        for sign, side, mine in (
            (1, known[known > 0], np.flatnonzero(ordered > 0)),
            (-1, -known[known < 0][::-1], np.flatnonzero(ordered < 0)[::-1]),
        ):
            sizes = np.abs(ordered[mine])
            if not len(side):
                placed[order[mine]] = sign
            elif scaling == "percentile":
                placed[order[mine]] = sign * np.searchsorted(side, sizes, "right") / len(side)
            else:
                placed[order[mine]] = sign * np.minimum(sizes / side[-1], 1)
        return placed
