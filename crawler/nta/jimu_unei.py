"""事務運営指針: a cover letter, often with chapter pages."""

import re
from pathlib import PurePosixPath

from crawler.guidance.document_files import DocumentFiles
from crawler.guidance.listings import Listing, ListingOrSkip, slug
from crawler.guidance.page import Link, is_html, is_pdf
from crawler.guidance.spider import GuidanceSpider
from crawler.guidance.text import iso_date, letter_of, letterhead_of
from legal.guidance.documents import Document
from legal.sources import DocType

_ROOT = "/law/jimu-unei/"


class JimuUneiSpider(GuidanceSpider):
    doc_type = DocType.JIMU_UNEI

    async def discover(self) -> None:
        await self.indexes.read(f"{_ROOT}jimu.htm", _classify)

    @classmethod
    def read_document(cls, files: DocumentFiles) -> Document:
        listing = files.listing
        if not files.pages:
            return Document(listing.title, issued_on=listing.issued_on)
        return letter_of(files, files.pages[0].heading, letterhead_of(files.pages[0]))


def _classify(link: Link) -> ListingOrSkip:
    path = link.path or ""
    if "/kaisei/" in path:
        return "a list of amendments"
    inner = PurePosixPath(path.removeprefix(_ROOT))
    if not path.startswith(_ROOT) or len(inner.parts) < 2 or not (is_html(path) or is_pdf(path)):
        return "not a 事務運営指針"
    whole = slug(str(inner.with_suffix("")), "/_")
    return Listing(
        DocType.JIMU_UNEI,
        path,
        folder=whole if is_pdf(path) else slug(str(inner.parent), "/_"),
        spelled_out=whole,
        taxonomies=["sonota" if inner.parts[0] == "pdf" else inner.parts[0]],
        title=re.sub(r"[(（]PDF[^)）]*[)）]", "", link.text).strip(),
        issued_on=iso_date(link.context),
        has_sub_pages=True,
    )
