"""Evidence, Trends, Usage change and Models, and what can be taken away from them."""

import json
import re
import struct
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
import requests
from helpers import INPUTS, JOBS, NOWHERE, ROOT, SAMPLE, Served, as_text, planted_corpus, random_model, until
from playwright.sync_api import expect

import wordbias
from wordbias.io.formats.writer import export_model
from wordbias.io.models import library
from wordbias.studies import study
from wordbias.studies.questions import questions

MINE = [{"name": "Jobs", "words": JOBS}]


def test_evidence(visit, news, tmp_path):
    tab = visit(model=news.name, lists=[{"name": "Extremism"}]).ready().click("See the evidence for Extremism")
    tab.shows("Extremism leans further toward Islam than the vocabulary does (effect size 1.17")
    tab.shows("0.033 Black to 0.025 White")
    tab.click("Association tests").shows("1.890")
    tab.shows("5. European / African American names on Pleasant / Unpleasant (all short)")
    tab.click("Your own test").shows("effect size 0.97, p = 0.045")
    tab.click("Axis health").shows("two halves of its seeds agree poorly (r = 0.06)")
    tab.refusals_expected = True
    (table := tmp_path / "survey.csv").write_text("job;rating;age\nnurse;90,5%;1\npilot;5%;2\ndancer;80%;3\nmason;1%;4")
    tab.click("Outside data").give(lambda: tab.click("Open a table…"), table)
    tab.field("Column of figures").select_option("rating")
    fit = wordbias.validate(news, table, column="rating").table
    tab.shows(f"r² = {fit['r_squared'].max():.3f}")
    tab.click("Intersections").ready()
    cell = tab.page.locator(".heatmap-label", has_text="564").bounding_box()
    tab.page.mouse.click(cell["x"] + cell["width"] / 2, cell["y"] + cell["height"] / 2)
    expect(tab.count).to_have_text("564 words")


def test_from_an_uploaded_csv_to_a_trend_and_a_usage_change(visit, home, tmp_path):
    corpus = planted_corpus(tmp_path / "letters.csv", 1200)
    with Served("--model", SAMPLE) as server:
        tab = visit(server, view="models", lists=MINE)
        tab.give(lambda: tab.click("Choose a corpus…"), corpus)
        expect(tab.field("Split by")).to_have_value("year")
        tab.field("Years per period").fill("10")
        tab.field("Runs").fill("2")
        tab.click("Train").shows("letters is ready")
        tab.click("Trend of letters").shows("toward Female in 1930-1939. The two intervals do not overlap")
        expect(tab.page.locator("[data-table=coverage] tbody tr")).to_have_count(4)
        tab.shows("5 of 5 found in 1930-1939")
        tab.click("Add axis").add_axis("Things", "Tools", "hammer, kettle", "Other", "stewardess, ladder")
        tab.shows("Used: hammer, kettle")
        tab.click("Close").field("1930-1939").uncheck()
        tab.shows("in 1920-1929. The two")
        tab.click("Between two models").shows("The largest shifts")
        tab.click("Usage change").ready()
        first = wordbias.change("letters/1900-1909", "letters/1930-1939").table["word"][0]
        tab.shows(f"Neighbours of “{first}”")
        tab.click("By length of the top").shows("Agreement between training runs")
        (gold := tmp_path / "gold.tsv").write_text("nurse\t1\nhammer\t0\nclerk\t0.8\nabsent\t1")
        tab.give(lambda: tab.click("Gold scores…"), gold)
        tab.shows("Could not be scored: absent")
        tab.click("Trends", "Over time", "1900-1909").ready()
        expect(tab.field("Model")).to_have_value("letters/1900-1909")


