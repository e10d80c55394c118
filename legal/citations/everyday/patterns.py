"""Everyday text also drops 第, and has digits and spaces."""

import re
from functools import cache

from legal.citations.patterns import (
    CIRCLED,
    DIGITS,
    JOINING_WORDS,
    KANJI,
    NOT_A_WORD,
    PART,
    QUANTITY,
    ROMAN,
    SUBITEM,
    Grammar,
)

# A 項 with no unit: the 国税庁's ②, a typed (2), or a lawyer's Ⅱ, after which a circled number is a 号.
_MARKED_PARAGRAPH = (
    f" ?(?P<circled>[{CIRCLED}])|（(?P<bracketed>[0-9]{{1,2}})）"
    f"|(?P<roman>[{ROMAN}])(?P<circled_item>[{CIRCLED}])?"
)
# 22-2 is 第22条の2 to some and 第22条第2項 to others.
HYPHENATED = re.compile(f"-[0-9]{{1,2}}+(?!{NOT_A_WORD}|{QUANTITY})")


@cache
def everyday_grammar() -> Grammar:
    number = f"(?:{KANJI}|{DIGITS})"
    not_a_branch = f"{QUANTITY}|(?!条){NOT_A_WORD}"  # 22条の2項 is a 項
    branches = f"(?: ?[のノ之] ?(?!(?:一|1)(?![0-9十百])){number}(?!{not_a_branch})){{0,5}}"
    within = "(?:(?<=[条項0-9一二三四五六七八九十])の)? ?"
    early = f"(?:[のノ]{number}){{0,3}}"  # 57の2条, for 57条の2
    between = "(?: ?(?:《[^《》]{1,120}》|（[^（）。]{1,60}）)(?=第[^条]{1,6}[項号]))?"
    relative = f"(?:同|[前次](?:各|{number})?){NOT_A_WORD}|[同前次][編章節款]|同表"
    marked = f"|(?:{_MARKED_PARAGRAPH})(?:(?P<bare_item>{KANJI}{branches})(?![一-鿿]))?"
    formal = (
        "(?P<supplement>[附付]則 ?)?"
        f"(?:(?P<relative>{relative})|(?P<appendix>別表(?: ?第? ?{number}(?!号){branches})?))?"
        f"(?P<division>(?:第{number}[編章節款目]{branches}){{0,5}})"
        f"(?:(?:第 ?)?(?P<article>{number}{early} ?条(?![件例約]){branches}){between})?"
        f"(?:{within}(?:第 ?)?(?P<paragraph>{number}) ?項(?!目){between}{marked})?"
        f"(?:{within}(?:第 ?)?(?P<item>{number}{early} ?号{branches}))?"
        f"{SUBITEM}?{PART}?"
    )
    bare = f"(?<![0-9〇一二三四五六七八九十百千]){number}{early} ?[条項号]|[附付]則 ?[0-9]"
    trigger = f"[（）「」]|第 ?{number}|[附付]則 ?[第別]|{relative}|同(?:法|令|規則)|別表|{bare}"
    words = f"{JOINING_WORDS}|および|または|ならびに|もしくは|[,，・･/／と]|や"
    joint = f"(?:まで)?(?:の規定(?=[及又並若]))? *(?:(?P<range>から|乃至|ないし|~)|(?:{words}){{1,2}}) *"
    return Grammar(re.compile(trigger), re.compile(formal), re.compile(joint))


def marked_numbers(match: re.Match[str]) -> tuple[str | None, str | None]:
    """The 項 and 号 that `_MARKED_PARAGRAPH` matched."""

    def number(group: str, marks: str) -> str | None:
        return str(marks.index(match[group]) + 1) if match[group] else None

    paragraph = number("circled", CIRCLED) or number("roman", ROMAN) or match["bracketed"]
    return paragraph, number("circled_item", CIRCLED)


_BRANCHES = f"(?:の{DIGITS}(?!{QUANTITY}|項(?!目))){{0,5}}"
_KANJI_ITEM = f"(?P<item>{KANJI}(?:の(?:{KANJI}|{DIGITS})){{0,3}})(?!{QUANTITY}|[条項])号?"
# 22②一イ, or what is left of it in a list: ③, 二.
SHORTHAND = re.compile(
    f"(?:(?P<article>{DIGITS}(?! ?[条項号]|{QUANTITY}){_BRANCHES})(?! ?条))?"
    f"(?:{_MARKED_PARAGRAPH}|(?:の第?|第)(?P<spelled>{DIGITS})項)?"
    f"(?:{_KANJI_ITEM}|第?(?P<spelled_item>{DIGITS}号{_BRANCHES}))?{SUBITEM}?{PART}?"
)
