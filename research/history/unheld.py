"""Amendments after a law's last held text, which only a 附則 tells of.

An act's 施行期日 lists the provisions that each stage amends, and a 経過措置 names those that it is for.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta

from legal.history.commencement import YEARS_TO_COMMENCE, LaterStage
from legal.history.provision_lists import ProvisionRange
from legal.history.transitional import Effect, Provisions, TransitionalRule
from legal.law_tree import ProvisionKind
from legal.supplements import plain_law_number, year_of
from legal.text.messages import worded
from research.addresses import FoundStatute
from research.history.stages import StageReader
from research.history.steps import current_text, is_announced
from research.history.texts import WHOLE, Act, acts_of
from research.locating import Locator
from research.mirror import today
from research.periods.notices import rules_here
from research.periods.rules import held_rule, place_of
from research.periods.stored import StoredRule, key_of, rules_of_law
from store.caches import Cache
from store.editions import Edition

# A stage whose day is left to a 政令 has come into force after this long.
_UNFIXED_FOR = timedelta(days=3 * 366)
_TO_COMMENCE = timedelta(days=92)  # the revision for an act's main day comes within this
_stages = Cache[list["_UnheldStage"]](200)


@dataclass(frozen=True)
class UnheldAmendment:
    act_key: str
    law_num: str  # 令和8年法律第12号
    cite: str  # of the 附則's article that shows it
    day: date | None
    when: str = ""  # the words for its day
    rule: TransitionalRule | None = None  # that says from when it applies
    is_sure: bool = True  # false if the 附則 gives the day, and does not say what is amended on it

    @property
    def evidence(self) -> str:
        if not self.is_sure:
            template = "附則によれば、{}に {} 施行の部分があります。それがここに及ぶかどうかは確認できません"
            return worded(template, self.law_num, self.day)
        template = "附則によれば、{}による改正（{} 施行）があります。改正後の本文は{store} にありません"
        return worded(template, self.law_num, self.day)


@dataclass(frozen=True)
class _UnheldStage:
    """A part of an amending act that comes into force after the law's current text."""

    amendment: UnheldAmendment
    provisions: list[ProvisionRange]  # of this law, as far as the 施行期日 lists them


def unheld_at(found: FoundStatute) -> list[UnheldAmendment]:
    """Those that name the 条 or 別表, or the cited part of it. The earliest first, and those with no day last."""
    if not found.provision or not key_of(found.provision):
        return []
    place = place_of(found.provision, found.address, found.position)
    stages = (
        stage.amendment
        for stage in _later_stages(current_text(found.edition))
        if any(Provisions(each).reach(*place) for each in stage.provisions)
    )
    return _unheld(found.edition, stages, rules_here(found, Effect.APPLIES))


def unheld_between(found: FoundStatute, first: date, last: date) -> list[UnheldAmendment]:
    """Of a provision, a division or a whole law, both days included. A 附則 does not tell of amendments to a 附則."""
    edition, current = found.edition, current_text(found.edition)
    if found.suppl_index or last <= current.revision.day:
        return []
    if found.provision and key_of(found.provision):
        amendments = unheld_at(found)
    else:
        is_inside = _reaches(found)
        stages = (
            replace(stage.amendment, is_sure=any(is_inside(Provisions(each)) for each in stage.provisions))
            for stage in _later_stages(current)
        )
        rules = (
            each
            for each in rules_of_law(edition)
            if _is_recent(year_of(each.act), current)
            and each.rule.effect is Effect.APPLIES
            and first <= each.enforced_on <= last
            and any(map(is_inside, each.rule.provisions))
        )
        amendments = _unheld(edition, sorted(stages, key=lambda each: not each.is_sure), rules)
    return [each for each in amendments if each.day and first <= each.day <= last]


def _reaches(found: FoundStatute) -> Callable[[Provisions], bool]:
    """Whether provisions of its law lie in it. An act's 原則 shows that it amends the law, and not where."""
    if not found.chain:
        return lambda _: True
    inside = found.edition.contents[found.chain[-1].start : found.chain[-1].end]
    places = [place_of(each, found.address, WHOLE) for each in inside]
    return lambda provisions: bool(provisions.named) and any(provisions.reach(*each) for each in places)


def _unheld(
    edition: Edition, stages: Iterable[UnheldAmendment], rules: Iterable[StoredRule]
) -> list[UnheldAmendment]:
    """One for each act and day that has no held text."""
    current = current_text(edition)
    amendments: dict[tuple[str, date | None], UnheldAmendment] = {}
    for stage in stages:
        amendments.setdefault((stage.act_key, stage.day), stage)
    for stored in rules:
        day = stored.rule.enforced_on
        if day and current.revision.day < day and (held := held_rule(edition, stored)):
            known = amendments.get((stored.act_key, day))
            if not known or not known.is_sure:
                known = UnheldAmendment(stored.act_key, held.law_num, held.cite, day)
            amendments[stored.act_key, day] = replace(known, rule=known.rule or stored.rule)
    held_texts = {(each.act_key, each.starts_on) for each in edition.timeline.held}
    lacking = (each for key, each in amendments.items() if key not in held_texts)
    return sorted(lacking, key=lambda each: each.day or date.max)


def _is_recent(year: int | None, current: Edition) -> bool:
    return (year or 0) + YEARS_TO_COMMENCE >= current.revision.day.year


def _later_stages(current: Edition) -> list[_UnheldStage]:
    def read() -> Iterator[_UnheldStage]:
        stages, locator = StageReader(current), Locator(current.reader, current.day)
        for index, act in enumerate(acts_of(current), start=1):
            if not _is_recent(act.year, current):
                continue
            days, later = stages.of_supplement(index)
            if act.key and days[0] and current.revision.day < days[0]:
                later = [*later, LaterStage("", days[0], [])]
            if not (later := [each for each in later if each.day or _may_be_waiting(current, act, days)]):
                continue
            opening = current.find("1", index) or current.find("1", index, ProvisionKind.BODY)
            law_num, cite = plain_law_number(act.law_num), locator.address_of(current, opening).cite
            for when, day, provisions in later:
                yield _UnheldStage(UnheldAmendment(act.key, law_num, cite, day, when), provisions)

    return _stages.get(current.reader, current.revision.id, lambda: list(read()))


def _may_be_waiting(current: Edition, act: Act, fixed_days: list[date | None]) -> bool:
    """Whether a stage with no fixed day is still to come.

    A revision of the act on some other day may be that stage, and so may one from before those that we list.
    """
    revisions = (each for each in current.timeline.revisions if each.act_key == act.key)
    has_come = any(not is_announced(each) and each.day not in fixed_days for each in revisions)
    promulgated, first_listed = act.promulgated_on or date.min, current.timeline.revisions[0].day
    return (
        not has_come and first_listed <= promulgated + _TO_COMMENCE and today() <= promulgated + _UNFIXED_FOR
    )
