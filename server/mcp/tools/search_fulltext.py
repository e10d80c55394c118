from typing import Annotated

from pydantic import Field

from legal import numbering
from legal.abbreviations import find_entry
from legal.law_tree import ProvisionKind
from legal.search_query import Term, snippet_of, split_terms, term_of
from research.locating import Locator
from server.mcp.arguments import Arguments
from server.mcp.errors import Json, present
from server.mcp.keywords import Keyword, glossary_notes, with_fewer_terms
from server.mcp.paging import Cursor, continuation, offset_of
from server.mcp.statutes.appendices import appendix_name
from server.mcp.statutes.fields import LawType
from server.mcp.statutes.provenance import freshness
from server.mcp.statutes.query import Query, read_query
from server.mcp.statutes.reasons import lack_reason
from server.mcp.statutes.resolution import edition_of, refuse_out_of_scope, statute_store, without_catalogue
from server.mcp.statutes.titles import laws_matching
from server.mcp.tool import Call, tool
from store.clock import today
from store.editions import Edition, HeldProvision, placed_on
from store.laws import Law, law_by_key, timeline_of
from store.search.plain_text import searchable_text
from store.search.statutes import Filters, ProvisionHit, Ranking, search_statutes
from store.sources import is_complete

_SNIPPET_CONTEXT = 40
_CITED_SNIPPET = 120
_MOST_TITLE_HITS = 20


class SearchFulltext(Arguments):
    keyword: Keyword
    law_type: LawType | None = None
    limit: Annotated[int, Field(ge=1, le=30)] = 10
    scan_body: Annotated[bool, Field(description="効果なし（互換用）")] = False
    cursor: Cursor = None


@tool(
    "現行の条文を全文検索する。語に法令名を加えるとその法令に絞り、引用（法法22条）ならその条を返す。通称や 2 文字の語も使える。"
)
def search_fulltext(call: Call, args: SearchFulltext) -> Json:
    keyword = args.keyword.strip()
    refuse_out_of_scope(call, keyword)
    store = statute_store(call)
    query = read_query(call, keyword)
    notes = glossary_notes(query.terms)
    for key, scope in query.laws.items():
        if not key:
            raise without_catalogue(call, scope["law_title"])
        if edition_of(call, law := law_by_key(store, key), None).law.is_repealed(today()):
            notes.append(f"{law.title}は {law.repealed_on} に廃止されており、検索の対象外です")
    first, ranking, last = (
        (_cited(call, query, notes), Ranking([], []), []) if query.cited else _search(call, args, query)
    )
    total = len(first) + len(ranking) + len(last)
    start = offset_of(call, args.cursor, total)
    end, skipped = start + args.limit, len(first) + len(ranking)
    ranked = ranking.between(max(0, start - len(first)), max(0, end - len(first)))
    hits = [
        *first[start:end],
        *(_ranked_hit(call, hit, query.terms) for hit in ranked),
        *last[max(0, start - skipped) : max(0, end - skipped)],
    ]
    if not is_complete(store, "laws"):
        notes.append("ローカル DB に本文がある法令だけを検索しました（全法令は未収録です）")
    domain = {"requested": None, "applied": False, "note": "分野での絞り込みはありません"}
    filters = Filters(today(), tuple(query.laws), args.law_type)
    more = (
        continuation(call, end, total)
        if total
        else with_fewer_terms(call, query.terms, lambda rest: len(search_statutes(store, rest, filters)))
    )
    return (
        present(
            {
                "keyword": keyword,
                "source": "bulk",
                "count": len(hits),
                "total": total,
                "hits": hits,
                "freshness": freshness(call),
                "filters": {"law_type": args.law_type, "domain": domain},
                "expanded_keywords": query.expansion,
                "law_scope": list(query.laws.values()) or None,
                "search_notes": notes or None,
            }
        )
        | more
    )


