"""改正通達: a cover letter, whose substance is in its PDFs."""

import re
from functools import partial
from pathlib import PurePosixPath

from crawler.guidance.document_files import Gathered
from crawler.guidance.listings import Listing, is_html, is_pdf, slug
from crawler.guidance.page import Link
from crawler.guidance.spider import GuidanceSpider
from crawler.guidance.structure import sections_of
from crawler.guidance.text import iso_date, letterhead_of
from crawler.nta.mentions import cover_mentions, table_mentions
from crawler.nta.menu import ROOT, MenuRow, read_menu
from legal.guidance.document_numbers import document_numbers
from legal.guidance.documents import Document
from legal.guidance.tsutatsu import tsutatsu_by_key
from legal.sources import DocType
from legal.text.dates import ERA_DATE

# houki-nta-mcp gives these amendments their folder's name as id, and its users hold such ids.
_MAIN = ("shotoku", "hojin", "shohi", "sozoku")
_UNTELLING = ("law", "tsutatsu", "kihon", "kobetsu", "kaisei", "index")


class KaiseiSpider(GuidanceSpider):
    doc_type = DocType.KAISEI

    async def discover(self) -> None:
        for row in await read_menu(self):
            if row.amendments:
                await self.indexes.read(row.amendments, partial(classify_amendment, row, _taxonomy(row)))
        for listing in self.indexes.listings.values():
            listing.taxonomies.sort(key=lambda taxonomy: f"/{taxonomy}/kaisei/" not in listing.path)

    @classmethod
    def read_document(cls, gathered: Gathered) -> Document:
        return read_amendment(gathered)


def read_amendment(gathered: Gathered) -> Document:
    listing = gathered.listing
    document = Document(listing.title, issued_on=listing.issued_on, numbers=document_numbers(listing.title))
    if gathered.pages:
        head = letterhead_of(gathered.pages[0])
        document = Document(
            title=gathered.pages[0].heading or listing.title,
            sections=sections_of(gathered.pages),
            issued_on=head.issued_on or listing.issued_on,
            issuer=head.issuer,
            numbers=head.numbers or document.numbers,
        )
    listed_for = [tsutatsu_by_key(key) for key in listing.listed_for]
    mentions = list(cover_mentions(document.text, listed_for))
    for attachment in gathered.attachments:
        if pdf := gathered.pdfs.get(attachment.path):
            mentions += table_mentions(attachment.title, pdf, listed_for)
    document.listed_for, document.mentions = listing.listed_for, sorted(set(mentions), key=str)
    return document


def _taxonomy(row: MenuRow) -> str:
    """The index's folder, unless it is borrowed from another tax, as たばこ税's is from 酒税."""
    folder, own = (
        (path or "").removeprefix(ROOT).partition("/")[2].partition("/kaisei/")[0]
        for path in (row.amendments, row.contents)
    )
    tax = own.partition("/")[0]
    return folder if not tax or folder.partition("/")[0] == tax else tax


def classify_amendment(row: MenuRow, taxonomy: str, link: Link) -> Listing | str:
    path = link.path or ""
    if not (is_html(path) or is_pdf(path)):
        return "neither a page nor a PDF"
    if path in (row.contents, f"{ROOT}menu.htm") or not path.startswith("/law/"):
        return "navigation"
    parts = PurePosixPath(path).with_suffix("").parts[1:]
    folders = [part for part in parts[:-1] if part != "pdf"]
    inside = folders[folders.index("kaisei") + 1 :] if "kaisei" in folders else folders[-1:]
    dates = [match[0] for match in ERA_DATE.finditer(link.context[-300:])]
    return Listing(
        DocType.KAISEI,
        path,
        folder=slug(inside[0] if inside else parts[-1]),
        spelled_out=slug("-".join(part for part in parts if part not in _UNTELLING)),
        taxonomies=[taxonomy],
        title=re.sub(r"\s+", " ", link.text).strip(),
        issued_on=iso_date(dates[-1]) if dates else None,
        listed_for=[row.tsutatsu.key] if row.tsutatsu else [],
        has_sub_pages=True,
        claims_folder=bool(row.tsutatsu and row.tsutatsu.key in _MAIN),
    )
