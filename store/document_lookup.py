"""Finding documents by what a writer gives: number, date, volume, URL or title."""

import re
import unicodedata
from collections.abc import Mapping
from datetime import date
from typing import NamedTuple
from urllib.parse import urlsplit

from legal.address import (
    CircularAddress,
    DocumentAddress,
    JudgmentAddress,
    RulingAddress,
    SerialAddress,
    TitleAddress,
    UrlAddress,
    WrittenDate,
)
from legal.guidance.cases import CaseFacts, CourtLevel, Outcome
from legal.sources import DocType
from legal.text.patterns import compiled
from store.caches import Cache
from store.cases import case_of, judgments_numbered
from store.documents import HeldDocument, document_by_key, find_document, select_documents
from store.reader import Reader
from store.sources import find_source

_NOT_PART_OF_A_TITLE = compiled(r"\((?:法令解釈通達|事務運営指針|情報)\)|[\s「」『』、,・]")
_LONGEST_RULING = 60  # pages
_FIRST_OF_REIWA = date(2019, 5, 1)
_SHORTEST_PART_OF_A_TITLE = 8
_titles = Cache[list[tuple[str, int]]](30)


class Volumes(NamedTuple):
    """The volumes of a series of rulings. One that the site does not list is in neither field."""

    whole: tuple[int, ...] = ()
    lacking: tuple[int, ...] = ()  # listed, but their index or one of their rulings is missing


def find_documents(reader: Reader, address: DocumentAddress) -> list[HeldDocument]:
    """Those that fit everything given: the ones in force first, then the newest."""
    if address.doc_type and address.doc_id:
        held = find_document(reader, address.doc_type, address.doc_id)
        return [held] if held else []
    if isinstance(address, UrlAddress):
        return _at_url(reader, address.url)
    found = []
    if isinstance(address, TitleAddress):
        found = _titled(reader, address)
    elif isinstance(address, CircularAddress):
        numbered = {"id IN (SELECT document FROM document_numbers WHERE number = ?)": address.number}
        found = _without_reprints(_issued(reader, address.issued, address.doc_type, numbered))
    elif isinstance(address, RulingAddress) and (address.decided.year or address.volume):
        in_volume = {"volume = ?": address.volume} if address.volume else {}
        found = _issued(reader, address.decided, address.doc_type, in_volume)
        if address.volume and address.page:
            found = _on_page(reader, found, address)
        if address.volume and address.serial:
            found = [held for held in found if ruling_serial(held) == address.serial]
    elif isinstance(address, JudgmentAddress):
        found = _judgments(reader, address)
    return sorted(found, key=lambda held: held.is_withdrawn)


def ruling_serial(held: HeldDocument) -> int:
    """Its place in its volume, with which its id ends: 135/01."""
    serial = held.doc_id.rpartition("/")[2]
    return int(serial) if serial.isdecimal() else 0


def _judgments(reader: Reader, address: JudgmentAddress) -> list[HeldDocument]:
    found = (
        _issued(reader, address.decided, address.doc_type, {})
        if address.decided.year and address.decided.day
        else []
    )
    if address.serial:
        numbered = judgments_numbered(reader, address.serial)
        found = [held for held in numbered if held in found or not address.decided.year]
    return [
        held
        for held in found
        if address.volume in (0, held.volume)
        and (case := case_of(reader, held))
        and (not address.court or not case.court or address.court.fits(case.court))
        and (address.serial or not _is_only_of_that_day(address, case))
    ]


def _is_only_of_that_day(address: JudgmentAddress, case: CaseFacts) -> bool:
    """The 最高裁 turns appeals away on most days, and such a 決定 is not the precedent of that day that is cited.

    Otherwise 判決 and 決定 are not told apart: writers mix them up, and the site does not always say.
    """
    if not case.court or case.court.level is not CourtLevel.SUPREME:
        return False
    is_turned_away = case.is_order or Outcome.NOT_ACCEPTED in case.outcomes
    return is_turned_away and (address.is_order is False or address.reported is not None)


def documents_of_day(reader: Reader, address: CircularAddress) -> list[HeldDocument]:
    """Those of the address's kind and date, whatever their number."""
    return _issued(reader, address.issued, address.doc_type, {})


def _issued(
    reader: Reader, written: WrittenDate, doc_type: DocType | None, also: Mapping[str, object]
) -> list[HeldDocument]:
    """Newest first, without the pages of a collection, which share its date. `also` adds SQL conditions."""
    # A plus keeps SQLite from choosing an index that narrows far less than the date or the number does.
    conditions: dict[str, object] = {"+part_of IS ?": None, **also}
    if written.year:
        month, day = (f"{part:02}" if part else "??" for part in (written.month, written.day))
        comparison = (
            "=" if written.month and written.day else "GLOB"
        )  # which SQLite plans anew for each value
        conditions[f"issued_on {comparison} ?"] = f"{written.year:04}-{month}-{day}"
    if written.year == _FIRST_OF_REIWA.year and written.era and not written.month:
        # The numbers of 告示 started again with the era.
        conditions["issued_on >= ?" if written.era == "令" else "issued_on < ?"] = _FIRST_OF_REIWA.isoformat()
    if doc_type:
        conditions["+doc_type = ?"] = doc_type
    return _where(reader, conditions)


