"""search, read, define and mirror_status."""

from itertools import islice
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from legal.search.query import MAX_TERM_LENGTH, MAX_TERMS
from legal.text.periods import Period
from legal.topics import Topic
from render.answers import CitedEntry, Json, Structured, parts_of
from render.reading import ReadAnswer, read_answer, second_hand_answer, units_of
from render.search import SearchAnswer, search_answer
from render.status import status_report
from render.topics import topic_answer, topic_lines
from research.cited_judgments import OnlyCited
from research.defining import define as defining
from research.defining.for_period import define_for
from research.errors import Refusal
from research.periods.governing import text_for
from research.reading import read as reading
from research.reading.second_hand import read_second_hand
from research.searching import search as searching
from research.searching.scope import KINDS, CaseFilter
from research.searching.search import MAX_QUERY_LENGTH
from research.status import status_of
from research.topics import read_topic, topic_instead
from server.mcp.arguments import AnyAt, AnyDay, AnyPeriod, Arguments, Cite, Text, date_of, when_of
from server.mcp.cutting import Cursor, largest_fitting, offset_of
from server.mcp.errors import invalid_argument
from server.mcp.tool import Call, tool

# Models send one string where a list is declared, often enough to accept it.
_Words = Annotated[
    list[Annotated[str, Field(max_length=MAX_TERM_LENGTH)]],
    Field(max_length=MAX_TERMS),
    BeforeValidator(lambda value: value.replace(",", " ").split() if isinstance(value, str) else value),
]
_DEFINITIONS_A_PAGE = 10
_LONGEST_DEFINITION = 4000
_NONE_FOUND = "定義は見つかりません。法令に定義のない言葉か、法令が別の言葉を使っている可能性があります"


class Search(Arguments):
    query: Annotated[
        Text, Field(max_length=MAX_QUERY_LENGTH, description="語（空白で AND）、引用、または質問文")
    ]
    terms: Annotated[_Words | None, Field(description="例: 定期同額給与")] = None
    kinds: Annotated[_Words | None, Field(description="、".join(KINDS))] = None
    law: Annotated[Text | None, Field(description="この法令か通達に絞る")] = None
    at: AnyAt = None
    period: AnyPeriod = None
    outcome: Annotated[Text | None, Field(description="判決・裁決の結果（認容、棄却など）")] = None
    tax: Annotated[Text | None, Field(description="判決・裁決の税目")] = None
    since: Annotated[AnyDay | None, Field(description="判決・裁決の日")] = None
    until: AnyDay | None = None
    limit: Annotated[int, Field(ge=1, le=50)] = 10
    cursor: Cursor = None


@tool(
    "法令・通達・Q&A・裁決・判決を検索する。cite は read で読める。"
    "日常語の質問には法令の用語を terms に添える。"
)
def search(call: Call, args: Search) -> SearchAnswer:
    start = offset_of(call, args.cursor)
    results = searching.search(
        call.mirror,
        args.query,
        terms=args.terms or (),
        kinds=args.kinds or (),
        law=args.law or "",
        day=when_of(call.tool, args.at, args.period),
        cases=CaseFilter(args.outcome or "", args.tax or "", date_of(args.since), date_of(args.until)),
        start=start,
        limit=args.limit,
    )
    offset_of(call, args.cursor, results.length)  # refuses one past the end
    return largest_fitting(lambda count: search_answer(results, start, count), args.limit)


class Read(Arguments):
    cite: Cite
    at: AnyAt = None
    period: AnyPeriod = None
    view: Annotated[Literal["text", "skeleton"], Field(description="skeleton は括弧書きを外に出す")] = "text"
    rows: Annotated[Text | None, Field(description="この語を含む表の行だけを返す")] = None
    as_applied_by: Annotated[Text | None, Field(description="この規定による読替え後の文にする")] = None
    cursor: Cursor = None


