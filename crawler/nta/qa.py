"""質疑応答事例: a question, its answer, and the law that it rests on."""

import re

from crawler.guidance.document_files import Gathered
from crawler.guidance.listings import Listing
from crawler.guidance.page import Link, UnreadablePage
from crawler.guidance.spider import GuidanceSpider
from crawler.guidance.text import flat_text, iso_date
from legal.guidance.documents import Document
from legal.sources import DocType

_TOPIC_INDEX = re.compile(r"/law/shitsugi/[a-z]+/01\.htm")
_CASE = re.compile(r"/law/shitsugi/([a-z]+)/(\w+)/([\w-]+)\.htm")
_SECTIONS = {
    "照会要旨": "question",
    "回答要旨": "answer",
    "関係法令通達": "relatedLaws",
    "関係法令": "relatedLaws",
}
_SECTION = re.compile(rf"【\s*({'|'.join(_SECTIONS)})等?\s*】\s*|(注記)(?:\s+|$|(?=令和|平成))")


class QaSpider(GuidanceSpider):
    doc_type = DocType.QA

    async def discover(self) -> None:
        links = await self.indexes.links(
            "/law/shitsugi/01.htm", lambda link: _TOPIC_INDEX.fullmatch(link.path or "")
        )
        for path in dict.fromkeys(link.path or "" for link in links):
            if _TOPIC_INDEX.fullmatch(path):
                await self.indexes.read(path, _classify)

    def read_document(self, gathered: Gathered) -> Document:
        page = gathered.pages[0]
        sections: dict[str, list[str]] = {"question": [], "answer": [], "relatedLaws": [], "notice": []}
        current = sections["question"]
        for block in page.blocks:
            text = block.text
            if heading := _SECTION.match(text):
                current, text = sections[_SECTIONS.get(heading[1], "notice")], text[heading.end() :]
            if text and not (block.heading == 1 and text == page.heading):
                current.append(text)
        if not sections["answer"]:
            raise UnreadablePage("it has no 【回答要旨】")
        notice = "\n".join(sections["notice"])
        body = [
            block for block in page.blocks if block.text not in (page.heading, "注記", *sections["notice"])
        ]
        content = sections | {"notice": notice or None}
        return Document(page.heading, flat_text(body), basis_date=iso_date(notice), content=content)


def _classify(link: Link) -> Listing | str:
    if not (case := _CASE.fullmatch(link.path or "")):
        return "not a case"
    topic, category, number = case.groups()
    doc_id = f"{topic}/{category.zfill(2)}/{number.zfill(2)}".lower()
    return Listing(DocType.QA, case[0], doc_id, f"{topic}/{category}/{number}", [topic], link.text.strip())
