from typing import Annotated

from pydantic import Field

from render.answers import Json, action, freshness_fields, present
from research.laws import Law
from research.mirror import today
from research.provenance import freshness
from research.searching.titles import is_mirrored, search_titles
from server.mcp.arguments import Arguments
from server.mcp.keywords import Keyword, check_keyword
from server.mcp.meta import describe_law
from server.mcp.paging import Cursor, page_of
from server.mcp.refusals import abbreviation_action
from server.mcp.statutes.fields import LawType
from server.mcp.tool import Call, tool


class SearchLaw(Arguments):
    keyword: Keyword
    law_type: LawType | None = None
    limit: Annotated[int, Field(ge=1, le=50)] = 10
    cursor: Cursor = None


@tool("法令を題名・略称・法令番号で探す。完全一致を先頭に返し、廃止された法令はそう示す。")
def search_law(call: Call, args: SearchLaw) -> Json:
    check_keyword(call, args.keyword)
    results = search_titles(call.mirror, args.keyword, args.law_type)
    laws = results.laws
    shown, more = page_of(call, laws, args.cursor, args.limit)
    answer: Json = {
        "query": present({"keyword": args.keyword, "law_type": args.law_type, "resolved": results.resolved}),
        "total_count": len(laws),
        "results": [_result(call, law) for law in shown],
        "hint": None
        if results.has_catalogue
        else "e-Gov の法令一覧が未取得のため、ローカル DB にある法令だけから探しました",
        "next_actions": [],
        "freshness": freshness_fields(call.location, freshness(call.mirror)),
    }
    if not laws:
        answer["hint"] = (
            "該当する題名はありません。探したのは題名と略称だけで、本文は search_fulltext で探せます"
        )
        answer["next_actions"] = [
            action("search_fulltext", "本文から探せます", {"keyword": args.keyword}),
            abbreviation_action(args.keyword),
        ]
        if args.law_type:
            answer["next_actions"].insert(
                0, action(call.tool, "種別を外して探せます", {"keyword": args.keyword})
            )
    return answer | more


def _result(call: Call, law: Law) -> Json:
    dates = {"promulgation_date": law.promulgated_on, "repealed_on": law.repealed_on}
    return (
        describe_law(law)
        | {name: day.isoformat() for name, day in dates.items() if day}
        | {"repealed": law.is_repealed(today()), "mirrored": is_mirrored(call.mirror, law)}
        | present({"note": law.lasting_effect_note(today())})
    )
