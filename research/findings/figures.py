"""A rule stated with an amount, a rate or a period that the cited provisions do not have."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import combinations

from legal.findings.figures import Figure, Unit, figures_in
from legal.findings.wording_keys import plain_key
from legal.layout.spans import joined
from legal.text.dates import era_date
from legal.text.folding import common_length
from legal.text.patterns import ERA
from legal.text.sentences import without_asides
from research.findings.models import Finding, FindingKind, ResolvedCitation, excerpt
from research.findings.rule_wording import Voice, is_a_quantity, is_a_threshold, is_given_for, voice_of
from research.findings.sentences import CitingSentence
from research.findings.wordings import WordingBlock, Wordings, position_of

_CONTEXT = 24
_LONGEST_ASIDE = 400
_MOST_EXPECTED = 8
_YEAR = re.compile(f"{ERA} ?[0-9元]|(?:19|20)[0-9]{{2}}年")
_PERIODS = (Unit.MONTHS, Unit.DAYS)
_SURTAX = Fraction(1021, 1000)  # 復興特別所得税
_NATIONAL_SHARE = Fraction(78, 100)  # of 消費税等
# How many characters around a figure must be the provision's own, for the sentence to be restating it.
_ECHO_NEEDED = {Voice.RULE: 0, Voice.UNCLEAR: 5, Voice.FACT: 10}
_ECHO_DESPITE_DOUBT = 6
_ECHO_OVER_A_RIVAL = 5
_ECHO_WITHOUT_A_TIE = 3


@dataclass(frozen=True, eq=False)
class _ProvisionFigure:
    """A figure in a provision."""

    figure: Figure
    passage: WordingBlock
    citation: ResolvedCitation

    @property
    def text(self) -> str:
        return self.passage.text[self.figure.start : self.figure.end]


class Figures:
    def __init__(self, wordings: Wordings, cited_anywhere: list[ResolvedCitation]) -> None:
        self._wordings = wordings
        self._cited_anywhere = cited_anywhere
        self._context = cache(_context)

    def findings(self, sentence: CitingSentence) -> Iterator[tuple[ResolvedCitation, Finding]]:
        for figure in figures_in(sentence.prose):
            is_checked = is_a_quantity(sentence, figure) and not sentence.speaks_of_another_date(figure.start)
            is_checked = is_checked and not sentence.quotes_an_unheld_text(figure.start)
            if is_checked and (finding := self._judge(sentence, figure)):
                yield finding

    def _judge(self, sentence: CitingSentence, figure: Figure) -> tuple[ResolvedCitation, Finding] | None:
        citations = sentence.citations_near(figure.start)
        distinct = {
            (self._wordings.of(each.found), position_of(each.found)): each for each in reversed(citations)
        }
        held = [
            each
            for citation in reversed(distinct.values())
            for each in self._held(citation)
            if _are_alike(each.figure, figure)
        ]
        if not held or any(_are_equal(each.figure, figure) for each in held):
            return None
        echoes = {each: self._echo(sentence, figure, each.passage, each.figure) for each in held}
        held.sort(key=lambda each: -echoes[each])
        best, echo = held[0], echoes[held[0]]
        has_thresholds = any(is_a_threshold(each.passage.text, each.figure) for each in held)
        voice = voice_of(sentence, figure, has_thresholds=has_thresholds)
        is_tied = any(is_given_for(sentence, figure, each.citation) for each in held)
        needed = _ECHO_NEEDED[voice]
        if self._is_in_doubt(figure, citations, held):
            needed = max(needed, _ECHO_DESPITE_DOUBT)
        elif not is_tied:
            needed = max(needed, _ECHO_WITHOUT_A_TIE)
        if best.citation.is_inferred:  # only the words can confirm that the law is the right one
            needed = max(needed, _ECHO_NEEDED[Voice.FACT])
        if echo < needed:
            return None
        homes = self._other_homes(citations, figure, is_pinpointed=voice is Voice.RULE and is_tied)
        rival = max(self._echoes(sentence, figure, homes), default=None)
        if rival is not None and echo < max(_ECHO_OVER_A_RIVAL, rival + 2):
            return None
        held_on = self._held_on(best.citation, figure)
        if held_on and _YEAR.search(sentence.around(figure.start)):
            return None
        return best.citation, _finding(sentence, figure, held, held_on)

    def _echoes(
        self, sentence: CitingSentence, figure: Figure, passages: Iterable[WordingBlock]
    ) -> Iterator[int]:
        for passage in set(passages):
            for each in passage.figures:
                if _are_equal(each, figure):
                    yield self._echo(sentence, figure, passage, each)

    def _echo(self, sentence: CitingSentence, figure: Figure, passage: WordingBlock, held: Figure) -> int:
        """How many characters around the two figures are the same."""
        before, after = self._context(sentence.prose, figure.start, figure.end)
        held_before, held_after = self._context(passage.text, held.start, held.end)
        return common_length(before, held_before) + common_length(after, held_after)

    def _held(self, citation: ResolvedCitation) -> Iterator[_ProvisionFigure]:
        for passage in self._wordings.part_of(citation.found):
            yield from (_ProvisionFigure(figure, passage, citation) for figure in passage.figures)

    def _is_in_doubt(
        self, figure: Figure, citations: list[ResolvedCitation], held: list[_ProvisionFigure]
    ) -> bool:
        """Whether the figure may come from a source that we do not hold, or be computed from the provision's figures."""
        values = {each.figure.value for each in held if each.figure.unit is figure.unit}
        return (
            not values
            or any(not self._wordings.of(each.found) and not each.is_absent for each in citations)
            or figure.value in _worked_out(figure.unit, values)
        )

    def _other_homes(
        self, citations: list[ResolvedCitation], figure: Figure, *, is_pinpointed: bool
    ) -> Iterator[WordingBlock]:
        """Other passages that the figure may come from: those cited nearby, delegated orders, overriding provisions."""
        first = min(each.order for each in citations)
        own = {self._wordings.of(citation.found) for citation in citations}
        for citation in self._cited_anywhere[max(0, first - 3) : first + len(citations) + 3]:
            if wording := self._wordings.of(citation.found):
                is_narrowed = is_pinpointed and wording in own
                yield from self._wordings.part_of(citation.found) if is_narrowed else wording.passages
        for found in {each.found.cite: each.found for each in citations if each.found}.values():
            for supplier in self._wordings.suppliers(found):
                # Transitional rules are full of periods of their own.
                if not (supplier.is_transitional and figure.unit in _PERIODS):
                    yield from supplier.passages

    def _held_on(self, citation: ResolvedCitation, figure: Figure) -> str:
        for former in self._wordings.formers(citation.found):
            wording = self._wordings.of_provision(former.edition, former.provision)
            part = wording.part(position_of(citation.found))
            if any(_are_equal(each, figure) for passage in part for each in passage.figures):
                return era_date(former.edition.day)
        return ""


