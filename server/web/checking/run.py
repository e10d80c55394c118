"""One check from its uploads to its report. A long one runs in its own process, so that pages stay quick."""

import time
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from formats.errors import UnreadableFile
from formats.files import FileReader
from formats.limits import FILE_SECONDS, MAX_FILE_BYTES, MEMORY_BYTES
from legal.layout.user_document import UserDocument
from render.check_comments import COMMENTABLE
from render.check_html import report_of
from render.checks import CheckedFile, CheckResults, UnreadFile
from render.links import Links
from research.checking.check import check
from research.mirror import Location, Mirror, QueryTimeout, require_content, today
from server.web.checking.downloads import MOST_CARRIED_BYTES, Download, commented_download, downloads_of
from server.web.checking.uploads import Submission
from server.web.rendering import render
from server.web.settings import PageSettings
from workers.process import StepDone, Worker, WorkerLost

_SHORT = 10_000  # characters, which take less time to check than a process does to start


class _ReadFile(NamedTuple):
    name: str
    file: UserDocument
    data: bytes  # empty unless a commented copy is to be made of it


class _CheckJob(NamedTuple):
    location: Location
    files: list[_ReadFile]
    unread: list[UnreadFile]
    submission: Submission  # without its files


class CheckRun:
    def __init__(self, site: PageSettings, submission: Submission) -> None:
        self._mirror, self._submission = site.mirror, submission
        self._reader = FileReader()
        self._worker: Worker[_CheckJob, str | Download] = Worker(_report, MEMORY_BYTES)
        self._is_stopped = False
        self._started = time.monotonic()
        self.doing = "順番を待っています"
        self.steps_done, self.steps = 0, len(submission.files) + 1

    @property
    def seconds(self) -> int:
        return int(time.monotonic() - self._started)

    def finish(self) -> tuple[int, str | Download]:
        """Runs the check to its end, and returns the HTTP status and the report as HTML, or the file asked for."""
        with self._mirror.open() as mirror:
            require_content(mirror)
        try:
            job = self._read()
            length = sum(len(each.file.text) for each in job.files)
            self.doing = f"{length:,} 文字の中の引用を照合しています"
            # A zip is opened only in a worker, which has limits.
            is_short = length <= _SHORT and not any(each.data for each in job.files)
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
        job = _CheckJob(self._mirror.location, [], [], replace(self._submission, files=[]))
        room = MAX_FILE_BYTES if self._submission.wants_comments else MOST_CARRIED_BYTES
        for name, data, encoding in self._submission.files:
            if self._is_stopped:
                raise QueryTimeout
            self.doing = f"{name} を読み取っています"
            try:
                file = self._reader.read(name, data, encoding)
            except UnreadableFile as error:
                job.unread.append(UnreadFile.of(name, error))
            else:
                kept = data if file.format in COMMENTABLE and len(data) <= room else b""
                job.files.append(_ReadFile(name, file, kept))
                room -= len(kept)
            self.steps_done += 1
        self._reader.stop()  # its memory is better given back before the check starts
        return job

    def _in_the_worker(self, job: _CheckJob) -> str | Download:
        try:
            return self._worker.run(job, seconds=FILE_SECONDS * len(job.files), step_seconds=FILE_SECONDS)
        except (WorkerLost, MemoryError):
            raise QueryTimeout from None


def _report(job: _CheckJob, step_done: StepDone, kept: Mirror | None = None) -> str | Download:
    """`kept` is the server's own mirror, whose caches a worker process cannot share."""
    asked, documents = job.submission, []
    with (kept or Mirror(job.location)).open() as mirror:
        for name, file, _ in job.files:
            documents.append(CheckedFile(name, file, check(mirror, file, asked.when or today(), asked.since)))
            step_done(len(documents))
        report = report_of(mirror, CheckResults(documents, job.unread), asked.since)
        originals = [each.data for each in job.files]
        if asked.wants_comments and len(originals) == 1 and originals[0]:
            with suppress(UnreadableFile):  # the report says why
                return commented_download(report, documents[0], originals[0])
        downloads = downloads_of(mirror, report, originals, asked.dates)
    return render("report.html", report=report, links=Links(asked.at), downloads=downloads)
