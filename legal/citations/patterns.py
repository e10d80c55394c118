"""The forms of a citation. Every repetition is bounded or possessive, which keeps a scan linear."""

import re
from dataclasses import dataclass
from functools import cache

CIRCLED = "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳㉑㉒㉓㉔㉕㉖㉗㉘㉙㉚㉛㉜㉝㉞㉟㊱㊲㊳㊴㊵㊶㊷㊸㊹㊺㊻㊼㊽㊾㊿"
ROMAN = "ⅠⅡⅢⅣⅤⅥⅦⅧⅨⅩⅪⅫ"
IROHA = "イロハニホヘトチリヌルヲワカヨタレソツネナラムウヰノオクヤマケフコエテアサキユメミシヱヒモセス"
KANJI = "[〇一二三四五六七八九十百千]{1,9}+"
DIGITS = "[0-9]{1,9}+"
NAME_CHARACTER = "[一-鿿々ァ-ヺー0-9A-Za-z]"
# What makes a number a quantity: 第三条の二分の一, 民法2020年改正.
QUANTITY = (
    "(?:分の|[年月日円人倍割部般定方つ件個回名点階歳%％万億]|[かヶケカ箇][月所国]|種|親等|週間|時間|要件|類型|原則"
    "|段階|項目|以上|ペ|[.,:/-][0-9])"
)
NAME_ENDINGS = (
    "法",
    "法律",
    "令",
    "規則",
    "規",
    "細則",
    "条例",
    "条約",
    "協定",
    "憲章",
    "議定書",
    "規程",
    "告示",
)
ORDINARY_WORDS = ("方法", "手法", "違法", "適法", "合法", "用法", "文法", "寸法", "命令", "指令")
OTHER_INSTRUMENTS = (
    "基準",
    "定款",
    "約款",
    "規約",
    "契約",
    "契約書",
    "準則",
    "指針",
    "要綱",
    "要領",
    "附属書",
    "取決め",
)
LAW_NUMBER = re.compile(
    "(?:明治|大正|昭和|平成|令和)[^（）、。「」]{1,7}?年[^（）、。「」]{0,60}?(?:法律|令|規則|告示|条約|条例|布告)"
    f"(?:第? ?(?:{KANJI}|{DIGITS}) ?号)?(?=[）。、])"
)
CAPTION = (
    r" ?(?:《(?P<c1>[^《》]{1,120})》|（（(?P<c2>[^\n]{1,120}?)））"
    r"|（(?P<c3>(?:[^（）。\n]|（[^（）。\n]{1,30}）){1,120}+)）)"
)
PART = "(?P<part>各号列記以外の部分|各号|各項|本文|(?:ただし|但し?|かっこ|括弧|柱)書き?|[前中後]段)"
_SUBITEM = f"(?P<subitem>[{IROHA}](?![ァ-ヺー])(?:（[0-9０-９ivxｉ-ｘ]{{1,4}}）){{0,3}})"
_NOT_A_WORD = "(?:条(?![件例約文理])|項(?!目)|号(?![車室機]))"
# A 項 with no unit: the 国税庁's ②, a typed (2), or a lawyer's Ⅱ, after which a circled number is a 号.
_MARKED_PARAGRAPH = (
    f" ?(?P<circled>[{CIRCLED}])|（(?P<bracketed>[0-9]{{1,2}})）"
    f"|(?P<roman>[{ROMAN}])(?P<circled_item>[{CIRCLED}])?"
)
# 22-2 is 第22条の2 to some and 第22条第2項 to others.
HYPHENATED = re.compile(f"-[0-9]{{1,2}}+(?!{_NOT_A_WORD}|{QUANTITY})")


@dataclass(frozen=True)
class Grammar:
    trigger: re.Pattern[str]
    formal: re.Pattern[str]
    joint: re.Pattern[str]


@cache
def grammar(*, everyday: bool) -> Grammar:
    """Statutes write 第二十二条第二項 and nothing else. Everyday text also drops 第, and has digits and spaces."""
    number = f"(?:{KANJI}|{DIGITS})" if everyday else KANJI
    gap = " ?" if everyday else ""
    numbered = f"(?:第{gap})?" if everyday else "第"
    of = " ?[のノ之] ?" if everyday else "[のノ]"
    not_a_branch = f"{QUANTITY}|(?!条){_NOT_A_WORD}" if everyday else QUANTITY  # 22条の2項 is a 項
    branches = f"(?:{of}(?!(?:一|1)(?![0-9十百])){number}(?!{not_a_branch})){{0,5}}"
    within = "(?:(?<=[条項0-9一二三四五六七八九十])の)? ?" if everyday else ""
    early = f"(?:[のノ]{number}){{0,3}}" if everyday else ""  # 57の2条, for 57条の2
    between = "(?: ?(?:《[^《》]{1,120}》|（[^（）。]{1,60}）)(?=第[^条]{1,6}[項号]))?" if everyday else ""
    relative = f"(?:同|[前次](?:各|{number})?){_NOT_A_WORD}|[同前次][編章節款]|同表"
    marked = f"|(?:{_MARKED_PARAGRAPH})(?:(?P<bare_item>{KANJI}{branches})(?![一-鿿]))?" if everyday else ""
    formal = (
        f"(?P<supplement>[附付]則{gap})?"
        f"(?:(?P<relative>{relative})|(?P<appendix>別表(?:{gap}第?{gap}{number}(?!号){branches})?))?"
        f"(?P<division>(?:第{number}[編章節款目]{branches}){{0,5}})"
        f"(?:{numbered}(?P<article>{number}{early}{gap}条(?![件例約]){branches}){between})?"
        f"(?:{within}{numbered}(?P<paragraph>{number}){gap}項(?!目){between}{marked})?"
        f"(?:{within}{numbered}(?P<item>{number}{early}{gap}号{branches}))?"
        f"{_SUBITEM}?{PART}?"
    )
    bare = (
        f"|(?<![0-9〇一二三四五六七八九十百千]){number}{early}{gap}[条項号]|[附付]則{gap}[0-9]"
        if everyday
        else ""
    )
    trigger = f"[（）「」]|第{gap}{number}|[附付]則{gap}[第別]|{relative}|同(?:法|令|規則)|別表{bare}"
    if not everyday:  # a leading set lets the search skip ahead
        trigger = (
            "[（）「」第附同前次別](?:(?<=[（）「」])|[一二三四五六七八九十百千則条項号各編章節款表法令規])"
        )
    words = "及び|又は|並びに|若しくは|、" + (
        "|および|または|ならびに|もしくは|[,，・･/／と]|や" if everyday else ""
    )
    joint = f"(?:まで)?{'(?:の規定(?=[及又並若]))?' * everyday} *(?:(?P<range>から|乃至|ないし|~)|(?:{words}){{1,2}}) *"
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
    f"(?:{_KANJI_ITEM}|第?(?P<spelled_item>{DIGITS}号{_BRANCHES}))?{_SUBITEM}?{PART}?"
)
