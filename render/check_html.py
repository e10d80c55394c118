"""A check as a reviewer reads it: each document with its citations labelled, and a card for each problem."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date
from html import escape

from markupsafe import Markup

from legal.layout.unread import unread_notes
from render.checks import (
    NO_CITATIONS,
    SEVERITY_LABELS,
    CheckedFile,
    CheckResults,
    Severity,
    label_of,
    severity_of,
)
from render.html import environment_of, static_files_of
from render.marks import HtmlElement, Layer, with_elements
from research.addresses import Found
from research.checking.models import Checked
from research.mirror import Mirror, today
from research.reading.previews import Preview, preview
from research.reading.read import Origin, origin_of

_PROVISION_LENGTH = 500
_CONTEXT = 50


@dataclass
class Card:
    """An entry of the report: one citation with a problem, or all the correct citations of one provision."""

    severity: Severity
    label: str
    checked: Checked
    document: CheckedFile
    mention: str  # the id of its first place in the document
    provision: Preview | None
    origin: Origin | None
    number: int = 0
    times: int = 0

    @property
    def place(self) -> str:
        return self.document.file.place_of(self.checked.start).japanese

    @property
    def context(self) -> Markup:
        """The memo's own words, so that a printed card can be read alone."""
        text, marks = self.document.file.shown, self.checked.findings or (self.checked,)
        first, last = min(each.start for each in marks), max(each.end for each in marks)
        start = max(first - _CONTEXT, text.rfind("\n", 0, first) + 1)
        words = text[start:last] + text[last : last + _CONTEXT].partition("\n")[0]
        return with_elements(words, (_highlight(each.start - start, each.end - start) for each in marks))


@dataclass
class CheckReport:
    day: date
    since: date | None
    unread: list[tuple[str, str]]  # a file's name, and what of it was not read
    uncited: list[tuple[str, str]] = field(default_factory=list)  # likewise, of files that cite nothing
    made_on: date = field(default_factory=today)
    texts: list[tuple[str, Markup]] = field(default_factory=list)
    cards: list[Card] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    commands: list[str] = field(default_factory=list)
    synced_on: date | None = None

    @property
    def problems(self) -> list[Card]:
        return [card for card in self.cards if card.severity is not Severity.FINE]

    @property
    def counts(self) -> list[tuple[Severity, str, int]]:
        counts: Counter[Severity] = Counter()
        for card in self.cards:
            counts[card.severity] += card.times
        return [(severity, label, counts[severity]) for severity, label in SEVERITY_LABELS.items()]


def report_of(mirror: Mirror, results: CheckResults, day: date, since: date | None) -> CheckReport:
    documents = results.checked
    report = CheckReport(day, since, [(each.name, each.japanese) for each in results.unread])
    cards, mentions = _Cards(mirror, day), []
    for order, document in enumerate(documents):
        citations = enumerate(document.report.citations)
        mentions.append(
            [(f"at{order}-{at}", each, cards.of(document, each, f"at{order}-{at}")) for at, each in citations]
        )
        report.unread += [(document.name, note.japanese) for note in unread_notes(document.report.unread)]
        if not document.report.total and len(documents) > 1:
            report.uncited.append((document.name, NO_CITATIONS))
    report.cards = sorted(cards.made, key=lambda card: card.severity.order)
    for number, card in enumerate(report.cards, start=1):
        card.number = number
    report.texts = [(each.name, _labelled(each, its)) for each, its in zip(documents, mentions, strict=True)]
    report.notes = results.warnings
    report.commands = [mirror.location.command(*remedy) for remedy in results.remedies]
    report.synced_on = documents[0].report.freshness.synced_on if documents else None
    return report


def saved(report: CheckReport) -> str:
    """One HTML file that needs nothing else. Its links go to the official sites."""
    styles = Markup(
        "\n".join(static_files_of("render")[name].decode() for name in ("base.css", "text.css", "check.css"))
    )
    return (
        environment_of()
        .get_template("saved.html")
        .render(report=report, styles=styles, links=None, download=None)
    )


class _Cards:
    def __init__(self, mirror: Mirror, day: date) -> None:
        self._mirror, self._day = mirror, day
        self._fine: dict[tuple[str, str], Card] = {}
        self._provisions: dict[tuple[str, str], tuple[Preview, Origin]] = {}
        self.made: list[Card] = []

    def of(self, document: CheckedFile, checked: Checked, mention: str) -> Card:
        severity, key = severity_of(checked), (checked.cite, checked.judged_on)
        card = self._fine.get(key) if severity is Severity.FINE else None
        if not card:
            provision, origin = self._provision(checked.found, key) if checked.found else (None, None)
            card = Card(severity, label_of(checked), checked, document, mention, provision, origin)
            self.made.append(card)
            if severity is Severity.FINE and checked.cite:
                self._fine[key] = card
        card.times += 1
        return card

    def _provision(self, found: Found, key: tuple[str, str]) -> tuple[Preview, Origin]:
        if key not in self._provisions:
            opening = preview(self._mirror, found, self._day, _PROVISION_LENGTH)
            self._provisions[key] = (opening, origin_of(self._mirror, found))
        return self._provisions[key]


def _labelled(document: CheckedFile, mentions: list[tuple[str, Checked, Card]]) -> Markup:
    elements = []
    for mention, checked, card in mentions:
        tag = escape(card.label if card.severity is Severity.FINE else f"{card.number} {card.label}")
        opening = f'<a class="cited {card.severity}" href="#card{card.number}">'
        closing = f'<span class="tag" id="{mention}">{tag}</span></a>'
        elements.append(HtmlElement(checked.start, checked.end, Layer.LINK, opening, closing))
        elements += (_highlight(each.start, each.end) for each in checked.findings)
    return with_elements(document.file.shown, elements)


def _highlight(start: int, end: int) -> HtmlElement:
    return HtmlElement(start, end, Layer.EMPHASIS, "<mark>", "</mark>")
