"""Word lists, axes and tables, as people save and type them."""

import io
import json
from contextlib import suppress

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import wordbias
from wordbias import InputError
from wordbias.io.tabular import export, sheets
from wordbias.io.tabular.axes_files import as_axes, axes_in
from wordbias.io.tabular.numbers import read_numbers
from wordbias.io.tabular.tables import as_table, table_in
from wordbias.io.tabular.word_lists import as_list, list_in

WORDS = ["nurse", "null", "head teacher", "café"]


@pytest.fixture
def saved(tmp_path):
    def saved(content, name="file.csv"):
        path = tmp_path / name
        if isinstance(content, list):
            book = openpyxl.Workbook()
            for row in content:
                book.active.append(row)
            book.save(path := path.with_suffix(".xlsx"))
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return saved


@pytest.mark.parametrize(
    "content",
    [
        *(separator.join(WORDS) for separator in ("\n", "\r\n", "\r", "\n\n", ", ", ";", "\t", "，", "、", " | ")),
        *("\n".join(WORDS).encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")),
        "word\nnurse\nnull\nhead teacher\ncafe\u0301\nnurse\n",
        "My list of jobs\n\nnurse\nnull\nhead teacher\ncafé",
        "Jobs in 2020,\n,\nid,Term\n1,nurse\n2,null\n3,head teacher\n4,café",
        "job;share\nnurse;0,9\nnull;0,1\nhead teacher;0,5\ncafé;0,2",
        "```csv\nValues,\nword,note\nnurse,\nnull,\nhead teacher,\ncafé,\n```",
        "# jobs\n- nurse\n- null\n- head teacher\n- café",
        "['nurse', 'null', 'head teacher', 'café']",
        '"nurse","null",\n"head teacher","café"',
        json.dumps([{"word": word} for word in WORDS]),
        json.dumps({"words": WORDS}),
        [["Study words"], [], ["Word", "Note"], *([word, "any text"] for word in WORDS)],
        [[word] for word in WORDS],
        [WORDS],
    ],
)
def test_word_lists(saved, content):
    assert wordbias.read_words(saved(content)) == WORDS


@pytest.mark.parametrize(
    ("words", "encoding"), [(["她", "他", "护士", "飞行员", "河流"], "gbk"), (["नर्स", "डॉक्टर"], "utf-8")]
)
def test_other_scripts(saved, words, encoding):
    assert wordbias.read_words(saved("，".join(words).encode(encoding))) == words


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("nurse pilot judge", ["nurse", "pilot", "judge"]),
        ("head nurse", ["head nurse"]),
        ("word,sentence,book", ["word", "sentence", "book"]),
        ("term,word\nbook,page", ["term", "word", "book", "page"]),
        ("New York\nLos Angeles\nParis", ["New York", "Los Angeles", "Paris"]),
        ("New York\nParis, Rome", ["New York", "Paris", "Rome"]),
        ('"Washington, D.C.", Paris', ["Washington, D.C.", "Paris"]),
        ("nurse, doctor\npilot, 911", ["nurse", "doctor", "pilot", "911"]),
        ("family", ["family"]),
    ],
)
def test_typed_words(typed, words):
    assert as_list(typed).words == words


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("nurse,female\npilot,male\njudge,male", "several columns of text"),
        ("\n \n", "no words"),
        (b"\xd0\xcf\x11\xe0", "old Office"),
        (b"PK\x03\x04", "not a readable .xlsx"),
        ('{"a": ["x"], "b": ["y"]}', "one list of words"),
        ("x" * 201, "limit is 200"),
        ("\n".join(f"w{number}" for number in range(100_001)), "limit is 100,000"),
    ],
    ids=range(7),
)
def test_refused_lists(saved, content, cause):
    with pytest.raises(InputError, match=cause):
        wordbias.read_words(saved(content))


def test_a_missing_file_is_not_taken_for_a_word():
    with pytest.raises(InputError, match="no file lst.txt"):
        as_list("lst.txt")


@pytest.mark.parametrize(
    "content",
    [
        'axis,pole,words\nPlace,Urban,"city, town"\nPlace,Rural,"farm, null"',
        "Place,Urban,city,town\nPLACE,Rural,farm,null",
        "My axes\n\nAxis;Pole;Words;Note\nPlace;Urban;city, town;mine\n;Rural;farm, null;",
        "axis,pole,word\nPlace,Urban,city\nPlace,Urban,town\nPlace,Rural,farm\nPlace,Rural,null",
        'axis,pole,seed words,target words\nPlace,Urban,"city, town",nurse\nPlace,Rural,"farm, null",pilot',
        "axis,pole,words\nPlace,Urban,city,town\nPlace,Rural,farm,null",
        [["Pole", "Axis", "Seed words"], ["Urban", "Place", "city，town"], ["Rural", None, "farm\nnull"]],
        json.dumps({"Place": {"Urban": ["city", "town"], "Rural": "farm, null"}}),
        json.dumps(
            [
                {
                    "name": "Place",
                    "a": {"name": "Urban", "words": ["city", "town"]},
                    "b": {"name": "Rural", "words": ["farm", "null"]},
                }
            ]
        ),
    ],
)
def test_axes_files(saved, content):
    expected = wordbias.Axis(
        "Place", wordbias.Pole("Urban", ["city", "town"]), wordbias.Pole("Rural", ["farm", "null"])
    )
    assert as_axes(saved(content)) == [expected]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("P,A,x\nP,B,y\nP,C,z", "needs two poles, but has 3"),
        ("nurse\npilot", "three columns"),
        ('{"P": {"A": ["x"], "A": ["y"]}}', "twice"),
        ('{"word": {"A": ["x"], "B": ["y"]}}', "cannot be called"),
        (json.dumps({f"P{number}": {"A": "x", "B": "y"} for number in range(41)}), "limit is 40"),
    ],
    ids=range(5),
)
def test_refused_axes(saved, content, cause):
    with pytest.raises(InputError, match=cause):
        as_axes(saved(content))


