"""A page of a site as a flat run of blocks.

Its markup is often invalid, so nesting is not trusted: a block ends wherever any block element opens or closes.
"""

import re
from dataclasses import dataclass, field, replace
from itertools import takewhile
from urllib.parse import urldefrag, urljoin

from lxml import etree
from w3lib.encoding import html_to_unicode

from crawler.sites import Site
from legal.guidance.documents import wording_of
from legal.law_tree import Element
from legal.layout.blocks import Block, BlockKind, Image, TableCell, spanned
from legal.layout.spans import MarkedText
from legal.layout.tables import flat_text, grid_of, laid_out
from legal.text.folding import fold_width
from legal.text.patterns import CIRCLED_NUMBERS, ROMAN_NUMBERS

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_LISTS = ("ul", "ol", "li", "dl", "dt", "dd")
_BLOCKS = frozenset(
    (*_HEADINGS, *_LISTS, "p", "div", "br", "hr", "blockquote", "center", "pre", "tr", "td", "th", "caption")
)
_KINDS = {"li": BlockKind.ITEM, "blockquote": BlockKind.QUOTATION}
_UNREAD = frozenset(("script", "style", "noscript", "form", "rt", "rp", "del", "s", "strike", "iframe"))
_FURNITURE = re.compile(r"breadcrumb|cntPDFarea|contents-feedback|page-top-link|rs_skip")
_BOILERPLATE = re.compile(
    r"この?ページの先頭へ$|トップに戻る$|ページの先頭へ戻る$|PDF形式のファイルをご覧いただく|※?\s*PDFファイルが開けない"
)
_INDENT_CLASS = re.compile(r"(?:indent|marginLeft)([1-9])")
_SOURCE_BREAK = re.compile(r"[ \t]*[\r\n][ \t\r\n]*")
_SPACES = str.maketrans(
    {"\u2003": "　", "\u2002": " ", "\xa0": " ", "\t": " ", "\u200b": None, "\ufeff": None}
)
_SCRIPTS = {
    "sup": str.maketrans("0123456789+-n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ"),
    "sub": str.maketrans("0123456789+-n", "₀₁₂₃₄₅₆₇₈₉₊₋ₙ"),
}
# Images that stand for characters. Their alt text misleads (① is `1`), so they are known by file name.
_SHARED_IMAGE = re.compile(
    r"/(?:shared/images|category/icon_img|top_img|img)/(?:.*/)??(?:([^/]+)/)?([^/]+)\.\w+$"
)
_CIRCLED_KANA = {"i": "㋑", "ro": "㋺", "ha": "㋩", "ni": "㋥", "ho": "㋭", "he": "㋬", "to": "㋣"}
_CIRCLED_NAME = re.compile(r"maru[_-]?([a-z]{1,2}|\d{1,2})(?:[_-]\w+|\d*)\.(?:gif|png|jpg)$")
_GLYPH_BY_NAME = {
    "m2": "㎡",
    "m3": "㎥",
    "kara": "〜",
    "kakko_l": "（",
    "kakko_r": "）",
    "maru": "○",
    "triangle": "△",
    "hashigodaka": "髙",
    "saki": "﨑",
    "ten_link": "補塡",
}
_GLYPH_BY_STEM = {"hoten": "補塡", "jyuten": "充塡", "ten": "塡"}
_ICONS = ("getadobe", "keyword", "shim", "open", "close")

_FORM_ROWS = 4  # a table of labelled values with no more rows than this is one entry of an index
_ERROR_TITLE = "指定されたページを表示できませんでした"


class UnreadablePage(ValueError):
    """Not a page of the layout that we know."""


@dataclass
class Link:
    path: str | None  # None when it leaves the site
    url: str
    text: str
    context: str = ""  # the block or table row that holds it


@dataclass
class PageBlock:
    """A paragraph or a table, with what its markup says about it. `structure.py` turns it into a `Block`."""

    text: str  # a table's is its flat text
    heading: int = 0  # 1 for h1, and so on
    indent: int = 1
    bold: str = ""  # the part of the text that is in bold
    kind: BlockKind = BlockKind.TEXT  # ITEM inside <li>, QUOTATION inside <blockquote>
    rows: tuple[tuple[TableCell, ...], ...] = ()
    links: list[Link] = field(default_factory=list)
    images: list[Image] = field(default_factory=list)

    @property
    def grid(self) -> list[list[str]]:
        """The texts of a table's cells."""
        return grid_of(self.rows, repeat_down=True)


