"""Spread independent pieces of work over cores or a cluster, and get the results back in order."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from time import perf_counter
from typing import TYPE_CHECKING, TypeAlias, TypeVar

from polywer.errors import InputError

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")
Jobs: TypeAlias = "int | Executor"
"""The most processes to use, where 0 is one for each core; or an executor that is already running."""

SECONDS_ALONE = 0.15
"""Work that is done by then is not worth starting processes for. It also warms the caches that forked ones inherit."""
MOST_PENDING = 32
"""Bounds the memory. One process cannot read fast enough to keep more workers than this busy."""


def ordered_map(function: Callable[[Item], Outcome], items: Iterable[Item], jobs: Jobs = 1) -> Iterator[Outcome]:
    """`map`, lazily. The function and the items must pickle."""
    if not isinstance(jobs, int):
        return _on_executor(function, items, jobs, MOST_PENDING)
    if jobs < 0:
        raise InputError(f"jobs must be 0 (every core) or more, not {jobs}")
    workers = min(jobs or _cores(), MOST_PENDING)
    return map(function, items) if workers == 1 else _on_processes(function, iter(items), workers)


@contextmanager
def dask_executor(scheduler: str) -> Iterator[Executor]:
    """Dask runs a lost worker's chunks again, and a chunk's result is the same wherever it ran."""
    try:
        from distributed import Client
    except ModuleNotFoundError:
        raise InputError("--scheduler needs Dask: pip install 'polywer[dask]'") from None
    try:
        client = Client(scheduler, timeout=10, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {scheduler}: {error}") from None
    with client:
        yield client.get_executor(pure=False)  # type: ignore[no-untyped-call]


def _on_processes(function: Callable[[Item], Outcome], items: Iterator[Item], workers: int) -> Iterator[Outcome]:
    spent = 0.0
    for item in items:
        if spent > SECONDS_ALONE:
            break
        started = perf_counter()
        outcome = function(item)
        spent += perf_counter() - started
        yield outcome
    else:
        return

    import signal
    from concurrent.futures import ProcessPoolExecutor

    # Ctrl-C reaches the whole process group; only this process should answer it.
    with ProcessPoolExecutor(workers, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from _on_executor(function, chain([item], items), pool, 3 * workers)


def _on_executor(
    function: Callable[[Item], Outcome], items: Iterable[Item], executor: Executor, most_pending: int
) -> Iterator[Outcome]:
    pending: deque[Future[Outcome]] = deque()
    try:
        for item in items:
            pending.append(executor.submit(function, item))
            if len(pending) > most_pending:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
