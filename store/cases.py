"""Reading the facts of 裁決 and judgments."""

import json
from functools import lru_cache

from legal.guidance.cases import CaseFacts
from legal.sources import DocType
from store.document_json import stored_case
from store.documents import HeldDocument, select_documents
from store.reader import Reader


def case_of(reader: Reader, held: HeldDocument) -> CaseFacts | None:
    """Without reading its text. None for a document that decides no case."""
    if not held.doc_type.source.decides_cases:
        return None
    details = reader.value("SELECT details FROM document_bodies WHERE document = ?", held.id)
    return _case(details, held.issued_on, held.volume)


@lru_cache(maxsize=256)  # citing a judgment asks for its facts three times
def _case(details: str, issued_on: str | None, volume: int | None) -> CaseFacts | None:
    return stored_case(json.loads(details), issued_on, volume)


def judgments_numbered(reader: Reader, serial: int) -> list[HeldDocument]:
    query = "WHERE id IN (SELECT document FROM cases WHERE serial = ?) AND +doc_type = ? ORDER BY id"
    return select_documents(reader, query, serial, DocType.HANKETSU)


def judgments_naming(reader: Reader, serial: int) -> list[HeldDocument]:
    """Those whose heads give this 順号 as an earlier decision in their case, oldest first."""
    query = "WHERE id IN (SELECT document FROM earlier_decisions WHERE serial = ?) ORDER BY issued_on, id"
    return select_documents(reader, query, serial)
