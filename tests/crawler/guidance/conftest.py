import pytest

from formats.pdf.reading import PdfReader
from tests.support.builder import read_in_process


@pytest.fixture(autouse=True)
def pdfs_read_in_process(monkeypatch):
    """A worker for each crawl would be most of these tests' time. The command line's tests use a real one."""
    monkeypatch.setattr(PdfReader, "read", read_in_process)
