"""Plain text, Markdown and pasted text as blocks, with offsets into the text as it was given."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import groupby, pairwise

from legal.cleaning.lines import CELL_BREAK, TextLine, lines_of
from legal.cleaning.markdown import CELL_EDGE
from legal.cleaning.wrapping import ARTICLE_HEADING, COUNTED_MARKER, LIST_MARKER, paragraphs_of
from legal.layout.blocks import Block, BlockKind, TableCell
from legal.layout.places import Place
from legal.layout.spans import MarkedText
from legal.layout.unread import UnreadPart, garbled_parts
from legal.layout.user_document import Format, UserDocument, is_data
from legal.text.patterns import compiled

_MARKDOWN_HEADING = compiled(r"(#{1,6})[ 　]+")
_QUOTE_MARK = compiled(r"(?:> ?)+")
_TITLE = compiled(r"【[^【】]{1,40}】|[<＜〈《][^<>＜＞]{1,40}[>＞〉》]|\*\*[^*。]{1,40}\*\*")
_UNDERLINE = compiled(r"={3,}|-{3,}")
_PIPE_RULE = compiled(r"(?=.*\|)(?=.*-)[-|: \t]+")
_BULLETS = tuple("-*+・•※")
_LONGEST_HEADING = 40


def document_of(text: str) -> UserDocument:
    blocks = text_blocks(text)
    marked = list(text)
    for row in (row for block in blocks for row in block.rows):
        end = (row[-1].place or Place()).end
        if text[end : end + 1] in ("\r", "\n"):  # a row never runs on into the next
            marked[end] = CELL_BREAK
    return finished(Format.TEXT, "".join(marked), text, blocks)


def finished(
    file_format: Format, text: str, shown: str, blocks: Iterable[Block], unread: Iterable[UnreadPart] = ()
) -> UserDocument:
    """The last step for every format: find the headings that have no style, and the text that is garbled."""
    document = UserDocument(file_format, text, shown, tuple(_with_numbered_headings(list(blocks))))
    garbled = (UnreadPart(kind, document.place_of(offset)) for kind, offset in garbled_parts(shown))
    return replace(document, unread=(*unread, *garbled))


def text_blocks(text: str) -> list[Block]:
    """Each block's place has only its offsets."""
    lines = lines_of(text)
    separators = _cell_separators(lines)
    for line, following in pairwise(lines):
        is_apart = any(_stands_alone(each) or each.start in separators for each in (line, following))
        line.is_closed |= is_apart or line.text.startswith(">") != following.text.startswith(">")
    blocks: list[Block] = []
    for separator, group in groupby(paragraphs_of(lines), lambda each: separators.get(each[0].start)):
        if separator:
            blocks += _tables(text, [paragraph[0] for paragraph in group], separator)
            continue
        for paragraph in group:
            first, last = paragraph[0], paragraph[-1]
            if not _UNDERLINE.fullmatch(first.text):
                block = block_of(text[first.start : last.end], Place(start=first.start, end=last.end))
                _append(blocks, block, first.indent, text)
            elif blocks and blocks[-1].kind is BlockKind.TEXT and _is_just_below(blocks[-1], first, text):
                blocks[-1] = replace(blocks[-1], kind=BlockKind.HEADING, depth=int(first.text[0] == "-"))
    return blocks


def block_of(words: str, place: Place) -> Block:
    """A paragraph, of the kind that its first characters show."""
    kind, label, start, depth = BlockKind.TEXT, "", 0, 0
    if mark := _MARKDOWN_HEADING.match(words):
        kind, start, depth = BlockKind.HEADING, mark.end(), len(mark[1]) - 1
    elif mark := _QUOTE_MARK.match(words):
        kind, start = BlockKind.QUOTATION, mark.end()
    elif _TITLE.fullmatch(words) or (ARTICLE_HEADING.match(words) and is_short(words)):
        kind = BlockKind.HEADING
    elif (mark := LIST_MARKER.match(words) or _counted_marker(words)) and mark[0] != "【":
        kind, label, start, depth = BlockKind.ITEM, mark[0].strip(), mark.end(), 1
    return Block(kind, MarkedText(words[start:].lstrip()), label, depth, place=place)


def _counted_marker(words: str) -> re.Match[str] | None:
    """Not the 1, of 1,000円 nor the 10: of 10:30."""
    mark = COUNTED_MARKER.match(words)
    return None if mark and words[mark.end() : mark.end() + 1].isdecimal() else mark


