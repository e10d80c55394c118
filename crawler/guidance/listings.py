"""Reading a source's indexes: what they say about each document, and the id that follows from it."""

import hashlib
import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from crawler.guidance.fetching import DeadLink, Fetcher
from crawler.guidance.page import Link, Page, is_pdf
from crawler.guidance.response_checks import Fault
from crawler.spider import FetchError, MirrorSpider
from legal.sources import DocType
from store.documents import HeldDocument
from store.sources import SourceState


@dataclass
class Listing:
    doc_type: DocType
    path: str
    folder: str  # the id that it gets if no other document has a claim to it
    spelled_out: str  # the id that it gets otherwise, from its whole path
    taxonomies: list[str]
    title: str = ""
    issued_on: str | None = None
    facts: dict[str, str] = field(default_factory=dict)  # more that only the index tells
    listed_for: list[str] = field(default_factory=list)  # the keys of the 通達 that it amends
    claims_folder: bool = True
    has_sub_pages: bool = False
    reads_pdfs: bool = True
    abolition: str | None = None
    abolished_on: str | None = None
    volume: int | None = None
    part_of: str | None = None

    @property
    def key(self) -> tuple[DocType, str]:
        return self.doc_type, self.path

    @property
    def is_pdf(self) -> bool:
        return is_pdf(self.path)

    def merge(self, other: "Listing") -> None:
        """`other` is the same document in another index."""
        self.taxonomies = list(dict.fromkeys(self.taxonomies + other.taxonomies))
        self.listed_for = list(dict.fromkeys(self.listed_for + other.listed_for))
        self.claims_folder |= other.claims_folder
        self.facts = other.facts | self.facts
        self.title = self.title or other.title
        self.issued_on = self.issued_on or other.issued_on
        if not self.abolition:
            self.abolition, self.abolished_on = other.abolition, other.abolished_on


def folder_of(path: str) -> str:
    return path.rpartition("/")[0] + "/"


def slug(text: str, allowed: str = "") -> str:
    return re.sub(f"[^a-z0-9{allowed}]+", "-", text.lower()).strip("-")


def id_from_path(path: str, root: str) -> str:
    """`hojin/890301/index.htm` under the root is `hojin/890301/index`."""
    return slug(path.removeprefix(root).rpartition(".")[0], "/_").strip("/")


class Ids:
    """Gives documents their ids. An id never changes; a folder name that two new documents claim goes to neither."""

    def __init__(self, held: Iterable[HeldDocument]) -> None:
        self._given = {(each.doc_type, each.path): each.doc_id for each in held}
        self._taken = {(doc_type, doc_id) for (doc_type, _), doc_id in self._given.items()}

    def __getitem__(self, listing: Listing) -> str:
        return self._given[listing.key]

    def assign(self, listings: Iterable[Listing]) -> None:
        listed = sorted(listings, key=lambda listing: listing.path)
        claims = Counter((listing.doc_type, listing.folder) for listing in listed if listing.claims_folder)
        for listing in listed:
            if listing.key in self._given:
                continue
            hashed = f"{listing.spelled_out}-{hashlib.sha256(listing.path.encode()).hexdigest()[:6]}"
            choices = [listing.spelled_out, hashed]
            if listing.claims_folder and claims[listing.doc_type, listing.folder] == 1:
                choices.insert(0, listing.folder)
            doc_id = next(choice for choice in choices if (listing.doc_type, choice) not in self._taken)
            self._given[listing.key] = doc_id
            self._taken.add((listing.doc_type, doc_id))


_SHRUNK_FROM = 4  # an index of fewer links can halve by chance

ListingOrSkip = Listing | str  # a link's listing, or the name of the rule by which it is skipped


class Indexes:
    def __init__(self, spider: MirrorSpider, fetcher: Fetcher, source: SourceState) -> None:
        self.listings: dict[tuple[DocType, str], Listing] = {}
        self.failed: list[str] = []
        self.dead: list[str] = []  # dead links to indexes that were never read
        self.sizes = source.checkpoint.index_sizes
        self._spider = spider
        self._fetcher = fetcher

    async def page(self, path: str, wanted: Callable[[Link], object]) -> Page | None:
        """Fetches an index. None if it fails, or has no `wanted` links, or under half as many as last time."""
        before = self.sizes.get(path)

        def check(page: Page) -> None:
            size = len({link.url for link in page.links if link.path != path and wanted(link)})
            if not size:
                raise FetchError("the index has 0 usable links")
            has_halved = before and before >= _SHRUNK_FROM and size < before / 2
            if has_halved and path not in self._fetcher.restored:
                fault = Fault(
                    f"the index has {size} usable links, where it had {before}", yields_to_repeats=False
                )
                self._fetcher.quarantine.weigh(self._fetcher.url_of(path), fault, page.wording)
            self.sizes[path] = size

        try:
            return await self._fetcher.index(path, check)
        except DeadLink:
            if before is None:
                self.dead.append(path)
                self._spider.run.dead_links.append(self._fetcher.url_of(path))
                self._spider.count("dead indexes")
            else:
                self.fail(path, "the index is gone")
        except FetchError as error:
            self.fail(path, str(error))
        return None

    async def links(self, path: str, wanted: Callable[[Link], object]) -> list[Link]:
        page = await self.page(path, wanted)
        return [link for link in page.links if link.path != path] if page else []

    async def paths(self, path: str, wanted: Callable[[Link], object]) -> list[str]:
        """Where the `wanted` links of a menu lead, each once."""
        links = await self.links(path, wanted)
        return list(dict.fromkeys(link.path for link in links if link.path and wanted(link)))

    async def read(self, path: str, classify: Callable[[Link], ListingOrSkip]) -> None:
        def verdict(link: Link) -> ListingOrSkip:
            return classify(link) if link.path else "another site"

        links = await self.links(path, lambda link: isinstance(verdict(link), Listing))
        first_of_each = {link.url: link for link in reversed(links)}
        self.add(verdict(link) for link in links if first_of_each[link.url] is link)

    def add(self, verdicts: Iterable[ListingOrSkip]) -> None:
        for verdict in verdicts:
            self._spider.count("links")
            if isinstance(verdict, str):
                self._spider.count(f"skipped ({verdict})")
            elif verdict.key in self.listings:
                self.listings[verdict.key].merge(verdict)
                self._spider.count("skipped (listed twice)")
            else:
                self.listings[verdict.key] = verdict

    def fail(self, path: str, why: str) -> None:
        self.failed.append(path)
        self._spider.fail(self._fetcher.url_of(path), why, counted_as="failed indexes")
