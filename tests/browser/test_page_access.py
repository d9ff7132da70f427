"""Every view passes axe-core and fits its window, and the main job can be done by keyboard."""

import pytest
from helpers import JOBS, ROOT, names, planted_corpus, until
from playwright.sync_api import expect

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
# The control panel is drawn anew once the words have been looked up in the view's own model.
FITTED = """async () => {
    const { fitted } = await import("/static/js/fit.js");
    const { modelInUse } = await import("/static/js/shelf.js");
    return fitted()?.state.model === modelInUse();
}"""
STATE = {
    "lists": [{"name": "Jobs", "words": JOBS}],
    "search": "nurse",
    "brushes": [{"axis": "Gender", "ranges": [[0, 1]]}],
    "trend": {"series": "planted"},
    "change": {"a": "planted/1900-1909", "b": "planted/1930-1939"},
    "validate": {
        "table": {"name": "t", "columns": ["word", "x"], "rows": [[job, str(at)] for at, job in enumerate(JOBS)]}
    },
}
STEPS = ["Explore", "Evidence", "Intersections", "Association tests", "Your own test", "Axis health", "Outside data"]
STEPS += ["Trends", "Between two models", "Usage change", "Models", "Explore", "Edit Gender"]


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 1280), ("light", 375), ("dark", 375)])
def test_axe(visit, planted, tmp_path, scheme, width):
    tab = visit(**STATE)
    tab.page.emulate_media(color_scheme=scheme)
    tab.page.set_viewport_size({"width": width, "height": 720})
    tab.page.evaluate(AXE.read_text())
    found = {}
    for step in STEPS:
        tab.click(step)
        if step == "Models":
            tab.give(lambda: tab.click("Choose a corpus…"), planted_corpus(tmp_path / "letters.csv", 20))
            tab.shows("Train a model for each of")
        if step == "Edit Gender":  # enough for its report to scroll, in any font
            tab.field("Pole A words").fill(", ".join(["he", *names(200)]))
            tab.shows("of 201 found")
        tab.ready().page.mouse.move(0, 0)
        for violation in tab.page.evaluate("axe.run({preload: false})")["violations"]:
            found[step, violation["id"]] = [node["html"][:150] for node in violation["nodes"][:3]]
        assert tab.page.evaluate("document.documentElement.scrollWidth") <= width, step
    assert found == {}


def test_keyboard_alone(visit):
    tab = visit().ready()
    keyboard = tab.page.keyboard

    def reach(control):
        for _ in range(200):
            keyboard.press("Tab")
            if control.evaluate("control => control === document.activeElement"):
                return
        raise AssertionError(f"{control} cannot be reached")

    reach(tab.field("Word list"))
    keyboard.type("Ex")
    expect(tab.count).to_have_text("46 words")
    reach(tab.ready().button("Islam"))
    keyboard.press("Enter")
    expect(tab.count).not_to_have_text("46 words")
    keyboard.press("Control+z")
    expect(tab.count).to_have_text("46 words")
    reach(tab.field("Search words"))
    keyboard.type("nurs")
    expect(tab.page.get_by_role("option", name="nurse", exact=True)).to_be_visible()
    keyboard.press("ArrowDown")
    keyboard.press("Enter")
    expect(tab.card).to_contain_text("toward Female")
    for name in ("Evidence", "Intersections"):
        reach(tab.button(name))
        keyboard.press("Enter")
        tab.ready()
    reach(tab.page.locator("td .link:visible").first)
    keyboard.press("Enter")
    tab.shows("independent axes would give")


@pytest.mark.parametrize("width", [1280, 375])
def test_tab_reaches_every_control_of_every_view(visit, planted, width):
    tab = visit(**STATE)
    tab.page.set_viewport_size({"width": width, "height": 720})
    tab.page.evaluate('addEventListener("focusin", (event) => (event.target.reached = true))')
    controls = """[...document.querySelectorAll("button, select, input, textarea, summary")]
        .filter((each) => each.checkVisibility() && !each.disabled)"""
    for view in ("Explore", "Evidence", "Trends", "Usage change", "Models"):
        tab.button(view).press("Enter")
        tab.ready()
        until(lambda: tab.page.evaluate(FITTED))
        for _ in range(tab.ready().page.evaluate(f"{controls}.length") + 25):
            tab.page.keyboard.press("Tab")
        assert tab.page.evaluate(f"{controls}.filter((each) => !each.reached).map((each) => each.outerHTML)") == []
