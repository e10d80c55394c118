"""The definitions in a provision: which word, in what form, and the words that say how far each one holds."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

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
_SIGNS = compiled("とは|同じ。|をいう。）|」と(?:いう|いい|総称)")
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


def subjects_of(caption: str) -> list[str]:
    """不動産 and 動産, of （不動産及び動産）."""
    return _JOINTS.split(_ABOUT.sub("", caption.strip("（）")))


def definitions_of(blocks: Sequence[Block], caption: str = "") -> Iterator[Definition]:
    subjects = subjects_of(caption)
    stated, is_list = "", False  # what the 項 says for its 号
    for order, block in enumerate(blocks):
        text = block.text.text
        if block.kind is BlockKind.PARAGRAPH:
            is_list = bool(LIST_OF_TERMS.search(text))
            masked_text = masked(text)
            stated = _opening(text, masked_text) or WHOLE_LAW
            if (declared := _DECLARED.search(masked_text.partition("。")[0])) and declared[1] in subjects:
                wording, offset = _with_those_below(blocks, order), declared.start(1)
                yield Definition(declared[1], Form.SENTENCE, block.position, wording, stated, text, offset)
        elif is_list and block.rows:
            yield from _in_table(block, stated)
        elif (
            block.kind is BlockKind.ITEM
            and "　" in text
            and (is_list or _is_entry(text))
            and block.depth == 1
        ):
            for term in _entry_terms(text):
                yield Definition(
                    term, Form.ENTRY, block.position, _with_those_below(blocks, order), stated, text
                )
        if _SIGNS.search(text) or "」には、" in text:
            *asides, whole = frames_of(text)
            for term, scope, offset in _in_sentences(whole, text):
                wording = _with_those_below(blocks, order)
                yield Definition(term, Form.SENTENCE, block.position, wording, scope or stated, text, offset)
            for aside in asides:
                for each in _in_bracket(aside, block):
                    yield _with_its_list(each, blocks, order)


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


def _opening(text: str, masked_text: str) -> str:
    """この法律（第五条を除く。） out of この法律（第五条を除く。）において、次の各号に…"""
    match = _OPENING.match(masked_text) or _SUBJECT.match(masked_text)
    return text[: match.end(1)] if match else ""


def _quoted(frame: SentenceFrame, text: str, start: int, end: int) -> Iterator[tuple[str, int]]:
    for quote in _QUOTE.finditer(frame.masked, start, end):
        offset = frame.offset + quote.start() + 1
        yield text[offset : frame.offset + quote.end() - 1], offset


def _in_sentences(frame: SentenceFrame, text: str) -> Iterator[tuple[str, str, int]]:
    masked_text = frame.masked
    for match in _QUOTED_TERMS.finditer(masked_text):
        start = masked_text.rfind("。", 0, match.start()) + 1
        opening = _OPENING.match(masked_text, start)
        scope = text[start : opening.end(1)] if opening else ""
        if masked_text.startswith("この場合", start):
            scope = "この項"
        yield from ((term, scope, offset) for term, offset in _quoted(frame, text, *match.span(1)))
    for match in _BARE_TERM.finditer(masked_text):
        is_definition = re.match("[^。]*(?:をいう|をいい|を言う|を謂)", masked_text[match.end() :])
        if is_definition and not match[2].endswith(("こ", "」")):
            scope = text[match.start(1) : match.end(1)] if match[1] else ""
            yield match[2], "この項" if scope == "この場合" else scope, match.start(2)


def _in_bracket(aside: SentenceFrame, block: Block) -> Iterator[Definition]:
    text, masked_text = block.text.text, aside.masked
    opening, end = aside.offset - 1, aside.offset + len(masked_text) + 1

    def scope_of(match: re.Match[str]) -> str:
        words = text[aside.offset + match.start("scope") : aside.offset + match.end("scope")]
        return re.sub("^.*(?:をいい|を含み|に限り|ものとし)、", "", words).removesuffix("において")

    namings = list(_NAMING.finditer(masked_text)) if "」と" in masked_text else []
    for naming in namings:
        wording = _lead_up(text, opening) + text[opening:end]
        for term, offset in _quoted(aside, text, *naming.span("terms")):
            yield Definition(term, Form.NAMING, block.position, wording, scope_of(naming), text, offset)
    same = _SAME.search(masked_text) if "同じ" in masked_text[-3:] else None
    is_gloss = "をいう。" in masked_text or "をいい、" in masked_text
    if same or (is_gloss and not namings):
        before = text[max(0, opening - _LONGEST_TERM) : opening]
        if term := _term_ending(before, masked_text):
            form, scope = Form.GLOSS if is_gloss else Form.QUALIFIER, scope_of(same) if same else ""
            wording = _lead_up(text, opening, _LONGEST_TERM) + text[opening:end]
            yield Definition(term, form, block.position, wording, scope, text, opening - len(term), before)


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
    cut = next((at + 1 for mark in "。、" if (at := text.find(mark, start, end - longest // 2)) >= 0), start)
    return "…" + text[cut + text.startswith("）", cut) : end]
