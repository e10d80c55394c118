"""Whether a figure belongs to a rule or to somebody's case, as far as the wording shows."""

import re
from enum import Enum, auto

from legal.findings.figures import Figure, Unit
from legal.text.patterns import KANJI_DIGITS
from research.findings.models import ResolvedCitation
from research.findings.sentences import CitingSentence

_BARE_MONTH_OR_DAY = re.compile(f"[0-9{KANJI_DIGITS[1:]}十] ?[月日]$")
_AS_A_PERIOD = re.compile("以[内上下]|未満|間|を(?:経過|超|こ)|超|前(?:まで|の日|に)|の期間|以前に|分以上")
_THRESHOLD = "以[上下]|未満|超|を(?:超|こ)え|に満た|に達"
_IS_A_THRESHOLD = re.compile(f"(?:（[^（）]*）)?(?:に相当する金額)?(?:{_THRESHOLD})")
_LIMIT = re.compile(
    f"[）」]?(?:間|相当額?)?(?:{_THRESHOLD}|以内|[をが]経過|まで|を(?:限度|上限)|が(?:限度|上限)|の範囲|前(?:まで|の日)"
    "|の(?:割合|税率|みなし)|を乗じ|(?:の|を|が)?(?:特別|基礎|税額|所得)?控除|で(?:時効|消滅|均等)|繰り?越|保存|加算|行使しな"
    "|の(?:罰金|過料|割増|加算税)|増し)"
)
# A figure beside 控除 or 税率 states a rule, not a client's fact.
_NAMES_A_RELIEF = re.compile(
    "(?:の?特別)?控除(?:の特例|[はがをにの（）」])|の特別控除|の(?:軽減)?税率|のみなし仕入率"
)
_RULE_NOUN = (
    "税率|限度(?:額|面積)?|上限|下限|控除額?|控除率|期限|時効|法定利率|免税点|非課税枠|基準額?|要件|加算税|延滞税|利子税|罰金|仕入率|割増率"
    "|相続分|遺留分|成年年齢|最大|最高|最長|最低|少なくとも|原則|一律|(?:保存|除斥|繰越|時効|申立|請求|控除|熟慮|予告|出訴)期間|法定[一-鿿]{1,4}"
)
_NAMED_AS_A_RULE = re.compile(
    f"(?:{_RULE_NOUN})(?:の(?:額|割合))?(?:（§+）)?(?:[はがも:（]|として|で)?、? ?(?:原則(?:として)?、?)?"
    "(?:[^、。はが§]{1,22}(?:の|から|につき|当たり))?(?:年間?|月額?)?$"
)
_AS_A_PREDICATE = re.compile(
    "[）」]?間?(?:である|です|と(?:する|され|な[るりっ]|規定|定め)|で[、あ]|だ[。（]|[（。]|$)"
)
_WORKED_OUT = re.compile("[とに]な[るりっ]")
_PREMISE = re.compile("[0-9][人年](?:なので|なら|だから|の場合|のとき|であ[れるり]|で、)")
_STATES_A_RULE = re.compile(
    "旨(?:を|、それぞれ)?(?:規定|定め)|と(?:規定|定め)(?:し|され|て|られ|る|する)|とされて(?:い|お)"
)
_PARTY = re.compile(
    "本件|請求人|原告|被告|上告人|原処分庁|[当弊貴御同]社|当法人|当方|私[はがの]|顧問先|依頼者|クライアント|お客様|照会|お尋ね|ご質問"
    "|(?<![A-Za-z&])[A-Z](?:社|氏|さん|[はがの])|[甲乙丙](?:社|[はがのに])|さん[はがの]|様[はがの]|[今当前]期|今回|今年|昨年"
    "|例えば|たとえば|仮に|設例"
)
_THIS_THING = re.compile(
    "この(?!場合|特例|規定|制度|とき|ため|うち|点|期間|届出|請求|控除)[^、。]{1,8}[はがの]"
)
_HAPPENED = re.compile(
    "(?:[しっいれんでめけえきり]た|ました|でした)(?:[。がの]|ため|ところ|から|ことから|（§|$)"
    "|ており|ているので|であるから|なので|だから|ですので|のため"
)
_ARGUES = re.compile("主張|[かろ]。$|でしょう")
_SUM = re.compile("[=＝×÷+＋]")
_TERMS = re.compile("[0-9,.万億円%×÷+＋（） 「]+$")
_WORD_AS_A_TERM = re.compile("[×÷+＋] ?（?[一-鿿]")
_CITATION_FOLLOWS = re.compile("(?:[（、:・]|及び)$")
_CITATION_LEADS = re.compile(
    "(?:[^、。§]{0,12}|（+[^（）]{0,60}）+)(?:[はが]|で[は、]|によ[りれる]|に基づ|において|上)"
)
_MOST_DIGITS_IN_A_RULE = 3


