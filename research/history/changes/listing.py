"""The list of changes."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from functools import partial

from legal.history.named_days import ONE_DAY
from legal.text.messages import worded
from research.addresses import Found, FoundStatute
from research.errors import Problem, Refusal
from research.history.changes import amendments, expiries
from research.history.changes.coverage import guidance_gaps, statute_gaps
from research.history.changes.guidance import guidance_leads
from research.history.changes.models import OF_GUIDANCE, OF_STATUTES, Change, Changes, Kind, Lead, Window
from research.history.changes.watching import Watch
from research.mirror import Mirror, State, StoreUnavailable, today
from store.caches import Cache
from store.laws import has_laws
from store.reader import Reader
from store.sources import held_sources

USUAL_DAYS = 30
_EARLIEST, _LATEST = date(1868, 1, 1), date(2200, 1, 1)
_MOST_NAMED = 3
_undated = Cache[str](200)


def window_of(since: date | None, until: date | None) -> Window:
    """From 30 days ago until today, unless told otherwise."""
    since, until = since or today() - timedelta(days=USUAL_DAYS), until or today()
    if since > until:
        message = worded("{since}（{}）が {until}（{}）より後です", since, until)
        hint = worded(
            "省略時は {since} が {} 日前、{until} が今日です。先の予定を見るには {until} も指定してください",
            USUAL_DAYS,
        )
        raise Refusal(Problem.INVALID, message, hint=hint, argument="since")
    return Window(*(min(max(day, _EARLIEST), _LATEST) for day in (since, until)))


def list_changes(
    mirror: Mirror,
    window: Window,
    watch: Watch | None = None,
    kinds: Collection[Kind] = (),
    start: int = 0,
    limit: int | None = None,
    *,
    as_news: bool = False,
) -> Changes:
    """The newest first; but in order of their days if the window reaches into the future. No kinds means all.

    `as_news` puts first what we learned of last, for a feed.
    """
    reader, wanted = mirror.store, frozenset(kinds or Kind)
    if not has_laws(reader) and not held_sources(reader):
        raise StoreUnavailable(State.NOT_LOADED)
    if watch and not watch.found:
        raise watch.refusal()
    watched = list(watch.found.values()) if watch else []
    leads = _distinct(lead for lead in _leads(reader, window, watched, wanted) if lead.kind in wanted)
    direction = 1 if window.until > today() else -1
    leads.sort(key=lambda lead: (direction * lead.day.toordinal(), lead.rank, lead.key))
    if as_news:
        leads.sort(key=partial(_age, window))
    gaps = list(statute_gaps(mirror, window, watched, wanted)) if wanted & OF_STATUTES else []
    gaps += guidance_gaps(mirror, window, wanted) if wanted & OF_GUIDANCE else []
    return Changes(
        window=window,
        changes=[_change(lead) for lead in leads[start:][:limit]],
        total=len(leads),
        watched=[found.cite for found in watched],
        unwatched=watch.unwatched if watch else [],
        gaps=gaps,
        notes=list(_just_outside(reader, window, watched, wanted)),
    )


def _leads(
    reader: Reader, window: Window, watched: Sequence[Found], kinds: frozenset[Kind]
) -> Iterator[Lead]:
    statutes = [found for found in watched if isinstance(found, FoundStatute)]
    for source, its_kinds in ((amendments, {Kind.AMENDED, Kind.UPCOMING}), (expiries, {Kind.EXPIRING})):
        if kinds & its_kinds and not watched:
            yield from source.law_leads(reader, window)
        elif kinds & its_kinds:
            yield from (lead for found in statutes for lead in source.watched_leads(found, window))
    if kinds & OF_GUIDANCE:
        yield from guidance_leads(reader, window, watched)


def _distinct(leads: Iterable[Lead]) -> list[Lead]:
    """A 条 may be watched twice over: by itself, by its 項, or with its law."""
    by_key: dict[str, Lead] = {}
    for lead in leads:
        earlier = by_key.setdefault(lead.key, lead)
        if earlier is not lead and lead.widened:
            by_key[lead.key] = replace(earlier, describe=lead.widened)
    return list(by_key.values())


def _age(window: Window, lead: Lead) -> tuple[timedelta, timedelta]:
    """A day far ahead is news again when the window first reaches it. Of equal news, the nearest day leads."""
    return min(today() - lead.learned_on, window.until - lead.day), abs(lead.day - today())


def _change(lead: Lead) -> Change:
    return Change(
        **vars(lead.describe()),
        day=lead.day,
        kind=lead.kind,
        key=lead.key,
        learned_on=lead.learned_on,
        is_undated=lead.is_undated,
    )


def _just_outside(
    reader: Reader, window: Window, watched: Sequence[Found], kinds: frozenset[Kind]
) -> Iterator[str]:
    """What bears on the window though its date is not in it."""
    eve = window.since - ONE_DAY
    # What ends on 31 March is most of what changes in April.
    if Kind.EXPIRING in kinds and window.since.day == 1:
        ending = list(_leads(reader, Window(eve, eve), watched, frozenset({Kind.EXPIRING})))
        if ending:
            yield worded(
                "前日の {} を期限とする規定があります（{}）。{since} を {} にすると一覧に入ります",
                eve,
                _some(ending),
                eve,
            )
    if Kind.UPCOMING in kinds and window.until > today():
        cites = tuple(found.cite for found in watched)
        if note := _undated.get(
            reader, (cites, window.until), partial(_undated_after, reader, window.until, watched)
        ):
            yield note


def _undated_after(reader: Reader, day: date, watched: Sequence[Found]) -> str:
    later = _leads(reader, Window(day + ONE_DAY, _LATEST), watched, frozenset({Kind.UPCOMING}))
    undated = [each for each in later if each.is_undated]
    return (
        worded("施行日未定の改正もあります（{}）。{until} を先に延ばすと一覧に入ります", _some(undated))
        if undated
        else ""
    )


def _some(leads: list[Lead]) -> str:
    titles = list(
        dict.fromkeys(lead.law_title for lead in sorted(leads, key=lambda lead: (lead.rank, lead.key)))
    )
    return f"{'、'.join(titles[:_MOST_NAMED])}{'など' if len(titles) > _MOST_NAMED else ''}、{len(leads)} 件"
