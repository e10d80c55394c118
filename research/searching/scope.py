"""Where a search looks, and where it could not."""

from dataclasses import dataclass
from datetime import date

from legal.guidance.tsutatsu import Tsutatsu, find_tsutatsu
from legal.sources import ALL_LAWS, GUIDANCE_SOURCES, HISTORY, DocType
from legal.text.folding import fold_name
from legal.text.messages import Command, worded
from research.errors import NotCollected, Problem, Refusal, SourceNotLoaded
from research.laws import open_edition
from research.mirror import Mirror, State, StoreUnavailable, today
from research.provenance import Notice, NoticeKind, freshness
from store.documents import has_documents
from store.laws import Law, has_laws
from store.search.provisions import Filters
from store.sources import is_complete

STATUTES = "statute"
KINDS = (STATUTES, *(source.doc_type.value for source in GUIDANCE_SOURCES))
_GUIDANCE = "guidance"
_OTHER_NAMES = {
    **dict.fromkeys(("statutes", "law", "laws", "provision", "provisions", "法令"), STATUTES),
    **{name: source.doc_type.value for source in GUIDANCE_SOURCES for name in (source.name, source.label)},
}


@dataclass(frozen=True)
class SearchScope:
    day: date
    has_statutes: bool
    doc_types: tuple[DocType, ...]  # whose documents are listed
    laws: tuple[Law, ...]  # none for all
    tsutatsu: Tsutatsu | None
    notices: list[Notice]

    @property
    def filters(self) -> Filters:
        return Filters(self.day, tuple(law.id for law in self.laws))


def scope_of(mirror: Mirror, kinds: list[str], law: str, day: date) -> SearchScope:
    """Refuses when nothing that was asked for is held."""
    store, wanted = mirror.store, _kinds(kinds)
    tsutatsu = find_tsutatsu(law) if law else None
    if tsutatsu:
        if not tsutatsu.parts:
            raise NotCollected(tsutatsu.title)
        wanted = {DocType.TSUTATSU}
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
    return SearchScope(day, has_statutes, doc_types, (named,) if named else (), tsutatsu, notices)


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
