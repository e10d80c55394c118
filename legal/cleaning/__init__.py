"""A text as a person reads it, with a map back to the text as it was written.

What comes out has one `\\n` between paragraphs, list items, headings and cells, and none inside them.
"""

from collections.abc import Callable

from legal.cleaning.characters import with_plain_characters, with_plain_commas, with_plain_numerals
from legal.cleaning.lines import CELL_BREAK, PAGE_BREAK, WRAP, lines_of
from legal.cleaning.markdown import without_markdown
from legal.cleaning.page_margins import without_margins
from legal.cleaning.traced import Traced
from legal.cleaning.wrapping import paragraphs_of, unwrapped

__all__ = ["CELL_BREAK", "PAGE_BREAK", "WRAP", "Traced", "clean"]


def clean(text: str, is_title: Callable[[str], bool] = lambda _: False) -> Traced:
    """`is_title` knows the names of laws and 通達: nothing else shows that 国家⏎公務員法 is one word."""
    traced = without_markdown(with_plain_characters(Traced.of(text)))
    lines = without_margins(lines_of(traced.text))
    joined = unwrapped(traced, paragraphs_of(lines, is_title))
    return with_plain_commas(with_plain_numerals(joined), is_title)
