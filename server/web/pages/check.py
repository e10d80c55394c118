"""`/check`: a memo's citations, quotations and figures against the law."""

import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from urllib.parse import quote

from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response, StreamingResponse

from render.links import Links
from research.errors import Refusal
from research.mirror import Mirror
from server.web.access import BodyTooLarge
from server.web.checking.downloads import Download
from server.web.checking.run import CheckRun
from server.web.checking.uploads import sent_form, submission_of
from server.web.error_pages import Failure
from server.web.rendering import render
from server.web.settings import PageSettings
from server.web.visit import Visit

_SECONDS_BEFORE_STREAMING = 4  # a streamed page shows progress, but cannot have an error's status
_TICK_SECONDS = 1
# Only the sender's own browser may keep the report. With no-store, Back from the reader would lose it.
_HEADERS = {"Cache-Control": "private, no-cache", "X-Accel-Buffering": "no"}
_CHECKING = ThreadPoolExecutor(4)  # its own, so that waiting checks do not take the other pages' threads
_GAP = Markup("<!-- report -->")


def form(visit: Visit, mirror: Mirror, day: date) -> Response:
    sent = {
        "for": visit.text("for"),
        "at": str(visit.day("at") or ""),
        "since": str(visit.day("since") or ""),
    }
    return visit.page("check.html", sent=sent, failure=None)


async def submit(site: PageSettings, request: Request) -> Response:
    visit = Visit(site, request)
    try:
        sent = await sent_form(request, site.examples.memo)
    except BodyTooLarge as error:
        return visit.page("error.html", 413, failure=Failure(413, "大きすぎます", str(error)))
    except Exception as error:
        return visit.error_response(error)
    try:
        submission = submission_of(sent)
    except Refusal as refusal:
        failure = visit.failure(refusal)
        return visit.page("check.html", failure.status, sent=sent.fields, failure=failure)
    run = CheckRun(site, submission)
    visit.links = Links(submission.at)  # the form's date, which need not be that of the address
    fields = sent.fields | submission.dates
    task = asyncio.wrap_future(_CHECKING.submit(_outcome, visit, run))
    await asyncio.wait([task], timeout=None if submission.wants_comments else _SECONDS_BEFORE_STREAMING)
    if task.done():
        status, report = task.result()
        if isinstance(report, Download):
            return _attachment(report)
        page = visit.render("checked.html", report=Markup(report), sent=fields, has_failed=status != 200)
        return HTMLResponse(page, status, _HEADERS)
    top, _, bottom = visit.render("checked.html", report=_GAP, sent=fields, has_failed=False).partition(_GAP)

    async def streamed() -> AsyncIterator[str]:
        try:
            yield top
            while not task.done():
                yield render("progress.html", run=run)
                await asyncio.wait([task], timeout=_TICK_SECONDS)
            yield f"{task.result()[1]}{bottom}"
        finally:
            run.stop()  # the user may have closed the page

    return StreamingResponse(streamed(), headers=_HEADERS, media_type="text/html")


def _attachment(download: Download) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(download.name, safe='')}"
    headers = {"Content-Disposition": disposition, "Cache-Control": "no-store"}
    return Response(download.content, headers=headers, media_type=download.media_type)


def _outcome(visit: Visit, run: CheckRun) -> tuple[int, str | Download]:
    try:
        return run.finish()
    except Exception as error:
        failure = visit.failure(error)
        return failure.status, visit.render("error_box.html", failure=failure)
