"""What comes with a document: its PDFs as fetched, their 新旧対照表, and the held clauses that it amended."""

import re
from dataclasses import dataclass

from legal.address import ClauseAddress
from legal.guidance.pdf_text import PdfChange
from legal.layout.spans import Mark, MarkedText, Span
from research.addresses import Found, FoundDocument
from research.errors import Problem, Refusal
from research.guidance.clauses import clauses_amended_by
from research.guidance.documents import AttachedPdf, opened
from research.mirror import Mirror
from store.clauses import find_clauses
from store.documents import body_of
from store.site_files import find_file, find_pdf

_CONTEXT = 6
_SIGNATURE_WITHIN = 1024


@dataclass(frozen=True)
class ComparedRow:
    after: MarkedText
    before: MarkedText


def comparison_in(mirror: Mirror, pdf: AttachedPdf) -> list[ComparedRow]:
    """Empty unless it is a 新旧対照表 that could be read."""
    text = find_pdf(mirror.store, pdf.url)
    return [_compared(change) for change in text.changes] if text else []


def _compared(change: PdfChange) -> ComparedRow:
    return ComparedRow(
        _underlined(change.after, change.after_marked, change.before, Mark.ADDED),
        _underlined(change.before, change.before_marked, change.after, Mark.REMOVED),
    )


def _underlined(text: str, underlined: list[str], other_side: str, mark: Mark) -> MarkedText:
    """Marks the underlined words, which are stored in order but without offsets.

    Where the words occur twice, the underlined place is the one whose context the other column lacks.
    """
    latest, end = [], len(text)
    for words in reversed(underlined):
        found = text.rfind(words, 0, end)
        end = found if found >= 0 else end
        latest.append(found)
    spans, start = [], 0
    for words, last in zip(underlined, reversed(latest), strict=True):
        places = [
            match.start() for match in re.compile(re.escape(words)).finditer(text, start, last + len(words))
        ]
        differing = (at for at in places if _around(text, at, words) not in other_side)
        if places and words:
            at = next(differing, places[0])
            start = at + len(words)
            spans.append(Span(at, start, mark))
    return MarkedText(text, tuple(spans))


def _around(text: str, at: int, words: str) -> str:
    return text[max(0, at - _CONTEXT) : at + len(words) + _CONTEXT]


def amended_clauses(mirror: Mirror, found: Found) -> list[str]:
    """The cites of the clauses that it amended. Empty for anything but a 改正通達."""
    if not isinstance(found, FoundDocument) or not found.document.doc_type.source.amends:
        return []
    amended = clauses_amended_by(mirror, found.document, body_of(mirror.store, found.document))
    return [
        ClauseAddress(each.tsutatsu, each.number).cite
        for each in amended
        if find_clauses(mirror.store, each.tsutatsu, each.number)
    ]


def stored_pdf(mirror: Mirror, found: Found, order: int) -> bytes:
    """`order` counts the document's PDFs from 1."""
    pdfs = opened(mirror, found.document).pdfs if isinstance(found, FoundDocument) else []
    if not 0 < order <= len(pdfs):
        raise Refusal(Problem.NO_SUCH_ATTACHMENT, "この文書に、その添付 PDF はありません")
    url = pdfs[order - 1].url
    file = find_file(mirror.store, url)
    if not file or b"%PDF-" not in file.body[:_SIGNATURE_WITHIN]:
        raise Refusal(Problem.NOT_HELD, "この PDF は取得できていません", url=url)
    return file.body
