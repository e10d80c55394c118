"""A judgment or a 裁決 cites the law of its own time, and an article's number can have moved since."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from functools import cache, partial

from legal.address import LawRef
from legal.citations.models import StatuteCitation
from legal.layout.spans import CitedWhen
from legal.supplements import year_of
from legal.text.messages import worded
from research.checking.other_days import OtherDays
from research.errors import Problem, Refusal
from research.provenance import Notice, NoticeKind
from research.tracing.edition_cache import EditionCache
from store.clock import as_date
from store.documents import HeldDocument
from store.laws import timeline_of
from store.reader import Reader


def decided_on(document: HeldDocument) -> date | None:
    """None for guidance, which is kept in step with the law."""
    return as_date(document.issued_on) if document.doc_type.source.decides_cases else None


def first_text_from(reader: Reader, law: int, day: date) -> date:
    """That day if we hold the law's text for it, or no later one; otherwise the next day for which we do."""
    held = (each for each in timeline_of(reader, law).periods if each.revision.has_text and each.end > day)
    return next((max(each.start, day) for each in held), day)


class EarlierCitations:
    """Which text each citation of one decision means. `editions` is for the day of the decision."""

    def __init__(self, editions: EditionCache) -> None:
        self._day, self._other_days = editions.day, OtherDays(editions.locator)
        self._first_text = cache(partial(first_text_from, editions.store))

    def when(self, citation: StatuteCitation) -> CitedWhen:
        meant, law = self._day, citation.place.law if citation.place else LawRef("")
        if not law.key or not citation.place:
            return CitedWhen(meant, meant)
        for amendment in citation.before:  # 平成18年法律第10号による改正前のもの
            if edition := self._other_days.before(citation.place, amendment):
                meant = min(meant, edition.day)
            elif year := amendment.year or year_of(amendment.law_num):
                meant = min(meant, date(year - 1, 12, 31))
        return CitedWhen(meant, self._first_text(law.key, meant))


def may_have_moved(when: CitedWhen) -> str:
    return worded(
        "引用されているのは {} ごろの規定ですが、その本文は収録しておらず、その後で最も古いのは {} の本文です。"
        "改正で条や項の番号が移り、同じ番号が別の規定になっていることがあります",
        when.meant,
        when.held,
    )


def absent_then(when: CitedWhen) -> str:
    return worded(
        "{} の本文にこの番号はありません。判決や裁決はそれより前の規定を引用することがあり、"
        "改正で番号が移った可能性があります（当時も存在しなかったという意味ではありません）",
        when.held,
    )


def citation_notices(when: CitedWhen | None) -> list[Notice]:
    """For the text that such a citation opens."""
    if not when:
        return []
    if when.held != when.meant:
        return [Notice(NoticeKind.CAUTION, may_have_moved(when))]
    message = "判決・裁決の引用に合わせて、{} の本文を表示しています。事案に適用されたのは、さらに前の本文のことがあります"
    return [Notice(NoticeKind.CAUTION, worded(message, when.held))]


@contextmanager
def doubting_absence(when: CitedWhen | None) -> Iterator[None]:
    """That a later text lacks a number does not show that the decision's citation is wrong."""
    try:
        yield
    except Refusal as refusal:
        if not when or refusal.problem is not Problem.NO_SUCH_PROVISION:
            raise
        raise Refusal(Problem.NOT_HELD, absent_then(when)) from None
