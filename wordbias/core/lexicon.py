"""A model's words, and look-up among them without building a dictionary of millions of strings."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, overload
from unicodedata import normalize

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbias.core.arrays import Rows
from wordbias.core.keys import KeyStyle
from wordbias.core.wording import listed

# Letters of any script and no capital. Persian and Indic words also hold zero-width joiners.
_PLAIN = r"^[\p{Ll}\p{Lo}\p{Lm}][\p{Ll}\p{Lo}\p{Lm}\p{M}\x{200c}\x{200d}]*$"


class Strings(Sequence[str]):
    """A read-only list of strings over an Arrow array, which may be memory-mapped."""

    def __init__(self, array: Any) -> None:
        self.array = array
        _, offsets, data = array.buffers()
        self._offsets = memoryview(offsets).cast("B").cast("q")
        self._data = memoryview(data)

    def __len__(self) -> int:
        return len(self.array)

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> list[str]: ...
    def __getitem__(self, index: int | slice) -> str | list[str]:
        if isinstance(index, slice):
            return self.array[index].to_pylist()
        index = range(len(self.array))[index]
        return str(self._data[self._offsets[index] : self._offsets[index + 1]], "utf-8")

    def __iter__(self) -> Iterator[str]:
        for start in range(0, len(self), 65_536):
            yield from self[start : start + 65_536]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and len(self) == len(other) and list(self) == list(other)

    def __repr__(self) -> str:
        return f"[{listed([repr(word) for word in self[:8]], total=len(self))}]"

    def take(self, rows: Rows) -> list[str]:
        return self.array.take(rows).to_pylist()


@dataclass(frozen=True)
class Lookup:
    """What became of a list of entries."""

    rows: Rows
    words: list[str]
    """The model's spelling of each row."""
    entries: list[str]
    """The entry that found each row."""
    missing: list[str] = field(default_factory=list)
    respelled: dict[str, str] = field(default_factory=dict)
    merged: list[str] = field(default_factory=list)
    """Entries that found a vector which an earlier entry had found."""

    @property
    def asked(self) -> int:
        return len(self.words) + len(self.merged) + len(self.missing)

    def summary(self) -> dict[str, Any]:
        return {"used": self.words, "missing": self.missing, "respelled": self.respelled, "merged": self.merged}

    def notices(self, owner: str) -> list[str]:
        notices = []
        if self.missing:
            found = self.asked - len(self.missing)
            notices.append(f"{owner}: {found} of {self.asked} found. Missing: {listed(self.missing, 50)}.")
        if self.respelled:
            pairs = [f"{entry} → {word}" for entry, word in self.respelled.items()]
            notices.append(f"{owner}: matched in another form: {listed(pairs)}.")
        if self.merged:
            notices.append(f"{owner}: counted once, as another entry has the same vector: {listed(self.merged)}.")
        return notices


