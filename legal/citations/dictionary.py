"""The laws that a citation can name with no store to ask."""

from functools import cache

from legal.address import LawRef
from legal.citations.names import NameSuffixes
from legal.law_names import EGOV, ORDER, RULE, dictionary_names, find_entry


class Dictionary:
    """A `Library` of the built-in names only. What is derived with it does not depend on which laws the store has."""

    def titled(self, title: str) -> tuple[LawRef, ...]:
        act = find_entry(title.removesuffix(ORDER).removesuffix(RULE))
        is_title = act and act.owner == EGOV and title.startswith((act.formal, *act.former))
        return (LawRef(title),) if is_title else ()

    def abbreviated(self, name: str) -> tuple[LawRef, ...]:
        return tuple(map(LawRef, titles_for(name)))

    def numbered(self, law_num: str) -> None:
        return None

    def reach(self, words: str) -> int:
        return _dictionary_tails().longest_in(words)


@cache
def _dictionary_tails() -> NameSuffixes:
    names = dictionary_names()
    return NameSuffixes(name + suffix for name in names for suffix in ("", ORDER, RULE))


def titles_for(name: str) -> tuple[str, ...]:
    """The titles that a dictionary name can stand for in a citation. A topic such as 確定申告 stands for none."""
    entry = find_entry(name)
    if not entry or entry.owner != EGOV or name in entry.topics:
        return ()
    return (entry.formal, *(entry.may_mean if name == entry.abbr else ()))
