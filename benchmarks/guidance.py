"""How whole the 国税庁's guidance is, and how many of the notes that end clauses join an amendment."""

from benchmarks.support import SHARED, ask, report, rows_of, share, store_parser
from legal.document_numbers import document_numbers
from legal.sources import DocType
from store.clause_history import amendments_of
from store.clauses import select_clauses
from store.documents import body_of, newest_documents
from store.location import Location
from store.reader import Reader, open_reader


def missing_clauses(store: Location, expected: list[list[str]]) -> list[str]:
    return [
        f"{name} {number}"
        for name, number in expected
        if "clause" not in ask(store, "nta_get_tsutatsu", name=name, clause=number, format="json")
    ]


def measure_notes(reader: Reader) -> None:
    """An amendment counts as held if its number stands anywhere in the head of a letter of that year."""
    held = {
        (int(filed.issued_on[:4]), number)
        for filed in newest_documents(reader, DocType.KAISEI)
        if filed.issued_on
        for number in document_numbers(body_of(reader, filed).text[:300])
    }
    notes = [note for clause in select_clauses(reader, "1") for note in amendments_of(reader, clause)]
    joinable = [
        (noted, filed)
        for noted, filed in notes
        if filed or any((noted.year, n) in held for n in noted.numbers)
    ]
    unjoined = [noted.written for noted, filed in joinable if not filed]
    report("notes whose amendment is held", share(len(joinable), len(notes)))
    report(
        "of those, joined", share(len(joinable) - len(unjoined), len(joinable)), listed=sorted(set(unjoined))
    )


def main() -> None:
    store = store_parser(__doc__).parse_args().store
    for name, source in ask(store, "mirror_status")["sources"].items():
        report(name, source["counts"])
    expected = rows_of(SHARED / "cases" / "clause-numbers.tsv")
    missing = missing_clauses(store, expected)
    report("clause numbers", share(len(expected) - len(missing), len(expected)), listed=missing)
    with open_reader(store) as reader:
        measure_notes(reader)


if __name__ == "__main__":
    main()
