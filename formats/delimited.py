"""CSV and TSV, cell by cell. The `csv` module is not used, since it does not say where in the file a cell is."""

import re
from collections.abc import Iterator

from legal.cleaning.lines import CELL_BREAK
from legal.layout.blocks import Block, TableCell
from legal.layout.places import Place
from legal.layout.text_blocks import block_of, cell_at, finished, row_groups, table_of
from legal.layout.user_document import Format, UserDocument

_QUOTED = r'"((?:[^"]++|"")*+)"'
_DELIMITERS = "\t;,"  # the rarest in ordinary text first
_SAMPLE = 20_000


def read_delimited(text: str, *, is_tsv: bool) -> UserDocument:
    delimiter = "\t" if is_tsv else _delimiter_of(text)
    field = re.compile(rf"(?: *{_QUOTED} *|([^{delimiter}\r\n]*))({delimiter}|\r\n?|\n|\Z)")
    marked, rows = list(text), list[list[TableCell]]([[]])
    for match in field.finditer(text):
        start, end = match.span(2 if match[1] is None else 1)
        rows[-1].append(cell_at(text, start, end))
        marked[match.start() : start] = CELL_BREAK * (start - match.start())
        marked[end : match.end()] = CELL_BREAK * (match.end() - end)
        if match[3] != delimiter:
            rows.append([])
    return finished(Format.TEXT, "".join(marked), text, _blocks(rows))


def _delimiter_of(text: str) -> str:
    """Spreadsheets in some locales save a .csv with semicolons or tabs."""
    lines = re.sub(_QUOTED, "", text[:_SAMPLE]).splitlines()
    counts = {each: sum(each in line for line in lines) for each in _DELIMITERS}
    return max(counts, key=counts.__getitem__) if any(counts.values()) else ","


def _blocks(rows: list[list[TableCell]]) -> Iterator[Block]:
    """A row of one cell above a table is no part of it."""
    texts = {at: [cell.text.text for cell in row if cell.text.text] for at, row in enumerate(rows)}
    for group in row_groups({at: each for at, each in texts.items() if each}):
        table: list[tuple[TableCell, ...]] = []
        for row in (rows[at] for at in group):
            filled = [cell for cell in row if cell.text.text]
            if table or len(filled) > 1:
                table.append(tuple(row))
            else:
                yield block_of(filled[0].text.text, filled[0].place or Place())
        if table:
            yield table_of(table)
