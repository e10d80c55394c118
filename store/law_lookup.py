"""From a name as a person writes it to the laws it can mean. A near match is never taken."""

from dataclasses import dataclass
from datetime import date

from legal.abbreviations import Entry, find_entry
from legal.text.folding import as_meant, fold_name
from store.laws import Law, NameKind, laws_named, timeline_of
from store.reader import Reader

_METHODS = {
    NameKind.TITLE: "exact_title",
    NameKind.ID: "law_id",
    NameKind.ABBREVIATION: "abbreviation",
    NameKind.NUMBER: "law_num",
}


@dataclass(frozen=True)
class Lookup:
    name: str  # what was looked for: the dictionary's formal title, or the trimmed input
    laws: list[Law]  # several when the name is ambiguous
    method: str = ""
    entry: Entry | None = None


def look_up_law(reader: Reader, written: str, day: date) -> Lookup:
    """Takes a dictionary name, a title, a law id, e-Gov's abbreviation or a law number."""
    lookup = _look_up(reader, written, day)
    if not lookup.laws and (meant := as_meant(written)) != written.strip():
        second = _look_up(reader, meant, day)
        return second if second.laws or second.entry else lookup
    return lookup


def _look_up(reader: Reader, written: str, day: date) -> Lookup:
    entry = find_entry(written)
    if entry and entry.law_id and (laws := laws_named(reader, NameKind.ID, entry.law_id)):
        return Lookup(entry.formal, laws, "abbreviation", entry)
    name = entry.formal if entry else written.strip()
    for title in (entry.formal, *entry.former) if entry else ():
        if laws := laws_titled(reader, title, day):
            return Lookup(name, laws, "exact_title", entry)
    for kind, method in _METHODS.items():
        laws = (
            laws_titled(reader, written, day) if kind is NameKind.TITLE else laws_named(reader, kind, written)
        )
        if laws:
            return Lookup(name, laws, method, entry)
    return Lookup(name, [], entry=entry)


def laws_titled(reader: Reader, title: str, day: date) -> list[Law]:
    """Of the laws that ever bore the title, those alive and bearing it on that day come first."""
    laws = laws_named(reader, NameKind.TITLE, title)
    if len(laws) > 1:
        alive = [law for law in laws if not law.is_repealed(day) and (law.promulgated_on or day) <= day]
        laws = alive or laws
        laws = [law for law in laws if fold_name(title_on(reader, law, day)) == fold_name(title)] or laws
    return laws


def title_on(reader: Reader, law: Law, day: date) -> str:
    revision = timeline_of(reader, law.id).in_force(day)
    return revision.title if revision else law.title
