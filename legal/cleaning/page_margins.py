"""What is printed around a page's text: its number, running heads, and the line numbers of a judgment."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import takewhile

from legal.cleaning.lines import TextLine
from legal.text.patterns import compiled

_PAGE_NUMBER = compiled(
    r"[-－‐–—―−ー] *\d{1,4} *[-－‐–—―−ー]|\d{1,4} *[/／] *\d{1,4}(?: *(?:ページ|頁))?"
    r"|\d{1,4} *(?:ページ|頁)|(?:page|p\.) *\d{1,4}(?: *(?:of|/) *\d{1,4})?",
    re.IGNORECASE,
)
_BARE_NUMBER = compiled(r"\d{1,4}|[(（\[]\d{1,4}[)）\]]")
_LINE_NUMBER = compiled(r"^([1-4]?[05])(?:\s+|$)|(?<=\s)([1-4]?[05])$")
_DIGITS = compiled(r"\d+")
_MAY_CITE = compiled(r"[条§]|[法令規則通達] ?\d|No")
_MOST_LINES_OF_A_HEAD = 3
_FEWEST_LINE_NUMBERS = 3


def without_margins(lines: list[TextLine]) -> list[TextLine]:
    pages = _pages(_without_line_numbers(_without_page_numbers(lines)))
    repeats = Counter(form for page in pages for form in {_repeat_key(line) for line in page})
    often = max(2, len(pages) // 3)

    def running(from_the_edge: Iterable[TextLine], page: list[TextLine]) -> list[TextLine]:
        run = list(
            takewhile(
                lambda line: repeats[_repeat_key(line)] >= often and _may_be_a_running_head(line),
                from_the_edge,
            )
        )
        is_a_running_head = len(run) <= _MOST_LINES_OF_A_HEAD and len(run) < len(page)
        return run if is_a_running_head else []

    body: list[TextLine] = []
    heads: dict[str, TextLine] = {}
    for page in pages:
        top, bottom = running(page, page), running(reversed(page), page)
        for line in (*top, *bottom):
            heads.setdefault(_repeat_key(line), line)
        body += page[len(top) : len(page) - len(bottom)]
        if body:
            body[-1].ends_page = page[-1].ends_page
    # A running head may cite something too, so each is read once, after the text.
    citing = [line for line in heads.values() if _MAY_CITE.search(line.text)]
    for line in (*body[-1:], *citing):
        line.is_closed = True
    return body + citing


def _may_be_a_running_head(line: TextLine) -> bool:
    return not line.text.endswith("。") and not line.reached_margin


def _repeat_key(line: TextLine) -> str:
    """Equal for the copies of one running head, even if each holds its page's number."""
    return line.text if _MAY_CITE.search(line.text) else _DIGITS.sub("0", line.text)


def _pages(lines: list[TextLine]) -> list[list[TextLine]]:
    pages: list[list[TextLine]] = [[]]
    for line in lines:
        pages[-1].append(line)
        if line.ends_page:
            pages.append([])
    return [page for page in pages if page]


def _without_page_numbers(lines: list[TextLine]) -> list[TextLine]:
    kept: list[TextLine] = []
    for line in lines:
        if not kept or line.is_closed or not _is_page_number(line, kept[-1]):
            kept.append(line)
        else:
            kept[-1].ends_page = True
    return kept


def _is_page_number(line: TextLine, above: TextLine) -> bool:
    stands_apart = line.ends_page or above.ends_page or (above.blank_follows and line.blank_follows)
    return bool(_PAGE_NUMBER.fullmatch(line.text) or (stands_apart and _BARE_NUMBER.fullmatch(line.text)))


def _without_line_numbers(lines: list[TextLine]) -> list[TextLine]:
    """Courts number every fifth line in the margin: 5, 10, 15."""
    runs: list[list[tuple[int, re.Match[str]]]] = []
    for index, line in enumerate(lines):
        if line.is_closed or not (number := _LINE_NUMBER.search(line.text)):
            continue
        if runs and _follows(runs[-1][-1], index, number):
            runs[-1].append((index, number))
        elif int(number[0]) == 5:
            runs.append([(index, number)])
    if all(len(run) < _FEWEST_LINE_NUMBERS for run in runs):
        return lines
    for index, number in (each for run in runs for each in run):
        line = lines[index]
        if number[1]:
            line.text, line.start = line.text[number.end() :], line.start + number.end()
        else:
            line.text = line.text[: number.start()].rstrip()
        if not line.text and index:
            lines[index - 1].blank_follows = False
            lines[index - 1].ends_page |= line.ends_page
    return [line for line in lines if line.text]


def _follows(earlier: tuple[int, re.Match[str]], index: int, number: re.Match[str]) -> bool:
    earlier_index, earlier_number = earlier
    return int(number[0]) == int(earlier_number[0]) + 5 and 2 <= index - earlier_index <= 7
