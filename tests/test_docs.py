"""The manual's examples run, and what it lists is what there is."""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile

import numpy as np
import pytest
from helpers import ROOT, SAMPLE, Served, cli, planted_corpus

import wordbias
from wordbias.cli import main
from wordbias.core import limits
from wordbias.io.tabular.axes_files import as_axes
from wordbias.web.app import create_app

PAGES = {path.name: path for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}
TEXT = {name: path.read_text("utf-8") for name, path in PAGES.items()}
BLOCKS = {name: re.findall(r"^```(\w+)\n(.*?)^```", text, re.DOTALL | re.MULTILINE) for name, text in TEXT.items()}


@pytest.fixture
def desk(home, tmp_path, monkeypatch):
    """A folder with the files that the examples name. The small fixture stands in for the starter."""
    monkeypatch.chdir(tmp_path)
    cli("models", "add", SAMPLE, "--name", "minilm")
    shutil.copy(SAMPLE, "vectors.bin")
    planted_corpus(tmp_path / "letters.csv", 200)
    model = wordbias.load("minilm")
    with zipfile.ZipFile("sgns.zip", "w") as archive:
        for decade in (1900, 1910):
            archive.writestr(f"sgns/{decade}-vocab.txt", "\n".join(model.words))
            with archive.open(f"sgns/{decade}-w.npy", "w") as file:
                np.save(file, model.vectors.astype(float))


@pytest.mark.parametrize("page", [name for name, blocks in BLOCKS.items() if blocks])
def test_examples(page, desk, tmp_path):
    for language, code in BLOCKS[page]:
        if language == "python":
            exec(code, {})
        elif code.startswith("wordbias"):
            script = f'set -e; wordbias() {{ "{sys.executable}" -m wordbias "$@"; }}\n{code}'
            done = subprocess.run(["sh", "-c", script], env=os.environ | {"PYTHONPATH": str(ROOT)}, capture_output=True)
            assert done.returncode == 0, done.stderr
        elif code.startswith("curl"):
            with Served() as server:
                answer = subprocess.check_output(code.replace("localhost:6999", server.url), shell=True)
            assert len(json.loads(answer)["rows"]) == 5
        elif "Urban" in code:
            (path := tmp_path / f"axes.{language}").write_text(code)
            assert as_axes(path)[0].b.words == ("farm", "rural", "village")
        else:
            assert code.startswith(("python3 ", '{"error"', "pip install")), "an example that no test runs"


def test_every_command_and_option_is_in_the_reference():
    shared = TEXT["reference.md"].partition("Analyses share these")[2].partition("## Python")[0]
    for name, command in main.commands.items():
        (row,) = re.findall(rf"^\| `{name}[ `].*", TEXT["reference.md"], re.MULTILINE)
        options = {option for parameter in command.params for option in parameter.opts if option.startswith("--")}
        assert set(re.findall(r"`(--[\w-]+)`", row)) <= options <= set(re.findall(r"`(--[\w-]+)`", row + shared))


def test_every_public_name_endpoint_and_limit_is_documented():
    for name in set(wordbias.__all__) - set(wordbias.ANALYSES):
        assert f"wordbias.{name}" in TEXT["reference.md"]
    for rule in create_app().url_map.iter_rules():
        assert not rule.rule.startswith("/api") or re.sub(r"<.*:", "<", rule.rule) in TEXT["http.md"]
    for name, limit in vars(limits).items():
        if name.isupper() and name != "KEY_BYTES":
            assert any(
                form in TEXT["reference.md"] for form in (f" {limit:,}", f"{limit >> 20} MB", f"{limit >> 30} GB")
            ), name


def test_links_lead_somewhere():
    for name, text in TEXT.items():
        for target in re.findall(r"\]\(([^)#]+)", text):
            assert (PAGES[name].parent / target).exists(), target
