"""A check as comments in the user's own file: what is wrong, the provision's words and the right value."""

import zlib
from collections.abc import Iterable, Iterator
from datetime import date
from pathlib import PurePath
from zipfile import BadZipFile

from formats.errors import Cause, UnreadableFile
from formats.office.editing import Comment, xml_safe
from legal.history.wording import abridged
from legal.layout.spans import Mark, MarkedText
from legal.layout.user_document import Format
from legal.text.periods import When
from render.check_cards import Card, ShownText
from render.checks import FINDING_LABELS, SEVERITY_LABELS, CheckedFile, status_label, when_label
from render.labels import NOTICE_LABELS, plainly
from research.checking.models import Checked
from research.findings.models import Finding, shortened

COMMENTABLE = {Format.WORD: (".docx", ".docm", ".dotx"), Format.EXCEL: (".xlsx", ".xlsm")}
_LONGEST_QUOTATION = 250
_CONTEXT = 60


def suffix_of(document: CheckedFile) -> str:
    """That of its commented copy. Office refuses a file with macros under another."""
    suffixes, own = COMMENTABLE[document.file.format], PurePath(document.name).suffix.lower()
    return own if own in suffixes else suffixes[0]


def comments_on(document: CheckedFile, cards: Iterable[Card]) -> list[Comment]:
    comments, periods = [], {each.finding: each.period for each in document.report.claims}
    for card in cards:
        for checked in (each.checked for each in card.occurrences if each.document is document):
            if lines := list(_on_the_citation(card, checked)):
                comments.append(_comment(_when_of(checked, document), checked, lines))
            comments += (
                _comment(periods.get(each) or _when_of(checked, document), each, _on_a_finding(card, each))
                for each in checked.findings
            )
    return list(dict.fromkeys(comments))


def commented_copy(data: bytes, document: CheckedFile, comments: list[Comment]) -> bytes:
    """`data` is the Word or Excel file that `document` was read from. Raises `UnreadableFile`."""
    try:
        return _with_comments(data, document, comments)
    except (
        BadZipFile,
        zlib.error,
        KeyError,
        ValueError,
        SyntaxError,
    ) as error:  # in a part that a check does not read
        raise UnreadableFile(Cause.BROKEN, str(error)[:200]) from None


def _with_comments(data: bytes, document: CheckedFile, comments: list[Comment]) -> bytes:
    if document.file.format is Format.WORD:
        from formats.office.word_comments import with_word_comments  # both libraries are slow to load

        return with_word_comments(data, document.file, comments)
    from formats.office.excel_notes import with_cell_notes

    return with_cell_notes(data, document.file, comments)


def _when_of(checked: Checked, document: CheckedFile) -> When:
    return date.fromisoformat(checked.judged_on) if checked.judged_on else document.when


def _comment(when: When, on: Checked | Finding, lines: Iterable[str]) -> Comment:
    return Comment(on.start, on.end, xml_safe("\n".join([*lines, f"（{when_label(when)}法令で確認）"])))


def _on_the_citation(card: Card, checked: Checked) -> Iterator[str]:
    if label := status_label(checked):
        yield f"【{SEVERITY_LABELS[card.severity]}：{label}】{plainly(checked.reason)}"
        if others := [each.cite for each in checked.candidates] + [each.cite for each in checked.documents]:
            yield f"候補：{'、'.join(others[:5])}"
        yield from map(_quoted, card.others)
    for notice in checked.grave_notices:
        yield f"【{NOTICE_LABELS[notice.kind]}】{plainly(notice.message)}"
    if card.amendment.text:
        yield f"改正箇所：{_old_and_new(card.amendment)}"


def _on_a_finding(card: Card, finding: Finding) -> Iterator[str]:
    yield f"【{FINDING_LABELS[finding.kind]}】{plainly(finding.message)}"
    if finding.right:
        yield f"正しくは：{finding.right}"
    elif finding.expected:
        yield f"条文では：{finding.expected}"
    if card.provision and finding.provision.text not in card.provision.preview.title:
        yield f"{card.provision.preview.title}「{_around_the_marks(finding.provision)}」"
    elif card.provision:
        yield _quoted(card.provision)
    if not status_label(card.checked):
        yield from map(_quoted, card.others)


def _quoted(shown: ShownText) -> str:
    opening = shown.preview
    words = "　".join(f"{each.label} {each.plain}".strip() for each in opening.blocks)
    lead = f"{shown.role}：" if shown.role else ""
    return lead + opening.title + (f"「{shortened(words, _LONGEST_QUOTATION)}」" if words else "")


def _around_the_marks(passage: MarkedText) -> str:
    """A comment's balloon has no room for the long stretches between them."""
    return abridged(passage, _CONTEXT).text if passage.spans else passage.text


def _old_and_new(diff: MarkedText) -> str:
    forms = {Mark.REMOVED: "〔旧：{}〕", Mark.ADDED: "〔新：{}〕"}
    return "".join(
        forms.get(spans[0].mark, "{}").format(words) if spans else words for words, spans in diff.pieces()
    )
