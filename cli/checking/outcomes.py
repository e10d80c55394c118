"""What came of each file."""

from collections import Counter
from dataclasses import dataclass, replace

from formats.file_text import FileText
from research.checking.models import Report, Status
from research.notices import NoticeKind


@dataclass(frozen=True)
class CheckedFile:
    name: str
    file: FileText
    report: Report

    @property
    def all_found(self) -> bool:
        return self.report.all_found and not self.file.unread_pages

    @property
    def changed(self) -> int:
        """Citations of what was amended after `--since`."""
        return sum(
            any(notice.kind is NoticeKind.CHANGED for notice in each.notices)
            for each in self.report.citations
        )


@dataclass(frozen=True)
class UnreadFile:
    name: str
    cause: str  # a formats.errors.Cause, or `unopenable`
    message: str
    japanese: str = "開けないか、確認できる文書がありません。"


@dataclass
class Outcomes:
    checked: list[CheckedFile]
    unread: list[UnreadFile]
    skipped: int

    def only_problems(self) -> "Outcomes":
        checked = [replace(each, report=each.report.only_problems()) for each in self.checked]
        return replace(self, checked=checked)

    @property
    def counts(self) -> dict[Status, int]:
        counts: Counter[Status] = Counter()
        for each in self.checked:
            counts.update(each.report.counts)
        return {status: counts[status] for status in Status}

    @property
    def findings(self) -> int:
        return sum(each.report.findings for each in self.checked)

    @property
    def all_found(self) -> bool:
        return not self.unread and all(each.all_found for each in self.checked)
