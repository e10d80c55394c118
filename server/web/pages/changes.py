"""`/changes`: what changed, is coming or is about to expire, and the same as a feed."""

import re
from dataclasses import replace
from datetime import date, timedelta

from starlette.responses import Response

from legal.history.named_days import ONE_DAY
from render.feed import MEDIA_TYPE, atom_feed
from render.links import Links
from research.errors import Problem, Refusal
from research.history.changes.listing import list_changes, window_of
from research.history.changes.models import Changes, Kind, Window
from research.history.changes.watching import Watch
from research.mirror import Mirror, today
from research.provenance import freshness
from server.web.visit import Paging, Visit

_PAGE_SIZE = 30
_FEED_SIZE = 100
_MOST_WATCHED = 200
_A_YEAR = timedelta(days=365)
_BETWEEN_CITES = re.compile("[\r\n,，]+")


def show(visit: Visit, mirror: Mirror, day: date) -> Response:
    paging = Paging.of(visit, _PAGE_SIZE)
    lists: dict[str, Changes] = {}
    trouble = None
    try:
        lists = _lists(visit, mirror, paging)
    except Refusal as refusal:  # the form stays, so that the list can be mended
        trouble = visit.trouble(refusal)
    return visit.page(
        "changes.html",
        trouble.status if trouble else 200,
        lists=lists,
        trouble=trouble,
        watch=_watched(visit),
        kinds=list(Kind),
        chosen=visit.request.query_params.getlist("kinds"),
        paging=paging,
        freshness=freshness(mirror),
    )


def feed(visit: Visit, mirror: Mirror, day: date) -> Response:
    lists = list(_lists(visit, mirror, Paging(1, _FEED_SIZE)).values())
    origin = visit.site.public_origin or str(visit.request.base_url).rstrip("/")
    text = atom_feed(
        replace(lists[0], changes=[change for each in lists for change in each.changes]),
        own_url=origin + visit.again(),
        link=lambda change: (
            origin + Links(change.day if change.kind is Kind.UPCOMING else None).read(change.cite)
        ),
    )
    return Response(text, media_type=f"{MEDIA_TYPE}; charset=utf-8")


def _watched(visit: Visit) -> list[str]:
    given = "\n".join(visit.request.query_params.getlist("watch"))
    return [cite.strip() for cite in _BETWEEN_CITES.split(given) if cite.strip()]


def _lists(visit: Visit, mirror: Mirror, paging: Paging) -> dict[str, Changes]:
    """With no dates, the year to come and the year gone by."""
    cites, kinds = _watched(visit), visit.request.query_params.getlist("kinds")
    if len(cites) > _MOST_WATCHED:
        raise Refusal(Problem.INVALID, f"一度に見張れるのは {_MOST_WATCHED} 件までです")
    if not set(kinds) <= set(Kind):
        raise Refusal(Problem.INVALID, "種類は一覧から選んでください")
    watch = Watch().add_cites(mirror, cites) if cites else None
    since, until, now = visit.day("since"), visit.day("until"), today()
    windows = {"これから 1 年": Window(now + ONE_DAY, now + _A_YEAR), "この 1 年": Window(now - _A_YEAR, now)}
    if since or until:
        windows = {"指定の期間": window_of(since, until)}
    return {
        name: list_changes(mirror, window, watch, list(map(Kind, kinds)), paging.start, paging.size)
        for name, window in windows.items()
    }
