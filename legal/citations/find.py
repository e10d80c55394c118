"""Finding the citations in a statute's text, with no knowledge of which laws exist."""

from functools import lru_cache
from typing import NamedTuple

from legal import numbering
from legal.address import ANY_LAW, OWN_SUPPLEMENT, StatuteAddress
from legal.citations import patterns
from legal.citations.models import Joint, Why, Written
from legal.text.patterns import compiled
from legal.text.sentences import Bracket, BracketIndex

_FORMAL = compiled(patterns.FORMAL)
_FORMAL_START = compiled(patterns.FORMAL_START)
_MORE_SUBITEMS = compiled(patterns.MORE_SUBITEMS)
_BETWEEN = compiled(patterns.BETWEEN)
_LAST_LETTERS = frozenset(ending[-1] for ending in patterns.INSTRUMENT_ENDINGS)
_NUMBERED_THINGS = ("法律", "令", "規則", "告示", "条例", "条約", "様式", "書式", "別記", "布告")
# After one of these, 同, 前 or 次 ends a word: 共同条項, 事前条件, 目次.
WORD_BEFORE_RELATIVE = "共合協混不事以直生目順逐年月名午手"
_A_TERM = compiled("(?![及又若並中本前後各第括以乃但該柱関等参の])[一-鿿]")  # 第一号被保険者, 第二号様式
_SAME_LAW = compiled("同(?:法|令|規則)(?![一-鿿])")
# An aside that narrows the citation before it, as against one that says how that is applied.
_NARROWING = compiled("[^。]{0,200}?(?:を除く|に限る|を除き)")
_APPLIED = compiled("に規定|に掲げ|の規定に|(?:(?!を除|に限)[^（）。]){0,80}?(?:準用|適用|場合)")
_PART_ONLY = compiled("(?:中[^（）。]{1,60}?)?に係る部分")
_ROWS = compiled("の表(?:[^。「」、（）]|（[^（）]{1,60}）){1,60}?の項(?:、|並びに)")
_AS_APPLIED = compiled("(?:(?!において)[^（）。]){0,30}?の規定を")
_NUMBERED_LAW = compiled(f"（({patterns.LAW_NUMBER.pattern})")
_NEXT_PART = ("部分及び", "部分並びに", "部分、")
_NO_CITATION = ("", "附則", "付則")
_MOST_ASIDES = 3


@lru_cache(maxsize=16384)
def read_numbers(article: str, paragraph: str, item: str, subitem: str) -> tuple[StatuteAddress, Why | None]:
    """The written numbers in canonical form, with MALFORMED if one of them is no number."""
    numbers = (
        article and numbering.parse_branched(article.replace(" ", ""), "条"),
        paragraph and numbering.parse_branched(paragraph.replace(" ", ""), "条"),
        item and numbering.parse_branched(item.replace(" ", ""), "号"),
    )
    address = StatuteAddress(ANY_LAW, numbers[0] or "", numbers[1] or "", numbers[2] or "", subitem)
    return address, Why.MALFORMED if None in numbers else None


class _Formal(NamedTuple):
    """What the words of a formal citation say, wherever they stand. The fields are those of a Written."""

    numbers: StatuteAddress
    relative: str
    part: str
    unreadable: Why | None
    is_above_an_item: bool


@lru_cache(maxsize=65536)  # most recur
def _read(cited: str) -> _Formal:
    match = _FORMAL.fullmatch(cited)
    assert match
    supplement, relative, appendix, division, article, paragraph, item, subitem, part = match.groups("")
    numbers, unreadable = read_numbers(article, paragraph, item, subitem)
    if appendix or division or supplement:
        numbers = numbers._replace(
            appendix=appendix, division=division, supplement=OWN_SUPPLEMENT if supplement else None
        )
    is_above_an_item = bool(relative or numbers.article or numbers.paragraph or appendix or division)
    return _Formal(numbers, relative, part, unreadable, is_above_an_item)


