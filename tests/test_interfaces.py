"""Library, command line and HTTP give the same numbers, and the code that the page shows reproduces them."""

import inspect
import io
import json
import os
import subprocess
import sys

import pandas as pd
import pytest
from helpers import JOBS, ROOT, cli

import wordbias
from wordbias.studies.arguments import kind_of

MODEL, PAIR = {"model": "news-sample"}, {"a": "planted/1900-1909", "b": "planted/1930-1939"}
ODD = {
    "name": "It's $HOME",
    "a": {"name": "-x", "words": ["he", "`id`", "man"]},
    "b": {"name": "END", "words": ["she", "woman"]},
}
FIGURES = {"name": "figures.csv", "columns": ["word", "x"], "rows": [[word, f"{at}.5"] for at, word in enumerate(JOBS)]}
REQUESTS = {
    "scores": MODEL
    | {
        "words": {"Extremism": "Extremism", "Mine": ["nurse", "=1+1"]},
        "scaling": "percentile",
        "axes": ["Gender", ODD],
        "highlight": ["nurse"],
        "brushes": {"Gender": [[-1, -0.2], [0.5, 1]]},
        "with_raw": True,
    },
    "word": MODEL | {"word": "nurse", "metric": "effect", "seed": 3},
    "leaning": MODEL | {"words": {"Profession": "Profession"}, "vocabulary": "all"},
    "intersect": MODEL | {"poles": ["Gender:Male", "Islam"], "threshold": 0.4, "robust": True},
    "weat": MODEL | {"x": {"Typed": "nurse, teacher; dancer"}, "y": "Arts", "a": "Male terms", "b": "Female terms"},
    "axes": MODEL | {"axes": ["Gender", "Age"], "metric": "pairwise"},
    "validate": MODEL | {"table": FIGURES, "axis": "Gender"},
    "trend": {"series": "planted", "words": JOBS, "axis": ["Gender"], "drop": ["1910-1919"], "highlight": ["hammer"]},
    "compare": PAIR | {"axis": "Gender", "scaling": "minmax"},
    "change": PAIR | {"method": "local", "k": 12, "stop_words": ["hammer"]},
    "usage": PAIR | {"word": "nurse", "min_count": 0},
    "stability": PAIR | {"against": "k"},
    "evaluate": PAIR | {"table": FIGURES},
}


def test_every_analysis_is_covered():
    assert list(REQUESTS) == list(wordbias.ANALYSES)


@pytest.mark.parametrize("name", REQUESTS)
def test_three_interfaces_agree(name, client, sample, planted, tmp_path):
    answer = client.post(f"/api/{name}?charts", json=REQUESTS[name]).json
    over_http = pd.DataFrame(answer["rows"])
    assert len(over_http) > 0
    code = client.post(f"/api/{name}?code", json=REQUESTS[name]).json

    exec(code["python"], scope := {})
    result = scope["result"]
    pd.testing.assert_frame_equal(result.table, over_http, check_dtype=False, rtol=0, atol=0)
    assert [result.figure(chart).layout.title.subtitle.text for chart in result.charts] == [
        chart["layout"]["title"]["subtitle"]["text"] for chart in answer["charts"].values()
    ]

    shell = f'wordbias() {{ "{sys.executable}" -m wordbias "$@"; }}\n{code["shell"]}'
    piped = subprocess.run(
        ["sh", "-c", shell], cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(ROOT)}, capture_output=True
    )
    assert piped.returncode == 0, piped.stderr
    from_shell = pd.read_csv(io.BytesIO(piped.stdout), keep_default_na=False)
    if name == "weat":  # a list in a file takes the file's name
        from_shell[["test", "x"]] = over_http[["test", "x"]]
    pd.testing.assert_frame_equal(from_shell, over_http, check_dtype=False, rtol=1e-14, atol=0)


@pytest.mark.parametrize("name", wordbias.ANALYSES)
def test_no_field_that_could_be_a_path_passes_unconverted(name):
    function = getattr(wordbias, name)
    for parameter in inspect.signature(function).parameters.values():
        assert "PathLike" not in str(parameter.annotation) or kind_of(function, parameter.name) != "plain"


def test_output_formats(sample, tmp_path):
    arguments = ["scores", "--model", sample.name, "--words", "nurse,zzz", "--axes", "Gender"]
    piped = cli(*arguments)
    assert piped.stdout.startswith("word,Gender\nnurse,0.23033")
    assert "Missing: zzz" in piped.stderr
    assert "metric: cosine" in piped.stderr
    assert cli(*arguments, "--format", "table").stdout.split() == ["word", "Gender", "nurse", "0.2303"]
    assert {"rows", "settings", "notices"} <= json.loads(cli(*arguments, "--format", "json").stdout).keys()
    for name in ("out.csv", "out.xlsx", "out.json"):
        assert cli(*arguments, "-o", tmp_path / name).stdout == ""
        assert wordbias.read_words(tmp_path / name) == ["nurse"]
    assert (tmp_path / "out.csv").read_bytes().startswith(b"\xef\xbb\xbf")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--metric", "cos"], "Choose from: cosine"),
        (["--vocabulary", "0"], "whole number"),
        (["--axes", "lost.csv"], "no file lost.csv"),
        (["--words", "\x1b[2Jzzz"], "Missing: \\x1b[2Jzzz"),
        (["--words", "extremsim"], "Did you mean the built-in list Extremism?"),
        (["-o", "figure.png"], "not .png"),
        (["-o", "no/such/folder.csv"], "no folder"),
    ],
)
def test_bad_input_is_one_plain_message(sample, arguments, cause):
    result = cli("scores", "--model", sample.name, *arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr.splitlines()[-1]


def test_help_imports_nothing_heavy():
    code = "import sys, wordbias.cli; print([name for name in ('numpy', 'pandas', 'flask') if name in sys.modules])"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True) == "[]\n"
