"""Vector files: each gives its words and vectors, or a refusal that names the cause."""

import bz2
import gzip
import io
import json
import lzma
import os
import pickle
import re
import zipfile
from contextlib import suppress

import ml_dtypes
import numpy as np
import pytest
from helpers import INPUTS, as_binary, as_text, names
from hypothesis import given
from hypothesis import strategies as st
from safetensors.numpy import save_file

import wordbias
from wordbias import InputError
from wordbias.core.arrays import unit
from wordbias.io.formats import binary, text

pytestmark = pytest.mark.usefixtures("home")

CASES = {case["file"]: case for case in json.loads((INPUTS / "expected.json").read_text())}
SAID = {
    "token_blank.txt": "1 row with a blank word skipped: line 4",
    "duplicate.txt": "1 duplicate word left out .the first is kept",
    "count_high.txt": "header says 6 words, but the file has 5",
    "count_low.txt": "header says 3 words, but the file has 5",
    "count_far_too_high.txt": "incomplete: its header says 5,000 words, but the file has 5",
    "dim_wrong.txt": "says 3 dimensions, but its rows have 4",
    "cut_mid_row.txt": "incomplete.*line 6 has 2 of 4 numbers",
    "nan_row.txt": "1 non-finite vector left out: nurse",
    "zero_row.txt": "1 zero vector treated as absent: nurse",
    "sparse_ppmi.txt": "sparse index:value format",
    "pos_keys.txt": "POS.*nurse_NOUN, nurse_VERB",
    "conceptnet_keys.txt": "/c/<language>/ prefixes",
    "cut_utf8.bin": "1 word had invalid UTF-8",
    "cut.bin": "incomplete: it ends in record 5 of 5",
    "float64.bin": "does not fit 5 x 4 float32 records",
    "several.zip": "several models: a.4d.txt, b.4d.txt.*--member",
    "web_page.bin": "HTML page",
    "lfs_pointer.bin": "Git LFS pointer",
    "empty.bin": "empty file",
    "utf16.txt": "UTF-16",
    "g4_sidecar_lost.kv": "g4_sidecar_lost.kv.vectors.npy, which is missing",
    "hist_zero/1900-w.npy": "1 zero vector treated as absent",
    "hist_mismatch/1900-w.npy": "5 words, 4 rows",
    "hist_no_vocab/1900-w.npy": "1900-vocab.pkl is missing",
    "hist_all_zero/1900-w.npy": "every vector is zero",
}
VECTORS = np.random.default_rng(1).normal(size=(6, 8)).astype(np.float32)
WORDS = ["she", "he", "护士", "pilot", "1990", "river"]


def check(model, case):
    assert (model.words, model.dimensions) == (case["words"], case["dim"])
    np.testing.assert_allclose(model.vector(case["known"]["word"]), unit(np.array(case["known"]["vector"])), atol=1e-6)
    assert not any(word in model for word in case.get("not_in_vocabulary", []))


@pytest.fixture
def load(tmp_path):
    def load(content, name="model.bin", **options):
        (tmp_path / name).write_bytes(content)
        return wordbias.load(tmp_path / name, **options)

    return load


@pytest.mark.parametrize("name", CASES)
def test_files_as_users_bring_them(name):
    case = CASES[name]
    if case["outcome"] == "parse":
        assert wordbias.read_words(INPUTS / name) == case["words"]
    elif case["outcome"] == "refuse" or name == "utf16.txt":
        with pytest.raises(InputError, match=SAID[name]):
            wordbias.load(INPUTS / name)
    elif case["outcome"] == "load series":
        series = wordbias.load(INPUTS / name)
        assert list(series.periods) == list(case["periods"])
        for period, model in series.periods.items():
            check(model, case["periods"][period])
    else:
        model = wordbias.load(INPUTS / name)
        check(model, case)
        if "must_tell_user" in case:
            assert re.search(SAID[name], " ".join(model.notices))


def test_a_zip_whose_index_points_outside_it_is_called_damaged(load):
    with pytest.raises(InputError, match="cannot be unpacked from its zip"):
        load(WHOLE["zip"][:40] + WHOLE["zip"][50:])


