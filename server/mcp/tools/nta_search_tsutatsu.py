from legal.clause_numbers import parse_clause_number
from legal.search_query import split_terms
from legal.sources import DocType
from legal.tsutatsu import Tsutatsu, find_tsutatsu, mirrored
from server.mcp.errors import Json
from server.mcp.guidance.fields import Search
from server.mcp.guidance.kinds import TSUTATSU
from server.mcp.guidance.search import Found, find
from server.mcp.guidance.statute_links import statute_action
from server.mcp.paging import page_of
from server.mcp.tool import Call, tool
from store.clauses import clause_by_key, clause_keys
from store.documents import Scope, extent_of
from store.search.guidance import PassageHit

_EXACT_NUMBER_BONUS = 0.5


@tool(
    "基本通達と主な措置法通達の条項を検索する。語に通達名（法基通など）を加えると、その通達に絞る。",
    TSUTATSU.need,
)
def nta_search_tsutatsu(call: Call, args: Search) -> Json:
    store, keyword = TSUTATSU.store(call), args.keyword.strip()
    words = keyword.split()
    named = [part for word in words if (each := find_tsutatsu(word)) for part in each.parts]
    rest = " ".join(word for word in words if not ((each := find_tsutatsu(word)) and each.parts))
    scope = Scope(DocType.TSUTATSU, tuple(each.key for each in named) if split_terms(rest) else ())
    found = find(call, TSUTATSU, scope, rest if scope.taxonomies else keyword)
    exact = {
        key for word in words if (number := parse_clause_number(word)) for key in clause_keys(store, number)
    }
    found.hits.sort(key=lambda hit: -(hit.relevance + _EXACT_NUMBER_BONUS * (hit.clause in exact)))
    shown, more = page_of(call, found.hits, args.cursor, args.limit)
    hits = [_hit(found, hit, is_exact=hit.clause in exact) for hit in shown]
    answer: Json = {"keyword": keyword, "count": len(hits), "total": len(found.hits), "hits": hits} | more
    by_title: dict[str, Tsutatsu] = {each.title: each for each in mirrored()}
    if base_laws := {hit["tsutatsu"]: by_title[hit["tsutatsu"]].base_laws for hit in hits}:
        acts = dict.fromkeys(laws[0] for laws in base_laws.values())
        answer["base_laws_by_tsutatsu"] = base_laws
        answer["next_actions"] = [
            *(statute_action(call, {"law_name": act}) for act in acts),
            *more.get("next_actions", ()),
        ]
    else:
        answer["message"] = f"「{keyword}」に合う条項はありません。別のキーワードで試してください"
        answer |= found.otherwise
    answer["freshness"] = TSUTATSU.freshness(call, extent_of(store, Scope(DocType.TSUTATSU)))
    return (
        answer
        | ({"search_notes": found.notes} if found.notes else {})
        | {"legal_status": TSUTATSU.legal_status}
    )


def _hit(found: Found, hit: PassageHit, *, is_exact: bool) -> Json:
    held = clause_by_key(found.call.store, hit.clause or 0)
    entry: Json = {
        "tsutatsu": held.tsutatsu.title,
        "abbr": held.tsutatsu.abbr,
        "clauseNumber": held.clause.number,
        "title": held.clause.title,
        "sourceUrl": held.url,
    } | found.scored(hit)
    if is_exact:
        entry["score"] = round(entry["score"] + _EXACT_NUMBER_BONUS, 4)
        entry["scoreReasons"].append("clause exact match")
    if held.tsutatsu.abolished:
        entry["abolished"] = held.tsutatsu.abolished
    return entry | ({"orphaned_at": held.orphaned_at} if held.orphaned_at else {})
