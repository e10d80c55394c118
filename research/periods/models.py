"""The wording that governs a period, with its grounds and its alternatives."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from legal.layout.blocks import Block
from legal.layout.spans import MarkedText
from research.addresses import Found
from research.periods.rules import HeldRule
from research.provenance import Notice


class Basis(NamedTuple):
    """A sentence of a 附則 that decided, with its date after each 施行日."""

    cite: str
    text: str


class Alternative(NamedTuple):
    when: str  # the condition on which it governs instead
    since: date
    diff: MarkedText  # from the wording that is given to this one


class Governs(NamedTuple):
    since: date  # when the wording came into force, or the day of the oldest text that is held
    certain: bool
    basis: list[Basis]
    alternatives: list[Alternative]
    applies: str = ""  # the rule of the change that brought it, in a line


@dataclass(frozen=True)
class GoverningText:
    found: Found  # in the text that has the wording
    day: date  # on which that text is in force
    blocks: list[Block]  # after any 読替え for the period: the old words marked REMOVED, the new ones ADDED
    lead_in: list[Block]
    governs: Governs | None  # None for guidance, a whole law or a division
    notices: list[Notice]  # why it is not certain, and which 読替え was made
    reworded_by: tuple[HeldRule, ...] = ()

    @property
    def remark(self) -> str:
        """The first thing to know about the wording, for a list that has room for one."""
        if self.reworded_by and self.governs and self.governs.certain:
            return f"この期間には{self.reworded_by[0].cite}による読替えがあります"
        return self.notices[0].message if self.governs and self.notices else ""
