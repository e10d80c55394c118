"""The slowest calls to the research tools: some known to be heavy, each on a fresh server, and many at random."""

import json
import random
import statistics
import time
from collections.abc import Callable
from datetime import date, timedelta
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.questions import shared_questions
from benchmarks.stdio import Session, session
from benchmarks.support import HOUKI, SHARED, report, store_parser
from benchmarks.workload import KEYWORDS, SHORT_KEYWORDS, TAX_CITES, TERMS
from legal import numbering
from legal.history.timeline import HISTORY_STARTS
from legal.law_tree import ProvisionKind
from research.history.texts import held_edition, short_label
from store.clock import today
from store.laws import mirrored_laws
from store.location import Location
from store.reader import open_reader

_LISTED = 15
_YEARS_BACK = 8
_PERIODS = (
    "令和3年分",
    "令和5年分",
    "令和7年分",
    "令和8年分",
    "令和4年3月期",
    "令和7年3月期",
    "令和8年12月期",
)
_MEMO = SHARED / "cases" / "memo.md"
_IDLE_SECONDS = 3  # a model takes longer than this to write its first call
Arguments = dict[str, Any]
Call = tuple[str, Arguments]


class Timed(NamedTuple):
    cpu_ms: float  # the server's, which other work on the machine hardly changes
    wall_ms: float
    call: Call
    answer: str


def timed(server: Session, call: Call) -> Timed:
    """A refusal is an answer too, and is timed like one."""
    cpu, wall = server.cpu_seconds(), time.perf_counter()
    result = server.request("tools/call", {"name": call[0], "arguments": call[1]})
    wall, cpu = time.perf_counter() - wall, server.cpu_seconds() - cpu
    return Timed(cpu * 1000, wall * 1000, call, result["content"][0]["text"])


def heavy_calls() -> dict[str, Call]:
    year_ago = str(today() - timedelta(days=365))
    return {
        "compare_law 法人税法施行規則": ("compare_law", {"law_name": "法人税法施行規則", "from": year_ago}),
        "… over five years": (
            "compare_law",
            {"law_name": "法人税法施行規則", "from": str(today() - timedelta(days=5 * 365))},
        ),
        "list_changes over a year": ("list_changes", {"since": year_ago}),
        "… watching 法人税法施行令 since 2017": (
            "list_changes",
            {"since": str(HISTORY_STARTS), "watch": ["法人税法施行令"]},
        ),
        "… of 令和7年度改正, the first page": ("list_changes", {"act": "令和7年度改正", "limit": 200}),
        "history of 登録免許税法別表第一": ("provision_history", {"cite": "登録免許税法別表第一"}),
        "check of a two-page memo, called at once": _memo_check(),
    }


def _memo_check() -> Call:
    return "check_text", {"text": _MEMO.read_text(encoding="utf-8")}


def _provisions(store: Location) -> list[tuple[str, str]]:
    """Each 条 and 別表 of the laws whose past texts are held, since those are the laws that cost most."""
    provisions = []
    with open_reader(store) as reader:
        for law in sorted(mirrored_laws(reader), key=lambda law: law.law_id):
            edition = held_edition(reader, law, today())
            if not edition or len(edition.timeline.held) < 2:
                continue
            for held in edition.in_supplements(0, 0):
                if held.kind is ProvisionKind.APPENDIX:
                    provisions.append((edition.title, short_label(held)))
                elif held.kind is ProvisionKind.ARTICLE:
                    provisions.append((edition.title, numbering.label(held.num.partition(":")[0])))
    return provisions


