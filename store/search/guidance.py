"""Searching the 国税庁's documents and clauses. Titles rank first."""

from dataclasses import dataclass

from legal.search_query import Term
from legal.search_text import fold
from store.codec import decompress
from store.documents import Scope
from store.reader import Reader
from store.search import expressions

_LEAST_TITLE_SHARE = 0.6  # of a term, for a match in pieces to count


@dataclass
class PassageHit:
    passage: int
    document: int
    clause: int | None
    pdf: str | None
    page: int | None
    relevance: float  # from 0 to 1
    in_title: bool
    in_pieces: bool


def search_guidance(reader: Reader, scope: Scope, terms: list[Term]) -> list[PassageHit]:
    """The best passage of each document, or each clause, best first and then newest first."""
    conditions, parameters = scope.as_sql()
    query = (
        "SELECT passages.id, document, clause, pdf, page, passages.title, {rank} FROM passage_index"
        " JOIN passages ON passages.id = passage_index.rowid JOIN documents ON documents.id = document"
        f" WHERE passage_index MATCH ? AND {conditions} ORDER BY issued_on DESC, path, passages.id"
    )
    kind = f"kind : {scope.doc_type.replace('-', '')}"
    strict = expressions.strict(terms)
    ranked = query.format(rank="-bm25(passage_index, 1, 4, 0)")
    rows = reader.rows(ranked, f"{kind} AND body : {strict}", *parameters)
    if loose := expressions.loose(terms, "title"):
        rows += reader.rows(query.format(rank="0"), f"{kind} AND ({loose}) NOT body : {strict}", *parameters)
    best: dict[tuple[int, int | None], PassageHit] = {}
    for passage, document, clause, pdf, page, title, rank in rows:
        folded = fold(title)
        shares = [term.coverage(folded) for term in terms] if title else [0.0]
        if not rank and max(shares) < _LEAST_TITLE_SHARE:
            continue
        # 医療費を支払ったとき(医療費控除) is about 医療費控除; 医療費控除の明細書 only touches it.
        is_subject = any("".join(each) in folded.split() for term in terms for each in term.with_particles())
        in_title = sum(share**2 for share in shares) / len(shares)
        relevance = 0.45 * in_title + 0.15 * is_subject + 0.4 * rank / (rank + 5) + 0.001
        hit = PassageHit(passage, document, clause, pdf, page, relevance, in_title > 0.5, not rank)
        if (document, clause) not in best or relevance > best[document, clause].relevance:
            best[document, clause] = hit
    return sorted(best.values(), key=lambda hit: -hit.relevance)


def passage_text(reader: Reader, hit: PassageHit) -> str:
    return decompress(reader.value("SELECT text FROM passages WHERE id = ?", hit.passage)).decode()
