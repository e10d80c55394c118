"""Words in 「」 that are given as a provision's and are not in it."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from legal.cleaning.traced import Traced
from legal.findings.wording_keys import layers_of, plain_key
from legal.text.patterns import IROHA_LETTERS, JOINT, KANJI_DIGITS
from legal.text.sentences import brackets_of, walk
from research.findings.models import Finding, FindingKind, ResolvedCitation, excerpt, shortened
from research.findings.nearest import Nearest, leaves_out_alternatives, nearest
from research.findings.sentences import CitingSentence
from research.findings.wordings import Wording, WordingBlock, Wordings

_ELISION = re.compile(
    r"[（〔\[]?[…‥⋯]+[）〕\]]?|[・.]{2,}|[（〔\[【](?:[中前後]略|以下略|略|省略)[）〕\]】]|[中前後]略|[~〜○〇×]{2,}|~"
)
# Quoted words can start or end inside an aside, which leaves one of its marks.
_PIECE = re.compile(r"[^\0。\s（）()]{1,200}")
_LABEL = re.compile(f"[0-9{KANJI_DIGITS[1:]}十{IROHA_LETTERS[:7]}①-⑳]{{1,3}}")
_INFLECTION = re.compile(
    "(?:[しす](?:る|た|て(?:い[るた]|いること)?)?|され[るた]|である|とする)(?:こと|もの)?$|こと$|[なの]$"
)
_NEGATION = "(?:し|され|でき|では|とし|は)?(?:な[いか]|せす)"  # as keys have it, with no voicing marks

_PART = (
    "(?:の?(?:本文|ただし書き?|但し?書き?|柱書き?|[前後]段|各号|(?:括弧|かっこ)書き?|規定|文言|条文|注書き?|[イ-ン]))*"
    "(?:（[^（）]{0,60}）|《[^《》]{0,60}》|（（[^（）]{0,60}））|本文)?"
)
_NAMES_A_TERM = re.compile(
    rf"{_PART}(?:に(?:規定する|規定される|規定されている|いう|言う|定める|掲げる|おける)"
    "|[がの](?:規定する|定める|いう)|所定の|でいう)、? ?"
)
_OWNS = re.compile(rf"{_PART}(?:の|中の?|にある|:)? ?")
_SPEAKS = re.compile(rf"{_PART}(?:[はがも]|に[はも、「]|では|で[、「]|において|によ[れるり]|上)")
_TAKEN_UP = re.compile("とは|に(?:該当|当た)")
_SAYS = re.compile(
    "(?:など|等)?(?:と、?|旨を?|ことを)(?:それぞれ|明確に|のみ)?(?:規定|定め|定義|明記|明示|あ[りるっ]|書かれ|うた|の(?:規定|定め|文言)|いう(?:規定|定め|文言))"
)
_IS_SAID = re.compile("と(?:され|して(?:い|お)|なって|する|いう。)")
_IS_SOMEONE_ELSES = re.compile(
    "と(?:の|いう)?(?:主張|述べ|回答|説明|判示|答述|申述|記載|解|考え|呼|称|題)|(?:の各)?欄"
)
_SO_CALLED = re.compile("(?:いわゆる|通称|俗に)[^「」。]{0,6}$")
_DEFINES = re.compile("(?:以下|併せて)[^「」。]{0,25}$|[をも]、?$")
_OWN_TERM = re.compile("「([^「」]{3,20})」と(?:いう|いい)")
_CALLS = re.compile("と(?:いう|いい)")
_ANOTHER_SPEAKER = re.compile(
    "契約|約款|規程|定款|判決|最高裁|裁判|Q&A|タックスアンサー|事例|パンフ|手引|要綱|通知|指針|書に"
)
_FORM_NAME = re.compile("(?:[書票欄]|用[）〕])$")
_COINED_NAME = re.compile("(?:書|届|票|表|制度|特例|方式|税制)$")
_ONLY_A_FIGURE = re.compile("[0-9,.]+[^0-9]{1,3}")
_LISTED = re.compile(f"(?:「[^「」]*」(?:{JOINT}|[や、と・])?)+$")
_ONLY_CITATIONS = re.compile("^（§[§、・]*）")
_ASIDE_OPENS = re.compile("[^「」、。（]{0,14}。?（")


class _Claim(Enum):
    """How plainly the sentence gives the words as the provision's."""

    STATED = auto()  # 709条は「…」と定める
    TERM = auto()  # 68条に規定する「…」
    BESIDE = auto()  # 「…」（709条）, 709条の「…」
    NONE = auto()


