"""Keeping the derivations in step with the texts, and rebuilding those whose version has moved.

Work that is due is listed in `pending_derivations` and struck off as its rows are saved, so a kill loses none.
"""

import asyncio
import sys
from collections import defaultdict
from contextlib import aclosing
from datetime import date
from functools import cache, partial
from typing import NamedTuple

from legal.law_names import ORDER, RULE, act_title
from legal.search.folding import fold
from legal.search.standing import law_standing, provision_standing
from store.amendments import next_change_after
from store.clock import today
from store.derivations import DERIVATIONS, Derivation, DerivedFrom, derivations_from
from store.ingest.derived_rows import BuiltRows, DerivedRow, PendingWork, RowBuilder
from store.ingest.progress import Progress
from store.laws import Law, NameKind, count_provisions, law_by_key, timeline_of
from store.reader import Reader, recorded_versions
from store.search.expressions import phrase
from store.search.indexes import (
    index_passages,
    merge_step,
    unindex_passages,
    unindex_provisions,
)
from store.tables.base import metadata
from store.tables.derived import provision_spans
from store.writer import Transaction, Writer
from workers.pool import in_workers

MIGRATING = "migrate"  # the subject under which progress is shown
_BATCH_SIZE = 6000  # provisions
_BATCHES_AHEAD = 6  # the batch with 租税特別措置法 takes as long as several others
_MERGE_STEPS_A_BATCH = 10  # about as long as a batch takes
_DOCUMENT_SIZE = 60  # a document takes about as long as this many provisions
_MOST_RENAMED = 500  # beyond this many laws with new names, reading every law again is quicker than searching
_MIRRORED_LAWS = "SELECT DISTINCT law FROM revisions"
_SUBJECTS = {DerivedFrom.PROVISION: _MIRRORED_LAWS, DerivedFrom.DOCUMENT: "SELECT id FROM documents"}
_STAGES = {DerivedFrom.DOCUMENT: "reading citations in guidance", DerivedFrom.PROVISION: "reading citations"}
_ROWS_OF_A_SUBJECT = {
    DerivedFrom.PROVISION: "source IN (SELECT id FROM provisions WHERE law = ?)",
    DerivedFrom.DOCUMENT: "passage IN (SELECT id FROM passages WHERE document = ?)",
}
_FILLED_FOR_A_PROVISION = ("source", "since", "until")


def mark_law_changed(tx: Transaction, law: int) -> None:
    """Its provisions are read by `update_derivations`, at the end of the crawl, when every law's name is known."""
    _mark_laws(tx, "SELECT ?", law)


def forget_provisions(tx: Transaction, provisions: list[int]) -> None:
    """Before they are deleted."""
    unindex_provisions(tx, provisions)
    _drop_prepared(tx)
    for derivation in derivations_from(DerivedFrom.PROVISION):
        for provision in provisions:
            tx.run(f"DELETE FROM {derivation.name} WHERE source = ?", provision)


def derive_document(tx: Transaction, document: int) -> None:
    """After its passages are saved."""
    index_passages(tx, document)
    recorded = recorded_versions(tx)
    for derivation in derivations_from(DerivedFrom.DOCUMENT):
        if recorded.get(derivation.name) == derivation.version:
            _replace_rows(tx, derivation, document, derivation.function(tx, document))
        else:  # a migration is saving it, and will build these for every document afterwards
            _mark_pending(tx, derivation, "SELECT ?", document)


def forget_document(tx: Transaction, document: int) -> None:
    """Before its passages are deleted."""
    unindex_passages(tx, document)
    for derivation in derivations_from(DerivedFrom.DOCUMENT):
        _replace_rows(tx, derivation, document, [])


