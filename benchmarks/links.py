"""Follows every link of a few hundred random pages, each address once. None may be an error.

A 503 is allowed only for a citation in running text, which may be of something that the store does not hold.
"""

import random
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from urllib.parse import unquote, urljoin, urlsplit

from lxml import html
from starlette.testclient import TestClient

from benchmarks.support import random_leaf, report, store_parser
from benchmarks.workload import KEYWORDS
from legal.law_tree import ProvisionKind
from legal.sources import DocType
from render.links import page_url
from research.documents import document_cite
from research.laws import open_edition
from research.locating import Locator
from research.mirror import Location, Mirror, open_mirror, today
from server.http import build_app
from server.mcp.dispatch import Dispatcher
from store.documents import document_by_key
from store.editions import HeldProvision

_LAWS = (
    "法法",
    "所法",
    "消法",
    "相法",
    "措法",
    "通則法",
    "法令",
    "所令",
    "消令",
    "措令",
    "法規",
    "印紙税法",
    "会社法",
    "民法",
)
_TSUTATSU = ("法基通", "所基通", "消基通", "相基通", "措通")
_WATCHED = ("法法", "所法", "消法", "措法", "相法", "法基通")
_TIMES: tuple[dict[str, str], ...] = (
    {},
    {},
    {},
    {"at": "2024-04-01"},
    {"at": "2027-04-01"},
    {"for": "令和6年分"},
    {"for": "2026年3月期"},
)


def _kind_of(provision: HeldProvision) -> str:
    if provision.kind is ProvisionKind.APPENDIX:
        return "別表"
    return "附則" if provision.suppl_index else "statute"


def provisions(mirror: Mirror, choose: random.Random, count: int) -> dict[str, list[str]]:
    locator, cites = Locator(mirror.store, today()), defaultdict[str, list[str]](list)
    editions = [open_edition(mirror, law, today()) for law in _LAWS]
    for kind, wanted in (("statute", 3 * count), ("附則", count), ("別表", count // 2)):
        while len(cites[kind]) < wanted:
            edition = choose.choice(editions)
            held = [each for each in edition.contents if _kind_of(each) == kind]
            cites[kind] += [
                locator.address_of(edition, each).cite for each in choose.sample(held, min(1, len(held)))
            ]
    return cites


def documents(mirror: Mirror, choose: random.Random, count: int) -> dict[str, list[str]]:
    cites = {}
    for doc_type in DocType:
        keys = mirror.store.values("SELECT id FROM documents WHERE doc_type = ? ORDER BY id", doc_type)
        if doc_type is not DocType.TSUTATSU:
            drawn = choose.sample(
                keys, min(len(keys), count if doc_type.source.decides_cases else count // 2)
            )
            cites[doc_type.value] = [
                document_cite(mirror.store, document_by_key(mirror.store, key)) for key in drawn
            ]
    return cites


def some_pages(store: Location, seed: int, count: int) -> Iterator[tuple[str, str]]:
    """Each with its kind. About `count` of each, and over half of them for another day or a period."""
    choose = random.Random(seed)
    with open_mirror(store) as mirror:
        cites = provisions(mirror, choose, count) | documents(mirror, choose, count)
        cites["clause"] = [random_leaf(mirror, _TSUTATSU, choose) for _ in range(count)]
    for kind, each in cites.items():
        yield from ((kind, page_url("/read", cite=cite, **choose.choice(_TIMES))) for cite in each)
    for query in choose.sample(KEYWORDS, count):
        yield "search", page_url("/search", q=query, **choose.choice(_TIMES))
    for cite in choose.sample(cites["statute"], count // 2):
        yield "compare", page_url("/compare", cite=cite, **{"from": "2024-04-01"})
    for watch in _WATCHED:
        yield "changes", page_url("/changes", watch=watch, **choose.choice(_TIMES))
        yield "changes", page_url("/changes", watch=watch, since="2023-04-01", page=choose.randint(1, 3))
        yield "compare", page_url("/compare", cite=watch, **{"from": "2025-04-01"})
        yield "contents", page_url("/read", cite=watch, **choose.choice(_TIMES))
    yield from (("other", path) for path in ("/", "/changes", "/status", "/check", "/browse"))


def links_on(page: str, body: str) -> Iterator[tuple[str, bool]]:
    """Those within the site, each with whether it is a citation in running text."""
    for link in html.fromstring(body).iter("a"):
        target = urlsplit(urljoin(page, link.get("href", "")))
        if not (target.netloc or target.scheme or link.get("href", "").startswith("#")):
            yield target._replace(fragment="").geturl(), "ref" in link.get("class", "").split()


def main() -> None:
    parser = store_parser(__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--pages", type=int, default=24, help="about how many of each kind")
    parser.add_argument("--most", type=int, help="follow only so many links from each kind of page")
    args = parser.parse_args()
    client = TestClient(build_app(Dispatcher(args.store), "127.0.0.1", ""), "http://127.0.0.1")
    found: defaultdict[str, dict[str, tuple[str, bool]]] = defaultdict(dict)
    seen, pages = set[str](), Counter[str]()
    for kind, page in some_pages(args.store, args.seed, args.pages):
        if (answer := client.get(page)).status_code == 500:
            found[kind][page] = page, False
        pages[kind] += 1  # a page that is refused for its date has links too
        for link, is_citation in links_on(page, answer.text):
            if link not in seen:
                seen.add(link)
                found[kind][link] = page, is_citation
    totals = Counter[str]()
    report("", "pages", "links", "not held", "errors")
    for kind, links in found.items():
        followed = random.Random(args.seed).sample(list(links), min(len(links), args.most or len(links)))
        errors, unheld = [], 0
        for link in followed:
            answer, (page, is_citation) = client.get(link), links[link]
            if answer.status_code == 503 and is_citation:
                unheld += 1
            elif answer.status_code >= 400:
                said = " ".join(html.fromstring(answer.text).xpath("string(//main)").split())[:90]
                errors.append(f"{answer.status_code} {unquote(link)} on {unquote(page)}: {said}")
        report(kind, pages[kind], len(followed), unheld, len(errors), listed=errors)
        totals.update(pages=pages[kind], links=len(followed), unheld=unheld, errors=len(errors))
    report("all", *(totals[each] for each in ("pages", "links", "unheld", "errors")))
    sys.exit(bool(totals["errors"]))


if __name__ == "__main__":
    main()
