"""Searching guidance: for all of some keywords, where titles count most, or for any of a question's words."""

import json
import sqlite3
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from legal.guidance.documents import SectionKind
from legal.guidance.tsutatsu import Tsutatsu, tsutatsu_by_key
from legal.search.query import Term
from legal.sources import DocType
from store.codec import decompress
from store.documents import Scope
from store.reader import LISTED, Reader
from store.search import expressions
from store.search.provisions import count_matches, label_folder

PASSAGE_RANK = "-bm25(passage_index, 1, 4, 0)"
_BODY_RANK = "-bm25(passage_index, 1, 0, 0)"
PASSAGE_COLUMNS = "passages.id, document, passages.doc_type, clause, pdf, page, passages.title, section_kind"
_JUDGMENTS = expressions.of_kinds([kind for kind in DocType if kind.source.is_searched_apart])
_LEAST_TITLE_SHARE = 0.6  # of a term, for a match in pieces to count
_ENOUGH_WHOLE = 20  # matches, after which those in pieces are not worth their time
_EXACT_NUMBER_BONUS = 0.5
# Of a judgment's parts: what the court holds counts most, and what a party argues may well have been rejected.
_BY_SECTION = {SectionKind.REASONS: 1.0, SectionKind.FACTS: 0.7, SectionKind.ARGUMENT: 0.55}
_OTHER_SECTIONS = 0.4
_PARTS_READ = 4  # for each judgment that is wanted
_FULL_LENGTH = (
    1500  # compressed bytes. Less is a refusal of leave to appeal, or a bare reference to the court below
)


@dataclass
class PassageMatch:
    passage: int
    document: int
    doc_type: DocType
    clause: int | None
    pdf: str | None
    page: int | None
    title: str
    relevance: float  # from 0 to 1
    in_title: bool = False
    in_pieces: bool = False
    has_number: bool = False  # that of a clause which was asked for
    section_kind: SectionKind | None = None  # in a judgment
    mention: tuple[int, int] | None = None  # where it cites the judgment that was searched for

    @property
    def score(self) -> float:
        bonus = _EXACT_NUMBER_BONUS if self.has_number else 0
        return self.doc_type.source.weight * self.relevance + bonus


def search_guidance(reader: Reader, scope: Scope, terms: list[Term]) -> list[PassageMatch]:
    """The best passage of each document, or each clause, best first and then newest first."""
    conditions, parameters = scope.as_sql()
    rows = [
        row
        for rank, expression in _queries(terms, [scope.doc_type])
        for row in reader.rows(
            f"SELECT {PASSAGE_COLUMNS}, {rank} AS score FROM passage_index"
            " JOIN passages ON passages.id = passage_index.rowid JOIN documents ON documents.id = document"
            f" WHERE passage_index MATCH ? AND {conditions} ORDER BY issued_on DESC, path, passages.id",
            expression,
            *parameters,
        )
    ]
    return _by_relevance(reader, rows, terms)


def searched_together(doc_types: Collection[DocType]) -> tuple[list[DocType], list[DocType]]:
    """The judgments come second. Each group has its own best hits, so that they take no other kind's place."""
    apart = [kind for kind in doc_types if kind.source.is_searched_apart]
    return [kind for kind in doc_types if kind not in apart], apart


def leading_guidance(
    reader: Reader, doc_types: Collection[DocType], terms: list[Term], most: int, only: Sequence[Scope] = ()
) -> list[PassageMatch]:
    """Like `search_guidance`, over several kinds, but weighing only the best by BM25."""
    together, apart = searched_together(doc_types)
    rows: list[sqlite3.Row] = []
    for rank, expression in _queries(terms, together) if together else ():
        if len(rows) < _ENOUGH_WHOLE:
            rows += _best_rows(reader, rank, expression, most, only)
    matches = _by_relevance(reader, rows, terms)
    if apart:
        found = _judgments(
            reader, expressions.among(apart, f"body : {expressions.strict(terms)}"), most, only
        )
        matches += [replace(each, relevance=each.relevance / (each.relevance + 5)) for each in found]
    return matches


def _judgments(reader: Reader, expression: str, most: int, only: Sequence[Scope]) -> list[PassageMatch]:
    """The best part of each, by BM25. Its 事件名 says little of what it decides, and counts for no more than its text."""
    matches = []
    for row in _best_rows(reader, _BODY_RANK, expression, _PARTS_READ * most, only):
        matches.append(match := match_of(row, row["score"] * min(1, row["size"] / _FULL_LENGTH)))
        match.relevance *= _BY_SECTION.get(match.section_kind or SectionKind.BODY, _OTHER_SECTIONS)
    return one_of_each(sorted(matches, key=lambda match: -match.relevance))[:most]


def _best_rows(
    reader: Reader, rank: str, expression: str, most: int, only: Sequence[Scope]
) -> list[sqlite3.Row]:
    best = f"SELECT rowid AS key, {rank} AS score FROM passage_index WHERE passage_index MATCH ?"
    within, parameters = passages_within(only, "+rowid")
    return reader.rows(
        f"SELECT {PASSAGE_COLUMNS}, score, length(text) AS size"
        f" FROM ({best} AND {within} ORDER BY score DESC, key LIMIT ?)"
        " JOIN passages ON passages.id = key ORDER BY score DESC, key",
        expression,
        *parameters,
        most,
    )


