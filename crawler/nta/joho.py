"""情報: 趣旨説明 of amendments, and collections of Q&A. Each page of a collection is a document of its own."""

import re
from functools import partial
from itertools import takewhile

from crawler.guidance.document_files import DocumentFiles
from crawler.guidance.listings import Listing, ListingOrSkip, folder_of, id_from_path
from crawler.guidance.page import Link, Page, is_html, is_pdf
from crawler.guidance.spider import GuidanceSpider
from crawler.guidance.structure import sections_of
from crawler.guidance.text import LISTED_DATE, iso_date, without_size
from crawler.nta.explanations import explained_in, tsutatsu_by_link
from legal.guidance.documents import Document, LinkedPage
from legal.sources import DocType
from legal.text.dates import ERA_DATE
from legal.text.folding import fold_width
from store.documents import HeldDocument, body_of

_ROOT = "/law/joho-zeikaishaku/"
_MENU = f"{_ROOT}sonota/sonota.htm"
_HELD_ELSEWHERE = ("/law/shitsugi/", "/law/tsutatsu/", "/law/bunshokaito/", "/taxes/shiraberu/taxanswer/")
_AS_OF = re.compile(rf"{ERA_DATE.pattern}\s*現在[^。]{{0,12}}法令")
_OFFICE = re.compile(r"[一-鿿]{2,12}情報")
_SERIAL = re.compile(r"第\s*(\d+)\s*号")
_ISSUER = re.compile(r"国税庁(?:<br>|\s)*(?:[一-鿿]+(?:課|官|室|部)(?:<br>|\s)*)+")
_HEAD_BLOCKS = 8


class JohoSpider(GuidanceSpider):
    doc_type = DocType.JOHO
    follows_links = True

    async def discover(self) -> None:
        for path in dict.fromkeys(link.path or "" for link in await self.indexes.links(_MENU, _is_inside)):
            if path.startswith(_ROOT):
                await self.indexes.read(path, partial(_classify, path.removeprefix(_ROOT).partition("/")[0]))

    @classmethod
    def read_document(cls, files: DocumentFiles) -> Document:
        listing = files.listing
        document = Document(listing.title, issued_on=listing.issued_on, issuer="国税庁")
        if files.pages:
            page = files.pages[0]
            document.title, document.sections = _title(listing, page), sections_of(files.pages)
            as_of = _AS_OF.search(document.text)
            document.basis_date = iso_date(as_of[0]) if as_of else listing.facts.get("as_of")
            if not listing.part_of:
                _read_letterhead(page, document)
            tsutatsu_at = tsutatsu_by_link(page, document.title)
            links = {link.path or "": link for link in reversed(page.links) if _is_inside(link)}
            document.linked_pages = [
                LinkedPage(path, link.text.strip(), tsutatsu_at.get(path, ""))
                for path, link in reversed(links.items())
            ]
        document.explained = explained_in(files, document.title)
        return document

    def further(self, listing: Listing, held: HeldDocument) -> list[Listing]:
        whole = listing.part_of or listing.path
        folder = folder_of(whole)
        has_own_folder = not any(folder_of(index) == folder for index in self.indexes.sizes)
        further = []
        for link in body_of(self.writer.reader, held).linked_pages:
            if link.path in self.indexes.sizes:
                continue
            linked = _listing(link.path, listing.taxonomies[0], link.text)
            if has_own_folder and link.path.startswith(folder):
                linked.part_of, linked.issued_on, linked.claims_folder = whole, held.issued_on, False
                facts = {
                    "collection": listing.facts.get("collection", held.title),
                    "as_of": held.basis_date,
                    "tsutatsu": link.tsutatsu,
                }
                linked.facts = {name: value for name, value in facts.items() if value}
            further.append(linked)
        return further


def _is_inside(link: Link) -> bool:
    return bool(link.path and link.path.startswith(_ROOT) and is_html(link.path))


def _classify(taxonomy: str, link: Link) -> ListingOrSkip:
    path = link.path or ""
    if not (is_html(path) or is_pdf(path)) or path in (_MENU, "/law/index.htm"):
        return "not a document"
    if path.startswith(_HELD_ELSEWHERE):
        return "of another kind"
    listing = _listing(path, taxonomy, link.text)
    if not listing.issued_on and (dated := LISTED_DATE.search(link.context)):
        listing.issued_on = iso_date(dated[0])
    listing.has_sub_pages = path.startswith("/publication/")
    return listing


def _listing(path: str, taxonomy: str, words: str) -> Listing:
    doc_id = id_from_path(path, _ROOT)
    dated = LISTED_DATE.search(words)
    return Listing(
        DocType.JOHO,
        path,
        folder=doc_id,
        spelled_out=doc_id,
        taxonomies=[taxonomy],
        title=without_size(LISTED_DATE.sub("", words)),
        issued_on=iso_date(dated[0]) if dated else None,
    )


def _title(listing: Listing, page: Page) -> str:
    """A page of a collection may be headed by the collection's title, or by one that means nothing alone."""
    heading = " ".join((page.heading or listing.title).split())
    if not (collection := listing.facts.get("collection")):
        above = [block.text for block in takewhile(lambda block: block.heading != 1, page.blocks)]
        series = next((text for text in above if "趣旨説明" in text and "。" not in text), None)
        return f"{series}　{heading}" if series and len(above) < len(page.blocks) else heading
    own = listing.title if heading[:15] == collection[:15] and listing.title else heading
    return f"{own}〔{collection}〕"


def _read_letterhead(page: Page, document: Document) -> None:
    """A box above the title: 資産課税課情報, 第17号, the date, and who wrote it."""
    for block in page.blocks[:_HEAD_BLOCKS]:
        head = fold_width(block.text)
        offices, serials = _OFFICE.findall(head), _SERIAL.findall(head)
        if offices and serials and not block.heading and "。" not in head:
            document.numbers = [f"{office}第{int(n)}号" for office, n in zip(offices, serials, strict=False)]
            document.issued_on = iso_date(head) or document.issued_on
            if issuer := _ISSUER.search(head):
                document.issuer = " ".join(issuer[0].replace("<br>", " ").split())
            return
