"""provision_history, compare_law and list_changes."""

from collections.abc import Iterator
from datetime import date
from typing import Annotated

from pydantic import Field

from legal import numbering
from legal.history.wording import ELISION, brief_diff, changed_runs, paired_lines
from legal.law_tree import ProvisionKind
from legal.layout.law_markdown import lines_of
from legal.layout.spans import Mark, MarkedText
from legal.text.dates import era_date
from render.answers import (
    CitedEntry,
    GapEntry,
    Json,
    NoticeEntry,
    Structured,
    action,
    filled,
    gap_entry,
    iso,
    notice_entry,
    parts_of,
    present,
)
from render.changes import ChangesAnswer, change_entry, changes_answer
from render.text import plain
from research.history import compare, provision
from research.history.changes import listing
from research.history.changes.listing import Watch
from research.history.changes.models import Change, EventKind
from research.history.compare import Side
from research.history.differences import ProvisionDifference
from research.history.figures import FigureHistory
from research.history.provision import NotedChange
from research.history.transitional import Amendment, TransitionalArticle
from research.history.versions import Version
from research.laws import Law
from research.statutes.selection import appendix_name
from server.mcp.arguments import (
    AnyDay,
    Arguments,
    Article,
    Cite,
    Day,
    LawName,
    Ordinal,
    Text,
    date_of,
    day_of,
    one_of,
)
from server.mcp.cutting import (
    RESEARCH_CHARS,
    USUAL_CHARS,
    Cursor,
    Cuttable,
    continuation,
    cut_units,
    first_within,
    largest_fitting,
    offset_of,
    size_of,
)
from server.mcp.meta import amendment, edition_meta
from server.mcp.tool import Call, Profile, tool

_LONGEST_DIFF = 2500
_LONGEST_TEXT = 1200
_FIRST_TRANSITIONAL = 3  # sent ahead of older versions, since they say from when the latest changes apply
_MARKS = {Mark.REMOVED: "~~", Mark.ADDED: "**"}
_PARAGRAPH = "**第"  # how legal.layout.law_markdown heads a 項
_MOST_WATCHED = 100
_MOST_GAPS = 20
_MOST_FIGURES = 20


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
    applies: str | None = None
    diff: str | None = None
    note: str | None = None


class ValueEntry(Structured):
    value: float
    text: str
    since: str
    until: str | None = None
    applies: str | None = None
    date_is_placeholder: bool | None = None


class FigureEntry(Structured):
    cite: str
    unit: str
    role: str
    values: list[ValueEntry]


class TransitionalEntry(CitedEntry):
    law_num: str
    article: str
    text: str


class NotedEntry(Structured):
    number: str
    action: str | None = None
    cite: str | None = None
    title: str | None = None
    date: str | None = None


class HistoryAnswer(CitedEntry):
    title: str | None = None
    versions: list[VersionEntry]
    figures: list[FigureEntry] | None = None
    transitional: list[TransitionalEntry]
    amendments: list[NotedEntry] | None = None
    gaps: list[GapEntry]
    notices: list[NoticeEntry] | None = None
    notes: list[str] | None = None
    next_cursor: str | None = None


@tool(
    "条・附則・通達の改正履歴。各版の差分（施行予定を含む）、金額・率の推移、適用時期を定めた附則。gaps は確認できない期間。"
)
def provision_history(call: Call, args: ProvisionHistory) -> HistoryAnswer:
    history = provision.provision_history(call.mirror, args.cite)
    versions, transitional = history.versions, history.transitional
    units: list[Version | TransitionalArticle] = [
        *versions[:1],
        *transitional[:_FIRST_TRANSITIONAL],
        *versions[1:],
        *transitional[_FIRST_TRANSITIONAL:],
    ]
    start, notes = offset_of(call, args.cursor, len(units)), list(history.notes)
    if (more := len(history.figures) - _MOST_FIGURES) > 0:
        notes.append(f"変わった数値はほかに {more} 件あります。項や号を指定すると読めます")
    made = (_version(unit) if isinstance(unit, Version) else _transitional(unit) for unit in units[start:])
    entries = first_within(made, RESEARCH_CHARS, size_of)  # a diff is costly

    def answer_with(count: int) -> HistoryAnswer:
        return HistoryAnswer(
            cite=history.cite,
            title=history.title or None,
            versions=[each for each in entries[:count] if isinstance(each, VersionEntry)],
            transitional=[each for each in entries[:count] if isinstance(each, TransitionalEntry)],
            figures=None if start else [_figure(each) for each in history.figures[:_MOST_FIGURES]],
            amendments=[_noted(each) for each in history.noted] or None,
            gaps=[gap_entry(call.location, gap) for gap in history.gaps],
            notices=[notice_entry(each) for each in history.last_days] or None,
            notes=notes or None,
            next_cursor=str(start + count) if start + count < len(units) else None,
            **parts_of(history.address),
        )

    return largest_fitting(answer_with, len(entries))


