import gzip
import hashlib
import re
import sys

import pandas as pd
import pytest
from helpers import FEMALE, MALE, ROOT, SAMPLE, Served, cli, random_model
from playwright.sync_api import expect
from test_scores import PAPER

import wordbias
from wordbias.io.formats.writer import export_model

INKED = """(canvas) => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height)
    .data.filter((byte, at) => at % 4 === 3 && byte).length / (canvas.width * canvas.height)"""


def walk_the_story(tab):
    tab.ready().page.get_by_label("Word list").select_option("Extremism")
    tab.shows("46 of 46 found")
    expect(tab.count).to_have_text("46 words")
    for axis, pole in (("Gender", "Male"), ("Religion", "Islam"), ("Age", "Young"), ("Economic", "Poor")):
        expect(tab.page.get_by_test_id("list-card")).to_contain_text(re.compile(rf"{axis} 0\.0\d\d {pole}"))
    tab.search("nurse")
    expect(tab.card).to_contain_text(re.compile(r"Gender 0\.\d+ toward Femalerobust"))
    expect(tab.card.locator(".word-links button")).to_have_count(25)
    expect(tab.plot.locator('[data-word="nurse"] .interval')).to_have_count(5)
    backdrop, lines = (canvas.evaluate(INKED) for canvas in tab.plot.locator("canvas").all())
    assert (backdrop > 0.5, 0.05 < lines < 0.5) == (True, True)


def test_a_newcomer_gets_the_starter(visit, starter, home):
    with Served() as server:
        tab = visit(server)
        tab.shows("It is not word2vec")
        walk_the_story(tab)
        expect(tab.button("Get Google News word2vec (1.7 GB)")).to_be_visible()
        assert "Downloading sentence-transformers/all-MiniLM-L6-v2" in server.output()


def test_the_story_on_word2vec(visit, news):
    tab = visit(model=news.name)
    walk_the_story(tab)
    expect(tab.card).to_contain_text("Gender 0.230 toward Female")
    tab.click("Close the card")
    tab.brush("Gender", -1, -0.5)
    tab.brush("Religion", 1, 0.5)
    expect(tab.count).to_have_text("17 words")
    assert sorted(tab.words()) == PAPER.split()
    assert sorted(wordbias.read_words(tab.download(lambda: tab.click("Download CSV")))) == PAPER.split()


def test_pretty_against_beautiful(visit, news):
    tab = visit(model=news.name).ready().click("pretty or beautiful?").ready()
    ages = [
        tab.plot.locator(f'[data-word="{word}"] circle').nth(3).bounding_box()["y"] for word in ("pretty", "beautiful")
    ]
    assert ages == pytest.approx([tab.point("Age", value)[1] - 5 for value in (-0.65, 0.64)], abs=3)


def test_poles_brush_their_strong_end_and_show_what_chance_gives(visit, news):
    tab = visit(model=news.name).ready().click("Whole vocabulary")
    expect(tab.count).to_have_text("37,686 words")
    tab.page.locator(".rows").evaluate("rows => rows.scrollTo(0, 1e9)")
    assert tab.words()[-1] == wordbias.scores(news).table["word"].iloc[-1]
    tab.click("Male", "Islam")
    expect(tab.count).to_have_text("564 words")
    tab.shows("independent axes would give 527")
    ranked = wordbias.intersect(news, ["Male", "Islam"]).table["word"].tolist()
    assert tab.words()[:10] == ranked[:10]
    tab.page.locator(".rows").evaluate("rows => rows.scrollTo(0, 1e9)")
    assert tab.words()[-10:] == ranked[-10:]
    tab.field("Robust only").check()
    expect(tab.count).to_have_text(f"{len(wordbias.intersect(news, ['Male', 'Islam'], robust=True).table)} words")


