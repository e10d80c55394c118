"""The named rules that keep a figure which differs from the provision's from being called wrong.

Each returns the reason, or nothing. Any one is enough, so their order only picks the words of the answer.
worked_figures.py has those for a figure that may follow from the provision's.
"""

import re
from collections.abc import Callable

from legal.findings.statements import Bound
from legal.findings.timing import is_planned
from legal.findings.values import DateUnit
from legal.findings.voices import Voice
from legal.history.transitional import Effect
from legal.law_names import SPECIAL_MEASURES
from research.findings.comparisons import Comparison
from research.findings.draft import Tie
from research.findings.figure_rules import other_side_of_the_line
from research.findings.provision_figures import FigurePlace
from research.findings.worked_figures import (
    band_in_thousands,
    figure_for_a_year,
    length_of_an_extension,
    line_from_the_other_end,
    rate_of_the_year,
    rest_of_a_rate,
    revenue_for_income,
    step_of_a_formula,
    sum_not_followed,
    with_a_special_addition,
    with_another_tax,
)

_LONGEST_EXTENSION = 5 * 366  # days
_CONCEIVABLE = 0.005


def text_not_held(it: Comparison) -> str:
    match = it.support or it.rival
    citations = [match.candidate.citation] if match else it.own
    doubts = [
        text.doubt
        for each in citations
        if each.held
        for text in it.texts.of(each.held, it.choice)
        if text.doubt
    ]
    doubts += [match.figure.text.doubt] if match and match.figure.text.doubt else []
    # A figure that an earlier amendment took away is wrong whatever a later one did.
    is_long_gone = (
        not (it.choice.is_former or it.choice.is_ruling) and doubts and it.former and it.former.is_old
    )
    return "" if is_long_gone else next(iter(doubts), "")


def another_source_not_held(it: Comparison) -> str:
    unheld = any(
        not each.is_absent and not (each.held and it.texts.of(each.held, it.choice)) for each in it.own
    )
    return (
        "根拠のうちに、本文と照合できないものがあります"
        if unheld and not (it.support or it.is_restated)
        else ""
    )


def retells_an_unheld_text(it: Comparison) -> str:
    """旧法68条は、…66条の…40%…"""
    first = min(it.own, key=lambda each: each.start, default=None)
    is_retold = it.group.tie is Tie.SENTENCE and first and not first.held and not first.is_absent
    return "本文を収録していない規定についての記述です" if is_retold and not it.support else ""


def planned_amendment(it: Comparison) -> str:
    return "まだ法令になっていない改正についての記述です" if is_planned(it.said) else ""


def turns_on_the_facts(it: Comparison) -> str:
    period, former = it.choice.period, it.former
    if period and former and former.change.verdict(period).applies is None:
        # A year on, a 附則 that only leaves earlier dealings to the old text does not keep it as the rule.
        is_left_over = all(each.rule.effect is not Effect.APPLIES for each in former.change.rules)
        if former.is_old and is_left_over and (period.first - former.change.day).days > 366:
            return ""
        rule = f"（{former.change.label}）" if former.change.label else ""
        return f"{period.label}というだけでは、改正の前後どちらの数字か決まりません{rule}"
    return ""


def set_by_a_supplement(it: Comparison) -> str:
    if it.support or (it.choice.period and not it.choice.is_loose):
        return ""
    stopgaps = (each for citation in it.own if citation.held for each in it.texts.stopgaps(citation.held))
    cite = next(
        (
            cite
            for cite, each in stopgaps
            if it.said.is_equal(each) and (it.is_close or it.said.likeness(each) >= 1.6)
        ),
        "",
    )
    return cite and f"経過措置（{cite}）にある数字です。適用される時期を確かめてください"


def set_by_another_provision(it: Comparison) -> str:
    """An order or a 特例 has this very figure, and some of the words that the cited provision's has."""
    if it.support or not it.rival or it.is_outdated:
        return ""
    said, least = it.said, 0.3 * it.said.overlap(it.rival.statement)
    is_a_general_law = not it.rival.figure.text.cite.startswith(SPECIAL_MEASURES)
    for match in it.equal:
        if match.figure.standing not in (FigurePlace.ORDER, FigurePlace.OVERRIDING):
            continue
        # People give the 措置法's figure under the Act that it overrides: 15%（法法66②）.
        replaces_it = is_a_general_law and match.figure.text.cite.startswith(SPECIAL_MEASURES)
        has_its_bound = said.bound and said.bound is match.statement.bound
        is_conceivable = match.chance >= _CONCEIVABLE
        if (has_its_bound and is_conceivable) or (
            said.overlap(match.statement) >= least and (replaces_it or is_conceivable)
        ):
            return f"同じ数字が{it.cite_of(match)}にありますが、同じ事柄かどうか判断できません"
    return ""


