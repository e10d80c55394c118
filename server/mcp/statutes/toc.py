"""A law's table of contents, as nodes and as Markdown."""

from collections.abc import Iterator
from dataclasses import dataclass

from legal import numbering
from legal.law_tree import Division, ProvisionKind
from server.mcp.errors import Json, present
from server.mcp.meta import footer
from server.mcp.statutes.appendices import appendix_name
from server.mcp.statutes.selection import supplement_label
from store.editions import Edition, HeldProvision

MAX_SUPPLEMENT_NODES = 5000


@dataclass
class Contents:
    edition: Edition
    depth: int | None = None
    was_cut: bool = False

    def nodes(self, division: Division, path: str | None, level: int = 1) -> list[Json]:
        """`path` is None inside a 附則, whose divisions cannot be addressed."""
        nodes = []
        for child in members(self.edition, division):
            if isinstance(child, HeldProvision):
                if child.kind is ProvisionKind.ARTICLE:
                    title = numbering.kanji_label(child.num)
                    node = {"tag": "Article", "num": child.num, "title": title}
                    nodes.append(present(node | {"caption": child.caption or None, "children": []}))
                continue
            own_path = None if path is None else path_of(path, child)
            is_last_level = level == self.depth
            self.was_cut |= is_last_level and path is not None and child.end > child.start
            children = [] if is_last_level else self.nodes(child, own_path, level + 1)
            node = {"tag": child.tag, "num": child.num, "title": child.title}
            nodes.append(present(node | {"path": own_path, "children": children}))
        return nodes

    def supplements(self, *, filled: bool) -> list[Json]:
        entries, room = [], MAX_SUPPLEMENT_NODES
        for index, supplement in enumerate(self.edition.outline.supplements, start=1):
            held = self.edition.contents[supplement.start : supplement.end]
            articles = sum(placed.kind is ProvisionKind.ARTICLE for placed in held)
            room -= articles
            entry = {
                "index": index,
                "label": "".join(supplement.title.split()),
                "amend_law_num": supplement.amend_law_num,
                "extract": supplement.extract,
                "article_count": articles,
                "paragraph_only": not articles,
                "children": self.nodes(supplement, None) if filled and room >= 0 else [],
            }
            entries.append(present(entry))
        return entries

    def appendices(self) -> list[Json]:
        return [
            present(
                {
                    "appendix": appendix_name(each),
                    "title": each.caption,
                    "suppl_index": each.suppl_index or None,
                }
            )
            for each in self.edition.contents
            if each.kind in (ProvisionKind.APPENDIX, ProvisionKind.PREAMBLE)
        ]


def path_of(parent_path: str, division: Division) -> str:
    return f"{parent_path}/{division.tag}{division.num}".lstrip("/")


def members(edition: Edition, division: Division) -> Iterator[Division | HeldProvision]:
    """Its own provisions and its subdivisions, in document order."""
    position = division.start
    for child in division.children:
        yield from edition.contents[position : child.start]
        yield child
        position = child.end
    yield from edition.contents[position : division.end]


def count_nodes(nodes: list[Json]) -> int:
    return sum(1 + count_nodes(node["children"]) for node in nodes)


def toc_markdown(
    edition: Edition, main: list[Json], supplements: list[Json], appendices: list[Json], meta: Json
) -> str:
    lines = [f"# {edition.title} — 目次", ""]
    lines += ["## 本則", ""] if supplements else []
    lines += _bullets(main, 0) if main else ["（条はありません。本文は get_law で読めます）"]
    if supplements:
        articles = sum(entry["article_count"] for entry in supplements)
        lines += ["", f"## 附則（{len(supplements)} 本・条 {articles} 件）", ""]
    for entry in supplements:
        label = supplement_label(entry["index"], edition.outline.supplements[entry["index"] - 1])
        size = "項のみ" if entry["paragraph_only"] else f"条 {entry['article_count']} 件"
        amending = f" ／ 改正法: {entry['amend_law_title']}" if "amend_law_title" in entry else ""
        lines += [f"- {label} — {size}{amending}", *_bullets(entry["children"], 1)]
    if own := [entry for entry in appendices if "suppl_index" not in entry]:
        lines += ["", "## 別表・様式など（get_law の appendix）", ""]
        lines += [f"- {entry['appendix']} {entry['title']}".rstrip() for entry in own]
    return "\n".join([*lines, "", footer(meta)])


def _bullets(nodes: list[Json], depth: int) -> Iterator[str]:
    for node in nodes:
        is_article = node["tag"] == "Article"
        text = f"{numbering.label(node['num'])} {node.get('caption', '')}" if is_article else node["title"]
        yield f"{'  ' * depth}- {text}".rstrip()
        yield from _bullets(node["children"], depth + 1)
