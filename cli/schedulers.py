"""The daily crawl as each system's scheduler wants it: the files to write and the commands to run."""

import os
import plistlib
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from xml.sax.saxutils import escape

from store.schedule import Scheduler, job_folder

# e-Gov builds the day's zip at about 15:00. The minute differs between installs, to spread the sites' load.
HOUR = 18
_DESCRIPTION = "Update the houki-mirror store"


@dataclass(frozen=True)
class DailyCrawl:
    name: str
    command: Sequence[str]
    variables: Mapping[str, str]
    minute: int
    store: Path


@dataclass(frozen=True)
class SchedulerEntry:
    files: dict[Path, str]
    enable: list[list[str]]  # run once the files are written
    disable: list[list[str]]  # run before they are deleted, and before they are replaced
    encoding: str = "utf-8"


def entry_for(scheduler: Scheduler, crawl: DailyCrawl) -> SchedulerEntry:
    match scheduler:
        case Scheduler.SYSTEMD:
            return _systemd(crawl)
        case Scheduler.LAUNCHD:
            return _launchd(crawl)
        case Scheduler.TASK_SCHEDULER:
            return _task_scheduler(crawl)


def _systemd(crawl: DailyCrawl) -> SchedulerEntry:
    program, *arguments = map(_unit_word, crawl.command)
    settings = "".join(
        f"Environment={_unit_word(f'{name}={value}')}\n" for name, value in crawl.variables.items()
    )
    service = f"""\
[Unit]
Description={_DESCRIPTION}

[Service]
Type=oneshot
{settings}ExecStart={program} {" ".join(arguments).replace("$", "$$")}
Nice=10
"""
    timer = f"""\
[Unit]
Description={_DESCRIPTION} daily

[Timer]
OnCalendar=*-*-* {HOUR}:{crawl.minute:02} Asia/Tokyo
Persistent=true

[Install]
WantedBy=timers.target
"""
    folder, systemctl = job_folder(Scheduler.SYSTEMD), ["systemctl", "--user"]
    return SchedulerEntry(
        {folder / f"{crawl.name}.service": service, folder / f"{crawl.name}.timer": timer},
        enable=[[*systemctl, "daemon-reload"], [*systemctl, "enable", "--now", f"{crawl.name}.timer"]],
        disable=[[*systemctl, "disable", "--now", f"{crawl.name}.timer"]],
    )


def _unit_word(word: str) -> str:
    """Quoted as systemd.syntax(7) has it. A bare % would start a specifier."""
    escapes = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r", "%": "%%"}
    return f'"{word.translate(str.maketrans(escapes))}"'


def _launchd(crawl: DailyCrawl) -> SchedulerEntry:
    agent = {
        "Label": crawl.name,
        "ProgramArguments": list(crawl.command),
        "EnvironmentVariables": dict(crawl.variables),
        "StartCalendarInterval": {"Hour": HOUR, "Minute": crawl.minute},  # a Mac that slept runs it on waking
        "Nice": 10,
    }
    path = job_folder(Scheduler.LAUNCHD) / f"{crawl.name}.plist"
    return SchedulerEntry(
        {path: plistlib.dumps(agent).decode()},
        enable=[["launchctl", "load", os.fspath(path)]],
        disable=[["launchctl", "unload", os.fspath(path)]],
    )


def _task_scheduler(crawl: DailyCrawl) -> SchedulerEntry:
    """By XML, since the flags of schtasks cannot make up for a missed run or allow one on battery."""
    program, *arguments = crawl.command
    task = f"""\
<?xml version="1.0" encoding="UTF-16"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <RegistrationInfo><Description>{_DESCRIPTION}</Description></RegistrationInfo>
  <Triggers>
    <CalendarTrigger>
      <StartBoundary>2026-01-01T{HOUR}:{crawl.minute:02}:00+09:00</StartBoundary>
      <ScheduleByDay><DaysInterval>1</DaysInterval></ScheduleByDay>
    </CalendarTrigger>
  </Triggers>
  <Settings>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <StartWhenAvailable>true</StartWhenAvailable>
  </Settings>
  <Actions>
    <Exec>
      <Command>"{escape(program)}"</Command>
      <Arguments>{escape(subprocess.list2cmdline(arguments))}</Arguments>
    </Exec>
  </Actions>
</Task>
"""
    path = Path(f"{crawl.store}.task.xml")
    return SchedulerEntry(
        {path: task},
        enable=[["schtasks", "/Create", "/F", "/TN", crawl.name, "/XML", os.fspath(path)]],
        disable=[["schtasks", "/Delete", "/F", "/TN", crawl.name]],
        encoding="utf-16",
    )
