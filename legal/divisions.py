"""The 編, 章, 節, 款 and 目 of a 本則, each with those above it."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import TypeVar

from legal import numbering
from legal.law_tree import DIVISION_UNITS, Division

Chain = tuple[Division, ...]  # from the top division down
Member = TypeVar("Member")
_ANCHOR_LEVELS = {"Part": "Pa", "Chapter": "Ch", "Section": "Se", "Subsection": "Ss", "Division": "Di"}


def chains_under(parent: Division, above: Chain = ()) -> Iterator[Chain]:
    for child in parent.children:
        yield (*above, child)
        yield from chains_under(child, (*above, child))


def chain_holding(main: Division, position: int) -> Chain:
    """The divisions around the provision at that position."""
    child = next((each for each in main.children if each.start <= position < each.end), None)
    return (child, *chain_holding(child, position)) if child else ()


def chains_numbered(main: Division, numbers: dict[str, str]) -> list[Chain]:
    """`numbers` are canonical, by tag, from the top down. Levels above the last may be left out."""
    return [
        chain
        for chain in chains_under(main)
        if chain[-1].tag == list(numbers)[-1]
        and all(
            any(each.tag == tag and numbering.covers(each.num, num) for each in chain)
            for tag, num in numbers.items()
        )
    ]


def chains_labelled(main: Division, label: str) -> list[Chain]:
    """By a label such as 第3編第5章."""
    tags = {unit: tag for tag, unit in DIVISION_UNITS.items()}
    numbers = {tags[unit]: num for unit, num in numbering.parse_divisions(label)}
    found = chains_numbered(main, numbers) if numbers else []
    return [chain for chain in found if len(chain) == len(numbers)] or found


def label_of(chain: Chain) -> str:
    return "".join(numbering.label(each.num.partition(":")[0], DIVISION_UNITS[each.tag]) for each in chain)


def path_of(chain: Chain) -> str:
    """As the tools give it: Part3/Chapter5."""
    return "/".join(f"{each.tag}{each.num}" for each in chain)


def members_of(division: Division, provisions: Sequence[Member]) -> Iterator[Division | Member]:
    """Its own provisions and its subdivisions, in document order."""
    position = division.start
    for child in division.children:
        yield from provisions[position : child.start]
        yield child
        position = child.end
    yield from provisions[position : division.end]


def titles_opening_at(division: Division, position: int) -> Iterator[str]:
    """Of the subdivisions that begin at this provision."""
    for child in division.children:
        if child.start == position:
            yield child.title
        if child.start <= position <= child.end:
            yield from titles_opening_at(child, position)


def egov_anchor(chain: Chain, article: str = "") -> str:
    """Of a division or a 条 of a 本則, on e-Gov's page: Mp-Pa_2-Ch_1-At_22.

    The anchor of a run of deleted numbers (`4:6`) is not known, so the path stops above one.
    """
    steps = [f"{_ANCHOR_LEVELS[each.tag]}_{each.num}" for each in chain] + (
        [f"At_{article}"] if article else []
    )
    known = list(takewhile(lambda step: ":" not in step, steps))
    return "-".join(["Mp", *known]) if known else ""
