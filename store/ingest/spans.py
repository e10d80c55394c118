"""Keeping each provision's days in force in step with its law's timeline."""

from datetime import date

from store.clock import as_date
from store.laws import timeline_of
from store.tables.statutes import provision_spans
from store.writer import Transaction


def refresh_spans(tx: Transaction, law: int) -> None:
    repealed_on = as_date(tx.value("SELECT repealed_on FROM laws WHERE id = ?", law)) or date.max
    spans: list[list[object]] = []
    latest: dict[int, list[object]] = {}
    for period in timeline_of(tx, law).periods:
        if period.start >= repealed_on:
            break
        since, until = period.start.isoformat(), min(period.end, repealed_on).isoformat()
        held = tx.values("SELECT DISTINCT provision FROM placements WHERE revision = ?", period.revision.id)
        for provision in held:
            if (span := latest.get(provision)) and span[2] == since:
                span[2] = until
            else:
                latest[provision] = [provision, since, until, law]
                spans.append(latest[provision])
    tx.rows("DELETE FROM provision_spans WHERE provision IN (SELECT id FROM provisions WHERE law = ?)", law)
    tx.insert_many(provision_spans, sorted(spans))
