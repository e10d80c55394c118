"""From spans to places, by the rules of legislative drafting. What cannot be told is left with a reason."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from legal import numbering
from legal.address import OWN_SUPPLEMENT, LawRef, StatuteAddress
from legal.citations.models import Bracket, Citation, Joint, Span, Why
from legal.citations.names import Name, Namer, definitions_in, is_former, of_laws, run_before
from legal.family import ORDER, RULE, act_title
from legal.numerals import parse_any_number
from legal.tsutatsu import Tsutatsu, find_tsutatsu

_LEVELS = {"条": "article", "項": "paragraph", "号": "item", "表": "appendix"} | dict.fromkeys(
    "編章節款", "division"
)
_SAME_LAW = re.compile(f"同(法律?|[政省府]?令|規則|条例|条約|協定|(?={ORDER}|{RULE}))({ORDER}|{RULE})?$")
_KIND_ENDINGS = {
    "法": ("法", "法律"),
    "法律": ("法", "法律"),
    "": ("法", "法律", "令", "規則"),
    "規則": ("規則", "規"),
}
_READ_AS = re.compile("(?:（[^（）]{0,200}）){0,2}(?:まで)?(?:の規定|の表[^「、。]{0,30}|の[上中下]欄)?中")
_WORDING = re.compile("とあ[りる]|と読み替え|と[、す]|及び「|、「|又は「")
_IN_A_TABLE = ("表", "表の", "欄", "欄の", "の項", "の項の")
_COLUMN = re.compile("(?:から第.{1,8}号まで)?の[上中下]欄")
_REMEMBERED = 400


@dataclass
class Here:
    """Where the text stands. Everyday text stands nowhere."""

    place: StatuteAddress | None = None
    articles: Sequence[str] = ()  # of its 本則 or 附則, in order
    items: Sequence[str] = ()  # of its 項
    bare_law: LawRef | None = None  # what a 条 with no name belongs to
    why_not: Why = Why.NO_LAW  # if nothing
    quoted: bool = False  # a cell of a 読替え table


@dataclass
class Resolver:
    """Takes the passages of one provision or text in order, since 同項 and 同法 look back across them."""

    namer: Namer
    tsutatsu: Tsutatsu | None = None  # what a bare 基通 means
    _history: list[Citation] = field(default_factory=list)
    _laws: list[tuple[Name, Bracket | None]] = field(default_factory=list)
    _rewritten: Here = field(default_factory=Here)  # the provision whose wording the next quote is

    def resolve(self, text: str, spans: list[Span], here: Here) -> list[Citation]:
        self._text, self._floor, self._named_until = text, 0, 0
        self._first, self._first_law, self._quoted_cell = len(self._history), len(self._laws), here.quoted
        definitions = definitions_in(text, self.namer) if "「" in text else []
        by_span: dict[Span, Citation] = {}
        for span in spans:
            while definitions and definitions[0][0] <= (span.name_end or span.start):
                _, short, meaning, _ = definitions.pop(0)
                self.namer.defined[short] = meaning
            previous = by_span.get(span.previous) if span.previous else None
            citation = self._clause(span, previous) if span.tsutatsu else self._citation(span, previous, here)
            if citation:
                by_span[span] = citation
                self._history.append(citation)
                self._note_rewriting(citation, here)
            self._floor = span.end
        self.namer.defined.update((short, meaning) for _, short, meaning, _ in definitions)
        if here.quoted:
            del self._history[self._first :]
        return list(by_span.values())

    def _quote(self, span: Span) -> Bracket | None:
        """In everyday text, quotation marks are only emphasis."""
        return None if self.namer.everyday or not span.bracket else span.bracket.quote

    def _clause(self, span: Span, previous: Citation | None) -> Citation:
        former = previous.why is Why.FORMER_TEXT if previous else is_former(self._text, span.start)
        if former:
            return Citation(span, span.start, span.tsutatsu, why=Why.FORMER_TEXT)
        named = find_tsutatsu(span.tsutatsu)
        if not named and span.tsutatsu.startswith("同"):
            earlier = (each for each in reversed(self._history[-_REMEMBERED:]) if each.span.tsutatsu)
            named = next((each.tsutatsu for each in earlier), None)
        elif not named and len(run_before(self._text, span.start, self._floor)) < 2:
            named = previous.tsutatsu if previous else self.tsutatsu
        return Citation(span, span.start, span.tsutatsu, tsutatsu=named, why=None if named else Why.NO_LAW)

    def _citation(self, span: Span, previous: Citation | None, here: Here) -> Citation | None:
        if quote := self._quote(span):
            if self._text.startswith(("という", "とは"), quote.end):
                return None  # part of a defined term
            is_wording = _WORDING.match(self._text, quote.end)
            here = self._rewritten if is_wording else Here(why_not=Why.QUOTED)
        citation = Citation(span, span.start)
        base: StatuteAddress | Why | None
        if span.name_end is not None:
            base = self._named(citation, here)
        elif span.relative:
            base = self._relative(citation, here)
        elif previous and self._inherits(span, previous, here):
            citation.previous, citation.name, citation.candidates = (
                previous,
                previous.name,
                previous.candidates,
            )
            base = previous.why or previous.place
        else:
            base = self._bare(span, here)
        if span.unreadable:
            citation.why, citation.places = span.unreadable, []
        elif not isinstance(base, StatuteAddress):
            citation.why = base or Why.NO_ANTECEDENT
        elif not citation.places:
            citation.places = [_under(base, span)]
        return citation

    def _named(self, citation: Citation, here: Here) -> StatuteAddress | Why:
        span, text = citation.span, self._text
        end = span.name_end or 0
        floor = self._floor if self._floor < end else 0
        same = _SAME_LAW.search(run_before(text, end, floor))
        if same:
            name = self._same_law(same, end, span, here)
        else:
            name = self.namer.name_at(text, end, span.law_num, floor)
            if len(name.written) == 1 and here.place and (self._quote(span) or here.quoted):
                name = self._in_family(name, here.place.law, ORDER if name.written == "令" else "")
            if name.written not in ("法", "令", "規則") or self.namer.everyday:
                self._laws.append((name, span.bracket))
        self._named_until = span.end
        citation.name, citation.candidates = name.written, name.laws
        citation.start = name.start if span.bracket is None or span.bracket.start < name.start else span.start
        return name.why or StatuteAddress(name.laws[0])

    def _in_family(self, name: Name, law: LawRef, suffix: str) -> Name:
        laws = self.namer.library.titled(act_title(law.title) + suffix)
        return of_laws(name.start, name.written, laws) if laws or suffix else name

    def _same_law(self, same: re.Match[str], end: int, span: Span, here: Here) -> Name:
        written, kind, suffix = same[0], same[1], same[2]
        name = Name(end - len(written), written, why=Why.NO_ANTECEDENT)
        endings = _KIND_ENDINGS.get(kind) or (("令", "規則") if kind.endswith("令") else (kind,))
        quote = self._quote(span)
        start = max(self._named_until, quote.start if quote else 0)
        if mention := self.namer.last_mention(self._text, start, name.start, endings):
            is_quoted = self._text.rfind("「", start, mention.start + 1) > self._text.rfind(
                "」", start, mention.start + 1
            )
            if self.namer.everyday or not is_quoted or quote:
                self._laws.append((mention, span.bracket))
        meant = None
        for place in range(len(self._laws) - 1, max(0, len(self._laws) - _REMEMBERED) - 1, -1):
            earlier, bracket = self._laws[place]
            if meant and place < self._first_law:
                break  # a law in a closed bracket of this sentence is nearer than any of an earlier one
            title = earlier.laws[0].title if earlier.laws else earlier.written
            if (self.namer.everyday or (bracket and bracket.quote) is quote) and (
                title.endswith(endings) or earlier.written.endswith(endings)
            ):
                if here.quoted and place < self._first_law and earlier.laws != (here.bare_law,):
                    return name._replace(why=Why.QUOTED)  # another cell's words are not read before these
                if self.namer.everyday or _is_visible(bracket, span) or span.bracket:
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

    def _relative(self, citation: Citation, here: Here) -> StatuteAddress | Why | None:
        span = citation.span
        direction, count, level = span.relative[0], span.relative[1:-1], _LEVELS[span.relative[-1]]
        if direction != "同" and level == "division":
            return StatuteAddress(here.place.law, division=span.relative) if here.place else here.why_not
        if direction == "同":
            earlier = self._antecedent(span, level)
            if level == "appendix" and not earlier:
                return Why.TABLE_ROW
            if not earlier:
                return Why.QUOTED if self._quote(span) or here.quoted else None
            citation.name, citation.candidates = earlier.name, earlier.candidates
            return earlier.why or (earlier.place and _down_to(earlier.place, level))
        if not here.place or not (own := getattr(here.place, level)):
            return here.why_not if not here.place else Why.QUOTED
        order = {"article": here.articles, "item": here.items}.get(level)
        order = (
            [str(number) for number in range(1, int(own.partition(":")[0]) + 2)] if order is None else order
        )
        if own not in order:
            return Why.QUOTED
        at, many = order.index(own), parse_any_number(count) or 1
        numbers = (
            order[at + 1 : at + 1 + many]
            if direction == "次"
            else order[0 if count == "各" else max(0, at - many) : at]
        )
        base = _down_to(here.place, level)
        citation.places = [_under(_numbered(base, level, number), span) for number in numbers]
        return citation.place

    def _antecedent(self, span: Span, level: str) -> Citation | None:
        """The last citation of such a unit. From outside, one inside a closed bracket counts only if no other does."""
        quote, hidden = self._quote(span), None
        floor = self._first if self._quoted_cell else max(0, len(self._history) - _REMEMBERED)
        for place in range(len(self._history) - 1, floor - 1, -1):
            earlier = self._history[place]
            if self._quote(earlier.span) is not quote or not _names_a(earlier.span, level):
                continue
            if span.bracket or _is_visible(earlier.span.bracket, span):
                return earlier if place >= self._first or not hidden else hidden
            hidden = hidden or earlier
        return hidden

    def _inherits(self, span: Span, previous: Citation, here: Here) -> bool:
        """A list runs upwards, so a number that falls back has left it."""
        before = previous.place
        if not before or self.namer.everyday or span.joint is not Joint.LIST:
            return True
        if span.article:
            return not (before.supplement and not previous.name and not span.supplement) or _is_after(
                span.article, before.article
            )
        if span.supplement:
            return True
        if span.paragraph and before.paragraph:
            return int(span.paragraph) >= int(before.paragraph.partition(":")[0]) or not here.place
        return not (span.paragraph and not before.appendix) or not here.place

    def _bare(self, span: Span, here: Here) -> StatuteAddress | Why:
        if span.article and self._text.endswith("の表", 0, span.start):  # a row that is headed by a citation
            return Why.TABLE_ROW
        if span.article or span.appendix or span.division or span.supplement:
            law = here.place.law if span.supplement and here.place else here.bare_law
            return StatuteAddress(law) if law else here.why_not
        if not span.paragraph and (
            self._text.endswith(_IN_A_TABLE, 0, span.start) or _COLUMN.match(self._text, span.end)
        ):
            return Why.TABLE_ROW
        if not here.place:
            return here.why_not
        is_known = here.place.appendix or here.place.article or not (self._quote(span) or here.quoted)
        return here.place if is_known else Why.QUOTED

    def _note_rewriting(self, citation: Citation, here: Here) -> None:
        """第X条中「…」とあるのは: the quoted words are 第X条's."""
        span = citation.span
        if not self.namer.everyday and not self._quote(span) and not here.quoted:
            if _READ_AS.match(self._text, span.end):
                self._rewritten = rewritten(citation, here)
            elif not span.bracket and "これらの規定中" in self._text[span.end : span.end + 400]:
                self._rewritten = rewritten(citation, here, whole_law=True)


