"""Notices that a 附則 has a text read otherwise, or sets it aside, for a period or for one that is still running."""

from collections.abc import Iterator
from datetime import date, timedelta

from legal.history.transitional import Effect, Reach, TransitionalRule
from legal.history.triggers import TriggerKind
from legal.history.wording import position_label
from legal.layout.blocks import Position
from legal.text.figures import figures_in
from legal.text.messages import clipped, some_of
from legal.text.periods import Period, PeriodKind
from legal.text.sentences import without_asides
from research.addresses import FoundStatute
from research.errors import Refusal
from research.history.steps import oldest_text
from research.mirror import Mirror
from research.periods.changes import changes_of
from research.periods.rules import HeldRule, held_rule, place_of, stored_rules_for
from research.periods.stored import StoredRule
from research.provenance import Notice, NoticeKind
from research.reading.texts import text_of_found
from research.tracing import rewriting
from research.tracing.rewriting import Substitution
from store.caches import Cache

_MOST_OF_A_SORT = 2
_LONGEST_EFFECT = 120
# A rule for cases from before a day has no last day. After this long, few such cases are left.
_OLD_CASES_LAST = timedelta(days=5 * 366)
_substitutions = Cache[list[Substitution]](5000)


def transitional(mirror: Mirror, found: FoundStatute, day: date, period: Period | None) -> list[Notice]:
    """Of those that change no figure, only the newest few."""
    rules = (each for each in interim_rules(found) if _may_hold(each, day, period))
    reworded = list(filter(None, (_reworded(mirror, found, each) for each in rules)))
    figures = [each for each in reworded if each.changes_figure]
    others = [each for each in reworded if not each.changes_figure]
    # With a period, the text is already the one that governs it, and `governs` gives the reasons.
    later = [] if period else list(_not_yet_for_all(found, day))
    return [*figures, *others[:_MOST_OF_A_SORT], *later[:_MOST_OF_A_SORT]]


def rules_here(found: FoundStatute, effect: Effect) -> list[StoredRule]:
    """Those that name it or a part of it, the newest first."""
    if not found.provision:
        return []
    place = place_of(found.provision, found.address, found.position)
    rules = (
        each
        for each in stored_rules_for(found)
        if each.rule.effect is effect and each.rule.reach(*place) is Reach.PROVISION
    )
    return sorted(rules, key=lambda each: each.rule.enforced_on or date.max, reverse=True)


def interim_rules(found: FoundStatute) -> list[HeldRule]:
    """The rules that have it read otherwise for a time."""
    dated = (each for each in rules_here(found, Effect.MEANWHILE) if each.rule.label)
    return list(filter(None, (held_rule(found.edition, each) for each in dated)))


def _running(rule: TransitionalRule, day: date) -> Period:
    """The oldest period, of the kind that the rule speaks of, that is still running."""
    kinds = {each.kind for each in rule.cases[0]}
    if kinds == {TriggerKind.EVENT}:
        return Period(date(day.year, 1, 1), day, PeriodKind.CALENDAR_YEAR)
    return (
        Period.calendar_year(day.year)
        if TriggerKind.CALENDAR_YEAR in kinds
        else Period.year_ending(day.year, day.month)
    )


def _is_bounded(rule: TransitionalRule) -> bool:
    return any(each.first and each.last for each in rule.cases[0])


def _may_hold(held: HeldRule, day: date, period: Period | None) -> bool:
    rule = held.rule
    asked = period or _running(rule, day)
    if not _is_bounded(rule) and (rule.enforced_on or asked.first) + _OLD_CASES_LAST < asked.first:
        return False
    is_ahead = not period and (rule.enforced_on or day) <= day and day < (rule.cases[0][0].first or day)
    return is_ahead or rule.covers(asked) is not False


