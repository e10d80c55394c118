from typing import Annotated

from pydantic import BeforeValidator, Field

from legal.address import ClauseAddress
from legal.search.query import MAX_TERM_LENGTH, MAX_TERMS
from research.documents import document_address
from research.searching import search as searching
from research.searching.scope import KINDS
from research.searching.search import MAX_QUERY_LENGTH, GuidanceHit, ProvisionHit, SearchResults
from server.mcp.arguments import Arguments, Text
from server.mcp.errors import present
from server.mcp.paging import Cursor, offset_of
from server.mcp.statutes.fields import AnyAt, day_of
from server.mcp.structured import Cited, NoticeEntry, Structured, largest_fitting, notice_entry, parts_of
from server.mcp.tool import Call, tool

_LONGEST_TITLE = 200
# Models send one string where a list is declared, often enough to accept it.
_Words = Annotated[
    list[Annotated[str, Field(max_length=MAX_TERM_LENGTH)]],
    Field(max_length=MAX_TERMS),
    BeforeValidator(lambda value: value.replace(",", " ").split() if isinstance(value, str) else value),
]


class Search(Arguments):
    query: Annotated[
        Text, Field(max_length=MAX_QUERY_LENGTH, description="語（空白で AND）、引用、または質問文")
    ]
    terms: Annotated[_Words | None, Field(description="法令上の用語（例: 定期同額給与）")] = None
    kinds: Annotated[_Words | None, Field(description="、".join(KINDS))] = None
    law: Annotated[Text | None, Field(description="この法令か通達に絞る")] = None
    at: AnyAt = None
    limit: Annotated[int, Field(ge=1, le=50)] = 10
    cursor: Cursor = None


class ProvisionEntry(Cited):
    law_name: str
    article: str | None = None
    caption: str
    snippet: str


class GuidanceEntry(Cited):
    docType: str
    title: str
    snippet: str
    issuedAt: str | None = None


class SearchAnswer(Structured):
    provisions: list[ProvisionEntry]
    guidance: list[GuidanceEntry]
    notices: list[NoticeEntry] | None = None
    notes: list[str] | None = None
    next_cursor: str | None = None


@tool(
    "法令と通達・Q&A・裁決をまとめて検索する。結果の cite は read で読める。"
    "日常語の質問には、法令が使うはずの用語を terms に添える。"
)
def search(call: Call, args: Search) -> SearchAnswer:
    start = offset_of(call, args.cursor)
    results = searching.search(
        call.mirror,
        args.query,
        terms=args.terms or (),
        kinds=args.kinds or (),
        law=args.law or "",
        day=day_of(args.at),
        start=start,
        limit=args.limit,
    )
    offset_of(call, args.cursor, results.length)  # refuses one past the end
    return largest_fitting(lambda count: answer_of(results, start, count), args.limit)


def answer_of(results: SearchResults, start: int, count: int) -> SearchAnswer:
    return SearchAnswer(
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
        **present({"row": hit.row.text if hit.row else None, "caution": hit.caution}),
    )


def _guidance(hit: GuidanceHit) -> GuidanceEntry:
    document, held, pdf = hit.document, hit.clause, hit.match.pdf
    address = ClauseAddress(held.tsutatsu, held.clause.number) if held else document_address(document)
    return GuidanceEntry(
        cite=hit.cite,
        title=hit.title[:_LONGEST_TITLE],
        snippet=hit.snippet.text,
        issuedAt=None if held else document.issued_on,
        **{"docType": document.doc_type} | parts_of(address),
        **present(
            {
                "pdf": {"url": document.doc_type.source.url_of(pdf), "page": hit.match.page} if pdf else None,
                "withdrawn": True if hit.is_withdrawn else None,
            }
        ),
    )
