"""The catalogue, as the citation grammar asks it."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from legal.address import LawRef
from legal.citations.dictionary import titles_for
from legal.citations.names import NameSuffixes
from legal.guidance.tsutatsu import find_tsutatsu
from legal.law_names import cited_names, dictionary_names, find_entry
from legal.text.dates import law_number_key
from legal.text.folding import fold_name
from store.caches import Cache
from store.laws import Law, NameKind, laws_named, laws_titled
from store.reader import Reader

_FEW_QUESTIONS = 500
_TAIL = 16


def ref_of(law: Law) -> LawRef:
    return LawRef(law.title, law.id, law.law_id, law.law_num)


@dataclass
class _Listing:
    """Every name, read when first needed, and how often the store has been asked about one."""

    questions: int = 0
    names: frozenset[str] | None = None
    tails: NameSuffixes | None = None


_listings = Cache[_Listing](1)


class Catalogue:
    """Asks the store at most once for each name."""

    def __init__(self, reader: Reader, day: date) -> None:
        self._reader, self._day = reader, day
        self._titled: dict[str, tuple[LawRef, ...]] = {}
        self._numbered: dict[str, tuple[LawRef, ...]] = {}
        self._abbreviated: dict[str, tuple[LawRef, ...]] = {}

    @cached_property
    def _listing(self) -> _Listing:
        # A crawl adds names before it adds any text, and so before the caches are dropped.
        return _listings.get(self._reader, self._reader.value("SELECT count(*) FROM law_names"), _Listing)

    @property
    def _names(self) -> frozenset[str]:
        if self._listing.names is None:
            query = "SELECT name FROM law_names WHERE kind != ?"
            self._listing.names = frozenset(self._reader.values(query, NameKind.NUMBER))
        return self._listing.names

    def reach(self, words: str) -> int:
        listing = self._listing
        if listing.questions < _FEW_QUESTIONS:
            return len(words)
        listing.tails = listing.tails or NameSuffixes([*self._names, *dictionary_names()])
        return listing.tails.longest_in(words)

    def is_name(self, name: str) -> bool:
        """Of a law or a 通達. Cheap enough to be asked of every stretch of a text."""
        return (
            fold_name(name) in self._names
            or name in cited_names()
            or bool(find_entry(name) or find_tsutatsu(name))
        )

    def _may_be_listed(self, name: str) -> bool:
        """A long text tries so many words that reading every name once costs less than asking about each."""
        self._listing.questions += 1
        return self._listing.questions < _FEW_QUESTIONS or fold_name(name) in self._names

    def titled(self, title: str) -> tuple[LawRef, ...]:
        if title not in self._titled:
            laws = (
                tuple(map(ref_of, laws_titled(self._reader, title, self._day)))
                if self._may_be_listed(title)
                else ()
            )
            entry = None if laws else find_entry(title)
            if entry and entry.law_id and entry.formal == title:  # known to exist, even with no catalogue
                laws = (LawRef(title, 0, entry.law_id, entry.law_num or ""),)
            self._titled[title] = laws
        return self._titled[title]

    def abbreviated(self, name: str) -> tuple[LawRef, ...]:
        if name not in self._abbreviated:
            laws = tuple(law for title in titles_for(name) for law in self._by_dictionary(title))
            kind = NameKind.ID if name.isascii() else NameKind.ABBREVIATION
            if not laws and self._may_be_listed(name):
                laws = tuple(map(ref_of, laws_named(self._reader, kind, name)))
            self._abbreviated[name] = laws
        return self._abbreviated[name]

    def _by_dictionary(self, title: str) -> tuple[LawRef, ...]:
        entry = find_entry(title)
        titles = (title, *(entry.former if entry else ()))
        return next(filter(None, map(self.titled, titles)), (LawRef(title),))

    def numbered(self, law_num: str) -> tuple[LawRef, ...]:
        if law_num not in self._numbered:
            self._numbered[law_num] = tuple(map(ref_of, laws_named(self._reader, NameKind.NUMBER, law_num)))
        return self._numbered[law_num]


class WholeCatalogue:
    """Every name in memory, for reading whole laws."""

    def __init__(self, reader: Reader) -> None:
        named: defaultdict[tuple[str, str], list[tuple[LawRef, bool]]] = defaultdict(list)
        query = (
            "SELECT kind, name, title, id, law_id, law_num, repealed_on FROM law_names"
            " JOIN laws ON laws.id = law WHERE kind IN (?, ?) ORDER BY law_id"
        )
        for row in reader.rows(query, NameKind.TITLE, NameKind.NUMBER):
            law = LawRef(row["title"], row["id"], row["law_id"], row["law_num"])
            named[row["kind"], row["name"]].append((law, row["repealed_on"] is None))
        self._titled, self._numbered = (
            {name: _living(laws) for (kind, name), laws in named.items() if kind == wanted}
            for wanted in (NameKind.TITLE, NameKind.NUMBER)
        )
        self._tails = {title[-_TAIL:] for title in self._titled}

    def titled(self, title: str) -> tuple[LawRef, ...]:
        return self._titled.get(title, ())

    def abbreviated(self, name: str) -> tuple[LawRef, ...]:
        return ()

    def numbered(self, law_num: str) -> tuple[LawRef, ...]:
        return self._numbered.get(law_number_key(law_num), ())

    def reach(self, words: str) -> int:
        # Not just the title's length: a short name can be 新 and the whole title.
        return len(words) if words[-_TAIL:] in self._tails else _TAIL


def _living(laws: list[tuple[LawRef, bool]]) -> tuple[LawRef, ...]:
    return tuple(law for law, alive in laws if alive) or tuple(law for law, _ in laws)
