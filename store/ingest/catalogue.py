"""Writing the list of laws and their names."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from sqlalchemy import update

from legal.law_names import EXTRACT
from legal.text.dates import law_number_key
from legal.text.folding import fold_name
from legal.text.patterns import ERA
from store.clock import timestamp
from store.ingest.deriving import refresh_spans
from store.ingest.prepare import LawRecord
from store.laws import Law, NameKind, select_laws
from store.tables.statutes import law_names, laws
from store.writer import Transaction

# A law enacted without a title is listed as its number, with the name that everyone uses in brackets.
_UNTITLED = re.compile(rf"{ERA}.+?号（(.+)）")
_FROM_ANY_LISTING = ("law_id", "title", "law_num", "law_type", "promulgated_on")
_FROM_THE_CATALOGUE = (*_FROM_ANY_LISTING, "category", "repealed_on", "repealed_with_effect_on")


def save_catalogue(tx: Transaction, records: Sequence[LawRecord]) -> None:
    """`records` is e-Gov's whole list, which has the last word on every law in it."""
    follow_changed_ids(tx, records)
    before = {law.law_id: law for law in select_laws(tx)}
    _save(tx, records, _FROM_THE_CATALOGUE)
    for record in records:
        if (law := before.get(record.law_id)) and law.repealed_on != record.repealed_on:
            refresh_spans(tx, law.id)


def save_zip_laws(tx: Transaction, records: Sequence[LawRecord], *, retitle: bool) -> dict[str, int]:
    """Adds the laws that the store lacks, and returns each law's key by its id, present or former."""
    known = _keys_by_id(tx)
    _save(tx, [r for r in records if r.law_id not in known], _FROM_ANY_LISTING)
    keys = _keys_by_id(tx)
    tx.insert_many(law_names, [row for record in records for row in _name_rows(keys[record.law_id], record)])
    if retitle:
        titles = {row["id"]: row["title"] for row in tx.rows("SELECT id, title FROM laws")}
        for record in records:
            key = keys[record.law_id]
            if titles[key] != record.title:
                tx.execute(update(laws).where(laws.c.id == key).values(title=record.title))
    return keys


def add_names(tx: Transaction, law: int, kind: NameKind, names: Iterable[str]) -> None:
    tx.insert_many(law_names, [(fold_name(name), kind, law) for name in names if name])


def keep_history(tx: Transaction, wanted: Iterable[Law]) -> None:
    for law in wanted:
        tx.execute(update(laws).where(laws.c.id == law.id).values(keeps_history=True))


def follow_changed_ids(tx: Transaction, whole_list: Sequence[LawRecord]) -> None:
    """A law that leaves the list as another arrives under its number has only had its id changed."""
    held = {law.law_id: law for law in select_laws(tx)}
    listed = {record.law_id for record in whole_list}
    gone: defaultdict[str, list[Law]] = defaultdict(list)
    for law in held.values():
        if law.law_id not in listed:
            gone[law_number_key(law.law_num)].append(law)
    for record in whole_list:
        if record.law_id not in held and len(same := gone[law_number_key(record.law_num)]) == 1:
            key = same.pop().id
            tx.execute(update(laws).where(laws.c.id == key).values(law_id=record.law_id))
            add_names(tx, key, NameKind.ID, [record.law_id])


def _keys_by_id(tx: Transaction) -> dict[str, int]:
    rows = tx.rows("SELECT name, law FROM law_names WHERE kind = ?", NameKind.ID)
    return {row["name"]: row["law"] for row in rows}


def _save(tx: Transaction, records: Sequence[LawRecord], columns: Sequence[str]) -> None:
    now = timestamp()
    rows = [{name: getattr(record, name) for name in columns} | {"fetched_at": now} for record in records]
    tx.upsert(laws, rows, key=["law_id"])
    keys = {row["law_id"]: row["id"] for row in tx.rows("SELECT law_id, id FROM laws")}
    tx.insert_many(law_names, [row for record in records for row in _name_rows(keys[record.law_id], record)])


def _name_rows(law: int, record: LawRecord) -> list[tuple[str, str, int]]:
    titles = [record.title, *record.former_titles]
    titles += [title.removesuffix(EXTRACT) for title in titles if title.endswith(EXTRACT)]
    titles += [match[1] for title in titles if (match := _UNTITLED.fullmatch(title))]
    names = [
        (record.law_id, NameKind.ID),
        (law_number_key(record.law_num), NameKind.NUMBER),
        *((fold_name(title), NameKind.TITLE) for title in titles),
        *((fold_name(name), NameKind.ABBREVIATION) for name in record.abbreviations),
    ]
    return [(name, kind, law) for name, kind in names if name]
