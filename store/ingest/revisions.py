"""Writing what e-Gov says about a law's revisions: their dates, order and standing, but not their text."""

from collections.abc import Sequence
from datetime import date, timedelta

from sqlalchemy import update

from legal.timeline import Revision
from store.clock import timestamp
from store.ingest.catalogue import add_names
from store.ingest.records import RevisionRecord
from store.ingest.spans import refresh_spans
from store.laws import NameKind, timeline_of
from store.tables.statutes import laws, revisions
from store.writer import Transaction

_COPIED = (
    "stamp",
    "enforced_on",
    "enforcement_comment",
    "amendment_law_num",
    "amendment_law_title",
    "amendment_promulgated_on",
)


def save_revisions(tx: Transaction, law: int, records: Sequence[RevisionRecord], as_of: date) -> None:
    """`as_of` is the day on which e-Gov said so. The caller refreshes the spans."""
    held = tx.rows("SELECT stamp, unenforced_on FROM revisions WHERE law = ?", law)
    flagged_on = {stamp: day and date.fromisoformat(day) for stamp, day in held}

    def unenforced_on(record: RevisionRecord) -> date | None:
        earlier = flagged_on.get(record.stamp, as_of)
        # An old day's zip, sent again, must not undo what has come into force since.
        return max(earlier, as_of) if record.unenforced and earlier else None

    rows = [
        {name: getattr(record, name) for name in _COPIED}
        | {"law": law, "title": record.law.title, "unenforced_on": unenforced_on(record), "withdrawn": False}
        for record in records
    ]
    tx.upsert(revisions, rows, key=["law", "stamp"])
    add_names(tx, law, NameKind.TITLE, {record.law.title for record in records})


def save_listing(tx: Transaction, law: int, newest_first: Sequence[RevisionRecord], as_of: date) -> None:
    """e-Gov's full list of the law's revisions: it settles their order and closes every gap."""
    save_revisions(tx, law, newest_first, as_of)
    _withdraw_all_but(tx, law, newest_first)
    for order, record in enumerate(reversed(newest_first), start=1):
        _set(tx, law, record.stamp, listed_order=order, vouched_until=None)
    tx.execute(update(laws).where(laws.c.id == law).values(listed_at=timestamp()))
    refresh_spans(tx, law)


def reconcile(tx: Transaction, law: int, published: Sequence[RevisionRecord], last_followed: date) -> None:
    """`published` is all that a bulk zip has of the law. What happened since `last_followed` is unknown."""
    stamps = {record.stamp for record in published}
    resumes_on = min((record.enforced_on for record in published), default=date.max)
    _withdraw_all_but(tx, law, published, since=resumes_on)
    if resumes_on > last_followed + timedelta(days=1):
        superseded = [r for r in timeline_of(tx, law).revisions if r.stamp not in stamps]
        _stop_vouching(tx, law, superseded, last_followed)
    for stamp in tx.values("SELECT stamp FROM revisions WHERE law = ? AND vouched_until IS NOT NULL", law):
        if stamp in stamps:
            _set(tx, law, stamp, vouched_until=None)


def confirm_current(
    tx: Transaction, law: int, current: RevisionRecord, day: date, last_followed: date
) -> bool:
    """Takes the catalogue's word on what is in force on `day`. True if we already had just that."""
    timeline = timeline_of(tx, law)
    ours = timeline.in_force(day)
    agrees = ours is not None and ours.stamp == current.stamp
    if not agrees or (ours and ours.unenforced_on):
        save_revisions(tx, law, [current], day)
        _set(tx, law, current.stamp, unenforced_on=None, vouched_until=None)
    if not agrees:
        others = [r for r in timeline.revisions if r.stamp != current.stamp]
        for revision in others:
            if current.enforced_on < revision.enforced_on <= day:
                _set(tx, law, revision.stamp, unenforced_on=day)
        twins = [r.listed_order for r in others if r.enforced_on == current.enforced_on]
        if twins:
            _set(tx, law, current.stamp, listed_order=max(twins) + 1)
        if current.enforced_on > last_followed + timedelta(days=1):
            _stop_vouching(tx, law, [r for r in others if r.enforced_on < current.enforced_on], last_followed)
    if not agrees or (ours and ours.unenforced_on):
        refresh_spans(tx, law)
    return agrees


def is_up_to_date(tx: Transaction, law: int, record: RevisionRecord) -> bool:
    """Whether we hold the text that e-Gov last registered. A zip carries no `updated`, so the first is kept."""
    fetched_at, updated = tx.row(
        "SELECT fetched_at, updated FROM revisions WHERE law = ? AND stamp = ?", law, record.stamp
    )
    if fetched_at and not updated:
        tx.run(
            "UPDATE revisions SET updated = ? WHERE law = ? AND stamp = ?", record.updated, law, record.stamp
        )
    return bool(fetched_at) and updated in (None, record.updated)


def _withdraw_all_but(
    tx: Transaction, law: int, listed: Sequence[RevisionRecord], since: date = date.min
) -> None:
    """An announced revision that e-Gov no longer lists was dropped, or got a new id with its real date."""
    stamps = {record.stamp for record in listed}
    for revision in timeline_of(tx, law).revisions:
        if revision.unenforced_on and revision.stamp not in stamps and revision.enforced_on >= since:
            _set(tx, law, revision.stamp, withdrawn=True)


def _stop_vouching(tx: Transaction, law: int, superseded: list[Revision], last_followed: date) -> None:
    for revision in superseded:
        if not revision.vouched_until:
            _set(tx, law, revision.stamp, vouched_until=last_followed)


def _set(tx: Transaction, law: int, stamp: str, **values: object) -> None:
    tx.execute(update(revisions).where(revisions.c.law == law, revisions.c.stamp == stamp).values(values))
