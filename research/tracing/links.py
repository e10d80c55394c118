"""Every reference in a text as a REFERENCE span, whose note is the cite of its target."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from datetime import date
from functools import cache, partial

from legal.address import ANY_LAW, JudgmentAddress, StatuteAddress
from legal.citations import delegation
from legal.citations.models import Citation, ClauseCitation, DocumentCitation, StatuteCitation
from legal.citations.statute import Passage
from legal.guidance.citations import citations_in_guidance
from legal.layout.blocks import Block, marked_blocks
from legal.layout.spans import Mark, MarkedText, Span
from legal.sources import DocType
from research.addresses import FoundStatute
from research.documents import document_cite
from research.locating import Lack
from research.mirror import Mirror
from research.tracing.answers import answers_to
from research.tracing.coverage import delegated_kinds
from research.tracing.earlier_citations import EarlierCitations, decided_on
from research.tracing.edition_cache import EditionCache
from research.tracing.outgoing import order_meant
from store.caches import Cache
from store.clauses import find_clauses
from store.document_lookup import find_documents
from store.documents import HeldDocument
from store.editions import Edition

# A law that is not held opens a page that says how to get it, and a doubt opens the choices.
_STILL_OPENS = (None, Lack.NOT_MIRRORED, Lack.TABLE_ROW, Lack.WHICH_SUPPLEMENT, Lack.WHICH_PARAGRAPH)
_MAY_HAVE_MOVED = (Lack.ARTICLE, Lack.PARAGRAPH, Lack.ITEM, Lack.SUBITEM, Lack.APPENDIX)
_cites = Cache[str | None](20_000)


def linked(mirror: Mirror, found: FoundStatute, blocks: Sequence[Block]) -> list[Block]:
    """`blocks` are those of `found` with their words as enacted, so link them before a 読替え."""
    editions = EditionCache(mirror, found.edition.day)
    waiting: defaultdict[str, deque[Passage]] = defaultdict(deque)
    for passage in editions.passages(found):
        waiting[_squeezed(passage.text)].append(passage)
    kinds = delegated_kinds(found.edition, (block.plain for block in blocks))
    answers = answers_to(editions, found) if kinds else []
    cites = {
        (each.delegation.position, each.delegation.text, each.delegation.start): each.address.cite
        for each in answers
    }

    def spans_in(block: Block, marked: MarkedText) -> Iterator[Span]:
        text = marked.text
        if passages := waiting.get(_squeezed(text)):
            yield from _references(editions, found, passages.popleft(), text)
        for match in delegation.unquoted_delegations(text):
            if delegation.target_of(match[0]) in kinds:
                cite = cites.get((block.position, text, match.start()))
                if cite := cite or _order_title(editions, found.edition, match[0]):
                    yield Span(match.start(), match.end(), Mark.REFERENCE, cite)

    return marked_blocks(blocks, spans_in)


def _squeezed(text: str) -> str:
    return "".join(text.split())


def _references(editions: EditionCache, found: FoundStatute, passage: Passage, text: str) -> Iterator[Span]:
    """The grammar read the same words as `text` holds, with other spaces between them."""
    moved = {}
    if passage.citations and not passage.text.startswith(text):
        moved = dict(zip(_word_offsets(passage.text), _word_offsets(text), strict=True))
    for citation in passage.citations:
        if cite := _statute_cite(editions, citation, found.address):
            start = _start(passage.citations, citation)
            yield Span(
                moved.get(start, start),
                moved.get(citation.end - 1, citation.end - 1) + 1,
                Mark.REFERENCE,
                cite,
            )


def _word_offsets(text: str) -> list[int]:
    return [offset for offset, character in enumerate(text) if not character.isspace()]


def _start(citations: Sequence[Citation], citation: Citation) -> int:
    """A link cannot hold another, as 法（…。第五条において同じ。）第二条 would."""
    is_around = any(citation.start <= each.start and each.end < citation.end for each in citations)
    return citation.written.start if is_around and isinstance(citation, StatuteCitation) else citation.start


def _statute_cite(
    editions: EditionCache,
    citation: StatuteCitation,
    own: StatuteAddress | None = None,
    *,
    is_earlier: bool = False,
) -> str | None:
    """Of the first, for 前二項. None if the held text lacks it, as when two laws were recorded on different days.

    A decision's citation `is_earlier`, and still opens the page which says that the number may have moved.
    """
    if citation.why or citation.is_inferred or not citation.places:
        return None
    place = citation.places[0]
    if place.division.startswith(("前", "次")):
        return None
    key = (place, own and own.law, editions.day, is_earlier)
    return _cites.get(editions.store, key, lambda: _located_cite(editions, place, own, is_earlier))


def _located_cite(
    editions: EditionCache, place: StatuteAddress, own: StatuteAddress | None, is_earlier: bool
) -> str | None:
    located = editions.locator.locate(place)
    if located.lack not in _STILL_OPENS and not (is_earlier and located.lack in _MAY_HAVE_MOVED):
        return None
    if place.law == ANY_LAW:  # an amending act's 附則 is read where an amended law prints it
        if own and (at_home := editions.locator.locate(place._replace(law=own.law))).provision:
            located = at_home
        if not (located.edition and located.provision):
            return None
        return editions.locator.address_of(located.edition, located.provision, located.position).cite
    if own and place.law.key == own.law.key:
        return place._replace(law=own.law).cite
    is_shared = len(editions.library.titled(place.law.title)) > 1
    return place._replace(law=place.law._replace(shares_title=is_shared)).cite


def _order_title(editions: EditionCache, edition: Edition, words: str) -> str | None:
    """Where we cannot tell the 条, the order itself."""
    order = order_meant(editions.library, edition, words)
    return order.title if order else None


def linked_document(
    mirror: Mirror, blocks: Sequence[Block], document: HeldDocument, day: date
) -> list[Block]:
    taxonomy = next(iter(document.taxonomies), "")
    return linked_guidance(mirror, blocks, document.doc_type, taxonomy, decided_on(document) or day)


def linked_guidance(
    mirror: Mirror, blocks: Sequence[Block], doc_type: DocType, taxonomy: str, day: date
) -> list[Block]:
    """They are read as one text, so that 同条 and a short name reach from one to the next.

    `taxonomy` is a document's first, or for a clause the key of its 通達. For a decision, `day` is its own.
    """
    texts = [
        text
        for block in blocks
        for text in (block.text.text, *(cell.text.text for row in block.rows for cell in row))
        if text
    ]
    waiting = deque(links_in_guidance(mirror, "\n".join(texts), doc_type, taxonomy, day))
    offset = 0

    def spans_in(_: Block, marked: MarkedText) -> Iterator[Span]:
        nonlocal offset
        text = marked.text
        while waiting and waiting[0].start <= offset + len(text):
            span = waiting.popleft()
            yield span._replace(start=span.start - offset, end=min(span.end - offset, len(text)))
        offset += len(text) + 1

    return marked_blocks(blocks, spans_in)


def _unheld_judgment(citation: DocumentCitation) -> str | None:
    """Its page shows what the held documents say of it, and this one is among them."""
    cited = citation.address
    is_dated = isinstance(cited, JudgmentAddress) and cited.court and cited.decided.year and cited.decided.day
    return cited.cite if is_dated and not citation.is_impossible else None


def links_in_guidance(mirror: Mirror, text: str, doc_type: DocType, taxonomy: str, day: date) -> list[Span]:
    editions_on = cache(partial(EditionCache, mirror))
    editions = editions_on(day)
    clauses = cache(lambda tsutatsu, number: find_clauses(editions.store, tsutatsu, number))
    earlier = EarlierCitations(editions) if doc_type.source.decides_cases else None
    spans: list[Span] = []
    for citation in citations_in_guidance(text, editions.library, doc_type, taxonomy):
        cite, when = None, None
        if isinstance(citation, StatuteCitation):
            when = earlier.when(citation) if earlier and not citation.why else None
            cite = _statute_cite(editions_on(when.held if when else day), citation, is_earlier=bool(when))
        elif isinstance(citation, ClauseCitation) and citation.address and not citation.why:
            cite = citation.address.cite if clauses(citation.tsutatsu, citation.number) else None
        elif isinstance(citation, DocumentCitation):
            documents = find_documents(editions.store, citation.address)
            cite = document_cite(editions.store, documents[0]) if len(documents) == 1 else None
            cite = cite or _unheld_judgment(citation)
        if cite and (not spans or spans[-1].end <= citation.start):
            spans.append(Span(citation.start, citation.end, Mark.REFERENCE, cite, when))
    return spans
