"""公表裁決事例: rulings by volume. A volume's index alone gives each one's tax, topic and headnote."""

import re
from dataclasses import dataclass, field
from datetime import date

from crawler.guidance.document_files import DocumentFiles
from crawler.guidance.listings import Listing
from crawler.guidance.page import Link, Page, PageBlock, UnreadablePage
from crawler.guidance.spider import GuidanceSpider
from crawler.guidance.structure import sections_of, summary_section, with_outline
from crawler.guidance.text import iso_date
from legal.guidance.cases import CaseFacts
from legal.guidance.documents import Document
from legal.sources import DocType
from legal.text.dates import ERA_DATE
from legal.text.folding import fold_width
from store.sources import SourceState

_ROOT = "/service/JP/"
_VOLUME = re.compile(rf"{_ROOT}idx/(\d+)\.html?")
_RULING = re.compile(rf"{_ROOT}(\d+)/(\d+)/(?:index\.html?)?")
_POINTERS = re.compile(r"裁決事例要旨|裁決事例|[▼▽\s]")
_DATE_LINE = re.compile(rf"[(（]?{ERA_DATE.pattern}\s*(?:裁決)?[)）]?")
_OUTCOME = re.compile(r"(?:全部|一部)?(?:取消し?|却下|棄却)|(?<=[・／、])変更")
_TAXES = {
    "通則": "tsusoku",
    "所得": "shotoku",
    "法人": "hojin",
    "相続": "sozoku",
    "消費": "shohi",
    "徴収": "chosyu",
    "登録免許": "toroku",
    "印紙": "inshi",
    "租税特別措置": "sochi",
}
_LABELS = {"tax": "税目", "topic": "争点", "headnote": "要旨", "outcome": "結果"}


class SaiketsuSpider(GuidanceSpider):
    doc_type = DocType.SAIKETSU

    async def discover(self) -> None:
        links = await self.indexes.links(
            f"{_ROOT}index.html", lambda link: _VOLUME.fullmatch(link.path or "")
        )
        self._is_read: dict[int, bool] = {}
        self._with_gaps: set[int] = set()  # volumes whose index skips a ruling's number
        for link in links:
            if (volume := _VOLUME.fullmatch(link.path or "")) and int(volume[1]) not in self._is_read:
                page = await self.indexes.page(volume[0], _ruling_of)
                self._is_read[int(volume[1])] = page is not None
                if page:
                    entries = _entries(page)
                    self.indexes.add(map(_listing, entries))
                    if len(entries) < max(int(entry.serial) for entry in entries):
                        self._with_gaps.add(int(volume[1]))

    @classmethod
    def read_document(cls, files: DocumentFiles) -> Document:
        listing, page = files.listing, files.pages[0]
        start = next((place for place, block in enumerate(page.blocks) if block.heading == 1), -1)
        own = Page(page.path, page.title, page.blocks[start + 1 :])
        decided_on = iso_date(page.heading)
        sections = sections_of([own, *files.pages[1:]])
        if not decided_on or not sections[0].blocks:
            raise UnreadablePage("it has no date in its heading, or no text under it")
        subject, disputed = _split_headnote(listing.facts.get("headnote", ""))
        first_page = re.search(r"(\d+)\s*頁", fold_width(page.heading))
        facts = listing.facts | {"outcome": _outcome(disputed)}
        summary = summary_section({label: facts.get(name) for name, label in _LABELS.items()})
        for section in sections:
            section.blocks = with_outline(section.blocks)
        return Document(
            title=subject or page.heading.strip("()（）"),
            sections=[summary, *sections],
            issued_on=decided_on,
            issuer=cls.site.name,
            tax=facts.get("tax") or None,
            case=CaseFacts(
                decided_on=date.fromisoformat(decided_on),
                volume=listing.volume or 0,
                tax=facts.get("tax", ""),
                topic=facts.get("topic") or None,
                headnote=facts.get("headnote") or None,
                outcome=facts["outcome"],
                first_page=int(first_page[1]) if first_page else None,
            ),
        )

    def conclude(self, source: SourceState, unheld: list[Listing]) -> None:
        short = {listing.volume for listing in unheld} | self._with_gaps
        # A volume that was whole stays whole when its index cannot be read today.
        was_whole = set(source.checkpoint.whole_volumes)
        read = {volume for volume, is_read in self._is_read.items() if is_read}
        whole = (read | was_whole) - short
        source.checkpoint.whole_volumes = sorted(whole)
        source.checkpoint.lacking_volumes = sorted(self._is_read.keys() - whole)


