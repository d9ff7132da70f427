"""Long work in the background, with progress and cancelling."""

import logging
import uuid
from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Event, Lock, Semaphore, Thread
from typing import Any

from cachetools import TTLCache

from wordbias.core.errors import InputError
from wordbias.core.progress import Cancelled, Task, listening

_KEPT = 200
_WAITING = 200
_AT_ONCE = 4


@dataclass
class Job:
    title: str
    key: str
    changes_library: bool
    id: str = field(default_factory=lambda: uuid.uuid4().hex)
    state: str = "running"
    task: Task | None = None
    result: Any = None
    error: InputError | None = None
    cancelled: bool = False
    ended: Event = field(default_factory=Event)
    tickets: set[str] = field(default_factory=set)
    """Of those who wait for it."""

    def summary(self) -> dict[str, Any]:
        task = self.task
        return {
            "id": self.id,
            "key": self.key,
            "title": self.title,
            "state": self.state,
            "stage": task.label if task else self.title,
            "done": task.done if task else 0,
            "total": task and task.total,
            "unit": task.unit if task else "",
            "seconds_left": task and task.seconds_left,
            "result": self.result,
            "error": self.error and describe(self.error),
        }


def describe(error: InputError) -> dict[str, Any]:
    return {"message": str(error), "option": error.option, "choices": error.choices}


def _refusal_for(error: Exception, title: str) -> InputError:
    """Always a new error, since the old one's traceback would keep a half-read model in memory."""
    if isinstance(error, InputError):
        return InputError(str(error), option=error.option, choices=error.choices)
    if isinstance(error, MemoryError):
        return InputError(
            f"{title} needs more memory than this machine has free. Close other work, or use fewer words."
        )
    logging.error(title, exc_info=error)
    return InputError(f"{title} failed through a fault in WordBias ({error!r:.200}). The server's log has more.")


class Jobs:
    def __init__(self) -> None:
        self._jobs: dict[str, Job] = {}
        self._lock = Lock()
        # A withdrawal can overtake its own request. Only its hash is kept, since a URL can be long.
        self._withdrawn: TTLCache[int, bool] = TTLCache(1_000, 10)
        # Downloads and training take their turns apart, so that they never hold up an analysis.
        self._turns = {kind: Semaphore(_AT_ONCE) for kind in (True, False)}

    def all(self) -> list[Job]:
        with self._lock:
            return list(self._jobs.values())

    def get(self, id: str) -> Job | None:
        return self._jobs.get(id)

    def start(
        self,
        title: str,
        key: str,
        work: Callable[[], Any],
        also: Callable[[Task], None] | None = None,
        changes_library: bool = True,
        ticket: str = "",
    ) -> Job:
        """Start `work`, unless a job with this key is running already. `also` hears of its progress."""
        with self._lock:
            waiting = set() if hash(ticket) in self._withdrawn else {ticket}
            running = [job for job in self._jobs.values() if job.state == "running"]
            for job in running:
                if job.key == key and not job.cancelled:
                    job.tickets |= waiting
                    return job
            if len(running) >= _WAITING:
                raise InputError(f"{_WAITING} long jobs are under way already. Wait for one to finish.")
            for old in [job for job in self._jobs.values() if job.state != "running"][:-_KEPT]:
                del self._jobs[old.id]
            job = Job(title, key, changes_library, cancelled=not waiting, tickets=waiting)
            self._jobs[job.id] = job
        Thread(target=_run, args=[job, work, also, self._turns[changes_library]], daemon=True).start()
        return job

    def withdraw(self, ticket: str) -> None:
        """A job that nobody waits for any more is cancelled."""
        with self._lock:
            self._withdrawn[hash(ticket)] = True
            for job in self._jobs.values():
                job.tickets.discard(ticket)
                job.cancelled |= not job.tickets


def _run(job: Job, work: Callable[[], Any], also: Callable[[Task], None] | None, turns: Semaphore) -> None:
    def listen(task: Task) -> None:
        if job.cancelled:
            raise Cancelled
        job.task = task
        if also:
            also(task)

    try:
        with listening(listen):
            while not turns.acquire(timeout=0.2):
                Task("Waiting for other jobs")
            try:
                Task(job.title)
                job.result = work()
            finally:
                turns.release()
        job.state = "done"
    except Cancelled:
        job.state = "cancelled"
    except Exception as error:
        job.error = _refusal_for(error, job.title)
        job.state = "failed"
    job.ended.set()
