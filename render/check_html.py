"""A check as a reviewer reads it: each document with its citations and claims labelled, and a card for each problem."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from html import escape
from typing import NamedTuple

from markupsafe import Markup

from legal.layout.unread import unread_notes
from render.check_cards import Card, Occurrence, cards_of
from render.check_memo import MemoMark, memo_html
from render.checks import (
    CLAIM_LABELS,
    NO_CITATIONS,
    SEVERITY_LABELS,
    CheckedFile,
    CheckResults,
    Severity,
    basis_of,
    on_one_line,
    since_note,
)
from render.html import environment_of, static_files_of
from render.marks import HtmlElement, Layer
from research.findings.models import Claim, ClaimVerdict
from research.mirror import Mirror, today

_CLAIM_TONES = dict(zip(ClaimVerdict, (Severity.FINE, Severity.WRONG, Severity.UNSETTLED), strict=True))


class Count(NamedTuple):
    tone: Severity
    label: str
    number: int


class ShownClaim(NamedTuple):
    id: str
    claim: Claim
    document: CheckedFile

    @property
    def raw(self) -> str:
        return on_one_line(self.claim.raw)

    @property
    def place(self) -> str:
        return self.document.file.place_of(self.claim.start).japanese


@dataclass
class ShownFile:
    id: str
    document: CheckedFile
    claims: list[ShownClaim]
    severities: Counter[Severity] = field(default_factory=Counter)
    marks: list[MemoMark] = field(default_factory=list)
    first_problem: int = 0  # the number of its card

    @property
    def name(self) -> str:
        return self.document.name

    @property
    def basis(self) -> str:
        return basis_of(self.document)

    @property
    def citation_counts(self) -> list[Count]:
        return [Count(each, label, self.severities[each]) for each, label in SEVERITY_LABELS.items()]

    @property
    def claim_counts(self) -> list[Count]:
        counts = self.document.report.claim_counts
        return [Count(_CLAIM_TONES[each], label, counts[each]) for each, label in CLAIM_LABELS.items()]


@dataclass
class CheckReport:
    files: list[ShownFile]
    cards: list[Card]
    unread: list[tuple[str, str]]  # a file's name, and what of it was not read
    uncited: list[tuple[str, str]]  # likewise, of files that cite nothing
    notes: list[str]
    commands: list[str]
    since_note: str
    synced_on: date | None
    made_on: date = field(default_factory=today)

    def __post_init__(self) -> None:
        self.memos = [memo_html(each.document.file, each.marks) for each in self.files]

    @property
    def problems(self) -> list[Card]:
        return [card for card in self.cards if card.severity is not Severity.FINE]

    def claims(self, verdict: ClaimVerdict) -> list[ShownClaim]:
        return [each for file in self.files for each in file.claims if each.claim.verdict == verdict]

    @property
    def not_compared(self) -> dict[str, list[ShownClaim]]:
        """By reason."""
        by_reason: dict[str, list[ShownClaim]] = {}
        for each in self.claims(ClaimVerdict.NOT_COMPARED):
            by_reason.setdefault(each.claim.reason, []).append(each)
        return by_reason


def report_of(mirror: Mirror, results: CheckResults, since: date | None) -> CheckReport:
    documents = results.checked
    cards = cards_of(mirror, documents, since)
    files = {id(each): _shown(order, each) for order, each in enumerate(documents)}
    for card in cards:
        for occurrence in card.occurrences:
            file = files[id(occurrence.document)]
            file.severities[card.severity] += 1
            file.marks += _citation_marks(card, occurrence)
            file.first_problem = file.first_problem or (card.number if card.checked.is_problem else 0)
    unread = [(each.name, each.japanese) for each in results.unread]
    unread += [(each.name, note.japanese) for each in documents for note in unread_notes(each.report.unread)]
    return CheckReport(
        files=list(files.values()),
        cards=cards,
        unread=unread,
        uncited=[(each.name, NO_CITATIONS) for each in documents if not each.report.total and documents[1:]],
        notes=results.warnings,
        commands=[mirror.location.command(*remedy) for remedy in results.remedies],
        since_note=since_note(documents, since),
        synced_on=documents[0].report.freshness.synced_on if documents else None,
    )


def saved(report: CheckReport) -> str:
    """One HTML file that needs nothing else. Its links go to the official sites."""
    styles = Markup(
        "\n".join(static_files_of("render")[name].decode() for name in ("base.css", "text.css", "check.css"))
    )
    return environment_of().get_template("saved.html").render(report=report, styles=styles, links=None)


def _shown(order: int, document: CheckedFile) -> ShownFile:
    claims = [
        ShownClaim(f"claim{order}-{at}", each, document) for at, each in enumerate(document.report.claims)
    ]
    marks = [mark for each in claims if not each.claim.finding for mark in _claim_marks(each)]
    return ShownFile(f"file{order}", document, claims, marks=marks)


def _claim_marks(shown: ShownClaim) -> Iterator[MemoMark]:
    """The label hangs on the last character, since a citation inside a quotation cuts the underline in parts."""
    claim, tone = shown.claim, _CLAIM_TONES[shown.claim.verdict]
    opening = f'<span class="claim {tone}" title="{escape(claim.reason or claim.source)}">'
    tag = f'<span class="verdict {tone}" id="{shown.id}">{CLAIM_LABELS[claim.verdict]}</span>'
    yield MemoMark(HtmlElement(claim.start, claim.end, Layer.EMPHASIS, opening, "</span>"))
    yield MemoMark(HtmlElement(claim.end - 1, claim.end, Layer.LETTERS, "", ""), tag)


def _citation_marks(card: Card, occurrence: Occurrence) -> Iterator[MemoMark]:
    checked = occurrence.checked
    label = escape(card.label if card.severity is Severity.FINE else f"{card.number} {card.label}")
    opening = f'<a class="cited {card.severity}" href="#card{card.number}">'
    tag = f'<span class="tag" id="{occurrence.id}">{label}</span>'
    yield MemoMark(HtmlElement(checked.start, checked.end, Layer.LINK, opening, "</a>"), tag)
    for each in checked.findings:
        yield MemoMark(HtmlElement(each.start, each.end, Layer.EMPHASIS, "<mark>", "</mark>"))
