"""The table of the 附則's rules: how a rule is kept, and the rules about one law."""

import json
import sqlite3
from collections.abc import Collection, Iterable
from datetime import date
from functools import lru_cache
from itertools import starmap
from typing import Any

from legal import numbering
from legal.address import ANY_LAW, StatuteAddress
from legal.history.provision_lists import ProvisionRange
from legal.history.transitional import Case, Effect, Provisions, TransitionalRule
from legal.history.triggers import Trigger, TriggerKind
from legal.text.dates import law_number_key
from store.clock import as_date
from store.reader import LISTED, Reader

GENERAL = " * "  # in `named`: the whole law, or a division
_APPENDIX = " 別表 "
_OF_TITLES = "transitional_rules.title IN (SELECT value FROM json_each(?1))"


def article_key(act: str, num: str) -> str:
    """A 条 of an act's 附則, the same in every law that prints it."""
    return f"{law_number_key(act)}/{num}"


def names_in(rule: TransitionalRule) -> str:
    """Words to find it by, with a space on each side. A range of 条 has `42~` for 第42条 and its branches."""
    names = set()
    for each in rule.provisions:
        first, last = each.named or (None, None)
        if not (first and last) or first.division:
            names.add(GENERAL)
        if not (first and last):
            continue
        if first.appendix or last.appendix:
            names.add(_APPENDIX)
        low, high = numbering.sort_key(first.article), numbering.sort_key(last.article)
        if low and first.article == last.article:
            names.add(f" {first.article} ")
        elif low and high:
            names.update(f" {number}~ " for number in range(low[0], high[0] + 1))
    return "".join(sorted(names))


def names_for(key: str) -> list[str]:
    """A rule that names that 条 or 別表 has one of these in `names_in`."""
    if key.startswith("別表"):
        return [_APPENDIX]
    return [f" {key} ", *(f" {number}~ " for number in numbering.sort_key(key)[:1])]


def articles_with(reader: Reader, titles: Iterable[str], names: Collection[str]) -> list[str]:
    """The `article_key` of each 条 of a 附則 that has a rule with any of the names. Only the index is read."""
    has_one = " OR ".join("instr(named, ?)" for _ in names)
    query = f"SELECT DISTINCT article FROM transitional_rules WHERE {_OF_TITLES} AND ({has_one})"
    return reader.values(query, json.dumps(list(titles)), *names)


def rule_rows_about(
    reader: Reader, titles: Iterable[str], law_type: str, articles: Collection[str] | None = None
) -> list[sqlite3.Row]:
    """In every print of those 条 of the 附則, or of all.

    An order's 附則 speaks of the Act's new 条, but cannot say from when they apply. Hence `law_type`.
    """
    parameters = [json.dumps(list(titles)), law_type]
    table, condition = "transitional_rules", ""
    if articles is not None:
        table, condition = f"{table} INDEXED BY ix_transitional_rules_article", f"AND article IN {LISTED}"
        parameters.append(json.dumps(list(articles)))
    return reader.rows(
        f"SELECT source, ordinal, act, article, named, rule, since, until, law, kind, num FROM {table}"
        " CROSS JOIN provisions ON provisions.id = source CROSS JOIN laws ON laws.id = law"
        f" WHERE {_OF_TITLES} AND law_type = ?2 {condition} ORDER BY source, since, ordinal",
        *parameters,
    )


def compact_json(fields: object) -> str:
    return json.dumps(fields, default=date.isoformat, ensure_ascii=False, separators=(",", ":"))


def encoded(rule: TransitionalRule) -> str:
    provisions = [
        [
            range_ends(each.named) if each.named else None,
            *([*map(range_ends, part)] for part in (each.only, each.excepted)),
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
    return compact_json(fields)


@lru_cache(maxsize=8192)
def decoded(text: str) -> TransitionalRule:
    paragraph, effect, provisions, cases, exceptions, enforced_on, days, flags = json.loads(text)
    return TransitionalRule(
        paragraph,
        Effect(effect),
        tuple(
            Provisions(
                named and as_range(named),
                tuple(map(as_range, only)),
                tuple(map(as_range, excepted)),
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


def range_ends(provisions: ProvisionRange) -> list[str]:
    """One end if both are the same. An end is its numbers from the 条 to the division."""
    return [*dict.fromkeys("/".join(map(str, end[1:-1])).rstrip("/") for end in provisions)]


def as_range(ends: list[str]) -> ProvisionRange:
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
