"""Mapping over a stream in parallel, in order and with little read ahead."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context, parent_process
from threading import Thread
from typing import TypeVar

from wordahead.errors import WordaheadError

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


def worker_count(memory: int) -> int:
    """One for each core that the memory budget can feed."""
    return max(1, min(os.cpu_count() or 1, memory // 500_000_000, 8))


@contextmanager
def worker_processes(count: int) -> Iterator[Executor]:
    """They leave Ctrl-C to the parent, so that it is reported once, and never outlive it."""
    with ProcessPoolExecutor(count, get_context("spawn"), _become_worker) as pool:
        # A process inherits this, which covers the time that it spends on its imports.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            for _ in range(count):
                pool.submit(os.getpid)  # The pool starts a process only for a task.
        finally:
            signal.signal(signal.SIGINT, handler)
        try:
            yield pool
        except BrokenExecutor as error:
            raise WordaheadError(
                "a worker process was killed; if memory ran out, use less text or a lower --memory"
            ) from error


def _become_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # On Windows it is not inherited.
    Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)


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