def random_calls(store: Location, count: int, seed: int) -> list[Call]:
    choose, provisions = random.Random(seed), _provisions(store)
    questions = [each.text for half in shared_questions() for each in half]

    def cite() -> str:
        return choose.choice(TAX_CITES) if choose.random() < 0.2 else "".join(choose.choice(provisions))

    def law() -> str:
        return choose.choice(provisions)[0]

    def day() -> date:
        return today() - timedelta(days=choose.randrange(_YEARS_BACK * 365))

    def when() -> Arguments:
        return choose.choice([{}, {}, {"at": str(day())}, {"period": choose.choice(_PERIODS)}])

    def window() -> Arguments:
        since = day()
        return {"since": str(since), "until": str(since + timedelta(days=choose.choice([30, 90, 365])))}

    makers: list[Callable[[], Call]] = [
        lambda: ("read", {"cite": cite()} | when()),
        lambda: ("read", {"cite": choose.choice([cite, cite, law])(), "view": "skeleton"} | when()),
        lambda: ("search", {"query": choose.choice(KEYWORDS + SHORT_KEYWORDS)} | when()),
        lambda: ("search", {"query": choose.choice(questions)}),
        lambda: ("define", {"term": choose.choice(TERMS)} | choose.choice([{}, {"within": cite()}]) | when()),
        lambda: ("trace_article", {"cite": cite()} | when()),
        lambda: ("provision_history", {"cite": cite()}),
        lambda: ("compare_law", {"law_name": law(), "from": str(day())}),
        lambda: ("list_changes", window() | choose.choice([{}, {"watch": [cite()]}, {"watch": [law()]}])),
        lambda: (
            "check_text",
            {"text": f"{choose.choice(questions)}\n{cite()}及び{cite()}による。"} | when(),
        ),
    ]
    return [choose.choice(makers)() for _ in range(count)]


def _median(server: Session, calls: list[Call]) -> Timed:
    return sorted((timed(server, call) for call in calls), key=lambda each: each.cpu_ms)[len(calls) // 2]


def _named(call: Call) -> str:
    short = {key: value[-40:] if isinstance(value, str) else value for key, value in call[1].items()}
    return f"{call[0]} {json.dumps(short, ensure_ascii=False)}"


def main() -> None:
    parser = store_parser(__doc__)
    add = parser.add_argument
    add("--calls", type=int, default=3000, metavar="N", help="how many to draw")
    add("--seed", type=int, default=0)
    add("--only", choices=("heavy", "random"))
    add("--answers", type=Path, metavar="FILE", help="keep each answer, to diff with another run's")
    args = parser.parse_args()
    houki, results = [*HOUKI, f"--db-path={args.store.path}"], []
    with session(houki) as server:
        base = _median(server, [("resolve_abbreviation", {"abbr": "消法"})] * 201)

    def figures(each: Timed) -> list[str]:
        return [
            f"{each.cpu_ms:,.1f} ms, {each.cpu_ms / base.cpu_ms:,.0f}×",
            f"{each.wall_ms:,.1f} ms, {each.wall_ms / base.wall_ms:,.0f}×",
        ]

    report("", "the server's CPU", "round trip")
    report("resolve_abbreviation, median", *figures(base))
    if args.only != "random":
        for name, call in heavy_calls().items():
            with session(houki) as server:
                results.append(timed(server, call))
            report(name, *figures(results[-1]))
        with session(houki) as server:
            before = server.cpu_seconds()
            time.sleep(_IDLE_SECONDS)
            warming_ms = (server.cpu_seconds() - before) * 1000
            report(f"… called after {_IDLE_SECONDS} s of idling", *figures(timed(server, _memo_check())))
            report("… and the warm-up in that time, not counted above", f"{warming_ms:,.1f} ms")
        with session(houki) as server:
            reads: list[Call] = [("read", {"cite": cite, "period": "令和7年分"}) for cite in TAX_CITES]
            report("read with a period, median", *figures(_median(server, reads)))
    if args.only != "heavy":
        calls = random_calls(args.store, args.calls, args.seed)
        with session(houki) as server:
            drawn = [timed(server, call) for call in calls]
        results += drawn
        for tool in sorted({tool for tool, _ in calls}):
            times = [each.cpu_ms for each in drawn if each.call[0] == tool]
            report(
                f"{tool}: CPU ms, median and worst", f"{statistics.median(times):,.0f}", f"{max(times):,.0f}"
            )
        report("calls over 1,000×", sum(each.cpu_ms > 1000 * base.cpu_ms for each in drawn))
        report("internal errors", sum('"INTERNAL_ERROR"' in each.answer for each in drawn))
        for each in sorted(drawn, key=lambda each: -each.cpu_ms)[:_LISTED]:
            report("slowest", *figures(each), _named(each.call))
    if args.answers:
        lines = (json.dumps([*each.call, each.answer], ensure_ascii=False) + "\n" for each in results)
        args.answers.write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
