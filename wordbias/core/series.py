"""Several embeddings in order: one per decade, party or vendor."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from wordbias.core.embedding import Embedding


@dataclass(frozen=True)
class Series:
    """`periods` maps each period's label to its model, earliest first."""

    periods: Mapping[str, Embedding]
    name: str = "in-memory"
    description: str = ""
    notices: list[str] = field(default_factory=list)

    def identity(self) -> dict[str, Any]:
        hashes = {label: model.details.content_hash for label, model in self.periods.items()}
        return {"name": self.name, "periods": hashes}


def periods_of(loaded: Embedding | Series) -> Mapping[str, Embedding]:
    """A single model counts as one period with no label."""
    return loaded.periods if isinstance(loaded, Series) else {"": loaded}
