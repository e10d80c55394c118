"""From the numbers that everyday text writes to places. A guess is marked as one, and a doubt left with a reason."""

from collections import deque
from dataclasses import dataclass

from legal.address import ANY_LAW, LawRef, StatuteAddress, Supplement
from legal.citations.everyday.amendments import LAW_NUMBER, law_number, led_by_before, noted_before
from legal.citations.everyday.layout import Layout
from legal.citations.everyday.mentions import Mentions
from legal.citations.everyday.names import SUFFIXES, EverydayNamer, former
from legal.citations.everyday.own import OwnArticles, OwnReference, is_own_name
from legal.citations.everyday.patterns import compiled
from legal.citations.everyday.wording import Definition, NameEnds
from legal.citations.levels import LEVELS, SAME_LAW, down_to, endings_of, names_a, under
from legal.citations.models import Shorthand, StatuteCitation, Why, Written
from legal.citations.names import Name, run_before
from legal.family import ORDER, RULE

_REMEMBERED = 60
_OWN = Name(0, "", why=Why.NO_LAW)
_FAMILY_NAMES = {
    "法": "",
    "本法": "",
    "施行令": ORDER,
    "令": ORDER,
    "施行規則": RULE,
    "規則": RULE,
    "規": RULE,
    "則": RULE,
}
# Words that run into a number and leave it a provision's: 上記第2項. After any other it is 議案第1号 or the like.
_LEADS_A_NUMBER = (
    "(?:^|上記|前記|下記|当該|場合|規定|同|各|[中他後前上旨又]|[0-9]|[条項号]|書|本文|[前後]段)$"
)


@dataclass(frozen=True)
class _Reading:
    """What a citation hands on to those that lean on it."""

    written: Written
    name: Name
    address: StatuteAddress  # under ANY_LAW when the law is not known
    is_inferred: bool = False


