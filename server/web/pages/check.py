"""`/check`: a memo's citations, quotations and figures against the law."""

import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from datetime import date

from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response, StreamingResponse

from research.mirror import Mirror
from server.web.access import BodyTooLarge
from server.web.checking.run import CheckRun
from server.web.checking.uploads import submission_of
from server.web.error_pages import Failure
from server.web.rendering import render
from server.web.visit import PageSettings, Visit

_SECONDS_BEFORE_STREAMING = 4  # a streamed page shows progress, but cannot have an error's status
_TICK_SECONDS = 1
_HEADERS = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
_CHECKING = ThreadPoolExecutor(4)  # its own, so that waiting checks do not take the other pages' threads
_GAP = Markup("<!-- report -->")


def form(visit: Visit, mirror: Mirror, day: date) -> Response:
    return visit.page("check.html")


async def submit(site: PageSettings, request: Request) -> Response:
    visit = Visit(site, request)
    try:
        run = CheckRun(site, await submission_of(request, site.examples.memo))
    except BodyTooLarge as error:
        return visit.page("error.html", 413, failure=Failure(413, "大きすぎます", str(error)))
    except Exception as error:
        return visit.error_response(error)
    top, _, bottom = visit.render("checked.html", report=_GAP).partition(_GAP)
    task = asyncio.wrap_future(_CHECKING.submit(_outcome, visit, run))
    await asyncio.wait([task], timeout=_SECONDS_BEFORE_STREAMING)
    if task.done():
        status, report = task.result()
        return HTMLResponse(top + report + bottom, status, _HEADERS)

    async def streamed() -> AsyncIterator[str]:
        try:
            yield top
            while not task.done():
                yield render("progress.html", run=run)
                await asyncio.wait([task], timeout=_TICK_SECONDS)
            yield task.result()[1] + bottom
        finally:
            run.stop()  # the user may have closed the page

    return StreamingResponse(streamed(), headers=_HEADERS, media_type="text/html")


def _outcome(visit: Visit, run: CheckRun) -> tuple[int, str]:
    try:
        return run.finish()
    except Exception as error:
        failure = visit.failure(error)
        return failure.status, visit.render("error_box.html", failure=failure)
