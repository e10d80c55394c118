"""Reading the rows of the reference tables out of stored text. It only reads, so worker processes can do it."""

from collections.abc import Iterator
from datetime import date
from functools import cache
from typing import NamedTuple

from legal.citations.models import Library
from legal.guidance_citations import short_names_in, tsutatsu_behind
from legal.law_tree import ProvisionKind
from legal.ties import Cited, Tie, ties_in
from store.citations.outgoing import WholeEditionCitations
from store.codec import decompress
from store.editions import Edition, HeldProvision
from store.laws import Law, law_by_key, timeline_of
from store.reader import Reader

__all__ = ["Row", "short_names_in", "statute_rows", "tsutatsu_behind"]

Row = tuple[int, str, str, int, int, int, int, int, int, str, int]  # as in statute_references
_NEIGHBOURS = 6  # 前六条 is as far as laws look


class _Period(NamedTuple):
    since: int
    until: int
    tie: Tie


def statute_rows(reader: Reader, library: Library, key: int) -> list[Row]:
    law, timeline = law_by_key(reader, key), timeline_of(reader, key)
    stored = reader.rows("SELECT id, xml FROM provisions WHERE law = ?", key)
    xml_of = {row["id"]: decompress(row["xml"]) for row in stored}
    read: dict[object, dict[Cited, Tie]] = {}
    rows: dict[tuple[Cited, int], list[_Period]] = {}
    for period in timeline.periods:
        since, until = period.start.toordinal(), min(period.end, law.repealed_on or date.max).toordinal()
        if since >= until or not period.revision.has_text:
            continue
        edition = Edition(reader, law, timeline, period.revision, period.start)
        citations = WholeEditionCitations(edition, library, xml_of)
        for provision, context in _with_context(edition, citations, is_alone=len(timeline.periods) == 1):
            if context not in read:
                read[context] = _ties_of(law, provision, citations)
            for cited, tie in read[context].items():
                periods = rows.setdefault((cited, provision.id), [])
                if periods and periods[-1].until >= since:
                    periods[-1] = _Period(periods[-1].since, until, tie)
                else:
                    periods.append(_Period(since, until, tie))
    return [
        (*cited, source, since, until, int(tie.answer), int(tie.relation), tie.item, tie.from_paragraph)
        for (cited, source), periods in rows.items()
        for since, until, tie in periods
    ]


def _with_context(
    edition: Edition, citations: WholeEditionCitations, *, is_alone: bool
) -> Iterator[tuple[HeldProvision, object]]:
    """Each provision, with all outside it that its citations depend on."""
    if is_alone:
        yield from ((provision, provision.position) for provision in edition.contents)
        return

    @cache
    def names_given(suppl_index: int) -> int:
        defined = citations.short_names(suppl_index).items()
        return hash(tuple((name, meaning[1:]) for name, each in defined for _, meaning in each))

    numbers = [provision.num for provision in edition.contents]
    for at, provision in enumerate(edition.contents):
        names = names_given(0), names_given(provision.suppl_index)
        yield provision, (provision.id, names, *numbers[max(0, at - _NEIGHBOURS) : at + 2])


def _ties_of(law: Law, provision: HeldProvision, citations: WholeEditionCitations) -> dict[Cited, Tie]:
    if not (passages := citations.across_articles(provision)):
        return {}
    is_in_main = provision.kind is ProvisionKind.ARTICLE and not provision.suppl_index
    own = (law.id, "", provision.num) if is_in_main else None
    ties = ties_in(passages, provision.caption, law.law_type if is_in_main else None)
    return {cited: tie for cited, tie in ties.items() if cited[:3] != own}
