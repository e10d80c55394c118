import asyncio
import multiprocessing
import os
import signal

import pytest

from tests.support.processes import misbehaving_job, posix_only
from workers.pool import in_workers
from workers.process import Worker, WorkerLost


@posix_only
def test_a_worker_outlives_an_error_and_is_replaced_after_a_crash():
    worker = Worker(misbehaving_job)
    first = worker.run("pid")
    with pytest.raises(ValueError, match="as asked"):
        worker.run("raise")
    assert worker.run("pid") == first
    os.kill(first, signal.SIGKILL)
    with pytest.raises(WorkerLost) as lost:
        worker.run("pid")
    assert not lost.value.ran_out_of_time
    with pytest.raises(WorkerLost) as lost:
        worker.run("hang", step_seconds=1)
    assert (lost.value.ran_out_of_time, lost.value.steps_done) == (True, 3)


def test_a_stopped_worker_starts_no_process():
    worker, before = Worker(misbehaving_job), multiprocessing.active_children()
    worker.stop()
    with pytest.raises(WorkerLost):
        worker.run("pid")
    assert multiprocessing.active_children() == before


def test_a_pool_gives_its_results_in_order():
    async def results():
        return [each async for each in in_workers(abs, range(0, -30, -1))]

    assert asyncio.run(results()) == list(range(30))
