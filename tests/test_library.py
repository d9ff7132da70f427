"""The model library keeps what it is given, whatever happens."""

import json
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from helpers import FIXTURES, INPUTS, ROOT, SAMPLE, as_binary, as_text, cli, names

import wordbias
from wordbias import InputError
from wordbias.core.progress import Cancelled, listening
from wordbias.io.models import importing, library


@pytest.fixture
def file(home, tmp_path):
    (path := tmp_path / "mine.txt").write_bytes(as_text(["a", "b"], [[1, 0], [0, 1]]))
    return path


def stored(home):
    return sorted(path.name for path in (home / "vectors").iterdir())


def python(code, *arguments):
    return subprocess.run([sys.executable, "-c", code, *map(str, arguments)], cwd=ROOT, capture_output=True, text=True)


def test_a_path_is_imported_once(file, home, monkeypatch):
    first = wordbias.load(file)
    os.utime(file)
    assert wordbias.load(file).name == first.name == "mine"
    monkeypatch.setattr(importing, "read_into", None)
    assert wordbias.load(str(file)).details.source == str(file)
    assert len(stored(home)) == 1


def test_a_changed_file_is_imported_again_and_the_old_model_stays(file):
    wordbias.load(file)
    times = file.stat()
    file.write_bytes(as_text(["a", "b"], [[0, 1], [1, 0]]))
    os.utime(file, ns=(times.st_atime_ns, times.st_mtime_ns))
    assert wordbias.load(file).vector("a").tolist() == [0, 1]
    assert wordbias.load("mine").vector("a").tolist() == [1, 0]


def test_a_name_is_never_overwritten_unasked(file, home):
    assert cli("models", "add", file).stdout == "mine\n"
    refused = cli("models", "add", SAMPLE, "--name", "MINE")
    assert (refused.exit_code, len(wordbias.load("mine"))) == (1, 2)
    assert "--replace" in refused.stderr
    cli("models", "add", SAMPLE, "--name", "mine", "--replace")
    assert "nurse" in wordbias.load("mine")
    assert len(stored(home)) == 1


def test_removing_leaves_the_original_and_any_series_that_shares_it(file, home):
    before = file.read_bytes()
    for path in (file, INPUTS / "plain.txt"):
        cli("models", "add", path)
    cli("models", "series", "both", "plain", "mine")
    cli("models", "remove", "mine")
    assert wordbias.load("both/mine").words == ["a", "b"]
    cli("models", "remove", "both")
    assert (file.read_bytes(), len(stored(home))) == (before, 1)


@pytest.mark.parametrize("name", ["out.bin", "out.txt"])
def test_gensim_reads_an_export(home, tmp_path, name):
    from gensim.models import KeyedVectors

    model = wordbias.load(SAMPLE)
    cli("models", "export", model.name, tmp_path / name)
    read = KeyedVectors.load_word2vec_format(str(tmp_path / name), binary=name == "out.bin")
    assert (read.index_to_key, read.vectors.tolist()) == (list(model.words), model.vectors.tolist())
    assert "exists already" in cli("models", "export", model.name, tmp_path / name).stderr


@pytest.mark.parametrize("during", ["store.VectorWriter.finish", "library.replacing"])
def test_a_kill_leaves_no_half_model(file, home, during):
    wordbias.load(file)
    code = f"import os, sys, wordbias; from wordbias.io.models import library, store; {during} = lambda *_: os._exit(9)"
    assert python(f"{code}; wordbias.load(sys.argv[1])", SAMPLE).returncode == 9
    assert [record.name for record in library.records()] == ["mine"]
    assert "nurse" in wordbias.load(SAMPLE)
    assert len(stored(home)) == 2


@pytest.mark.skipif(os.name == "nt", reason="needs a limit on file size")
def test_a_full_disk_is_a_plain_message_and_harms_nothing(file, home):
    wordbias.load(file)
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))"
    result = python(
        f"{limit}; from wordbias.cli import main; main()", "models", "add", SAMPLE, "--name", "mine", "--replace"
    )
    assert result.stderr.startswith("Error: The disk is full")
    assert (wordbias.load("mine").words, len(stored(home))) == (["a", "b"], 1)


def test_cancelling_leaves_nothing(home):
    def cancel(task):
        if task.label == "Indexing the words":
            raise Cancelled

    with listening(cancel), pytest.raises(Cancelled):
        wordbias.load(SAMPLE)
    assert stored(home) == []


def test_imports_at_once(home, tmp_path):
    paths = []
    for number in range(2):
        (tmp_path / str(number)).mkdir()
        paths.append(tmp_path / str(number) / "same.bin")
        paths[-1].write_bytes(
            as_binary(names(20_000 + number), np.random.default_rng(0).normal(size=(20_000 + number, 50)))
        )
    with ThreadPoolExecutor(4) as pool:
        code = "import sys, wordbias; print(len(wordbias.load(sys.argv[1])))"
        sizes = [result.stdout for result in pool.map(lambda path: python(code, path), paths * 2)]
    assert sizes == ["20000\n", "20001\n"] * 2
    assert sorted(record.name for record in library.records()) == ["same", "same-2"]
    assert len(stored(home)) == 2


def test_a_newer_record_is_refused_and_its_files_are_kept(file, home):
    wordbias.load(file)
    record = home / "models" / "mine.json"
    record.write_text(json.dumps(json.loads(record.read_text()) | {"format": 2}))
    with pytest.raises(InputError, match="newer WordBias"):
        wordbias.load("mine")
    cli("models", "add", SAMPLE)
    cli("models", "remove", "news-sample")
    record.write_text(json.dumps(json.loads(record.read_text()) | {"format": 1}))
    assert wordbias.load("mine").words == ["a", "b"]


def test_an_analysis_without_a_model_lists_the_models(file):
    wordbias.load(file)
    result = cli("scores")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "The library has: mine" in result.stderr


def test_the_first_format_still_opens(home):
    shutil.copytree(FIXTURES / "format-1" / "library", home)
    model, series = wordbias.load("tagged"), wordbias.load("decades")
    assert model.vector("nurse").tolist() == pytest.approx([0.137, -0.3654, 0.9136, 0.1142], abs=1e-4)
    assert "POS" in model.notices[0]
    last = series.periods["1920-1939"]
    assert (len(last.runs), last.details.training["by"], len(last.sentences("nurse", 2))) == (2, "year", 2)
    html = wordbias.report(FIXTURES / "format-1" / "study.json")
    assert "Not possible here" not in html
    assert "Jobs (5 words) goes from" in html


def test_the_first_export_format_still_opens(home):
    series = wordbias.load(FIXTURES / "format-1" / "decades.wordbias")
    study = json.loads((FIXTURES / "format-1" / "study.json").read_text("utf-8"))
    assert list(series.identity()["periods"].values()) == study["models"]["decades"]["hashes"]
