"""What is watched: cites given one by one, or the citations of a document."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from legal.address import StatuteAddress
from research.addresses import Found
from research.checking.check import check
from research.checking.models import Checked, Status
from research.errors import Problem, Refusal
from research.history.changes.models import UnresolvedWatch
from research.history.finding import find_address_ever, find_ever
from research.mirror import Mirror, today

_LONGEST_CITE = 120


@dataclass
class Watch:
    found: dict[str, Found] = field(default_factory=dict)  # by cite
    unwatched: list[UnresolvedWatch] = field(default_factory=list)

    def add_cites(self, mirror: Mirror, cites: Iterable[str]) -> "Watch":
        for cite in dict.fromkeys(cites):
            try:
                found = find_ever(mirror, cite, today())
                self.found.setdefault(found.cite, found)
            except Refusal as refusal:
                self.unwatched.append(UnresolvedWatch(cite, refusal.message, refusal))
        return self

    def add_document(self, mirror: Mirror, text: str) -> "Watch":
        """In a plain list, one cite to a line, a bare name is watched too. In prose it would be a passing word."""
        citations = check(mirror, text, today()).citations
        for citation in citations:
            if found := citation.found or _on_another_day(mirror, citation):
                self.found.setdefault(found.cite, found)
            elif all(each.written != citation.raw for each in self.unwatched):
                self.unwatched.append(UnresolvedWatch(citation.raw, citation.reason))
        lines = [line.strip(" \t　-*・") for line in text.splitlines() if not line.startswith("#")]
        lines = list(filter(None, lines))
        if all(len(line) <= _LONGEST_CITE and "。" not in line for line in lines):
            bare = [line for line in lines if not any(each.raw in line for each in citations)]
            named = Watch().add_cites(mirror, bare)
            if 2 * len(named.unwatched) <= len(lines):
                self.found |= named.found
                self.unwatched += named.unwatched
        return self

    def refusal(self) -> Refusal:
        """For when nothing at all can be watched: an empty list would read as "nothing changed"."""
        refusals = (each.refusal for each in self.unwatched if each.refusal)
        refusal = next(refusals, None) or Refusal(Problem.NOT_HELD, "見張れる引用が 1 つもありません")
        refusal.argument = "watch"
        return refusal


def _on_another_day(mirror: Mirror, citation: Checked) -> Found | None:
    if citation.status is not Status.NOT_FOUND or not isinstance(citation.address, StatuteAddress):
        return None
    try:
        return find_address_ever(mirror, citation.address, today())
    except Refusal:
        return None
