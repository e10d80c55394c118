"""Unzipping and parsing laws, in worker processes when there are many."""

import zipfile
from collections.abc import AsyncGenerator, Iterable
from contextlib import aclosing
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from crawler.egov.archive import ZIP_ERRORS, BadArchive, read_member
from legal.law_tree import UnreadableLaw
from store.ingest import workers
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
    if not in_workers:
        with zipfile.ZipFile(path) as opened:
            for batch in batches:
                yield [_prepare(opened, task) for task in batch]
        return
    async with aclosing(workers.in_workers(partial(_prepare_in_worker, path), batches)) as results:
        async for result in results:
            yield result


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
