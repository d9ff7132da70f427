"""Guards, limits, faults and load."""

import bz2
import inspect
import shutil
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import numpy as np
import pytest
import requests
from helpers import INPUTS, NOWHERE, ROOT, SAMPLE, Served, as_text, axis, cli, names, planted_corpus, until
from test_interfaces import REQUESTS

import wordbias
from wordbias.analyses.shared.corpus_pair import CorpusPair
from wordbias.core import limits
from wordbias.core.progress import Task
from wordbias.io.models import library
from wordbias.studies import study
from wordbias.web import explore_routes
from wordbias.web.app import create_app

UPLOAD = "a" * 32


def ended(client, answer):
    assert answer.status_code == 202, answer.json
    return until(lambda: (job := client.get(f"/api/jobs/{answer.json['id']}").json)["state"] != "running" and job)


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "rebound.example"},
        {"Origin": "http://other.example"},
        {"Origin": "http://localhost:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_other_sites_are_refused(client, headers):
    answer = client.get("/api/models", headers=headers)
    assert (answer.status_code, list(answer.json)) == (403, ["error"])


def test_the_page_has_a_strict_policy(client):
    policy = client.get("/").headers["Content-Security-Policy"]
    assert "default-src 'none'; script-src 'self';" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe-inline" not in policy


def test_a_request_cannot_name_a_file_or_a_url(client, sample, tmp_path, host, monkeypatch):
    monkeypatch.setenv("HF_ENDPOINT", host.url)
    (secret := tmp_path / "secret.csv").write_text("nurse,1\ndoctor,2\nsoldier,3")
    for name in (str(SAMPLE), "../models/news-sample", "lab/encoder", "glove-twitter-100", host.url):
        assert client.post("/api/scores", json={"model": name}).status_code == 404
    for analysis, field in (("scores", "words"), ("scores", "axes"), ("validate", "table")):
        answer = client.post(f"/api/{analysis}", json={"model": sample.name, field: str(secret)})
        assert answer.status_code == 400
        assert "doctor" not in answer.text
    assert (
        client.post("/api/models/train", json={"upload": UPLOAD, "corpus": str(secret), "name": "x"}).status_code == 400
    )
    assert ended(client, client.post("/api/models/get", json={"name": f"{host.url}/x"}))["state"] == "failed"
    assert host.asked == []


def test_a_shared_server_is_read_only(sample):
    client = create_app("0.0.0.0").test_client()
    rules = client.application.url_map.iter_rules()
    own = [rule for rule in rules if rule.rule.startswith(("/api/models", "/api/uploads", "/api/jobs"))]
    changes = [rule for rule in own if "GET" not in rule.methods]
    assert len(changes) >= 8
    for rule in changes:
        path = rule.rule.replace("<upload>", UPLOAD).replace("<id>", UPLOAD)
        assert client.open(path, method=min(rule.methods - {"OPTIONS"}), json={"name": sample.name}).status_code == 403
    assert (
        client.post("/api/scores", json={"model": sample.name}, headers={"Host": "192.0.2.1:6999"}).status_code == 200
    )
    assert str(SAMPLE.parent) not in client.get("/").text


def test_uploads(client, home):
    for name in ("g4_sidecar.kv", "g4_sidecar.kv.vectors.npy"):
        client.put(f"/api/uploads/{UPLOAD}?name={name}", data=(INPUTS / name).read_bytes())
    assert ended(client, client.post("/api/models/add", json={"upload": UPLOAD}))["result"] == "g4_sidecar"
    assert list((home / "uploads").iterdir()) == []
    assert wordbias.load(INPUTS / "g4_sidecar.kv").name == "g4_sidecar"
    client.put(f"/api/uploads/{UPLOAD}?name=../../several.zip", data=(INPUTS / "several.zip").read_bytes())
    assert len(list((home / "uploads" / UPLOAD).iterdir())) == 1
    error = ended(client, client.post("/api/models/add", json={"upload": UPLOAD}))["error"]
    assert (error["option"], error["choices"]) == ("member", ["a.4d.txt", "b.4d.txt"])


@pytest.fixture
def held(monkeypatch):
    """Makes usage change wait for the event. The list gets an entry for each time that it starts."""
    release, calls, real = Event(), [], CorpusPair.overlap

    def slow(*arguments):
        calls.append(task := Task("Held"))
        while not release.wait(0.01):
            task.advance()
        return real(*arguments)

    monkeypatch.setattr(CorpusPair, "overlap", slow)
    yield release, calls
    release.set()


def test_a_job_ends_once_nobody_waits_for_it_also_on_a_shared_server(planted, held):
    client, body = create_app("0.0.0.0").test_client(), {"a": "planted/1900-1909", "b": "planted/1920-1929"}
    first, second = (client.post(f"/api/change?background={ticket}", json=body) for ticket in ("one", "two"))
    assert first.json["id"] == second.json["id"]
    for ticket in ("one", "one", "another"):
        assert client.delete(f"/api/tickets/{ticket}").status_code == 200
    assert client.post("/api/change?background=two", json=body).json["id"] == first.json["id"]
    client.delete("/api/tickets/two")
    assert ended(client, first)["state"] == "cancelled"
    assert ended(client, client.post("/api/change?background=another", json=body))["state"] == "cancelled"


def test_an_upload_has_one_job_at_a_time(client, home, tmp_path):
    client.put(f"/api/uploads/{UPLOAD}?name=c.csv", data=planted_corpus(tmp_path / "c.csv", 200).read_bytes())
    body = {"upload": UPLOAD, "epochs": 1000, "runs": 20}
    first, again, other = (client.post("/api/models/train", json=body | {"name": name}) for name in "aab")
    assert again.json["id"] == first.json["id"]
    assert "in use (Training a)" in other.json["error"]["message"]
    client.delete(f"/api/jobs/{first.json['id']}")
    assert ended(client, first)["state"] == "cancelled"


def test_running_out_of_memory_is_named(client, planted, monkeypatch):
    monkeypatch.setattr(CorpusPair, "overlap", lambda *_: np.empty(2**60, np.uint8))
    answer = client.post("/api/change?background", json={"a": "planted/1900-1909", "b": "planted/1930-1939"})
    assert (
        "needs more memory" in (ended(client, answer) if answer.status_code == 202 else answer.json)["error"]["message"]
    )


def test_long_work_becomes_a_job_that_can_be_cancelled_and_is_kept(client, planted, held):
    release, calls = held
    body = {"a": "planted/1900-1909", "b": "planted/1910-1919"}
    first = client.post("/api/change?background", json=body)
    assert client.post("/api/usage", json=body | {"word": "nurse"}).status_code == 200
    client.delete(f"/api/jobs/{first.json['id']}")
    assert ended(client, first)["state"] == "cancelled"
    second = client.post("/api/change?background", json=body)
    release.set()
    assert ended(client, second)["state"] == "done"
    calls.clear()
    assert (client.post("/api/change?background&limit=3", json=body).json["total"] > 3, calls) == (True, [])


def test_limits(client, sample, monkeypatch):
    assert client.post("/api/scores", data=b" " * (limits.REQUEST_BYTES + 1)).status_code == 413
    too_many = client.post("/api/scores", json={"model": sample.name, "words": names(limits.LIST_WORDS + 1)})
    assert "limit is 100,000" in too_many.json["error"]["message"]
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 10)
    assert client.put(f"/api/uploads/{UPLOAD}?name=a", data=b"x" * 11).status_code == 413


