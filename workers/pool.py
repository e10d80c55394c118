"""Spreading many jobs over a few worker processes."""

import asyncio
import os
from collections import deque
from collections.abc import AsyncGenerator, Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from queue import SimpleQueue

from workers.process import Job, Result, StepDone, Worker

_WORKERS = min(os.cpu_count() or 1, 4)  # beyond this the store's single writer is the limit


async def in_workers(
    work: Callable[[Job], Result], jobs: Iterable[Job], *, ahead_each: int = 2
) -> AsyncGenerator[Result]:
    """Results in order. Each worker is at most `ahead_each` ahead of the consumer, so that memory stays flat.

    The others wait for a job that takes longer than that many of theirs.
    """
    workers: list[Worker[Job, Result]] = [Worker(partial(_in_one_step, work)) for _ in range(_WORKERS)]
    idle: SimpleQueue[Worker[Job, Result]] = SimpleQueue()
    for worker in workers:
        idle.put(worker)

    def hand_over(job: Job) -> Result:
        worker = idle.get()
        try:
            return worker.run(job)
        finally:
            idle.put(worker)

    threads = ThreadPoolExecutor(_WORKERS)
    try:
        ahead: deque[Future[Result]] = deque()
        for job in jobs:
            ahead.append(threads.submit(hand_over, job))
            if len(ahead) > ahead_each * _WORKERS:
                yield await asyncio.wrap_future(ahead.popleft())
        while ahead:
            yield await asyncio.wrap_future(ahead.popleft())
    finally:
        for worker in workers:
            worker.stop()
        threads.shutdown(cancel_futures=True)


def _in_one_step(work: Callable[[Job], Result], job: Job, _: StepDone) -> Result:
    return work(job)
