"""The 別表 that answers a question. No guidance votes for one, and BM25 buries a long table."""

from legal.address import LawRef
from legal.law_tree import ProvisionKind
from legal.search.query import Term, term_of
from legal.search.questions import Clues
from legal.search.snippets import Marker
from research.locating import Lack, Locator
from store.search.provisions import labels_of

_LEADING, _MOST_TABLES, _MOST_NOUNS = 30, 12, 6
_LEAST_SUBJECT = 3  # characters: 印紙税, 耐用年数
_LEAST_SHARE, _IN_PIECES = 0.6, 0.9


def with_table(locator: Locator, clues: Clues, ranked: list[int]) -> list[int]:
    """Of a law that leads and whose title has the question's subject, the table that holds its other nouns."""
    if len(clues.nouns) > _MOST_NOUNS:
        return ranked
    shares: dict[int, float] = {}
    titles = {label.law: label.title for label in labels_of(locator.reader, ranked[:_LEADING])}
    for law, title in titles.items():
        others = [noun for noun in clues.nouns if len(noun) < _LEAST_SUBJECT or noun not in title]
        if 0 < len(others) < len(clues.nouns):
            shares |= _shares(locator, law, others)
    best = max(shares, key=shares.__getitem__, default=None)
    if best is None or shares[best] < _LEAST_SHARE:
        return ranked
    place = 1 if shares[best] == 1 else 3
    return list(dict.fromkeys([*ranked[:place], best, *ranked[place:]]))


def _shares(locator: Locator, law: int, nouns: list[str]) -> dict[int, float]:
    """A noun counts by its length, since a short one is in any table."""
    edition = locator.edition(LawRef("", law))
    if isinstance(edition, Lack):
        return {}
    terms = [term_of(noun) for noun in nouns]
    tables = [each for each in edition.of_kind(ProvisionKind.APPENDIX) if not each.suppl_index]
    shares = {}
    for table in tables[:_MOST_TABLES]:
        xml = edition.xml(table).decode()
        held = sum((len(term.typed) - 1) * _share_in(term, xml) for term in terms)
        shares[table.id] = held / sum(len(noun) - 1 for noun in nouns)
    return shares


def _share_in(term: Term, xml: str) -> float:
    return 1 if Marker.of_terms([term]).finds(xml) else _IN_PIECES * term.coverage(xml)[0] ** 2
