"""The texts that some documents cite, each once and in the order of authority: what a 別紙 prints."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

from legal.address import ClauseAddress, StatuteAddress
from legal.layout.blocks import Block, BlockKind, Position
from legal.layout.spans import MarkedText
from legal.numbering import sort_key
from legal.text.periods import When
from research.addresses import Found, FoundClause, FoundDocument, FoundStatute
from research.checking.models import Checked, Status
from research.errors import Refusal
from research.mirror import Mirror
from research.provenance import Notice, NoticeKind
from research.reading.read import Origin, Reading, origin_of, read

_GROUPS = {"Constitution": "憲法", "Act": "法律", "CabinetOrder": "政令", "ImperialOrder": "政令"}
_ORDER = ("憲法", "法律", "政令", "省令等")
_LONGEST_WHOLE = 3000  # characters. A longer 項, such as a list of definitions, keeps only the cited 号


@dataclass(frozen=True)
class CitedText:
    found: Found
    group: str  # 法律, 政令, 通達 …
    title: str
    origin: Origin
    blocks: list[Block]  # none for a whole law, a Q&A or a ruling, which are only named
    remarks: list[str]
    notices: list[Notice]


class _Unit(NamedTuple):
    """A 項 or a clause; or a 条 or a document, if that is cited whole."""

    cite: str
    when: When
    article: str  # the cite of the 条 that it is in


def cited_texts(
    mirror: Mirror, cited: Iterable[tuple[Checked, When]]
) -> tuple[list[CitedText], list[Checked]]:
    """Also gives the citations that have no text to print."""
    units: dict[_Unit, list[Checked]] = {}
    left_out = []
    for checked, when in cited:
        if unit := _unit_of(checked, when):
            units.setdefault(unit, []).append(checked)
        else:
            left_out.append(checked)
    texts: dict[tuple[str, ...], CitedText] = {}
    for unit, citations in units.items():
        if unit.cite != unit.article and unit._replace(cite=unit.article) in units:
            continue
        found = citations[0].found
        try:
            if isinstance(found, FoundDocument):
                text = _named(mirror, found, citations[0])
            else:
                text = _text_of(read(mirror, unit.cite, unit.when), citations)
        except Refusal:
            left_out += citations
            continue
        texts.setdefault((text.found.cite, *(each.plain for each in text.blocks)), text)
    laws = list(dict.fromkeys(_work_of(each.found) for each in texts.values()))
    return sorted(texts.values(), key=lambda each: _rank(each, laws.index(_work_of(each.found)))), left_out


def _unit_of(checked: Checked, when: When) -> _Unit | None:
    found, address = checked.found, checked.address
    when = date.fromisoformat(checked.judged_on) if checked.judged_on else when
    if isinstance(found, FoundStatute):
        paragraph = found.address._replace(item="", subitem="")
        return _Unit(paragraph.cite, when, paragraph.whole.cite)
    if isinstance(found, FoundClause):
        cite = replace(found.address, subdivision="").cite
    elif found:
        cite = found.cite
    elif checked.status is Status.FOUND and isinstance(address, StatuteAddress | ClauseAddress):
        cite = address.cite
    else:
        return None
    return _Unit(cite, when, cite)


def _text_of(reading: Reading, citations: list[Checked]) -> CitedText:
    found, blocks, governs = reading.found, reading.blocks, reading.governs
    if isinstance(found, FoundStatute):
        group = _GROUPS.get(found.edition.law.law_type.partition(",")[0], _ORDER[-1])
        cited = [each.found.position for each in citations if isinstance(each.found, FoundStatute)]
        if (
            cited
            and all(each.item for each in cited)
            and sum(len(each.plain) for each in blocks) > _LONGEST_WHOLE
        ):
            blocks = list(_only_items(blocks, [Position(item=each.item) for each in cited]))
    else:
        assert isinstance(found, FoundClause)
        group = found.address.tsutatsu.source.group
    remarks = [f"適用：{governs.applies}"] if governs and governs.applies else []
    notices = [each for each in reading.notices if _bears_on_the_words(each, reading)]
    return CitedText(found, group, reading.title, reading.origin, blocks, remarks, notices)


def _bears_on_the_words(notice: Notice, reading: Reading) -> bool:
    """The others are for whoever drafts the opinion."""
    if (
        notice.kind is NoticeKind.NOT_HELD
    ):  # the period's own text, or else only an order that it delegates to
        return bool(reading.governs and not reading.governs.certain)
    if notice.kind is NoticeKind.PENDING:
        return not reading.period
    return notice.kind is not NoticeKind.OVERRIDDEN


def _named(mirror: Mirror, found: FoundDocument, checked: Checked) -> CitedText:
    document = found.document
    title = document.title if "://" in found.cite else f"{found.cite}　{document.title}"
    group, origin = document.doc_type.source.group, origin_of(found)
    return CitedText(found, group, title, origin, [], ["本文は出典を参照"], checked.grave_notices)


def _only_items(blocks: list[Block], items: list[Position]) -> Iterator[Block]:
    was_kept = True
    for block in blocks:
        is_kept = not block.position.item or any(each.holds(block.position) for each in items)
        if is_kept or was_kept:
            yield block if is_kept else Block(BlockKind.TEXT, MarkedText("（略）"), depth=1)
        was_kept = is_kept


def _work_of(found: Found) -> str:
    if isinstance(found, FoundStatute):
        return found.edition.law.law_id
    return found.address.tsutatsu.title if isinstance(found, FoundClause) else found.cite


def _rank(text: CitedText, first_cited: int) -> tuple[int, ...]:
    """Laws of one rank stand in the order in which they are first cited, and their provisions in their own."""
    found = text.found
    if isinstance(found, FoundStatute):
        position = found.provision.position if found.provision else -1
        paragraph = sort_key(found.address.paragraph)
        return 0, _ORDER.index(text.group), first_cited, position, *paragraph
    if isinstance(found, FoundClause):
        numbers = map(int, re.findall(r"\d+", found.address.number))
        return 1, found.address.tsutatsu.source.rank, first_cited, *numbers
    return 1, found.document.doc_type.source.rank, first_cited
