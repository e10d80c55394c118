"""The named rules that withhold a verdict, because the provision's figure may be another matter than the claim's.

A rule takes the comparison and the figure that the verdict would rest on, and returns its reason, or nothing. A
paragraph's citation, a closing list and a topic bring in many figures, so most rules are for such distant citations.
"""

import re
from collections.abc import Callable

from legal.findings.statements import Bound, DateUnit
from legal.findings.voices import Voice
from legal.text.dates import parse_year
from legal.text.patterns import DATE_NUMBER, TYPED_ERA
from research.addresses import FoundStatute
from research.findings.comparisons import Comparison, FigureMatch
from research.findings.models import UNCITED
from research.findings.texts import FigurePlace
from research.findings.wordings import position_of
from research.mirror import today

_LEAST_SHARE, _LEAST_SHARE_IN_A_BAND = 0.4, 0.25  # of all the words around the two figures
_LEAST_SHARE_IN_A_CORNER = 0.22
_LONG_CLAUSE = 30  # characters
_RIVALLING, _NEARLY_RIVALLING = 0.8, 0.55  # of the match's likeness
_CLOSED_TIME = re.compile(
    f"({TYPED_ERA} ?{DATE_NUMBER}) ?年(?:分(?!以[後降]|から)|[0-9 ]+月[0-9 ]+日(?:まで|以前|前))"
)
_SHARE_OF_A_NEAR_COPY = 0.6
_ENDS_OF_A_TIER = 2
_IN_SEVERAL_PLACES = "同じ数字が根拠の条文の複数の箇所にあり、どれについての記述か特定できません"
_OPERATOR = "[×÷+=*]"

Doubt = Callable[[Comparison, FigureMatch], str]


def text_of_another_time(it: Comparison, match: FigureMatch) -> str:
    """Agreeing with a text that only stands in for the period's proves nothing."""
    text = match.figure.text
    is_the_former_text = it.choice.is_former and isinstance(text.found, FoundStatute)
    may_mean_today = it.choice.is_loose and not it.is_distant
    return "" if is_the_former_text or may_mean_today else text.doubt


def rule_and_exception(it: Comparison, match: FigureMatch) -> str:
    """The 7年 of 通則法70⑤ holds 第一項の規定にかかわらず, so neither 項 gives the other's figure."""
    figure = match.figure
    if figure.standing is not FigurePlace.LINKED or re.search("とあるのは|加算した", figure.passage.text):
        return ""
    paragraphs = {figure.passage.position.paragraph, position_of(figure.text.found).paragraph}
    passages = (each for each in figure.text.wording.passages if each.position.paragraph in paragraphs)
    if not any("項の規定にかかわらず" in each.text for each in passages):
        return ""
    return f"この数字は、引用された項ではなく{it.texts.cite_of(figure)}にあります"


def told_of_a_past_time(it: Comparison, match: FigureMatch) -> str:
    """Its sentence, row or heading names a time that is over, and the text compared is not that time's."""
    is_untied = it.is_distant or match.citation.order == UNCITED
    if not is_untied or it.said.is_date or it.choice.is_former:
        return ""
    years = {parse_year(each) for each in _CLOSED_TIME.findall(f"{it.said.topic}、{it.said.before}")}
    period = match.figure.text.period
    is_past = years and all(each and each < today().year for each in years)
    is_compared = period and period.last.year in years
    return "過去の時期についての記述のようです" if is_past and not is_compared else ""


def page_on_an_ended_measure(it: Comparison, match: FigureMatch) -> str:
    """The first last day that the text gives has passed, and the 措置法 is rewritten with each extension."""
    text = match.figure.text
    if not it.is_distant or (it.said.is_date and it.equals(match)) or "租税特別措置法" not in text.found.cite:
        return ""
    days = (each for said in it.stated.values() for each in said if each.unit is DateUnit.DATE)
    end = next((each for each in days if each.bound is Bound.UNTIL), None)
    if not end or end.value >= today().toordinal() or it.said.is_equal(end):
        return ""
    return f"{end.written}までの制度についての記述のようです。当時の本文とは照合していません"


def fact_of_a_case(it: Comparison, _match: FigureMatch) -> str:
    return "事例の事実か、条文の数字か判断できません" if it.is_distant and it.voice is Voice.FACT else ""


def few_words_in_common(it: Comparison, match: FigureMatch) -> str:
    """A row of a rate table has few words, and is known by the two ends of its band."""
    is_in_its_band = len(it.said.figures_beside & match.statement.figures_beside) > 1
    if not it.is_distant or it.share_of(match) >= (
        _LEAST_SHARE_IN_A_BAND if is_in_its_band else _LEAST_SHARE
    ):
        return ""
    return f"{it.texts.cite_of(match.figure)}の{match.statement.label}と同じ事柄かどうか、文言からは判断できません"


def remote_corner(it: Comparison, match: FigureMatch) -> str:
    """Even the claim's own citation does not point at a 括弧書き or an order, if a long sentence has few of its words."""
    is_remote = match.figure.standing is FigurePlace.ORDER or (
        match.statement.is_aside and not it.said.is_aside
    )
    if not is_remote or len(it.said.before) < _LONG_CLAUSE or it.share_of(match) >= _LEAST_SHARE_IN_A_CORNER:
        return ""
    return f"{it.texts.cite_of(match.figure)}の{match.statement.label}は、別の事柄のようです"


