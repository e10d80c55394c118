"""Words that are given as a provision's, in 「」 or set off as a block, compared with the provision."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

from legal.cleaning.traced import Traced
from legal.findings.quoting import (
    Attribution,
    Quotation,
    attribution_of,
    attribution_of_block,
    declining_rule,
    is_given_as_a_provision,
    quotations_in,
)
from legal.findings.timing import speaks_of_a_case, times_in
from legal.findings.wording_keys import layers_of, plain_key
from legal.layout.blocks import BlockKind, Position
from legal.text.dates import era_date
from legal.text.patterns import IROHA_LETTERS, KANJI_DIGITS, compiled
from legal.text.periods import Period
from research.addresses import FoundStatute
from research.findings.draft import Draft, Tie
from research.findings.models import (
    Claim,
    ClaimKind,
    ClaimVerdict,
    Finding,
    FindingKind,
    ResolvedCitation,
    excerpt,
    shortened,
)
from research.findings.nearest import Nearest, is_condensed_from, nearest
from research.findings.sentences import CitingSentence
from research.findings.texts import TextChoice, Texts
from research.findings.wordings import CitedWording, WordingBlock, Wordings, position_of
from research.mirror import today

_ELISION = compiled(
    r"[（〔\[]?[…‥⋯]+[）〕\]]?|[・.]{2,}|[（〔\[【](?:[中前後]略|以下略|略|省略)[）〕\]】]|[中前後]略|[~〜○〇×]{2,}|~"
    "|同法(?=第)|[一-鿿]{1,8}(?=法第[0-9０-９]|通達[0-9０-９])"  # writers spell out an order's 法, and 同通達
)
# Quoted words can start or end inside an aside, which leaves one of its marks.
_PIECE = compiled(r"[^\0。\s（）()]{1,200}")
_LABEL = compiled(
    f"[0-9０-９{KANJI_DIGITS[1:]}十{IROHA_LETTERS[:7]}①-⑳]{{1,3}}|第\\w{{1,6}}条(?:の\\w{{1,3}})*"
)
_INFLECTION = compiled(
    "(?:[しす](?:る|た|て(?:い[るた]|いること)?)?|され[るた]|である|とする)(?:こと|もの)?$|こと$|[なの]$"
)
_NEGATION = "(?:し|され|でき|では|とし|は)?(?:な[いか]|せす)"  # as keys have it, with no voicing marks
_OWN_TERM = compiled("「([^「」]{3,20})」と(?:いう|いい)")
_COINED_NAME = compiled("(?:書|届|票|表|制度|特例|方式|税制)$")
_BORROWS = compiled("準用|みなして|読み替え")

# The likeness to the provision's words, and the length, from which a quotation is taken for an attempt at them.
_ATTEMPT = {
    Attribution.STATED: (0.0, 2),
    Attribution.TERM: (0.0, 2),
    Attribution.BESIDE: (0.55, 5),
    Attribution.NONE: (0.75, 8),
}
_SHORTEST_SWAP = 6
_SHORTEST_MISPLACED = 10  # shorter words are terms, which a 項 takes over from another
_CLOSE = 0.6
_LONGEST_SPELLED_OUT = 60
_MOST_OWN_TERMS = 300

_NO_CITATION = "どの条文の引用かが書かれていません"
_NOT_HELD = "引用元の本文を収録していないか、特定できません"
_OTHER_DATE = "改正前など別の時点の文言として引かれており、その本文を特定できません"
_NO_ATTEMPT = "条文の文言ではなく、要約や呼び名のようです"
_IN_A_PICTURE = "引用元の本文には無い語句ですが、読み取れない算式や図の中にあるかもしれません"
_CONDENSED = "語句を省いていますが、残りは条文の文言のとおりです"
_SPELLED_OUT = "「当該」が指す語句を補っていますが、残りは条文の文言のとおりです"


class _QuotedPiece(NamedTuple):
    key: str
    is_aside: bool


@dataclass(frozen=True)
class _Quoted:
    start: int  # in the whole text
    written: str
    attribution: Attribution
    citation: ResolvedCitation | None
    near: Sequence[ResolvedCitation] = ()  # any of which may be its source

    def claim(self, verdict: ClaimVerdict, *, source: str = "", reason: str = "") -> Claim:
        found, end = self.citation and self.citation.found, self.start + len(self.written)
        cite = found.cite if found else ""
        return Claim(
            "", self.start, end, ClaimKind.QUOTATION, verdict, cite, source, reason, None, self.citation
        )

    def not_compared(self, reason: str) -> Claim | None:
        """None for words that are not attributed to a provision, since they state no law."""
        is_listed = reason and self.attribution is not Attribution.NONE
        return self.claim(ClaimVerdict.NOT_COMPARED, reason=reason) if is_listed else None

    def contradicted(self, finding: Finding) -> Claim:
        return replace(self.claim(ClaimVerdict.CONTRADICTED, source=finding.provision.text), finding=finding)


class QuotationJudge:
    def __init__(self, wordings: Wordings, texts: Texts, draft: Draft, period: Period | None) -> None:
        self._wordings, self._texts, self._draft = wordings, texts, draft
        self._period = None if draft.ruling_years else period
        self._own_terms = list(dict.fromkeys(_OWN_TERM.findall(draft.text)))[:_MOST_OWN_TERMS]
        self._is_of_a_case = bool(draft.ruling_years) or speaks_of_a_case(draft.text)
        self._previous: CitingSentence | None = None  # the last sentence outside a block quotation

    def claims(self, sentence: CitingSentence) -> Iterator[Claim]:
        if set_off := self._set_off(sentence):
            yield from filter(None, [self._judge(sentence, set_off)])
            return
        for quotation in (
            quotations_in(sentence.prose) if "「" in sentence.text or "『" in sentence.text else ()
        ):
            if not (quoted := self._attributed(sentence, quotation)):
                continue
            if rule := declining_rule(sentence.prose, quotation, quoted.attribution):
                claim = quoted.not_compared(rule.reason)
            elif quoted.attribution is not Attribution.TERM and sentence.quotes_an_unheld_text(
                quotation.start
            ):
                claim = quoted.not_compared(_NOT_HELD)
            else:
                claim = self._judge(sentence, quoted)
            yield from filter(None, [claim])

    def _attributed(self, sentence: CitingSentence, quotation: Quotation) -> _Quoted | None:
        start, written = sentence.start + quotation.start, sentence.written[quotation.start : quotation.end]
        if near := sentence.citations_near(quotation.start):
            attribution, at = attribution_of(
                sentence.prose, quotation, [(each.start, each.end) for each in near]
            )
            return _Quoted(start, written, attribution, near[at], near)
        is_said = is_given_as_a_provision(sentence.prose, quotation)
        grounds = next(self._draft.grounds_of(sentence), None)
        if grounds and grounds.tie <= Tie.HEADING:
            attribution = Attribution.BESIDE if is_said else Attribution.NONE
            return _Quoted(start, written, attribution, grounds.citations[0], grounds.citations)
        return _Quoted(start, written, Attribution.BESIDE, None) if is_said else None

    def _set_off(self, sentence: CitingSentence) -> _Quoted | None:
        """A sentence of a block quotation, or a line that is all in 「」, with the line that gives its source."""
        context, words = self._draft.context_at(sentence.start), sentence.written.strip()
        lead, start = self._previous, sentence.start + sentence.written.index(words)
        is_in_marks = words.startswith("「") and words.endswith("」") and words.count("「") == 1
        is_a_line = self._draft.text[start - 1 : start] == "\n" and not (context and context.cell)
        is_a_block = bool(context and context.block.kind is BlockKind.QUOTATION)
        gives_its_source = sentence.citations and len(sentence.own_words) < 30
        if not (is_a_block or (is_in_marks and is_a_line)) or (gives_its_source and "。" not in words):
            self._previous = sentence
            return None
        if is_in_marks:
            start, words = start + 1, words[1:-1]
        elif sentence.citations and "「" in words:  # the writer's own sentence, which quotes
            return None
        if not lead or not lead.citations:
            return None
        above = self._draft.context_at(lead.start)
        is_heading = bool(above and above.block.kind is BlockKind.HEADING)
        attribution = attribution_of_block(lead.prose, words, is_heading=is_heading)
        return _Quoted(start, words, attribution, lead.citations[-1], lead.citations[-12:])

    def _judge(self, sentence: CitingSentence, quoted: _Quoted) -> Claim | None:
        """By the text that governs the document's period, if it has one."""
        citation = quoted.citation
        if not (self._period and citation and citation.found):
            return self._judge_by_its_text(sentence, quoted)
        text = next(iter(self._texts.of(citation.found, TextChoice(self._period))), None)
        if not text:
            return quoted.not_compared(_NOT_HELD)
        then = replace(citation, found=text.found)
        near = [then if each is citation else each for each in quoted.near]
        claim = self._judge_by_its_text(sentence, replace(quoted, citation=then, near=near))
        if claim and claim.finding and text.doubt:
            return quoted.claim(ClaimVerdict.NOT_COMPARED, reason=text.doubt)
        return claim and replace(claim, period=self._period)

    def _judge_by_its_text(self, sentence: CitingSentence, quoted: _Quoted) -> Claim | None:
        if not quoted.citation:
            return quoted.not_compared(_NO_CITATION)
        wording = self._wordings.of(quoted.citation.found)
        if not wording or not (part := self._wordings.part_of(quoted.citation.found)):
            return quoted.not_compared(_NOT_HELD)
        if not (pieces := list(_pieces(self._without_own_terms(quoted.written, wording)))):
            return None
        if claim := self._in_what_is_cited(quoted, pieces):
            is_telling = quoted.attribution is not Attribution.NONE or len(quoted.written) >= _SHORTEST_SWAP
            return claim if is_telling else None
        is_of_another_date = sentence.speaks_of_another_date(quoted.start - sentence.start)
        former = self._in_a_former_text(quoted, pieces)
        if former and (is_of_another_date or self._is_of_a_case or _names_a_past_time(sentence)):
            reason = f"{era_date(former[0])}時点の本文の文言です"
            return quoted.claim(ClaimVerdict.CONFIRMED, source=former[1], reason=reason)
        if is_of_another_date:
            return quoted.not_compared(_OTHER_DATE)
        claim = self._compared(quoted, pieces, part, wording)
        if claim and claim.finding and former:
            message = f"{claim.finding.message}。{era_date(former[0])}時点の本文の文言です"
            return replace(claim, finding=replace(claim.finding, message=message))
        return claim

    def _in_what_is_cited(self, quoted: _Quoted, pieces: list[_QuotedPiece]) -> Claim | None:
        for cited in {each.order: each for each in (quoted.citation, *quoted.near) if each}.values():
            part = self._wordings.part_of(cited.found)
            is_verbatim = _has_all(part, pieces)
            if not is_verbatim and cited is quoted.citation and _spells_out(quoted.written, part):
                return quoted.claim(ClaimVerdict.CONFIRMED, source=_source(part, pieces), reason=_SPELLED_OUT)
            if is_verbatim or (cited is quoted.citation and _has_condensed(part, pieces)):
                source, reason = _source(part, pieces), "" if is_verbatim else _CONDENSED
                return replace(quoted, citation=cited).claim(
                    ClaimVerdict.CONFIRMED, source=source, reason=reason
                )
        return None

    def _in_a_former_text(self, quoted: _Quoted, pieces: list[_QuotedPiece]) -> tuple[date, str] | None:
        found = quoted.citation.found if quoted.citation else None
        for former in self._wordings.formers(found):
            part = self._wordings.of_provision(former.edition, former.provision).part(position_of(found))
            if _has_all(part, pieces) or _has_condensed(part, pieces):
                return former.edition.day, _source(part, pieces)
        return None

    def _compared(
        self, quoted: _Quoted, pieces: list[_QuotedPiece], part: list[WordingBlock], wording: CitedWording
    ) -> Claim | None:
        """The words are not those of the part that is cited."""
        if misplaced := _misplaced(quoted, pieces, part, wording):
            return quoted.contradicted(misplaced)
        assert quoted.citation
        sources = list(quoted.near)
        if quoted.attribution is not Attribution.STATED:  # a term is often that of a provision cited nearby
            order = quoted.citation.order
            sources += self._draft.citations[max(0, order - 20) : order + 10]
        cited = {each: source for source in reversed(sources) if (each := self._wordings.of(source.found))}
        lacking = [
            piece
            for piece in pieces
            if not any(_has(each.key, piece.key) for each in cited) and not _has_condensed(part, [piece])
        ]
        for piece in lacking:
            best = _nearest_in(piece.key, part, wording)
            if any(each.has_a_picture for each in part) and not (best and best.likeness >= _CLOSE):
                return quoted.not_compared(_IN_A_PICTURE)
            if _is_an_attempt(quoted, piece, best):
                return quoted.contradicted(_misquoted(quoted, best, part[-1].text))
        if lacking:
            return quoted.not_compared(_NO_ATTEMPT)
        home = next((each for each in (wording, *cited) if _has_all(each.passages, pieces)), None)
        if home is wording and quoted.attribution is not Attribution.NONE:
            reason = "引いた項・号ではなく、同じ条の別の箇所にある文言です"
            return quoted.claim(
                ClaimVerdict.CONFIRMED, source=_source(wording.passages, pieces), reason=reason
            )
        return quoted.not_compared("引いた条文にはなく、その見出しか、近くで引いている別の条文にある文言です")

    def _without_own_terms(self, written: str, wording: CitedWording) -> str:
        """A writer who has defined 相続等 puts it in quotations too, for the words that it stands for."""
        for term in self._own_terms:
            if term in written and term not in wording.text:
                written = written.replace(term, "…")
        return written


