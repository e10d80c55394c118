"""Reading a source's indexes, and accounting for every link in them."""

from collections.abc import Callable, Iterable

from crawler.guidance.fetching import DeadLink, Fetcher
from crawler.guidance.listings import Listing
from crawler.guidance.page import Link, Page
from crawler.spider import FetchError, MirrorSpider
from legal.sources import DocType
from store.sources import SourceState

_SHRUNK_FROM = 4  # an index of fewer links can halve by chance

Verdict = Listing | str  # a link's listing, or the name of the rule by which it is skipped


class Indexes:
    def __init__(self, spider: MirrorSpider, fetcher: Fetcher, source: SourceState) -> None:
        self.listings: dict[tuple[DocType, str], Listing] = {}
        self.failed: list[str] = []
        self.dead: list[str] = []  # and never read
        self.sizes: dict[str, int] = source.memo.setdefault("index_sizes", {})
        self._spider = spider
        self._fetcher = fetcher

    async def page(self, path: str, wanted: Callable[[Link], object]) -> Page | None:
        """An index, if `wanted` links are on it in something like their former number."""
        before = self.sizes.get(path)

        def check(page: Page) -> None:
            size = len({link.url for link in page.links if link.path != path and wanted(link)})
            if not size:
                raise FetchError("the index has 0 usable links")
            if before and before >= _SHRUNK_FROM and size < before / 2 and not self._spider.options.refresh:
                raise FetchError(
                    f"the index has {size} usable links, where it had {before};"
                    " if that is right, crawl with --refresh"
                )
            self.sizes[path] = size

        try:
            return await self._fetcher.index(path, check)
        except DeadLink:
            if before is None:
                self.dead.append(path)
                self._spider.run.dead_links.append(self._fetcher.url_of(path))
                self._spider.count("dead indexes")
            else:
                self._fail(path, "the index is gone")
        except FetchError as error:
            self._fail(path, str(error))
        return None

    async def links(self, path: str, wanted: Callable[[Link], object]) -> list[Link]:
        page = await self.page(path, wanted)
        return [link for link in page.links if link.path != path] if page else []

    async def read(self, path: str, classify: Callable[[Link], Verdict]) -> None:
        def verdict(link: Link) -> Verdict:
            return classify(link) if link.path else "another site"

        links = await self.links(path, lambda link: isinstance(verdict(link), Listing))
        first_of_each = {link.url: link for link in reversed(links)}
        self.add(verdict(link) for link in links if first_of_each[link.url] is link)

    def add(self, verdicts: Iterable[Verdict]) -> None:
        for verdict in verdicts:
            self._spider.count("links")
            if isinstance(verdict, str):
                self._spider.count(f"skipped ({verdict})")
            elif verdict.key in self.listings:
                self.listings[verdict.key].merge(verdict)
                self._spider.count("skipped (listed twice)")
            else:
                self.listings[verdict.key] = verdict

    def _fail(self, path: str, why: str) -> None:
        self.failed.append(path)
        self._spider.count("failed indexes")
        self._spider.run.failures.append({"what": self._fetcher.url_of(path), "why": why})