def test_categories_are_shown_and_chosen_before_training(visit, home, tmp_path):
    with (corpus := planted_corpus(tmp_path / "letters.csv", 300)).open("a") as file:
        file.write("1900,Green,one short letter\n1901,,no party at all\n")
    with Served("--model", SAMPLE) as server:
        tab = visit(server, view="models")
        tab.refusals_expected = True
        tab.give(lambda: tab.click("Choose a corpus…"), corpus)
        tab.field("Split by").select_option("party")
        tab.shows("1 document left out with an empty party")
        expect(tab.page.locator(".periods li")).to_contain_text(["Blue400 documents", "Green1 document", "Red800"])
        expect(tab.field("Green")).not_to_be_checked()
        tab.field("Red").uncheck()
        tab.field("Years per period").fill("ten")
        tab.shows("No value of party is a date")
        tab.field("Years per period").fill("")
        tab.click("Train").shows("Tick at least two")
        tab.field("Red").check()
        tab.page.get_by_label("Also train a control").check()
        tab.click("Train").shows("Not chosen, so left out: Green.")
        tab.click("Usage change in letters").shows("change more than in the control")
        expect(tab.ready().page.locator(".refusal:visible")).to_have_count(0)
        tab.field("B").select_option("news-sample")
        expect(tab.ready().page.get_by_text("than in the control")).to_have_count(0)
    assert list(wordbias.load("letters").periods) == ["Blue", "Red"]


def test_a_report_asks_what_the_views_ask(visit, planted):
    pair = {"a": "planted/1900-1909", "b": "planted/1930-1939"}
    table = {"columns": ["word", "x"], "rows": [[word, str(at)] for at, word in enumerate(JOBS)]}
    tab = visit(
        view="models",
        model=pair["a"],
        axes=["Gender", "Age"],
        lists=[*MINE, {"name": "Profession"}],
        metric="effect",
        seed=3,
        vocabulary=1000,
        robust=True,
        intersect={"threshold": 0.6},
        weat={"x": {"Jobs": JOBS}, "y": "hammer,kettle", "a": "he,him", "b": "she,her"},
        validate={"table": table, "axis": "Gender"},
        trend={"series": "planted", "axis": ["Gender"], "drop": ["1910-1919"], "among": "vocabulary"},
        compare=pair | {"axis": "Gender", "among": "list", "scaling": "raw"},
        change=pair | {"method": "local", "k": 9, "stop_words": {"Mine": ["he"]}},
        usage={"word": "nurse"},
        stability={"against": "k"},
        evaluate={"table": table},
    )
    tab.refusals_expected, sent = True, []
    tab.page.on("request", lambda each: "?charts" in each.url and sent.append((each.url, each.post_data_json)))
    tabs = "Intersections", "Association tests", "Axis health", "Outside data"
    for name in ("Evidence", *tabs, "Trends", "Between two models", "Usage change"):
        tab.click(name).ready()

    def written(analysis, fields):
        return json.dumps(
            [analysis, {key: value for key, value in fields.items() if value is not None}], sort_keys=True
        )

    asked = {written(*each[1:]) for each in questions(study.checked(tab.state, "")) if each.analysis != "scores"}
    assert {written(re.search(r"(\w+)\?", url)[1], fields) for url, fields in sent} == asked
    assert len(asked) == 12


def test_a_slow_analysis_stops_when_it_is_changed_or_cancelled(visit, home):
    for name, seed in (("first", 0), ("second", 1)):
        export_model(random_model(60_000, 100, seed), path := home.parent / f"{name}.bin")
        wordbias.load(path)
    with Served("--model", "first") as server:
        tab = visit(server, view="models", vocabulary="all", change={"a": "first", "b": "second"})
        jobs = []
        for act in (
            lambda: tab.click("Usage change"),
            lambda: tab.field("Method").select_option("linear"),
            tab.page.reload,
        ):
            with tab.page.expect_response(lambda answer: answer.status == 202) as started:
                act()
            jobs.append(f"{server.url}/api/jobs/{started.value.json()['id']}")
        tab.click("Cancel").shows("Cancelled.")
        for job in jobs:
            until(lambda job=job: requests.get(job, timeout=9).json()["state"] != "running")
            assert requests.get(job, timeout=9).json()["state"] == "cancelled"


