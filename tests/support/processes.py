"""`houki` as a process of its own, and the tests that need POSIX to steer one."""

import os
import sys
import threading

import pytest

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals or permissions")


def houki_after(setup):
    """The command line of a `houki` that first runs the Python statements `setup`."""
    return [sys.executable, "-c", f"{setup}\nimport sys\nfrom cli.main import main\nsys.exit(main())"]


def misbehaving_job(job, step_done):
    """For a worker, which can import this module but no test's."""
    if job == "raise":
        raise ValueError("as asked")
    if job == "hang":
        step_done(3)
        threading.Event().wait()
    return os.getpid()
