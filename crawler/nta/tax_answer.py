"""タックスアンサー: numbered explanations, in sections."""

import re
from dataclasses import replace

from crawler.guidance.document_files import Gathered
from crawler.guidance.listings import Listing
from crawler.guidance.page import Link, PageBlock, UnreadablePage
from crawler.guidance.spider import GuidanceSpider
from crawler.guidance.structure import blocks_from
from crawler.guidance.text import iso_date
from legal.guidance.documents import Document, Section, SectionKind
from legal.sources import DocType
from legal.text.folding import fold_width

_ROOT = "/taxes/shiraberu/taxanswer/"
_ANSWER = re.compile(rf"{_ROOT}([a-z]+)/(\d{{4}})\.htm")
_AS_OF = re.compile(r"[\[［](.{4,20}現在法令等)[\]］]")
_SKIPPED = ("サイトマップ", "お問い合わせ先")
_LINKS_ONLY = ("関連リンク", "関連コード", "QAリンク")


class TaxAnswerSpider(GuidanceSpider):
    doc_type = DocType.TAX_ANSWER
    id_outlives_path = True

    async def discover(self) -> None:
        await self.indexes.read(f"{_ROOT}code/index.htm", _classify)

    @classmethod
    def read_document(cls, gathered: Gathered) -> Document:
        page = gathered.pages[0]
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
        return Document(
            title=re.sub(r"^(?:No|Ｎｏ)[.．]\s*\d{4}\s*", "", page.heading),
            sections=kept,
            basis_date=iso_date(as_of or ""),
            basis_note=as_of,
            tax="、".join(taxes) or None,
        )


def _classify(link: Link) -> Listing | str:
    if not (answer := _ANSWER.fullmatch(link.path or "")):
        return "not a numbered answer"
    return Listing(
        DocType.TAX_ANSWER, answer[0], answer[2], f"{answer[1]}/{answer[2]}", [answer[1]], link.text.strip()
    )
