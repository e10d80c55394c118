from legal import numbering
from legal.address import StatuteAddress
from legal.citations.models import StatuteCitation, Why
from legal.citations.statute import Passage
from legal.family import ORDER, RULE
from legal.sources import EGOV_HOST
from render.answers import Json, action, present
from research.laws import open_edition
from research.provenance import provenance_of
from research.statutes.selection import NoSuchArticle
from research.tracing.as_written import Delegation, as_written
from server.mcp.cutting import Cuttable, cut_fields
from server.mcp.meta import edition_meta
from server.mcp.statutes.fields import Article, At, LawName, Paragraph, day_of
from server.mcp.statutes.places import provision_of
from server.mcp.tool import Call, tool

_COVERAGE = (
    "本文の文字列から正規表現で取れた参照だけを返しています。「前項」「同法」「同条」などは解決していません。"
    "法令名の候補が e-Gov に無かった参照は resolved: false のままです。委任先の条は特定していません。網羅性は保証しません。"
)
_NO_CATALOGUE = (
    "e-Gov の法令一覧が未取得のため、resolved: false や target_law: null の法令が実在しないとは限りません。"
)
_MAIN_ONLY = "。このツールは本則の条だけを対象にします。附則の条の本文は get_law の suppl_index で読めます"


class GetArticleReferences(Cuttable):
    law_name: LawName
    article: Article
    paragraph: Paragraph = None
    at: At = None


@tool("本則の条が引用している条項と、政省令への委任を取り出す。前項・同法などは解決しない。")
def get_article_references(call: Call, args: GetArticleReferences) -> Json:
    edition = open_edition(call.mirror, args.law_name, day_of(args.at))
    try:
        written = as_written(call.mirror, edition, args.article, args.paragraph)
    except NoSuchArticle as refusal:
        if refusal.namesakes:
            refusal.hint += _MAIN_ONLY
        raise
    own = written.address
    references = [reference for passage in written.passages for reference in _references(passage, own)]
    delegations = [_delegation(each, own) for each in written.delegations]
    next_actions = [
        *(_reading(each, own, args.at) for each in references),
        *(_search(each, own) for each in delegations),
    ]
    meta = {"article": numbering.as_argument(own.article), "paragraph": args.paragraph}
    answer = {
        "meta": edition_meta(call, provenance_of(call.mirror, edition), args.at) | meta,
        "references": references,
        "delegations": delegations,
        "coverage": {
            "method": "regex",
            "note": _COVERAGE if written.has_catalogue else _COVERAGE + _NO_CATALOGUE,
        },
        "next_actions": list({str(each["example"]): each for each in next_actions if each}.values()),
    }
    return cut_fields(call, args, answer, "references", "next_actions")


def _references(passage: Passage, own: StatuteAddress) -> list[Json]:
    shaped: dict[StatuteCitation, Json] = {}
    for citation in passage.citations:
        before = shaped.get(citation.previous) if citation.previous else None
        shaped[citation] = {"raw": passage.text[citation.start : citation.end]} | _shape(
            citation, before, own
        )
    listed = sorted((each for each in shaped if _is_listed(each)), key=lambda each: each.start)
    return [{"kind": shaped[each]["kind"]} | shaped[each] for each in listed]


def _is_listed(citation: StatuteCitation) -> bool:
    """Chapters, 別表 and table rows are no 条, 項 or 号."""
    written = citation.written
    if written.relative or written.law_num or written.start == written.end:
        return written.relative != "同表"
    in_table = (
        written.numbers.appendix
        or citation.why is Why.TABLE_ROW
        or (citation.place and citation.place.appendix)
    )
    return bool(written.numbers.article or written.numbers.paragraph or written.numbers.item) and not in_table


def _shape(citation: StatuteCitation, before: Json | None, own: StatuteAddress) -> Json:
    written, place = citation.written, citation.place
    if written.relative or citation.name.startswith("同") or (before and before["kind"] == "relative"):
        return {"kind": "relative", "resolved": False}
    parts = provision_of(place or written.numbers)
    numbers = {key: parts.get(key) for key in ("article", "paragraph", "item")}
    if written.numbers.appendix:
        numbers = {}
    if before and not written.numbers.article and "article" in before:
        inherited = {
            "article": before["article"],
            "paragraph": numbers["paragraph"] or before.get("paragraph"),
        }
        numbers |= inherited | {"article_from": before["raw"]}
    if written.numbers.supplement or (
        before and before["kind"] == "suppl" and (not place or place.supplement)
    ):
        return present({"kind": "suppl", "law_name": citation.name or None} | numbers | {"resolved": False})
    if place and (citation.name or place.law.key != own.law.key):
        law = {"law_name": place.law.title, "law_num": place.law.law_num, "law_id": place.law.law_id}
        return present({"kind": "external"} | law | numbers | {"resolved": True})
    if citation.name:
        return present(
            {"kind": "external", "law_name": citation.name, "law_num": written.law_num}
            | numbers
            | {"resolved": False}
        )
    if not place:
        return {"kind": "relative", "resolved": False}
    if not written.numbers.article and "article_from" not in numbers and place.article == own.article:
        numbers["article"] = None
    return present({"kind": "internal"} | numbers)


def _reading(reference: Json, own: StatuteAddress, at: str | None) -> Json | None:
    is_internal = reference["kind"] == "internal"
    if not is_internal and not reference["resolved"]:
        return None
    law_name = reference.get("law_name", own.law.title)
    if not is_internal and "article" not in reference:
        return action("get_toc", "引用先の法令の目次を見られます", {"law_name": law_name, "at": at})
    example = {"law_name": law_name, "article": numbering.as_argument(own.article)}
    example |= {key: reference[key] for key in ("article", "paragraph", "item") if key in reference}
    return action(
        "get_law",
        "同一法令内の参照先を読めます" if is_internal else "引用先の条を読めます",
        example | {"at": at},
    )


def _delegation(delegation: Delegation, own: StatuteAddress) -> Json:
    target = None
    if order := delegation.order:
        target = {
            "relation": delegation.kind,
            "law_id": order.law_id,
            "title": order.title,
            "url": f"{EGOV_HOST.origin}/law/{order.law_id}",
        } | present({"self": order.key == own.law.key or None})
    return {
        "kind": "delegation",
        "raw": delegation.words,
        "count": delegation.count,
        "target": delegation.kind,
        "target_law": target,
    }


def _search(entry: Json, own: StatuteAddress) -> Json | None:
    target, title = entry["target_law"], own.law.title
    if not target or target.get("self") or title.endswith(RULE):
        return None
    reason = (
        f"{target['title']}の中で{numbering.label(own.article)}を受けている条を探せます"
        "（ローカル DB がある場合。無ければ get_toc で目次から探してください）"
    )
    cited_as = ("令" if title.endswith(ORDER) else "法") + numbering.kanji_label(own.article)
    return action("search_fulltext", reason, {"keyword": f"{target['title']} {cited_as}"})
