"""Coverage-guided fuzzing of the readers and the API. Anything but a result or a plain refusal is a failure.

    pip install atheris
    python tests/fuzz.py TARGET SECONDS      # vectors, sheets, corpus or api

A failing input is left in the current folder, and can be given in place of the seconds to run it again.
"""

import inspect
import json
import os
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

SCRATCH = Path(tempfile.mkdtemp(prefix="wordbias-fuzz-"))
os.environ["WORDBIAS_HOME"] = str(SCRATCH / "home")
sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

with atheris.instrument_imports(include=["wordbias"]):
    import numpy as np
    from helpers import FIXTURES, INPUTS, SAMPLE, planted_corpus
    from test_interfaces import REQUESTS
    from test_server import JUNK

    import wordbias
    from wordbias.core.intake import Intake
    from wordbias.io.corpora.corpus import Corpus
    from wordbias.io.corpora.split import Split
    from wordbias.io.formats import detect
    from wordbias.io.tabular import axes_files, export, sheets, tables, word_lists
    from wordbias.web.app import create_app

    FUNCTIONS = {name: getattr(wordbias, name) for name in REQUESTS}

ENDINGS = [".csv", ".txt", ".tsv", ".json", ".jsonl", ".xlsx", ".toml"]
SHEETS = [
    (0, b'Title\n\nword;year;share\nnurse;1990;61,5%\n"a ""b""";2000;1.234,5\nTotal;;3\n'),
    (0, b'axis,pole,words\nPlace,Urban,"city, urban"\n,Rural,farm,barn\n'),
    (0, b'date,party,text\n01/02/1990,Red,"Some words."\nMarch 2001,Blue,More\n1990s,red,\n1950-55,,x\n'),
    (1, b"Jobs:\n- nurse\n2. head teacher\n# note\n['a', 'b']"),
    (3, b'{"Place": {"Urban": ["city"], "Rural": "farm, barn"}}'),
    (3, b'{"columns": ["word", "x"], "rows": [["nurse", 1], ["pilot", null]]}'),
    (4, b'{"date": 1990, "text": "Some words"}\n{"date": "2001-03-04T10:00Z", "text": null}\n'),
    (6, b'[Place]\nUrban = ["city"]\nRural = ["farm"]\n'),
]


def saved(content, ending=""):
    (path := SCRATCH / f"input{ending}").write_bytes(content)
    return path


def vectors(data):
    with suppress(wordbias.InputError), detect.naming_damage("input"):
        for read in detect.readers(saved(data)).values():
            source, intake = read(), Intake()
            rows = [intake.add(batch) for batch in source.batches]
            assert len(intake.finish(source.details).words) == sum(map(len, rows))
            assert np.allclose(np.linalg.norm(np.concatenate(rows), axis=1), 1)


def small_files(data):
    def figures(sheet):
        table = tables.table_in(sheet)
        table.numbers(table.value_column(None, table.word_column()))
        table.time_column()
        return table.rows

    for reader in (word_lists.list_in, axes_files.axes_in, figures):
        with suppress(wordbias.InputError):
            sheet = sheets.parse_bytes(data[1:], "input" + ENDINGS[data[0] % len(ENDINGS)])
            export.to_json(repr(reader(sheet)))


def corpus(data):
    with suppress(wordbias.InputError):
        source = Corpus(saved(data[1:], ENDINGS[data[0] % len(ENDINGS)]))
        columns, _ = source.preview()
        plan = Split(columns and columns[0], [None, 10, "6m"][data[0] // len(ENDINGS) % 3]).plan(source)
        assert all(plan.documents.values())


def api(data):
    """A sound request, with up to three of its fields made up."""
    source = atheris.FuzzedDataProvider(data)
    known = [*JUNK, *(value for fields in REQUESTS.values() for value in fields.values())]

    def value(depth=0):
        match source.ConsumeIntInRange(0, 3 if depth > 2 else 5):
            case 0:
                return source.PickValueInList(known)
            case 1:
                return source.ConsumeIntInRange(-2, 40)
            case 2:
                return source.PickValueInList(["he", "she", "nurse", "Gender", "Male", source.ConsumeUnicode(6)])
            case 3:
                return source.ConsumeFloat()
            case 4:
                return [value(depth + 1) for _ in range(source.ConsumeIntInRange(0, 3))]
        return {str(value(3)): value(depth + 1) for _ in range(source.ConsumeIntInRange(0, 2))}

    name = source.PickValueInList(list(REQUESTS))
    fields = list(inspect.signature(FUNCTIONS[name]).parameters)
    body = REQUESTS[name] | {source.PickValueInList(fields): value() for _ in range(source.ConsumeIntInRange(1, 3))}
    query = source.PickValueInList(["charts", "code", "format=csv", "format=xlsx"])
    try:
        assert client.post(f"/api/{name}?{query}", data=json.dumps(body)).status_code in (200, 400, 404)
    except Exception:
        print(name, query, ascii(body))
        raise


if __name__ == "__main__":
    target, limit = sys.argv[1:]
    seeds = [bytes([ending]) + content for ending, content in SHEETS]
    if target == "vectors":
        files = [*INPUTS.iterdir(), *(FIXTURES / "format-1").glob("*.wordbias")]
        seeds = [file.read_bytes() for file in files if file.is_file()]
    if target == "api":
        wordbias.load(SAMPLE)
        wordbias.train(planted_corpus(SCRATCH / "corpus.csv", 200), "planted", by="year", width=10, runs=2, epochs=3)
        app = create_app()
        app.testing = True
        client, seeds = app.test_client(), [np.random.default_rng(seed).bytes(40) for seed in range(100)]
    (folder := SCRATCH / "seeds").mkdir()
    for number, seed in enumerate(seeds):
        (folder / str(number)).write_bytes(seed)
    fuzz = {"vectors": vectors, "sheets": small_files, "corpus": corpus, "api": api}[target]
    options = [f"-max_total_time={limit}", str(folder)] if limit.isdecimal() else [limit]
    atheris.Setup([sys.argv[0], "-timeout=20", "-rss_limit_mb=2000", *options], lambda data: fuzz(data or b" "))
    atheris.Fuzz()
