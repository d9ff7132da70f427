"""Unit vectors, look-up, and the vocabulary in view."""

import numpy as np
import pytest
from helpers import axis, random_model
from hypothesis import given
from hypothesis import strategies as st

import wordbias
from wordbias import Embedding, InputError
from wordbias.core.language import looks_english
from wordbias.core.view import View


def model_of(*words):
    return Embedding(words, np.random.default_rng(0).normal(size=(len(words), 6)))


def test_vectors_have_unit_length_at_any_scale():
    model = Embedding(["a", "b", "c"], [[3, 4], [3e30, 4e30], [3e-30, 4e-30]])
    np.testing.assert_allclose(model.vectors, [[0.6, 0.8]] * 3, rtol=1e-6)


def test_zero_and_non_finite_vectors_are_absent_and_named():
    model = Embedding(["a", "zero", "nan", "b"], [[1, 0], [0, 0], [np.nan, 1], [0, 1]])
    assert model.words == ["a", "b"]
    assert model.notices == ["1 zero vector treated as absent: zero.", "1 non-finite vector left out: nan."]
    result = wordbias.scores(model, ["a", "zero"], axes=axis("a", "b"))
    assert result.table["word"].tolist() == ["a"]
    assert result.settings["lists"][0]["missing"] == ["zero"]


def test_look_up_tries_exact_then_underscores_then_the_most_frequent_case():
    model = model_of("APPLE", "Apple", "New_York", "new_york", "café", "head nurse", "head_nurse")
    found = model.lookup(["Apple", "apple", "new york", "cafe\u0301", "head nurse", "NEW YORK", "pear"])
    assert found.words == ["Apple", "APPLE", "new_york", "café", "head nurse", "New_York"]
    assert found.respelled == {"apple": "APPLE", "new york": "new_york", "NEW YORK": "New_York"}
    assert found.missing == ["pear"]


def test_entries_that_resolve_to_one_vector_count_once():
    model = model_of("black", "dark", "white", "x")
    once, twice = (
        wordbias.scores(model, ["x"], axes=axis(a, ["white"])) for a in (["black", "dark"], ["black", "Black", "dark"])
    )
    assert once.table.equals(twice.table)
    assert twice.settings["axes"][0]["a"]["merged"] == ["Black"]


def test_tagged_keys_answer_to_plain_words():
    model = model_of("she_PRON", "nurse_NOUN", "nurse_VERB", "Paris_PROPN")
    assert model.lookup(["nurse", "nurse_VERB", "paris"]).words == ["nurse_NOUN", "nurse_VERB", "Paris_PROPN"]
    assert "nurse_ADJ" not in model
    assert model.words.take(View(model).rows) == ["she_PRON", "nurse_NOUN", "nurse_VERB"]


def test_languages_are_never_merged():
    model = model_of("/c/fr/pain", "/c/fr/chat", "/c/en/pain", "/c/en/head_nurse")
    found = model.lookup(["pain", "chat", "/c/fr/pain", "head nurse"])
    assert (found.words, found.missing) == (["/c/en/pain", "/c/fr/pain", "/c/en/head_nurse"], ["chat"])
    assert model.words.take(View(model).rows) == ["/c/en/pain"]


def test_the_view_holds_letters_of_any_script_without_capitals():
    plain = ["nurse", "infirmière", "e\u0301te", "护士", "नर्स", "врач"]
    model = model_of("Paris", *plain, "new_york", "1990", "a1", "don't", "Врач")
    assert model.words.take(View(model).rows) == plain
    assert (len(View(model, 2)), len(View(model, "all"))) == (2, 12)


def test_the_reference_vocabulary(news):
    assert (len(news), len(View(news))) == (54_731, 37_686)
    assert looks_english(news)


def test_a_shuffled_model_says_so_and_gets_no_frequency_figure(news):
    order = np.random.default_rng(0).permutation(len(news))
    shuffled = Embedding(news.words.take(order), news.vectors[order])
    assert (news.notices, looks_english(shuffled)) == ([], True)
    assert "not seem to be in order of frequency" in shuffled.notices[0]
    assert wordbias.axes(shuffled, "Gender").table["frequency_r"].isna().all()


def test_a_foreign_model_with_some_rare_english_words_is_not_english():
    other = random_model(5000)
    words = [*other.words[:4990], "he", "she", "man", "woman", "that", "with", "from", "have", "this", "time"]
    model = Embedding(words, other.vectors)
    assert any("does not look like an English model" in note for note in wordbias.scores(model, ["he"]).notices)


def test_an_unusable_axis_is_refused_by_name_but_other_built_in_ones_work():
    model = model_of("he", "she", "nurse")
    with pytest.raises(InputError, match="Test cannot be scored.*High"):
        wordbias.scores(model, axes=["Gender", axis(["he"], ["absent"])])
    with pytest.raises(InputError, match="Test cannot be scored.*equal"):
        wordbias.scores(model, axes=axis(["he", "she"], ["She", "he"]))
    result = wordbias.scores(model)
    assert list(result.table) == ["word", "Gender"]
    assert any(note.startswith("Religion cannot be scored") for note in result.notices)


@pytest.mark.parametrize(("found", "absent", "weak"), [(4, 0, True), (5, 0, False), (5, 5, False), (5, 6, True)])
def test_weak_poles(found, absent, weak):
    model = random_model()
    seeds = model.words[:found] + [f"absent{number}" for number in range(absent)]
    result = wordbias.scores(model, model.words[:1], axes=axis(seeds, model.words[20:30]))
    assert result.settings["axes"][0]["a"]["weak"] == weak
    assert any("weak pole" in note for note in result.notices) == weak
    assert any(note.startswith("Seeds of Test") for note in result.notices)


def test_completion_and_close_spellings(sample):
    assert set(sample.lexicon.complete("terr")) == {"terror", "terrorism", "terrorist"}
    assert sample.lexicon.complete("terror")[0] == "terror"
    with pytest.raises(InputError, match="Close spellings: nurse"):
        sample.vector("nusre")


@given(
    st.lists(st.text(min_size=1, max_size=4).filter(lambda word: word.strip()), min_size=1, max_size=30, unique=True)
)
def test_every_word_finds_itself(words):
    assert model_of(*words).lookup(words).rows.tolist() == list(range(len(words)))


def test_a_long_list_is_looked_up_as_its_entries_are(sample):
    entries = [form for word in sample.words[::-3] for form in (word.upper(), word, f"{word}x", word.replace("_", " "))]
    rows = {entry: sample.lexicon.find(entry) for entry in entries}
    found = sample.lookup(entries)
    assert len(rows) > 300
    assert found.rows.tolist() == list(dict.fromkeys(row for row in rows.values() if row is not None))
    assert found.missing == [entry for entry, row in rows.items() if row is None]
    assert found.respelled == {
        entry: sample.words[row] for entry, row in rows.items() if row is not None and sample.words[row] != entry
    }
