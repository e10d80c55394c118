"""Keeping each provision's days in force in step with its law's timeline."""

from datetime import date

from legal.standing import law_standing, provision_standing
from store.clock import as_date
from store.ingest.references import mark_stale
from store.laws import timeline_of
from store.tables.statutes import provision_spans
from store.writer import Transaction


def refresh_spans(tx: Transaction, law: int) -> None:
    title, law_type, repealed = tx.row("SELECT title, law_type, repealed_on FROM laws WHERE id = ?", law)
    repealed_on, of_law = as_date(repealed) or date.max, law_standing(title, law_type)
    spans: list[list[object]] = []
    latest: dict[int, list[object]] = {}
    for period in timeline_of(tx, law).periods:
        if period.start >= repealed_on:
            break
        since, until = period.start.isoformat(), min(period.end, repealed_on).isoformat()
        held = tx.rows(
            "SELECT provision, kind, suppl_index > 0 FROM placements WHERE revision = ?", period.revision.id
        )
        for provision, kind, supplementary in set(held):
            if (span := latest.get(provision)) and span[2] == since:
                span[2] = until
            else:
                latest[provision] = [
                    provision,
                    since,
                    until,
                    law,
                    provision_standing(of_law, kind, supplementary),
                ]
                spans.append(latest[provision])
    of_this_law = "FROM provision_spans WHERE provision IN (SELECT id FROM provisions WHERE law = ?)"
    spans.sort()
    if list(map(list, tx.rows(f"SELECT * {of_this_law} ORDER BY provision, since", law))) != spans:
        tx.run(f"DELETE {of_this_law}", law)
        tx.insert_many(provision_spans, spans)
        mark_stale(tx, law)
