"""Checks that the tools return every sentence and table cell of every file in a bulk zip."""

import re
import sys
import zipfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from lxml import etree

from benchmarks.support import ask, replica, report, store_parser
from crawler.egov.archive import Member, read_archive
from store.location import Location

_MARKUP = re.compile(r"\s|\\|</?su[bp]>|<br>")


def wordings(xml: bytes) -> Iterator[str]:
    """Read with lxml alone, so that a fault of our own parser cannot hide itself."""
    body = etree.fromstring(xml).find("LawBody")
    assert body is not None
    etree.strip_elements(body, "Rt", "TOC", with_tail=False)
    for element in body.iter("Sentence", "TableHeaderColumn"):
        # A sentence can hold a whole table or formula, which is then laid out on lines of its own.
        has_blocks = any(each.tag in ("QuoteStruct", "ArithFormula") for each in element.iter())
        pieces = list(element.itertext())
        yield from pieces if has_blocks else ["".join(pieces)]


def pages(store: Location, tool: str, **arguments: Any) -> Iterator[str]:
    while True:
        answer = ask(store, tool, **arguments)
        yield answer.get("markdown", "")
        more = answer.get("range", answer)
        if not (more.get("next_cursor") or more.get("next_from_article")):
            return
        arguments = more["next_actions"][0]["example"]


def returned_text(store: Location, revision_id: str) -> str:
    law = {"law_name": revision_id}
    contents = ask(store, "get_toc", **law)
    texts = [*pages(store, "get_law_range", path="MainProvision", max_chars=120_000, **law)]
    texts += pages(store, "get_law", appendix="前文", **law)
    for each in contents["suppl_provisions"]:
        texts += pages(store, "get_law_range", suppl_index=each["index"], max_chars=120_000, **law)
    for each in contents["appendices"]:
        texts += pages(store, "get_law", appendix=each["appendix"], **law)
    return _MARKUP.sub("", "".join(texts))


def check(store: Location, path: Path, members: list[Member]) -> list[tuple[str, int, list[str]]]:
    """For each revision: its id, how many wordings it has, and those missing."""
    results = []
    with zipfile.ZipFile(path) as opened:
        for member in members:
            revision_id = member.record.revision_id
            wanted = [_MARKUP.sub("", each) for each in wordings(opened.read(member.name))]
            results.append((revision_id, len(wanted), _missing(wanted, returned_text(store, revision_id))))
    return results


def _missing(wanted: list[str], text: str) -> list[str]:
    missing, position = [], 0
    for each in wanted:  # mostly in order, which keeps this linear
        found = text.find(each, position, position + len(each) + 2000)
        position = found if found >= 0 else text.find(each)
        if position < 0:
            missing.append(each)
            position = 0
    return missing


def main() -> None:
    parser = store_parser(__doc__)
    parser.add_argument(
        "--corpus", choices=("core", "full"), default="full", help="that the store was crawled from"
    )
    args = parser.parse_args()
    _, path = replica(args.corpus).egov.bulk({"file_section": "1"})
    members = read_archive(path).members
    with ProcessPoolExecutor() as pool:
        batches = pool.map(partial(check, args.store, path), (members[n::32] for n in range(32)))
        results = [result for batch in batches for result in batch]
    missing = [f"{revision}: {each[:80]}" for revision, _, lost in results for each in lost]
    report("files checked", f"{len(results):,}")
    report("sentences and cells", f"{sum(count for _, count, _ in results):,}")
    report("missing", len(missing), listed=missing[:50])
    sys.exit(bool(missing))


if __name__ == "__main__":
    main()
