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
    for passage in passages:
        answers = answers_in(passage.text, passage.citations, law_type) if passage.citations else {}
        for citation in passage.citations:
            if citation not in answers and citation not in relations:
                for target in targets_of(citation):
                    edges.setdefault(target, _MENTION)
                continue
            stated = _edge(citation, passage, answers.get(citation), relations.get(citation))
            for target in targets_of(citation):
                edge = stated
                if edge.answer and target.part == MAIN and not is_in_main:
                    edge = edge._replace(answer=DelegationAnswer.NONE) if edge.relation else _MENTION
                edges[target] = edges[target].joined(edge) if target in edges else edge
    return edges


def _edge(
    citation: StatuteCitation, passage: Passage, answer: DelegationAnswer | None, relation: Relation | None
) -> ReferenceEdge:
    item = _sole_item(citation) if relation else ""
    paragraph = int(passage.paragraph) if passage.paragraph.isdecimal() else 0
    return ReferenceEdge(answer or _MENTION.answer, relation or _MENTION.relation, item, paragraph)


def _sole_item(citation: StatuteCitation) -> str:
    is_single = len(citation.places) == 1 and citation.written.joint is not Joint.RANGE
    return citation.places[0].item if is_single else ""