def rewritten(citation: Citation, here: Here, *, whole_law: bool = False) -> Here:
    """Where words stand that are quoted from, or read into, the cited provision."""
    if not (place := citation.place):
        return Here(why_not=Why.QUOTED)
    others = (citation.previous and citation.previous.place) or (
        citation.places[0] if citation.places[1:] else None
    )
    if whole_law or (others and others.article != place.article):
        place = StatuteAddress(place.law)
    elif others:
        place = _down_to(place, "article" if others.paragraph != place.paragraph else "paragraph")
    is_own = here.place is not None and (place.law, place.supplement) == (
        here.place.law,
        here.place.supplement,
    )
    return Here(place, here.articles if is_own else (), (), place.law, Why.QUOTED)


def _is_after(number: str, other: str) -> bool:
    return numbering.sort_key(number) >= numbering.sort_key(other)


def _is_visible(bracket: Bracket | None, span: Span) -> bool:
    """Whether a bracket is still open where the span stands."""
    outer = span.bracket
    for _ in range(20):
        if outer is bracket or not outer:
            break
        outer = outer.parent
    return outer is bracket


def _names_a(span: Span, level: str) -> bool:
    return bool(getattr(span, level)) or _LEVELS.get(span.relative[-1:]) == level


def _down_to(place: StatuteAddress, level: str) -> StatuteAddress:
    if level == "division":
        return StatuteAddress(place.law, division=place.division)
    if level == "appendix":
        return StatuteAddress(place.law, appendix=place.appendix, supplement=place.supplement)
    paragraph, item = place.paragraph * (level != "article"), place.item * (level == "item")
    return StatuteAddress(place.law, place.article, paragraph, item, "", place.appendix, "", place.supplement)


def _numbered(place: StatuteAddress, level: str, number: str) -> StatuteAddress:
    if level == "article":
        return place._replace(article=number)
    return place._replace(paragraph=number) if level == "paragraph" else place._replace(item=number)


def _under(base: StatuteAddress, span: Span) -> StatuteAddress:
    """The span's own numbers, below those of `base` that it leaves unsaid."""
    if span.article or span.appendix or span.division or span.supplement:
        inherited = base.supplement if span.article and span.previous else None
        supplement = OWN_SUPPLEMENT if span.supplement else inherited
        return StatuteAddress(
            base.law,
            span.article,
            span.paragraph,
            span.item,
            span.subitem,
            span.appendix,
            span.division,
            supplement,
        )
    if span.paragraph:
        return base._replace(paragraph=span.paragraph, item=span.item, subitem=span.subitem)
    if span.item:
        return base._replace(item=span.item, subitem=span.subitem)
    return base._replace(subitem=span.subitem)
