"""Find and prove social bias in word embeddings.

The public names are imported on first use, since pandas and gensim take seconds to load.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from wordbias.analyses.change import change as change
    from wordbias.analyses.compare import compare as compare
    from wordbias.analyses.evaluation import evaluate as evaluate
    from wordbias.analyses.evaluation import stability as stability
    from wordbias.analyses.health import axes as axes
    from wordbias.analyses.intersect import intersect as intersect
    from wordbias.analyses.leaning import leaning as leaning
    from wordbias.analyses.report import report as report
    from wordbias.analyses.result import Result as Result
    from wordbias.analyses.scores import scores as scores
    from wordbias.analyses.trend import trend as trend
    from wordbias.analyses.usage import usage as usage
    from wordbias.analyses.validate import validate as validate
    from wordbias.analyses.weat import weat as weat
    from wordbias.analyses.word import word as word
    from wordbias.core.axis import Axis as Axis
    from wordbias.core.axis import Pole as Pole
    from wordbias.core.embedding import Embedding as Embedding
    from wordbias.core.errors import InputError as InputError
    from wordbias.core.series import Series as Series
    from wordbias.io.loading import load as load
    from wordbias.io.training import train as train
    from wordbias.io.word_lists import read_words as read_words
    from wordbias.web.notebook import explore as explore

__version__ = "0.1.0"

ANALYSES = {
    "scores": "analyses.scores",
    "word": "analyses.word",
    "leaning": "analyses.leaning",
    "intersect": "analyses.intersect",
    "weat": "analyses.weat",
    "axes": "analyses.health",
    "validate": "analyses.validate",
    "trend": "analyses.trend",
    "compare": "analyses.compare",
    "change": "analyses.change",
    "usage": "analyses.usage",
    "stability": "analyses.evaluation",
    "evaluate": "analyses.evaluation",
}
_HOMES = {
    **ANALYSES,
    "Result": "analyses.result",
    "Axis": "core.axis",
    "Pole": "core.axis",
    "Embedding": "core.embedding",
    "InputError": "core.errors",
    "Series": "core.series",
    "train": "io.training",
    "report": "analyses.report",
    "explore": "web.notebook",
    "load": "io.loading",
    "read_words": "io.word_lists",
}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'wordbias' has no attribute {name!r}")
    return getattr(import_module(f"wordbias.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
