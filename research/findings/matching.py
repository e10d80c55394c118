"""All the figures of one text, matched together.

A text mostly follows its provisions in order, so each figure is matched twice: by itself, and again in the light of
its neighbours' first matches.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping
from functools import cached_property
from math import log

from legal.findings.roles import role_of
from legal.findings.statements import Statement
from legal.findings.weights import Cues, RoleQuestion, chance_of_value, odds_of
from research.findings.candidates import FigureCandidate, StatedFigure
from research.findings.shortlists import FigureMatch, Shortlist, chance_of_none

_NEIGHBOURS = 15  # on each side
_REPEATED = 0.3  # of the figures that restate nothing, the share that repeat another of their text


class Matching:
    """Of all the figures in one text."""

    def __init__(self, mentions: list[StatedFigure], shortlists: dict[StatedFigure, Shortlist]) -> None:
        """`shortlists` has the closest of each mention that has any."""
        self._mentions, self._shortlists = mentions, shortlists
        self._orders = {each: order for order, each in enumerate(mentions)}
        self._values = Counter(each.said.key for each in mentions)
        self._units = Counter(each.said.unit for each in mentions)

    def matches(self, shortlist: Shortlist) -> list[FigureMatch]:
        said, matches = shortlist.mention.said, shortlist.matches(self.context_of(shortlist))
        equal = [at for at, each in enumerate(matches) if said.is_equal(each.statement)]
        cues = [self.cues_of_sameness(said, matches[at], matches) for at in equal]
        for at, odds in zip(equal, odds_of(RoleQuestion.SAME, cues), strict=True):
            matches[at] = matches[at]._replace(sureness=odds / (1 + odds))
        beside = (
            other for _, other in self._neighbours(shortlist.mention) if shortlist.mention.stands_with(other)
        )
        taken: defaultdict[Statement, float] = defaultdict(float)
        for each in (match for other in beside for match in self._settled.get(other, ())):
            taken[each.statement] += each.chance
        return [each._replace(taken=min(taken[each.statement], 1)) for each in matches]

    def _neighbours(self, mention: StatedFigure) -> Iterator[tuple[int, StatedFigure]]:
        """Each with how many figures further on it stands."""
        order = self._orders[mention]
        near = range(max(0, order - _NEIGHBOURS), min(len(self._mentions), order + _NEIGHBOURS + 1))
        return ((at - order, self._mentions[at]) for at in near if at != order)

    def cues_of_sameness(self, said: Statement, match: FigureMatch, matches: list[FigureMatch]) -> Cues:
        equal = sum(each.chance for each in matches if said.is_equal(each.statement))
        return match.cues | {
            "chance": log(match.chance + 0.001) / 3,
            "share of the equal": match.chance / equal,
            "chance of its value": log(equal + 0.001) / 3,
            "chance of none": chance_of_none(matches),
            "coincidence": log(self.coincidence(said)) / 3 + 1,
            "same bound": bool(said.bound and said.bound is match.statement.bound),
        }

    def coincidence(self, said: Statement) -> float:
        """The chance that it would have its value if it restated nothing."""
        repeats = (self._values[said.key] - 1) / self._units[said.unit]
        return _REPEATED * repeats + (1 - _REPEATED) * chance_of_value(said)

    @cached_property
    def _settled(self) -> dict[StatedFigure, list[FigureMatch]]:
        """What each figure restates if its value is right."""
        settled = {}
        for mention, shortlist in self._shortlists.items():
            matches = shortlist.matches()
            equal = [each for each in matches if mention.said.is_equal(each.statement)]
            total = sum(each.chance for each in equal) + chance_of_none(matches) * self.coincidence(
                mention.said
            )
            settled[mention] = [each._replace(chance=each.chance / total) for each in equal[:3]]
        return settled

    def context_of(self, shortlist: Shortlist) -> list[Cues]:
        """For each candidate, what the neighbours' matches and values say of it."""
        mention = shortlist.mention
        common, by_place = self._from_neighbours(mention)
        contexts = []
        for candidate in shortlist.candidates:
            key, cues = candidate.statement.key, dict(common)
            for place in (key, *_places_of(candidate).values()):
                cues |= by_place.get(place, {})
            cues["value nowhere else in the text"] = self._values[key] <= (key == mention.said.key)
            contexts.append(cues | dict(self._sequence(self._orders[mention], candidate)))
        return contexts

    def _from_neighbours(self, mention: StatedFigure) -> tuple[Cues, Mapping[Hashable, Cues]]:
        """The cues for any candidate, and those for one that has a given value or place. A twin has much the same words."""
        common: Cues = defaultdict(float, {"with context": 1})
        by_place: defaultdict[Hashable, Cues] = defaultdict(lambda: defaultdict(float))
        for step, other in self._neighbours(mention):
            nearness, twin = 1 / abs(step), _resemblance(mention.said, other.said)
            matches = self._settled.get(other, [])
            unmatched = 1 - sum(each.chance for each in matches)
            common["neighbours unmatched"] += nearness * unmatched / 3
            common["twin unmatched"] = max(common["twin unmatched"], twin * unmatched)
            of_value = by_place[other.said.key]
            of_value["twin's value"] = max(of_value["twin's value"], twin)
            of_value["value nearby"] = max(of_value["value nearby"], nearness)
            if mention.stands_with(other):
                of_value["value in its sentence"] = 1
            for match in matches:
                by_place[match.statement]["figure of a twin"] += match.chance * twin
                for name, place in _places_of(match.candidate).items():
                    by_place[place][f"{name} of neighbours"] += match.chance * nearness / 2
                    if abs(step) == 1:
                        by_place[place][f"{name} of the {'last' if step < 0 else 'next'}"] += match.chance
        return common, by_place

    def _sequence(self, order: int, candidate: FigureCandidate) -> Iterator[tuple[str, float]]:
        """Whether it comes just after the last figure's match, or just before the next one's."""
        figure = candidate.figure
        for step, name in (
            (-1, "follows the last"),
            (1, "leads to the next"),
            (-2, "follows the last but one"),
            (2, "leads to the next but one"),
        ):
            is_inside = 0 <= order + step < len(self._mentions)
            chance = 0.0
            for other, share, *_ in self._settled.get(self._mentions[order + step], []) if is_inside else ():
                if other.figure.text.wording is figure.text.wording:
                    gap = (other.figure.order - figure.order) / step
                    chance += share / max(gap, 1) ** 2 if gap > 0 else 0
            yield name, chance


def _resemblance(one: Statement, other: Statement) -> float:
    return one.overlap(other) / role_of(one).size / role_of(other).size if one.unit is other.unit else 0


def _places_of(candidate: FigureCandidate) -> dict[str, Hashable]:
    figure = candidate.figure
    wording = figure.text.wording
    return {
        "条": wording,
        "項": (wording, figure.passage.position.paragraph),
        "passage": figure.passage,
        "figure": figure.statement,
    }
