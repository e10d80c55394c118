"""What a name means at its place in a text: after the definitions, notes and other names before it."""

from collections import Counter, deque

from legal.address import LawRef, Supplement
from legal.citations.everyday.amendments import (
    LAW_NUMBER,
    is_lasting,
    law_number,
    led_by_before,
    noted_before,
)
from legal.citations.everyday.antecedents import Mentions
from legal.citations.everyday.name_ends import DefinedName, NameEnds
from legal.citations.everyday.names import EverydayNamer, former
from legal.citations.everyday.prose_index import ProseIndex
from legal.citations.levels import SAME_LAW, endings_of
from legal.citations.models import Why
from legal.citations.names import Name, run_before
from legal.law_names import EXTRACT, ORDER, RULE, SPECIAL_MEASURES, act_title
from legal.text.patterns import compiled

_FAMILY_NAMES = {
    **dict.fromkeys(("法", "本法"), ""),
    **dict.fromkeys((ORDER, "令", "法施行令"), ORDER),
    **dict.fromkeys((RULE, "規則", "規", "則", "法施行規則"), RULE),
}
_AS_IT_STANDS = ("現行", "現行の", "改正後", "改正後の", "新")
_DIGRESSES = "^(?=.{25}).*[はをがて]|^.{100}"  # as against a list of sources
_MOST_OF_A_TEXT = 0.75
_FURTHEST_AHEAD = 100_000
_LONGEST_NAME = 20
_MOST_TERMS = 200
_MOST_LAWS_WEIGHED = 30
Before = tuple[Supplement, ...]


