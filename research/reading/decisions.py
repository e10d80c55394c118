"""A judgment or a 裁決 as it is read: its outcome and 主文 first, and any one section by its heading."""

import re
from dataclasses import replace
from typing import NamedTuple

from legal.guidance.documents import Document, Section, SectionKind
from legal.layout.blocks import Block, BlockKind
from legal.layout.spans import MarkedText
from legal.text.folding import fold_width
from legal.text.patterns import IROHA_LETTERS, compiled
from research.addresses import Found, FoundDocument
from research.errors import Candidate, Problem, Refusal
from research.mirror import Mirror
from store.documents import body_of

ARGUMENT_LABEL = "〔当事者の主張〕"
_HEAD = "当事者等"
_LONGEST_IN_A_CITE = 40
_MOST_LISTED = 60
_MARKER = compiled(rf"(?:第?\d+|[(（](?:\d+|[{IROHA_LETTERS}])[)）]|[{IROHA_LETTERS}](?=\s))\s*")
_NAMES_OF_REASONS = ("理由", "判断", "裁判所の判断", "当裁判所の判断", "審判所の判断", "当審判所の判断")


class DecisionText(NamedTuple):
    opening: list[Section]  # the outcome and the 主文
    rest: list[Section]

    @property
    def sections(self) -> list[Section]:
        return self.opening + self.rest


def decision_text(mirror: Mirror, found: FoundDocument) -> DecisionText:
    body = body_of(mirror.store, found.document)
    sections = _of_judgment(body) if body.case and body.case.serial else _of_ruling(body)
    first = (SectionKind.SUMMARY, SectionKind.ORDER)
    return DecisionText(
        [each for each in sections if each.kind in first],
        [each for each in sections if each.kind not in first],
    )


def opening_length(mirror: Mirror, found: Found) -> int | None:
    """How many blocks of a whole decision stand before its contents. None for any other text."""
    if (
        not isinstance(found, FoundDocument)
        or found.section
        or not found.document.doc_type.source.decides_cases
    ):
        return None
    return len(section_blocks(decision_text(mirror, found).opening))


def _of_judgment(body: Document) -> list[Section]:
    return [replace(each, heading=_HEAD) if each.kind is SectionKind.BODY else each for each in body.sections]


def _of_ruling(body: Document) -> list[Section]:
    """Its headings are blocks of its pages. Outside the 判断, what stands under 主張 is a party's."""
    sections: list[Section] = []
    for page in body.sections:
        if page.kind in (SectionKind.NOTE, SectionKind.LINKS):
            continue
        sections.append(replace(page, blocks=[]))
        enclosing: list[Section] = []
        for block in page.blocks:
            if block.kind is not BlockKind.HEADING:
                sections[-1].blocks.append(block)
                continue
            # The parts after the 判断 draw its conclusions.
            is_concluding = enclosing and not enclosing[0].depth and enclosing[0].kind is SectionKind.REASONS
            outermost = SectionKind.REASONS if is_concluding else SectionKind.FACTS
            enclosing = [each for each in enclosing if each.depth < block.depth]
            kind = _kind_in_ruling(block.text.text, enclosing[-1].kind if enclosing else outermost)
            enclosing.append(Section([], kind, block.text.text, block.depth))
            sections.append(enclosing[-1])
    return sections


def _kind_in_ruling(heading: str, enclosing: SectionKind) -> SectionKind:
    title = _title(heading)
    if title == "主文":
        return SectionKind.ORDER
    if enclosing is SectionKind.REASONS or title.endswith("判断"):
        return SectionKind.REASONS
    return SectionKind.ARGUMENT if re.search("主張(?:の要旨|等)?$", title) else enclosing


def section_blocks(sections: list[Section]) -> list[Block]:
    """Every heading over a party's words says so, since a page of an answer may begin at any of them."""
    blocks: list[Block] = []
    kind = None
    for section in sections:
        is_argument = section.kind is SectionKind.ARGUMENT
        heading = section.heading
        if is_argument and (heading or kind is not section.kind):
            heading = f"{heading}{ARGUMENT_LABEL}"
        elif not heading and kind is SectionKind.ARGUMENT:
            heading = "〔当事者の主張はここまで〕"
        if heading:
            blocks.append(Block(BlockKind.HEADING, MarkedText(heading), depth=section.depth))
        blocks += section.blocks
        kind = section.kind
    return blocks


def listed_sections(found: FoundDocument, text: DecisionText) -> list[Candidate]:
    """The upper two levels, or only the top one of a very long decision."""
    headed = [each for each in text.rest if each.heading]
    listed = [each for each in headed if each.depth < 2]
    if len(listed) > _MOST_LISTED:
        listed = [each for each in listed if not each.depth or each.kind is SectionKind.REASONS]
    entries: dict[str, Candidate] = {}
    for each in listed:
        cite = f"{found.address.cite} {' '.join(each.heading.split())[:_LONGEST_IN_A_CITE].strip()}"
        label = ARGUMENT_LABEL if each.kind is SectionKind.ARGUMENT else ""
        entries.setdefault(cite, Candidate(cite, "　" * each.depth + each.heading + label))
    return list(entries.values())[:_MOST_LISTED]


def sections_named(found: FoundDocument, text: DecisionText) -> list[Section]:
    """With what stands under them. A heading that recurs, as 原告の主張 does, gives each of them."""
    sections, wanted = text.sections, _key(found.section)
    headings = [(_key(each.heading), _title(each.heading)) for each in sections]
    reasons = [each for each in sections if each.kind is SectionKind.REASONS]
    if reasons and wanted in _NAMES_OF_REASONS:  # whatever this court called them
        return reasons
    for matches in (
        [wanted in each for each in headings],
        [any(name.startswith(wanted) for name in each) for each in headings],
        [wanted in heading for heading, _ in headings],
    ):
        if any(matches):
            return _with_subsections(sections, matches)
    raise Refusal(
        Problem.NO_SUCH_DIVISION,
        f"{found.address.cite}に「{found.section}」という見出しは見当たりません",
        candidates=[Candidate(found.address.cite, "全文"), *listed_sections(found, text)],
    )


def _with_subsections(sections: list[Section], matches: list[bool]) -> list[Section]:
    chosen, depth = [], None
    for section, is_match in zip(sections, matches, strict=True):
        if depth is None or section.depth <= depth:
            depth = section.depth if is_match else None
        if depth is not None:
            chosen.append(section)
    return chosen


def _key(heading: str) -> str:
    return re.sub(r"[\s()（）【】〔〕「」]", "", fold_width(heading.removesuffix(ARGUMENT_LABEL)))


def _title(heading: str) -> str:
    """Without its number."""
    folded = fold_width(heading).strip()
    marker = _MARKER.match(folded)
    return _key(folded[marker.end() :] if marker else folded)
