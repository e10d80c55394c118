"""The catalogue: which laws exist, under which names, and their revisions."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import Any

from legal.dates import law_number_key
from legal.text import fold_name
from legal.timeline import Revision, Timeline
from store.clock import as_date
from store.reader import Reader

TAX_CATEGORY = "国税"
_LAW_COLUMNS = (
    "laws.id, law_id, laws.title, law_num, law_type, category, promulgated_on, repealed_on, listed_at,"
    " keeps_history"
)


class NameKind(StrEnum):
    TITLE = "title"  # past, present or announced
    ABBREVIATION = "abbrev"  # e-Gov's own
    NUMBER = "number"  # as law_number_key spells it
    ID = "id"  # past or present


@dataclass(frozen=True)
class Law:
    id: int
    law_id: str
    title: str
    law_num: str
    law_type: str  # 21 laws have two, as in `Act,CabinetOrder`
    category: str | None
    promulgated_on: date | None
    repealed_on: date | None
    listed_at: str | None
    keeps_history: bool

    @property
    def url(self) -> str:
        return f"https://laws.e-gov.go.jp/law/{self.law_id}"

    def revision_id(self, revision: Revision) -> str:
        return f"{self.law_id}_{revision.stamp}"

    def is_repealed(self, day: date) -> bool:
        return self.repealed_on is not None and self.repealed_on <= day


def select_laws(reader: Reader, clause: str = "", *parameters: object) -> list[Law]:
    """For the store's own modules: `clause` is SQL that follows `FROM laws`."""
    return [_law(row) for row in reader.rows(f"SELECT {_LAW_COLUMNS} FROM laws {clause}", *parameters)]


def _law(row: Any) -> Law:
    key, law_id, title, law_num, law_type, category, promulgated, repealed, listed_at, keeps_history = row
    dates = as_date(promulgated), as_date(repealed)
    return Law(key, law_id, title, law_num, law_type, category, *dates, listed_at, bool(keeps_history))


def has_laws(reader: Reader) -> bool:
    return bool(reader.value("SELECT 1 FROM laws LIMIT 1"))


def count_provisions(reader: Reader, law: int) -> int:
    return int(reader.value("SELECT count(*) FROM provisions WHERE law = ?", law))


def law_by_key(reader: Reader, key: int) -> Law:
    return select_laws(reader, "WHERE id = ?", key)[0]


def laws_named(reader: Reader, kind: NameKind, name: str) -> list[Law]:
    """Exact matches only."""
    key = law_number_key(name) if kind is NameKind.NUMBER else fold_name(name)
    clause = "JOIN law_names ON law = laws.id WHERE name = ? AND kind = ? ORDER BY law_id"
    return select_laws(reader, clause, key, kind)


def law_by_id(reader: Reader, law_id: str) -> Law | None:
    return next(iter(laws_named(reader, NameKind.ID, law_id)), None)


def laws_with_title_containing(reader: Reader, part: str) -> list[Law]:
    """In e-Gov's order. Former titles match too, as they do there."""
    clause = "WHERE id IN (SELECT law FROM law_names WHERE kind = ? AND instr(name, ?)) ORDER BY law_id"
    return select_laws(reader, clause, NameKind.TITLE, fold_name(part))


def laws_with_name_holding(reader: Reader, parts: Sequence[str]) -> list[Law]:
    """Those with every part in one title or abbreviation, whatever the case of Latin letters."""
    parts = [fold_name(part) for part in parts]
    # Lowering every name doubles the time of the scan, so it is done only for a part that has a case.
    conditions = "".join(
        " AND instr(name, ?)" if part.lower() == part.upper() else " AND instr(lower(name), lower(?))"
        for part in parts
    )
    clause = f"WHERE id IN (SELECT law FROM law_names WHERE kind IN (?, ?){conditions})"
    return select_laws(reader, clause, NameKind.TITLE, NameKind.ABBREVIATION, *parts)


def has_text(reader: Reader, law: Law) -> bool:
    return bool(reader.value("SELECT 1 FROM revisions WHERE law = ? AND fetched_at IS NOT NULL", law.id))


def names_of(reader: Reader, law: Law, kind: NameKind) -> list[str]:
    return reader.values("SELECT name FROM law_names WHERE law = ? AND kind = ?", law.id, kind)


def timeline_of(reader: Reader, law: int) -> Timeline:
    rows = reader.rows(
        "SELECT id, stamp, title, enforced_on, enforcement_comment, amendment_law_num, amendment_law_title,"
        " amendment_promulgated_on, listed_order, unenforced_on, vouched_until, fetched_at"
        " FROM revisions WHERE law = ? AND NOT withdrawn",
        law,
    )
    return Timeline([_revision(row) for row in rows])


def _revision(row: Any) -> Revision:
    key, stamp, title, enforced, comment, num, amending, promulgated, order, unenforced, vouched, fetched = (
        row
    )
    return Revision(
        *(key, stamp, title, date.fromisoformat(enforced), comment, num, amending, as_date(promulgated)),
        *(order, as_date(unenforced), as_date(vouched), fetched),
    )
