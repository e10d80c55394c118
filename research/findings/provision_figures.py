"""The figures and dates in one text of a provision, each with where it stands."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache, lru_cache
from itertools import count

from legal.findings.statements import Statement, statements_in
from legal.findings.values import DateUnit, are_alike
from legal.layout.blocks import Block, Position
from legal.layout.tables import column_titles, rows_of
from legal.text.figures import Unit
from legal.text.numerals import parse_number
from legal.text.patterns import KANJI_NUMBER, KANJI_NUMERALS, compiled
from legal.text.sentences import without_asides
from research.findings.texts import ComparedText
from research.findings.wordings import CitedWording, WordingBlock

_OWN_PARAGRAPH = compiled(
    f"(?<![条号の])(?<!条の[{KANJI_NUMERALS}])第({KANJI_NUMBER})項|([前次])(?:各|[二三])?項"
)
_BORROWS = compiled(
    "みなして|準用する|読み替え|とあるのは|の規定を適用する|の規定の適用については|にかかわらず"
)
_OPENS_BY_NAMING = 30
_WIDE = 4  # cells
# A quick screen, so that a provision with no figure of a unit need not be read for its figures.
_DIGIT = f"[0-9０-９{KANJI_NUMERALS}万億]"
_UNIT_SIGNS: dict[Unit | DateUnit, str] = {
    Unit.YEN: "円",
    Unit.RATE: f"分の{_DIGIT}|パーセント|{_DIGIT} ?[割%％/]",
    Unit.AGE: "[歳才]",
    Unit.AREA: "平方メートル|㎡|m[2²]",
    Unit.PEOPLE: f"{_DIGIT}人",
    DateUnit.DATE: f"年 ?{_DIGIT}+ ?月",
    DateUnit.DEADLINE: f"月の?(?:末|{_DIGIT}+日)",
}
_ANY = f"{_DIGIT} ?[かカヵケヶ箇]?[年月日週時倍]"
_ANY_FIGURE = compiled("|".join((_ANY, *_UNIT_SIGNS.values())))


class FigurePlace(Enum):
    """Where a figure stands, seen from the citation."""

    CITED = auto()
    LINKED = auto()  # in a 項 that the cited one borrows, or that builds on it
    BESIDE = auto()  # in another 項 or 号
    ORDER = auto()  # in an order that it delegates to
    OVERRIDING = auto()


@dataclass(frozen=True, eq=False)
class ProvisionFigure:
    statement: Statement
    passage: WordingBlock
    text: ComparedText
    standing: FigurePlace
    order: int  # among those of its unit


def figures_of(
    text: ComparedText, unit: Unit | DateUnit, *, only_cited: bool = False
) -> Iterator[ProvisionFigure]:
    """Those that could be written in that unit."""
    cited, sign = text.position, re.compile(_UNIT_SIGNS.get(unit, _ANY))
    orders = count()
    for line, topic in _lines_with_topics(text.wording):
        is_cited = cited.holds(line.position) or line.position.holds(cited)
        if (only_cited and not is_cited) or not sign.search(line.text):
            continue
        standing = FigurePlace.CITED
        if not is_cited:
            is_linked = line.position.paragraph in _linked_paragraphs(text.wording, cited)
            standing = FigurePlace.LINKED if is_linked else FigurePlace.BESIDE
        for statement in _statements_in(line.text, text.is_statute, topic):
            if are_alike(statement.unit, unit):
                yield ProvisionFigure(statement, line, text, standing, next(orders))


@lru_cache(maxsize=8192)
def _statements_in(text: str, is_statute: bool, topic: str) -> tuple[Statement, ...]:
    """Kept between checks, since most lines of a provision are the same in all its texts."""
    return tuple(statements_in(text, is_statute=is_statute, topic=topic))


@lru_cache(maxsize=512)
def _lines_with_topics(wording: CitedWording) -> list[tuple[WordingBlock, str]]:
    """Those that may have a figure. A 号 or a table takes its topic from the sentence that leads up to it."""
    lines = []
    leads: dict[Position, WordingBlock] = {}

    @cache
    def lead_at(passage: WordingBlock | None) -> str:
        return without_asides(passage.text) if passage else ""

    for passage in wording.passages:
        position = passage.position
        is_below = position.item or position.subitem or passage.table
        if _ANY_FIGURE.search(passage.text):
            lead = lead_at(leads.get(Position(position.paragraph))) if is_below else ""
            above = (
                lead_at(leads.get(position._replace(subitem="")))
                if position.item and position.subitem
                else ""
            )
            topic = f"{lead[:50]}、{lead[50:][-50:]}、{above[:30]}、{wording.caption}"
            rows = _lines_of(passage.table) if passage.table else [(passage, "")]
            lines += [(line, topic + heads) for line, heads in rows]
        if not (position.subitem or passage.table):
            leads[position] = passage
    return lines


def _lines_of(table: Block) -> Iterator[tuple[WordingBlock, str]]:
    """Each row with the words that head it. A cell of several lines, as in the 印紙税法, is read line by line."""
    # A 別表's table bears the number of the note before it, which is none of its rows'.
    position = table.position if table.position.paragraph else Position()
    titles = column_titles(table)
    for row in rows_of(table):
        own = [each for each in row.cells if "\n" not in each]
        heads = "、".join(
            without_asides(each)[:40] for each in row.path[: max(2, len(row.path) - len(row.cells))]
        )
        if len(own) == len(row.cells) < _WIDE:
            yield WordingBlock("　".join(own), position, table), f"、{'、'.join(titles)}、{heads}"
            continue
        number = f"第{row.path[0]}号文書" if parse_number(row.path[0]) else ""
        for cell in row.cells:
            # The last column of the 印紙税法 is told from the one before by its title alone.
            above = title = titles[-1] if titles and cell is row.cells[-1] and len(row.cells) > 3 else ""
            for line in cell.split("\n"):
                yield WordingBlock(line, position, table), f"、{number}、{heads}、{above}"
                above = f"{title}、{line[:40]}" if line[:1].isdecimal() else above


@lru_cache(maxsize=512)
def _linked_paragraphs(wording: CitedWording, cited: Position) -> set[str]:
    """The 項 whose rule the cited one borrows, and those that open by naming it or rewrite it."""
    linked = set()
    for passage in wording.passages if cited.paragraph else ():
        own = passage.position.paragraph
        if passage.position.item or not own.isdecimal():
            continue
        text = without_asides(passage.text)
        names = text if _BORROWS.search(text) else text[:_OPENS_BY_NAMING]
        named = {
            str(parse_number(match[1]) if match[1] else int(own) + (1 if match[2] == "次" else -1))
            for match in _OWN_PARAGRAPH.finditer(names)
            if names is text or not re.search("条|に規定する[^、]*が、", names[: match.start()])
        }
        if own == cited.paragraph:
            linked |= named
        elif cited.paragraph in named or text.startswith("この条において"):
            linked.add(own)
    return linked - {cited.paragraph}
