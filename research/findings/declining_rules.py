"""The named rules that keep a figure which differs from the provision's from being called wrong.

Each returns the reason, or nothing. Any one is enough, so their order only picks the words of the answer.
"""

import re
from collections.abc import Callable
from fractions import Fraction
from itertools import combinations

from legal.findings.statements import Bound, DateUnit, label_of
from legal.findings.timing import is_planned
from legal.findings.voices import Voice
from legal.history.transitional import Effect
from legal.text.figures import Unit
from legal.text.sentences import without_asides
from research.addresses import FoundStatute
from research.findings.comparisons import (
    DESPITE_DOUBT,
    ELSEWHERE,
    MOST_TERMS,
    SHARE_OF_A_RESTATEMENT,
    TO_FAULT,
    Comparison,
)
from research.findings.draft import Tie
from research.findings.figure_rules import SURTAX, other_part, other_side_of_the_line
from research.findings.texts import FigurePlace
from research.findings.wordings import position_of

_LONGEST_EXTENSION = 5 * 366  # days
_NATIONAL_SHARE = Fraction(78, 100)  # of 消費税等
_LOCAL_RATES = (Fraction(0), Fraction(4, 100), Fraction(5, 100), Fraction(9, 100))
_LOCAL_TAX = re.compile("(?:地方税|住民税|地方消費税)率?[はが:]?$")
_ADDS = re.compile("加算した|合計額|合計した|を加えた")
_SAYS_IT_ADDS = re.compile("合わせ|併せ|あわせ|合計で|合算|を含め|込み|最大で?$|実質")
_REVENUE = re.compile("(?:収入|年収|給与のみ|給与だけ|パート)[^、。]{0,12}$")


def text_not_held(it: Comparison) -> str:
    texts = (
        text for each in it.own or it.citations if each.held for text in it.texts.of(each.held, it.choice)
    )
    doubts = [each.doubt for each in texts if each.doubt]
    if match := it.support or it.rival:
        doubts = (
            [each.doubt for each in it.texts.of(match.citation.held, it.choice) if each.doubt]
            if match.citation.held
            else []
        )
        doubts += filter(None, [match.figure.text.doubt])
    # A figure that an earlier amendment took away is wrong whatever a later one did.
    is_long_gone = (
        not (it.choice.is_former or it.choice.is_ruling) and doubts and it.former and it.former.is_old
    )
    return "" if is_long_gone else next(iter(doubts), "")


def another_source_not_held(it: Comparison) -> str:
    unheld = any(
        not each.is_absent and not (each.held and it.texts.of(each.held, it.choice)) for each in it.citations
    )
    is_plain = it.rival and (
        it.rival.likeness >= DESPITE_DOUBT or (it.tie is Tie.DOCUMENT and it.is_sure_of(it.rival))
    )
    return (
        "根拠のうちに、本文と照合できないものがあります" if unheld and not is_plain and not it.support else ""
    )


def retells_an_unheld_text(it: Comparison) -> str:
    """旧法68条は、…66条の…40%…"""
    first = min(it.own, key=lambda each: each.start, default=None)
    is_retold = it.tie is Tie.SENTENCE and first and not first.held and not first.is_absent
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
            if it.said.is_equal(each)
            and (it.is_close or it.said.likeness(each) >= TO_FAULT[Voice.UNCLEAR][0])
        ),
        "",
    )
    return cite and f"経過措置（{cite}）にある数字です。適用される時期を確かめてください"


def also_stands_elsewhere(it: Comparison) -> str:
    """The same figure stands nearby, in a role that is not clearly worse."""
    rival = it.rival
    if it.support or other_part(it):
        return ""
    for match in filter(it.equals, it.everywhere):
        standing = match.figure.standing
        is_for_another_case = standing is FigurePlace.BESIDE or match.is_an_exception
        if standing is FigurePlace.ORDER and rival:  # the Act has a figure of its own that fits better
            is_for_another_case = rival.likeness > max(match.likeness, ELSEWHERE)
        if is_for_another_case and it.is_close and it.voice is Voice.RULE and rival:
            continue
        is_plain = standing is not FigurePlace.CITED and match.likeness < ELSEWHERE / 2
        if not rival or not (
            is_plain or rival.beats(match, 0.7 if it.is_close else 1.5) or (it.former and rival.beats(match))
        ):
            return f"同じ数字が{it.texts.cite_of(match.figure)}にありますが、同じ事柄かどうか判断できません"
    return ""


