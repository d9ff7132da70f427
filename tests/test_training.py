import csv
import gzip
import json
import zipfile
from collections import Counter

import numpy as np
import openpyxl
import pandas as pd
import pytest
from helpers import cli, names, planted_corpus
from hypothesis import given
from hypothesis import strategies as st

import wordbias
from wordbias import InputError
from wordbias.core.progress import Cancelled, listening
from wordbias.io.corpora import periods, tokens
from wordbias.io.corpora.corpus import Corpus
from wordbias.io.corpora.split import Split
from wordbias.io.models import library

pytestmark = pytest.mark.usefixtures("home")
QUICK = {"epochs": 1, "dimensions": 8}


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return planted_corpus(tmp_path_factory.mktemp("corpus") / "corpus.csv", lines=200)


def hashes(series):
    return series.identity()["periods"]


def test_the_same_seed_gives_the_same_vectors(corpus):
    options = {"by": "year", "width": 10, "runs": 2, **QUICK}
    first, other = (wordbias.train(corpus, f"seed-{seed}", seed=seed, **options) for seed in (0, 1))
    assert (
        cli("train", corpus, "--name", "again", *(f"--{key}={value}" for key, value in options.items())).exit_code == 0
    )
    assert hashes(first) == hashes(wordbias.load("again")) != hashes(other)
    model = first.periods["1900-1909"]
    assert not np.allclose(*model.runs, atol=0.01)
    assert model.details.training.items() >= {"seed": 0, "runs": 2, "tokens": 1800, "by": "year", "window": 5}.items()
    assert "The corpus is small" in first.notices[-1]


def test_every_kind_of_file_gives_the_same_series(corpus, tmp_path):
    rows = list(csv.reader(corpus.open()))
    book = openpyxl.Workbook()
    for row in [["My corpus"], [], rows[0], *([int(year), *rest] for year, *rest in rows[1:])]:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    (tmp_path / "b.jsonl.gz").write_bytes(
        gzip.compress("\n".join(json.dumps(dict(zip(rows[0], row))) for row in rows[1:]).encode())
    )
    (tmp_path / "c.tsv").write_text("\n".join("\t".join(row) for row in rows), "utf-16")
    with zipfile.ZipFile(tmp_path / "d.zip", "w") as archive:
        for number, (year, _, text) in enumerate(rows[1:]):
            archive.writestr(f"texts/n{number:03}_{year}.txt", text)
    paths = [corpus, *(tmp_path / name for name in ("a.xlsx", "b.jsonl.gz", "c.tsv", "d.zip"))]
    first, *others = (
        hashes(wordbias.train(path, f"m{at}", by="year", width=20, **QUICK)) for at, path in enumerate(paths)
    )
    assert others == [first] * 4
    assert list(first) == ["1900-1919", "1920-1939"]


def test_splitting_by_category(corpus):
    assert list(wordbias.train(corpus, "parties", by="Party", fast=True, **QUICK).periods) == ["Blue", "Red"]


def test_chosen_periods_are_trained_as_if_the_others_were_not_there(corpus):
    options = ["--by=year", "--width=10", *(f"--{key}={value}" for key, value in QUICK.items())]
    chosen = cli("train", corpus, "--name", "two", *options, "--only", "1930-1939,1900-1909")
    assert "Not chosen, so left out: 1910-1919, 1920-1929." in chosen.stderr
    every = hashes(wordbias.train(corpus, "four", by="year", width=10, **QUICK))
    assert list(hashes(wordbias.load("two")).items()) == [(key, every[key]) for key in ("1900-1909", "1930-1939")]
    with pytest.raises(InputError, match="Choose from: Blue, Red"):
        wordbias.train(corpus, "none", by="party", only=["Red", "Green"])


def test_no_token_is_lost_in_one_endless_line(tmp_path):
    random = np.random.default_rng(0)
    words = [
        *random.choice(names(50), 70_000),
        *(word for _ in range(400) for word in [*random.permutation(["left", "right", "up"])]),
    ]
    (tmp_path / "line.txt").write_text(" ".join(words))
    model = wordbias.train(tmp_path / "line.txt", "line", epochs=5, dimensions=16)
    assert dict(zip(model.words, model.counts)) == Counter(words)
    assert {word for word, _ in model.neighbours("left", 2)} == {"right", "up"}


