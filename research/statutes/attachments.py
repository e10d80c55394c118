"""The figures and forms that a law's text points to. Only their addresses are known; the files stay at e-Gov."""

from dataclasses import dataclass
from datetime import date
from pathlib import PurePosixPath
from urllib.parse import quote

from legal import numbering
from legal.law_tree import Element, ProvisionKind, text_of, title_of
from legal.layout.law_markdown import figures_of
from legal.sources import EGOV_HOST
from research.laws import open_edition
from research.mirror import Mirror
from research.provenance import Provenance, provenance_of
from store.editions import Edition, HeldProvision

API = f"{EGOV_HOST.origin}/api/2"


@dataclass(frozen=True)
class FigureSite:
    """The provision that shows a figure."""

    tag: str
    article: str | None = None
    title: str | None = None
    related_article: str | None = None
    amend_law_num: str | None = None


@dataclass(frozen=True)
class LawFigure:
    src: str
    url: str
    site: FigureSite

    @property
    def file_name(self) -> str:
        return PurePosixPath(self.src).name

    @property
    def file_type(self) -> str:
        return PurePosixPath(self.src).suffix[1:].lower()


@dataclass(frozen=True)
class LawFigures:
    provenance: Provenance
    zip_url: str
    figures: list[LawFigure]

    def named(self, name: str) -> list[LawFigure]:
        """By `src`, or else by file name."""
        exact = [each for each in self.figures if each.src == name]
        return exact or [each for each in self.figures if each.file_name == name]


def law_figures(mirror: Mirror, law_name: str, day: date) -> LawFigures:
    edition = open_edition(mirror, law_name, day)
    zip_url = f"{API}/attachment/{edition.revision_id}"
    found: dict[str, LawFigure] = {}
    for provision, element in edition.elements_containing(b"<Fig "):
        site = _site(edition, provision, element)
        for src in figures_of(element):
            found.setdefault(src, LawFigure(src, f"{zip_url}?src={quote(src, safe='')}", site))
    return LawFigures(provenance_of(mirror, edition), zip_url, list(found.values()))


def _site(edition: Edition, provision: HeldProvision, element: Element) -> FigureSite:
    index = provision.suppl_index
    law_num = edition.amending_law(index)
    if provision.kind is ProvisionKind.ARTICLE:
        title = title_of(element) + provision.caption
        return FigureSite("Article", numbering.as_argument(provision.num), title, None, law_num)
    if provision.kind is ProvisionKind.APPENDIX:
        related = text_of(element.find("RelatedArticleNum")) or None
        return FigureSite(str(element.tag), None, " ".join(provision.caption.split()), related, law_num)
    return FigureSite("SupplProvision" if index else "Law", amend_law_num=law_num)
