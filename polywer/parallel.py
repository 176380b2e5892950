"""Spread independent pieces of work over cores or a cluster, and get the results back in order."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain, islice
from time import perf_counter
from typing import TYPE_CHECKING, Any

from polywer.errors import InputError, LostWorkerError

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future
    from multiprocessing.connection import Connection

type Jobs = int | Executor
"""The most processes to use, where 0 is one for each core; or an executor that is already running."""

SECONDS_ALONE = 0.15
"""Work that is done by then is not worth starting processes for. It also warms the caches that forked ones inherit."""
MOST_PENDING = 32
"""Bounds the memory. One process cannot read fast enough to keep more workers than this busy."""


def ordered_map[Item, Outcome](
    function: Callable[[Item], Outcome], items: Iterable[Item], jobs: Jobs = 1, is_long: bool = False
) -> Iterator[Outcome]:
    """`map`, lazily. The function and the items must pickle. Work that `is_long` starts its processes at once."""
    if hasattr(jobs, "submit"):
        return _on_executor(function, items, jobs)  # type: ignore[arg-type]
    if not hasattr(jobs, "__index__") or jobs < 0:
        raise InputError(f"jobs must be 0 (every core) or more, or an executor, not {jobs!r}")
    workers = min(jobs or _cores(), MOST_PENDING)
    if workers == 1:
        return map(function, items)
    return _on_processes(function, iter(items), workers, -1 if is_long else SECONDS_ALONE)


@contextmanager
def dask_executor(scheduler: str) -> Iterator[Executor]:
    """Dask runs a lost worker's chunks again, and a chunk's result is the same wherever it ran."""
    try:
        from distributed import Client, KilledWorker
    except ModuleNotFoundError:
        raise InputError("--scheduler needs Dask: pip install 'polywer[dask]'") from None
    try:
        client = Client(scheduler, timeout=10, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {scheduler}: {error}") from None
    with client:
        try:
            yield client.get_executor(pure=False)  # type: ignore[no-untyped-call]
        except KilledWorker:
            raise LostWorkerError("Dask's workers keep dying on the same rows. Give them more memory.") from None


def _on_processes[Item, Outcome](
    function: Callable[[Item], Outcome], items: Iterator[Item], workers: int, alone: float
) -> Iterator[Outcome]:
    spent = 0.0
    for item in items:
        if spent > alone:
            break
        started = perf_counter()
        outcome = function(item)
        spent += perf_counter() - started
        yield outcome
    else:
        return

    ahead = [item, *islice(items, workers - 1)]
    if len(ahead) == 1:  # The last item is done sooner here, where the caches are warm.
        yield function(item)
        return
    with _started(function, len(ahead)) as connections:
        yield from _on_workers(chain(ahead, items), connections)


@contextmanager
def _started(function: Callable[[Any], object], workers: int) -> Iterator[list[Connection]]:
    """A connection to each of some new processes, which are killed when the block ends.

    The standard library's pools share one pipe among their workers, and hang if one dies while it is writing there.
    """
    import multiprocessing

    context: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else None)
    started = {}
    try:
        for _ in range(workers):
            ours, theirs = context.Pipe()
            with theirs:
                process = context.Process(target=_work, args=(function, theirs), daemon=True)
                process.start()
            started[ours] = process
        yield list(started)
    finally:
        for process in started.values():
            process.kill()
        for connection, process in started.items():
            process.join()
            connection.close()


def _work(function: Callable[[Any], object], connection: Connection) -> None:
    """The life of a worker: it answers each item with an outcome and an error, of which one is None."""
    import signal
    from threading import Thread
    from traceback import format_exc

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches every process, but only the parent answers it.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        while True:
            item = connection.recv()
            try:
                connection.send((function(item), None))
            except Exception as error:
                error.add_note(f"In a worker: {format_exc()}")
                connection.send((None, error))


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(0)


def _on_workers(items: Iterable[object], idle: list[Connection]) -> Iterator[Any]:
    """A worker has one item at a time, so neither end of a connection can wait for the other to read."""
    from multiprocessing.connection import wait

    most_pending = 3 * len(idle)
    busy: dict[Any, int] = {}
    answers: dict[int, tuple[object, Exception | None]] = {}
    numbered = enumerate(items)
    upcoming, due = next(numbered, None), 0
    while upcoming or busy or answers:
        while upcoming and idle and upcoming[0] < due + most_pending:
            worker: Any = idle.pop()
            with _noticing_loss():
                worker.send(upcoming[1])
            busy[worker] = upcoming[0]
            upcoming = next(numbered, None)
        if due in answers:
            outcome, error = answers.pop(due)
            if error:
                raise error
            yield outcome
            due += 1
        for worker in wait(list(busy), 0 if due in answers or not busy else None):
            with _noticing_loss():
                answers[busy.pop(worker)] = worker.recv()
            idle.append(worker)


@contextmanager
def _noticing_loss() -> Iterator[None]:
    try:
        yield
    except EOFError, OSError:
        raise LostWorkerError(
            "a worker process was killed, perhaps because memory ran out. Try again with fewer --jobs."
        ) from None


def _on_executor[Item, Outcome](
    function: Callable[[Item], Outcome], items: Iterable[Item], executor: Executor
) -> Iterator[Outcome]:
    pending: deque[Future[Outcome]] = deque()
    try:
        for item in items:
            pending.append(executor.submit(function, item))
            if len(pending) > MOST_PENDING:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