@lru_cache(maxsize=4096)
def _joint_of(between: str) -> Joint | None:
    joint = _BETWEEN.fullmatch(between)
    return joint and (Joint.RANGE if joint["range"] else Joint.LIST)


def is_no_item(text: str, start: int, end: int, *, is_qualified: bool) -> bool:
    """Whether a lone 第一号 numbers something else (法律第一号) or begins a word (第一号被保険者).

    One that `is_qualified`, as by 本文, begins no word.
    """
    return text.endswith(_NUMBERED_THINGS, 0, start) or (not is_qualified and bool(_A_TERM.match(text, end)))


def caption_in(text: str, aside: Bracket) -> str:
    """The words of 《重加算税》, （重加算税） or （（重加算税））. Empty if they are too long for a caption, or a sentence."""
    if text[aside.start] not in "《（" or aside.end - aside.start - 2 > patterns.LONGEST_CAPTION:
        return ""
    words = text[aside.start + 1 : aside.end - 1]
    if "。" in words:
        return ""
    return words[1:-1] if words.startswith("（") and words.endswith("）") else words


def may_cite(text: str) -> bool:
    """A quick test, which most table cells and many 号 fail."""
    return bool(_FORMAL_START.search(text) or _NUMBERED_LAW.search(text))


class FormalFinder:
    """Finds the formal citations, which are all that statutes use."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.brackets = BracketIndex(text, across_lines=True)
        self.found: list[Written] = []
        self._tables: dict[Bracket | None, Written] = {}  # the last that a row of its table came after
        self._last_in: dict[Bracket | None, Written] = {}

    def find(self) -> list[Written]:
        position, text, search = 0, self.text, _FORMAL_START.search
        laws = self._numbered_laws() if self.brackets.outermost and "年" in text else []
        while trigger := search(text, position):
            if written := self._formal(start := trigger.start()):
                while laws and laws[-1].end <= written.start:
                    self._add(laws.pop())
                self._add(written)
            position = written.end if written else start + 1
        while laws:
            self._add(laws.pop())
        return self.found

    def _numbered_laws(self) -> list[Written]:
        """Each 法人税法（昭和四十年法律第三十四号）, as a citation of no 条; the last first."""
        laws = [
            Written(aside.end, aside.end, name_end=aside.start, law_num=match[1])
            for match in _NUMBERED_LAW.finditer(self.text)
            if self._ends_a_name(match.start()) and (aside := self.brackets.opened_at.get(match.start()))
        ]
        return sorted(laws, key=lambda each: -each.end)

    def _law_number(self, bracket: Bracket) -> str | None:
        match = patterns.LAW_NUMBER.match(self.text, bracket.start + 1)
        return match[0] if match else None

    def _ends_a_name(self, end: int) -> bool:
        text = self.text
        return text[end - 1 : end] in _LAST_LETTERS and text.endswith(patterns.INSTRUMENT_ENDINGS, 0, end)

    def _formal(self, start: int) -> Written | None:
        text = self.text
        match = _FORMAL.match(text, start)
        if not match or (cited := match[0]) in _NO_CITATION:
            same = _SAME_LAW.match(text, start)
            is_word = same and text[start - 1 : start] not in tuple(WORD_BEFORE_RELATIVE)
            return Written(same.end(), same.end(), name_end=same.end()) if same and is_word else None
        numbers, relative, part, unreadable, is_above_an_item = _read(cited)
        if relative and start and text[start - 1] in WORD_BEFORE_RELATIVE:
            return None
        if not is_above_an_item and (
            not numbers.item or is_no_item(text, start, match.end(), is_qualified=bool(part))
        ):
            return None
        return Written(start, match.end(), numbers, relative, part, unreadable)

    def _add(self, written: Written) -> None:
        brackets, bracket = self.brackets, None
        if brackets.outermost:
            if bracket := brackets.around(written.start):
                written.bracket, written.quote = bracket, brackets.outermost_quote(bracket)
            if (aside := brackets.opened_at.get(written.end)) and not written.is_law_alone:
                written.caption = caption_in(self.text, aside)
        last = self._last_in.get(bracket)
        if written.name_end is None and not written.relative and not self._find_name(written):
            self._join(written, last)
        elif last and written.name_end == last.name_end and last.is_law_alone and self.found[-1] is last:
            self.found.pop()  # the law alone, now that its 条 turns out to follow
        self._last_in[bracket] = written
        self.found.append(written)

    def _find_name(self, written: Written) -> bool:
        end, law_num, closed_at = written.start, None, self.brackets.closed_at
        if end in closed_at:
            for _ in range(2):  # 法令名（法令番号）（以下「法」という。）第一条
                if not (aside := closed_at.get(end)) or aside.is_quote:
                    break
                law_num, end = self._law_number(aside), aside.start
        if is_named := self._ends_a_name(end):
            written.name_end, written.law_num = end, law_num
        return is_named

    def _after_asides(self, position: int) -> int:
        """Past what can trail a citation before the next in its list: an aside, まで, or the 及びロ of 第一号イ及びロ."""
        if self.text[position : position + 1] in "のに第":  # as after most
            return position
        for _ in range(_MOST_ASIDES):
            aside = self.brackets.opened_at.get(position)
            if aside and not aside.is_quote:
                position = aside.end
            elif self.text.startswith("まで", position):
                position += 2
            elif more := _MORE_SUBITEMS.match(self.text, position):
                position = more.end()
            else:
                break
        return position

    def _join(self, written: Written, last: Written | None) -> None:
        text, bracket = self.text, written.bracket
        if last and text.endswith("の表", 0, written.start):
            self._tables[bracket] = last
        elif (table := self._tables.get(bracket)) and self._follows_a_row(written, table):
            written.previous, written.joint = table, Joint.LIST
        elif bracket and not bracket.is_quote and self._narrows(written, bracket.start):
            self._narrow(written, bracket.start, self._last_in.get(self.brackets.parents.get(bracket)))
        elif (
            written.quote
            and text.endswith("（", 0, written.start)
            and self._narrows(written, written.start - 1)
        ):
            # Quoted words can end inside an aside: 「第一条（第二項を除く。」
            self._narrow(written, written.start - 1, last)
        elif (
            last
            and last.end > last.start
            and written.start - (after := self._after_asides(last.end)) < patterns.LONGEST_JOINT
        ):
            if after == written.start and not written.numbers.article:  # 第十七条（通行区分）第一項
                written.previous, written.joint = last, Joint.WITHIN
            elif joint := _joint_of(text[after : written.start]):
                written.previous, written.joint = last, joint

    def _follows_a_row(self, written: Written, table: Written) -> bool:
        """第一条の表第二条の項、第三条: the list goes on from 第一条."""
        rows = _ROWS.fullmatch(self.text, table.end, written.start) if written.numbers.article else None
        return bool(rows) and "の項" not in self.text[written.end : written.end + 2]

    def _narrows(self, written: Written, opening: int) -> bool:
        """第一条（第二項を除く。）, 第一条（第二号に係る部分及び第三号に係る部分に限り、…）"""
        text, is_first = self.text, written.start == opening + 1
        if (
            not written.numbers.article
            and (is_first or text.endswith(_NEXT_PART, 0, written.start))
            and _PART_ONLY.match(text, written.end)
        ):
            return True
        is_after_a_limit = not written.numbers.article and text.endswith(
            ("を除き、", "に限り、"), 0, written.start
        )
        if is_after_a_limit and _AS_APPLIED.match(text, written.end):  # 第一条（第二項を除き、第三項の規定を…
            return True
        return bool(
            is_first and _NARROWING.match(text, written.end) and not _APPLIED.match(text, written.end)
        )

    def _narrow(self, written: Written, opening: int, outer: Written | None) -> None:
        """`opening` is where its aside opens, and `outer` the last citation before that."""
        aside = self.brackets.closed_at.get(opening)
        if outer and outer.end in (opening, aside and aside.start):
            written.previous, written.joint = outer, Joint.WITHIN
        elif self._ends_a_name(opening):
            written.name_end = opening
