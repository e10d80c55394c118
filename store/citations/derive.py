"""Reading the rows of the reference tables out of stored text. It only reads, so worker processes can do it."""

import json
from bisect import bisect_right
from collections.abc import Iterator
from datetime import date
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from legal.citations.models import Library
from legal.citations.prose import Dictionary
from legal.guidance.citations import citations_in_guidance, guidance_targets
from legal.law_tree import ProvisionKind
from legal.sources import DocType
from legal.tracing.reference_edges import Tie, ties_in
from store.citations.outgoing import WholeEditionCitations
from store.codec import decompress
from store.editions import Edition, HeldProvision
from store.laws import Law, law_by_key, timeline_of
from store.reader import Reader

Row = tuple[int, str, str, int, int, int, int, int, int, str, int]  # as in statute_references
GuidanceRow = tuple[str, str, str, int, int]  # as in guidance_references
Cited = tuple[int, str, str, int]
_NEIGHBOURS = 6  # 前六条 is as far as laws look


class _Period(NamedTuple):
    since: int
    until: int
    tie: Tie


def statute_rows(reader: Reader, library: Library, key: int) -> list[Row]:
    law, timeline = law_by_key(reader, key), timeline_of(reader, key)
    stored = reader.rows("SELECT id, xml FROM provisions WHERE law = ?", key)
    xml_of = {row["id"]: decompress(row["xml"]) for row in stored}
    read: dict[object, dict[Tie]] = {}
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


def _ties_of(law: Law, provision: HeldProvision, citations: WholeEditionCitations) -> dict[Tie]:
    if not (passages := citations.across_articles(provision)):
        return {}
    is_in_main = provision.kind is ProvisionKind.ARTICLE and not provision.suppl_index
    own = (law.id, "", provision.num) if is_in_main else None
    ties = ties_in(passages, provision.caption, law.law_type, is_in_main=is_in_main)
    ties = {(t.law.key, *t[2:]): tie for t, tie in ties.items() if t.law.key and not t.part}
    return {cited: tie for cited, tie in ties.items() if cited[:3] != own}


def guidance_rows(reader: Reader, document: int) -> list[GuidanceRow]:
    """A 改正通達 is left out: it cites the law as it stood in its year."""
    row = reader.row("SELECT doc_type, taxonomies FROM documents WHERE id = ?", document)
    doc_type, taxonomy = DocType(row["doc_type"]), next(iter(json.loads(row["taxonomies"])), "")
    if doc_type.source.amends:
        return []
    passages = reader.rows("SELECT id, text FROM passages WHERE document = ? ORDER BY id", document)
    texts = {each["id"]: decompress(each["text"]).decode() for each in passages}
    # A clause stands alone. In any other document, a short name holds to its last page.
    readings = [[key] for key in texts] if doc_type is DocType.TSUTATSU else [list(texts)]
    rows: set[GuidanceRow] = set()
    for keys in readings:
        text = "\n".join(texts[key] for key in keys)
        ends = list(accumulate(len(texts[key]) + 1 for key in keys))
        targets = guidance_targets(text, citations_in_guidance(text, Dictionary(), doc_type, taxonomy))
        rows.update((*target, keys[bisect_right(ends, start)]) for start, target in targets)
    return sorted(rows)
