"""A law's texts of other days: the one before an amendment, and the nearest that has a provision."""

from collections import defaultdict
from dataclasses import replace
from datetime import date
from functools import cache

from legal import numbering
from legal.address import LawRef, StatuteAddress, Supplement
from legal.history.timeline import Revision, RevisionSpan, Timeline
from legal.supplements import fitting, year_of
from legal.text.dates import ONE_DAY, law_number_key
from research.locating import Locator
from store.editions import Edition
from store.laws import Law, law_by_key, oldest_available_on, timeline_of

_MOST_OTHER_DAYS = 12


class ArticleNumbers:
    def __init__(self, edition: Edition) -> None:
        articles = edition.article_numbers()
        self._main = {num for num, is_supplementary in articles if not is_supplementary}
        self._merged: defaultdict[int, list[str]] = defaultdict(list)  # by each whole number that they span
        for num in (each for each in self._main if ":" in each):
            first, last = map(numbering.main_number, num.split(":", 1))
            for whole in range(first, last + 1):
                self._merged[whole].append(num)
        self.in_supplements = {num for num, is_supplementary in articles if is_supplementary}

    def lacks(self, address: StatuteAddress) -> bool:
        """Whether it names a 条 of the 本則 that is not there."""
        article = address.article
        if not article or address.supplement or address.appendix or article in self._main:
            return False
        return not any(
            numbering.covers(merged, article)
            for merged in self._merged.get(numbering.main_number(article), ())
        )


class OtherDays:
    def __init__(self, locator: Locator) -> None:
        self._locator, self._reader = locator, locator.reader
        self._timeline = cache(self._timeline_of)
        self._edition = cache(self._open)
        self._nearest = cache(self._nearest_texts)

    def _timeline_of(self, law: int) -> Timeline:
        return timeline_of(self._reader, law)

    def _open(self, law: int, period: RevisionSpan) -> Edition:
        last_day = period.start if period.end == date.max else period.end - ONE_DAY
        return Edition(
            self._reader, law_by_key(self._reader, law), self._timeline(law), period.revision, last_day
        )

    def before(self, address: StatuteAddress, amendment: Supplement) -> Edition | None:
        """An amending law can come into force in stages: the one meant is the first that touched this provision."""
        law = address.law.key
        periods = self._timeline(law).periods
        made = [each for each in self._timeline(law).revisions if _is_by(each, amendment)]
        if not made or len({each.amendment_law_num for each in made}) > 1:
            return None
        # Had a stage come before the oldest text held, the text meant could be older than any of ours.
        promulgated = made[0].amendment_promulgated_on
        is_seen_whole = bool(periods and promulgated and periods[0].start < promulgated)
        stages = []
        for revision in made:
            starts = revision.starts_on or date.max
            earlier = next((each for each in periods if each.start < starts <= each.end), None)
            if not earlier or not earlier.revision.has_text:
                if not is_seen_whole:
                    continue
                return None
            stages.append(self._edition(law, earlier))
            later = next((each for each in periods if each.start == starts and each.revision.has_text), None)
            if later and self._differs(address, stages[-1], self._edition(law, later)):
                return stages[-1]
        return stages[0] if stages and is_seen_whole else None

    def year_before(self, law: LawRef, amendment: Supplement) -> Edition | None:
        """For an amendment that only its 附則 shows: the text at the end of the year before it was made."""
        current, year = self._locator.edition(law), year_of(amendment.law_num)
        if not year or not isinstance(current, Edition) or not fitting(current.amending_laws, amendment):
            return None
        eve = date(year - 1, 12, 31)
        period = next((each for each in current.timeline.periods if each.start <= eve < each.end), None)
        if not period or not period.revision.has_text or period.revision == current.revision:
            return None
        return replace(self._edition(law.key, period), day=eve)

    def oldest(self, law: Law) -> date | None:
        """The first day for which e-Gov has a text, if that is after the day of the check."""
        oldest = oldest_available_on(law, self._timeline(law.id))
        return oldest if oldest and self._locator.day < oldest else None

    def _differs(self, address: StatuteAddress, earlier: Edition, later: Edition) -> bool:
        old, new = (self._locator.locate_in(each, address).provision for each in (earlier, later))
        return (old and old.id) != (new and new.id)

    def having(self, address: StatuteAddress) -> date | None:
        """The nearest day, among those held, on which it does exist."""
        if not address.law.key:
            return None
        for edition, numbers, since in self._nearest(address.law.key):
            if not numbers.lacks(address) and not self._locator.locate_in(edition, address).lack:
                return since
        return None

    def _nearest_texts(self, law: int) -> list[tuple[Edition, ArticleNumbers, date]]:
        day = self._locator.day
        held = [
            each
            for each in self._timeline(law).periods
            if each.revision.has_text and not each.start <= day < each.end
        ]
        nearest = sorted(held, key=lambda each: each.start - day if each.start > day else day - each.end)
        periods = dict.fromkeys([*nearest[:_MOST_OTHER_DAYS], *held[:1], *held[-1:]])
        editions = {each.start: self._edition(law, each) for each in periods}
        return [(edition, ArticleNumbers(edition), since) for since, edition in editions.items()]


def _is_by(revision: Revision, amendment: Supplement) -> bool:
    if not revision.amendment_law_num:
        return False
    if amendment.law_num:
        return revision.act_key == law_number_key(amendment.law_num)
    return year_of(revision.amendment_law_num) == amendment.year
