"""Stated limits, set above real use. `docs/reference.md` lists them."""

from numbers import Integral

from wordbias.core.errors import InputError

MODEL_WORDS = 20_000_000
DIMENSIONS = 16_384
KEY_BYTES = 4_096
LIST_WORDS = 100_000
WORD_CHARACTERS = 200
POLE_WORDS = 1_000
AXES = 40
LISTS = 20
PERIODS = 200
RUNS = 20
COMPARED_WORDS = 500_000
COMPARED_NEIGHBOURS = 200_000_000
SHEET_BYTES = 50 * 2**20
SHEET_CELLS = 2_000_000
RESULT_CELLS = 5_000_000
REQUEST_BYTES = 20 * 2**20
UPLOAD_BYTES = 16 * 2**30
# Vectors and prose shrink at most about tenfold. Mostly-zero HistWords decades shrink about a hundredfold.
EXPANSION = 300


def at_most(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise InputError(f"Too many {what}: {count:,}. The limit is {limit:,}.")


def whole_number(value: object, what: str, low: int, high: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        raise InputError(f"{what} must be a whole number from {low:,} to {high:,}, not “{value!s:.40}”.")
    return int(value)


def random_seed(seed: object) -> int:
    return whole_number(seed, "The random seed", 0, 2**32 - 1)
