"""Intervals against a plain resampling loop, and WEAT against WEFE."""

import subprocess
import sys
import venv

import inputs
import numpy as np
from measure import ratio, seconds

import wordbias
from wordbias.core.arrays import unit
from wordbias.core.axis import FittedAxis
from wordbias.io import builtin

SETS = "Math", "Arts", "Male terms", "Female terms"
WEFE_DRAWS = 200
WEFE = f"""
import sys, time
from gensim.models import KeyedVectors
from wefe.metrics import WEAT
from wefe.query import Query
from wefe.word_embedding_model import WordEmbeddingModel
model = WordEmbeddingModel(KeyedVectors.load_word2vec_format(sys.argv[1], binary=True))
x, y, a, b = (words.split(",") for words in sys.argv[2:])
start = time.perf_counter()
WEAT().run_query(Query([x, y], [a, b]), model, calculate_p_value=True, p_value_iterations={WEFE_DRAWS})
print(time.perf_counter() - start)
"""


def _wefe_seconds() -> float:
    """WEFE pins old libraries, so it gets an environment of its own."""
    python = inputs.SCRATCH / "wefe" / ("Scripts" if sys.platform == "win32" else "bin") / "python"
    if not python.exists():
        venv.create(python.parents[1], with_pip=True)
    subprocess.run([python, "-m", "pip", "install", "-q", "wefe==1.0.1"], check=True, capture_output=True)
    sets = [",".join(builtin.weat_sets()[name].words) for name in SETS]
    return float(subprocess.check_output([python, "-c", WEFE, inputs.model_file(50_000), *sets])) * 10_000 / WEFE_DRAWS


def run() -> None:
    model = inputs.model(50_000)
    axis = FittedAxis.fit(builtin.axes()["Gender"], model)
    random, seeds = np.random.default_rng(0), [pole.astype(np.float32) for pole in axis.seeds()]

    def loop() -> None:
        draws = []
        for _ in range(1000):
            a, b = (unit(random.choice(pole, len(pole)).mean(axis=0)) for pole in seeds)
            draws.append(model.vectors @ (b - a))
        np.quantile(draws, [0.025, 0.975], axis=0)

    ours = seconds(lambda: axis.intervals("cosine", np.arange(len(model)), 0), 5)
    ratio("Intervals for 50,000 words", ours, "a resampling loop", seconds(loop), 10)
    ours = seconds(lambda: wordbias.weat(model, *SETS), 9)
    ratio("WEAT, 8 + 8 words, exact p", ours, f"WEFE 1.0.1, 10,000 draws ({WEFE_DRAWS} timed)", _wefe_seconds(), 2000)
