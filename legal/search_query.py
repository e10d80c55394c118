"""What a person typed, as the wordings that a text may use for it."""

import re
import tomllib
import unicodedata
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib.resources import files

from legal.amounts import spellings
from legal.search_text import OKURIGANA, fold, fold_characters, pattern_of

MAX_TERMS = 12
MAX_TERM_LENGTH = 200
_SEPARATORS = re.compile(r"[\s\"*:()“”「」『』、。]+")
_HALF_WIDTH_KANA = re.compile("[ｦ-ﾟ]+")
_LINKING = re.compile(
    "について|における|に関する|に対する|に係る|による|とは$|した|する|(?<![ぁ-ゖ])[のをにがはとでへ](?![ぁ-ゖ])| "
)
_FILLERS = frozenset(
    ["制度", "要件", "方法", "条文", "規定", "根拠", "内容", "意味", "場合", "取扱", "仕組", "条件"]
)
_LONGEST_COMPOUND = 8

Reading = tuple[str, ...]  # folded words, all of which a text must hold


@dataclass
class Term:
    typed: str
    readings: list[Reading]  # any one will do; the first is the term itself
    glossed: dict[str, list[str]] = field(
        default_factory=dict
    )  # trade words in it, and what was read for them
    _seen: dict[str, tuple[float, int]] = field(default_factory=dict)

    @property
    def is_filler(self) -> bool:
        return self.readings[0][0] in _FILLERS

    def with_particles(self) -> list[Reading]:
        """Its readings, and 解雇の予告 for 解雇予告 or the reverse."""
        word = self.readings[0][0]
        cuts = range(2, len(word) - 1) if len(word) <= _LONGEST_COMPOUND and is_kanji(word) else ()
        joined = re.sub("(?<=[一-鿿]{2})の(?=[一-鿿]{2})", "", word)
        added = [(f"{word[:cut]}の{word[cut:]}",) for cut in cuts]
        return list(dict.fromkeys([*self.readings, (joined,), *added]))

    @cached_property
    def in_pieces(self) -> list[Reading]:
        """Its readings without the words that only link: 役員給与 and 損金 for 役員給与の損金."""
        pieces = (
            tuple(p for word in reading for p in _LINKING.split(word) if p) for reading in self.readings
        )
        return list(
            dict.fromkeys(tuple(p for p in each if p not in _FILLERS) or each for each in pieces if each)
        )

    def coverage(self, folded: str) -> float:
        """The share of it that a caption or title holds, by its best reading."""
        return self._best_in(folded)[0]

    def length_in(self, folded: str) -> int:
        return self._best_in(folded)[1]

    def _best_in(self, folded: str) -> tuple[float, int]:
        if folded not in self._seen:
            counts = (
                (sum(_covered(word, folded) for word in each), sum(map(len, each))) for each in self.in_pieces
            )
            self._seen[folded] = max(((count / length, count) for count, length in counts), default=(0, 0))
        return self._seen[folded]


def telling(folded: str) -> str:
    """A caption without the words that only link, or that any subject takes."""
    return re.sub("等|及び|要件|意義", "", _LINKING.sub("", folded))


def is_kanji(word: str) -> bool:
    return all("一" <= character <= "鿿" for character in word)


def _covered(word: str, text: str) -> int:
    if word in text:
        return len(word)
    starts = [place for place in range(len(word) - 1) if word[place : place + 2] in text]
    return len({*starts, *(place + 1 for place in starts)})


def split_terms(keyword: str) -> list[str]:
    """Terms as typed. One with nothing but punctuation is none."""
    composed = unicodedata.normalize("NFC", keyword).replace("（", "(").replace("）", ")")
    widened = _HALF_WIDTH_KANA.sub(lambda kana: unicodedata.normalize("NFKC", kana[0]), composed)
    return list(dict.fromkeys(typed for typed in _SEPARATORS.split(widened) if fold(typed).strip()))


def term_of(typed: str, *, expand: bool = True) -> Term:
    word = " ".join(fold(typed).split())
    term = Term(typed, [(word,)])
    if expand:
        # In the text its first kana may be okurigana, which folding drops: しの請求 in 取消しの請求.
        term.readings += [(stem + word[1:],) for stem, kana in OKURIGANA.items() if word[:1] == kana != word]
        term.readings += [(spelled,) for spelled in spellings(word)[1:]]
        term.readings += _glossed(word, term)
        if len(word) > 2 and word.endswith("罪"):  # the code calls 詐欺罪 only 詐欺
            term.readings.append((word[:-1],))
    return term


def _glossed(word: str, term: Term) -> list[Reading]:
    glossary, pattern = _glossary()
    pieces = pattern.split(word)
    readings: list[Reading] = [()]
    for place, piece in enumerate(pieces):
        if place % 2:
            trade_word, wordings = glossary[piece]
            term.glossed[trade_word] = wordings
            choices = [tuple(fold(each).split()) for each in wordings] + [(piece,)] * (piece != word)
        else:
            choices = [tuple(p for p in _LINKING.split(piece) if len(p) > 1 and p not in _FILLERS)]
        readings = [reading + choice for reading in readings for choice in choices][:12]
    return readings if term.glossed else []


@cache
def _glossary() -> tuple[dict[str, tuple[str, list[str]]], re.Pattern[str]]:
    table = tomllib.loads(files("legal").joinpath("data", "glossary.toml").read_text(encoding="utf-8"))
    entries = {
        fold(trade_word): (trade_word, wordings.split("|"))
        for field_of_law in table.values()
        for trade_words, wordings in field_of_law.items()
        for trade_word in trade_words.split("|")
    }
    # A word in kana or Latin letters must stand whole: パート is not in デパート.
    guards = {"a-z": "[a-z]", "ァ-ヺー": "[ァ-ヺー]"}
    alternatives = []
    for key in sorted(entries, key=len, reverse=True):
        before = "".join(f"(?<![{kind}])" for kind, letter in guards.items() if re.match(letter, key[0]))
        after = "".join(f"(?![{kind}])" for kind, letter in guards.items() if re.match(letter, key[-1]))
        alternatives.append(before + re.escape(key) + after)
    return entries, re.compile(f"({'|'.join(alternatives)})")


def snippet_of(text: str, terms: list[Term], context: int) -> str:
    """The text around the first match, in its own spelling, with matches in <b>."""
    flat = " ".join(text.split())
    folded = fold_characters(flat)
    whole = {word for term in terms for reading in term.with_particles() for word in reading}
    parts = {
        word[at : at + 2] for word in whole for at in range(len(word) - 1) if is_kanji(word[at : at + 2])
    }
    for words in filter(None, (whole, parts)):
        pattern = re.compile(f"(?:{'|'.join(map(pattern_of, sorted(words, key=len, reverse=True)))})")
        if first := pattern.search(folded):
            break
    else:
        return flat[: 2 * context] + (" … " if len(flat) > 2 * context else "")
    position = start = max(0, first.start() - context)
    end, out = first.end() + context, [" … "] * bool(start)
    for match in pattern.finditer(folded, start):
        if match.start() >= end:
            break
        out += [flat[position : match.start()], f"<b>{flat[match.start() : match.end()]}</b>"]
        position = match.end()
    out += [flat[position:end], " … " * (max(position, end) < len(flat))]
    return "".join(out).replace("</b><b>", "")
