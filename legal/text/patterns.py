"""Named fragments of regular expressions, to be put together with f-strings.

A plural name is a run of characters, for use inside `[…]` or with `in`. A singular name is a whole pattern that
needs no brackets around it and captures nothing. Repetitions are bounded or possessive, which keeps a scan linear.
"""

import re
from collections.abc import Callable
from functools import cache
from typing import Any, AnyStr, cast


class _LazyPattern:
    def __init__(self, pattern: str | bytes, flags: int) -> None:
        self.pattern, self._flags = pattern, flags
        self._compiled: re.Pattern[Any] | None = None  # kept here, since the cache in `re` holds too few
        _declared.append(self)

    def compile(self) -> re.Pattern[Any]:
        self._compiled = self._compiled or re.compile(self.pattern, self._flags)
        return self._compiled

    def __getattr__(self, name: str) -> Any:
        """Reached once for each method, which is then kept and costs no more than a pattern's own."""
        value = getattr(self.compile(), name)
        setattr(self, name, value)
        return value


_declared: list[_LazyPattern] = []
_lazy_pattern = cache(_LazyPattern)


def compiled(pattern: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """Compiled when first used: a long pattern takes milliseconds, and a command uses few of them.

    Call its methods. The functions of `re` do not accept it.
    """
    return cast("re.Pattern[AnyStr]", _lazy_pattern(pattern, flags))


def compile_steps() -> list[Callable[[], object]]:
    """One for each pattern declared so far. For a server, which will come to use most of them."""
    return [each.compile for each in _declared]


# Characters

KANJI_DIGITS = "〇一二三四五六七八九"  # a digit's index is its value
KANJI_NUMERALS = f"{KANJI_DIGITS}十百千"
LARGE_UNITS = "万億兆"
ARABIC_DIGITS = "0-9０-９"  # only inside […]
CIRCLED_NUMBERS = "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳㉑㉒㉓㉔㉕㉖㉗㉘㉙㉚㉛㉜㉝㉞㉟㊱㊲㊳㊴㊵㊶㊷㊸㊹㊺㊻㊼㊽㊾㊿"
ROMAN_NUMBERS = "ⅠⅡⅢⅣⅤⅥⅦⅧⅨⅩⅪⅫ"
# In order, so that IROHA_LETTERS[:7] is イ to ト.
IROHA_LETTERS = (
    "イロハニホヘトチリヌルヲワカヨタレソツネナラムウヰノオクヤマケフコエテアサキユメミシヱヒモセス"
)
ERA_NAMES = ("明治", "大正", "昭和", "平成", "令和")

# Numbers

# 五十七, 七〇九
KANJI_NUMBER = f"(?:[{KANJI_NUMERALS}]{{1,9}}+)"
# 57, ５７
ARABIC_NUMBER = f"(?:[{ARABIC_DIGITS}]{{1,9}}+)"
# Any of those.
NUMBER = f"(?:{KANJI_NUMBER}|{ARABIC_NUMBER})"
# Any of those, or the 元 of 令和元年.
YEAR_NUMBER = f"(?:{NUMBER}|元)"
# 五十七の二の三
BRANCHED_KANJI_NUMBER = f"(?:{KANJI_NUMBER}(?:の{KANJI_NUMBER})*)"
# 1億5,000万, 3千万, 二十三・二, 一〇〇、〇〇〇, 14.6, in text whose digits and marks are half-width.
AMOUNT = (
    f"(?:(?<![0-9{KANJI_NUMERALS}{LARGE_UNITS}])(?![{LARGE_UNITS}])"
    f"(?:[0-9{KANJI_NUMERALS}{LARGE_UNITS}]"
    "|(?<=[0-9]),(?=[0-9]{3})"
    f"|(?<=[0-9{KANJI_DIGITS}])、(?=[0-9{KANJI_DIGITS}]{{2}}〇|〇)){{1,24}}+"
    rf"(?:(?:\.[0-9]{{1,4}}|(?<![0-9])・[{KANJI_DIGITS}]{{1,4}})[万億]?)?)"
)
# The ロ of 第一号ロ, and not of ロット.
IROHA = f"(?:[{IROHA_LETTERS}](?![ァ-ヺー]))"

# Dates

# 令和
ERA = f"(?:{'|'.join(ERA_NAMES)})"
# 令和 or 令
SHORT_ERA = f"(?:{'|'.join(f'{name}?' for name in ERA_NAMES)})"
# 令和, 令 or R
TYPED_ERA = f"(?:{SHORT_ERA}|(?<![A-Za-z])[MTSHR])"
# 元, 六十三, 二八, 8: a year of an era, a month or a day.
DATE_NUMBER = f"(?:[{ARABIC_DIGITS}{KANJI_NUMERALS}元]{{1,7}})"
# 2026
WESTERN_YEAR = "(?:(?:19|20)[0-9]{2})"
# 令和8, R 8 or 2026, as people write a year before its 年.
TYPED_YEAR = f"(?:{TYPED_ERA} ?{DATE_NUMBER}|(?<![0-9]){WESTERN_YEAR})"

# Words that join the members of a list

JOINING_WORDS = ("及び", "並びに", "又は", "若しくは")
KANA_JOINING_WORDS = ("および", "ならびに", "または", "もしくは")  # the same four, in the same order
# 及び, as statutes write it.
JOINT = f"(?:{'|'.join(JOINING_WORDS)})"
# 及び or および
TYPED_JOINT = f"(?:{'|'.join(JOINING_WORDS + KANA_JOINING_WORDS)})"
# 及ヒ, in statutes written in katakana.
KATAKANA_JOINT = "(?:及[ビヒ]?|並ニ|又ハ|若クハ)"
