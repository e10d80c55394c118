"""The results of checking some files, and each citation's severity and label. Every form of report uses them."""

from collections import Counter
from dataclasses import dataclass, replace
from enum import StrEnum

from formats.errors import UnreadableFile
from legal.layout.user_document import UserDocument
from render.labels import NOTICE_LABELS
from research.checking.models import Checked, Report, Status
from research.findings.models import ClaimVerdict, FindingKind
from research.provenance import NoticeKind

NO_CITATIONS = (
    "法令・通達などの引用は 1 件も見つかりませんでした。内容が正しいことを確かめたわけではありません"
)
_STATUS_LABELS = {
    Status.NOT_FOUND: "存在しない",
    Status.DELETED: "削除済み",
    Status.REPEALED: "廃止済み",
    Status.CAPTION_MISMATCH: "見出しが違う",
    Status.AMBIGUOUS: "特定できない",
    Status.UNCHECKED: "確認できない",
}
_FINDING_LABELS = {
    FindingKind.MISQUOTED: "引用文が違う",
    FindingKind.FIGURE: "数字が違う",
    FindingKind.BOUNDARY: "以下・未満などが違う",
    FindingKind.DATE: "日付が違う",
    FindingKind.WRONG_PART: "項・号が違う",
    FindingKind.LAPSED: "適用期限の後",
    FindingKind.OTHER_SUBJECT: "別の規定の内容",
    FindingKind.MISMATCH: "日付・出典が合わない",
    FindingKind.OWN_ARTICLE: "文書内にない条",
}


@dataclass(frozen=True)
class CheckedFile:
    name: str
    file: UserDocument
    report: Report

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

    @classmethod
    def of(cls, name: str, error: UnreadableFile) -> "UnreadFile":
        return cls(name, error.cause, f"{name} {error.english}", error.japanese)


@dataclass
class CheckResults:
    checked: list[CheckedFile]
    unread: list[UnreadFile]
    skipped: int = 0  # files in folders that are no documents

    def only_problems(self) -> "CheckResults":
        checked = [replace(each, report=each.report.only_problems()) for each in self.checked]
        return replace(self, checked=checked)

    @property
    def counts(self) -> dict[Status, int]:
        counts: Counter[Status] = Counter()
        for each in self.checked:
            counts.update(each.report.counts)
        return {status: counts[status] for status in Status}

    @property
    def claim_counts(self) -> Counter[ClaimVerdict]:
        return sum((each.report.claim_counts for each in self.checked), Counter())

    @property
    def findings(self) -> int:
        return sum(each.report.findings for each in self.checked)

    @property
    def warnings(self) -> list[str]:
        reports = (each.report for each in self.checked)
        notes = (note for report in reports for note in (*report.warnings, report.freshness.warning) if note)
        return list(dict.fromkeys(notes))

    @property
    def remedies(self) -> list[tuple[str, ...]]:
        """The `houki` arguments that fetch what could not be checked."""
        citations = (cited for each in self.checked for cited in each.report.citations)
        return list(dict.fromkeys(cited.remedy for cited in citations if cited.remedy))

    @property
    def cites_expired(self) -> bool:
        citations = (cited for each in self.checked for cited in each.report.citations)
        return any(notice.kind is NoticeKind.EXPIRED for cited in citations for notice in cited.notices)

    @property
    def all_found(self) -> bool:
        return not self.unread and all(each.report.all_found for each in self.checked)

    @property
    def ok(self) -> bool:
        return not self.unread and all(each.report.ok for each in self.checked)


class Severity(StrEnum):
    """The gravest first. Each is also a class in the style sheet."""

    WRONG = "wrong"
    CAUTION = "caution"  # it exists, but has changed, expired or been withdrawn
    UNSETTLED = "unsettled"  # we could not tell
    FINE = "fine"

    @property
    def order(self) -> int:
        return list(Severity).index(self)


SEVERITY_LABELS = dict(zip(Severity, ("要修正", "要注意", "未確認", "実在を確認"), strict=True))


def severity_of(checked: Checked) -> Severity:
    if checked.findings or checked.status not in (Status.FOUND, Status.UNCHECKED, Status.AMBIGUOUS):
        return Severity.WRONG
    if checked.status is not Status.FOUND:
        return Severity.UNSETTLED
    return Severity.CAUTION if checked.is_problem else Severity.FINE


def label_of(checked: Checked) -> str:
    labels = [_FINDING_LABELS[each.kind] for each in checked.findings]
    if checked.status in _STATUS_LABELS and checked.kind != FindingKind.OWN_ARTICLE:
        labels.insert(0, _STATUS_LABELS[checked.status])
    if not labels and checked.is_problem:
        labels = [NOTICE_LABELS[each.kind] for each in checked.notices]
    return "・".join(dict.fromkeys(labels)) or "実在"
