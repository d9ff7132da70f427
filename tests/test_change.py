import numpy as np
import pytest
from helpers import JOBS, names, planted_corpus, random_model
from hypothesis import given
from hypothesis import strategies as st
from scipy.linalg import orthogonal_procrustes
from scipy.spatial.distance import cosine
from scipy.stats import spearmanr

import wordbias
from wordbias import Embedding, InputError
from wordbias.core import neighbours
from wordbias.core.usage import METHODS, usual_at_most


def nearest(model, word, k, among=None):
    others = [other for other in among or model.words if other != word]
    similar = model.vectors[model.lookup(others).rows].astype(float) @ model.vector(word)
    return [others[at] for at in np.argsort(-similar, kind="stable")[:k]]


def pair(seed, count=60):
    """Each model has ten words of its own, and B's order differs."""
    random = np.random.default_rng(seed)
    words = names(count + 10)
    return random_model(count, seed=seed), Embedding(
        random.permutation(words[10:]).tolist(), random.normal(size=(count, 12))
    )


@given(st.integers(0, 10**6), st.integers(1, 40))
def test_neighbours_equals_a_full_sort(seed, k):
    a, b = pair(seed)
    table = wordbias.change(a, b, k=k).table
    assert len(table) == 50
    for row in table.itertuples():
        in_a, in_b = nearest(a, row.word, k), nearest(b, row.word, k)
        assert row.change == pytest.approx(1 - len(set(in_a) & set(in_b)) / k)
        assert row.only_a == ", ".join([word for word in in_a if word not in in_b][:10])
        assert row.only_b == ", ".join([word for word in in_b if word not in in_a][:10])
    assert (
        table.assign(row=a.lookup(table["word"]).rows)
        .sort_values(["change", "row"], ascending=[False, True])
        .index.is_monotonic_increasing
    )


@pytest.mark.parametrize("k", [1, 25, 1000])
@pytest.mark.parametrize("searched", [40, 4000])
@pytest.mark.parametrize("unlucky", [False, True])
def test_the_tiled_search_is_exact_with_ties_and_an_unlucky_sample(k, searched, unlucky):
    random = np.random.default_rng(k)
    pool = (random.integers(-8, 9, size=(4500, 4)) / 32).astype(np.float32)
    pool[::24] *= 2 if unlucky else 1
    own = random.permutation(4500)[:searched]
    similar = pool[own] @ pool.T
    similar[np.arange(searched), own] = -np.inf
    assert np.array_equal(neighbours.nearest(pool[own], pool, own, k), np.argsort(-similar, kind="stable")[:, :k])


def test_the_other_methods_follow_their_definitions():
    a, b = pair(0, 700)
    shared = [word for word in a.words if word in b]
    x, y = (model.vectors[model.lookup(shared).rows].astype(float) for model in (a, b))
    mapped = x @ orthogonal_procrustes(x, y)[0]
    found = {method: wordbias.change(a, b, method=method).table.set_index("word")["change"] for method in METHODS}
    for at in range(0, len(shared), 37):
        word = shared[at]
        assert found["procrustes"][word] == pytest.approx(cosine(mapped[at], y[at]), abs=1e-5)
        union = [shared.index(other) for other in {*nearest(a, word, 25, shared), *nearest(b, word, 25, shared)}]
        assert found["local"][word] == pytest.approx(cosine(x[union] @ x[at], y[union] @ y[at]), abs=1e-5)
        near = [shared.index(other) for other in nearest(a, word, 100, shared)]
        ridge = np.linalg.solve(mapped[near].T @ mapped[near] + np.eye(12), mapped[near].T @ (y - mapped)[near])
        assert found["linear"][word] == pytest.approx(cosine(mapped[at] + mapped[at] @ ridge, y[at]), abs=1e-4)


@pytest.mark.parametrize("method", METHODS)
def test_a_rotated_copy_shows_no_change(method):
    model = random_model(300)
    rotation = np.linalg.qr(np.random.default_rng(0).normal(size=(12, 12)))[0]
    result = wordbias.change(model, Embedding(model.words, model.vectors @ rotation), method=method)
    assert result.table["change"].max() < 1e-6
    assert "none differs" in result.summary[0]


def test_different_dimensions():
    a, b = random_model(dimensions=8), random_model(dimensions=12)
    assert len(wordbias.change(a, b, method="local").table) == 200
    with pytest.raises(InputError, match="needs equal dimensions, but these have 8 and 12"):
        wordbias.change(a, b, method="procrustes")


def test_a_large_corpus_gets_the_papers_thresholds():
    counts = (1_000_000 / np.arange(1, 12_001) * 4).astype(int)
    counts[9000:] = 90
    a, b = (random_model(12_000, 4, seed, counts=counts) for seed in (0, 1))
    result = wordbias.change(a, b, stop_words=[a.words[500]])
    assert [result.settings[key] for key in ("k", "min_count", "neighbour_count")] == [1000, 200, 100]
    assert set(result.table["word"]) == set(a.words[200:9000]) - {a.words[500]}