class Voice(Enum):
    RULE = auto()
    UNCLEAR = auto()
    FACT = auto()


def is_a_quantity(sentence: CitingSentence, figure: Figure) -> bool:
    """9月 and 15日 are dates, unless the next words make periods of them."""
    is_bare = _BARE_MONTH_OR_DAY.search(sentence.prose[figure.start : figure.end])
    is_year = figure.unit is Unit.MONTHS and figure.value > 1200
    is_one_of_several = figure.unit is Unit.PEOPLE and figure.value <= 2
    if is_year or is_one_of_several:
        return False
    return not is_bare or bool(_AS_A_PERIOD.match(sentence.after(figure.end, 6)))


def is_given_for(sentence: CitingSentence, figure: Figure, citation: ResolvedCitation) -> bool:
    """Whether the citation is offered as the figure's ground, and is not just mentioned in its sentence."""
    if citation.start >= figure.end:
        is_near = "、" not in sentence.prose[figure.end : citation.start]
        return is_near or bool(_CITATION_FOLLOWS.search(sentence.before(citation.start, 3)))
    is_closed_off = sentence.after(citation.end, 1) == "）"
    is_near = figure.start - citation.end < 15
    return is_near or (not is_closed_off and bool(_CITATION_LEADS.match(sentence.prose, citation.end)))


def is_a_threshold(text: str, figure: Figure) -> bool:
    return bool(_IS_A_THRESHOLD.match(text, figure.end))


def voice_of(sentence: CitingSentence, figure: Figure, *, has_thresholds: bool) -> Voice:
    """Where the provision sets thresholds, a plain figure is what is held against them: 所有期間は8年である."""
    before, after = sentence.before(figure.start), sentence.after(figure.end)
    if _is_particular(figure) or "主張" in after:
        return Voice.FACT
    if _SUM.search(before[-12:] + after[:12]):
        return Voice.RULE if _is_in_a_formula(before, after) else Voice.FACT
    if _NAMES_A_RELIEF.match(after):
        return Voice.RULE
    if _ARGUES.search(after):
        return Voice.FACT
    is_an_outcome = figure.unit is Unit.YEN and (_WORKED_OUT.match(after) or _PREMISE.search(before))
    is_worded_as_a_rule = _LIMIT.match(after) or (_NAMED_AS_A_RULE.search(before[-50:]) and not is_an_outcome)
    is_held_against = has_thresholds and not is_worded_as_a_rule
    if not is_held_against and _STATES_A_RULE.search(after) and not _PARTY.search(before.rpartition("§")[2]):
        return Voice.RULE
    if _PARTY.search(before) or _THIS_THING.search(before[-30:]) or _HAPPENED.search(after):
        return Voice.UNCLEAR if is_worded_as_a_rule and not _is_of_someone(before, after) else Voice.FACT
    if is_worded_as_a_rule:
        return Voice.RULE
    if has_thresholds or figure.unit is Unit.YEN:
        return Voice.FACT if _AS_A_PREDICATE.match(after) else Voice.UNCLEAR
    return Voice.RULE if _AS_A_PREDICATE.match(after) or after.startswith("間") else Voice.UNCLEAR


def _is_in_a_formula(before: str, after: str) -> bool:
    """控除は3,000万円＋600万円×法定相続人の数 has a word where somebody's sum would have a number and a result."""
    is_named = _NAMED_AS_A_RULE.search(_TERMS.sub("", before[-80:]))
    is_general = _WORD_AS_A_TERM.search(before[-30:] + after[:30]) and not re.search("[=＝]", before + after)
    return bool(is_named and is_general and not _PARTY.search(before))


def _is_of_someone(before: str, after: str) -> bool:
    """Whether the figure's own clause names a party or tells of a past event."""
    clause = re.split("[、§]", before.removesuffix("、"))[-1] + after.partition("、")[0]
    return bool(_PARTY.search(clause) or _HAPPENED.search(clause))


def _is_particular(figure: Figure) -> bool:
    """Statutes use round amounts, so one with many significant digits is a client's."""
    return figure.unit is Unit.YEN and len(str(int(figure.value)).rstrip("0")) > _MOST_DIGITS_IN_A_RULE
