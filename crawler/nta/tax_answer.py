"""タックスアンサー: numbered explanations, in sections."""

import re
from dataclasses import replace

from crawler.guidance.document_files import DocumentFiles
from crawler.guidance.listings import Listing, ListingOrSkip
from crawler.guidance.page import Link, PageBlock, UnreadablePage
from crawler.guidance.spider import GuidanceSpider
from crawler.guidance.structure import blocks_from
from crawler.guidance.text import iso_date
from crawler.guidance.updating import ReadAs
from legal.guidance.documents import Document, LinkedPage, Section, SectionKind
from legal.sources import DocType
from legal.text.folding import fold_width
from store.documents import HeldDocument, body_of, find_document

_ROOT = "/taxes/shiraberu/taxanswer/"
_ANSWER = re.compile(rf"{_ROOT}([a-z]+)/(\d{{4}}(?:-\d)?)\.htm")
_AS_OF = re.compile(r"[\[［](.{4,20}現在法令等)[\]］]")
_SKIPPED = ("サイトマップ", "お問い合わせ先")
_LINKS_ONLY = ("関連リンク", "関連コード", "QAリンク")
_UNINDEXED = {"found": "through another answer"}


class TaxAnswerSpider(GuidanceSpider):
    doc_type = DocType.TAX_ANSWER
    id_outlives_path = True

    async def discover(self) -> None:
        await self.indexes.read(f"{_ROOT}code/index.htm", _classify)

    @classmethod
    def read_document(cls, files: DocumentFiles) -> Document:
        page = files.pages[0]
        as_of = None
        parts: list[tuple[Section, list[PageBlock]]] = [(Section(), [])]
        for block in page.blocks:
            if block.heading in (2, 3):
                is_links = fold_width(block.text).startswith(_LINKS_ONLY)
                kind = SectionKind.LINKS if is_links else SectionKind.BODY
                parts.append((Section([], kind, block.text, block.heading - 2), []))
            elif stated := _AS_OF.fullmatch(block.text):
                as_of = stated[1]
            elif block.heading != 1:
                parts[-1][1].append(block)
        sections = [replace(section, blocks=blocks_from(blocks)) for section, blocks in parts]
        taxes = [text for each in sections if each.heading == "対象税目" for text in each.paragraphs]
        kept = [
            section
            for section, following in zip(sections, [*sections[1:], Section()], strict=True)
            if (section.blocks or (section.heading and section.depth < following.depth))
            and not section.heading.startswith((*_SKIPPED, "対象税目"))
        ]
        if not kept:
            raise UnreadablePage("it has no text")
        linked = dict.fromkeys(link.path for link in page.links)
        return Document(
            title=re.sub(r"^(?:No|Ｎｏ)[.．]\s*\d{4}(?:[-－‐]\d)?\s*", "", page.heading),
            sections=kept,
            basis_date=iso_date(as_of or ""),
            basis_note=as_of,
            tax="、".join(taxes) or None,
            linked_pages=[LinkedPage(path) for path in linked if path and _ANSWER.fullmatch(path)],
        )

    def further(self, listing: Listing, held: HeldDocument) -> list[Listing]:
        """The index omits some answers, such as No.5927-2. One that it used to list is withdrawn, though."""
        numbers = {each.folder for each in self.indexes.listings.values()}
        further = []
        for page in body_of(self.writer.reader, held).linked_pages:
            linked = _classify(Link(page.path, "", ""))
            if isinstance(linked, Listing) and linked.folder not in numbers and self.is_wanted(linked):
                earlier = find_document(self.writer.reader, self.doc_type, linked.folder)
                if not earlier or self.is_found_by_link(earlier):
                    further.append(replace(linked, facts=_UNINDEXED))
        return further

    def is_found_by_link(self, held: HeldDocument) -> bool:
        return ReadAs.parse(held.read_as, held.doc_type).listing.facts == _UNINDEXED


def _classify(link: Link) -> ListingOrSkip:
    if not (answer := _ANSWER.fullmatch(link.path or "")):
        return "not a numbered answer"
    return Listing(
        DocType.TAX_ANSWER, answer[0], answer[2], f"{answer[1]}/{answer[2]}", [answer[1]], link.text.strip()
    )