def _version(version: Version) -> VersionEntry:
    law_num, title = version.amended_by
    diff = plain(brief_diff(version.rows, _LONGEST_DIFF))
    return VersionEntry(
        since=version.since.isoformat(),
        until=iso(version.until),
        amended_by=AmendedBy(law_num=law_num, title=title) if law_num or title else None,
        applies=version.applies or None,
        diff=diff or None,
        note="。".join(version.remarks) or None,
    )


def _figure(figure: FigureHistory) -> FigureEntry:
    values = [
        ValueEntry(
            value=float(each.value),
            text=each.text,
            since=each.since.isoformat(),
            until=iso(each.until),
            applies=each.applies or None,
            date_is_placeholder=each.is_undated or None,
        )
        for each in figure.values
    ]
    return FigureEntry(cite=figure.cite, unit=figure.unit, role=figure.role, values=values)


def _transitional(entry: TransitionalArticle) -> TransitionalEntry:
    text = entry.text
    if len(text) > _LONGEST_TEXT:
        text = text[: text.rfind("。", _LONGEST_TEXT // 2, _LONGEST_TEXT) + 1 or _LONGEST_TEXT]
        text += f"{ELISION}（続きは cite で読めます）"
    if entry.days:
        text += f"〔{'、'.join(_named_day(words, day) for words, day in entry.days)}〕"
    further = {"caption": entry.caption, "enforced_on": iso(entry.enforced_on), "note": entry.remark}
    keys = {"article": ""} | parts_of(entry.address) | filled(further)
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


class CompareLaw(Cuttable):
    law_name: LawName
    from_: Annotated[Day, Field(alias="from", description="比較元の時点")]
    to: Annotated[Day | None, Field(description="比較先の時点（省略時は今日）")] = None
    article: Article | None = None
    suppl_index: Annotated[Ordinal | None, Field(description="比べる附則の番号（to の時点）")] = None
    limit: Annotated[int, Field(ge=1, le=200)] = 20


@tool("2 時点の本則・別表の差分（~~削除~~、**追加**）と、改正法・経過措置。")
def compare_law(call: Call, args: CompareLaw) -> Json:
    comparison = compare.compare_law(
        call.mirror, args.law_name, day_of(args.from_), day_of(args.to), args.article, args.suppl_index or 0
    )
    changes, law = comparison.changes, comparison.provenance.law
    start = offset_of(call, args.cursor, len(changes))
    made = (_difference_entry(call, args, change) for change in changes[start : start + args.limit])
    entries = first_within(made, USUAL_CHARS, lambda entry: len(entry["diff"]))
    gaps = [gap_entry(call.location, gap).as_dict() for gap in comparison.gaps]
    about = {
        "total": len(changes),
        "from": _side(comparison.before),
        "to": _side(comparison.after),
        "amendments": [_amendment(law, each) for each in comparison.amendments],
        "meta": edition_meta(call, comparison.provenance, args.to),
    } | present({"gaps": gaps or None})
    if not changes and not comparison.is_certain:
        about["note"] = "指定の日の版が無いため、違いがないとは言えません。その前後の版は同じ文言です"
    elif not changes and comparison.may_miss_amendment:
        about["note"] = (
            "この間に施行される改正法があるため、違いがないとは言えません。保持している版は同じ文言です"
        )

    def answer_with(first: int, end: int) -> Json:
        return {"changes": entries[: end - first]} | about | continuation(call, end, len(changes))

    return cut_units(call, args, len(changes), answer_with, start + len(entries))


def _difference_entry(call: Call, args: CompareLaw, change: ProvisionDifference) -> Json:
    provision = change.provision
    names = {
        ProvisionKind.ARTICLE: numbering.as_argument(provision.num),
        ProvisionKind.BODY: "附則" if provision.suppl_index else "本則",
    }
    before, after = (
        [held.caption, *lines_of(element)] if held and element is not None else []
        for held, element in zip((change.before, change.after), change.elements, strict=True)
    )
    entry: Json = {
        "article": names.get(provision.kind) or appendix_name(provision),
        "caption": provision.caption or None,
        "change": change.difference,
        "diff": _markdown_diff(before, after),
        "cite": change.address.cite,
    }
    longest = min(USUAL_CHARS, args.max_chars // 3) if args.max_chars else USUAL_CHARS
    if len(entry["diff"]) > longest:
        kept = entry["diff"][:longest]
        entry["diff"] = (kept.rpartition("\n")[0] or kept) + "\n（差分が長いため以下を省きました）"
        entry |= {"truncated": True, "next_actions": [_reading(call, args, change, entry["article"])]}
    return entry


def _reading(call: Call, args: CompareLaw, change: ProvisionDifference, name: str) -> Json:
    at = args.to if change.after else args.from_
    if call.profile is Profile.RESEARCH or change.provision.suppl_index:
        return action("read", "全文を読めます", {"cite": change.address.cite, "at": at})
    selector = {ProvisionKind.ARTICLE: "article", ProvisionKind.BODY: None}.get(
        change.provision.kind, "appendix"
    )
    example = {"law_name": args.law_name, "at": at} | ({selector: name} if selector else {})
    return action("get_law", "全文を読めます", example)


def _amendment(law: Law, made: Amendment) -> Json:
    keys: Json = (
        amendment(law, made.revision)
        if made.revision
        else {
            "law_revision_id": None,
            "amendment_enforcement_date": iso(made.enforced_on),
            "amendment_enforcement_comment": None,
            "amendment_law_num": made.law_num,
            "amendment_law_title": made.title,
            "date_is_placeholder": False,
            "note": "この改正の版は無く、法令番号と施行日は附則から読み取りました",
        }
    )
    cite = made.supplement.cite if made.supplement else None
    return keys | {"suppl_index": made.suppl_index} | present({"cite": cite})


def _side(side: Side) -> Json:
    keys = {"law_revision_id": side.revision_id, "at": side.day.isoformat(), "title": side.title}
    return keys | present({"warnings": side.warnings or None})


def _as_markdown(marked: MarkedText) -> str:
    return "".join(
        _between_marks(text, _MARKS[spans[0].mark]) if spans else text for text, spans in marked.pieces()
    )


def _between_marks(text: str, mark: str) -> str:
    """Markdown does not take a mark that has a space on its inner side."""
    words = text.strip()
    return text.replace(words, f"{mark}{words}{mark}", 1) if words else text


def _markdown_diff(before: list[str], after: list[str]) -> str:
    """Of two texts in Markdown: the changed lines only, each under the number of its 項."""
    old, new = ([line for line in lines if line] for lines in (before, after))
    old_words, new_words = ([line.replace("**", "") for line in lines] for lines in (old, new))
    out: list[str] = []
    shown_paragraph = ""
    for removed, added in changed_runs(old, new):
        paragraph = next((line for line in reversed(new[: added.start]) if line.startswith(_PARAGRAPH)), "")
        first = old[removed.start] if removed else new[added.start]
        if paragraph != shown_paragraph and not first.startswith(_PARAGRAPH):
            out.append(f"［{paragraph.strip('*')}］")
            shown_paragraph = paragraph
        out += (
            _as_markdown(change.merged) for change in paired_lines(old_words, new_words, (removed, added))
        )
    return "\n".join(out)


class ListChanges(Arguments):
    act: Annotated[
        Text | None, Field(description="1 つの改正を条ごとに。例: 令和7年度改正、令和7年法律第13号")
    ] = None
    since: Annotated[AnyDay | None, Field(description="省略時は 30 日前")] = None
    until: Annotated[AnyDay | None, Field(description="省略時は今日。先の日付も可")] = None
    watch: Annotated[
        list[Text] | None,
        Field(max_length=_MOST_WATCHED, description="法令・条項・通達の引用。指定すると条ごとに返す"),
    ] = None
    kinds: list[Annotated[str, one_of(*(kind.value for kind in EventKind))]] | None = None
    limit: Annotated[int, Field(ge=1, le=200)] = 50
    cursor: Cursor = None


@tool(
    "法令の改正・施行予定・期限（最後の日）と、通達などの公表・更新・廃止。"
    "4 月に変わることは、期限が入るよう since を 3 月 31 日にする。"
)
def list_changes(call: Call, args: ListChanges) -> ChangesAnswer:
    since, until = date_of(args.since), date_of(args.until)
    watch = Watch().add_cites(call.mirror, args.watch) if args.watch else None
    kinds = [EventKind(kind) for kind in args.kinds or ()]
    start = offset_of(call, args.cursor)

    def fitting(changes: Iterator[Change]) -> list[Change]:
        return first_within(changes, RESEARCH_CHARS, lambda change: size_of(change_entry(change)))

    if args.act:
        result = listing.list_reform(
            call.mirror, args.act, watch, kinds, start, args.limit, since=since, until=until, fitting=fitting
        )
    else:
        result = listing.list_changes(
            call.mirror, listing.window_of(since, until), watch, kinds, start, args.limit, fitting=fitting
        )
    offset_of(call, args.cursor, result.total)
    whole = changes_answer(call.location, result)
    if (more := len(whole.gaps or ()) - _MOST_GAPS) > 0:
        whole.gaps = whole.gaps and whole.gaps[:_MOST_GAPS]
        whole.notes = [*(whole.notes or ()), f"gaps はほかに {more} 件あります。watch で法令を絞ると読めます"]

    def answer_with(count: int) -> ChangesAnswer:
        cursor = str(start + count) if start + count < result.total else None
        return whole.model_copy(update={"changes": whole.changes[:count], "next_cursor": cursor})

    return largest_fitting(answer_with, len(whole.changes))
