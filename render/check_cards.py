"""A check's citations as cards: one for each cause of a problem, and one for each provision that is in order."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from legal.layout.blocks import TableCell
from legal.layout.spans import Mark, MarkedText, Span, joined
from legal.text.dates import era_date
from legal.text.periods import Period, When
from legal.text.sentences import sentences_of
from render.checks import CheckedFile, Severity, label_of, on_one_line, severity_of
from render.links import page_url
from research.addresses import Found, FoundStatute
from research.checking.models import Checked, Status
from research.checking.suggestions import Suggestions
from research.findings.models import excerpt
from research.mirror import Mirror, today
from research.provenance import NoticeKind
from research.reading.previews import Preview, preview
from research.reading.read import origin_of

_PROVISION_LENGTH = 500
_CONTEXT = 50
_MOST_CELLS = 8
_LONGEST_SENTENCE = 300
_MOST_SUGGESTIONS = 200  # each reads several provisions, and nobody mends more at one sitting


class Occurrence(NamedTuple):
    """One citation where it stands."""

    id: str
    document: CheckedFile
    checked: Checked

    @property
    def raw(self) -> str:
        return self.checked.words

    @property
    def place(self) -> str:
        return self.document.file.place_of(self.checked.start).japanese

    @property
    def context(self) -> MarkedText:
        """The memo's own words, so that a printed card can be read alone."""
        text, marks = self.document.file.shown, self.checked.findings or (self.checked,)
        first, last = min(each.start for each in marks), max(each.end for each in marks)
        if (context := self.document.file.context_at(first)) and context.cell:
            return _row_with(text, context.row, [Span(each.start, each.end, Mark.MATCH) for each in marks])
        start = max(first - _CONTEXT, text.rfind("\n", 0, first) + 1)
        words = text[start:last] + text[last : last + _CONTEXT].partition("\n")[0]
        return MarkedText(
            words, tuple(Span(each.start - start, each.end - start, Mark.MATCH) for each in marks)
        )

    @property
    def sentence(self) -> str:
        """Its sentence or its row, without the citation."""
        file, start, end = self.document.file, self.checked.start, self.checked.end
        context = file.context_at(start)
        if context and context.row:
            places = (cell.place for cell in context.row if cell.place)
            return "、".join(
                file.shown[each.start : min(each.end, start)] + file.shown[max(each.start, end) : each.end]
                for each in places
            )
        first = max(start - _LONGEST_SENTENCE, context.place.start if context else 0)
        last = min(end + _LONGEST_SENTENCE, context.place.end if context else end)
        before, after = (on_one_line(each) for each in (file.shown[first:start], file.shown[end:last]))
        sentences = sentences_of(f"{before}、{after}")
        return next((each.text for each in sentences if each.end > len(before)), "")


def _row_with(text: str, row: Sequence[TableCell], marks: list[Span]) -> MarkedText:
    """A cell alone, such as 30万円, says nothing."""
    cells: list[MarkedText] = []
    for start, end in ((cell.place.start, cell.place.end) for cell in row if cell.place and cell.text.text):
        inside = [
            (max(each.start, start) - start, min(each.end, end) - start)
            for each in marks
            if each.start < end and each.end > start
        ]
        if inside or len(cells) < _MOST_CELLS:
            cells.append(excerpt(text[start:end], inside, _CONTEXT if inside else _CONTEXT // 2))
    return joined(cells, "｜")


class ShownText(NamedTuple):
    """The opening of a provision, on a card."""

    role: str  # why it is shown, unless it is the one cited
    preview: Preview
    url: str  # on the official site
    reader_url: str  # in our reader, which shows the same text


@dataclass
class Card:
    severity: Severity
    label: str
    occurrences: list[Occurrence]
    provision: ShownText | None = None
    others: list[ShownText] = field(default_factory=list)
    amendment: MarkedText = field(default_factory=MarkedText)
    number: int = 0

    @property
    def checked(self) -> Checked:
        return self.occurrences[0].checked

    @property
    def title(self) -> str:
        written = list(dict.fromkeys(each.raw for each in self.occurrences))
        return written[0] + (" ほか" if written[1:] and self.severity is not Severity.FINE else "")


def cards_of(mirror: Mirror, documents: Sequence[CheckedFile], since: date | None) -> list[Card]:
    """The gravest first, and numbered."""
    by_cause: dict[Hashable, Card] = {}
    for order, document in enumerate(documents):
        for at, checked in enumerate(document.report.citations):
            card = by_cause.setdefault(_cause_of(checked), Card(severity_of(checked), label_of(checked), []))
            card.occurrences.append(Occurrence(f"at{order}-{at}", document, checked))
    cards = sorted(by_cause.values(), key=lambda card: card.severity.order)
    texts: dict[tuple[date, When], _Texts] = {}
    for number, card in enumerate(cards, start=1):
        document = card.occurrences[0].document
        if (key := (document.report.day, document.when)) not in texts:
            texts[key] = _Texts(mirror, *key)
        card.number = number
        card.provision = texts[key].shown("", card.checked.found, is_earlier=bool(card.checked.judged_on))
        if card.checked.is_problem and number <= _MOST_SUGGESTIONS:
            texts[key].suggest(card, since)
    return cards


def _cause_of(checked: Checked) -> Hashable:
    """A repealed or missing law is one cause, whichever of its articles is cited."""
    found = checked.found
    text = (checked.cite, found.edition.revision.id if isinstance(found, FoundStatute) else 0)
    findings = tuple((each.kind, each.message) for each in checked.findings)
    is_explained = checked.status not in (Status.FOUND, Status.NOT_FOUND) and checked.reason
    named = text if found or is_explained else checked.address or checked.raw
    return (
        checked.status,
        checked.reason,
        named,
        findings,
        checked.notices,
        checked.candidates,
        checked.documents,
    )


class _Texts:
    def __init__(self, mirror: Mirror, day: date, when: When) -> None:
        self._mirror, self._day, self._when = mirror, day, when
        self._suggestions = Suggestions(mirror, day)

    def shown(self, role: str, found: Found | None, *, is_earlier: bool = False) -> ShownText | None:
        if not found:
            return None
        day = found.edition.day if isinstance(found, FoundStatute) else self._day
        opening = preview(self._mirror, found, day, _PROVISION_LENGTH)
        if isinstance(self._when, Period) and not is_earlier:
            when: dict[str, object] = {"for": self._when.label}
        else:
            when = {"at": None if day == today() else day}
        return ShownText(role, opening, origin_of(found).url, page_url("/read", cite=found.cite, **when))

    def suggest(self, card: Card, since: date | None) -> None:
        checked, suggestions = card.checked, self._suggestions
        if former := suggestions.former(checked):
            others = [
                self.shown(f"以前の条文（{era_date(former.edition.day)} 時点）", former, is_earlier=True)
            ]
        elif likely := suggestions.likely(checked, card.occurrences[0].sentence):
            others = [self.shown("この規定のことかもしれません", likely)]
        elif enclosing := suggestions.enclosing(checked):
            last = suggestions.last_part(enclosing)
            others = [self.shown(f"実際の条文（{last}まで）" if last else "実際の条文", enclosing)]
        else:
            others = []
        card.others = list(filter(None, others))
        if since and any(notice.kind is NoticeKind.CHANGED for notice in checked.notices):
            card.amendment = suggestions.amendment(checked, since)
