"""The 附則 articles that say from when a change to a provision applies."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import lru_cache

from legal import numbering
from legal.address import StatuteAddress
from legal.history.commencement import YEARS_TO_COMMENCE
from legal.history.timeline import Revision
from legal.history.transitional import (
    MARKERS,
    WHOLE_LAW,
    Effect,
    Subject,
    defined_names,
    is_other_subject,
    stands_for,
    subjects_of,
)
from legal.law_tree import ProvisionKind, parse_xml, text_of
from legal.layout.blocks import BlockKind, Position
from legal.supplements import plain_law_number
from legal.text.dates import find_era_date, law_number_key
from legal.text.messages import worded
from legal.text.numerals import to_kanji
from legal.text.patterns import KANJI_NUMBER
from legal.text.sentences import without_asides
from legal.units import unit_number, units
from research.history.calendars import Calendars, PlainProvision, plain_supplement, plain_supplements
from research.history.steps import Step, current_text, is_announced
from research.history.texts import Act, acts_of, held_edition, short_label, wording
from research.locating import Locator
from store.amendments import MatchingProvision, provision_text, provisions_saying
from store.caches import Cache
from store.editions import Edition, HeldProvision
from store.laws import law_by_key
from store.reader import Reader
from store.search.plain_text import searchable_text

_names = Cache[dict[str, str]](4000)
_elsewhere = Cache[list[tuple[MatchingProvision, str]]](64)
_in_gaps = Cache[list["Amendment"]](5000)
_subjects = Cache[list[tuple[str, Subject]]](20_000)


@dataclass(frozen=True)
class Mention:
    """A 附則 article, and those of its 項 that are about the provision."""

    edition: Edition  # of the law that prints it
    provision: HeldProvision
    subjects: list[tuple[str, Subject]]  # each with the number of its 項

    @property
    def act(self) -> Act:
        return acts_of(self.edition)[self.provision.suppl_index - 1]

    @property
    def law_num(self) -> str:
        return plain_law_number(self.act.law_num) or self.act.law_num

    @property
    def article(self) -> str:
        return self.provision.num if self.provision.kind is ProvisionKind.ARTICLE else ""

    @property
    def promulgated_on(self) -> date:
        return find_era_date(self.act.law_num) or date.min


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
        return plain_law_number(self.law_num or "") or self.law_num or ""

    @property
    def evidence(self) -> str:
        return worded("附則によれば、{}（{} 施行）で改正されています", self.name, self.enforced_on)


def shown_amendment(
    edition: Edition, act: Act, day: date | None, supplement: StatuteAddress | None
) -> Amendment:
    """A 附則 gives no title, but a revision for another stage of the same act may."""
    stages = (
        each for each in edition.timeline.revisions if law_number_key(each.amendment_law_num or "") == act.key
    )
    number = plain_law_number(act.law_num) or act.law_num
    in_kanji = re.sub("[0-9]+", lambda digits: to_kanji(int(digits[0])), number)
    return Amendment(in_kanji, next((each.amendment_law_title for each in stages), None), day, supplement)


def key_of(provision: HeldProvision) -> str | None:
    """A 条's canonical number or a 別表's title. None for anything else, which has no 経過措置."""
    if provision.suppl_index or provision.kind not in (ProvisionKind.ARTICLE, ProvisionKind.APPENDIX):
        return None
    return (
        provision.num.partition(":")[0] if provision.kind is ProvisionKind.ARTICLE else short_label(provision)
    )


def mentions_of(edition: Edition, key: str, general_of: frozenset[str] = frozenset()) -> list[Mention]:
    """Newest first. An act in `general_of` that never names the provision gives its rule for the whole law instead."""
    own = list(own_mentions(edition, key))
    printed = {(each.act.key, each.provision.num) for each in own}
    elsewhere = {(each.act.key, each.provision.num): each for each in _mentions_elsewhere(edition, key)}
    mentions = own + [each for name, each in elsewhere.items() if name not in printed]
    silent = general_of - {each.act.key for each in mentions}
    for index, act in enumerate(acts_of(edition), start=1):
        if act.key in silent:
            general = (each.provision for each in plain_supplement(edition, index) if _has_effect(each))
            mentions += filter(None, (_mention(edition, each, WHOLE_LAW, edition) for each in general))
    return sorted(mentions, key=lambda each: each.promulgated_on, reverse=True)


def own_mentions(edition: Edition, key: str, enforced_after: date = date.min) -> Iterator[Mention]:
    """In the law's own 附則, the last first, leaving out acts too old to have come into force after that day."""
    recent = {
        index
        for index, act in enumerate(acts_of(edition), start=1)
        if act.year and act.year + YEARS_TO_COMMENCE >= enforced_after.year
    }
    if not recent:
        return
    naming = [
        each.provision
        for each in plain_supplements(edition, min(recent), max(recent))
        if _may_name(each, key)
    ]
    for provision in sorted(naming, key=lambda each: -each.suppl_index):
        if provision.suppl_index in recent and (mention := _mention(edition, provision, key, edition)):
            yield mention


@lru_cache(maxsize=256)
def _naming(key: str) -> re.Pattern[str]:
    """Screens texts for 第五条, but neither 第五条の二 nor 附則第五条."""
    label = re.escape(numbering.kanji_label(key) if key[:1].isdecimal() else key)
    return re.compile(f"{label}(?<!附則{label})(?!の?{KANJI_NUMBER})")


def _has_effect(plain: PlainProvision) -> bool:
    return any(marker in plain.text for marker in MARKERS)


