"""Scores relative to the vocabulary in view. Signs are kept, and each side of zero is scaled apart."""

from functools import cached_property

import numpy as np

from wordbias.core.arrays import Floats, Rows

SCALINGS = ("raw", "percentile", "minmax")
_MINUS = 2**31


def _bits(scores: Floats) -> Rows:
    """Read as integers, floats sort by side and then by magnitude: 0, the positive, -0, the negative."""
    return np.ascontiguousarray(scores, np.float32).view(np.uint32)


def _rank_among_themselves(bits: Rows) -> Rows:
    """How many values are no greater than each. Sorting value and place as one integer beats `argsort` threefold."""
    keys = np.sort(bits.astype(np.uint64) << 32 | np.arange(len(bits), dtype=np.uint64))
    ordered = (keys >> 32).astype(np.uint32)
    ends = np.append(np.flatnonzero(ordered[1:] != ordered[:-1]) + 1, len(bits))
    ranks = np.empty(len(bits), np.int32)
    ranks[keys.astype(np.uint32)] = np.repeat(ends.astype(np.int32), np.diff(ends, prepend=0))
    return ranks


class Scale:
    """The raw scores of the vocabulary in view on one axis, against which any score can be placed."""

    def __init__(self, raw: Floats) -> None:
        self.raw = raw

    @cached_property
    def _sorted(self) -> Rows:
        return np.sort(_bits(self.raw))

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
        known, bits = self._sorted, _bits(scores)
        side, values = (bits >= _MINUS).view(np.uint8), bits.view(np.float32)
        starts = np.searchsorted(known, np.array([0, _MINUS], np.uint32), "right")
        ends = np.array([np.searchsorted(known, np.uint32(_MINUS)), len(known)])
        with np.errstate(divide="ignore", invalid="ignore", over="ignore"):  # an empty side
            if scaling == "percentile":
                ranks = _rank_among_themselves(bits) if scores is self.raw else np.searchsorted(known, bits, "right")
                shares = (ranks - starts[side]) / (ends - starts)[side]
            else:
                shares = np.abs(values / np.where(ends > starts, known[ends - 1].view(np.float32), 0)[side])
        return np.fmin(shares, 1.0, dtype=np.float64) * np.sign(values) + 0.0  # never -0
