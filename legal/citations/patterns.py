"""The forms of a citation in a statute, and the parts that everyday text shares.

Every repetition is bounded or possessive, which keeps a scan linear.
"""

from legal.text.patterns import ERA, IROHA, JOINT, KANJI_NUMBER, KANJI_NUMERALS, NUMBER, compiled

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
INSTRUMENT_ENDINGS = NAME_ENDINGS + OTHER_INSTRUMENTS
# 昭和四十年法律第三十四号, at the start of the aside after a title.
LAW_NUMBER = compiled(
    f"{ERA}[^（）、。「」]{{1,7}}?年[^（）、。「」]{{0,60}}?(?:法律|令|規則|告示|条約|条例|布告)"
    f"(?:第? ?{NUMBER} ?号)?(?=[）。、])"
)
PART = "(?P<part>各号列記以外の部分|各号|各項|本文|(?:ただし|但し?|かっこ|括弧|柱)書き?|[前中後]段)"
# In katakana text the same letters are particles: 第一条ノ規定, 第二号ニ掲クル.
IROHA_MARK = f"{IROHA}(?!(?<=[ノニハヲトモヘ])(?![及又若並中本前後各括以参所該等])[一-鿿])"
SUBITEM = f"(?P<subitem>{IROHA_MARK}(?:（[0-9０-９ivxｉ-ｘ]{{1,4}}）){{0,3}})"
# The 及びロ of 第一号イ及びロ, or the からホまで of ハからホまで.
NEXT_SUBITEM = f"(?:(?P<joint>{JOINT}|[、・，]|から|ないし)(?P<letter>{IROHA})(?:まで)?)"
MORE_SUBITEMS = f"{NEXT_SUBITEM}{{1,10}}"
RANGE_WORD = "(?P<range>から|乃至|ないし|~)"
LONGEST_JOINT = 16
LONGEST_CAPTION = 120


def _optional(pattern: str) -> str:
    """As `(?:…)?`, which takes twice as long to find that the pattern is not there."""
    return f"(?:{pattern}|)"


# Statutes write 第二十二条第二項 and nothing else.
_BRANCHES = _optional(f"(?=[のノ])(?:[のノ](?!一(?![十百])){KANJI_NUMBER}(?!{QUANTITY})){{1,5}}")
_UNIT = "(?:条(?![件例約文理])|項(?!目)|号(?![車室機]))"
_RELATIVE = f"(?:同|[前次](?:各|{KANJI_NUMBER})?){_UNIT}|[同前次][編章節款]|同表"
_APPENDIX = f"別表(?:第?{KANJI_NUMBER}(?!号){_BRANCHES})?"
_DIVISIONS = f"(?:第{KANJI_NUMBER}[編章節款目]{_BRANCHES}){{1,5}}"
_FORMAL_PARTS = (
    "(?P<supplement>[附付]則)",
    f"(?=[同前次別])(?:(?P<relative>{_RELATIVE})|(?P<appendix>{_APPENDIX}))",
    f"(?P<division>{_DIVISIONS})",
    f"第(?P<article>{KANJI_NUMBER}条(?![件例約]){_BRANCHES})",
    f"第(?P<paragraph>{KANJI_NUMBER})項(?!目)",
    f"第(?P<item>{KANJI_NUMBER}号{_BRANCHES})",
    SUBITEM,
    PART,
)
FORMAL = "".join(map(_optional, _FORMAL_PARTS))
# The first two characters of one. A leading set lets the search skip ahead.
FORMAL_START = f"[第附同前次別][{KANJI_NUMERALS[1:]}則条項号各編章節款表法令規]"
# What stands between two in a list or a range.
BETWEEN = f"(?:まで)? *(?:{RANGE_WORD}|(?:{JOINT}|、){{1,2}}) *"
