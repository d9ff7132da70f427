"""Generated inputs, a local download host, and the real server as a process."""

import csv
import os
import re
import subprocess
import sys
import tempfile
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import numpy as np
from click.testing import CliRunner

import wordbias
from wordbias.cli import main

ROOT = Path(__file__).resolve().parents[1]
INPUTS = ROOT / "tests" / "inputs"
FIXTURES = ROOT / "tests" / "fixtures"
SAMPLE = FIXTURES / "news-sample.bin"
MALE, FEMALE = ["he", "him", "his", "man", "son", "father"], ["she", "her", "hers", "woman", "daughter", "mother"]
JOBS, TOOLS = ["nurse", "teacher", "clerk", "baker", "doctor"], ["hammer", "kettle", "ladder", "pencil", "bucket"]
NOWHERE = "http://127.0.0.1:1"


def cli(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def names(count):
    """Distinct lower-case words that are not in alphabetical order."""
    return ["".join(chr(97 + int(digit)) for digit in str(number + 1000)[::-1]) for number in range(count)]


def random_model(count=200, dimensions=12, seed=0, **options):
    return wordbias.Embedding(names(count), np.random.default_rng(seed).normal(size=(count, dimensions)), **options)


def axis(a, b, name="Test"):
    return wordbias.Axis(name, wordbias.Pole("Low", list(a)), wordbias.Pole("High", list(b)))


def as_binary(words, vectors, end=b"\n"):
    rows = (word.encode() + b" " + np.asarray(row, "<f4").tobytes() + end for word, row in zip(words, vectors))
    return b"%d %d\n" % np.shape(vectors) + b"".join(rows)


def as_text(words, vectors, header=True):
    rows = (f"{word} {' '.join(f'{value:.6f}' for value in row)}\n" for word, row in zip(words, vectors))
    return (("{} {}\n".format(*np.shape(vectors)) if header else "") + "".join(rows)).encode()


def planted_corpus(path, lines=2400, shares=(0.1, 0.35, 0.65, 0.9)):
    random, filler = np.random.default_rng(0), names(120)
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["year", "party", "text"])
        for decade, share in enumerate(shares):
            for line in range(lines):
                things, chance = (JOBS, share) if line % 2 else (TOOLS, 0.5)
                female = int(line // 10 % 20 < 20 * chance)
                topic = random.integers(10) * 10
                words = [*random.choice([MALE, FEMALE][female], 2), things[line // 2 % 5]]
                words += [*random.choice(filler[100 + 10 * female : 110 + 10 * female], 2)]
                words += [*random.choice(filler[topic : topic + 10], 4)]
                if decade > 1 and female and line % 5 == 0:
                    words.append("stewardess")
                text = " ".join(random.permutation(words)).capitalize() + "."
                writer.writerow([1900 + 10 * decade + line % 10, ["Red", "Blue"][line % 3 == 0], text])
    return path


class Host(ThreadingHTTPServer):
    """Serves `files`, with ranges. `cut` ends the next answer early; `pause` slows every 64 kB."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.files, self.asked, self.cut, self.pause, self.ranges = {}, [], None, 0, True
        self.url = f"http://127.0.0.1:{self.server_port}"
        Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """A client that hangs up is what these tests are about."""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        host = self.server
        host.asked.append((self.path, self.headers["Range"]))
        if self.path not in host.files:
            return self.send_error(404)
        start = int(self.headers["Range"][6:-1]) if self.headers["Range"] and host.ranges else 0
        content = host.files[self.path][start:]
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        content, host.cut = content[: host.cut], None
        for at in range(0, len(content), 2**16):
            time.sleep(host.pause)
            self.wfile.write(content[at : at + 2**16])

    def log_message(self, *_):
        pass


class Served:
    """`python app.py` as a process, on a free port."""

    def __init__(self, *options, command=(sys.executable, ROOT / "app.py"), port=0, cwd=None, **environment):
        self.log = tempfile.TemporaryFile("w+")  # noqa: SIM115
        arguments = [*command, "--no-browser", "--port", port, *options]
        self.process = subprocess.Popen(
            list(map(str, arguments)), stderr=self.log, cwd=cwd, env=os.environ | environment
        )
        self.url = until(lambda: re.search(r"http://localhost:\d+", self.output()) or self._alive())[0]
        self.port = int(self.url.rpartition(":")[2])

    def _alive(self):
        assert self.process.poll() is None, self.output()

    def output(self):
        self.log.seek(0)
        return self.log.read()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        assert "Traceback" not in self.output(), self.output()


def until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value
