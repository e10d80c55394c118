"""How everyday text names an amending law, to cite its 附則 or the text as it stood before the amendment."""

import re

from legal.address import Supplement
from legal.text.dates import ERA_OFFSETS, era_named, western_year
from legal.text.numerals import parse_any_number
from legal.text.patterns import NUMBER, TYPED_ERA, YEAR_NUMBER, compiled

_ISSUER = "法律|法|政令|政|勅令|[一-鿿・]{1,30}?(?:省令|府令|規則)|省令"
# 平成28年3月31日法律第15号, 平28法15
LAW_NUMBER = (
    rf"(?P<era>{TYPED_ERA}) ?(?P<year>{YEAR_NUMBER}) ?(?:年度?(?:{YEAR_NUMBER}月{YEAR_NUMBER}日)?"
    rf"|[.・]{YEAR_NUMBER}[.・]{YEAR_NUMBER}|\.)? ?"
    f"(?P<issuer>{_ISSUER}) ?第? ?(?P<number>{NUMBER}) ?号?"
)
YEAR = (
    rf"(?:(?P<era>{TYPED_ERA}) ?)?(?<![0-9])(?<![0-9]\.)(?P<year>{YEAR_NUMBER})"
    rf"(?:年度?(?:[0-9]{{1,2}}月)?|\.(?:[0-9]{{1,2}})?)? ?(?:の?税制)?"
)
_BEFORE = "(?:改正|廃止|削除)(?:される)?前"
_NOTE = f"{_BEFORE}(?:の(?:もの|規定)|[。、，]|を[いさ指]|[一-鿿]{{0,8}}$)|当時(?:のもの|施行|$)|^旧法?$"
_LEADING = f"(?:{_BEFORE}の?|旧|当時の)[ 「]?$"
_FULL_ISSUER = {"法": "法律", "政": "政令"}
_LAST_REIWA_MEANT = 10  # a year with no era: 5年改正法 is 令和, 28年改正法 平成 and 63年改正法 昭和
_LAST_HEISEI = 31
UNNAMED = Supplement()


def law_number(match: re.Match[str]) -> str:
    """A match of `LAW_NUMBER`, spelled out."""
    issuer = _FULL_ISSUER.get(match["issuer"], match["issuer"])
    return f"{era_named(match['era'])}{match['year']}年{issuer}第{match['number']}号"


def year_of(match: re.Match[str]) -> int:
    """A match of `YEAR` as a western year, or 0."""
    year = parse_any_number(match["year"]) or 0
    if match["era"]:
        return western_year(match["era"], year)
    if not year or year > ERA_OFFSETS["明治"]:
        return year
    return western_year(
        "令和" if year <= _LAST_REIWA_MEANT else "平成" if year <= _LAST_HEISEI else "昭和", year
    )


def noted_before(note: str) -> tuple[Supplement, ...]:
    """The amendments in （平成29年法律第44号による改正前のもの）. Empty for any other aside."""
    return _amendments_in(note) if compiled(_NOTE).search(note) else ()


def is_lasting(note: str) -> bool:
    """Whether it holds for the rest of the text: 以下同じ."""
    return bool(compiled("以下[^「。]{0,20}同[じ様]").search(note))


def led_by_before(text: str, start: int) -> tuple[Supplement, ...]:
    """The amendments named by the words that lead up to a name: …による改正前の, or 旧."""
    if not (leading := compiled(_LEADING).search(text, max(0, start - 9), start)):
        return ()
    words = text[max(0, leading.start() - 32) : leading.end()]
    return _amendments_in(re.split("[、，。（）\n]", words)[-1])[-1:]


def _amendments_in(words: str) -> tuple[Supplement, ...]:
    numbered = compiled(
        f"{LAW_NUMBER}(?:）|ほか|等)?(?:附則)?(?:第{NUMBER}条)?(?:の規定)?(?:によ[るりっ]て?|での?)?{_BEFORE}"
    )
    found = [Supplement(law_num=law_number(match)) for match in numbered.finditer(words)]
    if not found:
        found = [Supplement(year=year_of(match)) for match in compiled(f"{YEAR}の?{_BEFORE}").finditer(words)]
    return tuple(found) or (UNNAMED,)
