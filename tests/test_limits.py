"""Input past a limit is refused within a memory cap."""

import gzip
import os
import subprocess
import sys

import pytest
from helpers import ROOT

CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
from wordbias.cli import main
try:
    main()
finally:
    print(open("/proc/self/status").read().partition("VmHWM:")[2].split()[0])
"""
CASES = {
    "cells": ("--words", lambda: b"a\n" * 20_000_000, "limit is 2,000,000"),
    "file size": ("--words", lambda: b" " * (51 * 2**20), "over 50 MB"),
    "pole": ("--axes", lambda: b"P,A,x\nP,B," + b",".join(b"w%d" % n for n in range(1001)), "limit is 1,000"),
    "nesting": ("--axes", lambda: b"[" * 1_000_000, "not valid JSON"),
    "dimensions": ("--model", lambda: b"word" + b" 1" * 20_000 + b"\n", "limit is 16,384"),
    "header": ("--model", lambda: b"999999999999 300\nword \0\0\0", "incomplete"),
    "endless line": ("--model", lambda: gzip.compress(b"a" * 2**28, 1), "not a file of word vectors"),
    "pickle memo": ("--model", lambda: b"\x80\x04]r\xff\xff\xff\x02.", "not a gensim model"),
    "pickle buffer": ("--model", lambda: b"\x80\x05\x96" + (2**29).to_bytes(8, "little"), "damaged pickle"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's memory limits")
@pytest.mark.parametrize("case", CASES)
def test_refused_under_a_cap(case, sample, tmp_path):
    option, content, cause = CASES[case]
    (path := tmp_path / "input.txt").write_bytes(content())
    command = [sys.executable, "-c", CAPPED, "scores", "--model", sample.name, option, path]
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stderr[:7]) == (1, "Error: "), done.stderr
    assert cause in done.stderr
    assert int(done.stdout) < 500_000  # kB
