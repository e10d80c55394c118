"""The 通達 known by name: where each is published, how it is numbered, and which laws it interprets."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from legal.data import data_table
from legal.guidance.clause_numbers import Scheme, sort_key
from legal.law_names import ORDER, RULE
from legal.sources import GUIDANCE_BY_NAME, DocType, GuidanceSource
from legal.text.folding import fold_name

_BRACKETS = str.maketrans("（）《》", "()()", " ")


TSUTATSU_FOLDER = "/law/tsutatsu/"


@dataclass(frozen=True)
class Tsutatsu:
    key: str  # names it in the store
    abbr: str
    title: str
    also: tuple[str, ...]
    scheme: Scheme
    base_laws: tuple[str, ...]  # the Act that it interprets, then that Act's orders
    short_laws: tuple[str, ...]  # what a bare 法, 令 and 規則 mean in it, in that order
    contents: str | None  # its contents page under TSUTATSU_FOLDER
    source: GuidanceSource  # the one that mirrors it
    part_of: str | None
    articles: tuple[int, int] | None
    abolished: str | None  # ISO date

    @property
    def names(self) -> tuple[str, ...]:
        return (self.abbr, self.title, *self.also)

    @property
    def short_names(self) -> dict[str, str]:
        """`{"法": "法人税法", "令": "法人税法施行令", "規則": "法人税法施行規則"}` for 法基通."""
        return dict(zip(("法", "令", "規則"), self.short_laws, strict=False))

    @property
    def parts(self) -> tuple["Tsutatsu", ...]:
        """The mirrored 通達 that hold its clauses: itself, the parts of 措通, or none."""
        return (self,) if self.contents else tuple(t for t in mirrored() if t.part_of == self.abbr)

    @property
    def contents_path(self) -> str:
        return f"{TSUTATSU_FOLDER}{self.contents}"

    def may_hold(self, number: str) -> bool:
        """False for a part of 措通 that deals with other articles of the Act."""
        return not self.articles or self.articles[0] <= sort_key(number)[1][0] <= self.articles[1]


@cache
def known() -> tuple[Tsutatsu, ...]:
    categories = data_table("tsutatsu_names.toml")["tax"].values()
    return tuple(_from_row(abbr, row) for rows in categories for abbr, row in rows.items())


def mirrored() -> tuple[Tsutatsu, ...]:
    return tuple(tsutatsu for tsutatsu in known() if tsutatsu.contents)


def find_tsutatsu(name: str) -> Tsutatsu | None:
    """By abbreviation, title or alias, whatever the width of its digits and brackets."""
    return _by_name().get(_fold(name))


def tsutatsu_by_key(key: str) -> Tsutatsu:
    return _by_key()[key]


@cache
def _by_name() -> dict[str, Tsutatsu]:
    return {_fold(name): tsutatsu for tsutatsu in known() for name in tsutatsu.names}


@cache
def _by_key() -> dict[str, Tsutatsu]:
    return {tsutatsu.key: tsutatsu for tsutatsu in known()}


def _fold(name: str) -> str:
    return fold_name(name).translate(_BRACKETS)


def _with_orders(law: str) -> tuple[str, ...]:
    return (law, law + ORDER, law + RULE) if law else ()


def _from_row(abbr: str, row: dict[str, Any]) -> Tsutatsu:
    base_laws = (row["law"], *row["orders"]) if "orders" in row else _with_orders(row["law"])
    return Tsutatsu(
        key=row["key"],
        abbr=abbr,
        title=row["title"],
        also=tuple(row.get("also", ())),
        scheme=Scheme(row["scheme"]),
        base_laws=base_laws,
        short_laws=_with_orders(row["short"]) if "short" in row else base_laws,
        contents=row.get("contents"),
        source=GUIDANCE_BY_NAME[row.get("source", DocType.TSUTATSU.source.name)],
        part_of=row.get("part_of"),
        articles=(row["articles"][0], row["articles"][1]) if "articles" in row else None,
        abolished=row.get("abolished"),
    )
