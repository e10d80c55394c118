"""nta_get_tsutatsu: one clause of a 通達."""

from typing import Annotated

from pydantic import Field

from legal.guidance.clause_numbers import Scheme, as_cited, is_clause_number
from legal.guidance.tsutatsu import Tsutatsu, find_tsutatsu, mirrored
from legal.law_names import find_entry
from legal.layout.blocks import Block
from legal.layout.tables import flat_text
from legal.sources import DocType
from legal.text.folding import fold_width
from render.answers import Json, load_action, present, search_clauses_action
from research.errors import Problem
from research.guidance.clauses import HeldClause, OpenClause, UnknownClause, open_clause
from server.mcp.arguments import Text
from server.mcp.compat.law_search import dictionary_entry
from server.mcp.compat.nta_lookup import Format, legal_status, markdown_of, statute_action
from server.mcp.cutting import Cuttable, cut_fields, cut_text
from server.mcp.errors import ToolError, invalid_argument
from server.mcp.refusals import delegate_action
from server.mcp.tool import Call, Profile, need_of, tool

_LISTED = 50
_FORMS = {
    Scheme.ARTICLE: "34-1、23~35共-6",
    Scheme.CHAPTER: "9-2-1、1-4-13の2",
    Scheme.SERIAL: "24、24-2",
    Scheme.PER_ARTICLE: "47-1（第47条関係1）",
    Scheme.OWN_ARTICLES: "23（第23条）、17号文書-20",
}


class GetTsutatsu(Cuttable):
    name: Annotated[Text, Field(description="通達名か略称（例: 法基通、評基通、措通）")]
    clause: Annotated[str | None, Field(description="条項番号（例: 9-2-1、第47条関係1）")] = None
    format: Format = "markdown"


@tool(
    "通達の条項 1 つの本文と、それを改正した改正通達（amended_by）を返す。", need_of(DocType.TSUTATSU.source)
)
def nta_get_tsutatsu(call: Call, args: GetTsutatsu) -> Json | str:
    tsutatsu = _named(call, args.name)
    if not (written := "".join(fold_width(args.clause or "").split())):
        hint = f"条項番号を渡してください（例: {_FORMS[tsutatsu.scheme]}）"
        raise invalid_argument(call.tool, "clause", "必須の引数です", "clause がありません", hint=hint)
    if not tsutatsu.parts:
        raise ToolError(
            "TSUTATSU_NOT_FOUND",
            f"{tsutatsu.title}は実在しますが、このサーバーの収録対象ではありません",
            resolved=(entry := find_entry(tsutatsu.abbr)) and dictionary_entry(entry),
            supported_for_live=[each.title for each in _basic()],
        )
    try:
        found = open_clause(call.mirror, tsutatsu, written)
    except UnknownClause as unknown:
        raise _absent(call, tsutatsu, unknown) from None
    answer = {key: value for key, value in _answer(call, found).items() if value or key == "amended_by"}
    if args.format == "json":
        return cut_fields(call, args, answer, "clause", "same_number", "paragraphs", "fullText")
    return cut_text(call, args, _markdown(answer))


def _basic() -> list[Tsutatsu]:
    """The 個別通達 can be read too, but are too many to list."""
    return [each for each in mirrored() if each.source.doc_type is DocType.TSUTATSU]


def _named(call: Call, name: str) -> Tsutatsu:
    if tsutatsu := find_tsutatsu(name):
        return tsutatsu
    if entry := find_entry(name):
        ours = call.profile is Profile.ALL
        raise ToolError(
            "OUT_OF_SCOPE",
            f"「{entry.formal}」は {entry.owner} の管轄です（通達ではなく法令です）",
            hint="法令は get_law で読めます" if ours else f"{entry.owner}-mcp で取得してください",
            next_actions=[
                statute_action(call, {"law_name": entry.formal}) if ours else delegate_action(entry.owner)
            ],
        )
    raise ToolError(
        "ABBREVIATION_NOT_FOUND",
        f"通達名が辞書にありません: {name}",
        hint=f"使える名前: {'、'.join(each.abbr for each in _basic())}",
        next_actions=[search_clauses_action(name)],
    )