def test_runs_are_pooled_by_their_similarities(planted):
    a, b = planted.periods["1900-1909"], planted.periods["1930-1939"]
    options = {"k": 10, "min_count": 0}
    table = wordbias.change(a, b, **options).table
    word = table["word"][0]

    def pooled(model):
        similar = np.mean([run @ run[model.row(word)] for run in model.runs], axis=0)
        return set(model.words.take(np.argsort(-similar)[1:11]))

    assert table["change"][0] == pytest.approx(1 - len(pooled(a) & pooled(b)) / 10)
    assert table["clears_noise"].equals(table["change"] > table["noise"])
    detail = wordbias.usage(a, b, word, **options)
    assert detail.settings["change"] == table["change"][0]
    assert all(word in sentence.lower() for sentence in detail.tables["sentences"]["sentence"])
    assert len(detail.tables["sentences"]) == 6


def test_stability(planted):
    a, b = planted.periods["1900-1909"], planted.periods["1930-1939"]
    singles = [[Embedding(model.words, model.runs[run], counts=model.counts) for model in (a, b)] for run in (0, 1)]
    first, second = (set(wordbias.change(*models, method="procrustes").table["word"][:20]) for models in singles)
    table = wordbias.stability(a, b).table.query("method == 'procrustes' and top == 20")
    assert table["intersection"].tolist() == [len(first & second) / 20]
    assert wordbias.stability(a, b, against="k").table["k"].nunique() >= 4
    with pytest.raises(InputError, match="two or more"):
        wordbias.stability(*singles[0])


def test_gold_scores():
    a, b = pair(0)
    gold = {word: at % 4 for at, word in enumerate(a.words[20:32])}
    result = wordbias.evaluate(a, b, gold | {"absent": 1})
    ranking = wordbias.change(a, b).table.query("word in @gold")
    scores = ranking["word"].map(gold).to_numpy()
    row = result.table.set_index("method").loc["neighbours"]
    assert row["spearman"] == pytest.approx(spearmanr(scores, ranking["change"])[0])
    assert row["dcg"] == pytest.approx(sum(score / np.log2(rank + 1) for rank, score in enumerate(scores, 1)))
    assert result.summary[-1] == "Could not be scored: absent."


def test_a_control_sets_the_bar_that_chance_reaches(home, tmp_path):
    corpus, options = (
        planted_corpus(tmp_path / "c.csv", 1200),
        {"by": "year", "width": 20, "epochs": 5, "dimensions": 24},
    )
    real = list(wordbias.train(corpus, "real", control=True, **options).periods.values())
    shuffled = list(wordbias.load("real-control").periods.values())
    assert sum(model.counts.sum() for model in shuffled) == sum(model.counts.sum() for model in real)
    assert shuffled[0].counts.sum() == pytest.approx(real[0].counts.sum(), rel=0.02)
    assert "stewardess" not in real[0] and "stewardess" in shuffled[0]

    how = {"method": "procrustes", "min_count": 0}
    result = wordbias.change(*real, control="real-control", **how)
    table, own = result.table.set_index("word"), wordbias.change(*shuffled, **how).table.set_index("word")["change"]
    # With under 200 words, all of them count as equally rare.
    expected = np.fmax(own.reindex(table.index), np.quantile(own, 0.95, method="higher"))
    np.testing.assert_allclose(table["control"], expected)
    assert table.loc[table.index.intersection(JOBS), "clears_control"].tolist().count(True) >= 3
    assert f"{table['clears_control'].sum()} change more than in the control" in result.summary[1]

    again = wordbias.train(corpus, "real", replace=True, seed=1, **options).periods.values()
    with pytest.raises(InputError, match="real-control is not the control of real/1900-1919"):
        wordbias.change(*again, control="real-control")
    with pytest.raises(InputError, match="needs 10 or more in each"):
        wordbias.train(corpus, "whole", control=True)


def test_a_control_is_the_same_whichever_corpus_comes_first():
    def trained(seed, order, **training):
        model, counts = random_model(600, seed=seed), 100 + np.arange(600) % 3
        model = Embedding(model.words.take(order), model.vectors[order], counts=counts[order])
        model.details.training = {"tokens": 10**5, **training}
        return model

    orders = [np.random.default_rng(seed).permutation(600) for seed in (0, 1)]
    pair = [trained(seed, order) for seed, order in enumerate(orders)]
    control = {
        f"{at}": trained(2 + at, orders[at], control_of=model.details.content_hash) for at, model in enumerate(pair)
    }
    one, other = (
        wordbias.change(a, b, method="procrustes", control=wordbias.Series(control)).table.set_index("word")["control"]
        for a, b in (pair, pair[::-1])
    )
    np.testing.assert_allclose(one, other[one.index], atol=1e-5)


def test_rare_words_are_held_against_rare_words():
    counts = np.random.default_rng(0).permutation(2000) + 1
    bars = usual_at_most(1 / counts, counts, np.array([1, 1000, 10**6]))
    np.testing.assert_allclose(bars, [1 / 10, 1 / 909, 1 / 1810])


def test_gold_words_that_differ_only_in_the_second_model_get_their_own_scores():
    a, other = random_model(), random_model(203, seed=1)
    gold = dict(zip(a.words[:3], range(3)))
    b = Embedding([*a.words, *map(str.title, gold)], other.vectors)
    lower, upper = (
        wordbias.evaluate(a, b, {spell(word): figure for word, figure in gold.items()}).tables["words"]["neighbours"]
        for spell in (str.lower, str.title)
    )
    assert lower.tolist() != upper.tolist()
