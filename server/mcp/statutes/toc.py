"""A law's table of contents, as JSON and as Markdown."""

from collections.abc import Iterable, Iterator

from legal import numbering
from render.answers import Json, present
from research.statutes.outlines import LawOutline, Node
from server.mcp.meta import footer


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


def _nodes(nodes: Iterable[Node]) -> list[Json]:
    return [
        {"tag": node.tag, "num": node.num, "title": node.title}
        | present({"caption": node.caption, "path": node.path, "children": _nodes(node.children)})
        for node in nodes
    ]


def toc_markdown(outline: LawOutline, fields: Json, meta: Json) -> str:
    """Of the entries in `fields`, which may be a page of the outline."""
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
