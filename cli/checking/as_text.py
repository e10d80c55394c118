"""The outcomes for people: problems first, counts last."""

from collections.abc import Iterable, Iterator
from datetime import date
from enum import IntEnum

from rich.console import Console
from rich.text import Text

from cli.checking.outcomes import CheckedFile, Outcomes
from cli.terminal import printable, say
from formats.errors import about_unread_pages
from formats.file_text import Format
from legal.address import ClauseAddress, StatuteAddress
from legal.cleaning import clean
from legal.sources import GUIDANCE_BY_NAME
from research.checking.models import Checked, Status
from research.findings.models import FindingKind
from research.mirror import Location
from research.notices import NoticeKind

_MOST_OVERRIDING = 2
_EXPECTED = {FindingKind.FIGURE: "it has", FindingKind.MISQUOTED: "it reads"}


class _Rank(IntEnum):
    WRONG = 0
    CHANGED = 1  # or expired, or withdrawn
    UNSETTLED = 2
    IN_ORDER = 3


_COLOURS = {_Rank.WRONG: "red", _Rank.CHANGED: "yellow", _Rank.UNSETTLED: "yellow", _Rank.IN_ORDER: "green"}


def print_outcomes(outcomes: Outcomes, location: Location, since: date | None) -> None:
    entries = [entry for each in outcomes.checked for entry in _entries(each)]
    entries.sort(key=lambda entry: entry[0])
    console = Console(highlight=False, soft_wrap=True)
    for _, line in entries:
        if console.is_terminal:
            console.print(line)
        else:
            print(line.plain)  # rich takes seconds over thousands of lines
    reports = [each.report for each in outcomes.checked]
    notes = (note for report in reports for note in (*report.warnings, report.freshness.warning) if note)
    say(*(f"warning: {note}" for note in dict.fromkeys(notes)))
    remedies = _fewest(each.remedy for report in reports for each in report.citations if each.remedy)
    say(*(f"note: `{location.command(*remedy)}` fetches what could not be checked" for remedy in remedies))
    if since:
        say(*_changed_files(outcomes, since))
    say(_counts(outcomes, since))


def _fewest(remedies: Iterable[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """One crawl fetches all the guidance that is lacking."""
    as_crawls = {source.load: ("crawl", name) for name, source in GUIDANCE_BY_NAME.items()}
    others, guidance = [], set[str]()
    for remedy in dict.fromkeys(remedies):
        command, *sources = as_crawls.get(remedy, remedy)
        if command == "crawl" and sources and all(each in GUIDANCE_BY_NAME for each in sources):
            guidance.update(sources)
        else:
            others.append(remedy)
    return [*others, ("crawl", *sorted(guidance))] if guidance else others


def _entries(checked: CheckedFile) -> Iterator[tuple[_Rank, Text]]:
    def line(offset: int, label: str, rank: _Rank, words: str) -> tuple[_Rank, Text]:
        place = checked.file.place_of(offset).english
        where = (
            f"{checked.name}:{place}" if checked.file.format is Format.TEXT else f"{checked.name} ({place})"
        )
        colour = "green" if label == Status.FOUND else _COLOURS[rank]
        return rank, Text.assemble(printable(f"{where}: "), (label, colour), printable(f": {words}"))

    if pages := checked.file.unread_pages:
        message = about_unread_pages(pages).english
        yield _Rank.WRONG, Text.assemble(printable(f"{checked.name}: "), ("unread", "red"), f": {message}")
    told = set()
    for each in checked.report.citations:
        raw = each.raw if each.raw.isprintable() else clean(each.raw).text.replace("\n", "")
        rank = _rank(each)
        for finding in each.findings:
            expected = (
                f"; {_EXPECTED[finding.kind]} 「{finding.expected}」" if finding.kind in _EXPECTED else ""
            )
            words = f"{raw} - {finding.message}{expected}".replace("\n", " ")
            yield line(finding.start, finding.kind, _Rank.WRONG, words)
        if not each.findings or (each.status is not Status.FOUND and each.kind != FindingKind.OWN_ARTICLE):
            yield line(each.start, each.status, rank, f"{raw} - {_detail(each)}")
        if rank is _Rank.CHANGED or each.cite not in told:
            told.add(each.cite)
            yield from ((rank, Text(printable(f"    {words}"), "dim")) for words in _notices(each))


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


def _rank(checked: Checked) -> _Rank:
    if checked.findings or checked.status not in (Status.FOUND, Status.UNCHECKED, Status.AMBIGUOUS):
        return _Rank.WRONG
    if checked.status is not Status.FOUND:
        return _Rank.UNSETTLED
    return _Rank.CHANGED if checked.is_problem else _Rank.IN_ORDER


def _detail(checked: Checked) -> str:
    address = checked.address
    if isinstance(address, StatuteAddress):
        title = address.law.title
    else:
        title = address.tsutatsu.title if isinstance(address, ClauseAddress) else checked.cite
    detail = checked.reason or " ".join(filter(None, (title, checked.caption)))
    return f"{detail} (law inferred from the passage)" if checked.is_inferred else detail


def _changed_files(outcomes: Outcomes, since: date) -> Iterator[str]:
    for each in outcomes.checked:
        if each.changed and len(outcomes.checked) > 1:
            yield f"{each.name}: {_counted(each.changed, 'citation')} changed since {since}"


def _counts(outcomes: Outcomes, since: date | None) -> str:
    counts = outcomes.counts
    total = sum(counts.values())
    citations = _counted(total, "citation")
    if len(outcomes.checked) > 1 or outcomes.unread:
        citations += f" in {_counted(len(outcomes.checked), 'file')}"
    verdicts = ", ".join(f"{count:,} {status}" for status, count in counts.items() if count)
    parts = [f"{citations}: {verdicts or 'nothing was recognised as a citation, so nothing was checked'}"]
    if outcomes.findings:
        parts.append(_counted(outcomes.findings, "finding"))
    if since:
        parts.append(f"{sum(each.changed for each in outcomes.checked):,} changed since {since}")
    if pages := sum(len(each.file.unread_pages) for each in outcomes.checked):
        parts.append(f"{_counted(pages, 'scanned page')} not checked")
    if outcomes.unread:
        parts.append(f"{_counted(len(outcomes.unread), 'file')} could not be read")
    if outcomes.skipped:
        parts.append(f"{_counted(outcomes.skipped, 'file')} of other kinds skipped")
    return "; ".join(parts)


def _counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"