def stated_rightly_elsewhere(it: Comparison) -> str:
    """A text that has the provision's figure too, in words closer to it, means something else by this one."""
    if it.is_close or it.support or not (rival := it.rival):
        return ""
    others = it.stated.get(rival.statement.key, ())[:MOST_TERMS]
    knows_both = others and len(it.stated.get(it.said.key, ())) > 1
    is_closer = it.share_of(rival) < SHARE_OF_A_RESTATEMENT and any(
        each.likeness(rival.statement) > 1.8 * rival.likeness for each in others
    )
    return "根拠の条文の数字とは別の事柄のようです" if knows_both or is_closer else ""


def one_of_several(it: Comparison) -> str:
    """With no citation of its own, a figure that is as like one tier as the next is about neither."""
    if it.is_close or it.support or not (rival := it.rival):
        return ""
    others = (each for each in it.cited if each.statement.key not in (it.said.key, rival.statement.key))
    is_tied = any(not rival.beats(each) for each in others if each.likeness >= 0.75 * rival.likeness)
    is_beside_it = rival.statement.key in it.neighbours
    is_open = (is_tied or is_beside_it) and not it.said.is_date and not it.former
    return "根拠の条文のどの数字についての記述か、特定できません" if is_open else ""


def rest_of_a_rate(it: Comparison) -> str:
    """2割 is what is left after 百分の八十 is taken off."""
    is_rest = (
        it.said.unit is Unit.RATE
        and not it.said.bound
        and it.rival
        and it.rival.statement.value == 1 - it.said.value
    )
    is_taken_off = (
        is_rest
        and it.rival
        and "控除" in it.rival.figure.passage.text
        and not re.search("控除|乗じ", it.said.after[:8] + it.said.before[-8:])
    )
    return (
        "条文の割合を差し引いた残りのようですが、確かめていません"
        if is_taken_off and not (it.support or it.former)
        else ""
    )


def line_from_the_other_end(it: Comparison) -> str:
    """A 値引率 of 30%超 is a price of 70%未満."""
    said, held = it.said, it.rival and it.rival.statement
    if it.support or not held or said.unit is not Unit.RATE or not (said.is_threshold and held.is_threshold):
        return ""
    is_the_rest = held.value == 1 - said.value and held.is_ceiling != said.is_ceiling
    return "条文の割合を反対側から述べたもののようですが、確かめていません" if is_the_rest else ""


def name_of_a_measure(it: Comparison) -> str:
    """2割特例 and 200%定率法 are what people call them, wherever they are mentioned."""
    said = it.said
    name = f"{re.escape(said.written)}」?(?:特例|定率法|ルール)"
    is_a_name = said.unit is Unit.RATE and re.search(name, said.written + said.after)
    return "制度の通称に含まれる数字です" if is_a_name and not it.support else ""


def step_of_a_formula(it: Comparison) -> str:
    """The tables of 配偶者特別控除 spell out what the provision gives as a formula in steps."""
    is_in_steps = it.said.unit is Unit.YEN and it.rival and "整数倍" in it.rival.figure.text.wording.text
    is_a_step = (
        is_in_steps
        and it.rival
        and len(it.rival.figure.passage.position.item) > 0
        and not it.said.value % 10_000
    )
    return (
        "条文は算式で定めています。その計算は確かめていません"
        if is_a_step and not (it.support or it.former)
        else ""
    )


def length_of_an_extension(it: Comparison) -> str:
    """1か月延長 is the difference between two periods, where the provision may give only the new one."""
    is_a_difference = re.match("間?(?:延長|短縮)", it.said.after) and not it.said.is_date
    says_so = it.rival and re.search("延長|短縮", it.rival.statement.after)
    return "延長・短縮の幅は確かめていません" if is_a_difference and not (says_so or it.support) else ""


def held_against_a_threshold(it: Comparison) -> str:
    """所有期間は8年 is what the provision's 五年を超える is applied to."""
    said, rival = it.said, it.rival
    if it.support or not rival or said.bound or not rival.statement.is_threshold or it.voice is Voice.RULE:
        return ""
    return "" if it.former else "条文の基準に当てはめる値か、基準そのものか判断できません"


def figure_for_a_year(it: Comparison) -> str:
    """年48万円, where the provision sets 24万円 for six months of it."""
    is_multiple = it.said.unit is Unit.YEN and any(
        it.said.value / each.statement.value in (2, 4, 12) and "月数で除し" in each.figure.text.wording.text
        for each in it.cited
        if each.statement.value
    )
    is_yearly = is_multiple and "年" in it.said.before and not it.support
    return "条文は月数で按分した額で定めています。年額への換算は確かめていません" if is_yearly else ""


