"""The time that a claim is about: the period given, else its sentence's, else its section's or its document's."""

import re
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
)
from legal.guidance.document_numbers import noted_amendments
from legal.layout.blocks import BlockKind
from legal.text.periods import Period, PeriodKind
from legal.text.sentences import BracketIndex
from research.addresses import Found, FoundClause, FoundStatute
from research.findings.draft import Draft
from research.findings.models import Claim, ClaimVerdict, PeriodOrigin, ReportPeriod
from research.findings.sentences import CitingSentence
from research.findings.texts import TextChoice
from research.mirror import today

_OPENING_BLOCKS = 12
_REACH = 300
_TOLD_AS_PAST = re.compile("でした|であった|だった|ていた|ていました")
# Not every change to a 通達 leaves a note, so an old ruling's clause may have differed though none is noted.
_YEARS_TRUSTED = 10
_NOT_HELD = "この裁決・判決の当時の本文を収録していません。今の本文とは一致しません"


def document_time(draft: Draft, today: date) -> StatedTime | None:
    """What its opening says. A later heading speaks only for its section, and a line of text only as a label."""
    seen_text = False
    for number, block in enumerate(draft.document.blocks[:_OPENING_BLOCKS]):
        start, end = draft.span_of(block.place)
        lines = draft.text[start : min(end, start + _REACH)].strip().split("\n")
        if block.rows:
            lines = [
                "：".join(map(draft.words_of, row)) for row in block.rows[:_OPENING_BLOCKS] if len(row) == 2
            ]
        for line in lines:
            time = time_of_title(line, today)
            is_a_title = not number or not (seen_text or block.rows or block.kind is BlockKind.ITEM)
            if time and (time.is_labelled or (is_a_title and not block.rows)):
                shift = max(draft.text.find(line[time.start : time.end], start, end), start) - time.start
                return replace(time, start=time.start + shift, end=time.end + shift)
        seen_text |= "。" in "".join(lines)
    return None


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
        time = self._in_sentence(sentence, position, said) or self._around(sentence)
        is_exact = bool(time and time.is_exact)
        if said and not is_exact and (is_given_as_former(said) or reports_a_change(said)):
            is_former, year = is_given_as_former(said), reform_year(said)
            if is_former or year:
                return TextChoice(reform=year, is_former=is_former)
        is_own_past = said and _TOLD_AS_PAST.search(said.after[:30])
        whole = self._whole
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
        """In its column's title, its row, the line that introduces it or its heading."""
        draft = self._draft
        if not (context := draft.context_at(sentence.start)):
            return None
        cells = (
            *reversed(context.column_titles),
            *(each for each in draft.row_of(context) if each is not context.cell),
        )
        for part in (*cells, draft.lead_in(context), context.heading):
            if len(times := self._times(draft.words_of(part))) == 1:
                is_a_remark = part in draft.row_of(context)[1:] and times[0].period.kind is PeriodKind.DAY
                return replace(times[0], is_exact=False) if is_a_remark else times[0]
        return None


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
