"""Training against plain gensim, its memory at ten times the example, and a trend over twenty periods."""

import lzma

import inputs
import pandas as pd
from gensim.models import Word2Vec
from gensim.models.word2vec import LineSentence
from gensim.utils import simple_preprocess
from measure import figure, process, ratio, seconds

import wordbias
from wordbias.io.models import examples, importing, library

BOUNDS = examples.EXAMPLES["sotu-eras"]["bounds"]


def _plain_gensim() -> None:
    table = pd.read_csv(examples.CORPUS)
    for _, era in table.groupby(pd.cut(table["year"], BOUNDS, right=False), observed=True):
        lines = (" ".join(simple_preprocess(line, min_len=1)) for text in era["text"] for line in text.splitlines())
        (path := inputs.SCRATCH / "era.txt").write_text("\n".join(lines), "utf-8")
        Word2Vec(LineSentence(str(path)), sg=1, epochs=5)


def run() -> None:
    ours = seconds(lambda: wordbias.train(examples.CORPUS, "eras", by="year", bounds=BOUNDS, epochs=5, replace=True))
    ratio("Train four eras, 5 epochs, repeatable", ours, "gensim, one after another", seconds(_plain_gensim), 1)
    header, _, rows = lzma.decompress(examples.CORPUS.read_bytes()).partition(b"\n")
    for times in (1, 10):
        (path := inputs.SCRATCH / "corpus.csv").write_bytes(header + b"\n" + rows * times)
        options = (
            "--name",
            "memory",
            "--replace",
            "--epochs",
            1,
            "--dimensions",
            100,
            "--min-count",
            5 * times,
            "--fast",
        )
        taken, memory = process("-m", "wordbias", "train", path, *options)
        figure(f"One epoch on {times} x the example", f"{taken:.1f} s, {memory:.0f} MB private")

    if not library.has("twenty"):
        importing.combine("twenty", [inputs.model(100_000, seed).name for seed in range(20)])
    for among in ("list", "vocabulary"):
        taken = seconds(lambda among=among: wordbias.trend("twenty", "Occupations", axis="Gender", among=among), 3)
        figure(f"Trend over 20 periods of 100,000 x 300, patterns in the {among}", f"{taken:.2f} s (target 1 s)")
