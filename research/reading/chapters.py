"""The names of a 通達's divisions. Only its contents page has them, and the store keeps that page as fetched."""

import re
from collections.abc import Iterable

from lxml import etree

from legal import numbering
from legal.guidance.tsutatsu import Tsutatsu
from legal.text.folding import fold_width
from legal.text.patterns import compiled
from store.caches import Cache
from store.reader import Reader
from store.site_files import find_file

DIVISION_NUMBER = compiled(r"^第[0-9０-９]+([章節款目])(?:の[0-9０-９]+)*\s*")
_LINE_BREAKS = ("p", "li", "ul", "div", "tr", "dt", "h1", "h2", "h3", "h4", "h5")
_lines = Cache[list[str]](64)


def contents_lines(reader: Reader, tsutatsu: Tsutatsu) -> list[str]:
    """Empty if the page is not held."""

    def read() -> list[str]:
        file = find_file(reader, tsutatsu.source.url_of(tsutatsu.contents_path))
        return lines_of_page(file.body) if file else []

    return _lines.get(reader, tsutatsu.key, read)


def lines_of_page(body: bytes) -> list[str]:
    from w3lib.encoding import html_to_unicode  # slow to load, and a statute has no use for it

    text = re.sub(r"[\r\n]", "", html_to_unicode(None, body)[1])
    root = etree.fromstring(text.encode() or b"<p>", etree.HTMLParser(encoding="utf-8", remove_comments=True))
    if root is None:
        return []
    for element in root.iter(*_LINE_BREAKS, "br"):
        element.text, element.tail = f"\n{element.text or ''}", f"\n{element.tail or ''}"
    lines = etree.tostring(root, method="text", encoding="unicode").split("\n")
    return [" ".join(line.split()) for line in lines if line.strip()]


def chapter_names(lines: Iterable[str]) -> dict[str, str]:
    """By labels such as 第9章 and 第9章第6節の2. A name may stand on the line after its number."""
    names: dict[str, str] = {}
    chapter = unnamed = ""
    for line in lines:
        number = DIVISION_NUMBER.match(line)
        if number and number[1] in "章節":
            label = fold_width(number[0]).strip()
            chapter = label if number[1] == "章" else chapter
            key = label if number[1] == "章" else chapter + label
            unnamed = "" if line[number.end() :] else key
            if not unnamed:
                names.setdefault(key, line[number.end() :])
        elif unnamed:
            if not number:
                names.setdefault(unnamed, line)
            unnamed = ""
    return names


def article_heading(lines: Iterable[str], article: str) -> str:
    """Such as 法第9条《非課税所得》関係 for 9, in a 通達 that is numbered by the Act's 条."""
    label = numbering.label(article.replace("の", "_"))
    heading = re.compile(rf"(?:措置法|法)?{re.escape(label)} ?[《（(]")
    return next((line for line in lines if heading.match(fold_width(line)) and line.endswith("関係")), "")
