"""A law's whole table of contents."""

from dataclasses import dataclass
from datetime import date

from legal import numbering
from legal.divisions import Chain, members_of, path_of
from legal.law_tree import Division, ProvisionKind
from legal.text.dates import law_number_key
from research.history.differences import CitedPart
from research.history.gap_cautions import cautioned
from research.laws import open_text
from research.mirror import Mirror
from research.provenance import Provenance, provenance_of
from research.statutes.selection import appendix_name, supplement_label
from store.editions import Edition

_MOST_SUPPLEMENT_ARTICLES = 5000


@dataclass(frozen=True)
class OutlineNode:
    tag: str
    num: str
    title: str
    caption: str | None = None
    path: str | None = None  # None inside a 附則, whose divisions cannot be addressed
    children: tuple["OutlineNode", ...] = ()
    is_cut: bool = False  # it holds more than the depth asked for shows

    def walk(self) -> list["OutlineNode"]:
        return [self, *(each for child in self.children for each in child.walk())]


@dataclass(frozen=True)
class SupplementOutline:
    index: int
    label: str
    division: Division
    article_count: int
    children: tuple[OutlineNode, ...]
    amending_title: str | None


@dataclass(frozen=True)
class AppendixEntry:
    name: str
    title: str
    suppl_index: int


@dataclass(frozen=True)
class LawOutline:
    provenance: Provenance
    main: tuple[OutlineNode, ...]
    supplements: list[SupplementOutline]
    appendices: list[AppendixEntry]
    revision_count: int
    knows_amending_titles: bool


def law_outline(
    mirror: Mirror,
    law_name: str,
    at: date | None,
    depth: int | None = None,
    *,
    fill_supplements: bool = False,
) -> LawOutline:
    edition = open_text(mirror, law_name, at)
    titles = {
        law_number_key(revision.amendment_law_num): revision.amendment_law_title
        for revision in edition.timeline.revisions
        if revision.amendment_law_num and revision.amendment_law_title
    }
    supplements, room = [], _MOST_SUPPLEMENT_ARTICLES
    for index, division in enumerate(edition.outline.supplements, start=1):
        held = edition.contents[division.start : division.end]
        articles = sum(each.kind is ProvisionKind.ARTICLE for each in held)
        room -= articles
        children = _nodes(edition, division, None, depth) if fill_supplements and room >= 0 else ()
        title = titles.get(law_number_key(division.amend_law_num or ""))
        supplements.append(
            SupplementOutline(index, supplement_label(index, division), division, articles, children, title)
        )
    return LawOutline(
        provenance=cautioned(provenance_of(mirror, edition), CitedPart(edition)),
        main=_nodes(edition, edition.outline.main, (), depth),
        supplements=supplements,
        appendices=[
            AppendixEntry(appendix_name(each), each.caption, each.suppl_index)
            for each in edition.contents
            if each.kind in (ProvisionKind.APPENDIX, ProvisionKind.PREAMBLE)
        ],
        revision_count=len(edition.timeline.revisions),
        knows_amending_titles=bool(titles),
    )


def _nodes(
    edition: Edition, division: Division, above: Chain | None, depth: int | None
) -> tuple[OutlineNode, ...]:
    nodes = []
    for member in members_of(division, edition.contents):
        if isinstance(member, Division):
            chain = None if above is None else (*above, member)
            children = () if depth == 1 else _nodes(edition, member, chain, depth and depth - 1)
            is_cut = depth == 1 and member.end > member.start
            path = path_of(chain) if chain else None
            nodes.append(OutlineNode(member.tag, member.num, member.title, None, path, children, is_cut))
        elif member.kind is ProvisionKind.ARTICLE:
            nodes.append(
                OutlineNode("Article", member.num, numbering.kanji_label(member.num), member.caption or None)
            )
    return tuple(nodes)
