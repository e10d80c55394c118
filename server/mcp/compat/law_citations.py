"""get_article_references and verify_citations."""

from typing import Annotated

from pydantic import Field

from legal import numbering
from legal.address import StatuteAddress
from legal.citations.models import StatuteCitation, Why
from legal.citations.statute import Passage
from legal.law_names import ORDER, RULE
from legal.sources import law_url
from legal.text.folding import fold_name
from legal.units import Missing
from render.answers import Json, action, freshness_fields, present, search_law_action, toc_action
from research import laws
from research.errors import Problem, Refusal
from research.laws import open_edition
from research.mirror import timestamp
from research.provenance import freshness, provenance_of
from research.statutes import selection
from research.statutes.selection import NoSuchArticle
from research.statutes.verifying import NumberedCitation, Verification, VerifiedLaw, verify
from research.tracing.outgoing import Delegation, as_written
from server.mcp import refusals
from server.mcp.arguments import Arguments, Article, At, LawName, NumberOrText, Paragraph, SupplIndex, day_of
from server.mcp.cutting import Cuttable, cut_fields
from server.mcp.errors import ToolError
from server.mcp.meta import describe_law, edition_meta, provision_of
from server.mcp.tool import Call, tool

_COVERAGE = (
    "本文の文字列から正規表現で取れた参照だけを返しています。「前項」「同法」「同条」などは解決していません。"
    "法令名の候補が e-Gov に無かった参照は resolved: false のままです。委任先の条は特定していません。網羅性は保証しません。"
)
_NO_CATALOGUE = (
    "e-Gov の法令一覧が未取得のため、resolved: false や target_law: null の法令が実在しないとは限りません。"
)
_MAIN_ONLY = "。このツールは本則の条だけを対象にします。附則の条の本文は get_law の suppl_index で読めます"
_VERIFIED_NOTE = (
    "各件で確かめたのは、条（指定があれば項・号）が e-Gov の法令にあるかだけです。"
    "引用した条文が主張を支えるかどうかは判定していません。"
    "法令名が完全一致しない件は、部分一致の候補があれば ambiguous とし、candidates に最大 5 件を入れます（code は付きません）。"
    "ローカル DB で確かめられないときは、件ごとの判定ではなく、SOURCE_* に代わるツール全体のエラー DOC_NOT_FOUND を返します。"
)


class GetArticleReferences(Cuttable):
    law_name: LawName
    article: Article
    paragraph: Paragraph = None
    at: At = None


@tool("本則の条の引用先と政省令への委任。前項・同法などは解決しない。")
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
    """The tool lists only references to a 条, 項 or 号, and not those to chapters, 別表 or table rows."""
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
            "url": law_url(order.law_id),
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


class CitedProvision(Arguments):
    law_name: str | None = None
    law_id: str | None = None
    article: Article
    paragraph: Paragraph = None
    item: NumberOrText | None = None
    suppl_index: SupplIndex = None
    label: Annotated[str | None, Field(description="そのまま返す表示名")] = None


class VerifyCitations(Arguments):
    citations: Annotated[
        list[CitedProvision], Field(max_length=50, description="各件に law_name か law_id が必要")
    ]
    at: At = None


@tool("法令の引用（最大 50 件）が実在するか確かめる。")
def verify_citations(call: Call, args: VerifyCitations) -> Json:
    citations = [
        NumberedCitation(
            law_id=(each.law_id or "").strip(),
            law_name=(each.law_name or "").strip(),
            article=each.article,
            paragraph=each.paragraph,
            item=each.item,
            suppl_index=each.suppl_index or 0,
        )
        for each in args.citations
    ]
    _refuse_unnamed(call, citations)
    verified = verify(call.mirror, citations, day_of(args.at))
    if unknowable := {
        index: refusals.tool_error(call, each.refusal)
        for index, each in enumerate(verified)
        if each.refusal and each.refusal.problem is Problem.NOT_HELD
    }:
        raise _cannot_say(call, unknowable)
    results = [
        {"index": index, "input": call.arguments["citations"][index], "status": "found"}
        | (
            _in_law(call, args.citations[index], each, each.law)
            if each.law
            else _no_law(call, citations[index], each)
        )
        for index, each in enumerate(verified)
    ]
    counts = {
        status: sum(each["status"] == status for each in results)
        for status in ("found", "not_found", "ambiguous")
    }
    answer: Json = {
        "summary": {"total": len(results), **counts, "all_found": counts["found"] == len(results)},
        "results": results,
        "method": "per_citation_lookup",
        "note": _VERIFIED_NOTE,
        "meta": {"retrieved_at": timestamp(), "at": args.at},
    }
    if any(each.law for each in verified):
        answer["freshness"] = freshness_fields(call.location, freshness(call.mirror))
    return answer


def _refuse_unnamed(call: Call, citations: list[NumberedCitation]) -> None:
    hint = "law_name か law_id と、article を持つ引用を 1 件以上入れてください"
    if not citations:
        detail = {"issues": [{"path": "citations", "message": "1 件以上で指定してください"}]}
        raise ToolError("INVALID_ARGUMENT", "citations が空です", tool=call.tool, hint=hint, detail=detail)
    if unnamed := [
        f"citations[{index}]" for index, each in enumerate(citations) if not (each.law_id or each.law_name)
    ]:
        error = f"law_name と law_id のどちらも無い引用があります: {', '.join(unnamed)}"
        raise ToolError("INVALID_ARGUMENT", error, tool=call.tool, hint=hint)


