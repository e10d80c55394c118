"""The rules of the 附則 that bear on one provision, each with its place and its words."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from legal.address import StatuteAddress
from legal.history.timeline import UNKNOWN_DATE
from legal.history.transitional import Reach, TransitionalRule
from legal.law_tree import ProvisionKind
from legal.layout.blocks import Position
from legal.supplements import plain_law_number
from legal.text.dates import era_date
from legal.tracing.address_ranges import Path, path_under
from research.addresses import Found, FoundStatute
from research.history.paragraphs import paragraph_sentences
from research.history.texts import held_edition, in_revision
from research.locating import Locator
from research.mirror import Mirror, today
from research.periods.stored import StoredRule, general_rules, key_of, rules_naming
from store.caches import Cache
from store.editions import Edition, HeldProvision
from store.laws import law_by_key

_of_articles = Cache[list[StoredRule]](5000)
_of_parts = Cache[list[tuple[StoredRule, Reach]]](5000)
_held = Cache["HeldRule | None"](20_000)


class HeldRule(NamedTuple):
    rule: TransitionalRule
    address: StatuteAddress  # of its 項 of the 附則
    law_num: str  # of the amending law: 令和7年法律第13号
    act_key: str  # the same, as law_number_key spells it
    sentence: str  # its 項, whole
    printed_on: date | None  # a day on which `address` can be read

    @property
    def cite(self) -> str:
        return self.address.cite

    @property
    def enforced_on(self) -> date | None:
        return self.rule.enforced_on

    @property
    def text(self) -> str:
        """With its date after each 施行日 and its like."""
        text = self.sentence
        for end, day in sorted(self.rule.days, reverse=True):
            if day != UNKNOWN_DATE:
                text = f"{text[:end]}［{era_date(day)}］{text[end:]}"
        return text


def place_of(
    provision: HeldProvision, address: StatuteAddress, position: Position
) -> tuple[StatuteAddress, Path]:
    """A part of a provision as a rule names it, and the divisions above it."""
    key = key_of(provision) or ""
    if provision.kind is ProvisionKind.APPENDIX:
        return StatuteAddress(address.law, appendix=key), ()
    paragraph, item, subitem = (each.partition(":")[0] for each in position)
    return StatuteAddress(address.law, key, paragraph, item, subitem), path_under(provision.headings)


def stored_rules_for(found: FoundStatute) -> list[StoredRule]:
    """Those that name its 条 or 別表 in any part, and those about a division or the whole law that holds it."""
    if not found.provision or not (key := key_of(found.provision)):
        return []
    edition, place = found.edition, place_of(found.provision, found.address, Position())

    def find() -> list[StoredRule]:
        general = (
            each for each in general_rules(edition) if Reach.NONE < each.rule.reach(*place) < Reach.PROVISION
        )
        return list(dict.fromkeys([*rules_naming(edition, key), *general]))

    return _of_articles.get(edition.reader, (edition.law.id, key, place[1]), find)


def stored_rules_at(found: FoundStatute, least: Reach) -> list[StoredRule]:
    """Those that reach the very part that it names, at least so closely."""
    if not found.provision or found.suppl_index:
        return []
    place = place_of(found.provision, found.address, found.position)
    reached = _of_parts.get(
        found.edition.reader,
        place,
        lambda: [(each, each.rule.reach(*place)) for each in stored_rules_for(found)],
    )
    return [each for each, reach in reached if reach >= least]


def rules_for(mirror: Mirror, found: Found) -> list[HeldRule]:
    """Those that name it or a part of it, the newest first."""
    if not isinstance(found, FoundStatute):
        return []
    stored = stored_rules_at(found, Reach.PROVISION)
    return held_rules(found.edition, sorted(stored, key=lambda each: each.enforced_on, reverse=True))


def held_rules(edition: Edition, rules: Iterable[StoredRule]) -> list[HeldRule]:
    return list(filter(None, (held_rule(edition, each) for each in rules)))


def held_rule(edition: Edition, stored: StoredRule) -> HeldRule | None:
    """`edition` is any text of the law that the rule is about."""

    def read() -> HeldRule | None:
        reader, paragraph = edition.reader, stored.rule.paragraph
        if stored.printed_on:
            printers = [held_edition(reader, law_by_key(reader, stored.printed_in), stored.printed_on)]
        else:
            undated = (each for each in edition.timeline.revisions if each.is_placeholder and each.has_text)
            printers = [in_revision(edition, each) for each in undated]
        for printer in filter(None, printers):
            if provision := stored.provision_in(printer):
                lines = paragraph_sentences(reader, stored.source)
                sentence = next(each.text for each in lines if each.position.paragraph == paragraph)
                position = Position(paragraph) if lines[1:] else None
                address = Locator(reader, today()).address_of(printer, provision, position)
                law_num = plain_law_number(stored.act)
                return HeldRule(stored.rule, address, law_num, stored.act_key, sentence, stored.printed_on)
        return None

    return _held.get(edition.reader, stored, read)
