"""個別通達, with their amendments. Those that the dictionary of 通達 names are also held clause by clause."""

import re
from dataclasses import dataclass, field, replace
from functools import partial

from crawler.guidance.document_files import DocumentFiles
from crawler.guidance.listings import Listing, ListingOrSkip, folder_of, id_from_path
from crawler.guidance.page import Link, Page, is_html, is_pdf
from crawler.guidance.spider import GuidanceSpider
from crawler.guidance.text import iso_date, letter_of, letterhead_of, without_size
from crawler.nta.kaisei import classify_amendment, read_amendment
from crawler.nta.tsutatsu import MENU, MenuRow, page_of, read_clauses
from legal.guidance.documents import Document, LinkedPage
from legal.guidance.tsutatsu import TSUTATSU_FOLDER, Tsutatsu, mirrored
from legal.sources import DocType
from legal.text.dates import ERA_DATE
from store.clauses import with_garbled_pages
from store.documents import HeldDocument, body_of
from store.sources import SourceState

_ABOLITION = re.compile(
    rf"(?:{ERA_DATE.pattern}[^。|<()（）【】]{{0,40}}?)?(?<!一部)(?<!一部を)(?:廃止|失効)(?![)）]?について|する件|前)"
    rf"(?:\s*[(（]{ERA_DATE.pattern}(?![^()（）]*まで(?:更新|掲載))[^()（）]*[)）])?"
)


@dataclass
class ListRow:
    link: Link
    issued_on: str | None
    abolition: str | None
    amendments: Link | None = None
    related: list[Link] = field(default_factory=list)  # what else its 備考 links

    @property
    def abolished_on(self) -> str | None:
        return iso_date(self.abolition or "")


def rows_of(page: Page) -> list[ListRow]:
    rows: list[ListRow] = []
    for words, links in _lines(page):
        amendments = [link for link in links if link.text.strip().startswith("一部改正")]
        others = [link for link in links if link not in amendments]
        for link in links:
            words = words.replace(link.text.strip(), " ")
        if others:
            abolition = _ABOLITION.search(words)
            issued_on = iso_date(_ABOLITION.sub("", words))
            rows.append(
                ListRow(others[0], issued_on, abolition[0] if abolition else None, related=others[1:])
            )
        if amendments and rows and not rows[-1].amendments:
            rows[-1].amendments = amendments[0]
    return rows


def _lines(page: Page) -> list[tuple[str, list[Link]]]:
    """The words and links of each row, be it a table's, a list item, or one drawn with bars."""
    drawn = "".join(block.text for block in page.blocks if not block.rows)
    bar_rows = re.split(r"\|\|", drawn) if "||" in drawn else []
    lines: list[tuple[str, list[Link]]] = []
    place = 0
    unread = bar_rows[0] if bar_rows else ""
    for block in page.blocks:
        for link in block.links:
            text = link.text.strip()
            if not link.path or link.path == page.path or not text:
                continue
            words = link.context.replace("<br>", "")
            if bar_rows and not block.rows:
                while text not in unread and place + 1 < len(bar_rows):
                    place += 1
                    unread = bar_rows[place]
                words, unread = bar_rows[place], unread.partition(text)[2]
            if lines and lines[-1][0] == words:
                lines[-1][1].append(link)
            else:
                lines.append((words, [link]))
    return lines


_FOLDER = f"{TSUTATSU_FOLDER}kobetsu/"
_SHARE_PRICES = re.compile("業種目別株価")
_FORMS = re.compile(r"(?:様式[)）]?|申請書|標準規格等?|記録要領等?)の制定|様式編|様式について|記載項目の追加")
_AMENDMENT_INDEX = re.compile(r"/kaise[^/]*$")


