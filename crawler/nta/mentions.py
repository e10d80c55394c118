"""The clauses that a 改正通達 names, in its cover letter and in the rows of its tables."""

import re
from collections.abc import Iterator
from functools import cache

from legal.guidance.clause_numbers import (
    ClauseSpan,
    Scheme,
    find_clause_numbers,
    match_clause,
    parse_clause_number,
)
from legal.guidance.documents import ClauseMention
from legal.guidance.pdf_text import PdfText
from legal.guidance.tsutatsu import Tsutatsu, find_tsutatsu, known
from legal.text.folding import fold_width

_ANOTHER_TSUTATSU = "[一-鿿]{2,}(?<!法令解釈)(?<!改正)(?<!基本)(?<!当該)(?<!既往)通達"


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
    """Where a clause's number is a bare count or a 条, only a caption or its place tells it from other numbers."""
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