def test_tokens():
    assert tokens.tokenise("L’infirmie\u0300re's WELL-known 1990s नर्स 护士 new_york") == [
        "l",
        "infirmière",
        "s",
        "well",
        "known",
        "1990s",
        "नर्स",
        "护士",
        "new_york",
    ]


@given(st.text(st.characters(codec="ascii"), max_size=40))
def test_the_fast_path_follows_the_same_rule(line):
    assert tokens.tokenise(line) == tokens.tokenise(line + " é")[:-1]


def test_unsegmented_text_is_refused_but_segmented_text_trains(tmp_path):
    (path := tmp_path / "zh.txt").write_text("她是一位在医院工作的护士。\n" * 200, "utf-8")
    with pytest.raises(InputError, match="no spaces between its words.*jieba"):
        wordbias.train(path, "zh")
    path.write_text("她 是 一位 在 医院 工作 的 护士。\n" * 200, "utf-8")
    assert "护士" in wordbias.train(path, "zh", **QUICK)


@pytest.mark.parametrize(
    "value",
    [
        "1995",
        "1995.0",
        "1995-03-04",
        "1995-03-04T10:00:00Z",
        "4 March 1995",
        "Mar 4, 1995",
        "03/04/1995",
        "4.3.1995",
        "19950304",
        "c. 1995",
        "1990s",
        "4 mars 1995",
        "1995年3月4日",
    ],
)
def test_dates_as_people_write_them(value):
    value = periods.without_time(value)
    assert periods.assign(Counter([value, "2001"]), "date", 10, None) == (
        {value: "1990-1999", "2001": "2000-2009"},
        ["1990-1999", "2000-2009"],
        [],
    )


def test_ambiguous_and_unreadable_dates_are_reported():
    placed, _, notices = periods.assign(
        Counter(["01/09/2020", "2020", "02/03/2020", "3/4/20", "", "2020-08-01"]), "date", "6m", None
    )
    assert placed == {"02/03/2020": "2020-01..2020-06", "2020-08-01": "2020-07..2020-12"}
    assert [notice.split(" left out ")[0] for notice in notices] == ["1 document", "1 document", "2 documents"]
    assert "ambiguous date" in notices[2]
    assert (
        periods.assign(Counter(["01/09/2020", "25/01/2020"]), "date", "6m", None)[0]["01/09/2020"] == "2020-07..2020-12"
    )


def test_categories_that_hold_a_year_stay_apart():
    values = ["Clinton 2016", "Trump 2016", "Trump 2020"]
    assert periods.assign(Counter(values), "campaign", None, None)[1] == values
    assert "ambiguous" in periods.assign(Counter(["1985-95", "2001"]), "when", 10, None)[2][0]


def test_an_exported_series_is_the_same_series_elsewhere(corpus, tmp_path, monkeypatch):
    def figures(series):
        return hashes(series), wordbias.change(*list(series.periods.values())[:2]).table.to_dict()

    here = figures(wordbias.train(corpus, "sent", by="year", width=20, runs=2, **QUICK))
    cli("models", "export", "sent", tmp_path / "sent.wordbias")
    monkeypatch.setenv("WORDBIAS_HOME", str(tmp_path / "elsewhere"))
    assert cli("models", "add", tmp_path / "sent.wordbias").stdout == "sent\n"
    assert figures(wordbias.load("sent")) == here


def test_bounds():
    placed, _, notices = periods.assign(Counter(["1899", "1900", "1950", "2000"]), "year", None, "1900,1950,2000")
    assert placed == {"1900": "1900-1949", "1950": "1950-1999"}
    assert "2 documents left out outside the bounds" in notices[0]


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("year,text\n1900,a few words\n1950,more words", {"by": "year"}, "too little text"),
        ("year,text\n1900,a few, words", {}, "more cells than the heading"),
        ('year,text\n1900,"unclosed\n1950,words', {}, "quotation mark"),
        ("a,b\nsome words,more words", {}, "Which column"),
        ("year,text\n1900,words", {"by": "date"}, "no column"),
        ("year,text\n1900,words", {"width": 10}, "--by"),
        ("year,text\n1900,words", {"runs": 21}, "from 1 to 20"),
    ],
)
def test_refusals(tmp_path, content, options, cause):
    (tmp_path / "bad.csv").write_text(content)
    with pytest.raises(InputError, match=cause):
        wordbias.train(tmp_path / "bad.csv", "bad", **options)