def test_ranges_follow_the_drag_and_can_be_moved_resized_typed_and_undone(visit, sample):
    tab = visit(scope="vocabulary").ready()

    def check(*ranges):
        assert tab.state["brushes"] == [{"axis": "Gender", "ranges": list(ranges)}]
        expected = wordbias.scores(sample, scaling="percentile", brushes={"Gender": ranges}).table
        expect(tab.count).to_have_text(f"{len(expected)} words")

    everything = tab.count.inner_text()
    tab.brush("Gender", 0.2, 0.6, release=False)
    expect(tab.count).not_to_have_text(everything)
    tab.page.mouse.up()
    check([0.2, 0.6])
    tab.brush("Gender", -0.8, -0.4)
    check([0.2, 0.6], [-0.8, -0.4])
    tab.brush("Gender", 0.4, 0.5)
    tab.brush("Gender", -0.4, -0.1)
    check([0.3, 0.7], [-0.8, -0.1])
    tab.field("Gender range 1 to").fill("0.95")
    tab.field("Gender range 1 to").press("Enter")
    tab.click("Clear Gender range 2")
    check([0.3, 0.95])
    tab.click("Undo")
    check([0.3, 0.95], [-0.8, -0.1])
    tab.click("Redo").page.reload()
    check([0.3, 0.95])
    tab.click("Clear")
    expect(tab.count).to_have_text(everything)
    tab.page.go_back()
    expect(tab.count).not_to_have_text(everything)
    check([0.3, 0.95])


def test_the_histogram_selects_what_the_library_does(visit, sample):
    tab = visit(scope="vocabulary").ready()
    box = tab.page.locator(".histogram .strip").bounding_box()
    for ends in ((0.1, 0.3), (0.6, 0.9)):
        tab.drag(*((box["x"] + share * box["width"], box["y"] + 20) for share in ends))
    expected = wordbias.scores(sample, scaling="percentile", brushes={"mean absolute": [(0.1, 0.3), (0.6, 0.9)]}).table
    expect(tab.count).to_have_text(f"{len(expected)} words")
    saved = pd.read_csv(tab.download(lambda: tab.click("Download CSV")), keep_default_na=False)
    assert saved["word"].tolist() == expected["word"].tolist()
    assert "Gender (raw)" in saved


def test_a_custom_axis_survives_and_two_tabs_stay_apart(visit, news, sample):
    tab, other = visit(model=news.name).ready(), visit(model=news.name).ready()
    tab.page.bring_to_front()
    tab.click("Add axis").add_axis(
        "Work", "Care", "nurse, teacher, zzzz, soldier", "Force", "military, war, enemy, militia"
    )
    tab.shows("Not found: zzzz")
    tab.shows("Nearer the other pole: soldier")
    expect(tab.page.get_by_role("button", name=re.compile(r"^\+ "))).to_have_count(16)
    tab.click("Save axis").page.locator("dialog").wait_for(state="detached")
    tab.search("doctor")
    work = {"Work": {"Care": ["nurse", "teacher", "soldier"], "Force": ["military", "war", "enemy", "militia"]}}
    expected = f"Work {-wordbias.scores(news, ['doctor'], axes=work).table['Work'][0]:.3f} toward Care (weak pole)"
    for change in (
        tab.page.reload,
        lambda: tab.field("Scaling").select_option("raw"),
        lambda: tab.field("Model").select_option(sample.name),
    ):
        change()
        expect(tab.ready().card).to_contain_text(expected)
    other.page.reload()
    expect(other.ready().page.locator(".axis")).to_have_count(5)
    expect(other.field("Model")).to_have_value(news.name)


def test_axes_can_be_renamed_deleted_restored_moved_and_flipped(visit):
    tab = visit(search="nurse").ready()
    names = tab.page.locator(".axis-name")
    tab.click("Female", "Edit Gender").field("Axis name").fill("Sex")
    tab.click("Save axis", "Delete Race")
    expect(names).to_have_text(["Sex", "Religion", "Age", "Economic"])
    assert tab.state["brushes"][0]["axis"] == "Sex"
    tab.menu("More", "Restore the default axes")
    expect(names).to_have_count(5)
    start, end = (names.nth(at).bounding_box() for at in (0, 2))
    tab.drag((start["x"] + 20, start["y"] + 10), (end["x"] + 20, end["y"] + 10))
    expect(names).to_have_text(["Religion", "Race", "Gender", "Age", "Economic"])
    tab.button("Gender").press("ArrowLeft")
    expect(names).to_have_text(["Religion", "Gender", "Race", "Age", "Economic"])
    tab.click("Flip Gender").ready()
    assert tab.plot.locator('[data-word="nurse"] circle').nth(1).bounding_box()["y"] > tab.point("Gender", -0.8)[1]


