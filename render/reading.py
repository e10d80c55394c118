"""A provision or a document that was read, as JSON."""

from render.answers import CitedEntry, Json, NoticeEntry, Structured, notice_entry, parts_of, present
from render.text import (
    after_contents,
    contents_line,
    excerpt_heading,
    lines_of_blocks,
    lines_of_reading,
    plain,
    unplaced_line,
)
from research.periods.models import Governs
from research.reading.contents import Entry
from research.reading.read import Reading
from research.reading.second_hand import SecondHandReading
from research.tracing.rewriting import Substitution

_NEWEST_SUPPLEMENTS = 5
_MOST_PDFS = 20
_MOST_COMMENTARIES = 20
_LONGEST_LEAD_IN = 3000
_LONGEST_BASIS = 1500
_MOST_BASES = 6
AnswerPart = str | Substitution | Entry  # an answer may be cut between any two


class ContentsEntry(Structured):
    cite: str
    title: str


class UnplacedEntry(Structured):
    old: str
    new: str | None
    reason: str


class BasisEntry(Structured):
    cite: str
    text: str


class AlternativeEntry(Structured):
    when: str
    since: str
    diff: str


class GovernsEntry(Structured):
    since: str
    certain: bool
    basis: list[BasisEntry]
    alternatives: list[AlternativeEntry] | None = None
    applies: str | None = None


def governs_entry(governs: Governs) -> GovernsEntry:
    return GovernsEntry(
        since=governs.since.isoformat(),
        certain=governs.certain,
        basis=[
            BasisEntry(cite=each.cite, text=_cut(each.text, _LONGEST_BASIS))
            for each in governs.basis[:_MOST_BASES]
        ],
        alternatives=[
            AlternativeEntry(when=each.when, since=each.since.isoformat(), diff=plain(each.diff))
            for each in governs.alternatives
        ]
        or None,
        applies=governs.applies or None,
    )


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]}…（以下略）"


class ReadAnswer(CitedEntry):
    title: str
    text: str
    lead_in: str | None = None
    governs: GovernsEntry | None = None
    contents: list[ContentsEntry] | None = None
    unplaced: list[UnplacedEntry] | None = None
    url: str
    notices: list[NoticeEntry]
    next_cursor: str | None = None


def whole_answer(result: Reading) -> ReadAnswer:
    units = units_of(result)
    return read_answer(result, units, 0, len(units))


def units_of(result: Reading) -> list[AnswerPart]:
    units: list[AnswerPart] = [
        *lines_of_reading(result, slice(result.contents_at)),
        *result.unplaced,
        *contents_line(result),
        *result.contents,
        *after_contents(result),
        *result.supplements[:_NEWEST_SUPPLEMENTS],
    ]
    if earlier := result.supplements[_NEWEST_SUPPLEMENTS:]:
        units.append(f"ほかに附則が {len(earlier)} 本あり、「{earlier[0].cite}」の形で読めます。")
    return units


def read_answer(result: Reading, units: list[AnswerPart], start: int, end: int) -> ReadAnswer:
    shown, is_first = units[start:end], start == 0
    lead_in = "\n".join(lines_of_blocks(result.lead_in)) if is_first else ""
    return ReadAnswer(
        cite=result.found.cite,
        title=result.title,
        text="\n".join(map(_line, shown)),
        lead_in=_cut(lead_in, _LONGEST_LEAD_IN) or None,
        governs=governs_entry(result.governs) if result.governs and is_first else None,
        contents=[
            ContentsEntry(cite=unit.cite, title=unit.title) for unit in shown if isinstance(unit, Entry)
        ]
        or None,
        unplaced=[
            UnplacedEntry(old=unit.old, new=unit.new, reason=unit.reason)
            for unit in shown
            if isinstance(unit, Substitution)
        ]
        or None,
        url=result.origin.url,
        notices=[notice_entry(notice) for notice in result.notices] if is_first else [],
        next_cursor=str(end) if end < len(units) else None,
        **parts_of(result.found.address),
        **(_about(result) if is_first else {}),
    )


def _line(unit: AnswerPart) -> str:
    if isinstance(unit, Substitution):
        return unplaced_line(unit)
    return unit.title if isinstance(unit, Entry) else unit


def _about(result: Reading) -> Json:
    origin = result.origin
    about: Json = {"period": result.period.label} if result.period else {}
    if origin.dated:
        about["issuedAt" if origin.legal_status else "enforced_on"] = origin.dated.isoformat()
    if origin.fetched_at:
        about["fetched_at"] = origin.fetched_at[:10]
    if origin.legal_status:
        about["legal_status"] = origin.legal_status.note
    if shown := result.commentaries[:_MOST_COMMENTARIES]:
        about["commentaries"] = [{"cite": each.cite, "title": each.title[:100]} for each in shown]
    if result.history:
        about["history"] = [
            {"cite": each.cite, "outcome": each.outcome, "title": each.label, "held": bool(each.held)}
            for each in result.history
        ]
    if result.pdfs:
        about["pdfs"] = [{"title": pdf.title[:100], "url": pdf.url} for pdf in result.pdfs[:_MOST_PDFS]]
        about["pdf_count"] = len(result.pdfs)
    return about


def second_hand_answer(reading: SecondHandReading) -> ReadAnswer:
    """For a judgment that we do not hold."""
    judgment = reading.judgment
    return ReadAnswer(
        cite=judgment.cite,
        title=reading.title,
        text="\n".join(
            [reading.summary, *(f"{excerpt_heading(each)}\n{each.text.text}" for each in reading.excerpts)]
        ),
        url=reading.excerpts[0].document.url,  # of the first that cites it
        notices=[notice_entry(notice) for notice in reading.notices],
        **parts_of(judgment.address),
        **present(
            {
                "second_hand": True,
                "reporter": judgment.reporter or None,
                "cited_by_count": judgment.cited_by_count,
                "cited_by": [{"cite": each.cite, "title": each.source} for each in reading.excerpts],
            }
        ),
    )
