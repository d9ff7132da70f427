"""Long work reports here. Whoever started it (a command, a background job) listens and may cancel."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar


class Cancelled(Exception):
    """Raised by a listener to stop the work that reports to it."""


class Task:
    """One stage of long work, such as a download."""

    def __init__(self, label: str, total: float | None = None, unit: str = "", done: float = 0) -> None:
        self.label, self.total, self.unit, self.done = label, total, unit, done
        self._start = time.monotonic(), done
        self._listener = _listener.get()
        self.update(done)

    def update(self, done: float) -> None:
        self.done = done
        if self._listener:
            self._listener(self)

    def advance(self, amount: float = 1) -> None:
        self.update(self.done + amount)

    @property
    def seconds_left(self) -> float | None:
        elapsed, gained = time.monotonic() - self._start[0], self.done - self._start[1]
        if not self.total or gained <= 0 or elapsed < 1:
            return None
        return max(0, elapsed * (self.total - self.done) / gained)


_listener: ContextVar[Callable[[Task], None] | None] = ContextVar("listener", default=None)


@contextmanager
def listening(listener: Callable[[Task], None]) -> Iterator[None]:
    """Call `listener` at each step of every task that this thread starts inside the block."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
