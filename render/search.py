"""Search results as JSON and as text for a terminal."""

from collections.abc import Iterator

from legal.guidance.cases import CaseFacts
from legal.layout.spans import MarkedText
from render.answers import CitedEntry, Json, NoticeEntry, Structured, filled, notice_entry, parts_of, present
from render.text import notice_line
from research.searching.presenting import GuidanceHit, ProvisionHit, SearchResults

_LONGEST_TITLE = 200


class ProvisionEntry(CitedEntry):
    law_name: str
    article: str | None = None
    caption: str
    snippet: str


class GuidanceEntry(CitedEntry):
    docType: str
    title: str
    snippet: str
    issuedAt: str | None = None


class TopicEntry(CitedEntry):
    name: str


class SearchAnswer(Structured):
    topics: list[TopicEntry] | None = None
    provisions: list[ProvisionEntry]
    guidance: list[GuidanceEntry]
    notices: list[NoticeEntry] | None = None
    notes: list[str] | None = None
    next_cursor: str | None = None


def search_answer(results: SearchResults, start: int, count: int) -> SearchAnswer:
    return SearchAnswer(
        topics=[TopicEntry(name=each.name, cite=each.name) for each in results.topics] or None,
        provisions=[_provision(hit) for hit in results.provisions[:count]],
        guidance=[_guidance(hit) for hit in results.guidance[:count]],
        notices=[notice_entry(notice) for notice in results.notices] or None,
        notes=results.notes or None,
        next_cursor=str(start + count) if start + count < results.length else None,
    )


def _provision(hit: ProvisionHit) -> ProvisionEntry:
    return ProvisionEntry(
        cite=hit.cite,
        caption=hit.caption[:_LONGEST_TITLE],
        snippet=hit.snippet.text,
        **parts_of(hit.address),
        **present(
            {
                "row": hit.row.text if hit.row else None,
                "rows": [row.text for row in hit.rows] if len(hit.rows) > 1 else None,
                "caution": hit.caution,
            }
        ),
    )


def _guidance(hit: GuidanceHit) -> GuidanceEntry:
    document, held, pdf = hit.document, hit.clause, hit.match.pdf
    return GuidanceEntry(
        cite=hit.cite,
        title=hit.title[:_LONGEST_TITLE],
        snippet=hit.snippet.text,
        issuedAt=None if held else document.issued_on,
        **{"docType": document.doc_type} | parts_of(hit.address),
        **case_keys(hit.case),
        **present(
            {
                "pdf": {"url": document.doc_type.source.url_of(pdf), "page": hit.match.page} if pdf else None,
                "section": hit.section or None,
                "withdrawn": True if hit.is_withdrawn else None,
            }
        ),
    )


def case_keys(case: CaseFacts | None) -> Json:
    """What a list shows of a judgment or a 裁決."""
    if not case:
        return {}
    return filled({"court": case.court and case.court.name, "outcome": case.outcome, "appeal": case.appeal})


def terminal_lines(results: SearchResults) -> Iterator[str]:
    if results.topics:
        yield from ("Topics", *(f"  {each.name}" for each in results.topics), "")
    if results.provisions:
        yield "Provisions"
    for provision in results.provisions:
        yield f"  {provision.cite} {provision.caption}".rstrip()
        yield from map(_marked, provision.rows or [provision.snippet])
        if provision.caution:
            yield f"      ! {provision.caution}"
    if results.provisions and results.guidance:
        yield ""
    if results.guidance:
        yield "Guidance"
    for hit in results.guidance:
        label = hit.document.doc_type.source.label
        state = " (withdrawn)" if hit.is_withdrawn else ""
        yield f"  [{label}] {hit.title}{state}"
        result = (hit.case.outcome, hit.case.appeal) if hit.case else ()
        facts = [hit.cite, *result, hit.section and f"（{hit.section}）"]
        yield f"      {' '.join(filter(None, facts))}"
        yield _marked(hit.snippet)
    if results.length and (results.notes or results.notices):
        yield ""
    yield from results.notes
    yield from map(notice_line, results.notices)


def _marked(snippet: MarkedText) -> str:
    return "      " + "".join(f"【{text}】" if spans else text for text, spans in snippet.pieces())
