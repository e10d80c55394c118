"""Where each system's scheduler keeps a store's daily crawl. Readers only look; `houki schedule` writes."""

import os
import sys
from enum import StrEnum
from hashlib import sha256
from pathlib import Path

from platformdirs import user_config_path

from store.location import Location, default_path


class Scheduler(StrEnum):
    SYSTEMD = "systemd"
    LAUNCHD = "launchd"
    TASK_SCHEDULER = "Task Scheduler"


def system_scheduler() -> Scheduler:
    return {"darwin": Scheduler.LAUNCHD, "win32": Scheduler.TASK_SCHEDULER}.get(
        sys.platform, Scheduler.SYSTEMD
    )


def job_name(location: Location) -> str:
    """Each store has a job of its own, so that scheduling one does not replace another's."""
    path = location.path.resolve()
    if path == default_path().resolve():
        return "houki-crawl"
    return f"houki-crawl-{sha256(os.fsencode(path)).hexdigest()[:8]}"


def job_folder(scheduler: Scheduler) -> Path:
    match scheduler:
        case Scheduler.SYSTEMD:
            return user_config_path() / "systemd" / "user"
        case Scheduler.LAUNCHD:
            return Path.home() / "Library" / "LaunchAgents"
        case Scheduler.TASK_SCHEDULER:
            return Path(os.environ.get("SYSTEMROOT", "C:/Windows")) / "System32" / "Tasks"


def scheduled_by(location: Location) -> Scheduler | None:
    """Judged by the file that exists only while the job is enabled."""
    scheduler, name = system_scheduler(), job_name(location)
    enabled = {
        Scheduler.SYSTEMD: f"timers.target.wants/{name}.timer",
        Scheduler.LAUNCHD: f"{name}.plist",
        Scheduler.TASK_SCHEDULER: name,
    }[scheduler]
    # Path.exists would raise on a folder that this user may not read.
    return scheduler if os.path.exists(job_folder(scheduler) / enabled) else None  # noqa: PTH110
