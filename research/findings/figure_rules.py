"""The named rules that confirm a figure or a date, or fault it. declining_rules.py has the reasons for doing neither.

A rule is a function of a Comparison that returns what it found, or nothing. Within each group any rule that applies
is enough, so their order only picks the words of the answer.
"""

import re
from collections.abc import Callable
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from legal.findings.statements import DateUnit
from legal.findings.voices import Voice
from legal.text.figures import Unit
from research.findings.comparisons import (
    ELSEWHERE,
    MOST_TERMS,
    TO_FAULT,
    Comparison,
    FigureMatch,
)
from research.findings.draft import Tie
from research.findings.texts import FigurePlace

_SHARE_FOR_A_BOUND = 0.26
SURTAX = Fraction(1021, 1000)  # 復興特別所得税
_DENIES = re.compile("除[かきく]|[しせ]ない|でない|ません|不要|対象外|非課税")


class Confirmation(NamedTuple):
    match: FigureMatch
    steps: str = ""  # from the provision's figure to the claim's


def as_written(it: Comparison) -> Confirmation | None:
    support = it.support
    if not support or it.is_displaced or other_bound(it) or support.figure.text.is_known_to_differ:
        return None
    if other_side_of_the_line(it):
        return None
    if it.said.is_threshold and support.statement.bound is not it.said.bound:
        support = it.with_its_bound or support
    steps = {
        FigurePlace.LINKED: "引用された項と一体の項にあります",
        FigurePlace.ORDER: "委任先の規定にあります",
        FigurePlace.OVERRIDING: "引用された規定の特例にあります",
    }.get(support.figure.standing, "")
    basis = support.figure.text.basis
    return Confirmation(support, f"{basis}による読替え後の文言です" if basis else steps)


def as_what_is_left(it: Comparison) -> Confirmation | None:
    """2,000万円以下であること, of a provision that shuts out 二千万円を超える: one of the two, and only one, denies."""
    support = it.support
    if not support or not other_side_of_the_line(it) or support.figure.text.is_known_to_differ:
        return None
    said, held = it.said, support.statement
    denials = [bool(_DENIES.search(each.after[len(each.bound_words) :])) for each in (said, held)]
    is_whole = all(re.search("[。）\n]|^.{0,60}$", each.after) for each in (said, held))
    if denials[0] == denials[1] or not is_whole or it.share_of(support) < _SHARE_FOR_A_BOUND:
        return None
    return Confirmation(support, f"条文は同じ境目を反対側（{held.label}{held.bound}）から定めています")


def as_the_part_taken_off(it: Comparison) -> Confirmation | None:
    """80%減額, of a provision that takes in 百分の二十."""
    if it.said.unit is not Unit.RATE or not re.search(
        "減額|評価減|^[をのが]?(?:軽)?減", it.said.after[:8] + it.said.before[-8:]
    ):
        return None
    near = (each for each in it.in_articles if each.figure.standing is not FigurePlace.BESIDE)
    match = next(
        (each for each in near if each.statement.value == 1 - it.said.value and not each.statement.bound),
        None,
    )
    if not match or it.support or match.figure.text.is_known_to_differ:
        return None
    is_rivalled = any(each.beats(match) and not each.statement.bound for each in it.cited)
    return None if is_rivalled else Confirmation(match, f"100% − {match.statement.label} = {it.said.label}")


def as_a_sum_of_rates(it: Comparison) -> Confirmation | None:
    """A rate with the additions that its own 項 makes to it."""
    if it.said.unit is not Unit.RATE or it.said.is_threshold or it.support or not it.is_close:
        return None
    rates = [each for each in it.cited if not each.statement.bound]
    for base in (each for each in rates if not each.figure.passage.position.item):
        passage = base.figure.passage
        if (
            not re.search("^に[^。]{0,60}加算した割合", base.statement.after)
            or base.figure.text.is_known_to_differ
        ):
            continue
        additions = [
            each.statement
            for each in rates
            if passage.position != each.figure.passage.position
            and passage.position.holds(each.figure.passage.position)
        ]
        for terms in (each for count in (1, 2, 3) for each in combinations(additions[:MOST_TERMS], count)):
            if base.statement.value + sum(each.value for each in terms) == it.said.value:
                steps = " ＋ ".join(each.label for each in (base.statement, *terms))
                return Confirmation(base, f"{steps} = {it.said.label}")
    return None


def with_the_surtax(it: Comparison) -> Confirmation | None:
    """10.21% is 百分の十 with the 復興特別所得税."""
    if it.said.unit is not Unit.RATE or it.said.bound:
        return None
    match = it.fits(next((each for each in it.cited if each.statement.value * SURTAX == it.said.value), None))
    if not match or match.figure.text.is_known_to_differ or "所得税" not in match.figure.text.wording.text:
        return None
    return Confirmation(match, f"{match.statement.label} × 1.021（復興特別所得税を含む） = {it.said.label}")


CONFIRMING: tuple[Callable[[Comparison], Confirmation | None], ...] = (
    as_written,
    as_what_is_left,
    as_the_part_taken_off,
    as_a_sum_of_rates,
    with_the_surtax,
)


def other_bound(it: Comparison) -> FigureMatch | None:
    """以下 for 未満, or 以上 for 超. 超 for 以下 is the same line from its other side, unless the words are the same."""
    said, support = it.said, it.support
    if not (support and said.is_threshold and support.statement.is_threshold):
        return None
    same = [each for each in it.everywhere if it.equals(each) and not support.beats(each)]
    bounds = {each.statement.bound for each in (support, *same)}
    if said.bound in bounds:
        return None
    is_mirrored = any(each and each.opposite is said.bound for each in bounds)
    # 50万円以下のときはその金額 comes to the same at the line itself.
    is_the_same_on_the_line = support.statement.is_aside and re.match(
        "[^、。]{0,10}場合には、当該", support.statement.after
    )
    if is_mirrored or is_the_same_on_the_line or (it.voice is Voice.FACT and not it.is_sure_of(support)):
        return None
    return support if it.is_close or it.share_of(support) >= _SHARE_FOR_A_BOUND else None


def other_part(it: Comparison) -> FigureMatch | None:
    """It fits another 項 or 号 better than any figure of the one that is cited."""
    if it.support or it.tie > Tie.HEADING or not it.own or it.voice is Voice.FACT:
        return None
    if it.said.unit is DateUnit.DEADLINE and not it.said.bound:  # 翌年1月1日において only sets the scene
        return None
    match, rival = it.equal_in(it.in_articles, FigurePlace.BESIDE), it.cited_rival
    if not match or match.citation not in it.own or match.citation.is_inferred:
        return None
    least = TO_FAULT[Voice.UNCLEAR][0] if rival or it.voice is Voice.UNCLEAR else ELSEWHERE
    return match if match.likeness >= least and (not rival or match.beats(rival, 0.3)) else None


def other_value(it: Comparison) -> FigureMatch | None:
    """Another figure stands in its role."""
    rival = it.rival
    if not rival or other_part(it) or (it.support and not it.is_displaced):
        return None
    may_be_former = it.is_close and it.voice is not Voice.FACT and rival.likeness >= ELSEWHERE
    return rival if it.is_sure_of(rival) or (may_be_former and it.former) else None


def other_side_of_the_line(it: Comparison) -> str:
    support, bound = it.support, it.said.bound
    if (
        support
        and bound
        and bound.is_threshold
        and support.statement.bound is bound.opposite
        and not it.with_its_bound
    ):
        return (
            f"境目は合っていますが、条文は反対側（{support.statement.label}{bound.opposite}）を定めています"
        )
    return ""