class EverydayResolver:
    def __init__(self, text: str, layout: Layout, name_ends: NameEnds, namer: EverydayNamer) -> None:
        self._text, self._layout, self._name_ends, self._namer = text, layout, name_ends, namer
        self._definitions = deque(name_ends.definitions)
        self.mentions = Mentions(text, layout, self._noted_name)
        self.own_references: list[OwnReference] = []
        self._history: deque[_Reading] = deque(maxlen=_REMEMBERED)
        self._readings: dict[Written, _Reading] = {}
        self._laws: dict[Written, Name] = {}  # as named, before a note on the 条
        # What 「改正前のもの。以下同じ。」 has said of a law, or of one 条 of it.
        self._standing: dict[tuple[tuple[LawRef, ...], str], tuple[Supplement, ...]] = {}

    def resolve(self, found: list[Written]) -> list[StatuteCitation]:
        self._own = OwnArticles(self._layout, found)
        citations: dict[Written, StatuteCitation] = {}
        for written in found:
            self._define_up_to(written.start)
            reading = self._read(written)
            if not reading:
                continue
            reading = self._readings[written] = self._with_notes(reading)
            self._history.append(reading)
            if reading.name is not _OWN:
                previous = citations.get(written.previous) if written.previous else None
                citations[written] = self._citation(reading, previous)
            elif written not in self._own.headings:
                numbers = written.numbers
                is_missing = self._own.lacks(numbers.article) and not numbers.supplement
                self.own_references.append(
                    OwnReference(written.start, written.end, numbers.article if is_missing else "")
                )
        self._define_up_to(len(self._text))
        return list(citations.values())

    def _citation(self, reading: _Reading, previous: StatuteCitation | None) -> StatuteCitation:
        written, name, address = reading.written, reading.name, reading.address
        is_named = written.name_end is not None and not (
            written.bracket and written.bracket.start >= written.name_end
        )
        citation = StatuteCitation(
            written,
            name.start if is_named else written.start,
            name.written,
            why=written.unreadable or name.why,
            candidates=tuple(law for law in name.laws if law != ANY_LAW),
            previous=previous,
            before=name.before,
            is_inferred=reading.is_inferred,
        )
        if name.amendment and address.supplement and (name.laws or not name.why):
            address = address._replace(supplement=name.amendment)
            citation.why = written.unreadable
        elif name.amendment and not name.why:
            citation.why = Why.AMENDING_LAW  # its 本則 is not published
        if citation.why:
            citation.numbers = address._replace(law=ANY_LAW)
        else:
            citation.places = [address._replace(law=name.laws[0])]
        return citation

    def _read(self, written: Written) -> _Reading | None:
        if written in self._own.headings:
            return _Reading(written, _OWN, written.numbers)
        if written.name_end is not None:
            return self._named(written, written.name_end)
        if written.relative:
            return self._relative(written)
        if written.previous:
            previous = self._readings.get(written.previous)
            if not previous:
                return None
            if not self._is_own_table(written, previous):
                return self._following(previous, written)
        return self._bare(written)

    def _following(self, earlier: _Reading, written: Written, *, is_inferred: bool = False) -> _Reading:
        name = earlier.name
        if written.numbers.article and name is not _OWN:  # a note on one 条 says nothing of the next
            name = self._law_of(earlier)
        return _Reading(written, name, under(earlier.address, written), earlier.is_inferred or is_inferred)

    def _law_of(self, reading: _Reading) -> Name:
        return self._laws.get(reading.written, reading.name)

    def _is_own_table(self, written: Written, previous: _Reading) -> bool:
        """通則法第24条、別表1のとおり"""
        appendix = written.numbers.appendix
        return bool(appendix) and not (
            "第" in appendix or previous.address.appendix or isinstance(previous.written, Shorthand)
        )

    # Names

    def _named(self, written: Written, end: int) -> _Reading | None:
        last = self._history[-1].written if self._history else None
        name = self._name(end, written.law_num, last.end if last and last.end < end else 0)
        is_inferred = False
        if name.written not in self._namer.defined and name.why:
            is_rules = name.written in ("規則", "規程") or name.written.endswith("就業規則")
            this = "この" if self._text.endswith("この", 0, name.start) else ""
            if is_own_name(this + name.written) or (
                is_rules and self._own.governs(end) and self._own.has(written.numbers.article)
            ):
                return _Reading(written, _OWN, written.numbers)
            if guess := self._family_member(name):
                name, is_inferred = guess, True
        if isinstance(written, Shorthand) and not is_meant_as_shorthand(
            self._text, written, name, is_inferred=is_inferred
        ):
            return None
        if written.numbers.appendix and name.why is Why.NOT_A_STATUTE:
            return _Reading(written, _OWN, written.numbers)
        if (
            name.why is Why.NOT_A_STATUTE
            and written.is_law_alone
            and not name.written.endswith(("条例", "条約", "協定"))
        ):
            return None
        self.mentions.add(end, name)
        return _Reading(written, name, written.numbers, is_inferred)

    def _name(self, end: int, law_num: str | None, floor: int = 0) -> Name:
        same = SAME_LAW.search(run_before(self._text, end, floor))
        name = (
            self._same_law(same[0], same[1], same[2], end)
            if same
            else self._namer.name_at(self._text, end, law_num, floor)
        )
        for aside in self._layout.asides_after(end + 1 if self._text.startswith("」", end) else end):
            words = self._layout.words_in(aside)
            if before := noted_before(words):
                if "以下同" in words and name.laws:
                    self._standing[name.laws, ""] = before
                return former(name, before)
        is_current = self._text.endswith(("現行", "現行の", "改正後", "改正後の", "新"), 0, name.start)
        if name.before or same or is_current or name.written in self._namer.defined:
            return name
        return former(name, self._standing.get((name.laws, ""), ()))

    def _noted_name(self, end: int) -> Name:
        number = compiled(f"」?（{LAW_NUMBER}(?=[）。、，])").match(self._text, end)
        return self._name(end, law_number(number) if number else None)

    def _same_law(self, written: str, kind: str, suffix: str | None, end: int) -> Name:
        name = Name(end - len(written), written, why=Why.NO_ANTECEDENT)
        endings = endings_of(kind)

        def fits(earlier: Name) -> bool:
            title = earlier.laws[0].title if earlier.laws else earlier.written
            return title.endswith(endings) or (not earlier.laws and earlier.written.endswith(endings))

        def is_an_order(earlier: Name) -> bool:
            return not earlier.why and earlier.laws[0].title.endswith((ORDER, RULE))

        if not kind and suffix:  # 同施行令
            meant = self.mentions.last(name.start, lambda earlier: bool(earlier.laws))
        else:
            meant = self.mentions.last(name.start, fits)
        if kind in ("法", "法律") and not (meant and meant.start >= self._layout.paragraph_start(end)):
            # With no Act nearer, it is the one in the title of a 施行令.
            order = self.mentions.last(name.start, is_an_order)
            if order and order.start > (meant.start if meant else -1):
                act = self._namer.in_family(name, order.laws[0], "")
                meant = meant if meant and meant.laws == act.laws else act
        if not meant:
            return name
        if (
            suffix
            and len(meant.laws) == 1
            and meant.why in (None, Why.FORMER_TEXT)
            and not meant.laws[0].title.endswith(suffix)
        ):
            order = self._namer.in_family(name, meant.laws[0], suffix)
            return former(order, self._standing.get((order.laws, ""), ()))
        return former(name.standing_for(meant), led_by_before(self._text, name.start))

    def _family_member(self, name: Name) -> Name | None:
        """A 法 or 施行令 that nothing has defined."""
        suffix = _FAMILY_NAMES.get(name.written)
        if suffix is None or name.why is Why.FORMER_TEXT:
            return None
        topic = self.mentions.topic(name.start, as_family=True)
        if not topic or topic.why or topic.amendment:
            return None
        member = self._namer.in_family(name, topic.laws[0], suffix)
        if member.laws == topic.laws:
            return name.standing_for(topic)
        return None if member.why else former(member, self._standing.get((member.laws, ""), ()))

    def _define_up_to(self, position: int) -> None:
        while self._definitions and self._definitions[0].start < position:
            self._define(self._definitions.popleft())

    def _define(self, definition: Definition) -> None:
        term, end = definition.term, definition.name_end
        if self._name_ends.ends_at(end):
            meaning = self._noted_name(end)
            is_one_of_two = definition.note.startswith("「")
            if is_one_of_two and not noted_before(definition.note) and len(meaning.laws) == 1:
                meaning = Name(meaning.start, meaning.written, meaning.laws)
            self.mentions.add(end, meaning)
            is_its_own_term = term.endswith(("法", "令", "規則")) or meaning.why or len(term) < 5
            if is_its_own_term or term.endswith(tuple(SUFFIXES)):
                self._namer.defined[term] = meaning

    def _with_notes(self, reading: _Reading) -> _Reading:
        """A note after the 条 speaks of that 条 alone."""
        written, name = reading.written, reading.name
        if name is _OWN or written.is_law_alone:
            return reading
        key = (name.laws, reading.address.article)
        before = led_by_before(self._text, written.start) if written.name_end is None else ()
        for aside in self._layout.asides_within(written.start, self._layout.past_asides(written.end)):
            words = self._layout.words_in(aside)
            if noted := noted_before(words):
                before = noted
                if "以下" in words and key[1]:
                    self._standing[key] = noted
        before = before or (self._standing.get(key, ()) if key[1] and not name.before else ())
        if not before:
            return reading
        self._laws[written] = self._laws.get(written.previous, name) if written.previous else name
        return _Reading(written, former(name, before), reading.address, reading.is_inferred)

    # Numbers with no name

    def _relative(self, written: Written) -> _Reading | None:
        relative = written.relative
        level = "article" if relative == "同条項" else LEVELS[relative[-1]]
        if relative[0] != "同":
            return self._neighbour(written, level)
        earlier = self._antecedent(written, level)
        if not earlier and level == "paragraph":  # of a 条 that has only one, or was cited whole
            earlier = self._antecedent(written, "article")
            if earlier and earlier.name is not _OWN:
                return _Reading(
                    written,
                    earlier.name._replace(why=earlier.name.why or Why.NO_ANTECEDENT),
                    down_to(earlier.address, "article"),
                )
        if not earlier:
            if level in ("appendix", "division") or self._own.governs(written.start):
                return _Reading(written, _OWN, written.numbers)
            return _Reading(written, Name(written.start, "", why=Why.NO_ANTECEDENT), written.numbers)
        base = down_to(earlier.address, "paragraph" if relative == "同条項" else level)
        return _Reading(written, earlier.name, under(base, written), earlier.is_inferred)

    def _antecedent(self, written: Written, level: str) -> _Reading | None:
        """The last citation of such a unit. One in an explanation that is over counts only if no other is near."""
        hidden, floor = None, 0
        for earlier in reversed(self._history):
            if earlier.written.start < floor:
                break
            is_a_neighbour = earlier.written.relative[:1] in ("前", "次") and not getattr(
                earlier.address, level
            )
            if not names_a(earlier.written, level) and not (
                earlier.written.relative == "同条項" and level == "article"
            ):
                continue
            if not self._layout.is_hidden(earlier.written.start, written.start) and not is_a_neighbour:
                return earlier
            hidden, floor = hidden or earlier, floor or self._layout.sentence_start(earlier.written.start)
        return hidden

    def _nearby(self, written: Written) -> _Reading | None:
        """The citation that this paragraph was last speaking of."""
        floor = self._layout.paragraph_start(written.start)
        for earlier in reversed(self._history):
            start = earlier.written.start
            if start < floor or self.mentions.other_text_since(
                self._layout.past_asides(earlier.written.end), written.start
            ):
                break
            if (
                earlier.address.article or earlier.address.supplement or earlier.address.appendix
            ) and not self._layout.is_hidden(start, written.start):
                return earlier
        return None

    def _neighbour(self, written: Written, level: str) -> _Reading | None:
        """前項, 次条 or 本条: the text's own, unless it is retelling a provision."""
        earlier = self._nearby(written)
        if level == "division":
            return None
        if not earlier or earlier.name is _OWN or self._own.governs(written.start):
            return _Reading(written, _OWN, written.numbers)
        address = earlier.address
        if written.relative[0] == "本" and getattr(address, level):
            return _Reading(written, earlier.name, under(down_to(address, level), written), is_inferred=True)
        subject = self._subject(written)
        if written.relative == "前項" and subject and subject.address.paragraph not in ("", "1"):
            base = down_to(subject.address, "article")._replace(
                paragraph=str(int(subject.address.paragraph) - 1)
            )
            return _Reading(written, subject.name, under(base, written), is_inferred=True)
        return _Reading(
            written,
            earlier.name._replace(why=earlier.name.why or Why.QUOTED),
            written.numbers,
            is_inferred=True,
        )

    def _subject(self, written: Written) -> _Reading | None:
        """The provision that this sentence retells: 同条第2項は、…"""
        floor = self._layout.sentence_start(written.start)
        for earlier in reversed(self._history):
            if earlier.written.start < floor:
                break
            if compiled("(?:の規定)?(?:は|では|には|において|で)").match(
                self._text, self._layout.past_asides(earlier.written.end)
            ):
                return earlier if earlier.name is not _OWN else None
        return None

    def _bare(self, written: Written) -> _Reading | None:
        numbers, start = written.numbers, written.start
        own = _Reading(written, _OWN, numbers)
        is_led_in = compiled(_LEADS_A_NUMBER).search(
            run_before(self._text, start)[-4:]
        ) or self._text.endswith("旧", 0, start)
        if numbers.appendix and not ("第" in numbers.appendix and is_led_in):
            return own
        if not (numbers.article or numbers.appendix or numbers.supplement):
            return self._bare_part(written) if is_led_in and (numbers.paragraph or numbers.item) else None
        if numbers.supplement and (defined := self._namer.defined.get("附則")):
            return _Reading(written, defined, numbers)
        topic = self.mentions.topic(start) if is_led_in else None
        if self._own.governs(start):
            is_in_sentence = topic and topic.start >= self._layout.sentence_start(start)
            if self._own.has(numbers.article) or not is_in_sentence:
                return own
        if topic:
            return _Reading(written, topic, numbers, is_inferred=True)
        if numbers.appendix or self.mentions.other_text_since(max(0, start - 1500), start):
            return own
        return _Reading(written, Name(start, "", why=Why.NO_LAW), numbers)

    def _bare_part(self, written: Written) -> _Reading | None:
        """A 項 or 号 of the 条 that the paragraph is about."""
        earlier = self._subject(written) or self._nearby(written)
        has_prefix = self._text[written.start] == "第"
        if not earlier or not self._nearby(written):
            return (
                _Reading(written, _OWN, written.numbers) if has_prefix and written.numbers.paragraph else None
            )
        return self._following(earlier, written, is_inferred=True)


