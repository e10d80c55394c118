"""Which text of a provision a claim is compared with, and the provisions that supply it with figures."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cache, cached_property
from typing import NamedTuple

from legal.citations.delegation import DelegationAnswer
from legal.findings.statements import Statement, statements_in
from legal.history.transitional import Effect
from legal.layout.blocks import Block, Position
from legal.layout.spans import Mark
from legal.supplements import year_of
from legal.text.periods import Period
from legal.text.sentences import without_asides
from legal.tracing.relations import Relation
from research.addresses import Found, FoundStatute
from research.errors import Refusal
from research.findings.models import ResolvedCitation
from research.findings.wordings import CitedWording, WordingBlock, Wordings, position_of
from research.history.differences import cited_by
from research.history.gap_cautions import superseded_by
from research.history.steps import oldest_text
from research.mirror import Mirror
from research.periods.changes import ProvisionChange, changes_of
from research.periods.governing import governing
from research.periods.rules import rules_for
from research.provenance import NoticeKind
from research.tracing.edition_cache import EditionCache
from store.citations.incoming import citing_provisions

_MOST_SUPPLIERS = 40
_A_YEAR = timedelta(days=366)
_YEARS_VOUCHED = 5  # before the oldest text held, the farthest that a 附則 is trusted to carry it back
_YEARS_UNDER_APPEAL = 6


@dataclass(frozen=True)
class TextChoice:
    """With nothing set, the text of the day of the check."""

    period: Period | None = None
    or_period: Period | None = None  # another that the words may mean
    is_loose: bool = False  # they may mean the day of the check too
    is_open: bool = False  # they mean every time since `period`, so its text need not be held
    reform: int | None = None  # the year of the amendment that they report
    is_former: bool = False  # they give the figure as it once was
    is_ruling: bool = False  # `period` is the day of a ruling, so any earlier text may be meant


@dataclass(frozen=True, eq=False)
class ComparedText:
    found: Found
    wording: CitedWording
    period: Period | None = None
    basis: str = ""  # the 附則 whose 読替え it includes
    doubt: str = ""  # why a figure that differs from it may still be right
    is_known_to_differ: bool = False  # so that a figure that agrees with it may be wrong

    @cached_property
    def cite(self) -> str:
        return self.found.cite

    @property
    def position(self) -> Position:
        return position_of(self.found)

    @property
    def is_statute(self) -> bool:
        return isinstance(self.found, FoundStatute)


class Supplier(NamedTuple):
    """A 項 of another provision that gives the cited one a figure."""

    found: FoundStatute
    is_an_order: bool  # that it delegates to; otherwise it overrides or rewrites it


class Texts:
    """Each is read once for a check."""

    def __init__(self, mirror: Mirror, wordings: Wordings, day: date) -> None:
        self._mirror, self._wordings, self._day = mirror, wordings, day
        self._editions = EditionCache(mirror, day)
        self._founds: dict[str, Found] = {}
        self._of = cache(self._choose)
        self._for_period = cache(self._governing)
        self._suppliers = cache(self._read_suppliers)

    def of(self, found: Found, choice: TextChoice) -> list[ComparedText]:
        """Several where the choice leaves it open. None for a whole law or a document."""
        return self._of(self._key(found), choice)

    def as_found(self, found: Found) -> ComparedText | None:
        """For a first look. It is far quicker than `of`, which must find out what the store lacks."""
        wording = self._wordings.of(found)
        return ComparedText(found, wording) if wording else None

    def suppliers(self, found: Found) -> list[Supplier]:
        return self._suppliers(self._key(found))

    def delegating_words(
        self, order: ComparedText, citations: list[ResolvedCitation], choice: TextChoice
    ) -> str:
        """Of the cited parts of other provisions than that one, without their asides."""
        texts = (text for each in citations if each.held for text in self.of(each.held, choice))
        others = (text for text in texts if text.wording is not order.wording)
        return "\n".join(
            without_asides(each.text) for text in others for each in text.wording.part(text.position)
        )

    def side_of(self, found: FoundStatute, change: ProvisionChange, *, is_old: bool) -> ComparedText | None:
        revision, provision = (change.before, change.old) if is_old else (change.after, change.new)
        if not provision:
            return None
        edition = replace(found.edition, revision=revision, day=revision.day)
        side = replace(found, edition=edition, provision=provision, element=None)
        return ComparedText(side, self._wordings.of_provision(edition, provision))

    def cite_of(self, text: ComparedText, position: Position, depth: Position | None = None) -> str:
        """Down to that 項 or 号, or no finer than `depth` where that tells it apart."""
        found = text.found
        if depth and depth.paragraph != position.paragraph and not depth.item:
            position = Position(position.paragraph)
        if not isinstance(found, FoundStatute) or not any(position):
            return found.cite
        paragraphs = {each.position.paragraph for each in text.wording.passages}
        if len(paragraphs) == 1 and not position.item:
            return found.cite
        return self._editions.locator.address_of(found.edition, found.provision, position).cite

    def stopgaps(self, found: Found) -> Iterator[tuple[str, Statement]]:
        """The figures that a 附則 puts in its place for the time being, each with that 附則's cite."""
        for held in rules_for(self._mirror, found) if isinstance(found, FoundStatute) else ():
            if held.rule.effect is Effect.MEANWHILE and held.rule.covers(Period.day(self._day)) is not False:
                yield from ((held.cite, each) for each in statements_in(held.sentence, is_statute=True))

    def _key(self, found: Found) -> str:
        key = f"{found.cite} {found.edition.revision.id}" if isinstance(found, FoundStatute) else found.cite
        self._founds.setdefault(key, found)
        return key

    def _choose(self, key: str, choice: TextChoice) -> list[ComparedText]:
        found = self._founds[key]
        if not (wording := self._wordings.of(found)):
            return []
        if not isinstance(found, FoundStatute):
            is_earlier = choice.period and not choice.is_loose and choice.period.last < self._day - _A_YEAR
            doubt = "その時点の通達の本文は収録していません" if choice.is_former or is_earlier else ""
            return [ComparedText(found, wording, doubt=doubt)]
        if choice.reform or choice.is_former:
            return self._around_a_change(key, found, choice)
        if choice.is_ruling and choice.period:
            earliest = Period.day(choice.period.first - _YEARS_UNDER_APPEAL * _A_YEAR)
            doubt = self._doubt_before(found, earliest)[0]
            texts = [
                *self._for_period(key, choice.period),
                *self._sides(found, changes_of(found), is_old=True),
            ]
            return [replace(each, doubt=doubt or each.doubt) for each in texts]
        texts = [
            each
            for period in (choice.period, choice.or_period)
            if period
            for each in self._for_period(key, period)
        ]
        texts = [
            each
            for each in texts
            if not (
                choice.is_open
                and each.doubt
                and each.period == choice.period
                and choice.period
                and choice.period.last < self._day
            )
        ]
        if choice.is_loose or not choice.period:
            is_outdated = bool(superseded_by(cited_by(found)))
            doubt = f"{found.cite}は改正済みですが、改正後の本文を収録していません" if is_outdated else ""
            texts.append(ComparedText(found, wording, doubt=doubt, is_known_to_differ=is_outdated))
        return texts

    def _around_a_change(self, key: str, found: FoundStatute, choice: TextChoice) -> list[ComparedText]:
        changes = changes_of(found)
        reported = [each for each in changes if year_of(each.after.amendment_law_num or "") == choice.reform]
        if choice.reform and (sides := self._sides(found, reported, is_old=choice.is_former)):
            return sides
        if not choice.is_former:
            return self._for_period(key, Period.calendar_year((choice.reform or 0) + 1))
        doubt = "改正前の本文を収録していません"
        held = self._of(key, TextChoice())
        unheld = [replace(each, doubt=doubt, is_known_to_differ=True) for each in held]
        return [replace(each, doubt=doubt) for each in self._sides(found, changes, is_old=True)] or unheld

    def _sides(
        self, found: FoundStatute, changes: list[ProvisionChange], *, is_old: bool
    ) -> list[ComparedText]:
        return [side for each in changes if (side := self.side_of(found, each, is_old=is_old))]

    def _governing(self, key: str, period: Period) -> list[ComparedText]:
        asked = self._founds[key]
        assert isinstance(asked, FoundStatute)
        try:
            text = governing(self._mirror, asked.address, period)
        except Refusal as refusal:
            wording = self._wordings.of(asked)
            return [ComparedText(asked, wording, period, "", refusal.message, True)] if wording else []
        if not isinstance(found := text.found, FoundStatute) or not (wording := self._wordings.of(found)):
            return []
        if text.reworded_by:
            wording = _reworded(wording, found.position, text.blocks)
        doubt, differs = self._doubt_before(found, period)
        if any(each.kind is NoticeKind.NOT_HELD and each.date for each in text.notices):
            doubt, differs = f"{period.label}に適用される改正後の本文を収録していません", True
        basis = "、".join(each.cite for each in text.reworded_by)
        return [ComparedText(found, wording, period, basis, doubt, differs)]

    def _doubt_before(self, found: FoundStatute, period: Period) -> tuple[str, bool]:
        """Whether an older text than any held may govern, and whether it surely does."""
        oldest = oldest_text(found.edition).revision.day
        if period.first >= oldest + _A_YEAR:
            return "", False
        covered = [
            each.rule.covers(period)
            for each in rules_for(self._mirror, found)
            if each.rule.effect is Effect.APPLIES
            and period.first - _A_YEAR < (each.enforced_on or date.min) <= oldest
        ]
        is_long_before = period.last < oldest - _YEARS_VOUCHED * _A_YEAR
        # Silence is no proof: e-Gov gives only extracts of the 附則, and many changes need no rule there.
        is_vouched_for = all(covered) and (covered or period.last >= oldest)
        if is_vouched_for and not is_long_before:
            return "", False
        return f"{period.label}に適用される本文を収録していません", is_long_before or False in covered

    def _read_suppliers(self, key: str) -> list[Supplier]:
        found = self._founds[key]
        if not isinstance(found, FoundStatute) or not (held := found.provision) or held.suppl_index:
            return []
        number = int(paragraph) if (paragraph := found.address.paragraph).isdecimal() else None
        citing = [
            each
            for each in citing_provisions(
                self._mirror.store, found.edition.law.id, held.num, number, self._day
            )
            if not each.supplementary
            and (each.edge.answer > DelegationAnswer.NONE or each.edge.relation >= Relation.QUALIFIES)
        ]
        citing.sort(key=lambda each: (-each.edge.answer, -each.edge.relation))
        suppliers = {}
        for each in citing[:_MOST_SUPPLIERS]:
            edition, provision = self._editions.source(each)
            address = self._editions.address(edition, provision, each.edge.from_paragraph)
            is_an_order = each.edge.answer > DelegationAnswer.NONE
            suppliers[address] = Supplier(FoundStatute(address, edition, provision), is_an_order)
        return list(suppliers.values())


def _reworded(wording: CitedWording, cited: Position, blocks: list[Block]) -> CitedWording:
    """With the cited part as a 読替え leaves it."""
    new = [replace(WordingBlock.of(block), text=_as_reworded(block)) for block in blocks]
    kept = [each for each in wording.passages if not cited.holds(each.position)]
    return CitedWording(wording.caption, wording.headings, [*kept, *new])


def _as_reworded(block: Block) -> str:
    text = block.plain
    for span in sorted(block.text.spans, key=lambda each: -each.start):
        if span.mark is Mark.REMOVED:
            text = text[: span.start] + text[span.end :]
    return text