@dataclass
class Page:
    path: str
    title: str
    blocks: list[PageBlock]

    @property
    def links(self) -> list[Link]:
        return [link for block in self.blocks for link in block.links]

    @property
    def heading(self) -> str:
        return next((block.text for block in self.blocks if block.heading == 1), self.title)

    @property
    def wording(self) -> str:
        """Its words, links and images without the markup: what must differ for the page to count as changed."""
        words = wording_of("".join(block.text for block in self.blocks))
        images = [image.src for block in self.blocks for image in block.images]
        return " ".join([words, *dict.fromkeys(link.url for link in self.links), *images])


def is_pdf(path: str) -> bool:
    return path.lower().endswith(".pdf")


def is_html(path: str) -> bool:
    return path.lower().endswith((".htm", ".html"))


def is_error_page(body: bytes) -> bool:
    """The site answers 200 for a missing page."""
    return any(f"<title>{_ERROR_TITLE}".encode(encoding) in body[:8192] for encoding in ("utf-8", "cp932"))


def parse_page(site: Site, path: str, body: bytes) -> Page:
    _, text = html_to_unicode(None, body)
    root = etree.fromstring(text.encode() or b"<p>", etree.HTMLParser(encoding="utf-8", remove_comments=True))
    found = [] if root is None else [root.find(f".//*[@id='{name}']") for name in site.text_ids]
    areas = [area for area in found if area is not None]
    if not areas:
        raise UnreadablePage(f"it has no #{site.text_ids[0]}")
    reader = _PageReader(site, path)
    for area in areas:
        if not any(outer in areas for outer in area.iterancestors()):
            reader.read_inside(area)
    return Page(path, re.split(r"｜| \| ", root.findtext(".//title") or "")[0].strip(), reader.finish())


class _PageReader:
    def __init__(self, site: Site, path: str) -> None:
        self._site = site
        self._path = path
        self._blocks: list[PageBlock] = []
        self._open = PageBlock("")
        self._heading, self._indent, self._in_bold = 0, 1, False
        self._kind = BlockKind.TEXT
        self._link: Link | None = None

    def finish(self) -> list[PageBlock]:
        self._flush()
        return self._blocks

    def read_inside(self, element: Element) -> None:
        self._write(element.text)
        for child in element:
            labels = f"{child.get('class', '')} {child.get('id', '')}"
            if isinstance(child.tag, str) and child.tag not in _UNREAD and not _FURNITURE.search(labels):
                self._read(child, child.tag, labels)
            self._write(child.tail)

    def _read(self, element: Element, tag: str, labels: str) -> None:
        if tag == "img":
            self._image(element)
        elif tag == "table":
            self._flush()
            self._table(element)
        elif tag in _SCRIPTS and (raised := _script(tag, "".join(map(str, element.itertext())))):
            self._write(raised)
        elif tag == "br" and self._heading:
            self._write(" ")
        else:
            outer = self._heading, self._indent, self._in_bold, self._kind, self._link
            if tag in _BLOCKS:
                self._flush()
                self._heading = int(tag[1]) if tag in _HEADINGS else 0
                self._kind = _KINDS.get(tag, self._kind)
                if depths := _INDENT_CLASS.findall(labels):
                    self._indent = min(int(max(depths)), 3)
            self._in_bold |= tag in ("strong", "b") or "bold" in labels
            if tag == "a" and (link := self._link_to(element.get("href", ""))):
                self._link = link
                self._open.links.append(link)
            self.read_inside(element)
            if tag in _BLOCKS:
                self._flush()
            self._heading, self._indent, self._in_bold, self._kind, self._link = outer

    def _link_to(self, href: str) -> Link | None:
        try:
            url = urldefrag(urljoin(self._site.origin + self._path, href.strip())).url
            return Link(self._site.path_of(url), url, "") if url.startswith("http") and href else None
        except ValueError:
            return None

    def _write(self, text: str | None) -> None:
        if text:
            text = _SOURCE_BREAK.sub("", text).translate(_SPACES)
            self._open.text += text
            if self._in_bold:
                self._open.bold += text
            if self._link:
                self._link.text += text

    def _image(self, element: Element) -> None:
        link, alt = self._link_to(element.get("src", "")), " ".join(element.get("alt", "").split())
        glyph = _glyph_of(link.path or "", alt) if link else ""
        if glyph is None and link:
            self._open.images.append(Image(alt, link.url))
        self._write(f"[画像: {alt}]" if glyph is None else glyph)

    def _flush(self) -> None:
        block, self._open = self._open, PageBlock("")
        block.text, block.bold = block.text.strip(), block.bold.strip()
        block.heading, block.indent, block.kind = self._heading, self._indent, self._kind
        for link in block.links:
            link.context = block.text
        if (block.text or block.links) and not _BOILERPLATE.match(block.text):
            self._blocks.append(block)

    def _table(self, table: Element) -> None:
        rows = [row for row in table.iter("tr") if next(row.iterancestors("table")) is table]
        if not rows:  # its cells, if it has any, are read as paragraphs
            self.read_inside(table)
            return
        for caption in table.findall("caption"):
            self._read(caption, "caption", "")
        read = [
            [(column, self._blocks_in(column)) for column in row if column.tag in ("td", "th")]
            for row in rows
        ]
        inner = [block for row in read for _, blocks in row for block in blocks]
        if all(len(row) <= 1 for row in read):  # a frame around text, and no table
            self._blocks += inner
            return
        cells = [[_cell(column, blocks) for column, blocks in row] for row in read]
        for row, own in zip(read, cells, strict=True):
            for link in (link for _, blocks in row for block in blocks for link in block.links):
                link.context = " ".join(filter(None, (each.text.text.replace("\n", "<br>") for each in own)))
        if not (filled := _filled_rows(cells)):
            return
        text = flat_text(Block(BlockKind.TABLE, rows=filled))
        links = [link for block in inner for link in block.links]
        if len(filled) <= _FORM_ROWS and all(len(row) == 2 and row[0].is_header for row in cells):
            for link in links:
                link.context = text
        images = [image for block in inner for image in block.images]
        self._blocks.append(
            PageBlock(
                text, indent=self._indent, kind=BlockKind.TABLE, rows=filled, links=links, images=images
            )
        )

    def _blocks_in(self, column: Element) -> list[PageBlock]:
        reader = _PageReader(self._site, self._path)
        reader.read_inside(column)
        return reader.finish()


