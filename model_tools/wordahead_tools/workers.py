"""Mapping over a stream in parallel, in order and with little read ahead."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from typing import TypeVar

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


def worker_count(memory: int) -> int:
    """One for each core that the memory budget can feed."""
    return max(1, min(os.cpu_count() or 1, memory // 500_000_000, 8))


def in_order(
    executor: Executor, function: Callable[[_Item], _Result], items: Iterable[_Item], ahead: int
) -> Iterator[_Result]:
    """Like `executor.map`, which would hold all items and results at once."""
    running: deque[Future[_Result]] = deque()
    try:
        for item in items:
            running.append(executor.submit(function, item))
            if len(running) > ahead:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        for future in running:
            future.cancel()
