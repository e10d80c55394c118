"""One check from its uploads to its report. A long one runs in its own process, so that pages stay quick."""

import time
from base64 import b64encode
from datetime import date
from typing import NamedTuple

from formats.errors import UnreadableFile
from formats.files import FileReader
from formats.limits import FILE_SECONDS, MEMORY_BYTES
from legal.layout.user_document import UserDocument
from render.check_html import report_of, saved
from render.checks import CheckedFile, CheckResults, UnreadFile
from render.links import Links
from research.checking.check import check
from research.mirror import Location, Mirror, QueryTimeout, today
from research.reading.read import require_content
from server.web.checking.uploads import Submission
from server.web.rendering import render
from server.web.visit import PageSettings
from workers.process import StepDone, Worker, WorkerLost

_SHORT = 10_000  # characters, which take less time to check than a process does to start


class _CheckJob(NamedTuple):
    location: Location
    files: list[tuple[str, UserDocument]]
    unread: list[UnreadFile]
    at: date | None
    since: date | None


class CheckRun:
    def __init__(self, site: PageSettings, submission: Submission) -> None:
        self._mirror, self._submission = site.mirror, submission
        self._reader = FileReader()
        self._worker: Worker[_CheckJob, str] = Worker(_report, MEMORY_BYTES)
        self._is_stopped = False
        self._started = time.monotonic()
        self.doing = "順番を待っています"
        self.steps_done, self.steps = 0, len(submission.files) + 1

    @property
    def seconds(self) -> int:
        return int(time.monotonic() - self._started)

    def finish(self) -> tuple[int, str]:
        """Runs the check to its end, and returns the HTTP status and the report as HTML."""
        with self._mirror.open() as mirror:
            require_content(mirror)
        try:
            job = self._read()
            length = sum(len(file.text) for _, file in job.files)
            self.doing = f"{length:,} 文字の中の引用を照合しています"
            is_short = length <= _SHORT
            report = _report(job, lambda _: None, self._mirror) if is_short else self._in_the_worker(job)
        finally:
            self.stop()
        return 200 if job.files else 422, report

    def stop(self) -> None:
        """May be called from any thread."""
        self._is_stopped = True
        self._reader.stop()
        self._worker.stop()

    def _read(self) -> _CheckJob:
        job = _CheckJob(self._mirror.location, [], [], self._submission.at, self._submission.since)
        for name, data, encoding in self._submission.files:
            if self._is_stopped:
                raise QueryTimeout
            self.doing = f"{name} を読み取っています"
            try:
                job.files.append((name, self._reader.read(name, data, encoding)))
            except UnreadableFile as error:
                job.unread.append(UnreadFile.of(name, error))
            self.steps_done += 1
        self._reader.stop()  # its memory is better given back before the check starts
        return job

    def _in_the_worker(self, job: _CheckJob) -> str:
        try:
            return self._worker.run(job, seconds=FILE_SECONDS * len(job.files), step_seconds=FILE_SECONDS)
        except (WorkerLost, MemoryError):
            raise QueryTimeout from None


def _report(job: _CheckJob, step_done: StepDone, kept: Mirror | None = None) -> str:
    """`kept` is the server's own mirror, whose caches a worker process cannot share."""
    day, documents = job.at or today(), []
    with (kept or Mirror(job.location)).open() as mirror:
        for name, file in job.files:
            documents.append(CheckedFile(name, file, check(mirror, file, day, job.since)))
            step_done(len(documents))
        report = report_of(mirror, CheckResults(documents, job.unread), day, job.since)
    # The file travels inside the page, since the server keeps nothing from which to make it later.
    download = "data:text/html;charset=utf-8;base64," + b64encode(saved(report).encode()).decode()
    return render("report.html", report=report, links=Links(job.at), download=download)
