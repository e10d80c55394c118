"""What a check gives back."""

from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from legal.address import Address, ClauseAddress, StatuteAddress
from legal.layout.unread import UnreadPart
from research.addresses import Found
from research.errors import Candidate
from research.findings.models import Claim, ClaimVerdict, Finding, ReportPeriod
from research.provenance import Freshness, Notice, NoticeKind

AMENDING_LAW = "amending_law"
CLAUSE = "tsutatsu"
DOCUMENT = "document"
MEASURE = "measure"  # not cited, but named by its measure beside a former figure
# Other notices only point to related provisions, and do not make the citation a problem.
_GRAVE_NOTICES = (
    NoticeKind.REVERSED,
    NoticeKind.CHANGED,
    NoticeKind.EXPIRED,
    NoticeKind.SUSPENDED,
    NoticeKind.TEXT_OUTDATED,
    NoticeKind.WITHDRAWN,
    NoticeKind.CAUTION,
)


class Status(StrEnum):
    """The verdict on existence."""

    FOUND = "found"
    NOT_FOUND = "not_found"
    DELETED = "deleted"
    REPEALED = "repealed"
    CAPTION_MISMATCH = "caption_mismatch"
    AMBIGUOUS = "ambiguous"
    UNCHECKED = "unchecked"


# The text of another day may bear such a citation out.
WRONG_STATUSES = (Status.NOT_FOUND, Status.CAPTION_MISMATCH, Status.DELETED)


class Mismatch(NamedTuple):
    """Two parts of a judgment's citation belong to different judgments."""

    message: str
    right: str  # the cite of the one that its 順号, or its volume and page, belongs to


@dataclass(frozen=True)
class Verdict:
    status: Status
    reason: str = ""
    address: Address | None = None  # its law is only a name if it could not be identified
    found: Found | None = None  # what the store holds there
    caption: str = ""  # or a document's title
    kind: str = ""  # unless it is a statute or a known 通達: an AuthorityKind, a DocType or a constant above
    clause: str = ""  # the number, when its 通達 is not known
    judged_on: str = ""  # the day of the text that was used, when the citation asks for an earlier one
    candidates: tuple[StatuteAddress, ...] = ()
    documents: tuple[Candidate, ...] = ()  # when several fit
    see: StatuteAddress | ClauseAddress | None = None  # where the right provision may be found
    table: Found | None = None  # the 別表, where the citation may name a row of it
    is_unknown_name: bool = False
    remedy: tuple[str, ...] = ()  # the `houki` arguments that fetch what is lacking
    # Of a judgment:
    outcome: str = ""
    cited_by_count: int | None = None  # if it is not held: how many held documents cite it
    mismatch: Mismatch | None = None

    @property
    def cite(self) -> str:
        """Empty unless there is something to read."""
        return self.found.cite if self.found else ""


@dataclass(frozen=True, kw_only=True)
class Checked(Verdict):
    raw: str
    as_read: str = (
        ""  # if it runs over lines or cells: on one line, with the law and units that its table implies
    )
    start: int  # in the text as it was given
    end: int
    is_inferred: bool = False  # its law is not named, and was taken from the passage around it
    findings: tuple[Finding, ...] = ()
    notices: tuple[Notice, ...] = ()

    @property
    def words(self) -> str:
        """What to call it in a report."""
        return self.as_read or self.raw

    @property
    def grave_notices(self) -> list[Notice]:
        return [notice for notice in self.notices if notice.kind in _GRAVE_NOTICES]

    @property
    def is_problem(self) -> bool:
        return self.status is not Status.FOUND or bool(self.findings or self.grave_notices)


@dataclass(frozen=True)
class Report:
    citations: tuple[Checked, ...]
    counts: dict[Status, int]
    findings: int
    own_references: int
    revision_ids: tuple[str, ...]
    warnings: tuple[str, ...]
    freshness: Freshness
    day: date  # of the texts in which the citations were looked up
    unread: tuple[UnreadPart, ...] = ()
    claims: tuple[Claim, ...] = ()  # in the order of the text
    claim_counts: Counter[ClaimVerdict] = field(default_factory=Counter)
    period: ReportPeriod | None = None

    def only_problems(self) -> "Report":
        """The counts stay as they are. What was not compared is kept, since it is the reader's to check."""
        return replace(
            self,
            citations=tuple(each for each in self.citations if each.is_problem),
            claims=tuple(each for each in self.claims if each.verdict is not ClaimVerdict.CONFIRMED),
        )

    @property
    def total(self) -> int:
        return sum(self.counts.values())

    @property
    def all_found(self) -> bool:
        """False too if a citation may lie in what was not read."""
        return self.counts[Status.FOUND] == self.total and not any(each.may_hide_text for each in self.unread)

    @property
    def ok(self) -> bool:
        """Something was checked, and nothing is wrong with it. A text with no citation does not pass."""
        is_contradicted = self.findings or self.claim_counts[ClaimVerdict.CONTRADICTED]
        return self.total > 0 and self.all_found and not is_contradicted