def test_cancelling_stores_nothing(corpus, home):
    def cancel(task):
        if task.label == "Training" and task.done:
            raise Cancelled

    with listening(cancel), pytest.raises(Cancelled):
        wordbias.train(corpus, "long", epochs=1000, runs=20)
    assert (library.records(), list((home / "vectors").iterdir())) == ([], [])


def test_categories_are_never_merged_by_their_names():
    for values in (["A/B", "A-B"], ["x" * 80 + " Liberal", "x" * 80 + " Conservative"]):
        with pytest.raises(InputError, match="would share the name"):
            periods.assign(Counter(values), "party", None, None)


def test_a_long_file_is_one_document_and_periods_are_chosen_as_the_corpus_writes_them(tmp_path):
    for year, lines in ((1900, 100_000), (1901, 1), (1902, 1)):
        (tmp_path / f"{year}.txt").write_text("some words\n" * lines)
    assert Split("year", only=[1900, 1902]).plan(Corpus(tmp_path)).documents == {"1900": 1, "1902": 1}
    (table := tmp_path / "parties.csv").write_text("party,text\nA/B,one\nC,two\nD,three")
    assert list(Split("party", only=["A/B", "d"]).plan(Corpus(table)).documents) == ["A-B", "D"]


TWEETS = ["we met the nurse today", "the pilot came late; he was tired", "a long letter", "rain; again"] * 3


@pytest.mark.parametrize("index", [False, True])
@pytest.mark.parametrize("heading", ["tweet", "text", "What people said"])
def test_a_single_column_keeps_every_word(tmp_path, heading, index):
    pd.DataFrame({heading: TWEETS}).to_csv(tmp_path / "c.csv", index=index)
    read = [tokens.tokenise(piece.text) for piece in Corpus(tmp_path / "c.csv").documents(None, "")]
    assert read == list(map(tokens.tokenise, TWEETS))


def test_titles_and_further_sheets_are_reported(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Letters"], ["year", "remarks"], [1900, "a letter to the bank about a loan"]):
        book.active.append(row)
    book.create_sheet().append(["year", "remarks"])
    book.save(tmp_path / "c.xlsx")
    corpus = Corpus(tmp_path / "c.xlsx")
    for _ in range(2):
        assert [piece.value for piece in corpus.documents("year", "")] == ["1900"]
    assert corpus.notices() == [
        "c.xlsx has 2 sheets. Only the first, “Sheet”, was read.",
        "Read as a title or heading in c.xlsx, not as data: Letters.",
    ]


def test_a_column_of_titles_is_not_taken_for_the_text(tmp_path):
    pd.DataFrame({"speech": "Address", "remarks": TWEETS[:2] * 9}).to_csv(tmp_path / "c.csv", index=False)
    with pytest.raises(InputError, match="Which column of c.csv holds the text"):
        wordbias.train(tmp_path / "c.csv", "titles")


def test_a_control_replaces_no_other_model_and_has_its_own_files(corpus, home):
    options = {"by": "party", "control": True, "replace": True, **QUICK}
    other = wordbias.train(corpus, "trial-control", **QUICK).identity()
    with pytest.raises(InputError, match="as another model is"):
        wordbias.train(corpus, "trial", **options)
    assert wordbias.load("trial-control").identity() == other
    with pytest.raises(InputError, match="too long to take"):
        wordbias.train(corpus, "n" * 55, **options)
    library.remove("trial-control")
    for _ in range(2):
        wordbias.train(corpus, "trial", **options)
    library.remove("trial")
    assert len(list(home.rglob("words.arrow"))) == len(wordbias.load("trial-control").periods) == 2


def test_a_control_keeps_the_paragraphs_of_a_work_together(tmp_path):
    works = pd.DataFrame({"side": ["A", "B"] * 60, "text": [[f"work {work:03}"] * 20 for work in range(120)]})
    works.explode("text").to_csv(tmp_path / "c.csv", index=False)
    corpus = Corpus(tmp_path / "c.csv")
    dealt = Counter((side, piece.text) for side, piece in Split("side").plan(corpus).dealt(corpus, ["A", "B"], 0))
    assert set(dealt.values()) == {20}
    assert 15 < sum(side == "A" and int(text[5:]) % 2 for side, text in dealt) < 45
