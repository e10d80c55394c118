"""The time that a claim is about: the period given, else its sentence's, else its section's or its document's."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from functools import cache

from legal.findings.statements import Statement
from legal.findings.timing import (
    StatedTime,
    is_given_as_former,
    reform_year,
    reports_a_change,
    time_of_title,
    times_in,
    turns_to_now,
)
from legal.guidance.document_numbers import noted_amendments
from legal.layout.blocks import Block, BlockKind
from legal.layout.user_document import BlockContext
from legal.text.patterns import compiled
from legal.text.periods import Period, PeriodKind
from legal.text.sentences import BracketIndex
from research.addresses import Found, FoundClause, FoundStatute
from research.findings.draft import Draft
from research.findings.models import Claim, ClaimVerdict, PeriodOrigin, ReportPeriod
from research.findings.sentences import CitingSentence
from research.findings.texts import TextChoice
from research.mirror import today

_TITLE_BLOCKS, _OPENING_BLOCKS = 12, 30
_REACH = 300
_TOLD_AS_PAST = compiled("でした|であった|だった|ていた|ていました")
_NOT_OF_A_TITLE = compiled(r"[\d\W]|令和|平成|元")
_OTHER_DAYS = compiled("期限|期日|終期|更新|確認日|作成|提出|納付|創設|公布")
# Not every change to a 通達 leaves a note, so an old ruling's clause may have differed though none is noted.
_YEARS_TRUSTED = 10
_NOT_HELD = "この裁決・判決の当時の本文を収録していません。今の本文とは一致しません"


def document_time(draft: Draft, today: date) -> StatedTime | None:
    """Its title's, unless a label is more precise. Of 贈与日：… and 相続開始日：…, the later one is its subject."""
    times = list(_opening_times(draft, today))
    title = next((each for each in times if not each.is_labelled), None)
    labelled = [
        each
        for each in times
        if each.is_labelled
        and not (title and not title.period.first <= each.period.last <= title.period.last)
    ]
    return max(labelled, key=lambda each: each.period.last, default=title)


def _opening_times(draft: Draft, today: date) -> Iterator[StatedTime]:
    """A later heading speaks only for its section, and a line of text only as a label."""
    is_past_the_title = False
    for number, block in enumerate(draft.document.blocks[:_OPENING_BLOCKS]):
        start, end = draft.span_of(block.place)
        lines = draft.text[start : min(end, start + _REACH)].strip().split("\n")
        if block.rows:
            lines = [
                "：".join(map(draft.words_of, row)) for row in block.rows[:_OPENING_BLOCKS] if len(row) == 2
            ]
        is_a_title = not (block.rows or is_past_the_title or (number and block.kind is BlockKind.ITEM))
        for line in lines:
            time = time_of_title(line, today)
            if time and (time.is_labelled or (is_a_title and not _has_a_dated_sibling(draft, block, today))):
                shift = max(draft.text.find(line[time.start : time.end], start, end), start) - time.start
                yield replace(time, start=time.start + shift, end=time.end + shift)
        is_past_the_title |= (
            "。" in "".join(lines) or bool(block.rows and not lines) or number >= _TITLE_BLOCKS
        )


def _has_a_dated_sibling(draft: Draft, heading: Block, today: date) -> bool:
    """Of the sections or sheets 令和6年分 and 令和7年分, the first is no title of the whole."""
    siblings = (
        each
        for each in draft.document.blocks
        if each.kind is heading.kind is BlockKind.HEADING and each.depth == heading.depth
    )
    # Without a style, a title and a section have one depth, and only their words tell that two are alike.
    wording = _NOT_OF_A_TITLE.sub("", draft.words_of(heading))
    alike = (
        words
        for words in map(draft.words_of, siblings)
        if heading.depth or _NOT_OF_A_TITLE.sub("", words) == wording
    )
    times = (time_of_title(each, today) for each in alike)
    return len({each.period for each in times if each}) > 1


def document_period(draft: Draft, today: date) -> ReportPeriod | None:
    time = document_time(draft, today)
    return (
        ReportPeriod(time.period, PeriodOrigin.DOCUMENT, draft.text[time.start : time.end]) if time else None
    )