# The likeness to the provision's words, and the length, from which a quotation is taken for an attempt at them.
_ATTEMPT = {
    _Claim.STATED: (0.0, 2),
    _Claim.TERM: (0.0, 2),
    _Claim.BESIDE: (0.55, 5),
    _Claim.NONE: (0.75, 8),
}


_SHORTEST_SWAP = 6
_CLOSE = 0.6
_MOST_OWN_TERMS = 300


class _Quotation(NamedTuple):
    start: int  # inside the marks
    end: int


class _QuotedPiece(NamedTuple):
    key: str
    is_aside: bool


class Quotations:
    def __init__(self, wordings: Wordings, cited_anywhere: list[ResolvedCitation], text: str) -> None:
        self._wordings = wordings
        self._cited_anywhere = cited_anywhere
        self._own_terms = list(dict.fromkeys(_OWN_TERM.findall(text)))[:_MOST_OWN_TERMS]

    def findings(self, sentence: CitingSentence) -> Iterator[tuple[ResolvedCitation, Finding]]:
        for quotation in _quotations(sentence.prose):
            before, after = sentence.before(quotation.start - 1, 30), sentence.after(quotation.end + 1, 30)
            is_a_name = _SO_CALLED.search(before) or (_DEFINES.search(before) and _CALLS.match(after))
            if is_a_name or sentence.speaks_of_another_date(quotation.start):
                continue
            claim, citation = _claim(sentence, quotation)
            written = sentence.text[quotation.start : quotation.end]
            if _ONLY_A_FIGURE.fullmatch(written) or before.endswith("《"):
                continue
            is_someone_elses = _IS_SOMEONE_ELSES.match(after) or _FORM_NAME.search(written)
            if claim is not _Claim.TERM and (
                is_someone_elses or sentence.quotes_an_unheld_text(quotation.start)
            ):
                continue
            if finding := self._judge(sentence, quotation, claim, citation):
                yield finding

    def _judge(
        self, sentence: CitingSentence, quotation: _Quotation, claim: _Claim, citation: ResolvedCitation
    ) -> tuple[ResolvedCitation, Finding] | None:
        wording, found = self._wordings.of(citation.found), citation.found
        if not wording or not found:
            return None
        written = sentence.written[quotation.start : quotation.end]
        near = sentence.citations_near(quotation.start)
        cited = [each for each in (self._wordings.of(other.found) for other in near) if each]
        if any(written in each.text for each in cited):
            return None
        pieces = _pieces(self._without_own_terms(written, wording))
        lacking = [piece for piece in pieces if not any(_has(each, piece.key) for each in cited)]
        if lacking and claim is not _Claim.STATED:
            lacking = [piece for piece in lacking if not self._is_from_elsewhere(citation, piece.key)]
        is_unsure = any(not each.found and not each.is_absent for each in near)
        for piece in lacking:
            likeness, length = _ATTEMPT[claim]
            if _COINED_NAME.search(written) or citation.is_inferred:
                likeness, length = _ATTEMPT[_Claim.NONE]
            elif piece.is_aside:
                likeness, length = max(_ATTEMPT[claim], _ATTEMPT[_Claim.BESIDE])
            elif is_unsure:
                likeness = max(likeness, 0.5)
            if len(piece.key) < min(length, _SHORTEST_SWAP):
                continue
            part = self._wordings.part_of(found)
            best = _nearest_in(piece.key, part, wording)
            if best and claim is not _Claim.STATED and leaves_out_alternatives(piece.key, best):
                continue
            is_alike = len(piece.key) >= length and (best.likeness if best else 0) >= likeness
            has_a_word_swapped = best and best.has_both_ends and best.likeness >= _CLOSE
            if part and (is_alike or has_a_word_swapped):
                message = f"「{shortened(written, 60)}」は、{found.cite}の文言と一致しません"
                start, end = sentence.start + quotation.start, sentence.start + quotation.end
                return citation, _finding(message, start, end, best, part[-1].text)
        return None

    def _without_own_terms(self, written: str, wording: Wording) -> str:
        """A writer who has defined 相続等 puts it in quotations too, for the words that it stands for."""
        for term in self._own_terms:
            if term in written and term not in wording.text:
                written = written.replace(term, "…")
        return written

    def _is_from_elsewhere(self, citation: ResolvedCitation, key: str) -> bool:
        """A term is often that of a provision cited a little earlier, or of the order below this one."""
        around = self._cited_anywhere[max(0, citation.order - 20) : citation.order + 10]
        wordings = {self._wordings.of(each.found) for each in around}
        return any(each and _has(each, key) for each in wordings)


