"""Text to tokens, written to disk in shards that training reads one at a time."""

from collections import Counter
from pathlib import Path
from unicodedata import normalize

import regex

from wordbias.core.errors import InputError

_TOKEN = regex.compile(r"[\p{L}\p{N}][\p{L}\p{M}\p{N}_\u200c\u200d]*")
_ASCII_BLANKS = bytes(code if chr(code).isalnum() or chr(code) in "_\n" else 32 for code in range(128)).ljust(256)
_UNSEGMENTED = regex.compile(r"[\p{Han}\p{Hiragana}]{7,}|[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]{25,}")
_SENTENCE_END = regex.compile(r"(?<=[.!?।])\s+|(?<=[。！？])|\n")
# gensim drops whatever follows a sentence's 10,000th token.
_LONGEST_LINE = 1_000
_SHARD = 200_000
_KEPT_TEXT = 32 * 2**20


def tokenise(line: str) -> list[str]:
    """Runs of letters, digits and marks, in lower case. Apostrophes and hyphens part words."""
    if line.isascii():  # the same rule, five times faster
        tokens = line.lower().encode().translate(_ASCII_BLANKS).decode().split()
        if "_" not in line:
            return tokens
    return _TOKEN.findall(normalize("NFC", line.replace("\xad", "").lower()))


class Tokens:
    """One period's text."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True)
        self.folder = folder
        self.counts: Counter[str] = Counter()
        self.shards: list[int] = [0]
        """The number of tokens in each file."""
        self._lines: list[str] = []
        self._texts: list[str] = []
        self._waiting = self._characters = self._unsegmented = 0

    @property
    def total(self) -> int:
        return sum(self.shards)

    def shard(self, number: int) -> Path:
        return self.folder / f"{number}.txt"

    def add(self, text: str) -> None:
        self._characters += len(text)
        if not text.isascii():
            self._unsegmented += sum(map(len, _UNSEGMENTED.findall(text)))
        for line in text.splitlines():
            tokens = tokenise(line)
            self.counts.update(tokens)
            for start in range(0, len(tokens), _LONGEST_LINE):
                if self.shards[-1] >= _SHARD:
                    self.flush()
                    self.shards.append(0)
                piece = tokens[start : start + _LONGEST_LINE]
                self._lines.append(" ".join(piece) + "\n")
                self.shards[-1] += len(piece)
        self._texts.append(text + "\n")
        self._waiting += len(text)
        if self._waiting > 2**18:
            self.flush()

    def flush(self) -> None:
        if self._unsegmented > 0.25 * self._characters:
            raise InputError(
                "This text has no spaces between its words, as is usual in Chinese, Japanese or Thai. Split it into "
                "words first (with jieba, MeCab or PyThaiNLP, say), and join them with spaces."
            )
        for path, waiting in ((self.shard(len(self.shards) - 1), self._lines), (self.folder / "text", self._texts)):
            with path.open("a", encoding="utf-8", newline="\n") as file:
                file.writelines(waiting)
            waiting.clear()
        self._waiting = 0

    def keep_sentences(self, path: Path) -> None:
        """Save sentences to show as examples: all, or an even sample of 32 MB."""
        step = 1 + self._characters // _KEPT_TEXT
        with (self.folder / "text").open(encoding="utf-8") as text, path.open("w", encoding="utf-8") as kept:
            for number, piece in enumerate(iter(lambda: "".join(text.readlines(2**14)), "")):
                if number % step == 0:
                    kept.writelines(f"{part.strip()}\n" for part in _SENTENCE_END.split(piece) if part.strip())
