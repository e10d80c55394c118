"""読替え: which words a provision has read as which others, and where. From prose and from tables."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from legal.citations.models import StatuteCitation, Why
from legal.citations.statute import Passage
from legal.law_tree import Element, text_of
from legal.text.patterns import JOINT, compiled
from legal.tracing.frames import SentenceFrame, frames_of, outer_frame

_MAY_REWORD = compiled("とあ")
_QUOTE = compiled("「＊*」")
_MORE_QUOTES = f"(?:＿*(?:、|{JOINT}){{1,2}}「＊*」)*"
_READ_AS = compiled(f"{_MORE_QUOTES}＿*とあ(?:り|るの?[はを])")
_INSTEAD = compiled("＿*とあるの?[はを]、?(?:それぞれ、?)?")
_REPLACEMENTS = compiled(f"「＊*」{_MORE_QUOTES}")
_WITHIN = compiled("(?P<detail>[^、。「§]*?)中[、の]?＿*$")
_SUBJECT = compiled("の規定＿*(?:の適用|を適用|の準用|を準用|は|中|による|により)|を準用")
_REWORDING_TABLE = compiled("字句|読替え|規定中[^。]{0,40}欄に掲げる")
_COLUMN_NAME = compiled("(?:読み替え|読替え)[^。「]{0,40}(?:字句|語句|規定)|[上中下]欄|第.欄")
_FOR_ANOTHER_CASE = compiled("[とに]、?(?:それぞれ)?読み替える|読替え")
_FOR_ITS_OWN_CASE = compiled("の適用については|を適用する場合")
_TO_ANOTHER_CASE = compiled("準用(?:する(?:。|場合)|し、|について)")


class Rewording(NamedTuple):
    within: tuple[StatuteCitation, ...]  # where the words stand; empty if the text does not say
    old: str
    new: str | None  # None where it depends on the case
    passage: Passage  # the sentence or cell that cites `within`
    adapts: bool  # it fits a provision to a 準用, and so leaves the provision's own cases alone
    detail: str = ""  # の見出し, の表第一号の項, or the case that a row is for
    rows: tuple[str, ...] = ()  # the 号 of a table that it is confined to

    @property
    def cited_in(self) -> str:
        return self.passage.text

    @property
    def asides(self) -> list[StatuteCitation]:
        return [each for each in self.passage.citations if each.written.bracket]


def rewordings_in(passages: Sequence[Passage]) -> list[Rewording]:
    found: list[Rewording] = []
    lead, last_table = None, None
    for passage in passages:
        if passage.element.tag != "TableColumn":
            lead = passage
            if "」" in passage.text and "」とあ" in passage.text:
                found += _in_prose(passage)
        elif lead and (table := next(passage.element.iterancestors("Table"))) is not last_table:
            if _REWORDING_TABLE.search(lead.text):
                found += _in_table(table, lead, {each.element: each for each in passages})
            last_table = table
    return found


def _adapts(text: str) -> bool:
    if not _FOR_ANOTHER_CASE.search(text):
        return "準用する。" in text
    return bool(_TO_ANOTHER_CASE.search(text)) or not _FOR_ITS_OWN_CASE.search(text)


def _in_prose(passage: Passage) -> Iterator[Rewording]:
    adapts = _adapts(passage.text)
    for frame in frames_of(passage.text, passage.citations, _MAY_REWORD):
        if "」とあ" in frame.masked:
            for where, old, new in _pairs(frame, passage.text):
                yield Rewording(where.within, old, new, passage, adapts, where.detail, where.rows)


class _Where(NamedTuple):
    within: tuple[StatuteCitation, ...] = ()
    detail: str = ""
    rows: tuple[str, ...] = ()


def _pairs(frame: SentenceFrame, text: str) -> Iterator[tuple[_Where, str, str | None]]:
    def words(quote: re.Match[str]) -> str:
        return text[frame.offset + quote.start() + 1 : frame.offset + quote.end() - 1]

    masked_text, done, where = frame.masked, 0, _Where()
    waiting: list[tuple[_Where, str]] = []
    shared: tuple[StatuteCitation, ...] = ()  # by the last 「…」とあり、及び「…」とあるのは
    for quote in _QUOTE.finditer(masked_text):
        if quote.start() < done or not _READ_AS.match(masked_text, quote.end()):
            continue
        gap = masked_text[done : quote.start()]
        if named := _named_before(frame, done, quote.start()):
            where = named
            if not named.within and named.rows:  # 同表の第三号
                where = named._replace(within=_last_with_a_table(frame, quote.start()))
        elif gap == "と、これらの規定中" and len(shared) > 1:
            where = _Where(shared)
        elif not where.within or "これらの規定" in gap or "。" in gap:
            where = _Where(_subjects(frame, quote.start()))
        waiting.append((where, words(quote)))
        done = quote.end()
        if instead := _INSTEAD.match(masked_text, done):
            replacements = _REPLACEMENTS.match(masked_text, instead.end())
            done = replacements.end() if replacements else instead.end()
            news = [words(each) for each in _QUOTE.finditer(masked_text, instead.end(), done)]
            for order, (place, old) in enumerate(waiting):
                is_paired = len(news) == len(waiting)
                yield place, old, news[order] if is_paired else news[0] if len(news) == 1 else None
            shared = tuple(dict.fromkeys(each for place, _ in waiting for each in place.within))
            waiting = []


def _named_before(frame: SentenceFrame, start: int, end: int) -> _Where | None:
    """The provisions cited just before a quotation, as in 第一条及び第二条の見出し中「…」."""
    last = next((each for each in reversed(frame.lists) if start <= each.start and each.end <= end), None)
    if not last:
        return None
    match = _WITHIN.fullmatch(frame.masked, last.end, end)
    if (not match and last.end < end) or (match and "これらの規定" in match["detail"]):
        return None
    detail = match["detail"].replace("＿", "").removeprefix("の規定") if match else ""
    return _Where(_meant(frame, last.citations), detail, _rows(last.citations))


def _last_with_a_table(frame: SentenceFrame, end: int) -> tuple[StatuteCitation, ...]:
    for each in reversed(frame.lists):
        has_table = each.end <= end and "の表" in frame.masked[each.start : each.end + len("の表")]
        if has_table and (meant := _meant(frame, each.citations)):
            return meant[-1:]
    return _subjects(frame, end)


def _rows(citations: list[StatuteCitation]) -> tuple[str, ...]:
    in_table = (
        each for each in citations if each.why is Why.TABLE_ROW or (each.place and each.place.appendix)
    )
    return tuple(each.written.numbers.item for each in in_table if each.written.numbers.item)


def _subjects(frame: SentenceFrame, end: int) -> tuple[StatuteCitation, ...]:
    """What これらの規定 means: the provisions that the sentence, or else an earlier one, is about."""
    named = [each for each in frame.lists if each.end <= end and _SUBJECT.match(frame.masked, each.end)]
    applied = [each for each in named if not frame.masked.startswith("の規定によ", each.end)] or named
    sentence = frame.masked.rfind("。", 0, end)
    near = [each for each in applied if each.start > sentence] or applied
    for_rewording = [
        each for each in near if frame.masked.startswith(("の規定の適用につ", "の規定中"), each.end)
    ]
    return _meant(frame, [cited for each in for_rewording[-1:] or near for cited in each.citations])


def _meant(frame: SentenceFrame, citations: list[StatuteCitation]) -> tuple[StatuteCitation, ...]:
    return tuple(
        each for each in citations if each.why is not Why.TABLE_ROW and not frame.is_only_a_route(each)
    )


def _in_table(table: Element, lead: Passage, cells: dict[Element, Passage]) -> Iterator[Rewording]:
    """Each row is a provision, words in it, and the words to read for them. A blank cell is as the one above."""
    adapts = _adapts(lead.text)
    within: tuple[StatuteCitation, ...] = ()
    rows: tuple[str, ...] = ()
    head, case, new = lead, "", ""
    for row in table.iterchildren("TableRow"):
        texts = [text_of(cell).strip() for cell in row]
        if len(texts) < 2 or all(_COLUMN_NAME.fullmatch(text) for text in texts[-2:]):
            continue
        heads = [cells[cell] for cell in row[:-2] if cell in cells and cells[cell].text.strip()]
        if heads:
            head = heads[-1]
            frame = outer_frame(head.text, head.citations)
            named = [cited for each in frame.lists for cited in each.citations]
            within, rows = _meant(frame, named), _rows(named)
            case = heads[0].text if len(heads) > 1 else ""
            if "見出し" in head.text:
                case = "の見出し"
        elif not within and len(texts) == 2:
            frame = outer_frame(lead.text, lead.citations)
            within = _subjects(frame, len(lead.text))
        new = texts[-1] or new
        if texts[-2]:
            yield Rewording(within, texts[-2], new, head, adapts, case, rows)
