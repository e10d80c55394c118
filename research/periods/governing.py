"""The wording of a provision that governs a period, why it does, and what else might."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date

from legal.address import Address
from legal.history.transitional import Effect, Reach
from legal.history.wording import Wording, brief_diff, changed_rows, position_label
from legal.layout.blocks import Block
from legal.text.dates import ONE_DAY, law_number_key
from legal.text.messages import joined, worded
from legal.text.periods import Period, When
from research.addresses import FoundStatute, find, resolve
from research.errors import Problem, Refusal
from research.history.steps import act_name, is_enactment, oldest_text
from research.history.texts import wording
from research.history.versions import find_address_ever, find_ever
from research.locating import Locator
from research.mirror import Mirror, today
from research.periods.changes import ProvisionChange, Verdict, changes_of
from research.periods.models import Alternative, Basis, GoverningText, Governs
from research.periods.rules import HeldRule, held_rule, place_of, stored_rules_for
from research.periods.stored import StoredRule
from research.provenance import Notice, NoticeKind
from research.reading.texts import text_of_found
from research.tracing import rewriting
from store.editions import Edition

_DIFF_ROOM = 1200
_MOST_ALTERNATIVES = 6
_YEARS_OF_DOUBT = 8  # for as long, a gift or a purchase from before an amendment can still matter


def day_for(when: When) -> date:
    """The day whose texts stand in for a period where there is no one provision to judge: its last."""
    return when.last if isinstance(when, Period) else when


def text_for(mirror: Mirror, cite: str, when: When) -> GoverningText:
    """The text in force on a day, or the one that governs a period."""
    if isinstance(when, Period):
        return governing(mirror, cite, when)
    found = resolve(mirror, cite, when)
    lead_in, blocks = text_of_found(mirror, found)
    return GoverningText(found, when, blocks, lead_in, None, [])


def governing(mirror: Mirror, cite: str | Address, period: Period) -> GoverningText:
    """Refuses if the provision was not there for the period. Guidance and whole laws have no `governs`."""
    day = min(period.last, today())
    found = find_ever(mirror, cite, day) if isinstance(cite, str) else find_address_ever(mirror, cite, day)
    if isinstance(found, FoundStatute) and found.provision:
        return _Judgment(mirror, found, period).text()
    notices = []
    if isinstance(found, FoundStatute):
        day = found.edition.day
        message = worded(
            "{} に施行されている本文の目次です。{}に適用される文言は、条ごとに確かめてください",
            day,
            period.label,
        )
        notices.append(Notice(NoticeKind.CAUTION, message))
    else:
        found = resolve(mirror, cite, day) if isinstance(cite, str) else find(mirror, cite, day)
    lead_in, blocks = text_of_found(mirror, found)
    return GoverningText(found, day, blocks, lead_in, None, notices)


@dataclass
class _Judgment:
    """Works out one provision's text for one period, and keeps the reasons as it goes."""

    mirror: Mirror
    asked: FoundStatute
    period: Period
    basis: list[HeldRule] = field(default_factory=list)
    alternatives: list[Alternative] = field(default_factory=list)
    doubts: list[Notice] = field(default_factory=list)
    reworded_by: list[HeldRule] = field(default_factory=list)

    def text(self) -> GoverningText:
        changes = changes_of(self.asked)
        meanwhile = self._meanwhile_rules()
        verdicts = [self._verdict(each, meanwhile) for each in changes]
        taken = self._taken(changes, verdicts)
        found = self._found_after(changes, taken, verdicts)
        last = changes[taken - 1] if taken else None
        self._weigh_changes(changes, verdicts, taken, found)
        self._weigh_missing_texts(changes, found)
        lead_in, blocks = text_of_found(self.mirror, found)
        blocks, notices = self._reworded(found, blocks, meanwhile)
        governs = Governs(
            since=last.day if last else oldest_text(found.edition).revision.day,
            certain=not self.doubts,
            basis=[Basis(each.cite, each.text) for each in {each.cite: each for each in self.basis}.values()],
            alternatives=self.alternatives[:_MOST_ALTERNATIVES],
            applies=last.label if last else "",
        )
        doubts = list(dict.fromkeys(self.doubts))
        return GoverningText(
            found, found.edition.day, blocks, lead_in, governs, [*doubts, *notices], tuple(self.reworded_by)
        )

    def _held(self, rules: Iterable[StoredRule]) -> list[HeldRule]:
        return list(filter(None, (held_rule(self.asked.edition, each) for each in rules)))

    def _rules_here(self, least: Reach) -> Iterator[StoredRule]:
        asked = self.asked
        assert asked.provision
        place = place_of(asked.provision, asked.address, asked.position)
        return (each for each in stored_rules_for(asked) if each.rule.reach(*place) >= least)

    def _meanwhile_rules(self) -> list[StoredRule]:
        return [
            each
            for each in self._rules_here(Reach.PROVISION)
            if each.rule.effect is Effect.MEANWHILE and each.rule.covers(self.period) is not False
        ]

    def _verdict(self, change: ProvisionChange, meanwhile: list[StoredRule]) -> Verdict:
        """前項の規定にかかわらず、新法の規定を適用する settles what the 前項 left open."""
        verdict = change.verdict(self.period)
        sources = {each.source for each in change.rules}
        if any(
            each.rule.prevails and each.source in sources and each.rule.covers(self.period)
            for each in meanwhile
        ):
            return Verdict(True, True)
        return verdict

    @staticmethod
    def _taken(changes: list[ProvisionChange], verdicts: list[Verdict]) -> int:
        """How many of the changes the governing text includes. A guess never passes over one that does not apply."""
        taken = max((order for order, each in enumerate(verdicts, start=1) if each.applies), default=0)
        for order, verdict in enumerate(verdicts[taken:], start=taken + 1):
            if not verdict.is_likely:
                break
            taken = order
        return taken

    def _found_after(
        self, changes: list[ProvisionChange], taken: int, verdicts: list[Verdict]
    ) -> FoundStatute:
        edition = self._edition_after(changes, taken)
        if found := self._found_in(edition):
            return found
        adjoining = [order for order in (taken, taken - 1) if 0 <= order < len(changes)]
        rules = self._held(rule for order in adjoining[:1] for rule in verdicts[order].rules)
        is_open = any(verdicts[order].applies is None for order in adjoining)
        is_unknown = not taken and self._is_before_held_texts(edition)
        other = next((changes[order] for order in adjoining), None)
        raise self._absent(other, rules, is_sure=not (is_open or is_unknown))

    def _absent(self, change: ProvisionChange | None, rules: list[HeldRule], *, is_sure: bool) -> Refusal:
        cite, label = self.asked.cite, self.period.label
        message = (
            f"{cite}は、{label}に適用される本文にはありません"
            if is_sure
            else f"{cite}が{label}に適用されるかどうかは確認できません"
        )
        facts = (
            [worded("{} の改正で{}されています", change.day, "新設" if change.new else "削除")]
            if change
            else []
        )
        facts += [f"{each.cite}: {each.rule.label}" for each in rules if each.rule.label]
        problem = Problem.NO_SUCH_PROVISION if is_sure else Problem.NOT_HELD
        return Refusal(problem, message, hint=joined("。", facts))

    def _edition_after(self, changes: list[ProvisionChange], taken: int) -> Edition:
        """Of the texts that have that wording, the nearest to the period's end."""
        edition = self.asked.edition
        revisions = [each for each in edition.timeline.revisions if each.has_text]
        first = revisions.index(changes[taken - 1].after) if taken else 0
        end = revisions.index(changes[taken].after) if taken < len(changes) else len(revisions)
        having = revisions[first:end] or [changes[taken].before]
        dated = [each for each in having if each.starts_on] or having
        revision = next((each for each in reversed(dated) if each.day <= self.period.last), dated[0])
        span = next((each for each in edition.timeline.periods if each.revision == revision), None)
        day = max(span.start, min(self.period.last, span.end - ONE_DAY)) if span else revision.day
        return Edition(edition.reader, edition.law, edition.timeline, revision, day)

    def _found_in(self, edition: Edition) -> FoundStatute | None:
        locator = Locator(edition.reader, edition.day)
        located = locator.locate_in(edition, self.asked.address)
        if not located.provision or (located.lack and not self.asked.doubt):
            return None
        address = locator.address_of(edition, located.provision, located.position)
        return FoundStatute(
            address, edition, located.provision, located.element, (), located.suppl_index, self.asked.doubt
        )

    def _weigh_changes(
        self, changes: list[ProvisionChange], verdicts: list[Verdict], taken: int, found: FoundStatute
    ) -> None:
        """The changes on either side of the text are its basis. Any that may fall on the other side is a doubt."""
        shown = wording(found.edition.reader, found.provision, self.asked.position)
        for order, (change, verdict) in reversed(list(enumerate(zip(changes, verdicts, strict=True)))):
            is_taken = order < taken
            is_doubtful = verdict.applies is not is_taken
            if is_doubtful or order in (taken - 1, taken):
                self.basis += self._held(verdict.rules)
            if is_doubtful:
                self.doubts.append(self._doubt(change, verdict))
                self.alternatives.append(self._alternative(changes, order, is_taken, shown))

    def _doubt(self, change: ProvisionChange, verdict: Verdict) -> Notice:
        lead = worded("{}による改正（{} 施行）", act_name(change.after), change.day)
        rules, label = self._held(verdict.rules), self.period.label
        if change.after.is_placeholder:
            message = (
                f"{act_name(change.after)}による改正は施行日が未定で、{label}に及ぶかどうか決まっていません"
            )
        elif change.gap:
            message = worded(
                "{} の間の版が無く、この間の改正が{}に及ぶかどうか確認できません", change.gap.period, label
            )
        elif verdict.applies is False:
            message = worded(
                "この本文は{}を含みますが、その部分は{}には適用されません（{}）", lead, label, change.label
            )
        elif change.label:
            ruled = [part for part in change.parts if part.rules]
            places = "・".join(position_label(each) for part in ruled[:1] for each in part.positions[:5])
            scope = f"。{places}とほかの部分とで異なります" if change.parts[1:] and places else ""
            message = worded(
                "{}の適用は「{}」で、{}というだけでは新旧どちらの文言か決まりません{}",
                lead,
                change.label,
                label,
                scope,
            )
        else:
            known = (
                "附則にこの規定の経過措置はありません" if change.has_no_rule else "経過措置を読み取れません"
            )
            message = worded("{}に近い{}があり、{}。施行日の前か後かで文言が異なります", label, lead, known)
        return Notice(NoticeKind.CAUTION, message, rules[0].cite if rules else None, change.day)

    def _alternative(
        self, changes: list[ProvisionChange], order: int, is_taken: bool, shown: Wording
    ) -> Alternative:
        """The wording on the other side of a change, as a difference from the one that is given."""
        change, edition = changes[order], self.asked.edition
        other = wording(edition.reader, change.old if is_taken else change.new, self.asked.position)
        condition = change.label or worded("{} 以後", change.day)
        if is_taken:
            since = changes[order - 1].day if order else oldest_text(edition).revision.day
            when = worded("改正前の文言。改正後の文言の適用（{}）に当たらない場合", condition)
        else:
            since, when = change.day, worded("改正後の文言。{}", condition)
        return Alternative(when, since, brief_diff(changed_rows(shown, other), _DIFF_ROOM))

    def _is_before_held_texts(self, edition: Edition) -> bool:
        oldest = oldest_text(edition)
        return self.period.first < oldest.revision.day and not is_enactment(oldest)

    def _weigh_missing_texts(self, changes: list[ProvisionChange], found: FoundStatute) -> None:
        """An amendment that the 附則 or e-Gov's list shows, and on one side of which we hold no text."""
        edition, period = found.edition, self.period
        oldest = oldest_text(edition).revision.day
        used = {(each.source, each.rule.paragraph) for change in changes for each in change.rules}
        held = {
            (law_number_key(each.amendment_law_num or ""), each.day)
            for each in edition.timeline.revisions
            if each.has_text
        }
        older, newer, vouching = [], [], []
        for stored in self._rules_here(Reach.LAW):
            rule, day = stored.rule, stored.rule.enforced_on
            if (
                rule.effect is not Effect.APPLIES
                or not (day and rule.cases)
                or (stored.source, rule.paragraph) in used
            ):
                continue
            covered = rule.covers(period)
            if day <= oldest:
                is_open = covered is False or (
                    covered is None and (period.first - day).days < _YEARS_OF_DOUBT * 365
                )
                (older if is_open else vouching).append(stored)
            elif (stored.act_key, day) not in held and day > edition.revision.day and covered is not False:
                newer.append(stored)
        # One that came in a gap between two held texts was weighed with that change.
        newer = [
            each
            for each in newer
            if not any(
                change.gap and change.before.day < _enforced_on(each) <= change.day for change in changes
            )
        ]
        named = set(self._rules_here(Reach.PROVISION))
        # An act's 原則 does not show that the act changed this provision, and its own rule for it comes first.
        ruled = {each.act_key for each in named if each.rule.effect is Effect.APPLIES}
        older = [each for each in older if each in named or each.act_key not in ruled]
        if older or self._is_before_held_texts(edition):
            self._lacks_older(found, oldest, [each for each in older if each in named], older)
        elif not changes and (last := [each for each in vouching if each in named]):
            self.basis += self._held([max(last, key=_enforced_on)])
        for stored in (each for each in newer if each in named):
            self._lacks_newer(stored)
        self._weigh_unfetched(found)

    def _lacks_older(
        self, found: FoundStatute, oldest: date, named: list[StoredRule], rules: list[StoredRule]
    ) -> None:
        label, held = (
            self.period.label,
            self._held(sorted(named or rules, key=_enforced_on)[:_MOST_ALTERNATIVES]),
        )
        self.basis[:0] = held if named else held[:1]
        if named and held:
            is_sure = held[0].rule.covers(self.period) is False
            message = worded(
                "{}による改正後の文言の適用は「{}」です。{}には改正前の文言が適用され{}が、"
                "その本文は{store} にありません。示したのは {} の版です",
                held[0].law_num,
                held[0].rule.label,
                label,
                "ます" if is_sure else "ることがあります",
                found.edition.revision.day,
            )
        else:
            message = worded(
                "{} より前の本文は{store} に無く、{}に適用される文言かどうか確認できません。示したのは {} の版です",
                oldest,
                label,
                found.edition.revision.day,
            )
        self.doubts.insert(0, Notice(NoticeKind.NOT_HELD, message, held[0].cite if held else None))

    def _lacks_newer(self, stored: StoredRule) -> None:
        for held in self._held([stored]):
            self.basis.insert(0, held)
            message = worded(
                "{}による改正（{} 施行）の適用は「{}」ですが、改正後の本文は{store} にありません。示したのは改正前の文言です",
                held.law_num,
                held.enforced_on,
                held.rule.label,
            )
            self.doubts.insert(0, Notice(NoticeKind.NOT_HELD, message, held.cite, held.enforced_on))

    def _weigh_unfetched(self, found: FoundStatute) -> None:
        """Revisions that e-Gov lists after the last one that we hold, or may have."""
        edition = found.edition
        newest = [each for each in edition.timeline.revisions if each.has_text][-1]
        days = [each.day for each in edition.timeline.after(newest) if each.starts_on]
        days += [newest.vouched_until + ONE_DAY] if newest.vouched_until else []
        if days and min(days) <= self.period.last:
            message = worded("{} 以後の本文が{store} に無く、その後の改正を確認できません", min(days))
            self.doubts.append(Notice(NoticeKind.NOT_HELD, message))

    def _reworded(
        self, found: FoundStatute, blocks: list[Block], meanwhile: list[StoredRule]
    ) -> tuple[list[Block], list[Notice]]:
        """Applies each 読替え that surely holds for the period. One that may hold is an alternative."""
        notices = []
        for held in self._held(meanwhile):
            rewritten = (
                rewriting.by_supplement(self.mirror, found, blocks, held.address, held.printed_on)
                if held.rule.rewords
                else None
            )
            if not rewritten or not (rewritten.applied or rewritten.unplaced):
                continue
            made = "、".join(f"「{each.old}」を「{each.new}」" for each in rewritten.applied[:3])
            if held.rule.covers(self.period) and rewritten.applied:
                blocks = rewritten.blocks
                self.reworded_by.append(held)
                self.basis.insert(0, held)
                notices.append(
                    Notice(
                        NoticeKind.CAUTION,
                        f"{held.cite}による読替え（{held.rule.label}）を当てはめた文で、法令の原文ではありません",
                        held.cite,
                    )
                )
                if rewritten.unplaced:
                    self.doubts.append(
                        Notice(
                            NoticeKind.CAUTION,
                            f"{held.cite}の読替えのうち {len(rewritten.unplaced)} 件は当てはめられませんでした",
                            held.cite,
                        )
                    )
            elif rewritten.applied:
                self.basis.append(held)
                message = f"{held.cite}に当たる場合（{held.rule.label}）は、{made}と読み替えます"
                self.doubts.append(Notice(NoticeKind.CAUTION, message, held.cite))
                since = held.enforced_on or found.edition.revision.day
                self.alternatives.append(
                    Alternative(
                        f"{held.cite}の読替え。{held.rule.label}",
                        since,
                        rewriting.brief(rewritten, _DIFF_ROOM),
                    )
                )
        return blocks, notices


def _enforced_on(stored: StoredRule) -> date:
    return stored.rule.enforced_on or date.max
