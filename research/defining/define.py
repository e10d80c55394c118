"""The definitions of a term: the one that governs a place, or those of every law."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from itertools import chain, islice

from legal.address import StatuteAddress
from legal.defining.definitions import WHOLE_LAW, Form
from legal.defining.scopes import Breadth
from legal.layout.blocks import blocks_of
from legal.search.folding import fold
from legal.sources import ALL_LAWS
from legal.text.folding import as_meant
from legal.text.messages import worded
from legal.units import units
from research.addresses import Found, FoundClause, FoundStatute
from research.defining.finding import DefinitionFinder, HeldDefinition
from research.defining.following import delegated_by, pointed_at
from research.defining.scoping import definitions_at
from research.errors import Problem, Refusal
from research.laws import open_edition, statute_store
from research.mirror import Mirror, today
from research.tracing.answers import OrderAnswer
from research.tracing.coverage import delegated_kinds, lacking_orders
from research.tracing.edition_cache import EditionCache
from store.sources import is_complete

LONGEST_TERM = 100
_MOST_OTHERS = 3
_MOST_POINTERS = 3


class Role(StrEnum):
    GOVERNS = "governs"  # at the place asked about
    REFERRED = "referred"  # the one before it borrows this
    DELEGATED = "delegated"  # the order that completes the one before it
    ELSEWHERE = "elsewhere"  # it does not reach the place asked about


@dataclass(frozen=True)
class Meaning:
    address: StatuteAddress
    caption: str
    text: str
    scope: str
    role: Role | None  # None for a definition found with no place asked about
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Meanings:
    found: Iterator[Meaning]  # read as they are taken, while the mirror is open
    limits: list[str]  # on where we looked
    warning: str | None = None  # that none of them governs the place asked about


def define(mirror: Mirror, term: str, within: Found | None, day: date) -> Meanings:
    term = as_meant(term)
    if not fold(term).strip() or len(term) > LONGEST_TERM:
        raise Refusal(
            Problem.INVALID, f"用語を {LONGEST_TERM} 文字以内の言葉で指定してください", argument="term"
        )
    limits, warning = _limits(mirror, day), None
    finder = DefinitionFinder(EditionCache(mirror, day), term)
    if within is None:
        return Meanings(_followed(finder, ((each, None) for each in finder.everywhere())), limits)
    definitions = definitions_at(finder, _as_statute(mirror, finder.editions, within))
    others: Iterable[HeldDefinition] = sorted(
        definitions.others, key=lambda each: (bool(each.address.supplement), each.definition.form)
    )
    if definitions.governing:
        others = islice((each for each in others if each not in definitions.governing), _MOST_OTHERS)
    else:
        warning = f"{within.cite}に及ぶ定義は見つかりません。挙げたものは別の場所についての定義です"
        others = chain(islice(others, _MOST_OTHERS), finder.everywhere())

    def with_roles() -> Iterator[tuple[HeldDefinition, Role | None]]:
        yield from ((each, Role.GOVERNS) for each in definitions.governing)
        yield from ((each, Role.ELSEWHERE) for each in others)

    return Meanings(_followed(finder, with_roles()), limits, warning)


def _limits(mirror: Mirror, day: date) -> list[str]:
    notes = []
    if not is_complete(statute_store(mirror), ALL_LAWS.name):
        notes.append(worded("{store} にある法令だけを調べています（全法令は未収録）"))
    if day < today():
        notes.append("その時点の本文がある法令だけを調べています")
    return notes


def _as_statute(mirror: Mirror, editions: EditionCache, within: Found) -> FoundStatute:
    """A 通達 uses the words of the law that it interprets."""
    if isinstance(within, FoundStatute):
        return within
    if not isinstance(within, FoundClause) or not (laws := within.address.tsutatsu.base_laws):
        raise Refusal(Problem.INVALID, "法令、その条項、または通達を指定してください", argument="within")
    edition = open_edition(mirror, laws[0], editions.day)
    return FoundStatute(editions.locator.address_of(edition), edition)


def _followed(
    finder: DefinitionFinder, definitions: Iterable[tuple[HeldDefinition, Role | None]]
) -> Iterator[Meaning]:
    """Each with what it borrows and what completes it, and nothing twice."""
    seen: set[tuple[StatuteAddress, str]] = set()
    for held, role in definitions:
        for meaning in _with_its_sources(finder, held, role):
            if (meaning.address, meaning.text) not in seen:
                seen.add((meaning.address, meaning.text))
                yield meaning


def _with_its_sources(finder: DefinitionFinder, held: HeldDefinition, role: Role | None) -> Iterator[Meaning]:
    for _ in range(_MOST_POINTERS):
        yield _meaning(finder.editions, held, role)
        if role is Role.ELSEWHERE:
            return
        for answer in delegated_by(finder.editions, held):
            yield _completion(finder.editions, held, answer)
        definition = held.definition
        if role is None or not finder.spelling.search(definition.text.partition("に規定する")[2]):
            return
        is_listed = definition.form <= Form.SENTENCE
        borrowed = pointed_at(
            finder,
            held.edition,
            held.provision,
            definition.position,
            definition.sentence,
            is_listed=is_listed,
        )
        if not borrowed:
            return
        held, role = borrowed[0], Role.REFERRED


def _meaning(editions: EditionCache, held: HeldDefinition, role: Role | None) -> Meaning:
    definition, edition = held.definition, held.edition
    lacking = lacking_orders(editions, edition, delegated_kinds(edition, [definition.text]))
    notes = [*(each.message for each in lacking), edition.law.lasting_effect_note(editions.day)]
    if held.scope.breadth is Breadth.SPOT:
        scope = "この箇所（範囲の定めなし）"
    else:
        scope = f"{WHOLE_LAW}（範囲の定めなし）" if definition.scope == WHOLE_LAW else definition.scope
    return Meaning(
        held.address, held.provision.caption, definition.text, scope, role, tuple(filter(None, notes))
    )


def _completion(editions: EditionCache, held: HeldDefinition, answer: OrderAnswer) -> Meaning:
    address = answer.address
    article = editions.edition(address.law.key).element(answer.provision)
    for paragraph in units(article, "Paragraph") if address.paragraph else ():
        if paragraph.get("Num") != address.paragraph:
            article.remove(paragraph)
    text = "\n".join(
        f"{each.label}　{each.plain}" if each.depth else each.plain for each in blocks_of(article)
    )
    return Meaning(address, answer.provision.caption, text, f"{held.address.cite}の委任", Role.DELEGATED)
