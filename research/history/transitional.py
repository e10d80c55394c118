"""The 附則 articles that say from when a change to a provision applies."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from legal.address import StatuteAddress
from legal.history.amended_names import is_other_subject
from legal.history.commencement import YEARS_TO_COMMENCE
from legal.history.timeline import Revision
from legal.history.transitional import WHOLE_LAW, Effect, TransitionalRule
from legal.law_tree import ProvisionKind
from legal.layout.blocks import BlockKind, Position
from legal.supplements import plain_law_number, year_of
from legal.text.messages import worded
from legal.text.numerals import to_kanji
from legal.text.sentences import without_asides
from research.history.calendars import Calendars
from research.history.steps import Step, current_text, is_announced
from research.history.texts import Act, acts_of, held_edition, wording
from research.locating import Locator
from research.periods.stored import StoredRule, general_rules, key_of, rules_in_article, rules_naming
from store.caches import Cache
from store.editions import Edition, HeldProvision
from store.laws import law_by_key

_in_gaps = Cache[list["Amendment"]](5000)


class Mention(NamedTuple):
    """A 附則 article, and those of its 項 that are about the provision."""

    edition: Edition  # of the law that prints it
    provision: HeldProvision
    subjects: list[tuple[str, TransitionalRule]]  # each with the number of its 項

    @property
    def act(self) -> Act:
        return acts_of(self.edition)[self.provision.suppl_index - 1]

    @property
    def law_num(self) -> str:
        return plain_law_number(self.act.law_num)

    @property
    def article(self) -> str:
        return self.provision.num if self.provision.kind is ProvisionKind.ARTICLE else ""

    @property
    def promulgated_on(self) -> date:
        return self.act.promulgated_on or date.min


@dataclass(frozen=True)
class TransitionalArticle:
    address: StatuteAddress
    law_num: str  # of the amending law
    caption: str
    text: str  # the 項 that are about the provision
    days: tuple[tuple[str, date], ...]  # 施行日 and its like, as far as the held text fixes them
    enforced_on: date | None  # of this 附則 article
    is_general: bool  # it is about all of the act's changes to the law
    is_other_subject: bool  # the number seems to have been another provision's at the time
    announced_for: date | None  # the day of the first text that prints it, if today's does not
    is_undated: bool  # only a text whose day is not fixed prints it, so no day reads it

    @property
    def remark(self) -> str:
        if self.is_other_subject:
            return "当時この条番号にあった別の規定についてのものの可能性があります"
        return "この改正法による改正全体についての原則です" if self.is_general else ""


@dataclass(frozen=True)
class Amendment:
    """An act's change to a law: a revision that e-Gov lists, or one that only a 附則 shows."""

    law_num: str | None  # as e-Gov spells it: 令和五年法律第三号
    title: str | None
    enforced_on: date | None
    supplement: StatuteAddress | None = None  # the act's 附則, or the article of it that shows the change
    revision: Revision | None = None
    suppl_index: int | None = None  # of the act's 附則 in the later of two compared texts

    @property
    def name(self) -> str:
        """令和5年法律第3号"""
        return plain_law_number(self.law_num or "")

    @property
    def evidence(self) -> str:
        return worded("附則によれば、{}（{} 施行）で改正されています", self.name, self.enforced_on)


def shown_amendment(
    edition: Edition, act: Act, day: date | None, supplement: StatuteAddress | None
) -> Amendment:
    """A 附則 gives no title, but a revision for another stage of the same act may."""
    stages = (each for each in edition.timeline.revisions if each.act_key == act.key)
    number = plain_law_number(act.law_num)
    in_kanji = re.sub("[0-9]+", lambda digits: to_kanji(int(digits[0])), number)
    return Amendment(in_kanji, next((each.amendment_law_title for each in stages), None), day, supplement)


def mentions_of(edition: Edition, key: str, general_of: frozenset[str] = frozenset()) -> list[Mention]:
    """Newest first. An act in `general_of` that never names the provision gives its rule for the whole law instead."""
    mentions = _mentions(edition, rules_naming(edition, key))
    silent = general_of - {each.act.key for each in mentions}
    general = [
        each for each in general_rules(edition) if each.act_key in silent and each.rule.includes(WHOLE_LAW)
    ]
    return sorted(mentions + _mentions(edition, general), key=lambda each: each.promulgated_on, reverse=True)


def own_mentions(edition: Edition, key: str, enforced_after: date = date.min) -> list[Mention]:
    """In the law's own 附則, the last first, leaving out acts too old to have come into force after that day."""
    recent = [
        each
        for each in rules_naming(edition, key)
        if each.printed_in == edition.law.id
        and (year_of(each.act) or 0) + YEARS_TO_COMMENCE >= enforced_after.year
    ]
    return sorted(_mentions(edition, recent), key=lambda each: -each.provision.suppl_index)


