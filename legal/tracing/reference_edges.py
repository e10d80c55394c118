"""All that one provision's citations say about each 条 or 項 that they point at."""

from collections.abc import Sequence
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
    relations = relations_in(passages, caption)
    can_answer = "Act" not in law_type
    for passage in passages:
        for order, citation in enumerate(passage.citations):
            if not (targets := targets_of(citation)):
                continue
            may_answer = can_answer and citation.name and not citation.written.bracket
            answer = _answer(passage, order, law_type) if may_answer else _MENTION.answer
            relation = relations.get(citation, _MENTION.relation)
            for target in targets:
                counted = _MENTION.answer if target.part == MAIN and not is_in_main else answer
                if not (counted or relation):
                    edges.setdefault(target, _MENTION)
                    continue
                paragraph = int(passage.paragraph) if passage.paragraph.isdecimal() else 0
                edge = ReferenceEdge(counted, relation, _sole_item(citation) if relation else "", paragraph)
                edges[target] = edges[target].joined(edge) if target in edges else edge
    return edges


def _answer(passage: Passage, order: int, law_type: str) -> DelegationAnswer:
    following = _next_unjoined(passage.citations, order)
    return answer_of(
        passage.text, passage.citations[order], following, in_cabinet_order=law_type == "CabinetOrder"
    )


def _next_unjoined(citations: list[StatuteCitation], order: int) -> StatuteCitation | None:
    for each in citations[order + 1 : order + _MOST_LISTED]:
        if not (each.written.bracket or each.previous):
            return each
    return None


def _sole_item(citation: StatuteCitation) -> str:
    is_single = len(citation.places) == 1 and citation.written.joint is not Joint.RANGE
    return citation.places[0].item if is_single else ""
