"""What a search tells besides its hits."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from legal.search.glossary import Gloss
from legal.search.query import Term

_MOST_TERMS_TO_DROP_FROM = 6  # each costs a search


class Relaxation(NamedTuple):
    dropped: str  # a term as typed
    hits: int


def relaxations(terms: list[Term], count: Callable[[list[Term]], int]) -> list[Relaxation]:
    """For a search with no hits: those that have some with one term left out, the narrowest first."""
    if not 1 < len(terms) <= _MOST_TERMS_TO_DROP_FROM:
        return []
    tried = (Relaxation(term.typed, count([each for each in terms if each is not term])) for term in terms)
    return sorted((each for each in tried if each.hits), key=lambda each: each.hits)


def glossary_notes(glosses: Iterable[Gloss]) -> list[str]:
    return [
        f"用語集により「{gloss.trade_word}」を「{'」「'.join(gloss.wordings)}」とも読み替えて検索しました"
        for gloss in dict.fromkeys(glosses)
    ]
