from legal.sources import DocType
from render.answers import Json, present
from research.searching.guidance import GuidanceHit, GuidanceResults, search_clauses
from server.mcp.guidance.fields import Search
from server.mcp.guidance.lookup import legal_status
from server.mcp.guidance.search import freshness_of, scored
from server.mcp.guidance.statute_links import statute_action
from server.mcp.keywords import check_keyword, next_steps, page_asked
from server.mcp.tool import Call, need_of, tool


@tool(
    "基本通達と主な措置法通達の条項を検索する。語に通達名（法基通など）を加えると、その通達に絞る。",
    need_of(DocType.TSUTATSU.source),
)
def nta_search_tsutatsu(call: Call, args: Search) -> Json:
    keyword, page = args.keyword.strip(), page_asked(call, args.cursor, args.limit)
    check_keyword(call, keyword)
    results = search_clauses(call.mirror, keyword, page)
    hits = [_entry(hit, results) for hit in results.hits]
    more = next_steps(call, page, results.total, results.relaxations)
    answer: Json = {"keyword": keyword, "count": len(hits), "total": results.total, "hits": hits} | more
    shown = [hit.clause.tsutatsu for hit in results.hits if hit.clause]
    if base_laws := {tsutatsu.title: tsutatsu.base_laws for tsutatsu in shown}:
        acts = dict.fromkeys(laws[0] for laws in base_laws.values())
        answer["base_laws_by_tsutatsu"] = base_laws
        answer["next_actions"] = [
            *(statute_action(call, {"law_name": act}) for act in acts),
            *more.get("next_actions", ()),
        ]
    else:
        answer["message"] = f"「{keyword}」に合う条項はありません。別のキーワードで試してください"
    return answer | present(
        {
            "freshness": freshness_of(call, results),
            "search_notes": results.notes or None,
            "legal_status": legal_status(DocType.TSUTATSU),
        }
    )


def _entry(hit: GuidanceHit, results: GuidanceResults) -> Json:
    held = hit.clause
    assert held  # every passage of a 通達 is a clause
    return {
        "tsutatsu": held.tsutatsu.title,
        "abbr": held.tsutatsu.abbr,
        "clauseNumber": held.clause.number,
        "title": held.clause.title,
        "sourceUrl": held.url,
        **scored(hit, results),
    } | present({"abolished": held.tsutatsu.abolished, "orphaned_at": held.orphaned_at})
