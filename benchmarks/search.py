"""How often the expected article is among the first three hits for keywords, by both tools."""

from collections.abc import Callable
from functools import partial
from typing import Any

from benchmarks.support import DATA, SHARED, ask, report, rows_of, share, store_parser
from store.location import Location

# Nothing may be tuned on the held-out queries, so their misses are counted and never shown.
HELD_OUT = DATA / "search_held_out.tsv"
QUERY_FILES = (SHARED / "cases" / "search.tsv", DATA / "search_tuning.tsv", HELD_OUT)
Search = Callable[[str], list[str]]  # from a keyword to hits such as `消費税法 57の2`


def by_fulltext(store: Location, keyword: str) -> list[str]:
    hits = ask(store, "search_fulltext", keyword=keyword, limit=3).get("hits", ())
    return [f"{hit['law_title']} {hit['article_num']}" for hit in hits]


def by_search(store: Location, query: str, **arguments: object) -> list[str]:
    return [_name_of(hit) for hit in ask(store, "search", query=query, **arguments)["provisions"]]


def _name_of(hit: dict[str, Any]) -> str:
    supplement = "附則 " if hit.get("in_supplement") else ""
    return f"{hit['law_name']} {supplement}{hit.get('article') or hit.get('appendix')}"


def misses(search: Search, queries: list[list[str]]) -> list[str]:
    results = ((keyword, expected, search(keyword)[:3]) for keyword, expected, *_ in queries)
    return [
        f"{keyword}: expected {expected}; got {', '.join(hits)}"
        for keyword, expected, hits in results
        if not set(hits) & set(expected.split(";"))
    ]


def main() -> None:
    store = store_parser(__doc__).parse_args().store
    for tool, search in (("search_fulltext", by_fulltext), ("search", by_search)):
        for path in QUERY_FILES:
            queries = rows_of(path)
            missed = misses(partial(search, store), queries)
            found = share(len(queries) - len(missed), len(queries))
            report(f"{tool}, {path.name}", found, listed=() if path == HELD_OUT else missed)


if __name__ == "__main__":
    main()
