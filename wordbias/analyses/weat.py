"""The word embedding association test (Caliskan, Bryson and Narayanan 2017)."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from wordbias.analyses.shared.result import Result
from wordbias.analyses.shared.setup import Setup
from wordbias.core import limits, permutation
from wordbias.core.arrays import mean_of_rows
from wordbias.core.errors import InputError
from wordbias.core.intervals import ALPHA
from wordbias.core.wording import listed, p_text
from wordbias.figures import evidence
from wordbias.io import builtin
from wordbias.io.builtin import WordList
from wordbias.io.models.loading import Model
from wordbias.io.tabular.word_lists import TYPED, Words, as_list


def weat(
    model: Model,
    x: Words | None = None,
    y: Words | None = None,
    a: Words | None = None,
    b: Words | None = None,
    *,
    standard: bool = False,
    seed: int = 0,
) -> Result:
    """Test whether targets `x` go with attributes `a`, rather than `b`, more than targets `y` do.

    A word's association is its mean cosine to A less that to B. The effect size is X's mean association less
    Y's, over the sample SD of all. `x_leaning` and `y_leaning` are those two means. The p-value is two-sided.
    `standard` runs the ten published tests instead.
    """
    given = [words for words in (x, y, a, b) if words is not None]
    if len(given) != (0 if standard else 4):
        raise InputError("Give four lists (targets X and Y, attributes A and B), or ask for the standard tests.")
    setup = Setup("weat", model, seed=seed)
    del setup.settings["vocabulary"]
    if standard:
        tests = [[builtin.weat_sets()[name] for name in test] for test in builtin.weat_tests()]
    else:
        lists = map(as_list, given)
        tests = [[each._replace(name=role) if each.name == TYPED else each for each, role in zip(lists, "XYAB")]]
    rows, words = [], []
    for number, sets in enumerate(tests, 1):
        name = "{} / {} on {} / {}".format(*(each.name for each in sets))
        try:
            row, associations = _test(setup, sets)
        except InputError as error:
            if not standard:
                raise
            setup.notices.append(f"Test {number} was left out. {error}")
            continue
        rows.append({"test": f"{number}. {name}" if standard else name, **row})
        words += [[rows[-1]["test"], *association] for association in associations]
    if not rows:
        raise InputError(f"{setup.model.name} has too few of the words of every standard test. They are in English.")
    table = pd.DataFrame(rows)
    by_word = pd.DataFrame(words, columns=["test", "target", "word", "association"])
    setup.settings["lists"] = list({str(each): each for each in setup.settings["lists"]}.values())
    charts = {"effects": lambda: evidence.weat_effects(table), "targets": lambda: evidence.weat_targets(table)}
    if not standard:
        charts = {"words": lambda: evidence.weat_words(by_word, table)} | charts
    summary = [_sentence(row) for row in table.itertuples()]
    return Result(table, setup.settings, list(dict.fromkeys(setup.notices)), summary, {"words": by_word}, charts)


def _test(setup: Setup, sets: Sequence[WordList]) -> tuple[dict[str, Any], list[tuple[str, str, float]]]:
    for each in sets:
        limits.at_most(len(each.words), limits.POLE_WORDS, f"words in {each.name} for a WEAT")
    x, y, a, b = found = [setup.look_up(each, least=2) for each in sets]
    for at, kind in ((0, "target"), (2, "attribute")):
        shared = [word for word in found[at].words if word in found[at + 1].words]
        if len(shared) == len(found[at].words) == len(found[at + 1].words):
            raise InputError(f"The two {kind} lists have the same words, so there is nothing to compare.")
        if shared:
            setup.notices.append(f"{sets[at].name} and {sets[at + 1].name} both hold {listed(shared)}.")
    vectors, rows = setup.model.vectors, np.concatenate([x.rows, y.rows])
    values = vectors[rows].astype(np.float64) @ (mean_of_rows(vectors, a.rows) - mean_of_rows(vectors, b.rows))
    test = permutation.two_groups(values, rows, len(x.rows), setup.seed)
    row = {
        "effect_size": permutation.effect_size(values, len(x.rows)),
        "p_value": test.p,
        "x_leaning": values[: len(x.rows)].mean(),
        "y_leaning": values[len(x.rows) :].mean(),
        "exact": test.exact,
        "smallest_p": test.smallest_p,
        "words": sum(len(each.words) for each in found),
        "missing": sum(len(each.missing) for each in found),
        **{role: each.name for role, each in zip("xyab", sets)},
    }
    targets = np.repeat(["x", "y"], [len(x.rows), len(y.rows)]).tolist()
    return row, list(zip(targets, x.words + y.words, values.tolist()))


def _sentence(row: Any) -> str:
    numbers = f"(effect size {row.effect_size:.2f}, p = {p_text(row.p_value)})"
    if row.p_value < ALPHA:
        near, far = (row.a, row.b) if row.effect_size > 0 else (row.b, row.a)
        return f"The set {row.x} leans toward {near}, rather than {far}, more than the set {row.y} does {numbers}."
    floor = f" With so few words, the smallest possible p is {p_text(row.smallest_p)}." * (row.smallest_p >= ALPHA)
    return f"No evidence that {row.x} and {row.y} differ on {row.a} against {row.b} {numbers}.{floor}"
