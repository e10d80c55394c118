"""Reading the crawler's PDFs, in workers that can be stopped."""

import asyncio
from dataclasses import dataclass
from typing import NamedTuple, Self

from legal.guidance.pdf_text import PdfState, PdfText
from workers.process import StepDone, Worker, WorkerLost

PDF_PARSER_VERSION = 3  # raise it when the same file would be read differently
MAX_PDF_BYTES = 50 * 1024 * 1024
_WORKERS = 2


@dataclass(frozen=True)
class PdfLimits:
    pages: int = 2000
    page_seconds: float = 20  # a real page takes 0.2 s at most
    file_seconds: float = 300
    memory_bytes: int = 768 * 1024 * 1024


class _PdfJob(NamedTuple):
    data: bytes
    max_pages: int
    as_lines: bool


class PdfReader:
    """`async with PdfReader() as reader`. A worker starts when it is first needed, and is kept for the next file."""

    def __init__(self, limits: PdfLimits | None = None) -> None:
        self._limits = limits or PdfLimits()
        self._workers = [Worker(_read, self._limits.memory_bytes) for _ in range(_WORKERS)]
        self._idle = list(self._workers)  # the last one used is taken first, so one file at a time starts one
        self._turn = asyncio.Semaphore(_WORKERS)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        for worker in self._workers:
            worker.stop()

    async def read(self, data: bytes, *, as_lines: bool = False) -> PdfText:
        """A bad file is a state of the result, never an exception. `as_lines` is for plain prose."""
        if len(data) > MAX_PDF_BYTES:
            return PdfText(PdfState.TOO_LARGE, f"larger than {MAX_PDF_BYTES >> 20} MiB")
        async with self._turn:
            result, worker = None, self._idle.pop()
            try:
                result = await asyncio.to_thread(
                    self._run, worker, _PdfJob(data, self._limits.pages, as_lines)
                )
            finally:
                # After a bad file the process may be short of memory; after Ctrl-C it is still reading.
                if result is None or result.state not in (PdfState.READ, PdfState.NO_TEXT):
                    worker.reset()
                self._idle.append(worker)
            return result

    def _run(self, worker: Worker[_PdfJob, PdfText], job: _PdfJob) -> PdfText:
        limits = self._limits
        try:
            return worker.run(job, seconds=limits.file_seconds, step_seconds=limits.page_seconds)
        except WorkerLost as lost:
            if lost.ran_out_of_time:
                return PdfText(PdfState.TIMEOUT, f"reading ran out of time on page {lost.steps_done + 1}")
            return PdfText(PdfState.BROKEN, f"the reader crashed on page {lost.steps_done + 1}")


def _read(job: _PdfJob, page_done: StepDone) -> PdfText:
    from formats.pdf.guidance import read_document  # so that only the worker loads pdfminer

    return read_document(job.data, job.max_pages, page_done, as_lines=job.as_lines)
