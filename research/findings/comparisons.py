"""One figure or date beside those of the provisions that it rests on, ranked by how well each fits its role."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import sqrt
from typing import NamedTuple

from legal.findings.statements import DateUnit, Statement
from legal.findings.voices import Voice
from legal.history.moved_figures import paired_figures
from legal.layout.blocks import Position
from legal.text.figures import Unit
from research.addresses import FoundStatute
from research.findings.draft import Tie
from research.findings.measures import is_a_measure
from research.findings.models import ResolvedCitation
from research.findings.texts import FigurePlace, ProvisionFigure, TextChoice, Texts
from research.history.texts import wording
from research.periods.changes import ProvisionChange, changes_of

# The likeness that two figures need to be taken for one, by the voice of the claim and how close its citation is.
_TO_CONFIRM = {Voice.RULE: (0.0, 0.9), Voice.UNCLEAR: (0.4, 1.5), Voice.FACT: (2.5, 3.0)}
TO_FAULT = {Voice.RULE: (0.0, 1.9), Voice.UNCLEAR: (1.6, 2.6), Voice.FACT: (4.5, 5.5)}
ELSEWHERE = 0.6  # the least, for a figure that is not in the very part that is cited
DESPITE_DOUBT = 3.0
_SHARE_FROM_AFAR, SHARE_OF_A_RESTATEMENT = 0.17, 0.33  # of all the words around the two figures
_SHARE_TO_CONFIRM = (0.18, 0.25)  # with no citation of its own: in the cited part, and elsewhere
_REPLACED_WORDS = re.compile("[^「」]*」とあるの")
_TAX_FRACTION = re.compile("百[十八五]分の")  # takes the tax out of a price
_NOT_ITS_CITATION = 0.8  # the weight of a citation that the sentence gives for something else
_RARE_NAME = 0.9  # for a compound word that only one of the figures has beside it
_OF_A_SIBLING = 0.45  # the weight of a figure for 基準期間 in a sentence on 特定期間
_SHARE_OF_A_COMMON_FIGURE, _SHARE_OF_AN_UNUSUAL_FIGURE = 0.3, 0.11
_A_PHRASE, _SHORT_SUBJECT = 6, 16  # characters
_LOCAL_TAX = re.compile("住民税|事業税")  # its deductions go by the same names
SHARE_BY_NAME = 0.33  # to be confirmed by a provision that the text does not cite
_FARTHEST_SLIP, SHARE_OF_A_COPY = 4, 0.45  # a figure more than that many times off must be in the same words
_IS_DELEGATED = re.compile("政令で定める(金額|額|割合|期間|面積|規模|数)は、[^、]{0,6}$")
MOST_TERMS = 10


class FigureMatch(NamedTuple):
    figure: ProvisionFigure
    citation: ResolvedCitation
    in_common: dict[str, float]
    likeness: float  # their sum, less where the figure is an unlikely one to have been meant

    @property
    def statement(self) -> Statement:
        return self.figure.statement

    @property
    def is_an_exception(self) -> bool:
        """The 措置法 replaces a figure for everybody. Any other exception must be named by the sentence."""
        standing = self.figure.standing
        return standing is FigurePlace.LINKED or (
            standing is FigurePlace.OVERRIDING and "租税特別措置法" not in self.figure.text.found.cite
        )

    def replaces(self, other: "FigureMatch") -> bool:
        """A 読替え of the 措置法 quotes the figure that it replaces, and few of the words around it."""
        is_overriding = self.figure.standing is FigurePlace.OVERRIDING and not self.is_an_exception
        return is_overriding and other.statement.written in self.figure.passage.text

    def beats(self, other: "FigureMatch", margin: float = 0.45) -> bool:
        """By the words that tell the two apart: 特定居住用宅地等 and 特定事業用宅地等 share most of theirs."""
        lead = sum(max(0, weight - other.in_common.get(term, 0)) for term, weight in self.in_common.items())
        lag = lead - sum(self.in_common.values()) + sum(other.in_common.values())
        return self.likeness > other.likeness and lead > 2 * lag + margin


class _Placed(NamedTuple):
    position: Position
    statement: Statement

    def closeness(self, other: "_Placed") -> float:
        """To a figure of the next text. Its words outweigh its number, which an amendment may have moved."""
        is_alike = self.statement.bound is other.statement.bound
        weight = (1.5 if self.position == other.position else 1) * (1 if is_alike else 0.5)
        return weight * self.statement.likeness(other.statement) + 0.01 * self.statement.is_equal(
            other.statement
        )


class FormerFigure(NamedTuple):
    """The claim's figure on one side of an amendment, and what stands in its place on the other."""

    change: ProvisionChange
    is_old: bool
    other: Statement | None


