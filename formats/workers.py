"""Reading files in a worker process, since only a process can be stopped when a file never finishes."""

import gc
import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
import warnings
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Generic, TypeVar

_START_SECONDS = 120

Job = TypeVar("Job")
Result = TypeVar("Result")
Progress = Callable[[int], object]


class WorkerLost(Exception):
    """It crashed, was stopped or ran out of time, and is of no more use."""

    def __init__(self, steps_done: int, *, ran_out_of_time: bool) -> None:
        self.steps_done = steps_done
        self.ran_out_of_time = ran_out_of_time


class Worker(Generic[Job, Result]):
    """Runs `work`, a function of a module, on one job after another. It reports each step that it has done."""

    def __init__(self, work: Callable[[Job, Progress], Result], memory_bytes: int) -> None:
        context = multiprocessing.get_context("spawn")  # a fork would inherit the store's lock
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(far_end, work, memory_bytes), daemon=True)
        self._process.start()
        far_end.close()
        self._has_started = False
        self._is_stopped = False

    def run(self, job: Job, *, seconds: float, step_seconds: float) -> Result:
        self._await_start()
        deadline = time.monotonic() + seconds
        steps_done = 0
        try:
            self._pipe.send(job)
            while (left := deadline - time.monotonic()) > 0 and self._pipe.poll(min(left, step_seconds)):
                message: int | Result = self._pipe.recv()
                if not isinstance(message, int):
                    return message
                steps_done = message
        except (EOFError, OSError):
            raise WorkerLost(steps_done, ran_out_of_time=False) from None
        raise WorkerLost(steps_done, ran_out_of_time=True)

    def stop(self) -> None:
        """From any thread."""
        self._is_stopped = True
        self._process.kill()
        self._process.join()

    def _await_start(self) -> None:
        """A worker that cannot start is our fault, and must not be recorded against the file."""
        with suppress(EOFError, OSError):
            self._has_started = self._has_started or (self._pipe.poll(_START_SECONDS) and self._pipe.recv())
        if not self._has_started and not self._is_stopped:
            raise RuntimeError("the worker process that reads files did not start")


def _serve(pipe: Connection, work: Callable[[Job, Progress], Result], memory_bytes: int) -> None:
    _follow_parent()
    logging.disable()  # the libraries warn of every oddity, and the terminal belongs to the parent
    warnings.simplefilter("ignore")
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # openpyxl loads numpy, which reserves memory for each core
    if sys.platform == "linux":  # elsewhere the time limit alone bounds a file
        import resource

        with suppress(ValueError):  # already held to less
            resource.setrlimit(resource.RLIMIT_DATA, (memory_bytes, memory_bytes))
    with suppress(EOFError, OSError):
        pipe.send(True)
        while True:
            pipe.send(work(pipe.recv(), pipe.send))


def _follow_parent() -> None:
    """Without this, the workers of a killed parent would wait for work forever."""

    def wait_and_exit() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    gc.set_threshold(100_000, 50, 100)  # parsing makes millions of short-lived objects, and almost no cycles
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait_and_exit, daemon=True).start()
