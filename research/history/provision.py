"""One provision's or clause's versions, and the 附則 that say from when each change applies."""

from dataclasses import dataclass, field, replace
from datetime import date
from itertools import pairwise

from legal.address import Address
from legal.dates import law_number_key
from legal.named_days import ONE_DAY
from legal.timeline import Revision
from legal.wording import Row, Wording, changed_rows, essence
from research.addresses import Found, FoundClause, FoundDocument, FoundStatute
from research.documents import document_cite
from research.errors import Problem, Refusal
from research.history.cited import cited_by
from research.history.clauses import clause_wording, kept_versions
from research.history.finding import find_ever
from research.history.memo import Memo
from research.history.steps import (
    Gap,
    day_of,
    gaps_of,
    is_announced,
    is_enactment,
    oldest_text,
    steps_of,
    when,
)
from research.history.sunsets import expiry
from research.history.texts import counterpart, reads_the_same, wording
from research.history.transitional import Transitional, described, key_of, mentions_of
from research.locating import Locator
from research.mirror import Mirror, today
from research.notices import Notice
from research.provenance import freshness
from store.clause_history import amendments_of
from store.editions import HeldProvision
from store.reader import Reader

_transitionals = Memo[list[Transitional]](200)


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


@dataclass(frozen=True)
class NotedChange:
    """An amendment that a clause's own notes name."""

    number: str  # as written: 令5課消2-9
    action: str | None
    cite: str | None  # of the 改正通達, if it is held
    title: str | None
    issued_on: date | None


@dataclass(frozen=True)
class History:
    address: Address
    cite: str
    title: str
    versions: list[Version]  # newest first
    transitional: list[Transitional]  # newest first
    noted: list[NotedChange]  # newest first
    gaps: list[Gap]
    notes: list[str]
    last_days: list[Notice] = field(default_factory=list)


def provision_history(mirror: Mirror, cite: str) -> History:
    return history_of(mirror, find_ever(mirror, cite, today()))


def history_of(mirror: Mirror, found: Found) -> History:
    if isinstance(found, FoundClause):
        return _clause_history(mirror.store, found)
    if isinstance(found, FoundDocument) or not found.provision:
        hint = "例: 法法53、消法 平28改正法附則52、法基通9-2-13"
        raise Refusal(Problem.INVALID, f"{found.cite}は条でも通達の項目でもありません", hint=hint)
    versions, law = versions_of(mirror.store, found), found.edition.law
    notes = [freshness(mirror).warning, law.lasting_effect_note(today()), found.doubt]
    if law.repealed_on:
        notes.append(f"{law.title}の廃止の日は {law.repealed_on} です")
    transitional = _transitional(found, found.provision, versions)
    if transitional:
        notes.append(
            "経過措置は条番号で拾っています。番号は当時のもので、条が移動していれば別の規定を指します"
        )
    return History(
        address=found.address,
        cite=found.cite,
        title=found.provision.caption,
        versions=[_attributed(each, transitional) for each in versions],
        transitional=transitional,
        noted=[],
        gaps=gaps_of(found.edition),
        notes=list(filter(None, notes)),
        last_days=expiry(cited_by(found)) if found.edition.day == today() else [],
    )


def _attributed(version: Version, transitional: list[Transitional]) -> Version:
    """Across a gap, the 附則 tell better than the later text's own label which law made the change."""
    inside = (
        each
        for each in transitional
        if version.earliest and each.enforced_on and version.earliest <= each.enforced_on <= version.since
    )
    return replace(version, shown_by=next(inside, None))


def versions_of(reader: Reader, found: Found) -> list[Version]:
    """Newest first, and cheap: nothing is compared word by word until `rows` is asked for.

    Empty for what has no wording of its own, such as a law or a division.
    """
    if isinstance(found, FoundClause):
        return _clause_versions(reader, found) if found.clauses else []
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


def _transitional(
    found: FoundStatute, provision: HeldProvision, versions: list[Version]
) -> list[Transitional]:
    """From the last text held, since an act that is yet to come has its 附則 only there."""
    edition, key, paragraph = found.edition, key_of(provision), found.position.paragraph
    if not key:
        return []
    amending = frozenset(
        law_number_key(each.revision.amendment_law_num)
        for each in versions
        if each.revision and each.revision.amendment_law_num and not each.earliest
    )

    def find() -> list[Transitional]:
        locator = Locator(edition.reader, edition.day)
        mentions = mentions_of(edition, key, amending)
        printed = {(each.act.key, each.provision.num) for each in mentions}
        for step in steps_of(edition):
            if (
                is_announced(step.revision)
                and law_number_key(step.revision.amendment_law_num or "") in amending
            ):
                coming = [
                    m
                    for m in mentions_of(step.after, key, amending)
                    if (m.act.key, m.provision.num) not in printed
                ]
                printed |= {(each.act.key, each.provision.num) for each in coming}
                mentions = coming + mentions
        about = [
            each
            for each in mentions
            if any(subject.may_include(key, paragraph) for _, subject in each.subjects)
        ]
        return _doubting_older([described(each, provision, locator) for each in about])

    return _transitionals.get(edition.reader, (edition.revision.id, key, paragraph), find)


def _doubting_older(entries: list[Transitional]) -> list[Transitional]:
    """Once a number was another provision's, that is the likelier for all that came before."""
    first = next((each for each in entries if each.is_other_subject), None)
    older = entries[entries.index(first) :] if first else []
    return [replace(each, is_other_subject=True) if each in older else each for each in entries]


def _clause_versions(reader: Reader, found: FoundClause) -> list[Version]:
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


def _clause_history(reader: Reader, found: FoundClause) -> History:
    kept = kept_versions(reader, found)
    gaps = [
        Gap(
            None,
            kept[0].since - ONE_DAY,
            "初めて取得する前の本文は、国税庁のサイトにもこの DB にもありません",
        )
    ]
    for earlier, later in pairwise(kept):
        if earlier.last_seen + ONE_DAY < later.since:
            reason = "この間のどの日に書き換えられたかは分かりません"
            gaps.append(Gap(earlier.last_seen + ONE_DAY, later.since - ONE_DAY, reason))
    noted = [
        NotedChange(
            number=note.written,
            action=note.action,
            cite=document_cite(reader, letter) if letter else None,
            title=letter.title if letter else None,
            issued_on=date.fromisoformat(letter.issued_on) if letter and letter.issued_on else None,
        )
        for held in found.clauses[:1]
        for note, letter in sorted(amendments_of(reader, held), key=lambda pair: pair[0].year)[::-1]
    ]
    note = f"版の日付はこの DB が取得した日で、改正の日ではありません。最後に確かめたのは {kept[-1].last_seen} です"
    versions = _clause_versions(reader, found)
    return History(found.address, found.cite, kept[-1].clause.title, versions, [], noted, gaps[::-1], [note])
