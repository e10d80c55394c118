"""All that one provision's citations say about each 条 or 項 that they point at."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from legal.citations.delegation import DelegationAnswer, answer_of
from legal.citations.models import Joint, StatuteCitation
from legal.citations.statute import Passage
from legal.citations.targets import MAIN, Target, targets_of
from legal.tracing.relations import Relation, relations_in

_MOST_LISTED = 30


class ReferenceEdge(NamedTuple):
    answer: DelegationAnswer = DelegationAnswer.NONE
    relation: Relation = Relation.MENTIONS
    item: str = ""  # the one 号 that the relation is about, if there is only one
    from_paragraph: int = 0  # the 項 that states the relation, or that answers

    def joined(self, other: "ReferenceEdge") -> "ReferenceEdge":
        strongest = max(self, other, key=lambda edge: (edge.relation, edge.answer))
        is_wider = self.relation == other.relation and self.item != other.item
        item = "" if is_wider else strongest.item
        return ReferenceEdge(
            max(self.answer, other.answer), strongest.relation, item, strongest.from_paragraph
        )


_MENTION = ReferenceEdge()


def edges_in(
    passages: Sequence[Passage], caption: str, law_type: str, *, is_in_main: bool
) -> dict[Target, ReferenceEdge]:
    """Only a 条 of an order's 本則 can answer a delegation of its Act's 本則."""
    edges: dict[Target, ReferenceEdge] = {}
    for citation, found in citation_edges(passages, caption, law_type):
        for target in targets_of(citation):
            edge = found
            if edge.answer and target.part == MAIN and not is_in_main:
                edge = edge._replace(answer=DelegationAnswer.NONE) if edge.relation else _MENTION
            earlier = edges.setdefault(target, edge)
            if earlier is not edge:
                edges[target] = earlier.joined(edge)
    return edges


def citation_edges(
    passages: Sequence[Passage], caption: str, law_type: str
) -> Iterator[tuple[StatuteCitation, ReferenceEdge]]:
    relations = relations_in(passages, caption)
    can_answer = "Act" not in law_type
    for passage in passages:
        for order, citation in enumerate(passage.citations):
            answer, relation = DelegationAnswer.NONE, relations.get(citation, Relation.MENTIONS)
            if can_answer and citation.name and not citation.written.bracket:
                following = _next_unjoined(passage.citations, order)
                answer = answer_of(
                    passage.text, citation, following, in_cabinet_order=law_type == "CabinetOrder"
                )
            if answer or relation:
                paragraph = int(passage.paragraph) if passage.paragraph.isdecimal() else 0
                yield (
                    citation,
                    ReferenceEdge(answer, relation, _sole_item(citation) if relation else "", paragraph),
                )
            else:
                yield citation, _MENTION


def _next_unjoined(citations: list[StatuteCitation], order: int) -> StatuteCitation | None:
    later = citations[order + 1 : order + _MOST_LISTED]
    return next((each for each in later if not (each.written.bracket or each.previous)), None)


def _sole_item(citation: StatuteCitation) -> str:
    is_single = len(citation.places) == 1 and citation.written.joint is not Joint.RANGE
    return citation.places[0].item if is_single else ""
