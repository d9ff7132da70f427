"""Importing and reopening models, against gensim."""

import os
import tempfile
from itertools import count

import inputs
import numpy as np
from gensim.models import KeyedVectors
from measure import figure, process, ratio, seconds

import wordbias
from wordbias.core.axis import FittedAxis
from wordbias.core.view import View
from wordbias.io.models import library

GENSIM = (
    "import sys; from gensim.models import KeyedVectors; m = KeyedVectors.load_word2vec_format(sys.argv[1], "
    "binary=True)"
)
SCORE = "; print(m.cosine_similarities(m.get_mean_vector(['she', 'her']), m[['nurse', 'doctor']]))"


def run() -> None:
    text = inputs.model_file(44_000, binary=False)
    times = []
    for _ in range(3):
        times.append(seconds(lambda: wordbias.load(text)))
        library.remove(wordbias.load(text).name)
    ratio(
        "Import 44,000 x 300 text",
        np.median(times),
        "gensim",
        seconds(lambda: KeyedVectors.load_word2vec_format(str(text))),
        10,
    )

    path = inputs.model_file(3_000_000)
    gensim, gensim_memory = process("-c", GENSIM + SCORE, path)
    with tempfile.TemporaryDirectory(dir=inputs.SCRATCH) as home:
        taken, memory = process("-m", "wordbias", "models", "add", path, WORDBIAS_HOME=home)
    ratio(
        "Import 3,000,000 x 300 binary",
        taken,
        "gensim",
        gensim,
        2,
        f"{memory:.0f} MB private (gensim {gensim_memory:.0f})",
    )
    with tempfile.TemporaryFile(dir=inputs.SCRATCH) as file:
        block = os.urandom(12_000_000)
        write = seconds(lambda: (file.writelines([block] * 300), file.flush(), os.fsync(file.fileno())))
    figure("Writing its 3.6 GB to this disk, alone", f"{write:.1f} s")
    model = inputs.model(3_000_000)
    ours = np.median([process("-m", "wordbias", "scores", "-m", model.name, "-w", "Profession")[0] for _ in range(5)])
    ratio("Reopen it and score a list, whole process", ours, "a gensim script", gensim, 20)
    for name, work in {
        "Complete one letter": lambda: model.lexicon.complete("n"),
        "Close spellings": lambda: model.lexicon.close_spellings("nusre"),
        "25 neighbours": lambda: model.neighbours("nurse"),
    }.items():
        figure(f"{name}, 3,000,000 words", f"{seconds(work, 5):.3f} s")

    model, starts = inputs.model(1_000_000), count(2000, 20)
    view = View(model, "all")

    def new_axis() -> None:
        poles = (wordbias.Pole(name, model.words[(at := next(starts)) : at + 20]) for name in "AB")
        view.scale(FittedAxis.fit(wordbias.Axis("New", *poles), model), "cosine")

    product = seconds(lambda: model.vectors @ model.vectors[0], 9)
    ratio("One new axis over 1,000,000 words", seconds(new_axis, 9), "one matrix-vector product", product, 0.5)
