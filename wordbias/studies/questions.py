"""The analyses that a study asks for. A browser test holds these to the requests that the page's views send."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import wordbias
from wordbias.studies.arguments import taken
from wordbias.studies.study import State


class Question(NamedTuple):
    title: str
    analysis: str
    fields: dict[str, Any]


def shared_fields(state: State) -> dict[str, Any]:
    return {key: state.get(key) for key in ("model", "axes", "metric", "vocabulary", "seed")}


def questions(state: State) -> Iterator[Question]:
    def ask(title: str, analysis: str, fields: dict[str, Any]) -> Question:
        return Question(title, analysis, taken(getattr(wordbias, analysis), shared_fields(state) | fields))

    lists = {each["name"]: each.get("words", each["name"]) for each in state["lists"]}
    marked = [word for word in dict.fromkeys([state["search"], *state["pins"]]) if word]
    selection = {
        "words": lists if lists and state["scope"] == "lists" else None,
        "scaling": state["scaling"],
        "brushes": {brush["axis"]: brush["ranges"] for brush in state["brushes"]},
        "robust": state["robust"],
        "highlight": marked,
        "flip": state["flipped"],
    }
    yield ask("The selection", "scores", selection)
    yield from (ask(f"The word “{word}”", "word", {"word": word}) for word in marked)
    yield from (ask(f"How {name} leans", "leaning", {"words": {name: words}}) for name, words in lists.items())
    yield ask("Intersections", "intersect", state["intersect"] | {"robust": state["robust"]})
    yield ask("Association tests", "weat", state["weat"] or {"standard": True})
    yield ask("Axis health", "axes", {})

    first_list = {"words": dict(list(lists.items())[:1]) or None}
    for analysis, needs, title, more in (
        ("validate", "table", "Against outside figures", {}),
        ("trend", "series", "Over time", first_list),
        ("compare", "b", "Between two models", first_list if state["compare"].get("among") == "list" else {}),
        ("change", "b", "Usage change", {}),
        ("usage", "word", "One word's use", state["change"]),
        ("stability", "against", "Stability of the ranking", state["change"]),
        ("evaluate", "table", "Against gold scores", state["change"]),
    ):
        if state[analysis].get(needs):
            yield ask(title, analysis, more | state[analysis])
