"""Finding documents by what a writer gives: number, date, volume, URL or title."""

import re
import unicodedata
from dataclasses import dataclass
from datetime import date
from urllib.parse import urlsplit

from legal.address import DocumentAddress
from legal.sources import DocType
from store.documents import HeldDocument, select_documents
from store.reader import Reader
from store.sources import find_source

_NOT_PART_OF_A_TITLE = re.compile(r"\((?:法令解釈通達|事務運営指針|情報)\)|[\s「」『』、,・]")
_LONGEST_RULING = 60  # pages
_FIRST_OF_REIWA = date(2019, 5, 1)
_SHORTEST_PART_OF_A_TITLE = 8


@dataclass(frozen=True)
class Volumes:
    """Of 裁決事例集. Those that the site does not list, as the first 42, are in neither."""

    whole: tuple[int, ...] = ()
    lacking: tuple[int, ...] = ()  # listed, but their index or one of their rulings is missing


def find_documents(reader: Reader, address: DocumentAddress) -> list[HeldDocument]:
    """Those that fit everything given: the ones in force first, then the newest."""
    if address.url:
        return _at_url(reader, address.url)
    conditions: dict[str, object] = {}
    if address.doc_id:
        conditions["doc_id = ?"] = address.doc_id
    if address.number:
        conditions["id IN (SELECT document FROM document_numbers WHERE number = ?)"] = address.number
    if address.year:
        conditions["issued_on GLOB ?"] = _date_pattern(address)
    if address.year == _FIRST_OF_REIWA.year and address.era and not address.month:
        # The numbers of 告示 started again with the era.
        conditions["issued_on >= ?" if address.era == "令" else "issued_on < ?"] = _FIRST_OF_REIWA.isoformat()
    if address.volume:
        conditions["volume = ?"] = address.volume
    if not conditions and not address.title:
        return []
    if address.doc_type:
        conditions["+doc_type = ?" if conditions and not address.doc_id else "doc_type = ?"] = (
            address.doc_type
        )
    if not address.doc_id:  # a page of a collection has the collection's date
        conditions["(part_of IS NULL OR ?)"] = bool(address.title)
    where = f"WHERE {' AND '.join(conditions)} ORDER BY issued_on DESC, doc_id"
    found = select_documents(reader, where, *conditions.values())
    if address.title:
        found = _titled(found, address.title)
    if address.volume and address.page:
        found = _on_page(reader, found, address)
    if address.number:
        found = _without_copies(found)
    return sorted(found, key=lambda held: held.is_withdrawn)


def _on_page(reader: Reader, rulings: list[HeldDocument], address: DocumentAddress) -> list[HeldDocument]:
    """The ruling that begins there, or the last to begin before. Recent volumes give no pages."""
    rows = reader.rows(
        "SELECT id, json_extract(content, '$.page') AS page FROM documents JOIN document_bodies ON document = id"
        " WHERE doc_type = ? AND volume = ?",
        DocType.SAIKETSU,
        address.volume,
    )
    first_pages = {row["id"]: row["page"] for row in rows}
    if exact := [held for held in rulings if first_pages[held.id] == address.page]:
        return exact
    if (address.day and len(rulings) == 1) or None in first_pages.values():
        return rulings
    if address.volume not in held_volumes(reader).whole:
        return []
    nearby = range(address.page - _LONGEST_RULING, address.page)
    begun = max((page for page in first_pages.values() if page in nearby), default=None)
    return [held for held in rulings if first_pages[held.id] == begun]


def _without_copies(documents: list[HeldDocument]) -> list[HeldDocument]:
    """The site prints one 個別通達 under each tax that it concerns, and again among the 文書回答事例."""
    originals: dict[tuple[str | None, str], HeldDocument] = {}
    for held in sorted(documents, key=lambda held: held.is_withdrawn):
        if held.doc_type is DocType.KOBETSU:
            originals.setdefault((held.issued_on, _title_key(held.title)), held)
    days = {day for day, _ in originals}
    return [
        held
        for held in documents
        if held in originals.values()
        or held.doc_type not in (DocType.KOBETSU, DocType.BUNSHOKAITOU)
        or held.issued_on not in days
    ]


def _date_pattern(address: DocumentAddress) -> str:
    month = f"{address.month:02}" if address.month else "??"
    day = f"{address.day:02}" if address.day else "??"
    return f"{address.year:04}-{month}-{day}"


def _at_url(reader: Reader, written: str) -> list[HeldDocument]:
    """The documents whose own page it is, or else those that it is a further page or a PDF of."""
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


def _titled(documents: list[HeldDocument], written: str) -> list[HeldDocument]:
    """A title is often quoted without its last words. An amendment's holds that of what it amends."""
    wanted = _title_key(written)
    keyed = [(_title_key(held.title), held) for held in documents]
    if exact := [held for key, held in keyed if key == wanted]:
        return exact
    if len(wanted) < _SHORTEST_PART_OF_A_TITLE:
        return []
    begun = [held for key, held in keyed if key.startswith(wanted)]
    return [held for held in begun if held.doc_type is not DocType.KAISEI] or begun


def _title_key(title: str) -> str:
    return _NOT_PART_OF_A_TITLE.sub("", unicodedata.normalize("NFKC", title)).removesuffix("について")


def held_volumes(reader: Reader) -> Volumes:
    source = find_source(reader, DocType.SAIKETSU)
    if not source:
        return Volumes()
    return Volumes(tuple(source.checkpoint.whole_volumes), tuple(source.checkpoint.lacking_volumes))


def proves_absence(reader: Reader, address: DocumentAddress) -> bool:
    """Whether finding nothing means that there is nothing.

    Never by number, date or title alone: many 通達, 告示 and rulings are not published.
    """
    if address.page and not address.day:  # pages between two rulings may be any other's
        return False
    if address.volume:
        return address.volume in held_volumes(reader).whole
    if not address.doc_id or not address.doc_type:
        return False
    source = find_source(reader, address.doc_type.source.name)
    return bool(source and source.complete and address.doc_id not in source.checkpoint.unheld)
