"""Slow answers: worked out as a job, and kept until they are asked for again."""

from collections.abc import Callable
from threading import Lock
from typing import Any

import xxhash
from cachetools import LRUCache
from flask import abort, jsonify, request

from wordbias.analyses.shared.result import Result
from wordbias.core import limits
from wordbias.web.shelf import shelf

_KEPT_BYTES = 300 * 2**20


def _weight(found: object) -> int:
    """At least a sixtieth of the room, since a result's figures hold data too, and at most all of it."""
    tables = [found.table, *found.tables.values()] if isinstance(found, Result) else []
    size = sum(int(table.memory_usage(deep=True).sum()) for table in tables)
    return min(_KEPT_BYTES, size + _KEPT_BYTES // 60)


_kept: LRUCache[str, object] = LRUCache(_KEPT_BYTES, _weight)
_lock = Lock()


def answer(title: str, depends_on: object, work: Callable[[], Any]) -> Any:
    """With `?background`, slow work becomes a job (202), and the same request gets its answer once that is done."""
    if "background" not in request.args:
        return work()
    limits.at_most(len(request.args["background"]), limits.WORD_CHARACTERS, "characters in a ticket")
    key = xxhash.xxh3_128_hexdigest(f"{request.path} {depends_on} ".encode() + request.get_data())

    def keep() -> None:
        found = work()
        with _lock:
            _kept[key] = found

    if key not in _kept:
        job = shelf().jobs.start(title, key, keep, changes_library=False, ticket=request.args["background"])
        if not job.ended.wait(0.7) or job.state == "cancelled":
            response = jsonify(job.summary())
            response.status_code = 202
            abort(response)
        if job.error:
            raise job.error
    with _lock:
        found = _kept.get(key)
    return work() if found is None else found