def _are_alike(one: Figure, other: Figure) -> bool:
    return one.unit is other.unit or (one.unit in _PERIODS and other.unit in _PERIODS)


def _are_equal(one: Figure, other: Figure) -> bool:
    return (one.unit, one.value) == (other.unit, other.value)


def _worked_out(unit: Unit, values: set[Fraction]) -> set[Fraction]:
    """80% off what is taxed at 20%, 10% with the local tax, 20.315% with the surtax too, a base and its addition."""
    sums = {one + other for one, other in combinations(sorted(values)[:12], 2)}
    if unit is Unit.YEN:
        return sums
    if unit is not Unit.RATE:
        return set()
    local = (0, Fraction(4, 100), Fraction(5, 100), Fraction(9, 100))
    with_others = {value * _SURTAX + rate for value in values for rate in local}
    return (
        sums | with_others | {1 - value for value in values} | {value / _NATIONAL_SHARE for value in values}
    )


def _context(text: str, start: int, end: int) -> tuple[str, str]:
    """The words before and after, without 括弧書き, both read away from the figure."""
    before, after = text[max(0, start - _LONGEST_ASIDE) : start], text[end : end + _LONGEST_ASIDE]
    before, after = without_asides(before)[-_CONTEXT:], without_asides(after)[:_CONTEXT]
    return plain_key(before).removesuffix("起算して")[::-1], plain_key(after.removeprefix("間"))


def _finding(sentence: CitingSentence, figure: Figure, held: list[_ProvisionFigure], held_on: str) -> Finding:
    distinct: dict[tuple[Unit, Fraction], _ProvisionFigure] = {}
    for each in held:
        if each.figure.unit is held[0].figure.unit:
            distinct.setdefault((each.figure.unit, each.figure.value), each)
    shown = list(distinct.values())[:_MOST_EXPECTED]
    expected = "、".join(each.text for each in shown)
    cites = dict.fromkeys(each.citation.found.cite for each in shown if each.citation.found)
    message = f"「{sentence.written[figure.start : figure.end]}」は、{'、'.join(cites)}にありません"
    if held_on:
        message += f"（{held_on}時点の条文にはあります）"
    passages = (excerpt(each.passage.text, [(each.figure.start, each.figure.end)]) for each in shown[:3])
    start, end = sentence.start + figure.start, sentence.start + figure.end
    return Finding(FindingKind.FIGURE, message, start, end, expected, joined(passages, "\n"))
