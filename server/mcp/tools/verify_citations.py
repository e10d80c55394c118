from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from legal import numbering
from legal.units import find_unit, is_deleted, units
from server.mcp.arguments import Arguments, NumberOrText
from server.mcp.errors import Json, ToolError, action, present
from server.mcp.statutes import resolution, selection
from server.mcp.statutes.fields import Article, At, Paragraph, SupplIndex, day_of
from server.mcp.statutes.provenance import freshness, warnings
from server.mcp.tool import Call, tool
from store.clock import timestamp
from store.editions import Edition, HeldProvision, NotInForce, NotMirrored, edition_on
from store.law_lookup import look_up_law
from store.laws import Law, law_by_id, laws_with_title_containing
from store.sources import CATALOGUE, is_complete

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


@dataclass
class _Named:
    """What a name or id led to: a text to check against, a verdict on the name, or a reason we cannot say."""

    edition: Edition | None = None
    verdict: Json = field(default_factory=dict)
    unknowable: ToolError | None = None


@tool("法令の引用（最大 50 件）の条・項・号が実在するかをまとめて確かめる。本文は返さない。")
def verify_citations(call: Call, args: VerifyCitations) -> Json:
    keys = [((each.law_id or "").strip(), (each.law_name or "").strip()) for each in args.citations]
    _refuse_unnamed(call, keys)
    named = {key: _name(call, *key, args.at) for key in dict.fromkeys(keys)}
    if unknowable := {index: error for index, key in enumerate(keys) if (error := named[key].unknowable)}:
        raise _cannot_say(call, unknowable)
    results = []
    for index, (citation, key) in enumerate(zip(args.citations, keys, strict=True)):
        result = {"index": index, "input": call.arguments["citations"][index], "status": "found"}
        result |= named[key].verdict
        if edition := named[key].edition:
            result |= _Check(
                edition, citation, (key[1] and citation.law_name) or edition.title, args.at
            ).run()
        results.append(result)
    counts = {
        status: sum(r["status"] == status for r in results) for status in ("found", "not_found", "ambiguous")
    }
    is_local = any(each.edition for each in named.values())
    return {
        "summary": {"total": len(results), **counts, "all_found": counts["found"] == len(results)},
        "results": results,
        "method": "per_citation_lookup",
        "note": _NOTE,
        "meta": {"retrieved_at": timestamp(), "at": args.at},
    } | ({"freshness": freshness(call)} if is_local else {})


def _refuse_unnamed(call: Call, keys: list[tuple[str, str]]) -> None:
    hint = "law_name か law_id と、article を持つ引用を 1 件以上入れてください"
    if not keys:
        detail = {"issues": [{"path": "citations", "message": "1 件以上で指定してください"}]}
        raise ToolError("INVALID_ARGUMENT", "citations が空です", tool=call.tool, hint=hint, detail=detail)
    if unnamed := [f"citations[{index}]" for index, key in enumerate(keys) if not any(key)]:
        error = f"law_name と law_id のどちらも無い引用があります: {', '.join(unnamed)}"
        raise ToolError("INVALID_ARGUMENT", error, tool=call.tool, hint=hint)


def _missing(code: str, reason: str, *next_actions: Json) -> Json:
    return {"status": "not_found", "code": code, "reason": reason, "next_actions": list(next_actions)}


def _name(call: Call, law_id: str, law_name: str, at: str | None) -> _Named:
    if not law_id and (entry := resolution.other_servers_entry(law_name)):
        reason = f"「{entry.formal}」は {entry.owner} の管轄です（houki-egov-mcp は法律・政令・省令の本文のみを扱います）"
        return _Named(verdict=_missing("OUT_OF_SCOPE", reason, resolution.out_of_scope_action(call, entry)))
    store = resolution.statute_store(call)
    lookup = None if law_id else look_up_law(store, law_name, day_of(at))
    laws = lookup.laws if lookup else list(filter(None, [law_by_id(store, law_id)]))
    if len(laws) == 1:
        return _open(call, laws[0], lookup.method if lookup else "law_id", law_name, at)
    if not laws and not is_complete(store, CATALOGUE):
        return _Named(unknowable=resolution.without_catalogue(call, law_id or law_name))
    search = resolution.search_law_action(law_name or law_id)
    if not lookup:
        return _Named(
            verdict=_missing("LAW_NOT_FOUND", f"e-Gov に law_id {law_id} の法令がありません", search)
        )
    if laws:
        reason = f"「{lookup.name}」に当たる法令が {len(laws)} 件あります。law_id で指定してください"
    elif laws := laws_with_title_containing(store, lookup.name):
        reason = f"「{lookup.name}」に完全一致する法令名が e-Gov に無く、部分一致が {len(laws)} 件ありました"
    else:
        reason = f"e-Gov に「{lookup.name}」という法令名はありません"
        return _Named(
            verdict=_missing("LAW_NOT_FOUND", reason, resolution.abbreviation_action(law_name), search)
        )
    candidates = [resolution.describe(law) for law in laws[: resolution.MAX_CANDIDATES]]
    return _Named(
        verdict={"status": "ambiguous", "reason": reason, "candidates": candidates, "next_actions": [search]}
    )


