"""From a law's name and a day to its text, or to the refusal that says why not."""

from datetime import date

from legal.address import LawRef
from legal.history.timeline import REVISION_ID
from legal.law_names import EGOV, DictionaryEntry, find_entry
from legal.sources import ALL_LAWS, HISTORY
from legal.text.folding import fold_name
from legal.text.messages import worded
from research.errors import Candidate, Problem, Refusal
from research.mirror import Mirror
from store.clock import today
from store.editions import Edition, NotInForce, NotMirrored, edition_on
from store.laws import (
    REMAINS_IN_FORCE,
    TAX_CATEGORY,
    Law,
    Lookup,
    has_laws,
    law_by_key,
    laws_with_title_containing,
    look_up_law,
    mirrored_laws,
    timeline_of,
)
from store.reader import Reader, State, StoreUnavailable
from store.sources import CATALOGUE, is_complete

__all__ = ["REMAINS_IN_FORCE", "Law"]  # front ends name them, and may not import the store
MOST_CANDIDATES = 5


class NotAStatute(Refusal):
    def __init__(self, entry: DictionaryEntry) -> None:
        super().__init__(Problem.INVALID, f"「{entry.formal}」は法令ではなく通達です")
        self.entry = entry


class AmbiguousLaw(Refusal):
    def __init__(self, name: str, laws: list[Law]) -> None:
        super().__init__(
            Problem.AMBIGUOUS,
            f"「{name}」に当たる法令が {len(laws)} 件あり、1 つに決まりません",
            candidates=[Candidate(f"{law.title}（{law.law_num}）") for law in laws],
        )
        self.name, self.laws = name, laws


class UnknownLaw(Refusal):
    def __init__(self, written: str, lookup: Lookup, similar: list[Law]) -> None:
        if similar:
            message = f"「{lookup.name}」に完全一致する法令名はありません（部分一致は {len(similar)} 件）"
            hint = f"候補: {listed(similar)}"
        elif lookup.entry:
            message = f"法令が見つかりません: {written}"
            hint = f"略称辞書では「{lookup.name}」ですが、e-Gov の法令一覧にありません。{lookup.entry.note or ''}"
        else:
            message = f"法令が見つかりません: {written}"
            hint = "略称辞書 / e-Gov 法令検索で該当なし。表記を確認してください"
        candidates = [Candidate(law.title, law.law_num) for law in similar[:MOST_CANDIDATES]]
        super().__init__(Problem.NO_SUCH_LAW, message, hint=hint, candidates=candidates)
        self.written, self.name, self.similar = written, lookup.name, similar


class NoCatalogue(Refusal):
    """A store filled only with `--from` knows nothing of the laws outside its zip."""

    def __init__(self, name: str) -> None:
        super().__init__(
            Problem.NOT_HELD,
            worded(
                "「{}」は{store} にありません。e-Gov の法令一覧が未取得のため、実在するかどうかは確認できません",
                name,
            ),
            remedy=("crawl",),
        )
        self.name = name


class LawNotInForce(Refusal):
    def __init__(self, law: Law, day: date) -> None:
        message = worded("{}は {} の時点では施行されていません", law.title, day)
        super().__init__(Problem.NO_SUCH_LAW, message, hint=worded("公布日は {} です。", law.promulgated_on))
        self.law, self.day = law, day


class TextNotHeld(Refusal):
    def __init__(self, reader: Reader, gap: NotMirrored) -> None:
        law, oldest = gap.law, gap.oldest_available_on
        self.law = law
        what = worded("{} の時点の本文", gap.day) if gap.holds_other_days else "本文"
        repeal = worded("（{} に廃止）", law.repealed_on) if law.repealed_on else ""
        super().__init__(
            Problem.NOT_HELD,
            worded(
                "{}{}は実在しますが、{}が{store} に無いため確認できません（「存在しない」という結果ではありません）",
                law.title,
                repeal,
                what,
            ),
            hint=worded("e-Gov から取得できる最も古い本文は {} 施行のものです。", oldest) if oldest else "",
            remedy=() if oldest else fetch_arguments(reader, law, gap.day),
            url=law.url,
        )


def listed(laws: list[Law]) -> str:
    return "、".join(f"{law.title}（{law.law_num}）" for law in laws[:MOST_CANDIDATES])


def statute_store(mirror: Mirror) -> Reader:
    if not has_laws(mirror.store):
        raise StoreUnavailable(State.NOT_LOADED)
    return mirror.store


def refuse_tsutatsu(name: str) -> None:
    if (entry := find_entry(name)) and entry.owner != EGOV:
        raise NotAStatute(entry)


def look_up(mirror: Mirror, name: str, day: date) -> Lookup:
    """A look-up that found exactly one law."""
    refuse_tsutatsu(name)
    lookup = look_up_law(statute_store(mirror), name, day)
    if len(lookup.laws) == 1:
        return lookup
    if lookup.laws:
        raise AmbiguousLaw(lookup.name, lookup.laws)
    if not is_complete(mirror.store, CATALOGUE):
        raise NoCatalogue(name)
    raise UnknownLaw(name, lookup, laws_with_title_containing(mirror.store, lookup.name))


def resolve_law(mirror: Mirror, name: str, day: date) -> Law:
    return look_up(mirror, name, day).laws[0]


def edition_of(mirror: Mirror, law: Law, day: date) -> Edition:
    try:
        return edition_on(mirror.store, law, day)
    except NotMirrored as gap:
        raise TextNotHeld(mirror.store, gap) from None
    except NotInForce:
        raise LawNotInForce(law, day) from None


def edition_cited(mirror: Mirror, law: LawRef, day: date) -> Edition:
    """A law that only the dictionary knows has no key."""
    if not law.key:
        raise NoCatalogue(law.title)
    return edition_of(mirror, law_by_key(mirror.store, law.key), day)


def open_edition(mirror: Mirror, name: str, day: date) -> Edition:
    return edition_of(mirror, resolve_law(mirror, name, day), day)


def open_text(mirror: Mirror, name: str, at: date | None) -> Edition:
    """Also takes a revision's id, since no date leads to an amendment whose day is not yet set."""
    if not (match := REVISION_ID.fullmatch(fold_name(name))):
        return open_edition(mirror, name, at or today())
    if at:
        raise Refusal(Problem.INVALID, "版の ID と一緒には指定できません", argument="at")
    law = resolve_law(mirror, match[1], today())
    timeline = timeline_of(mirror.store, law.id)
    revision = next((each for each in timeline.revisions if each.stamp == match[2]), None)
    if not revision or not revision.has_text:
        raise TextNotHeld(mirror.store, NotMirrored(law, revision.enforced_on if revision else today(), True))
    return Edition(mirror.store, law, timeline, revision, today())


def fetch_arguments(reader: Reader, law: Law, day: date) -> tuple[str, ...]:
    """The `houki` arguments that fetch this law's text for that day."""
    if day < today() or law.repealed_on or is_complete(reader, ALL_LAWS.name) or law.category == TAX_CATEGORY:
        unique = look_up_law(reader, law.title, today()).laws == [law]
        return ("crawl", HISTORY.name, "--law", law.title if unique else law.law_id)
    return ("crawl", ALL_LAWS.name)


def is_about_tax(law: Law) -> bool:
    return law.category == TAX_CATEGORY or law.title.startswith("地方税法")


def familiar_laws(reader: Reader) -> list[Law]:
    """The mirrored laws that the dictionary of abbreviations knows, which most questions are about."""
    return [law for law in mirrored_laws(reader) if find_entry(law.title)]
