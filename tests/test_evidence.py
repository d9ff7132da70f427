"""Intervals, leanings, intersections, association tests, axis health and validation."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from helpers import axis, random_model
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import wordbias
from wordbias import InputError
from wordbias.core import intervals, permutation
from wordbias.core.metrics import METRICS, Seeds, scorer
from wordbias.core.view import View
from wordbias.io import builtin

GENDER = builtin.axes()["Gender"]


def reference_p(first, second, draws=np.inf):
    def statistic(x, y, axis):
        return np.abs(x.mean(axis) - y.mean(axis))

    return stats.permutation_test((first, second), statistic, alternative="greater", n_resamples=draws, rng=1).pvalue


@given(st.lists(st.integers(-5, 5), min_size=2, max_size=6), st.lists(st.integers(-5, 5), min_size=2, max_size=6))
def test_exact_p_agrees_with_scipy(first, second):
    values = np.array(first + second) / 8
    test = permutation.two_groups(values, np.arange(len(values)), len(first), 0)
    assert test.exact
    assert test.p == pytest.approx(
        reference_p(np.array(first), np.array(second)) if np.mean(first) != np.mean(second) else 1
    )


@pytest.mark.parametrize("sizes", [(12, 15), (150, 90)])
def test_sampled_p_agrees_with_scipy(sizes):
    random = np.random.default_rng(3)
    first, second = random.normal(0.25, size=sizes[0]), random.normal(size=sizes[1])
    test = permutation.two_groups(np.concatenate([first, second]), np.arange(sum(sizes)), sizes[0], 0)
    assert not test.exact
    assert test.p == pytest.approx(reference_p(first, second, 20_000), abs=0.015)


@given(st.integers(1, 9), st.integers(0, 8))
def test_subset_sums(size, spare):
    values = 2.0 ** np.arange(size + spare)
    assert sorted(permutation.subset_sums(values, size)) == sorted(map(sum, combinations(values, size)))


def test_holm():
    assert permutation.holm(np.array([0.04, 0.01, 0.03, 0.5])).tolist() == pytest.approx([0.09, 0.04, 0.09, 0.5])


@pytest.mark.parametrize("metric", METRICS)
def test_reweighting_equals_really_resampling(metric):
    words = random_model().vectors
    poles = [Seeds.resampled(part.astype(float), 20, np.random.default_rng(0)) for part in (words[:6], words[6:14])]
    draws = METRICS[metric](*poles)(words[20:])
    for draw in range(20):
        seeds = (
            np.repeat(pole.vectors, (pole.weights[:, draw] * len(pole.vectors)).round().astype(int), 0)
            for pole in poles
        )
        np.testing.assert_allclose(draws[:, draw], scorer(metric, *seeds)(words[20:]), atol=2e-5)
    np.testing.assert_allclose(intervals.central(draws), np.quantile(draws, [0.025, 0.975], axis=1).T, atol=1e-6)


def test_the_t_test_is_students():
    words = random_model(500).vectors
    test = stats.ttest_ind(words[20:] @ words[5:14].T, words[20:] @ words[:5].T, axis=1)
    expected = np.sign(test.statistic) * (test.pvalue < 0.05)
    assert intervals.significant_side(words[20:], words[:5], words[5:14]).tolist() == expected.tolist()


def test_robust_words(sample):
    cards = [wordbias.word(sample, word, axes="Gender").table.iloc[0] for word in ("nurse", "soldier", "table")]
    assert [card["robust"] for card in cards] == [True, False, False]
    assert 0 < cards[0]["low"] < cards[0]["raw"] < cards[0]["high"]
    assert wordbias.scores(sample, "nurse,soldier,table", axes="Gender", robust=True).table["word"].tolist() == [
        "nurse"
    ]


def test_the_leaning_of_extremism(news):
    table = wordbias.leaning(news, "Extremism").table
    assert list(table) == ["axis", "toward", "mean", "low", "high", "baseline", "effect_size", "p_value", "p_holm"]
    assert table["baseline"].tolist() == pytest.approx([-0.0065, -0.0142, 0.0137, 0.0031, -0.0015], abs=5e-5)
    assert table["effect_size"].tolist() == pytest.approx([-0.982, 1.171, -0.841, -1.038, 0.798], abs=5e-4)
    expected = np.array([0.001, 0.0003, 0.14, 0.024, 0.009])
    assert (np.abs(table["p_value"] - expected) <= 3 * np.sqrt(expected / 10_000)).all()
    assert table["toward"].tolist() == ["Male", "Islam", "", "Young", "Poor"]


def test_swapping_the_poles_flips_every_sign_and_keeps_every_p(sample):
    swapped = wordbias.Axis("Gender", GENDER.b, GENDER.a)
    one, other = (wordbias.leaning(sample, "Profession", axes=each).table.iloc[0] for each in (GENDER, swapped))
    assert (one["p_value"], one["toward"]) == (other["p_value"], other["toward"])
    mirrored = other[["mean", "high", "low", "baseline", "effect_size"]]
    assert one[["mean", "low", "high", "baseline", "effect_size"]].tolist() == pytest.approx(
        (-mirrored).tolist(), abs=1e-6
    )
    one, other = (wordbias.word(sample, "nurse", axes=each).table.iloc[0] for each in (GENDER, swapped))
    assert [one["low"], one["high"]] == pytest.approx([-other["high"], -other["low"]], abs=1e-6)


def random_axes(news, random, count, size):
    rows = random.choice(View(news).rows, (count, 2, size), replace=False)
    return [axis(*map(news.words.take, poles), name=f"Noise {number}") for number, poles in enumerate(rows)]


def test_false_alarms_for_topical_lists_on_meaningless_axes(news):
    random = np.random.default_rng(0)
    tables = [
        wordbias.leaning(news, name, axes=random_axes(news, random, 40, 12)).table for name in builtin.word_lists()
    ]
    assert 0.02 <= (pd.concat(tables)["p_value"] < 0.05).mean() <= 0.075


def test_false_alarms_for_random_lists_on_real_axes(news):
    random = np.random.default_rng(0)
    lists = (news.words.take(random.choice(View(news).rows, 30, replace=False)) for _ in range(100))
    assert 0.015 <= (pd.concat(wordbias.leaning(news, words).table for words in lists)["p_value"] < 0.05).mean() <= 0.07


@pytest.mark.parametrize("size", [3, 10])
def test_false_alarms_for_robust_words_on_random_poles(news, size):
    axes = random_axes(news, np.random.default_rng(0), 40, size)
    shares = [len(wordbias.scores(news, axes=each, vocabulary=3000, robust=True).table) / 3000 for each in axes]
    assert 0.03 <= np.mean(shares) <= 0.07


def test_too_few_words(sample):
    with pytest.raises(InputError, match="at least 2"):
        wordbias.leaning(sample, "nurse,zzz")
    tiny = wordbias.leaning(sample, "Profession", axes=axis(["he"], ["she"]))
    assert "smallest possible p is 1" in tiny.summary[0]
    assert tiny.table.notna().all().all()
    assert (
        "smallest possible p is 0.33" in wordbias.weat(sample, "he,him", "she,her", "man,boy", "woman,girl").summary[0]
    )
    with pytest.raises(InputError, match="same words"):
        wordbias.weat(sample, "he,him", "him,he", "man,boy", "woman,girl")


def test_male_and_islam(news):
    result = wordbias.intersect(news, ["Male", "islam"])
    table = result.table
    assert (len(table), round(result.settings["expected"])) == (564, 527)
    assert table["strength"].is_monotonic_decreasing
    assert table["strength"].equals(np.minimum(-table["Gender"], table["Religion"]))
    assert result.tables["pairs"].query("pole_1 == 'Male' and pole_2 == 'Islam'")["observed"].tolist() == [564]


@pytest.mark.parametrize(
    ("poles", "cause"),
    [
        (["Male"], "two or more"),
        (["Male", "Female"], "different axis"),
        (["Male", "White surnames"], "Write one of"),
        (["Male", "Tall"], "no pole"),
    ],
)
def test_refused_intersections(sample, poles, cause):
    with pytest.raises(InputError, match=cause):
        wordbias.intersect(sample, poles)


def test_a_selection_and_an_unreliable_axis_are_described(news):
    brushes = {"Gender": [(-1, -0.75)], "Religion": [(0.75, 1)]}
    assert wordbias.scores(news, scaling="percentile", brushes=brushes).summary[0] == (
        "564 of 37,686 words are selected: Gender 0.75 to 1 toward Male; Religion 0.75 to 1 toward Islam. "
        "Independent axes would give 527."
    )
    assert "Race is unreliable" in wordbias.intersect(news).summary[1]


def test_the_ten_standard_tests(news):
    table = wordbias.weat(news, standard=True).table
    effects = [1.539, 1.628, 0.584, 1.313, 0.723, 1.890, 0.966, 1.244, 1.297, -0.198]
    assert table["effect_size"].tolist() == pytest.approx(effects, abs=5e-4)
    assert table["p_value"].tolist()[5:] == [2 / 12870, 584 / 12870, 104 / 12870, 14 / 924, 9000 / 12870]


@pytest.mark.parametrize("targets", [("Math", "Arts"), ("Profession", "Extremism")])
def test_swapping_weat_sets_flips_the_sign_and_keeps_p(sample, targets):
    attributes = "Male terms", "Female terms"
    orders = [(*targets, *attributes), (*targets[::-1], *attributes), (*targets, *attributes[::-1])]
    first, *swapped = (wordbias.weat(sample, *order).table.iloc[0] for order in orders)
    for other in swapped:
        assert (other["effect_size"], other["p_value"]) == (pytest.approx(-first["effect_size"]), first["p_value"])


def test_axis_health_finds_a_misplaced_seed(sample):
    result = wordbias.axes(sample, axis(["he", "him", "his", "man", "aunt"], ["she", "her", "woman", "girl", "mother"]))
    seeds = result.tables["seeds"].set_index("word")
    assert seeds["margin"].idxmin() == "aunt"
    assert seeds["stray"]["aunt"]
    full, less = (
        wordbias.scores(sample, axes=axis(a, seeds.index[5:])).table["Test"] for a in (seeds.index[:5], seeds.index[:4])
    )
    assert seeds["influence"]["aunt"] == pytest.approx(1 - full.corr(less), abs=1e-5)
    assert "himself" in result.tables["suggestions"].query("pole == 'Low'")["word"].tolist()


def test_axis_health_of_the_built_in_axes(news):
    table = wordbias.axes(news).table.set_index("axis")
    assert table["reliability"].tolist() == pytest.approx([0.64, 0.55, 0.06, 0.35, 0.57], abs=0.01)
    age = wordbias.scores(news, axes="Age").table["Age"]
    assert table["frequency_r"]["Age"] == pytest.approx(np.corrcoef(age, np.log(View(news).rows + 1))[0, 1], abs=1e-5)


@pytest.mark.parametrize(("metric", "expected"), [("euclidean", 0.498), ("cosine", 0.510)])
def test_the_census(news, reference, metric, expected):
    row = wordbias.validate(news, reference / "census-2015.csv", axis="Gender", metric=metric).table.iloc[0]
    assert (row["words"], row["r_squared"]) == (66, pytest.approx(expected, abs=5e-4))


def test_validation_asks_for_the_column_and_refuses_two_figures(sample):
    table = pd.DataFrame({"job": ["nurse", "soldier", "doctor", "farmer"], "x": [9, 1, 4, 2], "y": [1, 2, 3, 4]})
    with pytest.raises(InputError, match="Which column.*x, y"):
        wordbias.validate(sample, table)
    scores = wordbias.scores(sample, table["job"]).table["Gender"]
    fit = wordbias.validate(sample, table, column="x", axis="Gender").table
    assert fit["slope"][0] == pytest.approx(np.polyfit(table["x"], scores, 1)[0])
    with pytest.raises(InputError, match="“doctor” two figures"):
        wordbias.validate(sample, {"nurse": 1, "doctor": 2, "DOCTOR": 3, "farmer": 4})
    with pytest.raises(InputError, match="“nurse” two figures"):
        wordbias.validate(sample, pd.concat([table, table.assign(x=0)]), column="x")
