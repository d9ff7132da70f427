"""Generated models. Their vectors fall in clusters of unequal size, as real ones do."""

import os
import tempfile
from pathlib import Path

import numpy as np

import wordbias
from wordbias.io import builtin

SCRATCH = Path(os.environ.get("WORDBIAS_BENCHMARKS", Path(tempfile.gettempdir()) / "wordbias-benchmarks"))
SCRATCH.mkdir(exist_ok=True)


def words(count: int) -> list[str]:
    """The built-in words, then made-up ones of 5 to 12 letters."""
    lists = [*builtin.word_lists().values(), *builtin.weat_sets().values(), builtin.stop_words()]
    poles = [pole for axis in builtin.axes().values() for pole in (axis.a, axis.b)]
    real = [word.lower() for each in (*lists[::-1], *poles) for word in each.words]
    random = np.random.default_rng(0)
    letters = random.integers(97, 123, (int(1.05 * count), 12), np.uint8)
    letters[np.arange(12) >= random.integers(5, 13, (len(letters), 1))] = 0
    return list(dict.fromkeys(real + letters.view("S12")[:, 0].astype(str).tolist()))[:count]


def vectors(count: int, seed: int = 0) -> np.ndarray:
    centres = np.random.default_rng(0).standard_normal((500, 300), np.float32)
    clusters = np.random.default_rng(1).zipf(1.2, count) % 500
    return 0.05 * (0.6 * centres[clusters] + np.random.default_rng(seed + 2).standard_normal((count, 300), np.float32))


def model_file(count: int, binary: bool = True, seed: int = 0) -> Path:
    path = SCRATCH / f"words-{count}-{seed}.{'bin' if binary else 'txt'}"
    if not path.exists():
        keys, numbers = words(count), b" ".join([b"%.6f"] * 300)
        with path.with_suffix(".part").open("wb") as file:
            file.write(b"%d 300\n" % count)
            for start in range(0, count, 50_000):
                block = vectors(min(50_000, count - start), seed + start)
                rows = map(bytes, block) if binary else (numbers % tuple(row) for row in block.tolist())
                file.writelines(
                    b"%s %s\n" % (key.encode(), row) for key, row in zip(keys[start : start + 50_000], rows)
                )
        path.with_suffix(".part").rename(path)
    return path


def model(count: int, seed: int = 0) -> wordbias.Embedding:
    return wordbias.load(model_file(count, seed=seed))
