"""Quoted words in a sentence: whose they are given as, and the rules by which some are not compared.

Everything here reads `prose`, in which each citation is a run of §.
"""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from legal.text.patterns import JOINT, compiled
from legal.text.sentences import brackets_of, walk

_PART = (
    "(?:の?(?:本文|ただし書き?|但し?書き?|柱書き?|[前後]段|各号|(?:括弧|かっこ)書き?|規定|文言|条文|注書き?|[イ-ン]))*"
    "(?:（[^（）]{0,60}）|《[^《》]{0,60}》|（（[^（）]{0,60}））|本文)?"
)
_NAMES_A_TERM = compiled(
    rf"{_PART}(?:に(?:規定する|規定される|規定されている|いう|言う|定める|掲げる|おける)"
    "|[がの](?:規定する|定める|いう)|所定の|でいう)、? ?"
)
_OWNS = compiled(rf"{_PART}(?:の|中の?|にある|:)? ?")
_SPEAKS = compiled(rf"{_PART}(?:[はがも]|に[はも、「]|では|で[、「]|において|によ[れるり]|上)")
_TAKEN_UP = compiled("とは|に(?:該当|当た)")
_SAYS = compiled(
    "(?:など|等)?(?:と、?|旨を?|ことを)(?:それぞれ|明確に|のみ)?(?:規定|定め|定義|明記|明示|あ[りるっ]|書かれ|うた|の(?:規定|定め|文言)|いう(?:規定|定め|文言))"
)
_IS_SAID = compiled("と(?:され|して(?:い|お)|なって|する|いう。)")
_ANOTHER_SPEAKER = compiled(
    "契約|約款|規程|定款|判決|最高裁|裁判|Q&A|タックスアンサー|事例|パンフ|手引|要綱|通知|指針|書に"
)
_LISTED = compiled(f"(?:「[^「」]*」(?:{JOINT}|[や、と・])?)+$")
_ONLY_CITATIONS = compiled("^（§[§、・]*）")
_ASIDE_OPENS = compiled("[^「」、。（]{0,14}。?（")
_CONTEXT = 40


class Attribution(Enum):
    """How plainly the sentence gives the words as the provision's."""

    STATED = auto()  # 709条は「…」と定める
    TERM = auto()  # 68条に規定する「…」
    BESIDE = auto()  # 「…」（709条）, 709条の「…」
    NONE = auto()


class Quotation(NamedTuple):
    start: int  # inside the marks
    end: int


class QuotationRule(NamedTuple):
    """It applies if each of its patterns is found: before the 「, in the words, and after the 」."""

    name: str
    reason: str = ""  # without one, the words are no statement of law and are not listed
    before: str = ""
    words: str = ""
    after: str = ""
    unless: tuple[Attribution, ...] = ()  # words so attributed are compared all the same


_IN_SO_MANY_WORDS = (Attribution.STATED, Attribution.TERM)
RULES = (
    QuotationRule("so_called", before="(?:いわゆる|通称|俗に|一般的?に)[^「」。]{0,6}$"),
    QuotationRule("own_term", before="(?:以下|併せて)[^「」。]{0,25}$|[をも]、?$", after="^と(?:いう|いい)"),
    QuotationRule("own_heading", before="(?:[上下前後]記|[前後]述)の$", unless=_IN_SO_MANY_WORDS),
    QuotationRule("caption", before="《$"),
    QuotationRule("only_a_figure", words="^[0-9,.]+[^0-9]{1,3}$"),
    QuotationRule("form", words="(?:[書票欄]|用[）〕])$", unless=(Attribution.TERM,)),
    QuotationRule(
        "name_of_a_measure",
        words="^[^、。]{4,}(?:制度|特例|税制|特別控除|の非課税)(?:（§+）)?$",
        unless=_IN_SO_MANY_WORDS,
    ),
    QuotationRule("title", words="について(?:（[^（）]*）)?$", unless=(Attribution.STATED,)),
    QuotationRule("in_a_paper", after="^(?:との|という)(?:文言|文字|表示)(?:の記載|を記載|が記載)"),
    QuotationRule("column_of_a_form", after="^(?:の「[^「」]*」)*(?:の各)?欄", unless=(Attribution.TERM,)),
    QuotationRule(
        "rewording", after="^(?:を「|に改め|を加え|とある(?:の|を)|(?:など)?と[^「」。]{0,4}読み替え)"
    ),
    QuotationRule("denied", after="^とは?(?:規定|定め|定義)?(?:し|され|られ|なっ)?て(?:は?いな|おら|いませ)"),
    QuotationRule(
        "someone_elses",
        "当事者や裁判所などの言葉として引かれています",
        after="^と(?:の|いう)?(?:主張|述べ|回答|説明|判示|答述|申述|記載|解|考え|呼|称|題)",
        unless=(Attribution.TERM,),
    ),
    QuotationRule(
        "doctrine",
        "法理や原則の呼び名で、条文の引用ではありません",
        words="^[^、。]{2,14}(?:の禁止|原則|法理|主義|理論|信義則)$",
        unless=_IN_SO_MANY_WORDS,
    ),
)