async def update_derivations(writer: Writer, progress: Progress, subject: str) -> None:
    """Does all that is pending: in worker processes when there is much, and one batch to a transaction."""
    with writer.transaction() as tx:
        _follow_renamed_laws(tx)
    builder = RowBuilder(writer.location)
    for source, stage in _STAGES.items():
        if not (batches := _pending_batches(writer.reader, source)):
            continue
        progress.stage(subject, stage, sum(map(len, batches)))
        if len(batches) == 1:
            _save(writer, progress, RowBuilder(writer.location).build(writer.reader, batches[0]))
            continue
        async with aclosing(in_workers(builder.in_worker, batches, ahead_each=_BATCHES_AHEAD)) as results:
            async for built in results:
                _save(writer, progress, built)
                # Early, and beside the workers: some derivations search, which is ten times slower until this is done.
                merge_search_indexes(writer, _MERGE_STEPS_A_BATCH)
    with writer.transaction() as tx:
        _prepare_today(tx)


def _prepare_today(tx: Transaction) -> None:
    day = today().toordinal()
    for derivation in derivations_from(DerivedFrom.TODAY):
        table = derivation.name
        if tx.value(f"SELECT 1 FROM {table} WHERE since <= ?1 AND until > ?1", day):
            continue
        tx.run(f"DELETE FROM {table}")
        until = next_change_after(tx, today()).toordinal()
        tx.insert_many(metadata.tables[table], [(*row, day, until) for row in derivation.function(tx)])


def _drop_prepared(tx: Transaction) -> None:
    for derivation in derivations_from(DerivedFrom.TODAY):
        tx.run(f"DELETE FROM {derivation.name}")


def begin_rebuilding(tx: Transaction, progress: Progress) -> list[Derivation]:
    """Returns the outdated derivations. Those of provisions and documents are left for `finish_rebuilding`.

    Until then their versions are recorded as negative: readers see an old store, and the next writer carries on.
    """
    recorded = recorded_versions(tx)
    outdated = [each for each in DERIVATIONS if recorded.get(each.name) != each.version]
    if outdated:
        _drop_prepared(tx)  # they are worked out from the others
    for derivation in outdated:
        if derivation.derived_from is DerivedFrom.TODAY:
            _record(tx, derivation, -derivation.version)
        elif derivation.derived_from is DerivedFrom.STORE:
            if recorded:  # a new store has nothing to wait for
                progress.stage(MIGRATING, f"rebuilding {derivation.name}", None)
            derivation.function(tx)
            _record(tx, derivation, derivation.version)
        elif recorded.get(derivation.name) != -derivation.version:
            tx.run(f"DELETE FROM {derivation.name}")
            _mark_pending(tx, derivation, _SUBJECTS[derivation.derived_from])
            _record(tx, derivation, -derivation.version)
    return outdated


def finish_rebuilding(writer: Writer, progress: Progress, outdated: list[Derivation]) -> None:
    """Commits as it goes."""
    if outdated:
        asyncio.run(update_derivations(writer, progress, MIGRATING))
        with writer.transaction() as tx:
            for derivation in outdated:
                _record(tx, derivation, derivation.version)


def merge_search_indexes(writer: Writer, most_steps: int = sys.maxsize) -> None:
    """Due after any writing, since the indexes do not merge their segments as they grow."""
    for _ in range(most_steps):
        with writer.transaction() as tx:
            if not merge_step(tx):
                return


def _record(tx: Transaction, derivation: Derivation, version: int) -> None:
    tx.run("INSERT OR REPLACE INTO derivations VALUES (?, ?)", derivation.name, version)


def _mark_pending(tx: Transaction, derivation: Derivation, subjects: str, *parameters: object) -> None:
    """`subjects` is a query for the keys of laws or of documents."""
    statement = f"INSERT OR IGNORE INTO pending_derivations SELECT ?, * FROM ({subjects})"
    tx.run(statement, derivation.name, *parameters)


def _mark_laws(tx: Transaction, laws: str, *parameters: object) -> None:
    _drop_prepared(tx)
    for derivation in derivations_from(DerivedFrom.PROVISION):
        _mark_pending(tx, derivation, laws, *parameters)