def test_a_zip_member_can_be_chosen():
    assert len(wordbias.load(INPUTS / "several.zip", member="b.4d.txt")) == 5


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, lzma.compress])
def test_packing_changes_nothing(load, pack):
    plain, packed = load(as_binary(WORDS, VECTORS)), load(pack(as_binary(WORDS, VECTORS, b"")), "other")
    assert (
        plain.details.content_hash
        == packed.details.content_hash
        == wordbias.Embedding(WORDS, VECTORS).details.content_hash
    )


KEYS = st.lists(st.text('ab9.-é护\xa0\u3000\u2028\x85"#', min_size=1, max_size=5), min_size=1, max_size=3).map(" ".join)


@given(st.lists(KEYS, min_size=1, max_size=6, unique=True), st.sampled_from([as_binary, as_text]), st.integers(0, 999))
def test_odd_keys_survive_chunk_boundaries(load, monkeypatch, keys, write, seed):
    for module in (binary, text):
        monkeypatch.setattr(module, "CHUNK", 4999)
    words = [*names(60), *keys, "last", *(word + "x" for word in names(60))]
    vectors = np.random.default_rng(seed).normal(size=(len(words), 20))
    model = load(write(words, vectors))
    assert model.words == words
    np.testing.assert_allclose(model.vectors, unit(vectors), atol=1e-5)


def zipped(content):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("model.txt", content)
    return file.getvalue()


WHOLE = {
    "binary": as_binary(WORDS, VECTORS),
    "bare binary": as_binary(WORDS, VECTORS, b""),
    "text": as_text(WORDS, VECTORS),
    "gzip": gzip.compress(as_text(WORDS, VECTORS, header=False)),
    "xz": lzma.compress(as_binary(WORDS, VECTORS)),
    "zip": zipped(as_text(WORDS, VECTORS)),
    "gensim": (INPUTS / "g4.kv").read_bytes(),
    "fastText": (INPUTS / "fasttext.bin").read_bytes(),
}


@pytest.mark.parametrize("kind", WHOLE)
def test_a_cut_at_any_byte_is_seen(load, kind):
    whole = load(WHOLE[kind], "whole")
    for end in range(0, len(WHOLE[kind]), 3 if kind == "fastText" else 1):
        with suppress(InputError):
            model = load(WHOLE[kind][:end])
            assert len(model) == len(whole) or (len(model) == len(whole) - 1 and "header says" in model.notices[0]), end
            assert np.array_equal(model.vectors, whole.vectors[: len(model)]), end


@pytest.mark.parametrize("kind", WHOLE)
def test_damage_never_gives_a_traceback(load, kind):
    random, refused = np.random.default_rng(0), 0
    for _ in range(120):
        content = bytearray(WHOLE[kind])
        at = random.integers(len(content))
        content[at : at + random.integers(3)] = random.bytes(int(random.integers(3)))
        try:
            assert np.allclose(np.linalg.norm(load(content).vectors, axis=1), 1)
        except InputError:
            refused += 1
    assert refused > 20


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"a 1 2\nb 1 x\nc 1 2\n", "“x” in line 2"),
        (b"a 0.100 0.200\nb 0.100 0.200 0.300\nc 0.1 0.2\n", "line 2 has more than 2 numbers"),
        (b"0.1234\t0.2234\t0.3234\n0.4234\t0.5234\t0.6234\n", "no words"),
        (b"2 2\na 0,5 0,25\nb 0,1 0,2\n", "decimal points"),
        (b"2 99999999\n\0\0", "dimensions"),
        (as_binary(names(50), np.random.default_rng(0).normal(size=(50, 30))).replace(b"50 30", b"50 29"), "alignment"),
        (gzip.compress(b"word 1 2\n" * 12_000_000), "unpacks to over 300 times"),
        (zipped(b"\n" * 2**27), "unpacks to over 300 times"),
    ],
    ids=range(8),
)
def test_refusals_name_the_cause(load, content, cause):
    with pytest.raises(InputError, match=cause):
        load(content)


class Runs:
    def __init__(self, path):
        self.path = str(path)

    def __reduce__(self):
        return os.mkdir, (self.path,)


