"""The words and other figures on one side of a figure, as terms that can be compared."""

import re
from collections.abc import Hashable
from typing import NamedTuple

from legal.findings.values import values_in
from legal.text.figures import Unit
from legal.text.patterns import KANJI_NUMBER, compiled

_NOT_A_WORD = compiled(
    f"当該|規定|場合|第{KANJI_NUMBER}[条項号](?:の{KANJI_NUMBER})*|[同前次][条項号]|[^一-鿿々ァ-ヶー、。\0\n]"
)
# In 48万円から58万円に, neither figure tells the role of the other.
_CHANGED_FROM = compiled("[0-9][0-9,.万億]*[^、。0-9]{1,6}(?:から|→|⇒) ?$")
_CHANGED_TO = compiled("^[^、。0-9]{0,4}(?:から|→|⇒) ?[0-9][0-9,.万億]*")


class Flank(NamedTuple):
    """Each with its nearness to the figure, from 1 down, and the nearest first."""

    terms: dict[str, float]
    figures: dict[Hashable, float]


def terms_in(words: str) -> frozenset[str]:
    """The pairs of kanji, read across the kana between them."""
    runs = re.split("[、。\n]", _NOT_A_WORD.sub("", words))
    return frozenset(run[at : at + 2] for run in runs for at in range(len(run) - 1))


def flank_of(words: str, *, is_before: bool) -> Flank:
    """Read away from the figure. Another figure, and a comma after it, begin another matter."""
    words = (_CHANGED_FROM if is_before else _CHANGED_TO).sub("", words)
    figures = [each for each in values_in(words) if each.unit is not Unit.PEOPLE]
    for each in reversed(figures):
        words = f"{words[: each.start]}\0{words[each.end :]}"
    stream, step = _NOT_A_WORD.sub("", words), -1 if is_before else 1
    stream, others = stream[::step], iter(figures[::step])
    side, strength = Flank({}, {}), 1.0
    for at, character in enumerate(stream):
        nearness = strength / (1 + at / 14)
        if character == "\0":
            if other := next(others, None):
                side.figures.setdefault((other.unit, float(other.value)), nearness)
            strength *= 0.7
        elif character in "、。":
            strength *= 0.85 if is_before else 0.5
        elif len(pair := stream[at : at + 2]) == 2 and pair[1] not in "、。\0\n":
            side.terms.setdefault(pair[::step], nearness)
    return side
