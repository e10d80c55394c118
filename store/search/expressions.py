"""Terms as FTS5 expressions. Only folded letters and digits reach a phrase, so no input can be syntax."""

from collections.abc import Iterable

from legal.search_query import Term, is_kanji
from legal.search_text import token_character


def phrase(word: str) -> str:
    """Matches wherever the folded text holds `word`."""
    runs = ["".join(map(token_character, run)) for run in word.split()]
    tokens = [run[at : at + 2] for run in runs for at in range(len(run))]
    return f'"{" ".join(tokens)}" *' if len(runs[-1]) == 1 else f'"{" ".join(tokens[:-1])}"'


def _joined(operator: str, parts: Iterable[str]) -> str:
    return f"({f' {operator} '.join(dict.fromkeys(parts))})"


def strict(terms: list[Term], *, particles: bool = True) -> str:
    """Every term, in one of its wordings."""
    readings = (term.with_particles() if particles else term.readings for term in terms)
    return _joined(
        "AND", (_joined("OR", (_joined("AND", map(phrase, each)) for each in of)) for of in readings)
    )


def in_label(terms: list[Term], column: str) -> str:
    """Some term whole in a caption or title."""
    return f"{column} : {_joined('OR', (strict([term]) for term in terms))}"


def loose(terms: list[Term], column: str) -> str | None:
    """Every term, though a compound may lie in pieces, with some piece in the caption or title."""
    telling = [term for term in terms if term.in_pieces and not term.is_filler]
    words = [word for term in telling for reading in term.in_pieces for word in reading]
    pairs = [phrase(word[at : at + 2]) for word in words for at in range(len(word) - 1)]
    if not pairs or len(pairs) > 120:
        return None
    each_term = (_joined("OR", (_joined("AND", map(_scattered, r)) for r in t.in_pieces)) for t in telling)
    return f"{_joined('AND', each_term)} AND {column} : {_joined('OR', pairs)}"


def _scattered(word: str) -> str:
    """With no dictionary to split 仕入税額控除: each kanji must occur beside one of its two neighbours."""
    if len(word) < 4 or not is_kanji(word):
        return phrase(word)
    pairs = [phrase(word[at : at + 2]) for at in range(len(word) - 1)]
    return _joined("AND", (_joined("OR", pairs[max(0, at - 1) : at + 1]) for at in range(len(word))))
