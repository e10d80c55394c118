"""The 控除額 of a 速算表, which no statute prints: it is worked out from the bands and rates of the one that is cited."""

from fractions import Fraction
from typing import NamedTuple

from legal.findings.values import label_of
from legal.text.figures import Unit, figures_in
from legal.text.patterns import compiled
from research.findings.comparisons import Comparison
from research.findings.shortlists import FigureMatch

_IS_A_DEDUCTION = compiled(r"[%割] ?(?:[^ ]{0,4}控除額[^ :]{0,6}:|[-－−] ?)$")
_FEWEST_BANDS = 3


class QuickDeduction(NamedTuple):
    match: FigureMatch  # a figure of the table that it comes from
    value: Fraction
    steps: str


def quick_deduction(it: Comparison) -> QuickDeduction | None:
    """The right one for the claim's row, whose rate and band must be those of a row of the provision."""
    said = it.said
    in_its_row = list(figures_in(said.before))
    if said.unit is not Unit.YEN or not in_its_row or not _IS_A_DEDUCTION.search(said.before):
        return None
    *band, rate = in_its_row
    ends = {each.value for each in band[-2:] if each.unit is Unit.YEN}
    ends |= {each + 1000 for each in ends}  # 3,299,000円まで, since income is counted in thousands
    for match in it.in_reach:
        total, earlier = Fraction(0), None
        terms: list[str] = []
        for floor, ceiling, own in _bands(match):
            if earlier is not None:
                total += floor * (own - earlier)
                terms.append(f"{label_of(Unit.YEN, floor)}×{float((own - earlier) * 100):g}%")
            if own == rate.value and ends & {floor, ceiling} and terms:
                steps = f"税率表から計算しました（{' ＋ '.join(terms)} = {label_of(Unit.YEN, total)}）"
                return QuickDeduction(match, total, steps)
            earlier = own
    return None


def _bands(match: FigureMatch) -> list[tuple[Fraction, Fraction | None, Fraction]]:
    """The floor, ceiling and rate of each row, if the figure stands in a table of rising rates."""
    passages = match.figure.text.wording.passages
    table = next(
        (each.table for each in passages if each.table and each.position == match.figure.passage.position),
        None,
    )
    bands, floor = [], Fraction(0)
    for row in table.rows if table else ():
        figures = list(figures_in("　".join(cell.text.text for cell in row)))
        if len(figures) < 2 or figures[-1].unit is not Unit.RATE or figures[-2].unit is not Unit.YEN:
            return []
        ceiling = figures[-2].value
        bands.append((floor, ceiling if ceiling > floor else None, figures[-1].value))
        floor = ceiling
    return bands if len(bands) >= _FEWEST_BANDS else []
