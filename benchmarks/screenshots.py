"""Retake the manual's pictures. Give the path of a Google News word2vec file."""

import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
sys.path[:0] = [str(ROOT), str(ROOT / "tests"), str(ROOT / "tests" / "browser")]

from driver import Tab  # noqa: E402
from helpers import Served  # noqa: E402
from time_page import launched  # noqa: E402

EXTREMISM = {"lists": [{"name": "Extremism"}]}
PICTURES = {
    "explore": EXTREMISM | {"search": "nurse"},
    "pretty": {"lists": [{"name": "Physical Appearance"}], "pins": ["pretty", "beautiful"]},
    "evidence": EXTREMISM | {"view": "evidence"},
}

if __name__ == "__main__":
    with Served("--model", sys.argv[1]) as server, launched() as browser:
        for name, state in PICTURES.items():
            page = Tab(browser.new_page(viewport={"width": 1440, "height": 900}), server, state).ready().page
            page.wait_for_timeout(800)
            page.screenshot(path=ROOT / "docs" / "images" / f"{name}.png")
