from datetime import date

from legal.history.wording import brief_diff
from legal.history.wording_diff import ELISION
from legal.text.dates import era_date
from render.answers import Cited, GapEntry, NoticeEntry, Structured, gap_entry, iso, notice_entry, parts_of
from render.text import plain
from research.history import provision
from research.history.provision import NotedChange
from research.history.transitional import Transitional
from research.history.versions import Version
from server.mcp.arguments import Arguments
from server.mcp.paging import Cursor, offset_of
from server.mcp.statutes.fields import Cite
from server.mcp.structured import MAX_ANSWER_CHARS, largest_fitting
from server.mcp.tool import Call, tool

_LONGEST_DIFF = 2500
_LONGEST_TEXT = 1200
_FIRST_TRANSITIONAL = 3  # sent ahead of older versions, since they say from when the latest changes apply


class ProvisionHistory(Arguments):
    cite: Cite
    cursor: Cursor = None


class AmendedBy(Structured):
    law_num: str | None = None
    title: str | None = None


class VersionEntry(Structured):
    since: str
    until: str | None = None
    amended_by: AmendedBy | None = None
    diff: str | None = None
    note: str | None = None


class TransitionalEntry(Cited):
    law_num: str
    article: str
    text: str


class NotedEntry(Structured):
    number: str
    action: str | None = None
    cite: str | None = None
    title: str | None = None
    date: str | None = None


class HistoryAnswer(Cited):
    title: str | None = None
    versions: list[VersionEntry]
    transitional: list[TransitionalEntry]
    amendments: list[NotedEntry] | None = None
    gaps: list[GapEntry]
    notices: list[NoticeEntry] | None = None
    notes: list[str] | None = None
    next_cursor: str | None = None


@tool(
    "条・附則の条・通達の項目の改正の経過を新しい順に返す。各版の差分（施行予定を含む）と、"
    "改正がいつから適用されるかを定めた附則（施行日は日付に直す）。gaps は確認できない期間。"
)
def provision_history(call: Call, args: ProvisionHistory) -> HistoryAnswer:
    history = provision.provision_history(call.mirror, args.cite)
    versions, transitional = history.versions, history.transitional
    units: list[Version | Transitional] = [
        *versions[:1],
        *transitional[:_FIRST_TRANSITIONAL],
        *versions[1:],
        *transitional[_FIRST_TRANSITIONAL:],
    ]
    start = offset_of(call, args.cursor, len(units))
    entries = _entries_of_page(units[start:])

    def answer_with(count: int) -> HistoryAnswer:
        return HistoryAnswer(
            cite=history.cite,
            title=history.title or None,
            versions=[each for each in entries[:count] if isinstance(each, VersionEntry)],
            transitional=[each for each in entries[:count] if isinstance(each, TransitionalEntry)],
            amendments=[_noted(each) for each in history.noted] or None,
            gaps=[gap_entry(call.location, gap) for gap in history.gaps],
            notices=[notice_entry(each) for each in history.last_days] or None,
            notes=history.notes or None,
            next_cursor=str(start + count) if start + count < len(units) else None,
            **parts_of(history.address),
        )

    return largest_fitting(answer_with, len(entries))


def _entries_of_page(units: list[Version | Transitional]) -> list[VersionEntry | TransitionalEntry]:
    """No more than can fit, since a diff is costly."""
    entries: list[VersionEntry | TransitionalEntry] = []
    room = MAX_ANSWER_CHARS
    for unit in units:
        if room <= 0:
            break
        entries.append(_version(unit) if isinstance(unit, Version) else _transitional(unit))
        room -= len(entries[-1].as_json())
    return entries


def _version(version: Version) -> VersionEntry:
    law_num, title = version.amended_by
    diff = plain(brief_diff(version.rows, _LONGEST_DIFF))
    return VersionEntry(
        since=version.since.isoformat(),
        until=iso(version.until),
        amended_by=AmendedBy(law_num=law_num, title=title) if law_num or title else None,
        diff=diff or None,
        note="。".join(version.remarks) or None,
    )


def _transitional(entry: Transitional) -> TransitionalEntry:
    text = entry.text
    if len(text) > _LONGEST_TEXT:
        text = text[: text.rfind("。", _LONGEST_TEXT // 2, _LONGEST_TEXT) + 1 or _LONGEST_TEXT]
        text += f"{ELISION}（続きは cite で読めます）"
    if entry.days:
        text += f"〔{'、'.join(_named_day(words, day) for words, day in entry.days)}〕"
    further = {"caption": entry.caption, "enforced_on": iso(entry.enforced_on), "note": entry.remark}
    keys = {"article": ""} | parts_of(entry.address) | {key: value for key, value in further.items() if value}
    keys.pop("in_supplement", None)
    return TransitionalEntry(cite=entry.address.cite, law_num=entry.law_num, text=text, **keys)


def _named_day(words: str, day: date) -> str:
    return f"{words}＝{era_date(day)}（{day}）"


def _noted(noted: NotedChange) -> NotedEntry:
    return NotedEntry(
        number=noted.number,
        action=noted.action,
        cite=noted.cite,
        title=noted.title,
        date=iso(noted.issued_on),
    )
