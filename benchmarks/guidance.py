"""How whole the guidance is, whether each document can be cited, and how clauses join amendments and 趣旨説明."""

import re
from collections import Counter

from benchmarks.support import SHARED, ask, replica, report, rows_of, share, store_parser
from crawler.guidance.page import parse_page
from crawler.nta.clauses import clauses_of
from crawler.sites import NTA
from legal.guidance.document_numbers import document_numbers
from legal.guidance.tsutatsu import mirrored
from legal.sources import KFS_HOST, NTA_HOST, DocType
from research.addresses import FoundDocument, resolve
from research.documents import document_cite
from research.errors import Refusal
from research.mirror import Mirror, open_mirror
from store.clause_history import amendments_of
from store.clauses import select_clauses
from store.clock import today
from store.commentaries import commentaries_in
from store.document_lookup import held_volumes
from store.documents import HeldDocument, body_of, newest_documents
from store.location import Location
from store.reader import Reader, open_reader
from store.sources import last_run

_PAGES = {
    "kokuji": r"/law/kokuji/.*\.htm",
    "joho": r"/law/joho-zeikaishaku/.*\.htm",
    "saiketsu": r"/service/JP/\d+/\d+/index\.html",
}


def missing_clauses(store: Location, expected: list[list[str]]) -> list[str]:
    return [
        f"{name} {number}"
        for name, number in expected
        if "clause" not in ask(store, "nta_get_tsutatsu", name=name, clause=number, format="json")
    ]


def measure_notes(reader: Reader) -> None:
    """An amendment counts as held if its number stands anywhere in the head of a letter of that year."""
    held = {
        (int(letter.issued_on[:4]), number)
        for letter in newest_documents(reader, DocType.KAISEI)
        if letter.issued_on
        for number in document_numbers(body_of(reader, letter).text[:300])
    }
    notes = [note for clause in select_clauses(reader, "1") for note in amendments_of(reader, clause)]
    joinable = [
        (noted, letter)
        for noted, letter in notes
        if letter or any((noted.year, n) in held for n in noted.numbers)
    ]
    unjoined = [noted.written for noted, letter in joinable if not letter]
    report("notes whose amendment is held", share(len(joinable), len(notes)))
    report(
        "of those, joined", share(len(joinable) - len(unjoined), len(joinable)), listed=sorted(set(unjoined))
    )


def measure_wholeness(reader: Reader) -> None:
    """Against the pages that the replica serves."""
    sites = replica()
    recorded = {f"{NTA_HOST.origin}{path}" for path in sites.nta_files}
    recorded |= {f"{KFS_HOST.origin}{path}" for path in sites.kfs_files}
    held = set(reader.values("SELECT url FROM site_files"))
    for name, pattern in _PAGES.items():
        pages = {url for url in recorded if re.search(pattern, url)}
        report(
            f"{name}: recorded pages held",
            share(len(pages & held), len(pages)),
            listed=sorted(pages - held)[:5],
        )
    if run := last_run(reader, DocType.KOBETSU.source.name):
        dead = recorded.intersection(run.dead_links)
        report("kobetsu: listed, recorded and not held", len(dead) + len(run.failures), listed=sorted(dead))
        for what, count in run.counts.items():
            if "form" in what or "share-price" in what:
                report(f"kobetsu: {what}", count)
    abolished = [held for held in newest_documents(reader, DocType.KOBETSU) if held.abolition]
    report("kobetsu: abolished", len(abolished))
    volumes = held_volumes(reader, DocType.SAIKETSU)
    report("saiketsu: volumes whole, lacking", len(volumes.whole), len(volumes.lacking))


def measure_cites(mirror: Mirror) -> None:
    """A document with no number, or which shares its date, is cited by its URL."""
    for doc_type in (DocType.KOBETSU, DocType.KOKUJI, DocType.JOHO, DocType.SAIKETSU):
        documents = [held for held in newest_documents(mirror.store, doc_type) if not held.part_of]
        cites = {document_cite(mirror.store, held): held for held in documents}
        wrong = [cite for cite, held in cites.items() if _read_back(mirror, cite) != held]
        written = [cite for cite, held in cites.items() if cite != held.url]
        report(f"{doc_type}: cited by number or date", share(len(written), len(documents)))
        report(
            f"{doc_type}: cite reads back", share(len(cites) - len(wrong), len(documents)), listed=wrong[:10]
        )
    query = "SELECT doc_type, count(DISTINCT document) AS count FROM guidance_references JOIN passages ON id = passage GROUP BY 1"
    report(
        "documents in the reference table",
        {row["doc_type"]: row["count"] for row in mirror.store.rows(query)},
    )


def _read_back(mirror: Mirror, cite: str) -> HeldDocument | None:
    try:
        found = resolve(mirror, cite, today())
    except Refusal:
        return None
    return found.document if isinstance(found, FoundDocument) else None


def measure_commentaries(reader: Reader) -> None:
    collections = [held for held in newest_documents(reader, DocType.JOHO) if not held.part_of]
    linked = [each for held in collections for each in commentaries_in(reader, held)]
    named = reader.value("SELECT count(*) FROM commentaries")
    report("explained clauses that still exist", share(len(linked), named))
    report(
        "of those, renumbered", share(sum(each.number != each.number_then for each in linked), len(linked))
    )
    report("by 通達", dict(Counter(each.tsutatsu.abbr for each in linked)))


def measure_indentation() -> None:
    """On the pages that have the site's own markup: indented paragraphs of clauses that read as main text."""
    sites = replica()
    schemes = {each.contents.rpartition("/")[0]: each.scheme for each in mirrored() if each.contents}
    indents = []
    for path, (file, origin) in sites.nta_files.items():
        scheme = next((schemes[folder] for folder in schemes if f"/{folder}/" in path), None)
        if origin == "raw" and scheme and "/kaisei/" not in path:
            page = parse_page(NTA, path, file.read_bytes())
            indented = {block.text for block in page.blocks if block.indent > 1}
            blocks = [each for clause in clauses_of(page, scheme) for each in clause.blocks]
            indents += [each.depth + 1 for each in blocks if each.plain in indented]
    report("indented paragraphs read as main text", share(indents.count(1), len(indents)))


def main() -> None:
    store = store_parser(__doc__).parse_args().store
    for name, source in ask(store, "mirror_status")["sources"].items():
        report(name, source["counts"])
    expected = rows_of(SHARED / "cases" / "clause-numbers.tsv")
    missing = missing_clauses(store, expected)
    report("clause numbers", share(len(expected) - len(missing), len(expected)), listed=missing)
    with open_reader(store) as reader:
        measure_notes(reader)
        measure_wholeness(reader)
        measure_commentaries(reader)
    with open_mirror(store) as mirror:
        measure_cites(mirror)
    measure_indentation()


if __name__ == "__main__":
    main()
