"""Checking a whole text: clean it, read its citations, judge each, and say where each was written."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from legal import numbering
from legal.citations.everyday.columns import with_columns_joined
from legal.citations.everyday.own import OwnReference
from legal.citations.models import Citation, ClauseCitation, DocumentCitation, StatuteCitation
from legal.citations.prose import Prose, read_prose
from legal.cleaning import Traced, clean
from legal.findings.cell_units import with_units
from legal.findings.timing import ruling_years
from legal.layout.text_blocks import document_of
from legal.layout.user_document import UserDocument
from legal.text.messages import worded
from legal.text.periods import Period, When
from research.addresses import FoundDocument, FoundStatute
from research.checking.clauses import ClauseChecker
from research.checking.documents import DocumentChecker, check_authority
from research.checking.models import MEASURE, Checked, Report, Status, Verdict
from research.checking.periods import PeriodChecker, RulingChecker
from research.checking.statutes import StatuteChecker
from research.findings.dating import document_period
from research.findings.draft import Draft
from research.findings.find import claims_in
from research.findings.models import (
    UNCITED,
    Claim,
    Finding,
    FindingKind,
    PeriodOrigin,
    ReportPeriod,
    ResolvedCitation,
)
from research.history.amended_since import changed_since
from research.history.differences import cited_by
from research.history.gap_cautions import superseded_by
from research.mirror import Mirror, State, StoreUnavailable, today
from research.provenance import Notice, NoticeKind, freshness, warnings
from research.reading.notices import notices_on
from research.tracing.edition_cache import EditionCache
from store.citations.library import Catalogue
from store.clauses import count_clauses
from store.editions import Edition
from store.laws import has_laws

_PAIRED_MARKS = (("「", "」"), ("『", "』"), ("【", "】"), ("[", "]"), ("**", "**"), ("*", "*"), ("`", "`"))


class JudgedText(NamedTuple):
    """A text with a verdict on each of its citations, before anything that it says is compared."""

    draft: Draft
    period: ReportPeriod | None
    day: date
    cleaned: Traced
    prose: Prose
    verdicts: list[Verdict]
    editions: list[Edition]


def with_citations_judged(mirror: Mirror, document: UserDocument | str, when: When) -> JudgedText:
    day = min(when.last, today()) if isinstance(when, Period) else when
    if isinstance(document, str):
        document = document_of(document)
    reader = mirror.store
    if not has_laws(reader) and not count_clauses(reader):
        raise StoreUnavailable(State.NOT_LOADED)
    library = Catalogue(reader, day)
    cleaned = clean(document.text, library.is_name)
    cleaned = with_units(with_columns_joined(cleaned, document, library.is_name), document)
    prose = read_prose(cleaned.text, library)
    period = _period_of(Draft(document, cleaned, ()), when)
    of_statutes = [each for each in prose.citations if isinstance(each, StatuteCitation)]
    statutes = StatuteChecker(reader, day, of_statutes)
    for_period = period and PeriodChecker(mirror, period.period, day, of_statutes)
    clauses, documents = ClauseChecker(mirror, day), DocumentChecker(reader, day)

    def verdict_on(citation: Citation) -> Verdict:
        if isinstance(citation, StatuteCitation):
            verdict = statutes.check(citation)
            return for_period.revised(citation, verdict) if for_period else verdict
        if isinstance(citation, ClauseCitation):
            return clauses.check(citation)
        return (
            documents.check(citation) if isinstance(citation, DocumentCitation) else check_authority(citation)
        )

    verdicts = [verdict_on(citation) for citation in prose.citations]
    if when == today() and (years := ruling_years(cleaned.text, day)):
        verdicts = list(
            map(RulingChecker(reader, day, years, prose.citations).revised, prose.citations, verdicts)
        )
    draft = Draft(document, cleaned, list(map(_cited, prose.citations, verdicts)))
    return JudgedText(draft, period, day, cleaned, prose, verdicts, list(statutes.editions.values()))


def check(mirror: Mirror, document: UserDocument | str, when: When, since: date | None = None) -> Report:
    """A `str` is pasted text, of any length. `since` adds a notice to whatever was amended after that day."""
    draft, period, day, cleaned, prose, verdicts, editions = with_citations_judged(mirror, document, when)
    document, text = draft.document, draft.document.shown
    claims = [
        _located(text, cleaned, each)
        for each in claims_in(mirror, draft, today() if isinstance(when, Period) else day, period)
    ]
    findings = _findings_by_citation(claims, len(verdicts))
    notices = _Notices(mirror, day, since, period.period if period else None)
    checked = [_own_article(text, cleaned, each) for each in prose.own_references if each.missing_article]
    checked += filter(None, map(_measure, claims))
    for citation, verdict, faults in zip(prose.citations, verdicts, findings, strict=True):
        start, end = _as_written(text, cleaned, citation.start, citation.end)
        checked.append(
            Checked(
                **vars(verdict),
                raw=text[start:end],
                as_read=_as_read(document, start, end, cleaned.text[citation.start : citation.end]),
                start=start,
                end=end,
                is_inferred=_is_inferred(citation),
                findings=(*_mismatches(verdict, start, end), *faults),
                notices=notices.on(verdict),
            )
        )
    checked.sort(key=lambda each: each.start)
    counts = Counter(each.status for each in checked)
    return Report(
        citations=tuple(checked),
        counts={status: counts[status] for status in Status},
        findings=sum(len(each.findings) for each in checked),
        own_references=len(prose.own_references),
        revision_ids=tuple(edition.revision_id for edition in editions),
        warnings=tuple(
            worded("{}: {}", edition.title, note) for edition in editions for note in warnings(edition)
        ),
        freshness=freshness(mirror),
        day=day,
        unread=document.unread,
        claims=tuple(claims),
        claim_counts=Counter(each.verdict for each in claims),
        period=period,
    )


def _mismatches(verdict: Verdict, start: int, end: int) -> list[Finding]:
    if not (mismatch := verdict.mismatch):
        return []
    return [Finding(FindingKind.MISMATCH, mismatch.message, start, end, mismatch.right, right=mismatch.right)]


def _period_of(draft: Draft, when: When) -> ReportPeriod | None:
    """A day other than today was asked for, and is not overruled by what the document says."""
    if isinstance(when, Period):
        return ReportPeriod(when, PeriodOrigin.GIVEN)
    return document_period(draft, when) if when == today() else None


def _findings_by_citation(claims: list[Claim], count: int) -> list[list[Finding]]:
    """Several figures can show that one citation names the wrong 項, which is one fault."""
    findings: list[dict[tuple[FindingKind, int], Finding]] = [{} for _ in range(count)]
    for claim in claims:
        if (finding := claim.finding) and claim.citation and claim.citation.order != UNCITED:
            findings[claim.citation.order].setdefault((finding.kind, finding.start), finding)
    return [list(each.values()) for each in findings]


def _measure(claim: Claim) -> Checked | None:
    """A former figure in a sentence that cites nothing is reported on the provision that it comes from."""
    if not (
        claim.finding
        and claim.citation
        and claim.citation.order == UNCITED
        and (found := claim.citation.found)
    ):
        return None
    return Checked(
        Status.FOUND,
        f"根拠の記載が無いため、制度の名前から{found.cite}と照合しました",
        found.address,
        found,
        kind=MEASURE,
        raw=claim.raw,
        start=claim.start,
        end=claim.end,
        is_inferred=True,
        findings=(claim.finding,),
    )


def _is_inferred(citation: Citation) -> bool:
    return isinstance(citation, StatuteCitation | ClauseCitation) and citation.is_inferred


def _cited(citation: Citation, verdict: Verdict) -> ResolvedCitation:
    caption = citation.caption if isinstance(citation, ClauseCitation) else ""
    # Nothing is called wrong by words that are known to have been replaced by that day. A notice says so.
    is_superseded = isinstance(verdict.found, FoundStatute) and superseded_by(cited_by(verdict.found))
    return ResolvedCitation(
        citation.start,
        citation.end,
        None if verdict.status is Status.DELETED or is_superseded else verdict.found,
        citation.written.caption if isinstance(citation, StatuteCitation) else caption,
        _is_inferred(citation),
        is_absent=verdict.status in (Status.NOT_FOUND, Status.DELETED),
        outdated=verdict.found if is_superseded and verdict.status is not Status.DELETED else None,
        table=verdict.table,
    )


def _located(text: str, cleaned: Traced, claim: Claim) -> Claim:
    if finding := claim.finding:
        start, end = cleaned.original(finding.start, finding.end)
        finding = replace(finding, start=start, end=end)
    start, end = cleaned.original(claim.start, claim.end)
    return replace(claim, raw=text[start:end], start=start, end=end, finding=finding)


class _Notices:
    def __init__(self, mirror: Mirror, day: date, since: date | None, period: Period | None) -> None:
        self._mirror, self._day, self._since, self._period = mirror, day, since, period
        self._editions = EditionCache(mirror, day)
        self._by_cite: dict[str, tuple[Notice, ...]] = {}

    def on(self, verdict: Verdict) -> tuple[Notice, ...]:
        """None on a citation of an earlier text, whose writer knows that it has changed."""
        if not (found := verdict.found) or verdict.judged_on:
            return ()
        if (cite := found.cite) not in self._by_cite:
            day = max(self._day, found.edition.day) if isinstance(found, FoundStatute) else self._day
            editions = self._editions if day == self._day else None
            notices = notices_on(self._mirror, found, day, editions, period=self._period)
            if isinstance(found, FoundDocument):
                notices = _with_one_on_its_basis(notices)
            changed = changed_since(self._mirror, found, self._since, self._day) if self._since else None
            self._by_cite[cite] = (changed, *notices) if changed else tuple(notices)
        return self._by_cite[cite]


def _with_one_on_its_basis(notices: Sequence[Notice]) -> list[Notice]:
    """That the law has moved on since a ruling is one fact. A figure that it has lost is each a fact of its own."""
    amended = [each for each in notices if each.kind is NoticeKind.BASIS_CHANGED and not each.changes_figure]
    if len(amended) < 2:
        return list(notices)
    cites = "、".join(each.cite or "" for each in amended)
    message = f"根拠の{cites}は、この文書の日付より後に改正されています"
    return [*(each for each in notices if each not in amended), replace(amended[0], message=message)]


def _own_article(text: str, cleaned: Traced, reference: OwnReference) -> Checked:
    start, end = cleaned.original(reference.start, reference.end)
    message = f"この文書に{numbering.label(reference.missing_article)}はありません"
    return Checked(
        Status.UNCHECKED,
        "法令名が無く、この文書自身の条を指しているようです",
        kind=FindingKind.OWN_ARTICLE,
        raw=text[start:end],
        start=start,
        end=end,
        findings=(Finding(FindingKind.OWN_ARTICLE, message, start, end),),
    )


def _as_read(document: UserDocument, start: int, end: int, cleaned: str) -> str:
    """Empty where the words as written will do."""
    context = document.context_at(start)
    is_plain = document.shown[start:end].isprintable() and not (context and context.cell)
    return "" if is_plain else cleaned.replace("\n", "")


def _as_written(text: str, cleaned: Traced, start: int, end: int) -> tuple[int, int]:
    """Widened so that 「民法」第1条 holds both of its pair."""
    start, end = cleaned.original(start, end)
    for opening, closing in _PAIRED_MARKS:
        if text.endswith(opening, 0, start) and text.count(closing, start, end) > (
            0 if opening == closing else text.count(opening, start, end)
        ):
            return start - len(opening), end
    return start, end
