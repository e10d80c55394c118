"""The numbers of a provision in everyday text, which drops 第 and has digits, spaces and marks for units."""

import re

from legal.citations.patterns import IROHA_MARK, PART, QUANTITY, RANGE_WORD
from legal.text.folding import fold_width
from legal.text.patterns import (
    ARABIC_NUMBER,
    CIRCLED_NUMBERS,
    IROHA_LETTERS,
    KANJI_DIGITS,
    KANJI_NUMBER,
    KANJI_NUMERALS,
    NUMBER,
    ROMAN_NUMBERS,
    TYPED_JOINT,
)

_OTHER_CIRCLED = ("➀➁➂➃➄➅➆➇➈➉", "❶❷❸❹❺❻❼❽❾❿", "➊➋➌➍➎➏➐➑➒➓")
_TYPED = str.maketrans("()«»≪≫『』｢｣\xa0\t\u2003\u200b･，．＆／：", "（）《》《》「」「」    ・，.&/:") | {
    ord(other): CIRCLED_NUMBERS[place] for run in _OTHER_CIRCLED for place, other in enumerate(run)
}
_TYPED |= str.maketrans("·∙⋅‧", "・・・・")

_ARTICLE, _PARAGRAPH, _ITEM = "条(?![件例約])", "項(?!目)", "号(?![車室機館棟線店証])"
_UNIT = f"(?:条(?![件例約文理])|{_PARAGRAPH}|{_ITEM})"
_BELOW_IROHA = f"の?（(?:[0-9]{{1,2}}|[ivxⅰ-ⅹ]{{1,4}}|[{IROHA_LETTERS}])）"
_SUBITEM = f"(?:(?:(?<=号)の)?(?P<subitem>{IROHA_MARK}(?:{_BELOW_IROHA}){{0,9}}))?"
_PART = f"(?:(?:(?<=[条項号])の)?{PART})?"
# A 項 with no unit: the 国税庁's ②, a typed (2), or a lawyer's Ⅱ, after which a circled number is a 号.
_MARKED_PARAGRAPH = (
    f" ?(?P<circled>[{CIRCLED_NUMBERS}])|（(?P<bracketed>[0-9]{{1,2}})）"
    f"| ?(?P<roman>[{ROMAN_NUMBERS}]|(?:I{{1,3}}|IV|VI{{0,3}}|IX)(?![A-Za-z]))(?P<circled_item>[{CIRCLED_NUMBERS}])?"
)
_TYPED_ROMAN = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_BRANCHES = (
    f"(?: ?[のノ之] ?(?!(?:一|1)(?![0-9{KANJI_NUMERALS}])){NUMBER}"
    f"(?!{QUANTITY}|(?!条){_UNIT})){{0,5}}"  # 22条の2項 is a 項
)
# ③二三 is two 号, since the 国税庁 writes 23 as 二十三.
_ONE_ITEM = (
    f"(?:一(?=[{KANJI_DIGITS[2:]}]{{1,3}}+(?![十百〇]))"
    f"|[{KANJI_DIGITS[2:-1]}](?=[{KANJI_DIGITS[3:]}]{{1,3}}+(?![十百〇]))|{KANJI_NUMBER})"
)
_EARLY_BRANCHES = f"(?:[のノ]{NUMBER}){{0,3}}"  # 57の2条, for 57条の2
RELATIVE = (
    f"同条項|同条の?同[項号]|同項の?同号|(?:同|本|[前次](?:各|{NUMBER})?){_UNIT}|[同前次][編章節款]|同表"
)
APPENDIX = f"別表(?: ?第? ?{NUMBER}(?!号){_BRANCHES})?"
# 22-2 is 第22条の2 to some and 第22条第2項 to others.
HYPHENATED = f"(?:-[0-9]{{1,2}}+){{1,3}}+(?!{_UNIT}|{QUANTITY})"
BETWEEN = f"(?:まで)?(?:の規定(?=[及又並若]))? *(?:{RANGE_WORD}|(?:{TYPED_JOINT}|[、,，・/とや]){{1,2}}) *"
# Article 22-2(1), or Art. 22, paragraph 2, item 1, as the official translations have it.
ENGLISH_START = r"Art(?:icle|\.) ?(?=[0-9])"
ENGLISH = (
    f"{ENGLISH_START}(?P<article>[0-9]{{1,4}}(?:-[0-9]{{1,2}}){{0,3}})"
    r"(?:(?:,? [Pp]ara(?:graph|\.) ?（?| ?（)(?P<paragraph>[0-9]{1,3})）?)?(?:,? [Ii]tem (?P<item>[0-9]{1,3}))?"
)
FORMAL_START = (
    f"第 ?{NUMBER}|[附付]則|{RELATIVE}|別表|(?<![0-9{KANJI_NUMERALS}]){NUMBER}{_EARLY_BRANCHES} ?[条項号]"
)


