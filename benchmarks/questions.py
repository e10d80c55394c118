"""How often `search` has a right article among its first ten and first three for a whole question.

For clients' tax questions, also how often it has a right タックスアンサー among the first three of the guidance.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.search import by_search
from benchmarks.support import DATA, SHARED, ask, report, rows_of, share, store_parser
from legal.sources import DocType
from store.location import Location
from store.reader import Reader
from store.search.indexes import unindex_passages


class Question(NamedTuple):
    group: str
    text: str
    expected: frozenset[str]
    terms: list[str]


def questions_in(path: Path) -> list[Question]:
    return [
        Question(group, text, frozenset(expected.split(";")), terms[0].split(";") if any(terms) else [])
        for group, text, expected, *terms in rows_of(path)
    ]


def shared_questions() -> tuple[list[Question], list[Question]]:
    """Every other one is for tuning, and the rest are held out."""
    questions = questions_in(SHARED / "cases" / "questions.tsv")
    return questions[::2], questions[1::2]


@contextmanager
def without_qa(store: Location) -> Iterator[Location]:
    """A copy that no search can find a 質疑応答事例 in, since the questions are theirs."""
    with TemporaryDirectory() as folder:
        copy = Location(Path(folder) / "houki.db")
        with closing(sqlite3.connect(copy.path)) as connection:
            with closing(sqlite3.connect(f"{store.path.as_uri()}?mode=ro", uri=True)) as original:
                original.backup(connection)
            tx = Reader(connection, copy)
            for document in tx.values("SELECT id FROM documents WHERE doc_type = ?", DocType.QA):
                unindex_passages(tx, document)
            passages = "SELECT id FROM passages WHERE doc_type = ?"
            tx.run(f"DELETE FROM guidance_references WHERE passage IN ({passages})", DocType.QA)
            tx.run("DELETE FROM passages WHERE doc_type = ?", DocType.QA)
            tx.run("INSERT INTO passage_index(passage_index) VALUES ('optimize')")
            connection.commit()
        yield copy


def measure(store: Location, name: str, questions: list[Question], *, with_terms: bool = False) -> None:
    for group in dict.fromkeys(each.group for each in questions):
        asked = [each for each in questions if each.group == group and (each.terms or not with_terms)]
        in_ten = in_three = 0
        for each in asked:
            hits = by_search(store, each.text, terms=each.terms if with_terms else [])
            in_ten += not each.expected.isdisjoint(hits)
            in_three += not each.expected.isdisjoint(hits[:3])
        if asked:
            report(f"{group}, {name}", share(in_ten, len(asked)), share(in_three, len(asked)))


def measure_answers(store: Location, name: str, rows: list[list[str]]) -> None:
    """Each row ends with the numbers of the right タックスアンサー, if there are any."""
    asked = [(text, numbers[0].split(";")) for _, text, _, *numbers in rows if any(numbers)]
    in_ten = in_three = 0
    for text, numbers in asked:
        cites = [hit["cite"] for hit in ask(store, "search", query=text)["guidance"]]
        right = {f"タックスアンサーNo.{number}" for number in numbers}
        in_ten += not right.isdisjoint(cites)
        in_three += not right.isdisjoint(cites[:3])
    report(name, share(in_ten, len(asked)), share(in_three, len(asked)))


def main() -> None:
    tuning, held_out = shared_questions()
    fresh = questions_in(DATA / "questions_held_out.tsv")
    report("", "top ten", "top three")
    whole = store_parser(__doc__).parse_args().store
    # No 質疑応答事例 is the source of these, so they are asked of the whole store.
    for path in sorted(DATA.glob("questions_clients*.tsv")):
        measure(whole, path.name, [each._replace(terms=[]) for each in questions_in(path)])
        measure_answers(whole, f"タックスアンサー, {path.name}", rows_of(path))
    with without_qa(whole) as store:
        measure(store, "the half tuned on", tuning)
        measure(store, "the other half", held_out)
        measure(store, "questions_held_out.tsv", fresh)
        measure(store, "questions_held_out.tsv, with terms", fresh, with_terms=True)


if __name__ == "__main__":
    main()
