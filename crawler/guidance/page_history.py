"""Judging a page by the other pages in the store, and by its own earlier copies."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from crawler.guidance.page import Page, UnreadablePage, parse_page
from crawler.guidance.response_checks import (
    Answer,
    Fault,
    all_words,
    index_fault,
    lost_its_end,
    page_fault,
    similarity,
)
from crawler.sites import Site
from store.ingest.prepare import digest_of
from store.reader import Reader
from store.site_files import SiteFile, file_history, find_file, index_paths, page_urls


def read_answer(site: Site, file: SiteFile) -> Answer:
    """A page that cannot be parsed has no blocks."""
    path = file.url.removeprefix(site.origin)
    with suppress(UnreadablePage):
        return Answer(file, parse_page(site, path, file.body))
    return Answer(file, Page(path, "", []))


class HeldPages:
    """One source's pages and the site's indexes, by their words. They are parsed when first needed."""

    def __init__(self, reader: Reader, site: Site, source: str, *, with_past: bool = False) -> None:
        self._reader = reader
        self._site = site
        self._source = source
        self._with_past = with_past
        self._digests: dict[str, set[bytes]] = {}

    @cached_property
    def indexes(self) -> set[str]:
        return {self._site.origin + path for path in index_paths(self._reader)}

    @cached_property
    def urls(self) -> list[str]:
        return sorted(self.indexes.union(page_urls(self._reader, self._source)))

    @cached_property
    def _urls_by_digest(self) -> dict[bytes, set[str]]:
        urls = defaultdict(set)
        for url in self.urls:
            files = file_history(self._reader, url) if self._with_past else [find_file(self._reader, url)]
            self._digests[url] = {_digest(read_answer(self._site, file).page) for file in files if file}
            for digest in self._digests[url]:
                urls[digest].add(url)
        return urls

    def history(self, url: str) -> list[Answer]:
        """Oldest first. The last is the one held."""
        return [read_answer(self._site, file) for file in file_history(self._reader, url)]

    def update(self, answer: Answer) -> None:
        """After a page is stored."""
        if self._digests:
            url, digest = answer.file.url, _digest(answer.page)
            for former in self._digests.get(url, ()):
                self._urls_by_digest[former].discard(url)
            self._digests[url] = {digest}
            self._urls_by_digest[digest].add(url)

    def saying_the_same(self, answer: Answer) -> list[str]:
        """The URLs of the other pages that have its words."""
        return sorted(self._urls_by_digest[_digest(answer.page)] - {answer.file.url})

    def copy_fault(self, held: Answer, answer: Answer) -> Fault | None:
        """Whether the answer is another page's text.

        One letter can be published at several addresses and edited at all of them. So the words count as
        another page's only if they are closer to what that page said before than to what this one did.
        """
        words, own = all_words(answer.page), similarity(held.page, answer.page)
        for url in self.saying_the_same(answer):
            pages = [each.page for each in self.history(url)]
            first = next((place for place, page in enumerate(pages) if all_words(page) == words), 0)
            if similarity(pages[max(first - 1, 0)], answer.page) > own:
                return copy_of(url)
        return None

    def false_copies(self, history: Sequence[Answer], *, is_index: bool) -> tuple[dict[int, int], bool]:
        """Which copies of a page were the site's mistakes, and whether the last is still in doubt.

        Maps the place of each false copy to that of the sound one which should have stayed.
        """

        def judge(held: Answer, answer: Answer) -> Fault | None:
            fault = index_fault(held, answer) if is_index else page_fault(held, answer)
            if is_index and fault and fault.yields_to_flag:  # it may be a redesign that somebody accepted
                fault = replace(fault, yields_to_repeats=True)
            if not is_index or fault:
                fault = self.copy_fault(held, answer) or fault
            return fault or (Fault("it lost its end") if lost_its_end(held.page, answer.page) else None)

        return _false_copies(history, judge)


def copy_of(url: str) -> Fault:
    return Fault(f"it has the text of another page ({url})", yields_to_repeats=False)


def _false_copies(
    history: Sequence[Answer], judge: Callable[[Answer, Answer], Fault | None]
) -> tuple[dict[int, int], bool]:
    """A fault that could have been an edit is decided by what came next: a return, or more edits of it."""
    sound = next((place for place, each in enumerate(history) if not each.is_damaged), None)
    if sound is None:
        return {}, False
    false = dict.fromkeys(range(sound), sound)
    doubtful: list[int] = []
    for place in range(sound + 1, len(history)):
        answer = history[place]
        fault = judge(history[sound], answer)
        if fault and not fault.yields_to_repeats:
            false[place] = doubtful[-1] if doubtful else sound
        elif doubtful and _builds_on(history[doubtful[-1]], history[sound], answer):
            sound, doubtful = place, []
        elif fault:
            doubtful.append(place)
        else:
            false |= dict.fromkeys(range(doubtful[0], place) if doubtful else (), sound)
            sound, doubtful = place, []
    return false, bool(doubtful)


def _builds_on(doubtful: Answer, sound: Answer, answer: Answer) -> bool:
    is_closer = similarity(doubtful.page, answer.page) > similarity(sound.page, answer.page)
    return is_closer and not page_fault(doubtful, answer)


def _digest(page: Page) -> bytes:
    return digest_of(all_words(page).encode())
