"""Reading PDFs in a worker process, since only a process can be stopped when a file never finishes."""

import asyncio
import logging
import multiprocessing
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Self

from formats.workers import follow_parent
from legal.pdf_text import PdfState, PdfText

PDF_PARSER_VERSION = 2  # raise it when the same file would be read differently
MAX_PDF_BYTES = 50 * 1024 * 1024
_START_SECONDS = 120


@dataclass(frozen=True)
class Limits:
    pages: int = 2000
    page_seconds: float = 20  # a real page takes 0.2 s at most
    file_seconds: float = 300
    memory_bytes: int = 768 * 1024 * 1024


class PdfReader:
    """`async with PdfReader() as reader`. The worker starts with the first file and is kept for the next."""

    def __init__(self, limits: Limits | None = None) -> None:
        self._limits = limits or Limits()
        self._worker: _Worker | None = None
        self._turn = asyncio.Lock()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        self._stop()

    async def read(self, data: bytes) -> PdfText:
        """A bad file is a state of the result, never an exception."""
        if len(data) > MAX_PDF_BYTES:
            return PdfText(PdfState.TOO_LARGE, f"larger than {MAX_PDF_BYTES >> 20} MiB")
        async with self._turn:
            self._worker = self._worker or _Worker(self._limits)
            result = None
            try:
                result = await asyncio.to_thread(self._worker.read, data)
            finally:
                if result is None or result.state not in (PdfState.READ, PdfState.NO_TEXT):
                    self._stop()
            return result

    def _stop(self) -> None:
        if self._worker:
            self._worker.process.kill()
            self._worker.process.join()
            self._worker = None


class _Worker:
    def __init__(self, limits: Limits) -> None:
        context = multiprocessing.get_context("spawn")  # a fork would inherit the store's lock
        self.limits = limits
        self.pipe, far_end = context.Pipe()
        self.process = context.Process(target=_serve, args=(far_end, limits), daemon=True)
        self.process.start()
        far_end.close()
        self.started = False

    def read(self, data: bytes) -> PdfText:
        self._await_start()
        deadline = time.monotonic() + self.limits.file_seconds
        pages_done = 0
        try:
            self.pipe.send_bytes(data)
            while (left := deadline - time.monotonic()) > 0:
                if not self.pipe.poll(min(left, self.limits.page_seconds)):
                    break
                if isinstance(message := self.pipe.recv(), PdfText):
                    return message
                pages_done = message
        except (EOFError, OSError):
            return PdfText(PdfState.BROKEN, f"the reader crashed on page {pages_done + 1}")
        return PdfText(PdfState.TIMEOUT, f"reading ran out of time on page {pages_done + 1}")

    def _await_start(self) -> None:
        """A worker that cannot start is our fault, and must not be recorded against the file."""
        with suppress(EOFError):
            self.started = self.started or (self.pipe.poll(_START_SECONDS) and self.pipe.recv())
        if not self.started:
            raise RuntimeError("the PDF worker process did not start")


def _serve(pipe: Connection, limits: Limits) -> None:
    from formats.pdf.document import read_document  # so that only the worker loads pdfminer

    follow_parent()
    logging.disable()  # pdfminer warns of every oddity, and the terminal belongs to the progress bars
    if sys.platform == "linux":  # elsewhere the time limit alone bounds a file
        import resource

        with suppress(ValueError):  # already held to less
            resource.setrlimit(resource.RLIMIT_DATA, (limits.memory_bytes, limits.memory_bytes))
    with suppress(EOFError, OSError):
        pipe.send(True)
        while True:
            pipe.send(read_document(pipe.recv_bytes(), limits.pages, pipe.send))
