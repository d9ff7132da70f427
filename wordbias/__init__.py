"""Find and prove social bias in word embeddings.

The public names are imported on first use, since pandas and gensim take seconds to load.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from wordbias.analyses.axes import axes as axes
    from wordbias.analyses.change import change as change
    from wordbias.analyses.compare import compare as compare
    from wordbias.analyses.evaluate import evaluate as evaluate
    from wordbias.analyses.intersect import intersect as intersect
    from wordbias.analyses.leaning import leaning as leaning
    from wordbias.analyses.scores import scores as scores
    from wordbias.analyses.shared.result import Result as Result
    from wordbias.analyses.stability import stability as stability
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
    from wordbias.io.models.loading import load as load
    from wordbias.io.models.training import train as train
    from wordbias.io.tabular.word_lists import read_words as read_words
    from wordbias.studies.report import report as report
    from wordbias.web.notebook import explore as explore

__version__ = "0.2.0"

ANALYSES = (
    *("scores", "word", "leaning", "intersect", "weat", "axes", "validate", "trend", "compare"),
    *("change", "usage", "stability", "evaluate"),
)
_HOMES = {
    **{name: f"analyses.{name}" for name in ANALYSES},
    "Result": "analyses.shared.result",
    "Axis": "core.axis",
    "Pole": "core.axis",
    "Embedding": "core.embedding",
    "InputError": "core.errors",
    "Series": "core.series",
    "train": "io.models.training",
    "report": "studies.report",
    "explore": "web.notebook",
    "load": "io.models.loading",
    "read_words": "io.tabular.word_lists",
}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'wordbias' has no attribute {name!r}")
    return getattr(import_module(f"wordbias.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
