"""Unzipping and parsing laws, in worker processes when there are many."""

import asyncio
import zipfile
from collections import deque
from collections.abc import AsyncGenerator, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from crawler.egov.archive import ZIP_ERRORS, BadArchive, read_member
from crawler.workers import WORKERS, worker_pool
from legal.law_tree import UnreadableLaw
from store.ingest.prepare import PreparedText, digest_of, prepare_text

_opened: dict[Path, zipfile.ZipFile] = {}  # in a worker: reading the directory again would cost 0.1 s a batch


@dataclass
class LawTask:
    law: int
    members: dict[str, str]  # file names by stamp
    held_texts: dict[str, bytes]
    held_provisions: set[bytes]


@dataclass
class LawResult:
    law: int
    changed: dict[str, PreparedText] = field(default_factory=dict)
    unchanged: list[str] = field(default_factory=list)
    unreadable: dict[str, str] = field(default_factory=dict)


async def prepare_batches(
    path: Path, batches: Iterable[list[LawTask]], *, in_workers: bool
) -> AsyncGenerator[list[LawResult]]:
    """In order, and only a few ahead of the consumer, so that memory stays flat."""
    if not in_workers:
        with zipfile.ZipFile(path) as opened:
            for batch in batches:
                yield [_prepare(opened, task) for task in batch]
        return
    pool = worker_pool()
    try:
        ahead: deque[asyncio.Future[list[LawResult]]] = deque()
        for batch in batches:
            ahead.append(asyncio.wrap_future(pool.submit(_prepare_in_worker, path, batch)))
            if len(ahead) > 2 * WORKERS:
                yield await ahead.popleft()
        while ahead:
            yield await ahead.popleft()
    finally:
        pool.shutdown(cancel_futures=True)


def _prepare_in_worker(path: Path, batch: list[LawTask]) -> list[LawResult]:
    if path not in _opened:
        _opened[path] = zipfile.ZipFile(path)
    return [_prepare(_opened[path], task) for task in batch]


def _prepare(opened: zipfile.ZipFile, task: LawTask) -> LawResult:
    result = LawResult(task.law)
    for stamp, name in task.members.items():
        try:
            if not name:
                raise BadArchive("listed in the CSV, but not in the zip")
            xml = read_member(opened, name)
            if stamp in task.held_texts and task.held_texts[stamp] == digest_of(xml):
                result.unchanged.append(stamp)
            else:
                result.changed[stamp] = prepare_text(xml, task.held_provisions)
        except (BadArchive, UnreadableLaw, *ZIP_ERRORS) as error:
            result.unreadable[stamp] = str(error)
    return result
