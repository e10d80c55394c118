"""A number whose unit stands in its column's title or above its table: 800 under 限度額（万円） is 800万円."""

from collections.abc import Iterator
from itertools import pairwise

from legal.cleaning.traced import Edit, Traced
from legal.layout.blocks import Block
from legal.layout.user_document import BlockContext, UserDocument
from legal.text.patterns import compiled

_YEN = "(?:千|万|百万|億)?円"
_UNIT = f"{_YEN}|[%％]|年|[かヶカケ]月|日|歳|人|㎡"
_BARE_NUMBER = compiled(r"(\d[\d,，.．]*) ?(?:以[下上内]|未満|超)?")
_IN_A_TITLE = compiled(rf"[（(\[［](?:単位[:：]? ?)?({_UNIT})[）)\]］]$|^({_YEN}|[%％])$")
_ABOVE_A_TABLE = compiled(rf"単位[:：・は]? ?({_YEN})\W*$")
_NAMES_AN_AMOUNT = compiled("額|限度|上限|金|所得|収入|売上")
# Most numbers in a workbook are a client's accounts, which have no such word beside them.
_STATES_A_RULE = compiled("限度|上限|下限|最[高低]|控除|税率|割合|基準|要件|非課税|期[間限]")


def with_units(cleaned: Traced, document: UserDocument) -> Traced:
    pairs = pairwise([None, *document.blocks])
    return cleaned.edited(
        edit for above, each in pairs if each and each.rows for edit in _edits(cleaned, document, each, above)
    )


def _edits(cleaned: Traced, document: UserDocument, table: Block, above: Block | None) -> Iterator[Edit]:
    noted = _ABOVE_A_TABLE.search(above.text.text[-20:]) if above else None
    for cell in (cell for row in table.rows for cell in row if cell.text.text[:1].isdecimal()):
        context = document.context_at(cell.place.start) if cell.place else None
        if not context or not (unit := _unit_of(context, noted[1] if noted else "")):
            continue
        start, end = cleaned.stretch_from(context.place.start, context.place.end)
        if number := _BARE_NUMBER.fullmatch(cleaned.text, start, end):
            yield Edit(number.end(1), number.end(1), unit, number.end(1) - 1)


def _unit_of(context: BlockContext, of_the_table: str) -> str:
    titles = [each.text.text.strip()[-40:] for each in (*reversed(context.column_titles), *context.row[:1])]
    if not any(map(_STATES_A_RULE.search, titles)):
        return ""
    if own := next(filter(None, map(_IN_A_TITLE.search, titles)), None):
        return own[1] or own[2]
    return of_the_table if _NAMES_AN_AMOUNT.search(titles[0]) else ""
