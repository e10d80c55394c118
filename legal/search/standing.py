"""How likely a provision is to be the one a searcher wants, before its words are looked at."""

from legal.law_names import find_entry
from legal.law_tree import ProvisionKind

_BY_TYPE = {"Constitution": 100, "Act": 100, "CabinetOrder": 72}
_OTHER_TYPES = 55
_UNFAMILIAR = 0.62  # a law that nobody abbreviates is seldom the one meant
_SUPPLEMENTARY = 0.45
_NOT_AN_ARTICLE = 0.7


def law_standing(title: str, law_type: str) -> float:
    """From 0 to 100."""
    return _BY_TYPE.get(law_type.partition(",")[0], _OTHER_TYPES) * (1 if find_entry(title) else _UNFAMILIAR)


def provision_standing(of_law: float, kind: str, supplementary: bool) -> int:
    return round(
        of_law
        * (_SUPPLEMENTARY if supplementary else 1)
        * (1 if kind == ProvisionKind.ARTICLE else _NOT_AN_ARTICLE)
    )
