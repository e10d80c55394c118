"""From the blocks of a page to those of the document model: headings, list items, subdivisions and tables."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import groupby

from crawler.guidance.page import Page, PageBlock
from legal.guidance.documents import Section, SectionKind
from legal.layout.blocks import Block, BlockKind, Position, TableCell, text_lines
from legal.layout.spans import MarkedText
from legal.text.folding import fold_width
from legal.text.patterns import IROHA_LETTERS

_BRACKETED_HEADING = re.compile("【[^【】]{1,30}】")
_LONGEST_HEADING = 100
_NOTE = re.compile(r"\s*[(（]注")
# A clause's subdivisions, from the outermost: (4), イ, (イ).
_SUBDIVISIONS = (
    re.compile(r"[(（]\s*([0-9]{1,2})\s*[)）](?:の([0-9]))?"),
    re.compile(rf"([{IROHA_LETTERS}])\s"),
    re.compile(f"[(（]([{IROHA_LETTERS}])[)）]"),
)
# A decision's numbered parts, from the outermost: 1, (1), イ, (イ), A.
_OUTLINE = tuple(
    re.compile(rf"{marker}[ 　]")
    for marker in (
        r"\d{1,2}",
        r"[(（]\d{1,2}[)）]",
        f"[{IROHA_LETTERS}]",
        f"[(（][{IROHA_LETTERS}][)）]",
        "[A-ZＡ-Ｚ]",
    )
)
# Rates that end a line with nothing between them: 0.800.900.85. They can be told apart because each has one
# digit before its point, and all have as many after it. 1.11.1 is as likely a date, so short ones take three.
_RUN_OF_RATES = re.compile(
    r"(?P<label>[^。]*?)(?<![0-9.])(?P<rates>(?:[01]\.[0-9]{3}){2,}|(?:[01]\.[0-9]{2}){2,}|(?:[01]\.[0-9]){3,})"
)
_LONGEST_ROW_LABEL = 15


def sections_of(pages: list[Page], further_heading: str = "") -> list[Section]:
    """One for each page of a document."""
    return [
        Section(blocks_from(page.blocks), SectionKind.PAGE, further_heading)
        if order
        else Section(blocks_from(page.blocks))
        for order, page in enumerate(pages)
    ]


def summary_section(facts: Mapping[str, str | None]) -> Section:
    """What an index says of a decision, as a line for each label that has a value."""
    lines = (f"【{label}】{value}" for label, value in facts.items() if value)
    return Section(text_lines("\n".join(lines)), SectionKind.SUMMARY)


def blocks_from(page_blocks: Iterable[PageBlock]) -> list[Block]:
    return _with_rates_apart([_block(each) for each in page_blocks if each.text])


def _block(block: PageBlock) -> Block:
    kind, depth = block.kind, block.indent - 1
    if block.rows:
        return Block(BlockKind.TABLE, depth=depth, rows=block.rows, images=tuple(block.images))
    if block.heading and len(block.text) <= _LONGEST_HEADING:
        kind, depth = BlockKind.HEADING, max(block.heading - 2, depth, 0)
    elif _BRACKETED_HEADING.fullmatch(block.text):
        kind = BlockKind.HEADING
    elif _subdivision_of(block.text):
        kind = BlockKind.ITEM
    return Block(kind, MarkedText(block.text), depth=depth, images=tuple(block.images))


def with_subdivisions(blocks: list[Block]) -> list[Block]:
    """A clause's blocks, each with the subdivision that it belongs to, such as (4)イ."""
    placed = []
    markers = ["", "", ""]
    in_note = False
    for block in blocks:
        in_note = in_note or bool(_NOTE.match(block.text.text))
        level, marker = _subdivision_of(block.text.text) or (0, "")
        # A note has a (1) and an イ of its own; the clause's list goes on where its next number comes.
        if marker and (not in_note or _follows(markers[level], marker)):
            markers[level:] = [marker, "", ""][: 3 - level]
            in_note = False
        elif not block.depth and not in_note and not block.rows:
            markers = ["", "", ""]
        kind = BlockKind.ITEM if marker else block.kind
        placed.append(replace(block, kind=kind, position=Position(subitem="".join(markers))))
    return placed


def _subdivision_of(text: str) -> tuple[int, str] | None:
    """The level and the canonical form of the marker that a text begins with."""
    start = fold_width(text[:20]).lstrip()
    for level, pattern in enumerate(_SUBDIVISIONS):
        if match := pattern.match(start):
            branch = f"の{match[2]}" if level == 0 and match[2] else ""
            return level, match[1] if level == 1 else f"({match[1]}){branch}"
    return None


def _follows(before: str, marker: str) -> bool:
    def count(written: str) -> int:
        inner = written.partition(")")[0].strip("(")
        return int(inner) if inner.isdecimal() else IROHA_LETTERS.index(inner) + 1

    return bool(before) and count(marker) == count(before) + 1


def with_outline(blocks: list[Block]) -> list[Block]:
    """A decision's numbered headings, which are printed as plain lines: 1　事実, (1)　事案の概要, イ　請求人.

    Every block takes the depth of the last number before it.
    """
    outlined, depth = [], 0
    for block in blocks:
        text, kind = block.text.text, block.kind
        level = next((level for level, marker in enumerate(_OUTLINE) if marker.match(text)), None)
        if level is not None:
            is_heading = len(text) <= _LONGEST_HEADING and not text.endswith(("。", "、"))
            kind, depth = BlockKind.HEADING if is_heading else BlockKind.ITEM, level
        outlined.append(replace(block, kind=kind, depth=depth))
    return outlined


def _with_rates_apart(blocks: list[Block]) -> list[Block]:
    """Some pages print a table as lines, with each row's cells run together. Those lines become a table again."""
    restored: list[Block] = []
    for is_row, run in groupby(_with_row_labels(blocks), lambda block: bool(_rates_in(block))):
        members = list(run)
        restored += [_table_of_rates(members)] if is_row else members
    return restored


def _with_row_labels(blocks: list[Block]) -> list[Block]:
    """A row's label can stand on the line before its rates, marked up as a heading."""
    joined: list[Block] = []
    for block in blocks:
        above = joined[-1].text.text if joined and joined[-1].kind is BlockKind.HEADING else ""
        if 0 < len(above) <= _LONGEST_ROW_LABEL and (row := _rates_in(block)) and not row[0]:
            joined[-1] = replace(block, text=MarkedText(f"{above} {block.text.text}"))
        else:
            joined.append(block)
    return joined


def _rates_in(block: Block) -> list[str]:
    """A row's label and then its rates; nothing for any other block."""
    text = block.text.text
    if text.count(".") < 2 or not (row := _RUN_OF_RATES.fullmatch(text)):
        return []
    rates = row["rates"]
    length = len(rates) // rates.count(".")
    return [row["label"].strip(), *(rates[at : at + length] for at in range(0, len(rates), length))]


def _table_of_rates(lines: list[Block]) -> Block:
    """Blank and merged cells leave no trace, so uneven rows are not lined up: that would misplace their rates."""
    grid = [_rates_in(line) for line in lines]
    if len(set(map(len, grid))) > 1:
        grid = [[label, "、".join(rates)] for label, *rates in grid]
    rows = tuple(tuple(TableCell(MarkedText(text)) for text in row) for row in grid)
    images = tuple(image for line in lines for image in line.images)
    return Block(BlockKind.TABLE, depth=lines[0].depth, rows=rows, images=images, is_flattened=True)
