"""search_law, search_fulltext and resolve_abbreviation, and what all the keyword searches share."""

from typing import Annotated

from pydantic import Field

from legal import numbering
from legal.law_names import EGOV, NTA, DictionaryEntry, find_entry
from legal.law_tree import ProvisionKind
from legal.layout.spans import MarkedText
from legal.search.query import MAX_TERM_LENGTH, MAX_TERMS, split_terms
from render.answers import Json, action, freshness_fields, present, search_law_action
from research.laws import Law
from research.mirror import today
from research.provenance import freshness
from research.searching import fulltext
from research.searching.fulltext import LawHit, TextHit, is_mirrored, search_titles
from research.searching.presenting import Relaxation
from research.statutes.catalogue import abbreviated_by_egov
from research.statutes.selection import appendix_name, supplement_prefix
from server.mcp.arguments import Arguments, LawType, Text
from server.mcp.cutting import Cursor, continuation, offset_of, page_of
from server.mcp.errors import invalid_argument
from server.mcp.meta import describe_law
from server.mcp.refusals import abbreviation_action, delegate_action
from server.mcp.tool import Call, Profile, tool

Keyword = Annotated[Text, Field(description="検索語（空白で AND）")]
_NO_DOMAIN = {"requested": None, "applied": False, "note": "分野での絞り込みはありません"}
_LAW_TYPES = {
    "constitution": "Constitution",
    "law": "Act",
    "cabinet-order": "CabinetOrder",
    "ministerial-ordinance": "MinisterialOrdinance",
    "rule": "Rule",
}
_OWNERS = {Profile.ALL: (EGOV, NTA), Profile.EGOV: (EGOV,), Profile.NTA: (NTA,)}


def check_keyword(call: Call, keyword: str) -> None:
    typed = split_terms(keyword)
    if len(typed) > MAX_TERMS or any(len(each) > MAX_TERM_LENGTH for each in typed):
        message = f"語は {MAX_TERMS} 個以下、1 語は {MAX_TERM_LENGTH} 文字以下で指定してください"
        raise invalid_argument(call.tool, "keyword", message)


def page_asked(call: Call, cursor: str | None, limit: int) -> slice:
    start = offset_of(call, cursor)
    return slice(start, start + limit)


def next_steps(call: Call, page: slice, total: int, relaxations: list[Relaxation]) -> Json:
    """The next page; or with no hits, the searches that have some with one term left out."""
    offset_of(call, call.arguments.get("cursor"), total)  # refuses one past the end
    words = split_terms(call.arguments["keyword"])
    offers = [
        action(
            call.tool,
            f"「{each.dropped}」を外すと {each.hits} 件あります",
            call.again(keyword=" ".join(word for word in words if word != each.dropped)),
        )
        for each in relaxations
    ]
    return {"next_actions": offers} if offers else continuation(call, page.stop, total)


def in_bold(snippet: MarkedText) -> str:
    return "".join(f"<b>{text}</b>" if spans else text for text, spans in snippet.pieces())


class SearchLaw(Arguments):
    keyword: Keyword
    law_type: LawType | None = None
    limit: Annotated[int, Field(ge=1, le=50)] = 10
    cursor: Cursor = None


@tool("法令を題名・略称・法令番号で探す。")
def search_law(call: Call, args: SearchLaw) -> Json:
    check_keyword(call, args.keyword)
    results = search_titles(call.mirror, args.keyword, args.law_type)
    laws = results.laws
    shown, more = page_of(call, laws, args.cursor, args.limit)
    answer: Json = {
        "query": present({"keyword": args.keyword, "law_type": args.law_type, "resolved": results.resolved}),
        "total_count": len(laws),
        "results": [_law_result(call, law) for law in shown],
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


def _law_result(call: Call, law: Law) -> Json:
    dates = {"promulgation_date": law.promulgated_on, "repealed_on": law.repealed_on}
    return (
        describe_law(law)
        | {name: day.isoformat() for name, day in dates.items() if day}
        | {"repealed": law.is_repealed(today()), "mirrored": is_mirrored(call.mirror, law)}
        | present({"note": law.lasting_effect_note(today())})
    )


class SearchFulltext(Arguments):
    keyword: Keyword
    law_type: LawType | None = None
    limit: Annotated[int, Field(ge=1, le=30)] = 10
    scan_body: Annotated[bool, Field(description="効果なし（互換用）")] = False
    cursor: Cursor = None


@tool("現行の条文を全文検索する。語に法令名を加えると絞れる。引用（法法22条）も可。")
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


def dictionary_entry(entry: DictionaryEntry) -> Json:
    return {"abbr": entry.abbr, "formal": entry.formal, "law_id": entry.law_id} | present(
        {
            "law_num": entry.law_num,
            "law_type": _LAW_TYPES.get(entry.category),
            "domain": entry.domain,
            "category": entry.category,
            "source_mcp_hint": entry.owner,
            "aliases": list(entry.aliases) or None,
            "note": entry.note,
        }
    )


class ResolveAbbreviation(Arguments):
    abbr: Annotated[Text, Field(description="例: 消法、法基通")]


@tool("法令・通達の略称を正式名称に直す（完全一致）。")
def resolve_abbreviation(call: Call, args: ResolveAbbreviation) -> Json:
    if not (entry := find_entry(args.abbr)):
        return _unknown_abbreviation(call, args.abbr)
    answer: Json = {"abbr": args.abbr, "resolved": dictionary_entry(entry)}
    if entry.owner in _OWNERS[call.profile]:
        return answer | {"in_scope": True}
    return answer | {
        "in_scope": False,
        "hint": f"このエントリは {entry.owner} の管轄です。{entry.owner}-mcp で取得してください。",
        "next_actions": [delegate_action(entry.owner)],
    }


def _unknown_abbreviation(call: Call, name: str) -> Json:
    answer: Json = {"abbr": name, "resolved": None, "note": "辞書に該当なし。フル法令名でお試しください"}
    if call.profile is Profile.NTA:
        return answer
    if laws := abbreviated_by_egov(call.mirror, name):
        answer["egov_abbreviation_of"] = [describe_law(law) for law in laws]
    return answer | {"next_actions": [search_law_action(name)]}
