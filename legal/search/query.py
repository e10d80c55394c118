"""What a person typed, as the wordings that a text may use for it."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from legal.search.folding import OKURIGANA, fold
from legal.search.glossary import Gloss, split_at_glosses
from legal.text.numerals import parse_number, to_kanji
from legal.text.patterns import KANJI_NUMERALS, compiled

_KANJI_NUMERALS = KANJI_NUMERALS.replace("〇", "")
_BIG = (("兆", 10**12), ("億", 10**8), ("万", 10**4), ("", 1))
_UNIT = "円|年|[かカケ箇]?月|日|週間|時間|人|歳|条|項|号|分の|倍|割|%|パ|平方|メ|キロ|回|親等|以[上下内]|未満"
_GROUP = rf"(?:\d{{1,3}}(?: \d{{3}})+|\d{{1,13}}|[{_KANJI_NUMERALS}]{{1,7}})"  # folding made commas spaces
_NUMBER = compiled(
    rf"(?<![\d-])(?:(?:{_GROUP}千?[兆億万])+{_GROUP}?|{_GROUP}千?(?={_UNIT})|(?:(?<=分の)|(?<=条の)){_GROUP})(?![\d-])"
)
_PIECE = compiled(rf"({_GROUP})(千?)([兆億万]?)")
_MONTHS = compiled(f"(?<=[0-9{_KANJI_NUMERALS}])[かカケ箇]月")


def spellings(folded: str) -> list[str]:
    """`folded` itself, then the same with its numbers in each other style.

    Statutes write 十万円 and 百分の八 where people type 10万円 and 8%.
    """
    found = [folded]
    for style in (_kanji, _in_units, lambda number: _in_units(number, "{}"), _plain):
        found.append(_NUMBER.sub(_respeller(style), folded))
    found.append(re.sub(f"([{_KANJI_NUMERALS}]+)(?:%|パーセント)", r"百分の\1", found[1]))
    found += [_MONTHS.sub(months, each) for each in found[1:3] for months in ("月", "箇月", "か月")]
    return list(dict.fromkeys(found))


def _respeller(style: Callable[[int], str]) -> Callable[[re.Match[str]], str]:
    def respell(match: re.Match[str]) -> str:
        number = 0
        for digits, thousands, unit in _PIECE.findall(match[0]):
            plain = digits.replace(" ", "")
            value = int(plain) if plain.isdecimal() else parse_number(plain)
            if value is None:
                return match[0]
            number += value * (1000 if thousands else 1) * dict(_BIG)[unit]
        return style(number) if 0 < number < 10**16 else match[0]

    return respell


def _groups(number: int) -> list[tuple[int, str]]:
    return [(number // size % 10_000, unit) for unit, size in _BIG if number // size % 10_000]


def _kanji(number: int) -> str:
    return "".join(to_kanji(count) + unit for count, unit in _groups(number))


def _in_units(number: int, form: str = "{:,}") -> str:
    return "".join(form.format(count) + unit for count, unit in _groups(number)).replace(",", " ")


def _plain(number: int) -> str:
    return f"{number:,}".replace(",", " ")


MAX_TERMS = 12
MAX_TERM_LENGTH = 200
_SEPARATORS = compiled(r"[\s\"*:()“”「」『』、。]+")
_HALF_WIDTH_KANA = compiled("[ｦ-ﾟ]+")
# Each alternative starts with a plain character, which lets a scan skip all the others.
_LONE_PARTICLE = "|".join(f"{particle}(?<![ぁ-ゖ].)(?![ぁ-ゖ])" for particle in "のをにがはとでへ")
_LINKING = compiled(f"について|における|に関する|に対する|に係る|による|とは$|した|する|{_LONE_PARTICLE}| ")
_OF_ANY_SUBJECT = compiled("等|及び|要件|意義")
_INNER_PARTICLE = compiled("(?<=[一-鿿]{2})の(?=[一-鿿]{2})")
_KANJI = compiled("[一-鿿]*")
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


def share_in(words: str, text: str) -> float:
    """How much of the words the text has, by pairs of characters."""
    pairs = pairs_of(words) or [words]
    return sum(pair in text for pair in pairs) / len(pairs)


def caption_subject(folded: str) -> str:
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
