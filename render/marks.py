"""Marked text as HTML. Everything else reaches a page through the templates' escaping."""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from html import escape
from itertools import pairwise
from typing import NamedTuple

from markupsafe import Markup

from legal.layout.arabic import numerals_in
from legal.layout.spans import Mark, MarkedText, Span
from legal.text.patterns import compiled
from render.links import Links, page_url

_TINTS = 4
_HEADWORD = compiled("[^　。、（]{1,30}(?=　.*をいう。|　.*をいい、)")
_TAGS = {
    Mark.MATCH: "mark",
    Mark.ADDED: "ins",
    Mark.REMOVED: "del",
    Mark.SUPERSCRIPT: "sup",
    Mark.SUBSCRIPT: "sub",
}


class Layer(IntEnum):
    """Where two elements overlap, the later layer is cut, so a 括弧書き always folds as one."""

    BRACKET = 0
    LINK = 1
    EMPHASIS = 2
    LETTERS = 3


class HtmlElement(NamedTuple):
    start: int
    end: int
    layer: Layer
    opening: str
    closing: str


def marked(
    text: MarkedText,
    links: Links | None = None,
    *,
    figures: bool = False,
    is_cell: bool = False,
    is_item: bool = False,
) -> Markup:
    """Without `links`, references are plain text. `figures` notes how each numeral reads in figures."""
    brackets = sorted(span for span in text.spans if span.mark is Mark.BRACKET)
    elements = list(_brackets(brackets))
    for span in text.spans:
        if span.mark in _TAGS:
            tag = _TAGS[span.mark]
            elements.append(HtmlElement(span.start, span.end, Layer.EMPHASIS, f"<{tag}>", f"</{tag}>"))
        elif span.mark is Mark.RUBY:
            closing = f"<rt>{escape(span.note)}</rt></ruby>"
            elements.append(HtmlElement(span.start, span.end, Layer.LETTERS, "<ruby>", closing))
        elif links and span.mark in (Mark.REFERENCE, Mark.TERM):
            elements += _links(span, brackets, links)
    if is_item and (headword := _HEADWORD.match(text.text)):
        elements.append(HtmlElement(0, headword.end(), Layer.EMPHASIS, "<dfn>", "</dfn>"))
    if figures:
        edges = {edge for each in elements for edge in (each.start, each.end)}
        elements += (
            HtmlElement(each.start, each.end, Layer.LETTERS, f'<span data-figure="{each.shown}">', "</span>")
            for each in numerals_in(text.text, is_cell=is_cell)
            if edges.isdisjoint(range(each.start + 1, each.end))
        )
    return with_elements(text.text, elements)


def _brackets(brackets: list[Span]) -> Iterator[HtmlElement]:
    ends: list[int] = []
    for span in brackets:
        ends = [*(end for end in ends if end > span.start), span.end]
        tint = (len(ends) - 1) % _TINTS + 1
        yield HtmlElement(
            span.start, span.end, Layer.BRACKET, f'<span class="bracket depth{tint}">', "</span>"
        )
        yield HtmlElement(span.start, span.start + 1, Layer.BRACKET, '<span class="handle">', "</span>")
        yield HtmlElement(span.start + 1, span.end - 1, Layer.BRACKET, '<span class="inside">', "</span>")


def _links(span: Span, brackets: list[Span], links: Links) -> Iterator[HtmlElement]:
    """A link is split around a 括弧書き inside it, since clicking that bracket folds it."""
    kind = "term" if span.mark is Mark.TERM else "ref"
    when = span.when
    href = (
        page_url("/read", cite=span.note, at=when.held, cited_on=when.meant)
        if when
        else links.read(span.note)
    )
    opening = f'<a class="{kind}" href="{escape(href)}">'
    start = span.start
    for bracket in brackets:
        if start <= bracket.start < span.end:
            yield HtmlElement(start, bracket.start, Layer.LINK, opening, "</a>")
            start = bracket.end if bracket.end <= span.end else bracket.start + 1
    yield HtmlElement(start, span.end, Layer.LINK, opening, "</a>")


def with_elements(text: str, elements: Iterable[HtmlElement]) -> Markup:
    """The text as HTML, well-formed however the elements overlap. Of links that overlap, the first is kept."""
    waiting = sorted((each for each in elements if each.start < each.end), reverse=True)
    cuts = sorted({0, len(text), *(edge for each in waiting for edge in (each.start, each.end))})
    html: list[str] = []
    opened: list[HtmlElement] = []
    for start, end in pairwise(cuts):
        wanted = [each for each in opened if each.end > start]
        while waiting and waiting[-1].start <= start:
            element = waiting.pop()
            if element.layer is not Layer.LINK or all(each.layer is not Layer.LINK for each in wanted):
                wanted.append(element)
        wanted.sort(key=lambda each: (each.layer, each.start, -each.end))
        kept = 0
        while kept < min(len(opened), len(wanted)) and opened[kept] is wanted[kept]:
            kept += 1
        html += [each.closing for each in reversed(opened[kept:])]
        html += [each.opening for each in wanted[kept:]]
        html.append(escape(text[start:end], quote=False))
        opened = wanted
    html += [each.closing for each in reversed(opened)]
    return Markup("".join(html))
