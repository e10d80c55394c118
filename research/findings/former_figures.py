"""The amendment that took a claim's figure out of a provision, or that will put it there."""

from typing import NamedTuple

from legal.findings.statements import Statement
from legal.history.moved_figures import paired_figures
from legal.layout.blocks import Position
from research.addresses import FoundStatute
from research.findings.provision_figures import ProvisionFigure, figures_of
from research.findings.texts import Texts
from research.history.texts import wording
from research.periods.changes import ProvisionChange, changes_of

_LEAST_LIKENESS = 0.6  # of the claim to the old figure, as a share of its likeness to today's
_IN_ITS_WORDS = 2.0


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
    other: Statement


def former_figure(texts: Texts, said: Statement, rival: ProvisionFigure) -> FormerFigure | None:
    """`rival` is what stands in the claim's role in the text compared."""
    if not isinstance(found := rival.text.found, FoundStatute):
        return None
    changes = changes_of(found)
    earlier = [(each, True) for each in changes if each.day <= found.edition.revision.day]
    later = [(each, False) for each in changes if each.day > found.edition.revision.day]

    def side(change: ProvisionChange, is_old: bool) -> list[_Placed]:
        text = texts.side_of(found, change, is_old=is_old)
        figures = figures_of(text, said.unit) if text else ()
        return [_Placed(each.passage.position, each.statement) for each in figures]

    least = _LEAST_LIKENESS * said.likeness(rival.statement)
    for change, is_old in (*reversed(earlier), *later):
        here = side(change, is_old)
        having = [
            each for each in here if said.is_equal(each.statement) and said.likeness(each.statement) >= least
        ]
        for held in sorted(having, key=lambda each: -said.likeness(each.statement))[:3]:
            there = side(change, not is_old)
            if other := _counterpart(found, change, held, (here, there), is_old=is_old):
                return FormerFigure(change, is_old, other)
            # Where the whole 項 gave way to another, no figure is its heir, but its words still date the claim.
            is_gone = is_old and not any(said.is_equal(each.statement) for each in there)
            is_in_its_words = said.likeness(held.statement) > max(
                _IN_ITS_WORDS, said.likeness(rival.statement)
            )
            if is_gone and is_in_its_words and held.position == rival.passage.position:
                return FormerFigure(change, is_old, rival.statement)
    return None


def _counterpart(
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
