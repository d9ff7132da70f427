"""Usage change on 40,000 words with k = 1000. The loop is timed on a sample of the words and scaled."""

from itertools import combinations_with_replacement

import faiss
import inputs
import numpy as np
from measure import figure, process, ratio, seconds

import wordbias

WORDS, K, SAMPLE = 40_000, 1_000, 500


def run() -> None:
    models = [inputs.model(WORDS, seed) for seed in (0, 1)]
    spaces = [np.array(model.vectors) for model in models]

    def loop() -> None:
        for word in range(SAMPLE):
            a, b = (set(np.argsort(-(space @ space[word]))[1 : K + 1].tolist()) for space in spaces)
            len(a & b)

    def search() -> None:
        for space in spaces:
            index = faiss.IndexFlatIP(300)
            index.add(space)
            index.search(space, K + 1)

    def products() -> None:
        room = np.empty((2000, WORDS), np.float32)
        for space in spaces:
            for start in range(0, WORDS, 2000):
                np.matmul(space[start : start + 2000], space.T, out=room)

    def half_products() -> None:
        room = np.empty((2000, 2000), np.float32)
        for space in spaces:
            for one, other in combinations_with_replacement(np.split(space, WORDS // 2000), 2):
                np.matmul(one, other.T, out=room)

    ours = seconds(lambda: wordbias.change(*models))
    whole, memory = process("-m", "wordbias", "change", models[0].name, models[1].name)
    ratio("Usage change", ours, "a full sort per word", seconds(loop) * WORDS / SAMPLE, 20)
    ratio(
        "Usage change",
        ours,
        "faiss exact search",
        seconds(search),
        4,
        f"as a command {whole:.1f} s, {memory:.0f} MB private",
    )
    ratio("Usage change", ours, "the matrix products alone", seconds(products), 1 / 1.2)
    figure("Half of the products, which symmetry allows", f"{seconds(half_products):.1f} s")
    figure("The same again", f"{seconds(lambda: wordbias.change(*models)):.2f} s")
    figure("One word's detail", f"{seconds(lambda: wordbias.usage(*models, 'nurse'), 3):.2f} s")
    for method in ("procrustes", "local", "linear"):
        figure(
            f"{method}, neighbours known",
            f"{seconds(lambda method=method: wordbias.change(*models, method=method)):.1f} s",
        )
