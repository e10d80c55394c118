"""Resolving a statute's citations by the rules of legislative drafting. One that is unclear gets a reason, not a guess."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from legal import numbering
from legal.address import ANY_LAW, LawRef, StatuteAddress
from legal.citations.find import FormalFinder, may_cite
from legal.citations.levels import (
    LEVELS,
    LONGEST_SAME_LAW,
    SAME_LAW,
    down_to,
    endings_of,
    names_a,
    numbered,
    under,
)
from legal.citations.models import Joint, StatuteCitation, Why, Written
from legal.citations.names import Name, Namer, definitions_in
from legal.law_names import ORDER
from legal.text.numerals import parse_any_number
from legal.text.patterns import compiled

_READ_AS = compiled("(?:（[^（）]{0,200}）){0,2}(?:まで)?(?:の規定|の表[^「、。]{0,30}|の[上中下]欄)?中")
_WORDING = compiled("とあ[りる]|と読み替え|と[、す]|及び「|、「|又は「")
_AMENDS = compiled("の規定(?:（[^（）]{0,200}）)?による(?:改正|廃止)")
_IN_A_TABLE = ("表", "表の", "欄", "欄の", "の項", "の項の")
_COLUMN = compiled("(?:から第.{1,8}号まで)?の[上中下]欄")
_REMEMBERED = 400


@dataclass(slots=True)
class Here:
    """Where the text stands in its law, which is what 前条 and a bare 第二項 are relative to."""

    place: StatuteAddress | None = None
    articles: Sequence[str] = ()  # of its 本則 or 附則, in order
    items: Sequence[str] = ()  # of its 項
    bare_law: LawRef | None = None  # the law of a 条 that is cited with no name
    why_not: Why = Why.NO_LAW  # the reason to give if there is no such law
    quoted: bool = False  # a cell of a 読替え table


_NOWHERE, _IN_A_QUOTE = Here(), Here(why_not=Why.QUOTED)


class Resolver:
    """Takes the passages of one provision or text in order, since 同項 and 同法 look back across them."""

    def __init__(self, namer: Namer) -> None:
        self.namer = namer
        self._history: list[StatuteCitation] = []
        self._laws: list[tuple[Name, Written]] = []
        self._rewritten = _NOWHERE  # the provision whose wording the next quote is

    def resolve(self, text: str, here: Here) -> list[StatuteCitation]:
        may_define = "」" in text and "」と" in text  # one character is found many times faster than two
        if not may_define and not may_cite(text):
            return []
        self._finder = FormalFinder(text)
        self._text, self._floor, self._named_until = text, 0, 0
        self._first, self._first_law, self._quoted_cell = len(self._history), len(self._laws), here.quoted
        definitions = definitions_in(text, self.namer) if may_define else []
        may_rewrite = "中" in text and not here.quoted
        by_written: dict[Written, StatuteCitation] = {}
        for written in self._finder.find():
            while definitions and definitions[0][0] <= (written.name_end or written.start):
                _, short, meaning, _ = definitions.pop(0)
                self.namer.define(short, meaning)
            previous = by_written.get(written.previous) if written.previous else None
            citation = self._citation(written, previous, here)
            if citation:
                by_written[written] = citation
                self._history.append(citation)
                if may_rewrite:
                    self._note_rewriting(citation, here)
            self._floor = written.end
        for _, short, meaning, _ in definitions:
            self.namer.define(short, meaning)
        if here.quoted:
            del self._history[self._first :]
        return list(by_written.values())

    def _citation(
        self, written: Written, previous: StatuteCitation | None, here: Here
    ) -> StatuteCitation | None:
        if quote := written.quote:
            if self._text.startswith(("という", "とは"), quote.end):
                return None  # part of a defined term
            is_wording = _WORDING.match(self._text, quote.end)
            here = self._rewritten if is_wording else _IN_A_QUOTE
        citation = StatuteCitation(written, written.start)
        base: StatuteAddress | Why | None
        if written.name_end is not None:
            base = self._named(citation, here)
        elif written.relative:
            base = self._relative(citation, here)
        elif previous and self._inherits(written, previous, here):
            citation.previous, citation.name, citation.candidates = (
                previous,
                previous.name,
                previous.candidates,
            )
            base = previous.why or previous.place
        else:
            base = self._bare(written, here)
        if written.unreadable:
            citation.why, citation.places = written.unreadable, []
        elif not isinstance(base, StatuteAddress):
            citation.why = base or Why.NO_ANTECEDENT
        elif not citation.places:
            citation.places = [under(base, written)]
        return citation

    def _named(self, citation: StatuteCitation, here: Here) -> StatuteAddress | Why:
        written, text = citation.written, self._text
        end = written.name_end or 0
        floor = self._floor if self._floor < end else 0
        if "同" in text and (same := SAME_LAW.search(text, max(floor, end - LONGEST_SAME_LAW), end)):
            name = self._same_law(same, end, written, here)
        else:
            name = self.namer.name_at(text, end, written.law_num, floor)
            if len(name.written) == 1 and here.place and (written.quote or here.quoted):
                name = self._in_family(name, here.place.law, ORDER if name.written == "令" else "")
            if name.written not in ("法", "令", "規則"):
                self._laws.append((name, written))
        self._named_until = written.end
        citation.name, citation.candidates = name.written, name.laws
        citation.start = (
            name.start if written.bracket is None or written.bracket.start < name.start else written.start
        )
        if name.amendment and written.numbers.supplement and name.why is Why.AMENDING_LAW:
            return StatuteAddress(ANY_LAW, supplement=name.amendment)
        return name.why or StatuteAddress(name.laws[0])

    def _in_family(self, name: Name, law: LawRef, suffix: str) -> Name:
        member = self.namer.in_family(name, law, suffix)
        return member if member.laws or suffix else name

    def _same_law(self, same: re.Match[str], end: int, written: Written, here: Here) -> Name:
        kind, suffix = same[1], same[2]
        name = Name(end - len(same[0]), same[0], why=Why.NO_ANTECEDENT)
        endings = endings_of(kind)
        quote = written.quote
        start = max(self._named_until, quote.start if quote else 0)
        if mention := self.namer.last_mention(self._text, start, name.start, endings):
            brackets = self._finder.brackets
            around = brackets.around(mention.start)
            is_aside = around and around.end <= name.start and len(self._laws) > self._first_law
            if (quote or not brackets.outermost_quote(around)) and not is_aside:
                self._laws.append((mention, written))
        meant = None
        for place in range(len(self._laws) - 1, max(0, len(self._laws) - _REMEMBERED) - 1, -1):
            earlier, named_at = self._laws[place]
            if meant and place < self._first_law:
                break  # a law in a closed bracket of this sentence is nearer than any of an earlier one
            title = earlier.laws[0].title if earlier.laws else earlier.written
            if named_at.quote is quote and (title.endswith(endings) or earlier.written.endswith(endings)):
                if here.quoted and place < self._first_law and earlier.laws != (here.bare_law,):
                    return name._replace(why=Why.QUOTED)  # another cell's words are not read before these
                if written.bracket or not named_at.bracket:
                    meant = earlier
                    break
                meant = meant or earlier
        if not meant:
            return name
        return (
            self._in_family(name, meant.laws[0], suffix)
            if suffix and not meant.why
            else name.standing_for(meant)
        )

    def _relative(self, citation: StatuteCitation, here: Here) -> StatuteAddress | Why | None:
        written = citation.written
        direction, count, level = written.relative[0], written.relative[1:-1], LEVELS[written.relative[-1]]
        if direction != "同" and level == "division":
            return StatuteAddress(here.place.law, division=written.relative) if here.place else here.why_not
        if direction == "同":
            earlier = self._antecedent(written, level)
            if level == "appendix" and not earlier:
                return Why.TABLE_ROW
            if not earlier:
                return Why.QUOTED if written.quote or here.quoted else None
            citation.name, citation.candidates = earlier.name, earlier.candidates
            return earlier.why or (earlier.place and down_to(earlier.place, level))
        if not here.place or not (own := getattr(here.place, level)):
            return here.why_not if not here.place else Why.QUOTED
        order = here.articles if level == "article" else here.items
        if level == "paragraph":
            order = [str(number) for number in range(1, int(own.partition(":")[0]) + 2)]
        if own not in order:
            return Why.QUOTED
        at, many = order.index(own), (count and parse_any_number(count)) or 1
        numbers = (
            order[at + 1 : at + 1 + many]
            if direction == "次"
            else order[0 if count == "各" else max(0, at - many) : at]
        )
        citation.places = [under(numbered(here.place, level, number), written) for number in numbers]
        return citation.place

    def _antecedent(self, written: Written, level: str) -> StatuteCitation | None:
        """What 同条 or 同項 means: the last citation of that level. One in a closed bracket counts only if no other does."""
        quote, hidden = written.quote, None
        floor = self._first if self._quoted_cell else max(0, len(self._history) - _REMEMBERED)
        for place in range(len(self._history) - 1, floor - 1, -1):
            earlier = self._history[place]
            if earlier.written.quote is not quote or not names_a(earlier.written, level):
                continue
            if written.bracket or not earlier.written.bracket:
                return earlier if place >= self._first or not hidden else hidden
            hidden = hidden or earlier
        return hidden

    def _inherits(self, written: Written, previous: StatuteCitation, here: Here) -> bool:
        """Whether it takes its law or 条 from the one before it. Lists ascend, so a lower number starts afresh."""
        if written.joint is not Joint.LIST:
            return True
        if not here.bare_law and self._is_of_amending_act(written, previous, here):
            return False
        if not (before := previous.place):
            return True
        if written.numbers.article and _falls_back(written.numbers, before, here):
            return False
        if written.numbers.article:
            return not (
                before.supplement and not previous.name and not written.numbers.supplement
            ) or _is_after(written.numbers.article, before.article)
        if written.numbers.supplement:
            return True
        if written.numbers.paragraph and before.paragraph:
            return int(written.numbers.paragraph) >= int(before.paragraph.partition(":")[0]) or not here.place
        return not (written.numbers.paragraph and not before.appendix) or not here.place

    def _is_of_amending_act(self, written: Written, previous: StatuteCitation, here: Here) -> bool:
        """In its 附則: 消費税法第七条、第五条の規定による改正後の同法第八条, where 第五条 is the act's own."""
        numbers, before = written.numbers, previous.place
        if here.why_not is not Why.AMENDING_LAW or not numbers.article or numbers.supplement:
            return False
        if previous.why is Why.AMENDING_LAW or (before and before.supplement):
            return False
        goes_back = before is not None and not _is_after(numbers.article, before.article)
        return goes_back or bool(_AMENDS.match(self._text, written.end))

    def _bare(self, written: Written, here: Here) -> StatuteAddress | Why:
        # A row that is headed by a citation.
        if written.numbers.article and self._text.endswith("の表", 0, written.start):
            return Why.TABLE_ROW
        if (
            written.numbers.article
            or written.numbers.appendix
            or written.numbers.division
            or written.numbers.supplement
        ):
            article = "" if written.numbers.supplement else written.numbers.article
            if article and written.quote and here.articles and article not in here.articles:
                return Why.QUOTED  # the words that are rewritten went on from another law's name
            law = here.place.law if written.numbers.supplement and here.place else here.bare_law
            return StatuteAddress(law) if law else here.why_not
        if not written.numbers.paragraph and (
            self._text.endswith(_IN_A_TABLE, 0, written.start) or _COLUMN.match(self._text, written.end)
        ):
            return Why.TABLE_ROW
        if not here.place:
            return here.why_not
        is_known = here.place.appendix or here.place.article or not (written.quote or here.quoted)
        return here.place if is_known else Why.QUOTED

    def _note_rewriting(self, citation: StatuteCitation, here: Here) -> None:
        """第X条中「…」とあるのは: the quoted words are 第X条's."""
        written = citation.written
        if not written.quote:
            if _READ_AS.match(self._text, written.end):
                self._rewritten = rewritten(citation, here)
            elif not written.bracket and "これらの規定中" in self._text[written.end : written.end + 400]:
                self._rewritten = rewritten(citation, here, whole_law=True)


