"""The catalogue: which laws exist and are mirrored, their revisions, and finding one by a name as people write it."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from functools import lru_cache
from typing import Any, NamedTuple

from legal.history.timeline import Revision, Timeline
from legal.law_names import DictionaryEntry, find_entry
from legal.sources import law_url
from legal.text.dates import law_number_key
from legal.text.folding import as_meant, fold_name
from legal.text.messages import worded
from store.clock import as_date
from store.reader import Reader

TAX_CATEGORY = "国税"
REMAINS_IN_FORCE = "廃止（なお効力を有する）"
_LAW_COLUMNS = (
    "laws.id, law_id, laws.title, law_num, law_type, category, promulgated_on, repealed_on, listed_at,"
    " repealed_with_effect_on"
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
    repealed_on: date | None  # when it lost its effect; None for a law that was repealed but kept it
    listed_at: str | None
    repealed_with_effect_on: date | None = None  # e-Gov's `remain_in_force`: the day of such a repeal

    @property
    def url(self) -> str:
        return law_url(self.law_id)

    def revision_id(self, revision: Revision) -> str:
        return f"{self.law_id}_{revision.stamp}"

    def is_repealed(self, day: date) -> bool:
        return self.repealed_on is not None and self.repealed_on <= day

    def remains_in_force(self, day: date) -> bool:
        """Whether it had been repealed by that day, yet still has effect under a transitional provision."""
        return self.repealed_with_effect_on is not None and self.repealed_with_effect_on <= day

    def lasting_effect_note(self, day: date) -> str | None:
        """What to tell whoever reads or cites such a law."""
        if not self.remains_in_force(day):
            return None
        return worded(
            "{}は {} に{}となっています。効力の残る範囲は、廃止した法令の附則（経過措置）で確認してください",
            self.title,
            self.repealed_with_effect_on,
            REMAINS_IN_FORCE,
        )


def select_laws(reader: Reader, clause: str = "", *parameters: object) -> list[Law]:
    """For the store's own modules: `clause` is SQL that follows `FROM laws`."""
    return [_law(row) for row in reader.rows(f"SELECT {_LAW_COLUMNS} FROM laws {clause}", *parameters)]


def _law(row: Any) -> Law:
    return Law(
        id=row["id"],
        law_id=row["law_id"],
        title=row["title"],
        law_num=row["law_num"],
        law_type=row["law_type"],
        category=row["category"],
        promulgated_on=as_date(row["promulgated_on"]),
        repealed_on=as_date(row["repealed_on"]),
        listed_at=row["listed_at"],
        repealed_with_effect_on=as_date(row["repealed_with_effect_on"]),
    )


def has_laws(reader: Reader) -> bool:
    return bool(reader.value("SELECT 1 FROM laws LIMIT 1"))


def count_provisions(reader: Reader, law: int) -> int:
    return int(reader.value("SELECT count(*) FROM provisions WHERE law = ?", law))


def law_by_key(reader: Reader, key: int) -> Law:
    return reader.once(_read_law, key)


def _read_law(reader: Reader, key: int) -> Law:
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


def has_text(reader: Reader, law: Law) -> bool:
    return bool(reader.value("SELECT 1 FROM revisions WHERE law = ? AND fetched_at IS NOT NULL", law.id))


def names_of(reader: Reader, law: Law, kind: NameKind) -> list[str]:
    return reader.values("SELECT name FROM law_names WHERE law = ? AND kind = ?", law.id, kind)


def timeline_of(reader: Reader, law: int) -> Timeline:
    return reader.once(_read_timeline, law)


def _read_timeline(reader: Reader, law: int) -> Timeline:
    rows = reader.rows(
        "SELECT id, stamp, title, enforced_on, enforcement_comment, amendment_law_num, amendment_law_title,"
        " amendment_promulgated_on, listed_order, unenforced_on, vouched_until, fetched_at"
        " FROM revisions WHERE law = ? AND NOT withdrawn",
        law,
    )
    return _timeline(tuple(rows))


@lru_cache(maxsize=1024)
def _timeline(rows: tuple[Any, ...]) -> Timeline:
    """Kept by its rows, so that it is never out of date. A tax law has a hundred, and most questions open several."""
    return Timeline([_revision(row) for row in rows])


def amending_laws(reader: Reader) -> list[tuple[str, str]]:
    """The number and title of each law that made a listed revision."""
    rows = reader.rows(
        "SELECT DISTINCT amendment_law_num, amendment_law_title FROM revisions"
        " WHERE amendment_law_num <> '' AND amendment_law_title <> ''"
    )
    return [(row["amendment_law_num"], row["amendment_law_title"]) for row in rows]


def amendments_listed(reader: Reader) -> list[tuple[int, str, str, date]]:
    """Each law's key, with the number, title and day of promulgation of each law that made a listed revision of it."""
    rows = reader.rows(
        "SELECT DISTINCT law, amendment_law_num, coalesce(amendment_law_title, ''), amendment_promulgated_on"
        " FROM revisions WHERE amendment_law_num <> '' AND amendment_promulgated_on <> '' AND NOT withdrawn"
    )
    return [(law, law_num, title, date.fromisoformat(day)) for law, law_num, title, day in rows]


