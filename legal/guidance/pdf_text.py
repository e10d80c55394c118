"""What was read from a PDF."""

from dataclasses import dataclass, field
from enum import StrEnum


class PdfState(StrEnum):
    READ = "read"
    NO_TEXT = "no_text"  # sound, but every page is blank or a picture
    BROKEN = "broken"
    TOO_LARGE = "too_large"  # in bytes, in pages, or in the memory that reading it takes
    TIMEOUT = "timeout"


@dataclass
class PdfPage:
    page: int  # from 1
    text: str
    no_text: bool = False
    note: str | None = None  # what the text lacks, or why the page has no rows; in Japanese, for the tools


@dataclass
class PdfChange:
    """One row of a 新旧対照表."""

    page: int
    clause: str | None
    after: str
    before: str
    after_marked: list[str] = field(default_factory=list)
    before_marked: list[str] = field(default_factory=list)
    last_page: int | None = None  # if it runs over pages


@dataclass
class PdfText:
    state: PdfState
    reason: str | None = None  # for every state but READ
    page_count: int = 0
    pages: list[PdfPage] = field(default_factory=list)
    changes: list[PdfChange] = field(default_factory=list)