def _names_a_past_time(sentence: CitingSentence) -> bool:
    return any(each.period.last < today() for each in times_in(sentence.written[:400], today()))


def _is_an_attempt(quoted: _Quoted, piece: _QuotedPiece, best: Nearest | None) -> bool:
    """Whether the piece is near enough to the provision's words to have been meant as them."""
    assert quoted.citation
    found = quoted.citation.found
    likeness, length = _ATTEMPT[quoted.attribution]
    if piece.is_aside and isinstance(found, FoundStatute) and found.address.appendix:
        return False  # it may be another column's words
    if _COINED_NAME.search(quoted.written) or quoted.citation.is_inferred:
        likeness, length = _ATTEMPT[Attribution.NONE]
    elif piece.is_aside:
        likeness, length = max((likeness, length), _ATTEMPT[Attribution.BESIDE])
    elif any(not each.found and not each.is_absent for each in quoted.near):
        likeness = max(likeness, 0.5)
    if len(piece.key) < min(length, _SHORTEST_SWAP):
        return False
    has_a_word_swapped = bool(best and best.has_both_ends and best.likeness >= _CLOSE)
    return has_a_word_swapped or (len(piece.key) >= length and (best.likeness if best else 0) >= likeness)


def _misplaced(
    quoted: _Quoted, pieces: list[_QuotedPiece], part: list[WordingBlock], wording: CitedWording
) -> Finding | None:
    """The words are those of another 項 or 号 of the same 条."""
    citation = quoted.citation
    if not citation or citation.is_inferred or not isinstance(found := citation.found, FoundStatute):
        return None
    is_long = sum(len(each.key) for each in pieces) >= _SHORTEST_MISPLACED
    if (
        quoted.attribution is Attribution.NONE
        or not is_long
        or any(_BORROWS.search(each.text) for each in part)
    ):
        return None
    # In 2項の「…」 the words can be ones that it takes over with a 前項に規定する.
    if quoted.attribution is not Attribution.STATED and len(quoted.written) < 2 * _SHORTEST_MISPLACED:
        return None
    places = (Position(each.position.paragraph, each.position.item) for each in wording.passages)
    homes = [each for each in dict.fromkeys(places) if _has_all(wording.part(each), pieces)]
    homes = [each for each in homes if not each.holds(found.position) and not found.position.holds(each)]
    if not homes:
        return None
    item = next((each for each in homes if each.item and each.paragraph == homes[0].paragraph), None)
    is_in_lead = _has_all([each for each in wording.passages if each.position == homes[0]], pieces)
    place = homes[0] if is_in_lead or not item else item
    home, source = found.address.at(place), _source(wording.part(place), pieces)
    message = f"「{shortened(quoted.written, 60)}」は{home.label}の文言です。{found.cite}にはありません"
    end = quoted.start + len(quoted.written)
    return Finding(FindingKind.WRONG_PART, message, quoted.start, end, source, excerpt(source, []), home.cite)