def _open(call: Call, law: Law, method: str, law_name: str, at: str | None) -> _Named:
    try:
        edition = edition_on(call.store, law, day_of(at))
    except NotMirrored as gap:
        return _Named(unknowable=resolution.not_mirrored(call, gap))
    except NotInForce:
        reason = f"{law.law_id if method == 'law_id' else law.title} は {day_of(at)} の時点の e-Gov に収録されていません"
        revisions = [resolution.revisions_action(law_name)] if law_name else []
        search = resolution.search_law_action(law_name or law.law_id)
        return _Named(verdict=_missing("LAW_NOT_FOUND", reason, *revisions, search))
    verdict = {
        "law": resolution.describe(law) | {"title": edition.title},
        "resolved_by": method,
        "law_revision_id": edition.revision_id,
        "warnings": warnings(edition) or None,
    }
    return _Named(edition, present(verdict))


def _cannot_say(call: Call, errors: dict[int, ToolError]) -> ToolError:
    bodies = list({error.body["error"]: error.body for error in errors.values()}.values())
    loads = {str(each): each for body in bodies for each in body["next_actions"][:1]}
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


@dataclass
class _Check:
    edition: Edition
    citation: CitedProvision
    law_name: str
    at: str | None
    confirmed: Json = field(default_factory=dict)  # the parts that exist, kept even when a finer one does not

    def run(self) -> Json:
        try:
            verdict = self._article()
        except ToolError as unreadable:
            verdict = self._not_found(unreadable.body["error"], code=unreadable.code)
        return self.confirmed | verdict

    def _not_found(self, reason: str, *first: Json, code: str = "ARTICLE_NOT_FOUND") -> Json:
        return _missing(code, reason, *first, resolution.toc_action(self.law_name, self.at))

    def _article(self) -> Json:
        edition, index = self.edition, self.citation.suppl_index or 0
        num = selection.article_number(self.citation.article)
        if not (placed := edition.find(num, index)):
            return self._no_article(num, index)
        label = (f"附則({index}) " if index else "") + numbering.label(num)
        article = present({"num": num, "label": label, "caption": placed.caption or None})
        self.confirmed["article"] = article | {"suppl_index": index or None}
        return self._parts(placed, edition.title + label)

    def _no_article(self, num: str, index: int) -> Json:
        edition, label = self.edition, numbering.label(num)
        if index and index > (count := len(edition.outline.supplements)):
            return self._not_found(f"{edition.title}に附則({index})はありません（附則は {count} 本）")
        verdict = self._not_found(
            f"{edition.title}{f'の附則({index})' if index else ''}に{label}はありません"
        )
        if not index and (found := selection.in_supplements(edition, num)):
            example = {"law_name": self.law_name, "article": self.citation.article, "at": self.at}
            reason = f"{edition.title}の{selection.only_in_supplements(edition, num, found)}"
            verdict = self._not_found(reason, *selection.supplement_actions(found, example))
        if merged := edition.merged_range(num, index):
            note = f"{numbering.label(merged.num)}は、まとめて「削除」とされています"
            verdict["deleted_range"] = {"num": merged.num, "label": numbering.label(merged.num), "note": note}
        return verdict

    def _parts(self, placed: HeldProvision, name: str) -> Json:
        citation, element = self.citation, self.edition.element(placed)
        if citation.paragraph or citation.item is not None:
            count = len(units(element, "Paragraph"))
            if not citation.paragraph and count > 1:
                example = {"law_name": self.law_name, "article": citation.article, "paragraph": 1}
                return {
                    "status": "ambiguous",
                    "code": "INVALID_ARGUMENT",
                    "reason": f"{name}は項が {count} 個あるため、号だけではどの項の号か決まりません",
                    "next_actions": [action("add_paragraph", "項番号を付けて指定し直してください", example)],
                }
            paragraph = citation.paragraph or 1
            if (found := find_unit(element, "Paragraph", str(paragraph))) is None:
                return self._not_found(f"{name}に第{paragraph}項はありません（項は {count} 個）")
            self.confirmed["paragraph"], element = paragraph, found
        if citation.item is not None:
            num = selection.item_number(citation.item)
            if (found := find_unit(element, "Item", num)) is None:
                label, count = numbering.label(num, "号"), len(units(element, "Item"))
                return self._not_found(f"{name}第{paragraph}項に{label}はありません（号は {count} 個）")
            self.confirmed["item"], element = num, found
        return {"deleted": True} if is_deleted(element) else {}
