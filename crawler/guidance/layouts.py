"""How each site frames its pages."""

from dataclasses import dataclass

from crawler.sites import KFS, NTA, Site
from legal.sources import KFS_HOST, NTA_HOST


@dataclass(frozen=True)
class Layout:
    site: Site
    areas: tuple[str, ...]  # the ids of the elements that hold a page's own text
    error_page: str | None = None  # where a missing page redirects to


LAYOUTS = {
    NTA_HOST: Layout(NTA, ("bodyArea",), "/error/404.htm"),
    KFS_HOST: Layout(KFS, ("main", "saiketsu")),
}