@dataclass
class _Entry:
    path: str
    volume: int
    serial: str
    tax: str
    topic: str
    lines: list[str] = field(default_factory=list)


def _ruling_of(link: Link) -> re.Match[str] | None:
    return _RULING.fullmatch(link.path or "")


def _entries(index: Page) -> list[_Entry]:
    """A ruling's words follow its link, or on a page that has words before its first link, precede it."""
    entries: dict[str, _Entry] = {}
    tax = topic = ""
    current: _Entry | None = None
    waiting: list[str] = []
    words_come_first = _words_come_first(index.blocks)
    for block in index.blocks:
        rulings = [(link, ruling) for link in block.links if (ruling := _ruling_of(link))]
        if block.heading and not rulings:
            tax, topic = (block.text, "") if block.heading == 2 else (tax, block.text if tax else "")
            current, waiting = None, []
        elif not rulings:
            (current.lines if current and not words_come_first else waiting).append(block.text)
        for link, ruling in rulings:
            path = f"{_ROOT}{ruling[1]}/{ruling[2]}/index.html" if ruling[0].endswith("/") else ruling[0]
            current = entries.setdefault(path, _Entry(path, int(ruling[1]), ruling[2], tax, topic))
            if _POINTERS.sub("", link.context):
                current.lines.append(re.sub(r"[▼▽]\s*裁決事例(?:要旨)?", "", link.context).strip())
            if words_come_first:
                current.lines += waiting
            waiting = []
    return list(entries.values())


def _words_come_first(blocks: list[PageBlock]) -> bool:
    first = next(place for place, block in enumerate(blocks) if any(map(_ruling_of, block.links)))
    before = [block for block in blocks[:first] if not block.heading]
    return any("た事例" in block.text for block in before[-2:])


def _listing(entry: _Entry) -> Listing:
    dates = [line for line in entry.lines if _DATE_LINE.fullmatch(line)]
    others = [line for line in entry.lines if line not in dates]
    headnote = next((line for line in others if "事例" in line), others[0] if others else "")
    doc_id = f"{entry.volume}/{entry.serial}"
    return Listing(
        DocType.SAIKETSU,
        entry.path,
        folder=doc_id,
        spelled_out=doc_id,
        taxonomies=[next((key for word, key in _TAXES.items() if word in entry.tax), "sonota")],
        issued_on=iso_date(dates[0]) if dates else None,
        facts={"tax": entry.tax, "topic": _unbracketed(entry.topic), "headnote": headnote},
        has_sub_pages=True,
        volume=entry.volume,
    )


def _unbracketed(topic: str) -> str:
    is_bracketed = topic.startswith(("(", "（")) and topic.endswith((")", "）"))
    return "　".join((topic[1:-1] if is_bracketed else topic).split())


def _split_headnote(headnote: str) -> tuple[str, str]:
    """What was decided, and the brackets that say which dispositions were disputed, with what outcome."""
    ends = list(re.finditer(r"(?:事例|た事案|たもの)。?\s*(?=[(（])", headnote))
    if not ends:
        return headnote, headnote[-30:]
    return headnote[: ends[-1].end()].strip(), headnote[ends[-1].end() :]


def _outcome(disputed: str) -> str:
    words = (re.sub("取消$", "取消し", word) for word in _OUTCOME.findall(_after_dispositions(disputed)))
    return "、".join(dict.fromkeys(words))


def _after_dispositions(disputed: str) -> str:
    """A disposition can itself be a 取消 or a 却下: 青色申告の承認の取消処分."""
    return re.sub(r"(?:取消し?|却下|棄却)の?(?:通知)?(?:処分|決定|通知)", "", disputed)
