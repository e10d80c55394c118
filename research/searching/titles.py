"""Laws by the words of their titles, best first."""

from dataclasses import dataclass

from legal.abbreviations import find_entry
from legal.search.query import split_terms
from legal.search.standing import law_standing
from legal.text.folding import fold_name
from research.laws import NoCatalogue, refuse_tsutatsu, statute_store
from research.mirror import Mirror
from store.clock import today
from store.laws import Law, has_text, look_up_law
from store.reader import Reader
from store.search.law_names import laws_with_name_holding
from store.sources import CATALOGUE, is_complete


@dataclass(frozen=True)
class TitleResults:
    laws: list[Law]
    resolved: str | None  # the title that the dictionary has for the keyword
    has_catalogue: bool


def search_titles(mirror: Mirror, keyword: str, law_type: str | None = None) -> TitleResults:
    refuse_tsutatsu(keyword)
    store, entry = statute_store(mirror), find_entry(keyword)
    exact, others = laws_matching(store, keyword, split_terms(entry.formal if entry else keyword), law_type)
    has_catalogue = is_complete(store, CATALOGUE)
    if not exact and not others and not has_catalogue:
        raise NoCatalogue(keyword)
    return TitleResults(exact + others, entry.formal if entry else None, has_catalogue)


def is_mirrored(mirror: Mirror, law: Law) -> bool:
    return has_text(mirror.store, law)


def laws_matching(
    reader: Reader, keyword: str, words: list[str], law_type: str | None
) -> tuple[list[Law], list[Law]]:
    """Those that the keyword names outright, and the others whose names hold every word."""

    def order(law: Law) -> tuple[object, ...]:
        title = fold_name(law.title)
        in_title = all(fold_name(word) in title for word in words)
        leads = title.startswith(fold_name(words[0]))
        return (
            law.is_repealed(today()),
            not in_title,
            not leads,
            -law_standing(law.title, law.law_type),
            len(title),
            law.law_id,
        )

    def is_of_type(law: Law) -> bool:
        return not law_type or law_type in law.law_type.split(",")

    named = look_up_law(reader, keyword, today()).laws
    others = [law for law in laws_with_name_holding(reader, words) if law not in named] if words else []
    return list(filter(is_of_type, named)), sorted(filter(is_of_type, others), key=order)