def quotations_in(prose: str) -> Iterator[Quotation]:
    """The outermost, unless it holds only citations."""
    end = 0
    for bracket in walk(brackets_of(prose)):
        if bracket.is_quote and bracket.start >= end:
            end = bracket.end
            if prose[bracket.start + 1 : end - 1].strip("§"):
                yield Quotation(bracket.start + 1, end - 1)


def declining_rule(prose: str, quotation: Quotation, attribution: Attribution) -> QuotationRule | None:
    start, end = quotation
    parts = prose[max(0, start - _CONTEXT) : start - 1], prose[start:end], prose[end + 1 : end + _CONTEXT]
    for rule in RULES:
        patterns = (rule.before, rule.words, rule.after)
        if attribution not in rule.unless and all(map(re.search, patterns, parts)):
            return rule
    return None


def is_given_as_a_provision(prose: str, quotation: Quotation) -> bool:
    """「…」と規定されている, whatever is cited."""
    says = _SAYS.match(prose, quotation.end + 1)
    return bool(says and "あ" not in says[0]) and not _follows_another_speaker(prose, quotation)


def _follows_another_speaker(prose: str, quotation: Quotation) -> bool:
    return bool(_ANOTHER_SPEAKER.search(prose, max(0, quotation.start - 400), quotation.start))


def attribution_of(
    prose: str, quotation: Quotation, near: Sequence[tuple[int, int]]
) -> tuple[Attribution, int]:
    """With the index of the citation that is meant. `near` has their spans, the nearest first."""
    earlier = [(at, end) for at, (_, end) in enumerate(near) if end < quotation.start]
    later = [(at, start) for at, (start, _) in enumerate(near) if start > quotation.end]
    after = _ONLY_CITATIONS.sub("", prose[quotation.end + 1 : quotation.end + 121])
    says = _SAYS.match(after)
    if earlier and quotation.start - earlier[0][1] < 200:
        at, end = earlier[0]
        between = _LISTED.sub("", prose[end : quotation.start - 1]).removeprefix("）")
        if _NAMES_A_TERM.fullmatch(between):
            return Attribution.TERM, at
        if _OWNS.fullmatch(between) or (_TAKEN_UP.match(after) and _SPEAKS.match(between)):
            return (Attribution.STATED if says else Attribution.BESIDE), at
    if later and _ASIDE_OPENS.fullmatch(prose, quotation.end + 1, later[0][1]):
        at, start = later[0]
        if (says or _IS_SAID.match(after)) and not _follows_another_speaker(prose, quotation):
            return Attribution.STATED, at
        return (Attribution.BESIDE if start - quotation.end <= 4 or says else Attribution.NONE), at
    for at, end in earlier:
        between = prose[end : min(quotation.start, end + 400)]
        if _SPEAKS.match(between) and not _ANOTHER_SPEAKER.search(re.sub("「[^「」]*」", "", between)):
            is_set_off = between.rstrip("「\n").endswith(("。", ":")) and not after.strip("。\n")
            is_stated = says or is_set_off or (_IS_SAID.match(after) and len(between) < 30)
            return (Attribution.STATED if is_stated else Attribution.NONE), at
    return Attribution.NONE, 0


_ANNOUNCES = compiled("抜粋|抜すい|引用|条文|原文|抄|(?:次|以下|下記)の(?:ように|とおり|通り)")
_RETELLS = compiled("要旨|要約|概要|趣旨|ポイント|まとめ|解説|意訳|例")
_IS_A_NOTE = compiled(
    r"^\W*(?:注意?|補足|参考|メモ|ポイント|重要|要点|要約|結論|実務|例)\w{0,5}[:：）】\] ]"
    "|^※|(?:です|ます|ません|ました|でした|でしょう|ください)[かね]?[。？?]?$"
)
_ONLY_CITES = compiled(r"\W*§[§\W]*(?:（[^（）]{0,40}）|《[^《》]{0,40}》|より)?\W*")


def attribution_of_block(lead: str, words: str, *, is_heading: bool) -> Attribution:
    """Of words that are set off under the line `lead`, which cites. Markdown sets off notes in the same way."""
    if _RETELLS.search(lead) or _IS_A_NOTE.search(words) or _ANOTHER_SPEAKER.search(lead):
        return Attribution.NONE
    if _ANNOUNCES.search(lead) or (_ONLY_CITES.fullmatch(lead) and not is_heading):
        return Attribution.STATED
    return Attribution.BESIDE
