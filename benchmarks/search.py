"""How often the expected article is among the first three hits of search_fulltext."""

from collections.abc import Callable
from functools import partial

from benchmarks.support import DATA, SHARED, ask, report, rows_of, share, store_parser
from store.location import Location

# Nothing may be tuned on the held-out queries, so their misses are counted and never shown.
HELD_OUT = DATA / "search_held_out.tsv"
QUERY_FILES = (SHARED / "cases" / "search.tsv", DATA / "search_tuning.tsv", HELD_OUT)
Search = Callable[[str], list[str]]  # from a keyword to hits such as `消費税法 57の2`


def top_three(store: Location, keyword: str) -> list[str]:
    hits = ask(store, "search_fulltext", keyword=keyword, limit=3).get("hits", ())
    return [f"{hit['law_title']} {hit['article_num']}" for hit in hits]


def misses(search: Search, queries: list[list[str]]) -> list[str]:
    results = ((keyword, expected, search(keyword)[:3]) for keyword, expected, *_ in queries)
    return [
        f"{keyword}: expected {expected}; got {', '.join(hits)}"
        for keyword, expected, hits in results
        if not set(hits) & set(expected.split(";"))
    ]


def main() -> None:
    search = partial(top_three, store_parser(__doc__).parse_args().store)
    for path in QUERY_FILES:
        queries = rows_of(path)
        missed = misses(search, queries)
        report(path.name, share(len(queries) - len(missed), len(queries)), listed=missed * (path != HELD_OUT))


if __name__ == "__main__":
    main()
