"""A provision as another one has it read."""

from collections.abc import Sequence
from datetime import date
from functools import partial
from typing import NamedTuple

from legal.address import StatuteAddress
from legal.history.wording import abridged
from legal.layout.blocks import Block, blocks_of
from legal.layout.spans import MarkedText, joined
from legal.numbering import appendix_key
from legal.tracing.address_ranges import AddressRange, divisions_cited, path_under, ranges_of
from legal.tracing.reworded import RewordingObstacle, RewordingOutcome, reworded
from legal.tracing.rewordings import Rewording, rewordings_in
from research.addresses import Found, FoundStatute, find
from research.errors import Problem, Refusal
from research.mirror import Mirror
from research.tracing.edition_cache import EditionCache
from research.tracing.incoming import is_in_part

_CONTEXT = 30
_REASONS = {
    RewordingObstacle.NOT_FOUND: "この字句が本文に見当たりません（別の読替えの後の字句か、改正前の字句の可能性があります）",
    RewordingObstacle.UNKNOWN_PLACE: "どの規定の字句なのかを特定できません",
    RewordingObstacle.BY_CASE: "読み替えた後の字句が、場合によって異なります",
    RewordingObstacle.OVERLAP: "同じ箇所に別の読替えがあり、場合によってどちらかが当たります",
    RewordingObstacle.CAPTION: "見出しの読替えです",
}


class Substitution(NamedTuple):
    old: str
    new: str | None  # None where it depends on the case
    where: str  # the cites of the provisions that it is for, as far as they are known
    case: str  # what its row of a table is for, or the part of a table that it names
    times: int  # that it was made
    reason: str = ""  # why it was not


class Rewritten(NamedTuple):
    blocks: list[Block]  # the old words stay, marked REMOVED, before the new ones, marked ADDED
    applied: list[Substitution]
    unplaced: list[Substitution]


def as_applied_by(mirror: Mirror, found: FoundStatute, blocks: Sequence[Block], by: Found) -> Rewritten:
    """`blocks` are those of `found`; their spans are kept. Both lists are empty if `by` rewords none of it."""
    editions = EditionCache(mirror, found.edition.day)
    whole = editions.whole(found)
    if whole is None:
        raise Refusal(Problem.INVALID, "読替えを当てはめるには、条まで指定してください")
    if not isinstance(by, FoundStatute) or not by.provision:
        raise Refusal(Problem.INVALID, "読替えを定める条を指定してください", argument="as_applied_by")
    rewordings = rewordings_in(editions.passages(by))
    result = reworded(blocks, blocks_of(whole), found.address, rewordings, partial(ranges_in, found, by))
    substitutions = list(dict.fromkeys(map(_substitution, result.outcomes)))
    return Rewritten(
        result.blocks,
        [each for each in substitutions if not each.reason],
        [each for each in substitutions if each.reason],
    )


def ranges_in(found: FoundStatute, by: FoundStatute, rewording: Rewording) -> list[AddressRange]:
    """Those that a 読替え of `by` names in the 本則, 附則 or 別表 of `found`."""
    edition, whole = found.edition, found.address.whole
    cited = [
        each
        for each in ranges_of(rewording.cited_in, rewording.within)
        if not each.first.division and is_in_part(edition, found.suppl_index, each.first)
    ]
    if whole.appendix:  # its 号 are rows
        is_named = any(appendix_key(each.first.appendix) == appendix_key(whole.appendix) for each in cited)
        return [AddressRange(whole, whole)] if is_named else []
    own = path_under(by.provision.headings) if by.provision and by.edition.law == edition.law else ()
    path = path_under(found.provision.headings) if found.provision and not found.suppl_index else ()
    if any(
        each.law == edition.law.id and each.holds(path) for each in divisions_cited(rewording.within, own)
    ):
        cited.append(AddressRange(whole, whole))
    return cited


def _substitution(outcome: RewordingOutcome) -> Substitution:
    rewording = outcome.rewording
    where = "、".join(place.cite for citation in rewording.within for place in citation.places)
    reason = _REASONS[outcome.obstacle] if outcome.obstacle else ""
    return Substitution(rewording.old, rewording.new, where, rewording.detail, outcome.times, reason)


def by_supplement(
    mirror: Mirror,
    found: FoundStatute,
    blocks: Sequence[Block],
    rule: StatuteAddress,
    printed_on: date | None,
) -> Rewritten:
    """As a 項 of a 附則 has it read. `printed_on` is a day on which that 附則 is held."""
    by = find(mirror, rule, printed_on or found.edition.day)
    return as_applied_by(mirror, found, blocks, by)


def brief(rewritten: Rewritten, room: int) -> MarkedText:
    """Only the words that were replaced, and a few around them."""
    lines = [abridged(block.text, _CONTEXT) for block in rewritten.blocks if block.text.spans]
    text = joined(lines, "\n")
    return text.cut(0, min(room, len(text.text)))
