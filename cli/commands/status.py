from argparse import Namespace
from typing import Any

from cli.runs import counts_line
from cli.states import explain
from cli.terminal import log, say, say_json
from legal.sources import GUIDANCE_BY_NAME
from store.location import Location
from store.reader import State
from store.summary import summarise

_NOT_YET_FILLED = (State.MISSING, State.EMPTY, State.NOT_LOADED)


def run(args: Namespace) -> int:
    location = Location.choose(args.db_path)
    summary = summarise(location)
    if args.json:
        say_json(summary)
    else:
        _print(location, summary)
    if args.check:
        log(*(f"houki: {problem}" for problem in summary["problems"]))
        return int(bool(summary["problems"]))
    return int(summary["state"] not in (State.READY, *_NOT_YET_FILLED))


def _print(location: Location, summary: dict[str, Any]) -> None:
    say(
        f"[status] houki-mirror v{summary['version']}",
        f"  DB: {location.path}",
        f"  chosen by: {location.setting}",
    )
    say(f"  state: {summary['state']}")
    if summary["state"] is not State.READY:
        say(f"  {explain(location, summary['state'], summary.get('cause') or '')}")
    if not summary["schema"]:
        return
    say(f"  schema: {summary['schema']}, {summary['bytes'] / 1e6:,.1f} MB")
    for name, source in summary["sources"].items():
        say(
            f"  {name}: {counts_line({what: n for what, n in source['counts'].items() if n}) or 'nothing held'}"
        )
        if source["oldest_fetched_at"]:
            say(f"    fetched_at: {source['oldest_fetched_at']} to {source['newest_fetched_at']}")
        if source["staleness"]:
            partial = "" if source["complete"] else "; not complete"
            say(f"    {source['staleness']}: {source['days_since_sync']} days since the last sync{partial}")
        if last := source["last_run"]:
            say(f"    last run: {last['outcome']} at {last['finished_at'] or last['started_at']}")
            say(*(f"      failed: {each['what']}: {each['why']}" for each in last["failures"][:5]))
            say(*[f"      {last['dead_link_count']:,} dead links"] * bool(last["dead_link_count"]))
    statutes = [] if {"laws", "tax-laws"} & set(summary["sources"]) else ["laws"]
    if absent := [*statutes, *(name for name in GUIDANCE_BY_NAME if name not in summary["sources"])]:
        say(f"  not_loaded: {', '.join(absent)}")
    say(*(f"  [WARN] {problem}" for problem in summary["problems"] if summary["sources"]))