def fold_citations(text: str) -> str:
    """One form of each letter, digit and mark. It maps one character to one, so that offsets hold."""
    return fold_width(text).translate(_TYPED)


def _unit(unit: str) -> str:
    """The unit itself, or the one that ends its list: the 1 of 1、2項."""
    return f"(?: ?{unit}|(?=(?:[、・，~]{ARABIC_NUMBER}){{1,5}}{unit}))"


_WITHIN = f"(?:(?<=[条項0-9{KANJI_NUMERALS}])の)? ?(?:第 ?)?"
FORMAL = (
    f"(?:(?P<relative>{RELATIVE})|(?P<appendix>{APPENDIX}))?"
    f"(?P<division>(?:第{NUMBER}[編章節款目]{_BRANCHES}){{0,5}})"
    f"(?:(?:第 ?)?(?P<article>{NUMBER}{_EARLY_BRANCHES}{_unit(_ARTICLE)}{_BRANCHES}))?"
    f"(?:{_WITHIN}(?P<paragraph>{NUMBER}){_unit(_PARAGRAPH)}(?:(?:本文|ただし書|[前後]段)(?=第?{NUMBER}号))?"
    f"|(?<![項号表])(?:{_MARKED_PARAGRAPH})(?:(?P<bare_item>{_ONE_ITEM}{_BRANCHES})(?!(?![{KANJI_DIGITS[2:]}])[一-鿿]))?)?"
    f"(?:{_WITHIN}(?P<item>{NUMBER}{_EARLY_BRANCHES}{_unit(_ITEM)}{_BRANCHES}))?"
    f"{_SUBITEM}{_PART}"
)
_DIGIT_BRANCHES = f"(?:の{ARABIC_NUMBER}(?!{QUANTITY}|{_PARAGRAPH})){{0,5}}"
_KANJI_ITEM = f"(?P<item>{_ONE_ITEM}(?:の{NUMBER}){{0,3}})(?!{QUANTITY}|[条項定括律切時体連致環旦応覧])号?"
_ITEM_AFTER_A_MARK = (
    f"(?<=[{CIRCLED_NUMBERS}])[0-9]{{1,2}}+{_DIGIT_BRANCHES}(?=[、，,）。\\n]|$|{IROHA_MARK})"
)
# 22②一イ, or what is left of it in a list: ③, 二.
SHORTHAND = (
    f"(?:(?P<article>{ARABIC_NUMBER}(?! ?[条項号]|{QUANTITY}){_DIGIT_BRANCHES})(?! ?条))?"
    f"(?:{_MARKED_PARAGRAPH}|(?:の第?|第)(?P<spelled>{ARABIC_NUMBER})項)?"
    f"(?:{_KANJI_ITEM}|第?(?P<spelled_item>{ARABIC_NUMBER}号{_DIGIT_BRANCHES}|{_ITEM_AFTER_A_MARK}))?{_SUBITEM}{_PART}"
)


def marked_numbers(match: re.Match[str]) -> tuple[str | None, str | None]:
    """The 項 and 号 that `_MARKED_PARAGRAPH` matched."""

    def number(group: str, marks: str) -> str | None:
        mark = match[group]
        return str((marks.index(mark) if mark in marks else _TYPED_ROMAN.index(mark)) + 1) if mark else None

    paragraph = number("circled", CIRCLED_NUMBERS) or number("roman", ROMAN_NUMBERS) or match["bracketed"]
    return paragraph, number("circled_item", CIRCLED_NUMBERS)
