"""The table of the 附則's rules: how a rule is kept, and the rules about one law."""

import json
import sqlite3
from collections.abc import Iterable
from datetime import date
from functools import lru_cache
from itertools import starmap
from typing import Any

from legal.address import ANY_LAW, StatuteAddress
from legal.history.provision_lists import ProvisionRange
from legal.history.transitional import Case, Effect, Provisions, TransitionalRule
from legal.history.triggers import Trigger, TriggerKind
from store.clock import as_date
from store.reader import LISTED, Reader


def rule_rows_about(reader: Reader, titles: Iterable[str], law_type: str) -> list[sqlite3.Row]:
    """An order's 附則 speaks of the Act's new 条, but cannot say from when they apply. Hence `law_type`."""
    return reader.rows(
        "SELECT source, act, rule, since, until, law, kind, num FROM transitional_rules"
        " JOIN provisions ON provisions.id = source JOIN laws ON laws.id = law"
        f" WHERE transitional_rules.title IN {LISTED} AND law_type = ?"
        " ORDER BY source, since, ordinal",
        json.dumps(list(titles)),
        law_type,
    )


def encoded(rule: TransitionalRule) -> str:
    provisions = [
        [
            _range(each.named) if each.named else None,
            *([*map(_range, part)] for part in (each.only, each.excepted)),
            each.is_partial,
        ]
        for each in rule.provisions
    ]
    cases, exceptions = (
        [[[each.kind, each.first, each.last, each.subject] for each in case] for case in listed]
        for listed in (rule.cases, rule.exceptions)
    )
    flags = [rule.rewords, rule.is_conditional, rule.prevails]
    fields = [rule.paragraph, rule.effect, provisions, cases, exceptions, rule.enforced_on, rule.days, flags]
    return json.dumps(fields, default=date.isoformat, ensure_ascii=False, separators=(",", ":"))


def decoded(text: str) -> TransitionalRule:
    paragraph, effect, provisions, cases, exceptions, enforced_on, days, flags = json.loads(text)
    return TransitionalRule(
        paragraph,
        Effect(effect),
        tuple(
            Provisions(
                named and _as_range(named),
                tuple(map(_as_range, only)),
                tuple(map(_as_range, excepted)),
                partial,
            )
            for named, only, excepted, partial in provisions
        ),
        tuple(map(_as_case, cases)),
        tuple(map(_as_case, exceptions)),
        as_date(enforced_on),
        tuple((end, date.fromisoformat(day)) for end, day in days),
        *flags,
    )


def articles_named(text: str) -> set[str]:
    """The 条 that an encoded rule names. The empty string stands for anything else: a range of 条, a 別表, the law."""
    articles = set()
    for named, *_ in json.loads(text)[2]:
        first, last = (named[0].partition("/")[0], named[-1].partition("/")[0]) if named else ("", "")
        articles.add(first if first == last else "")
    return articles


def _range(provisions: ProvisionRange) -> list[str]:
    """One end if both are the same. An end is its numbers from the 条 to the division."""
    return [*dict.fromkeys("/".join(map(str, end[1:-1])).rstrip("/") for end in provisions)]


def _as_range(ends: list[str]) -> ProvisionRange:
    return ProvisionRange(_as_end(ends[0]), _as_end(ends[-1]))


@lru_cache(maxsize=8192)  # a law's thousands of rules name the same 条 and the same days again and again
def _as_end(end: str) -> StatuteAddress:
    numbers: list[Any] = end.split("/")
    return StatuteAddress(ANY_LAW, *numbers)


def _as_case(triggers: list[list[str]]) -> Case:
    return tuple(starmap(_as_trigger, triggers))


@lru_cache(maxsize=8192)
def _as_trigger(kind: str, first: str | None, last: str | None, subject: str) -> Trigger:
    return Trigger(TriggerKind(kind), as_date(first), as_date(last), subject)
