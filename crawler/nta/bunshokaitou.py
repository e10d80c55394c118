"""文書回答事例: a form, whose substance is often on a 別紙 page. The regional bureaus publish theirs apart."""

import re
from functools import partial
from pathlib import PurePosixPath

from crawler.guidance.document_files import DocumentFiles
from crawler.guidance.listings import Listing, ListingOrSkip, slug
from crawler.guidance.page import Link
from crawler.guidance.spider import GuidanceSpider
from crawler.guidance.structure import sections_of
from crawler.guidance.text import iso_date, letterhead_of
from legal.guidance.documents import Document
from legal.sources import DocType

_MENU = "/law/bunshokaito/01.htm"
# The lists by date; `02_1.htm` has the same documents by subject.
_INDEX = re.compile(r"/law/bunshokaito/[a-z-]+/\d+\.htm")
_ANSWER = re.compile(
    r"/(?:law|about/organization/(\w+))/bunshokaito/(?:([\w-]+)/)?((?:[\w-]+/)*?[\w-]+)(?:/([\w-]+))?\.(?:html?|pdf)"
)
_ANSWERED_ON = re.compile(r"回答年月日[^\n]{0,30}")
_OFFICE = re.compile(r"回答(?:部署|者)[ |　]*([一-鿿]{0,6}?(?:国税庁|国税局|国税事務所))")


class BunshokaitouSpider(GuidanceSpider):
    doc_type = DocType.BUNSHOKAITOU

    def narrowing(self, written: str) -> list[str]:
        return list(self.doc_type.source.spellings_of(written))

    async def discover(self) -> None:
        for path in await self.indexes.paths(_MENU, lambda link: _INDEX.fullmatch(link.path or "")):
            await self.indexes.read(path, partial(_classify, PurePosixPath(path).parent.name))

    @classmethod
    def read_document(cls, files: DocumentFiles) -> Document:
        listing = files.listing
        office = listing.facts.get("office")
        if not files.pages:
            return Document(listing.title, issued_on=listing.issued_on, issuer=office)
        page = files.pages[0]
        form, head = "\n".join(block.text for block in page.blocks), letterhead_of(page)
        answered_on, answerer = _ANSWERED_ON.search(form), _OFFICE.search(form)
        if not office and answerer:
            office = answerer[1]
        elif not office and listing.path.startswith("/law/"):
            office = "国税庁"
        return Document(
            title=page.heading,
            sections=sections_of(files.pages, "【別紙】"),
            issued_on=(answered_on and iso_date(answered_on[0])) or listing.issued_on or head.issued_on,
            issuer=office,
            numbers=head.numbers,
        )


def _classify(listed_under: str, link: Link) -> ListingOrSkip:
    path = link.path or ""
    if _INDEX.fullmatch(re.sub(r"_\d\.htm$", ".htm", path)) or not path.endswith((".htm", ".html", ".pdf")):
        return "not an answer"
    if answer := _ANSWER.fullmatch(path):
        bureau, tax, folder, page = answer.groups("")
    elif path.startswith("/law/tsutatsu/kobetsu/"):  # older answers were issued as 個別通達
        bureau = tax = ""
        folder, page = path.rpartition(".")[0].split("/")[-2:]
    else:
        return "not an answer"
    tax = tax or listed_under
    doc_id = "/".join(slug(part, "_") for part in (bureau, tax, folder) if part)
    answered_on, office = _ANSWERED_ON.search(link.context), _OFFICE.search(link.context)
    return Listing(
        DocType.BUNSHOKAITOU,
        path,
        folder=doc_id,
        spelled_out=f"{doc_id}-{slug(page, '_')}".rstrip("-"),
        taxonomies=list(dict.fromkeys([tax, listed_under])),
        title=link.text.strip(),
        issued_on=iso_date(answered_on[0]) if answered_on else None,
        facts={"office": office[1]} if office else {},
        has_sub_pages=True,
    )