def _append(blocks: list[Block], block: Block, indent: int, text: str) -> None:
    above, end = blocks[-1].place if blocks else None, (block.place or Place()).end
    if above and block.kind is blocks[-1].kind is BlockKind.QUOTATION:
        between = text[above.end : (block.place or Place()).start]
        if len(between.splitlines()) == 1:  # the lines of one quotation
            words = text[above.end - len(blocks[-1].text.text) : end]
            blocks[-1] = replace(blocks[-1], text=MarkedText(words), place=replace(above, end=end))
            return
    blocks.append(replace(block, depth=1 + indent // 2) if block.kind is BlockKind.ITEM else block)


def _stands_alone(line: TextLine) -> bool:
    return bool(_MARKDOWN_HEADING.match(line.text) or _UNDERLINE.fullmatch(line.text))


def _is_just_below(block: Block, line: TextLine, text: str) -> bool:
    between = text[(block.place or Place()).end : line.start]
    return is_short(block.text.text) and len(between.splitlines()) == 1


def is_short(words: str) -> bool:
    """Whether these words could be a heading."""
    return len(words) <= _LONGEST_HEADING and "。" not in words


def _with_numbered_headings(blocks: list[Block]) -> Iterator[Block]:
    """「２　交際費」 is a heading, and no list item, when something other than the next number follows it."""
    for block, following in pairwise(blocks):
        is_numbered = block.kind is BlockKind.ITEM and not block.label.startswith(_BULLETS)
        has_a_body = following.kind not in (BlockKind.ITEM, BlockKind.HEADING) or (
            following.kind is BlockKind.ITEM and _style_of(following.label) != _style_of(block.label)
        )
        is_heading = is_numbered and has_a_body and is_short(block.text.text)
        yield replace(block, kind=BlockKind.HEADING) if is_heading else block
    yield from blocks[-1:]


def _style_of(label: str) -> str:
    """The same for (1) and (2), and for ア and イ."""
    return re.sub(r"\w+", lambda match: "1" if match[0].isdecimal() else "a", label)


def _cell_separators(lines: list[TextLine]) -> dict[int, str]:
    """For the start of each line that is a table's row, what parts its cells."""
    separators = {line.start: "|" for line in lines if line.text.startswith("|")}
    for line, following in pairwise(lines):
        if line.blank_follows:
            continue
        is_in_a_table = separators.get(line.start) == "|" or _PIPE_RULE.fullmatch(following.text)
        if is_in_a_table and "|" in line.text and "|" in following.text:
            separators |= {line.start: "|", following.start: "|"}
        elif _has_tabbed_cells(line) and _has_tabbed_cells(following):
            separators |= {line.start: "\t", following.start: "\t"}
    return separators


def _has_tabbed_cells(line: TextLine) -> bool:
    """The tab after a list's number is only an indent."""
    marker = LIST_MARKER.match(line.text) or ARTICLE_HEADING.match(line.text)
    return "\t" in line.text[marker.end() if marker else 0 :].lstrip()


def _tables(text: str, lines: list[TextLine], separator: str) -> Iterator[Block]:
    rows: list[tuple[TableCell, ...]] = []
    for line in lines:
        if not _PIPE_RULE.fullmatch(line.text):
            rows.append(tuple(cell_at(text, *edges) for edges in _cell_edges(text, line, separator)))
        elif rows:
            rows[-1] = tuple(replace(cell, is_header=True) for cell in rows[-1])
        if rows and (line.blank_follows or line is lines[-1]):
            yield table_of(rows)
            rows = []


def _cell_edges(text: str, line: TextLine, separator: str) -> list[tuple[int, int]]:
    start, end = line.start, line.end
    if separator == "\t":
        start -= line.indent  # its first cells may be empty
        cuts = [at for at in range(start, end) if text[at] == "\t"]
    else:
        cuts = [match.start() for match in CELL_EDGE.finditer(text, start, end)]
        if cuts[:1] == [start]:
            start = cuts.pop(0) + 1
        if cuts[-1:] == [end - 1]:
            end = cuts.pop()
    return [(before + 1, after) for before, after in pairwise([start - 1, *cuts, end])]


def cell_at(text: str, start: int, end: int) -> TableCell:
    words = text[start:end].lstrip()
    start, words = end - len(words), words.rstrip()
    return TableCell(MarkedText(words), place=Place(start=start, end=start + len(words)))


def row_groups(rows: Mapping[int, Collection[str]]) -> list[list[int]]:
    """The numbers of a sheet's filled rows, table by table. Data after an empty row is still under the same titles."""
    groups: list[list[int]] = []
    for at in sorted(rows):
        last = groups[-1][-1] if groups else None
        goes_on = last is not None and (
            last == at - 1 or (len(rows[last]) > 1 and len(rows[at]) > 1 and is_data(rows[at]))
        )
        if goes_on:
            groups[-1].append(at)
        else:
            groups.append([at])
    return groups


def table_of(rows: list[tuple[TableCell, ...]], place: Place | None = None) -> Block:
    """The cells have their places already, and at least one cell exists."""
    places = [cell.place for row in rows for cell in row if cell.place]
    whole = replace(place or Place(), start=places[0].start, end=places[-1].end)
    return Block(BlockKind.TABLE, rows=tuple(rows), place=whole)
