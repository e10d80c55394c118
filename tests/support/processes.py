"""`houki` as a process of its own, and the tests that need POSIX to steer one."""

import sys

import pytest

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals or permissions")


def houki_after(setup):
    """The command line of a `houki` that first runs the Python statements `setup`."""
    return [sys.executable, "-c", f"{setup}\nimport sys\nfrom cli.main import main\nsys.exit(main())"]
