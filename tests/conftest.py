import os
from pathlib import Path

import pytest
from helpers import SAMPLE, Host, planted_corpus
from hypothesis import HealthCheck, settings

import wordbias
from wordbias.web.app import create_app

settings.register_profile(
    "quick", max_examples=40, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def shared_home(tmp_path_factory):
    """For fixtures that outlive a test. No test ever sees the user's own library."""
    os.environ["WORDBIAS_HOME"] = str(tmp_path_factory.mktemp("shared-home"))
    os.environ["GENSIM_DATA_DIR"] = str(tmp_path_factory.mktemp("gensim-data"))
    return Path(os.environ["WORDBIAS_HOME"])


@pytest.fixture
def home(tmp_path, monkeypatch):
    """An empty library of the test's own."""
    monkeypatch.setenv("WORDBIAS_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def reference():
    if not os.environ.get("WORDBIAS_REFERENCE"):
        pytest.skip("WORDBIAS_REFERENCE does not name the folder of reference data")
    return Path(os.environ["WORDBIAS_REFERENCE"])


@pytest.fixture(scope="session")
def news(reference, shared_home):
    return wordbias.load(reference / "google-news-55k.bin")


@pytest.fixture(scope="session")
def sample(shared_home):
    return wordbias.load(SAMPLE)


@pytest.fixture(scope="session")
def starter(shared_home):
    try:
        return wordbias.load("minilm")
    except wordbias.InputError as error:
        if "could not start" not in str(error):
            raise
        pytest.skip("Hugging Face cannot be reached")


@pytest.fixture(scope="session")
def planted(shared_home, tmp_path_factory):
    """Four decades, in which the jobs move from the male words to the female ones."""
    corpus = planted_corpus(tmp_path_factory.mktemp("corpus") / "planted.csv")
    return wordbias.train(corpus, "planted", by="year", width=10, runs=2, epochs=6, dimensions=24)


@pytest.fixture
def client():
    return create_app().test_client()


@pytest.fixture
def host():
    with Host() as host:
        yield host
