"""Every other feature through library, command line and page, on 50,000 words in view and on 500,000.

The library and the page are timed on first use, with nothing cached. A command's time is its whole process.
"""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import inputs
import psutil
import requests
from helpers import Served
from measure import figure, process, seconds
from playwright.sync_api import Page
from time_page import PAINTED, change, launched, opened

import wordbias
from wordbias.core.view import View
from wordbias.studies.reproduce import reproduce

SET = 'const { set } = await import("/static/js/store.js"); set(%s)'


def _settled(page: Page, state: dict[str, Any]) -> float:
    """The seconds until every result and chart in sight is drawn."""
    busy = '[...document.querySelectorAll("[aria-busy=true]")].some((each) => each.offsetParent)'
    wait = f"do {{ await {PAINTED}; await {PAINTED}; }} while ({busy})"
    steps = f"const start = performance.now(); {SET % json.dumps(state)}; {wait}"
    return page.evaluate(f"async () => {{ {steps}; return (performance.now() - start) / 1000; }}")


def _cases(model: wordbias.Embedding) -> dict[str, tuple[str, dict[str, Any], dict[str, Any]]]:
    """Each feature's analysis, its arguments, and the page's state that shows it."""
    poles = [{"name": f"Pole {at}", "words": model.words[2000 + 15 * at : 2015 + 15 * at]} for at in range(40)]
    axes = [{"name": f"Axis {at}", "a": poles[at], "b": poles[20 + at]} for at in range(20)]
    long = model.words[5000:15_000]
    table = {"columns": ["word", "x"], "rows": [[word, str(at)] for at, word in enumerate(long[:100])]}
    evidence = {"view": "evidence"}
    return {
        "Search a word": ("word", {"word": "nurse"}, {"search": "nurse"}),
        "20 axes": ("scores", {"axes": axes, "words": "Profession", "scaling": "percentile"}, {"axes": axes}),
        "A 10,000-word list": (
            "scores",
            {"words": long, "scaling": "percentile"},
            {"lists": [{"name": "Long", "words": long}]},
        ),
        "Robust words": ("scores", {"robust": True}, {"robust": True, "scope": "vocabulary"}),
        "Leaning": ("leaning", {"words": "Extremism"}, evidence),
        "Intersections": ("intersect", {}, evidence | {"evidence": "intersect"}),
        "Ten WEATs": ("weat", {"standard": True}, evidence | {"evidence": "weat"}),
        "Axis health": ("axes", {}, evidence | {"evidence": "axes"}),
        "Validate": ("validate", {"table": table}, evidence | {"evidence": "validate", "validate": {"table": table}}),
    }


def _command(analysis: str, fields: dict[str, Any]) -> float:
    shell = (
        f'cd "{inputs.SCRATCH}"; wordbias() {{ "$PYTHON" -m wordbias "$@"; }}\n' + reproduce(analysis, fields)["shell"]
    )
    (script := inputs.SCRATCH / "command.sh").write_text(shell)
    run = (
        "import os, sys; os.environ.update(PYTHON=sys.executable, PYTHONPATH=os.getcwd()); os.execvp('sh', "
        "['sh', sys.argv[1]])"
    )
    return process("-c", run, script)[0]


def _visitors(server: Served, model: wordbias.Embedding, size: int) -> None:
    def visit(number: int) -> None:
        for start in range(20_000 + 200 * number, 20_200 + 200 * number, 20):
            poles = {"A": model.words[start : start + 10], "B": model.words[start + 10 : start + 20]}
            body = {"model": model.name, "vocabulary": size, "scaling": "percentile", "axes": {"Own": poles}}
            requests.post(f"{server.url}/api/explore/columns", json=body, timeout=300).raise_for_status()

    with ThreadPoolExecutor(30) as pool:
        taken = seconds(lambda: list(pool.map(visit, range(30))))
    memory = psutil.Process(server.process.pid).memory_info()
    private = (memory.rss - getattr(memory, "shared", 0)) / 1e6
    figure("  30 visitors, 10 new axes each", f"{taken:.1f} s in all; the server then holds {private:.0f} MB private")


def run() -> None:
    figure("wordbias --help", f"{process('-m', 'wordbias', '--help')[0]:.2f} s")
    for size, model in ((50_000, inputs.model(50_000)), (500_000, inputs.model(1_000_000))):
        start, other = time.perf_counter(), inputs.model(100_000).name
        with Served("--model", model.name) as server, launched() as browser:
            figure(
                f"{size:,} words, start-up to listening",
                f"{time.perf_counter() - start:.2f} s, with the browser's launch",
            )
            url, shared = f"{server.url}/#vocabulary={size}", {"model": model.name, "vocabulary": size}
            for name, (analysis, fields, state) in _cases(model).items():
                function = getattr(wordbias, analysis)
                given = {"model": model.name} | fields if analysis in ("weat", "validate") else shared | fields
                for cache in (View.scale, View._all_robust, View.centre, View.reliability):
                    cache.cache_clear()
                library = seconds(lambda function=function, given=given: function(**given))
                page, _ = opened(browser, url)
                figure(
                    f"  {name}",
                    (
                        f"library {library:.2f} s, command {_command(analysis, given):.2f} s, page "
                        f"{_settled(page, state):.2f} s"
                    ),
                )
                page.close()

            page, _ = opened(browser, f"{url}&scope=vocabulary")
            for name, menu, item, work, arguments in (
                (
                    "Export every score",
                    "Export",
                    "Selection as CSV",
                    lambda shared=shared: wordbias.scores(**shared).encode("csv"),
                    ["scores"],
                ),
                (
                    "Standard audit",
                    "Study",
                    "Standard audit report",
                    lambda model=model, size=size: wordbias.report(model, vocabulary=size),
                    ["report", "-o", inputs.SCRATCH / "report.html"],
                ),
            ):
                page.locator("summary", has_text=menu).click()
                start = time.perf_counter()
                with page.expect_download(timeout=300_000):
                    page.get_by_role("button", name=item).click()
                in_page = time.perf_counter() - start
                command = process("-m", "wordbias", *arguments, "-m", model.name, "--vocabulary", size)[0]
                figure(f"  {name}", f"library {seconds(work):.2f} s, command {command:.2f} s, page {in_page:.2f} s")
            figure("  Switch model", f"page {change(page, SET % json.dumps({'model': other})):.2f} s")
            _visitors(server, model, size)
