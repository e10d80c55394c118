"""The wordings that a provision or a clause has had and is to have, and finding one that is gone or yet to come."""

from dataclasses import dataclass, replace
from datetime import date

from legal.address import Address, ClauseAddress, StatuteAddress
from legal.citations.cites import Unreadable, parse_cite
from legal.guidance.documents import Clause
from legal.history.timeline import Revision
from legal.history.wording import ChangedLine, Wording, changed_rows, within, wording_of
from legal.layout.blocks import Position
from legal.text.dates import ONE_DAY
from legal.text.messages import worded
from research.addresses import Found, FoundClause, FoundDocument, FoundStatute, find, resolve
from research.errors import Problem, Refusal
from research.history.steps import (
    day_in_words,
    is_announced,
    is_enactment,
    oldest_text,
    steps_of,
)
from research.history.texts import LazyWording, as_lazy_wording, counterpart, lazy_wording, reads_the_same
from research.history.transitional import Amendment, amendments_in_gap
from research.locating import Locator
from research.mirror import Mirror
from store.citations.library import Catalogue
from store.editions import Edition, HeldProvision
from store.guidance_versions import ClauseVersion, clause_versions
from store.laws import law_by_key, timeline_of
from store.reader import Reader


def clause_wording(clause: Clause | None, subdivision: str = "") -> Wording:
    if not clause:
        return ()
    return within(wording_of(clause.blocks, clause.title), Position(subitem=subdivision))


def kept_versions(reader: Reader, found: FoundClause) -> list[ClauseVersion]:
    """Oldest first, and never none."""
    number = found.clauses[0].clause.number if found.clauses else found.address.number
    if not (versions := clause_versions(reader, found.address.tsutatsu, number)):
        raise Refusal(Problem.INVALID, f"{found.cite}は通達の項目ではありません", hint="例: 法基通9-2-13")
    return versions


@dataclass(frozen=True)
class Version:
    """A wording, and the days on which it stood, both included."""

    since: date  # with `is_oldest_held` or `earliest`, the first day that the store can vouch for
    until: date | None  # with `may_have_lasted`, the last day that the store can vouch for
    wording: LazyWording  # empty while the provision is not there
    before: LazyWording | None = None  # None for the first that is held
    revision: Revision | None = None  # that brought it; for a clause, None
    is_announced: bool = False
    is_oldest_held: bool = False  # it may have read so for long before
    earliest: date | None = None  # the change came between this day and `since`, perhaps by another law
    is_reprint: bool = False  # a 附則's 条 came or went, which may be only e-Gov's choice of extract
    may_have_lasted: bool = False  # the next change came on an unknown day after `until`
    shown_by: Amendment | None = None  # with `earliest`: the last act that the 附則 show to have changed it
    named_by: Amendment | None = None  # failing that: the last whose 経過措置 names it
    applies: str = ""  # the 附則's rule in a line, in a provision's history

    @property
    def rows(self) -> tuple[ChangedLine, ...]:
        return () if self.before is None else changed_rows(self.before.lines(), self.wording.lines())

    @property
    def is_undated(self) -> bool:
        return bool(self.revision and self.revision.is_placeholder)

    @property
    def amended_by(self) -> tuple[str | None, str | None]:
        """The amending law's number and title, as far as they are known."""
        if self.shown_by:
            return self.shown_by.law_num, self.shown_by.title
        if self.earliest or not self.revision:  # across a gap, the later text's own act is one of several
            return None, None
        return self.revision.amendment_law_num, self.revision.amendment_law_title

    @property
    def remarks(self) -> list[str]:
        """What its dates do not say by themselves."""
        remarks = self._remarks_on_start()
        if self.may_have_lasted:
            remarks.append(
                worded("この文言を確認できるのは {} までで、その後いつまで続いたかは分かりません", self.until)
            )
        return remarks

    def _remarks_on_start(self) -> list[str]:
        if self.is_reprint:
            printed = "います" if self.wording else "いません"
            return [f"この版から e-Gov の附則の抄録に載って{printed}。改正の日とは限りません"]
        remarks = []
        if self.before is not None and self.before.is_vacant != self.wording.is_vacant:
            remarks.append("削除" if self.wording.is_vacant else "新設")
        if self.revision and self.is_undated:
            remarks.append(worded("{}。日付は仮のものです", day_in_words(self.revision)))
        elif self.is_announced:
            remarks.append("未施行")
        if self.is_oldest_held:
            remarks.append("保持している最も古い版で、この日より前から同じ文言の可能性があります")
        if self.shown_by:
            remarks.append(
                worded(
                    "{} 以後の途中の版がないため、この日付は確認できる最初の日です。{}",
                    self.earliest,
                    self.shown_by.evidence,
                )
            )
        elif self.earliest:
            remarks.append(
                worded(
                    "{} 以後の途中の版がないため、この日までのいつ、どの改正法で変わったかは分かりません",
                    self.earliest,
                )
            )
            if act := self.named_by:
                template = "{}（{} 施行）の経過措置がこの規定を挙げており、その改正による可能性があります"
                remarks.append(worded(template, act.name, act.enforced_on))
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
    if first := lazy_wording(reader, counterpart(edition, provision, oldest), position):
        is_first = is_enactment(oldest)
        revision = oldest.revision if is_first else None
        announced = is_announced(oldest.revision)
        versions.append(Version(oldest.revision.day, None, first, None, revision, announced, not is_first))
    gap = None
    for step in steps_of(edition):
        # An amendment made in a gap may first show in any text of the day that ends it.
        gap = step.gap or (gap if step.before.revision.day == step.day else None)
        before, after = (counterpart(edition, provision, side) for side in (step.before, step.after))
        if reads_the_same(reader, before, after, position):
            continue
        old, new = lazy_wording(reader, before, position), lazy_wording(reader, after, position)
        earliest = gap.since if gap else None
        version = Version(
            step.day, None, new, old, step.revision, is_announced(step.revision), earliest=earliest
        )
        is_reprint = bool(provision.suppl_index) and not (before and after)
        shown_by = next(iter(amendments_in_gap(step, provision, position.paragraph)), None)
        version = replace(version, is_reprint=is_reprint, shown_by=shown_by)
        if not shown_by and (
            naming := amendments_in_gap(step, provision, position.paragraph, any_effect=True)
        ):
            version = replace(version, named_by=naming[0])
        versions = _followed_by(versions, version)
    if (repealed_on := edition.law.repealed_on) and versions and not versions[-1].until:
        versions[-1] = replace(versions[-1], until=repealed_on - ONE_DAY)
    return versions[::-1]


