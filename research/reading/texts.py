"""The text of what was found, as blocks, and the cites of its parts."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from legal import numbering
from legal.guidance.pdf_text import PdfState
from legal.law_tree import ProvisionKind
from legal.layout.blocks import Block, BlockKind, Position, blocks_of, text_lines
from legal.layout.spans import MarkedText
from legal.units import units
from research.addresses import Found, FoundClause, FoundDocument, FoundStatute
from research.mirror import Mirror
from research.reading.contents import is_whole
from research.reading.decisions import decision_text, section_blocks, sections_named
from store.documents import body_of
from store.site_files import find_pdf


def text_of_found(mirror: Mirror, found: Found) -> tuple[list[Block], list[Block]]:
    """The 柱書 that leads into the cited part, and that part's own blocks."""
    if isinstance(found, FoundDocument):
        return [], list(_of_document(mirror, found))
    if isinstance(found, FoundClause):
        return _part(list(_of_clauses(found)), Position(subitem=found.address.subdivision))
    if found.provision:
        return _part(found.edition.blocks(found.provision), found.position)
    return [], list(_loose_paragraphs(found))


def _part(blocks: list[Block], wanted: Position) -> tuple[list[Block], list[Block]]:
    own = [block for block in blocks if _is_in(wanted, block.position)]
    if not own or len(own) == len(blocks):
        return [], blocks
    before = blocks[: blocks.index(own[0])]
    leads = [
        block
        for block in before
        if block.position.holds(own[0].position) and not block.rows and (wanted.item or wanted.subitem)
    ]
    return leads, own


def _is_in(wanted: Position, position: Position) -> bool:
    """A run of deleted 号 such as 3:5 holds each of them."""
    paragraph, item = (
        number if number and numbering.covers(held, number) else held
        for held, number in ((position.paragraph, wanted.paragraph), (position.item, wanted.item))
    )
    return wanted.holds(Position(paragraph, item, position.subitem))


def _loose_paragraphs(found: FoundStatute) -> Iterator[Block]:
    """The 項 of a law or a 附則 that belong to no 条, and so have no line in its contents."""
    edition = found.edition
    if is_whole(found) and not found.chain:
        for body in edition.of_kind(ProvisionKind.BODY):
            if body.suppl_index == found.suppl_index:
                yield from blocks_of(edition.element(body))


def _of_clauses(found: FoundClause) -> Iterator[Block]:
    for held in found.clauses:
        if found.clauses[1:]:
            yield Block(BlockKind.HEADING, MarkedText(f"{held.clause.number}（{held.clause.title}）"))
        yield from held.clause.blocks


def _of_document(mirror: Mirror, found: FoundDocument) -> Iterator[Block]:
    """Its pages' text; or its PDFs', if a PDF's URL was asked for or the pages have no text."""
    document = found.document
    is_own_url = not document.doc_type.source.keeps_pdf_bytes or ".pdf" not in found.url.lower()
    if document.doc_type.source.decides_cases and is_own_url:
        text = decision_text(mirror, found)
        yield from section_blocks(sections_named(found, text) if found.section else text.sections)
        return
    body = body_of(mirror.store, document)
    urls = [document.doc_type.source.url_of(each.path) for each in body.attachments]
    named = [url for url in urls if url == found.url.partition("#")[0]]
    if body.blocks and not named:
        yield from body.blocks
        return
    for url in named or urls:
        pdf = find_pdf(mirror.store, url)
        for page in pdf.pages if pdf and pdf.state is PdfState.READ else ():
            yield Block(BlockKind.HEADING, MarkedText(f"［PDF {page.page} ページ］"))
            yield from text_lines(page.text)


def part_cites(found: Found, blocks: Iterable[Block]) -> dict[Position, str]:
    """The cite of each 項, 号 and イ, or of each subdivision of a clause. A 条's only 項 is left out of them."""
    positions = dict.fromkeys(block.position for block in blocks if any(block.position))
    if isinstance(found, FoundClause):
        return {each: replace(found.address, subdivision=each.subitem).cite for each in positions}
    if not isinstance(found, FoundStatute) or found.element is None:
        return {}
    is_alone = (
        bool(found.address.article) and len(units(found.element.getroottree().getroot(), "Paragraph")) == 1
    )
    return {
        each: found.address._replace(
            paragraph="" if is_alone else each.paragraph, item=each.item, subitem=each.subitem
        ).cite
        for each in positions
    }


def whole_cite(found: Found) -> str:
    """The cite of the 条 or clause that it is part of, or else its own."""
    if isinstance(found, FoundStatute):
        return found.address.whole.cite
    return (replace(found.address, subdivision="") if isinstance(found, FoundClause) else found.address).cite
