"""The amounts, rates and periods that an amendment replaces: 四十八万円 by 五十八万円."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from fractions import Fraction
from typing import NamedTuple

from legal.findings.figures import Figure, Unit, figures_in
from legal.history.wording import Wording, WordingLine, bare_words, changed_rows
from legal.layout.blocks import Position

_NEIGHBOURS = 3  # characters on one side of a figure that must stay, for it to be the same figure


class MovedFigure(NamedTuple):
    position: Position  # in the later text
    unit: Unit
    old: str  # as written
    new: str
    old_value: Fraction
    new_value: Fraction
    line: str  # of the later text


def moved_figures(before: Wording, after: Wording) -> list[MovedFigure]:
    """In the text's order. A figure that was only added or removed has not moved."""
    kept = {bare_words(line.text) for line in before} & {bare_words(line.text) for line in after}
    old, new = ([line for line in side if bare_words(line.text) not in kept] for side in (before, after))
    # Tiers all read alike, so one that keeps its number and its words is paired first.
    alike = {(line.position, _frame(line.text)): line for line in reversed(new)}
    moved: list[MovedFigure] = []
    unpaired = []
    for line in old:
        if partner := alike.pop((line.position, _frame(line.text)), None):
            new.remove(partner)
            moved += _in_line(line.text, partner.text, partner.position)
        else:
            unpaired.append(line)
    # Where lines were split or recast, a figure that is still among them has only changed its place.
    remaining = {(each.unit, each.value) for line in new for each in figures_in(line.text)}
    for row in changed_rows(_unlabelled(unpaired), _unlabelled(new)):
        in_row = _in_line(row.change.old, row.change.new, row.position)
        moved += (each for each in in_row if (each.unit, each.old_value) not in remaining)
    return moved


def _unlabelled(lines: list[WordingLine]) -> Wording:
    return tuple(line._replace(label="") for line in lines if any(figures_in(line.text)))


def _frame(text: str) -> str:
    for each in reversed(list(figures_in(text))):
        text = f"{text[: each.start]}{each.unit}{text[each.end :]}"
    return bare_words(text)


def _in_line(old: str, new: str, position: Position) -> Iterator[MovedFigure]:
    were, are = list(figures_in(old)), list(figures_in(new))
    old_values, new_values = ([(each.unit, each.value) for each in side] for side in (were, are))
    for tag, i, i_end, j, j_end in SequenceMatcher(
        None, old_values, new_values, autojunk=False
    ).get_opcodes():
        others = are[j:j_end] if tag == "replace" else []
        for was in were[i:i_end]:
            if now := next((each for each in others if _takes_place(old, was, new, each)), None):
                others = others[others.index(now) + 1 :]
                words = old[was.start : was.end], new[now.start : now.end]
                yield MovedFigure(position, was.unit, *words, was.value, now.value, new)


def _takes_place(old: str, was: Figure, new: str, now: Figure) -> bool:
    same_before = old[: was.start][-_NEIGHBOURS:] == new[: now.start][-_NEIGHBOURS:]
    same_after = old[was.end :][:_NEIGHBOURS] == new[now.end :][:_NEIGHBOURS]
    return was.unit is now.unit and was.value != now.value and (same_before or same_after)
