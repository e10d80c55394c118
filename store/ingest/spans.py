"""Keeping each provision's days in force in step with its law's timeline."""

from datetime import date
from typing import NamedTuple

from legal.search.standing import law_standing, provision_standing
from store.ingest.deriving import mark_law_changed
from store.laws import Law, law_by_key, timeline_of
from store.tables.derived import provision_spans
from store.writer import Transaction


class _Span(NamedTuple):
    """A row of provision_spans."""

    provision: int
    since: str
    until: str
    law: int
    standing: int


def refresh_spans(tx: Transaction, law: int) -> None:
    spans = _spans_of(tx, law_by_key(tx, law))
    of_this_law = "FROM provision_spans WHERE provision IN (SELECT id FROM provisions WHERE law = ?)"
    stored = tx.rows(f"SELECT {', '.join(_Span._fields)} {of_this_law} ORDER BY provision, since", law)
    if [tuple(row) for row in stored] != spans:
        tx.run(f"DELETE {of_this_law}", law)
        tx.insert_many(provision_spans, spans)
        mark_law_changed(tx, law)


def rebuild_spans(tx: Transaction) -> None:
    for law in tx.values("SELECT DISTINCT law FROM revisions"):
        refresh_spans(tx, law)


def _spans_of(tx: Transaction, law: Law) -> list[_Span]:
    repealed_on = law.repealed_on or date.max
    of_law = law_standing(law.title, law.law_type)
    ended: list[_Span] = []
    latest: dict[int, _Span] = {}
    for period in timeline_of(tx, law.id).periods:
        if period.start >= repealed_on:
            break
        since, until = period.start.isoformat(), min(period.end, repealed_on).isoformat()
        held = tx.rows(
            "SELECT DISTINCT provision, kind, suppl_index > 0 AS supplementary FROM placements WHERE revision = ?",
            period.revision.id,
        )
        for row in held:
            provision = row["provision"]
            earlier = latest.get(provision)
            if earlier and earlier.until == since:
                latest[provision] = _Span(provision, earlier.since, until, law.id, earlier.standing)
                continue
            if earlier:
                ended.append(earlier)
            standing = provision_standing(of_law, row["kind"], row["supplementary"])
            latest[provision] = _Span(provision, since, until, law.id, standing)
    return sorted([*ended, *latest.values()])