def rewritten(citation: StatuteCitation, here: Here, *, whole_law: bool = False) -> Here:
    """Where words stand that are quoted from, or read into, the cited provision."""
    if not (place := citation.place) or place.law == ANY_LAW:
        return _IN_A_QUOTE
    others = (citation.previous and citation.previous.place) or (
        citation.places[0] if citation.places[1:] else None
    )
    if whole_law or (others and others.article != place.article):
        place = StatuteAddress(place.law)
    elif others:
        place = down_to(place, "article" if others.paragraph != place.paragraph else "paragraph")
    is_own = here.place is not None and (place.law, place.supplement) == (
        here.place.law,
        here.place.supplement,
    )
    return Here(place, here.articles if is_own else (), (), place.law, Why.QUOTED)


def _falls_back(numbers: StatuteAddress, before: StatuteAddress, here: Here) -> bool:
    """Whether a list returns from another law's 本則 to that of the citing law."""
    is_in_main = here.place and not (numbers.supplement or before.supplement or here.place.supplement)
    return bool(
        is_in_main
        and before.law != here.bare_law
        and not _is_after(numbers.article, before.article)
        and numbers.article in here.articles
    )


def _is_after(number: str, other: str) -> bool:
    return numbering.sort_key(number) >= numbering.sort_key(other)
