"""The list of changes, and what it watches: cites given one by one, or the citations of a document."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from functools import partial

from legal.address import StatuteAddress
from legal.text.dates import ONE_DAY
from legal.text.messages import some_of, worded
from research.addresses import Found, FoundStatute
from research.checking.check import check
from research.checking.models import Checked, Status
from research.errors import Problem, Refusal
from research.history.changes import amendments, expiries
from research.history.changes.coverage import guidance_gaps, statute_gaps
from research.history.changes.guidance import guidance_changes
from research.history.changes.models import (
    OF_GUIDANCE,
    OF_STATUTES,
    Change,
    Changes,
    EventKind,
    LazyChange,
    UnresolvedWatch,
    Window,
)
from research.history.changes.reforms import reform_changes
from research.history.versions import find_address_ever, find_ever
from research.mirror import Mirror, require_content, today
from store.caches import Cache
from store.reader import Reader

_LONGEST_CITE = 120
USUAL_DAYS = 30
_EARLIEST, _LATEST = date(1868, 1, 1), date(2200, 1, 1)
_MOST_NAMED = 3
_undated = Cache[str](200)
# Takes as many of a page's changes as an answer has room for. Each is described only when it is reached.
Fitting = Callable[[Iterator[Change]], list[Change]]


@dataclass
class Watch:
    found: dict[str, Found] = field(default_factory=dict)  # by cite
    unwatched: list[UnresolvedWatch] = field(default_factory=list)

    def add_cites(self, mirror: Mirror, cites: Iterable[str]) -> "Watch":
        for cite in dict.fromkeys(cites):
            try:
                found = find_ever(mirror, cite, today())
                self.found.setdefault(found.cite, found)
            except Refusal as refusal:
                self.unwatched.append(UnresolvedWatch(cite, refusal.message, refusal))
        return self

    def add_document(self, mirror: Mirror, text: str) -> "Watch":
        """In a plain list, one cite to a line, a bare name is watched too. In prose it would be a passing word."""
        citations = check(mirror, text, today()).citations
        for citation in citations:
            if found := citation.found or _on_another_day(mirror, citation):
                self.found.setdefault(found.cite, found)
            elif all(each.written != citation.raw for each in self.unwatched):
                self.unwatched.append(UnresolvedWatch(citation.raw, citation.reason))
        lines = [line.strip(" \t　-*・") for line in text.splitlines() if not line.startswith("#")]
        lines = list(filter(None, lines))
        if all(len(line) <= _LONGEST_CITE and "。" not in line for line in lines):
            bare = [line for line in lines if not any(each.raw in line for each in citations)]
            named = Watch().add_cites(mirror, bare)
            if 2 * len(named.unwatched) <= len(lines):
                self.found |= named.found
                self.unwatched += named.unwatched
        return self

    def refusal(self) -> Refusal:
        """For when nothing at all can be watched: an empty list would read as "nothing changed"."""
        refusals = (each.refusal for each in self.unwatched if each.refusal)
        refusal = next(refusals, None) or Refusal(Problem.NOT_HELD, "見張れる引用が 1 つもありません")
        refusal.argument = "watch"
        return refusal


def _on_another_day(mirror: Mirror, citation: Checked) -> Found | None:
    if citation.status is not Status.NOT_FOUND or not isinstance(citation.address, StatuteAddress):
        return None
    try:
        return find_address_ever(mirror, citation.address, today())
    except Refusal:
        return None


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
    kinds: Collection[EventKind] = (),
    start: int = 0,
    limit: int | None = None,
    *,
    as_news: bool = False,
    fitting: Fitting = list,
) -> Changes:
    """The newest first; but in order of their days if the window reaches into the future. No kinds means all.

    `as_news` puts first what we learned of last, for a feed.
    """
    reader, wanted, watched = mirror.store, frozenset(kinds or EventKind), _watched(mirror, watch)
    changes = _distinct(
        change for change in _changes(reader, window, watched, wanted) if change.kind in wanted
    )
    direction = 1 if window.until > today() else -1
    changes.sort(key=lambda change: (direction * change.day.toordinal(), change.rank, change.key))
    if as_news:
        changes.sort(key=partial(_age, window))
    gaps = list(statute_gaps(mirror, window, watched, wanted)) if wanted & OF_STATUTES else []
    gaps += guidance_gaps(mirror, window, wanted) if wanted & OF_GUIDANCE else []
    return Changes(
        window=window,
        changes=fitting(map(_described, changes[start:][:limit])),
        total=len(changes),
        watched=[found.cite for found in watched],
        unwatched=watch.unwatched if watch else [],
        gaps=gaps,
        notes=list(_just_outside(reader, window, watched, wanted)),
    )


def list_reform(
    mirror: Mirror,
    act: str,
    watch: Watch | None = None,
    kinds: Collection[EventKind] = (),
    start: int = 0,
    limit: int | None = None,
    *,
    since: date | None = None,
    until: date | None = None,
    fitting: Fitting = list,
) -> Changes:
    """By law and 条, then the 改正通達. `since` and `until` keep to the stages that come into force between them."""
    watched = _watched(mirror, watch)
    found = reform_changes(mirror, act, watched)
    window = window_of(
        since or min(found.window.since, until or date.max),
        until or max(found.window.until, since or date.min),
    )
    asked, wanted = Window(since or date.min, until or date.max), frozenset(kinds or EventKind)
    changes = [each for each in found.changes if each.kind in wanted and each.day in asked]
    return Changes(
        window=window,
        changes=fitting(map(_described, changes[start:][:limit])),
        total=len(changes),
        watched=[each.cite for each in watched],
        unwatched=watch.unwatched if watch else [],
        gaps=found.gaps,
        notes=found.notes,
        reform=found.reform,
    )


def _watched(mirror: Mirror, watch: Watch | None) -> list[Found]:
    require_content(mirror)
    if watch and not watch.found:
        raise watch.refusal()
    return list(watch.found.values()) if watch else []


def _changes(
    reader: Reader, window: Window, watched: Sequence[Found], kinds: frozenset[EventKind]
) -> Iterator[LazyChange]:
    statutes = [found for found in watched if isinstance(found, FoundStatute)]
    for source, its_kinds in (
        (amendments, {EventKind.AMENDED, EventKind.UPCOMING}),
        (expiries, {EventKind.EXPIRING}),
    ):
        if kinds & its_kinds and not watched:
            yield from source.law_changes(reader, window)
        elif kinds & its_kinds:
            yield from (change for found in statutes for change in source.watched_changes(found, window))
    if kinds & OF_GUIDANCE:
        yield from guidance_changes(reader, window, watched)


def _distinct(changes: Iterable[LazyChange]) -> list[LazyChange]:
    """A 条 may be watched twice over: by itself, by its 項, or with its law."""
    by_key: dict[str, LazyChange] = {}
    for change in changes:
        earlier = by_key.setdefault(change.key, change)
        if earlier is not change and change.widened:
            by_key[change.key] = replace(earlier, describe=change.widened)
    return list(by_key.values())


def _age(window: Window, change: LazyChange) -> tuple[timedelta, timedelta]:
    """A day far ahead is news again when the window first reaches it. Of equal news, the nearest day leads."""
    return min(today() - change.learned_on, window.until - change.day), abs(change.day - today())


def _described(change: LazyChange) -> Change:
    return Change(
        **vars(change.describe()),
        day=change.day,
        kind=change.kind,
        key=change.key,
        learned_on=change.learned_on,
        law_title=change.law_title,
        is_undated=change.is_undated,
    )


def _just_outside(
    reader: Reader, window: Window, watched: Sequence[Found], kinds: frozenset[EventKind]
) -> Iterator[str]:
    """What bears on the window though its date is not in it."""
    eve = window.since - ONE_DAY
    # What ends on 31 March is most of what changes in April.
    if EventKind.EXPIRING in kinds and window.since.day == 1:
        ending = list(_changes(reader, Window(eve, eve), watched, frozenset({EventKind.EXPIRING})))
        if ending:
            yield worded(
                "前日の {} を期限とする規定があります（{}）。{since} を {} にすると一覧に入ります",
                eve,
                _some(ending),
                eve,
            )
    if EventKind.UPCOMING in kinds and window.until > today():
        cites = tuple(found.cite for found in watched)
        if note := _undated.get(
            reader, (cites, window.until), partial(_undated_after, reader, window.until, watched)
        ):
            yield note


def _undated_after(reader: Reader, day: date, watched: Sequence[Found]) -> str:
    later = _changes(reader, Window(day + ONE_DAY, _LATEST), watched, frozenset({EventKind.UPCOMING}))
    undated = [each for each in later if each.is_undated]
    return (
        worded("施行日未定の改正もあります（{}）。{until} を先に延ばすと一覧に入ります", _some(undated))
        if undated
        else ""
    )


def _some(changes: list[LazyChange]) -> str:
    titles = list(
        dict.fromkeys(
            change.law_title for change in sorted(changes, key=lambda change: (change.rank, change.key))
        )
    )
    return f"{some_of(titles, _MOST_NAMED, '、')}、{len(changes)} 件"