def test_models_are_uploaded_exported_and_removed(visit, home):
    with Served("--model", SAMPLE) as server:
        tab = visit(server, view="models")
        for _ in range(2):
            tab.give(lambda: tab.click("Choose files…"), INPUTS / "several.zip")
            tab.field("Which one").select_option("b.4d.txt")
            tab.page.locator('[data-model="b.4d"]').wait_for()
        tab.field("Another name").fill("second")
        tab.click("Add").shows("second is ready")
        tab.give(lambda: tab.click("Choose files…"), INPUTS / "web_page.bin")
        tab.shows("is an HTML page")
        exported = tab.download(lambda: tab.menu("More", "Export as word2vec binary"))
        assert exported.read_bytes().startswith("5 4\n她 ".encode())
        tab.menu("More", "Remove…")
        tab.click("Remove").page.locator("dialog").wait_for(state="detached")
        assert [record.name for record in library.records()] == ["news-sample", "second"]


def test_a_model_in_another_language_leads_to_the_axis_editor(visit, home, tmp_path):
    words = ["他", "父亲", "她", "母亲", "护士", "नर्स", "infirmière"]
    (path := tmp_path / "zh.txt").write_bytes(as_text(words, np.random.default_rng(0).normal(size=(7, 5))))
    with Served("--model", path) as server:
        tab = visit(server)
        tab.refusals_expected = True
        tab.shows("the built-in English axes do not apply")
        tab.click("Build an axis in its language").add_axis("性别", "男", "他，父亲", "女", "她、母亲")
        tab.click("Save axis")
        expect(tab.count).to_have_text("7 words")
        expect(tab.search("नर्स").card).to_contain_text("性别")
        state = {"axes": tab.state["axes"], "intersect": {"poles": ["Gender:Female", "Economic:Rich"]}}
        tab = visit(server, view="evidence", evidence="intersect", **state)
        tab.refusals_expected = True
        tab.shows("Intersections need at least two axes")


def test_figures_download(visit):
    tab = visit(search="nurse", brushes=[{"axis": "Gender", "ranges": [[0.5, 1]]}]).ready()
    svg = ElementTree.parse(tab.download(lambda: tab.menu("Export", "Figure as SVG")))
    text = " ".join(svg.getroot().itertext())
    assert "Words of Profession that lean toward Female" in text
    assert not [each for each in svg.iter() if "ytick" in each.get("class", "") and each.tag.endswith("path")]
    assert all(part in text for part in ("Christianity", "Profession", "nurse", "model: news-sample", "metric: cosine"))
    png = tab.download(lambda: tab.click("Evidence", "Figure forest as PNG")).read_bytes()
    assert struct.unpack(">I", png[16:20])[0] >= 2000
    assert wordbias.read_words(tab.download(lambda: tab.click("The words that pull hardest as XLSX")))
    tab.click("Python and shell code").shows("wordbias leaning --model news-sample --words Profession")


def test_a_study_is_saved_opened_and_reported_offline(visit, browser, tmp_path):
    tab = visit(lists=MINE, pins=["soldier"], metric="effect", brushes=[{"axis": "Age", "ranges": [[0, 1]]}]).ready()
    study, state = tab.download(lambda: tab.menu("Study", "Save the study")), tab.state
    (report := tmp_path / "report.html").write_bytes(
        tab.download(lambda: tab.menu("Study", "Report of this study")).read_bytes()
    )

    other = visit(search="nurse").ready()
    other.refusals_expected = True
    damaged = json.loads(study.read_text())
    damaged["state"]["opacity"] = "thick"
    (tmp_path / "damaged.json").write_text(json.dumps(damaged))
    other.give(lambda: other.menu("Study", "Open a study…"), tmp_path / "damaged.json")
    other.shows("Your work is unchanged")
    assert other.state["search"] == "nurse"
    other.give(lambda: other.menu("Study", "Open a study…"), study)
    expect(other.field("Metric")).to_have_value("effect")
    assert (other.state, other.words()) == (state, tab.words())

    page = browser.new_context(offline=True).new_page()
    page.goto(report.as_uri())
    expect(page.locator("figure .svg-container")).to_have_count(page.locator("figure").count())
    assert page.locator("figure").count() >= 10


