"""The wordings that a provision or a clause has had, and is to have."""

from dataclasses import dataclass, replace
from datetime import date

from legal.dates import law_number_key
from legal.named_days import ONE_DAY
from legal.timeline import Revision
from legal.wording import Row, Wording, changed_rows, essence
from research.addresses import Found, FoundClause, FoundDocument, FoundStatute
from research.history.clauses import clause_wording, kept_versions
from research.history.steps import (
    day_of,
    is_announced,
    is_enactment,
    oldest_text,
    steps_of,
    when,
)
from research.history.texts import counterpart, reads_the_same, wording
from research.history.transitional import Transitional
from store.editions import HeldProvision
from store.reader import Reader


@dataclass(frozen=True)
class Version:
    """A wording, and the days on which it stood, both included."""

    since: date  # with `is_oldest_held` or `earliest`, the first day that the store can vouch for
    until: date | None
    wording: Wording  # empty while the provision is not there
    before: Wording | None = None  # None for the first that is held
    revision: Revision | None = None  # that brought it; for a clause, None
    is_announced: bool = False
    is_oldest_held: bool = False  # it may have read so for long before
    earliest: date | None = None  # the change came between this day and `since`, perhaps by another law
    is_reprint: bool = False  # a 附則's 条 came or went, which may be only e-Gov's choice of extract
    shown_by: Transitional | None = (
        None  # with `earliest`: the 附則 of the latest law known to have changed it
    )

    @property
    def rows(self) -> tuple[Row, ...]:
        return () if self.before is None else changed_rows(self.before, self.wording)

    @property
    def is_undated(self) -> bool:
        return bool(self.revision and self.revision.is_placeholder)

    @property
    def amended_by(self) -> tuple[str | None, str | None]:
        """The amending law's number and title, as far as they are known."""
        if self.is_reprint and self.earliest:
            return None, None
        own = self.revision.amendment_law_num if self.revision else None
        if self.shown_by and law_number_key(self.shown_by.law_num) != law_number_key(own or ""):
            return self.shown_by.law_num, None
        return own, self.revision.amendment_law_title if self.revision else None

    @property
    def remarks(self) -> list[str]:
        """What its dates do not say by themselves."""
        remarks = []
        if self.is_reprint:
            return [
                f"この版から e-Gov の附則の抄録に載って{'います' if self.wording else 'いません'}。改正の日とは限りません"
            ]
        if self.before is not None and not (self.before and self.wording):
            remarks.append("新設" if self.wording else "削除")
        if self.revision and self.is_undated:
            remarks.append(f"{when(self.revision)}。日付は仮のものです")
        elif self.is_announced:
            remarks.append("未施行")
        if self.is_oldest_held:
            remarks.append("保持している最も古い版で、この日より前から同じ文言の可能性があります")
        if self.shown_by:
            remarks.append(
                f"{self.earliest} 以後の途中の版がないため、この日付は確認できる最初の日です。"
                f"附則によれば、{self.shown_by.law_num}（{self.shown_by.enforced_on} 施行）で改正されています"
            )
        elif self.earliest:
            remarks.append(
                f"{self.earliest} 以後の途中の版がないため、実際にはより早く、別の改正法で変わった可能性があります"
            )
        return remarks


def versions_of(reader: Reader, found: Found) -> list[Version]:
    """Newest first, and cheap: nothing is compared word by word until `rows` is asked for.

    Empty for what has no wording of its own, such as a law or a division.
    """
    if isinstance(found, FoundClause):
        return versions_of_clause(reader, found) if found.clauses else []
    if isinstance(found, FoundDocument) or not found.provision:
        return []
    return _provision_versions(reader, found, found.provision)


def _provision_versions(reader: Reader, found: FoundStatute, provision: HeldProvision) -> list[Version]:
    edition, position = found.edition, found.position
    oldest = oldest_text(edition)
    versions = []
    if first := wording(reader, counterpart(edition, provision, oldest), position):
        is_first = is_enactment(oldest)
        revision = oldest.revision if is_first else None
        announced = is_announced(oldest.revision)
        versions.append(
            Version(day_of(oldest.revision), None, first, None, revision, announced, not is_first)
        )
    for step in steps_of(edition):
        before, after = (counterpart(edition, provision, side) for side in (step.before, step.after))
        if reads_the_same(reader, before, after, position):
            continue
        old, new = wording(reader, before, position), wording(reader, after, position)
        earliest = gap.since if (gap := step.gap) else None
        version = Version(
            step.day, None, new, old, step.revision, is_announced(step.revision), earliest=earliest
        )
        is_reprint = bool(provision.suppl_index) and not (before and after)
        versions = _followed_by(versions, replace(version, is_reprint=is_reprint))
    if (repealed_on := edition.law.repealed_on) and versions and not versions[-1].until:
        versions[-1] = replace(versions[-1], until=repealed_on - ONE_DAY)
    return versions[::-1]


def _followed_by(versions: list[Version], version: Version) -> list[Version]:
    """A wording that is replaced on the day it came was never in force; an undated one ends nothing."""
    if version.is_undated:
        return [*versions, version]
    dated = [each for each in versions if not each.is_undated]
    if dated and dated[-1].since >= version.since:
        passing = dated.pop()
        versions = [each for each in versions if each is not passing]
        if passing.before is not None and essence(passing.before) == essence(version.wording):
            return [replace(each, until=None) if dated and each is dated[-1] else each for each in versions]
        version = replace(
            version, before=passing.before, is_oldest_held=passing.is_oldest_held, earliest=passing.earliest
        )
    until = version.since - ONE_DAY
    return [
        *(replace(each, until=until) if dated and each is dated[-1] else each for each in versions),
        version,
    ]


def versions_of_clause(reader: Reader, found: FoundClause) -> list[Version]:
    versions: list[Version] = []
    kept = kept_versions(reader, found)
    for each in kept:
        words = clause_wording(each.clause, found.address.subdivision)
        until = each.until and max(each.since, each.until - ONE_DAY)
        if versions and essence(versions[-1].wording) == essence(words):
            versions[-1] = replace(versions[-1], until=until)
        else:
            before = versions[-1].wording if versions else None
            versions.append(Version(each.since, until, words, before, is_oldest_held=not versions))
    if gone_on := kept[-1].until:
        versions.append(Version(gone_on, None, (), versions[-1].wording))
    return versions[::-1]