def revenue_for_income(it: Comparison) -> str:
    """給与収入123万円 is 合計所得金額58万円 and the 給与所得控除."""
    is_of_income = (
        it.rival
        and "所得" in it.rival.statement.before[-30:]
        and "収入" not in it.rival.statement.before[-30:]
    )
    is_revenue = it.said.unit is Unit.YEN and (
        _REVENUE.search(it.said.before) or it.said.after.startswith("の壁")
    )
    return (
        "条文は所得で定めています。収入への換算は確かめていません"
        if is_revenue and is_of_income and not it.support
        else ""
    )


def sum_not_followed(it: Comparison) -> str:
    said, rival = it.said, it.rival
    if it.support or not rival or said.is_date or it.former:
        return ""
    is_said_to_add = _SAYS_IT_ADDS.search(said.before[-25:]) and said.value > rival.statement.value
    is_two_periods = re.search("年.+月", said.written) and any(
        each.statement.value == said.value - said.value % 12 for each in it.cited
    )
    is_restated = rival.likeness >= DESPITE_DOUBT
    is_a_sum = said.value in _sums(it) and (not is_restated or _is_of_several_paragraphs(it))
    if is_two_periods or is_a_sum or (is_said_to_add and not (is_restated and said.before.endswith("最大"))):
        return "条文の数字から計算した値のようですが、その計算は確かめていません"
    return ""


def _is_of_several_paragraphs(it: Comparison) -> bool:
    """通則法65①② is offered for the rate of the one with the addition of the other."""
    return it.is_close and len({position_of(each.held).paragraph for each in it.own} - {""}) > 1


def _sums(it: Comparison) -> set[Fraction]:
    """A base and its addition, where the provision adds."""
    adding = {
        each.figure.passage.position.paragraph
        for each in it.cited
        if _ADDS.search(without_asides(each.figure.passage.text))
    }
    if adding and _is_of_several_paragraphs(it):
        adding = {each.figure.passage.position.paragraph for each in it.cited}
    terms = [
        each.statement.value
        for each in it.cited
        if each.figure.passage.position.paragraph in adding
        and not each.statement.is_threshold
        and each.statement.unit is it.said.unit
    ]
    return {one + other for one, other in combinations(sorted(set(terms))[:MOST_TERMS], 2)}


def with_another_tax(it: Comparison) -> str:
    """10% with the local tax, and 20.315% with the surtax too."""
    if it.said.unit is not Unit.RATE or it.support or it.said.is_threshold:
        return ""
    if _LOCAL_TAX.search(it.said.before) and it.rival and "地方" not in it.rival.figure.text.found.cite:
        return "地方税の率は、引用された規定にはありません"
    for match in it.cited:
        value, found = match.statement.value, match.figure.text.found
        title = found.edition.title if isinstance(found, FoundStatute) else ""
        totals = {value / _NATIONAL_SHARE} if "消費税" in title else set()
        if "所得税" in title or "租税特別" in title:
            totals = {value * SURTAX + rate for rate in _LOCAL_RATES}
            totals |= {
                value + rate
                for rate in _LOCAL_RATES[1:]
                if "税率" in it.said.before + it.said.after or "住民税" in it.said.before + it.said.after
            }
        if it.said.value in totals:
            return f"{label_of(Unit.RATE, value)}に他の税を合わせた率のようですが、その分は確かめていません"
    return ""


def date_of_a_case(it: Comparison) -> str:
    """A day inside a measure's term may only say which case is meant, and the day that a rule began is in a 附則."""
    said, rival = it.said, it.rival
    if not rival or said.unit is not DateUnit.DATE or it.support:
        return ""
    is_restated = rival.likeness >= DESPITE_DOUBT
    if not it.is_close and abs(said.value - rival.statement.value) > _LONGEST_EXTENSION:
        return "過去の時期についての記述のようです"
    if not it.is_close and (said.bound_words == "以前" or (it.voice is not Voice.RULE and not it.former)):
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
    rest_of_a_rate,
    stated_rightly_elsewhere,
    one_of_several,
    line_from_the_other_end,
    name_of_a_measure,
    step_of_a_formula,
    length_of_an_extension,
    held_against_a_threshold,
    figure_for_a_year,
    revenue_for_income,
    with_another_tax,
    sum_not_followed,
    turns_on_the_facts,
    set_by_a_supplement,
    other_side_of_the_line,
    also_stands_elsewhere,
    date_of_a_case,
    another_source_not_held,
)