def _script(tag: str, text: str) -> str | None:
    """m<sup>3</sup> is m³. None for what has no such characters, as a （注）."""
    plain = fold_width(text).strip()
    return plain.translate(_SCRIPTS[tag]) if re.fullmatch(r"[-+]?[0-9]+|[-+n]", plain) else None


def _cell(column: Element, blocks: list[PageBlock]) -> TableCell:
    """A table inside the cell becomes a line for each of its rows."""
    lines = (" ".join(filter(None, row)) for block in blocks for row in block.grid or [[block.text]])
    text = MarkedText("\n".join(filter(None, lines)))
    return TableCell(text, spanned(column.get("rowspan")), spanned(column.get("colspan")), column.tag == "th")


def _filled_rows(cells: list[list[TableCell]]) -> tuple[tuple[TableCell, ...], ...]:
    """Rows of one width, without the blank ones. A cell that spans rows is repeated, so each row reads alone."""
    has_header = all(cell.is_header for cell in cells[0])
    grid = laid_out(cells, repeat_down=True)
    width = max(map(len, grid))
    rows: list[tuple[TableCell, ...]] = []
    for own, places in zip(cells, grid, strict=True):
        if not any(cell.text.text for cell in own):
            continue
        places += [None] * (width - len(places))
        row: list[TableCell] = []
        x = 0
        while x < width:
            cell = places[x] or TableCell(MarkedText())
            across = 1 + len(list(takewhile(lambda each: each is None, places[x + 1 : x + cell.across])))
            row.append(
                replace(
                    cell,
                    down=1,
                    across=across,
                    is_header=cell.is_header or (has_header and not rows),
                    continues_above=cell.down > 1 and not any(cell is each for each in own),
                )
            )
            x += across
        rows.append(tuple(row))
    return tuple(rows)


def _glyph_of(src: str, alt: str) -> str | None:
    """The text for one of the site's shared images. None for a page's own image: a formula or a figure."""
    if (circled := _CIRCLED_NAME.match(src.rpartition("/")[2].lower())) and (
        glyph := _circled(circled[1], alt)
    ):
        return glyph
    if not (match := _SHARED_IMAGE.match(src)):
        return None
    folder, name = match.groups("")
    numbered = re.match(r"\d+", name)
    place = int(numbered[0]) - 1 if numbered else -1
    if folder in ("decimal", "no_img"):
        return _circled(numbered[0] if numbered else name, alt) or alt
    if folder == "roman" and 0 <= place < len(ROMAN_NUMBERS):
        return ROMAN_NUMBERS[place].lower() if name.endswith("s") else ROMAN_NUMBERS[place]
    if name in _ICONS:
        return ""
    return _GLYPH_BY_NAME.get(name) or _GLYPH_BY_STEM.get(re.split(r"[\d_]", name)[0], alt.strip())


def _circled(name: str, alt: str) -> str | None:
    if name.isdigit():
        return CIRCLED_NUMBERS[int(name) - 1] if 0 < int(name) <= len(CIRCLED_NUMBERS) else None
    is_latin_i = name == "i" and re.search("[IiＩｉ]", alt)
    if name in _CIRCLED_KANA and not is_latin_i:
        return _CIRCLED_KANA[name]
    return chr(ord("Ⓐ") + ord(name) - ord("a")) if re.fullmatch("[a-z]", name) else None
