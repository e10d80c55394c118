"""The outcomes as the report of the `/check` page, in one file."""

from datetime import date
from pathlib import Path

from cli.checking.outcomes import Outcomes
from cli.terminal import CommandError
from research.mirror import Mirror
from server.web.checking.report import Document, Unread, report_of, saved


def write_report(mirror: Mirror, outcomes: Outcomes, path: Path, day: date, since: date | None) -> None:
    documents = [Document(each.name, each.file, each.report) for each in outcomes.checked]
    unread = [Unread(each.name, each.japanese) for each in outcomes.unread]
    html = saved(report_of(mirror, documents, unread, day, since))
    try:
        path.write_text(html, encoding="utf-8", errors="replace")  # a file's name need not be Unicode
    except OSError as error:
        raise CommandError(f"cannot write {path}: {error.strerror}") from None
