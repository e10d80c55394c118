import asyncio
import multiprocessing
import sys

import pytest

from formats.pdf.reading import MAX_PDF_BYTES, PdfLimits, PdfReader
from legal.guidance.pdf_text import PdfState
from tests.support.pdfs import bomb_pdf, cut_pdf, endless_pdf, picture_pdf, text_pdf


def read_all(files, limits=None):
    async def run():
        async with PdfReader(limits) as reader:
            return await asyncio.gather(*map(reader.read, files))

    return asyncio.run(run())


def test_each_bad_file_is_a_state_and_costs_only_itself():
    before = set(multiprocessing.active_children())
    files = [
        text_pdf("一枚目"),
        cut_pdf(),
        b"<html>Not Found</html>",
        picture_pdf(),
        bytes(MAX_PDF_BYTES + 1),
        text_pdf("一", "二", "三"),
        text_pdf("最後"),
    ]
    results = read_all(files, PdfLimits(pages=2))
    assert [result.state for result in results] == [
        "read",
        "broken",
        "broken",
        "no_text",
        "too_large",
        "too_large",
        "read",
    ]
    assert [result.reason is None for result in results] == [True, *[False] * 5, True]
    assert results[-1].pages[0].text == "最後"
    assert set(multiprocessing.active_children()) == before


def test_a_file_that_never_finishes_is_stopped():
    endless, sound = read_all([endless_pdf(), text_pdf("次の文書")], PdfLimits(page_seconds=3))
    assert (endless.state, endless.reason) == (PdfState.TIMEOUT, "reading ran out of time on page 1")
    assert sound.pages[0].text == "次の文書"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a limit on memory")
def test_a_file_that_expands_without_bound_is_too_large():
    bomb, sound = read_all([bomb_pdf(), text_pdf("次の文書")], PdfLimits(memory_bytes=200 << 20))
    assert (bomb.state, sound.state) == (PdfState.TOO_LARGE, PdfState.READ)
