"""Characters that cannot be seen, and those that look like others."""

import re
import unicodedata
from collections.abc import Callable

from legal.cleaning.traced import Traced
from legal.text.numerals import parse_any_number
from legal.text.patterns import KANJI_NUMBER, KANJI_NUMERALS, TYPED_JOINT, compiled

_INVISIBLE = compiled(
    "[\x00-\x08\x7f\xad\u034f\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff"
    "\U000e0000-\U000e01ef]+"
)
# Only these go through NFKC, which would also turn 22② into 222.
_COMPATIBLE = compiled(
    "[ｦ-ﾝ][ﾞﾟ]?|[｡-･]|[ぁ-ヺ][\u3099\u309a]"
    "|[\uf900-\ufaff\U0002f800-\U0002fa1d\U0001d7ce-\U0001d7ff㍻-㍾㋿\xa0\u2000-\u200a\u202f\u205f]"
)
# PDFs map kanji to these radicals, which Unicode does not decompose.
_RADICALS = dict(
    zip(
        "⺟⺠⻁⻄⻆⻑⻘⻝⻣⻤⻨⻩⻫⻭⻯⻲⺒⺎⺐⺓⻖⻌⺼⺫〸〹〺",
        "母民虎西角長青食骨鬼麦黄斉歯竜亀巳兀尢幺阝辶月目十廿卅",
        strict=True,
    )
)
# Punctuation as it is shaped for vertical writing. NFKC would make it half-width.
_VERTICAL_FORMS = dict(
    zip(
        "︐︑︒︓︔︕︖︗︘︙︰︱︲︳︴︵︶︷︸︹︺︻︼︽︾︿﹀﹁﹂﹃﹄﹇﹈",
        "，、。：；！？〖〗…‥―－＿＿（）｛｝〔〕【】《》〈〉「」『』［］",
        strict=True,
    )
)
_ORDINARY_FORMS = str.maketrans(
    _RADICALS
    | _VERTICAL_FORMS
    | {chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0x2F00, 0x2FD6)}
)
_PRINTED_FORM = compiled(f"[{''.join(map(chr, _ORDINARY_FORMS))}]")
_AS_NUMERALS = str.maketrans("ニー○◯條", "二一〇〇条")
_MISTYPED_NUMERAL = compiled(
    f"(?<=第)[{KANJI_NUMERALS}ニー]{{1,8}}[条條項号]"
    f"|(?<=[{KANJI_NUMERALS}])[○◯ニ][{KANJI_NUMERALS}○◯ニ]{{0,6}}[条條項号]"
    f"|(?<=[0-9０-９{KANJI_NUMERALS}])條"
)
_MISTYPED_DASH = compiled("(?<=[0-9０-９共)）])[ー─━﹣‒⁃](?=[0-9０-９])")
_KANJI_PART = f"{KANJI_NUMBER}(?:の{KANJI_NUMBER})*+"
_KANJI_CLAUSE = f"{_KANJI_PART}(?:[-－‐−―—ー─]{_KANJI_PART})++"
# Vertical writing spells a 通達's clause in kanji: 法基通九―二―一三.
_KANJI_CLAUSES = compiled(
    f"(?:(?<=[通達])|(?<=[通達][ 　])){_KANJI_CLAUSE}(?:(?:、|{TYPED_JOINT}){_KANJI_CLAUSE})*+"
)
_NUMBERS_WITH_COMMAS = compiled(
    r"(?:(?<=[法令規則律])|(?<=条の))\d{1,4}(?:の\d{1,3}){0,4}(?:,\d{1,15}+(?:の\d{1,3}){0,4})++"
)
_ONE_NUMBER = compiled(r"\d{1,3}(?:,\d{3})+[円万億千件人]|\d,0\d\d(?![\d,])")  # 定額法1,200円, 民法1,050条
_COMMA_BEFORE_AN_AMOUNT = compiled(r",(?=\d{5}|0|\d{1,3},0)")
_LONGEST_NAME = 20


def with_plain_characters(traced: Traced) -> Traced:
    visible = traced.reduced(_INVISIBLE)
    composed = visible.replaced(_COMPATIBLE, lambda match: unicodedata.normalize("NFKC", match[0]))
    return composed.replaced(_PRINTED_FORM, lambda match: as_ordinary_forms(match[0]))


def as_ordinary_forms(text: str) -> str:
    """With the radicals and the vertical punctuation that PDFs give as the characters that they stand for."""
    return text.translate(_ORDINARY_FORMS)


def with_plain_numerals(traced: Traced) -> Traced:
    """Mends look-alikes inside a number: the katakana in 第ニ条, the circle in 七○九条, the long vowel in 9ー2ー9."""
    numerals = traced.replaced(_MISTYPED_NUMERAL, lambda match: match[0].translate(_AS_NUMERALS))
    return numerals.replaced(_KANJI_CLAUSES, _in_digits).replaced(_MISTYPED_DASH, lambda _: "-")


def _in_digits(clauses: re.Match[str]) -> str:
    return re.sub(KANJI_NUMBER, lambda number: str(parse_any_number(number[0]) or number[0]), clauses[0])


def with_plain_commas(traced: Traced, is_title: Callable[[str], bool]) -> Traced:
    """After a law's name, a comma between digits parts a list (法法34,54の2) or two cells (措法61の4,8000000)."""
    text = traced.text

    def parted(match: re.Match[str]) -> str:
        before = text[max(0, match.start() - _LONGEST_NAME) : match.start()]
        is_cited = before.endswith("条の") or any(is_title(before[at:]) for at in range(len(before) - 1))
        if not is_cited or (not before.endswith("条の") and _ONE_NUMBER.match(text, match.start())):
            return match[0]
        amount = _COMMA_BEFORE_AN_AMOUNT.search(match[0])
        if not amount:
            return match[0].replace(",", "、")
        return match[0][: amount.start()].replace(",", "、") + "\n" + match[0][amount.end() :]

    return traced.replaced(_NUMBERS_WITH_COMMAS, parted)