def _missing(code: str, reason: str, *next_actions: Json) -> Json:
    return {"status": "not_found", "code": code, "reason": reason, "next_actions": list(next_actions)}


def _cannot_say(call: Call, errors: dict[int, ToolError]) -> ToolError:
    bodies = list({error.body["error"]: error.body for error in errors.values()}.values())
    loads = {str(each): each for body in bodies for each in body.get("next_actions", [])[:1]}
    rest = [each for index, each in enumerate(call.arguments["citations"]) if index not in errors]
    retry = (
        [action(call.tool, "確かめられない件を除いて判定できます", call.again(citations=rest))]
        if rest
        else []
    )
    at_fault = ", ".join(f"citations[{index}]" for index in errors)
    return ToolError(
        "DOC_NOT_FOUND",
        f"ローカル DB では確かめられない引用があります: {at_fault}。{'。'.join(body['error'] for body in bodies)}",
        tool=call.tool,
        hint=" ".join(body["hint"] for body in bodies),
        next_actions=[*loads.values(), *retry],
        detail={"state": "not_mirrored", "citations": list(errors)},
    )


def _no_law(call: Call, citation: NumberedCitation, verification: Verification) -> Json:
    refusal, search = verification.refusal, search_law_action(citation.law_name or citation.law_id)
    match refusal:
        case laws.NotAStatute(entry=entry):
            reason = f"「{entry.formal}」は {entry.owner} の管轄です（houki-egov-mcp は法律・政令・省令の本文のみを扱います）"
            return _missing("OUT_OF_SCOPE", reason, refusals.out_of_scope_action(call, entry))
        case laws.LawNotInForce(law=law, day=day):
            name = law.law_id if citation.law_id or fold_name(citation.law_name) == law.law_id else law.title
            revisions = [refusals.revisions_action(citation.law_name)] if citation.law_name else []
            return _missing(
                "LAW_NOT_FOUND", f"{name} は {day} の時点の e-Gov に収録されていません", *revisions, search
            )
        case laws.AmbiguousLaw(name=name, laws=found):
            reason = f"「{name}」に当たる法令が {len(found)} 件あります。law_id で指定してください"
        case laws.UnknownLaw(name=name, similar=found) if found:
            reason = f"「{name}」に完全一致する法令名が e-Gov に無く、部分一致が {len(found)} 件ありました"
        case laws.UnknownLaw(name=name):
            dictionary = refusals.abbreviation_action(citation.law_name)
            return _missing(
                "LAW_NOT_FOUND", f"e-Gov に「{name}」という法令名はありません", dictionary, search
            )
        case _:
            return _missing("LAW_NOT_FOUND", str(refusal), search)
    candidates = [describe_law(law) for law in found[: laws.MOST_CANDIDATES]]
    return {"status": "ambiguous", "reason": reason, "candidates": candidates, "next_actions": [search]}


def _in_law(call: Call, cited: CitedProvision, verification: Verification, law: VerifiedLaw) -> Json:
    num, index = verification.article, verification.suppl_index
    label = selection.supplement_prefix(index) + numbering.label(num or "")
    article = present({"num": num, "label": label, "caption": verification.caption or None})
    result = present(
        {
            "law": describe_law(law.law) | {"title": law.title},
            "resolved_by": law.resolved_by,
            "law_revision_id": law.revision_id,
            "warnings": law.warnings or None,
            "article": article | {"suppl_index": index or None} if num else None,
            "paragraph": verification.paragraph,
            "item": verification.item,
            "deleted": verification.is_deleted or None,
        }
    )
    if verification.refusal:
        law_name = cited.law_name if (cited.law_name or "").strip() else law.title
        example = {"law_name": law_name, "article": cited.article}
        result |= _lacking(verification.refusal, law.title, label, index, example, call.arguments.get("at"))
    if merged := verification.deleted_range:
        note = f"{numbering.label(merged)}は、まとめて「削除」とされています"
        result["deleted_range"] = {"num": merged, "label": numbering.label(merged), "note": note}
    return result


def _lacking(refusal: Refusal, title: str, label: str, index: int, example: Json, at: str | None) -> Json:
    code, first = "ARTICLE_NOT_FOUND", []
    match refusal:
        case selection.NoSuchSupplement(count=count):
            reason = f"{title}に附則({index})はありません（附則は {count} 本）"
        case selection.NoSuchArticle(namesakes=[_, *_]):
            reason = f"{title}の{refusal.hint}"
            first = refusals.namesake_actions(refusal, example | {"at": at})
        case selection.NoSuchArticle(num=num):
            reason = f"{title}{f'の附則({index})' if index else ''}に{numbering.label(num)}はありません"
        case selection.NoSuchUnit(missing=Missing.WHICH_PARAGRAPH, count=count):
            return {
                "status": "ambiguous",
                "code": "INVALID_ARGUMENT",
                "reason": f"{title}{label}は項が {count} 個あるため、号だけではどの項の号か決まりません",
                "next_actions": [
                    action("add_paragraph", "項番号を付けて指定し直してください", example | {"paragraph": 1})
                ],
            }
        case selection.NoSuchUnit(missing=Missing.PARAGRAPH, count=count, paragraph=paragraph):
            reason = f"{title}{label}に第{paragraph}項はありません（項は {count} 個）"
        case selection.NoSuchUnit(count=count, paragraph=paragraph, item=item):
            reason = (
                f"{title}{label}第{paragraph}項に{numbering.label(item, '号')}はありません（号は {count} 個）"
            )
        case _:
            code, reason = "INVALID_ARTICLE_NUM", refusal.message
    return _missing(code, reason, *first, toc_action(example["law_name"], at))
