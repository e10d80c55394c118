"""Characters that cannot be seen, and those that look like others."""

import re
import unicodedata

from legal.cleaning.traced import Traced

_INVISIBLE = re.compile(
    "[\x00-\x08\x7f\xad\u034f\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff"
    "\U000e0000-\U000e01ef]+"
)
# Only these go through NFKC, which would also turn 22② into 222.
_COMPATIBLE = re.compile(
    "[ｦ-ﾝ][ﾞﾟ]?|[｡-･]|[ぁ-ヺ][\u3099\u309a]"
    "|[\u2f00-\u2fd5\uf900-\ufaff\U0002f800-\U0002fa1d\U0001d7ce-\U0001d7ff㍻-㍾㋿\xa0\u2000-\u200a\u202f\u205f]"
)
# PDFs map kanji to these radicals, which Unicode does not decompose.
_RADICALS = dict(
    zip(
        "⺟⺠⻁⻄⻆⻑⻘⻝⻣⻤⻨⻩⻫⻭⻯⻲⺒⺎⺐⺓⻖⻌⺼⺫〸〹〺",
        "母民虎西角長青食骨鬼麦黄斉歯竜亀巳兀尢幺阝辶月目十廿卅",
        strict=True,
    )
)
_RADICAL = re.compile(f"[{''.join(_RADICALS)}]")
_NUMERAL = "一二三四五六七八九十百千〇"
_AS_NUMERALS = str.maketrans("ニー○◯條", "二一〇〇条")
_MISTYPED_NUMERAL = re.compile(
    f"(?<=第)[{_NUMERAL}ニー]{{1,8}}[条條項号]"
    f"|(?<=[{_NUMERAL}])[○◯ニ][{_NUMERAL}○◯ニ]{{0,6}}[条條項号]"
    f"|(?<=[0-9０-９{_NUMERAL}])條"
)
_MISTYPED_DASH = re.compile("(?<=[0-9０-９共)）])[ー─━﹣‒⁃](?=[0-9０-９])")


def with_plain_characters(traced: Traced) -> Traced:
    visible = traced.reduced(_INVISIBLE)
    composed = visible.replaced(_COMPATIBLE, lambda match: unicodedata.normalize("NFKC", match[0]))
    return composed.replaced(_RADICAL, lambda match: _RADICALS[match[0]])


def with_plain_numerals(traced: Traced) -> Traced:
    """第ニ条 with a katakana, 七○九条 with a circle, 9ー2ー9 with a long vowel: only their neighbours tell."""
    numerals = traced.replaced(_MISTYPED_NUMERAL, lambda match: match[0].translate(_AS_NUMERALS))
    return numerals.replaced(_MISTYPED_DASH, lambda _: "-")
