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
# In katakana text the same letters are particles: 第一条ノ規定, 第二号ニ掲クル.
IROHA_MARK = f"[{IROHA}](?![ァ-ヺー]|(?<=[ノニハヲトモヘ])(?![及又若並中本前後各括以参所該等])[一-鿿])"
SUBITEM = f"(?P<subitem>{IROHA_MARK}(?:（[0-9０-９ivxｉ-ｘ]{{1,4}}）){{0,3}})"
NOT_A_WORD = "(?:条(?![件例約文理])|項(?!目)|号(?![車室機]))"
JOINING_WORDS = "及び|又は|並びに|若しくは|、"


@dataclass(frozen=True)
class Grammar:
    trigger: re.Pattern[str]
    formal: re.Pattern[str]
    joint: re.Pattern[str]


@cache
def statute_grammar() -> Grammar:
    """Statutes write 第二十二条第二項 and nothing else."""
    branches = f"(?:[のノ](?!一(?![十百])){KANJI}(?!{QUANTITY})){{0,5}}"
    relative = f"(?:同|[前次](?:各|{KANJI})?){NOT_A_WORD}|[同前次][編章節款]|同表"
    formal = (
        "(?P<supplement>[附付]則)?"
        f"(?:(?P<relative>{relative})|(?P<appendix>別表(?:第?{KANJI}(?!号){branches})?))?"
        f"(?P<division>(?:第{KANJI}[編章節款目]{branches}){{0,5}})"
        f"(?:第(?P<article>{KANJI}条(?![件例約]){branches}))?"
        f"(?:第(?P<paragraph>{KANJI})項(?!目))?"
        f"(?:第(?P<item>{KANJI}号{branches}))?"
        f"{SUBITEM}?{PART}?"
    )
    # A leading set lets the search skip ahead.
    trigger = "[（）「」第附同前次別](?:(?<=[（）「」])|[一二三四五六七八九十百千則条項号各編章節款表法令規])"
    joint = f"(?:まで)? *(?:(?P<range>から|乃至|ないし|~)|(?:{JOINING_WORDS}){{1,2}}) *"
    return Grammar(re.compile(trigger), re.compile(formal), re.compile(joint))
