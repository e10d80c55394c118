"""What was learnt from real writing about restated figures. `python -m benchmarks.figure_weights` writes the file."""

import json
from collections.abc import Sequence
from enum import StrEnum
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from legal.findings.statements import Statement

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

FILE = "figure_weights.json"
Cues = dict[str, float]  # by name; one that is left out is 0


class RoleQuestion(StrEnum):
    LAW = "law"  # does the figure state law, and not a fact of somebody's case?
    MEANT = "meant"  # is this the figure that the writer means, and not none of them? It never sees the value
    SAME = "same"  # given that the two have one value, are they one matter?


@cache
def learnt() -> dict[str, Any]:
    table: dict[str, Any] = json.loads(files("legal.data").joinpath(FILE).read_text(encoding="utf-8"))
    return table


@cache
def _rarities() -> dict[str, float]:
    return {term: float(weight) for weight, terms in learnt()["rarity"].items() for term in terms.split()}


def rarity(term: str) -> float:
    """Near 0 for a pair of kanji that stands beside most figures, and 1 for one that seldom does."""
    return _rarities().get(term, 1.0)


def chance_of_value(said: Statement) -> float:
    """That a figure of its unit which restates nothing has this very value: high for 1年, low for 2,350万円."""
    values: dict[str, float] = learnt()["values"].get(said.unit, {})
    return values.get(f"{said.key[1]:g}", values.get("other", 1.0))


@cache
def _network(name: str) -> tuple[dict[str, int], "NDArray[np.float64]", "NDArray[np.float64]"]:
    import numpy as np  # slow to load, and only a check needs it

    cues, output = learnt()[name]["cues"], learnt()[name]["output"]
    return {cue: at for at, cue in enumerate(cues)}, np.array([*cues.values()]), np.array(output)


def odds_of(question: RoleQuestion, candidates: Sequence[Cues]) -> list[float]:
    """For each. Each question has a network with one hidden layer."""
    import numpy as np

    columns, hidden, output = _network(question)
    rows = np.zeros((len(candidates), len(columns)))
    for row, cues in zip(rows, candidates, strict=True):
        known = {columns[name]: value for name, value in cues.items() if name in columns}
        row[list(known)] = list(known.values())
    return list(map(float, np.exp(np.maximum(rows @ hidden, 0) @ output)))


def forget() -> None:
    """After the file was written anew."""
    for each in (learnt, _rarities, _network):
        each.cache_clear()