@pytest.mark.parametrize("where", ["model", "vocabulary", "matrix", "side file"])
def test_no_pickle_runs_code(tmp_path, where):
    attack = Runs(tmp_path / "ran")
    np.save(tmp_path / "1900-w.npy", np.array([attack]) if where == "matrix" else np.ones((1, 2)))
    (tmp_path / "1900-vocab.pkl").write_bytes(pickle.dumps([attack if where == "vocabulary" else "a"]))
    (tmp_path / "a.kv").write_bytes(
        pickle.dumps(attack) if where == "model" else (INPUTS / "g4_sidecar.kv").read_bytes()
    )
    np.save(tmp_path / "a.kv.vectors.npy", np.array([attack] * 5))
    with pytest.raises(InputError, match="mkdir, which is not allowed"):
        wordbias.load(tmp_path / ("a.kv" if where in ("model", "side file") else "1900-w.npy"))
    assert not (tmp_path / "ran").exists()


def test_python_2_byte_strings_are_utf8(tmp_path):
    np.save(tmp_path / "1900-w.npy", np.asfortranarray([[1.0, 2], [3, 4]]))
    (tmp_path / "1900-vocab.pkl").write_bytes(b"(lp0\nS'she'\np1\naS'infirmi\\xc3\\xa8re'\np2\na.")
    assert wordbias.load(tmp_path / "1900-w.npy").vector("infirmière").tolist() == pytest.approx([0.6, 0.8])


@pytest.mark.parametrize("kind", ["Word2Vec", "FastText"])
@pytest.mark.parametrize("limit", [0, 10**7])
def test_gensims_own_models_keep_their_vectors_and_counts(tmp_path, kind, limit):
    import gensim

    options = {"bucket": 50} if kind == "FastText" else {}
    trained = getattr(gensim.models, kind)(
        [["he"] * 9 + ["she"] * 5 + ["nurse"] * 2], vector_size=8, min_count=1, **options
    )
    trained.save(str(tmp_path / "saved.model"), sep_limit=limit)
    for model in (wordbias.load(tmp_path / "saved.model"), wordbias.load(trained)):
        np.testing.assert_allclose(model.vectors, trained.wv.get_normed_vectors(), atol=1e-6)
        assert model.counts.tolist() == [9, 5, 2]


def test_counts_that_gensim_invents_are_not_kept():
    from gensim.models import KeyedVectors

    assert wordbias.load(KeyedVectors.load_word2vec_format(str(INPUTS / "plain.txt"))).counts is None


@pytest.mark.parametrize(
    ("file", "tokens", "tensor"),
    [
        ("vocab.txt", "[PAD]\nnurse\n##ing\ncafé\n", "bert.embeddings.word_embeddings.weight"),
        ("vocab.json", json.dumps({"<|endoftext|>": 0, "Ġnurse": 1, "ing": 2, "ĠcafÃ©": 3}), "wte.weight"),
        (
            "tokenizer.json",
            json.dumps({"model": {"vocab": [["<s>", 0], ["▁nurse", 0], ["ing", 0], ["▁café", 0]]}}),
            "shared.weight",
        ),
    ],
)
def test_hugging_face_folders(tmp_path, file, tokens, tensor):
    (folder := tmp_path / "encoder").mkdir()
    (folder / file).write_text(tokens, "utf-8")
    save_file({tensor: np.array([[1, 1], [3, 4], [1, 1], [0, 2]], ml_dtypes.bfloat16)}, folder / "model.safetensors")
    model = wordbias.load(folder)
    assert model.words == ["nurse", "café"]
    np.testing.assert_allclose(model.vectors, [[0.6, 0.8], [0, 1]])


def test_a_folder_of_models_is_a_series_in_natural_order(tmp_path):
    (folder := tmp_path / "months").mkdir()
    for month in (10, 2, 1):
        (folder / f"news_{month}_vectors.txt").write_bytes(as_text(WORDS, VECTORS * month))
    (folder / "README.txt").write_text("Three months.")
    assert list(wordbias.load(folder).periods) == ["1", "2", "10"]
    assert wordbias.load("months/2").name == "months/2"
    (folder / "news_1999_vectors.txt").write_bytes(b"")
    with pytest.raises(InputError, match="empty file"):
        wordbias.load(folder)