class Lexicon:
    """One Arrow table. `word`, `plain` and `count` are in the model's order. `key` holds the folded words
    in sorted order and `key_row` their rows, so that look-up and completion are binary searches."""

    def __init__(self, table: Any, style: KeyStyle) -> None:
        self.table, self.style = table, style
        self.words = Strings(table["word"].chunk(0))
        self.keys = Strings(table["key"].chunk(0))
        self.key_rows = self._column("key_row")

    @classmethod
    def build(cls, words: list[str], style: KeyStyle, counts: Rows | None = None, shortest_plain: int = 1) -> "Lexicon":
        array = pa.array(words, pa.large_string())
        keys = pa.array(map(style.fold, words), pa.large_string(), size=len(words))
        order = pc.sort_indices(keys)
        bare = pc.replace_substring_regex(array, style.affix, "") if style.affix else array
        plain = pc.and_(pc.match_substring_regex(bare, _PLAIN), pc.greater_equal(pc.utf8_length(bare), shortest_plain))
        columns = {
            "word": array,
            "plain": plain.cast(pa.uint8()),
            "key": keys.take(order),
            "key_row": order.cast(pa.int32()),
        }
        return cls(pa.table(columns if counts is None else {**columns, "count": counts}), style)

    def _column(self, name: str) -> Any:
        return self.table[name].chunk(0).to_numpy()

    @cached_property
    def plain_rows(self) -> Rows:
        """The tokens that the default vocabulary is drawn from."""
        return np.flatnonzero(self._column("plain"))

    @property
    def counts(self) -> Rows | None:
        return self._column("count") if "count" in self.table.column_names else None

    def find(self, entry: str) -> int | None:
        """The exact entry, else with spaces as underscores, else the most frequent form in another case."""
        key = self.style.fold(entry)
        exact = normalize("NFC", entry)
        joined = exact.replace(" ", "_")
        affixed = self.style.bare(entry) != entry
        matches = []
        at = bisect_left(self.keys, key)
        while at < len(self.keys) and self.keys[at] == key:
            row = int(self.key_rows[at])
            word = self.words[row]
            form = normalize("NFC", word if affixed else self.style.bare(word))
            if word == entry:
                return row
            # An entry that names a tag never gets another tag's vector.
            if not affixed or form.casefold() == joined.casefold():
                matches.append((form != exact, form != joined, row))
            at += 1
        return min(matches)[2] if matches else None

    def _exact(self, entries: list[str]) -> dict[str, int]:
        """For a long list, one pass over the model beats a search per entry. A short list gains nothing."""
        if len(entries) < 200 + len(self.words) // 1_000:
            return {}
        rows = np.flatnonzero(pc.is_in(self.words.array, pa.array(entries, pa.large_string())))
        return dict(zip(self.words.take(rows), rows.tolist()))

    def lookup(self, entries: Iterable[str]) -> Lookup:
        found: dict[int, str] = {}
        missing, merged, respelled = [], [], {}
        wanted = list(dict.fromkeys(entries))
        exact = self._exact(wanted)
        for entry in wanted:
            row = exact[entry] if entry in exact else self.find(entry)
            if row is None:
                missing.append(entry)
                continue
            if entry not in exact and normalize("NFC", self.words[row]) != normalize("NFC", entry):
                respelled[entry] = self.words[row]
            if row in found:
                merged.append(entry)
            else:
                found[row] = entry
        rows = np.fromiter(found, np.int64, len(found))
        return Lookup(rows, self.words.take(rows), list(found.values()), missing, respelled, merged)

    def complete(self, prefix: str, count: int = 8) -> list[str]:
        """The entry itself, then the most frequent words that start with it."""
        key = self.style.fold(prefix)
        rows = self.key_rows[bisect_left(self.keys, key) : bisect_left(self.keys, key + "\U0010ffff")]
        first = np.sort(np.partition(rows, count)[:count] if len(rows) > count else rows).tolist()
        exact = self.find(prefix)
        ordered = dict.fromkeys(first if exact is None else [exact, *first])
        return [self.words[row] for row in ordered][:count]

    def close_spellings(self, entry: str, count: int = 6) -> list[str]:
        """Words within two edits: among the 200,000 most frequent, and all that share two first letters."""
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        key = self.style.fold(entry)
        near = self.key_rows < 200_000
        near[bisect_left(self.keys, key[:2]) : bisect_left(self.keys, key[:2] + "\U0010ffff")] = True
        near &= np.abs(pc.utf8_length(self.keys.array).to_numpy() - len(key)) <= 2
        places = np.flatnonzero(near)
        edits = 1 if len(key) < 5 else 2
        hits = process.extract(key, self.keys.take(places), scorer=OSA.distance, score_cutoff=edits, limit=None)
        ranked = sorted((distance, int(self.key_rows[places[at]])) for _, distance, at in hits)
        return [self.words[row] for _, row in ranked[:count]]
