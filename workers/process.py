"""One worker process, which can be stopped at any moment and ends when its parent does.

Not ProcessPoolExecutor: that waits for running jobs at Ctrl-C, and for ever on a worker killed in mid-answer.
"""

import gc
import logging
import math
import multiprocessing
import os
import signal
import sys
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from enum import Enum, auto
from multiprocessing import resource_tracker
from multiprocessing.process import BaseProcess
from traceback import format_exc
from typing import Any, Generic, TypeVar

if sys.platform == "win32":
    from multiprocessing.connection import PipeConnection as Connection
else:
    from multiprocessing.connection import Connection

_START_SECONDS = 120

Job = TypeVar("Job")
Result = TypeVar("Result")
StepDone = Callable[[int], object]  # a job calls it with the number of steps that it has finished


class WorkerLost(Exception):
    """The process crashed, was stopped or ran out of time. The message is for the user."""

    def __init__(self, steps_done: int = 0, *, ran_out_of_time: bool = False) -> None:
        super().__init__(
            "a worker process ran out of time"
            if ran_out_of_time
            else "a worker process was killed, perhaps for lack of memory; run the command again to carry on"
        )
        self.steps_done = steps_done
        self.ran_out_of_time = ran_out_of_time


class _Message(Enum):
    READY = auto()
    STEP = auto()
    RESULT = auto()
    ERROR = auto()


class Worker(Generic[Job, Result]):
    """Runs `work`, a module-level function, on one job after another.

    The process starts with the first job and is kept for the next. One that is lost is replaced.
    """

    def __init__(self, work: Callable[[Job, StepDone], Result], memory_bytes: int | None = None) -> None:
        self._work = work
        self._memory_bytes = memory_bytes
        self._running: tuple[BaseProcess, Connection] | None = None
        self._is_stopped = False
        self._lock = threading.Lock()

    def run(self, job: Job, *, seconds: float = math.inf, step_seconds: float = math.inf) -> Result:
        """Blocks. Raises what `work` raises, or WorkerLost."""
        running = self._running  # read once, since another thread may reset it
        pipe = running[1] if running else self._start()
        deadline = time.monotonic() + seconds
        steps_done = 0
        try:
            pipe.send(job)
            while _has_message(pipe, min(deadline - time.monotonic(), step_seconds)):
                kind, value = pipe.recv()
                if kind is not _Message.STEP:
                    break
                steps_done = value
            else:
                self.reset()
                raise WorkerLost(steps_done, ran_out_of_time=True)
        except (EOFError, OSError):
            self.reset()
            raise WorkerLost(steps_done) from None
        if kind is _Message.ERROR:
            raise value
        result: Result = value
        return result

    def reset(self) -> None:
        """Ends the process, from any thread. A job that is under way is lost; the next gets a new process."""
        with self._lock:
            if self._running:
                self._running[0].kill()
                self._running[0].join()
                self._running = None

    def stop(self) -> None:
        """As `reset`, but every later job is lost too."""
        self._is_stopped = True
        self.reset()

    def _start(self) -> Connection:
        context = multiprocessing.get_context("spawn")  # a fork would inherit the store's lock and connection
        with self._lock:
            if self._is_stopped:
                raise WorkerLost
            pipe, far_end = context.Pipe()
            process = context.Process(
                target=_serve, args=(far_end, self._work, self._memory_bytes), daemon=True
            )
            with _ctrl_c_held_back():
                process.start()
            far_end.close()
            self._running = process, pipe
        with suppress(EOFError, OSError):
            if pipe.poll(_START_SECONDS) and pipe.recv() is _Message.READY:
                return pipe
        process.join(1)
        was_killed = self._running is None or (process.exitcode or 0) < 0
        self.reset()
        if was_killed:
            raise WorkerLost
        # Not WorkerLost, which callers blame on the job: this is a fault of the installation.
        raise RuntimeError("a worker process did not start")


def _has_message(pipe: Connection, seconds: float) -> bool:
    return seconds > 0 and pipe.poll(None if seconds == math.inf else seconds)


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


def _serve(pipe: Connection, work: Callable[[Any, StepDone], Any], memory_bytes: int | None) -> None:
    """The worker's main function."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C stops
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    gc.set_threshold(100_000, 50, 100)  # parsing makes millions of short-lived objects, and almost no cycles
    logging.disable()  # the libraries warn of every oddity, and the terminal belongs to the parent
    warnings.simplefilter("ignore")
    if memory_bytes:
        _limit_memory(memory_bytes)
    with suppress(EOFError, OSError):  # the parent has gone
        pipe.send(_Message.READY)
        while True:
            job = pipe.recv()
            try:
                answer = _Message.RESULT, work(job, lambda steps: pipe.send((_Message.STEP, steps)))
            except Exception as error:
                error.add_note(f"In a worker process:\n{format_exc()}")
                answer = _Message.ERROR, error
            pipe.send(answer)
            del job, answer  # so that they do not count against the next job's memory


def _exit_with_parent() -> None:
    """Without this, a job that never finishes would outlive a parent that was killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _limit_memory(memory_bytes: int) -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # openpyxl loads numpy, which reserves memory for each core
    if sys.platform == "linux":  # elsewhere the time limit alone bounds a job
        import resource

        with suppress(ValueError):  # already held to less
            resource.setrlimit(resource.RLIMIT_DATA, (memory_bytes, memory_bytes))
