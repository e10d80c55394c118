"""The order in which guidance of all kinds is listed."""

from collections import Counter

from legal.family import act_title
from legal.sources import DocType
from research.searching.scope import SearchScope
from store.reader import Reader
from store.search.guidance import PassageMatch, one_of_each, tsutatsu_of_clauses, withdrawn_documents
from store.search.links import cited_in, passages_on

_SUPERSEDED = 0.55  # what is abolished, and an amendment, whose words are in the 通達 itself
_ON_A_LEADER = 1.3  # it cites one of the first provisions
_LEADERS = 2
_PDF_PAGE = 0.9
_EACH_MORE = 0.94  # of one kind, so that the first page shows several kinds


def in_order(
    reader: Reader, scope: SearchScope, matches: list[PassageMatch], provisions: list[int]
) -> list[PassageMatch]:
    matches = one_of_each(match for match in matches if match.doc_type in scope.doc_types)
    tsutatsu = tsutatsu_of_clauses(reader, (match.clause for match in matches if match.clause))
    if scope.tsutatsu:
        matches = [match for match in matches if tsutatsu.get(match.clause or 0) in scope.tsutatsu.parts]
    if acts := {act_title(law.title) for law in scope.laws}:
        cited = cited_in(reader, (match.passage for match in matches))
        citing = {each.passage for each in cited if act_title(each.title) in acts}
        interpreting = {clause for clause, each in tsutatsu.items() if acts.intersection(each.base_laws)}
        matches = [match for match in matches if match.passage in citing or match.clause in interpreting]
    withdrawn = withdrawn_documents(reader, (match.document for match in matches))
    on_leaders = passages_on(reader, provisions[:_LEADERS], (match.passage for match in matches))
    worth = {}
    for match in matches:
        is_abolished = match.document in withdrawn or (match.clause and tsutatsu[match.clause].abolished)
        weight = _SUPERSEDED if is_abolished or match.doc_type.source.amends else 1
        weight *= match.doc_type.source.prominence * (_ON_A_LEADER if match.passage in on_leaders else 1)
        worth[match.passage] = match.relevance * weight * (_PDF_PAGE if match.pdf else 1)
    before: Counter[DocType] = Counter()
    for match in sorted(matches, key=lambda match: -worth[match.passage]):
        worth[match.passage] *= _EACH_MORE ** min(before[match.doc_type], 8)
        before[match.doc_type] += 1
    return sorted(matches, key=lambda match: -worth[match.passage])