class Dating:
    def __init__(self, draft: Draft, day: date, period: ReportPeriod | None) -> None:
        self._draft, self._day = draft, day
        self._is_given = bool(period and period.origin is PeriodOrigin.GIVEN)
        time = None if self._is_given or not period else document_time(draft, day)
        self._whole = TextChoice(period.period if period else None, is_ruling=bool(time and time.is_ruling))
        if draft.ruling_years and not self._is_given:
            self._whole = TextChoice(Period.day(min(draft.ruling_years.last, day)), is_ruling=True)
        self._times = cache(lambda words: list(times_in(words, day)))

    def choice_for(
        self, sentence: CitingSentence, position: int, said: Statement | None = None
    ) -> TextChoice:
        """`position` counts in the sentence."""
        whole, before = self._whole, sentence.before(position, _REACH)
        if turns_to_now(before[max((each.end for each in self._times(before)), default=0) :]):
            # The writer's present may be the document's period, or the day of the check.
            is_either = bool(whole.period) and not self._is_given and not whole.is_ruling
            return self._of_a_change(said) or replace(whole, is_loose=is_either)
        time = self._in_sentence(sentence, position, said) or self._around(sentence)
        is_exact = bool(time and time.is_exact)
        if not is_exact and (of_a_change := self._of_a_change(said)):
            return of_a_change
        is_own_past = said and _TOLD_AS_PAST.search(said.after[:30])
        if not time or (self._is_given and not is_own_past):
            return whole
        if is_exact:
            return TextChoice(time.period)
        if whole.is_ruling:
            return whole
        return TextChoice(
            time.period,
            whole.period,
            is_loose=not whole.period,
            is_open=time.is_open,
            is_ruling=time.is_ruling,
        )

    @staticmethod
    def _of_a_change(said: Statement | None) -> TextChoice | None:
        if not said or not ((is_former := is_given_as_former(said)) or reports_a_change(said)):
            return None
        year = reform_year(said)
        return TextChoice(reform=year, is_former=is_former) if is_former or year else None

    def _in_sentence(
        self, sentence: CitingSentence, position: int, said: Statement | None
    ) -> StatedTime | None:
        """The one in a bracket right after the figure, else the nearest before it, else the next."""
        first = max(0, position - _REACH)
        at, words = position - first, sentence.prose[first : position + _REACH]
        times = self._times(words)
        if said and said.is_date:  # a date is not its own period, nor is the other end of its span
            times = [
                each
                for each in times
                if each.period.kind is PeriodKind.CALENDAR_YEAR and not each.start <= at < each.end
            ]
        attached = (
            each
            for each in times
            if each.start > at
            and re.fullmatch("[^、。（]{1,16}（", words[at : each.start])
            and words.startswith(("）", "の場合）"), each.end)
        )
        brackets = BracketIndex(words) if times else None
        times = [
            each
            for each in times
            if not (brackets and (aside := brackets.around(each.start))) or aside.start < at < aside.end
        ]
        earlier = (each for each in reversed(times) if each.start <= at)
        return (
            next(attached, None)
            or next(earlier, None)
            or next((replace(each, is_exact=False) for each in times), None)
        )

    def _around(self, sentence: CitingSentence) -> StatedTime | None:
        """In its column's title, its row, its paragraph, the line that introduces it, a heading or its sheet's name."""
        draft = self._draft
        if not (context := draft.context_at(sentence.start)):
            return None
        for title in reversed(context.column_titles):
            if time := self._only_time(draft.words_of(title)):
                return time
        if time := self._in_row(context) if context.cell else self._in_paragraph(sentence, context):
            return time
        above = (draft.lead_in(context), *draft.document.headings_over(context))
        return next(
            filter(None, map(self._only_time, (*map(draft.words_of, above), context.place.sheet))), None
        )

    def _only_time(self, words: str) -> StatedTime | None:
        times = self._times(words)
        return times[0] if len(times) == 1 else None

    def _in_row(self, context: BlockContext) -> StatedTime | None:
        """A day in a later cell may be that of anything, and one under 期限 or 更新日 is not the row's."""
        draft = self._draft
        for order, cell in enumerate(draft.row_of(context)):
            if cell is context.cell or not cell.place or not (time := self._only_time(draft.words_of(cell))):
                continue
            own = draft.document.context_at(cell.place.start)
            if not any(_OTHER_DAYS.search(each.text.text) for each in (own.column_titles if own else ())):
                return replace(time, is_exact=False) if order and time.period.kind is PeriodKind.DAY else time
        return None

    def _in_paragraph(self, sentence: CitingSentence, context: BlockContext) -> StatedTime | None:
        """A 年分 that an earlier sentence names may still hold, or the writer may have moved on."""
        start = max(self._draft.span_of(context.block.place)[0], sentence.start - _REACH)
        before = self._draft.text[start : sentence.start]
        times = [
            each for each in self._times(before) if each.is_exact and each.period.kind is not PeriodKind.DAY
        ]
        is_carried = times and not turns_to_now(before[times[-1].end :])
        return replace(times[-1], is_exact=False) if is_carried else None


def in_its_own_time(draft: Draft, claim: Claim) -> Claim:
    """A 裁決 or a judgment is contradicted only by the text that it had before it."""
    if claim.finding and claim.citation and _lacks_text_of_ruling(draft, claim.citation.held):
        return replace(claim, verdict=ClaimVerdict.NOT_COMPARED, source="", reason=_NOT_HELD, finding=None)
    return claim


def _lacks_text_of_ruling(draft: Draft, found: Found | None) -> bool:
    """False unless the text under review is a ruling."""
    if not (years := draft.ruling_years):
        return False
    if isinstance(found, FoundClause):
        noted = [each.year for held in found.clauses for each in noted_amendments(held.clause.text)]
        return max([*noted, today().year - _YEARS_TRUSTED]) >= years.first.year
    if not isinstance(found, FoundStatute):
        return False
    periods = found.edition.timeline.periods
    within = [each for each in periods if each.start <= years.last and each.end > years.first]
    return not within or within[0].start > years.first or not all(each.revision.has_text for each in within)