def test_a_word_stays_text_in_a_figure(client, sample):
    name = "<a href='x'>%{y} $x$"
    chart = client.post("/api/scores?chart=", json={"model": sample.name, "words": {name: ["nurse"]}}).json
    assert chart["data"][1]["name"] == "&lt;a href='x'&gt;%&#123;y} &#36;x&#36; (1)"


JUNK = [
    None,
    True,
    -1,
    0,
    1.5,
    10**30,
    "",
    "x",
    "\0",
    "all",
    [],
    [[]],
    [None],
    ["x"],
    [1],
    {},
    {"a": 1},
    {"": []},
    {"Gender": [[1, 0]]},
    {"rows": [1]},
    [{"name": 1}],
    "planted",
    "a" * 300,
]


@pytest.mark.parametrize(
    "name", [*REQUESTS, "explore/fit", "explore/columns", "explore/lookup", "explore/complete", "study/save", "report"]
)
def test_junk_in_any_field_is_answered_or_refused(client, sample, planted, name):
    client.application.testing = True
    good = REQUESTS.get(name) or {"model": sample.name}
    if name.startswith("explore"):
        fields = list(inspect.signature(getattr(explore_routes, name[8:])).parameters)
        good |= {
            key: value for key, value in {"axes": ["Gender"], "prefix": "n", "words": ["he"]}.items() if key in fields
        }
    else:
        fields = (
            list(inspect.signature(getattr(wordbias, name)).parameters)
            if name in REQUESTS
            else list(study.checked(good, ""))
        )
    random, statuses = np.random.default_rng(0), set()
    for field in fields:
        for at in random.permutation(len(JUNK))[: 1 if name == "report" else 9]:
            answer = client.post(f"/api/{name}?charts", json=good | {field: JUNK[at]})
            statuses.add(answer.status_code)
            assert answer.status_code == 200 or list(answer.json["error"]) == ["message", "option", "choices"]
    assert 400 in statuses
    assert statuses <= {200, 400, 404}