@dataclass
class Comparison:
    said: Statement
    voice: Voice
    tie: Tie
    citations: list[ResolvedCitation]
    own: list[ResolvedCitation]  # those that are offered as this very figure's ground
    choice: TextChoice
    texts: Texts
    neighbours: Collection[object] = ()  # the keys of the figures beside it in its sentence
    # All the text's figures, by key.
    stated: Mapping[object, Sequence[Statement]] = field(default_factory=dict)

    @cached_property
    def in_articles(self) -> list[FigureMatch]:
        """The figures of its unit in the cited 条, the likeliest first."""
        return self._ranked(
            (figure, citation)
            for citation in self.citations
            if citation.held
            for figure in self.texts.figures(citation.held, self.choice)
            if figure.statement.is_like(self.said)
        )

    @cached_property
    def everywhere(self) -> list[FigureMatch]:
        """With those of the orders and the overriding provisions, which take longer to read."""
        supplied = self._ranked(
            (figure, citation)
            for citation in self.citations[:MOST_TERMS]
            if citation.held
            for figure in self.texts.supplied(citation.held, self.choice, self.said)
        )
        return sorted([*self.in_articles, *supplied], key=lambda each: -each.likeness)

    def _ranked(self, figures: Iterator[tuple[ProvisionFigure, ResolvedCitation]]) -> list[FigureMatch]:
        """A figure that one citation has beside it and another names is cited."""
        best: dict[Statement, FigureMatch] = {}
        pairs = list(figures)
        held = {figure.statement for figure, _ in pairs}
        # The fewer other values a name stands beside, the more it tells.
        holders = {
            name: {each for each in held if name in each.before + each.after + each.topic}
            for name in self.said.names
        }
        worth = {
            name: _RARE_NAME / len({each.key for each in having})
            for name, having in holders.items()
            if having
        }
        for figure, citation in pairs:
            weight = 1 if citation in self.own or not self.own else _NOT_ITS_CITATION
            weight *= _OF_A_SIBLING if self._is_of_a_sibling(figure) else 1
            shared = self.said.in_common(figure.statement)
            if len(held) > 1:
                shared |= {name: each for name, each in worth.items() if figure.statement in holders[name]}
            shared = {term: weight * each for term, each in shared.items()}
            match = FigureMatch(
                figure, citation, shared, sum(shared.values()) * self._plausibility(figure.statement)
            )
            best[figure.statement] = min(best.get(figure.statement, match), match, key=_precedence)
        return sorted(best.values(), key=lambda each: (-each.likeness, each.figure.standing.value))

    @cached_property
    def _terms_of_art(self) -> list[str]:
        """Its names that a cited text uses, or that are a measure's, and so are no paraphrase."""
        texts = [
            text for each in self.citations if each.held for text in self.texts.of(each.held, self.choice)
        ]
        return [
            name
            for name in self.said.names
            if is_a_measure(name) or any(name in each.wording.text for each in texts)
        ]

    def _is_of_a_sibling(self, figure: ProvisionFigure) -> bool:
        """Where the claim has 暦年課税, it has 相続時精算課税, and neither has the other's."""
        said, held = self.said, figure.statement
        return not self.is_close and any(
            name[-2:] == other[-2:]
            and other not in name
            and name not in figure.passage.text + held.topic
            and other not in said.before + said.after
            for name in self._terms_of_art
            for other in held.names
        )

    def _is_of_another_case(self, match: FigureMatch) -> bool:
        """The word that the claim hangs on is a term of art that the figure's 条 never uses."""
        nearest = next(iter(self.said.names), "")
        return nearest in self._terms_of_art and nearest not in match.figure.text.wording.text

    def _plausibility(self, held: Statement) -> float:
        """A figure that the sentence states as well is spoken for, and nobody writes 5,000円 for 100億円."""
        if self.said.is_equal(held):
            return 1
        if _REPLACED_WORDS.match(held.after):
            return 0.4
        low, high = sorted((self.said.value, held.value))
        is_far = held.unit is self.said.unit and high > 50 * low
        is_far |= bool(_TAX_FRACTION.match(held.written)) and "分の" not in self.said.written
        weight = 0.8 if held.is_aside and not self.said.is_aside else 1
        return weight * (0.4 if is_far else 1) * (0.7 if held.key in self.neighbours else 1)

    @cached_property
    def cited(self) -> list[FigureMatch]:
        return [each for each in self.in_articles if each.figure.standing is FigurePlace.CITED]

    @property
    def is_close(self) -> bool:
        return self.tie <= Tie.HEADING and bool(self.own)

    @property
    def is_distant(self) -> bool:
        return self.tie > Tie.HEADING

    def equals(self, match: FigureMatch) -> bool:
        return self.said.is_equal(match.statement)

    def equal_in(self, matches: list[FigureMatch], *standings: FigurePlace) -> FigureMatch | None:
        return next(
            (each for each in matches if each.figure.standing in standings and self.equals(each)), None
        )

    @cached_property
    def cited_rival(self) -> FigureMatch | None:
        return next((each for each in self.cited if not self.equals(each)), None)

    @cached_property
    def rival(self) -> FigureMatch | None:
        """What the writer should have written, if the figure is wrong."""
        others = (
            each
            for each in self.everywhere
            if each.figure.standing in (FigurePlace.LINKED, FigurePlace.ORDER) and not self.equals(each)
        )
        cited, other = self.cited_rival, next(others, None)
        if other and other.likeness >= TO_FAULT[Voice.UNCLEAR][0] and (not cited or other.beats(cited)):
            return other
        return cited

    def fits(self, match: FigureMatch | None) -> FigureMatch | None:
        """The match, if it plays the claim's role and no other figure of the cited part plays it better."""
        if not match:
            return None
        least = _TO_CONFIRM[self.voice][not self.is_close]
        if match.figure.standing is not FigurePlace.CITED:
            least = max(least, ELSEWHERE)
        if not self.is_close and self.share_of(match) < self._share_to_confirm(match):
            return None
        rival = self.cited_rival if self.equals(match) else None
        # A 括弧書き repeats the words of the figure that it is an exception to, so it must fit by more.
        is_its_aside = (
            rival and rival.statement.is_aside and not (match.statement.is_aside or self.said.is_aside)
        )
        is_rivalled = rival and rival.beats(match, 0.45 if self.is_close and not is_its_aside else 1.0)
        if rival and self.is_close and match.is_an_exception:
            is_rivalled = not match.beats(rival)
        elif rival and self.is_close and match.replaces(rival):
            is_rivalled = False
        return match if match.likeness >= least and not is_rivalled else None

    def _share_to_confirm(self, match: FigureMatch) -> float:
        """12月31日 and 1年 are in most provisions, and a threshold is seldom the same matter as a plain amount."""
        said, held = self.said, match.statement
        is_common = said.unit is DateUnit.DEADLINE or (said.unit is Unit.MONTHS and said.value == 12)
        is_doubtful = is_common or said.is_threshold != held.is_threshold or self._is_of_another_case(match)
        is_in_its_band = len(said.figures_beside & held.figures_beside) > 1
        if is_doubtful and not is_in_its_band and said.echo(held) < _A_PHRASE:
            return _SHARE_OF_A_COMMON_FIGURE
        if is_in_its_band or (said.is_unusual and match.figure.standing is FigurePlace.CITED):
            return _SHARE_OF_AN_UNUSUAL_FIGURE
        return _SHARE_TO_CONFIRM[match.figure.standing is not FigurePlace.CITED]

    def _with_delegated_bound(self, match: FigureMatch) -> FigureMatch:
        """An order gives the amount, and the Act's 政令で定める金額未満 its bound."""
        held = match.statement
        if held.bound or not self.said.is_threshold or not (delegated := _IS_DELEGATED.search(held.before)):
            return match
        words = self.texts.delegating_words(match.figure, self.citations, self.choice)
        follows = re.findall(f"政令で定める{delegated[1]}(.{{0,8}})", words)
        bounded = [each for after in follows if (each := replace(held, after=after)).is_threshold]
        if len({each.bound for each in bounded}) != 1:
            return match
        return match._replace(figure=replace(match.figure, statement=bounded[0]))

    @cached_property
    def support(self) -> FigureMatch | None:
        """The same figure in the same role, in the cited part or in one that it brings with it."""
        match = self.fits(self.equal_in(self.cited, FigurePlace.CITED)) or self.fits(
            self.equal_in(self.everywhere, FigurePlace.LINKED, FigurePlace.ORDER, FigurePlace.OVERRIDING)
        )
        return match and self._with_delegated_bound(match)

    @cached_property
    def with_its_bound(self) -> FigureMatch | None:
        """A line between two tiers stands in both, once as 以下 and once as 超."""
        support = self.support
        same = (
            each for each in self.in_articles if self.equals(each) and each.statement.bound is self.said.bound
        )
        return next((each for each in same if support and not support.beats(each, 1.0)), None)

    def is_sure_of(self, match: FigureMatch) -> bool:
        """Whether the sentence is surely about that figure."""
        least = TO_FAULT[self.voice][not self.is_close]
        is_left_out = match.statement.key not in self.stated and len(self.stated.get(self.said.key, ())) == 1
        if is_left_out and self.voice is Voice.RULE:  # the text has it nowhere, and this figure only here
            least *= 0.7
        if self.tie is Tie.HEADING:
            least = max(least, ELSEWHERE / 2)
        if match.citation.is_inferred:  # only the words can confirm that the law is the right one
            least = max(least, DESPITE_DOUBT)
        return match.likeness >= least and (self.is_close or self._restates(match))

    @property
    def is_sure_without_a_citation(self) -> bool:
        """A measure's name alone does not say which of its figures is meant."""
        said, rival = self.said, self.rival
        if not rival or (
            _LOCAL_TAX.search(said.before + said.topic) and "地方" not in rival.figure.text.found.cite
        ):
            return False
        is_its_subject = len(said.before) <= _SHORT_SUBJECT
        return is_its_subject or (
            self.share_of(rival) >= _SHARE_FROM_AFAR and not self._is_of_another_case(rival)
        )

    def _restates(self, match: FigureMatch) -> bool:
        """With no citation of its own, a figure must have the other's bound and a fair share of its words."""
        said, held = self.said, match.statement
        is_bound_alike = said.bound is held.bound or (
            said.is_threshold and held.is_threshold and said.is_ceiling == held.is_ceiling
        )
        low, high = sorted((said.value, held.value))
        is_far = said.unit is held.unit and not said.is_date and high > _FARTHEST_SLIP * low
        is_far |= said.unit is Unit.MONTHS and ("年" in said.written) != ("年" in held.written)
        share, is_echoed = self.share_of(match), said.echo(held) >= _A_PHRASE
        if is_far and not (is_echoed and share >= SHARE_OF_A_COPY and high <= 10 * low):
            return False
        # Nobody writes a round 38万円 for the 830,001円 of a formula, or 3分の1 for 95%.
        is_rounder = said.unit is Unit.YEN and not said.value % 10_000 and held.value % 10_000
        if is_rounder or (said.value.denominator == 3 and "分の" not in held.label):
            return False
        is_apart = self._is_of_another_case(match) or (held.is_aside and not said.is_aside)
        if is_apart and not is_echoed and share < SHARE_OF_A_RESTATEMENT:
            return False
        if said.unit is DateUnit.DEADLINE and (self.voice is not Voice.RULE or not is_echoed):
            return False
        is_an_example = not said.bound and self.voice is not Voice.RULE and said.echo(held) < 8
        is_a_limit = not said.is_date and not (said.is_threshold or held.is_threshold)
        return (is_bound_alike or is_a_limit) and not is_an_example and share >= _SHARE_FROM_AFAR

    def share_of(self, match: FigureMatch) -> float:
        said, held = self.said, match.statement
        return match.likeness / sqrt(said.likeness(said) * held.likeness(held) or 1)

    @cached_property
    def former(self) -> FormerFigure | None:
        """The amendment that took the figure from the rival's place, or that puts it there."""
        rival = self.rival
        if not rival or not isinstance(found := rival.figure.text.found, FoundStatute):
            return None
        changes = changes_of(found)
        earlier = [each for each in changes if each.day <= found.edition.revision.day]
        later = [each for each in changes if each.day > found.edition.revision.day]
        for change, is_old in (
            *((each, True) for each in reversed(earlier)),
            *((each, False) for each in later),
        ):
            here, there = (self._side(found, change, is_old=each) for each in (is_old, not is_old))
            having = [each for each in here if self.said.is_equal(each.statement)]
            for held in sorted(having, key=lambda each: -self.said.likeness(each.statement))[:3]:
                other = self._counterpart(found, change, held, (here, there), is_old=is_old)
                if other and self.said.likeness(held.statement) >= 0.6 * rival.likeness:
                    return FormerFigure(change, is_old, other)
        return None

    def _counterpart(
        self,
        found: FoundStatute,
        change: ProvisionChange,
        held: _Placed,
        sides: tuple[list[_Placed], list[_Placed]],
        *,
        is_old: bool,
    ) -> Statement | None:
        """The other value that holds its role across the amendment."""
        here, there = sides
        if held.statement.is_date:  # a provision's history follows no dates, so they go by their words
            other = max(there, key=held.closeness, default=None)
            stood = (each for each in here if other and each.position == other.position == held.position)
            is_new = other and not any(each.statement.is_equal(other.statement) for each in (held, *stood))
            return other.statement if other and is_new else None
        before, after = (wording(found.edition.reader, each) for each in (change.old, change.new))
        moved = (each for each in paired_figures(before, after) if each.has_moved)
        pairs = ((each.before, each.after) if is_old else (each.after, each.before) for each in moved)
        places = {
            (other.position, other.value)
            for own, other in pairs
            if (own.position, own.value) == (held.position, held.statement.value)
        }
        heirs = (each for each in there if (each.position, each.statement.value) in places)
        other = max(heirs, key=held.closeness, default=None)
        return other.statement if other else None

    def _side(self, found: FoundStatute, change: ProvisionChange, *, is_old: bool) -> list["_Placed"]:
        side = self.texts.side_of(found, change, is_old=is_old)
        statements = self.texts.statements(side.wording, is_statute=True) if side else []
        return [_Placed(passage.position, each) for passage, each in statements if each.is_like(self.said)]

    @cached_property
    def is_displaced(self) -> bool:
        """The figure has only moved to another tier, and the sentence does not name that: 基礎控除は48万円."""
        support, rival = self.support, self.cited_rival
        if not (support and rival and self.is_close and self.voice is Voice.RULE):
            return False
        is_plain = not (self.choice.is_loose or self.choice.is_former or self.choice.is_ruling)
        rivals = [
            each.statement for each in self.cited if not self.equals(each) and not support.beats(each, 0.25)
        ]
        former = is_plain and rivals and self.former
        return bool(former and former.is_old and former.other and any(map(former.other.is_equal, rivals)))


def _precedence(match: FigureMatch) -> tuple[int, float]:
    return match.figure.standing.value, -match.likeness
