"""A run, as the crawl's summary and `houki status` print it."""

from store.sources import Run

_LISTED = 10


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