def test_a_busy_port_gets_a_plain_message():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = cli("serve", "--no-browser", "--port", taken.getsockname()[1])
    assert (result.exit_code, "is in use" in result.stderr) == (1, True)


def test_thirty_visitors_with_their_own_axes(sample):
    def visit(number):
        poles = sample.words[number : number + 6], sample.words[100 + number : 107 + number]
        body = {"model": sample.name, "axes": {"Test": {"Low": poles[0], "High": poles[1]}}, "scaling": "percentile"}
        expected = wordbias.scores(sample, axes=axis(*poles), scaling="percentile").table["Test"].to_numpy(np.float32)
        answers = (requests.post(f"{server.url}/api/explore/columns", json=body, timeout=60) for _ in range(5))
        return all(answer.content == expected.tobytes() for answer in answers)

    with Served("--model", sample.name) as server, ThreadPoolExecutor(30) as pool:
        assert all(pool.map(visit, range(30)))


def test_a_file_in_the_data_folder_is_the_default(home, tmp_path):
    shutil.copytree(ROOT / "wordbias", tmp_path / "wordbias")
    for folder in ("data", "static", "templates"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("*.bin", "*.gz"))
    shutil.copy(ROOT / "app.py", tmp_path)
    shutil.copy(SAMPLE, tmp_path / "data" / "word_embeddings" / "dropped.bin")
    with Served(command=[sys.executable, tmp_path / "app.py"], HF_ENDPOINT=NOWHERE) as server:
        assert until(lambda: requests.get(f"{server.url}/api/models", timeout=9).json()["default"]) == "dropped"


@pytest.mark.parametrize("work", ["import", "download", "training"])
def test_a_killed_server_loses_nothing(home, tmp_path, host, work):
    wordbias.load(SAMPLE)
    host.files = {
        "/lab/big/resolve/main/vocab.txt": b"a\n##b\n",
        "/lab/big/resolve/main/model.safetensors": bytes(2**24),
    }
    host.pause = 0.1
    with Served("--model", "news-sample", HF_ENDPOINT=host.url) as server:
        if work == "download":
            job = requests.post(f"{server.url}/api/models/get", json={"name": "lab/big"}, timeout=9)
        else:
            slow = (
                bz2.compress(as_text(names(2000), np.random.default_rng(0).normal(size=(2000, 50)), header=False), 1)
                * 100
            )
            content = planted_corpus(tmp_path / "c.csv", 200).read_bytes() if work == "training" else slow
            requests.put(f"{server.url}/api/uploads/{UPLOAD}?name=c.csv", data=content, timeout=60)
            path, options = ("train", {"epochs": 1000, "runs": 20}) if work == "training" else ("add", {})
            job = requests.post(
                f"{server.url}/api/models/{path}", json={"upload": UPLOAD, "name": "new", **options}, timeout=9
            )
        until(lambda: requests.get(f"{server.url}/api/jobs/{job.json()['id']}", timeout=9).json()["done"] > 1000)
    library.sweep()
    assert [record.name for record in library.records()] == ["news-sample"]
    assert len(list((home / "vectors").iterdir())) == 1
    assert wordbias.scores("news-sample", "nurse,he").table["Gender"][0] == pytest.approx(0.2303, abs=5e-5)
