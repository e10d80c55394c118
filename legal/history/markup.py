"""A provision's wording from its XML. Its texts share nearly all of their 項 and rows, so each of those is parsed once."""

from functools import lru_cache

from legal.history.wording import Wording, WordingLine, row_text, wording_of
from legal.law_tree import parse_xml
from legal.layout.blocks import BlockKind, blocks_of, cells_of
from legal.paragraphs import article_of, paragraphs_in
from legal.text.patterns import compiled

_ROW_START, _ROW_END = b"<TableRow>", b"</TableRow>"
_NOT_PLAIN = compiled(b"<(?:QuoteStruct|TableHeaderRow|TableRow )")
_CELL_ATTRIBUTES = compiled(rb" (?:(?<=<TableColumn )|(?<=<Sentence ))[^>/]*")
_ONE_SENTENCE_CELLS = compiled(rb"(?:<TableColumn><Sentence(?:/|>[^<&\n]*+</Sentence)></TableColumn>)*+")
_CELL_TEXT = compiled("<Sentence>([^<]+)")
_MANY_ROWS = 100
_row_line = lru_cache(8192)(WordingLine)


def wording_in(markup: bytes, caption: str, paragraph: str = "") -> Wording:
    """As `wording_of` gives it for the provision's blocks. With the number of a 項, the others may be left out."""
    is_article = markup.startswith(b"<Article")
    lines = _by_paragraph(markup, caption, paragraph) if is_article else _by_row(markup, caption)
    return wording_of(blocks_of(parse_xml(markup)), caption) if lines is None else lines


def _by_paragraph(markup: bytes, caption: str, only: str) -> Wording | None:
    """None unless the 条 is only its title and its numbered 項."""
    paragraphs = paragraphs_in(markup)
    if not markup.endswith(b"</ArticleTitle>%b</Article>" % b"".join(each.markup for each in paragraphs)):
        return None
    lines = list(wording_of((), caption))
    for each in (each for each in paragraphs if only in ("", each.number)):
        own = _paragraph_lines(each.markup)
        if own and own[0].position.paragraph != each.number:  # it is numbered by its place
            return None
        lines += own
    return tuple(lines)


@lru_cache(maxsize=2048)
def _paragraph_lines(markup: bytes) -> Wording:
    return wording_of(blocks_of(article_of([markup])))


def _by_row(markup: bytes, caption: str) -> Wording | None:
    """None unless it has many rows, and all are plain."""
    head, *parts = markup.split(_ROW_START)
    if len(parts) < _MANY_ROWS or _NOT_PLAIN.search(head):
        return None
    # In the rest of the markup, one row stands for each run of them and holds the run's index.
    runs: list[list[str]] = [[]]
    rest = [head]
    for row in map(_row_in, parts):
        if not row:
            return None
        texts, after = row
        runs[-1] += texts
        if after:
            rest += [b"%b<TableColumn>%d</TableColumn>%b" % (_ROW_START, len(runs) - 1, _ROW_END), after]
            runs.append([])
    lines: list[WordingLine] = []
    for line in wording_of(blocks_of(parse_xml(b"".join(rest))), caption):
        is_run, place = line.kind is BlockKind.TABLE, line[1:]
        lines += [_row_line(text, *place) for text in runs[int(line.text)]] if is_run else [line]
    return tuple(lines)


@lru_cache(maxsize=8192)
def _row_in(part: bytes) -> tuple[tuple[str, ...], bytes] | None:
    """From one row's start to the next: its text, and any markup after its end. None if it is not plain."""
    cells, *after = part.split(_ROW_END)
    if len(after) != 1 or _NOT_PLAIN.search(part):
        return None
    # e-Gov's texts of one table differ most in how their cells are ruled and numbered.
    return _row_text(_CELL_ATTRIBUTES.sub(b"", cells)), after[0] if after[0].strip() else b""


@lru_cache(maxsize=8192)
def _row_text(cells: bytes) -> tuple[str, ...]:
    """Nothing for an empty row."""
    if _ONE_SENTENCE_CELLS.fullmatch(cells):  # as in a 税額表, whose tens of thousands are slow to parse
        text = "　".join(_CELL_TEXT.findall(cells.decode()))
    else:
        text = row_text(cells_of(parse_xml(_ROW_START + cells + _ROW_END)))
    return (text,) if text else ()