def _where(reader: Reader, conditions: Mapping[str, object]) -> list[HeldDocument]:
    where = " AND ".join(conditions) or "1"
    return select_documents(reader, f"WHERE {where} ORDER BY issued_on DESC, doc_id", *conditions.values())


def _on_page(reader: Reader, rulings: list[HeldDocument], address: RulingAddress) -> list[HeldDocument]:
    """The ruling that begins there, or the last to begin before. Recent volumes give no pages."""
    rows = reader.rows(
        "SELECT id, json_extract(details, '$.case.page') AS page FROM documents JOIN document_bodies ON document = id"
        " WHERE doc_type = ? AND volume = ?",
        address.doc_type,
        address.volume,
    )
    first_pages = {row["id"]: row["page"] for row in rows}
    if exact := [held for held in rulings if first_pages[held.id] == address.page]:
        return exact
    if (address.decided.day and len(rulings) == 1) or None in first_pages.values():
        return rulings
    if address.volume not in held_volumes(reader, address.doc_type).whole:
        return []
    nearby = range(address.page - _LONGEST_RULING, address.page)
    begun = max((page for page in first_pages.values() if page in nearby), default=None)
    return [held for held in rulings if first_pages[held.id] == begun]


def _without_reprints(documents: list[HeldDocument]) -> list[HeldDocument]:
    """Of documents with one number, those that do not merely print another of the same day again."""
    reprinted = {held.doc_type.source.reprints for held in documents}
    originals: dict[tuple[str | None, str], HeldDocument] = {}
    for held in sorted(documents, key=lambda held: held.is_withdrawn):
        if held.doc_type in reprinted:
            originals.setdefault((held.issued_on, _title_key(held.title)), held)
    printed = {(held.doc_type, held.issued_on) for held in originals.values()}
    return [
        held
        for held in documents
        if held in originals.values() or (held.doc_type.source.reprints, held.issued_on) not in printed
    ]


def _at_url(reader: Reader, written: str) -> list[HeldDocument]:
    """The documents whose first page is at the URL, or else those that have a later page or a PDF there."""
    try:
        parts = urlsplit(written)
    except ValueError:
        return []
    host = "www." + (parts.hostname or "").removeprefix("www.")
    paths = [parts.path]
    if not re.search(r"\.\w+$", parts.path):
        paths = [f"{parts.path.rstrip('/')}/{index}" for index in ("index.htm", "index.html")]
    query = "WHERE id IN (SELECT document FROM document_files WHERE url = ?) ORDER BY id"
    found = [held for path in paths for held in select_documents(reader, query, f"https://{host}{path}")]
    found = [held for held in found if held.path in paths] or found
    # The cover letter of a 通達 is held both as a document and as a page of its clauses.
    return [held for held in found if held.doc_type is not DocType.TSUTATSU] or found


def _titled(reader: Reader, address: TitleAddress) -> list[HeldDocument]:
    """A title is often quoted without its last words, and then fits the 改正通達 too. Those come second."""

    def read() -> list[tuple[str, int]]:
        query = "SELECT title, id FROM documents WHERE ? IN ('', doc_type) ORDER BY issued_on DESC, doc_id"
        return [(_title_key(title), key) for title, key in reader.rows(query, address.doc_type or "")]

    wanted, titles = _title_key(address.title), _titles.get(reader, address.doc_type, read)
    if exact := [document_by_key(reader, key) for title, key in titles if title == wanted]:
        return exact
    if len(wanted) < _SHORTEST_PART_OF_A_TITLE:
        return []
    begun = [document_by_key(reader, key) for title, key in titles if title.startswith(wanted)]
    return [held for held in begun if not held.doc_type.source.amends] or begun


def _title_key(title: str) -> str:
    return _NOT_PART_OF_A_TITLE.sub("", unicodedata.normalize("NFKC", title)).removesuffix("について")


def held_volumes(reader: Reader, doc_type: DocType) -> Volumes:
    source = find_source(reader, doc_type.source.name)
    if not source:
        return Volumes()
    return Volumes(tuple(source.checkpoint.whole_volumes), tuple(source.checkpoint.lacking_volumes))


def proves_absence(reader: Reader, address: DocumentAddress) -> bool:
    """Whether finding nothing means that there is nothing.

    Never by number, date or title alone: many 通達, 告示 and rulings are not published.
    """
    if isinstance(address, RulingAddress):
        # A page alone may lie inside any ruling.
        is_exact = address.decided.day or not address.page
        return bool(is_exact) and address.volume in held_volumes(reader, address.doc_type).whole
    if not address.doc_id or not address.doc_type:
        return False
    if isinstance(address, SerialAddress) and not address.doc_id.isdecimal():
        return False  # the index omits numbers with a branch, such as 5927-2
    source = find_source(reader, address.doc_type.source.name)
    return bool(source and source.complete and address.doc_id not in source.checkpoint.unheld)
