"""The citations in a memo, a 通達 or any other text that is not a statute."""

from collections.abc import Mapping
from typing import NamedTuple

from legal.citations.everyday.authorities import find_authorities
from legal.citations.everyday.clauses import ClauseFinder
from legal.citations.everyday.context import LawContext
from legal.citations.everyday.find import ProvisionFinder
from legal.citations.everyday.judgments import case_numbers
from legal.citations.everyday.name_ends import NameEnds
from legal.citations.everyday.names import EverydayNamer
from legal.citations.everyday.own import OwnReference
from legal.citations.everyday.prose_index import ProseIndex
from legal.citations.everyday.resolve import EverydayResolver
from legal.citations.models import Citation, Library, StatuteCitation
from legal.guidance.tsutatsu import Tsutatsu
from legal.text.sentences import blanked

_BLANK = "〓"  # no pattern of the grammar matches it


class Prose(NamedTuple):
    citations: list[Citation]  # in text order
    own_references: list[OwnReference]


def read_prose(
    text: str,
    library: Library,
    short_names: Mapping[str, str] | None = None,
    tsutatsu: Tsutatsu | None = None,
) -> Prose:
    """`short_names` gives the titles that a bare 法, 令 and 規則 stand for, and `tsutatsu` what 基通 does.

    Each kind is read in turn and then blanked, so that the 9号 of 民集58巻9号 is no statute's.
    """
    index = ProseIndex(text)
    text = index.text
    name_ends = NameEnds(index)
    authorities = find_authorities(text)
    text = blanked(text, [*((each.start, each.end) for each in authorities), *case_numbers(text)], _BLANK)
    clauses = ClauseFinder(text, index, name_ends, tsutatsu)
    clauses.find()
    text = blanked(text, clauses.numbers, _BLANK)
    context = LawContext(text, index, name_ends, EverydayNamer(library, short_names or {}))
    resolver = EverydayResolver(text, index, context, ProvisionFinder(text, index, name_ends).find())
    provisions = resolver.resolve()
    clauses.name_by_law(context.mentions)
    identified = blanked(text, clauses.identified, "\0")
    citations: list[Citation] = [
        *filter(_is_a_citation, provisions),
        *clauses.citations,
        *(each for each in authorities if identified[each.start] != "\0"),
    ]
    return Prose(sorted(citations, key=lambda each: each.start), resolver.own_references)


def citations_in_prose(
    text: str,
    library: Library,
    short_names: Mapping[str, str] | None = None,
    tsutatsu: Tsutatsu | None = None,
) -> list[Citation]:
    return read_prose(text, library, short_names, tsutatsu).citations


def _is_a_citation(citation: StatuteCitation) -> bool:
    written = citation.written
    numbers = written.numbers
    if written.is_law_alone:  # only its number can be checked
        return bool(written.law_num)
    if numbers.article or numbers.paragraph or numbers.item or numbers.subitem or written.unreadable:
        return True
    return bool(
        numbers.appendix or (numbers.division and citation.name) or written.relative[-1:] in tuple("条項号")
    )
