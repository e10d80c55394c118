"""All that one provision's citations say about each 条 or 項 that they point at."""

from collections.abc import Sequence
from typing import NamedTuple

from legal.citations.delegation import DelegationAnswer, answers_in
from legal.citations.models import Joint, StatuteCitation
from legal.citations.statute import Passage
from legal.citations.targets import MAIN, Target, targets_of
from legal.tracing.relations import Relation, relations_in


class ReferenceEdge(NamedTuple):
    answer: DelegationAnswer = DelegationAnswer.NONE
    relation: Relation = Relation.MENTIONS
    item: str = ""  # the one 号 that the relation is about, if there is only one
    from_paragraph: int = 0  # the 項 that states the relation, or that answers

    def joined(self, other: "ReferenceEdge") -> "ReferenceEdge":
        strongest = other if (other.relation, other.answer) > (self.relation, self.answer) else self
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
    can_answer, in_cabinet_order = "Act" not in law_type, law_type == "CabinetOrder"
    for text, paragraph, citations, _ in passages:
        answers = (
            answers_in(text, citations, in_cabinet_order=in_cabinet_order) if can_answer and citations else {}
        )
        for citation in citations:
            if citation not in answers and citation not in relations:
                for target in targets_of(citation):
                    edges.setdefault(target, _MENTION)
                continue
            answer, relation = (
                answers.get(citation, _MENTION.answer),
                relations.get(citation, _MENTION.relation),
            )
            item, from_paragraph = (
                _sole_item(citation) if relation else "",
                int(paragraph) if paragraph.isdecimal() else 0,
            )
            for target in targets_of(citation):
                counted = _MENTION.answer if target.part == MAIN and not is_in_main else answer
                edge = (
                    ReferenceEdge(counted, relation, item, from_paragraph)
                    if counted or relation
                    else _MENTION
                )
                edges[target] = edges[target].joined(edge) if target in edges else edge
    return edges


def _sole_item(citation: StatuteCitation) -> str:
    is_single = len(citation.places) == 1 and citation.written.joint is not Joint.RANGE
    return citation.places[0].item if is_single else ""
