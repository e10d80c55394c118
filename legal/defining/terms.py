"""Finding a term in a statute's text, however the asker spelled it."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import cache

from legal.defining.definitions import word_ending
from legal.search.folding import OKURIGANA, fold, fold_character
from legal.text.patterns import JOINT, compiled
from legal.text.sentences import brackets_of, without_asides

# Letters that statutes write and that searching folds into others.
_STATUTE_SPELLINGS = "附塡剝頰つやゆよっゃゅょッャュョァィゥェォヶ" + "".join(map(chr, range(0xFF01, 0xFF5F)))
_RUNS_ON = compiled(f"(?!{JOINT}|以[外上下後前内]|[等中別間毎](?![一-鿿]))[一-鿿々ァ-ヺー]")

_AFTER_A_QUOTE = compiled("」(?:とは|には|とい|と総称|[（、又及若並・「])")
_ENDS_A_HEADWORD = compiled(
    r"(?:[、又及若（][^<。]{0,400})?</Sentence>\s*</(?P<table>Table)?Column>\s*<(?:Table)?Column"
)


@cache
def _spellings() -> dict[str, str]:
    by_folded: defaultdict[str, str] = defaultdict(str)
    for character in _STATUTE_SPELLINGS:
        by_folded[fold_character(character)] += character
    return dict(by_folded)


def spelling_of(term: str) -> re.Pattern[str]:
    """Matches 寄附金 for 寄付金, and 貸付け for 貸付."""
    parts = []
    for letter in fold(term).strip():
        typed = "".join(each for each in term if fold_character(each) == letter)
        letters = "".join(dict.fromkeys(letter + typed + _spellings().get(letter, "")))
        parts.append(f"[{re.escape(letters)}]" if len(letters) > 1 else re.escape(letters))
        if letter in OKURIGANA:
            parts.append(f"{OKURIGANA[letter]}?")
    return re.compile("".join(parts))


def is_whole_word(text: str, start: int, end: int) -> bool:
    """法人 is one in 当該法人又は, and not in 内国法人 or 法人税."""
    return not _RUNS_ON.match(text, end) and not word_ending(text[max(0, start - 4) : start])


class DefinitionFilter:
    """Tells from a provision's XML, much faster than parsing it would, whether it may define a term."""

    def __init__(self, spelling: re.Pattern[str], wants_bracket: Callable[[str], object]) -> None:
        """`wants_bracket` is given the words of a bracket after the term, without the brackets inside it."""
        self._wants_bracket = wants_bracket
        self._sign = re.compile(f"{spelling.pattern}(?=[」（、]|とは|とする。|又は|及び|若しくは|</)")

    def __call__(self, xml: str) -> bool:
        return any(self._may_define(xml, *match.span()) for match in self._sign.finditer(xml))

    def _may_define(self, xml: str, start: int, end: int) -> bool:
        if xml[end] == "」":
            return xml[start - 1] == "「" and bool(_AFTER_A_QUOTE.match(xml, end))
        if xml.startswith("とする。", end):
            return xml.endswith(("、", "て", "を", "その者の"), 0, start) and not xml.endswith(
                "ことを", 0, start
            )
        if xml[start - 1] in ">、はび" and (headword := _ENDS_A_HEADWORD.match(xml, end)):
            return not headword["table"] or "用語" in xml
        if xml[end] not in "（と" or word_ending(xml[max(0, start - 4) : start]):
            return False
        aside = _aside_at(xml, end)
        if xml.startswith("とは", end + len(aside)):
            return True
        return bool(aside and self._wants_bracket(without_asides(aside[1:-1])))


def _aside_at(xml: str, start: int) -> str:
    """The （…） that opens here, if one does."""
    if xml[start] != "（":
        return ""
    # Most asides hold no other, and the rest of a sentence can be long.
    for end in (xml.find("）", start) + 1, xml.find("</Sentence>", start)):
        brackets = brackets_of(xml[start:end], across_lines=True)
        if brackets and brackets[0].start == 0:
            return xml[start : start + brackets[0].end]
    return ""
