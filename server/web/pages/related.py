"""`/related`: the whole of one list that stands beside a text."""

from datetime import date
from typing import NamedTuple

from starlette.responses import Response

from legal.sources import CITING_KINDS, GROUPS
from research.addresses import resolve
from research.errors import Problem, Refusal
from research.mirror import Mirror
from research.provenance import freshness
from research.reading.read import title_of
from research.tracing.guidance import CitingGuidance
from research.tracing.incoming import CitingProvision
from research.tracing.trace import Listing, Surroundings, surroundings
from server.web.visit import Paging, Visit

_PAGE_SIZE = 100
_RELATIONS = {
    "overrides": "特例・適用除外を定める",
    "rewrites": "読み替える",
    "applies": "準用する",
    "mentions": "言及する",
}


class Group(NamedTuple):
    key: str
    section: str
    label: str
    listing: Listing[CitingProvision] | Listing[CitingGuidance]

    @property
    def is_open(self) -> bool:
        """Whether it starts unfolded: the orders, the exceptions, and the guidance that binds most."""
        return self.key in ("orders", "overrides", CITING_KINDS[0])


def groups_of(around: Surroundings) -> list[Group]:
    groups = [
        Group("orders", "委任先の政省令", "政令・省令", around.delegated_to),
        *(Group(kind, "・".join(GROUPS), kind.source.label, each) for kind, each in around.guidance.items()),
        *(
            Group(word, "この規定を引用する条文", _RELATIONS[word], each)
            for word, each in around.cited_by.items()
        ),
    ]
    return [group for group in groups if group.listing.total]


def show(visit: Visit, mirror: Mirror, day: date) -> Response:
    found = resolve(mirror, visit.cite, day)
    around = surroundings(mirror, found, day)
    group = next((each for each in groups_of(around) if each.key == visit.text("group")), None)
    if not group:
        raise Refusal(Problem.INVALID, f"{found.cite}には、その一覧がありません")
    return visit.page(
        "related.html",
        cite=found.cite,
        title=title_of(found),
        group=group,
        freshness=freshness(mirror),
        coverage=around.coverage,
        paging=Paging.of(visit, _PAGE_SIZE),
    )
