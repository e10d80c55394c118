"""Where the held documents cite a judgment, whether or not we hold that judgment."""

import sqlite3
from datetime import date
from typing import NamedTuple

from legal.address import JudgmentAddress, WrittenDate
from legal.citations.reporters import ReportedAt
from legal.guidance.cases import Court
from legal.guidance.documents import SectionKind
from store.clock import as_date
from store.reader import Reader

_SELECT = (
    "SELECT judgment_citations.*, document, section_kind, issued_on FROM judgment_citations"
    " JOIN passages ON passages.id = passage JOIN documents ON documents.id = document"
)


class JudgmentMention(NamedTuple):
    address: JudgmentAddress  # as it is cited there, always with a court and a date
    document: int
    passage: int
    start: int
    end: int
    section_kind: SectionKind | None
    cited_on: date  # the citing document's; the earliest date, if it has none


def day_key(decided: WrittenDate) -> int:
    """19871030. A citation's date need not be a real one."""
    return decided.year * 10_000 + decided.month * 100 + decided.day


def _day_of(key: int) -> WrittenDate:
    year, month_and_day = divmod(key, 10_000)
    return WrittenDate(year, *divmod(month_and_day, 100)).in_its_era


def cited_days(reader: Reader, year: int) -> list[WrittenDate]:
    """Those of that year that any cited judgment bears."""
    query = "SELECT DISTINCT decided FROM judgment_citations WHERE decided > ? AND decided < ?"
    return list(
        map(_day_of, reader.values(query, day_key(WrittenDate(year)), day_key(WrittenDate(year + 1))))
    )


def mentions_of_day(reader: Reader, decided: WrittenDate) -> list[JudgmentMention]:
    return _mentions(reader, "decided = ?", day_key(decided))


def mentions_reported_at(reader: Reader, reported: ReportedAt) -> list[JudgmentMention]:
    """Whatever their 号, since pages run on through a volume."""
    where = "series = ? AND judgment_citations.volume = ? AND judgment_citations.page = ?"
    return _mentions(reader, where, reported.series, reported.volume, reported.page)


def mentions_numbered(reader: Reader, serial: int) -> list[JudgmentMention]:
    return _mentions(reader, "serial = ?", serial)


def _mentions(reader: Reader, where: str, *parameters: object) -> list[JudgmentMention]:
    return list(map(_mention, reader.rows(f"{_SELECT} WHERE {where} ORDER BY passage, start", *parameters)))


def _mention(row: sqlite3.Row) -> JudgmentMention:
    address = JudgmentAddress(
        court=Court.parse(row["court"]),
        decided=_day_of(row["decided"]),
        volume=row["volume"] if row["serial"] else 0,
        serial=row["serial"],
        is_order=None if row["is_order"] is None else bool(row["is_order"]),
        reported=ReportedAt(row["series"], row["volume"], row["issue"], row["page"])
        if row["series"]
        else None,
    )
    kind = SectionKind(row["section_kind"]) if row["section_kind"] else None
    cited_on = as_date(row["issued_on"]) or date.min
    return JudgmentMention(address, row["document"], row["passage"], row["start"], row["end"], kind, cited_on)
