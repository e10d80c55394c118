"""The nta_search_* tools: each searches one kind of guidance by keywords."""

from typing import Annotated

from pydantic import Field

from legal.sources import DocType, GuidanceSource
from legal.text.folding import fold_name
from render.answers import Json, action, present
from research.searching import guidance
from research.searching.guidance import GuidanceResults, search_clauses
from research.searching.presenting import GuidanceHit
from server.mcp.arguments import Arguments
from server.mcp.compat.law_search import Keyword, check_keyword, in_bold, next_steps, page_asked
from server.mcp.compat.nta_lookup import Topic, legal_status, statute_action
from server.mcp.cutting import Cursor
from server.mcp.tool import Call, need_of, tool


class KeywordSearch(Arguments):
    keyword: Keyword
    limit: Annotated[int, Field(ge=1, le=50)] = 10
    cursor: Cursor = None


class SearchDocuments(KeywordSearch):
    hasPdf: Annotated[bool | None, Field(description="添付 PDF の有無")] = None


class SearchByTaxonomy(SearchDocuments):
    taxonomy: Annotated[str | None, Field(description="税目（例: shohi）")] = None


def scored(hit: GuidanceHit, results: GuidanceResults) -> Json:
    match, expansion = hit.match, results.expansion
    name = "qa" if match.doc_type is DocType.QA else match.doc_type
    reasons = [f"doc_type={name} weight {match.doc_type.source.weight:.2f}"]
    if match.in_title:
        reasons.append("title match")
    if match.in_pieces:
        reasons.append("compound matched in pieces")
    if expansion:
        reasons.append(f"abbreviation expanded: {expansion.written} → {expansion.read_as}")
    if match.has_number:
        reasons.append("clause exact match")
    return {
        "snippet": in_bold(hit.snippet),
        "score": round(match.score, 4),
        "scoreReasons": reasons,
        "cite": hit.cite,
    }


def freshness_of(call: Call, results: GuidanceResults) -> Json:
    extent, age = results.extent, results.age
    return {
        "oldest_fetched_at": extent.oldest_fetched_at,
        "newest_fetched_at": extent.newest_fetched_at,
        "staleness": age and age.staleness,
        "days_since_oldest": age and age.days,
        "db_path": call.location.shown,
    } | present({"warning": age and age.warning})


def search_documents(
    call: Call, doc_type: DocType, args: SearchDocuments, name: str = "", taxonomy: str | None = None
) -> Json:
    """`name` is what the tool calls its filter."""
    check_keyword(call, args.keyword)
    taxonomy, page = fold_name(taxonomy or ""), page_asked(call, args.cursor, args.limit)
    results = guidance.search_documents(call.mirror, doc_type, args.keyword, taxonomy, args.hasPdf, page)
    source = doc_type.source
    filters = [f'{name}="{taxonomy}"'] if taxonomy else []
    answer: Json = {"keyword": args.keyword, "total": 0, "results": []}
    if results.taxonomies is not None:
        answer["hint"] = (
            f"DB の{source.label} {results.extent.count} 件のうち、{filters[0]} の文書はありません。"
            f"{name} を外すか、available_taxonomies の値を指定してください。"
        )
        if doc_type in (DocType.QA, DocType.BUNSHOKAITOU):
            answer["hint"] += f"未投入の税目は `{call.location.command(*source.load)}` で追加できます。"
        answer["available_taxonomies"] = results.taxonomies
    elif not results.searched:
        answer["hint"] = (
            f"{_counted(source, filters, results.extent.count)}に、PDF {'付き' if args.hasPdf else '無し'}の文書はありません。"
            "hasPdf を外して検索してください"
        )
    else:
        answer |= _listing(call, results, page, taxonomy)
        if not results.total:
            if args.hasPdf is not None:
                filters.append(f"hasPdf={str(args.hasPdf).lower()}")
            answer["hint"] = (
                f"該当なし。{_counted(source, filters, results.searched)}に「{args.keyword}」に合う文書はありません。"
                "別のキーワードで試してください"
            )
    return answer | {"freshness": freshness_of(call, results), "legal_status": legal_status(doc_type)}


