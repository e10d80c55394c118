"""What a 附則 calls the new and the old text of a law: 新法人税法, 旧令, 改正後の消費税法."""

import re
from collections.abc import Iterable, Mapping

from legal.citations.find import FormalFinder
from legal.law_names import ORDER, RULE
from legal.text.patterns import compiled

_NAME = "[一-鿿々ァ-ヺー]"
# 改正後の法人税法（以下「新法」という。）
_DEFINITION = compiled(
    r"改正[前後]の((?:(?!改正[前後]の)[^（）「」。]){1,90}?)(?:（[^（）「」]*号）)?（[^（）「」]*「([^「」]{1,30})」という。）"
)
_AMENDED_NAME = compiled("改正[前後]の(?:(?!改正[前後]の|に規定|に掲げ|による)[^。])*$")
_WORD = compiled(f"{_NAME}+")
_PLAIN_TITLE = compiled("(?:(?![新旧同])[一-鿿]){2,}(?:法|令|規則)")
_PLAIN_TITLE_ENDING = compiled(f"(?<![一-鿿]){_PLAIN_TITLE.pattern}$")
_COMMON_WORDS = compiled("に関する|経過措置|経過規定|特例|法人|個人|課税|場合|適用|原則|等")
_SAME_SUBJECT_FROM = 0.5  # the share of the shorter caption's bigrams that the other has


def defined_names(texts: Iterable[str]) -> dict[str, str]:
    """新法 and its like, each with the title that it stands for."""
    return {name: title for text in texts for title, name in _DEFINITION.findall(text)}


def name_ending(text: str) -> str:
    """The name of a law's new or old text that ends these words: 改正後の消費税法, 改正前の or 新法."""
    if text.endswith(("改正前の", "改正後の", "法", "法律", "令", "規則")) and (
        amended := _AMENDED_NAME.search(text)
    ):
        return amended[0]
    backwards = _WORD.match(text[::-1])
    word = backwards[0][::-1] if backwards else ""
    return word if "新" in word[:-1] or "旧" in word[:-1] else ""


def title_meant(name: str, own_title: str, defined: Mapping[str, str]) -> str:
    """The title of the law that a name stands for, in a 附則 that is printed in the law `own_title`."""
    if is_plain_title(name):
        return name
    if _stands_for(name, own_title, defined):
        return own_title
    return _defined_title(name, defined) or _stem(name)


def plain_title_ending(text: str) -> str:
    match = _PLAIN_TITLE_ENDING.search(text)
    return match[0] if match else ""


def is_plain_title(name: str) -> bool:
    """A later act may reword 新所得税法第五条 in an earlier one's 附則 as 所得税法第五条."""
    return bool(_PLAIN_TITLE.fullmatch(name))


def _defined_title(name: str, defined: Mapping[str, str]) -> str:
    meant = next(
        (defined[each] for each in sorted(defined, key=len, reverse=True) if name.endswith(each)), ""
    )
    return "" if meant.startswith("同") else meant


def _stem(name: str) -> str:
    return re.sub("^改正[前後]の" if name.startswith("改正") else "^.*?[新旧]", "", name, count=1)


def _stands_for(name: str, title: str, defined: Mapping[str, str]) -> bool:
    if meant := _defined_title(name, defined):
        return meant == title
    stem = _stem(name)
    # An extract may lack the definition. 新震災特例法 picks its letters from the title, and ends as its kind does.
    letters = iter(title + _kind(title))
    return not stem or (_kind(stem) == _kind(title) and all(letter in letters for letter in stem))


def _kind(name: str) -> str:
    if name.endswith((RULE, "規則", "省令", "府令")):
        return "規則"
    return "令" if name.endswith((ORDER, "令")) else "法"


def is_other_subject(caption: str, key: str, supplement_caption: str, text: str) -> bool:
    """Whether the 附則 describes the 条 of that number in words unlike its caption today.

    `supplement_caption` is to be empty if the 附則 article is about other 条 too.
    """
    cited = (
        each for each in FormalFinder(text).find() if key in (each.numbers.article, each.numbers.appendix)
    )
    called = next((each.caption for each in cited if each.caption), "")
    called = called or ("" if "改正" in supplement_caption else supplement_caption)
    then, now = (_bigrams(_COMMON_WORDS.sub(" ", words)) for words in (called, caption))
    return "定義" not in caption and len(then & now) < _SAME_SUBJECT_FROM * min(len(then), len(now))


def _bigrams(words: str) -> set[str]:
    return set(re.findall(f"(?=({_NAME}{{2}}))", words))