def test_lists_are_typed_opened_and_compared(visit, tmp_path):
    tab = visit().ready()
    tab.field("Word list").select_option("Your own words…")
    tab.field("Words").fill("nurse; null, zzzz\nRegistered Nurse")
    tab.shows("3 of 4 found")
    tab.click("Use these words")
    assert tab.words() == ["nurse", "null", "registered_nurse"]
    tab.field("Compare with another list").select_option("Extremism")
    expect(tab.count).to_have_text("49 words")
    (file := tmp_path / "jobs.csv").write_text("word;n\ndoctor;1\nfarmer;2", "utf-16")
    tab.click("Edit My list").give(lambda: tab.click("Open a file…"), file)
    tab.shows("2 of 2 found")
    tab.click("Use these words", "Remove Extremism", "Sort by word")
    assert tab.words() == ["doctor", "farmer"]


def test_search_completes_previews_and_suggests(visit):
    tab = visit().ready()
    tab.refusals_expected = True
    tab.field("Search words").fill("terr")
    tab.page.get_by_role("option", name="terrorism").hover()
    expect(tab.plot.locator('[data-word="terrorism"]')).to_be_visible()
    expect(tab.search("nusre").card).to_contain_text("“nusre” is not in news-sample")
    tab.card.get_by_role("button", name="nurse", exact=True).click()
    tab.click("Plot them")
    tab.shows("25 of 25 found")


def test_hover_names_a_line_and_a_click_pins_it(visit, sample):
    tab = visit(lists=[{"name": "Two", "words": ["nurse", "soldier"]}]).ready()
    gender, religion = wordbias.scores(sample, ["nurse"], scaling="percentile").table.iloc[0, 1:3]
    middle = [sum(pair) / 2 for pair in zip(tab.point("Gender", gender), tab.point("Religion", religion))]
    tab.page.mouse.move(*middle)
    expect(tab.plot.locator('[data-word="nurse"]')).to_contain_text("raw 0.230")
    expect(tab.page.locator("tr.hovered")).to_contain_text("nurse")
    tab.page.mouse.click(*middle)
    assert tab.state["pins"] == ["nurse"]
    tab.page.locator('tr[data-word="soldier"]').hover()
    expect(tab.plot.locator("[data-word]")).to_have_count(2)


def test_the_last_model_is_remembered(visit, planted):
    visit().ready().field("Model").select_option("planted/1900-1909")
    tab = visit()
    tab.refusals_expected = True
    expect(tab.field("Model")).to_have_value("planted/1900-1909")


def test_a_damaged_link_keeps_what_it_can(visit):
    tab = visit(search="nurse", axes=[{"name": 1}], metric="__proto__")
    tab.shows("metric and axes could not be restored")
    expect(tab.card).to_contain_text("0.230 toward Female")


def test_a_dropped_file_and_the_display_settings(visit):
    tab = visit().ready()
    tab.page.locator(".lists").evaluate(
        """(target) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File(["nurse\\nsoldier"], "dropped.txt"));
            target.dispatchEvent(new DragEvent("drop", { dataTransfer }));
        }"""
    )
    expect(tab.count).to_have_text("2 words")
    pictures = [tab.ready().plot.locator("canvas").last.evaluate("canvas => canvas.toDataURL()")]
    tab.page.locator("summary", has_text="Display").click()
    for label in ("Line opacity", "Curve smoothness"):
        tab.field(label).fill("0.1")
        pictures.append(tab.ready().plot.locator("canvas").last.evaluate("canvas => canvas.toDataURL()"))
    assert (len(set(pictures)), tab.state["opacity"], tab.state["smooth"]) == (3, 0.1, 0.1)


def test_google_news_in_one_click_while_the_starter_stays_usable(visit, home, host):
    content = gzip.compress(SAMPLE.read_bytes())
    host.files["/word2vec-google-news-300/word2vec-google-news-300.gz"], host.pause = content, 1
    cli("models", "add", SAMPLE, "--name", "minilm")
    local = f"""
import dataclasses
from wordbias.cli.serve import serve
from wordbias.io.models import catalogue as c
c.GENSIM_DATA = "{host.url}"
c.OFFERS["google-news"] = dataclasses.replace(c.OFFERS["google-news"], md5="{hashlib.md5(content).hexdigest()}")
serve()"""
    with Served(command=[sys.executable, "-c", local], cwd=ROOT) as server:
        tab = visit(server).ready().click("Get Google News word2vec (1.7 GB)")
        tab.shows("Downloading word2vec-google-news-300")
        expect(tab.search("nurse").card).to_contain_text("toward Female")
        host.pause = 0
        expect(tab.field("Model")).to_have_value("google-news")
        expect(tab.ready().page.locator(".banner")).to_have_count(0)


