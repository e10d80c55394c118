"""Words of the trade, and the wordings that statutes and 通達 use for them."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from legal.data import data_table
from legal.search.folding import fold, modernised
from legal.text.patterns import compiled

_INSIDE_A_RUN = compiled("[a-z]{2}|[ァ-ヺー]{2}|[0-9]{2}")  # パート is not in デパート, nor 2割 in 12割


class Gloss(NamedTuple):
    trade_word: str
    wordings: tuple[str, ...]  # any one will do; of one with spaces, all its words
    alike: tuple[str, ...] = ()  # the words that share its entry


def split_at_glosses(folded: str) -> list[tuple[str, Gloss | None]]:
    """The text in pieces, each trade word with its gloss."""
    return list(_pieces("glossary.toml", folded))


def in_usual_spelling(text: str) -> str:
    """Folded, with 相續 and そうぞく as 相続."""
    pieces = _pieces("kana_words.toml", fold(modernised(text)))
    return "".join(gloss.wordings[0] if gloss else piece for piece, gloss in pieces)


def lay_wordings(folded: str) -> list[str]:
    """The statutes' words near the everyday ones in a text."""
    return list(dict.fromkeys(each for gloss in _lay_glosses(folded) for each in gloss.wordings))


def lay_synonyms(folded: str) -> list[tuple[str, ...]]:
    """For each everyday word in a text, all the words of its entry, folded."""
    entries = _lay_glosses(folded)
    return list(dict.fromkeys(tuple(map(fold, (*each.alike, *each.wordings))) for each in entries))


def _lay_glosses(folded: str) -> list[Gloss]:
    return [gloss for _, gloss in _pieces("lay_words.toml", folded) if gloss]


def _pieces(file_name: str, folded: str) -> Iterator[tuple[str, Gloss | None]]:
    """By turns, what lies between words and the longest word that starts there.

    A pattern of all the words would do the same, but takes longer to compile than a first search to run.
    """
    by_initial, done = _glossary(file_name), 0
    for at, initial in enumerate(folded):
        for word, gloss in by_initial.get(initial, ()):
            end = at + len(word)
            if at >= done and folded.startswith(word, at) and _is_edge(folded, at) and _is_edge(folded, end):
                yield folded[done:at], None
                yield word, gloss
                done = end
    yield folded[done:], None


def _is_edge(folded: str, at: int) -> bool:
    return not (at and _INSIDE_A_RUN.match(folded, at - 1))


@cache
def _glossary(file_name: str) -> dict[str, list[tuple[str, Gloss]]]:
    """The folded words by their first character, the longest first."""
    glosses = {
        fold(trade_word): Gloss(trade_word, tuple(wordings.split("|")), tuple(trade_words.split("|")))
        for field_of_law in data_table(file_name).values()
        for trade_words, wordings in field_of_law.items()
        for trade_word in trade_words.split("|")
    }
    by_initial: dict[str, list[tuple[str, Gloss]]] = {}
    for word in sorted(glosses, key=len, reverse=True):
        by_initial.setdefault(word[0], []).append((word, glosses[word]))
    return by_initial
