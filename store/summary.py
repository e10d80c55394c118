"""What the store holds and how fresh it is: the answer of `houki status` and of the tool mirror_status."""

from dataclasses import asdict
from importlib.metadata import version
from typing import Any

from legal.sources import GUIDANCE_BY_NAME, DocType
from legal.tsutatsu import tsutatsu_by_key
from store.clauses import count_clauses
from store.clock import days_since, today
from store.documents import Scope, extent_of
from store.location import Location
from store.lock import is_being_written
from store.nta_files import count_pdfs
from store.reader import Reader, State, StoreUnavailable, open_reader
from store.sources import (
    CATALOGUE,
    Outcome,
    SourceState,
    find_source,
    held_sources,
    is_complete,
    last_run,
    staleness,
)
from store.versions import SCHEMA_REVISION

Json = dict[str, Any]
_LISTED = 50


def summarise(location: Location) -> Json:
    summary: Json = {"version": version("houki-mirror"), "path": location.shown, "setting": location.setting}
    try:
        with open_reader(location) as reader:
            tried = reader.values("SELECT DISTINCT source FROM runs")
            held = held_sources(reader)
            # Once `laws` is held, an earlier run of `tax-laws` is history.
            names = dict.fromkeys(
                [*held, *(name for name in tried if name != "tax-laws" or "laws" not in held)]
            )
            sources = {
                name: _source(reader, find_source(reader, name) or SourceState(name)) for name in names
            }
            has_content = any(any(source["counts"].values()) for source in sources.values())
            summary |= {
                "state": State.READY if has_content else State.NOT_LOADED,
                "schema": SCHEMA_REVISION,
                "bytes": location.path.stat().st_size,
                "sources": sources,
                "catalogue": {
                    "laws": reader.value("SELECT count(*) FROM laws"),
                    "complete": is_complete(reader, CATALOGUE),
                },
                "pdfs": count_pdfs(reader),
            }
    except StoreUnavailable as unavailable:
        summary |= {
            "state": unavailable.state,
            "cause": unavailable.cause or None,
            "schema": None,
            "sources": {},
        }
    return summary | {"problems": _problems(summary)}


def _source(reader: Reader, source: SourceState) -> Json:
    if declared := GUIDANCE_BY_NAME.get(source.name):
        entry = _guidance(reader, source, declared.doc_type)
        days = days_since(entry["oldest_fetched_at"]) if entry["oldest_fetched_at"] else None
        # A page that died while still listed is never fetched again, and must not age its source for ever.
        days = days_since(source.fully_loaded_at) if source.fully_loaded_at else days
    else:
        entry = _statutes(reader, source)
        days = max(0, (today() - source.synced_on).days) if source.synced_on else None
    run = last_run(reader, source.name)
    if run and run.outcome is Outcome.RUNNING and not is_being_written(reader.location):
        run.outcome = Outcome.INTERRUPTED  # a killed crawl cannot record its own end
    return entry | {
        "complete": source.complete,
        "last_sync_date": source.synced_on and source.synced_on.isoformat(),
        "days_since_sync": days,
        "staleness": None if days is None else staleness(days),
        "last_run": run
        and asdict(run)
        | {"failures": run.failures[:_LISTED], "failure_count": len(run.failures)}
        | {"dead_links": run.dead_links[:10], "dead_link_count": len(run.dead_links)},
    }


def _statutes(reader: Reader, source: SourceState) -> Json:
    of_history = "AND law IN (SELECT id FROM laws WHERE keeps_history)" if source.name == "history" else ""
    laws, revisions, oldest, newest = reader.row(
        "SELECT count(DISTINCT law), count(*), min(fetched_at), max(fetched_at) FROM revisions"
        f" WHERE fetched_at IS NOT NULL AND NOT withdrawn {of_history}"
    )
    counts = {"laws": laws, "revisions": revisions}
    if not of_history:
        counts["provisions"] = reader.value("SELECT count(*) FROM provisions")
    return {
        "counts": counts,
        "oldest_fetched_at": oldest,
        "newest_fetched_at": newest,
        "last_full_dl_at": source.fully_loaded_at,
    }


def _guidance(reader: Reader, source: SourceState, doc_type: DocType) -> Json:
    extent = extent_of(reader, Scope(doc_type))
    entry: Json = {
        "counts": {"documents": extent.count, "removed_from_index": extent.orphaned},
        "oldest_fetched_at": extent.oldest_fetched_at,
        "newest_fetched_at": extent.newest_fetched_at,
    }
    if doc_type is DocType.TSUTATSU:
        clauses = count_clauses(reader)
        entry["counts"] = {"tsutatsu": len(clauses), "clauses": sum(clauses.values())} | entry["counts"]
        entry["tsutatsu"] = {
            tsutatsu_by_key(key).abbr: {"clauses": count, "whole": key in source.memo.get("whole", ())}
            for key, count in clauses.items()
        }
    return entry | ({"only": source.memo["only"]} if source.memo.get("only") else {})


def _problems(summary: Json) -> list[str]:
    """What a monitor should be woken for."""
    problems = [] if summary["state"] is State.READY else [f"the store is {summary['state']}"]
    for name, source in summary["sources"].items():
        if source["staleness"] == "outdated":
            problems.append(f"{name} is outdated ({source['days_since_sync']} days)")
        if (run := source["last_run"]) and run["outcome"] not in (Outcome.DONE, Outcome.RUNNING):
            problems.append(
                f"the last run of {name} {'failed' if run['outcome'] is Outcome.FAILED else 'was ' + run['outcome']}"
            )
    return problems
