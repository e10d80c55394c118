"""Finding the provisions in a text, each with where its name ends or the list that it is in."""

from dataclasses import dataclass, field

from legal.address import ANY_LAW, StatuteAddress
from legal.citations import patterns
from legal.citations.everyday.amendments import LAW_NUMBER, law_number
from legal.citations.everyday.name_ends import NameEnds
from legal.citations.everyday.numbers import NumberReader
from legal.citations.everyday.patterns import BETWEEN, ENGLISH_START, FORMAL_START
from legal.citations.everyday.prose_index import ProseIndex, past
from legal.citations.find import caption_in
from legal.citations.models import Joint, Shorthand, Written
from legal.text.patterns import CIRCLED_NUMBERS, ERA, KANJI_DIGITS, compiled
from legal.text.sentences import Bracket

_TRIGGER = (
    f"(?P<masked>第[○〇×X]{{1,3}}条)|{FORMAL_START}|{ENGLISH_START}|§|(?P<law_number>（{ERA})"
    "|(?:(?<=[一-鿿）*」])|(?<=[一-鿿）] ))[0-9]"
)
_A_WORD = "(?![及又並若参等他]|[一-鿿]{1,2}[法令規通][0-9第])[一-鿿ァ-ヺa-zA-Z]"
_NOT_A_CAPTION = "改正前|以下|^[0-9]+$|^「"
# Things that go by the number of the article that calls for them: 36条協定, 35条書面.
_NAMED_AFTER_IT = "(?<=条)(?:協定|書面|通報|許可|申請|委員会|ただし書道路|但し?書き?道路)"


class Masked(Written):
    """第○条, in a ruling that hides it. It cites nothing, but a 同条 after it is not the one before."""

    __slots__ = ()


def caption_among(index: ProseIndex, asides: list[Bracket], *, ends_a_range: bool = False) -> str:
    """The words in 《》, or else those of the first （） if they could be a caption.

    After a range, a （） says what the whole range is about.
    """
    asides = [each for each in asides if index.text[each.start] == "《"] if ends_a_range else asides
    aside = min(asides, key=lambda each: index.text[each.start] != "《", default=None)
    if not aside or compiled(_NOT_A_CAPTION).search(index.words_in(aside)):
        return ""
    return caption_in(index.text, aside)


@dataclass
class ProvisionFinder:
    text: str  # the index's, with the citations of other kinds blanked
    index: ProseIndex
    names: NameEnds
    _found: list[Written] = field(default_factory=list)
    _last_in: dict[Bracket | None, Written] = field(default_factory=dict)
    _read: dict[int, int] = field(default_factory=dict)  # stretches ahead that are read already

    def __post_init__(self) -> None:
        self._numbers = NumberReader(self.text, self.index, self.names)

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
                        bracket=self.index.around(start),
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
        bracket = self.index.around(start)
        if bracket and bracket.start in self._read:  # a caption
            return bracket.end
        written = self._numbers.written_at(start)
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
        aside, number = self.index.opened_at.get(start), patterns.LAW_NUMBER.match(self.text, start + 1)
        if not aside or not number or not self.names.ends_at(start):
            return
        following = compiled(f"[ 」*の]{{0,3}}(?:{FORMAL_START}|[0-9§])")
        if not following.match(self.text, self.index.past_asides(start)):
            alone = Written(
                aside.end,
                aside.end,
                bracket=self.index.parents.get(aside),
                name_end=start,
                law_num=number[0],
            )
            self._found.append(alone)

    def _name_or_join(self, written: Written) -> None:
        if self._join(written):
            return
        if (end := self.names.before(written.start)) is not None:
            written.name_end = end
            numbers = (
                compiled(f"{LAW_NUMBER}(?=[）。、，])").match(self.text, aside.start + 1)
                for aside in self.index.asides_within(end, written.start)
            )
            written.law_num = next((law_number(match) for match in numbers if match), None)
        elif (aside := written.bracket) and aside.start + 1 == written.start and not aside.is_quote:
            self._narrow(written, aside)

    def _join(self, written: Written) -> bool:
        last = self._last_in.get(written.bracket)
        if not last:
            return False
        after = self._past_trimmings(last.end)
        if not 0 < written.start - after < patterns.LONGEST_JOINT:
            return False
        if joint := compiled(BETWEEN).fullmatch(self.text, after, written.start):
            written.previous, written.joint = last, Joint.RANGE if joint["range"] else Joint.LIST
        return bool(joint)

    def _narrow(self, written: Written, aside: Bracket) -> None:
        """第一条（第二項を除く。）, or 民法（709条）."""
        outer = self._last_in.get(self.index.parents.get(aside))
        if outer and aside in self.index.asides_after(outer.end):
            if not written.numbers.article or "を除" in self.text[written.end : written.end + 40]:
                written.previous, written.joint = outer, Joint.WITHIN
        elif written.numbers.article and (end := self.names.before(aside.start)) is not None:
            written.name_end = end

    def _past_trimmings(self, position: int) -> int:
        position = self.index.past_asides(position)
        if more := compiled(patterns.MORE_SUBITEMS).match(self.text, position):
            position = more.end()
        if self.text.startswith("まで", position):
            position = self.index.past_asides(position + 2)
        return past(self.text, position, "*")

    def _add(self, written: Written) -> None:
        """Adds a citation, with its caption and any 項 or 号 after that: 第68条《重加算税》第1項."""
        self._last_in[written.bracket] = written
        self._found.append(written)
        while asides := self.index.asides_after(written.end):
            ends_a_range = written.joint is Joint.RANGE and not (
                written.previous and written.previous.caption
            )
            written.caption = written.caption or caption_among(self.index, asides, ends_a_range=ends_a_range)
            self._read.update((each.start, each.end) for each in asides if self.text[each.start] == "《")
            at = past(self.text, asides[-1].end, " の")
            rest = self._numbers.formal(at) or (
                self._numbers.shorthand(at) if self.text[at : at + 1] in CIRCLED_NUMBERS else None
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
        while True:
            after = self.index.past_asides(last.end)
            joint = compiled(BETWEEN).match(self.text, after)
            written = self._numbers.shorthand(joint.end() if joint else after)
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
            ends_here = following in "）。、，,\n" or following in CIRCLED_NUMBERS
            runs_upwards = last.numbers.paragraph and int(numbers.paragraph) > int(last.numbers.paragraph)
            return bool(runs_upwards or (is_short and joint and ends_here)) and not is_a_word
        is_a_word = compiled("[一-鿿ぁ-ゖ]").match(
            following.strip("及又並若参等のにをでがはかま" + KANJI_DIGITS[3:])
        )
        runs_on = bool(numbers.item and last.numbers.item) and self.text[last.end - 1] in KANJI_DIGITS[1:-1]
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
    """Whether it is a citation though no name leads it. Without 第 few are: 三条 is a city and 3号 a typhoon."""
    numbers = written.numbers
    if written.relative or numbers.supplement or numbers.appendix:
        return True
    if text.startswith("関係", written.end) or isinstance(written, Shorthand):
        return text[written.start] == "§"
    if text[written.start] == "第":
        return not compiled(_NAMED_AFTER_IT).match(text, written.end)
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
