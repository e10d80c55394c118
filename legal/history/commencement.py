"""When an amending law came into force, and the days that its 附則 gives names to."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property, lru_cache

from legal import numbering
from legal.history.named_days import NUMBER, Calendar, NamedDay, after_brackets, named_days, outside_brackets
from legal.history.wording import Wording, WordingLine
from legal.layout.blocks import Position
from legal.text.dates import find_era_date

_NAME = re.compile("「([^「」]{1,24}(?:日|期限))」という")
_COMMENCES = re.compile(r"この(?:法律|政令|省令|府令|規則|命令)(?:の規定)?は、?(.+?)から、?(?:これを)?施行")
_PROVISO = re.compile("ただし、(.+)は、?([^、]+)から、?施行する。$")
_OWN_ARTICLES = re.compile(
    rf"(?<![一-鿿])附則(?:第{NUMBER}[条項号](?:の{NUMBER})*|から|まで|、|及び|並びに)+"
)
_ARTICLES = re.compile(
    rf"(第{NUMBER}条(?:の{NUMBER})*)(?:(?:第{NUMBER}[項号])*から(第{NUMBER}条(?:の{NUMBER})*))?"
)
_RANGE = re.compile(rf"第{NUMBER}条(?:の{NUMBER})*(?:第{NUMBER}[項号])*から第{NUMBER}条(?:の{NUMBER})*")
_RANGE_END = re.compile(f"から第{NUMBER}条")
PLAIN_NAME = "施行日"
YEARS_TO_COMMENCE = 8  # few laws wait longer; 平成28年's インボイス rules waited seven and a half
_WORD_END = re.compile("[一-鿿]+$")
_LONGEST_NAME = 24


@dataclass(frozen=True)
class Stage:
    """A part of an amending law that comes into force on a day of its own."""

    item: str  # the canonical number of its 号, or ただし書
    parts: str  # the words that list them
    when: str


@lru_cache(maxsize=4096)
def _canonical(article: str) -> str | None:
    return numbering.parse_branched(article, "条")


def article_ranges(text: str) -> Iterator[tuple[str, str]]:
    """The first and last canonical number of each 第五条 or 第五条から第八条."""
    for match in _ARTICLES.finditer(text):
        first, last = _canonical(match[1]), _canonical(match[2] or match[1])
        if first and last:
            yield first, last


def runs_of_articles(text: str) -> list[tuple[str, str]]:
    """Only each 第五条から第八条."""
    written = _RANGE.findall(text) if _RANGE_END.search(text) else []
    return [each for words in written for each in article_ranges(words) if each[0] != each[1]]


def takes_in(articles: tuple[str, str], num: str) -> bool:
    return numbering.sort_key(articles[0]) <= numbering.sort_key(num) <= numbering.sort_key(articles[1])


@lru_cache(maxsize=2048)
def _own_articles(parts: str) -> list[str]:
    return _OWN_ARTICLES.findall(outside_brackets(parts))


def names_paragraph(words: str, article: str, paragraph: str) -> bool:
    """Whether a list such as 第五条第一項及び第七条 takes in that 項; with no 項, any of that 条."""
    named = re.search(f"{numbering.kanji_label(article)}(第{NUMBER}項(?:(?!第{NUMBER}条).)*)", words)
    if not named or not paragraph:
        return any(takes_in(each, article) for each in article_ranges(words))
    as_articles = re.sub(f"第{NUMBER}号(?:の{NUMBER})*", "", named[1]).replace("項", "条")
    return any(takes_in(each, paragraph) for each in article_ranges(as_articles))


class ActCalendar(Calendar):
    """An amending law's days, as far as the prints of its 附則 fix them. A day left to a 政令 is None."""

    def __init__(
        self,
        promulgated_on: date | None,
        opening: Wording,
        definitions: Callable[[], Iterable[Wording]],
        defined_elsewhere: Callable[[str], Iterable[Wording]],
        of_law: Callable[[str], Calendar],
    ) -> None:
        """`opening` is its 第1条, or its body if it has no 条. The provisions that define names are read on need."""
        self._promulgated_on, self._opening = promulgated_on, opening
        self._defined_elsewhere = defined_elsewhere
        self._definitions, self._of_law = definitions, of_law
        self._days: dict[str, date | None] = {}

    def of_law(self, law_num: str) -> Calendar:
        return self._of_law(law_num)

    def promulgation(self) -> date | None:
        return self._promulgated_on

    def commencement(self, item: str = "") -> date | None:
        if item in ("", "本文"):
            sentence = _COMMENCES.search(self._without_asides(self._first_sentence))
            return self._day_of(sentence[1]) if sentence else None
        wanted = numbering.parse_branched(item, "号") or item
        return next((self._day_of(stage.when) for stage in self._stages if stage.item == wanted), None)

    def commencement_of(self, article: str, paragraph: str) -> date | None:
        """Of a 項 of the 附則 itself, which 第1条 may except."""
        for stage in self._stages:
            if any(names_paragraph(listed, article, paragraph) for listed in _own_articles(stage.parts)):
                return self._day_of(stage.when)
        return self.commencement()

    def name_ending(self, text: str, end: int) -> tuple[str, date] | None:
        # 第三号施行日 is not 施行日, even where the extract lacks its definition.
        word = _WORD_END.findall(text, max(0, end - _LONGEST_NAME), end)[0]
        name = next((each for each in self._names if text.endswith(each, 0, end)), "")
        if len(word) > len(name):
            name = word if word.endswith(PLAIN_NAME) else ""
        day = self._named(name) if name else None
        return (name, day) if day else None

    def days_in(self, line: WordingLine, article: str) -> Iterator[NamedDay]:
        """`article` is empty in a 附則 that has only 項."""
        is_second = (article or line.position.paragraph) == "2"
        return named_days(line.text, self, follows_commencement=is_second)

    @cached_property
    def _defining(self) -> dict[str, WordingLine]:
        lines = (line for wording in self._definitions() for line in wording)
        defining: dict[str, WordingLine] = {}
        for line in lines:
            for name in _NAME.findall(line.text):
                # One that is defined twice has a meaning in each 条, which we do not follow.
                is_other = name != PLAIN_NAME and defining.get(name, line) != line
                defining[name] = WordingLine("") if is_other else defining.get(name, line)
        return defining

    @cached_property
    def _names(self) -> list[str]:
        return sorted({PLAIN_NAME, *self._defining}, key=len, reverse=True)

    def _named(self, name: str) -> date | None:
        if name not in self._days:
            self._days[name] = None  # while its own definition is being read
            line = self._defining.get(name)
            if name == PLAIN_NAME and (line is None or re.search("この..の?施行の日（", line.text)):
                self._days[name] = self.commencement()
            elif line := line or self._line_elsewhere(name):
                days = named_days(line.text, self, follows_commencement="附則第" not in line.text)
                self._days[name] = next((each.day for each in days if each.name == name), None)
        return self._days[name]

    def _line_elsewhere(self, name: str) -> WordingLine | None:
        lines = (line for wording in self._defined_elsewhere(name) for line in wording)
        return next((line for line in lines if f"「{name}」という" in line.text), None)

    @cached_property
    def _first_sentence(self) -> str:
        return next((line.text for line in self._opening if "施行" in line.text and "。" in line.text), "")

    @cached_property
    def _stages(self) -> list[Stage]:
        lines = [line for line in self._opening if line.position.paragraph == "1" and line.position.item]
        stages = []
        for line in lines:
            if line.position == Position("1", line.position.item) and "　" in line.text:
                parts, _, when = line.text.rpartition("　")
                below = (each.text for each in lines if each.position.item == line.position.item)
                stages.append(Stage(line.position.item, "。".join([parts, *list(below)[1:]]), when))
        proviso = _PROVISO.search(self._first_sentence)
        if proviso and "から、" not in proviso[1]:
            stages.append(Stage("ただし書", proviso[1], proviso[2]))
        return stages

    @staticmethod
    def _without_asides(sentence: str) -> str:
        """この法律（第二条を除く。）は reads as この法律は."""
        start = sentence.find("（", 0, 6)
        return sentence if start < 0 else sentence[:start] + sentence[after_brackets(sentence, start) :]

    def _day_of(self, when: str) -> date | None:
        if stated := re.search(f"日（([^（）]*年{NUMBER}月{NUMBER}日)）", when):
            return find_era_date(stated[1])  # X法の施行の日（令和二年四月一日）
        if "政令で定める" in when or "いずれか" in when or when in self._days:
            return None
        self._days[when] = None  # in case it leads back to itself
        # 同年 and 同日 in an exception look back to the main day.
        lead = _COMMENCES.search(self._first_sentence) if when.startswith("同") else None
        text = f"{lead[1]}、{when}" if lead and lead[1] != when else when
        whole = (each for each in named_days(text, self) if after_brackets(text, each.end) == len(text))
        day = next((each.day for each in whole if not each.is_year), None)
        del self._days[when]
        return day
