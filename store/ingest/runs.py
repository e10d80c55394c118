"""Recording sources and runs."""

from dataclasses import asdict

from sqlalchemy import delete, insert, update

from store.sources import Run, RunOutcome, SourceState
from store.tables.base import runs, sources
from store.writer import Transaction

_RUNS_KEPT_PER_SOURCE = 400


def save_source(tx: Transaction, source: SourceState) -> None:
    tx.upsert(sources, [asdict(source)])


def forget_source(tx: Transaction, name: str) -> None:
    tx.execute(delete(sources).where(sources.c.name == name))


def start_run(tx: Transaction, run: Run) -> int:
    # Only one process writes, so a run that still says it is running was killed.
    tx.execute(
        update(runs).where(runs.c.outcome == RunOutcome.RUNNING).values(outcome=RunOutcome.INTERRUPTED)
    )
    earlier = tx.values("SELECT id FROM runs WHERE source = ? ORDER BY id DESC", run.source)
    tx.execute(delete(runs).where(runs.c.id.in_(earlier[_RUNS_KEPT_PER_SOURCE:])))
    return tx.execute(insert(runs).values(asdict(run))).lastrowid


def finish_run(tx: Transaction, run_id: int, run: Run) -> None:
    tx.execute(update(runs).where(runs.c.id == run_id).values(asdict(run)))
