"""Notices that another provision sets this one aside."""

from dataclasses import replace
from datetime import date
from functools import cache
from typing import NamedTuple

from legal.history.sunsets import Sunset
from legal.paragraphs import paragraphs_in
from legal.text.dates import era_date
from legal.text.messages import worded
from legal.text.periods import Period, When
from legal.tracing.relations import Relation
from research.addresses import FoundStatute
from research.history.texts import held_edition, title_in
from research.mirror import Mirror, today
from research.provenance import Notice, NoticeKind
from research.tracing.edition_cache import EditionCache
from research.tracing.incoming import citing_rows
from research.tracing.overridden_figures import figures_changed
from research.tracing.overrides import holding, last_day, starts_later, worth_naming
from store.caches import Cache
from store.citations.incoming import Citing

_NEAREST = 3
_overridden = Cache[list[Notice]](5000)
_RELATION_WORDS = {
    Relation.OVERRIDES: "この規定によらない場合を定めています",
    Relation.REWRITES: "この規定を読み替える場合を定めています",
    Relation.QUALIFIES: "この規定の適用について特例を定めています",
}


class _Override(NamedTuple):
    citing: Citing
    last_day: Sunset | None
    figures: str  # what it does to the provision's figures; empty if nothing


def overridden(
    mirror: Mirror,
    found: FoundStatute,
    editions: EditionCache | None = None,
    period: Period | None = None,
    told: tuple[str, ...] = (),
) -> list[Notice]:
    """All that change a figure, and the few that reach the most taxpayers; the last notice counts them all.

    A 読替え for a 準用 leaves the provision's own cases alone. `told` are the cites that other notices have named.
    """
    shared = editions or EditionCache(mirror, found.edition.day)
    key = (found.edition.revision.id, found.address, shared.day, period, told)

    def both() -> list[Notice]:
        when = period or shared.day
        rows = citing_rows(shared, found, least_relation=Relation.QUALIFIES)
        return _by_todays_texts(mirror, found, shared.day, when) + _notices(
            mirror, shared, found, rows, when, told
        )

    return _overridden.get(mirror.store, key, both)


def _by_todays_texts(mirror: Mirror, found: FoundStatute, day: date, when: When) -> list[Notice]:
    """Where the store lacks another law's text of that day, silence would pass for "no 特例"."""
    if day >= today():
        return []
    editions = EditionCache(mirror, today())

    @cache
    def is_lacking(key: int) -> bool:
        law = editions.law(key)
        return (law.promulgated_on or day) <= day and not held_edition(mirror.store, law, day)

    rows = [
        each
        for each in citing_rows(editions, found, least_relation=Relation.QUALIFIES)
        if is_lacking(each.law) and not each.supplementary and not starts_later(editions, each, when)
    ]
    remark = worded("。これは現在の本文によるもので、{} の本文は{store} にありません", day)
    return [
        replace(each, message=each.message + remark)
        for each in _notices(mirror, editions, found, rows, when, ())
    ]


def _notices(
    mirror: Mirror,
    editions: EditionCache,
    found: FoundStatute,
    rows: list[Citing],
    when: When,
    told: tuple[str, ...],
) -> list[Notice]:
    nearest = holding(editions, found, rows, when)
    untold = [each for each in nearest if not (each.supplementary and _is_among(editions, each, told))]
    named = [
        _Override(each, last_day(editions, each), figures_changed(mirror, editions, found, each))
        for each in worth_naming(editions, found, untold)
    ]
    # A 経過措置 that runs to a set day is for everybody whom it fits, like the 2割特例.
    shown = [
        each
        for order, each in enumerate(named)
        if each.figures or order < _NEAREST or (each.citing.supplementary and each.last_day)
    ]
    notices = [_notice(editions, found, each) for each in shown]
    notices.sort(key=lambda each: (not each.changes_figure, not (each.changes_figure and each.rewrites)))
    if shown and len(untold) > len(shown):
        supplementary = sum(each.supplementary for each in nearest)
        among = f"、うち附則 {supplementary} 件" if supplementary else ""
        message = worded("{}。このような規定は全部で {} 件{}です", notices[-1].message, len(nearest), among)
        notices[-1] = replace(notices[-1], message=message)
    return notices


def _is_among(editions: EditionCache, citing: Citing, cites: tuple[str, ...]) -> bool:
    article = editions.address(*editions.source(citing)).cite if cites else ""
    return any(each == article or each.startswith(f"{article}第") for each in cites)


def _is_one_of_several_paragraphs(found: FoundStatute) -> bool:
    if found.address.paragraph != "1" or not found.provision:
        return bool(found.address.paragraph)
    return len(paragraphs_in(found.edition.xml(found.provision))) > 1


def _notice(editions: EditionCache, found: FoundStatute, override: _Override) -> Notice:
    citing, end = override.citing, override.last_day
    edition, provision = editions.source(citing)
    cite, part = editions.address(edition, provision).cite, ""
    if citing.paragraph and not found.address.paragraph:
        part = f"第{citing.paragraph}項について、"
    elif not citing.paragraph and _is_one_of_several_paragraphs(found):
        part = "項を特定せずに、"
    title = title_in(edition, provision)
    caption = citing.caption or (f"（{title}）" if title else "")
    message = f"{cite}{caption}が、{part}{_RELATION_WORDS[citing.edge.relation]}"
    if found.address.item and not (part or citing.paragraph or citing.edge.item or override.figures):
        message += "。この号に及ぶとは限りません"
    if override.figures:
        message += f"。{override.figures}"
    if end:
        message += f"（期限は{era_date(end.day)}）"
    return Notice(
        NoticeKind.OVERRIDDEN,
        message,
        cite,
        end.day if end else None,
        rewrites=citing.edge.relation is Relation.REWRITES or "読み替え" in override.figures,
        changes_figure=bool(override.figures),
    )
