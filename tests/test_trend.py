import numpy as np
import pandas as pd
import pytest
from helpers import JOBS, TOOLS, axis, planted_corpus, random_model

import wordbias
from wordbias import Embedding, InputError
from wordbias.core.arrays import unit


def without(model, *words):
    keep = [row for row, word in enumerate(model.words) if word not in words]
    return Embedding(model.words.take(keep), model.vectors[keep])


def test_a_planted_association_is_recovered(planted):
    jobs = wordbias.trend(planted, JOBS, axis="Gender").table
    assert jobs["mean"].is_monotonic_increasing
    assert jobs["high"][0] < 0 < jobs["low"][3]


def test_a_control_with_no_association_stays_in_its_band(tmp_path):
    corpus = planted_corpus(tmp_path / "control.csv", shares=[0.5] * 4)
    control = wordbias.train(corpus, "control", by="year", width=10, runs=2, epochs=6, dimensions=24)
    table = wordbias.trend(control, JOBS, axis="Gender").table
    assert table["low"].max() < table["mean"].mean() < table["high"].min()


def test_a_word_of_later_periods_cannot_move_the_mean(planted):
    plain, late = (
        wordbias.trend(planted, words, axis="Gender", highlight=["stewardess"])
        for words in (JOBS, [*JOBS, "stewardess"])
    )
    assert plain.table.equals(late.table)
    assert late.settings["lists"][0]["missing"] == ["stewardess"]
    assert [value is None for value in late.chart()["data"][2]["y"]] == [True, True, False, False]


def test_a_seed_of_one_period_cannot_move_the_mean(sample):
    table = wordbias.trend({"early": without(sample, "she", "her"), "late": sample}, "Profession", axis="Gender").table
    assert table["mean"][0] == pytest.approx(table["mean"][1], abs=1e-7)


@pytest.mark.parametrize("metric", ["cosine", "euclidean"])
def test_each_period_is_scored_in_its_own_space(sample, metric):
    rotation = np.linalg.qr(np.random.default_rng(0).normal(size=(300, 300)))[0]
    series = {"1900": sample, "1910": Embedding(sample.words[::-1], sample.vectors[::-1] @ rotation)}
    result = wordbias.trend(series, "Profession", axis="Gender", metric=metric, among="vocabulary")
    expected = wordbias.scores(sample, "Profession", metric=metric).table["Gender"].mean()
    assert result.table["mean"].tolist() == pytest.approx([expected] * 2, abs=1e-6)
    assert result.tables["correlations"]["r"].tolist() == pytest.approx([1])


def test_the_costliest_period_is_named_and_can_be_dropped(sample):
    series = {"1900": sample, "1910": without(sample, *JOBS[1:]), "1920": sample}
    with pytest.raises(InputError, match="cost the most words are 1910 .list words: 1,"):
        wordbias.trend(series, JOBS, axis="Gender")
    assert wordbias.trend(series, JOBS, axis="Gender", drop=["1910"]).table["words"].tolist() == [5, 5]


@pytest.mark.parametrize("labels", [["1900", "1910", "1920"], ["1900-1909", "1920-1929"]])
def test_no_line_is_drawn_across_a_dropped_or_absent_period(sample, labels):
    result = wordbias.trend(dict.fromkeys(labels, sample), JOBS, axis="Gender", drop=labels[1:-1])
    *bands, line = result.chart()["data"]
    assert (len(bands), [value is None for value in line["y"]]) == (2, [False, True, False])


def test_a_name_cannot_stand_in_for_a_word_in_one_period(sample):
    result = wordbias.trend({"early": sample, "late": without(sample, "nurse")}, JOBS, axis="Gender")
    assert result.settings["lists"][0]["missing"] == ["nurse"]
    assert result.table["mean"][0] == pytest.approx(result.table["mean"][1], abs=1e-7)


def test_the_minimum_count(planted):
    assert any("ask for 50" in notice for notice in wordbias.trend(planted, JOBS, axis="Gender").notices)
    with pytest.raises(InputError, match="Too few words"):
        wordbias.trend(planted, JOBS, axis="Gender", min_count=10_000)


def test_the_band_includes_the_spread_between_runs():
    model = random_model()
    mirrored = model.vectors.copy()
    mirrored[:10] = model.vectors[9::-1]
    vectors = model.vectors.copy()
    vectors[20:] = mirrored[20:] = unit(model.vectors[:5].mean(0) - model.vectors[5:10].mean(0))
    two = Embedding.assemble(model.lexicon, [vectors, mirrored], model.details)
    row = wordbias.trend(
        {"a": two, "b": two}, model.words[20:30], axes=axis(model.words[:5], model.words[5:10])
    ).table.iloc[0]
    assert (row["low"] < -0.5, row["mean"], row["high"] > 0.5) == (True, pytest.approx(0, abs=1e-6), True)


def test_movers_and_leaders(planted):
    tables = wordbias.trend(planted, JOBS + TOOLS, axis="Gender").tables
    assert set(tables["movers"]["word"][:5]) == set(JOBS)
    assert set(tables["leaders"].query("period == '1930-1939' and pole == 'Female'")["word"][:5]) == set(JOBS)


def test_outside_figures_by_word_and_year(planted):
    rows = [
        [word, year, share if word in JOBS else 0.5]
        for word in JOBS + TOOLS
        for year, share in ((1905, 0.1), (1930, 0.8), (1939, 1.0))
    ]
    outside = wordbias.trend(
        planted, JOBS + TOOLS, axis="Gender", table=pd.DataFrame(rows, columns=["word", "year", "share"])
    ).tables["outside"]
    assert outside["period"].tolist() == ["1900-1909", "1930-1939"]
    assert outside["figure"].tolist() == pytest.approx([0.3, 0.7])
    assert outside["r"].min() > 0.9


def test_two_models_are_compared_by_percentile(sample):
    vectors = sample.vectors.copy()
    vectors[sample.row("nurse")] = sample.vector("soldier")
    result = wordbias.compare(sample, Embedding(sample.words, vectors))
    assert result.settings["scaling"] == "percentile"
    assert result.table.iloc[0][["word", "moved_toward"]].tolist() == ["nurse", "Male"]
    assert result.table["shift"][1:].abs().max() < 0.02


def test_a_highlighted_word_changes_no_figure(planted):
    table = pd.DataFrame({"word": JOBS, "year": 1905, "share": [0.9, 0.8, 0.5, 0.2, 0.1]})
    plain, marked = (
        wordbias.trend(planted, JOBS, axis="Gender", table=table, highlight=words) for words in ([], ["Nurse", "NURSE"])
    )
    pd.testing.assert_frame_equal(marked.tables["outside"], plain.tables["outside"])
    assert plain.tables["outside"]["words"].tolist() == [5]
    assert set(marked.tables["words"]["word"]) == {*JOBS, "Nurse", "NURSE"}


@pytest.mark.parametrize("order", [1, -1])
def test_a_word_is_compared_with_itself_whatever_other_spellings_the_list_has(order):
    words, vectors = ["he", "she", "nurse", "bill", "Bill"], np.random.default_rng(0).normal(size=(5, 6))
    models = [wordbias.Embedding(words[:count], vectors[:count]) for count in (4, 5)][::order]
    table = wordbias.compare(*models, ["Bill", "bill", "nurse"], axes={"G": {"M": "he", "F": "she"}}).table
    assert dict(zip(table["word"], table["shift"])) == {"bill": 0, "nurse": 0}