def test_hostile_words_stay_text(visit, home, tmp_path, browser):
    hostile = ["<img/src=x/onerror=alert(1)>", "__proto__", "=1+1", "</script><b>", "constructor", "%{x}$a$"]
    words = [*hostile, "he", "him", "she", "her", *"abcdefgh"]
    (path := tmp_path / "odd.txt").write_bytes(as_text(words, np.random.default_rng(0).normal(size=(len(words), 6))))
    axes = [
        {
            "name": name,
            "a": {"name": hostile[0], "words": ["he", "him"]},
            "b": {"name": "__proto__", "words": ["she", name]},
        }
        for name in hostile[:2]
    ]
    with Served("--model", path) as server:
        tab = visit(
            server, axes=axes, lists=[{"name": "__proto__", "words": hostile}], vocabulary="all", search=hostile[0]
        )
        assert tab.words() == hostile
        assert wordbias.read_words(tab.download(lambda: tab.click("Download CSV"))) == hostile
        for view in ("Evidence", "Intersections", "Axis health"):
            expect(tab.click(view).ready().page.locator(".chart:visible").first).to_contain_text(hostile[0])
        expect(tab.page.locator("main img")).to_have_count(0)
        (report := tmp_path / "r.html").write_bytes(
            tab.download(lambda: tab.menu("Study", "Report of this study")).read_bytes()
        )
    page = browser.new_page()
    page.goto(report.as_uri())
    expect(page.locator("figure .svg-container").first).to_contain_text("%{x}$a$")
    expect(page.locator("img")).to_have_count(0)


def test_the_page_outlives_a_restart_and_a_removed_model(visit, home):
    with Served("--model", SAMPLE) as server:
        tab = visit(server, lists=MINE).ready()
        tab.refusals_expected = True
    tab.field("Metric").select_option("euclidean")
    tab.shows("The server is not answering. Your work is kept")
    with Served("--model", INPUTS / "plain.txt", port=server.port):
        expect(tab.count).to_have_text("5 words")
        expect(tab.search("nurse").card).to_contain_text("0.139 toward Female")
        library.remove("news-sample")
        tab.field("Vocabulary").select_option("1000")
        tab.shows("There is no model called “news-sample”")
        tab.click("Open plain")
        expect(tab.count).to_have_text("1 word")


# Every import and training run waits, so that the server is sure to be killed in the middle of it.
STALLED = """
import threading
from wordbias.cli.serve import serve
from wordbias.io.models import library
library.publish = lambda *_: threading.Event().wait()
serve()"""


@pytest.mark.parametrize("work", ["Importing", "Training"])
def test_work_that_a_restart_cuts_off_is_named_and_needs_no_second_upload(visit, home, tmp_path, work):
    wordbias.load(SAMPLE)
    with Served("--model", "news-sample", command=[sys.executable, "-c", STALLED], cwd=ROOT) as server:
        tab = visit(server, view="models")
        tab.refusals_expected = True
        if work == "Importing":
            tab.give(lambda: tab.click("Choose files…"), INPUTS / "plain.txt")
        else:
            tab.give(lambda: tab.click("Choose a corpus…"), planted_corpus(tmp_path / "plain.csv", 100))
            tab.field("Split by").select_option("")
            tab.click("Train")
        expect(tab.page.locator(".jobs .job")).to_be_visible()
    tab.shows("The server is not answering. Your work is kept")
    expect(tab.page.locator(".jobs .job")).to_have_count(0)
    with Served("--model", "news-sample", port=server.port):
        tab.shows(re.compile(f"{work} plain.* was cut off when the server stopped"))
        tab.click("Try again" if work == "Importing" else "Train").shows("plain is ready")
    assert [record.name for record in library.records()] == ["news-sample", "plain"]


def test_a_job_outlasts_a_lost_connection(visit, home, tmp_path):
    with Served("--model", SAMPLE) as server:
        tab = visit(server, view="models")
        tab.refusals_expected = True
        tab.page.route("**/api/jobs/*", lambda route: route.abort(), times=2)
        tab.give(lambda: tab.click("Choose a corpus…"), planted_corpus(tmp_path / "plain.txt", 100))
        tab.click("Train").shows("plain is ready")


def test_with_no_model_to_be_had_the_page_says_how_to_supply_one(visit, home):
    with Served(HF_ENDPOINT=NOWHERE) as server:
        tab = visit(server)
        tab.shows("minilm could not be opened")
        tab.shows("Training")
        tab.click("Cancel").shows("Drop a word2vec file into the Models view")
