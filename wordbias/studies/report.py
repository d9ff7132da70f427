"""The report of a study, and the standard audit of a model."""

import os
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from typing import Any

import wordbias
from wordbias.analyses.shared.result import Result
from wordbias.analyses.shared.setup import Setup
from wordbias.core.errors import InputError
from wordbias.core.view import VocabularySize
from wordbias.io import builtin
from wordbias.io.models import library
from wordbias.io.models.loading import Model, as_model
from wordbias.io.paths import replacing
from wordbias.io.tabular import sheets
from wordbias.io.tabular.axes_files import Axes
from wordbias.io.tabular.word_lists import Words, as_lists
from wordbias.studies import study
from wordbias.studies.arguments import Opener, arguments, taken
from wordbias.studies.questions import Question, questions, shared_fields
from wordbias.studies.render import Section, render
from wordbias.studies.study import State


def report(
    source: Model,
    words: Words | None = None,
    *,
    output: str | os.PathLike[str] | None = None,
    axes: Axes | None = None,
    metric: str | None = None,
    vocabulary: VocabularySize | None = None,
    seed: int | None = None,
) -> str:
    """The HTML report of a study file (.json) or, for a model, a standard audit of `words` or the built-in lists.

    It is also written to `output`, if that is given.
    """
    if output is not None and Path(output).suffix.lower() not in (".html", ".htm", ""):
        raise InputError("A report is HTML, so end its name in .html. For a PDF, print it from a browser.")
    shared: dict[str, Any] = {"axes": axes, "metric": metric, "vocabulary": vocabulary, "seed": seed}
    shared = {key: value for key, value in shared.items() if value is not None}
    if isinstance(source, str | os.PathLike) and Path(source).suffix.lower() == ".json":
        if shared:
            raise InputError(f"A study has its own {' and '.join(shared)}. Change them in the page, and save it again.")
        path = Path(source).expanduser()
        state, problems = study.read(sheets.read_small(path), path.name, library.open_stored)
        if problems:
            raise InputError(" ".join(problems))
        if words is not None:
            state["lists"] = [{"name": each.name, "words": each.words} for each in as_lists(words)]
        html = from_state(state, library.open_stored)
    else:
        html = _audit({"model": as_model(source), **shared}, words)
    if output is not None:
        with replacing(Path(output).expanduser()) as file:
            file.write_text(html, "utf-8")
    return html


def _audit(shared: dict[str, Any], words: Words | None) -> str:
    def run(name: str, **own: Any) -> Result:
        function = getattr(wordbias, name)
        return function(**taken(function, shared), **own)

    def sections() -> Iterator[Section]:
        yield "Axis health", partial(run, "axes")
        for each in builtin.word_lists().values() if words is None else as_lists(words):
            yield f"How {each.name} leans", partial(run, "leaning", words=each)
        pairs = cache(partial(run, "intersect"))
        yield "Intersections", pairs
        try:
            crowded = pairs().table.head(3)
        except InputError:  # the section above says why
            return
        for row in crowded.to_dict("records"):
            poles = [f"{row[f'axis_{at}']}:{row[f'pole_{at}']}" for at in (1, 2)]
            yield f"{row['pole_1']} and {row['pole_2']}", partial(run, "intersect", poles=poles)

    Setup("report", **taken(Setup, shared))  # a wrong setting is refused once, not in every section
    tests: Section = "The ten standard association tests", partial(run, "weat", standard=True)
    return render(f"Bias audit of {shared['model'].name}", [*sections(), tests], [shared["model"]])


def from_state(state: State, open_model: Opener, audit: bool = False) -> str:
    """The report of the page's state or, with `audit`, the standard audit of its model."""
    if audit:
        return _audit({"model": None} | arguments(wordbias.scores, shared_fields(state), open_model), None)

    def run(question: Question) -> Result:
        function = getattr(wordbias, question.analysis)
        return function(**arguments(function, question.fields, open_model))

    sections: list[Section] = [(question.title, partial(run, question)) for question in questions(state)]
    names = study.models_in(state)
    owners = dict.fromkeys(name.partition("/")[0] for name in names)
    return render(f"A study of {', '.join(owners)}", sections, [open_model(name) for name in names])
