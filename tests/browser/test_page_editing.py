"""Changes of mind: typing from field to field, renaming, editing, undoing and coming back."""

import pytest
from helpers import JOBS, until
from playwright.sync_api import expect

MINE = [{"name": "Jobs", "words": JOBS}]
PAIR = {"a": "planted/1900-1909", "b": "planted/1930-1939"}
OWN_TEST = {"x": {"Jobs": JOBS}, "y": "Arts", "a": "Male terms", "b": "Female terms"}


def overtype(tab, text):
    tab.page.keyboard.press("Control+a")
    tab.page.keyboard.type(text, delay=60)


@pytest.mark.parametrize("how", ["Tab", "click"])
def test_typing_goes_on_in_the_next_field(visit, planted, how):
    def two_fields(tab, first, one, second, other):
        tab.ready().field(first).click()
        overtype(tab, one)
        tab.page.keyboard.press("Tab") if how == "Tab" else tab.field(second).click(delay=80)
        overtype(tab, other[0])
        tab.ready().page.keyboard.type(other[1:])  # the first field's result has arrived meanwhile
        tab.page.keyboard.press("Enter")
        return tab.ready().state

    tab = visit(brushes=[{"axis": "Gender", "ranges": [[0, 1]]}])
    state = two_fields(tab, "Gender range 1 from", "0.6", "Gender range 1 to", "0.9")
    assert state["brushes"][0]["ranges"] == [[0.6, 0.9]]
    state = two_fields(tab, "Gender range 1 from", "0.95", "Gender range 1 to", "0.98")  # past the other end
    assert state["brushes"][0]["ranges"] == [[0.95, 0.98]]
    tab = visit(view="change", change=PAIR)
    state = two_fields(tab, "Neighbours (k)", "9", "A ranked word's count is over", "12")
    assert state["change"] == PAIR | {"k": 9, "min_count": 12}
    tab = visit(view="trends", lists=MINE, trend={"series": "planted"})
    state = two_fields(tab, "Single words", "nurse", "Minimum count", "12")
    assert (state["trend"]["highlight"], state["trend"]["min_count"]) == (["nurse"], 12)


def test_the_click_that_ends_typing_counts(visit):
    tab = visit(view="evidence", evidence="intersect")
    tab.ready().field("Percentile").click()
    overtype(tab, "0.9")
    tab.field("Robust only").click(delay=80)
    expect(tab.ready().field("Robust only")).to_be_checked()
    assert (tab.state["intersect"], tab.state["robust"]) == ({"threshold": 0.9}, True)


def test_a_list_of_options_stays_open_after_typing(visit):
    tab = visit().ready()
    tab.field("Random seed").click()
    overtype(tab, "5")
    tab.field("Scaling").click(delay=80)
    expect(tab.ready().page.locator("select:open")).to_have_count(1)
    for key in ("ArrowDown", "Enter"):
        tab.page.keyboard.press(key)
    expect(tab.ready().field("Scaling")).to_have_value("minmax")
    assert (tab.state["seed"], tab.state["scaling"]) == (5, "minmax")


def test_a_redraw_that_waited_for_an_open_list_is_made_up(visit):
    tab = visit().ready()
    tab.field("Scaling").hover()
    tab.page.mouse.down()  # with no release, as the open list swallows it
    tab.page.evaluate('import("/static/js/store.js").then(({ set }) => set({ seed: 7 }))')
    tab.page.wait_for_timeout(300)
    expect(tab.page.locator("select:open")).to_have_count(1)
    tab.page.keyboard.press("Escape")
    expect(tab.field("Random seed")).to_have_value("7", timeout=10_000)


def test_a_field_shows_the_value_in_force(visit):
    tab = visit(seed=12).ready()
    tab.field("Random seed").click()
    overtype(tab, "-12\n")
    expect(tab.field("Random seed")).to_have_value("12")
    overtype(tab, "4")
    tab.brush("Gender", 0.2, 0.8)
    assert (tab.state["seed"], len(tab.state["brushes"])) == (4, 1)


def test_an_arriving_ranking_leaves_a_half_typed_word_alone(visit, planted):
    tab, asked = visit(view="models", change=PAIR), []
    tab.page.route("**/api/change?*", lambda route: asked.append(route), times=1)
    tab.click("Usage change").field("Look up a word").click()
    overtype(tab, "nur")
    until(lambda: tab.page.wait_for_timeout(10) or asked)[0].continue_()
    tab.shows("Neighbours of")
    tab.page.keyboard.type("se\n")
    tab.shows("Neighbours of “nurse”")


