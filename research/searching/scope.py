"""Where a search looks, and where it could not."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from legal.guidance.cases import TAX_NAMES, Outcome, outcomes_in, taxes_in
from legal.guidance.tsutatsu import Tsutatsu, find_tsutatsu
from legal.sources import ALL_LAWS, GUIDANCE_SOURCES, HISTORY, DocType
from legal.text.folding import fold_name
from legal.text.messages import Command, worded
from research.errors import NotCollected, Problem, Refusal, SourceNotLoaded
from research.laws import open_edition
from research.mirror import Mirror, State, StoreUnavailable, today
from research.provenance import Notice, NoticeKind, freshness
from store.documents import Scope, has_documents
from store.laws import Law, has_laws
from store.search.provisions import Filters
from store.sources import is_complete

STATUTES = "statute"
KINDS = (STATUTES, *(source.doc_type.value for source in GUIDANCE_SOURCES))
_CASES = tuple(source.doc_type for source in GUIDANCE_SOURCES if source.decides_cases)
_GUIDANCE = "guidance"
_OTHER_NAMES = {
    **dict.fromkeys(("statutes", "law", "laws", "provision", "provisions", "法令"), STATUTES),
    **{name: source.doc_type.value for source in GUIDANCE_SOURCES for name in (source.name, source.label)},
    **{kind.source.noun: kind.value for kind in _CASES},
}


@dataclass(frozen=True)
class CaseFilter:
    """Which judgments and 裁決 to list, as a user gives it. With any of it given, no other documents are listed."""

    outcome: str = ""  # 認容, or several: 認容・一部認容
    tax: str = ""
    since: date | None = None
    until: date | None = None

    def __bool__(self) -> bool:
        return any(vars(self).values())

    def scopes(self, doc_types: Iterable[DocType]) -> tuple[Scope, ...]:
        if self.since and self.until and self.since > self.until:
            raise Refusal(Problem.INVALID, worded("{until} 以前の日を指定してください"), argument="since")
        outcomes, taxes = _outcomes(self.outcome), _taxes(self.tax)
        return tuple(
            Scope(each, since=self.since, until=self.until, outcomes=outcomes, taxes=taxes)
            for each in doc_types
        )


ANY_CASE = CaseFilter()


def _outcomes(written: str) -> tuple[Outcome, ...]:
    """A taxpayer who wins in part has also won: 認容 takes in 一部認容, unless it says 全部."""
    outcomes: list[Outcome] = []
    for word in _listed(written):
        if not (named := outcomes_in(word)):
            raise Refusal(Problem.INVALID, f"{'、'.join(Outcome)} から指定してください", argument="outcome")
        outcomes += named
        if Outcome.GRANTED in named and "全部" not in word:
            outcomes.append(Outcome.PARTLY_GRANTED)
    return tuple(outcomes)


def _taxes(written: str) -> tuple[str, ...]:
    taxes: list[str] = []
    for word in _listed(written):
        by_name = [key for key, name in TAX_NAMES.items() if word in (key, name)]
        if not (named := by_name or taxes_in(f"{word}税")):
            raise Refusal(
                Problem.INVALID, f"{'、'.join(TAX_NAMES.values())} から指定してください", argument="tax"
            )
        taxes += named
    return tuple(taxes)


def _listed(written: str) -> list[str]:
    return re.findall(r"[^\s,，、・]+", fold_name(written))


@dataclass(frozen=True)
class SearchScope:
    day: date
    has_statutes: bool
    doc_types: tuple[DocType, ...]  # whose documents are listed
    laws: tuple[Law, ...]  # none for all
    tsutatsu: Tsutatsu | None
    notices: list[Notice]
    only: tuple[Scope, ...] = ()  # the judgments and 裁決 that pass a CaseFilter; none if there is no filter

    @property
    def is_about_cases(self) -> bool:
        return all(kind.source.decides_cases for kind in self.doc_types)

    @property
    def filters(self) -> Filters:
        return Filters(self.day, tuple(law.id for law in self.laws))


def scope_of(
    mirror: Mirror, kinds: list[str], law: str, day: date, cases: CaseFilter = ANY_CASE
) -> SearchScope:
    """Refuses when nothing that was asked for is held."""
    store, wanted = mirror.store, _kinds(kinds)
    tsutatsu = find_tsutatsu(law) if law else None
    if tsutatsu:
        if not tsutatsu.parts:
            raise NotCollected(tsutatsu.title)
        wanted = {DocType.TSUTATSU}
    if cases:
        if wanted.isdisjoint(_CASES):
            message = "結果・税目・日付で絞り込めるのは、判決と裁決だけです"
            raise Refusal(Problem.INVALID, message, argument="law" if tsutatsu else "kinds")
        wanted &= {*_CASES, STATUTES} if kinds else set(_CASES)
    only = cases.scopes(kind for kind in _CASES if kind in wanted) if cases else ()
    asked = [source for source in GUIDANCE_SOURCES if source.doc_type in wanted]
    held = [source for source in asked if has_documents(store, source.doc_type)]
    has_statutes = STATUTES in wanted and has_laws(store)
    if not held and not has_statutes:
        raise StoreUnavailable(State.NOT_LOADED) if STATUTES in wanted else SourceNotLoaded(asked[0])
    named = open_edition(mirror, law, day).law if law and not tsutatsu else None
    lacking = [source for source in asked if source not in held]
    unfinished = [source for source in held if not is_complete(store, source.name)]
    notices = []
    if STATUTES in wanted and not has_statutes:
        notices.append(_not_held(mirror, "法令は未収録のため、検索していません", ALL_LAWS.name))
    elif has_statutes:
        notices += _statute_notices(mirror, named, day)
    for sources, state in (
        (lacking, "未収録のため、検索していません"),
        (unfinished, "取り込みが完了していません"),
    ):
        if sources:
            labels = "・".join(source.label for source in sources)
            notices.append(_not_held(mirror, f"{labels}は{state}", *(source.name for source in sources)))
    if held and day != today():
        notices.append(
            Notice(NoticeKind.CAUTION, "時点の指定は法令だけに適用しました。通達などは現在の本文です")
        )
    doc_types = tuple(each.doc_type for each in held)
    return SearchScope(day, has_statutes, doc_types, (named,) if named else (), tsutatsu, notices, only)


def notice_of(mirror: Mirror, refusal: Refusal) -> Notice:
    """For a part of a query that has no answer, where the rest may have one."""
    kind = NoticeKind.NOT_HELD if refusal.problem is Problem.NOT_HELD else NoticeKind.CAUTION
    return Notice(kind, refusal.message + _fetching(mirror, *refusal.remedy))


def _fetching(mirror: Mirror, *arguments: str) -> str:
    return worded("（{} で取得できます）", Command(mirror.location.command(*arguments))) if arguments else ""


def _not_held(mirror: Mirror, what: str, *sources: str) -> Notice:
    return Notice(NoticeKind.NOT_HELD, what + _fetching(mirror, "crawl", *sources))


def _kinds(written: list[str]) -> set[str]:
    kinds: set[str] = set()
    for name in map(fold_name, written):
        if name == _GUIDANCE:
            kinds.update(KINDS[1:])
        elif (kind := _OTHER_NAMES.get(name, name)) in KINDS:
            kinds.add(kind)
        else:
            message = f"{'・'.join(KINDS)}・{_GUIDANCE} のどれかで指定してください"
            raise Refusal(Problem.INVALID, message, argument="kinds")
    return kinds or set(KINDS)


def repeal_notices(law: Law, day: date) -> list[Notice]:
    message = worded("{}は {} に廃止されており、検索の対象外です", law.title, law.repealed_on)
    return [Notice(NoticeKind.WITHDRAWN, message, date=law.repealed_on)] if law.is_repealed(day) else []


def _statute_notices(mirror: Mirror, law: Law | None, day: date) -> list[Notice]:
    notices = repeal_notices(law, day) if law else []
    if not law and not is_complete(mirror.store, ALL_LAWS.name):
        notices.append(_not_held(mirror, "本文を収録している法令だけを検索しました", ALL_LAWS.name))
    if not law and day < today():
        notices.append(
            _not_held(
                mirror, worded("{} の時点の本文を収録している法令だけを検索しました", day), HISTORY.name
            )
        )
    if warning := freshness(mirror).outdated_warning:
        notices.append(Notice(NoticeKind.CAUTION, warning))
    return notices
