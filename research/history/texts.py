"""One provision in several revisions: finding it in each, and whether it reads the same."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import cached_property, lru_cache, partial

from legal import numbering
from legal.divisions import chain_holding
from legal.history.markup import wording_in
from legal.history.timeline import Revision
from legal.history.wording import Wording, essence, within
from legal.law_tree import ProvisionKind
from legal.layout.blocks import Position
from legal.numbering import appendix_key
from legal.supplements import year_of
from legal.text.dates import find_era_date, law_number_key
from research.history.digests import digest, words_digest
from store.amendments import provision_text
from store.caches import Cache
from store.editions import Edition, HeldProvision, NotInForce, NotMirrored, edition_on
from store.laws import Law
from store.reader import Reader

WHOLE = Position()
_ABSENT, _DELETED = digest(""), digest("削除")
_wordings = Cache[Wording](3000)
_fingerprints = Cache[int](50_000)
_Appendices = dict[tuple[int, str], list[HeldProvision]]  # by 附則 and name
_appendices = Cache[_Appendices](128)  # a 施行規則 has hundreds, and a comparison looks up each
_printed = Cache[frozenset[str]](1000)
_acts = Cache[tuple["Act", ...]](1000)


@dataclass(frozen=True)
class Act:
    """The law that added a 附則. Both numbers are empty for the one that its law was enacted with."""

    key: str  # as law_number_key spells it
    law_num: str  # as the 附則 is headed, with the day of promulgation
    repeat: int  # how many earlier 附則 bear the same number

    @cached_property
    def year(self) -> int | None:
        return year_of(self.law_num)

    @cached_property
    def promulgated_on(self) -> date | None:
        return find_era_date(self.law_num)


_act = lru_cache(8192)(Act)  # a law's texts share nearly all of their hundreds


@dataclass(frozen=True)
class LazyWording:
    """A wording that is compared by its digest and parsed only on need, since a 別表 may have thousands of rows."""

    fingerprint: int
    lines: Callable[[], Wording]

    def __bool__(self) -> bool:
        return self.fingerprint != _ABSENT

    @property
    def is_vacant(self) -> bool:
        """Absent, or reduced to 削除."""
        return self.fingerprint in (_ABSENT, _DELETED)


def as_lazy_wording(lines: Wording) -> LazyWording:
    return LazyWording(digest(essence(lines)), lambda: lines)


def lazy_wording(reader: Reader, provision: HeldProvision | None, position: Position = WHOLE) -> LazyWording:
    return LazyWording(
        _fingerprint(reader, provision, position), partial(wording, reader, provision, position)
    )


def held_edition(reader: Reader, law: Law, day: date) -> Edition | None:
    try:
        return edition_on(reader, law, day)
    except (NotInForce, NotMirrored):
        return None


def in_revision(edition: Edition, revision: Revision) -> Edition:
    if revision.id == edition.revision.id:
        return edition
    return Edition(edition.reader, edition.law, edition.timeline, revision, revision.starts_on or edition.day)


def wording(reader: Reader, provision: HeldProvision | None, position: Position = WHOLE) -> Wording:
    """Empty if the provision or that part of it is not there."""
    if not provision:
        return ()
    paragraph = position.paragraph if provision.kind is ProvisionKind.ARTICLE else ""
    return within(wording_at(reader, provision.id, paragraph), position)


def wording_at(reader: Reader, provision: int, paragraph: str = "") -> Wording:
    """With the number of a 項, the others may be left out."""

    def read() -> Wording:
        caption, markup = provision_text(reader, provision)
        return wording_in(markup, caption, paragraph)

    return _wordings.get(reader, (provision, paragraph), read)


def reads_the_same(
    reader: Reader, one: HeldProvision | None, other: HeldProvision | None, position: Position = WHOLE
) -> bool:
    """Different ids can read the same: e-Gov re-tags text, and the headings above a 条 change."""
    if one and other and one.id == other.id:
        return True
    return _fingerprint(reader, one, position) == _fingerprint(reader, other, position)


def _fingerprint(reader: Reader, provision: HeldProvision | None, position: Position) -> int:
    if not provision:
        return _ABSENT
    if position == WHOLE:
        return words_digest(reader, provision)
    return _fingerprints.get(
        reader, (provision.id, position), lambda: digest(essence(wording(reader, provision, position)))
    )


def acts_of(edition: Edition) -> tuple[Act, ...]:
    """The act of each 附則, in order: that of 附則(n) is at index n - 1."""

    def read() -> tuple[Act, ...]:
        seen: dict[str, int] = {}
        acts = []
        for law_num in edition.amending_laws:
            key = law_number_key(law_num or "")
            seen[key] = seen.get(key, -1) + 1
            acts.append(_act(key, law_num or "", seen[key]))
        return tuple(acts)

    return _acts.get(edition.reader, edition.revision.id, read)


def printed_acts(edition: Edition) -> frozenset[str]:
    """The keys of the acts whose 附則 it prints."""
    return _printed.get(
        edition.reader,
        edition.revision.id,
        lambda: frozenset(map(law_number_key, edition.amending_law_numbers())),
    )


def has_own_supplement(edition: Edition) -> bool:
    """Whether 附則(1) is the one that the law was enacted with."""
    return bool(edition.amending_laws) and not edition.amending_law(1)


def same_supplement(edition: Edition, suppl_index: int, other: Edition) -> int | None:
    """Its index in the other revision, where a 附則 may have been put in ahead of it. 0 is the 本則."""
    if not suppl_index or other.revision.id == edition.revision.id:
        return suppl_index
    act = acts_of(edition)[suppl_index - 1]
    orders = enumerate(acts_of(other), start=1)
    return next((order for order, each in orders if (each.key, each.repeat) == (act.key, act.repeat)), None)


def counterpart(edition: Edition, provision: HeldProvision, other: Edition) -> HeldProvision | None:
    """What bears the same number or title in the other revision."""
    index = same_supplement(edition, provision.suppl_index, other)
    if index is None:
        return None
    if provision.kind is ProvisionKind.APPENDIX:
        namesakes = _namesakes(edition, provision, provision.suppl_index)
        unmoved = other.find(provision.num, index, provision.kind) if len(namesakes) == 1 else None
        if unmoved and unmoved.caption == provision.caption:  # which spares listing the other text's
            return unmoved
        return next(iter(_namesakes(other, provision, index)[namesakes.index(provision) :]), None)
    found = other.find(provision.num, index, provision.kind)
    if found or provision.kind is not ProvisionKind.ARTICLE:
        return found
    first = provision.num.partition(":")[0]  # a run of deleted 条 is followed back through its first
    return other.find(first, index) or other.merged_range(first, index)


def _namesakes(edition: Edition, appendix: HeldProvision, index: int) -> list[HeldProvision]:
    def by_name() -> _Appendices:
        named: _Appendices = {}
        for each in edition.of_kind(ProvisionKind.APPENDIX):
            named.setdefault((each.suppl_index, appendix_key(each.caption)), []).append(each)
        return named

    named = _appendices.get(edition.reader, edition.revision.id, by_name)
    return named.get((index, appendix_key(appendix.caption)), [])


def title_in(edition: Edition, provision: HeldProvision) -> str:
    """Its caption. A 条 that is alone in its 節 has none, and goes by the title of the 節."""
    if provision.caption or provision.suppl_index or provision.kind is not ProvisionKind.ARTICLE:
        return provision.caption
    chain = chain_holding(edition.outline.main, provision.position)
    is_alone = chain and chain[-1].end - chain[-1].start == 1
    return "".join(chain[-1].title.split()[1:]) if is_alone else ""


def short_label(provision: HeldProvision) -> str:
    """第53条 or 別表第一, without its law or 附則."""
    if provision.kind is ProvisionKind.ARTICLE:
        return numbering.label(provision.num)
    names = {ProvisionKind.APPENDIX: "別表", ProvisionKind.PREAMBLE: "前文"}
    return next(iter(provision.caption.split()), "") or names.get(provision.kind, "本文")