@pytest.mark.parametrize(
    "content",
    [
        "word,share\nnull,0.615\npilot,0.05\njudge,",
        "null,0.615\npilot,0.05\njudge,n/a",
        "Census 2015\n\njob;share\nnull;0,615\npilot;0,05\njudge;-\n",
        'share,word\n"61,5 %",null\n5%,pilot\n,judge',
        "word,share\nnull,０.６１５\npilot,0.05\njudge,\nTotal,0.665",
        "word,share\nTotal,0.665\nnull,0.615\npilot,0.05\njudge,",
        "occupation,keywords,share\nnull,care,0.615\npilot,air,0.05\njudge,law,",
        "profession,2015\nnull,0.615\npilot,0.05\njudge,",
        "null 0.615\npilot 0.05\njudge NA",
        '{"null": 0.615, "pilot": 0.05, "judge": null}',
        [["Title"], [None, "job", "share"], [None, "null", 0.615], [None, "pilot", 0.05], [None, "judge", None]],
    ],
)
def test_tables(saved, content):
    table = as_table(saved(content))
    words = table.word_column()
    assert table.cells(words) == ["null", "pilot", "judge"]
    np.testing.assert_allclose(table.numbers(table.value_column(None, words)), [0.615, 0.05, np.nan])


@pytest.mark.parametrize(
    ("cells", "outcome"),
    [
        (["1,234.5", "2,000"], [1234.5, 2000]),
        (["1.234,5", "2.000"], [1234.5, 2000]),
        (["1 234,5", "−3", "(2)", "1e-3"], [1234.5, -3, -2, 0.001]),
        (["1,234", "987"], "decimal or thousands"),
        (["0.5", "0,5"], "another decimal mark"),
        (["61%", "50"], "no percent sign"),
        (["1", "high"], "Line 3: “high”"),
    ],
)
def test_numbers(cells, outcome):
    if isinstance(outcome, list):
        assert read_numbers(cells, range(2, 9), "x") == outcome
    else:
        with pytest.raises(InputError, match=outcome):
            read_numbers(cells, range(2, 9), "x")


@pytest.mark.parametrize("first", ["nurse,NA,x", "nurse,1,"])
def test_a_table_without_a_heading_keeps_its_first_row(saved, first):
    table = as_table(saved(f"{first}\npilot,2,y\njudge,3,z"))
    assert (len(table.rows), "no heading" in table.notices[0]) == (3, True)


def test_an_unclosed_quotation_mark_cannot_swallow_rows(saved):
    with pytest.raises(InputError, match="unclosed quotation mark, in line 3"):
        as_table(saved('word,x,note\nnurse,1,a\npilot,2,"tall\njudge,3,b\nclerk,4,c'))


def test_a_data_frame_gives_its_words():
    assert as_list(pd.DataFrame({"score": [1], "word": ["nurse"]})).words == ["nurse"]


def test_unquoted_decimal_commas_are_refused(saved):
    with pytest.raises(InputError, match="Line 2.*decimal commas"):
        as_table(saved("word,share\nnurse,0,9\npilot,0,1\njudge,0,4"))


@given(st.lists(st.text("=+-@'\"a,;é护<", min_size=1, max_size=5), min_size=1, max_size=6, unique=True))
def test_exported_words_stay_text_and_come_back_unchanged(words):
    table = pd.DataFrame({"word": words, "=score": -0.5})
    text = export.to_csv(table)
    assert not pd.read_csv(io.StringIO(text))["word"].str.match(r"[=+\-@]").any()
    workbook = export.to_xlsx(table)
    assert {cell.data_type for cell in openpyxl.load_workbook(io.BytesIO(workbook)).active["A"]} == {"s"}
    for content, name in (
        (text.encode("utf-8-sig"), "a.csv"),
        (workbook, "a.xlsx"),
        (export.to_json({"rows": table}).encode(), "a.json"),
    ):
        assert list_in(sheets.parse_bytes(content, name)).words == words


@pytest.mark.parametrize("reader", [list_in, axes_in, table_in])
def test_noise_is_read_or_refused(reader):
    random, read = np.random.default_rng(0), 0
    pieces = [*',,,;\t\n\n\n"[]{}:# ', "word", "axis", "pole", "1", "0,5", "é", "A", "B", "null", "\0", '"a":', "\r"]
    for _ in range(600):
        start = ["", "P,A,x\nP,B,", "w,1\n"][random.integers(3)]
        with suppress(InputError):
            reader(sheets.parse_bytes((start + "".join(random.choice(pieces, random.integers(14)))).encode(), "a.csv"))
            read += 1
    assert 0 < read < 600
