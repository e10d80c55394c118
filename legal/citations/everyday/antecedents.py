"""What 同法, 同条 and a bare number look back to: the laws that a text has named, and the provisions it has cited."""

from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice, takewhile

from legal.address import StatuteAddress
from legal.citations.everyday.name_ends import DefinedName
from legal.citations.everyday.prose_index import ProseIndex
from legal.citations.levels import LONGEST_SAME_LAW, SAME_LAW, names_a
from legal.citations.models import Why, Written
from legal.citations.names import Name, run_before
from legal.law_names import act_title
from legal.text.patterns import NUMBER, compiled

_ENDING = (
    "(?:法律|法(?![人務的廷定令規則律学])|令(?![和0-9元])|規則"
    "|条例|条約|協定)(?!施行[令規]|基本通達|通達|関係通達|取扱通達)"
)
# Ways of valuing and branches of law, which end as a title does.
_NO_TITLE = (
    "(?:方|手|違|適|不|立|司|私|公|用|文|寸|技|療|工|製|算|商|原価|定額|定率|還元|比較|比準|分割|利益|平均|先出|開発|残余|低価"
    "|時価|価格|価額|比例|積算|配分|直接|間接|持分|簡便|原則|増減|比率|効率"
    "|実体|特別|一般|国内|現行|準拠|根拠|外国|[各両諸国租]税|^税|DCF)法$"
    "|(?:法|政|省|府|命|指|辞|発)令$|^.{0,2}$|^(?:本件|当該)?(?:法律|規則|施行令|施行規則)$"
)
_COMMON_NOUNS = ("法令", "法規", "法律", "規則", "令")
_AS_TOPIC = "」?(?:は|では|には|で|が|も|上|において|における|によ|の規定|の定め|に定め|に基づ|の)"
_OTHER_TEXT = (
    "(?P<particular>(?:本件|当該|同|本|上記)[一-鿿ァ-ヺA-Z0-9]{0,12}?(?:契約|合意|和解|遺言|規定|規則|協定))"
    "|契約書|定款|約款|規約|規程|覚書|協定書|協議書|証書|就業規則|要綱|要領|指針|告示|通達|基通|会計基準|条項"
)
_FURTHEST = 40  # words that end as a name does
_MOST_WEIGHED = 12
_LONGEST_LABEL = 8  # (イ), 第1
_REACH = 1500  # characters, for what a passage is about
OWN = Name(0, "", why=Why.NO_LAW)  # the text itself, or a contract that it describes
_REMEMBERED = 40
_AS_SUBJECT = "(?:の規定)?(?:は|では|には|において|で[、，]|によ(?:れば|ると))"
_RETELLING_ENDS = "旨(?:を|が)?(?:それぞれ)?(?:規定|定め|[、，])|と(?:規定|定め)(?:し|て|られ|され)"
_LONGEST_SECTION = 2000
_LONGEST_RETELLING = 1000


