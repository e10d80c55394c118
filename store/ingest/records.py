"""What e-Gov says about laws and revisions, whether in a zip's CSV or through the API."""

from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True)
class LawRecord:
    law_id: str
    title: str
    law_num: str
    law_type: str
    promulgated_on: date | None
    category: str | None = None
    repealed_on: date | None = None
    repealed_with_effect_on: date | None = None
    former_titles: tuple[str, ...] = ()
    abbreviations: tuple[str, ...] = ()


@dataclass(frozen=True)
class RevisionRecord:
    law: LawRecord
    stamp: str
    enforced_on: date
    unenforced: bool
    enforcement_comment: str | None = None
    amendment_law_num: str | None = None
    amendment_law_title: str | None = None
    amendment_promulgated_on: date | None = None
    updated: str | None = None

    @property
    def revision_id(self) -> str:
        return f"{self.law.law_id}_{self.stamp}"
