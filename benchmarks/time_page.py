"""The Explore view in Chromium, against Plotly's parallel coordinates in the same browser."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median

import inputs
from helpers import Served
from measure import figure, ratio, seconds
from playwright.sync_api import Browser, Page, sync_playwright
from scipy.spatial.distance import cosine

from tests.run import chromium
from wordbias.figures.script import plotly_script

PAINTED = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
WATCH = f"""window.drawn = () => new Promise((done) => new MutationObserver((_, watcher) => {{
    if (document.querySelector("[data-testid=plot]")?.ariaBusy !== "false") return;
    watcher.disconnect();
    {PAINTED}.then(() => done(performance.now() / 1000));
}}).observe(document, {{ subtree: true, attributeFilter: ["aria-busy"] }}));
window.opened = drawn();"""
DRAW = """async () => {
    const load = (name) => import(`/static/js/explore/${name}.js`);
    const [{ drawDensity }, { Geometry }, { drawn }] = await Promise.all(["density", "geometry", "scene"].map(load));
    const context = Object.assign(document.createElement("canvas"), { width: 840, height: 700 }).getContext("2d");
    const columns = drawn().vocabulary.columns.map((column) => column.slice());
    const start = performance.now();
    drawDensity(context, new Geometry(drawn(), 840, 700, [], 0.5), columns, null, { colour: "#888888", opacity: 0.3 });
    context.getImageData(0, 0, 1, 1);
    return (performance.now() - start) / 1000;
}"""
BRUSH = f"""async (axis) => {{
    const strip = document.querySelector(`.axis [data-brush="${{axis}}"]`), box = strip.getBoundingClientRect();
    const times = [];
    const at = (type, share) => new PointerEvent(type, {{ bubbles: true, clientY: box.top + share * box.height }});
    strip.dispatchEvent(at("pointerdown", 0));
    for (let step = 1; step <= 40; step++) {{
        const start = performance.now();
        dispatchEvent(at("pointermove", step / 50));
        await {PAINTED};
        times.push((performance.now() - start) / 1000);
    }}
    dispatchEvent(at("pointerup", 0.8));
    await {PAINTED};
    return times;
}}"""
PLOTLY = f"""async () => {{
    const dimensions = [..."abcde"].map((label) => ({{ label, values: Array.from({{ length: 50000 }}, Math.random) }}));
    const plot = document.body.appendChild(document.createElement("div"));
    // Its lines are drawn over many frames. Reading a pixel waits for each, and idle frames mark the end.
    const timed = async (work) => {{
        const start = performance.now();
        await work();
        let end = performance.now();
        for (let idle = 0; idle < 15; idle++) {{
            const before = performance.now();
            await {PAINTED};
            for (const canvas of plot.querySelectorAll("canvas")) {{
                const gl = canvas.getContext("webgl");
                gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
            }}
            if (performance.now() - before > 60) [idle, end] = [0, performance.now()];
        }}
        return (end - start) / 1000;
    }};
    return [
        await timed(() => Plotly.newPlot(plot, [{{ type: "parcoords", dimensions }}], {{ width: 840, height: 700 }})),
        await timed(() => Plotly.restyle(plot, {{ "dimensions[0].constraintrange": [[0.5, 1]] }})),
    ];
}}"""


@contextmanager
def launched() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-component-update", "--enable-unsafe-swiftshader"]
        yield playwright.chromium.launch(executable_path=chromium(), args=flags)


def opened(browser: Browser, url: str) -> tuple[Page, float]:
    """A tab with an empty cache, and the seconds from navigation to the painted plot."""
    page = browser.new_page(viewport={"width": 1440, "height": 900})
    page.add_init_script(WATCH)
    page.goto(url, wait_until="commit")
    return page, page.evaluate("opened")


def change(page: Page, code: str) -> float:
    """The seconds from running `code` in the page to the painted plot."""
    return page.evaluate(
        f"async () => {{ const start = performance.now() / 1000, done = drawn(); {code}; return await done - start; }}"
    )


def _frames(page: Page) -> list[float]:
    return [time for axis in ("Gender", "Religion") for time in page.evaluate(BRUSH, axis)]


def _add_axis(page: Page, poles: list[list[str]], pause: bool) -> float:
    """With `pause`, the click waits for the dialog's verdict on the seeds, by when their scores have been fetched."""
    page.get_by_role("button", name="Add axis").click()
    page.get_by_label("Pole A words").fill(", ".join(poles[0]))
    page.wait_for_timeout(1500)
    fill = f"""const box = document.querySelectorAll("dialog textarea")[1];
        box.value = {json.dumps(", ".join(poles[1]))}; box.dispatchEvent(new Event("input", {{ bubbles: true }}))"""
    if pause:
        page.evaluate(fill)
        page.get_by_text("two halves of its seeds").wait_for()
    taken = change(page, f'{"" if pause else fill}; document.querySelector("dialog .primary").click()')
    change(page, """document.querySelector('[aria-label="Delete A–B"]').click()""")
    return taken


def run() -> None:
    small, large = inputs.model(50_000), inputs.model(1_000_000)
    with Served("--model", small.name) as server, launched() as browser:
        page = browser.new_page()
        page.add_script_tag(content=plotly_script())
        plotly_draw, plotly_brush = page.evaluate(PLOTLY)
        page.close()
        times = []
        for _ in range(5):
            page.close()
            page, taken = opened(browser, server.url)
            times.append(taken)
        sent = page.evaluate("performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)")
        ratio("Draw 50,000 words", median(page.evaluate(DRAW) for _ in range(5)), "Plotly", plotly_draw, 50)
        ratio(
            "Open the page",
            median(times),
            "Plotly's draw",
            plotly_draw,
            14,
            f"{sent / 1e6:.2f} MB sent; first {times[0]:.2f} s",
        )
        page.get_by_role("button", name="Whole vocabulary").click()
        frames = _frames(page)
        ratio("Brush frame", median(frames), "Plotly", plotly_brush, 200, f"slowest of 80: {max(frames):.3f} s")

        page.get_by_role("button", name="Clear", exact=True).click()
        poles = small.words[2000:2010], small.words[3000:3010]
        added, hurried = (
            median(_add_axis(page, [words[at:] for words in poles], pause) for at in starts)
            for pause, starts in ((True, (0, 1, 2)), (False, (3, 4, 5)))
        )
        a, b = (small.vectors[small.lookup(words).rows].mean(axis=0) for words in poles)
        loop = seconds(lambda: [cosine(word, a) - cosine(word, b) for word in small.vectors])
        ratio(
            "Add an axis, click to drawn",
            added,
            "a SciPy loop",
            loop,
            10,
            f"clicked as the typing ends: {hurried:.3f} s",
        )
        page.close()

        for model in (large, inputs.model(3_000_000)):
            model.vectors.sum()  # so that the disk is not timed
            page, taken = opened(browser, f"{server.url}/#model={model.name}&vocabulary=all&scope=vocabulary")
            figure(f"Open {len(model):,} words, scores not cached", f"{taken:.2f} s")
            many = _frames(page)
            if model is large:
                ratio("Brush frame, 1,000,000 words", median(many), "our own 50,000", median(frames), 0.25)
            else:
                figure("Brush frame, 3,000,000 words", f"{median(many):.3f} s")
            page.close()
