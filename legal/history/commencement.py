"""When an amending law came into force, and the days that its 附則 gives names to."""

import re
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from functools import cached_property, lru_cache
from typing import NamedTuple

from legal.citations.models import NO_NUMBERS
from legal.history.named_days import MAIN_SENTENCE, PROVISO, Calendar, NamedDay, named_days
from legal.history.provision_lists import ProvisionRange, provision_lists
from legal.history.wording import Wording, WordingLine
from legal.layout.blocks import Position
from legal.text.dates import find_era_date
from legal.text.patterns import DATE_NUMBER, IROHA, compiled
from legal.text.sentences import BracketIndex, sentences_of, without_asides

_NAME = compiled("「([^「」]{1,24}(?:日|期限))」という")
_COMMENCES = compiled(r"この(?:法律|政令|省令|府令|規則|命令)(?:の規定)?は、?(.+?)から、?(?:これを)?施行")
_PROVISO = compiled("ただし、(.+)は、?([^、]+)から、?施行する。$")
# X法の施行の日（令和二年四月一日）
_STATED_DAY = compiled(f"日（([^（）]*年{DATE_NUMBER}月{DATE_NUMBER}日)）")
_OF_THE_ACT_ITSELF = compiled("(?:まで)?(?:中(?![「＊])|の規定)")
_LAW_NAMED = compiled("(?:同|[一-鿿])(?:法|令|規則)$|法律$")
# After a provision, they say that its own words change. の次に一条を加える and の見出し leave them alone.
_AMENDS = compiled(
    f"(?:まで|ただし書|本文|前段|後段|各号|の表[^、]{{0,20}}?|{IROHA})*(?:の改正規定|を削|を改め|に[^、]{{1,8}}を加え|の次に[^、]{{1,3}}[項号]を加え)"
)
_BLANK_NUMBER = compiled("第　+号")  # of a law that was still a bill
PLAIN_NAME = "施行日"
YEARS_TO_COMMENCE = 8  # few laws wait longer; 平成28年's インボイス rules waited seven and a half
_WORD_END = compiled("[一-鿿]+$")
_LONGEST_NAME = 24


class Stage(NamedTuple):
    """A part of an amending law that comes into force on a day of its own."""

    name: str  # the canonical number of its 号, or PROVISO
    parts: str  # the words that list them
    when: str


class LaterStage(NamedTuple):
    """A stage that may come into force after some text of a law that it amends."""

    when: str  # the words for its day
    day: date | None
    provisions: list[ProvisionRange]  # of that law, as far as the 施行期日 lists them


class ActStages(NamedTuple):
    days: list[date | None]  # the main day, and that of each part that comes into force apart
    later: list[LaterStage]


@lru_cache(maxsize=2048)
def _own_provisions(parts: str) -> list[ProvisionRange]:
    """Those of the 附則 itself, among the parts that a stage lists."""
    text = without_asides(parts)
    own = (
        each
        for each in provision_lists(text)
        if each.is_in_supplement and not _WORD_END.search(text[: each.start][-1:])
    )
    return [provisions for each in own for provisions in each.ranges]


def provisions_amended(parts: str, title: str) -> list[ProvisionRange]:
    """Those of the law of that title that a stage lists: 第一条中所得税法第二条の改正規定、同法第五条を削る改正規定."""
    text = "".join(each.masked for each in sentences_of(without_asides(parts)))
    amended: list[ProvisionRange] = []
    # An order that amends one law need not name it.
    is_ours, last, at = "中" not in text, NO_NUMBERS, 0
    for listed in provision_lists(text):
        before, at = text[at : listed.start], listed.end
        if _OF_THE_ACT_ITSELF.match(text, at):
            is_ours = False
            continue
        if named := _LAW_NAMED.search(before):
            is_ours = (
                is_ours
                if named[0].startswith("同")
                else bool(re.search(f"(?:^|[中、び]|に){title}$", before))
            )
        if text.startswith("同", listed.start):
            listed = next(iter(provision_lists(text[listed.start : at], last)), listed)
        last = listed.ranges[-1].last
        if is_ours and not listed.is_in_supplement and _AMENDS.match(text, at):
            amended += listed.ranges
    return amended


def _without_exceptions(sentence: str) -> str:
    """この法律（第二条を除く。）は reads as この法律は."""
    start = sentence.find("（", 0, 6)
    return sentence if start < 0 else sentence[:start] + sentence[BracketIndex(sentence).after_aside(start) :]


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
        self._days_of_words: dict[str, date] = {}

    def of_law(self, law_num: str) -> Calendar:
        return self._of_law(law_num)

    def promulgation(self) -> date | None:
        return self._promulgated_on

    def commencement(self, stage: str = MAIN_SENTENCE) -> date | None:
        if stage == MAIN_SENTENCE:
            sentence = _COMMENCES.search(_without_exceptions(self._first_sentence))
            return self._day_of(sentence[1]) if sentence else None
        return next((self._day_of(each.when) for each in self._stages if each.name == stage), None)

    def stages_after(self, text_day: date, title: str) -> ActStages:
        """For the text that the law of that title had on that day."""
        days = [self._day_of(each.when) for each in self._stages]
        later = [
            LaterStage(without_asides(stage.when), day, provisions_amended(stage.parts, title))
            for stage, day in zip(self._stages, days, strict=True)
            if not day or text_day < day
        ]
        return ActStages([self.commencement(), *days], later)

    def commencement_of(self, article: str, paragraph: str) -> date | None:
        """Of a 項 of the 附則 itself, which 第1条 may except."""
        for stage in self._stages:
            if any(each.includes(article, paragraph) for each in _own_provisions(stage.parts)):
                return self._day_of(stage.when)
        return self.commencement()

    def name_ending(self, text: str, end: int) -> tuple[str, date] | None:
        # 第三号施行日 is not 施行日, even where the extract lacks its definition.
        word = _WORD_END.findall(text, max(0, end - _LONGEST_NAME), end)[0]
        if not word.endswith(("日", "期限")):  # as every name does, and reading them is slow
            return None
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
                parts, _, when = _BLANK_NUMBER.sub("第号", line.text).rpartition("　")
                below = (each.text for each in lines if each.position.item == line.position.item)
                stages.append(Stage(line.position.item, "。".join([parts, *list(below)[1:]]), when))
        proviso = _PROVISO.search(self._first_sentence)
        if proviso and "から、" not in proviso[1]:
            stages.append(Stage(PROVISO, proviso[1], proviso[2]))
        return stages

    def _day_of(self, when: str) -> date | None:
        if known := self._days_of_words.get(when):
            return known
        if stated := _STATED_DAY.search(when):
            return find_era_date(stated[1])
        if "政令で定める" in when or "いずれか" in when or when in self._days:
            return None
        self._days[when] = None  # in case it leads back to itself
        # 同年 and 同日 in an exception look back to the main day.
        lead = _COMMENCES.search(self._first_sentence) if when.startswith("同") else None
        text = f"{lead[1]}、{when}" if lead and lead[1] != when else when
        whole = (each for each in named_days(text, self) if each.after == len(text))
        day = next((each.day for each in whole if not each.is_year), None)
        del self._days[when]
        if day:
            self._days_of_words[when] = day
        return day