def _nearest_in(key: str, part: list[WordingBlock], wording: Wording) -> Nearest | None:
    """In the part that is cited, unless another part of the 条 is plainly what was meant."""
    best = nearest(key, part)
    if best and best.likeness >= _CLOSE:
        return best
    other = nearest(key, wording.passages)
    return other if other and other.likeness >= (best.likeness + 0.3 if best else 0) else best


def _finding(message: str, start: int, end: int, best: Nearest | None, otherwise: str) -> Finding:
    if not best:
        return Finding(
            FindingKind.MISQUOTED, message, start, end, shortened(otherwise), excerpt(otherwise, [])
        )
    is_close = best.likeness >= _CLOSE
    expected = best.text if is_close or len(best.passage.text) > 200 else best.passage.text
    marked = best.differing if is_close and best.differing else [(best.start, best.end)]
    return Finding(FindingKind.MISQUOTED, message, start, end, expected, excerpt(best.passage.text, marked))


def _quotations(prose: str) -> Iterator[_Quotation]:
    """The outermost, unless it holds only citations."""
    end = 0
    for bracket in walk(brackets_of(prose)):
        if bracket.is_quote and bracket.start >= end:
            end = bracket.end
            if prose[bracket.start + 1 : end - 1].strip("§"):
                yield _Quotation(bracket.start + 1, end - 1)


def _claim(sentence: CitingSentence, quotation: _Quotation) -> tuple[_Claim, ResolvedCitation]:
    near = sentence.citations_near(quotation.start)
    earlier = [each for each in near if each.end < quotation.start]
    later = [each for each in near if each.start > quotation.end]
    after = _ONLY_CITATIONS.sub("", sentence.after(quotation.end + 1, 120))
    says = _SAYS.match(after)
    if earlier and quotation.start - earlier[0].end < 200:
        between = _LISTED.sub("", sentence.prose[earlier[0].end : quotation.start - 1]).removeprefix("）")
        if _NAMES_A_TERM.fullmatch(between):
            return _Claim.TERM, earlier[0]
        if _OWNS.fullmatch(between) or (_TAKEN_UP.match(after) and _SPEAKS.match(between)):
            return (_Claim.STATED if says else _Claim.BESIDE), earlier[0]
    if later and _ASIDE_OPENS.fullmatch(sentence.prose, quotation.end + 1, later[0].start):
        is_stated = (says or _IS_SAID.match(after)) and not _ANOTHER_SPEAKER.search(
            sentence.before(quotation.start)
        )
        is_beside = later[0].start - quotation.end <= 4
        return (_Claim.STATED if is_stated else _Claim.BESIDE if is_beside or says else _Claim.NONE), later[0]
    for citation in earlier:
        between = sentence.prose[citation.end : min(quotation.start, citation.end + 400)]
        if _SPEAKS.match(between) and not _ANOTHER_SPEAKER.search(re.sub("「[^「」]*」", "", between)):
            is_set_off = between.rstrip("「\n").endswith(("。", ":")) and not after.strip("。\n")
            if says or is_set_off or (_IS_SAID.match(after) and len(between) < 30):
                return _Claim.STATED, citation
            return _Claim.NONE, citation
    return _Claim.NONE, near[0]


def _pieces(written: str) -> Iterator[_QuotedPiece]:
    """A quotation cut at its elisions and asides. Each piece must stand unbroken in the provision."""
    elided = _ELISION.sub("\0", written)
    *asides, outer = layers_of(Traced.of(elided))
    for layer in (outer, *asides):
        for piece in _PIECE.findall(layer.text):
            if not _LABEL.fullmatch(piece) and (key := plain_key(piece)):
                yield _QuotedPiece(key, layer is not outer)


def _has(wording: Wording, key: str) -> bool:
    """A quotation may end in another form of the verb, but not in its opposite."""
    if key in wording.key:
        return True
    stem = _INFLECTION.sub("", key)
    if stem == key or len(stem) < 2 or stem not in wording.key:
        return False
    return bool(re.search(f"{re.escape(stem)}(?!{_NEGATION})", wording.key))