def mentioned_in_passing(it: Comparison, match: FigureMatch) -> str:
    """With no citation, a figure is a former one only if it has lost its place, and draws the same kind of line."""
    if match.citation.order != UNCITED:
        return ""
    said, held = it.said, match.statement
    is_still_there = it.equal_in(it.cited, FigurePlace.CITED) and not it.support and said.is_threshold
    is_another_line = said.is_threshold and held.is_threshold and said.bound is not held.bound
    is_a_start = said.unit is DateUnit.DEADLINE and said.bound is Bound.FROM
    knows_both = any(
        said.likeness(each) >= _LEAST_SHARE * said.likeness(said) for each in it.stated.get(held.key, ())
    )
    is_apart = knows_both or is_still_there or is_another_line or is_a_start
    return "根拠の条文が示されておらず、制度のどの数字についての記述か特定できません" if is_apart else ""


def another_figure_fits(it: Comparison, match: FigureMatch) -> str:
    """Another tier, or an addition to the rate, is in much the same words."""
    others = (
        each
        for each in _rivals(it, match, _RIVALLING)
        if each.statement.key != match.statement.key and not match.beats(each)
    )
    return "根拠の条文のどの数字についての記述か、特定できません" if any(others) else ""


def another_passage_fits(it: Comparison, match: FigureMatch) -> str:
    """A like provision has the same figure. The line between two tiers is one figure, though it stands in both."""
    held = match.statement
    others = (
        each
        for each in _rivals(it, match, _NEARLY_RIVALLING)
        if each.statement.key == held.key
        and (each.likeness >= _RIVALLING * match.likeness or not match.beats(each, 2.0))
        and each.statement.bound is held.bound
        and (it.texts.cite_of(each.figure), _row(each)) != (it.texts.cite_of(match.figure), _row(match))
    )
    return _IN_SEVERAL_PLACES if any(others) else ""


def repeated_figure(it: Comparison, match: FigureMatch) -> str:
    """A figure that the provisions use for several matters is told apart only by a near copy of its words."""
    if not it.is_distant or it.share_of(match) >= _SHARE_OF_A_NEAR_COPY:
        return ""
    places = {
        (each.figure.passage.text, _row(each))
        for each in it.everywhere
        if each.statement.key == match.statement.key
    }
    return _IN_SEVERAL_PLACES if len(places) > _ENDS_OF_A_TIER else ""


def not_in_the_list(it: Comparison, match: FigureMatch) -> str:
    """A distant citation is too weak to reach, through the provision that it names, one that it does not."""
    is_beyond = it.is_distant and match.figure.standing is not FigurePlace.CITED
    return f"根拠に挙げられていない{it.texts.cite_of(match.figure)}の数字です" if is_beyond else ""


def loose_paraphrase(it: Comparison, match: FigureMatch) -> str:
    """A note on a special case shares the words of the rule, and rightly has another figure."""
    is_loose = it.is_distant and not (it.said.is_date or it.equals(match) or it.former)
    if not is_loose or it.share_of(match) >= _SHARE_OF_A_NEAR_COPY:
        return ""
    return f"{it.texts.cite_of(match.figure)}は{match.statement.label}ですが、別の場合についての記述かもしれません"


def _row(match: FigureMatch) -> int:
    """A whole table is one passage."""
    return match.figure.passage.text.count("\n", 0, match.statement.start)


def _rivals(it: Comparison, match: FigureMatch, least: float) -> list[FigureMatch]:
    return (
        [each for each in it.everywhere if each.likeness >= least * match.likeness] if it.is_distant else []
    )


def threshold_for_an_amount(it: Comparison, match: FigureMatch) -> str:
    """The 1年 of 1年につき10万円 is not that of 一年未満であるとき."""
    held = match.statement
    is_unlike = held.is_threshold != it.said.is_threshold and not (held.bound and it.said.bound)
    return "基準の値と額・期間のどちらを述べたものか、条文と揃いません" if it.is_distant and is_unlike else ""


def term_of_a_formula(it: Comparison, _match: FigureMatch) -> str:
    """支払金額×1/2＋5,000円 is the provision's 一万円と…超える部分の二分の一, rearranged."""
    said = it.said
    is_a_term = re.search(f"{_OPERATOR} ?$", said.before) or re.match(f" ?{_OPERATOR}", said.after)
    return "算式の中の数字です。その計算は確かめていません" if it.is_distant and is_a_term else ""


_OF_ANY_VERDICT: tuple[Doubt, ...] = (
    told_of_a_past_time,
    page_on_an_ended_measure,
    fact_of_a_case,
    few_words_in_common,
    remote_corner,
    not_in_the_list,
    another_figure_fits,
)
OF_CONFIRMING = (
    text_of_another_time,
    rule_and_exception,
    *_OF_ANY_VERDICT,
    another_passage_fits,
    repeated_figure,
    threshold_for_an_amount,
)
OF_CONTRADICTING = (*_OF_ANY_VERDICT, term_of_a_formula, mentioned_in_passing, loose_paraphrase)


def first_of(rules: tuple[Doubt, ...], it: Comparison, match: FigureMatch) -> str:
    return next(filter(None, (rule(it, match) for rule in rules)), "")
