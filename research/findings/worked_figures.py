"""The declining rules for a figure that may be worked out from the provision's: a sum, a remainder, another tax's share."""

import re
from fractions import Fraction
from itertools import combinations

from legal.findings.values import label_of
from legal.law_names import SPECIAL_MEASURES
from legal.text.figures import Unit
from legal.text.patterns import compiled
from legal.text.sentences import without_asides
from research.addresses import FoundStatute
from research.findings.comparisons import Comparison
from research.findings.figure_rules import MOST_TERMS, SURTAX, is_taken_off
from research.findings.wordings import position_of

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
    is_restated = it.is_restated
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