@tool(
    "条項、別表、附則、通達、文書、裁決、判決、制度名を読む。法令名や章なら目次。"
    "判決・裁決は cite に見出し（当裁判所の判断）を続けるとその節だけ。"
    "notices（特例・期限・未施行の改正）は利用者に伝える。"
)
def read(call: Call, args: Read) -> ReadAnswer:
    try:
        result = reading.read(
            call.mirror,
            args.cite,
            when_of(call.tool, args.at, args.period),
            view=reading.View(args.view),
            rows=args.rows or "",
            as_applied_by=args.as_applied_by or "",
        )
    except OnlyCited as refusal:
        return second_hand_answer(read_second_hand(call.mirror.store, refusal.judgment))
    except Refusal as refusal:
        return _read_topic(call, args, topic_instead(args.cite, refusal))
    units = units_of(result)
    start = offset_of(call, args.cursor, len(units))
    return largest_fitting(lambda count: read_answer(result, units, start, start + count), len(units) - start)


def _read_topic(call: Call, args: Read, topic: Topic) -> ReadAnswer:
    result = read_topic(call.mirror, topic, when_of(call.tool, args.at, args.period))
    lines = topic_lines(result)
    start = offset_of(call, args.cursor, len(lines))
    return largest_fitting(
        lambda count: topic_answer(result, lines, start, start + count), len(lines) - start
    )


class Define(Arguments):
    term: Text
    within: Annotated[Text | None, Field(description="その語を使う条（例: 措法67の5）")] = None
    at: AnyAt = None
    period: AnyPeriod = None
    cursor: Cursor = None


class DefinitionEntry(CitedEntry):
    text: str
    scope: str
    role: str | None = None


class Definitions(Structured):
    definitions: list[DefinitionEntry]
    notes: list[str] | None = None
    next_cursor: str | None = None


@tool("用語の法令上の定義を、委任先の政省令とともに返す。within に及ぶ定義が先頭。なければ全法令から。")
def define(call: Call, args: Define) -> Definitions:
    when, start = when_of(call.tool, args.at, args.period), offset_of(call, args.cursor)
    try:
        place = text_for(call.mirror, args.within, when) if args.within else None
    except Refusal as refusal:
        refusal.argument = "within"
        raise
    within = place.found if place else None
    if isinstance(when, Period):
        meanings = define_for(call.mirror, args.term, within, place.day if place else None, when)
    else:
        meanings = defining.define(call.mirror, args.term, within, when)
    entries = [
        _definition_entry(each) for each in islice(meanings.found, start, start + _DEFINITIONS_A_PAGE + 1)
    ]
    if start and not entries:
        raise invalid_argument(call.tool, "cursor", "next_cursor の値ではありません")
    warning = meanings.warning if entries else _NONE_FOUND
    notes = [warning, *meanings.limits] if warning else meanings.limits

    def answer_with(count: int) -> Definitions:
        cursor = str(start + count) if count < len(entries) else None
        return Definitions(definitions=entries[:count], notes=notes or None, next_cursor=cursor)

    return largest_fitting(answer_with, min(_DEFINITIONS_A_PAGE, len(entries)))


def _definition_entry(meaning: defining.Meaning) -> DefinitionEntry:
    text, extras = meaning.text, parts_of(meaning.address)
    if len(text) > _LONGEST_DEFINITION:
        text = text[:_LONGEST_DEFINITION] + "…（続きは read で読めます）"
    if meaning.caption:
        extras["caption"] = meaning.caption
    if meaning.notes:
        extras["note"] = "。".join(meaning.notes)
    return DefinitionEntry(
        cite=meaning.address.cite, text=text, scope=meaning.scope, role=meaning.role, **extras
    )


class MirrorStatus(Arguments):
    pass


@tool("収録資料の件数・鮮度と、直近の取り込みの失敗。")
def mirror_status(call: Call, args: MirrorStatus) -> Json:
    return status_report(status_of(call.location))
