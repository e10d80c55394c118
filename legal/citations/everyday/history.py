"""The provisions that a text has cited so far, as 同条 and a bare 第2項 look back at them."""

from collections import deque
from dataclasses import dataclass
from itertools import islice

from legal.address import StatuteAddress
from legal.citations.everyday.layout import Layout
from legal.citations.everyday.mentions import Mentions
from legal.citations.everyday.wording import Definition
from legal.citations.levels import names_a
from legal.citations.models import Why, Written
from legal.citations.names import Name
from legal.citations.patterns import compiled

OWN = Name(0, "", why=Why.NO_LAW)  # the text itself, or a contract that it describes
_REMEMBERED = 40
_AS_SUBJECT = "(?:の規定)?(?:は|では|には|において|で[、，]|によ(?:れば|ると))"
_RETELLING_ENDS = "旨(?:を|が)?(?:それぞれ)?(?:規定|定め|[、，])|と(?:規定|定め)(?:し|て|られ|され)"
_LONGEST_SECTION = 2000
_LONGEST_RETELLING = 1000


@dataclass(frozen=True, eq=False)
class Reading:
    """What a citation hands on to those that lean on it."""

    written: Written
    name: Name
    address: StatuteAddress  # under ANY_LAW
    is_inferred: bool = False
    unnoted: Name | None = None  # its name before a note on this one 条


class History:
    def __init__(self, layout: Layout, mentions: Mentions, terms: list[Definition]) -> None:
        """`terms` are those that may stand for a provision: 本件特例."""
        self._undefined = deque(terms)
        self._terms: dict[str, Reading] = {}
        self._layout, self._mentions = layout, mentions
        self._readings: deque[Reading] = deque(maxlen=_REMEMBERED)
        self._subjects: deque[Reading] = deque(maxlen=_REMEMBERED)

    @property
    def last(self) -> Reading | None:
        return self._readings[-1] if self._readings else None

    def add(self, reading: Reading) -> None:
        self._define_up_to(reading.written.start)
        self._readings.append(reading)
        if self._is_subject(reading.written):
            self._subjects.append(reading)

    def _is_subject(self, written: Written) -> bool:
        return bool(compiled(_AS_SUBJECT).match(self._layout.text, self._layout.past_asides(written.end)))

    def _define_up_to(self, position: int) -> None:
        while self._undefined and self._undefined[0].start < position:
            definition = self._undefined.popleft()
            meant = self.subject(definition.start) or self.nearby(definition.aside.start)
            if meant and len(self._terms) < _REMEMBERED:
                self._terms[definition.term] = meant

    def _called_by_term(self, start: int, position: int) -> Reading | None:
        self._define_up_to(position)
        start = max(start, position - _LONGEST_RETELLING)
        places = [(self._layout.text.rfind(term, start, position), term) for term in self._terms]
        at, term = max(places, default=(-1, ""))
        return self._terms[term] if at >= 0 else None

    def subject(self, position: int) -> Reading | None:
        """The provision that this sentence retells: 同条第2項は、…"""
        floor = self._layout.sentence_start(position)
        for earlier in reversed(self._subjects):
            if earlier.written.start < floor:
                break
            if earlier.written.start <= position and not self._layout.is_hidden(
                earlier.written.start, position
            ):
                return earlier
        return None

    def antecedent(self, written: Written, level: str) -> Reading | None:
        """The last citation of such a unit, unless that was only part of a retelling which is over."""
        position = written.start
        nearest = self._nearest(position, level)
        if not nearest:
            return None
        if nearest.written.end < (paragraph := self._layout.paragraph_start(position)):
            called = self._called_by_term(paragraph, position)
            if called and getattr(called.address, level):
                return called
            if self._is_left_behind(nearest, position):
                return None
        if position - nearest.written.end > _LONGEST_RETELLING:
            return nearest
        subject = self.subject(nearest.written.start)
        if subject and subject is not nearest and getattr(subject.address, level):
            is_over = compiled(_RETELLING_ENDS).search(self._layout.text, nearest.written.end, position)
            starts_anew = (
                self._is_subject(written) or self._layout.sentence_start(position) > nearest.written.start
            )
            return subject if is_over and starts_anew else nearest
        return nearest

    def _is_left_behind(self, earlier: Reading, position: int) -> bool:
        """Whether the text has since moved on, so that the writer must mean something that we missed."""
        recent = {(each.name.laws, each.address.article) for each in islice(reversed(self._readings), 3)}
        is_far = position - earlier.written.end > _LONGEST_RETELLING
        nearby = self.nearby(position)
        is_elsewhere = nearby is not None and nearby.address.article != earlier.address.article
        return is_elsewhere or (is_far and len(recent) > 1)

    def _nearest(self, position: int, level: str) -> Reading | None:
        """One in an explanation that is over counts only if its sentence has no other."""
        hidden, floor = None, 0
        for earlier in reversed(self._readings):
            written = earlier.written
            if written.start < floor:
                break
            if names_a(written, level) or (written.relative == "同条項" and level == "article"):
                if not self._layout.is_hidden(written.start, position):
                    return earlier
                hidden, floor = hidden or earlier, floor or self._layout.sentence_start(written.start)
        return hidden

    def heading(self, written: Written) -> Reading | None:
        """A citation on a line of its own, or one that announces a list, for the paragraphs under it."""
        text, position = self._layout.text, written.start
        is_an_item = bool(written.numbers.item) and not written.numbers.paragraph
        for earlier in reversed(self._readings):
            end = self._layout.past_asides(earlier.written.end)
            if position - end > _LONGEST_SECTION or self._mentions.other_text_since(end, position):
                break
            if earlier.name is OWN or not (earlier.address.article or earlier.address.supplement):
                continue
            line_end = text.find("\n", end, position)
            announces = (
                is_an_item
                and earlier in self._subjects
                and line_end > 0
                and compiled("次[のに]|以下の").search(text, end, line_end)
            )
            if (line_end == end and not earlier.written.bracket) or announces:
                return earlier
        return None

    def nearby(self, position: int) -> Reading | None:
        """The citation that this paragraph was last speaking of."""
        floor = self._layout.paragraph_start(position)
        for earlier in reversed(self._readings):
            written, address = earlier.written, earlier.address
            if written.start < floor:
                break
            if (address.article or address.supplement or address.appendix) and not self._layout.is_hidden(
                written.start, position
            ):
                is_left = self._mentions.other_text_since(self._layout.past_asides(written.end), position)
                return None if is_left else earlier
        return None
