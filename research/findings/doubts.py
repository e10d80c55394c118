"""The named rules that withhold a verdict, because the provision's figure may be another matter than the claim's.

A rule takes the comparison and the figure that the verdict would rest on, and returns its reason, or nothing.
"""

import re
from collections.abc import Callable

from legal.text.dates import parse_year
from legal.text.patterns import DATE_NUMBER, TYPED_ERA, compiled
from research.addresses import FoundStatute
from research.findings.comparisons import SURE, Comparison
from research.findings.draft import Tie
from research.findings.provision_figures import FigurePlace
from research.findings.shortlists import FigureMatch
from research.findings.wordings import position_of
from research.mirror import today

_CLOSED_TIME = compiled(
    f"({TYPED_ERA} ?{DATE_NUMBER}) ?年(?:分(?!以[後降]|から)|[0-9 ]+月[0-9 ]+日(?:まで|以前|前))"
)
_NAME, _NEAR = compiled("(?<![一-鿿])[一-鿿]{4,}"), 30  # a compound word, within so many characters
_A_WORD, _A_FEW_WORDS = 0.5, 1.8  # in common
_LOCAL_TAX = compiled("住民税|事業税")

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
    return f"この数字は、引用された項ではなく{it.cite_of(match)}にあります"


def told_of_a_past_time(it: Comparison, match: FigureMatch) -> str:
    """Its sentence, row or heading names a time that is over, and the text compared is not that time's."""
    if not it.is_distant or it.said.is_date or it.choice.is_former:
        return ""
    years = {parse_year(each) for each in _CLOSED_TIME.findall(f"{it.said.topic}、{it.said.before}")}
    period = match.figure.text.period
    is_past = years and all(each and each < today().year for each in years)
    is_compared = period and period.last.year in years
    return "過去の時期についての記述のようです" if is_past and not is_compared else ""


def may_be_another_matter(it: Comparison, match: FigureMatch) -> str:
    """A sister rule, or another 項, has the same figure in much the same words. Or it is merely the only one cited."""
    has_no_word_of_it = it.is_distant and it.said.overlap(match.statement) < _A_WORD
    if not it.equals(match) or (match.sureness >= SURE and not has_no_word_of_it):
        return ""
    cite = it.cite_of(match)
    return f"同じ数字が{cite}にありますが、同じ事柄かどうか、文言からは判断できません"


def of_a_sibling_term(it: Comparison, match: FigureMatch) -> str:
    """The claim has 特定期間, which the 条 knows too, and the passage has only 基準期間."""
    passage, article = match.figure.passage.text + match.statement.topic, match.figure.text.wording.text
    own, others = (_NAME.findall(each.before[-_NEAR:]) for each in (it.said, match.statement))
    pairs = ((name, other) for name in own for other in others if name[-2:] == other[-2:])
    for name, other in pairs if it.is_distant else ():
        if name in article and name not in passage and other not in it.said.topic + it.said.sentence:
            return f"{it.cite_of(match)}の{match.statement.label}は、{name}ではなく{other}についての数字です"
    return ""


def cited_for_something_else(it: Comparison, match: FigureMatch) -> str:
    """A citation in another sentence does not say that the figure is its own. The words must."""
    is_untied = match.candidate.tie in (Tie.PARAGRAPH, Tie.ELSEWHERE) and not it.is_outdated
    has_its_own = any(each.tie <= Tie.NEXT_SENTENCE for each in it.mention.grounds)
    if not is_untied or (not has_its_own and it.said.likeness(match.statement) >= _A_FEW_WORDS):
        return ""
    return f"{it.cite_of(match)}は{match.statement.label}ですが、同じ事柄かどうか、文言からは判断できません"


def of_a_local_tax(it: Comparison, match: FigureMatch) -> str:
    """Its deductions go by the same names as those of the 所得税."""
    is_local = _LOCAL_TAX.search(it.said.before + it.said.topic) and "地方" not in match.figure.text.cite
    return "地方税についての記述のようです" if is_local and match.candidate.tie is Tie.MEASURE else ""


OF_CONFIRMING: tuple[Doubt, ...] = (
    text_of_another_time,
    rule_and_exception,
    told_of_a_past_time,
    of_a_local_tax,
    of_a_sibling_term,
    may_be_another_matter,
)
OF_CONTRADICTING: tuple[Doubt, ...] = (told_of_a_past_time, of_a_local_tax, cited_for_something_else)


def first_of(rules: tuple[Doubt, ...], it: Comparison, match: FigureMatch) -> str:
    return next(filter(None, (rule(it, match) for rule in rules)), "")
