"""One request for a page: its parameters, its view of the store, and its answer."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from urllib.parse import quote, urlsplit

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from legal.text.dates import parse_day
from legal.text.periods import PERIOD_FORMS, Period, When, parse_period
from render.links import Links, page_url
from research.errors import Problem, Refusal
from research.mirror import Mirror, require_content, today
from research.status import is_being_written
from server.web.error_pages import TYPED_FIELDS, Failure, failure_of
from server.web.rendering import render
from server.web.settings import PageSettings

logger = logging.getLogger(__name__)
_LONGEST_CITE = 500


def day_of(written: str) -> date | None:
    if not written.strip():
        return None
    if day := parse_day(written):
        return day
    hint = "2026-04-01 や 令和8年4月1日 のように書いてください"
    raise Refusal(Problem.INVALID, f"「{written[:40]}」は日付として読めません", hint=hint)


def period_of(written: str, at: str) -> Period | None:
    if not written.strip():
        return None
    if at.strip():
        raise Refusal(Problem.INVALID, "時点と期間は、どちらか一方だけを指定してください")
    if period := parse_period(written):
        return period
    hint = f"{PERIOD_FORMS} のように書いてください"
    raise Refusal(Problem.INVALID, f"「{written[:40]}」は期間として読めません", hint=hint)


@dataclass
class Visit:
    site: PageSettings
    request: Request

    def text(self, name: str) -> str:
        return self.request.query_params.get(name, "").strip()

    def day(self, name: str) -> date | None:
        return day_of(self.text(name))

    @property
    def period(self) -> Period | None:
        return period_of(self.text("for"), self.text("at"))

    @property
    def when(self) -> When:
        return self.period or self.day("at") or today()

    def number(self, name: str) -> int:
        """A parameter that counts from 1, which is also its default."""
        written = self.text(name) or "1"
        if not written.isdecimal() or len(written) > 6 or not int(written):
            raise Refusal(Problem.INVALID, "アドレスの中の番号が正しくありません")
        return int(written)

    @property
    def cite(self) -> str:
        if not 0 < len(cite := self.text("cite")) <= _LONGEST_CITE:
            message = f"条文や通達を、{_LONGEST_CITE} 文字までの引用で指定してください"
            raise Refusal(Problem.INVALID, message, hint="例: 法法34①二、措法69の4、法基通9-2-13")
        return cite

    @cached_property
    def links(self) -> Links:
        at, period = parse_day(self.text("at")), parse_period(self.text("for"))
        return Links(at, period.label if period and not at else "")

    @property
    def origin(self) -> str:
        """By which others reach this server."""
        return self.site.public_origin or str(self.request.base_url).rstrip("/")

    def again(self, **changed: object) -> str:
        """This page's address with some parameters changed."""
        given = self.request.query_params
        kept: dict[str, object] = {name: list(filter(None, given.getlist(name))) for name in given}
        path = "/" + quote(self.request.scope["path"].lstrip("/"))  # a browser reads //x and /\x as a host
        return page_url(path, **(kept | changed))

    def on(self, day: date) -> "Visit":
        """The same request for a day, in place of its period."""
        query = urlsplit(self.again(at=day, text_on=None, **{"for": None})).query
        return Visit(self.site, Request({**self.request.scope, "query_string": query.encode()}))

    def render(self, template: str, **values: object) -> str:
        return render(template, **{"visit": self, "links": self.links, "today": today()} | values)

    def page(self, template: str, status: int = 200, /, **values: object) -> HTMLResponse:
        return HTMLResponse(self.render(template, **values), status)

    @property
    def is_crawling(self) -> bool:
        """Only where the pages can start a crawl, and so show its progress."""
        crawler = self.site.crawler
        return crawler is not None and (crawler.state.is_running or is_being_written(self.site.location))

    def failure(self, error: Exception) -> Failure:
        failure = failure_of(error, self.site.location)
        if failure.is_our_fault:
            logger.error("%s failed", self.request.url.path, exc_info=error)
        return failure

    def error_response(self, error: Exception, template: str = "error.html") -> HTMLResponse:
        failure = self.failure(error)
        return self.page(template, failure.status, failure=failure, typed_fields=TYPED_FIELDS)


Page = Callable[[Visit, Mirror, date], Response]


def endpoint(
    site: PageSettings, page: Page, error_template: str = "error.html"
) -> Callable[[Request], Response]:
    """Wraps a page: opens the mirror, reads the `at` date, and turns any exception into an error page."""

    def answer(request: Request) -> Response:
        visit = Visit(site, request)
        try:
            with site.mirror.open(site.query_seconds) as mirror:
                require_content(mirror)
                return page(visit, mirror, visit.day("at") or today())
        except Exception as error:
            return visit.error_response(error, error_template)

    return answer


@dataclass(frozen=True)
class Paging:
    number: int
    size: int

    @classmethod
    def of(cls, visit: Visit, size: int) -> "Paging":
        return cls(visit.number("page"), size)

    @property
    def start(self) -> int:
        return (self.number - 1) * self.size

    @property
    def end(self) -> int:
        return self.number * self.size
