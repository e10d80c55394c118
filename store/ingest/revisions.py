"""Writing what e-Gov says about a law's revisions: their dates, order and standing, but not their text."""

from collections.abc import Sequence
from datetime import date, timedelta

from sqlalchemy import update

from legal.history.timeline import Revision
from store.clock import as_date, timestamp
from store.ingest.catalogue import add_names
from store.ingest.deriving import refresh_spans
from store.ingest.prepare import RevisionRecord
from store.laws import NameKind, timeline_of
from store.reader import Reader
from store.tables.statutes import laws, revisions
from store.writer import Transaction

# Written out, since compiling it for each law would take a thirtieth of an import.
_SAVE = (
    "INSERT INTO revisions (law, stamp, title, enforced_on, enforcement_comment, amendment_law_num,"
    " amendment_law_title, amendment_promulgated_on, unenforced_on) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)"
    " ON CONFLICT (law, stamp) DO UPDATE SET title = ?3, enforced_on = ?4, enforcement_comment = ?5,"
    " amendment_law_num = ?6, amendment_law_title = ?7, amendment_promulgated_on = ?8, unenforced_on = ?9,"
    " withdrawn = 0"
)


def save_revisions(tx: Transaction, law: int, records: Sequence[RevisionRecord], as_of: date) -> None:
    """`as_of` is the day on which e-Gov said so. The caller refreshes the spans."""
    held = tx.rows("SELECT stamp, unenforced_on FROM revisions WHERE law = ?", law)
    flagged_on = {row["stamp"]: as_date(row["unenforced_on"]) for row in held}

    def unenforced_on(record: RevisionRecord) -> date | None:
        earlier = flagged_on.get(record.stamp, as_of)
        # An old day's zip, sent again, must not undo what has come into force since.
        return max(earlier, as_of) if record.unenforced and earlier else None

    for record in records:
        tx.run(
            _SAVE,
            law,
            record.stamp,
            record.law.title,
            record.enforced_on.isoformat(),
            record.enforcement_comment,
            record.amendment_law_num,
            record.amendment_law_title,
            _as_text(record.amendment_promulgated_on),
            _as_text(unenforced_on(record)),
        )
    add_names(tx, law, NameKind.TITLE, {record.law.title for record in records})


def _as_text(day: date | None) -> str | None:
    return day.isoformat() if day else None


def save_listing(tx: Transaction, law: int, newest_first: Sequence[RevisionRecord], as_of: date) -> None:
    """e-Gov's full list of the law's revisions: it settles their order and closes every gap."""
    save_revisions(tx, law, newest_first, as_of)
    _withdraw_all_but(tx, law, newest_first)
    for order, record in enumerate(reversed(newest_first), start=1):
        _set(tx, law, record.stamp, listed_order=order, vouched_until=None)
    tx.execute(update(laws).where(laws.c.id == law).values(listed_at=timestamp()))
    refresh_spans(tx, law)


def save_changes(tx: Transaction, law: int, records: Sequence[RevisionRecord], as_of: date) -> bool:
    """From a daily zip, which has only the revisions that changed. The caller refreshes the spans.

    An announced revision gets a new id with a new date, but so does a further stage of the same amendment.
    True if either may have happened, which only e-Gov's list can settle.
    """
    before = timeline_of(tx, law).revisions
    known = {revision.stamp for revision in before}
    sent = {record.stamp for record in records}
    unmentioned = [revision for revision in before if revision.unenforced_on and revision.stamp not in sent]
    withdrawn = set(tx.values("SELECT stamp FROM revisions WHERE law = ? AND withdrawn", law))
    is_in_doubt = bool(withdrawn & sent)
    save_revisions(tx, law, records, as_of)
    for arrival in timeline_of(tx, law).revisions:
        if arrival.stamp in known:
            continue
        stages = [r for r in unmentioned if r.amendment_law_id == arrival.amendment_law_id]
        is_in_doubt = is_in_doubt or bool(stages)
        if former := _replaced_placeholder(arrival, stages):
            _set(tx, law, former.stamp, withdrawn=True)
            unmentioned.remove(former)
    return is_in_doubt


def _replaced_placeholder(arrival: Revision, stages: list[Revision]) -> Revision | None:
    """The placeholder that a new revision replaces with a real date, if only one stage of its amendment fits."""
    placeholders = [stage for stage in stages if stage.is_placeholder]
    if arrival.enforcement_comment:
        placeholders = [r for r in placeholders if r.enforcement_comment == arrival.enforcement_comment]
    return placeholders[0] if len(placeholders) == 1 else None


def withdraw_overtaken(tx: Transaction, law: int) -> None:
    """The spans need no refreshing, since a placeholder never has one."""
    for revision in timeline_of(tx, law).overtaken_placeholders():
        _set(tx, law, revision.stamp, withdrawn=True)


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
    withdraw_overtaken(tx, law)


def confirm_current(
    tx: Transaction, law: int, current: RevisionRecord, day: date, last_followed: date
) -> None:
    """Takes e-Gov's word that this revision is the one in force on `day`."""
    timeline = timeline_of(tx, law)
    ours = timeline.in_force(day)
    agrees = ours is not None and ours.stamp == current.stamp
    if agrees and ours and not ours.unenforced_on and not ours.vouched_until:
        return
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
    withdraw_overtaken(tx, law)
    refresh_spans(tx, law)


def is_up_to_date(reader: Reader, law: int, record: RevisionRecord) -> bool:
    """Whether we hold the text that e-Gov last registered."""
    held = reader.row(
        "SELECT fetched_at, updated FROM revisions WHERE law = ? AND stamp = ?", law, record.stamp
    )
    return bool(held and held["fetched_at"]) and held["updated"] in (None, record.updated)


def note_registrations(tx: Transaction, law: int, records: Sequence[RevisionRecord]) -> None:
    """A zip carries no `updated`, so the first that the API gives for a text is taken for its own."""
    for record in records:
        tx.run(
            "UPDATE revisions SET updated = ?"
            " WHERE law = ? AND stamp = ? AND fetched_at IS NOT NULL AND updated IS NULL",
            record.updated,
            law,
            record.stamp,
        )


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