def _reworded(mirror: Mirror, found: FoundStatute, held: HeldRule) -> Notice | None:
    """None if the words that it replaces are not in this part, or if it only fits old cases into the new text."""
    rule, trigger = held.rule, held.rule.trigger
    made = _made_by(mirror, found, held) if rule.rewords else []
    if not made and (rule.rewords or not _is_bounded(rule)):
        return None
    cases = f"{rule.label}{'のうち一定の場合' if rule.is_conditional else ''}"
    effect = f"{listed(made)}と読み替えます" if made else f"「{effect_of(held)}」とされています"
    return Notice(
        NoticeKind.TRANSITIONAL,
        f"{held.cite}により、{cases}については、{effect}",
        held.cite,
        trigger.last if trigger else None,
        rewrites=bool(made),
        changes_figure=any(map(changes_figure, made)),
    )


def _made_by(mirror: Mirror, found: FoundStatute, held: HeldRule) -> list[Substitution]:
    def place() -> list[Substitution]:
        assert found.provision
        blocks = text_of_found(mirror, found)[1]
        try:
            return rewriting.by_supplement(mirror, found, blocks, held.address, held.printed_on).applied
        except Refusal:  # it is printed only in a text whose day is not fixed
            return []

    return _substitutions.get(mirror.store, (found.edition.revision.id, found.address, held.address), place)


def changes_figure(made: Substitution) -> bool:
    old, new = (
        {(each.unit, each.value) for each in figures_in(words or "")} for words in (made.old, made.new)
    )
    return bool(old) and old != new


def listed(made: list[Substitution]) -> str:
    """「七年」を「三年」. Figures come first."""
    pairs = list(
        dict.fromkeys((each.old, each.new or "") for each in sorted(made, key=changes_figure, reverse=True))
    )
    shown = pairs[: max(_MOST_OF_A_SORT, len({each.old for each in made if changes_figure(each)}))]
    words = "、".join(f"「{clipped(old, 30)}」を「{clipped(new, 60)}」" for old, new in shown)
    return words + ("など" if len(pairs) > len(shown) else "")


def effect_of(held: HeldRule) -> str:
    """What it says of the cases that it picks out."""
    sentence = without_asides(held.sentence)
    return clipped(sentence.partition("については、")[2] or sentence, _LONGEST_EFFECT).removesuffix("。")


def _not_yet_for_all(found: FoundStatute, day: date) -> Iterator[Notice]:
    """The amendments in this text that do not reach some period which is still running."""
    edition, seen = found.edition, set()
    oldest = oldest_text(edition).revision.day
    # Held texts show which of the acts that name the 条 changed this part. Before them, only the 附則 speak.
    shown = [each for change in reversed(changes_of(found)) if change.day <= day for each in change.rules]
    rules = shown + [
        each for each in rules_here(found, Effect.APPLIES) if (each.rule.enforced_on or day) <= oldest
    ]
    for stored in rules:
        rule = stored.rule
        if rule.effect is not Effect.APPLIES or not rule.label or rule.label in seen:
            continue
        first = max(each.first or date.min for each in rule.cases[0])
        is_in_text = (rule.enforced_on or first) <= edition.revision.day
        if not is_in_text or first + _OLD_CASES_LAST < day:
            continue
        running = _running(rule, day)
        if any(each.covers(running) is not True for each in rule.cases[0]) and (
            held := held_rule(edition, stored)
        ):
            seen.add(rule.label)
            message = (
                f"{held.law_num}による改正後の文言{_parts(found, rule)}は、{rule.label}について適用されます。"
                "それより前のものは、改正前のとおりです"
            )
            yield Notice(NoticeKind.TRANSITIONAL, message, held.cite, first)


def _parts(found: FoundStatute, rule: TransitionalRule) -> str:
    """（第2項）, if a whole 条 was asked for and the rule names only some of it."""
    own = [each for each in rule.ranges if each.includes(found.address.article)]
    if (
        found.position.paragraph
        or not own
        or not all(each.first == each.last and each.first.paragraph for each in own)
    ):
        return ""
    return (
        f"（{some_of(list(dict.fromkeys(position_label(Position(each.first.paragraph)) for each in own)))}）"
    )
