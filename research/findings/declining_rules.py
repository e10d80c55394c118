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
from legal.law_names import SPECIAL_MEASURES
from legal.text.figures import Unit
from legal.text.patterns import compiled
from legal.text.sentences import without_asides
from research.addresses import FoundStatute
from research.findings.comparisons import Comparison
from research.findings.draft import Tie
from research.findings.figure_rules import MOST_TERMS, SURTAX, is_taken_off, other_side_of_the_line
from research.findings.provision_figures import FigurePlace
from research.findings.wordings import position_of

_LONGEST_EXTENSION = 5 * 366  # days
_A_RESTATEMENT = 0.8  # the chance of a figure that the claim is plainly about
_CONCEIVABLE = 0.005
_MOST_RATES = 4
_NATIONAL_SHARE = Fraction(78, 100)  # of 消費税等
_LOCAL_RATES = (Fraction(0), Fraction(4, 100), Fraction(5, 100), Fraction(9, 100))
_LOCAL_TAX = compiled("(?:地方税|住民税|地方消費税)率?[はが:]?$")
_FLOATS, _HIGHEST_FLOATING_RATE = compiled("延滞[税金]|利子税|還付加算金"), Fraction(1, 10)
_IS_ADDED = compiled("にかかわらず、[^。]*を加算した額とする")
_ADDITION = compiled("加算|上乗|加え|[+＋]")
_ADDS = compiled("加算した|合計額|合計した|を加えた")
_SAYS_IT_ADDS = compiled("合わせ|併せ|あわせ|合計で|合算|を含め|込み|最大で?$|実質")
_REVENUE = compiled("(?:収入|年収|給与のみ|給与だけ|パート)[^、。]{0,12}$")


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
        if unheld and not (it.support or _is_restated(it))
        else ""
    )


def _is_restated(it: Comparison) -> bool:
    return bool(it.rival and it.rival.chance >= _A_RESTATEMENT and it.said.likeness(it.rival.statement) >= 3)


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


def rest_of_a_rate(it: Comparison) -> str:
    """2割 is what is left after 百分の八十 is taken off."""
    if not it.support and any(is_taken_off(it.said, each.statement) for each in it.in_reach):
        return "条文の割合を差し引いた残りのようですが、どの場合の割合か特定できません"
    is_rest = (
        it.said.unit is Unit.RATE
        and not it.said.bound
        and it.rival
        and it.rival.statement.value == 1 - it.said.value
    )
    is_deducted = (
        is_rest
        and it.rival
        and "控除" in it.rival.figure.passage.text
        and not re.search("控除|乗じ", it.said.after[:8] + it.said.before[-8:])
    )
    return (
        "条文の割合を差し引いた残りのようですが、確かめていません"
        if is_deducted and not (it.support or it.former)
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
    name = f"{re.escape(said.written)}」?(?:特例|定率法|ルール|の壁」)"
    is_a_name = re.search(name, said.written + said.after)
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
    is_restated = _is_restated(it)
    is_a_sum = it.is_close and said.value in _sums(it) and (not is_restated or _is_of_several_paragraphs(it))
    if is_two_periods or is_a_sum or (is_said_to_add and not (is_restated and said.before.endswith("最大"))):
        return "条文の数字から計算した値のようですが、その計算は確かめていません"
    return ""


def with_a_special_addition(it: Comparison) -> str:
    """基礎控除95万円 is the 58万円 of the Act and the 37万円 that the 措置法 adds."""
    said, rival = it.said, it.rival
    if it.support or not rival or said.unit is not Unit.YEN or said.is_threshold:
        return ""
    for match in it.in_reach:
        text, added = match.figure.text, match.statement
        leads = (each for each in text.wording.passages if each.position.holds(match.figure.passage.position))
        if (
            added.is_threshold
            or not text.cite.startswith(SPECIAL_MEASURES)
            or not any(_IS_ADDED.search(each.text) for each in leads)
        ):
            continue
        is_a_total = match is rival or said.value == rival.statement.value + added.value
        if is_a_total and not _ADDITION.search(said.sentence):
            return f"{it.cite_of(match)}の加算を含めた額のようですが、その計算は確かめていません"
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
        and not (each.statement.is_threshold or each.figure.passage.table)
        and each.statement.unit is it.said.unit
    ]
    return {one + other for one, other in combinations(sorted(set(terms))[:MOST_TERMS], 2)}


def with_another_tax(it: Comparison) -> str:
    """10% with the local tax, and 20.315% with the surtax too."""
    if it.said.unit is not Unit.RATE or it.support or it.said.is_threshold:
        return ""
    if _LOCAL_TAX.search(it.said.before) and it.rival and "地方" not in it.rival.figure.text.found.cite:
        return "地方税の率は、引用された規定にはありません"
    for match in it.cited[:_MOST_RATES]:
        value, found = match.statement.value, match.figure.text.found
        title = found.edition.title if isinstance(found, FoundStatute) else ""
        totals = {value / _NATIONAL_SHARE, value / _NATIONAL_SHARE - value} if "消費税" in title else set()
        if "所得税" in title or "租税特別" in title:
            totals = {value * SURTAX + rate for rate in _LOCAL_RATES}
            totals |= {
                value + rate
                for rate in _LOCAL_RATES[1:]
                if ("税率" in it.said.sentence and "租税特別" in title) or "住民税" in it.said.sentence
            }
        if it.said.value in totals:
            return f"{label_of(Unit.RATE, value)}に他の税を合わせた率のようですが、その分は確かめていません"
    return ""


def rate_of_the_year(it: Comparison) -> str:
    """The 延滞税 and the 利子税 follow a 特例基準割合 that is announced each year."""
    rival, said = it.rival, it.said
    if (
        it.support
        or not rival
        or said.unit is not Unit.RATE
        or said.value >= _HIGHEST_FLOATING_RATE
        or "加算" in said.after
    ):
        return ""
    is_floating = _FLOATS.search(rival.figure.text.wording.caption) and not re.search(
        "本則|原則", said.before
    )
    return "特例基準割合は毎年の告示で決まります。その年の割合は確かめていません" if is_floating else ""


def band_in_thousands(it: Comparison) -> str:
    """The 国税庁 prints 195万円以下 as 1,949,000円まで, and the next band from 1,950,000円."""
    said = it.said
    is_in_thousands = (
        said.unit is Unit.YEN
        and it.mention.is_in_a_table
        and re.search("9,000円 ?まで", said.preceding[-60:] + said.sentence)
    )
    return "千円未満を切り捨てた後の区分です。境目は確かめていません" if is_in_thousands else ""


def date_of_a_case(it: Comparison) -> str:
    """A day inside a measure's term may only say which case is meant, and the day that a rule began is in a 附則."""
    said, rival = it.said, it.rival
    if not rival or said.unit is not DateUnit.DATE or it.support:
        return ""
    is_restated = _is_restated(it)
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
