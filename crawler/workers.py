"""Worker processes for parsing, which end when their parent does."""

import asyncio
import multiprocessing
import os
from collections import deque
from collections.abc import AsyncGenerator, Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from typing import TypeVar

from formats.workers import follow_parent

WORKERS = min(os.cpu_count() or 1, 4)  # beyond this the single writer is the limit
Task = TypeVar("Task")
Result = TypeVar("Result")


async def in_workers(work: Callable[[Task], Result], tasks: Iterable[Task]) -> AsyncGenerator[Result]:
    """Results in order, and only a few ahead of the consumer, so that memory stays flat."""
    # Not fork: a child would inherit the store's lock and connection.
    pool = ProcessPoolExecutor(WORKERS, multiprocessing.get_context("spawn"), initializer=follow_parent)
    try:
        ahead: deque[asyncio.Future[Result]] = deque()
        for task in tasks:
            ahead.append(asyncio.wrap_future(pool.submit(work, task)))
            if len(ahead) > 2 * WORKERS:
                yield await ahead.popleft()
        while ahead:
            yield await ahead.popleft()
    finally:
        pool.shutdown(cancel_futures=True)
