"""A text as its lines, each with the kind of break that follows it."""

import re
from dataclasses import dataclass

# Marks that the readers of files put in their text, since they know which kind of break each is.
CELL_BREAK = "\u2029"  # after a cell or a Word paragraph: nothing runs over it
WRAP = "\x1e"  # after a line that reached the margin
PAGE_BREAK = "\f"

_LINE = re.compile(r"([^\r\n\v\f\x1e\x85\u2028\u2029]*)(\r\n|[\r\n\v\f\x1e\x85\u2028\u2029]|\Z)")


@dataclass(slots=True)
class TextLine:
    text: str  # never blank, and without the spaces around it
    start: int
    indent: int
    is_closed: bool = False  # it is never joined to the next
    reached_margin: bool = False
    ends_page: bool = False
    blank_follows: bool = False

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def lines_of(text: str) -> list[TextLine]:
    lines: list[TextLine] = []
    for match in _LINE.finditer(text):
        written, ending = match.groups()
        if words := written.strip():
            indent = len(written) - len(written.lstrip())
            lines.append(TextLine(words, match.start() + indent, indent, reached_margin=ending == WRAP))
        elif lines:
            lines[-1].blank_follows = True
        if lines:
            lines[-1].is_closed |= ending == CELL_BREAK
            lines[-1].ends_page |= ending == PAGE_BREAK
    return lines
