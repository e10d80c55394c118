import plistlib
import subprocess
from pathlib import Path

import pytest
from lxml import etree

from store.location import program
from store.schedule import Scheduler, job_folder
from tests.support.client import houki


class Schedulers:
    """Stands in for systemctl, launchctl and schtasks, and leaves the files that they would."""

    def __init__(self):
        self.commands, self.refusal = [], ""

    def __call__(self, command, **_):
        self.commands.append(command)
        if not self.refusal and command[0] != "launchctl" and "daemon-reload" not in command:
            if command[0] == "systemctl":
                mark = job_folder(Scheduler.SYSTEMD) / "timers.target.wants" / command[-1]
            else:
                mark = job_folder(Scheduler.TASK_SCHEDULER) / command[4]
            mark.parent.mkdir(parents=True, exist_ok=True)
            mark.touch() if {"enable", "/Create"} & set(command) else mark.unlink()
        return subprocess.CompletedProcess(command, int(bool(self.refusal)), "", self.refusal)


@pytest.fixture
def system(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE", "XDG_CONFIG_HOME", "SYSTEMROOT"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    for variable in ("HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"):
        monkeypatch.delenv(variable, raising=False)
    schedulers = Schedulers()
    monkeypatch.setattr("cli.commands.schedule.subprocess.run", schedulers)

    def use(scheduler):
        for module in ("store.schedule", "cli.commands.schedule"):
            monkeypatch.setattr(f"{module}.system_scheduler", lambda: scheduler)
        return schedulers

    return use


def files_in(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


@pytest.mark.parametrize("scheduler", Scheduler)
def test_a_schedule_is_set_reported_and_removed(system, scheduler, db, tmp_path):
    system(scheduler)
    assert houki("status", "--json").json["schedule"] is None
    assert [houki("schedule").status, houki("schedule").status] == [0, 0]
    assert houki("status", "--json").json["schedule"] == scheduler
    assert f"schedule: daily, by {scheduler}" in houki("status").out
    assert houki("status", "--json", "--db-path", tmp_path / "other.db").json["schedule"] is None
    assert "is no longer" in houki("schedule", "--remove").out
    assert "was not" in houki("schedule", "--remove").out
    assert (houki("status", "--json").json["schedule"], files_in(tmp_path)) == (None, [])


@pytest.mark.parametrize("scheduler", Scheduler)
def test_print_changes_nothing(system, scheduler, db, tmp_path):
    schedulers = system(scheduler)
    ran = houki("schedule", "--print")
    assert (ran.status, db.name in ran.out, schedulers.commands, files_in(tmp_path)) == (0, True, [], [])


def test_a_path_stays_one_word_for_each_scheduler(system, tmp_path):
    store = tmp_path / "顧問 100% $HOME & co" / "houki.db"
    for scheduler in Scheduler:
        system(scheduler)
        assert houki("schedule", "--db-path", store).status == 0
    written = {path.suffix: path for path in files_in(tmp_path)}
    assert 'houki.db"\n' in (service := written[".service"].read_text("utf-8"))
    assert "顧問 100%% $$HOME & co" in service
    assert 'Environment="HOUKI_NTA_URL=http://127.0.0.1:' in service
    agent = plistlib.loads(written[".plist"].read_bytes())
    assert agent["ProgramArguments"] == [*program(), "crawl", "--db-path", str(store)]
    assert etree.parse(written[".xml"]).findtext(".//{*}Arguments").endswith(f'crawl --db-path "{store}"')
    assert Path(program()[0]).is_absolute()


def test_a_scheduler_that_refuses_leaves_nothing_behind(system, db, tmp_path):
    system(Scheduler.SYSTEMD).refusal = "Failed to connect to bus"
    ran = houki("schedule")
    assert (ran.status, "Failed to connect to bus" in ran.err, files_in(tmp_path)) == (1, True, [])


def test_a_proxys_password_is_neither_written_nor_shown(system, db, tmp_path, monkeypatch):
    system(Scheduler.SYSTEMD)
    monkeypatch.setenv("HTTPS_PROXY", "http://me:hunter2@127.0.0.1:9")
    for ran in (houki("schedule"), houki("schedule", "--print")):
        assert (ran.status, "HTTPS_PROXY" in ran.err, "hunter2" in ran.out + ran.err) == (1, True, False)
    assert files_in(tmp_path) == []
