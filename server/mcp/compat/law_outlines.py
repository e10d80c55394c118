"""get_toc, get_law_revisions, get_related_laws and explain_law_type: about a law as a whole."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Annotated, Literal

from pydantic import Field

from legal import numbering
from legal.history.timeline import Revision
from legal.law_names import find_entry
from legal.law_types import find_norm_type, norm_types
from legal.sources import EGOV_HOST, HISTORY
from render.answers import Json, action, freshness_fields, load_action, present, toc_action
from research.laws import Law
from research.mirror import timestamp
from research.provenance import freshness
from research.statutes.catalogue import RevisionStatus, family_of, law_revisions
from research.statutes.outlines import LawOutline, OutlineNode, law_outline
from server.mcp.arguments import Arguments, At, LawName, Ordinal, Text, date_of
from server.mcp.cutting import (
    Cuttable,
    continuation,
    cut_fields,
    cut_units,
    divide,
    size_of,
)
from server.mcp.meta import amendment, describe_law, edition_meta, law_meta, repeal_fields
from server.mcp.tool import Call, Profile, tool

_LARGE_ANSWER = 20_000
_SUPPLEMENT_NOTES = {
    "list": "附則は一覧だけを返しました。条まで見るには suppl: full、本文は get_law_range の suppl_index を使ってください。",
    "full": "附則の条も返しました。",
    "none": "附則は件数だけを返しました。",
}
_LIMITS = "題名の規則（施行令・施行規則）だけで探しています。関連する法令のすべてではありません。"
_SEE_ALSO = f"{EGOV_HOST.origin}/"


def footer(meta: Json, *notes: str) -> str:
    """The closing lines of a Markdown answer."""
    lines = ["---", *notes, "出典：e-Gov法令検索（デジタル庁）", f"URL: {meta['url']}"]
    if meta["at"]:
        lines.append(f"時点: {meta['at']}")
    return "\n".join([*lines, f"取得日時: {meta['retrieved_at']}"])


def toc_fields(outline: LawOutline, *, with_titles: bool = False) -> Json:
    supplements = [
        {
            "index": each.index,
            "label": "".join(each.division.title.split()),
            "amend_law_num": each.division.amend_law_num,
            "extract": each.division.extract,
            "article_count": each.article_count,
            "paragraph_only": not each.article_count,
            "children": _nodes(each.children),
            "amend_law_title": each.amending_title if with_titles else None,
        }
        for each in outline.supplements
    ]
    appendices = [
        {"appendix": each.name, "title": each.title, "suppl_index": each.suppl_index or None}
        for each in outline.appendices
    ]
    return {
        "toc": _nodes(outline.main),
        "suppl_provisions": list(map(present, supplements)),
        "appendices": list(map(present, appendices)),
    }


def _nodes(nodes: Iterable[OutlineNode]) -> list[Json]:
    return [
        {"tag": node.tag, "num": node.num, "title": node.title}
        | present({"caption": node.caption, "path": node.path, "children": _nodes(node.children)})
        for node in nodes
    ]


def toc_markdown(outline: LawOutline, fields: Json, meta: Json) -> str:
    """Lists the entries in `fields`, which may be only one page of the outline."""
    supplements = fields["suppl_provisions"]
    lines = [f"# {outline.provenance.title} — 目次", ""]
    main = (
        list(_bullets(fields["toc"], 0))
        if outline.main
        else ["（条はありません。本文は get_law で読めます）"]
    )
    if main and supplements:
        lines += ["## 本則", ""]
    lines += main
    if supplements:
        articles = sum(each.article_count for each in outline.supplements)
        lines += ["", f"## 附則（{len(outline.supplements)} 本・条 {articles} 件）", ""]
    for entry in supplements:
        label = outline.supplements[entry["index"] - 1].label
        size = "項のみ" if entry["paragraph_only"] else f"条 {entry['article_count']} 件"
        amending = f" ／ 改正法: {entry['amend_law_title']}" if "amend_law_title" in entry else ""
        lines += [f"- {label} — {size}{amending}", *_bullets(entry["children"], 1)]
    if own := [entry for entry in fields["appendices"] if "suppl_index" not in entry]:
        lines += ["", "## 別表・様式など（get_law の appendix）", ""]
        lines += [f"- {entry['appendix']} {entry['title']}".rstrip() for entry in own]
    return "\n".join([*lines, "", footer(meta)])


def _bullets(nodes: list[Json], depth: int) -> Iterator[str]:
    for node in nodes:
        is_article = node["tag"] == "Article"
        text = f"{numbering.label(node['num'])} {node.get('caption', '')}" if is_article else node["title"]
        yield f"{'  ' * depth}- {text}".rstrip()
        yield from _bullets(node["children"], depth + 1)


def pointing_at_read(call: Call, answer: Json) -> Json:
    if call.profile is not Profile.ALL or "hint" in answer or size_of(answer) <= _LARGE_ANSWER:
        return answer
    return answer | {"hint": f"大きな応答です。read なら、目次も本文も {_LARGE_ANSWER:,} 文字ずつ読めます"}


class GetToc(Cuttable):
    law_name: LawName
    at: At = None
    depth: Annotated[Ordinal | None, Field(description="返す階層の数")] = None
    suppl: Annotated[Literal["list", "full", "none"], Field(description="附則の返し方")] = "list"
    with_amend_titles: Annotated[bool, Field(description="附則に改正法の題名を付ける")] = False


@tool("法令の目次。path と附則の index は get_law_range に渡せる。")
def get_toc(call: Call, args: GetToc) -> Json:
    is_full = args.suppl == "full"
    outline = law_outline(call.mirror, args.law_name, date_of(args.at), args.depth, fill_supplements=is_full)
    fields = toc_fields(outline, with_titles=args.with_amend_titles)
    if args.suppl == "none":
        fields["suppl_provisions"] = []
    nodes = [each for node in outline.main for each in node.walk()]
    was_cut = any(node.is_cut for node in nodes)
    rest: Json = {
        "suppl": _supplements_summary(args, outline),
        "meta": edition_meta(call, outline.provenance, args.at),
        "node_count": len(nodes),
        "truncated": was_cut,
        "truncated_by": "depth" if was_cut else None,
    }
    entries = divide(fields, (*fields, "children"))

    def answer_with(start: int, end: int) -> Json:
        shown = entries.between(start, end)
        more = continuation(call, end, entries.end)
        answer: Json = {"markdown": toc_markdown(outline, shown, rest["meta"]), **shown, **rest, **more}
        return pointing_at_read(call, answer | ({"truncated_by": "max_chars"} if more else {}))

    return cut_units(call, args, entries.end, answer_with)


def _supplements_summary(args: GetToc, outline: LawOutline) -> Json:
    supplements = outline.supplements
    summary: Json = {
        "mode": args.suppl,
        "count": len(supplements),
        "article_count": sum(each.article_count for each in supplements),
        "note": _SUPPLEMENT_NOTES[args.suppl],
    }
    unfilled = [each.index for each in supplements if each.article_count and not each.children]
    if args.suppl == "full" and unfilled:
        summary["truncated"] = True
        summary["note"] += (
            f"多いため附則({unfilled[0]})以降の条は省きました。get_law_range の suppl_index で読めます。"
        )
    if args.suppl == "none" or not args.with_amend_titles:
        return summary
    if not outline.knows_amending_titles:
        summary["note"] += "改正履歴がローカル DB に無いため、改正法の題名は付けていません。"
        return summary
    matched = sum(bool(each.amending_title) for each in supplements)
    summary["amend_law_titles"] = {
        "matched": matched,
        "unmatched": sum(bool(each.division.amend_law_num) for each in supplements) - matched,
        "revisions": outline.revision_count,
        "source": "law_revisions",
    }
    return summary


class GetLawRevisions(Cuttable):
    law_name: LawName
    latest: Annotated[Ordinal | None, Field(description="新しい順に返す件数")] = None


@tool("法令の改正の一覧（施行日・改正法）。未施行を含む。")
def get_law_revisions(call: Call, args: GetLawRevisions) -> Json:
    found = law_revisions(call.mirror, args.law_name)
    law = found.law
    answer: Json = {
        "meta": law_meta(call, law, freshness(call.mirror), None),
        "total": len(found.newest_first),
        "revisions": [
            _revision_entry(law, revision, status) for revision, status in found.newest_first[: args.latest]
        ],
        "complete": found.is_complete,
    }
    if not found.is_complete:
        answer["note"] = "過去の改正の一覧は未取得です。ここに無い改正が無かったという意味ではありません"
        answer["next_actions"] = [
            load_action(call.location, "改正履歴を取得します", "crawl", HISTORY.name, "--law", law.law_id)
        ]
    return cut_fields(call, args, answer, "revisions")


def _revision_entry(law: Law, revision: Revision, status: RevisionStatus) -> Json:
    promulgated = revision.amendment_promulgated_on
    return amendment(law, revision) | {
        "amendment_promulgate_date": promulgated and promulgated.isoformat(),
        "amendment_law_id": revision.amendment_law_id,
        "current_revision_status": status,
        "text_held": revision.has_text,
    }


class GetRelatedLaws(Arguments):
    law_name: LawName


@tool("施行令・施行規則、または親の法律を題名から探す。")
def get_related_laws(call: Call, args: GetRelatedLaws) -> Json:
    family = family_of(call.mirror, args.law_name)
    law, related = family.law, []
    for relative in family.relatives:
        for other in relative.laws:
            entry = find_entry(other.title)
            extras = present({"abbr": entry and entry.abbr}) | repeal_fields(other)
            related.append({"relation": relative.relation} | describe_law(other) | extras)
    doubt = "" if family.relatives else "法律でも施行令・施行規則でもないため、候補の題名を作れません。"
    return {
        "law": {"law_id": law.law_id, "title": law.title, "law_num": law.law_num} | repeal_fields(law),
        "related": related,
        "not_found": [
            {"relation": each.relation, "title": each.title} for each in family.relatives if not each.laws
        ],
        "method": "law_name_rule",
        "note": doubt + _LIMITS,
        "next_actions": [toc_action(other["title"]) for other in related],
        "meta": {"retrieved_at": timestamp(), "at": None},
        "freshness": freshness_fields(call.location, freshness(call.mirror)),
    }


class ExplainLawType(Arguments):
    name: Annotated[Text, Field(description="例: 政令、通達、Act")]


@tool("法令・通達の種別ごとの制定主体・上下関係・拘束力。")
def explain_law_type(call: Call, args: ExplainLawType) -> Json:
    if norm := find_norm_type(args.name.strip()):
        left_out = {"basis", "basis_id"} | {
            key for key in ("law_type_code", "aliases", "notes") if not getattr(norm, key)
        }
        info = {key: value for key, value in asdict(norm).items() if key not in left_out}
        info |= {
            "binds_citizens": norm.binds_citizens,
            "sources": [{"label": norm.basis, "url": norm.basis_url}],
        }
        related = ["search_law", "get_law", "get_toc"]
        return {
            "name": args.name,
            "found": True,
            "info": info,
            "related_tools": related,
            "see_also": _SEE_ALSO,
        }
    names = [each.name for each in norm_types()]
    return {
        "name": args.name,
        "found": False,
        "hint": f"説明できる種別: {'、'.join(names)}",
        "next_actions": [action("list_known_law_types", "説明できる種別の一覧です", {"names": names})],
        "see_also": _SEE_ALSO,
    }
