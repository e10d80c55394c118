"""Which provisions a sentence of a 附則 is the 経過措置 of: 新法人税法第五十三条の規定は、…について適用する."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum

from legal.family import ORDER, RULE
from legal.history.commencement import article_ranges, names_paragraph, takes_in
from legal.history.named_days import NUMBER, outside_brackets

WHOLE_LAW = ""
_NAME = "[一-鿿々ァ-ヺー]"
_DEFINITION = re.compile(
    r"改正[前後]の((?:(?!改正[前後]の)[^（）「」。]){1,90}?)(?:（[^（）「」]*号）)?（[^（）「」]*「([^「」]{1,30})」という。）"
)
_UNIT = rf"第{NUMBER}[条項号編章節款目](?:の{NUMBER})*|別表(?:第{NUMBER}(?:の{NUMBER})*)?"
_JOINT = (
    "から|まで|、|及び|並びに|又は|若しくは|ただし書|本文|前段|後段|の表|同[条項号表]|[イロハニホヘトチリヌ]"
)
_RUN = re.compile(rf"(?:{_UNIT})(?:{_UNIT}|{_JOINT})*")
_APPENDIX = re.compile(rf"別表(?:第{NUMBER}(?:の{NUMBER})*)?")
_APPLIES = re.compile("(?:について|から|に|ついても)、?適用(?:する|し、)")
_SUBJECT = re.compile("の規定(?:中[^。]*?)?は|は、")
_KEEPS_OLD = re.compile("なお、?従前の例による|なお、?その効力を有する")
_MEANWHILE = re.compile("(?:までの間|以前|前に|以後)[^。「]*?における([^。「]+?)の規定の適用については")
_QUOTED = re.compile("「[^「」]*」")
_COMMON_WORDS = re.compile("に関する|経過措置|経過規定|特例|法人|個人|課税|場合|適用|原則|等")
_SAME_SUBJECT_FROM = 0.5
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
    articles: tuple[tuple[str, str], ...]  # ranges of canonical numbers
    appendices: tuple[str, ...]
    words: str = ""  # 第四十二条第一項及び第五項

    def includes(self, key: str) -> bool:
        """`key` is a 条's canonical number, a 別表's title, or WHOLE_LAW."""
        if key == WHOLE_LAW:
            return not self.words
        if key.startswith("別表"):
            return key in self.appendices
        return any(takes_in(each, key) for each in self.articles)

    def may_include(self, article: str, paragraph: str) -> bool:
        """False if it names 項 of that 条, and not this one."""
        return (
            not self.articles or article in self.appendices or names_paragraph(self.words, article, paragraph)
        )


def defined_names(texts: Iterable[str]) -> dict[str, str]:
    """新法 and its like, each with the title that it stands for."""
    return {name: title for text in texts for title, name in _DEFINITION.findall(text)}


def subjects_of(sentence: str) -> list[Subject]:
    """`sentence` is that of a 項. What it only mentions, or quotes, is left out."""
    plain = _QUOTED.sub("「」", outside_brackets(sentence)).partition("。")[0]
    subject = _SUBJECT.search(plain)
    if subject and _APPLIES.search(plain, subject.end()):
        return list(_named(plain[: subject.start()], Effect.APPLIES, or_whole_law=True))
    if _KEEPS_OLD.search(plain):
        return list(_named(plain, Effect.KEEPS_OLD))
    meanwhile = _MEANWHILE.search(plain)
    return list(_named(meanwhile[1], Effect.MEANWHILE)) if meanwhile else []


def _named(text: str, effect: Effect, *, or_whole_law: bool = False) -> Iterator[Subject]:
    name, at = "", 0
    for run in _RUN.finditer(text):
        before, at = text[at : run.start()], run.end()
        if text.startswith(("の規定による改正", "の改正規定", "中"), at):
            continue  # a 条 of the amending law
        if not re.search("同(?:法|令|規則)$", before):
            name = _name_ending(before)
        if name:
            yield Subject(
                effect, name, tuple(article_ranges(run[0])), tuple(_APPENDIX.findall(run[0])), run[0]
            )
    if or_whole_law and (name := _name_ending(text[at:])):
        yield Subject(effect, name, (), ())


def _name_ending(text: str) -> str:
    if text.endswith("附則"):
        return ""
    if (
        amended := re.search("改正[前後]の(?:(?!改正[前後]の|に規定|に掲げ|による)[^。])*$", text)
    ) and re.search("(?:改正[前後]の|法|法律|令|規則)$", text):
        return amended[0]
    short = re.search(f"{_NAME}*[新旧]{_NAME}+$", text)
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


def is_other_subject(caption: str, label: str, supplement_caption: str, text: str) -> bool:
    """Whether the 附則 calls the 条 of that number by words that have little of its caption today.

    `supplement_caption` is to be empty if the 附則 article is about other 条 too.
    """
    inline = re.search(f"{label}(?:第{NUMBER}[項号])*（([^（）。]+)）", text)
    called = inline[1] if inline else "" if "改正" in supplement_caption else supplement_caption
    then, now = (_pairs(_COMMON_WORDS.sub(" ", words)) for words in (called, caption))
    return "定義" not in caption and len(then & now) < _SAME_SUBJECT_FROM * min(len(then), len(now))


def _pairs(words: str) -> set[str]:
    return set(re.findall(f"(?=({_NAME}{{2}}))", words))