def _followed_by(versions: list[Version], version: Version) -> list[Version]:
    """Appends a version and ends the last. One replaced on its first day is dropped; an undated one ends none."""
    if version.is_undated:
        return [*versions, version]
    dated = [each for each in versions if not each.is_undated]
    if dated and dated[-1].since >= version.since:
        passing = dated[-1]
        versions = [each for each in versions if each is not passing]
        if passing.before is not None and passing.before.fingerprint == version.wording.fingerprint:
            return _ending_last(versions, None, may_have_lasted=False)
        version = replace(
            version,
            before=passing.before,
            is_oldest_held=passing.is_oldest_held,
            earliest=passing.earliest or version.earliest,
        )
    until = (version.earliest or version.since) - ONE_DAY
    return [*_ending_last(versions, until, may_have_lasted=bool(version.earliest)), version]


def _ending_last(versions: list[Version], until: date | None, *, may_have_lasted: bool) -> list[Version]:
    last = next((each for each in reversed(versions) if not each.is_undated), None)
    return [
        replace(each, until=until, may_have_lasted=may_have_lasted) if each is last else each
        for each in versions
    ]


def versions_of_clause(reader: Reader, found: FoundClause) -> list[Version]:
    versions: list[Version] = []
    kept = kept_versions(reader, found)
    for each in kept:
        words = as_lazy_wording(clause_wording(each.clause, found.address.subdivision))
        until = each.until and max(each.since, each.until - ONE_DAY)
        if versions and versions[-1].wording.fingerprint == words.fingerprint:
            versions[-1] = replace(versions[-1], until=until)
        else:
            before = versions[-1].wording if versions else None
            versions.append(Version(each.since, until, words, before, is_oldest_held=not versions))
    if gone_on := kept[-1].until:
        versions.append(Version(gone_on, None, as_lazy_wording(()), versions[-1].wording))
    return versions[::-1]


def find_ever(mirror: Mirror, cite: str, day: date) -> Found:
    address = parse_cite(cite, Catalogue(mirror.store, day))
    if isinstance(address, Unreadable):
        return resolve(mirror, cite, day)  # it words the refusal
    return find_address_ever(mirror, address, day)


def find_address_ever(mirror: Mirror, address: Address, day: date) -> Found:
    """As on that day; failing that, in the latest text that has it."""
    try:
        return _as_asked(find(mirror, address, day), address)
    except Refusal as refusal:
        if refusal.problem in (Problem.INVALID, Problem.AMBIGUOUS):
            raise
        if isinstance(address, ClauseAddress) and clause_versions(
            mirror.store, address.tsutatsu, address.number
        ):
            return FoundClause(address, [])
        if isinstance(address, StatuteAddress) and (found := _in_any_text(mirror, address, day)):
            return found
        raise


def _as_asked(found: Found, address: Address) -> Found:
    """A 条 that now lies in a run of deleted ones is followed by its own number."""
    if not (isinstance(found, FoundStatute) and isinstance(address, StatuteAddress) and found.provision):
        return found
    if ":" not in found.provision.num or not address.article:
        return found
    provision = replace(found.provision, num=address.article)
    return replace(found, provision=provision, address=found.address._replace(article=address.article))


def _in_any_text(mirror: Mirror, address: StatuteAddress, day: date) -> FoundStatute | None:
    if not address.law.key or address.division:
        return None
    reader = mirror.store
    law, timeline = law_by_key(reader, address.law.key), timeline_of(reader, address.law.key)
    locator = Locator(reader, day)
    for revision in reversed(timeline.held):
        edition = Edition(reader, law, timeline, revision, revision.day)
        located = locator.locate_in(edition, address)
        if located.lack:
            continue
        if located.provision:
            named = locator.address_of(edition, located.provision, located.position)
        else:
            named = locator.division_address(edition, suppl_index=located.suppl_index)
        return FoundStatute(
            named, edition, located.provision, located.element, suppl_index=located.suppl_index
        )
    return None