class Mentions:
    """The laws that a text names, with or without a 条. Each is looked up once, when first needed."""

    def __init__(self, text: str, index: ProseIndex, name_at: Callable[[int], Name]) -> None:
        self._text, self._index, self._name_at = text, index, name_at
        self._ends = [match.end() for match in compiled(_ENDING).finditer(text)]
        self._others = [
            (match.end(), bool(match["particular"])) for match in compiled(_OTHER_TEXT).finditer(text)
        ]
        self._names: dict[int, Name | None] = {}

    def add(self, end: int, name: Name) -> None:
        """Records a name that a citation has already resolved."""
        at = bisect_right(self._ends, end)
        if not at or self._ends[at - 1] != end:
            self._ends.insert(at, end)
        self._names[end] = name

    def before(self, position: int, *, with_same: bool = False) -> Iterator[tuple[int, Name]]:
        """The names before a position, nearest first, each with its end. 同法 is included only `with_same`."""
        at = bisect_right(self._ends, position)
        for end in reversed(self._ends[max(0, at - _FURTHEST) : at]):
            if end <= position and (name := self._mention(end, with_same=with_same)):
                yield end, name
                position = name.start

    def _mention(self, end: int, *, with_same: bool) -> Name | None:
        if end not in self._names:
            same = SAME_LAW.search(self._text, max(0, end - LONGEST_SAME_LAW), end)
            if same and not self._text.endswith("共同法", 0, end):
                return self._names.setdefault(end, self._name_at(end)) if with_same else None
            self._names[end] = self._read(end)
        return self._names[end]

    def _read(self, end: int) -> Name | None:
        text = self._text
        run = run_before(text, end)
        if run in _COMMON_NOUNS and not text.endswith(("する", "める"), 0, end - len(run)):
            return None
        if compiled(f"第? ?{NUMBER} ?号").match(text, end):
            return None
        name = self._name_at(end)
        if name.laws and name.why is not Why.UNCERTAIN_NAME and not name.amendment:
            return name
        is_inside_a_word = compiled("(?![上等及又並若中第附別])[一-鿿]").match(text, end)
        is_a_description = text.endswith("する法律", 0, end) and not text.startswith(("（", "」"), end)
        return (
            None if is_inside_a_word or is_a_description or compiled(_NO_TITLE).search(name.written) else name
        )

    def last(self, position: int, fits: Callable[[Name], bool]) -> Name | None:
        """The nearest name that fits. One in a closed explanatory aside counts only if its paragraph names no other."""
        hidden, floor = None, 0
        for end, name in self.before(position):
            if end < floor:
                break
            if fits(name):
                if not self._index.is_hidden(end - 1, position):
                    return name
                hidden, floor = hidden or name, floor or self._index.paragraph_start(end)
        return hidden

    def other_text_since(self, start: int, position: int) -> bool:
        """Whether a contract, a 通達 or the like comes up in between, whose numbers these may be."""
        at = bisect_right(self._others, (position, True))
        return bool(at) and self._others[at - 1][0] > start

    def _particular_text_since(self, start: int, position: int) -> bool:
        at = bisect_right(self._others, (position, True))
        return any(end > start and is_particular for end, is_particular in self._others[max(0, at - 8) : at])

    def is_subject_since(self, start: int, position: int) -> bool:
        """Whether the sentence has since turned to a law as a whole: …、会社法は、"""
        for end, _ in self.before(position):
            if end <= start:
                break
            if self._is_subject(end):
                return True
        return False

    def _is_in_closed_bracket(self, end: int, position: int) -> bool:
        bracket = self._index.around(end - 1)
        return bracket is not None and not bracket.is_quote and bracket.end <= position

    def _is_subject(self, end: int) -> bool:
        return bool(
            compiled("」?(?:は|では|には|上(?:の|は|[、，])|においては)").match(
                self._text, self._index.past_asides(end)
            )
        )

    def _heading(self, near: list[tuple[int, Name]]) -> tuple[int, Name] | None:
        """The last law that has a line to itself."""
        for end, name in near:
            is_alone = name.start - self._index.paragraph_start(name.start) < _LONGEST_LABEL
            if is_alone and compiled("(?:関係|の規定|について)? ?\n").match(
                self._text, self._index.past_asides(end)
            ):
                return end, name
        return None

    def topic(self, position: int, *, as_family: bool = False) -> Name | None:
        """The law that the passage is about, where there is little doubt of it."""
        index = self._index
        within_reach = takewhile(
            lambda each: each[0] > position - _REACH, self.before(position, with_same=True)
        )
        near = [
            (end, name)
            for end, name in islice(within_reach, _MOST_WEIGHED)
            if not index.is_hidden(end - 1, position)
        ]
        if not near:
            return None
        end, name = near[0]
        sentence, paragraph = index.sentence_start(position), index.paragraph_start(position)
        if end > sentence:
            subjects = [(at, each) for at, each in near if at > sentence and self._is_subject(at)]
            outside = [
                (at, each)
                for at, each in near
                if at > sentence and not self._is_in_closed_bracket(at, position)
            ]
            end, name = (subjects or outside or near)[0]
            is_subject = compiled(_AS_TOPIC).match(self._text, index.past_asides(end))
            is_other = self._particular_text_since if is_subject else self.other_text_since
            return None if is_other(end, position) else name
        if (
            end <= paragraph
            and (heading := self._heading(near))
            and not self.other_text_since(heading[0], position)
        ):
            return heading[1]
        rivals = [each for at, each in near if at > paragraph] or [each for _, each in near]
        titles = {each.laws[0].title if each.laws else each.written for each in rivals}
        is_alone = len({act_title(title) for title in titles} if as_family else titles) == 1
        return name if is_alone and not self.other_text_since(end, position) else None


@dataclass(frozen=True, eq=False)
class ReadCitation:
    """A resolved citation, as later ones such as 同条 inherit from it."""

    written: Written
    name: Name
    address: StatuteAddress  # under ANY_LAW
    is_inferred: bool = False
    unnoted: Name | None = None  # its name before a note on this one 条


