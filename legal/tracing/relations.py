"""What a provision does to each one that it cites."""

from collections.abc import Iterator, Sequence
from enum import IntEnum

from legal.citations.models import StatuteCitation
from legal.citations.statute import Passage
from legal.text.patterns import JOINT, compiled
from legal.tracing.frames import SentenceFrame, frames_of
from legal.tracing.rewordings import rewordings_in


class Relation(IntEnum):
    """Where several apply, the greatest wins. The store keeps these numbers."""

    MENTIONS = 0
    APPLIES = 1  # 準用
    ADAPTS = 2  # 準用 with 読替え
    QUALIFIES = 3  # a 特例 that says how it is to be applied
    REWRITES = 4  # 読替え of the provision in its own cases
    OVERRIDES = 5  # にかかわらず, 適用しない

    @property
    def word(self) -> str:
        """Its name in answers, which tell only four apart."""
        return _WORDS[self]


_WORDS = {
    Relation.MENTIONS: "mentions",
    Relation.APPLIES: "applies",
    Relation.ADAPTS: "rewrites",
    Relation.QUALIFIES: "overrides",
    Relation.REWRITES: "rewrites",
    Relation.OVERRIDES: "overrides",
}
# The の of の特例 is looked for last, since a search stops at every character that can begin a match.
_TELLING = compiled(
    "かかわらず|かかはらず|拘[わハらラ]|準用(?:する(?:。|$|ものと|ほか|こと)|し、|ス)|適用(?:しない|せず|セ)"
    "|特例(?<=の特例)[をに]"
)
_MAY_TELL = compiled("かか|拘|[準適]用|特例")
_AND_OTHERS = f"(?:(?:の規定)?(?:、|{JOINT}|その他)[^、。§]{{1,40}}?(?=の規定))?"
_DESPITE = compiled(
    f"{_AND_OTHERS}(?:の規定|の定め|に(?:規定する|定める)[^、。§]{{1,30}}?)?＿*+にも?(?:かかわらず|かかはらず|拘わ?らず)"
    "|(?:ノ?規定)?ニ拘ハ?ラ[スズ]|(?:の規定)?の特例(?:を|に(?:つ|関))"
)
_AS_SUBJECT = compiled(
    f"{_AND_OTHERS}(?:の規定|中[^、。「]{{1,40}}?(?:規定|部分))?＿*+(?:は|を|も|(?:ノ?規定)?[ハヲ])"
)
_ENDS_A_CLAUSE = "(?=。|$|ものと|ほか|こと)"
_PREDICATE = compiled(
    f"(?P<applies>準用(?:する{_ENDS_A_CLAUSE}|し、|ス))|(?P<overrides>適用(?:しない{_ENDS_A_CLAUSE}|せず|セ[スズ]))"
    f"|適用(?:する{_ENDS_A_CLAUSE}|し、)|準用しない|。"
)
# 第五条の規定を適用せず、…ものとして計算した金額 only supposes it, in order to work out another amount.
_SUPPOSED = compiled("ものとし[てた]|、かつ、[^。]*計算|、[^。]*?(?:ものとして|ないで)計算")
_HOW_APPLIED = compiled(f"{_AND_OTHERS}の規定＿*+の適用については")
_DESPITE_THOSE = compiled("これらの規定＿*+にかかわらず")
_THOSE_BELOW = compiled("次(?:の各号)?に掲げる[^、。]{0,20}?規定")


def relations_in(passages: Sequence[Passage], caption: str) -> dict[StatuteCitation, Relation]:
    """The relation of each of one provision's citations. Mere mentions are left out."""
    found: dict[StatuteCitation, Relation] = {}
    is_special, is_transitional = "特例" in caption, "経過措置" in caption
    of_items: Relation | None = None  # what a 項 does to the provisions that its 号 list
    for passage in passages:
        text, tag = passage.text, passage.element.tag
        if tag == "ParagraphSentence":
            below = _THOSE_BELOW.search(text)
            of_items = _relation_after(f"の規定{text[below.end() :]}", 0) if below else None
        elif of_items and tag == "ItemSentence":
            found |= {each: of_items for each in passage.citations if not each.written.bracket}
        if passage.citations and _is_telling(text, is_special=is_special):
            found |= _in_sentence(passage, is_special=is_special)
        if is_transitional and "までの間" in text and "みなして、" in text:
            found |= dict.fromkeys(_deemed_within(passage), Relation.QUALIFIES)
    for rewording in rewordings_in(passages):
        relation = Relation.ADAPTS if rewording.adapts else Relation.REWRITES
        for citation in rewording.within:
            found[citation] = max(relation, found.get(citation, relation))
    return found


def _in_sentence(passage: Passage, *, is_special: bool) -> dict[StatuteCitation, Relation]:
    found: dict[StatuteCitation, Relation] = {}
    for frame in frames_of(passage.text, passage.citations, _MAY_TELL):
        masked_text = frame.masked
        if not _is_telling(masked_text, is_special=is_special):
            continue
        for start, end in frame.list_spans():
            relation = _relation_after(masked_text, end)
            if is_special and _HOW_APPLIED.match(masked_text, end):
                rest = masked_text[end:].partition("。")[0]
                relation = relation if "」とあ" in rest or "字句" in rest else Relation.QUALIFIES
            if relation:
                found |= dict.fromkeys(frame.list_at(start, end).citations, relation)
        for despite in _DESPITE_THOSE.finditer(masked_text):
            found |= dict.fromkeys(_those_before(frame, despite.start()), Relation.OVERRIDES)
    return found


def _deemed_within(passage: Passage) -> Iterator[StatuteCitation]:
    """The provisions that a 経過措置 stretches, for a time, over cases that they do not cover."""
    for frame in frames_of(passage.text, passage.citations):
        for start, end in frame.list_spans():
            if frame.masked.endswith("みなして、", 0, start) and frame.masked.startswith(
                "の規定を適用する", end
            ):
                yield from frame.list_at(start, end).citations


def _those_before(frame: SentenceFrame, end: int) -> list[StatuteCitation]:
    """What これらの規定 means: the last list of several in its sentence. With none, we do not guess."""
    start = frame.masked.rfind("。", 0, end)
    for each in reversed(frame.lists):
        if start < each.start < end:
            meant = [cited for cited in each.citations if not frame.is_only_a_route(cited)]
            if sum(len(cited.places) or 1 for cited in meant) > 1:
                return meant
    return []


def _is_telling(text: str, *, is_special: bool) -> bool:
    return bool(_TELLING.search(text)) or (is_special and "の適用については" in text)


def _relation_after(masked_text: str, end: int) -> Relation:
    if _DESPITE.match(masked_text, end):
        return Relation.OVERRIDES
    predicate = _PREDICATE.search(masked_text, end) if _AS_SUBJECT.match(masked_text, end) else None
    if predicate and predicate["applies"]:
        return Relation.APPLIES
    if predicate and predicate["overrides"] and not _SUPPOSED.match(masked_text, predicate.end()):
        return Relation.OVERRIDES
    return Relation.MENTIONS
