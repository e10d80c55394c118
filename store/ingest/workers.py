"""Worker processes for parsing, which end when their parent does.

Not ProcessPoolExecutor: that waits for running tasks at Ctrl-C, and for ever on a worker killed in mid-answer.
"""

import asyncio
import gc
import multiprocessing
import os
import signal
import sys
from collections import deque
from collections.abc import AsyncGenerator, Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from queue import SimpleQueue
from traceback import format_exc
from typing import Any, TypeVar

WORKERS = min(os.cpu_count() or 1, 4)  # beyond this the single writer is the limit
Task = TypeVar("Task")
Result = TypeVar("Result")


class WorkerDied(Exception):
    """The message is for the user."""


async def in_workers(work: Callable[[Task], Result], tasks: Iterable[Task]) -> AsyncGenerator[Result]:
    """Results in order, and only a few ahead of the consumer, so that memory stays flat."""
    workers = [_Worker(work) for _ in range(WORKERS)]
    idle: SimpleQueue[_Worker] = SimpleQueue()
    for worker in workers:
        idle.put(worker)

    def hand_over(task: Task) -> Result:
        worker = idle.get()
        try:
            result: Result = worker.do(task)
            return result
        finally:
            idle.put(worker)

    threads = ThreadPoolExecutor(WORKERS)
    try:
        ahead: deque[Future[Result]] = deque()
        for task in tasks:
            ahead.append(threads.submit(hand_over, task))
            if len(ahead) > 2 * WORKERS:
                yield await asyncio.wrap_future(ahead.popleft())
        while ahead:
            yield await asyncio.wrap_future(ahead.popleft())
    finally:
        for worker in workers:
            worker.stop()
        threads.shutdown(cancel_futures=True)


class _Worker:
    def __init__(self, work: Callable[[Any], Any]) -> None:
        context = multiprocessing.get_context("spawn")  # a fork would inherit the store's lock and connection
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(far_end, work), daemon=True)
        with _ctrl_c_held_back():
            self._process.start()
        far_end.close()

    def do(self, task: object) -> Any:
        try:
            self._pipe.send(task)
            result, error = self._pipe.recv()
        except (EOFError, OSError):
            raise WorkerDied(
                "a worker process was killed, perhaps for lack of memory; run the command again to carry on"
            ) from None
        if error:
            raise error
        return result

    def stop(self) -> None:
        self._process.kill()
        self._process.join()


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """A child inherits this, and so prints no traceback if Ctrl-C comes while it is still importing."""
    if sys.platform == "win32":
        yield
    else:
        resource_tracker.ensure_running()  # starting it would lift the block
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(pipe: Connection, work: Callable[[Any], Any]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(100_000, 50, 100)  # parsing makes millions of short-lived objects, and almost no cycles
    with suppress(EOFError, OSError):  # the parent has gone
        while True:
            pipe.send(_outcome(work, pipe.recv()))


def _outcome(work: Callable[[Any], Any], task: object) -> tuple[Any, Exception | None]:
    try:
        return work(task), None
    except Exception as error:
        error.add_note(f"In a worker process:\n{format_exc()}")
        return None, error