class CitationHistory:
    def __init__(self, index: ProseIndex, mentions: Mentions, terms: list[DefinedName]) -> None:
        """`terms` are the defined terms that may stand for a provision, such as 本件特例."""
        self._undefined = deque(terms)
        self._terms: dict[str, ReadCitation] = {}
        self._index, self._mentions = index, mentions
        self._readings: deque[ReadCitation] = deque(maxlen=_REMEMBERED)
        self._subjects: deque[ReadCitation] = deque(maxlen=_REMEMBERED)

    @property
    def last(self) -> ReadCitation | None:
        return self._readings[-1] if self._readings else None

    def add(self, reading: ReadCitation) -> None:
        self._define_up_to(reading.written.start)
        self._readings.append(reading)
        if self._is_subject(reading.written):
            self._subjects.append(reading)

    def _is_subject(self, written: Written) -> bool:
        return bool(compiled(_AS_SUBJECT).match(self._index.text, self._index.past_asides(written.end)))

    def _define_up_to(self, position: int) -> None:
        while self._undefined and self._undefined[0].start < position:
            definition = self._undefined.popleft()
            meant = self.subject(definition.start) or self.nearby(definition.aside.start)
            if meant and len(self._terms) < _REMEMBERED:
                self._terms[definition.term] = meant

    def _called_by_term(self, start: int, position: int) -> ReadCitation | None:
        self._define_up_to(position)
        start = max(start, position - _LONGEST_RETELLING)
        places = [(self._index.text.rfind(term, start, position), term) for term in self._terms]
        at, term = max(places, default=(-1, ""))
        return self._terms[term] if at >= 0 else None

    def subject(self, position: int) -> ReadCitation | None:
        """The provision that this sentence retells: 同条第2項は、…"""
        floor = self._index.sentence_start(position)
        for earlier in reversed(self._subjects):
            if earlier.written.start < floor:
                break
            if earlier.written.start <= position and not self._index.is_hidden(
                earlier.written.start, position
            ):
                return earlier
        return None

    def antecedent(self, written: Written, level: str) -> ReadCitation | None:
        """What 同条 or 同項 means. After 第5条は…第9条…旨規定している it is the subject, 第5条, and not the last citation."""
        position = written.start
        nearest = self._nearest(position, level)
        if not nearest:
            return None
        if nearest.written.end < (paragraph := self._index.paragraph_start(position)):
            called = self._called_by_term(paragraph, position)
            if called and getattr(called.address, level):
                return called
            if self._is_left_behind(nearest, position):
                return None
        if position - nearest.written.end > _LONGEST_RETELLING:
            return nearest
        subject = self.subject(nearest.written.start)
        if subject and subject is not nearest and getattr(subject.address, level):
            is_over = compiled(_RETELLING_ENDS).search(self._index.text, nearest.written.end, position)
            starts_anew = (
                self._is_subject(written) or self._index.sentence_start(position) > nearest.written.start
            )
            return subject if is_over and starts_anew else nearest
        return nearest

    def _is_left_behind(self, earlier: ReadCitation, position: int) -> bool:
        """Whether the text has since moved on, so that the writer must mean something that we missed."""
        recent = {(each.name.laws, each.address.article) for each in islice(reversed(self._readings), 3)}
        is_far = position - earlier.written.end > _LONGEST_RETELLING
        nearby = self.nearby(position)
        is_elsewhere = nearby is not None and nearby.address.article != earlier.address.article
        return is_elsewhere or (is_far and len(recent) > 1)

    def _nearest(self, position: int, level: str) -> ReadCitation | None:
        """The last citation of that level. One in a closed explanatory aside counts only if its sentence has no other."""
        hidden, floor = None, 0
        for earlier in reversed(self._readings):
            written = earlier.written
            if written.start < floor:
                break
            if names_a(written, level) or (written.relative == "同条項" and level == "article"):
                if not self._index.is_hidden(written.start, position):
                    return earlier
                hidden, floor = hidden or earlier, floor or self._index.sentence_start(written.start)
        return hidden

    def heading(self, written: Written) -> ReadCitation | None:
        """A citation on a line of its own, or one that announces a list, for the paragraphs under it."""
        text, position = self._index.text, written.start
        is_an_item = bool(written.numbers.item) and not written.numbers.paragraph
        for earlier in reversed(self._readings):
            end = self._index.past_asides(earlier.written.end)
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
            bracket = earlier.written.bracket
            labels = (
                is_an_item and earlier.address.paragraph and bracket and bracket.end == end + 1 == line_end
            )
            if (line_end == end and not bracket) or labels or announces:
                return earlier
        return None

    def nearby(self, position: int) -> ReadCitation | None:
        """The citation that this paragraph was last speaking of."""
        floor = self._index.paragraph_start(position)
        for earlier in reversed(self._readings):
            written, address = earlier.written, earlier.address
            if written.start < floor:
                break
            if (address.article or address.supplement or address.appendix) and not self._index.is_hidden(
                written.start, position
            ):
                is_left = self._mentions.other_text_since(self._index.past_asides(written.end), position)
                return None if is_left else earlier
        return None