def _counted(source: GuidanceSource, filters: list[str], count: int) -> str:
    conditions = f"（{'、'.join(filters)}）" if filters else " "
    return f"DB の{source.label}{conditions}{count} 件"


def _listing(call: Call, results: GuidanceResults, page: slice, taxonomy: str) -> Json:
    hits, notes = results.hits, list(results.notes)
    more = next_steps(call, page, results.total, results.relaxations)
    if removed := sum(bool(hit.document.orphaned_at) for hit in hits):
        notes.append(f"結果のうち {removed} 件は、国税庁の索引から消えた文書です")
    if hits and hits[0].document.doc_type is DocType.TAX_ANSWER:
        first = action("nta_get_tax_answer", "本文を読めます", {"no": hits[0].document.doc_id})
        more["next_actions"] = [first, *more.get("next_actions", ())]
    entries = [_entry(hit, results, taxonomy) for hit in hits]
    return {"total": results.total, "results": entries} | more | ({"search_notes": notes} if notes else {})


def _entry(hit: GuidanceHit, results: GuidanceResults, taxonomy: str) -> Json:
    document, pdf = hit.document, hit.match.pdf
    is_listed_there = taxonomy in document.taxonomies and document.doc_type is DocType.KAISEI
    return {
        "docType": document.doc_type,
        "docId": document.doc_id,
        "taxonomy": taxonomy if is_listed_there else document.taxonomies[0],
        "taxonomies": document.taxonomies,
        "title": document.title,
        "issuedAt": document.issued_on,
        "basisDate": document.basis_date if document.doc_type is DocType.TAX_ANSWER else None,
        "sourceUrl": document.url,
        **scored(hit, results),
        "index_status": "removed_from_index" if document.orphaned_at else None,
        "orphaned_at": document.orphaned_at,
    } | ({"pdf": {"url": document.doc_type.source.url_of(pdf), "page": hit.match.page}} if pdf else {})


@tool("改正通達を、添付の新旧対照表も含めて検索する。", need_of(DocType.KAISEI.source))
def nta_search_kaisei_tsutatsu(call: Call, args: SearchByTaxonomy) -> Json:
    return search_documents(call, DocType.KAISEI, args, "taxonomy", args.taxonomy)


@tool("事務運営指針（加算税や調査手続などの運用）を検索する。", need_of(DocType.JIMU_UNEI.source))
def nta_search_jimu_unei(call: Call, args: SearchByTaxonomy) -> Json:
    return search_documents(call, DocType.JIMU_UNEI, args, "taxonomy", args.taxonomy)


@tool("文書回答事例（事前照会への回答）を検索する。", need_of(DocType.BUNSHOKAITOU.source))
def nta_search_bunshokaitou(call: Call, args: SearchByTaxonomy) -> Json:
    return search_documents(call, DocType.BUNSHOKAITOU, args, "taxonomy", args.taxonomy)


class SearchQa(SearchDocuments):
    topic: Topic | None = None


@tool(
    "質疑応答事例を検索する。docId は topic/category/id で、nta_get_qa に分けて渡す。",
    need_of(DocType.QA.source),
)
def nta_search_qa(call: Call, args: SearchQa) -> Json:
    return search_documents(call, DocType.QA, args, "topic", args.topic)


@tool(
    "タックスアンサー（制度の解説）を検索する。",
    need_of(DocType.TAX_ANSWER.source),
)
def nta_search_tax_answer(call: Call, args: SearchDocuments) -> Json:
    return search_documents(call, DocType.TAX_ANSWER, args)


@tool(
    "基本通達と主な措置法通達を検索する。語に通達名を加えると絞れる。",
    need_of(DocType.TSUTATSU.source),
)
def nta_search_tsutatsu(call: Call, args: KeywordSearch) -> Json:
    keyword, page = args.keyword.strip(), page_asked(call, args.cursor, args.limit)
    check_keyword(call, keyword)
    results = search_clauses(call.mirror, keyword, page)
    hits = [_clause_entry(hit, results) for hit in results.hits]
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


def _clause_entry(hit: GuidanceHit, results: GuidanceResults) -> Json:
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
