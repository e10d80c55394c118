"""改正通達: a cover letter with its 新旧対照表 as PDFs, and the clauses that these name."""

import re
from collections.abc import Iterator
from functools import cache, partial
from pathlib import PurePosixPath

from crawler.guidance.document_files import DocumentFiles
from crawler.guidance.listings import Listing, ListingOrSkip, slug
from crawler.guidance.page import Link, is_html, is_pdf
from crawler.guidance.spider import GuidanceSpider
from crawler.guidance.text import iso_date, letter_of, letterhead_of
from crawler.nta.tsutatsu import MENU, MenuRow, read_menu
from legal.guidance.clause_numbers import (
    ClauseSpan,
    Scheme,
    find_clause_numbers,
    match_clause,
    parse_clause_number,
)
from legal.guidance.document_numbers import document_numbers
from legal.guidance.documents import ClauseMention, Document
from legal.guidance.pdf_text import PdfText
from legal.guidance.tsutatsu import TSUTATSU_FOLDER, Tsutatsu, find_tsutatsu, known, tsutatsu_by_key
from legal.sources import DocType
from legal.text.dates import ERA_DATE
from legal.text.folding import fold_width

_ANOTHER_TSUTATSU = "[一-鿿]{2,}(?<!法令解釈)(?<!改正)(?<!基本)(?<!当該)(?<!既往)通達"
# Amendments of these 通達 take their folder's name as id, as in houki-nta-mcp, whose users have kept such ids.
_MAIN = ("shotoku", "hojin", "shohi", "sozoku")
_COMMON_FOLDERS = ("law", "tsutatsu", "kihon", "kobetsu", "kaisei", "index")


class KaiseiSpider(GuidanceSpider):
    doc_type = DocType.KAISEI

    async def discover(self) -> None:
        for row in await read_menu(self):
            if row.amendments:
                await self.indexes.read(row.amendments, partial(classify_amendment, row, _taxonomy(row)))
        for listing in self.indexes.listings.values():
            listing.taxonomies.sort(key=lambda taxonomy: f"/{taxonomy}/kaisei/" not in listing.path)

    @classmethod
    def read_document(cls, files: DocumentFiles) -> Document:
        return read_amendment(files)


def read_amendment(files: DocumentFiles) -> Document:
    listing = files.listing
    document = Document(listing.title, issued_on=listing.issued_on)
    if files.pages:
        document = letter_of(files, files.pages[0].heading or listing.title, letterhead_of(files.pages[0]))
    document.numbers = document.numbers or document_numbers(listing.title)
    listed_for = [tsutatsu_by_key(key) for key in listing.listed_for]
    mentions = list(cover_mentions(document.text, listed_for))
    for attachment in files.attachments:
        if pdf := files.pdfs.get(attachment.path):
            mentions += table_mentions(attachment.title, pdf, listed_for)
    document.listed_for, document.mentions = listing.listed_for, sorted(set(mentions), key=str)
    return document


def _taxonomy(row: MenuRow) -> str:
    """The index's folder, unless it is borrowed from another tax, as たばこ税's is from 酒税."""
    folder, own = (
        (path or "").removeprefix(TSUTATSU_FOLDER).partition("/")[2].partition("/kaisei/")[0]
        for path in (row.amendments, row.contents)
    )
    tax = own.partition("/")[0]
    return folder if not tax or folder.partition("/")[0] == tax else tax


