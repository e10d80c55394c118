"""Reading the crawler's PDFs, one after another, in a worker that can be stopped."""

import asyncio
from dataclasses import dataclass
from typing import NamedTuple, Self

from legal.guidance.pdf_text import PdfState, PdfText
from workers.process import StepDone, Worker, WorkerLost

PDF_PARSER_VERSION = 3  # raise it when the same file would be read differently
MAX_PDF_BYTES = 50 * 1024 * 1024


@dataclass(frozen=True)
class PdfLimits:
    pages: int = 2000
    page_seconds: float = 20  # a real page takes 0.2 s at most
    file_seconds: float = 300
    memory_bytes: int = 768 * 1024 * 1024


class _PdfJob(NamedTuple):
    data: bytes
    max_pages: int


class PdfReader:
    """`async with PdfReader() as reader`. The worker starts with the first file and is kept for the next."""

    def __init__(self, limits: PdfLimits | None = None) -> None:
        self._limits = limits or PdfLimits()
        self._worker = Worker(_read, self._limits.memory_bytes)
        self._turn = asyncio.Lock()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        self._worker.stop()

    async def read(self, data: bytes) -> PdfText:
        """A bad file is a state of the result, never an exception."""
        if len(data) > MAX_PDF_BYTES:
            return PdfText(PdfState.TOO_LARGE, f"larger than {MAX_PDF_BYTES >> 20} MiB")
        async with self._turn:
            result = None
            try:
                result = await asyncio.to_thread(self._run, data)
            finally:
                # After a bad file the process may be short of memory; after Ctrl-C it is still reading.
                if result is None or result.state not in (PdfState.READ, PdfState.NO_TEXT):
                    self._worker.reset()
            return result

    def _run(self, data: bytes) -> PdfText:
        limits = self._limits
        try:
            return self._worker.run(
                _PdfJob(data, limits.pages), seconds=limits.file_seconds, step_seconds=limits.page_seconds
            )
        except WorkerLost as lost:
            if lost.ran_out_of_time:
                return PdfText(PdfState.TIMEOUT, f"reading ran out of time on page {lost.steps_done + 1}")
            return PdfText(PdfState.BROKEN, f"the reader crashed on page {lost.steps_done + 1}")


def _read(job: _PdfJob, page_done: StepDone) -> PdfText:
    from formats.pdf.guidance import read_document  # so that only the worker loads pdfminer

    return read_document(job.data, job.max_pages, page_done)
