"""基本通達 and the main 措置法通達, page by page, and the menu that lists them."""

import re
from dataclasses import dataclass
from functools import partial

from crawler.guidance.document_files import DocumentFiles
from crawler.guidance.listings import Listing, ListingOrSkip
from crawler.guidance.page import Link, UnreadablePage, is_html
from crawler.guidance.response_checks import is_bare
from crawler.guidance.spider import GuidanceSpider
from crawler.nta.clauses import clauses_of
from legal.guidance.clause_numbers import parse_clause_number
from legal.guidance.documents import Document
from legal.guidance.tsutatsu import TSUTATSU_FOLDER, Tsutatsu, find_tsutatsu, mirrored, tsutatsu_by_key
from legal.sources import DocType
from store.clauses import with_garbled_pages
from store.sources import SourceState

MENU = f"{TSUTATSU_FOLDER}menu.htm"


@dataclass
class MenuRow:
    contents: str | None
    tsutatsu: Tsutatsu | None  # None for one that the dictionary does not know
    amendments: str | None = None


async def read_menu(spider: GuidanceSpider) -> list[MenuRow]:
    """The 基本通達, then those on the lists of 措置法通達."""
    links = await spider.indexes.links(MENU, lambda link: _is_under(link, "/kihon/"))
    rows = _rows([link for link in links if _is_under(link, "/kihon/")])
    for path in dict.fromkeys(link.path for link in links if link.path and _is_under(link, "/sochiho/")):
        listed = await spider.indexes.links(path, lambda link: _is_under(link, "/sochiho/"))
        rows += _rows([link for link in listed if _is_under(link, "/sochiho/")])
    return rows


def _is_under(link: Link, folder: str) -> bool:
    return link.path is not None and folder in link.path and is_html(link.path)


def _rows(links: list[Link]) -> list[MenuRow]:
    """A list of amendments follows the link to its 通達."""
    rows: list[MenuRow] = []
    for link in links:
        if "/kaisei/" not in (link.path or "") and "一部改正通達" not in link.text:
            rows.append(MenuRow(link.path, _tsutatsu_of(link)))
        elif rows and not rows[-1].amendments:
            rows[-1].amendments = link.path
        else:
            rows.append(MenuRow(None, None, link.path))
    return rows


def _tsutatsu_of(link: Link) -> Tsutatsu | None:
    by_path = (each for each in mirrored() if link.path == each.contents_path)
    by_name = (find_tsutatsu(link.text.strip() + suffix) for suffix in ("", "基本通達", "取扱通達"))
    return next((each for each in (*by_path, *by_name) if each and each.contents), None)


_OLD_EDITION = re.compile("以前の(?:通達|もの)|旧通達|改正前の通達")


class TsutatsuSpider(GuidanceSpider):
    doc_type = DocType.TSUTATSU

    def narrowing(self, written: str) -> list[str]:
        named = find_tsutatsu(written)
        return [part.key for part in named.parts] if named and named.parts else [written]

    async def discover(self) -> None:
        self._indexed: list[str] = []
        for row in await read_menu(self):
            if row.contents and not row.tsutatsu:
                self.count("links")
                self.count("skipped (not among the main 通達)")
            elif row.contents and row.tsutatsu:
                failed = len(self.indexes.failed)
                await self._read_contents(row.contents, row.tsutatsu)
                if failed == len(self.indexes.failed):
                    self._indexed.append(row.tsutatsu.key)

    async def _read_contents(self, path: str, tsutatsu: Tsutatsu) -> None:
        """A 通達 may open with its cover letter, and have its contents one link further."""
        before = set(self.indexes.listings)
        await self.indexes.read(path, partial(_classify, tsutatsu))
        for listing in [each for key, each in self.indexes.listings.items() if key not in before]:
            if listing.path.endswith("/mokuji.htm"):
                del self.indexes.listings[listing.key]
                self.count("skipped (a further index)")
                await self.indexes.read(listing.path, partial(_classify, tsutatsu))

    @classmethod
    def read_document(cls, files: DocumentFiles) -> Document:
        return read_clauses(files)

    def conclude(self, source: SourceState, unheld: list[Listing]) -> None:
        """A clause's absence proves something only in a 通達 of which every listed page is held."""
        listed = {key for listing in self.indexes.listings.values() for key in listing.taxonomies}
        lacking = {key for listing in unheld for key in listing.taxonomies}
        lacking |= with_garbled_pages(self.writer.reader)
        source.checkpoint.whole = [key for key in self._indexed if key in listed - lacking]


def _classify(tsutatsu: Tsutatsu, link: Link) -> ListingOrSkip:
    path = link.path or ""
    if not is_html(path):
        return "not a page"
    if "/kaisei/" in path or not path.startswith((f"{TSUTATSU_FOLDER}kihon/", f"{TSUTATSU_FOLDER}kobetsu/")):
        return "not part of the 通達"
    if _OLD_EDITION.search(link.text):
        return "an old edition"
    return page_of(tsutatsu, path)


def page_of(tsutatsu: Tsutatsu, path: str) -> Listing:
    doc_id = path.removeprefix(TSUTATSU_FOLDER)
    return Listing(DocType.TSUTATSU, path, doc_id, doc_id, [tsutatsu.key], reads_pdfs=False)


def read_clauses(files: DocumentFiles) -> Document:
    page, tsutatsu = files.pages[0], tsutatsu_by_key(files.listing.taxonomies[0])
    clauses = clauses_of(page, tsutatsu.scheme)
    is_headed = any(block.heading for block in page.blocks)
    if is_bare(page) and not is_headed and not any(parse_clause_number(each.number) for each in clauses):
        raise UnreadablePage("it has neither a heading nor a clause")
    return Document(page.heading, clauses=clauses, is_garbled=not clauses and "\ufffd" in page.wording)