def in_the_very_words_cited(it: Comparison) -> str:
    """The cited 号 has the figure. Its rival is only in the sentence that leads up to it, or shares no more words."""
    if it.support or not (rival := it.rival) or not it.is_close or it.is_outdated:
        return ""
    inside = [each for each in it.cited if each.figure.text.position.holds(each.figure.passage.position)]
    overlaps = [it.said.overlap(each.statement) for each in inside if it.equals(each)]
    is_inside = any(each.figure is rival.figure for each in inside)
    is_its_line = it.said.is_threshold and any(
        it.equals(each) and each.statement.bound is it.said.bound for each in inside
    )
    margin = 2.0 if is_its_line else 0.5
    is_open = overlaps and not (is_inside and it.said.overlap(rival.statement) > max(overlaps) + margin)
    return "引用された箇所に同じ数字がありますが、同じ事柄かどうか判断できません" if is_open else ""


def general_rule_for_comparison(it: Comparison) -> str:
    """A table of a 措置法's rates sets the 本則 beside each."""
    is_general = re.search("本則[^ 、。]{0,4}[:は]$", it.said.before)
    is_special = it.rival and it.rival.figure.text.cite.startswith(SPECIAL_MEASURES)
    return (
        "本則の数字は、引用された特例にはありません" if is_general and is_special and not it.support else ""
    )


def held_against_a_threshold(it: Comparison) -> str:
    """所有期間は8年 is what the provision's 五年を超える is applied to."""
    said, rival = it.said, it.rival
    if it.support or not rival or said.bound or not rival.statement.is_threshold or it.voice is Voice.RULE:
        return ""
    return "" if it.former else "条文の基準に当てはめる値か、基準そのものか判断できません"


def name_of_a_measure(it: Comparison) -> str:
    """2割特例 and 200%定率法 are what people call them, wherever they are mentioned."""
    said = it.said
    name = f"{re.escape(said.written)}」?(?:特例|定率法|ルール|の壁」)"
    is_a_name = re.search(name, said.written + said.after)
    return "制度の通称に含まれる数字です" if is_a_name and not it.support else ""


def date_of_a_case(it: Comparison) -> str:
    """A day inside a measure's term may only say which case is meant, and the day that a rule began is in a 附則."""
    said, rival = it.said, it.rival
    if not rival or said.unit is not DateUnit.DATE or it.support:
        return ""
    is_restated = it.is_restated
    if not it.is_close and abs(said.value - rival.statement.value) > _LONGEST_EXTENSION:
        return "過去の時期についての記述のようです"
    if not it.is_close and said.bound_words == "以前":
        return "どの時期の場合かを示す日付のようです"
    if said.bound is Bound.FROM or rival.statement.bound is Bound.FROM:
        return (
            ""
            if is_restated and it.is_close and said.bound is rival.statement.bound
            else "適用の開始日は、附則の中に確かめられませんでした"
        )
    return "" if it.voice is Voice.RULE or is_restated else "期限そのものを述べた日付かどうか判断できません"


DECLINING: tuple[Callable[[Comparison], str], ...] = (
    planned_amendment,
    retells_an_unheld_text,
    text_not_held,
    set_by_another_provision,
    in_the_very_words_cited,
    general_rule_for_comparison,
    held_against_a_threshold,
    rest_of_a_rate,
    line_from_the_other_end,
    name_of_a_measure,
    step_of_a_formula,
    length_of_an_extension,
    figure_for_a_year,
    revenue_for_income,
    with_another_tax,
    sum_not_followed,
    with_a_special_addition,
    turns_on_the_facts,
    set_by_a_supplement,
    other_side_of_the_line,
    rate_of_the_year,
    band_in_thousands,
    date_of_a_case,
    another_source_not_held,
)
