"""A question in sentences, as the words by which an index can be asked."""

import re
from dataclasses import dataclass

from legal.glossary import Gloss, split_at_glosses
from legal.search_query import MAX_TERM_LENGTH, MAX_TERMS, as_typed, pairs_of, split_terms
from legal.search_text import fold

_SENTENCE = re.compile(
    "[?？。]|(?:ます|です|でしょう|だろう|する|なる|ある|いる|れる|きる|ない|いい|よい|たい|の)か|"
    "たい|たら|[れけせえ]ば|けど|ので|いつ|いくら|どう|どの|どこ|なぜ|教えて|とき[はにの]|[ぁ-ゖ]には"
)
_WORDS = re.compile("(?P<kanji>[一-鿿々]{2,})|[ァ-ヺー]{2,}|[a-z]{2,}")
_LONGEST_KEYWORD = 24
_LONGEST_COMPOUND = 12


@dataclass(frozen=True)
class Clues:
    """All are folded."""

    pairs: list[str]  # of kanji; and whole words of katakana or Latin letters
    compounds: list[str]  # whole runs of kanji, and the statutes' wordings for trade words
    glosses: list[Gloss]


def is_question(text: str) -> bool:
    """Rather than keywords, which must all match."""
    terms = split_terms(text)
    return (
        len(terms) > MAX_TERMS
        or any(len(term) > _LONGEST_KEYWORD for term in terms)
        or _SENTENCE.search(text) is not None
    )


def clues_of(text: str) -> Clues:
    """With no dictionary to split 仕入税額控除, every pair of its characters is a clue."""
    folded = fold(as_typed(text))
    glosses = list(dict.fromkeys(gloss for _, gloss in split_at_glosses(folded) if gloss))
    wordings = [word for gloss in glosses for wording in gloss.wordings for word in fold(wording).split()]
    pairs, compounds = [], [word for word in wordings if len(word) > 2]
    for match in _WORDS.finditer(" ".join([folded, *wordings])):
        word = match[0][:MAX_TERM_LENGTH]
        pairs += pairs_of(match[0]) if match["kanji"] else [word]
        if match["kanji"] and 2 < len(word) <= _LONGEST_COMPOUND:
            compounds.append(word)
    return Clues(list(dict.fromkeys(pairs)), list(dict.fromkeys(compounds)), glosses)
