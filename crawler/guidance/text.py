"""What several kinds of document have in common: dates, a letterhead, attached PDFs."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import dropwhile

from crawler.guidance.listings import is_pdf
from crawler.guidance.page import Page, PageBlock
from legal.guidance.document_numbers import document_numbers
from legal.guidance.documents import Attachment
from legal.text.dates import ERA_DATE, find_era_date
from legal.text.folding import fold_width
from legal.text.patterns import SHORT_ERA

LISTED_DATE = re.compile(rf"[(（]\s*{ERA_DATE.pattern}\s*[)）]")  # after a title in an index
_SIZE = re.compile(r"([\d,.]+) *([KM])B", re.IGNORECASE)
_ONLY_A_SIZE = re.compile(r"[(（]?PDF[^()（）]*[)）]?")
_FILE_NOTE = re.compile(r"[(（]\s*(?:PDF|ＰＤＦ)[^()（）]*(?:[)）]|$)")
_PARTY = re.compile(r".{2,40}殿$|国税庁(?:長官|次長)|国税不服審判所長$|[(（]官印省略[)）]")
_REVISIONS = re.compile(rf"[〔(（]?(?:一部|最終)?改正[〕)）]?\s*{SHORT_ERA}")
_LEADING_NOTE = re.compile(r"※|[(（]注[)）]")  # that it was abolished, or no longer applies
_LONGEST_HEAD_LINE = 150


def iso_date(text: str) -> str | None:
    day = find_era_date(text)
    return day.isoformat() if day else None


def without_size(title: str) -> str:
    """A link's words without `（PDF/150KB）`."""
    return " ".join(_FILE_NOTE.sub("", title.replace("<br>", "")).split())


def attachments_of(pages: Iterable[Page]) -> list[Attachment]:
    found: dict[str, Attachment] = {}
    for link in (link for page in pages for link in page.links):
        if link.path and is_pdf(link.path) and link.path not in found:
            text = link.text.strip()
            title = link.context[:200] if not text or _ONLY_A_SIZE.fullmatch(fold_width(text)) else text
            found[link.path] = Attachment(link.path, title, _size_kb(title) or _size_kb(link.context[:200]))
    return list(found.values())


def _size_kb(text: str) -> int | None:
    sizes = _SIZE.findall(fold_width(text).replace("，", ","))
    try:
        [(number, unit)] = sizes
        return round(float(number.replace(",", "")) * (1024 if unit in "Mm" else 1))
    except ValueError:
        return None


@dataclass
class Letterhead:
    numbers: list[str]
    issued_on: str | None
    issuer: str | None  # the addressee and sender lines


def letterhead_of(page: Page) -> Letterhead:
    """The letterhead stands above or below the h1, and ends where the first sentence or the list of revisions begins."""
    lines: list[str] = []
    for block in _after_leading_note(page.blocks):
        if "。" in block.text or block.text.startswith("沿革"):
            break
        if block.heading != 1 or re.search(r"[(（][^(（]*\d+課共同[)）]", fold_width(block.text)):
            lines += [" ".join(row).replace("\n", " ") for row in block.grid] or [block.text]
    lines = [line for line in lines if len(line) <= _LONGEST_HEAD_LINE]
    dated = [place for place, line in enumerate(lines) if ERA_DATE.search(line)]
    own = lines[: dated[1]] if len(dated) > 1 else lines  # a second date is that of a later revision
    return Letterhead(
        document_numbers("\n".join(line for line in own if not _REVISIONS.match(line))),
        iso_date("\n".join(own)),
        "\n".join(line for line in lines if _PARTY.match(line)) or None,
    )


def _after_leading_note(blocks: list[PageBlock]) -> Iterable[PageBlock]:
    if blocks and _LEADING_NOTE.match(blocks[0].text):
        return dropwhile(lambda block: "。" in block.text, blocks[1:])
    return blocks
