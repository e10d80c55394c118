"""A citation that a table spreads over its columns: | 法人税法 | 34 | 1 | is 法人税法34条1項."""

from collections.abc import Callable, Iterator, Sequence

from legal.citations.everyday.patterns import fold_citations
from legal.cleaning.traced import Edit, Traced
from legal.layout.blocks import Block, TableCell
from legal.layout.tables import laid_out
from legal.layout.user_document import UserDocument
from legal.text.patterns import CIRCLED_NUMBERS, NUMBER, compiled

_DITTO = ("", "〃", "同", "同上", "同法", "同令")
_BARE = f"第?{NUMBER}(?:の{NUMBER})*"
_SHOWS_A_PROVISION = f"(?:[附付]則)?{_BARE} ?[条{CIRCLED_NUMBERS}]|別表|§"
_FINER = f"{_BARE}[項号]|[{CIRCLED_NUMBERS}]"
_TITLES_NUMBERS = compiled("条|根拠|通達|項番")
_UNIT_TITLE = compiled("([条項号])(?:番号|数)?")
_A_TOTAL = compiled("[合小総]? ?計|(?i:total)")
_LONGEST_NAME = 80


def with_columns_joined(cleaned: Traced, document: UserDocument, is_name: Callable[[str], bool]) -> Traced:
    """The cells of one citation come to stand on one line, where the grammar reads them as one."""
    tables = (_CitingTable(cleaned, document, each, is_name) for each in document.blocks if each.rows)
    return cleaned.edited(edit for table in tables for edit in table.edits())


class _CitingTable:
    def __init__(
        self, cleaned: Traced, document: UserDocument, table: Block, is_name: Callable[[str], bool]
    ) -> None:
        self._cleaned, self._document, self._is_name = cleaned, document, is_name
        self._grid = list(laid_out(table.rows, repeat_down=False))

    def edits(self) -> Iterator[Edit]:
        above: dict[int, str] = {}  # the law that each column last named
        for row in self._grid:
            if row and _A_TOTAL.fullmatch(self._words(row[0])):
                continue
            for column, cell in enumerate(row[:-1]):
                words = self._words(cell)
                is_named = 1 < len(words) <= _LONGEST_NAME and self._names_a_law(words)
                if words not in _DITTO:
                    above[column] = words if is_named else ""
                if above.get(column) and self._holds_numbers(row[column + 1]):
                    # A citation that began in a merged cell would belong to every row of it.
                    is_its_own = cell and cell.down == 1 and words not in _DITTO
                    yield from self._joined(row, column, "" if is_its_own else above[column])

    def _names_a_law(self, words: str) -> bool:
        return self._is_name(words.removesuffix("附則").removesuffix("施行令").removesuffix("施行規則"))

    def _holds_numbers(self, cell: TableCell | None) -> bool:
        words = self._words(cell)
        is_titled = _TITLES_NUMBERS.search(" ".join(self._titles(cell)))
        shows_it = compiled(f"{_SHOWS_A_PROVISION}|[0-9の]{{1,3}}-[0-9の]+-").match(words)
        return bool(shows_it or (is_titled and compiled(_BARE).match(words)))

    def _joined(self, row: Sequence[TableCell | None], column: int, implied_law: str) -> Iterator[Edit]:
        start, end = self._span(row[column + 1])
        if implied_law:
            yield Edit(start, start, implied_law, start)
        else:
            yield Edit(self._span(row[column])[1], start, "", start)
        is_open = False
        for at in range(column + 1, min(len(row), column + 4)):
            words, unit = self._words(row[at]), _UNIT_TITLE.fullmatch("".join(self._titles(row[at])[-1:]))
            lacks_its_unit = unit and compiled(_BARE).fullmatch(words)
            if at > column + 1 and words:
                if not (lacks_its_unit or compiled(_FINER).match(words)):
                    return
                start, following_end = self._span(row[at])
                # Without a 第 between them, 61条の4 and 2項 would be 61条の42項.
                yield Edit(end, start, "第" if is_open and compiled(NUMBER).match(words) else "", start)
                end = following_end
            if unit and lacks_its_unit:
                trunk_end = end - len(words) + len(words.partition("の")[0])
                yield Edit(trunk_end, trunk_end, unit[1], trunk_end - 1)
            if words:
                is_open = "の" in words if lacks_its_unit else not words.endswith(("条", "項"))

    def _span(self, cell: TableCell | None) -> tuple[int, int]:
        return self._cleaned.stretch_from(cell.place.start, cell.place.end) if cell and cell.place else (0, 0)

    def _titles(self, cell: TableCell | None) -> list[str]:
        context = self._document.context_at(cell.place.start) if cell and cell.place else None
        return [self._words(each) for each in context.column_titles] if context else []

    def _words(self, cell: TableCell | None) -> str:
        start, end = self._span(cell)
        return fold_citations(self._cleaned.text[start : min(end, start + _LONGEST_NAME + 1)])