def is_meant_as_shorthand(text: str, written: Written, name: Name, *, is_inferred: bool) -> bool:
    """A bare number follows many words: 民法3大原則, 会社3社, 定額法5."""
    numbers = written.numbers
    if numbers.supplement or text[written.start] == "§":
        return True
    is_marked = bool(numbers.paragraph or written.part) or "_" in numbers.article
    following = text[written.end : written.end + 2]
    in_a_list = text[name.start - 1 : name.start] in "、，,（:\n " and following[:1] in "、，,）~\n"
    if name.why is Why.NOT_A_STATUTE:
        return name.written.endswith(("条約", "条例", "協定")) and (is_marked or in_a_list)
    if name.why in (Why.UNKNOWN_LAW, Why.UNCERTAIN_NAME) or is_inferred:
        is_short = (
            1 < len(name.written) <= 3
            and name.why is Why.UNCERTAIN_NAME
            and not compiled("[一-鿿]").match(following)
        )
        is_law_like = name.written != "令" and name.written.endswith(("法", "令", "規", "則", "律"))
        return is_marked if not is_law_like else is_marked or is_short or in_a_list
    if is_marked:
        return True
    if len(numbers.article) > 3 and numbers.article[:2] in ("18", "19", "20"):  # a year
        return False
    if not name.written.endswith(("法", "令", "規", "則", "律")) or name.written == "令":
        return following[:1] in "、，,）~\n。" or following.startswith(("参照", "及び", "《"))
    is_a_word = compiled("(?![及又並若参等中乃])[一-鿿ァ-ヺA-Za-z]").match(following)
    is_tax_shorthand = (
        len(name.written) == 2
        and name.written not in ("法令", "法規")
        and name.laws
        and name.written not in name.laws[0].title
    )
    return not is_a_word or bool(is_tax_shorthand)
