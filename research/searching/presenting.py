"""Step three of a search: one page of hits, each with the part of its text that fits and that part's address."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from lxml import etree

from legal.address import ClauseAddress, DocumentAddress, StatuteAddress
from legal.guidance.cases import CaseFacts
from legal.guidance.documents import SECTION_NAMES
from legal.law_tree import Element, ProvisionKind, parse_xml, text_of
from legal.layout.blocks import Position, blocks_of
from legal.layout.spans import MarkedText
from legal.layout.tables import HeadedRow, rows_of
from legal.search.glossary import Gloss
from legal.search.query import Term
from legal.search.snippets import Marker, excerpt_around
from legal.text.messages import clipped, worded
from legal.text.patterns import compiled
from legal.text.sentences import blanked, brackets_of
from legal.topics import Topic
from legal.units import unit_number, units
from research.addresses import FoundStatute
from research.documents import document_address
from research.locating import Locator
from research.provenance import Notice
from research.searching.fusing import Candidates, FusedOrder
from store.cases import case_of
from store.clauses import HeldClause, clause_by_key
from store.documents import HeldDocument, document_by_key
from store.laws import Law
from store.reader import Reader
from store.search.guidance import PassageMatch, admitted, one_of_each, passage_text
from store.search.plain_text import body_text, searchable_text
from store.search.provisions import InPlace, in_place

SNIPPET_WIDTH = 130
_DEFINES = compiled("定義|用語の意義")
_OPENING, _MOST_READ, _LARGEST_TABLE = 6_000, 150_000, 1_500_000  # bytes
_LONGEST_CELL, _MOST_ROWS = 60, 20
_EXCEPTED = compiled("除く。?$")
_MOST_TERMS_TO_DROP_FROM = 6  # each costs a search
_APPROXIMATE = "すべての語を含むものは無かったため、語の一部が合うものを挙げています"
_NO_TOPIC = "よく合うトピックはありません"
_NOTHING = "該当するものはありません。法令の用語に言い換えるか、語を減らしてください"


@dataclass(frozen=True)
class ProvisionHit:
    address: StatuteAddress  # down to the 号, for a hit in a list of definitions
    law: Law
    caption: str
    snippet: MarkedText
    rows: Sequence[MarkedText] = ()  # of a table: all that fit equally, each with the headings that span it
    caution: str | None = None
    row_places: Sequence[tuple[int, int]] = ()  # of those rows: which table of the cited part, and which row

    @property
    def row(self) -> MarkedText | None:
        """None when several fit, since any one of them would pass for the answer."""
        return self.rows[0] if len(self.rows) == 1 else None

    @property
    def cite(self) -> str:
        return self.address.cite


@dataclass(frozen=True)
class GuidanceHit:
    document: HeldDocument
    clause: HeldClause | None
    address: ClauseAddress | DocumentAddress
    snippet: MarkedText
    match: PassageMatch
    case: CaseFacts | None

    @property
    def section(self) -> str:
        """Whose words the snippet is, in a judgment."""
        return SECTION_NAMES.get(self.match.section_kind, "")

    @property
    def cite(self) -> str:
        return self.address.cite

    @property
    def title(self) -> str:
        return (self.clause.clause.title if self.clause else "") or self.document.title

    @property
    def is_withdrawn(self) -> bool:
        return self.document.is_withdrawn or bool(self.clause and self.clause.tsutatsu.abolished)


@dataclass(frozen=True)
class SearchResults:
    provisions: list[ProvisionHit]
    guidance: list[GuidanceHit]
    length: int  # of the longer list, over all its pages
    notices: list[Notice]  # above all, where it could not look
    notes: list[str]  # how the query was read
    cite: str | None = None  # when the query is the citation of one thing, and nothing else
    topics: Sequence[Topic] = ()  # that fit it well, best first


class _Excerpt(NamedTuple):
    text: str
    position: Position | None = None
    rows: Sequence[str] = ()
    row_places: Sequence[tuple[int, int]] = ()


def present(locator: Locator, candidates: Candidates, order: FusedOrder, page: slice) -> SearchResults:
    """What the query cites comes first."""
    store, start, end = locator.reader, page.start, page.stop
    scope, cited, marker = candidates.scope, candidates.cited, candidates.marker
    first = cited.statutes if scope.has_statutes else []
    shown_first = {each.provision.id for each in first if each.provision}
    provisions = [key for key in order.provisions if key not in shown_first] if scope.has_statutes else []
    passages = one_of_each([*_leading(store, candidates, order), *order.passages])
    places = in_place(store, provisions[max(0, start - len(first)) : max(0, end - len(first))], scope.day)
    length = max(len(first) + len(provisions), len(passages))
    notes = glossary_notes(candidates.glosses)
    if candidates.is_approximate or not length:
        notes.append(_APPROXIMATE if length else _NOTHING)
    if (nearest := candidates.topics.nearest) is not None and candidates.is_about_tax and length:
        names = "".join(f"「{each.name}」" for each in nearest)
        notes.append(f"{_NO_TOPIC}。近い税務の用語は{names}です" if names else _NO_TOPIC)
    return SearchResults(
        provisions=[
            *map(cited_hit, first[start:end]),
            *(provision_hit(locator, each, marker) for each in places),
        ],
        guidance=[hit_of(store, match, _snippet(store, match, marker)) for match in passages[start:end]],
        length=length,
        notices=[*cited.notices, *scope.notices],
        notes=notes,
        cite=candidates.cite,
        topics=candidates.topics.fitting if not start else (),
    )


def _leading(store: Reader, candidates: Candidates, order: FusedOrder) -> list[PassageMatch]:
    """The documents that the query cites, then those that cite its judgment and hold its other words, if any."""
    scope, cited = candidates.scope, candidates.cited
    citing = {match.document for match in cited.mentions}
    holding = [match for match in order.passages if match.document in citing]
    leading = [*cited.passages, *(holding or cited.mentions)]
    return admitted(store, [match for match in leading if match.doc_type in scope.doc_types], scope.only)


def _snippet(store: Reader, match: PassageMatch, marker: Marker) -> MarkedText:
    text = passage_text(store, match.passage)
    if match.mention:
        return excerpt_around(text, *match.mention, SNIPPET_WIDTH)
    return marker.densest(text, SNIPPET_WIDTH)


def hit_of(store: Reader, match: PassageMatch, snippet: MarkedText) -> GuidanceHit:
    document = document_by_key(store, match.document)
    held = clause_by_key(store, match.clause) if match.clause else None
    address = ClauseAddress(held.tsutatsu, held.clause.number) if held else document_address(store, document)
    return GuidanceHit(document, held, address, snippet, match, case_of(store, document))


def cited_hit(found: FoundStatute) -> ProvisionHit:
    edition = found.edition
    heading = found.chain[-1].title if found.chain else ""
    caption = found.provision.caption if found.provision else heading
    snippet = MarkedText(edition.law.law_num) if found.element is None else _opening_of(found.element)
    law, day = edition.law, edition.day
    repeal = (
        worded("{}は {} に廃止されています", law.title, law.repealed_on) if law.is_repealed(day) else None
    )
    return ProvisionHit(found.address, law, caption, snippet, caution=repeal or law.lasting_effect_note(day))


def provision_hit(locator: Locator, place: InPlace, marker: Marker) -> ProvisionHit:
    edition, provision = place.edition, place.provision
    excerpt = _excerpt(place, marker)
    return ProvisionHit(
        locator.address_of(edition, provision, excerpt.position),
        edition.law,
        provision.caption,
        marker.densest(excerpt.text, SNIPPET_WIDTH),
        [marker.densest(row, len(row)) for row in excerpt.rows],
        edition.law.lasting_effect_note(locator.day),
        excerpt.row_places,
    )


def _opening_of(element: Element) -> MarkedText:
    """For what was cited, where no word was searched for."""
    return Marker({}).densest(body_text(etree.tostring(element, encoding="utf-8"), _OPENING), SNIPPET_WIDTH)


def _excerpt(place: InPlace, marker: Marker) -> _Excerpt:
    provision, xml = place.provision, place.xml
    is_subject = provision.kind is ProvisionKind.ARTICLE and marker.finds(provision.caption)
    excerpt = None
    if _DEFINES.search(provision.caption) or (not provision.caption and "用語の意義は".encode() in xml):
        excerpt = _definition(parse_xml(xml), marker)
    elif not is_subject and b"<TableRow" in xml and len(xml) <= _LARGEST_TABLE:
        # What the title says holds for every row, and would pick the row of column titles.
        excerpt = _table_row(parse_xml(xml), marker.without(place.edition.title + provision.caption))
    return excerpt or _Excerpt(body_text(xml, _OPENING if is_subject else _MOST_READ))


def _definition(article: Element, marker: Marker) -> _Excerpt | None:
    """The 号 or 項 that defines the word, rather than one that only uses it."""
    parts: list[tuple[Position, Element]] = []
    for order, paragraph in enumerate(units(article, "Paragraph"), start=1):
        number = unit_number(paragraph, order)
        parts += [(Position(number), sentence) for sentence in paragraph.findall("ParagraphSentence")]
        parts += [
            (Position(number, unit_number(item, place)), item)
            for place, item in enumerate(units(paragraph, "Item"), start=1)
        ]
    fits = [_fit(part, marker) for _, part in parts]
    if not any(fits):
        return None
    position, part = parts[fits.index(max(fits))]
    return _Excerpt(searchable_text(etree.tostring(part, encoding="utf-8")), position)


def _fit(part: Element, marker: Marker) -> float:
    text = etree.tostring(part, method="text", encoding="unicode")
    if not (weight := marker.weigh(text)):
        return 0
    quoted = re.search("「([^」]+)」とは", text)
    word = text_of(part.find("ItemSentence/Column")) or (quoted[1] if quoted else "")
    if marker.finds(word):
        weight += 2 * marker.weigh(word) * marker.share_of(word)
    return weight / (1 + len(text) / 5000)


def _table_row(provision: Element, marker: Marker) -> _Excerpt | None:
    """None if the words fit better outside the tables."""
    outside, fits, blocks = 0.0, [], blocks_of(provision)
    for block in blocks:
        outside = max(outside, marker.weigh(block.text.text))
        rows = rows_of(block) if block.rows and marker.finds(block.plain) else []
        fits += [(marker.weigh(_without_exceptions("　".join(row.path))), row, block) for row in rows]
    most = max((fit for fit, _, _ in fits), default=0)
    if not most or most < outside:
        return None
    best = [(row, block) for fit, row, block in fits if fit == most]
    # A heading fits as well as the rows under it, and they have the values.
    valued = [row for row, _ in best if not any(_is_above(row, other) for other, _ in best[: 4 * _MOST_ROWS])]
    paths = [" › ".join(map(_shortened, row.path)) for row in valued[:_MOST_ROWS]]
    if len(valued) > _MOST_ROWS:
        paths.append(f"ほか {len(valued) - _MOST_ROWS} 行")
    text = "　".join(valued[0].cells) if len(valued) == 1 else f"該当する行が {len(valued)} 行あります"
    part = Position(best[0][1].position.paragraph)
    tables = [block for block in blocks if block.rows and part.holds(block.position)]
    places = [
        (order, row.order)
        for order, table in enumerate(tables)
        for row, block in best
        if block is table and any(row is each for each in valued[:_MOST_ROWS])
    ]
    return _Excerpt(text, part, paths, places)


def _is_above(heading: HeadedRow, row: HeadedRow) -> bool:
    return len(heading.path) < len(row.path) and row.path[: len(heading.path)] == heading.path


def _without_exceptions(text: str) -> str:
    """パーソナルコンピュータ（サーバー用のものを除く。） is the one row that is not about サーバー."""
    asides = (each for each in brackets_of(text) if _EXCEPTED.search(text, each.start, each.end - 1))
    return blanked(text, ((each.start, each.end) for each in asides), " ")


def _shortened(cell: str) -> str:
    return clipped(" ".join(cell.split()), _LONGEST_CELL)


class Relaxation(NamedTuple):
    dropped: str  # a term as typed
    hits: int


def relaxations(terms: list[Term], count: Callable[[list[Term]], int]) -> list[Relaxation]:
    """For a search with no hits: those that have some with one term left out, the narrowest first."""
    if not 1 < len(terms) <= _MOST_TERMS_TO_DROP_FROM:
        return []
    tried = (Relaxation(term.typed, count([each for each in terms if each is not term])) for term in terms)
    return sorted((each for each in tried if each.hits), key=lambda each: each.hits)


def glossary_notes(glosses: Iterable[Gloss]) -> list[str]:
    return [
        f"用語集により「{gloss.trade_word}」を「{'」「'.join(gloss.wordings)}」とも読み替えて検索しました"
        for gloss in dict.fromkeys(glosses)
    ]
