"""What a person typed, as the wordings that a text may use for it."""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import cached_property

from legal.search.amounts import spellings
from legal.search.folding import OKURIGANA, fold
from legal.search.glossary import Gloss, split_at_glosses

MAX_TERMS = 12
MAX_TERM_LENGTH = 200
_SEPARATORS = re.compile(r"[\s\"*:()“”「」『』、。]+")
_HALF_WIDTH_KANA = re.compile("[ｦ-ﾟ]+")
_LINKING = re.compile(
    "について|における|に関する|に対する|に係る|による|とは$|した|する|(?<![ぁ-ゖ])[のをにがはとでへ](?![ぁ-ゖ])| "
)
_OF_ANY_SUBJECT = re.compile("等|及び|要件|意義")
_INNER_PARTICLE = re.compile("(?<=[一-鿿]{2})の(?=[一-鿿]{2})")
_KANJI = re.compile("[一-鿿]*")
_FILLERS = frozenset(
    ["制度", "要件", "方法", "条文", "規定", "根拠", "内容", "意味", "場合", "取扱", "仕組", "条件"]
)
_LONGEST_COMPOUND = 8
_MOST_READINGS = 12

Reading = tuple[str, ...]  # folded words, all of which a text must hold


@dataclass
class Term:
    typed: str
    readings: list[Reading]  # any one will do; the first is the term itself
    glosses: list[Gloss] = field(default_factory=list)  # of the trade words in it
    _seen: dict[str, tuple[float, int]] = field(default_factory=dict)

    @property
    def is_filler(self) -> bool:
        return self.readings[0][0] in _FILLERS

    @cached_property
    def with_particles(self) -> list[Reading]:
        """Its readings, and 解雇の予告 for 解雇予告 or the reverse."""
        word = self.readings[0][0]
        cuts = range(2, len(word) - 1) if len(word) <= _LONGEST_COMPOUND and is_kanji(word) else ()
        added = [(f"{word[:cut]}の{word[cut:]}",) for cut in cuts]
        return list(dict.fromkeys([*self.readings, (_INNER_PARTICLE.sub("", word),), *added]))

    @cached_property
    def in_pieces(self) -> list[Reading]:
        """Its readings without the words that only link: 役員給与 and 損金 for 役員給与の損金."""
        pieces = (
            tuple(piece for word in reading for piece in _LINKING.split(word) if piece)
            for reading in self.readings
        )
        return list(
            dict.fromkeys(
                tuple(piece for piece in each if piece not in _FILLERS) or each for each in pieces if each
            )
        )

    def coverage(self, folded: str) -> tuple[float, int]:
        """How much of it a caption or title holds, by its best reading: as a share, and in characters."""
        best = self._seen.get(folded)
        if best is None:
            best = (0.0, 0)
            for length, pairs in self._pairs:
                covered = 0
                for pair, characters in pairs:
                    if pair in folded:
                        covered |= characters
                if covered:
                    best = max(best, (covered.bit_count() / length, covered.bit_count()))
            self._seen[folded] = best
        return best

    @cached_property
    def _pairs(self) -> list[tuple[int, list[tuple[str, int]]]]:
        """Of each reading, its length and its pairs of characters, each with a bit for each place that it covers."""
        readings = []
        for reading in self.in_pieces:
            length, pairs = 0, []
            for word in reading:
                if len(word) == 1:
                    pairs.append((word, 0b1 << length))
                pairs += [(pair, 0b11 << length + at) for at, pair in enumerate(pairs_of(word))]
                length += len(word)
            readings.append((length, pairs))
        return readings


def pairs_of(word: str) -> list[str]:
    return [word[at : at + 2] for at in range(len(word) - 1)]


def telling(folded: str) -> str:
    """A caption without the words that only link, or that any subject takes."""
    return _OF_ANY_SUBJECT.sub("", _LINKING.sub("", folded))


def is_kanji(word: str) -> bool:
    return _KANJI.fullmatch(word) is not None


def as_typed(text: str) -> str:
    """With the characters that are typed as two, such as ｶﾞ, as one."""
    composed = unicodedata.normalize("NFC", text).replace("（", "(").replace("）", ")")
    return _HALF_WIDTH_KANA.sub(lambda kana: unicodedata.normalize("NFKC", kana[0]), composed)


def split_terms(keyword: str) -> list[str]:
    """Terms as typed. One with nothing but punctuation is none."""
    return list(dict.fromkeys(typed for typed in _SEPARATORS.split(as_typed(keyword)) if fold(typed).strip()))


def term_of(typed: str, *, expand: bool = True) -> Term:
    word = " ".join(fold(typed).split())
    term = Term(typed, [(word,)])
    if expand:
        # In the text its first kana may be okurigana, which folding drops: しの請求 in 取消しの請求.
        term.readings += [(stem + word[1:],) for stem, kana in OKURIGANA.items() if word[:1] == kana != word]
        term.readings += [(spelled,) for spelled in spellings(word)[1:]]
        pieces = split_at_glosses(word)
        term.glosses = list(dict.fromkeys(gloss for _, gloss in pieces if gloss))
        if term.glosses:
            term.readings += _glossed(word, pieces)
        if len(word) > 2 and word.endswith("罪"):  # the code calls 詐欺罪 only 詐欺
            term.readings.append((word[:-1],))
    return term


def _glossed(word: str, pieces: list[tuple[str, Gloss | None]]) -> list[Reading]:
    readings: list[Reading] = [()]
    for piece, gloss in pieces:
        if gloss:
            choices = [tuple(fold(each).split()) for each in gloss.wordings]
            if piece != word:
                choices.append((piece,))
        else:
            choices = [
                tuple(each for each in _LINKING.split(piece) if len(each) > 1 and each not in _FILLERS)
            ]
        readings = [reading + choice for reading in readings for choice in choices][:_MOST_READINGS]
    return readings
