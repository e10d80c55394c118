"""The kinds of legal norm, from 憲法 to 通達: who makes each, and whom it binds."""

from dataclasses import dataclass, field
from functools import cache

from legal.data import data_table
from legal.sources import law_url


@dataclass(frozen=True, kw_only=True)
class NormType:
    name: str
    enacting_body: str
    hierarchy_rank: int
    can_set_penalties: bool
    law_type_code: str = ""  # e-Gov's
    aliases: list[str] = field(default_factory=list)
    description: str
    examples: list[str]
    notes: list[str] = field(default_factory=list)
    level: str = "national"
    basis: str  # the provision that provides for it
    basis_id: str = "321CONSTITUTION"  # of that provision's law

    @property
    def binds_citizens(self) -> bool:
        return self.level != "agency-internal"

    @property
    def basis_url(self) -> str:
        return law_url(self.basis_id)


@cache
def norm_types() -> list[NormType]:
    return [NormType(name=name, **row) for name, row in data_table("law_types.toml").items()]


def find_norm_type(name: str) -> NormType | None:
    return next(
        (each for each in norm_types() if name and name in (each.name, each.law_type_code, *each.aliases)),
        None,
    )
