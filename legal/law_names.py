"""The names of laws: the dictionary of short names for statutes and 通達, and the titles of an Act's 施行令 and 施行規則."""

from functools import cache
from typing import NamedTuple

from legal.data import data_table
from legal.text.folding import fold_name

EGOV = "houki-egov"
NTA = "houki-nta"
SPECIAL_MEASURES = "租税特別措置法"
ORDER = "施行令"
RULE = "施行規則"
EXTRACT = "　抄"  # ends the title of a law that e-Gov holds only in part


class DictionaryEntry(NamedTuple):
    abbr: str
    formal: str
    domain: str
    category: str
    owner: str  # EGOV or NTA: which of the two servers we replace holds its text
    law_id: str | None = None
    law_num: str | None = None
    also: tuple[str, ...] = ()
    topics: tuple[str, ...] = ()
    former: tuple[str, ...] = ()
    may_mean: tuple[str, ...] = ()
    note: str | None = None

    @property
    def aliases(self) -> tuple[str, ...]:
        return self.also + self.former + self.topics


@cache
def entries() -> tuple[DictionaryEntry, ...]:
    return (*_read("statute_names.toml", EGOV), *_read("tsutatsu_names.toml", NTA))


def find_entry(name: str) -> DictionaryEntry | None:
    """By abbreviation, formal title or alias. Exact, apart from width."""
    return _by_name().get(fold_name(name))


@cache
def _by_name() -> dict[str, DictionaryEntry]:
    return {
        fold_name(name): entry for entry in entries() for name in (entry.abbr, entry.formal, *entry.aliases)
    }


@cache
def cited_names() -> dict[str, str]:
    """Titles by the further short names that mean a law only with a number after them: 通70, 所税33条."""
    return {name: title for title, names in data_table("cited_names.toml")["short"].items() for name in names}


@cache
def former_titles() -> dict[str, str]:
    """Today's titles by those that laws gave up before e-Gov's records begin."""
    return dict(data_table("cited_names.toml")["former"])


def dictionary_names() -> list[str]:
    return [*_by_name(), *cited_names(), *former_titles()]


def _read(file_name: str, owner: str) -> list[DictionaryEntry]:
    table = data_table(file_name)
    return [
        DictionaryEntry(
            abbr=abbr,
            formal=row["title"],
            domain=domain,
            category=category,
            owner=owner,
            law_id=row.get("id"),
            law_num=row.get("num"),
            also=tuple(row.get("also", ())),
            topics=tuple(row.get("topics", ())),
            former=tuple(row.get("former", ())),
            may_mean=tuple(row.get("may_mean", ())),
            note=row.get("note"),
        )
        for domain, categories in table.items()
        for category, rows in categories.items()
        for abbr, row in rows.items()
    ]


def act_title(title: str) -> str:
    """The Act's title, given its own or that of its 施行令 or 施行規則."""
    return title.removesuffix(ORDER).removesuffix(RULE)


def relatives(title: str) -> dict[str, str]:
    """The other two titles of the family, by relation."""
    act = act_title(title)
    family = {"parent_act": act, "enforcement_order": act + ORDER, "enforcement_rule": act + RULE}
    return {relation: other for relation, other in family.items() if other != title}