def _may_name(plain: PlainProvision, key: str) -> bool:
    if _naming(key).search(plain.text):
        return _has_effect(plain)
    return bool(plain.ranges) and key[:1].isdecimal() and any(each.includes(key) for each in plain.ranges)


def _printed_elsewhere(edition: Edition) -> list[tuple[MatchingProvision, str]]:
    """Other laws' 附則 articles that speak of this law's new or old text, each with its bare words."""
    reader, title = edition.reader, edition.title

    def search() -> list[tuple[MatchingProvision, str]]:
        names = [f"新{title}", f"旧{title}", f"後の{title}"]
        matches = provisions_saying(reader, names, day=edition.day, except_in=edition.law.id)
        others = (each for each in matches if each.is_supplementary)
        return [(each, searchable_text(provision_text(reader, each.provision)[1])) for each in others]

    return _elsewhere.get(reader, (edition.law.id, edition.day), search)


def _mentions_elsewhere(edition: Edition, key: str) -> Iterator[Mention]:
    reader = edition.reader
    editions: dict[int, Edition | None] = {}
    for match in (match for match, text in _printed_elsewhere(edition) if _naming(key).search(text)):
        if not any(subject.includes(key) for _, subject in _subjects_in(reader, match.provision)):
            continue
        if match.law not in editions:
            editions[match.law] = held_edition(reader, law_by_key(reader, match.law), edition.day)
        # An order's 附則 speaks of the Act's new 条, but cannot say from when they apply.
        if (printer := editions[match.law]) and printer.law.law_type == edition.law.law_type:
            held = (each for each in printer.numbered(match.num, match.kind) if each.id == match.provision)
            yield from filter(None, (_mention(printer, each, key, edition) for each in held))


def _subjects_in(reader: Reader, provision: int) -> list[tuple[str, Subject]]:
    def read() -> list[tuple[str, Subject]]:
        paragraphs = units(parse_xml(provision_text(reader, provision)[1]), "Paragraph")
        return [
            (unit_number(paragraph, place), subject)
            for place, paragraph in enumerate(paragraphs, start=1)
            for subject in subjects_of(text_of(paragraph.find("ParagraphSentence")))
        ]

    return _subjects.get(reader, provision, read)


def _mention(printer: Edition, provision: HeldProvision, key: str, amended: Edition) -> Mention | None:
    reader, index = printer.reader, provision.suppl_index

    def names() -> dict[str, str]:
        return defined_names(each.text for each in plain_supplement(printer, index))

    def is_ours(subject: Subject) -> bool:
        defined = _names.get(reader, (printer.revision.id, index), names)
        titles = {each.title for each in amended.timeline.revisions}
        is_own_print = printer.law == amended.law
        return any(
            stands_for(subject.name, title, defined, is_printed_in_it=is_own_print) for title in titles
        )

    subjects = [
        pair for pair in _subjects_in(reader, provision.id) if pair[1].includes(key) and is_ours(pair[1])
    ]
    return Mention(printer, provision, subjects) if subjects else None


def _enforced_on(mention: Mention, paragraph: str) -> date | None:
    """Of that 項 of the 附則 article."""
    calendar = Calendars(mention.edition).of_supplement(mention.provision.suppl_index)
    return (
        calendar.commencement_of(mention.article, paragraph) if mention.article else calendar.commencement()
    )


def _changed_on(mention: Mention, key: str, paragraph: str) -> date | None:
    """When the act changed that 条 or 項, if the mention says from when its new wording applies."""
    for number, subject in mention.subjects:
        if subject.effect is Effect.APPLIES and subject.may_include(key, paragraph):
            return _enforced_on(mention, number)
    return None


def amendments_after(
    edition: Edition, provision: HeldProvision, paragraph: str, day: date
) -> Iterator[tuple[Mention, date]]:
    """The acts that the law's own 附則 show to have changed it between that day and the edition's, the last first."""
    if key := key_of(provision):
        for mention in own_mentions(edition, key, day):
            if (changed_on := _changed_on(mention, key, paragraph)) and day < changed_on <= edition.day:
                yield mention, changed_on


def amendments_in_gap(step: Step, provision: HeldProvision, paragraph: str) -> list[Amendment]:
    """The acts that the 附則 show to have changed it in the step's gap or on the day that ends it, the last first."""
    key, gap = key_of(provision), step.gap
    if not key or not gap or not (since := gap.since):
        return []

    def find() -> list[Amendment]:
        edition = step.after if is_announced(step.revision) else current_text(step.after)
        locator = Locator(edition.reader, edition.day)
        found: dict[tuple[date, str], Amendment] = {}
        for mention in mentions_of(edition, key):
            day = _changed_on(mention, key, paragraph)
            if day and since <= day <= step.day:
                address = locator.address_of(mention.edition, mention.provision)
                found.setdefault((day, mention.act.key), shown_amendment(edition, mention.act, day, address))
        return sorted(found.values(), key=lambda each: each.enforced_on or date.min, reverse=True)

    return _in_gaps.get(step.after.reader, (step.key, key, paragraph), find)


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
        for _, subject in _subjects_in(edition.reader, provision.id)
        for each in subject.ranges
        for end in each
    }
    is_alone = len(articles - {""}) == 1
    return TransitionalArticle(
        address=locator.address_of(edition, provision, position),
        law_num=mention.law_num,
        caption=caption,
        text=text,
        days=tuple(days),
        enforced_on=_enforced_on(mention, paragraphs[0]),
        announced_for=edition.revision.starts_on if is_announced(edition.revision) else None,
        is_general=all(subject.includes(WHOLE_LAW) for _, subject in mention.subjects),
        is_other_subject=is_other_subject(own_caption, key, caption if is_alone else "", text),
    )
