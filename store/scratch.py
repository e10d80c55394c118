"""Temporary folders. One that a killed process left behind is removed by the next that makes one there."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

_PREFIX = ".houki-scratch-"
_LOCK = "lock"
_CLAIMED = "claimed"  # made once the lock is held, so that a folder still being set up is left alone


@contextmanager
def scratch_folder(parent: Path | None = None) -> Iterator[Path]:
    remove_abandoned(parent)
    with (
        tempfile.TemporaryDirectory(prefix=_PREFIX, dir=parent, ignore_cleanup_errors=True) as name,
        FileLock(Path(name) / _LOCK),
    ):
        (Path(name) / _CLAIMED).touch()
        yield Path(name)


def remove_abandoned(parent: Path | None = None) -> None:
    for folder in (parent or Path(tempfile.gettempdir())).glob(f"{_PREFIX}*"):
        with suppress(OSError):  # it is in use, or another user's
            if not folder.is_symlink() and (folder / _CLAIMED).exists():
                with FileLock(folder / _LOCK, blocking=False):
                    pass  # Windows cannot remove a folder while we hold a file in it
                shutil.rmtree(folder)
