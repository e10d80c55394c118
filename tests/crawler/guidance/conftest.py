from functools import cache

import pytest

from formats.pdf.document import read_document
from formats.pdf.reading import Limits, PdfReader


@cache
def _text_of(data):
    return read_document(data, Limits.pages, lambda pages_done: None)


@pytest.fixture(autouse=True)
def pdfs_read_in_process(monkeypatch):
    """A worker for each crawl would be most of these tests' time. The example store is read by a real one."""

    async def read(self, data):
        return _text_of(data)

    monkeypatch.setattr(PdfReader, "read", read)
