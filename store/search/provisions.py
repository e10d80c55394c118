"""What every search of the statutes asks of the store: matches in force, their labels, and where they stand."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from legal.law_tree import ProvisionKind
from legal.search.folding import fold
from legal.text.folding import fold_name
from store.caches import Cache
from store.clock import today
from store.codec import decompress
from store.editions import Edition, HeldProvision, edition_on
from store.laws import Law, NameKind, select_laws
from store.reader import LISTED, Reader
from store.search import expressions

RANK = "bm25(provision_index, 1, 6, 2)"
_STANDINGS = "json_group_array(provision) AS provisions, json_group_array(standing) AS standings"
_IN_FORCE = f"SELECT {_STANDINGS} FROM provision_spans WHERE since <= ?1 AND until > ?1"
# Looking a match up takes five times as long as finding it, so the first common word makes a table of all the standings.
_MOST_LOOKED_UP = 1000
_standings_today = Cache[bytearray](1)
_label_folders = Cache[Callable[[str], str]](1)


class Filters(NamedTuple):
    day: date
    laws: tuple[int, ...] = ()
    law_type: str | None = None

    def admits(self, law: int) -> bool:
        return not self.laws or law in self.laws


class Labels(NamedTuple):
    """A provision without its text. The last three are folded."""

    provision: int
    law: int
    kind: str
    num: str
    is_supplementary: bool
    caption: str
    headings: str  # none for a 附則
    title: str


_labels = Cache[Labels](20_000)


class InPlace(NamedTuple):
    edition: Edition
    provision: HeldProvision
    xml: bytes


def matching(
    reader: Reader, columns: str, expression: str, filters: Filters, tail: str = ""
) -> list[sqlite3.Row]:
    """The matches in force. `columns` are of the index or of `provision_spans`; `tail` is an ORDER BY or a LIMIT."""
    conditions, parameters = "", [expression, filters.day.isoformat()]
    if filters.laws:
        conditions += f" AND law IN {LISTED}"
        parameters.append(json.dumps(filters.laws))
    if filters.law_type:
        conditions += " AND law IN (SELECT id FROM laws WHERE instr(',' || law_type || ',', ?))"
        parameters.append(f",{filters.law_type},")
    return reader.rows(
        f"SELECT {columns} FROM provision_index CROSS JOIN provision_spans ON provision = provision_index.rowid"
        f" WHERE provision_index MATCH ?1 AND since <= ?2 AND until > ?2{conditions} {tail}",
        *parameters,
    )


def matches_anywhere(reader: Reader, expression: str) -> list[int]:
    """In force or not. They come as one array, since a row for each would take longer than finding it."""
    query = "SELECT json_group_array(rowid) FROM provision_index WHERE provision_index MATCH ?"
    keys: list[int] = json.loads(reader.value(query, expression))
    return keys


def standings_of_matches(reader: Reader, expression: str, filters: Filters) -> dict[int, int]:
    """Of every match in force, by its key."""
    if filters != Filters(today()) or _is_being_crawled(reader):
        return dict(_pairs(matching(reader, _STANDINGS, expression, filters)[0]))
    keys, day = matches_anywhere(reader, expression), filters.day.isoformat()
    if not keys:
        return {}
    if len(keys) <= _MOST_LOOKED_UP and not _standings_today.is_in_use(reader):
        return dict(_pairs(reader.row(f"{_IN_FORCE} AND provision IN {LISTED}", day, json.dumps(keys))))
    table = _standings_today.get(reader, None, lambda: _standing_table(reader, day))
    return {key: standing for key in keys if (standing := table[key])}


def _is_being_crawled(reader: Reader) -> bool:
    """Meanwhile a provision can go out of force without the caches being dropped."""
    return bool(reader.value("SELECT finished_at IS NULL FROM runs ORDER BY id DESC LIMIT 1"))


def _standing_table(reader: Reader, day: str) -> bytearray:
    """A byte for each provision: its standing, or 0 if it is not in force."""
    table = bytearray(reader.value("SELECT max(id) FROM provisions") + 1)
    for key, standing in _pairs(reader.row(_IN_FORCE, day)):
        table[key] = standing
    return table


def _pairs(row: sqlite3.Row) -> Iterable[tuple[int, int]]:
    return zip(json.loads(row["provisions"]), json.loads(row["standings"]), strict=True)


def label_folder(reader: Reader) -> Callable[[str], str]:
    """`fold`, with a cache, since many hits share their headings and title."""
    return _label_folders.get(reader, None, lambda: lru_cache(8192)(fold))


def labels_of(reader: Reader, provisions: Iterable[int]) -> list[Labels]:
    """In the order of their keys. Cached, since the main articles of the main laws are candidates for most searches."""
    return list(
        _labels.get_many(reader, sorted(provisions), lambda keys: _read_labels(reader, keys)).values()
    )


def _read_labels(reader: Reader, provisions: list[int]) -> dict[int, Labels]:
    fold_label = label_folder(reader)
    rows = reader.rows(
        "SELECT provisions.id, law, kind, num, supplementary, caption, iif(supplementary, '', headings), title"
        f" FROM provisions JOIN laws ON laws.id = law WHERE provisions.id IN {LISTED}",
        json.dumps(provisions),
    )
    return {
        key: Labels(key, law, kind, num, bool(supplementary), *map(fold_label, (caption, headings, title)))
        for key, law, kind, num, supplementary, caption, headings, title in rows
    }


def shared_titles(reader: Reader, titles: Iterable[str]) -> set[str]:
    """Those that more than one law bears or has borne."""
    by_name = {fold_name(title): title for title in titles}
    query = (
        f"SELECT name FROM law_names WHERE name IN {LISTED} AND kind = ? GROUP BY name HAVING count(*) > 1"
    )
    return {by_name[name] for name in reader.values(query, json.dumps(list(by_name)), NameKind.TITLE)}


def in_place(reader: Reader, provisions: list[int], day: date) -> list[InPlace]:
    """Where each of these stands on a day when it is in force, in the order given."""
    query = f"SELECT id, law, kind, num, caption, headings, xml FROM provisions WHERE id IN {LISTED}"
    rows = {row["id"]: row for row in reader.rows(query, json.dumps(provisions))}
    laws = select_laws(reader, f"WHERE id IN {LISTED}", json.dumps([row["law"] for row in rows.values()]))
    editions = {law.id: edition_on(reader, law, day) for law in laws}
    return [_in_edition(editions[rows[key]["law"]], rows[key]) for key in provisions]


def _in_edition(edition: Edition, row: sqlite3.Row) -> InPlace:
    placement = edition.reader.row(
        "SELECT position, suppl_index FROM placements WHERE revision = ? AND kind = ? AND num = ? AND provision = ?",
        edition.revision.id,
        row["kind"],
        row["num"],
        row["id"],
    )
    provision = HeldProvision(
        id=row["id"],
        position=placement["position"],
        kind=ProvisionKind(row["kind"]),
        num=row["num"],
        suppl_index=placement["suppl_index"],
        caption=row["caption"],
        headings=row["headings"],
    )
    return InPlace(edition, provision, decompress(row["xml"]))


def standings_of(reader: Reader, provisions: Iterable[int]) -> dict[int, int]:
    query = f"SELECT provision, standing FROM provision_spans WHERE provision IN {LISTED}"
    return reader.mapping(query, json.dumps(list(provisions)))


def provisions_holding(reader: Reader, words: list[str], most: int) -> dict[str, int]:
    """How many hold each word, counting up to `most`."""
    return count_matches(reader, "provision_index", words, most)


def count_matches(
    reader: Reader, index: str, words: list[str], most: int, unless: str = ""
) -> dict[str, int]:
    """`unless` is an expression for the rows that do not count."""
    phrases = map(expressions.phrase, words)
    counts = reader.values(
        f"SELECT (SELECT count(*) FROM (SELECT 1 FROM {index} WHERE {index} MATCH value LIMIT ?))"
        " FROM json_each(?) ORDER BY key",
        most,
        json.dumps([f"{each} NOT {unless}" if unless else each for each in phrases]),
    )
    return dict(zip(words, counts, strict=True))


def provisions_with_any(reader: Reader, words: list[str], filters: Filters, most: int) -> dict[int, float]:
    """The best by BM25 and standing, each with its BM25."""
    columns = f"provision, -{RANK} AS score"
    order = f"ORDER BY score * (standing + 10) DESC, provision LIMIT {most}"
    rows = matching(reader, columns, expressions.any_of(words), filters, order) if words else []
    return {row["provision"]: row["score"] for row in rows}


_names = Cache[str](1)


def laws_with_name_holding(reader: Reader, parts: Sequence[str]) -> list[Law]:
    """Those with every part in one title or abbreviation, whatever the case of Latin letters.

    The names are cached as one string, since scanning their table would take half a search's time.
    """
    wanted = [fold_name(part).lower() for part in parts]
    names = _names.get(reader, None, lambda: _names_of(reader))
    longest, keys, end = max(wanted, key=len), set(), 0
    while longest and (at := names.find(longest, end)) >= 0:
        end = names.index("\n", at) + 1
        name, _, key = names[names.rfind("\n", 0, at) + 1 : end].rpartition("\t")
        if all(part in name for part in wanted):
            keys.add(int(key))
    return select_laws(reader, f"WHERE id IN {LISTED}", json.dumps(sorted(keys))) if keys else []


def _names_of(reader: Reader) -> str:
    """On each line a name, a tab and its law's key."""
    query = "SELECT group_concat(name || char(9) || law || char(10), '') FROM law_names WHERE kind IN (?, ?)"
    return str(reader.value(query, NameKind.TITLE, NameKind.ABBREVIATION) or "").lower()