class KobetsuSpider(GuidanceSpider):
    doc_type = DocType.KOBETSU

    async def discover(self) -> None:
        self._amendments_read: set[str] = set()
        rows: list[tuple[str, ListRow]] = []
        for path in await self.indexes.paths(MENU, _is_list):
            if page := await self.indexes.page(path, _is_document):
                taxonomy = folder_of(path).removeprefix(_FOLDER).strip("/")
                rows += [(taxonomy, row) for row in rows_of(page)]
        self.indexes.add(self._classify(taxonomy, row) for taxonomy, row in rows)
        listed = {path for _, path in self.indexes.listings}
        if rows:
            self.indexes.add(self._unlisted(rows, listed))
        for taxonomy, row in rows:
            await self._read_amendments(taxonomy, row)

    def _classify(self, taxonomy: str, row: ListRow) -> ListingOrSkip:
        if not _is_document(row.link):
            return "not a 通達"
        if _SHARE_PRICES.search(row.link.text):
            return "share-price tables"
        listing = _listing(row.link.path or "", taxonomy, without_size(row.link.text))
        listing.issued_on = row.issued_on
        listing.abolition, listing.abolished_on = row.abolition, row.abolished_on
        if _FORMS.search(listing.title):
            self.count("held without their forms")
            listing.has_sub_pages = listing.reads_pdfs = False
        return listing

    def _unlisted(self, rows: list[tuple[str, ListRow]], listed: set[str]) -> list[Listing]:
        """Those that only a 備考 links, and named ones that no list has."""
        found = {
            link.path: _listing(link.path, taxonomy, "")
            for taxonomy, row in rows
            for link in row.related
            if link.path and link.path.startswith(_FOLDER) and is_html(link.path)
        }
        # One that a list has had, and has no more, is gone.
        ever_listed = set(self.checkpoint.ever_listed) | (_named().keys() & listed)
        self.checkpoint.ever_listed = sorted(ever_listed)
        for path, tsutatsu in _named().items():
            taxonomy = path.removeprefix(_FOLDER).partition("/")[0]
            if path not in ever_listed:
                found[path] = _listing(path, taxonomy, tsutatsu.title)
        return [listing for path, listing in found.items() if path not in listed]

    async def _read_amendments(self, taxonomy: str, row: ListRow) -> None:
        path = row.amendments.path if row.amendments else None
        if not row.amendments or not path or path in self._amendments_read:
            return
        self._amendments_read.add(path)
        menu_row = MenuRow(row.link.path, _named().get(row.link.path or ""))
        classify = partial(_classify_amendment, menu_row, taxonomy)
        if _SHARE_PRICES.search(row.link.text):
            self.indexes.add(["amendments of share-price tables"])
        elif _FORMS.search(row.link.text):
            self.indexes.add(["amendments of forms"])
        elif _AMENDMENT_INDEX.search(path):
            await self.indexes.read(path, classify)
        else:  # its only amendment
            self.indexes.add([classify(replace(row.amendments, text="", context=""))])

    @classmethod
    def read_document(cls, files: DocumentFiles) -> Document:
        listing = files.listing
        if listing.doc_type is DocType.KAISEI:
            return read_amendment(files)
        if listing.doc_type is DocType.TSUTATSU:
            return read_clauses(files)
        if not files.pages:
            return Document(listing.title, issued_on=listing.issued_on)
        # A long 通達 opens with its contents, and has its letter on the next page.
        heads = [letterhead_of(page) for page in files.pages[:2]]
        head = next((each for each in heads if each.numbers), heads[0])
        document = letter_of(files, listing.title or files.pages[0].heading, head)
        if listing.path in _named():  # its other pages are held as clauses
            pages = [page.path for page in files.pages] + [p for p in files.missing if is_html(p)]
            document.linked_pages = list(map(LinkedPage, pages))
            del document.sections[heads.index(head) + 1 :]
        return document

    def further(self, listing: Listing, held: HeldDocument) -> list[Listing]:
        tsutatsu = _named().get(listing.path)
        if not tsutatsu or listing.doc_type is not DocType.KOBETSU:
            return []
        pages = body_of(self.writer.reader, held).linked_pages
        return [_clause_page(tsutatsu, page.path, listing) for page in pages]

    def conclude(self, source: SourceState, unheld: list[Listing]) -> None:
        """A clause's absence proves something only in a 通達 of which every page is held."""
        pages = [each for each in self.indexes.listings.values() if each.doc_type is DocType.TSUTATSU]
        lacking = {each.taxonomies[0] for each in unheld} | with_garbled_pages(self.writer.reader)
        source.checkpoint.whole = sorted({each.taxonomies[0] for each in pages} - lacking)


def _named() -> dict[str, Tsutatsu]:
    """The 個別通達 that are held clause by clause, by the path of their first page."""
    return {each.contents_path: each for each in mirrored() if each.source.doc_type is DocType.KOBETSU}


def _is_list(link: Link) -> bool:
    path = link.path or ""
    return path.startswith(_FOLDER) and is_html(path) and "/sochiho/" not in path


def _is_document(link: Link) -> bool:
    path = link.path or ""
    return (is_html(path) or is_pdf(path)) and path not in (MENU, "/law/index.htm", "/index.htm")


def _listing(path: str, taxonomy: str, title: str) -> Listing:
    whole = id_from_path(path, _FOLDER)
    return Listing(
        DocType.KOBETSU,
        path,
        folder=whole if is_pdf(path) else whole.rpartition("/")[0],
        spelled_out=whole,
        taxonomies=[taxonomy],
        title=title,
        has_sub_pages=True,
    )


def _classify_amendment(row: MenuRow, taxonomy: str, link: Link) -> ListingOrSkip:
    if _AMENDMENT_INDEX.search(link.path or "") and "改正" not in link.text:
        return "navigation"
    return classify_amendment(row, taxonomy, link)


def _clause_page(tsutatsu: Tsutatsu, path: str, whole: Listing) -> Listing:
    page = page_of(tsutatsu, path)
    page.part_of, page.abolition, page.abolished_on = whole.path, whole.abolition, whole.abolished_on
    return page
