"""Terms as FTS5 expressions. Only folded letters and digits reach a phrase, so no input can be syntax."""

from collections.abc import Collection, Iterable
from itertools import pairwise

from legal.search.folding import COMMONEST, token_character
from legal.search.query import Reading, Term, is_kanji, pairs_of
from legal.sources import DocType

_MOST_PAIRS = 120


def phrase(word: str) -> str:
    """Matches wherever the folded text holds `word`."""
    if word in COMMONEST:
        return f'"{COMMONEST[word]}"'
    runs = ["".join(map(token_character, run)) for run in word.split()]
    tokens = [run[at : at + 2] for run in runs for at in range(len(run))]
    return f'"{" ".join(tokens)}" *' if len(runs[-1]) == 1 else f'"{" ".join(tokens[:-1])}"'


def _joined(operator: str, parts: Iterable[str]) -> str:
    return f"({f' {operator} '.join(dict.fromkeys(parts))})"


def any_of(words: Iterable[str]) -> str:
    return _joined("OR", map(phrase, words))


def any_reading(readings: Iterable[Reading]) -> str:
    return _joined("OR", (_joined("AND", map(phrase, each)) for each in readings))


def strict(terms: list[Term]) -> str:
    """Every term, in one of its wordings."""
    return _joined("AND", (any_reading(term.with_particles) for term in terms))


def loose(terms: list[Term], column: str) -> str | None:
    """Every term, though a compound may lie in pieces, with some piece in the caption or title."""
    needed = [term for term in terms if term.in_pieces and not term.is_filler]
    words = [word for term in needed for reading in term.in_pieces for word in reading]
    pairs = [phrase(pair) for word in words for pair in pairs_of(word)]
    is_whole = all(len(term.readings[0][0]) == 2 and len(term.readings) == 1 for term in terms)
    if is_whole or not pairs or len(pairs) > _MOST_PAIRS:
        return None
    each_term = (_joined("OR", (_joined("AND", map(_scattered, r)) for r in t.in_pieces)) for t in needed)
    return f"{_joined('AND', each_term)} AND {column} : {_joined('OR', pairs)}"


def _scattered(word: str) -> str:
    """With no dictionary to split 仕入税額控除: each kanji must occur beside one of its two neighbours.

    The first and the last have only one, and those two pairs account for the kanji next to them too.
    """
    if len(word) < 4 or not is_kanji(word):
        return phrase(word)
    pairs = [phrase(pair) for pair in pairs_of(word)]
    inner = (_joined("OR", both) for both in pairwise(pairs[1:-1]))
    return _joined("AND", [pairs[0], *inner, pairs[-1]])


def kind_token(doc_type: str) -> str:
    return doc_type.replace("-", "")


def of_kinds(doc_types: Collection[DocType]) -> str:
    return f"kind : {_joined('OR', map(kind_token, doc_types))}"


def among(doc_types: Collection[DocType], expression: str) -> str:
    """Only the passages of these kinds."""
    if set(doc_types) == set(DocType):
        return expression
    return f"{of_kinds(doc_types)} AND ({expression})"
