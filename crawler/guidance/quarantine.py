"""The answers that a crawl does not believe: those of this run, and those that earlier runs left open."""

from collections import defaultdict

from crawler.guidance.response_checks import Fault
from crawler.spider import FetchError, MirrorSpider
from store.ingest.prepare import digest_of
from store.ingest.versions import save_doubt, settle_doubt
from store.site_files import FileDoubt, open_doubts, unconfirmed_urls
from store.sources import SourceState

_SIGHTINGS_TO_BELIEVE = 3
_MANY_VANISHED = 5
_FEW_ALIKE = 3  # held pages that turn into the same words
_MANY_NEW_ALIKE = 20  # new pages that have the same words
_GONE = Fault("the site says that it is gone")


class Doubted(FetchError):
    """An answer that was not believed, and has been recorded as such."""


class Quarantine:
    def __init__(self, spider: MirrorSpider) -> None:
        self._spider = spider
        self._earlier = open_doubts(spider.writer.reader)
        self._unconfirmed = unconfirmed_urls(spider.writer.reader)
        self._raised: set[str] = set()
        self._answered: set[str] = set()  # held files that were asked for
        self._vanished: set[str] = set()
        self._known_dead: set[str] = set()
        self._urls_saying: dict[tuple[str, bool], set[str]] = defaultdict(set)
        self._listed = 0

    def recall(self, source: SourceState) -> None:
        self._known_dead = set(source.checkpoint.vanished)

    def doubts(self, url: str) -> bool:
        return url in self._earlier or self.is_unconfirmed(url)

    def is_unconfirmed(self, url: str) -> bool:
        return url in self._unconfirmed

    def doubts_held_copy(self, url: str) -> bool:
        """Whether the stored copy is itself suspect, so that the next answer replaces it and makes no version."""
        return url in self._earlier and not self._earlier[url].sightings

    def is_said_everywhere(self, url: str, words: str, *, replaces: bool) -> bool:
        """One letter may be published under three taxes, but three held pages do not turn into the same words."""
        urls = self._urls_saying[words, replaces]
        urls.add(url)
        many = min(_MANY_NEW_ALIKE, self._listed // 2)
        return len(urls) >= (_FEW_ALIKE if replaces else max(_FEW_ALIKE, many))

    def has_just_vanished(self, url: str) -> bool:
        return url in self._vanished and url not in self._known_dead

    def clear(self, url: str) -> None:
        self._earlier.pop(url, None)
        self._raised.discard(url)

    def note(self, url: str, why: str, wording: str = "") -> None:
        """Makes the next crawl ask again, however recently the file was checked."""
        digest = digest_of(wording.encode())
        self._raised.add(url)
        if self.doubts_held_copy(url):
            return
        with self._spider.writer.transaction() as tx:
            save_doubt(tx, FileDoubt(url, why, digest, self._sightings(url, wording)))

    def doubt_held_copy(self, url: str, why: str) -> None:
        self._raised.add(url)
        with self._spider.writer.transaction() as tx:
            save_doubt(tx, FileDoubt(url, why, b"", sightings=0))

    def weigh(self, url: str, fault: Fault | None, wording: str) -> None:
        """Raises Doubted if there is a fault that neither repeats nor --accept-doubted have overcome."""
        if not fault or self._is_confirmed(url, fault, wording):
            return
        self.note(url, fault.why, wording)
        message = f"{fault.why}, so it was not stored"
        if fault.yields_to_repeats:
            message += f". It will be once {_SIGHTINGS_TO_BELIEVE} crawls in a row get the same answer"
        if fault.yields_to_flag:
            message += ". If the site's page is right, crawl again with --accept-doubted"
        raise Doubted(message)

    def _is_confirmed(self, url: str, fault: Fault, wording: str) -> bool:
        sightings = self._sightings(url, wording)
        # The flag takes only an answer that has been reported, so that a new outage cannot slip in under it.
        was_reported = sightings > 1 or self.doubts_held_copy(url)
        is_accepted = fault.yields_to_flag and self._spider.options.accept_doubted and was_reported
        return is_accepted or (fault.yields_to_repeats and sightings >= _SIGHTINGS_TO_BELIEVE)

    def _sightings(self, url: str, wording: str) -> int:
        """How many crawls in a row, with this one, got that answer."""
        earlier = self._earlier.get(url)
        return earlier.sightings + 1 if earlier and earlier.digest == digest_of(wording.encode()) else 1

    def start_counting(self, listed: int) -> None:
        """Called after the indexes are read, since a missing index is reported on its own."""
        self._answered, self._vanished, self._listed = set(), set(), listed

    def count_answer(self, url: str, *, is_dead: bool) -> None:
        self._answered.add(url)
        if is_dead:
            self._vanished.add(url)
        else:
            self._known_dead.discard(url)

    def conclude(self, source: SourceState, held_documents: int) -> None:
        """One held file that vanishes is a dead link. Many at once are the site's fault, and a failure."""
        vanished = sorted(self._vanished - self._known_dead)
        asked = len(self._answered - self._known_dead)
        is_most_of_source = (
            2 * len(vanished) > min(held_documents, self._listed) and 2 * len(vanished) > asked
        )
        is_most = is_most_of_source or (2 * len(vanished) > asked and len(vanished) > 1)
        is_confirmed = not is_most_of_source and all(
            self._is_confirmed(url, _GONE, _GONE.why) for url in vanished
        )
        if (is_most or len(vanished) >= _MANY_VANISHED) and not is_confirmed:
            for url in vanished:
                self.note(url, _GONE.why, _GONE.why)
            self._spider.fail(
                vanished[0],
                f"{len(vanished)} files that are held and still linked now lead to the error page; they are kept",
            )
        else:
            self._known_dead.update(vanished)
        with self._spider.writer.transaction() as tx:
            for url in (set(source.checkpoint.doubted) | self._vanished) - self._raised:
                if url in self._vanished or not self._spider.options.only:
                    settle_doubt(tx, url)
        source.checkpoint.vanished, source.checkpoint.doubted = sorted(self._known_dead), sorted(self._raised)
