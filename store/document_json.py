"""The JSON in which blocks and documents are stored. Its keys are part of the store format."""

import json
from collections.abc import Iterable
from typing import Any

from legal.guidance.cases import CaseFacts, Court, EarlierDecision
from legal.guidance.documents import (
    Clause,
    ClauseMention,
    Document,
    LinkedPage,
    Section,
    SectionKind,
)
from legal.layout.blocks import Block, BlockKind, Image, Position, TableCell
from legal.layout.spans import MarkedText
from store.clock import as_date
from store.codec import compress_tightly, decompress

Json = dict[str, Any]


def blocks_json(blocks: Iterable[Block]) -> list[Json]:
    return [
        _present(
            kind=block.kind,
            text=block.text.text,
            depth=block.depth,
            subdivision=block.position.subitem,
            rows=[[_cell_json(cell) for cell in row] for row in block.rows],
            images=block.images,
            flattened=block.is_flattened,
        )
        for block in blocks
    ]


def _cell_json(cell: TableCell) -> Json:
    return _present(
        text=cell.text.text,
        down=cell.down > 1 and cell.down,
        across=cell.across > 1 and cell.across,
        header=cell.is_header,
        continues=cell.continues_above,
    )


def stored_blocks(stored: list[Json]) -> list[Block]:
    return [
        Block(
            BlockKind(each["kind"]),
            MarkedText(each.get("text", "")),
            depth=each.get("depth", 0),
            position=Position(subitem=each.get("subdivision", "")),
            rows=tuple(tuple(map(_stored_cell, row)) for row in each.get("rows", ())),
            images=tuple(Image(*image) for image in each.get("images", ())),
            is_flattened=each.get("flattened", False),
        )
        for each in stored
    ]


def _stored_cell(stored: Json) -> TableCell:
    return TableCell(
        MarkedText(stored.get("text", "")),
        down=stored.get("down", 1),
        across=stored.get("across", 1),
        is_header=stored.get("header", False),
        continues_above=stored.get("continues", False),
    )


def clause_row(clause: Clause) -> Json:
    return {
        "number": clause.number,
        "last": clause.last,
        "title": clause.title,
        "blocks": blocks_json(clause.blocks),
    }


def packed_sections(sections: Iterable[Section]) -> bytes:
    stored = [
        _present(kind=each.kind, heading=each.heading, depth=each.depth, blocks=blocks_json(each.blocks))
        for each in sections
    ]
    return compress_tightly(json.dumps(stored, ensure_ascii=False).encode())


def stored_sections(packed: bytes) -> list[Section]:
    return [
        Section(
            stored_blocks(each.get("blocks", [])),
            SectionKind(each["kind"]),
            each.get("heading", ""),
            each.get("depth", 0),
        )
        for each in json.loads(decompress(packed))
    ]


def details_json(document: Document) -> Json:
    """The fields that have no column of their own."""
    return _present(
        basis_note=document.basis_note,
        tax=document.tax,
        missing=document.missing,
        linked_pages=document.linked_pages,
        case=document.case and _case_json(document.case),
        is_garbled=document.is_garbled,
        listed_for=document.listed_for,
        mentions=document.mentions,
    )


def read_details(document: Document, details: Json, volume: int | None) -> None:
    document.basis_note, document.tax = details.get("basis_note"), details.get("tax")
    document.missing = details.get("missing", [])
    document.linked_pages = [LinkedPage(*each) for each in details.get("linked_pages", ())]
    document.case = stored_case(details, document.issued_on, volume)
    document.is_garbled = details.get("is_garbled", False)
    document.listed_for = details.get("listed_for", [])
    document.mentions = [ClauseMention(*each) for each in details.get("mentions", ())]


def _case_json(case: CaseFacts) -> Json:
    """Its date, volume and tax are the document's."""
    below = [
        each._asdict()
        | {"court": each.court and each.court.name, "decided_on": each.decided_on and str(each.decided_on)}
        for each in case.below
    ]
    return {"outcome": case.outcome} | _present(
        topic=case.topic,
        headnote=case.headnote,
        page=case.first_page,
        serial=case.serial,
        court=case.court and case.court.name,
        name=case.name,
        is_order=case.is_order,
        appeal=case.appeal,
        below=below,
    )


def stored_case(details: Json, issued_on: str | None, volume: int | None) -> CaseFacts | None:
    if not (case := details.get("case")):
        return None
    below = (
        each | {"court": Court.parse(each["court"] or ""), "decided_on": as_date(each["decided_on"])}
        for each in case.get("below", ())
    )
    return CaseFacts(
        decided_on=as_date(issued_on),
        volume=volume or 0,
        tax=details.get("tax", ""),
        outcome=case["outcome"] or "",
        serial=case.get("serial", 0),
        court=Court.parse(case.get("court", "")),
        name=case.get("name", ""),
        is_order=case.get("is_order", False),
        appeal=case.get("appeal", ""),
        below=tuple(EarlierDecision(**each) for each in below),
        topic=case.get("topic"),
        headnote=case.get("headnote"),
        first_page=case.get("page"),
    )


def _present(**values: object) -> Json:
    return {key: value for key, value in values.items() if value}
