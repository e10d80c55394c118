"""The menu of all 通達. Folders there have been replaced before, so nothing is assumed to stay where it was."""

from dataclasses import dataclass

from crawler.guidance.listings import is_html
from crawler.guidance.page import Link
from crawler.guidance.spider import GuidanceSpider
from legal.guidance.tsutatsu import Tsutatsu, find_tsutatsu, mirrored

ROOT = "/law/tsutatsu/"


@dataclass
class MenuRow:
    contents: str | None
    tsutatsu: Tsutatsu | None  # None for one that the dictionary does not know
    amendments: str | None = None


async def read_menu(spider: GuidanceSpider) -> list[MenuRow]:
    """The 基本通達, then those on the lists of 措置法通達."""
    links = await spider.indexes.links(f"{ROOT}menu.htm", lambda link: _is_under(link, "/kihon/"))
    rows = _rows([link for link in links if _is_under(link, "/kihon/")])
    for path in dict.fromkeys(link.path for link in links if link.path and _is_under(link, "/sochiho/")):
        listed = await spider.indexes.links(path, lambda link: _is_under(link, "/sochiho/"))
        rows += _rows([link for link in listed if _is_under(link, "/sochiho/")])
    return rows


def _is_under(link: Link, folder: str) -> bool:
    return link.path is not None and folder in link.path and is_html(link.path)


def _rows(links: list[Link]) -> list[MenuRow]:
    """A list of amendments follows the link to its 通達."""
    rows: list[MenuRow] = []
    for link in links:
        if "/kaisei/" not in (link.path or "") and "一部改正通達" not in link.text:
            rows.append(MenuRow(link.path, _tsutatsu_of(link)))
        elif rows and not rows[-1].amendments:
            rows[-1].amendments = link.path
        else:
            rows.append(MenuRow(None, None, link.path))
    return rows


def _tsutatsu_of(link: Link) -> Tsutatsu | None:
    by_path = (each for each in mirrored() if link.path == f"{ROOT}{each.contents}")
    by_name = (find_tsutatsu(link.text.strip() + suffix) for suffix in ("", "基本通達", "取扱通達"))
    return next((each for each in (*by_path, *by_name) if each and each.contents), None)