def _mentions(edition: Edition, rules: list[StoredRule]) -> list[Mention]:
    """Of those that this text of the law prints, or that another law did on its day."""
    mentions: dict[tuple[str, str], Mention] = {}
    for stored in rules:
        is_own = stored.printed_in == edition.law.id
        reader = edition.reader
        printer = (
            edition if is_own else held_edition(reader, law_by_key(reader, stored.printed_in), edition.day)
        )
        if printer and (provision := stored.provision_in(printer)):
            mention = mentions.setdefault((stored.act_key, stored.num), Mention(printer, provision, []))
            mention.subjects.append((stored.rule.paragraph, stored.rule))
    return list(mentions.values())


def _changed_on(mention: Mention, key: str, paragraph: str, *, any_effect: bool = False) -> date | None:
    """When the act changed that 条 or 項, if the mention says from when its new wording applies."""
    for _, rule in mention.subjects:
        if (any_effect or rule.effect is Effect.APPLIES) and rule.may_include(key, paragraph):
            return rule.enforced_on
    return None


def amendments_after(
    edition: Edition, provision: HeldProvision, paragraph: str, day: date
) -> Iterator[tuple[Mention, date]]:
    """The acts that the law's own 附則 show to have changed it between that day and the edition's, the last first."""
    if key := key_of(provision):
        for mention in own_mentions(edition, key, day):
            if (changed_on := _changed_on(mention, key, paragraph)) and day < changed_on <= edition.day:
                yield mention, changed_on


def amendments_in_gap(
    step: Step, provision: HeldProvision, paragraph: str, *, any_effect: bool = False
) -> list[Amendment]:
    """The acts that the 附則 show to have changed it in the step's gap or on the day that ends it, the last first.

    With `any_effect`, also those that only may have: a 読替え of 新法第五条 does not prove that 第五条 is new.
    """
    key, gap = key_of(provision), step.gap
    if not key or not gap or not (since := gap.since):
        return []

    def find() -> list[Amendment]:
        edition = step.after if is_announced(step.revision) else current_text(step.after)
        locator = Locator(edition.reader, edition.day)
        found: dict[tuple[date, str], Amendment] = {}
        for mention in mentions_of(edition, key):
            day = _changed_on(mention, key, paragraph, any_effect=any_effect)
            if day and since <= day <= step.day:
                address = locator.address_of(mention.edition, mention.provision)
                found.setdefault((day, mention.act.key), shown_amendment(edition, mention.act, day, address))
        return sorted(found.values(), key=lambda each: each.enforced_on or date.min, reverse=True)

    return _in_gaps.get(step.after.reader, (step.key, key, paragraph, any_effect), find)


def described(mention: Mention, key: str, own_caption: str, locator: Locator) -> TransitionalArticle:
    """`key` and `own_caption` are those of the provision that it is about."""
    edition, provision = mention.edition, mention.provision
    paragraphs = list(dict.fromkeys(paragraph for paragraph, _ in mention.subjects))
    lines = [line for line in wording(edition.reader, provision) if line.position.paragraph in paragraphs]
    sentences = [line for line in lines if line.kind in (BlockKind.PARAGRAPH, BlockKind.ITEM)]
    calendars = Calendars(edition)
    days = {
        (without_asides(line.text[named.start : named.end]), named.day): None
        for line in sentences
        for named in calendars.days_in(provision, line)
        if not (
            named.is_literal or named.is_year or line.text.startswith(("同日", "同年", "同月"), named.start)
        )
    }
    position = Position(paragraphs[0]) if not mention.article else None
    caption = provision.caption or next((line.text for line in lines if line.kind is BlockKind.HEADING), "")
    text = "\n".join(line.printed for line in sentences)
    articles = {
        end.article
        for stored in rules_in_article(edition, mention.act.law_num, provision.num)
        for each in stored.rule.ranges
        for end in each
    }
    is_alone = len(articles - {""}) == 1
    return TransitionalArticle(
        address=locator.address_of(edition, provision, position),
        law_num=mention.law_num,
        caption=caption,
        text=text,
        days=tuple(days),
        enforced_on=mention.subjects[0][1].enforced_on,
        announced_for=edition.revision.starts_on if is_announced(edition.revision) else None,
        is_undated=edition.revision.is_placeholder,
        is_general=all(subject.includes(WHOLE_LAW) for _, subject in mention.subjects),
        is_other_subject=is_other_subject(own_caption, key, caption if is_alone else "", text),
    )
