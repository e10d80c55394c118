"""Keys for comparing a quotation or a caption with a provision's: no punctuation, one spelling of numerals and kana."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cached_property

from legal.cleaning.traced import Rewrite, Traced
from legal.search.folding import OKURIGANA, fold, fold_characters
from legal.text.figures import fold_figures
from legal.text.numerals import parse_amount
from legal.text.patterns import AMOUNT, JOINING_WORDS, KANA_JOINING_WORDS, compiled
from legal.text.sentences import brackets_of, walk

_SPELLINGS = {
    **dict(zip(KANA_JOINING_WORDS, JOINING_WORDS, strict=True)),
    "ただし": "但",
    "但し": "但",
    "すべて": "全て",
    "予め": "あらかじめ",
    "止むを": "やむを",
    "且つ": "かつ",
    "隠ぺい": "隠蔽",
    "補てん": "補填",
    "あて": "宛",
    "之ヲ": "これを",
    "看做": "みな",
    "箇ノ": "個の",
    "ごと": "毎",
    "責め": "責",
    "定め": "定",
    "行なう": "行う",
    "行なつ": "行つ",
    "行なわ": "行わ",
    "基づ": "基",
    "当た": "当",
    "あたり": "当",
    "因り": "より",
    "因る": "よる",
    "因つて": "よつて",
    "其の": "その",
    "此の": "この",
    "出来": "でき",
    "パーセント": "%",
}
_RESPELT = compiled(
    f"(?:100|百)分の(?P<percent>{AMOUNT})|(?P<number>{AMOUNT})(?:[かカケ箇](?=[月年]))?|{'|'.join(_SPELLINGS)}"
)
_DROPPED = compiled(
    "[ ,.、・]+|第(?=[0-9])|(?<=当)り"
    "|当該(?=.)|そ(?=の)|[のノ]|(?<=的)な|を(?=[さしす])|"
    + "|".join(f"(?<={stem}){kana}" for stem, kana in OKURIGANA.items())
)
_NUMBER_MARK = compiled("([,.、・])")
# Old statutes are in katakana with no voicing marks, and are often quoted in today's kana.
_KANA = {
    code: unicodedata.normalize("NFD", chr(code if code < 0x30A0 else code - 0x60))[0]
    for code in (*range(0x3041, 0x3097), *range(0x30A1, 0x30F7))
} | {ord(old): new for old, new in zip("ゐゑヰヱふへひフヘヒ", "いえいえうえいうえい", strict=True)}
_NOT_TELLING = compiled("[ ぁ-ゖ等]|及|又|並")
_SHORTEST = 2
_SHORTEST_PART = 4


def key_of(traced: Traced) -> Traced:
    key = Traced(_folded(traced.text), traced.origins).replaced(_RESPELT, _respelt).reduced(_DROPPED)
    return Traced(key.text.translate(_KANA), key.origins)


def plain_key(text: str) -> str:
    """The text of `key_of`, made much faster because it keeps no offsets."""
    return _DROPPED.sub("", _RESPELT.sub(_respelt, _folded(text))).translate(_KANA)


def _folded(text: str) -> str:
    """The marks inside numbers must outlast the folding, which makes spaces of all punctuation."""
    parts = _NUMBER_MARK.split(fold_figures(text))
    parts[::2] = map(fold_characters, parts[::2])
    return "".join(parts)


def _respelt(match: re.Match[str]) -> str:
    if number := match["percent"] or match["number"]:
        value = parse_amount(number)
        written = str(value) if value.denominator == 1 else f"{float(value)}".replace(".", "点")
        return f"{written}%" if match["percent"] else written
    return _SPELLINGS[match[0]]


def layers_of(traced: Traced) -> Iterator[Traced]:
    """Each 括弧書き without those inside it, and last the text without any."""
    asides = [each for each in walk(brackets_of(traced.text, across_lines=True)) if not each.is_quote]
    openings = {each.start for each in asides}
    open_layers, position = [Rewrite(traced)], 0
    for mark in sorted([*openings, *(each.end - 1 for each in asides)]):
        open_layers[-1].keep(position, mark)
        position = mark + 1
        if mark in openings:
            open_layers.append(Rewrite(traced))
        else:
            yield open_layers.pop().result()
    open_layers[0].keep(position, len(traced.text))
    yield open_layers[0].result()


def caption_key(caption: str) -> str:
    return _NOT_TELLING.sub("", fold(caption))


def is_abridged(written: str, actual: str) -> bool:
    """Whether `written` is the caption, a part of it, or it with words left out or added."""
    short, long = sorted((caption_key(written), caption_key(actual)), key=len)
    rest = iter(long)
    return len(short) >= min(_SHORTEST, len(long)) and all(character in rest for character in short)


def is_fair_label(written: str, caption: str, opening: str) -> bool:
    """Whether most of it is in the provision's caption, and all of it in the words of its first 項."""
    key, own = caption_key(written), caption_key(caption)
    half = len(key) // 2 + 1
    return any(key[at : at + half] in own for at in range(len(key) - half + 1)) and key in caption_key(
        opening
    )


class Captions:
    """The captions of one law's 条, or of one 通達's clauses."""

    def __init__(self, by_number: dict[str, str]) -> None:
        self.by_number = by_number

    @cached_property
    def _first_with_key(self) -> dict[str, str]:
        numbers: dict[str, str] = {}
        for number, caption in self.by_number.items():
            numbers.setdefault(caption_key(caption), number)
        return numbers

    def owner_of(self, written: str, actual: str) -> str | None:
        """The provision whose caption was written in place of `actual`."""
        key, own = caption_key(written), caption_key(actual)
        rest = iter(own)
        if len(key) < _SHORTEST or all(character in rest for character in key):
            return None
        if exact := self._first_with_key.get(key):
            return exact
        if len(key) < _SHORTEST_PART or (own and own in key):
            return None
        return next((number for other, number in self._first_with_key.items() if key in other), None)
