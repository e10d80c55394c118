"""Blocks and marked text as plain lines, for a model or a terminal."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from legal.layout.blocks import Block, BlockKind
from legal.layout.spans import Mark, MarkedText
from legal.layout.tables import laid_out
from legal.text.patterns import compiled
from research.addresses import FoundDocument
from research.provenance import Notice
from research.reading.read import Reading
from research.tracing.rewriting import Substitution

_AROUND = {
    Mark.REMOVED: ("~~", "~~"),
    Mark.ADDED: ("**", "**"),
    Mark.SUPERSCRIPT: ("^(", ")"),
    Mark.SUBSCRIPT: ("_(", ")"),
}
_INDENT = "  "
_LONGEST_LINE = 6000  # so that any line fits an answer
_PIECE = compiled(rf"(?s).{{1,{_LONGEST_LINE}}}(?:$|(?<=[。\n]))|.{{1,{_LONGEST_LINE}}}")


def plain(text: MarkedText) -> str:
    """Differences as ~~removed~~ and **added**."""
    drawn = MarkedText(text.text, tuple(span for span in text.spans if span.mark in _AROUND))
    out = []
    for piece, spans in drawn.pieces():
        opening, closing = _AROUND[spans[0].mark] if spans else ("", "")
        out.append(f"{opening}{piece}{closing}")
    return "".join(out)


def lines_of_reading(reading: Reading, part: slice = slice(None)) -> list[str]:
    """A document is not indented: its own numbering shows its depth, and a long one would grow by much."""
    is_document = isinstance(reading.found, FoundDocument)
    return lines_of_blocks(
        replace(block, depth=0) if is_document else block for block in reading.blocks[part]
    )


def lines_of_blocks(blocks: Iterable[Block]) -> list[str]:
    """Each is a 項, a 号, a paragraph or a table's row; a very long one is cut at a sentence's end."""
    return [piece for block in blocks for line in _lines(block) for piece in _PIECE.findall(line)]


def unplaced_line(substitution: Substitution) -> str:
    new = "" if substitution.new is None else f"→「{substitution.new}」"
    where = " ".join(filter(None, [substitution.where, substitution.case]))
    return f"［当てはめていない読替え］{where}「{substitution.old}」{new}: {substitution.reason}"


def _lines(block: Block) -> Iterator[str]:
    indent = _INDENT * block.depth
    if block.kind is BlockKind.FIGURE:
        yield f"{indent}（図）"
    elif block.kind is BlockKind.TABLE:
        for row in laid_out(block.rows, repeat_down=False):
            texts = [plain(cell.text).strip() if cell else "" for cell in row]
            if any(texts):
                yield "|" + "|".join(text.replace("|", "｜").replace("\n", " ／ ") for text in texts) + "|"
    else:
        is_unnumbered = block.kind is BlockKind.PARAGRAPH and block.position.paragraph not in ("", "1")
        label = block.label or (block.position.paragraph if is_unnumbered else "")
        yield f"{indent}{label}　{plain(block.text)}" if label else indent + plain(block.text)


def notice_line(notice: Notice) -> str:
    return f"! {notice.kind}: {notice.message}"
