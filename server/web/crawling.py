"""The pages' side of a crawl that `houki web` runs: how it stands, and `POST /crawl`, which starts one."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response

from legal.sources import SOURCES
from render.links import page_url

_EVERYTHING = "everything"
# By how the stage that a crawl reports begins. The first that fits is taken.
_STAGES = {
    "reading citations": "索引を作成中",
    "reading": "一覧を確認中",
    "checking": "改正を確認中",
    "applying": "改正を反映中",
    "downloading": "ダウンロード中",
    "fetching": "取得中",
    "importing": "保存中",
    "": "整理中",
}


class CrawlFailure(NamedTuple):
    source: str  # empty if the whole crawl stopped short
    why: str

    @property
    def label(self) -> str:
        return SOURCES[self.source].label if self.source in SOURCES else "取り込みが途中で止まりました"


class CrawlState(NamedTuple):
    is_running: bool = False
    source: str = ""  # this and the next three are a line of `houki crawl --progress-json`
    stage: str = ""
    done: int = 0
    total: int | None = None
    failures: tuple[CrawlFailure, ...] = ()  # of the crawl that last ended

    @property
    def label(self) -> str:
        if self.source not in SOURCES:
            return "準備中"
        doing = next(words for start, words in _STAGES.items() if self.stage.startswith(start))
        return f"{SOURCES[self.source].label}：{doing}"


class Crawler(Protocol):
    """What `houki web` lends the pages, so that the server itself never writes."""

    state: CrawlState

    def start(self, *crawls: Sequence[str]) -> None:
        """Runs `houki crawl` with each list of arguments in turn, unless a crawl is running already."""


def crawl_address(command: Sequence[str]) -> str:
    """Where a button posts to run this `houki` command, such as a refusal's remedy. Empty if it is no crawl."""
    match command:
        case ["crawl", *sources, "--law", law]:
            return page_url("/crawl", source=sources, law=law)
        case ["crawl", *sources]:
            return page_url("/crawl", source=sources)
    return ""


def start_crawl(crawler: Crawler, request: Request) -> Response:
    sources, laws = request.query_params.getlist("source"), request.query_params.getlist("law")
    if not set(sources) <= {*SOURCES, _EVERYTHING} or not all(law.isprintable() for law in laws):
        return PlainTextResponse("取り込む資料の指定が正しくありません", 400)
    arguments = [*sources, *(f"--law={law}" for law in laws)]
    if _EVERYTHING in sources:  # the plain crawl goes first, since it soon brings the tax laws in
        crawler.start([], arguments)
    else:
        crawler.start(arguments)
    return RedirectResponse("/status", 303)
