"""The results of checking some files, and each citation's severity and label. Every form of report uses them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum

from formats.errors import UnreadableFile
from legal.layout.user_document import UserDocument
from legal.text.dates import era_date
from legal.text.messages import worded
from legal.text.periods import Period, PeriodKind, When
from render.labels import NOTICE_LABELS
from research.checking.models import Checked, Report, Status
from research.findings.models import ClaimVerdict, FindingKind, PeriodOrigin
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
FINDING_LABELS = {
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
CLAIM_LABELS = dict(zip(ClaimVerdict, ("一致", "不一致", "未照合"), strict=True))


@dataclass(frozen=True)
class CheckedFile:
    name: str
    file: UserDocument
    report: Report

    @property
    def when(self) -> When:
        return self.report.period.period if self.report.period else self.report.day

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


def status_label(checked: Checked) -> str:
    """Empty if it exists, or if a finding says all that is wrong."""
    return "" if checked.kind == FindingKind.OWN_ARTICLE else _STATUS_LABELS.get(checked.status, "")


def label_of(checked: Checked) -> str:
    labels = [FINDING_LABELS[each.kind] for each in checked.findings]
    if label := status_label(checked):
        labels.insert(0, label)
    if not labels and checked.is_problem:
        labels = [NOTICE_LABELS[each.kind] for each in checked.grave_notices]
    return "・".join(dict.fromkeys(labels)) or "実在"


def on_one_line(raw: str) -> str:
    """Words that may run over a line, a cell or a page."""
    return "".join(raw.splitlines())


def when_label(when: When) -> str:
    """What goes before 法令."""
    if not isinstance(when, Period):
        return f"{era_date(when)}時点の"
    return f"{when.label}{'の事実' if when.kind is PeriodKind.DAY else ''}に適用される"


def basis_of(document: CheckedFile) -> str:
    """Which law it was checked against, and why."""
    period, basis = document.report.period, f"{when_label(document.when)}法令で確認"
    if period and period.origin is PeriodOrigin.DOCUMENT:
        return f"文書の「{on_one_line(period.raw)}」から、{basis}"
    return f"指定により、{basis}" if period else basis


def looks_for_amendments(documents: Sequence[CheckedFile], since: date) -> bool:
    """They are looked for between `since` and the day of the check, so equal days leave nothing to look at."""
    return all(since < each.report.day for each in documents)


def since_note(documents: Sequence[CheckedFile], since: date | None) -> str:
    if not since or not documents:
        return ""
    if looks_for_amendments(documents, since):
        return worded(
            "{} より後、{} までの改正も表示しています。", since, max(each.report.day for each in documents)
        )
    return worded(
        "文書を書いた日（{}）が確認の時点より前でないため、その後の改正は調べていません。"
        "調べるには、基準日を後の日にしてください。",
        since,
    )
