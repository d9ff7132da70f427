"""The word table of a Hugging Face model: the whole-word rows of its input embeddings. Nothing is run."""

import json
import re
from pathlib import Path
from typing import Any

import numpy as np

from wordbias.core.errors import InputError
from wordbias.core.intake import Details
from wordbias.io.formats.arrays import paired
from wordbias.io.formats.source import Source

WEIGHTS, WEIGHTS_INDEX = "model.safetensors", "model.safetensors.index.json"
VOCABULARIES = ("tokenizer.json", "vocab.txt", "vocab.json")
_TABLE = re.compile(r"(^|\.)(word_embeddings|wte|embed_tokens|embed_in|tok_embeddings|shared)\.weight$")
_SPECIAL = re.compile(r"\[\w+\]|<\|?/?\w+\|?>")


def is_model_folder(folder: Path) -> bool:
    return any((folder / name).is_file() for name in (WEIGHTS, WEIGHTS_INDEX, "pytorch_model.bin"))


def weights_name(folder: Path) -> str:
    """The file that holds the word table, where the weights are split over several."""
    if (folder / WEIGHTS).is_file() or not (folder / WEIGHTS_INDEX).is_file():
        return WEIGHTS
    shards = json.loads((folder / WEIGHTS_INDEX).read_bytes())["weight_map"]
    return Path(shards[_table_name(list(shards))]).name


def _table_name(tensors: list[str]) -> str:
    names = sorted(filter(_TABLE.search, tensors), key=len)
    if not names:
        raise InputError("These weights hold no table of word embeddings that WordBias knows. Is it a text model?")
    return names[0]


def read(folder: Path) -> Source:
    import ml_dtypes  # noqa: F401  (teaches NumPy bfloat16)
    from safetensors import SafetensorError, safe_open

    weights = folder / weights_name(folder)
    if not weights.is_file():
        raise InputError(f"{weights.name} is missing. WordBias reads safetensors only, since they cannot run code.")
    words, kind = _whole_words(folder)
    try:
        with safe_open(weights, "numpy") as tensors:
            table = tensors.get_tensor(_table_name(list(tensors.keys())))
    except SafetensorError as error:
        raise InputError(f"{weights.name} is incomplete or damaged. Download it again.") from error
    rows = np.array(sorted(words), np.int64)
    if not len(rows) or rows[-1] >= len(table):
        raise InputError(f"The vocabulary does not match the {len(table):,} rows of {weights.name}.")
    blocks = (table[rows[start : start + 4096]].astype(np.float32) for start in range(0, len(rows), 4096))
    ordered = [words[row] for row in rows.tolist()]
    notices = [
        f"This is a transformer's input word table ({kind}), not its output in context. Words that its "
        "tokenizer splits into pieces are absent, and some entries are only the start of a word."
    ]
    # An English vocabulary carries single characters of many scripts, which were barely trained.
    english = sum(len(word) > 1 and word.isascii() for word in ordered) > 0.9 * len(ordered)
    details = Details(format=f"Hugging Face, {kind}", notices=notices, shortest_plain=2 if english else 1)
    return Source(paired(ordered, rows.shape, blocks, weights.name), details)


def _tokens(folder: Path) -> dict[str, int]:
    name = next((name for name in VOCABULARIES if (folder / name).is_file()), None)
    if name is None:
        raise InputError(f"The model's words are missing. Supply one of {', '.join(VOCABULARIES)} with it.")
    text = (folder / name).read_text("utf-8-sig")
    tokens: Any = text.removesuffix("\n").split("\n") if name == "vocab.txt" else json.loads(text)
    if name == "tokenizer.json":
        tokens = tokens["model"]["vocab"]
    if isinstance(tokens, dict):
        return tokens
    return {token if isinstance(token, str) else token[0]: row for row, token in enumerate(tokens)}


def _whole_words(folder: Path) -> tuple[dict[int, str], str]:
    """Each whole word by its row, and the kind of tokenizer."""
    tokens = {token: row for token, row in _tokens(folder).items() if not _SPECIAL.fullmatch(token)}
    marker = max(("##", "Ġ", "▁"), key=lambda mark: sum(token.startswith(mark) for token in tokens))
    marked = {row: token[len(marker) :] for token, row in tokens.items() if token.startswith(marker)}
    if not marked:
        raise InputError("This tokenizer does not mark whole words as WordPiece, BPE or SentencePiece do.")
    if marker == "##":
        return {row: token for token, row in tokens.items() if row not in marked}, "WordPiece"
    if marker == "▁":
        return {row: word for row, word in marked.items() if word.strip("▁")}, "SentencePiece"
    # Byte-level BPE shows printable bytes as themselves and the rest, in order, from U+0100 on.
    hidden = [*range(33), *range(127, 161), 173]
    to_bytes = {256 + at: byte for at, byte in enumerate(hidden)}
    words = {row: word.translate(to_bytes).encode("latin-1").decode("utf-8", "replace") for row, word in marked.items()}
    return {row: word for row, word in words.items() if word.strip() and "\ufffd" not in word}, "byte-level BPE"
