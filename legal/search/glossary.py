"""Words of the trade, and the wordings that statutes and 通達 use for them."""

import re
from functools import cache
from typing import NamedTuple

from legal.data import data_table
from legal.search.folding import fold, modernised

_WHOLE_RUNS = ("a-z", "ァ-ヺー", "0-9")  # パート is not in デパート, nor 2割 in 12割


class Gloss(NamedTuple):
    trade_word: str
    wordings: tuple[str, ...]  # any one will do; of one with spaces, all its words
    alike: tuple[str, ...] = ()  # the words that share its entry


def split_at_glosses(folded: str) -> list[tuple[str, Gloss | None]]:
    """The text in pieces, each trade word with its gloss."""
    glosses, pattern = _glossary("glossary.toml")
    return [
        (piece, glosses[piece] if order % 2 else None) for order, piece in enumerate(pattern.split(folded))
    ]


def in_usual_spelling(text: str) -> str:
    """Folded, with 相續 and そうぞく as 相続."""
    glosses, pattern = _glossary("kana_words.toml")
    return pattern.sub(lambda word: glosses[word[0]].wordings[0], fold(modernised(text)))


def lay_wordings(folded: str) -> list[str]:
    """The statutes' words near the everyday ones in a text."""
    glosses, pattern = _glossary("lay_words.toml")
    return list(dict.fromkeys(each for word in pattern.findall(folded) for each in glosses[word].wordings))


def lay_synonyms(folded: str) -> list[tuple[str, ...]]:
    """For each everyday word in a text, all the words of its entry, folded."""
    glosses, pattern = _glossary("lay_words.toml")
    entries = (glosses[word] for word in pattern.findall(folded))
    return list(dict.fromkeys(tuple(map(fold, (*each.alike, *each.wordings))) for each in entries))


@cache
def _glossary(file_name: str) -> tuple[dict[str, Gloss], re.Pattern[str]]:
    glosses = {
        fold(trade_word): Gloss(trade_word, tuple(wordings.split("|")), tuple(trade_words.split("|")))
        for field_of_law in data_table(file_name).values()
        for trade_words, wordings in field_of_law.items()
        for trade_word in trade_words.split("|")
    }
    longest_first = sorted(glosses, key=len, reverse=True)
    return glosses, re.compile(f"({'|'.join(map(_standing_whole, longest_first))})")


def _standing_whole(word: str) -> str:
    before = "".join(f"(?<![{run}])" for run in _WHOLE_RUNS if re.match(f"[{run}]", word[0]))
    after = "".join(f"(?![{run}])" for run in _WHOLE_RUNS if re.match(f"[{run}]", word[-1]))
    return before + re.escape(word) + after
