"""The rules that the store holds about one law, whichever of its texts or of other laws prints them."""

from collections.abc import Collection
from datetime import date
from itertools import groupby
from typing import NamedTuple

from legal.history.transitional import TransitionalRule
from legal.law_tree import ProvisionKind
from legal.text.dates import law_number_key
from research.history.steps import current_text
from research.history.texts import acts_of, in_revision, short_label
from research.mirror import today
from research.periods.deriving import RuleReader
from store.caches import Cache
from store.editions import Edition, HeldProvision
from store.transitional_rules import (
    GENERAL,
    article_key,
    articles_with,
    decoded,
    encoded,
    names_for,
    rule_rows_about,
)

_of_law = Cache[list["StoredRule"]](64)
_naming = Cache[list["StoredRule"]](20_000)
_undated = Cache[dict[str, list["StoredRule"]]](64)
_general = Cache[list["StoredRule"]](64)


class StoredRule(NamedTuple):
    text: str  # the rule, encoded
    act: str  # the amending law's number, as its 附則 is headed
    printed_in: int  # the key of the law that prints it
    printed_on: date | None  # a day on which it does; None if only a revision with no day does
    source: int  # the key of the 附則's provision
    kind: ProvisionKind
    num: str
    ordinal: int  # among the rules of that provision

    @property
    def rule(self) -> TransitionalRule:
        """Decoded on need: a tax law has thousands, and few name any one 条."""
        return decoded(self.text)

    @property
    def act_key(self) -> str:
        return law_number_key(self.act)

    @property
    def enforced_on(self) -> date:
        """The last of all days, if the 附則 does not fix it."""
        return self.rule.enforced_on or date.max

    def commencing(self, day: date) -> "StoredRule":
        dated = self.rule.commencing(day)
        return self if dated is self.rule else self._replace(text=encoded(dated))

    def provision_in(self, printer: Edition) -> HeldProvision | None:
        acts, key = acts_of(printer), self.act_key
        namesakes = (each for each in printer.numbered(self.num, self.kind) if each.suppl_index)
        return next((each for each in namesakes if acts[each.suppl_index - 1].key == key), None)


def key_of(provision: HeldProvision) -> str | None:
    """A 条's canonical number or a 別表's title. None for anything else, which has no 経過措置."""
    if provision.suppl_index or provision.kind not in (ProvisionKind.ARTICLE, ProvisionKind.APPENDIX):
        return None
    return (
        provision.num.partition(":")[0] if provision.kind is ProvisionKind.ARTICLE else short_label(provision)
    )


def rules_of_law(edition: Edition) -> list[StoredRule]:
    """`edition` is any text of the law. A later act can amend a 附則, so each is taken as it now reads."""
    return _of_law.get(edition.reader, edition.law.id, lambda: _rules(edition))


def rules_in_article(edition: Edition, act: str, num: str) -> list[StoredRule]:
    """Those of one 条 of an act's 附則."""
    article = article_key(act, num)
    return [each for each in _rules(edition, {article}) if article_key(each.act, each.num) == article]


def _rules_with(edition: Edition, names: list[str]) -> list[StoredRule]:
    return _rules(edition, articles_with(edition.reader, _titles(edition), names), names)


def _titles(edition: Edition) -> set[str]:
    return {each.title for each in edition.timeline.revisions}


def _rules(
    edition: Edition, articles: Collection[str] | None = None, names: Collection[str] = ("",)
) -> list[StoredRule]:
    """Those with any of the names, in those 条 of the 附則 and in the texts with no day."""
    undated = _undated.get(edition.reader, edition.law.id, lambda: _of_undated_texts(edition))
    wanted = None if articles is None else {*articles, *undated}
    rows, now = (
        rule_rows_about(edition.reader, _titles(edition), edition.law.law_type, wanted),
        today().toordinal(),
    )
    prints = [list(each) for _, each in groupby(rows, key=lambda row: (row["source"], row["since"]))]
    # The law's own print before another's, and then the one nearest to today.
    prints.sort(
        key=lambda rows: (
            rows[0]["law"] != edition.law.id,
            max(rows[0]["since"] - now, now + 1 - rows[0]["until"], 0),
        )
    )
    chosen: dict[str, list[StoredRule]] = {}
    for printed in prints:
        first = printed[0]
        if first["article"] not in chosen:
            day = date.fromordinal(min(max(now, first["since"]), first["until"] - 1))
            place = first["law"], day, first["source"], ProvisionKind(first["kind"]), first["num"]
            chosen[first["article"]] = [
                StoredRule(row["rule"], row["act"], *place, row["ordinal"])
                for row in printed
                if any(map(row["named"].__contains__, names))
            ]
    for article, rules in undated.items():
        chosen.setdefault(article, rules)
    return [each for rules in chosen.values() for each in rules]


def _of_undated_texts(edition: Edition) -> dict[str, list[StoredRule]]:
    """By 附則 article. A text whose day is not fixed is in force on no day, so the crawl derives nothing from it."""
    by_article: dict[str, list[StoredRule]] = {}
    for revision in edition.timeline.revisions:
        if not (revision.is_placeholder and revision.has_text):
            continue
        text, known = in_revision(edition, revision), {each.key for each in acts_of(current_text(edition))}
        reading = RuleReader(text)
        for index, act in enumerate(acts_of(text), start=1):
            for provision in text.in_supplements(index, index) if act.key not in known else ():
                place = edition.law.id, None, provision.id, provision.kind, provision.num
                rules = reading.rules_of(provision, text.element(provision))
                if own := [
                    StoredRule(encoded(rule), act.law_num, *place, order)
                    for order, (title, rule) in enumerate(rules)
                    if title == text.title
                ]:
                    by_article.setdefault(article_key(act.law_num, provision.num), own)
    return by_article


def rules_naming(edition: Edition, key: str) -> list[StoredRule]:
    """Those that name a 条 or a 別表, or a part of it."""

    def find() -> list[StoredRule]:
        return [each for each in _rules_with(edition, names_for(key)) if each.rule.includes(key)]

    return _naming.get(edition.reader, (edition.law.id, key), find)


def general_rules(edition: Edition) -> list[StoredRule]:
    """Those about the whole law or its divisions, such as an act's 経過措置の原則."""

    def is_general(rule: TransitionalRule) -> bool:
        return any(not each.named or each.named.first.division for each in rule.provisions)

    return _general.get(
        edition.reader,
        edition.law.id,
        lambda: [each for each in _rules_with(edition, [GENERAL]) if is_general(each.rule)],
    )