def passages_within(scopes: Sequence[Scope], column: str) -> tuple[str, list[object]]:
    """An SQL condition: the passage is in one of the scopes, if any is given."""
    if not scopes:
        return "1", []
    each = [scope.as_sql() for scope in scopes]
    documents = f"SELECT id FROM documents WHERE {' OR '.join(f'({sql})' for sql, _ in each)}"
    parameters = [value for _, values in each for value in values]
    return f"{column} IN (SELECT id FROM passages WHERE document IN ({documents}))", parameters


def _queries(terms: list[Term], doc_types: Collection[DocType]) -> list[tuple[str, str]]:
    """Each is how to rank and what to match: the terms whole, then in pieces."""
    strict, loose = f"body : {expressions.strict(terms)}", expressions.loose(terms, "title")
    queries = [(PASSAGE_RANK, strict)]
    if loose:
        queries.append(("0", f"({loose}) NOT {strict}"))
    return [(rank, expressions.among(doc_types, expression)) for rank, expression in queries]


def _by_relevance(reader: Reader, rows: Iterable[sqlite3.Row], terms: list[Term]) -> list[PassageMatch]:
    subjects = {"".join(reading) for term in terms for reading in term.with_particles}
    fold_label, matches = label_folder(reader), []
    for row in rows:
        title, rank = fold_label(row["title"]), row["score"]
        shares = [term.coverage(title)[0] for term in terms]
        if not rank and max(shares) < _LEAST_TITLE_SHARE:
            continue
        in_title = sum(share**2 for share in shares) / len(shares)
        # 医療費を支払ったとき(医療費控除) is about 医療費控除; 医療費控除の明細書 only touches it.
        as_subject = 0 if subjects.isdisjoint(title.split()) else 0.15
        match = match_of(row, 0.45 * in_title + as_subject + 0.4 * rank / (rank + 5) + 0.001)
        match.in_title, match.in_pieces = in_title > 0.5, not rank
        matches.append(match)
    return one_of_each(sorted(matches, key=lambda match: -match.relevance))


def one_of_each(matches: Iterable[PassageMatch]) -> list[PassageMatch]:
    """The first passage of each document, or each clause."""
    first: dict[tuple[int, int | None], PassageMatch] = {}
    for match in matches:
        first.setdefault((match.document, match.clause), match)
    return list(first.values())


def match_of(row: sqlite3.Row, relevance: float) -> PassageMatch:
    return PassageMatch(
        passage=row["id"],
        document=row["document"],
        doc_type=DocType(row["doc_type"]),
        clause=row["clause"],
        pdf=row["pdf"],
        page=row["page"],
        title=row["title"],
        relevance=relevance,
        section_kind=SectionKind(row["section_kind"]) if row["section_kind"] else None,
    )


def cited_passage(reader: Reader, document: int, clause: int | None = None) -> PassageMatch:
    """That of a clause, or a document's first."""
    query = f"SELECT {PASSAGE_COLUMNS} FROM passages WHERE document = ? AND clause IS coalesce(?, clause) ORDER BY id"
    match = match_of(reader.row(query, document, clause), 1)
    match.has_number = True
    return match


def passage_by_key(reader: Reader, passage: int) -> PassageMatch:
    return match_of(reader.row(f"SELECT {PASSAGE_COLUMNS} FROM passages WHERE id = ?", passage), 1)


def admitted(reader: Reader, matches: list[PassageMatch], only: Sequence[Scope]) -> list[PassageMatch]:
    within, parameters = passages_within(only, "value")
    keys = json.dumps([match.passage for match in matches])
    kept = set(reader.values(f"SELECT value FROM json_each(?) WHERE {within}", keys, *parameters))
    return [match for match in matches if match.passage in kept]


def passage_text(reader: Reader, passage: int) -> str:
    return decompress(reader.value("SELECT text FROM passages WHERE id = ?", passage)).decode()


def withdrawn_documents(reader: Reader, documents: Iterable[int]) -> set[int]:
    query = f"SELECT id FROM documents WHERE id IN {LISTED} AND coalesce(abolition, orphaned_at) IS NOT NULL"
    return set(reader.values(query, json.dumps(list(documents))))


def tsutatsu_of_clauses(reader: Reader, clauses: Iterable[int]) -> dict[int, Tsutatsu]:
    rows = reader.rows(f"SELECT id, tsutatsu FROM clauses WHERE id IN {LISTED}", json.dumps(list(clauses)))
    return {row["id"]: tsutatsu_by_key(row["tsutatsu"]) for row in rows}


def passages_holding(reader: Reader, words: list[str]) -> dict[str, int]:
    """Judgments are not counted, here or in `count_passages`: their wording would decide which words are rare."""
    return count_matches(reader, "passage_index", words, -1, unless=_JUDGMENTS)


def count_passages(reader: Reader) -> int:
    judgments = reader.value("SELECT count(*) FROM passage_index WHERE passage_index MATCH ?", _JUDGMENTS)
    return int(reader.value("SELECT count(*) FROM passage_index_docsize") - judgments)


def passages_with_any(
    reader: Reader, words: list[str], doc_types: Collection[DocType], most: int, only: Sequence[Scope] = ()
) -> list[PassageMatch]:
    """Each one's relevance is its BM25."""
    together, apart = searched_together(doc_types)
    matches: list[PassageMatch] = []
    if words and together:
        rows = _best_rows(
            reader, PASSAGE_RANK, expressions.among(together, expressions.any_of(words)), most, only
        )
        matches += [match_of(row, row["score"]) for row in rows]
    if words and apart:
        matches += _judgments(reader, expressions.among(apart, expressions.any_of(words)), most, only)
    return matches
