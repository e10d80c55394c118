"""Why an empty list may not mean that there is nothing."""

from collections.abc import Iterable
from typing import NamedTuple

from legal.citations import delegation
from legal.law_names import ORDER, RULE, act_title
from legal.law_tree import ProvisionKind, text_of
from legal.sources import ALL_LAWS, CITING_KINDS, GUIDANCE_SOURCES
from legal.text.messages import SourceName, joined, worded
from research.addresses import FoundStatute
from research.provenance import Notice, NoticeKind
from research.tracing.edition_cache import EditionCache
from research.tracing.incoming import is_named_table, may_carry_out
from store.caches import Cache
from store.citations.incoming import answering_laws, has_unread_laws
from store.clock import today
from store.editions import Edition
from store.sources import is_complete

_SUFFIXES = {delegation.TO_CABINET: ORDER, delegation.TO_MINISTRY: RULE}
_KINDS = {delegation.TO_CABINET: "政令", delegation.TO_MINISTRY: "府省令"}
_not_held = Cache[list[Notice]](5000)
_answered_kinds = Cache[set[str]](256)


class LackingOrder(NamedTuple):
    kind: str
    title: str
    is_listed: bool  # in e-Gov's catalogue. If not, the order may go by another title

    @property
    def message(self) -> str:
        if self.is_listed:
            return worded("委任先の{}の本文が{store} に無く、委任された内容は確認できません", self.title)
        return worded(
            "委任先の{}（{}など）が{store} に無く、委任された内容は確認できません",
            _KINDS[self.kind],
            self.title,
        )


def delegated_kinds(edition: Edition, texts: Iterable[str]) -> set[str]:
    """An order that speaks of its own kind is only quoting its Act."""
    kinds = {delegation.target_of(each[0]) for text in texts for each in delegation.own_delegations(text)}
    if "Act" in edition.law.law_type:
        return kinds
    return kinds - {delegation.TO_CABINET, delegation.kind_of_order(edition.law.law_type)}


def order_title(edition: Edition, kind: str) -> str:
    return act_title(edition.title) + _SUFFIXES[kind]


def lacking_orders(editions: EditionCache, edition: Edition, kinds: set[str]) -> list[LackingOrder]:
    lacking = []
    for kind in sorted(kinds):
        title = order_title(edition, kind)
        if listed := editions.library.titled(title):
            if not any(isinstance(editions.locator.edition(each), Edition) for each in listed):
                lacking.append(LackingOrder(kind, title, is_listed=True))
        elif kind not in _answered_by(editions, edition):
            lacking.append(LackingOrder(kind, title, is_listed=False))
    return lacking


def _answered_by(editions: EditionCache, edition: Edition) -> set[str]:
    def kinds() -> set[str]:
        orders = map(editions.law, answering_laws(editions.store, edition.law.id))
        return {
            delegation.kind_of_order(each.law_type) for each in orders if may_carry_out(each, edition.law)
        }

    return _answered_kinds.get(editions.store, edition.law.id, kinds)


def not_held(editions: EditionCache, found: FoundStatute) -> list[Notice]:
    """Notices that the order which completes it is not held."""
    if found.suppl_index and "施行期日" in (found.provision.caption if found.provision else ""):
        return []  # an order that only fixes the day

    def find_lacking() -> list[Notice]:
        kinds = delegated_kinds(found.edition, [text_of(found.element)])
        lacking = lacking_orders(editions, found.edition, kinds)
        return [Notice(NoticeKind.NOT_HELD, each.message) for each in lacking]

    return _not_held.get(
        editions.store, (found.edition.revision.id, found.address, found.edition.day), find_lacking
    )


def statute_limits(editions: EditionCache, found: FoundStatute, delegated: set[str]) -> list[str]:
    limits = [each.message for each in lacking_orders(editions, found.edition, delegated)]
    if is_named_table(found):
        limits.append("別表については、それを引用する通達などを調べていません")
    elif not found.provision or found.provision.kind is not ProvisionKind.ARTICLE:
        return [
            *limits,
            "様式や、条のない本則・附則などについては、それを引用する条文と通達などを調べていません",
        ]
    if not is_complete(editions.store, ALL_LAWS.name):
        limits.append(worded("引用元と委任先は、{store} にある法令からのものだけです（全法令は未収録）"))
    if has_unread_laws(editions.store):
        limits.append("取り込みの途中で、引用をまだ読んでいない法令があります")
    if editions.day < today():
        limits.append("過去の時点の引用元は、その時点の本文がある法令からのものだけです")
    return limits + guidance_limits(editions)


def guidance_limits(editions: EditionCache) -> list[str]:
    limits = []
    sources = (each for each in GUIDANCE_SOURCES if each.doc_type in CITING_KINDS)
    if lacking := [
        worded("{}{}", each.label, SourceName(each.name))
        for each in sources
        if not is_complete(editions.store, each.name)
    ]:
        limits.append(joined("・", lacking) + "の取り込みが完了していないため、これらからの引用は不完全です")
    if editions.day != today():
        limits.append("通達・事例などは現在のもので、指定の時点のものではありません")
    return limits
