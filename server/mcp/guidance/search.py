"""Searching one kind of guidance."""

from dataclasses import dataclass, field, replace

from legal.abbreviations import find_entry
from legal.guidance import same_taxonomies
from legal.search_query import Term, snippet_of, term_of
from legal.sources import DocType
from legal.text import fold_name
from server.mcp.errors import Json, action
from server.mcp.guidance.fields import SearchDocuments
from server.mcp.guidance.kinds import QA, Kind
from server.mcp.keywords import glossary_notes, typed_terms, with_fewer_terms
from server.mcp.paging import page_of
from server.mcp.tool import Call
from store.documents import Scope, document_by_key, extent_of, taxonomies_of
from store.search.guidance import PassageHit, passage_text, search_guidance
from store.sources import is_complete

_SNIPPET_CONTEXT = 16


@dataclass
class Found:
    call: Call
    kind: Kind
    terms: list[Term]
    hits: list[PassageHit]
    notes: list[str]
    expansion: str | None = None
    otherwise: Json = field(default_factory=dict)  # what to try when there are no hits

    def scored(self, hit: PassageHit) -> Json:
        name = "qa" if self.kind is QA else self.kind.doc_type
        reasons = {
            f"doc_type={name} weight {self.kind.weight:.2f}": True,
            "title match": hit.in_title,
            "compound matched in pieces": hit.in_pieces,
            f"abbreviation expanded: {self.expansion}": self.expansion,
        }
        return {
            "snippet": snippet_of(passage_text(self.call.store, hit), self.terms, _SNIPPET_CONTEXT),
            "score": round(self.kind.weight * hit.relevance, 4),
            "scoreReasons": [reason for reason, applies in reasons.items() if applies],
        }


def find(call: Call, kind: Kind, scope: Scope, keyword: str) -> Found:
    typed = typed_terms(call, keyword)
    short = [each for each in typed if len(fold_name(each)) == 1]
    terms = [term_of(each) for each in typed if each not in short]
    found = Found(call, kind, terms, [], glossary_notes(terms))
    if short:
        found.notes.append(f"1 文字の語（{'、'.join(map(fold_name, short))}）は条件から外しました")
    name, entry = fold_name(keyword), find_entry(keyword)
    formal = term_of(entry.formal, expand=False) if entry and entry.formal != name else None
    if entry and formal and name == entry.abbr and len(terms) == 1:
        terms[0].readings += formal.readings
        found.expansion = f"{name} → {entry.formal}"
    found.hits = search_guidance(call.store, scope, terms) if terms else []
    if entry and formal and not found.hits and (hits := search_guidance(call.store, scope, [formal])):
        found.terms, found.hits, found.expansion = [formal], hits, f"{name} → {entry.formal}"
        found.notes.append(
            f"「{name}」では見つからず、「{entry.formal}」で検索しました。その名前に触れているだけの文書も含みます"
        )
    if not found.hits:
        found.otherwise = with_fewer_terms(
            call, terms, lambda rest: len(search_guidance(call.store, scope, rest))
        )
    if not is_complete(call.store, kind.doc_type.source.name):
        found.notes.append(
            f"{kind.label}の取り込みは完了していません。ここに無い文書が存在しないとは限りません"
        )
    return found


def search_documents(
    call: Call, kind: Kind, args: SearchDocuments, name: str = "", taxonomy: str | None = None
) -> Json:
    """`name` is what the tool calls its filter."""
    store, taxonomy = kind.store(call), fold_name(taxonomy or "")
    spellings = same_taxonomies(taxonomy) if kind.doc_type is DocType.BUNSHOKAITOU else (taxonomy,)
    scope = Scope(kind.doc_type, spellings if taxonomy else ())
    extent, filters = extent_of(store, scope), [f'{name}="{taxonomy}"'] if taxonomy else []
    answer: Json = {"keyword": args.keyword, "total": 0, "results": []}
    if not extent.count:
        extent = extent_of(store, Scope(kind.doc_type))
        answer["hint"] = (
            f"DB の{kind.label} {extent.count} 件のうち、{filters[0]} の文書はありません。"
            f"{name} を外すか、available_taxonomies の値を指定してください。"
        )
        if kind.doc_type in (DocType.QA, DocType.BUNSHOKAITOU):
            answer["hint"] += f"未投入の税目は `{call.location.command(*kind.need.load)}` で追加できます。"
        answer["available_taxonomies"] = taxonomies_of(store, kind.doc_type)
    elif not (count := extent_of(store, scope := replace(scope, has_pdf=args.hasPdf)).count):
        answer["hint"] = (
            f"{_counted(kind, filters, extent.count)}に、PDF {'付き' if args.hasPdf else '無し'}の文書はありません。"
            "hasPdf を外して検索してください"
        )
    else:
        answer |= _results(find(call, kind, scope, args.keyword), args)
        if not answer["total"]:
            filters += [] if args.hasPdf is None else [f"hasPdf={str(args.hasPdf).lower()}"]
            answer["hint"] = (
                f"該当なし。{_counted(kind, filters, count)}に「{args.keyword}」に合う文書はありません。"
                "別のキーワードで試してください"
            )
    return answer | {"freshness": kind.freshness(call, extent), "legal_status": kind.legal_status}


def _counted(kind: Kind, filters: list[str], count: int) -> str:
    conditions = f"（{'、'.join(filters)}）" if filters else " "
    return f"DB の{kind.label}{conditions}{count} 件"


def _results(found: Found, args: SearchDocuments) -> Json:
    shown, more = page_of(found.call, found.hits, args.cursor, args.limit)
    results = [_result(found, hit) for hit in shown]
    if removed := sum(bool(result["orphaned_at"]) for result in results):
        found.notes.append(f"結果のうち {removed} 件は、国税庁の索引から消えた文書です")
    if results and found.kind.doc_type is DocType.TAX_ANSWER:
        first = action("nta_get_tax_answer", "本文を読めます", {"no": results[0]["docId"]})
        more["next_actions"] = [first, *more.get("next_actions", ())]
    return (
        {"total": len(found.hits), "results": results}
        | more
        | found.otherwise
        | ({"search_notes": found.notes} if found.notes else {})
    )


def _result(found: Found, hit: PassageHit) -> Json:
    filed = document_by_key(found.call.store, hit.document)
    asked = fold_name(found.call.arguments.get("taxonomy", ""))
    return {
        "docType": filed.doc_type,
        "docId": filed.doc_id,
        "taxonomy": asked
        if asked in filed.taxonomies and filed.doc_type is DocType.KAISEI
        else filed.taxonomies[0],
        "taxonomies": filed.taxonomies,
        "title": filed.title,
        "issuedAt": filed.issued_on,
        "basisDate": filed.basis_date if filed.doc_type is DocType.TAX_ANSWER else None,
        "sourceUrl": filed.url,
        **found.scored(hit),
        "index_status": "removed_from_index" if filed.orphaned_at else None,
        "orphaned_at": filed.orphaned_at,
    } | ({"pdf": {"url": filed.doc_type.source.url_of(hit.pdf), "page": hit.page}} if hit.pdf else {})