def _revision(row: Any) -> Revision:
    return Revision(
        id=row["id"],
        stamp=row["stamp"],
        title=row["title"],
        enforced_on=date.fromisoformat(row["enforced_on"]),
        enforcement_comment=row["enforcement_comment"],
        amendment_law_num=row["amendment_law_num"],
        amendment_law_title=row["amendment_law_title"],
        amendment_promulgated_on=as_date(row["amendment_promulgated_on"]),
        listed_order=row["listed_order"],
        unenforced_on=as_date(row["unenforced_on"]),
        vouched_until=as_date(row["vouched_until"]),
        fetched_at=row["fetched_at"],
    )


def oldest_available_on(law: Law, timeline: Timeline) -> date | None:
    """The first day for which e-Gov has a text of the law. None until its list of revisions has been read."""
    return timeline.periods[0].start if law.listed_at and timeline.periods else None


def mirrored_laws(reader: Reader) -> list[Law]:
    return select_laws(reader, "WHERE id IN (SELECT law FROM revisions) ORDER BY law_id")


def all_laws(reader: Reader) -> list[Law]:
    return select_laws(reader, "ORDER BY law_id")


def laws_in_category(reader: Reader, category: str) -> list[Law]:
    return select_laws(reader, "WHERE category = ? ORDER BY law_id", category)


def laws_keeping_history(reader: Reader) -> list[Law]:
    return select_laws(reader, "WHERE keeps_history ORDER BY law_id")


def lacks_texts(reader: Reader, law: Law) -> bool:
    """Whether a revision is known only by name, or one unknown to us may lie between two that we hold."""
    gap = "(fetched_at IS NULL OR vouched_until IS NOT NULL)"
    return bool(reader.value(f"SELECT 1 FROM revisions WHERE law = ? AND NOT withdrawn AND {gap}", law.id))


def laws_of_unknown_order(reader: Reader) -> list[Law]:
    """Those with revisions of one day, whose order only e-Gov's list can tell."""
    twins = (
        "SELECT law FROM revisions WHERE NOT withdrawn GROUP BY law, enforced_on"
        " HAVING count(*) > 1 AND min(listed_order) = 0"
    )
    return select_laws(reader, f"WHERE id IN ({twins}) ORDER BY law_id")


def laws_with_placeholders(reader: Reader) -> list[Law]:
    undated = (
        "SELECT law FROM revisions WHERE unenforced_on IS NOT NULL AND enforcement_comment IS NOT NULL"
        " AND NOT withdrawn"
    )
    return select_laws(reader, f"WHERE id IN ({undated}) ORDER BY law_id")


def laws_lacking_announced_texts(reader: Reader) -> list[Law]:
    lacking = (
        "SELECT law FROM revisions WHERE fetched_at IS NULL AND unenforced_on IS NOT NULL AND NOT withdrawn"
    )
    return select_laws(reader, f"WHERE id IN ({lacking}) ORDER BY law_id")


_METHODS = {
    NameKind.TITLE: "exact_title",
    NameKind.ID: "law_id",
    NameKind.ABBREVIATION: "abbreviation",
    NameKind.NUMBER: "law_num",
}


class Lookup(NamedTuple):
    name: str  # what was looked for: the dictionary's formal title, or the trimmed input
    laws: list[Law]  # several when the name is ambiguous
    method: str = ""
    entry: DictionaryEntry | None = None


def look_up_law(reader: Reader, written: str, day: date) -> Lookup:
    """Takes a dictionary name, a title, a law id, e-Gov's abbreviation or a law number."""
    lookup = _look_up(reader, written, day)
    if not lookup.laws and (meant := as_meant(written)) != written.strip():
        second = _look_up(reader, meant, day)
        return second if second.laws or second.entry else lookup
    return lookup


def _look_up(reader: Reader, written: str, day: date) -> Lookup:
    entry = find_entry(written)
    if entry and entry.law_id and (laws := laws_named(reader, NameKind.ID, entry.law_id)):
        return Lookup(entry.formal, laws, "abbreviation", entry)
    name = entry.formal if entry else written.strip()
    for title in (entry.formal, *entry.former) if entry else ():
        if laws := laws_titled(reader, title, day):
            return Lookup(name, laws, "exact_title", entry)
    for kind, method in _METHODS.items():
        laws = (
            laws_titled(reader, written, day) if kind is NameKind.TITLE else laws_named(reader, kind, written)
        )
        if laws:
            return Lookup(name, laws, method, entry)
    return Lookup(name, [], entry=entry)


def laws_titled(reader: Reader, title: str, day: date) -> list[Law]:
    """Of the laws that ever bore the title, those alive and bearing it on that day come first."""
    laws = laws_named(reader, NameKind.TITLE, title)
    if len(laws) > 1:
        alive = [law for law in laws if not law.is_repealed(day) and (law.promulgated_on or day) <= day]
        laws = alive or laws
        laws = [law for law in laws if fold_name(title_on(reader, law, day)) == fold_name(title)] or laws
    return laws


def title_on(reader: Reader, law: Law, day: date) -> str:
    revision = timeline_of(reader, law.id).in_force(day)
    return revision.title if revision else law.title
