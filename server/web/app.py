"""The pages by their addresses."""

from functools import partial
from pathlib import PurePosixPath

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from server.web.crawling import start_crawl
from server.web.error_pages import Failure
from server.web.pages import browse, changes, check, compare, home, read, search, status
from server.web.rendering import static_files
from server.web.settings import PageSettings
from server.web.visit import Visit, endpoint

_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_PAGES = {
    "/": home.show,
    "/search": search.show,
    "/browse": browse.show,
    "/read": read.show,
    "/related": read.show_related,
    "/pdf": read.pdf,
    "/compare": compare.show,
    "/changes": changes.show,
    "/changes.atom": changes.feed,
    "/check": check.form,
}


def add_pages(app: Starlette, site: PageSettings) -> None:
    app.router.routes += [
        *(Route(path, endpoint(site, page)) for path, page in _PAGES.items()),
        Route("/preview", endpoint(site, read.show_preview, error_template="error_box.html")),
        Route("/check", partial(check.submit, site), methods=["POST"]),
        Route("/status", partial(status.show, site)),
        Route("/static/{name}", _static),
    ]
    if site.crawler:
        app.router.routes.append(Route("/crawl", partial(start_crawl, site.crawler), methods=["POST"]))
    app.add_exception_handler(404, partial(_no_such_page, site))


async def _static(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in static_files():
        raise HTTPException(404)
    headers = {"Cache-Control": "public, max-age=31536000, immutable" if request.query_params else "no-cache"}
    return Response(
        static_files()[name], headers=headers, media_type=_MEDIA_TYPES[PurePosixPath(name).suffix]
    )


def _no_such_page(site: PageSettings, request: Request, _: Exception) -> Response:
    failure = Failure(404, "このアドレスのページはありません", "上の欄から、条文や言葉で探せます")
    return Visit(site, request).page("error.html", 404, failure=failure)