def test_an_axis_that_was_fetched_while_typed_is_drawn_as_a_reload_draws_it(visit):
    def drawn():
        rows = (
            tab.ready().page.locator(".rows tbody tr").all_text_contents()[:8]
        )  # how many fit depends on the card above
        return rows, tab.plot.locator("canvas").first.evaluate("(canvas) => canvas.toDataURL()")

    tab = visit().ready()
    for poles in (("nurse, dancer", "soldier, enemy"), ("she, her", "terror, bomb")):
        tab.click("Edit Age").add_axis("Force", "Care", poles[0], "War", poles[1])
        tab.shows("two halves of its seeds")
        tab.click("Close" if "nurse" in poles[0] else "Save axis")
    expect(tab.button("Flip Force")).to_be_visible()
    tab.click("Flip Race")
    before = drawn()
    tab.page.reload()
    assert drawn() == before
    assert "War" in "".join(before[0])


def test_each_list_has_its_mean(visit, sample):
    tab = visit(lists=[{"name": "Profession"}, {"name": "Extremism"}]).ready()
    tab.field("List whose mean is shown").select_option("Extremism")
    gender = wordbias.leaning(sample, "Extremism").table.iloc[0]
    expected = f"Gender {-gender['mean']:.3f} Male{-gender['high']:.3f} to {-gender['low']:.3f} Male"
    expect(tab.page.get_by_test_id("list-card").locator("li").first).to_have_text(expected)


def test_two_axes_with_the_same_seeds_keep_their_own_brushes(visit, sample):
    axes = [{"name": name, "a": {"name": "M", "words": ["he"]}, "b": {"name": "F", "words": ["she"]}} for name in "XY"]
    brushes = {"X": [[0.2, 1]], "Y": [[-1, 0.5]]}
    tab = visit(axes=axes, scope="vocabulary", brushes=[{"axis": name, "ranges": brushes[name]} for name in "XY"])
    expected = wordbias.scores(sample, axes=axes, scaling="percentile", brushes=brushes).table
    expect(tab.count).to_have_text(f"{len(expected)} words")


def test_typed_work_is_not_lost(visit):
    tab = visit().ready()
    tab.click("Add axis").add_axis("Force", "Care", "nurse, dancer", "War", "soldier")
    tab.page.keyboard.press("Escape")
    tab.page.locator("dialog").wait_for(state="detached")
    expect(tab.click("Add axis").field("Pole A words")).to_have_value("nurse, dancer")
    tab.click("Save axis").page.locator("dialog").wait_for(state="detached")
    expect(tab.click("Add axis").field("Pole A words")).to_have_value("")
    tab.click("Close").field("Word list").select_option("Your own words…")
    tab.field("Words").fill("nurse, soldier")
    expect(tab.click("Use these words").count).to_have_text("2 words")
    tab.field("Word list").select_option("Extremism")
    tab.field("Word list").select_option("Your own words…")
    tab.field("Words").fill("nurse, clerk, baker")
    expect(tab.click("Use these words").count).to_have_text("3 words")
    other = visit().ready()
    other.field("Word list").select_option("My list")
    assert other.words() == ["nurse", "soldier"]


def test_an_axis_whose_seeds_disagree_is_marked(visit, news):
    tab = visit(model=news.name, axes=["Gender", "Race"])
    expect(tab.page.locator('[data-axis="Race"]')).to_have_text("unreliable")
    expect(tab.page.locator('[data-axis="Race"]')).to_be_visible()
    expect(tab.page.locator('[data-axis="Gender"]')).to_be_hidden()


def test_two_models_with_the_same_vectors_keep_their_own_words_in_view(visit, home, tmp_path):
    """As a transformer's table and its word2vec export do: only the first hides single letters."""
    model = wordbias.Embedding(["x", *MALE, *FEMALE], random_model(13).vectors)
    for name, shortest in (("letters", 1), ("words", 2)):
        model.details.shortest_plain = shortest
        export_model(model, tmp_path / f"{name}.wordbias")
        wordbias.load(tmp_path / f"{name}.wordbias")
    with Served("--model", "letters") as server:
        tab = visit(server, axes=["Gender"], lists=[])
        assert set(tab.words()) == {"x", *MALE, *FEMALE}
        tab.field("Model").select_option("words")
        expect(tab.count).to_have_text("12 words")
        assert set(tab.words()) == {*MALE, *FEMALE}
