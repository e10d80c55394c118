"""質疑応答事例: a question, its answer, and the law that it rests on."""

import re
from dataclasses import replace

from crawler.guidance.document_files import DocumentFiles
from crawler.guidance.listings import Listing, ListingOrSkip
from crawler.guidance.page import Link, PageBlock, UnreadablePage
from crawler.guidance.spider import GuidanceSpider
from crawler.guidance.structure import blocks_from
from crawler.guidance.text import iso_date
from legal.guidance.documents import Document, Section, SectionKind
from legal.sources import DocType

_MENU = "/law/shitsugi/01.htm"
_TOPIC_INDEX = re.compile(r"/law/shitsugi/[a-z]+/01\.htm")
_CASE = re.compile(r"/law/shitsugi/([a-z]+)/(\w+)/([\w-]+)\.htm")
_SECTIONS = {
    "照会要旨": SectionKind.QUESTION,
    "回答要旨": SectionKind.ANSWER,
    "関係法令通達": SectionKind.GROUNDS,
    "関係法令": SectionKind.GROUNDS,
}
_SECTION = re.compile(rf"【\s*({'|'.join(_SECTIONS)})等?\s*】\s*|(注記)(?:\s+|$|(?=令和|平成))")


class QaSpider(GuidanceSpider):
    doc_type = DocType.QA

    async def discover(self) -> None:
        for path in await self.indexes.paths(_MENU, lambda link: _TOPIC_INDEX.fullmatch(link.path or "")):
            await self.indexes.read(path, _classify)

    @classmethod
    def read_document(cls, files: DocumentFiles) -> Document:
        page = files.pages[0]
        parts: list[tuple[Section, list[PageBlock]]] = [(Section(kind=SectionKind.QUESTION), [])]
        for block in page.blocks:
            if heading := _SECTION.match(block.text):
                kind = _SECTIONS.get(heading[1], SectionKind.NOTE)
                parts.append((Section(kind=kind, heading=heading[0].strip()), []))
                parts[-1][1].append(replace(block, text=block.text[heading.end() :], heading=0))
            elif not (block.heading == 1 and block.text == page.heading):
                parts[-1][1].append(block)
        sections = [replace(section, blocks=blocks_from(blocks)) for section, blocks in parts]
        document = Document(page.heading, [each for each in sections if each.heading or each.blocks])
        if not document.paragraphs_of(SectionKind.ANSWER):
            raise UnreadablePage("it has no 【回答要旨】")
        document.basis_date = iso_date("\n".join(document.paragraphs_of(SectionKind.NOTE)))
        return document


def _classify(link: Link) -> ListingOrSkip:
    if not (case := _CASE.fullmatch(link.path or "")):
        return "not a case"
    topic, category, number = case.groups()
    doc_id = f"{topic}/{category.zfill(2)}/{number.zfill(2)}".lower()
    return Listing(DocType.QA, case[0], doc_id, f"{topic}/{category}/{number}", [topic], link.text.strip())