def _follow_renamed_laws(tx: Transaction) -> None:
    """When a law gains a name or is repealed, citations of it in other laws may resolve differently."""
    renamed = tx.rows(
        "SELECT laws.id, 2 * count(*) + (repealed_on IS NOT NULL) AS now FROM laws JOIN law_names ON law_names.law = laws.id"
        " LEFT JOIN reference_states ON reference_states.law = laws.id GROUP BY laws.id HAVING now IS NOT names"
    )
    if len(renamed) > _MOST_RENAMED:
        _mark_laws(tx, _MIRRORED_LAWS)
    elif tx.value("SELECT 1 FROM reference_states"):  # if not, no law has been read yet
        for row in renamed:
            _mark_laws_naming(tx, row["id"])
    tx.connection.executemany("INSERT OR REPLACE INTO reference_states VALUES (?, ?)", renamed)


def _mark_laws_naming(tx: Transaction, law: int) -> None:
    titles = tx.values("SELECT name FROM law_names WHERE law = ? AND kind = ?", law, NameKind.TITLE)
    if words := [phrase(word) for title in titles if (word := fold(title).strip())]:
        _mark_laws(
            tx,
            "SELECT law FROM provision_index JOIN provisions ON provisions.id = provision_index.rowid"
            " WHERE provision_index MATCH ?",
            " OR ".join(words),
        )
    for title in titles:  # an order calls its Act only 法, and a 施行規則 calls the 施行令 only 令
        relatives = (title + ORDER, act_title(title) + RULE)
        _mark_laws(tx, f"{_MIRRORED_LAWS} JOIN law_names USING (law) WHERE name IN (?, ?)", *relatives)


def _pending_batches(reader: Reader, source: DerivedFrom) -> list[list[PendingWork]]:
    pending: defaultdict[int, list[Derivation]] = defaultdict(list)
    for derivation in derivations_from(source):
        for key in reader.values("SELECT subject FROM pending_derivations WHERE name = ?", derivation.name):
            pending[key].append(derivation)
    batches: list[list[PendingWork]] = []
    size = _BATCH_SIZE
    for key in sorted(pending):
        if size >= _BATCH_SIZE:
            batches.append([])
            size = 0
        batches[-1].append(PendingWork(key, pending[key]))
        size += count_provisions(reader, key) if source is DerivedFrom.PROVISION else _DOCUMENT_SIZE
    return batches


def _save(writer: Writer, progress: Progress, batch: list[BuiltRows]) -> None:
    with writer.transaction() as tx:
        for subject, by_derivation in batch:
            for derivation, rows in by_derivation.items():
                _replace_rows(tx, derivation, subject, rows)
                tx.run(
                    "DELETE FROM pending_derivations WHERE name = ? AND subject = ?", derivation.name, subject
                )
    progress.advance(len(batch))


def _replace_rows(tx: Transaction, derivation: Derivation, subject: int, rows: list[DerivedRow]) -> None:
    table = derivation.name
    tx.run(f"DELETE FROM {table} WHERE {_ROWS_OF_A_SUBJECT[derivation.derived_from]}", subject)
    if not rows:
        return
    columns = tx.values("SELECT name FROM pragma_table_info(?)", table)
    if derivation.derived_from is DerivedFrom.PROVISION:
        columns = [
            *(name for name in columns if name not in _FILLED_FOR_A_PROVISION),
            *_FILLED_FOR_A_PROVISION,
        ]
    marks = ", ".join("?" * len(columns))
    tx.connection.executemany(f"INSERT OR IGNORE INTO {table} ({', '.join(columns)}) VALUES ({marks})", rows)


class _Span(NamedTuple):
    """A row of provision_spans."""

    provision: int
    since: str
    until: str
    law: int
    standing: int


def refresh_spans(tx: Transaction, law: int) -> None:
    """Keeps each provision's days in force in step with its law's timeline."""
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
    standing_of = cache(partial(provision_standing, law_standing(law.title, law.law_type)))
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
        for provision, kind, supplementary in held:
            earlier = latest.get(provision)
            if earlier and earlier.until == since:
                latest[provision] = _Span(provision, earlier.since, until, law.id, earlier.standing)
                continue
            if earlier:
                ended.append(earlier)
            latest[provision] = _Span(provision, since, until, law.id, standing_of(kind, supplementary))
    return sorted([*ended, *latest.values()])
