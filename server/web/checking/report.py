"""A check as a reviewer reads it: each document with its citations labelled, and a card for each problem."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from html import escape
from typing import NamedTuple

from markupsafe import Markup

from formats.errors import about_unread_pages
from formats.file_text import FileText
from research.addresses import Found
from research.checking.models import Checked, Report, Status
from research.findings.models import FindingKind
from research.mirror import Mirror, today
from research.reading.previews import Preview, preview
from research.reading.read import Origin, origin_of
from server.web.marks import Element, Layer, with_elements
from server.web.rendering import render, static_files
from server.web.wording import NOTICE_LABELS

_PROVISION_LENGTH = 500
_CONTEXT = 50
_STATUSES = {
    Status.NOT_FOUND: "存在しない",
    Status.DELETED: "削除済み",
    Status.REPEALED: "廃止済み",
    Status.CAPTION_MISMATCH: "見出しが違う",
    Status.AMBIGUOUS: "特定できない",
    Status.UNCHECKED: "確認できない",
}
_FINDINGS = {
    FindingKind.MISQUOTED: "引用文が違う",
    FindingKind.FIGURE: "数字が違う",
    FindingKind.OTHER_SUBJECT: "別の規定の内容",
    FindingKind.OWN_ARTICLE: "文書内にない条",
}


class Grade(StrEnum):
    """The gravest first. Each is also a class in the style sheet."""

    WRONG = "wrong"
    CAUTION = "caution"
    UNSETTLED = "unsettled"
    FINE = "fine"


_GRADES = dict(zip(Grade, ("要修正", "要注意", "未確認", "実在を確認"), strict=True))


class Document(NamedTuple):
    name: str
    file: FileText
    report: Report


class Unread(NamedTuple):
    name: str
    reason: str


@dataclass
class Card:
    """A problem, or every sound citation of one provision."""

    grade: Grade
    label: str
    checked: Checked
    document: Document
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
    unread: list[Unread]  # files, and pages of files
    made_on: date = field(default_factory=today)
    texts: list[tuple[str, Markup]] = field(default_factory=list)
    cards: list[Card] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    commands: list[str] = field(default_factory=list)
    synced_on: date | None = None

    @property
    def problems(self) -> list[Card]:
        return [card for card in self.cards if card.grade is not Grade.FINE]

    @property
    def counts(self) -> list[tuple[Grade, str, int]]:
        counts: Counter[Grade] = Counter()
        for card in self.cards:
            counts[card.grade] += card.times
        return [(grade, label, counts[grade]) for grade, label in _GRADES.items()]


def report_of(
    mirror: Mirror, documents: Sequence[Document], unread: Sequence[Unread], day: date, since: date | None
) -> CheckReport:
    report = CheckReport(day, since, list(unread))
    cards, mentions = _Cards(mirror, day), []
    for order, document in enumerate(documents):
        citations = enumerate(document.report.citations)
        mentions.append(
            [(f"at{order}-{at}", each, cards.of(document, each, f"at{order}-{at}")) for at, each in citations]
        )
        if pages := document.file.unread_pages:
            report.unread.append(Unread(document.name, about_unread_pages(pages).japanese))
    report.cards = sorted(cards.made, key=lambda card: list(Grade).index(card.grade))
    for number, card in enumerate(report.cards, start=1):
        card.number = number
    report.texts = [(each.name, _labelled(each, its)) for each, its in zip(documents, mentions, strict=True)]
    results = [each.report for each in documents]
    notes = (note for each in results for note in (*each.warnings, each.freshness.warning) if note)
    remedies = dict.fromkeys(cited.remedy for each in results for cited in each.citations if cited.remedy)
    report.notes = list(dict.fromkeys(notes))
    report.commands = [mirror.location.command(*remedy) for remedy in remedies]
    report.synced_on = results[0].freshness.synced_on if results else None
    return report


def saved(report: CheckReport) -> str:
    """One HTML file that needs nothing else. Its links go to the official sites."""
    styles = Markup(
        "\n".join(static_files()[name].decode() for name in ("base.css", "text.css", "check.css"))
    )
    return render("saved.html", report=report, styles=styles, links=None, download=None)


class _Cards:
    def __init__(self, mirror: Mirror, day: date) -> None:
        self._mirror, self._day = mirror, day
        self._fine: dict[tuple[str, str], Card] = {}
        self._provisions: dict[tuple[str, str], tuple[Preview, Origin]] = {}
        self.made: list[Card] = []

    def of(self, document: Document, checked: Checked, mention: str) -> Card:
        grade, key = _grade(checked), (checked.cite, checked.judged_on)
        card = self._fine.get(key) if grade is Grade.FINE else None
        if not card:
            provision, origin = self._provision(checked.found, key) if checked.found else (None, None)
            card = Card(grade, _label(checked), checked, document, mention, provision, origin)
            self.made.append(card)
            if grade is Grade.FINE and checked.cite:
                self._fine[key] = card
        card.times += 1
        return card

    def _provision(self, found: Found, key: tuple[str, str]) -> tuple[Preview, Origin]:
        if key not in self._provisions:
            opening = preview(self._mirror, found, self._day, _PROVISION_LENGTH)
            self._provisions[key] = (opening, origin_of(self._mirror, found))
        return self._provisions[key]


def _grade(checked: Checked) -> Grade:
    if checked.findings or checked.status not in (Status.FOUND, Status.UNCHECKED, Status.AMBIGUOUS):
        return Grade.WRONG
    if checked.status is not Status.FOUND:
        return Grade.UNSETTLED
    return Grade.CAUTION if checked.is_problem else Grade.FINE


def _label(checked: Checked) -> str:
    labels = [_FINDINGS[each.kind] for each in checked.findings]
    if checked.status in _STATUSES and checked.kind != FindingKind.OWN_ARTICLE:
        labels.insert(0, _STATUSES[checked.status])
    if not labels and checked.is_problem:
        labels = [NOTICE_LABELS[each.kind] for each in checked.notices]
    return "・".join(dict.fromkeys(labels)) or "実在"


def _labelled(document: Document, mentions: list[tuple[str, Checked, Card]]) -> Markup:
    elements = []
    for mention, checked, card in mentions:
        tag = escape(card.label if card.grade is Grade.FINE else f"{card.number} {card.label}")
        opening = f'<a class="cited {card.grade}" href="#card{card.number}">'
        closing = f'<span class="tag" id="{mention}">{tag}</span></a>'
        elements.append(Element(checked.start, checked.end, Layer.LINK, opening, closing))
        elements += (_highlight(each.start, each.end) for each in checked.findings)
    return with_elements(document.file.shown, elements)


def _highlight(start: int, end: int) -> Element:
    return Element(start, end, Layer.EMPHASIS, "<mark>", "</mark>")
