"""The definitions in a provision: which word, in what form, and the words that say how far each one holds."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from legal.layout.blocks import Block, BlockKind, Position
from legal.search.folding import OKURIGANA
from legal.text.patterns import BRANCHED_KANJI_NUMBER, JOINT, compiled
from legal.text.sentences import masked, without_asides
from legal.tracing.frames import SentenceFrame, frames_of


class Form(IntEnum):
    """How a definition is written, from the fullest form to the slightest."""

    ENTRY = 0  # a 号 of a list of 用語の意義
    SENTENCE = 1  # 「X」とは、…をいう; or …は、Xとする under the caption X
    GLOSS = 2  # X（…をいう。以下同じ。）
    NAMING = 3  # …（以下「X」という。）
    QUALIFIER = 4  # X（…を除く。以下同じ。）


@dataclass(frozen=True)
class Definition:
    term: str
    form: Form
    position: Position
    text: str
    scope: str  # as stated: この法律, 以下この条及び次条, 以下. Empty where nothing is
    sentence: str = ""  # the whole text of the 項 or 号 that it stands in, without those below
    offset: int = 0  # of the term in that
    lead_up: str = ""  # the words up to a bracket, since nothing marks where the term before one begins

    def defines(self, spelling: re.Pattern[str]) -> str | None:
        """The term as the law spells it. It may be a longer reading of the words before a bracket."""
        if spelling.fullmatch(self.term):
            return self.term
        for match in spelling.finditer(self.lead_up):
            is_longer = match.end() == len(self.lead_up) and len(match[0]) > len(self.term)
            if is_longer and not word_ending(self.lead_up[: match.start()]):
                return match[0]
        return None


WHOLE_LAW = "この法令"
_LETTER = "[一-鿿々ァ-ヺー・Ａ-Ｚａ-ｚ０-９]"
_WORD_BACKWARDS = compiled(f"(?:{_LETTER}|{'|'.join(kana + stem for stem, kana in OKURIGANA.items())})+")
_NO_PART_OF_A_WORD = compiled("^.*(?:当該|その他|以下|以後|以前|以上|以外|場合)|^[各他中]$|^各(?=..)")
_TOO_PLAIN = (
    "額",
    "金額",
    "日",
    "者",
    "数",
    "価額",
    "割合",
    "期間",
    "年",
    "月",
    "部分",
    "合計額",
    "総額",
    "総数",
)
_ANOTHER = compiled("(?<!その)(?:他|他方|一方)の$")
_SIGNS = compiled("とは|同じ。|をいう。）|」と(?:いう|いい|総称)|」には、")
_MAY_DEFINE = compiled("と(?:い[うい]|総称)|をい[うい]|同じ")
LIST_OF_TERMS = compiled("用語の(?:意義|定義|意味)|用語は")
_QUOTES = f"「＊+」(?:＿*(?:[、・]|{JOINT}){{0,2}}「＊+」)*"
_QUOTE = compiled("「＊+」")
_QUOTED_TERMS = compiled(f"({_QUOTES})＿*(?:とは|には、(?=[^。]*含(?:む|ま)))")
_BARE_TERM = compiled(
    "(?:^|(?<=。)|(?<=をいい、))"
    "(?:([^。「]{1,80}?)(?:に規定する|において、?|(?<=[条項号文段書])の|(?<=[法律令則編章節款条])で、?))?([^。、「＿]{1,40})＿*とは、?"
)
_OPENING = compiled(
    "((?:この|本|前|次|第|同|以下)[^。「]*?)(?:において|で|に規定する|に(?:いう|おける|掲げる)|の|中)、?(?=「|次|左|$)"
)
_SUBJECT = compiled("([^、。「]{1,40}について)、次の各号に掲げる用語")  # 地方税法 has a list for each tax
_NAMING = compiled(
    f"(?:^|(?<=[。、]))(?P<scope>(?:[^。「]*?において|以下)?)、?(?:これらを|これを)?、?(?:単に|それぞれ)?、?(?P<terms>{_QUOTES})"
    "と(?:いう|いい|総称)"
)
_SAME = compiled("(?:^|(?<=。)|(?<=[いみりき]、))(?P<scope>[^。]*?において|以下)、?同じ。?$")
_BEFORE_THE_SCOPE = compiled("^.*(?:をいい|を含み|に限り|ものとし)、")
_AS_PROVIDED = compiled("に(?:規定する|掲げる|定める)([^。、]{1,40}?)(?:＿+)?をいう")
# As 民法 defines. 「…を目的とする」 and 「組合は、法人とする」 say nothing of those words.
_DECLARED = compiled(
    "(?:[はて]、(?:すべて)?|(?<!こと)を(?:その者の)?)(?!(?:目的|任務|法人|被告)と)([一-鿿]{2,10})とする$"
)
_ABOUT = compiled("の(?:範囲|意義|定義)$")
_THOSE_BELOW = compiled("次に掲げる|次の各号")
_JOINTS = compiled(f"、|{JOINT}")
_LONGEST_LEAD_UP = 240
_LONGEST_TERM = 40


@lru_cache(maxsize=4096)
def subjects_of(caption: str) -> tuple[str, ...]:
    """不動産 and 動産, of （不動産及び動産）."""
    return tuple(_JOINTS.split(_ABOUT.sub("", caption.strip("（）"))))


def definitions_of(blocks: Sequence[Block], caption: str = "") -> Iterator[Definition]:
    lead, is_list = None, False  # the sentence of the 項, which speaks for its 号
    for order, block in enumerate(blocks):
        text = block.text.text
        if block.kind is BlockKind.PARAGRAPH:
            lead, is_list = text, bool(LIST_OF_TERMS.search(text))
            if may_declare(text, caption) and (declared := _declared(text, caption)):
                wording, offset = _with_those_below(blocks, order), declared.start(1)
                yield Definition(
                    declared[1], Form.SENTENCE, block.position, wording, _stated(lead), text, offset
                )
        elif is_list and block.rows:
            yield from _in_table(block, _stated(lead))
        elif (
            "　" in text
            and block.kind is BlockKind.ITEM
            and block.depth == 1
            and (is_list or _is_entry(text))
        ):
            wording = _with_those_below(blocks, order)
            for term in _entry_terms(text):
                yield Definition(term, Form.ENTRY, block.position, wording, _stated(lead), text)
        if _SIGNS.search(text):
            *asides, whole = frames_of(text, holding=_MAY_DEFINE)
            for term, scope, offset in _in_sentences(whole, text):
                wording, scope = _with_those_below(blocks, order), scope or _stated(lead)
                yield Definition(term, Form.SENTENCE, block.position, wording, scope, text, offset)
            for aside in asides:
                for each in _in_bracket(aside, block):
                    yield _with_its_list(each, blocks, order)


def may_declare(text: str, caption: str) -> bool:
    """Whether the words may say what their caption names: …は、不動産とする."""
    return (
        bool(caption) and "とする" in text and any(f"{each}とする" in text for each in subjects_of(caption))
    )


def _declared(text: str, caption: str) -> re.Match[str] | None:
    declared = _DECLARED.search(masked(text).partition("。")[0])
    return declared if declared and declared[1] in subjects_of(caption) else None


def _is_entry(text: str) -> bool:
    term, _, meaning = text.partition("　")
    return len(term) < _LONGEST_TERM and meaning.endswith("をいう。") and not term.endswith(("場合", "とき"))


def _entry_terms(text: str) -> list[str]:
    head, _, meaning = text.partition("　")
    head = without_asides(head).replace("「", "").replace("」", "")
    is_several = "それぞれ" in meaning or "又は" in head
    return list(dict.fromkeys([head, *filter(None, _JOINTS.split(head))] if is_several else [head]))


def _in_table(block: Block, scope: str) -> Iterator[Definition]:
    for row in block.rows:
        texts = [cell.text.text for cell in row]
        if len(texts) > 1 and texts[-2] not in ("", "用語"):
            term = re.sub(f"^{BRANCHED_KANJI_NUMBER}　", "", texts[-2])
            yield Definition(term, Form.ENTRY, block.position, "　".join(texts), scope)


def _with_those_below(blocks: Sequence[Block], order: int) -> str:
    lines = [blocks[order].text.text]
    for block in blocks[order + 1 :]:
        if block.depth <= blocks[order].depth and block.kind is not BlockKind.TABLE:
            break
        lines.append(f"{block.label}　{block.plain}".lstrip("　"))
    return "\n".join(lines)


def _with_its_list(definition: Definition, blocks: Sequence[Block], order: int) -> Definition:
    """次に掲げる事項を記載した書類（以下「X」という。） says little without its 号."""
    if not _THOSE_BELOW.search(definition.text):
        return definition
    below = _with_those_below(blocks, order).removeprefix(definition.sentence)
    return replace(definition, text=definition.text + below)


@lru_cache(maxsize=16)
def _stated(lead: str | None) -> str:
    """The scope that a 項 opens with: この法律（第五条を除く。） out of この法律（第五条を除く。）において、次の各号に…"""
    if lead is None:
        return ""
    masked_text = masked(lead)
    match = _OPENING.match(masked_text) or _SUBJECT.match(masked_text)
    return lead[: match.end(1)] if match else WHOLE_LAW


def _quoted(frame: SentenceFrame, text: str, start: int, end: int) -> Iterator[tuple[str, int]]:
    for quote in _QUOTE.finditer(frame.masked, start, end):
        offset = frame.offset + quote.start() + 1
        yield text[offset : frame.offset + quote.end() - 1], offset


def _in_sentences(frame: SentenceFrame, text: str) -> Iterator[tuple[str, str, int]]:
    masked_text = frame.masked
    if "とは" not in masked_text and "には、" not in masked_text:
        return
    for match in _QUOTED_TERMS.finditer(masked_text):
        start = masked_text.rfind("。", 0, match.start()) + 1
        opening = _OPENING.match(masked_text, start)
        scope = text[start : opening.end(1)] if opening else ""
        if masked_text.startswith("この場合", start):
            scope = "この項"
        yield from ((term, scope, offset) for term, offset in _quoted(frame, text, *match.span(1)))
    for match in _BARE_TERM.finditer(masked_text) if "とは" in masked_text else ():
        is_definition = re.match("[^。]*(?:をいう|をいい|を言う|を謂)", masked_text[match.end() :])
        if is_definition and not match[2].endswith(("こ", "」")):
            scope = text[match.start(1) : match.end(1)] if match[1] else ""
            yield match[2], "この項" if scope == "この場合" else scope, match.start(2)


class _Aside(NamedTuple):
    """What the frame of a （…） shows of the definitions in it."""

    namings: list[re.Match[str]]
    same: re.Match[str] | None
    is_gloss: bool


@lru_cache(maxsize=8192)  # once masked, many read the same: 以下「＊＊＊」という。
def _read_aside(masked_text: str) -> _Aside:
    return _Aside(
        list(_NAMING.finditer(masked_text)) if "」と" in masked_text else [],
        _SAME.search(masked_text) if "同じ" in masked_text[-3:] else None,
        "をいう。" in masked_text or "をいい、" in masked_text,
    )


def _in_bracket(aside: SentenceFrame, block: Block) -> Iterator[Definition]:
    text, masked_text = block.text.text, aside.masked
    namings, same, is_gloss = _read_aside(masked_text)
    opening, end = aside.offset - 1, aside.offset + len(masked_text) + 1
    for naming in namings:
        wording, scope = _lead_up(text, opening) + text[opening:end], _scope_in(naming, aside, text)
        for term, offset in _quoted(aside, text, *naming.span("terms")):
            yield Definition(term, Form.NAMING, block.position, wording, scope, text, offset)
    if same or (is_gloss and not namings):
        before = text[max(0, opening - _LONGEST_TERM) : opening]
        if term := _term_ending(before, masked_text):
            form, scope = (
                Form.GLOSS if is_gloss else Form.QUALIFIER,
                _scope_in(same, aside, text) if same else "",
            )
            wording = _lead_up(text, opening, _LONGEST_TERM) + text[opening:end]
            yield Definition(term, form, block.position, wording, scope, text, opening - len(term), before)


def _scope_in(match: re.Match[str], aside: SentenceFrame, text: str) -> str:
    start, end = match.span("scope")
    words = text[aside.offset + start : aside.offset + end]
    return (_BEFORE_THE_SCOPE.sub("", words) if "、" in words else words).removesuffix("において")


def word_ending(text: str) -> str:
    """The compound that the text ends with, if any."""
    backwards = _WORD_BACKWARDS.match(text[: -_LONGEST_TERM - 1 : -1])
    return _NO_PART_OF_A_WORD.sub("", backwards[0][::-1]) if backwards else ""


def _term_ending(before: str, inside: str) -> str:
    """The best guess at the term before a bracket."""
    word = word_ending(before)
    repeated = _AS_PROVIDED.search(inside)
    if repeated and before.endswith(repeated[1]) and len(repeated[1]) >= len(word):
        return repeated[1]
    rest = before.removesuffix(word)
    if word and (another := _ANOTHER.search(rest)):
        return another[0] + word
    owner = word_ending(rest[:-1]) if word in _TOO_PLAIN and rest.endswith("の") else ""
    return f"{owner}の{word}" if owner else word


def _lead_up(text: str, end: int, longest: int = _LONGEST_LEAD_UP) -> str:
    """The words before a bracket: from the start of their sentence if that is near, else from a comma."""
    start = max(0, end - longest)
    if not start:
        return text[:end]
    middle = end - longest // 2
    cut = text.find("。", start, middle) + 1 or text.find("、", start, middle) + 1 or start
    return "…" + text[cut + text.startswith("）", cut) : end]
