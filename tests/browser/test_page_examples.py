"""With no network and no model, the shipped corpus carries every view."""

import csv
import lzma
import re
from collections import Counter

import numpy as np
from helpers import NOWHERE, Served
from playwright.sync_api import expect

import wordbias
from wordbias.core.usage import METHODS
from wordbias.io.models.examples import CORPUS


def test_offline(visit, home):
    with Served(HF_ENDPOINT=NOWHERE) as server:
        tab = visit(server)
        tab.shows("A demonstration: word2vec trained on the State of the Union")
        tab.ready().field("Word list").select_option("Extremism")
        expect(tab.search("soldier").card).to_contain_text("toward Male")
        tab.field("Word list").select_option("Profession")
        tab.click("Trends").shows("Training")
        tab.click("Explore").search("war")
        expect(tab.card).to_contain_text("Nearest neighbours")
        tab.click("Trends").shows(re.compile(r"Occupations \(\d+ words\) goes from"))
        tab.shows("A demonstration: the State of the Union addresses in four eras")
        tab.click("Usage change").shows("In the text")
    top = wordbias.change("sotu-eras/1790-1870", "sotu-eras/1946-2026").table["word"].head(25)
    assert {"uniform", "issues", "company"} <= set(top)


def test_words_swapped_in_half_of_a_real_corpus_rank_at_the_top(home, tmp_path):
    csv.field_size_limit(2**28)
    with (
        lzma.open(CORPUS, "rt", encoding="utf-8") as source,
        (tmp_path / "halves.csv").open("w", encoding="utf-8") as file,
    ):
        paragraphs = [
            part.lower()
            for row in csv.DictReader(source)
            if int(row["year"]) < 1900
            for part in row["text"].splitlines()
        ]
        common = [word for word, _ in Counter(re.findall(r"[a-z]+", " ".join(paragraphs))).most_common(800)]
        chosen = common[400:800:40]
        swap = dict(zip(chosen, chosen[::-1]))
        writer = csv.writer(file)
        writer.writerow(["half", "text"])
        for paragraph, swapped in zip(paragraphs, np.random.default_rng(0).random(len(paragraphs)) < 0.5):
            writer.writerow(
                ["b", re.sub(r"\w+", lambda word: swap.get(word[0], word[0]), paragraph)]
                if swapped
                else ["a", paragraph]
            )
    halves = wordbias.train(tmp_path / "halves.csv", "halves", by="half", epochs=5).periods
    for method in METHODS:
        table = wordbias.change(halves["a"], halves["b"], method=method).table
        assert set(table["word"].head(5)) <= set(swap), method
        assert table["word"].head(2 * len(swap)).isin(swap).sum() >= 7, method
