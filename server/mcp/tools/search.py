from typing import Annotated

from pydantic import BeforeValidator, Field

from legal.search.query import MAX_TERM_LENGTH, MAX_TERMS
from render.search_json import (
    SearchAnswer,
    search_answer,
)
from research.searching import search as searching
from research.searching.scope import KINDS
from research.searching.search import MAX_QUERY_LENGTH
from server.mcp.arguments import Arguments, Text
from server.mcp.paging import Cursor, offset_of
from server.mcp.statutes.fields import AnyAt, day_of
from server.mcp.structured import largest_fitting
from server.mcp.tool import Call, tool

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
    return largest_fitting(lambda count: search_answer(results, start, count), args.limit)
