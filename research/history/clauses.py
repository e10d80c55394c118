"""A clause's wordings as our crawls saw them."""

from legal.guidance.documents import Clause
from legal.history.wording import Wording, within, wording_of
from legal.layout.blocks import Position
from legal.layout.prose_blocks import blocks_of_clause
from research.addresses import FoundClause
from research.errors import Problem, Refusal
from store.guidance_versions import ClauseVersion, clause_versions
from store.reader import Reader


def clause_wording(clause: Clause | None, subdivision: str = "") -> Wording:
    if not clause:
        return ()
    return within(wording_of(blocks_of_clause(clause), clause.title), Position(subitem=subdivision))


def kept_versions(reader: Reader, found: FoundClause) -> list[ClauseVersion]:
    """Oldest first, and never none."""
    number = found.clauses[0].clause.number if found.clauses else found.address.number
    if not (versions := clause_versions(reader, found.address.tsutatsu, number)):
        raise Refusal(Problem.INVALID, f"{found.cite}は通達の項目ではありません", hint="例: 法基通9-2-13")
    return versions
