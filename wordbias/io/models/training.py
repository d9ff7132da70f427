"""Train word2vec on a corpus, as one model or as a series, and store it in the library."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from wordbias.core import limits
from wordbias.core.arrays import cores
from wordbias.core.embedding import Embedding
from wordbias.core.errors import InputError
from wordbias.core.series import Series
from wordbias.core.wording import counted, listed
from wordbias.io.corpora.corpus import Corpus, Piece
from wordbias.io.corpora.split import Plan, Split
from wordbias.io.corpora.tokens import Tokens
from wordbias.io.models import library
from wordbias.io.models.library import Draft, Record
from wordbias.io.models.word2vec import Recipe, suited, train_all

TRUSTWORTHY_TOKENS = 10_000_000
_FEWEST_TOKENS, _FEWEST_TO_DEAL = 500, 10
_CONTROL = "-control"


def train(
    corpus: str | os.PathLike[str],
    name: str,
    *,
    by: str | None = None,
    width: int | str | None = None,
    bounds: Sequence[int | str] | str | None = None,
    only: Sequence[int | str] | str = (),
    control: bool = False,
    text_column: str | None = None,
    runs: int = 1,
    dimensions: int | None = None,
    window: int = 5,
    min_count: int | None = None,
    epochs: int | None = None,
    seed: int = 0,
    fast: bool = False,
    replace: bool = False,
    source: str | None = None,
    description: str = "",
) -> Embedding | Series:
    """Train on a text file, a folder or zip, or a CSV, xlsx or JSON Lines file, and store it as `name`.

    `by` names a column to split on: by category or, for dates, into periods of a `width` (years, or "6m") or
    between `bounds`. `only` names the categories or periods to keep. Settings left out are chosen to suit the
    corpus's size. The same `seed` gives the same vectors, unless `fast` lets several threads share each model.
    `control` also trains NAME-control, on the same documents dealt at random among the periods, for `change`.
    `source` and `description` are stored as given.
    """
    if_taken: library.IfTaken = "replace" if replace else "refuse"
    library.check_name(name, if_taken)
    split = Split(by, width, bounds, only)
    if control:
        _check_control_name(name, if_taken)
    asked = {"dimensions": dimensions, "window": window, "min_count": min_count, "epochs": epochs, "runs": runs}
    most = {"dimensions": 2_000, "window": 100, "min_count": 10**6, "epochs": 1_000, "runs": limits.RUNS}
    chosen = {key: limits.whole_number(value, key, 1, most[key]) for key, value in asked.items() if value is not None}
    chosen |= {"seed": limits.random_seed(seed), "threads": cores() if fast else 1}
    path = Path(corpus).expanduser()
    with library.drafting() as draft:
        text = Corpus(path, text_column)
        plan = split.plan(text)
        texts, notices = _tokenised(plan.documents, plan.pieces(text), draft.scratch() / "real")
        notices = text.notices() + plan.notices + notices * bool(by)
        recipe = Recipe(**suited([tokens.total for tokens in texts.values()]) | chosen)
        texts = _large_enough(texts, recipe, notices, least=2 if by else 1)
        dealt = _dealt(plan, text, list(texts), recipe, draft) if control else {}

        total = counted(sum(tokens.total for tokens in texts.values()), "token")
        about = description or f"word2vec trained on {source or path.name} ({total})."
        parts = train_all(texts, recipe, draft, dict.fromkeys(texts, split.settings()))
        record = Record(name, parts, source or f"Trained on {path.absolute()}", about, notices=notices)
        if control:
            own = {part.period: split.settings() | {"control_of": part.details.content_hash} for part in parts}
            about = f"A control for {name}: its documents dealt at random, so any difference here is chance."
            with library.drafting() as apart:  # so that removing either frees its own files
                parts = train_all(dealt, recipe, apart, own)
                _check_control_name(name, if_taken)
                library.publish(Record(name + _CONTROL, parts, record.source, about), if_taken)
        return library.publish(record, if_taken).open()


def _check_control_name(name: str, if_taken: library.IfTaken) -> None:
    """Asking to replace a series covers its control, but no other model that happens to have that name."""
    own = name + _CONTROL
    if own != library.as_name(own):
        raise InputError(f"The name is too long to take “{_CONTROL}” as well. Shorten it.", option="name")
    if library.has(own) and not library.find(own).parts[0].details.control_of:
        raise InputError(
            f"The control would be called “{own}”, as another model is. Choose another name.", option="name"
        )
    library.check_name(own, if_taken)


def _tokenised(
    periods: Iterable[str], pieces: Iterable[tuple[str, Piece]], folder: Path
) -> tuple[dict[str, Tokens], list[str]]:
    texts = {period: Tokens(folder / str(number)) for number, period in enumerate(periods)}
    empty = 0
    for period, piece in pieces:
        texts[period].add(piece.text)
        empty += not piece.text
    for tokens in texts.values():
        tokens.flush()
    return texts, [f"{counted(empty, 'document')} had no text."] * bool(empty)


def _dealt(plan: Plan, corpus: Corpus, periods: list[str], recipe: Recipe, draft: Draft) -> dict[str, Tokens]:
    if len(periods) < 2 or min(plan.documents[period] for period in periods) < _FEWEST_TO_DEAL:
        raise InputError(
            f"A control deals whole documents among the periods of a series (--by), and needs {_FEWEST_TO_DEAL} or "
            "more in each. Use wider periods, or train without a control."
        )
    texts, _ = _tokenised(periods, plan.dealt(corpus, periods, recipe.seed), draft.scratch() / "control")
    return _large_enough(texts, recipe, [], least=len(periods))


def _large_enough(texts: dict[str, Tokens], recipe: Recipe, notices: list[str], least: int) -> dict[str, Tokens]:
    kept = {
        period: tokens
        for period, tokens in texts.items()
        if tokens.total >= _FEWEST_TOKENS and sum(count >= recipe.min_count for count in tokens.counts.values()) >= 2
    }
    sizes = [
        f"{period or 'the corpus'} has {counted(tokens.total, 'token')}"
        for period, tokens in texts.items()
        if period not in kept
    ]
    need = f"a model needs {_FEWEST_TOKENS} tokens, and words that occur {recipe.min_count} times"
    if len(kept) < least:
        raise InputError(f"There is too little text: {need}, but {listed(sizes)}.")
    if sizes:
        notices.append(f"Left out, since {need}: {listed(sizes)}.")
    smallest, *_, largest = sorted(2 * [tokens.total for tokens in kept.values()])
    if smallest < TRUSTWORTHY_TOKENS:
        size = f"its periods have {smallest:,} to {largest:,} tokens" if least > 1 else counted(smallest, "token")
        notices.append(
            f"The corpus is small: {size}. Below about {TRUSTWORTHY_TOKENS:,}, single words' scores are too noisy to "
            "trust. Use lists, intervals and several runs."
        )
    return kept
