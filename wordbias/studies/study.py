"""The study file: the page's whole state, with the content hash of every model that it uses."""

import json
from collections.abc import Iterator
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, ValidationError

import wordbias
from wordbias.core.embedding import Embedding
from wordbias.core.errors import InputError
from wordbias.core.series import Series, periods_of
from wordbias.core.view import DEFAULT_SIZE
from wordbias.io.models import catalogue, library
from wordbias.io.models.importing import UPLOADED
from wordbias.io.tabular import sheets
from wordbias.studies.arguments import Opener

FORMAT = 1
State = dict[str, Any]


class _Strict(BaseModel):
    model_config = ConfigDict(strict=True, extra="allow")


class _List(_Strict):
    name: str
    words: list[str] | None = None


class _Brush(_Strict):
    axis: str
    ranges: list[list[float]]


class _State(_Strict):
    """The parts that decide numbers. The rest, such as opacity, is the page's own business."""

    model: str
    metric: str = "cosine"
    scaling: str = "percentile"
    vocabulary: int | Literal["all"] = DEFAULT_SIZE
    seed: int = 0
    axes: list[str | dict[str, Any]] | None = None
    lists: list[_List] = []
    brushes: list[_Brush] = []
    scope: Literal["lists", "vocabulary"] = "lists"
    robust: bool = False
    flipped: list[str] = []
    search: str = ""
    pins: list[str] = []
    intersect: dict[str, Any] = {}
    weat: dict[str, Any] = {}
    trend: dict[str, Any] = {}
    compare: dict[str, Any] = {}
    change: dict[str, Any] = {}
    usage: dict[str, Any] = {}
    stability: dict[str, Any] = {}
    evaluate: dict[str, Any] = {}


class _Source(_Strict):
    hashes: list[str]
    get: str


class _File(_Strict):
    models: dict[str, _Source]
    state: dict[str, Any]


def _validated(shape: type[BaseModel], data: Any, name: str) -> dict[str, Any]:
    try:
        return shape.model_validate(data).model_dump(exclude_none=True)
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"{name} is damaged: {'.'.join(map(str, first['loc']))}: {first['msg']}.") from error


def checked(state: Any, name: str) -> State:
    """With every part that decides numbers present, and of the right type."""
    if isinstance(state, dict) and not isinstance(state.get("validate", {}), dict):
        raise InputError(f"{name} is damaged: validate must be an object.")
    return {"validate": {}} | _validated(_State, state, name)


def _mentions(state: State) -> Iterator[tuple[dict[str, Any], str]]:
    """Each place where the state names a model."""
    places = [
        (state, "model"),
        (state["trend"], "series"),
        (state["change"], "control"),
        *((state[view], side) for view in ("compare", "change") for side in "ab"),
    ]
    return ((holder, key) for holder, key in places if isinstance(holder.get(key), str) and holder[key])


def models_in(state: State) -> list[str]:
    return list(dict.fromkeys(holder[key] for holder, key in _mentions(state)))


def _hashes(model: Embedding | Series) -> list[str]:
    return [each.details.content_hash for each in periods_of(model).values()]


def _how_to_get(name: str, model: Embedding | Series) -> str:
    """Without the folders of this machine, since a study is sent to others."""
    owner = name.partition("/")[0]
    first, *_ = periods_of(model).values()
    source = first.details.source
    if first.details.training:
        return f"Ask the study's author to run `wordbias models export {owner} {owner}.wordbias`, then add that file."
    for offer in catalogue.OFFERS.values():
        if offer.source == source:
            return f"Run `wordbias models get {offer.name}`."
    if source.startswith("https://huggingface.co/"):
        return f"Run `wordbias models get {source.removeprefix('https://huggingface.co/')}`."
    file = source.replace("\\", "/").rpartition("/")[2].removeprefix(UPLOADED) or "the model"
    return f"Ask the study's author for {file}, then run `wordbias models add FILE --name {owner}`."


def write(state: Any, open_model: Opener) -> str:
    state = checked(state, "The page's state")
    opened = {name: open_model(name) for name in models_in(state)}
    models = {name: {"hashes": _hashes(model), "get": _how_to_get(name, model)} for name, model in opened.items()}
    study = {"wordbias_study": FORMAT, "written_by": wordbias.__version__, "models": models, "state": state}
    return json.dumps(study, indent=1, ensure_ascii=False) + "\n"


def read(content: bytes, name: str, open_model: Opener) -> tuple[State, list[str]]:
    """The state, and a sentence for each model that is missing here or differs."""
    data = sheets.parse_json(content.decode(sheets.encoding_of(content), "replace").lstrip("\ufeff"), name)
    version = data.get("wordbias_study") if isinstance(data, dict) else None
    if not isinstance(version, int) or version < 1:
        raise InputError(f"{name} is not a WordBias study.")
    if version > FORMAT:
        raise InputError(f"{name} was written by a newer WordBias. Upgrade to open it.")
    study = _validated(_File, data, name)
    state, problems = checked(study["state"], name), []
    records = library.records()
    stored = {tuple(digest for _, digest in record.hashes): record.name for record in records}
    stored |= {(digest,): f"{record.name}/{period}" for record in records for period, digest in record.hashes if period}
    for holder, key in _mentions(state):
        if holder[key] not in study["models"]:
            raise InputError(f"{name} is damaged: it has no content hash for {holder[key]}.")
        wanted = study["models"][holder[key]]
        try:
            problem = (
                _hashes(open_model(holder[key])) != wanted["hashes"]
                and "differs from the one in the study, so its numbers would too"
            )
        except InputError:
            problem = "is missing here"
        if problem and tuple(wanted["hashes"]) in stored:
            holder[key] = stored[tuple(wanted["hashes"])]
        elif problem:
            problems.append(f"The model {holder[key]} {problem}. {wanted['get']}")
    return state, list(dict.fromkeys(problems))
