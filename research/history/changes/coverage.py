"""What a list of changes cannot vouch for, so that an empty one is never read as "nothing changed"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from legal.history.timeline import HISTORY_STARTS
from legal.sources import ALL_LAWS, GUIDANCE_SOURCES, HISTORY
from legal.text.dates import ONE_DAY
from legal.text.messages import worded
from research.addresses import Found, FoundStatute
from research.history.changes.models import EventKind, Window
from research.history.steps import Gap, gaps_of
from research.history.unheld import unheld_between
from research.mirror import Mirror, today
from research.provenance import freshness
from research.status import shortfall_text
from store.amendments import first_crawled_on, last_crawled_on
from store.laws import has_laws
from store.sources import (
    find_source,
    guidance_extents,
    held_sources,
    is_complete,
    shortfall_of,
    statute_source,
)


def statute_gaps(
    mirror: Mirror, window: Window, watched: Sequence[Found], kinds: frozenset[EventKind]
) -> Iterator[Gap]:
    reader = mirror.store
    laws = {found.edition.law.id: found.edition for found in watched if isinstance(found, FoundStatute)}
    if watched and not laws:
        return
    if not has_laws(reader):
        yield Gap(
            None,
            None,
            worded("法令が{store} に無いため、法令の改正と期限は分かりません"),
            ("crawl", "tax-laws"),
        )
        return
    fresh, source = freshness(mirror), statute_source(reader)
    if fresh.warning:
        yield Gap(None, None, fresh.warning)
    if fresh.synced_on and window.until > fresh.synced_on:
        reason = worded(
            "{} の同期の時点で e-Gov に載っていなかった改正（期限の延長を含む）は入っていません",
            fresh.synced_on,
        )
        yield Gap(fresh.synced_on + ONE_DAY, None, reason)
    for edition in laws.values() if kinds & {EventKind.AMENDED, EventKind.UPCOMING} else ():
        for gap in gaps_of(edition, window.since - ONE_DAY):
            if gap.overlaps(window.since - ONE_DAY, window.until):
                yield replace(gap, reason=worded("{}: {}", edition.title, gap.reason))
    if kinds & {EventKind.AMENDED, EventKind.UPCOMING}:
        yield from dict.fromkeys(_possible_amendments(watched, window))
    if watched:
        return
    if source and source.name != ALL_LAWS.name:
        yield Gap(None, None, "取り込んでいない法令の改正と期限は入っていません", ("crawl", ALL_LAWS.name))
    started = first_crawled_on(reader, [source.name]) if source else None
    if EventKind.AMENDED in kinds and started and window.since < started:
        remedy = () if HISTORY.name in held_sources(reader) else ("crawl", HISTORY.name)
        yield Gap(
            None,
            started,
            "過去の版を取り込んでいない法令は、初回の取得より前の改正が最後の 1 件しか入っていません",
            remedy,
        )
    if EventKind.EXPIRING in kinds and window.since < HISTORY_STARTS:
        yield Gap(None, HISTORY_STARTS - ONE_DAY, "この日までの期限は、条を watch に指定したときだけ調べます")


def _possible_amendments(watched: Sequence[Found], window: Window) -> Iterator[Gap]:
    for found in (each for each in watched if isinstance(each, FoundStatute)):
        for each in unheld_between(found, window.since, window.until):
            if not each.is_sure:
                yield Gap(each.day, None, worded("{}: {}", found.cite, each.evidence))


def guidance_gaps(mirror: Mirror, window: Window, kinds: frozenset[EventKind]) -> Iterator[Gap]:
    reader = mirror.store
    if window.since > today():
        return
    held = [source for source in GUIDANCE_SOURCES if source.name in held_sources(reader)]
    if lacking := [
        source for source in GUIDANCE_SOURCES if source not in held or not is_complete(reader, source.name)
    ]:
        reason = f"{'・'.join(source.label for source in lacking)}は、未取得か取得が途中です"
        yield Gap(None, None, reason, ("crawl", *(source.name for source in lacking)))
    if partial := list(_partial_sources(mirror)):
        reason = f"次の資料は一部のみです。リンク切れなどで取得できていない文書の変更は入っていません: {'、'.join(partial)}"
        yield Gap(None, None, reason)
    started = first_crawled_on(reader, [source.name for source in held])
    if (
        started
        and window.since < started
        and kinds & {EventKind.REVISED, EventKind.WITHDRAWN, EventKind.PUBLISHED}
    ):
        yield Gap(
            None,
            started,
            "通達などの書き換えと掲載終了、日付のない文書の公表は、初回の取得より後のものしか分かりません",
        )
    checked = last_crawled_on(reader, [source.name for source in held])
    if checked and checked < min(window.until, today()) - ONE_DAY:
        yield Gap(checked + ONE_DAY, None, "通達などの一部は、この日以後を確認していません", ("crawl",))


def _partial_sources(mirror: Mirror) -> Iterator[str]:
    extents = guidance_extents(mirror.store)
    for source in GUIDANCE_SOURCES:
        state = find_source(mirror.store, source.name)
        if state and (shortfall := shortfall_of(state, extents.get(source.name))):
            yield f"{source.label}（{shortfall_text(shortfall)}）"
