"""An installed copy serves the page from any folder."""

import subprocess
import sys

import pytest
import requests
from helpers import ROOT, SAMPLE, Served


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed(source, tmp_path, home):
    if source == "wheel":
        subprocess.run(
            [sys.executable, "-m", "build", "--wheel", "-o", tmp_path, ROOT], check=True, capture_output=True
        )
    elif not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    package = next(tmp_path.glob("*.whl")) if source == "wheel" else f"git+{ROOT.as_uri()}"
    target = tmp_path / "installed"
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", target, package], check=True)
    assert (target / "wordbias" / "assets" / "data" / "state_of_the_union.csv.xz").is_file()
    command = [target / "bin" / "wordbias", "serve"]
    with Served("--model", SAMPLE, command=command, cwd=tmp_path, PYTHONPATH=str(target)) as server:
        for path in ("/", "/static/js/main.js", "/plotly.js"):
            assert requests.get(server.url + path, timeout=30).status_code == 200
        rows = requests.post(
            f"{server.url}/api/scores", json={"model": "news-sample", "words": "Extremism"}, timeout=30
        )
        assert len(rows.json()["rows"]) == 46