def _absent(call: Call, tsutatsu: Tsutatsu, unknown: UnknownClause) -> ToolError:
    next_actions = [
        search_clauses_action(f"{tsutatsu.abbr} {unknown.number}"),
        load_action(call.location, "通達を最新にします", *unknown.source.load),
    ]
    if unknown.problem is Problem.NOT_HELD:
        return ToolError(
            "DOC_NOT_FOUND",
            unknown.message,
            tool=call.tool,
            hint=f"`{call.location.command('status')}` で、取得できなかったページを確認できます",
            next_actions=next_actions,
            detail={"state": "not_loaded"},
        )
    numbered = unknown.numbered
    return ToolError(
        "ARTICLE_NOT_FOUND",
        unknown.message,
        hint=f"番号の形は {_FORMS[tsutatsu.scheme]} です。available_clauses は全 {len(numbered)} 件の先頭 {_LISTED} 件までです",
        next_actions=next_actions,
        available_clauses=numbered[:_LISTED],
        available_clauses_total=len(numbered),
    )


def _clause(held: HeldClause) -> Json:
    clause = held.clause
    return {
        "clauseNumber": f"{clause.number}~{clause.last}" if clause.last else clause.number,
        "citedAs": as_cited(clause.number, held.tsutatsu.scheme)
        if is_clause_number(clause.number)
        else clause.number,
        "title": clause.title,
        "paragraphs": list(map(_paragraph, clause.blocks)),
        "fullText": "\n".join(filter(None, [clause.title, clause.text])),
    }


def _paragraph(block: Block) -> Json:
    images = [image._asdict() for image in block.images]
    return present({"indent": block.depth + 1, "text": flat_text(block), "images": images or None})


def _answer(call: Call, found: OpenClause) -> Json:
    held, tsutatsu = found.held, found.held.tsutatsu
    alts = [image.alt for block in held.clause.blocks for image in block.images]
    return {
        "tsutatsu": tsutatsu.title,
        "clause": _clause(held),
        "deleted": held.is_deleted,
        "amended_by": [
            present({"number": noted.written, "action": noted.action})
            | ({"docId": letter.doc_id, "issuedAt": letter.issued_on} if letter else {})
            for noted, letter in found.amended_by
        ],
        "sourceUrl": held.url,
        "fetchedAt": held.fetched_at,
        "source": "db",
        "content_notes": alts
        and [f"算式や図の画像が {len(alts)} 個あります（{'、'.join(alts)}）。原文のページで確認してください"],
        "warnings": found.warnings,
        "legal_status": legal_status(DocType.TSUTATSU),
        "base_laws": tsutatsu.base_laws,
        "next_actions": [statute_action(call, {"law_name": tsutatsu.base_laws[0]})],
        "same_number": [
            _clause(each) | {"tsutatsu": each.tsutatsu.title, "sourceUrl": each.url}
            for each in found.same_number
        ],
    }


def _markdown(answer: Json) -> str:
    body = []
    for clause in (answer["clause"], *answer.get("same_number", ())):
        body.append(f"## {clause['clauseNumber']}" + (f"（{clause['title']}）" if clause["title"] else ""))
        body += ["> " * (paragraph["indent"] - 1) + paragraph["text"] for paragraph in clause["paragraphs"]]
    body += [f"> 注意: {note}" for note in answer.get("content_notes", ())]
    history = [
        each["number"] + (f"（{each['issuedAt']}、docId: {each['docId']}）" if "docId" in each else "")
        for each in answer["amended_by"]
    ]
    facts = {
        "通達": answer["tsutatsu"],
        "改正": "、".join(history),
        "出典": answer["sourceUrl"],
        "取得": answer["fetchedAt"],
        "解釈の対象になる法律": "、".join(answer["base_laws"]),
    }
    lines = "\n".join(f"{name}: {value}" for name, value in facts.items() if value)
    return markdown_of(body[:1], [*body[1:], lines], answer)