def _nearest_in(key: str, part: list[WordingBlock], wording: CitedWording) -> Nearest | None:
    """In the part that is cited, unless another part of the 条 is plainly what was meant."""
    best = nearest(key, part)
    if best and best.likeness >= _CLOSE:
        return best
    other = nearest(key, wording.passages)
    return other if other and other.likeness >= (best.likeness + 0.3 if best else 0) else best


def _misquoted(quoted: _Quoted, best: Nearest | None, otherwise: str) -> Finding:
    cite = quoted.citation.found.cite if quoted.citation and quoted.citation.found else ""
    message = f"「{shortened(quoted.written, 60)}」は、{cite}の文言と一致しません"
    expected, passage = shortened(otherwise), excerpt(otherwise, [])
    if best:
        is_close = best.likeness >= _CLOSE
        expected = best.text if is_close or len(best.passage.text) > 200 else best.passage.text
        marked = best.differing if is_close and best.differing else [(best.start, best.end)]
        passage = excerpt(best.passage.text, marked)
    end = quoted.start + len(quoted.written)
    return Finding(FindingKind.MISQUOTED, message, quoted.start, end, expected, passage)


def _source(part: list[WordingBlock], pieces: list[_QuotedPiece]) -> str:
    """The provision's words around the longest piece."""
    best = nearest(max((each.key for each in pieces), key=len), part)
    return excerpt(best.passage.text, [(best.start, best.end)]).text if best else shortened(part[-1].text)


