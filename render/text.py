"""Blocks, marked text and whole readings as plain lines, for a model or a terminal."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from legal.layout.blocks import Block, BlockKind
from legal.layout.spans import Mark, MarkedText
from legal.layout.tables import laid_out
from legal.text.patterns import compiled
from research.addresses import FoundDocument
from research.periods.models import Governs
from research.provenance import Notice
from research.reading.read import Reading
from research.tracing.rewriting import Substitution

if TYPE_CHECKING:  # `houki read` loads it only for a judgment that is not held
    from research.reading.second_hand import CitingExcerpt, SecondHandReading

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


def contents_line(result: Reading) -> list[str]:
    """Contents in the middle of a text would otherwise pass for part of it."""
    return ["【目次】"] if result.contents and result.blocks[result.contents_at :] else []


def after_contents(result: Reading) -> list[str]:
    lines = lines_of_reading(result, slice(result.contents_at, None))
    return ["【本文】", *lines] if lines and result.contents else lines


def terminal_lines(reading: Reading) -> Iterator[str]:
    yield reading.title
    yield ""
    yield from map(notice_line, reading.notices)
    if reading.notices:
        yield ""
    for line in [*lines_of_blocks(reading.lead_in), *lines_of_reading(reading, slice(reading.contents_at))]:
        yield from line.split("\n")
    yield from map(unplaced_line, reading.unplaced)
    if reading.period and reading.governs:
        yield from _governs_lines(reading.period.label, reading.governs)
    for each in reading.history:
        yield f"{'Above' if each.is_above else 'Below'}: {each.label} {each.outcome or '(not held)'}  -> {each.cite}"
    yield from contents_line(reading)
    yield from (
        f"{entry.title}  -> {entry.cite}"
        for entry in [*reading.contents, *reading.supplements, *reading.commentaries]
    )
    if rest := after_contents(reading):
        yield from ["", *"\n".join(rest).split("\n")]
    yield from (f"PDF: {pdf.title} {pdf.url}" for pdf in reading.pdfs)
    origin = reading.origin
    facts = [f"{origin.publisher} {origin.url}"]
    if origin.dated:
        facts.append(f"{'dated' if origin.legal_status else 'in force since'} {origin.dated}")
    if origin.fetched_at:
        facts.append(f"fetched {origin.fetched_at[:10]}")
    yield ""
    yield f"Source: {'; '.join(facts)}"
    if origin.legal_status:
        yield origin.legal_status.note


def _governs_lines(period: str, governs: Governs) -> Iterator[str]:
    yield ""
    rule = f" ({governs.applies})" if governs.applies else ""
    yield f"For {period}: {'certain' if governs.certain else 'NOT CERTAIN'}; the wording since {governs.since}{rule}"
    yield from (f"Basis: {each.cite}: {each.text}" for each in governs.basis)
    for each in governs.alternatives:
        yield f"Alternative, since {each.since}: {each.when}"
        yield from (f"  {line}" for line in plain(each.diff).split("\n"))


def second_hand_lines(reading: "SecondHandReading") -> Iterator[str]:
    yield reading.title
    yield ""
    yield from map(notice_line, reading.notices)
    yield ""
    yield reading.summary
    for each in reading.excerpts:
        yield from ("", excerpt_heading(each), each.text.text)


def excerpt_heading(excerpt: "CitingExcerpt") -> str:
    return f"［{excerpt.cite}（{excerpt.source}）による引用］"
