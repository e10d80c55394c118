"""The named rules that confirm a figure or a date, or fault it. declining_rules.py has the reasons for doing neither.

A rule is a function of a Comparison that returns what it found, or nothing. Within each group any rule that applies
is enough, so their order only picks the words of the answer.
"""

import re
from collections.abc import Callable
from fractions import Fraction
from itertools import combinations
from math import inf
from typing import NamedTuple

from legal.findings.statements import Bound, Statement
from legal.findings.values import DateUnit
from legal.findings.voices import Voice
from legal.text.figures import Unit
from legal.text.patterns import compiled
from research.findings.comparisons import Comparison
from research.findings.draft import Tie
from research.findings.measures import measures_in
from research.findings.provision_figures import FigurePlace
from research.findings.shortlists import FigureMatch

MOST_TERMS = 10  # of a sum
_SURE_OF_A_BOUND = 0.2  # the chance of the figure whose bound is called wrong
_FITS_A_PART = 0.6  # the likeness to a figure in another 項
# How many times likelier a slip must be than not, by the citation that the provision's figure comes from.
_ODDS_TO_FAULT = {Tie.ELSEWHERE: 1.5, Tie.MEASURE: inf}
_USUAL_ODDS = 0.6
_NAMES_A_RELIEF = compiled("の?(?:特別)?控除の特例")
_TAKES_OFF = compiled("減額|評価減|^[をのが]?(?:軽)?減")
SURTAX = Fraction(1021, 1000)  # 復興特別所得税
_DENIES = compiled("除[かきく]|[しせ]ない|でない|ません|不要|対象外|非課税")


class Confirmation(NamedTuple):
    match: FigureMatch
    steps: str = ""  # from the provision's figure to the claim's


def as_written(it: Comparison) -> Confirmation | None:
    support = it.support
    if not support or other_bound(it) or support.figure.text.is_known_to_differ:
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
    if denials[0] == denials[1] or not is_whole or support.chance < _SURE_OF_A_BOUND:
        return None
    return Confirmation(support, f"条文は同じ境目を反対側（{held.label}{held.bound}）から定めています")


def is_taken_off(said: Statement, held: Statement) -> bool:
    """80%減額, of a provision that takes in 百分の二十."""
    is_the_rest = said.unit is held.unit is Unit.RATE and held.value == 1 - said.value and not held.bound
    return is_the_rest and bool(_TAKES_OFF.search(said.after[:8] + said.before[-8:]))


def as_the_part_taken_off(it: Comparison) -> Confirmation | None:
    match = next((each for each in it.in_reach if is_taken_off(it.said, each.statement)), None)
    if not match or it.support or match.figure.text.is_known_to_differ or not it.fits(match):
        return None
    return Confirmation(match, f"100% − {match.statement.label} = {it.said.label}")


def as_a_sum_of_rates(it: Comparison) -> Confirmation | None:
    """A rate with the additions that its own 項 makes to it."""
    if it.said.unit is not Unit.RATE or it.said.is_threshold or it.support or not it.is_close:
        return None
    rates = [each for each in it.cited if not each.statement.bound]
    # The sum may be that of another 項's rate, so it must be in the 項 that the words fit best.
    paragraph = rates[0].figure.passage.position.paragraph if rates else ""
    likely = (each for each in rates if each.figure.passage.position.paragraph == paragraph)
    for base in (each for each in likely if not each.figure.passage.position.item):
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
    match = next((each for each in it.in_reach if each.statement.value * SURTAX == it.said.value), None)
    if (
        not match
        or not it.fits(match)
        or match.figure.text.is_known_to_differ
        or "所得税" not in match.figure.text.wording.text
    ):
        return None
    return Confirmation(match, f"{match.statement.label} × 1.021（復興特別所得税を含む） = {it.said.label}")


def in_thousands(it: Comparison) -> Confirmation | None:
    """The 国税庁 ends the band of 195万円以下 at 1,949,000円, since income is counted in thousands."""
    said = it.said
    if said.unit is not Unit.YEN or said.bound is not Bound.UNTIL or said.value % 10_000 != 9000:
        return None
    match = next((each for each in it.in_reach if each.statement.value == said.value + 1000), None)
    if not match or not match.statement.is_threshold or match.figure.text.is_known_to_differ:
        return None
    return Confirmation(match, f"千円未満を切り捨てた金額で、{match.statement.label}の手前までの区分です")


CONFIRMING: tuple[Callable[[Comparison], Confirmation | None], ...] = (
    as_written,
    as_what_is_left,
    as_the_part_taken_off,
    as_a_sum_of_rates,
    with_the_surtax,
    in_thousands,
)


def other_bound(it: Comparison) -> FigureMatch | None:
    """以下 for 未満, or 以上 for 超. 超 for 以下 is the same line from its other side, unless the words are the same."""
    said, support = it.said, it.support
    if not (support and said.is_threshold and support.statement.is_threshold):
        return None
    bounds = {each.statement.bound for each in it.as_likely}
    if said.bound in bounds:
        return None
    is_mirrored = any(each and each.opposite is said.bound for each in bounds)
    # 50万円以下のときはその金額 comes to the same at the line itself.
    is_the_same_on_the_line = support.statement.is_aside and re.match(
        "[^、。]{0,10}場合には、当該", support.statement.after
    )
    if is_mirrored or is_the_same_on_the_line or support.candidate.tie is Tie.MEASURE:
        return None
    is_sure = it.chance_of(said) >= _SURE_OF_A_BOUND
    return support if is_sure or (it.is_close and not it.is_a_fact) else None


def other_part(it: Comparison) -> FigureMatch | None:
    """It fits another 項 or 号 better than any figure of the one that is cited."""
    if it.support or not it.is_close or it.is_a_fact or it.is_outdated:
        return None
    if it.said.unit is DateUnit.DEADLINE and not it.said.bound:  # 翌年1月1日において only sets the scene
        return None
    if _NAMES_A_RELIEF.match(it.said.after):  # 1,500万円控除の特例は、…（§）
        return None
    beside = (each for each in it.matches if each.figure.standing is FigurePlace.BESIDE and it.equals(each))
    match = max(beside, key=lambda each: it.said.likeness(each.statement), default=None)
    if not match or not match.candidate.is_own or match.candidate.citation.is_inferred:
        return None
    cited = [it.said.likeness(each.statement) for each in it.cited]
    least = 1.6 if cited or it.voice is Voice.UNCLEAR else _FITS_A_PART
    return match if it.said.likeness(match.statement) >= max(least, 1.3 * max(cited, default=0)) else None


def other_value(it: Comparison) -> FigureMatch | None:
    """Another figure stands in its role. With no citation, only a figure that its measure has lost is surely wrong."""
    rival = it.rival
    if not rival or it.support or it.is_a_fact or it.is_in_some_text or other_part(it):
        return None
    tie, citation = rival.candidate.tie, rival.candidate.citation
    if it.is_outdated and it.former:
        is_named = any(each.name == citation.caption for each in measures_in(it.said.sentence))
        return rival if tie is not Tie.MEASURE or (is_named and it.former.is_old) else None
    least = _ODDS_TO_FAULT.get(tie, _USUAL_ODDS) * (3 if citation.is_inferred else 1)
    return rival if it.odds_of_a_slip >= least else None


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
