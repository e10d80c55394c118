"""One provision's or clause's versions, and the 附則 that say from when each change applies."""

from dataclasses import dataclass, field, replace
from datetime import date
from itertools import pairwise

from legal.address import Address
from legal.text.dates import ONE_DAY, law_number_key
from legal.text.messages import worded
from research.addresses import Found, FoundClause, FoundDocument, FoundStatute
from research.documents import document_cite
from research.errors import Problem, Refusal
from research.history.differences import cited_by
from research.history.figures import FigureHistory, figure_history
from research.history.last_days import expiry
from research.history.steps import (
    Gap,
    current_text,
    gaps_of,
    is_announced,
    steps_of,
)
from research.history.texts import counterpart, in_revision, title_in
from research.history.transitional import TransitionalArticle, described, mentions_of
from research.history.versions import Version, find_ever, kept_versions, versions_of, versions_of_clause
from research.locating import Locator
from research.mirror import Mirror, today
from research.periods.changes import changes_making, in_a_line
from research.periods.stored import key_of
from research.provenance import Notice, freshness
from store.caches import Cache
from store.clause_history import amendments_of
from store.clock import as_date
from store.editions import HeldProvision
from store.reader import Reader

_transitionals = Cache[list[TransitionalArticle]](200)


@dataclass(frozen=True)
class NotedChange:
    """An amendment that a clause's own notes name."""

    number: str  # as written: 令5課消2-9
    action: str | None
    cite: str | None  # of the 改正通達, if it is held
    title: str | None
    issued_on: date | None


@dataclass(frozen=True)
class VersionHistory:
    address: Address
    cite: str
    title: str
    versions: list[Version]  # newest first
    transitional: list[TransitionalArticle]  # newest first
    noted: list[NotedChange]  # newest first
    gaps: list[Gap]
    notes: list[str]
    last_days: list[Notice] = field(default_factory=list)
    figures: list[FigureHistory] = field(default_factory=list)

    def version_on(self, day: date) -> Version | None:
        """The one whose text is given for that day. In a gap, that is the last before it."""
        return next((each for each in self.versions if each.since <= day and not each.is_undated), None)


def provision_history(mirror: Mirror, cite: str) -> VersionHistory:
    return history_of(mirror, find_ever(mirror, cite, today()))


def history_of(mirror: Mirror, found: Found) -> VersionHistory:
    if isinstance(found, FoundClause):
        return _clause_history(mirror.store, found)
    if isinstance(found, FoundDocument) or not found.provision:
        hint = "例: 法法53、消法 平28改正法附則52、法基通9-2-13"
        raise Refusal(Problem.INVALID, f"{found.cite}は条でも通達の項目でもありません", hint=hint)
    versions, law = versions_of(mirror.store, found), found.edition.law
    notes = [freshness(mirror).warning, law.lasting_effect_note(today()), found.doubt]
    if law.repealed_on:
        notes.append(worded("{}の廃止の日は {} です", law.title, law.repealed_on))
    versions = [
        replace(each, applies=in_a_line(one.placed_label for one in changes_making(found, each.revision)))
        for each in versions
    ]
    transitional = _transitional(found, found.provision, versions)
    if transitional:
        notes.append(
            "経過措置は条番号で拾っています。番号は当時のもので、条が移動していれば別の規定を指します"
        )
    return VersionHistory(
        address=found.address,
        cite=found.cite,
        title=title_in(found.edition, found.provision),
        versions=versions,
        transitional=transitional,
        noted=[],
        figures=figure_history(mirror, found),
        gaps=gaps_of(found.edition),
        notes=list(filter(None, notes)),
        last_days=expiry(cited_by(found)) if found.edition.day == today() else [],
    )


def _transitional(
    found: FoundStatute, provision: HeldProvision, versions: list[Version]
) -> list[TransitionalArticle]:
    """From today's text and the announced ones, whatever the day that the provision was found on."""
    edition, key, paragraph = current_text(found.edition), key_of(provision), found.position.paragraph
    if not key:
        return []
    amending = frozenset(
        law_number_key(each.revision.amendment_law_num)
        for each in versions
        if each.revision and each.revision.amendment_law_num and not each.earliest
    )

    def find() -> list[TransitionalArticle]:
        locator = Locator(edition.reader, edition.day)
        mentions = mentions_of(edition, key, amending)
        printed = {(each.act.key, each.provision.num) for each in mentions}
        for step in steps_of(edition):
            if is_announced(step.revision) and step.revision.act_key in amending:
                coming = [
                    each
                    for each in mentions_of(step.after, key, amending)
                    if (each.act.key, each.provision.num) not in printed
                ]
                printed |= {(each.act.key, each.provision.num) for each in coming}
                mentions = coming + mentions
        about = [
            each
            for each in mentions
            if any(subject.may_include(key, paragraph) for _, subject in each.subjects)
        ]
        caption = _latest_caption(found, provision)
        entries = [described(each, key, caption, locator) for each in about]
        return _doubting_older(entries, _vacant_on(found)) if entries else []

    return _transitionals.get(edition.reader, (edition.revision.id, key, paragraph), find)


def _latest_caption(found: FoundStatute, provision: HeldProvision) -> str:
    edition = found.edition
    held = edition.timeline.held
    newest_first = [each for each in reversed(held) if not is_announced(each)] + held  # then those to come
    texts = (counterpart(edition, provision, in_revision(edition, each)) for each in newest_first)
    return next((each.caption for each in texts if each), provision.caption)


def _vacant_on(found: FoundStatute) -> date:
    """The last day on which a held text shows the number to have been unused, before its present 条 came."""
    whole = replace(found, address=found.address.whole)
    versions = versions_of(found.edition.reader, whole)
    for version in versions:
        if version.before is not None and version.before.is_vacant and not version.wording.is_vacant:
            return (version.earliest or version.since) - ONE_DAY
    return date.min


def _doubting_older(entries: list[TransitionalArticle], vacant_on: date) -> list[TransitionalArticle]:
    """Marks the newest entry that seems to be about an earlier holder of the number, and all older ones."""
    others = (
        each for each in entries if each.is_other_subject or (each.enforced_on or date.max) <= vacant_on
    )
    first = next(others, None)
    older = entries[entries.index(first) :] if first else []
    return [replace(each, is_other_subject=True) if each in older else each for each in entries]


def _clause_history(reader: Reader, found: FoundClause) -> VersionHistory:
    kept = kept_versions(reader, found)
    gaps = [
        Gap(
            None,
            kept[0].since - ONE_DAY,
            worded("初めて取得する前の本文は、国税庁のサイトにも{this_store} にもありません"),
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
            issued_on=as_date(letter.issued_on) if letter else None,
        )
        for held in found.clauses[:1]
        for note, letter in sorted(amendments_of(reader, held), key=lambda pair: pair[0].year)[::-1]
    ]
    note = worded(
        "版の日付は{this_store} が取得した日で、改正の日ではありません。最後に確かめたのは {} です",
        kept[-1].last_seen,
    )
    versions = versions_of_clause(reader, found)
    return VersionHistory(
        found.address, found.cite, kept[-1].clause.title, versions, [], noted, gaps[::-1], [note]
    )
