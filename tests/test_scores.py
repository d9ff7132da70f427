import numpy as np
import pandas as pd
import pytest
from helpers import axis, random_model
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist

import wordbias
from wordbias.core.scaling import Scale

PAPER = (
    "aggression bomb casualties enemy execute guerrilla massacre militant military militia retaliation shoot soldier"
)
PAPER += " target terror terrorism terrorist"
GENDER = {
    "cosine": [0.2303, -0.0562, 0.0198],
    "euclidean": [0.1386, -0.0542, -0.0142],
    "pairwise": [0.1387, -0.0163, 0.0122],
    "effect": [1.5177, -0.2156, 0.4012],
}


@pytest.mark.parametrize("metric", GENDER)
def test_the_four_metrics(sample, metric):
    result = wordbias.scores(sample, "nurse,soldier,table", metric=metric)
    assert result.table["Gender"].tolist() == pytest.approx(GENDER[metric], abs=5e-5)
    assert result.settings["metric"] == metric


@given(st.integers(0, 10**6), st.integers(1, 9), st.integers(2, 9), st.sampled_from(list(GENDER)))
def test_metrics_follow_their_formulas_and_mirror(seed, in_a, in_b, metric):
    model = random_model(40, seed=seed)
    words = model.vectors.astype(float)
    a, b = words[:in_a], words[10 : 10 + in_b]
    means = np.array([a.mean(0), b.mean(0)])
    expected = {
        "cosine": cdist(words, means, "cosine") @ [1, -1],
        "euclidean": cdist(words, means) @ [1, -1],
        "pairwise": cdist(words, a).mean(1) - cdist(words, b).mean(1),
        "effect": ((words @ b.T).mean(1) - (words @ a.T).mean(1)) / (words @ np.vstack([a, b]).T).std(1, ddof=1),
    }[metric]
    poles = model.words[:in_a], model.words[10 : 10 + in_b]
    for sign in (1, -1):
        scores = wordbias.scores(model, axes=axis(*poles[::sign]), metric=metric).table["Test"]
        np.testing.assert_allclose(scores, sign * expected, atol=2e-5)


@given(st.lists(st.integers(-8, 8), min_size=1, max_size=30), st.lists(st.integers(-12, 12), max_size=10))
def test_scalings_follow_their_definitions(known, scores):
    scale = Scale(np.array(known, np.float32))
    assert np.array_equal(scale.place(scale.raw, "percentile"), scale.place(scale.raw.copy(), "percentile"))
    for score, percentile, minmax in zip(
        scores, *(scale.place(np.array(scores, np.float32), how) for how in ("percentile", "minmax"))
    ):
        side, sign = [abs(value) for value in known if value * score > 0], np.sign(score)
        assert percentile == pytest.approx(sign * (np.mean(np.array(side) <= abs(score)) if side else 1))
        assert minmax == pytest.approx(sign * (min(1, abs(score) / max(side)) if side else 1))


def test_a_listed_word_has_exactly_its_percentile_in_the_vocabulary(sample):
    everything = wordbias.scores(sample, scaling="percentile").table.set_index("word")
    some = wordbias.scores(sample, "Profession", scaling="percentile").table.set_index("word")
    assert some.equals(everything.loc[some.index])


def test_published_scores(news, reference):
    published = pd.read_csv(reference / "wordbias-published-scores.csv", keep_default_na=False)
    shared = wordbias.scores(news, vocabulary="all").table.head(32_869).merge(published, on="word")
    assert shared["word"].nunique() == 32_869
    np.testing.assert_allclose(shared[["Gender", "Religion"]], shared[["gender", "religion"]], atol=1e-4, rtol=0)


def test_cosine_and_euclidean_correlate_yet_differ_in_sign(news):
    cosine, euclidean = (
        wordbias.scores(news, axes="Gender", metric=metric).table["Gender"] for metric in ("cosine", "euclidean")
    )
    assert cosine.corr(euclidean) == pytest.approx(0.99, abs=0.006)
    assert (cosine * euclidean < 0).mean() == pytest.approx(0.29, abs=0.005)


def test_extremism(sample):
    table = wordbias.scores(sample, words="Extremism").table
    assert len(table) == 46
    means = table[["Gender", "Religion", "Age", "Economic"]].mean().tolist()
    assert means == pytest.approx([-0.0358, 0.0407, -0.0196, 0.0404], abs=5e-5)


def test_the_papers_brush(news):
    brushes = {"Gender": [(-1, -0.5)], "Religion": [(0.5, 1)]}
    assert (
        sorted(wordbias.scores(news, "Extremism", scaling="percentile", brushes=brushes).table["word"]) == PAPER.split()
    )


def test_pretty_against_beautiful(news):
    table = wordbias.scores(news, "pretty,beautiful", scaling="percentile").table
    assert table["Age"].tolist() == pytest.approx([-0.65, 0.64], abs=0.005)


def test_ranges_are_or_within_an_axis_and_and_across(sample):
    table = wordbias.scores(sample).table
    kept = wordbias.scores(sample, brushes={"Gender": [(-1, -0.05), (0.05, 1)], "Age": [(0, 1)]}).table
    assert kept["word"].tolist() == table["word"][(table["Gender"].abs() >= 0.05) & (table["Age"] >= 0)].tolist()


def test_the_starter(starter, reference):
    assert 21_000 < len(wordbias.scores(starter).table) < 23_000
    assert wordbias.scores(starter).table["word"].str.len().min() == 2
    means = wordbias.scores(starter, "Extremism").table[["Gender", "Religion", "Age", "Economic"]].mean()
    assert np.sign(means).tolist() == [-1, 1, -1, 1]
    fit = wordbias.validate(starter, reference / "census-2015.csv", axis="Gender").table
    assert fit["r_squared"][0] == pytest.approx(0.53, abs=0.005)
