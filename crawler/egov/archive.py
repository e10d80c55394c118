"""Reading e-Gov's zips, which hold one CSV that lists revisions and an XML file for each.

Laws are unzipped and parsed in worker processes when there are many, so this module does not import Scrapy.
"""

import csv
import io
import zipfile
import zlib
from collections.abc import AsyncGenerator, Iterable
from contextlib import aclosing
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import partial
from pathlib import Path, PurePosixPath

from legal.history.timeline import REVISION_ID
from legal.law_tree import UnreadableLaw, without_indentation
from legal.sources import ALL_LAWS, TAX_LAWS
from legal.text.dates import find_era_date
from store.ingest.prepare import LawRecord, PreparedText, RevisionRecord, digest_of, prepare_text
from workers import pool

MAX_MEMBER_BYTES = 128 * 1024 * 1024  # e-Gov's largest file is 17 MB
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError)
_SCOPES = {"all_law_list.csv": ALL_LAWS.name, "13.csv": TAX_LAWS.name}
_REQUIRED_COLUMNS = ("法令種別", "法令番号", "法令名", "本文URL", "未施行")
_LAW_TYPES = {
    "憲法": "Constitution",
    "法律": "Act",
    "政令": "CabinetOrder",
    "勅令": "ImperialOrder",
    "府省令": "MinisterialOrdinance",
    "規則": "Rule",
}


class BadArchive(Exception):
    pass


class EmptyArchive(BadArchive):
    """A whole zip, with not one row that can be read."""


@dataclass(frozen=True)
class Member:
    record: RevisionRecord
    name: str
    size: int


@dataclass
class Archive:
    path: Path
    scope: str | None  # the name of the source of which it is the bulk zip; None for a daily zip
    built_on: date
    members: list[Member] = field(default_factory=list)
    problems: dict[str, str] = field(default_factory=dict)  # by revision id or CSV line


def read_archive(path: Path) -> Archive:
    """A download cut short still arrives as 200; it shows here, as a zip with no directory."""
    try:
        with zipfile.ZipFile(path) as opened:
            files = {PurePosixPath(info.filename).name: info for info in opened.infolist()}
            if not files:
                raise EmptyArchive("it holds no laws")
            name = next((name for name in files if name.endswith(".csv") and not name.startswith(".")), None)
            if name is None:
                raise BadArchive("it has no CSV listing, so it is not one of e-Gov's bulk downloads")
            listing = read_member(opened, files[name].filename).decode("utf-8-sig")
        archive = Archive(path, _SCOPES.get(name), built_on=date(*files[name].date_time[:3]))
        rows = csv.DictReader(io.StringIO(listing, newline=""), restval="")
        if not listing.strip():
            raise EmptyArchive("it holds no laws")
        if missing := [column for column in _REQUIRED_COLUMNS if column not in (rows.fieldnames or ())]:
            raise BadArchive(f"{name} lacks the columns {', '.join(missing)}")
        for row in rows:
            _add_row(archive, row, files, f"{name} line {rows.line_num}")
    except ZIP_ERRORS as error:
        raise BadArchive(f"it is not a whole zip file ({error})") from error
    except (UnicodeDecodeError, csv.Error) as error:
        raise BadArchive(f"its listing is not CSV in UTF-8 ({error})") from error
    if not archive.members:
        faults = "".join(f"; {place}: {why}" for place, why in list(archive.problems.items())[:3])
        raise EmptyArchive(f"it holds no laws{faults}")
    return archive


def read_member(opened: zipfile.ZipFile, name: str) -> bytes:
    size = opened.getinfo(name).file_size
    if size > MAX_MEMBER_BYTES:
        raise BadArchive(f"{name} expands to {size:,} bytes; the limit is {MAX_MEMBER_BYTES:,}")
    with opened.open(name) as member:
        return member.read(size + 1)  # a plain read() would inflate whatever is there, declared or not


def _add_row(archive: Archive, row: dict[str, str], files: dict[str, zipfile.ZipInfo], place: str) -> None:
    try:
        record = _record(row)
    except ValueError as error:
        archive.problems[place] = str(error)
        return
    # A listed revision with no file is still a fact about the law, so it stays a member.
    info = files.get(f"{record.revision_id}.xml")
    archive.members.append(Member(record, info.filename, info.file_size) if info else Member(record, "", 0))


def _record(row: dict[str, str]) -> RevisionRecord:
    if not (match := REVISION_ID.search(row["本文URL"])):
        raise ValueError("no revision id in 本文URL")
    law = LawRecord(
        law_id=match["law_id"],
        title=without_indentation(row["法令名"]),  # a title with ruby can come broken into lines
        law_num=row["法令番号"],
        law_type=",".join(_LAW_TYPES.get(kind, "Misc") for kind in row["法令種別"].split(",")),
        promulgated_on=find_era_date(row.get("公布日", "")),
        former_titles=tuple(filter(None, row.get("旧法令名", "").split(","))),
    )
    return RevisionRecord(
        law,
        stamp=match["stamp"],
        enforced_on=datetime.strptime(match["day"], "%Y%m%d").date(),
        unenforced=bool(row["未施行"].strip()),
        enforcement_comment=row.get("施行日備考") or None,
        amendment_law_num=row.get("改正法令番号") or None,
        amendment_law_title=row.get("改正法令名") or None,
        amendment_promulgated_on=find_era_date(row.get("改正法令公布日", "")),
    )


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
    async with aclosing(pool.in_workers(partial(_prepare_in_worker, path), batches)) as results:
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
