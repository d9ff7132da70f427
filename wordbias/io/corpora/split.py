"""How a corpus is to be split into a series, and what that gives."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from wordbias.core import limits
from wordbias.core.errors import InputError, choose_several
from wordbias.core.wording import counted, listed
from wordbias.io.corpora import periods
from wordbias.io.corpora.corpus import Corpus, Piece

_LOTS = 50


@dataclass(frozen=True)
class Plan:
    by: str | None
    periods: dict[str, str]
    """The period of each value in the column. A value that is left out has none."""
    documents: Counter[str]
    """In each period, in order."""
    characters: Counter[str] = field(default_factory=Counter)
    notices: list[str] = field(default_factory=list)

    def pieces(self, corpus: Corpus) -> Iterator[tuple[str, Piece]]:
        """The text that is used, with its period."""
        for piece in corpus.documents(self.by, "Splitting the text into words"):
            if (period := self.periods.get(periods.without_time(piece.value))) is not None:
                yield period, piece

    def dealt(self, corpus: Corpus, among: list[str], seed: int) -> Iterator[tuple[str, Piece]]:
        """The same text dealt at random, each period getting about as much as it had.

        Rows that follow each other with one value may be paragraphs of one work. Dealt singly, they would make the
        periods more alike than chance does, so they stay together, in lots of up to a share of their period.
        """
        random, at = np.random.default_rng(seed), 0
        room = np.array([self.characters[period] for period in among], float)
        value, lot = None, 0
        for period, piece in self.pieces(corpus):
            if period in among:
                lot += len(piece.text)
                if piece.is_start and (piece.value != value or lot > self.characters[period] / _LOTS):
                    value, lot = piece.value, len(piece.text)
                    ends = room.clip(1e-9).cumsum()
                    at = int(ends.searchsorted(random.random() * ends[-1]))
                room[at] -= len(piece.text)
                yield among[at], piece


@dataclass(frozen=True)
class Split:
    by: str | None = None
    width: int | str | None = None
    bounds: Sequence[int | str] | str | None = None
    only: Sequence[int | str] | str = ()

    def __post_init__(self) -> None:
        if not self.by and (self.width is not None or self.bounds is not None or self.only):
            raise InputError("A width, bounds or a choice of periods need a column to split by (--by).", option="by")

    def settings(self) -> dict[str, Any]:
        """As a trained model records them."""
        bounds = self.bounds if isinstance(self.bounds, str | None) else list(map(str, self.bounds))
        return {"by": self.by, "width": self.width, "bounds": bounds} | ({"only": self._only()} if self.only else {})

    def _only(self) -> list[str]:
        return [self.only] if isinstance(self.only, str) else list(map(str, self.only))

    def plan(self, corpus: Corpus, most: int = limits.PERIODS) -> Plan:
        """With nothing to split by, the one period is ""."""
        if not self.by:
            return Plan(None, {"": ""}, Counter([""]))
        documents, characters = Counter[str](), Counter[str]()
        for cell, text, is_start in corpus.documents(self.by, f"Reading {self.by}"):
            documents[value := periods.without_time(cell)] += is_start
            characters[value] += len(text)
        period_of, order, notices = periods.assign(documents, self.by, self.width, self.bounds)
        kept = self._kept(order, notices)
        limits.at_most(len(kept), most, f"periods or categories in {self.by}")
        if len(kept) < 2:
            gives = f"Splitting on {self.by} gives {counted(len(kept), 'period')}, not two or more."
            raise InputError(" ".join([gives, *notices]))
        plan = Plan(self.by, {}, Counter(dict.fromkeys(kept, 0)), notices=notices)
        for value, period in period_of.items():
            if period in plan.documents:
                plan.periods[value] = period
                plan.documents[period] += documents[value]
                plan.characters[period] += characters[value]
        return plan

    def _kept(self, order: list[str], notices: list[str]) -> list[str]:
        known = dict.fromkeys(order)
        named = [label if (label := periods.as_label(name)) in known else name for name in self._only()]
        wanted = set(choose_several(named, known, f"period or category in {self.by}", "only") or order)
        if others := [period for period in order if period not in wanted]:
            notices.append(f"Not chosen, so left out: {listed(others)}.")
        return [period for period in order if period in wanted]
