"""Time WordBias beside its baselines. Give group names to run only some: page, models, evidence, change,
training, features, quality. Generated inputs are kept in WORDBIAS_BENCHMARKS, or the temporary folder (about 15 GB)."""

import importlib
import os
import sys
from pathlib import Path

sys.path[:0] = [str(Path(__file__).parents[1]), str(Path(__file__).parents[1] / "tests")]

from inputs import SCRATCH  # noqa: E402

GROUPS = ["page", "models", "evidence", "change", "training", "features", "quality"]

if __name__ == "__main__":
    os.environ["WORDBIAS_HOME"] = str(SCRATCH / "home")
    for group in sys.argv[1:] or GROUPS:
        print(f"\n{group}", flush=True)
        importlib.import_module(f"time_{group}").run()