class LawContext:
    def __init__(self, text: str, index: ProseIndex, name_ends: NameEnds, namer: EverydayNamer) -> None:
        self._text, self._index, self._name_ends, self._namer = text, index, name_ends, namer
        self._definitions = deque(name_ends.definitions)
        self.provision_terms = [
            each for each in name_ends.definitions if each.term.endswith(("特例", "規定"))
        ]
        self._cited: Counter[LawRef] = Counter()
        self.mentions = Mentions(text, index, self._with_its_number)
        # What 「改正前のもの。以下同じ。」 has said of a law, or of one 条 of it.
        self.standing: dict[tuple[tuple[LawRef, ...], str], Before] = {}

    def define_ahead(self) -> None:
        """A ruling may keep its definitions in a 別紙 at the end. Only a term with one meaning holds before that."""
        times = Counter(each.term for each in self._definitions)
        for definition in list(self._definitions)[-_MOST_TERMS:]:
            leans_back = SAME_LAW.search(run_before(self._text, definition.name_end))
            is_used_earlier = (
                self._text.find(
                    definition.term,
                    max(0, definition.start - _FURTHEST_AHEAD),
                    max(0, definition.name_end - _LONGEST_NAME),
                )
                >= 0
            )
            if (
                times[definition.term] == 1
                and len(definition.term) > 2
                and is_used_earlier
                and not leans_back
            ):
                standing = dict(self.standing)
                self._define(definition)
                self.standing = standing

    def is_defined(self, name: str) -> bool:
        return name in self._namer.defined

    def define_up_to(self, position: int) -> None:
        while self._definitions and self._definitions[0].start < position:
            self._define(self._definitions.popleft())

    def note_cited(self, end: int, name: Name) -> None:
        self.mentions.add(end, name)
        if len(name.laws) == 1 and not name.amendment and name.why in (None, Why.FORMER_TEXT):
            self._cited[name.laws[0]] += 1

    def name_at(self, end: int, law_num: str | None, floor: int = 0) -> Name:
        text = self._text
        same = SAME_LAW.search(run_before(text, end, floor))
        name = (
            self._same_law(same[0], same[1], same[2], end)
            if same
            else self._namer.name_at(text, end, law_num, floor)
        )
        cited = [law for law in name.laws if law in self._cited] if name.why is Why.AMBIGUOUS_LAW else []
        if len(cited) == 1:  # 徴収法, after 国税徴収法
            name = name._replace(laws=(cited[0],), why=None)
        for aside in self._index.asides_after(end + 1 if text.startswith("」", end) else end):
            words = self._index.words_in(aside)
            if before := noted_before(words):
                if is_lasting(words) and name.laws:
                    self.standing[name.laws, ""] = before
                return former(name, before)
        if text.startswith("旧", end):  # 通則法旧第65条
            return name._replace(why=name.why or Why.FORMER_TEXT)
        if text.endswith(_AS_IT_STANDS, 0, name.start):
            return name._replace(before=())
        return name if name.before or same or self.is_defined(name.written) else self._as_noted(name)

    def title_before(self, end: int) -> Name | None:
        name = self._namer.known_at(self._text, end)
        return name if name and len(name.written) > 2 else None

    def _as_noted(self, name: Name) -> Name:
        return former(name, self.standing.get((name.laws, ""), ()))

    def _with_its_number(self, end: int) -> Name:
        number = compiled(f"」?（{LAW_NUMBER}(?=[）。、，])").match(self._text, end)
        return self.name_at(end, law_number(number) if number else None)

    def _same_law(self, written: str, kind: str, suffix: str | None, end: int) -> Name:
        name = Name(end - len(written), written, why=Why.NO_ANTECEDENT)
        if not (meant := self._last_of_kind(name, kind)):
            return name
        if suffix:
            meant = self._before_a_long_aside(name, meant, kind, suffix) or meant
        is_an_act = len(meant.laws) == 1 and meant.why in (None, Why.FORMER_TEXT) and not meant.amendment
        if suffix and is_an_act and not meant.laws[0].title.endswith(suffix):
            return self._as_noted(self._namer.in_family(name, meant.laws[0], suffix))
        if not meant.laws and not suffix:
            name = name._replace(written=meant.written)
        return former(name.standing_for(meant), led_by_before(self._text, name.start))

    def _before_a_long_aside(self, name: Name, meant: Name, kind: str, suffix: str) -> Name | None:
        """The sentence's own law, if `meant` comes up only in a digression and that law has such an order."""
        aside = self._index.around(meant.start)
        while aside and (outer := self._index.parents.get(aside)) and outer.end <= name.start:
            aside = outer
        if not aside or aside.is_quote or aside.end > name.start:
            return None
        if not compiled(_DIGRESSES).search(self._index.words_in(aside)):
            return None
        own = self._last_of_kind(name._replace(start=aside.start), kind)
        if not own or len(own.laws) != 1 or own.start < self._index.sentence_start(aside.start):
            return None
        return None if self._namer.in_family(name, own.laws[0], suffix).why else own

    def _last_of_kind(self, name: Name, kind: str) -> Name | None:
        endings = endings_of(kind)

        def fits(earlier: Name) -> bool:
            is_titled = earlier.laws and not earlier.amendment and earlier.why is not Why.UNCERTAIN_NAME
            title = earlier.laws[0].title if is_titled else earlier.written
            return title.removesuffix(EXTRACT).endswith(endings)

        def is_an_order(earlier: Name) -> bool:
            return not earlier.why and earlier.laws[0].title.endswith((ORDER, RULE))

        meant = self.mentions.last(name.start, fits)
        if kind in ("法", "法律") and not (meant and meant.start >= self._index.paragraph_start(name.start)):
            # With no Act nearer, it is the one in the title of a 施行令.
            order = self.mentions.last(name.start, is_an_order)
            if order and order.start > (meant.start if meant else -1):
                act = self._namer.in_family(name, order.laws[0], "")
                return meant if meant and meant.laws == act.laws else self._as_noted(act)
        return meant

    def family_member(self, name: Name) -> Name | None:
        """A guess at a 法 or 施行令 that nothing has defined."""
        if name.written in ("現行法", "新法"):  # said beside an earlier text
            earlier = self.mentions.last(name.start, lambda each: bool(each.laws))
            is_earlier = (
                earlier and (earlier.before or earlier.why is Why.FORMER_TEXT) and len(earlier.laws) == 1
            )
            return Name(name.start, name.written, earlier.laws) if earlier and is_earlier else None
        suffix = _FAMILY_NAMES.get(name.written)
        # As in 法 人 税 法.
        is_spaced_out = compiled("[一-鿿] [一-鿿] ").fullmatch(self._text, max(0, name.start - 4), name.start)
        if suffix is None or name.why is Why.FORMER_TEXT or is_spaced_out:
            return None
        topic = self.mentions.topic(name.start, as_family=True)
        bracket = self._index.around(name.start)
        if topic and topic.written.startswith("措") and not (bracket and bracket.is_quote):
            topic = None  # whoever writes 措法 keeps 法 for the Act that it makes exceptions to
        law = self._sole_order(suffix) or (
            topic.laws[0] if topic and not (topic.why or topic.amendment) else self._main_law()
        )
        if not law:
            return None
        member = self._namer.in_family(name, law, suffix)
        if topic and member.laws == topic.laws:
            return name.standing_for(topic)
        return None if member.why else self._as_noted(member)

    def _sole_order(self, suffix: str) -> LawRef | None:
        if not suffix or len(self._cited) > _MOST_LAWS_WEIGHED:
            return None
        orders = [
            law
            for law in self._cited
            if law.title.endswith(suffix) and not law.title.startswith(SPECIAL_MEASURES)
        ]
        return orders[0] if len(orders) == 1 else None

    def _main_law(self) -> LawRef | None:
        """One of the family that most citations so far have named."""
        if not 0 < len(self._cited) <= _MOST_LAWS_WEIGHED:
            return None
        law = self._cited.most_common(1)[0][0]
        if law.title.startswith(SPECIAL_MEASURES):
            return None
        count = sum(
            times for each, times in self._cited.items() if act_title(each.title) == act_title(law.title)
        )
        return law if count > 1 and count >= _MOST_OF_A_TEXT * self._cited.total() else None

    def _define(self, definition: DefinedName) -> None:
        term, end = definition.term, definition.name_end
        if self._text.endswith(("附則", "付則"), 0, end):
            end = self._name_ends.before(end - 2) or 0
            term = term if term == "附則" else term.removesuffix("附則")
        if not self._name_ends.ends_at(end):
            return
        meaning = self._with_its_number(end)
        is_one_of_two = definition.note.startswith("「")
        if is_one_of_two and not noted_before(definition.note) and len(meaning.laws) == 1:
            meaning = Name(meaning.start, meaning.written, meaning.laws)
        self.mentions.add(end, meaning)
        self._namer.define(term, meaning)

    def defined_supplement(self) -> Name | None:
        return self._namer.defined.get("附則")
