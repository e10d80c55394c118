"""One figure or date beside those that it may be restating: what speaks for its value, and what against."""

import re
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from legal.findings.statements import Statement
from legal.findings.values import DateUnit
from legal.findings.voices import Voice, signs_of
from legal.text.figures import Unit
from legal.text.patterns import compiled
from research.findings.candidates import CitationGroup, StatedFigure
from research.findings.draft import Tie
from research.findings.former_figures import FormerFigure, former_figure
from research.findings.models import ResolvedCitation
from research.findings.provision_figures import FigurePlace
from research.findings.shortlists import FigureMatch, chance_of_none
from research.findings.texts import TextChoice, Texts

# These were set on the tuning part of benchmarks.claims.
SURE = 0.6  # that two equal figures are one matter
_LEAST_CHANCE = 0.03
# A figure is supported if it is that many times likelier restated than a coincidence, and than a slip for another.
_OVER_COINCIDENCE, _OVER_A_RIVAL = 4.0, 0.5
# The network can be too sure that an equal figure is not the one meant, so it is given at least this chance.
_BENEFIT_OF_THE_DOUBT = 0.01
_A_RESTATEMENT = 0.8  # the chance of a figure that the claim is plainly about
_SURELY_A_FACT = 0.2  # the odds that it states law
_A_COPY = 4.0  # the likeness of a sentence in the provision's very words

# The chance that a writer who means one figure puts a given other.
_LAPSE = 0.3  # the one that it used to be
_LIKELY_SLIP = 0.025  # the same day of another year
_SLIP, _WIDE_SLIP, _WILD_SLIP = 0.01, 0.003, 0.0002
_NEAR, _WIDE, _WILD = 4, 10, 100  # for those three: up to so many times as large or as small
_NEAR_DAYS = 5 * 366
# Factors on that chance.
_FOR_ANOTHER_LINE = 0.4  # a threshold for a plain amount, or a ceiling for a floor
_WITH_ITS_OWN_CITATION = 6  # one who cites for a figure means to state the provision's
_AS_A_PLAIN_RULE = 20  # all the more if it is worded as a rule
_SPOKEN_FOR = 0.98  # is taken off where another figure of the sentence restates it

_IS_DELEGATED = compiled("政令で定める(金額|額|割合|期間|面積|規模|数)は、[^、]{0,6}$")


