"""タックスアンサー: numbered explanations, in sections."""

import re
from typing import Any

from crawler.guidance.document_files import Gathered
from crawler.guidance.listings import Listing
from crawler.guidance.page import Link, UnreadablePage
from crawler.guidance.spider import GuidanceSpider
from crawler.guidance.text import iso_date
from legal.guidance.documents import Document
from legal.sources import DocType
from legal.text.folding import fold_width

_ROOT = "/taxes/shiraberu/taxanswer/"
_ANSWER = re.compile(rf"{_ROOT}([a-z]+)/(\d{{4}})\.htm")
_AS_OF = re.compile(r"[\[［](.{4,20}現在法令等)[\]］]")
_SKIPPED = ("サイトマップ", "お問い合わせ先")
_LINKS_ONLY = ("関連リンク", "関連コード", "QAリンク")  # kept, but their words are other pages' subjects


class TaxAnswerSpider(GuidanceSpider):
    doc_type = DocType.TAX_ANSWER
    id_outlives_path = True

    async def discover(self) -> None:
        await self.indexes.read(f"{_ROOT}code/index.htm", _classify)

    def read_document(self, gathered: Gathered) -> Document:
        page = gathered.pages[0]
        as_of = None
        sections: list[dict[str, Any]] = [{"heading": "", "paragraphs": [], "level": 2}]
        for block in page.blocks:
            if block.heading in (2, 3):
                sections.append({"heading": block.text, "paragraphs": [], "level": block.heading})
            elif stated := _AS_OF.fullmatch(block.text):
                as_of = stated[1]
            elif block.text and block.heading != 1:
                sections[-1]["paragraphs"].append(block.text)
        taxes = [text for each in sections if each["heading"] == "対象税目" for text in each["paragraphs"]]
        kept = [
            section
            for section, following in zip(sections, [*sections[1:], {"level": 2}], strict=True)
            if (section["paragraphs"] or (section["heading"] and section["level"] < following["level"]))
            and not section["heading"].startswith((*_SKIPPED, "対象税目"))
        ]
        if not kept:
            raise UnreadablePage("it has no text")
        searched = [each for each in kept if not fold_width(each["heading"]).startswith(_LINKS_ONLY)]
        return Document(
            title=re.sub(r"^(?:No|Ｎｏ)[.．]\s*\d{4}\s*", "", page.heading),
            text="\n".join(
                text for each in searched for text in (each["heading"], *each["paragraphs"]) if text
            ),
            basis_date=iso_date(as_of or ""),
            content={"effectiveDate": as_of, "taxCategory": "、".join(taxes) or None, "sections": kept},
        )


def _classify(link: Link) -> Listing | str:
    if not (answer := _ANSWER.fullmatch(link.path or "")):
        return "not a numbered answer"
    return Listing(
        DocType.TAX_ANSWER, answer[0], answer[2], f"{answer[1]}/{answer[2]}", [answer[1]], link.text.strip()
    )
