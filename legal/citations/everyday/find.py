"""Finding the numbers of provisions as people write them: 22条2項, 法法22②一, §709."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from legal.address import ANY_LAW, OWN_SUPPLEMENT, StatuteAddress, Supplement
from legal.citations import patterns
from legal.citations.everyday.amendments import LAW_NUMBER, law_number
from legal.citations.everyday.layout import Layout
from legal.citations.everyday.patterns import (
    FORMAL,
    FORMAL_START,
    HYPHENATED,
    JOINT,
    SHORTHAND,
    compiled,
    marked_numbers,
)
from legal.citations.everyday.wording import NameEnds
from legal.citations.find import NUMBERED_THINGS, WORD_BEFORE_RELATIVE, canonical, is_a_term
from legal.citations.models import Bracket, Joint, Shorthand, Why, Written
from legal.numerals import parse_any_number

_TRIGGER = (
    f"(?P<masked>第[○〇×X]{{1,3}}条)|{FORMAL_START}|§|(?P<law_number>（(?:明治|大正|昭和|平成|令和))"
    "|(?:(?<=[一-鿿）*」])|(?<=[一-鿿）] ))[0-9]"
)
_WHICH_SUPPLEMENT = f"[附付]則 ?(?:（ ?(?:(?P<order>[0-9]{{1,4}})|{LAW_NUMBER}[ ・]?抄?) ?）)?(?: ?抄)?"
_MORE_SUBITEMS = (
    f"(?:(?:及び|又は|若しくは|[、・，]|から|ないし)[{patterns.IROHA}](?![ァ-ヺー])(?:まで)?){{1,10}}"
)
_POSITIONAL = "(?<![十百千])[〇一二三四五六七八九]{2,4}(?![十百千])"
_A_WORD = "(?![及又並若参等他]|[一-鿿]{1,2}[法令規通][0-9第])[一-鿿ァ-ヺa-zA-Z]"
_NOT_A_CAPTION = "改正前|以下|^[0-9]+$|。"
_LONGEST_CAPTION = 120
_LONGEST_LIST = 2000
_LONGEST_JOINT = 16


class Masked(Written):
    """第○条, in a ruling that hides it. It cites nothing, but a 同条 after it is not the one before."""

    __slots__ = ()


@lru_cache(maxsize=4096)
def _number(written: str | None, unit: str = "条") -> str | None:
    """As `canonical`, and also 七〇九, as vertical text has it."""
    positional = written and compiled(_POSITIONAL).sub(
        lambda run: str(parse_any_number(run[0])),
        written,
    )
    return canonical(positional, unit)


def _numbers(
    match: re.Match[str], paragraph: str | None, item: str | None
) -> tuple[StatuteAddress, Why | None]:
    marked, marked_item = marked_numbers(match)
    article, paragraph, item = (
        _number(match["article"]),
        _number(paragraph or marked),
        _number(item or marked_item, "号"),
    )
    subitem = (match["subitem"] or "").replace("の", "")
    numbers = StatuteAddress(ANY_LAW, article or "", paragraph or "", item or "", subitem)
    return numbers, Why.MALFORMED if None in (article, paragraph, item) else None


def caption_among(layout: Layout, asides: list[Bracket]) -> str:
    """One in 《》, or else a first （） that could be one."""
    for aside in sorted(asides, key=lambda each: layout.text[each.start] != "《")[:1]:
        words = layout.words_in(aside)
        if len(words) <= _LONGEST_CAPTION and not compiled(_NOT_A_CAPTION).search(words):
            return words[1:-1] if words.startswith("（") and words.endswith("）") else words
    return ""


@dataclass
class ProvisionFinder:
    text: str  # the layout's, with the citations of other kinds blanked
    layout: Layout
    names: NameEnds
    _found: list[Written] = field(default_factory=list)
    _last_in: dict[Bracket | None, Written] = field(default_factory=dict)
    _read: dict[int, int] = field(default_factory=dict)  # stretches ahead that are read already

    def find(self) -> list[Written]:
        position, search = 0, compiled(_TRIGGER).search
        while trigger := search(self.text, position):
            start = trigger.start()
            if start in self._read:
                position = self._read[start]
            elif trigger["masked"]:
                position = trigger.end()
                self._found.append(
                    Masked(
                        start,
                        position,
                        StatuteAddress(ANY_LAW, "0", "0"),
                        bracket=self.layout.bracket_at(start),
                    )
                )
            elif trigger["law_number"]:
                self._law_alone(start)
                position = start + 1
            else:
                position = self._at(start)
        return sorted(self._found, key=lambda each: each.start)

    def _at(self, start: int) -> int:
        """Reads whatever begins here, and returns where to go on."""
        bracket = self.layout.bracket_at(start)
        if bracket and bracket.start in self._read:  # a caption
            return bracket.end
        written = self._written(start)
        if not written:
            return start + 1
        written.bracket, first_end = bracket, written.end
        if not written.relative:
            self._name_or_join(written)
        if not (written.name_end is not None or written.previous or _stands_alone(self.text, written)):
            return first_end
        self._add(written)
        self._rest_of_list(written)
        return first_end

    def _law_alone(self, start: int) -> None:
        """法人税法（昭和40年法律第34号）, with no 条 after it."""
        aside, number = self.layout.opened_at.get(start), patterns.LAW_NUMBER.match(self.text, start + 1)
        if not aside or not number or not self.names.ends_at(start):
            return
        following = compiled(f"[ 」*の]{{0,3}}(?:{FORMAL_START}|[0-9§])")
        if not following.match(self.text, self.layout.past_asides(start)):
            alone = Written(aside.end, aside.end, bracket=aside.parent, name_end=start, law_num=number[0])
            self._found.append(alone)

    def _written(self, start: int) -> Written | None:
        text = self.text
        if text.startswith(("附則", "付則"), start):
            return self._in_supplement(start)
        if text[start] == "§":
            at = len(text[start : start + 3]) - len(text[start : start + 3].lstrip("§ "))
            written = self._formal(start + at) or self._shorthand(start + at)
            if written and written.numbers.article:
                written.start = start
                return self._hyphenated(written)
            return None
        formal = self._formal(start)
        if formal and (formal.numbers.article or not text[start].isdigit()):
            return self._hyphenated(formal)
        if text[start] in "第0123456789" and self.names.before(start) is not None:
            return self._after_a_name(start) or formal
        return formal

    def _after_a_name(self, start: int) -> Written | None:
        if self.text.endswith("人事院規則", 0, start):
            return None
        lacks_its_unit = self.text[start] == "第"  # 第25の2, where only the の shows a 条
        short = self._shorthand(start + 1 if lacks_its_unit else start)
        if short and ("_" in short.numbers.article if lacks_its_unit else short.numbers.article):
            short.start = start
            return short
        hyphenated = compiled(f"(?<=[法令則規])(?<![直課]法)[0-9]{{1,3}}{HYPHENATED}").match(self.text, start)
        return Written(start, hyphenated.end(), unreadable=Why.HYPHENATED) if hyphenated else None

    def _in_supplement(self, start: int) -> Written | None:
        which = compiled(_WHICH_SUPPLEMENT).match(self.text, start)
        assert which
        supplement = OWN_SUPPLEMENT
        if which["order"]:
            supplement = Supplement(order=int(which["order"]))
        elif which["number"]:
            supplement = Supplement(law_num=law_number(which))
        at = self.layout.past_asides(which.end())
        at += len(self.text[at : at + 2]) - len(self.text[at : at + 2].lstrip(" の"))
        written = self._formal(at) or self._shorthand(at)
        if (
            not written
            or written.relative
            or (isinstance(written, Shorthand) and written.numbers.subitem == self.text[at : written.end])
        ):
            return None
        written.start, written.numbers = start, written.numbers._replace(supplement=supplement)
        return written

    def _formal(self, start: int) -> Written | None:
        text = self.text
        match = compiled(FORMAL).match(text, start)
        if not match or match.end() == start:
            return None
        relative, appendix, division, part = match.group("relative", "appendix", "division", "part")
        if relative and text[start - 1 : start] in tuple(WORD_BEFORE_RELATIVE + "日基資根見一各"):
            return None
        if not (relative or appendix or division or match["article"] or match["paragraph"]):
            is_other = text.endswith(NUMBERED_THINGS, 0, start)
            if (
                not match["item"]
                or is_other
                or (
                    not part
                    and is_a_term(text, match.end())
                    and not text.startswith(("所定", "違反", "規定"), match.end())
                )
            ):
                return None
        numbers, unreadable = _numbers(match, match["paragraph"], match["item"] or match["bare_item"])
        numbers = numbers._replace(appendix=appendix or "", division=division)
        if relative and len(relative) > 2 and relative[0] == "同":  # 同条同項
            relative = relative if relative == "同条項" else "同" + relative[-1]
        return Written(start, match.end(), numbers, relative or "", part or "", unreadable)

    def _shorthand(self, start: int) -> Written | None:
        match = compiled(SHORTHAND).match(self.text, start)
        if not match or not (match["article"] or match["circled"] or match["item"] or match["subitem"]):
            return None
        numbers, unreadable = _numbers(match, match["spelled"], match["item"] or match["spelled_item"])
        return Shorthand(start, match.end(), numbers, part=match["part"] or "", unreadable=unreadable)

    def _hyphenated(self, written: Written) -> Written:
        """第22条-2 cannot be read, but must not pass for 第22条."""
        numbers = written.numbers
        tail = compiled(HYPHENATED).match(self.text, written.end)
        if tail and numbers.article and not (numbers.paragraph or numbers.item):
            return Written(written.start, tail.end(), unreadable=Why.HYPHENATED)
        return written

    def _name_or_join(self, written: Written) -> None:
        if self._join(written):
            return
        if (end := self.names.before(written.start)) is not None:
            written.name_end = end
            numbers = (
                compiled(f"{LAW_NUMBER}(?=[）。、，])").match(self.text, aside.start + 1)
                for aside in self.layout.asides_within(end, written.start)
            )
            written.law_num = next((law_number(match) for match in numbers if match), None)
        elif (aside := written.bracket) and aside.start + 1 == written.start and not aside.is_quote:
            self._narrow(written, aside)

    def _join(self, written: Written) -> bool:
        last = self._last_in.get(written.bracket)
        if not last:
            return False
        after = self._past_trimmings(last.end)
        if not 0 < written.start - after < _LONGEST_JOINT:
            return False
        if joint := compiled(JOINT).fullmatch(self.text, after, written.start):
            written.previous, written.joint = last, Joint.RANGE if joint["range"] else Joint.LIST
        return bool(joint)

    def _narrow(self, written: Written, aside: Bracket) -> None:
        """第一条（第二項を除く。）, or 民法（709条）."""
        outer = self._last_in.get(aside.parent)
        if outer and aside in self.layout.asides_after(outer.end):
            if not written.numbers.article or "を除" in self.text[written.end : written.end + 40]:
                written.previous, written.joint = outer, Joint.WITHIN
        elif written.numbers.article and (end := self.names.before(aside.start)) is not None:
            written.name_end = end

    def _past_trimmings(self, position: int) -> int:
        position = self.layout.past_asides(position)
        if more := compiled(_MORE_SUBITEMS).match(self.text, position):
            position = more.end()
        if self.text.startswith("まで", position):
            position = self.layout.past_asides(position + 2)
        ahead = self.text[position : position + 2]
        return position + len(ahead) - len(ahead.lstrip("*"))

    def _add(self, written: Written) -> None:
        """With its caption, and the 項 or 号 that goes on after that: 第68条《重加算税》第1項."""
        self._last_in[written.bracket] = written
        self._found.append(written)
        while asides := self.layout.asides_after(written.end):
            written.caption = written.caption or caption_among(self.layout, asides)
            self._read.update((each.start, each.end) for each in asides if self.text[each.start] == "《")
            at = asides[-1].end
            at += len(self.text[at : at + 1]) - len(self.text[at : at + 1].lstrip(" の"))
            rest = self._formal(at) or (
                self._shorthand(at) if self.text[at : at + 1] in patterns.CIRCLED else None
            )
            if not rest or not _goes_below(written, rest):
                break
            own, finer = written.numbers, rest.numbers
            written.numbers = own._replace(
                paragraph=own.paragraph or finer.paragraph, item=finer.item, subitem=finer.subitem
            )
            written.end, written.part, self._read[at] = rest.end, rest.part, rest.end
            written.unreadable = written.unreadable or rest.unreadable

    def _rest_of_list(self, last: Written) -> None:
        """The members that are bare numbers: 54の2 and ③ in 法法34、54の2②③."""
        is_short, has_item = isinstance(last, Shorthand), bool(last.numbers.item)
        for _ in range(_LONGEST_LIST):
            after = self.layout.past_asides(last.end)
            joint = compiled(JOINT).match(self.text, after)
            written = self._shorthand(joint.end() if joint else after)
            word = joint[0].strip() if joint else ""
            if not written or not self._continues(last, written, word, is_short=is_short, has_item=has_item):
                break
            written.bracket, written.previous = last.bracket, last
            written.joint = Joint.RANGE if joint and joint["range"] else Joint.LIST
            numbers = written.numbers
            if written.joint is Joint.RANGE:
                written.numbers = numbers._replace(
                    article=_end_of_range(last.numbers.article, numbers.article)
                )
            has_item = bool(numbers.item) or (has_item and not (numbers.article or numbers.paragraph))
            self._read.update(dict.fromkeys(range(written.start, written.end), written.end))
            self._add(last := written)

    def _continues(
        self, last: Written, written: Written, joint: str, *, is_short: bool, has_item: bool
    ) -> bool:
        following, numbers = self.text[written.end : written.end + 1], written.numbers
        if joint in ("と", "や", "/") and not numbers.paragraph:
            return False
        is_a_word = compiled(_A_WORD).match(self.text, written.end)
        if numbers.article:
            return bool(joint) and (is_short or bool(numbers.paragraph)) and not is_a_word
        if numbers.paragraph:  # a ① that opens a sentence is the writer's own numbering
            ends_here = following in "）。、，,\n" or following in patterns.CIRCLED
            runs_upwards = last.numbers.paragraph and int(numbers.paragraph) > int(last.numbers.paragraph)
            return bool(runs_upwards or (is_short and joint and ends_here)) and not is_a_word
        is_a_word = compiled("[一-鿿ぁ-ゖ]").match(
            following.strip("及又並若参等のにをでがはかま三四五六七八九")
        )
        runs_on = bool(numbers.item and last.numbers.item) and self.text[last.end - 1] in "一二三四五六七八"
        return (
            (bool(joint) or runs_on)
            and not is_a_word
            and (has_item if numbers.item else bool(last.numbers.subitem))
        )


def _goes_below(written: Written, rest: Written) -> bool:
    own, finer = written.numbers, rest.numbers
    if rest.relative or finer.article or finer.appendix or finer.division or own.item or own.division:
        return False
    return not (own.paragraph and finer.paragraph)


def _stands_alone(text: str, written: Written) -> bool:
    """With neither a name nor 第, little is surely a citation: 三条 is a city and 3号 a typhoon."""
    numbers = written.numbers
    if written.relative or numbers.supplement or numbers.appendix:
        return True
    if text.startswith("関係", written.end) or isinstance(written, Shorthand):
        return text[written.start] == "§"
    if text[written.start] == "第":
        return True
    if compiled("(?![及又並若本前後各但柱参所違規該等])[一-鿿]").match(text, written.end):  # 2項道路, 1条通
        return False
    if text[written.start].isdigit():
        return True
    return bool(numbers.article) and (
        bool(numbers.paragraph or numbers.item) or written.end - written.start > 2
    )


def _end_of_range(first: str, written: str) -> str:
    """21の9～13 ends at 21の13, since a range cannot run back to 13."""
    stem, _, branch = first.rpartition("_")
    is_a_branch = stem and written.isdecimal() and int(branch) < int(written) <= int(stem.partition("_")[0])
    return f"{stem}_{written}" if is_a_branch else written
