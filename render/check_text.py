"""A check's report as lines of text: each file's claims in a line, then the problems, and the totals last."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import NamedTuple

from legal.address import ClauseAddress, StatuteAddress
from legal.layout.unread import unread_notes
from legal.layout.user_document import Format
from legal.sources import GUIDANCE_BY_NAME
from render.checks import CheckedFile, CheckResults, Severity, looks_for_amendments, on_one_line, severity_of
from research.checking.models import Checked, Status
from research.findings.models import ClaimVerdict, Finding, FindingKind, PeriodOrigin, shortened
from research.mirror import Location
from research.provenance import NoticeKind

_MOST_OVERRIDING = 2
_EXPECTED = {FindingKind.FIGURE: "it has", FindingKind.MISQUOTED: "it reads"}


class ReportLine(NamedTuple):
    """`place`, `label` and `words` are printed one after another. A line with no label continues the one above."""

    severity: Severity
    place: str
    label: str
    words: str


def opening_lines(results: CheckResults) -> Iterator[str]:
    """For each file, the period that was taken and how much of what it states was compared."""
    for each in results.checked:
        if period := each.report.period:
            is_given = period.origin is PeriodOrigin.GIVEN
            why = (
                "as given"
                if is_given
                else f"since it says 「{on_one_line(period.raw)}」; --for names another"
            )
            yield f"{each.name}: checked for {period.period.label}, {why}"
        if (counts := each.report.claim_counts).total():
            verdicts = ", ".join(
                f"{counts[verdict]:,} {verdict.replace('_', ' ')}" for verdict in ClaimVerdict
            )
            yield f"{each.name}: {_counted(counts.total(), 'claim')}: {verdicts}"


def citation_lines(results: CheckResults) -> list[ReportLine]:
    lines = (line for each in results.checked for line in _lines(each))
    return sorted(lines, key=lambda line: line.severity.order)


def closing_lines(results: CheckResults, location: Location, since: date | None) -> Iterator[str]:
    yield from (f"warning: {note}" for note in results.warnings)
    for remedy in _merged_remedies(results.remedies):
        yield f"note: `{location.command(*remedy)}` fetches what could not be checked"
    if since and not looks_for_amendments(results.checked, since):
        yield "warning: --since is not before the day of the check, so no later amendment was looked for"
    if since:
        yield from _changed_files(results, since)
    yield _counts(results, since)


def _merged_remedies(remedies: Iterable[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """Merges the commands that fetch guidance into one crawl."""
    as_crawls = {source.load: ("crawl", name) for name, source in GUIDANCE_BY_NAME.items()}
    others, guidance = [], set[str]()
    for remedy in remedies:
        command, *sources = as_crawls.get(remedy, remedy)
        if command == "crawl" and sources and all(each in GUIDANCE_BY_NAME for each in sources):
            guidance.update(sources)
        else:
            others.append(remedy)
    return [*others, ("crawl", *sorted(guidance))] if guidance else others


def _lines(checked: CheckedFile) -> Iterator[ReportLine]:
    def line(offset: int, label: str, severity: Severity, words: str) -> ReportLine:
        place = checked.file.place_of(offset).english
        where = (
            f"{checked.name}:{place}" if checked.file.format is Format.TEXT else f"{checked.name} ({place})"
        )
        return ReportLine(severity, f"{where}: ", label, f": {words}")

    for note in unread_notes(checked.report.unread):
        severity = Severity.WRONG if note.may_hide_text else Severity.UNSETTLED
        yield ReportLine(severity, f"{checked.name}: ", "unread", f": {note.english}")
    if not checked.report.total:
        yield ReportLine(
            Severity.UNSETTLED, f"{checked.name}: ", "no_citations", ": nothing in it was checked"
        )
    told = set()
    for each in checked.report.citations:
        raw, severity = each.words, severity_of(each)
        for finding in each.findings:
            words = f"{raw} - {finding.message}{_correction(finding)}".replace("\n", " ")
            yield line(finding.start, finding.kind, Severity.WRONG, words)
        if not each.findings or (each.status is not Status.FOUND and each.kind != FindingKind.OWN_ARTICLE):
            yield line(each.start, each.status, severity, f"{raw} - {_detail(each)}")
        if severity is Severity.CAUTION or each.cite not in told:
            told.add(each.cite)
            yield from (ReportLine(severity, "    ", "", words) for words in _notices(each))
    for claim in checked.report.claims:
        if claim.verdict is ClaimVerdict.NOT_COMPARED:
            words = f"{shortened(on_one_line(claim.raw))} - {claim.reason}"
            yield line(claim.start, claim.verdict, Severity.UNSETTLED, words)


def _correction(finding: Finding) -> str:
    if finding.right:
        return f"; write 「{finding.right}」"
    return f"; {_EXPECTED[finding.kind]} 「{finding.expected}」" if finding.kind in _EXPECTED else ""


def _notices(checked: Checked) -> Iterator[str]:
    """Most provisions of tax law are overridden somewhere, so those notices share one line."""
    overriding = []
    for notice in checked.notices:
        if notice.kind is not NoticeKind.OVERRIDDEN:
            yield f"{notice.kind}: {notice.message}"
        elif notice.cite and notice.cite != checked.cite:
            overriding.append(notice.cite)
    if overriding:
        more = " …" if len(overriding) > _MOST_OVERRIDING else ""
        yield f"overridden: see {'、'.join(overriding[:_MOST_OVERRIDING])}{more}"


def _detail(checked: Checked) -> str:
    address = checked.address
    if isinstance(address, StatuteAddress):
        title = address.law.title
    else:
        title = address.tsutatsu.title if isinstance(address, ClauseAddress) else checked.cite
    detail = checked.reason or " ".join(filter(None, (title, checked.caption, checked.outcome)))
    return f"{detail} (law inferred from the passage)" if checked.is_inferred else detail


def _changed_files(results: CheckResults, since: date) -> Iterator[str]:
    for each in results.checked:
        if each.changed and len(results.checked) > 1:
            yield f"{each.name}: {_counted(each.changed, 'citation')} changed since {since}"


def _counts(results: CheckResults, since: date | None) -> str:
    counts = results.counts
    total = sum(counts.values())
    citations = _counted(total, "citation")
    if len(results.checked) > 1 or results.unread:
        citations += f" in {_counted(len(results.checked), 'file')}"
    verdicts = ", ".join(f"{count:,} {status}" for status, count in counts.items() if count)
    parts = [f"{citations}: {verdicts or 'nothing was recognised as a citation, so nothing was checked'}"]
    if results.findings:
        parts.append(_counted(results.findings, "finding"))
    if left := results.claim_counts[ClaimVerdict.NOT_COMPARED]:
        parts.append(f"{_counted(left, 'claim')} not compared")
    if since:
        parts.append(f"{sum(each.changed for each in results.checked):,} changed since {since}")
    if unread := sum(part.may_hide_text for each in results.checked for part in each.report.unread):
        parts.append(f"{_counted(unread, 'part')} not read")
    if total and (empty := sum(not each.report.total for each in results.checked)):
        parts.append(f"{_counted(empty, 'file')} with no citation")
    if results.unread:
        parts.append(f"{_counted(len(results.unread), 'file')} could not be read")
    if results.skipped:
        parts.append(f"{_counted(results.skipped, 'file')} of other kinds skipped")
    return "; ".join(parts)


def _counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"
