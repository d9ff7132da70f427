"""Study files, reports and notebooks."""

import json
import socket
import sys
from contextlib import suppress

import pytest
import requests
from helpers import INPUTS, JOBS, SAMPLE, cli, random_model, until

import wordbias
from wordbias import InputError

STATE = {
    "model": "news-sample",
    "metric": "euclidean",
    "lists": [{"name": "<b>Jobs</b>", "words": [*JOBS, "</script>"]}],
    "opacity": 0.2,
}


@pytest.fixture
def saved(client, home, tmp_path):
    wordbias.load(SAMPLE)
    (path := tmp_path / "study.json").write_bytes(client.post("/api/study/save", json=STATE).data)
    return path


def test_a_study_holds_the_state_and_no_folder_of_this_machine(client, saved):
    opened = client.post("/api/study/open", data=saved.read_text().encode("utf-8-sig")).json
    assert opened["state"].items() >= STATE.items()
    assert opened["problems"] == []
    assert str(SAMPLE.parent) not in saved.read_text()


def test_another_machine_says_what_is_missing_or_differs_and_finds_the_model_by_content(saved, tmp_path, monkeypatch):
    before = wordbias.report(saved)
    monkeypatch.setenv("WORDBIAS_HOME", str(tmp_path / "elsewhere"))
    with pytest.raises(InputError, match="news-sample is missing here.*models add FILE --name news-sample"):
        wordbias.report(saved)
    cli("models", "add", INPUTS / "plain.txt", "--name", "news-sample")
    with pytest.raises(InputError, match="news-sample differs"):
        wordbias.report(saved)
    cli("models", "add", SAMPLE, "--name", "copy-of-news")
    assert wordbias.report(saved).replace("copy-of-news", "news-sample") == before


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[:-20], "not valid JSON"),
        (lambda text: text.replace('"wordbias_study": 1', '"wordbias_study": 2'), "newer WordBias"),
        (lambda text: text.replace('"seed": 0', '"seed": "0"'), "damaged: seed"),
        (lambda text: "[]", "not a WordBias study"),
    ],
)
def test_damaged_studies_are_refused(client, saved, damage, cause):
    assert cause in client.post("/api/study/open", data=damage(saved.read_text())).json["error"]["message"]


def test_a_study_cannot_name_a_file(saved, tmp_path):
    (secret := tmp_path / "secret.csv").write_text("surgeon,1\nlawyer,2\nfarmer,3")
    study = json.loads(saved.read_text())
    study["state"]["validate"] = {"table": str(secret)}
    saved.write_text(json.dumps(study))
    assert "surgeon, lawyer" not in wordbias.report(saved)


def test_the_report_follows_the_settings_and_keeps_words_as_text(saved, tmp_path):
    assert cli("report", saved, "-o", tmp_path / "report.html").exit_code == 0
    html = (tmp_path / "report.html").read_text("utf-8").partition("</main>")[0]
    assert "Under the euclidean metric, a word&#39;s score on an axis is its Euclidean distance" in html
    assert "Garg, N." in html
    assert "Gonen" not in html
    assert "<b>Jobs</b>" not in html
    assert "Missing: &lt;/script&gt;" in html


def test_the_standard_audit(news):
    html = wordbias.report(news)
    for part in (
        "Axis health",
        "How Adjectives leans",
        "Christianity and Black",
        "10. Young people",
        "1.8899",
        news.details.content_hash,
    ):
        assert part in html


def test_a_result_shows_as_table_and_figure_in_a_notebook(sample, monkeypatch):
    import plotly.io
    from IPython.core.interactiveshell import InteractiveShell
    from IPython.utils.capture import capture_output

    monkeypatch.setattr(plotly.io.renderers, "default", "plotly_mimetype")
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # the shell replaces it
    shell = InteractiveShell.instance()
    with capture_output() as captured:
        shell.display_formatter.format(wordbias.leaning(sample, {"<i>": JOBS}))
    table, figure = (output.data for output in captured.outputs)
    assert "<table" in table["text/html"]
    assert "<i>" not in table["text/html"]
    assert figure["application/vnd.plotly.v1+json"]["config"]["showSendToCloud"] is False


def test_explore_serves_a_model_in_memory_without_blocking(home):
    from gensim.models import KeyedVectors

    source = random_model()
    vectors = KeyedVectors(12)
    vectors.add_vectors(list(source.words), source.vectors)
    page = wordbias.explore(vectors, tab=False)
    shelf = requests.get(f"{page.url}/api/models", timeout=9).json()
    assert (shelf["default"], shelf["models"][0]["words"]) == ("gensim", 200)
    assert f'<iframe src="{page.url}"' in page._repr_html_()
    assert "frame-ancestors" not in requests.get(page.url, timeout=9).headers["Content-Security-Policy"]
    page.close()

    def closed():
        with suppress(ConnectionError), socket.create_connection(("127.0.0.1", int(page.url.rpartition(":")[2]))):
            return False
        return True

    assert until(closed)
    assert not (home / "models").exists()
