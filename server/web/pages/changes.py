"""`/changes`: what changed, is coming or is about to expire, and the same as a feed."""

import re
from datetime import date, timedelta

from starlette.responses import Response

from legal.text.dates import ONE_DAY
from render.changes import ATOM_MEDIA_TYPE, atom_feed, by_law, highlights, watch_title
from render.links import Links
from research.errors import Problem, Refusal
from research.history.changes.listing import Watch, list_changes, list_reform, window_of
from research.history.changes.models import Change, Changes, EventKind, Window
from research.mirror import Mirror, today
from research.provenance import freshness
from server.web.visit import Paging, Visit

_PAGE_SIZE = 30
_QUERIES_IN_A_BRIEFING = 4  # it holds what a tool gives in many pages, and so has the time of several
_FEED_SIZE = 300
_MOST_WATCHED = 200
_LONGEST_LINE = 500
_A_YEAR = timedelta(days=365)
_BETWEEN_CITES = re.compile("[\r\n,，]+")


def show(visit: Visit, mirror: Mirror, day: date) -> Response:
    if not visit.text("act"):
        return _page(visit, mirror)
    with visit.site.mirror.open(_QUERIES_IN_A_BRIEFING * visit.site.query_seconds) as for_longer:
        return _page(visit, for_longer)


def _page(visit: Visit, mirror: Mirror) -> Response:
    paging = Paging.of(visit, _PAGE_SIZE)
    lists: dict[str, Changes] = {}
    failure = briefing = None
    try:
        if visit.text("act"):
            briefing = _briefing(visit, mirror)
        else:
            lists = _lists(visit, mirror, paging)
    except Refusal as refusal:  # the form stays, so that the list can be mended
        failure = visit.failure(refusal)
    watched = _watched(visit, mirror)
    return visit.page(
        "changes.html",
        failure.status if failure else 200,
        lists=lists,
        briefing=briefing,
        laws=by_law(briefing) if briefing else {},
        highlights=highlights(briefing) if briefing else [],
        title=_title(watched, briefing),
        failure=failure,
        watch=watched,
        kinds=list(EventKind),
        chosen=visit.request.query_params.getlist("kinds"),
        paging=paging,
        freshness=freshness(mirror),
    )


def _briefing(visit: Visit, mirror: Mirror) -> Changes:
    """Whole, since it is for printing."""
    watch, kinds = _chosen(visit, mirror)
    return list_reform(
        mirror,
        visit.text("act"),
        watch,
        kinds,
        since=visit.day("since"),
        until=visit.day("until"),
    )


def _title(cites: list[str], briefing: Changes | None) -> str:
    what = briefing.reform.label if briefing and briefing.reform else "改正・期限"
    return f"{what}：{watched}" if (watched := watch_title(cites)) else what


def feed(visit: Visit, mirror: Mirror, day: date) -> Response:
    watch, kinds = _chosen(visit, mirror)
    window = _window_asked(visit) or Window(today() - _A_YEAR, today() + _A_YEAR)
    news = list_changes(mirror, window, watch, kinds, limit=_FEED_SIZE, as_news=True)

    def link(change: Change) -> str:
        is_ahead = change.kind is EventKind.UPCOMING and not change.is_undated
        if change.is_undated and change.diff.text and not change.read_on:
            return visit.origin + Links().to("/compare", cite=change.cite, undated=1)
        return visit.origin + Links(change.read_on or (change.day if is_ahead else None)).read(change.cite)

    text = atom_feed(news, own_url=visit.origin + visit.again(), link=link)
    return Response(text, media_type=f"{ATOM_MEDIA_TYPE}; charset=utf-8")


def _watched(visit: Visit, mirror: Mirror) -> list[str]:
    given = "\n".join(visit.request.query_params.getlist("watch"))
    lines = [line.strip() for line in _BETWEEN_CITES.split(given) if line.strip()]
    cites = (cite for line in lines[: _MOST_WATCHED + 1] for cite in _cites_in(mirror, line))
    return [cite.strip() for cite in cites if cite.strip()]


def _cites_in(mirror: Mirror, line: str) -> list[str]:
    """A 、 separates cites, unless it is part of a law's title."""
    is_one = "、" not in line or any(
        "、" in cite for cite in Watch().add_cites(mirror, [line[:_LONGEST_LINE]]).found
    )
    return [line] if is_one else line.split("、")


def _chosen(visit: Visit, mirror: Mirror) -> tuple[Watch | None, list[EventKind]]:
    cites, kinds = _watched(visit, mirror), visit.request.query_params.getlist("kinds")
    if len(cites) > _MOST_WATCHED:
        raise Refusal(Problem.INVALID, f"一度に見張れるのは {_MOST_WATCHED} 件までです")
    if not set(kinds) <= set(EventKind):
        raise Refusal(Problem.INVALID, "種類は一覧から選んでください")
    return Watch().add_cites(mirror, cites) if cites else None, list(map(EventKind, kinds))


def _window_asked(visit: Visit) -> Window | None:
    since, until = visit.day("since"), visit.day("until")
    return window_of(since, until) if since or until else None


def _lists(visit: Visit, mirror: Mirror, paging: Paging) -> dict[str, Changes]:
    """With no dates, the year to come and the year gone by."""
    (watch, kinds), now = _chosen(visit, mirror), today()
    windows = {"これから 1 年": Window(now + ONE_DAY, now + _A_YEAR), "この 1 年": Window(now - _A_YEAR, now)}
    if asked := _window_asked(visit):
        windows = {"指定の期間": asked}
    return {
        name: list_changes(mirror, window, watch, kinds, paging.start, paging.size)
        for name, window in windows.items()
    }
