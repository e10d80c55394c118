from typing import Annotated

from pydantic import Field

from legal.abbreviations import find_entry
from server.mcp.arguments import Arguments
from server.mcp.errors import Json, action, present
from server.mcp.keywords import Keyword, typed_terms
from server.mcp.paging import Cursor, page_of
from server.mcp.statutes.fields import LawType
from server.mcp.statutes.provenance import freshness
from server.mcp.statutes.resolution import (
    abbreviation_action,
    describe,
    refuse_out_of_scope,
    statute_store,
    without_catalogue,
)
from server.mcp.statutes.titles import laws_matching
from server.mcp.tool import Call, tool
from store.clock import today
from store.laws import Law, has_text
from store.sources import CATALOGUE, is_complete


class SearchLaw(Arguments):
    keyword: Keyword
    law_type: LawType | None = None
    limit: Annotated[int, Field(ge=1, le=50)] = 10
    cursor: Cursor = None


@tool("法令を題名・略称・法令番号で探す。完全一致を先頭に返し、廃止された法令はそう示す。")
def search_law(call: Call, args: SearchLaw) -> Json:
    refuse_out_of_scope(call, args.keyword)
    store, entry = statute_store(call), find_entry(args.keyword)
    words = typed_terms(call, entry.formal if entry else args.keyword)
    exact, others = laws_matching(store, args.keyword, words, args.law_type)
    laws, has_catalogue = exact + others, is_complete(store, CATALOGUE)
    if not laws and not has_catalogue:
        raise without_catalogue(call, args.keyword)
    shown, more = page_of(call, laws, args.cursor, args.limit)
    answer: Json = {
        "query": present(
            {"keyword": args.keyword, "law_type": args.law_type, "resolved": entry and entry.formal}
        ),
        "total_count": len(laws),
        "results": [_result(call, law) for law in shown],
        "hint": None
        if has_catalogue
        else "e-Gov の法令一覧が未取得のため、ローカル DB にある法令だけから探しました",
        "next_actions": [],
        "freshness": freshness(call),
    }
    if not laws:
        answer["hint"] = (
            "該当する題名はありません。探したのは題名と略称だけで、本文は search_fulltext で探せます"
        )
        answer["next_actions"] = [
            *[action(call.tool, "種別を外して探せます", {"keyword": args.keyword})] * bool(args.law_type),
            action("search_fulltext", "本文から探せます", {"keyword": args.keyword}),
            abbreviation_action(args.keyword),
        ]
    return answer | more


def _result(call: Call, law: Law) -> Json:
    dates = {"promulgation_date": law.promulgated_on, "repealed_on": law.repealed_on}
    return (
        describe(law)
        | {name: day.isoformat() for name, day in dates.items() if day}
        | {"repealed": law.is_repealed(today()), "mirrored": has_text(call.store, law)}
    )