def _pieces(written: str) -> Iterator[_QuotedPiece]:
    """A quotation cut at its elisions and asides. Each piece must stand unbroken in the provision."""
    elided = _ELISION.sub("\0", written)
    *asides, outer = layers_of(Traced.of(elided))
    for layer in (outer, *asides):
        for piece in _PIECE.findall(layer.text):
            if not _LABEL.fullmatch(piece) and (key := plain_key(piece)):
                yield _QuotedPiece(key, layer is not outer)


def _has_all(part: list[WordingBlock], pieces: list[_QuotedPiece]) -> bool:
    text = "\n".join(key for passage in part for key in (*passage.keys, passage.key_with_terms))
    return all(_has(text, piece.key) for piece in pieces)


def _spells_out(written: str, part: list[WordingBlock]) -> bool:
    """仮換地の指定の効力発生の日, of a text that has 仮換地の指定 and then 当該指定の効力発生の日."""
    text = "".join(each.text for each in part)
    return len(written) <= _LONGEST_SPELLED_OUT and any(
        0 <= text.find(written[: at + 2]) < text.rfind(f"当該{written[at:]}")
        for at in range(3, len(written) - 2)
    )


def _has_condensed(part: list[WordingBlock], pieces: list[_QuotedPiece]) -> bool:
    return all(
        _has_all(part, [piece]) or any(is_condensed_from(piece.key, passage) for passage in part)
        for piece in pieces
    )


def _has(text: str, key: str) -> bool:
    """A quotation may end in another form of the verb, but not in its opposite."""
    if key in text:
        return True
    stem = _INFLECTION.sub("", key)
    if stem == key or len(stem) < 2 or stem not in text:
        return False
    return bool(re.search(f"{re.escape(stem)}(?!{_NEGATION})", text))
