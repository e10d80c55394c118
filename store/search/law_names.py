"""Laws by a part of a name. The names are kept in memory, since scanning their table takes half a search's time."""

import json
from collections.abc import Sequence

from legal.text.folding import fold_name
from store.caches import Cache
from store.laws import Law, NameKind, select_laws
from store.reader import Reader
from store.search.provisions import LISTED

_names = Cache[str](1)


def laws_with_name_holding(reader: Reader, parts: Sequence[str]) -> list[Law]:
    """Those with every part in one title or abbreviation, whatever the case of Latin letters."""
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
