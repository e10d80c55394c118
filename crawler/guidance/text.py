"""What several kinds of document have in common: dates, titles and a letterhead."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import dropwhile

from crawler.guidance.document_files import DocumentFiles
from crawler.guidance.page import Page, PageBlock
from crawler.guidance.structure import sections_of
from legal.guidance.document_numbers import document_numbers
from legal.guidance.documents import Document
from legal.text.dates import ERA_DATE, find_era_date
from legal.text.folding import fold_width
from legal.text.patterns import SHORT_ERA

LISTED_DATE = re.compile(rf"[(（]\s*{ERA_DATE.pattern}\s*[)）]")  # after a title in an index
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


def letter_of(files: DocumentFiles, title: str, head: Letterhead) -> Document:
    """A document that is a letter and its further pages. The index gives the date if the letterhead has none."""
    return Document(
        title,
        sections_of(files.pages),
        issued_on=head.issued_on or files.listing.issued_on,
        issuer=head.issuer,
        numbers=head.numbers,
    )


def _after_leading_note(blocks: list[PageBlock]) -> Iterable[PageBlock]:
    if blocks and _LEADING_NOTE.match(blocks[0].text):
        return dropwhile(lambda block: "。" in block.text, blocks[1:])
    return blocks
