"""Downloads, against a local host."""

import gzip
import hashlib
import os
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from helpers import NOWHERE, SAMPLE, cli
from safetensors.numpy import save

import wordbias
from wordbias import InputError
from wordbias.core.progress import Cancelled, listening
from wordbias.io.models import catalogue, download, library
from wordbias.web.shelf import Shelf

CONTENT = gzip.compress(SAMPLE.read_bytes())
PATH = "/word2vec-google-news-300/word2vec-google-news-300.gz"


@pytest.fixture(autouse=True)
def releases(host, home, monkeypatch):
    host.files[PATH] = CONTENT
    monkeypatch.setattr(catalogue, "GENSIM_DATA", host.url)
    offer = replace(catalogue.OFFERS["google-news"], md5=hashlib.md5(CONTENT).hexdigest())
    monkeypatch.setitem(catalogue.OFFERS, "google-news", offer)
    monkeypatch.setenv("HF_ENDPOINT", host.url)
    monkeypatch.setenv("GENSIM_DATA_DIR", str(home.parent / "gensim-data"))


def test_a_stored_model_never_touches_the_network_again(host, home):
    assert cli("models", "get", "google-news").stdout == "google-news\n"
    assert "nurse" in wordbias.load("google-news")
    assert cli("models", "get", "google-news").exit_code == 0
    assert (len(host.asked), list((home / "downloads").iterdir())) == (1, [])


@pytest.mark.parametrize("ranges", [True, False])
def test_a_broken_download_resumes(host, ranges):
    host.cut, host.ranges = 2**17, ranges
    with pytest.raises(InputError, match="it will resume"):
        wordbias.load("google-news")
    assert library.records() == []
    assert "nurse" in wordbias.load("google-news")
    assert host.asked[1] == (PATH, f"bytes={2**17}-")


def test_progress_and_cancelling(host):
    def cancel(task):
        if task.done:
            assert task.total == len(CONTENT)
            raise Cancelled

    with listening(cancel), pytest.raises(Cancelled):
        wordbias.load("google-news")
    assert "nurse" in wordbias.load("google-news")
    assert host.asked[1][1] == f"bytes={2**16}-"


def test_a_wrong_checksum_is_discarded(host):
    host.files[PATH] = gzip.compress(SAMPLE.read_bytes(), 1)
    with pytest.raises(InputError, match="checksum"):
        wordbias.load("google-news")
    host.files[PATH] = CONTENT
    assert "nurse" in wordbias.load("google-news")


def test_a_silent_or_absent_host(host, monkeypatch):
    host.pause = 1
    monkeypatch.setattr(download, "TIMEOUT", (5, 0.1))
    for url in (host.url, NOWHERE):
        monkeypatch.setattr(catalogue, "GENSIM_DATA", url)
        with pytest.raises(InputError, match="could not start"):
            wordbias.load("google-news")


def test_gensims_cache_is_reused_and_left_alone(host):
    cached = Path(os.environ["GENSIM_DATA_DIR"] + PATH)
    cached.parent.mkdir(parents=True)
    cached.write_bytes(CONTENT)
    assert "nurse" in wordbias.load("google-news")
    assert (host.asked, cached.read_bytes()) == ([], CONTENT)


def test_a_sharded_hugging_face_model_by_name(host):
    files = {
        "vocab.txt": b"[PAD]\nnurse\n##s\n",
        "model.safetensors.index.json": b'{"weight_map": {"x.weight": "one", "word_embeddings.weight": "two"}}',
        "two": save({"word_embeddings.weight": np.eye(3, dtype=np.float32)}),
    }
    host.files = {f"/lab/encoder/resolve/main/{name}": content for name, content in files.items()}
    assert wordbias.load("lab/encoder").vector("nurse").tolist() == [0, 1, 0]
    with pytest.raises(InputError, match="Check the name"):
        wordbias.load("lab/other")


def test_a_mistyped_path_is_not_sent_anywhere(host):
    with pytest.raises(InputError, match="no file or model"):
        wordbias.load("private/vectors.bin")
    assert host.asked == []


def test_google_news_comes_before_the_starter():
    cli("models", "add", SAMPLE, "--name", "minilm")
    assert Shelf().default() == "minilm"
    cli("models", "get", "google-news")
    assert Shelf().default() == "google-news"