def classify_amendment(row: MenuRow, taxonomy: str, link: Link) -> ListingOrSkip:
    path = link.path or ""
    if not (is_html(path) or is_pdf(path)):
        return "neither a page nor a PDF"
    if path in (row.contents, MENU) or not path.startswith("/law/"):
        return "navigation"
    parts = PurePosixPath(path).with_suffix("").parts[1:]
    folders = [part for part in parts[:-1] if part != "pdf"]
    inside = folders[folders.index("kaisei") + 1 :] if "kaisei" in folders else folders[-1:]
    dates = [match[0] for match in ERA_DATE.finditer(link.context[-300:])]
    return Listing(
        DocType.KAISEI,
        path,
        folder=slug(inside[0] if inside else parts[-1]),
        spelled_out=slug("-".join(part for part in parts if part not in _COMMON_FOLDERS)),
        taxonomies=[taxonomy],
        title=re.sub(r"\s+", " ", link.text).strip(),
        issued_on=iso_date(dates[-1]) if dates else None,
        listed_for=[row.tsutatsu.key] if row.tsutatsu else [],
        has_sub_pages=True,
        claims_folder=bool(row.tsutatsu and row.tsutatsu.key in _MAIN),
    )


@cache
def _names() -> re.Pattern[str]:
    names = sorted({name for each in known() for name in each.names}, key=len, reverse=True)
    return re.compile("|".join([*map(re.escape, names), "措置法通達", _ANOTHER_TSUTATSU]))


def cover_mentions(text: str, listed_for: list[Tsutatsu]) -> Iterator[ClauseMention]:
    """A number belongs to the 通達 last named before it, if it has that 通達's shape."""
    names = list(_names().finditer(text))
    starts = [0, *(name.end() for name in names)]
    ends = [*(name.start() for name in names), len(text)]
    owners = [listed_for, *(_named(name[0]) for name in names)]
    for start, end, candidates in zip(starts, ends, owners, strict=True):
        passage = text[start:end]
        for scheme in {each.scheme for each in candidates}:
            for span in find_clause_numbers(passage, scheme):
                owner = _owner(span.number, candidates, listed_for)
                if owner and owner.scheme is scheme and _is_surely_a_clause(passage, span, scheme):
                    yield ClauseMention(owner.key, span.number, span.last, "cover")


def table_mentions(title: str, pdf: PdfText, listed_for: list[Tsutatsu]) -> Iterator[ClauseMention]:
    """`title` is the text of the link to the PDF. A heading in it may turn to another 通達."""
    candidates = next((_named(name[0]) for name in _names().finditer(title)), listed_for)
    for page in pdf.pages:
        for line in page.text.split("\n"):
            if "。" not in line and len(line) < 60 and (name := _names().search(line)):
                candidates = _named(name[0])
        for change in pdf.changes:
            number = parse_clause_number(change.clause or "") if change.page == page.page else None
            if number and (owner := _owner(number, candidates, listed_for)):
                yield ClauseMention(owner.key, number, None, "table")


def _named(name: str) -> list[Tsutatsu]:
    found = find_tsutatsu(name)
    return list(found.parts) if found else []


def _owner(number: str, candidates: list[Tsutatsu], listed_for: list[Tsutatsu]) -> Tsutatsu | None:
    fitting = [each for each in candidates if _fits(number, each)]
    if len(fitting) > 1:
        fitting = [each for each in fitting if each in listed_for]
    return fitting[0] if len(fitting) == 1 else None


def _fits(number: str, tsutatsu: Tsutatsu) -> bool:
    dashes = {Scheme.CHAPTER: (2, 3), Scheme.ARTICLE: (1,), Scheme.PER_ARTICLE: (1, 2)}.get(
        tsutatsu.scheme, (0, 1)
    )
    return number.count("-") in dashes and tsutatsu.may_hold(number)


def _is_surely_a_clause(passage: str, span: ClauseSpan, scheme: Scheme) -> bool:
    """A number such as 6 or 第23条 could be anything, so in those schemes a caption must follow it."""
    written, before = passage[span.start : span.end], fold_width(passage[max(0, span.start - 4) : span.start])
    if re.search(r"[\d.)）法令則]$", before) and span.start:
        return False
    if scheme in (Scheme.SERIAL, Scheme.OWN_ARTICLES):
        has_caption = passage.startswith(("《", "((", "（（"), span.end)
        return (
            has_caption
            and not re.search("[法令則]第?$", before)
            and bool(match_clause(passage, span.start, scheme))
        )
    return "条" not in written or "関係" in written
