"""Which provisions a sentence of a 附則 is the 経過措置 of: 新法人税法第五十三条の規定は、…について適用する."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum

from legal.citations.find import FormalFinder
from legal.history.provision_lists import ProvisionRange, provision_lists
from legal.law_names import ORDER, RULE
from legal.text.sentences import sentences_of, without_asides

WHOLE_LAW = ""
_NAME = "[一-鿿々ァ-ヺー]"
# 改正後の法人税法（以下「新法」という。）
_DEFINITION = re.compile(
    r"改正[前後]の((?:(?!改正[前後]の)[^（）「」。]){1,90}?)(?:（[^（）「」]*号）)?（[^（）「」]*「([^「」]{1,30})」という。）"
)
_AMENDED_NAME = re.compile("改正[前後]の(?:(?!改正[前後]の|に規定|に掲げ|による)[^。])*$")
_SHORT_NAME = re.compile(f"{_NAME}*[新旧]{_NAME}+$")
_SAME_LAW = re.compile("同(?:法|令|規則)$")
_OF_THE_AMENDING_ACT = ("の規定による改正", "の改正規定", "中")  # after 第二条, they make it the act's own
_APPLIES = re.compile("(?:について|から|に|ついても)、?適用(?:する|し、)")
_SUBJECT = re.compile("の規定(?:中[^。]*?)?は|は、")
_KEEPS_OLD = re.compile("なお、?従前の例による|なお、?その効力を有する")
_MEANWHILE = re.compile("(?:までの間|以前|前に|以後)[^。「]*?における([^。「]+?)の規定の適用については")
_COMMON_WORDS = re.compile("に関する|経過措置|経過規定|特例|法人|個人|課税|場合|適用|原則|等")
_SAME_SUBJECT_FROM = 0.5  # the share of the shorter caption's bigrams that the other has
_LONGEST_CITATION = 30
MARKERS = ("適用", "従前の例", "効力を有")  # a sentence with none of these is no 経過措置


class Effect(StrEnum):
    APPLIES = "applies"  # the new wording applies from some day
    KEEPS_OLD = "keeps_old"  # the old wording goes on applying to earlier cases
    MEANWHILE = "meanwhile"  # it is read otherwise for a time


@dataclass(frozen=True)
class Subject:
    """Provisions of one law that a sentence is about."""

    effect: Effect
    name: str  # as written: 新法, 旧法人税法, 改正後の, 改正後の消費税法
    ranges: tuple[ProvisionRange, ...]  # none for the whole law

    def includes(self, key: str) -> bool:
        """`key` is a 条's canonical number, a 別表's title, or WHOLE_LAW."""
        if key == WHOLE_LAW:
            return not self.ranges
        if key.startswith("別表"):
            return any(key in (each.first.appendix, each.last.appendix) for each in self.ranges)
        return any(each.includes(key) for each in self.ranges)

    def may_include(self, key: str, paragraph: str) -> bool:
        """False if it names 項 of that 条, and not this one."""
        return (
            not self.ranges
            or key.startswith("別表")
            or any(each.includes(key, paragraph) for each in self.ranges)
        )


def article_ranges(text: str) -> list[ProvisionRange]:
    """Each 第五条から第八条まで. Only the words around から are read, so that whole 附則 can be screened."""
    nearby = (
        text[max(0, each.start() - _LONGEST_CITATION) : each.end() + _LONGEST_CITATION]
        for each in re.finditer("から第", text)
    )
    ranges = (
        each
        for words in nearby
        if "条" in words
        for listed in provision_lists(words)
        for each in listed.ranges
    )
    return [each for each in ranges if each.first.article != each.last.article]


def defined_names(texts: Iterable[str]) -> dict[str, str]:
    """新法 and its like, each with the title that it stands for."""
    return {name: title for text in texts for title, name in _DEFINITION.findall(text)}


def subjects_of(sentence: str) -> list[Subject]:
    """`sentence` is that of a 項. What it only mentions, or quotes, is left out."""
    plain = next((each.masked for each in sentences_of(without_asides(sentence))), "")
    subject = _SUBJECT.search(plain)
    if subject and _APPLIES.search(plain, subject.end()):
        return list(_named(plain[: subject.start()], Effect.APPLIES, or_whole_law=True))
    if _KEEPS_OLD.search(plain):
        return list(_named(plain, Effect.KEEPS_OLD))
    meanwhile = _MEANWHILE.search(plain)
    return list(_named(meanwhile[1], Effect.MEANWHILE)) if meanwhile else []


def _named(text: str, effect: Effect, *, or_whole_law: bool = False) -> Iterator[Subject]:
    name, at = "", 0
    for listed in provision_lists(text):
        before, at = text[at : listed.start], listed.end
        if text.startswith(_OF_THE_AMENDING_ACT, at):
            continue
        if listed.is_in_supplement:
            name = ""
        elif not _SAME_LAW.search(before):
            name = _name_ending(before)
        if name:
            yield Subject(effect, name, tuple(listed.ranges))
    if or_whole_law and (name := _name_ending(text[at:])):
        yield Subject(effect, name, ())


def _name_ending(text: str) -> str:
    """The name of a law's new or old text that ends these words: 改正後の消費税法, 改正前の or 新法."""
    if (amended := _AMENDED_NAME.search(text)) and text.endswith(
        ("改正前の", "改正後の", "法", "法律", "令", "規則")
    ):
        return amended[0]
    short = _SHORT_NAME.search(text)
    return short[0] if short else ""


def stands_for(name: str, title: str, defined: Mapping[str, str], *, is_printed_in_it: bool) -> bool:
    """Whether a name means the law of that title. In another law's print, only a name that says so can."""
    meant = next(
        (defined[each] for each in sorted(defined, key=len, reverse=True) if name.endswith(each)), ""
    )
    if meant and not meant.startswith("同"):
        return meant == title
    stem = re.sub("^改正[前後]の" if name.startswith("改正") else "^.*?[新旧]", "", name, count=1)
    if stem == title:
        return True
    if not is_printed_in_it:
        return False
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
