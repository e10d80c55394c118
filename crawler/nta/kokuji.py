"""国税庁告示: one list, whose links give each one's number and date."""

import re
from datetime import date

from crawler.guidance.document_files import DocumentFiles
from crawler.guidance.listings import Listing, ListingOrSkip, id_from_path
from crawler.guidance.page import Link, is_html, is_pdf
from crawler.guidance.spider import GuidanceSpider
from crawler.guidance.structure import sections_of
from crawler.guidance.text import LISTED_DATE, iso_date, without_size
from legal.guidance.documents import Document
from legal.sources import DocType
from legal.text.dates import ERA_DATE, era_date, western_year
from legal.text.numerals import parse_any_number
from legal.text.patterns import ERA, NUMBER

_ROOT = "/law/kokuji/"
_NUMBER = rf"国税庁告示\s*第?\s*({NUMBER})\s*号"
# A 告示's own number has no year before it. One with a year, as 平成30年国税庁告示第14号, is what it amends.
_LISTED_NUMBER = re.compile(rf"[(（]\s*{_NUMBER}\s*[)）]")
_NUMBER_LINE = re.compile(rf"[○〇]?\s*(?:{ERA_DATE.pattern})?\s*[(（]?{_NUMBER}[)）]?")
_ABOLISHING = re.compile(
    rf"(?P<title>.+?)(?:[(（](?P<era>{ERA})(?P<year>[^年]+)年(?:国税庁)?告示第(?P<serial>[^号]+)号[)）])?を廃止する件"
)
_ISSUER = re.compile(r"国税庁長官[^。、]{0,16}")


class KokujiSpider(GuidanceSpider):
    doc_type = DocType.KOKUJI

    async def discover(self) -> None:
        await self.indexes.read(f"{_ROOT}kokuji.htm", _classify)
        _mark_abolished(list(self.indexes.listings.values()))

    @classmethod
    def read_document(cls, files: DocumentFiles) -> Document:
        listing = files.listing
        lines = [block.text for page in files.pages[:1] for block in page.blocks]
        printed = next(filter(None, map(_NUMBER_LINE.fullmatch, lines)), None)
        serial = listing.facts.get("number") or (printed.groups()[-1] if printed else "")
        number = parse_any_number(serial) if serial else None
        dated = next((line for line in lines if ERA_DATE.fullmatch(line)), "")
        return Document(
            title=listing.title or (files.pages[0].heading if files.pages else ""),
            sections=sections_of(files.pages),
            issued_on=listing.issued_on or iso_date(dated),
            issuer=next((line for line in lines if _ISSUER.fullmatch(line)), "国税庁長官"),
            numbers=[f"国税庁告示第{number}号"] if number else [],
        )


def _mark_abolished(listings: list[Listing]) -> None:
    """The list marks no 告示 as abolished. It only lists a later one whose title says that it abolishes it."""
    for later in listings:
        abolishing = _ABOLISHING.fullmatch(later.title)
        if not abolishing or not later.issued_on:
            continue
        named = [each for each in listings if each.title == abolishing["title"]]
        if abolishing["serial"]:
            year = western_year(abolishing["era"], parse_any_number(abolishing["year"]) or 0)
            named = [each for each in named if _is_numbered(each, year, abolishing["serial"])]
        earlier = [each for each in named if (each.issued_on or "") < later.issued_on]
        if len(earlier) == 1:
            earlier[0].abolition = f"{era_date(date.fromisoformat(later.issued_on))}の告示により廃止"


def _is_numbered(listing: Listing, year: int, serial: str) -> bool:
    own = listing.facts.get("number")
    is_of_year = (listing.issued_on or "").startswith(str(year))
    return bool(own and is_of_year and parse_any_number(own) == parse_any_number(serial))


def _classify(link: Link) -> ListingOrSkip:
    path = link.path or ""
    words = link.text if LISTED_DATE.search(link.text) else link.context
    numbers, dates = _LISTED_NUMBER.findall(words), [match[0] for match in LISTED_DATE.finditer(words)]
    if not (is_html(path) or is_pdf(path)) or not (numbers or path.startswith(_ROOT)):
        return "not a 告示"
    doc_id = id_from_path(path, _ROOT)
    return Listing(
        DocType.KOKUJI,
        path,
        folder=doc_id,
        spelled_out=doc_id,
        taxonomies=["kokuji"],
        title=without_size(LISTED_DATE.sub("", _LISTED_NUMBER.sub("", link.text))),
        issued_on=iso_date(dates[-1]) if dates else None,
        facts={"number": numbers[-1]} if numbers else {},
        has_sub_pages=path.startswith(_ROOT) and path.count("/") > _ROOT.count("/"),
    )