def _cited(call: Call, query: Query, notes: list[str]) -> list[Json]:
    locator, hits = Locator(call.store, today()), {}
    for place in query.cited:
        located = locator.locate(place)
        if located.lack:
            notes.append(lack_reason(place, located, today()))
        if (
            (edition := located.edition)
            and (placed := located.provision)
            and not edition.law.is_repealed(today())
        ):
            snippet = " ".join(searchable_text(edition.xml(placed)).split())[:_CITED_SNIPPET]
            hits[placed.id] = _article_hit(
                edition, placed, snippet, ProvisionHit(placed.id, 0, 0, 1, ["article_num_match"])
            )
    return list(hits.values())


def _search(call: Call, args: SearchFulltext, query: Query) -> tuple[list[Json], Ranking, list[Json]]:
    """A law that the keyword names, then provisions, then laws that match only by title."""
    if not query.terms:
        return [], Ranking([], []), []
    keyword, filters = args.keyword.strip(), Filters(today(), tuple(query.laws), args.law_type)
    ranking = search_statutes(call.store, query.terms, filters, frozenset(query.articles))
    entry = find_entry(keyword)
    is_topic = entry is not None and keyword in entry.topics
    if entry and not ranking and not query.laws:
        query.terms, query.expansion = (
            [term_of(entry.formal, expand=False)],
            {"from": keyword, "to": entry.formal},
        )
        ranking, is_topic = search_statutes(call.store, query.terms, filters), False
    if query.laws:
        return [], ranking, []
    # Titles are scanned, not indexed; with many provisions to show, only an outright name is worth it.
    words = split_terms(keyword) if len(ranking) < _MOST_TITLE_HITS else []
    exact, others = laws_matching(call.store, keyword, words, args.law_type)
    shown = (
        {placed_on(call.store, hit.provision, today())[0].law.id for hit in ranking.best} if others else set()
    )
    others = [law for law in others if law.id not in shown and not law.is_repealed(today())][
        :_MOST_TITLE_HITS
    ]
    reason = "title_exact_match" if any(law.title == keyword for law in exact) else "abbrev_match"
    first = [_law_hit(call, law, 1, reason) for law in exact if not is_topic and not law.is_repealed(today())]
    return first, ranking, [_law_hit(call, law, 0, "title_match") for law in others]


def _law_fields(law: Law, title: str, revision_id: str | None) -> Json:
    return {
        "law_id": law.law_id,
        "law_revision_id": revision_id,
        "law_title": title,
        "law_num": law.law_num,
        "law_type": law.law_type,
    }


def _law_hit(call: Call, law: Law, score: float, reason: str) -> Json:
    revision = timeline_of(call.store, law.id).in_force(today())
    return (
        {"match_type": "law_meta"}
        | _law_fields(law, law.title, law.revision_id(revision) if revision else None)
        | dict.fromkeys(("article_num", "caption", "chapter_path"))
        | {"snippet": law.title, "rank": 0, "score": score, "score_reasons": [reason], "url": law.url}
    )


def _ranked_hit(call: Call, hit: ProvisionHit, terms: list[Term]) -> Json:
    edition, placed = placed_on(call.store, hit.provision, today())
    return _article_hit(
        edition, placed, snippet_of(searchable_text(edition.xml(placed)), terms, _SNIPPET_CONTEXT), hit
    )


def _article_hit(edition: Edition, placed: HeldProvision, snippet: str, hit: ProvisionHit) -> Json:
    index = placed.suppl_index
    number = {
        ProvisionKind.ARTICLE: numbering.as_argument(placed.num),
        ProvisionKind.BODY: "" if index else "本則",
    }.get(placed.kind, appendix_name(placed))
    return (
        {"match_type": "article"}
        | _law_fields(edition.law, edition.title, edition.revision_id)
        | {
            "article_num": f"附則({index}) {number}".rstrip() if index else number,
            "caption": placed.caption or None,
            "chapter_path": placed.headings or None,
            "snippet": snippet,
            "rank": round(hit.rank, 2),
            "score": round(min(hit.score, 1), 4),
            "score_reasons": hit.reasons or [f"fts rank {hit.rank:.2f}"],
            "url": edition.law.url,
        }
    )
