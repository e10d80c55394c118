"""The derivation of the table of rules, which a crawl runs on each provision of an amending law's 附則."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from functools import cache
from typing import TYPE_CHECKING

from legal.history.amended_names import defined_names, is_plain_title, title_meant
from legal.history.rule_sentences import may_hold_rules, rules_in
from legal.history.transitional import TransitionalRule
from legal.history.wording import wording_of
from legal.law_tree import Element, ProvisionKind
from legal.layout.blocks import BlockKind, blocks_of
from research.history.calendars import Calendars, plain_supplement
from store.editions import Edition, HeldProvision
from store.transitional_rules import article_key, encoded, names_in

if TYPE_CHECKING:  # a reader must not load the code that writes
    from store.ingest.derived_rows import DerivedRow, ParsedProvision


def rule_rows(provision: "ParsedProvision") -> "list[DerivedRow]":
    if not provision.amending_act or not may_hold_rules(provision.text):
        return []
    rules = provision.for_edition(RuleReader).rules_of(provision.held, provision.element)
    act, article = provision.amending_act, article_key(provision.amending_act, provision.held.num)
    return [
        (title, order, act, article, names_in(rule), encoded(rule))
        for order, (title, rule) in enumerate(rules)
    ]


class RuleReader:
    """Reads the 附則 of one text, and the days and names of each of them only once."""

    def __init__(self, edition: Edition) -> None:
        self._edition, self._calendars = edition, Calendars(edition)
        self._names = cache(self._defined_names)

    def _defined_names(self, index: int) -> dict[str, str]:
        return defined_names(each.text for each in plain_supplement(self._edition, index))

    def rules_of(self, provision: HeldProvision, element: Element) -> Iterator[tuple[str, TransitionalRule]]:
        """Each with the title of the law that it is about."""
        title, index = self._edition.title, provision.suppl_index
        for line in wording_of(blocks_of(element, left_out=set(element.iter("Item", "TableStruct")))):
            if line.kind is not BlockKind.PARAGRAPH or not may_hold_rules(line.text):
                continue
            paragraph = line.position.paragraph
            for name, rule in rules_in(line.text, paragraph, self._calendars.days_in(provision, line)):
                if is_plain_title(name) and name != title:
                    continue  # it only uses that law
                day = self._enforced_on(provision, paragraph)
                yield title_meant(name, title, self._names(index)), replace(rule, enforced_on=day)

    def _enforced_on(self, provision: HeldProvision, paragraph: str) -> date | None:
        calendar = self._calendars.of_supplement(provision.suppl_index)
        is_article = provision.kind is ProvisionKind.ARTICLE
        return calendar.commencement_of(provision.num, paragraph) if is_article else calendar.commencement()
