from typing import Annotated

from pydantic import Field

from legal import numbering
from legal.text.folding import fold_name
from legal.units import Missing
from render.answers import Json, action, freshness_fields, present
from research import laws
from research.errors import Problem, Refusal
from research.mirror import timestamp
from research.provenance import freshness
from research.statutes import selection
from research.statutes.verifying import Claim, Verification, VerifiedLaw, verify
from server.mcp import refusals
from server.mcp.arguments import Arguments, NumberOrText
from server.mcp.errors import ToolError
from server.mcp.meta import describe_law
from server.mcp.statutes.fields import Article, At, Paragraph, SupplIndex, day_of
from server.mcp.tool import Call, tool

_NOTE = (
    "各件で確かめたのは、条（指定があれば項・号）が e-Gov の法令にあるかだけです。"
    "引用した条文が主張を支えるかどうかは判定していません。"
    "法令名が完全一致しない件は、部分一致の候補があれば ambiguous とし、candidates に最大 5 件を入れます（code は付きません）。"
    "ローカル DB で確かめられないときは、件ごとの判定ではなく、SOURCE_* に代わるツール全体のエラー DOC_NOT_FOUND を返します。"
)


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


@tool("法令の引用（最大 50 件）の条・項・号が実在するかをまとめて確かめる。本文は返さない。")
def verify_citations(call: Call, args: VerifyCitations) -> Json:
    claims = [
        Claim(
            law_id=(each.law_id or "").strip(),
            law_name=(each.law_name or "").strip(),
            article=each.article,
            paragraph=each.paragraph,
            item=each.item,
            suppl_index=each.suppl_index or 0,
        )
        for each in args.citations
    ]
    _refuse_unnamed(call, claims)
    verified = verify(call.mirror, claims, day_of(args.at))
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
            else _no_law(call, claims[index], each)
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
        "note": _NOTE,
        "meta": {"retrieved_at": timestamp(), "at": args.at},
    }
    if any(each.law for each in verified):
        answer["freshness"] = freshness_fields(call.location, freshness(call.mirror))
    return answer


def _refuse_unnamed(call: Call, claims: list[Claim]) -> None:
    hint = "law_name か law_id と、article を持つ引用を 1 件以上入れてください"
    if not claims:
        detail = {"issues": [{"path": "citations", "message": "1 件以上で指定してください"}]}
        raise ToolError("INVALID_ARGUMENT", "citations が空です", tool=call.tool, hint=hint, detail=detail)
    if unnamed := [
        f"citations[{index}]" for index, each in enumerate(claims) if not (each.law_id or each.law_name)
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


def _no_law(call: Call, claim: Claim, verification: Verification) -> Json:
    refusal, search = verification.refusal, refusals.search_law_action(claim.law_name or claim.law_id)
    match refusal:
        case laws.NotAStatute(entry=entry):
            reason = f"「{entry.formal}」は {entry.owner} の管轄です（houki-egov-mcp は法律・政令・省令の本文のみを扱います）"
            return _missing("OUT_OF_SCOPE", reason, refusals.out_of_scope_action(call, entry))
        case laws.LawNotInForce(law=law, day=day):
            name = law.law_id if claim.law_id or fold_name(claim.law_name) == law.law_id else law.title
            revisions = [refusals.revisions_action(claim.law_name)] if claim.law_name else []
            return _missing(
                "LAW_NOT_FOUND", f"{name} は {day} の時点の e-Gov に収録されていません", *revisions, search
            )
        case laws.AmbiguousLaw(name=name, laws=found):
            reason = f"「{name}」に当たる法令が {len(found)} 件あります。law_id で指定してください"
        case laws.UnknownLaw(name=name, similar=found) if found:
            reason = f"「{name}」に完全一致する法令名が e-Gov に無く、部分一致が {len(found)} 件ありました"
        case laws.UnknownLaw(name=name):
            dictionary = refusals.abbreviation_action(claim.law_name)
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
    return _missing(code, reason, *first, refusals.toc_action(example["law_name"], at))
