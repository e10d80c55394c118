"""Guidance as blocks. The store keeps it as lines, with a table as rows between bars."""

import re
from collections.abc import Iterator
from itertools import groupby

from legal.guidance.documents import Clause
from legal.layout.blocks import Block, BlockKind, Position, TableCell
from legal.layout.spans import MarkedText
from legal.text.folding import fold_width
from legal.text.patterns import IROHA_LETTERS

_BAR = re.compile(r"(?<!\\)\|")
_HEADING = re.compile("【[^【】]{1,30}】")
_NOTE = re.compile(r"\s*[(（]注")
# (4), then イ below it, then (イ)
_MARKERS = tuple(
    re.compile(pattern)
    for pattern in (
        r"[(（]\s*([0-9]{1,2})\s*[)）](?:の([0-9]))?",
        rf"([{IROHA_LETTERS}])\s",
        f"[(（]([{IROHA_LETTERS}])[)）]",
    )
)


def blocks_of_prose(text: str, depth: int = 0, position: Position | None = None) -> Iterator[Block]:
    position = position or Position()
    for is_table, lines in groupby(
        text.split("\n"), lambda line: line.startswith("| ") and line.endswith("|")
    ):
        if is_table:
            yield Block(BlockKind.TABLE, depth=depth, position=position, rows=_rows(list(lines)))
            continue
        for line in filter(str.strip, lines):
            kind = BlockKind.HEADING if _HEADING.fullmatch(line) else BlockKind.TEXT
            yield Block(kind, MarkedText(line), "", depth, position)


def _rows(lines: list[str]) -> tuple[tuple[TableCell, ...], ...]:
    grid = [[text.strip() for text in _BAR.split(line)[1:-1]] for line in lines]
    is_rule = [set(texts) == {"---"} for texts in grid]
    return tuple(
        tuple(
            TableCell(
                MarkedText(text.replace("\\|", "|").replace("<br>", "\n")),
                is_header=any(is_rule[at + 1 : at + 2]),
            )
            for text in texts
        )
        for at, texts in enumerate(grid)
        if any(texts) and not is_rule[at]
    )


def blocks_of_clause(clause: Clause) -> list[Block]:
    """Each block's `position.subitem` is its subdivision, such as (4)イ."""
    blocks: list[Block] = []
    markers = ["", "", ""]
    in_note = False
    for paragraph in clause.paragraphs:
        text, indent = paragraph["text"], paragraph["indent"]
        in_note = in_note or bool(_NOTE.match(text))
        level, marker = _marker_of(fold_width(text).lstrip())
        # A note has a (1) and an イ of its own; the clause's list goes on where its next number comes.
        if marker and (not in_note or _follows(markers[level], marker)):
            markers[level:] = [marker, "", ""][: 3 - level]
            in_note = False
        elif indent <= 1 and not in_note and not text.startswith("|"):
            markers = ["", "", ""]
        blocks += blocks_of_prose(text, max(0, indent - 1), Position(subitem="".join(markers)))
    return blocks


def _marker_of(text: str) -> tuple[int, str]:
    for level, pattern in enumerate(_MARKERS):
        if match := pattern.match(text):
            branch = f"の{match[2]}" if level == 0 and match[2] else ""
            return level, match[1] if level == 1 else f"({match[1]}){branch}"
    return 0, ""


def _follows(before: str, marker: str) -> bool:
    def count(written: str) -> int:
        inner = written.partition(")")[0].strip("(")
        return int(inner) if inner.isdecimal() else IROHA_LETTERS.index(inner) + 1

    return bool(before) and count(marker) == count(before) + 1
