"""税務訴訟資料: the tax judgments, as one table and one folder of PDFs for each year."""

import re
from dataclasses import replace
from datetime import date

from crawler.guidance.document_files import DocumentFiles
from crawler.guidance.listings import Listing
from crawler.guidance.page import Link, Page, UnreadablePage
from crawler.guidance.spider import GuidanceSpider
from crawler.guidance.structure import summary_section
from crawler.guidance.text import iso_date
from crawler.nta.judgment_text import read_judgment
from legal.address import JudgmentAddress, WrittenDate
from legal.guidance.cases import TAX_NAMES, CaseFacts, Court, taxes_in
from legal.guidance.documents import Document, Section, SectionKind
from legal.guidance.pdf_text import PdfState
from legal.sources import DocType
from legal.text.dates import parse_year
from legal.text.folding import fold_width

_ROOT = "/about/organization/ntc/soshoshiryo/kazei/"
_YEAR = re.compile(rf"{_ROOT}(\d{{4}})/(?:index\.html?)?")
_JUDGMENT = re.compile(rf"{_ROOT}(\d{{4}})/pdf/[^/]+\.pdf")
_COLUMNS = ("順号", "裁判所", "事件名", "判決日", "結果", "上訴")
_OPENING = 1500  # characters of the claims and the background, which name the tax if the 事件名 does not


class SoshoSpider(GuidanceSpider):
    doc_type = DocType.HANKETSU

    async def discover(self) -> None:
        links = await self.indexes.links(f"{_ROOT}index.htm", lambda link: _YEAR.fullmatch(link.path or ""))
        years = {link.path: link for link in reversed(links) if link.path and _YEAR.fullmatch(link.path)}
        for path, link in years.items():
            if page := await self.indexes.page(path, _judgment_of):
                listings, faults = listings_of(page, _volume_in(link.text) or _volume_in(page.heading))
                self.indexes.add(listings)
                if faults:
                    self.indexes.fail(path, f"{len(faults)} of its rows are not understood: {faults[0]}")

    def narrowing(self, written: str) -> list[str]:
        return [str(parse_year(written) or written)]

    @classmethod
    def read_document(cls, files: DocumentFiles) -> Document:
        pdf = files.pdfs[files.listing.path]
        case, sections = _listed_facts(files.listing), list[Section]()
        if pdf.state is PdfState.READ:
            case, sections = read_judgment([page.text for page in pdf.pages], case)
        opening = "".join(each.text for each in sections if each.kind is not SectionKind.BODY)[:_OPENING]
        taxes = taxes_in(case.name) or [each for each in taxes_in(opening) if TAX_NAMES[each].endswith("税")]
        case = replace(case, tax="・".join(TAX_NAMES[each] for each in taxes))
        assert case.decided_on
        address = JudgmentAddress(case.court, WrittenDate.of(case.decided_on), is_order=case.is_order)
        summary = summary_section({"税目": case.tax, "結果": case.outcome, "上訴": case.appeal})
        return Document(
            title=f"{address.label}　{case.name}".strip(),
            sections=[summary, *sections],
            issued_on=case.decided_on.isoformat(),
            issuer=case.court.name if case.court else None,
            tax=case.tax or None,
            case=case,
        )


def _judgment_of(link: Link) -> re.Match[str] | None:
    return _JUDGMENT.fullmatch(link.path or "")


def _volume_in(text: str) -> int | None:
    found = re.search(r"第\s*(\d+)\s*号", fold_width(text))
    return int(found[1]) if found else None


def listings_of(index: Page, volume: int | None) -> tuple[list[Listing], list[str]]:
    """A year's judgments, and why any other linked PDF gave none. `volume` holds until the PDF says its own."""
    rows: dict[int, dict[str, str]] = {}
    titles: list[str] = []
    for row in (row for block in index.blocks for row in block.grid):
        cells = ["".join(cell.replace("<br>", "").split()) for cell in row]
        if set(_COLUMNS) <= set(cells):
            titles = cells
        elif len(cells) == len(titles) and (serial := _serial_in(cells[titles.index("順号")])):
            rows[serial] = dict(zip(titles, cells, strict=True))
    listings, faults = [], []
    for link in filter(_judgment_of, index.links):
        serial = _serial_in(link.text)
        try:
            listings.append(_listing(link, serial, rows.get(serial), volume))
        except UnreadablePage as error:
            faults.append(f"{link.url}: {error}")
    return listings, faults


def _serial_in(text: str) -> int:
    found = re.match(r"\s*(\d{1,6})", fold_width(text))
    return int(found[1]) if found else 0


def _listing(link: Link, serial: int, row: dict[str, str] | None, volume: int | None) -> Listing:
    if not row or not (path := _judgment_of(link)):
        raise UnreadablePage(f"it is in no table with the columns {', '.join(_COLUMNS)}")
    if not (court := Court.parse(row["裁判所"])):
        raise UnreadablePage(f"{row['裁判所']!r} is no court")
    if not (decided_on := iso_date(row["判決日"])):
        raise UnreadablePage(f"{row['判決日']!r} is no date")
    return Listing(
        DocType.HANKETSU,
        path[0],
        folder=str(serial),
        spelled_out=f"{path[1]}/{serial}",
        taxonomies=[path[1]],
        title=row["事件名"],
        issued_on=decided_on,
        facts={"court": court.name, "outcome": row["結果"], "appeal": row["上訴"]},
        volume=volume,
    )


def _listed_facts(listing: Listing) -> CaseFacts:
    outcome = listing.facts["outcome"]
    return CaseFacts(
        decided_on=date.fromisoformat(listing.issued_on or ""),
        volume=listing.volume or 0,
        outcome=outcome,
        serial=int(listing.folder),
        court=Court.parse(listing.facts["court"]),
        name=listing.title,
        is_order="不受理" in outcome,
        appeal=listing.facts["appeal"].strip("-－―"),
    )