def test_a_range_stays_with_its_pole_when_the_poles_change_places(visit):
    tab = visit(lists=MINE, brushes=[{"axis": "Gender", "ranges": [[0.5, 1]]}])
    before, tab.refusals_expected = tab.words(), True  # half way, both poles have one name
    tab.click("Edit Gender")
    male, female = (tab.field(f"Pole {side} words").input_value() for side in "AB")
    tab.add_axis("Gender", "Female", female, "Male", male)
    expect(tab.click("Save axis").field("Gender range 1 from")).to_have_value("-1")
    assert tab.words() == before != []


def test_an_association_test_takes_typed_words_and_follows_its_list(visit):
    tab = visit(view="evidence", evidence="weat", lists=MINE, weat=OWN_TEST)
    tab.ready().field("Target Y words").click()
    overtype(tab, "soldier, mechanic")
    tab.field("Attribute A words").click(delay=80)
    overtype(tab, "he, him")
    tab.click("The ten standard tests").ready().click("Your own test", "Edit Jobs")
    tab.field("Words").fill("nurse, dancer")
    tab.field("Name").fill("Care")
    tab.click("Use these words").shows("Care / Target Y on Attribute A / Female terms")
    typed = {"y": {"Target Y": "soldier, mechanic"}, "a": {"Attribute A": "he, him"}}
    assert tab.state["weat"] == OWN_TEST | typed | {"x": {"Care": ["nurse", "dancer"]}}
    tab.click("The ten standard tests", "Edit Care").field("Words").fill("nurse, clerk")
    tab.click("Use these words").page.locator("dialog").wait_for(state="detached")
    assert tab.click("Your own test").state["weat"]["x"] == {"Care": ["nurse", "clerk"]}


def test_analyses_follow_a_renamed_axis_and_let_go_of_a_deleted_one(visit):
    def mentions(axis, pole):
        return {
            "intersect": {"poles": ["Gender:Female", f"{axis}:{pole}"]},
            "validate": {"axis": axis},
            "trend": {"axis": [axis]},
            "compare": {"axis": axis},
            "histogram": axis,
            "sort": axis,
        }

    tab = visit(view="evidence", evidence="intersect", **mentions("Economic", "Poor")).ready()
    before = tab.page.locator(".findings:visible").inner_text()
    tab.click("Edit Economic").field("Axis name").fill("Class")
    tab.field("Pole B name").fill("Needy")
    tab.click("Save axis").shows("Female and Needy")
    after = tab.ready().page.locator(".findings:visible").inner_text()
    assert after == before.replace("Poor", "Needy").replace("Economic", "Class")
    assert tab.state.items() >= mentions("Class", "Needy").items()
    assert "Class" not in str(tab.click("Delete Class").state)
    tab.page.keyboard.press("Control+z")
    assert tab.state["sort"] == "Class"
    tab.menu("More", "Restore the default axes")
    assert "Class" not in str(tab.state)


def test_the_next_visit_resumes_where_undo_or_back_led(visit):
    tab = visit().ready()
    for metric in ("euclidean", "pairwise", "effect"):
        tab.field("Metric").select_option(metric)
    expect(tab.click("Undo").field("Metric")).to_have_value("pairwise")
    expect(visit().click("Resume it").field("Metric")).to_have_value("pairwise")
    tab.page.evaluate("history.go(-2)")
    expect(tab.field("Metric")).to_have_value("euclidean")
    expect(tab.button("Undo")).to_be_disabled()
    expect(visit().click("Resume it").field("Metric")).to_have_value("euclidean")


def test_a_report_is_the_same_from_every_view(visit, planted, sample):
    brushes = [{"axis": "Religion", "ranges": [[0.5, 1]]}]
    tab = visit(model=sample.name, view="trends", lists=MINE, brushes=brushes, trend={"series": "planted"})
    tab.shows("found in 1930-1939")
    report = tab.download(lambda: tab.menu("Study", "Report of this study")).read_text("utf-8")
    assert "are selected: Religion 0.5 to 1 toward Islam" in report
    assert "Gender: Male, in news-sample" in report
    assert "Gender: Male (weak), in planted" in report


def test_a_trend_says_what_it_leaves_out(visit, planted):
    tab = visit(
        view="trends", lists=[*MINE, {"name": "Profession"}], trend={"series": "planted", "axis": ["Gender", "Age"]}
    )
    tab.shows("A trend follows one list, the first: Jobs.")
    tab.shows("Not drawn, for lack of usable seeds in every period: Age.")
