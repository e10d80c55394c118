"""The store's status as JSON, and a crawl's summary as text."""

from dataclasses import asdict
from importlib.metadata import version
from typing import Any

from legal.sources import GuidanceSource
from research.status import Alert, AlertKind, Run, RunOutcome, SourceStatus, StoreStatus

_FAILURES_LISTED = 50
_DEAD_LINKS_LISTED = 10
_LISTED = 10


def status_report(status: StoreStatus) -> dict[str, Any]:
    report: dict[str, Any] = {
        "version": version("houki-mirror"),
        "path": status.location.shown,
        "setting": status.location.setting,
        "state": status.state,
        "schedule": status.scheduled_by,
    }
    if status.schema:
        report |= {
            "schema": status.schema,
            "bytes": status.size_in_bytes,
            "sources": {each.source.name: _source(each) for each in status.sources},
            "catalogue": {"laws": status.catalogued_laws, "complete": status.catalogue_is_complete},
            "pdfs": status.pdfs,
        }
    else:
        report |= {"cause": status.cause or None, "schema": None, "sources": {}}
    return report | {"problems": problems(status)}


def problems(status: StoreStatus) -> list[str]:
    return [_problem(status, alert) for alert in status.alerts]


def _problem(status: StoreStatus, alert: Alert) -> str:
    if alert.about is None:
        return f"the store is {status.state}"
    name, run = alert.about.source.name, alert.about.last_run
    if alert.kind is AlertKind.BAD_RUN and run:
        ending = "failed" if run.outcome is RunOutcome.FAILED else f"was {run.outcome}"
        return f"the last run of {name} {ending}"
    return f"{name} is outdated ({alert.about.days_since_sync} days)"


def _source(status: SourceStatus) -> dict[str, Any]:
    entry: dict[str, Any] = {
        "counts": status.counts,
        "oldest_fetched_at": status.oldest_fetched_at,
        "newest_fetched_at": status.newest_fetched_at,
    }
    if not isinstance(status.source, GuidanceSource):
        entry["last_full_dl_at"] = status.fully_loaded_at
    if status.tsutatsu is not None:
        entry["tsutatsu"] = {
            each.abbreviation: {"clauses": each.clauses, "whole": each.whole} for each in status.tsutatsu
        }
    if status.only:
        entry["only"] = list(status.only)
    if status.shortfall is not None:
        entry |= asdict(status.shortfall)
    return entry | {
        "complete": status.complete,
        "partial": status.is_partial,
        "last_sync_date": status.synced_on and status.synced_on.isoformat(),
        "days_since_sync": status.days_since_sync,
        "staleness": status.staleness,
        "last_run": status.last_run and _run(status.last_run),
    }


def _run(run: Run) -> dict[str, Any]:
    return asdict(run) | {
        "failures": run.failures[:_FAILURES_LISTED],
        "failure_count": len(run.failures),
        "dead_links": run.dead_links[:_DEAD_LINKS_LISTED],
        "dead_link_count": len(run.dead_links),
    }


def counts_line(counts: dict[str, int]) -> str:
    return ", ".join(f"{number:,} {what}" for what, number in counts.items())


def run_lines(run: Run) -> list[str]:
    head = f"{run.source}: {run.outcome}{' - ' if run.counts else ''}{counts_line(run.counts)}"
    return [head, *(f"  {line}" for line in _details(run))]


def _details(run: Run) -> list[str]:
    failures = [f"failed: {failure['what']}: {failure['why']}" for failure in run.failures]
    return _first(failures, "failures") + _first(
        [f"dead link: {url}" for url in run.dead_links], "dead links", 3
    )


def _first(lines: list[str], what: str, listed: int = _LISTED) -> list[str]:
    rest = len(lines) - listed
    if rest <= 0:
        return lines
    return [*lines[:listed], f"and {rest:,} more {what}, which --json lists"]
