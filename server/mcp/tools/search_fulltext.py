from typing import Annotated

from pydantic import Field

from legal import numbering
from legal.law_tree import ProvisionKind
from render.answers import Json, freshness_fields, present
from research.appendices import appendix_name
from research.laws import Law
from research.provenance import freshness
from research.searching import fulltext
from research.searching.fulltext import LawHit, TextHit
from research.statutes.selection import supplement_prefix
from server.mcp.arguments import Arguments
from server.mcp.keywords import Keyword, check_keyword, in_bold, next_steps, page_asked
from server.mcp.paging import Cursor
from server.mcp.statutes.fields import LawType
from server.mcp.tool import Call, tool

_NO_DOMAIN = {"requested": None, "applied": False, "note": "分野での絞り込みはありません"}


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
    keyword, page = args.keyword.strip(), page_asked(call, args.cursor, args.limit)
    check_keyword(call, keyword)
    results = fulltext.search_fulltext(call.mirror, keyword, args.law_type, page.start, args.limit)
    expansion = results.query.expansion
    scope = [
        {"token": named.written, "law_title": named.law.title, "law_id": named.law.law_id}
        for named in results.query.laws
    ]
    return present(
        {
            "keyword": keyword,
            "source": "bulk",
            "count": len(results.hits),
            "total": results.total,
            "hits": [
                _law_hit(hit, keyword) if isinstance(hit, LawHit) else _text_hit(hit) for hit in results.hits
            ],
            "freshness": freshness_fields(call.location, freshness(call.mirror)),
            "filters": {"law_type": args.law_type, "domain": _NO_DOMAIN},
            "expanded_keywords": expansion and {"from": expansion.written, "to": expansion.read_as},
            "law_scope": scope or None,
            "search_notes": results.notes or None,
        }
    ) | next_steps(call, page, results.total, results.relaxations)


def _law_fields(law: Law, title: str, revision_id: str | None) -> Json:
    return {
        "law_id": law.law_id,
        "law_revision_id": revision_id,
        "law_title": title,
        "law_num": law.law_num,
        "law_type": law.law_type,
    }


def _law_hit(hit: LawHit, keyword: str) -> Json:
    law = hit.law
    outright = "title_exact_match" if law.title == keyword else "abbrev_match"
    return {
        "match_type": "law_meta",
        **_law_fields(law, law.title, hit.revision_id),
        **dict.fromkeys(("article_num", "caption", "chapter_path")),
        "snippet": law.title,
        "rank": 0,
        "score": 1 if hit.is_named else 0,
        "score_reasons": [outright if hit.is_named else "title_match"],
        "url": law.url,
        "cite": hit.address.cite,
    }


def _text_hit(hit: TextHit) -> Json:
    provision, match = hit.provision, hit.match
    index = provision.suppl_index
    number = {
        ProvisionKind.ARTICLE: numbering.as_argument(provision.num),
        ProvisionKind.BODY: "" if index else "本則",
    }.get(provision.kind, appendix_name(provision))
    return {
        "match_type": "article",
        **_law_fields(hit.law, hit.title, hit.revision_id),
        "article_num": (supplement_prefix(index) + number).rstrip(),
        "caption": provision.caption or None,
        "chapter_path": provision.headings or None,
        "snippet": in_bold(hit.snippet),
        "rank": round(match.rank, 2) if match else 0,
        "score": round(min(match.score, 1), 4) if match else 1,
        "score_reasons": _reasons(hit),
        "url": hit.law.url,
        "cite": hit.address.cite,
    }


def _reasons(hit: TextHit) -> list[str]:
    match = hit.match
    if not match:
        return ["article_num_match"]
    times = f"{match.times_cited}+" if match.is_cited_more else match.times_cited
    reasons = {
        f"fts rank {match.rank:.2f} → base {match.text_score:.3f}": not match.in_pieces,
        "compound matched in pieces": match.in_pieces,
        "article_caption_match": match.in_caption,
        "heading_match": match.in_heading,
        "supplementary_provision": match.is_supplementary,
        "article_num_match": match.has_number,
        f"cited {times} times": match.times_cited,
    }
    return [reason for reason, applies in reasons.items() if applies]