@dataclass
class Comparison:
    mention: StatedFigure
    group: CitationGroup
    matches: list[FigureMatch]  # the likeliest first
    coincidence: float  # the chance of its value if it restates nothing
    has_equal_left_out: bool
    texts: Texts

    @property
    def said(self) -> Statement:
        return self.mention.said

    @property
    def voice(self) -> Voice:
        return self.mention.voice

    @property
    def is_a_fact(self) -> bool:
        """What reads as somebody's fact is taken for law only if it is in the provision's very words."""
        if self.voice is not Voice.FACT:
            return self.mention.odds_of_law < _SURELY_A_FACT
        is_copied = self.in_reach and self.said.likeness(self.in_reach[0].statement) >= _A_COPY
        return not is_copied or any(each.is_certain for each in signs_of(self.said))

    @property
    def choice(self) -> TextChoice:
        return self.mention.choice

    @property
    def own(self) -> list[ResolvedCitation]:
        return self.group.own

    @property
    def is_close(self) -> bool:
        """A citation is offered as this very figure's ground."""
        return not self.is_distant and bool(self.own)

    @property
    def is_distant(self) -> bool:
        return self.group.tie > Tie.HEADING

    def equals(self, match: FigureMatch) -> bool:
        return self.said.is_equal(match.statement)

    def cite_of(self, match: FigureMatch) -> str:
        return self.texts.cite_of(match.figure.text, match.figure.passage.position)

    @cached_property
    def cited(self) -> list[FigureMatch]:
        return [each for each in self.matches if each.figure.standing is FigurePlace.CITED]

    @cached_property
    def in_reach(self) -> list[FigureMatch]:
        """Another 項 of a close citation is not what it cites. A distant one only points to the 条."""
        return [
            each for each in self.matches if self.is_distant or each.figure.standing is not FigurePlace.BESIDE
        ]

    @cached_property
    def equal(self) -> list[FigureMatch]:
        """The surest first."""
        return sorted(filter(self.equals, self.in_reach), key=lambda each: -each.sureness * each.chance**0.3)

    @cached_property
    def rivals(self) -> list[FigureMatch]:
        return [each for each in self.in_reach if not self.equals(each)]

    @property
    def rival(self) -> FigureMatch | None:
        """What the writer should have written, if the figure is wrong."""
        return max(self.rivals[:3], key=self.chance_of_a_slip, default=None)

    @property
    def is_restated(self) -> bool:
        """The claim is plainly about its rival."""
        rival = self.rival
        return bool(rival and rival.chance >= _A_RESTATEMENT and self.said.likeness(rival.statement) >= 3)

    def chance_of(self, value: Statement) -> float:
        """Wherever that value stands."""
        return sum(each.chance for each in self.in_reach if value.is_equal(each.statement))

    @cached_property
    def _by_coincidence(self) -> float:
        return chance_of_none(self.in_reach) * self.coincidence

    def fits(self, match: FigureMatch) -> bool:
        """Whether the claim, if it has that value, restates it."""
        chance = self.chance_of(match.statement)
        others = (each.chance for each in self.in_reach if not match.statement.is_equal(each.statement))
        is_no_coincidence = match.sureness >= SURE or chance >= _OVER_COINCIDENCE * self._by_coincidence
        return is_no_coincidence and chance >= max(_LEAST_CHANCE, _OVER_A_RIVAL * next(others, 0))

    @cached_property
    def support(self) -> FigureMatch | None:
        """The same figure in the same role."""
        if not self.equal or not self.fits(self.equal[0]) or self.is_outdated:
            return None
        return self._with_delegated_bound(self.equal[0])

    @cached_property
    def as_likely(self) -> list[FigureMatch]:
        """The support, and the same figure where it fits about as well: a line stands in both its tiers."""
        support = self.support
        return (
            [support, *(each for each in self.equal[1:] if each.chance >= 0.25 * support.chance)]
            if support
            else []
        )

    @cached_property
    def with_its_bound(self) -> FigureMatch | None:
        return next((each for each in self.as_likely if each.statement.bound is self.said.bound), None)

    @cached_property
    def odds_of_a_slip(self) -> float:
        """That the writer meant another figure of the provisions, against this one being right or no restatement."""
        slips = sum(map(self.chance_of_a_slip, self.rivals))
        if self.is_close:
            is_plain = self.voice is Voice.RULE and not self.equal
            slips *= _AS_A_PLAIN_RULE if is_plain else _WITH_ITS_OWN_CITATION
        doubt = _BENEFIT_OF_THE_DOUBT if self.equal or self.has_equal_left_out else 0
        as_a_fact = self.coincidence * (_LEAST_CHANCE + 1 / (1 + self.mention.odds_of_law))
        return slips / (self.chance_of(self.said) + doubt + self._by_coincidence + as_a_fact)

    @property
    def is_in_some_text(self) -> bool:
        """Where its words leave open which text they mean, its figure need be in only one of them."""
        return bool(self.equal) and (self.choice.is_loose or self.choice.is_former or self.choice.is_ruling)

    def chance_of_a_slip(self, match: FigureMatch) -> float:
        """In 1,000万円以上なので、1,350万円の設備は…, the provision's figure is spoken for."""
        return match.chance * self._slip(match) * (1 - _SPOKEN_FOR * match.taken)

    def _slip(self, match: FigureMatch) -> float:
        said, held = self.said, match.statement
        low, high = sorted((said.key[1], held.key[1]))
        if said.unit is DateUnit.DATE:
            days = [date.fromordinal(int(each)) for each in (low, high)]
            is_years_off = (days[0].month, days[0].day) == (days[1].month, days[1].day)
            return _WILD_SLIP if high - low > _NEAR_DAYS else _LIKELY_SLIP if is_years_off else _WIDE_SLIP
        if said.unit is not held.unit:  # 60日 for 三月
            low, high = sorted(each.key[1] * (30 if each.unit is Unit.MONTHS else 1) for each in (said, held))
        if high > _WILD * low and not said.is_date:  # nobody writes 14万円 for 4,000万円
            return 0
        is_near, is_wide = said.is_date or high <= _NEAR * low, high <= _WIDE * low
        slip = _SLIP if is_near else _WIDE_SLIP if is_wide else _WILD_SLIP
        is_another_line = said.is_threshold and not (held.is_threshold and held.is_ceiling == said.is_ceiling)
        return slip * (_FOR_ANOTHER_LINE if is_another_line else 1)

    @cached_property
    def former(self) -> FormerFigure | None:
        """The amendment that took the figure from the rival's place, or that puts it there."""
        return former_figure(self.texts, self.said, self.rivals[0].figure) if self.rivals else None

    @cached_property
    def is_outdated(self) -> bool:
        """It once held the role, though it may now stand in another tier: 基礎控除は48万円."""
        if not self.rivals or self.is_a_fact or self.is_in_some_text:
            return False
        least = max(_LEAST_CHANCE, self.chance_of(self.said), self._by_coincidence / _LAPSE)
        if self.chance_of(self.rivals[0].statement) < least:  # spares reading the history
            return False
        former = self.former
        return bool(former and (former.is_old or not self.equal) and self.chance_of(former.other) >= least)

    def _with_delegated_bound(self, match: FigureMatch) -> FigureMatch:
        """An order gives the amount, and the Act's 政令で定める金額未満 its bound."""
        held = match.statement
        if held.bound or not self.said.is_threshold or not (delegated := _IS_DELEGATED.search(held.before)):
            return match
        words = self.texts.delegating_words(match.figure.text, self.group.citations, self.choice)
        follows = re.findall(f"政令で定める{delegated[1]}(.{{0,8}})", words)
        bounded = [each for after in follows if (each := replace(held, after=after)).is_threshold]
        if len({each.bound for each in bounded}) != 1:
            return match
        return match._replace(
            candidate=replace(match.candidate, figure=replace(match.figure, statement=bounded[0]))
        )
