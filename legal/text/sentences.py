"""The brackets and sentences of a text. Everything here takes linear time, whatever the input.

A bracket is a pair of marks on one line. A mark with no partner is an ordinary character, so an unclosed （
hides no full stop. 「…」 binds tighter than the rest, because statutes quote half a pair: 「第二条（」とあるのは.
They quote half a quotation too, and then the words around it tell which 「 has no partner: 「以下「甲」とあるのは.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

from legal.text.patterns import compiled

# What `masked` puts in place of an aside, and of the words of a quotation.
ASIDE, QUOTED = "＿", "＊"
CITED = "§"  # what readers put in place of a citation, so that its words are not taken for the writer's


class BracketKind(Enum):
    ASIDE = auto()  # （…）
    QUOTATION = auto()  # 「…」, 『…』, “…”
    CAPTION = auto()  # 《…》, 〔…〕, ［…］


# Looking up an enum's member takes as long as making a Bracket, and an import makes millions.
_ASIDE, _QUOTATION = BracketKind.ASIDE, BracketKind.QUOTATION
_CORNERS, _CORNER_ENDS = "「『｢", "」』｣"
# Opening marks, closing marks and kind. Within a row any mark pairs with any: people mix the widths.
_PAIRS = (
    ("（(", "）)", BracketKind.ASIDE),
    (_CORNERS, _CORNER_ENDS, BracketKind.QUOTATION),
    ("“", "”", BracketKind.QUOTATION),
    ("《«≪", "》»≫", BracketKind.CAPTION),
    ("〔［", "〕］", BracketKind.CAPTION),
)
_CLOSES = {mark: (openers, kind) for openers, closers, kind in _PAIRS for mark in closers}
_MARKS = "".join(openers + closers for openers, closers, _ in _PAIRS) + "\n"
# One mark, or a whole aside with no mark inside. Most asides are such, and one match is faster than two.
_MARK = compiled(f"[{_MARKS}](?:(?<=（)[^{_MARKS}]*+）|)")
_WRAPPED_MARK = compiled("[(（「『《]|([)）」』》])")
_CORNER_MARK = compiled(f"[{_CORNERS}{_CORNER_ENDS}\n]")
_ONLY_SIMPLE_QUOTES = compiled(
    f"(?:[^{_CORNERS}{_CORNER_ENDS}]++|[{_CORNERS}][^{_CORNERS}{_CORNER_ENDS}\n]*+[{_CORNER_ENDS}])*+"
)
# A 読替え or an amendment gives old words and then new ones: 「甲」とあるのは「乙」と、 or 「甲」を「乙」に改める.
_AFTER_OLD_WORDS = compiled("とあ[るり]|を「")
_BEFORE_NEW_WORDS = ("とあるのは", "とあるのは、", "」を")
_AFTER_NEW_WORDS = compiled("と(?:、|し、|する|読み替え|それぞれ)|に(?:、|改め)")
_MOST_UNCLOSED = 3  # that a closing mark looks past for its partner

_FULL_STOP = compiled("[。\n．](?!(?<=．)[0-9０-９])")
# …できる。（法法22） An aside with a particle after it starts the next sentence instead: …できる。（注）は
_AFTERTHOUGHT = compiled(r"[^\S\n]{0,8}[(（][^。\n]{1,100}[)）]")
_PARTICLES = tuple("はがのをにと、")


@dataclass(slots=True, eq=False)
class Bracket:
    """`text[start:end]` includes both marks."""

    start: int
    end: int
    kind: BracketKind
    children: Sequence["Bracket"] = field(default=(), repr=False)

    @property
    def is_quote(self) -> bool:
        return self.kind is _QUOTATION


def brackets_of(text: str, *, across_lines: bool = False) -> list[Bracket]:
    """The outermost brackets, in order. `across_lines` is for a statute's table cell, whose line ends are only layout."""
    text = text.replace("\n", " ") if across_lines and "\n" in text else text
    closed: list[Bracket] = []  # those not yet known to lie in another
    opened: list[tuple[str, int, int]] = []  # a mark, its position, and how many were in `closed` then
    unpaired: set[int] | None = None  # the corners with no partner, sought when the first corner is met
    for match in _MARK.finditer(text):
        start, end = match.span()
        if end - start > 1:
            closed.append(Bracket(start, end, _ASIDE))
            continue
        mark = text[start]
        if unpaired is None and (mark in _CORNERS or mark in _CORNER_ENDS):
            unpaired = set() if _ONLY_SIMPLE_QUOTES.fullmatch(text, start) else _unpaired_corners(text)
        if unpaired and start in unpaired:
            continue
        if mark not in _CLOSES:
            if mark == "\n":
                opened.clear()
            else:
                opened.append((mark, start, len(closed)))
            continue
        openers, kind = _CLOSES[mark]
        if openers is _CORNERS:
            while opened[-1][0] not in _CORNERS:
                opened.pop()
        elif not opened or opened[-1][0] not in openers:
            if (partner := _partner(opened, openers)) is None:
                continue
            del opened[partner + 1 :]
        _, start, first_child = opened.pop()
        bracket = Bracket(start, end, kind)
        if first_child < len(closed):
            bracket.children = closed[first_child:]
            del closed[first_child:]
        closed.append(bracket)
    return closed


def track_unclosed(opened_at: list[int], line: str, offset: int) -> None:
    """Updates the positions of the marks still open, for wrapped lines whose partners may be yet to come."""
    for mark in _WRAPPED_MARK.finditer(line):
        if not mark[1]:
            opened_at.append(offset + mark.start())
        elif opened_at:
            opened_at.pop()


def _partner(opened: list[tuple[str, int, int]], openers: str) -> int | None:
    """The index of the nearest of these marks, unless it lies outside the quotation that is open."""
    for index in reversed(range(max(0, len(opened) - 1 - _MOST_UNCLOSED), len(opened))):
        mark = opened[index][0]
        if mark in openers:
            return index
        if mark in _CORNERS:
            break
    return None


def _unpaired_corners(text: str) -> set[int]:
    """The positions of the 「 and 」 that have no partner."""
    unpaired: set[int] = set()
    opened: list[tuple[int, list[tuple[int, int]]]] = []  # each with the quotations directly inside it
    for match in _CORNER_MARK.finditer(text + "\n"):
        if match[0] == "\n":
            unpaired.update(_unpaired_opening(text, start, inner) for start, inner in opened)
            opened.clear()
        elif match[0] in _CORNERS:
            opened.append((match.start(), []))
        elif not opened:
            unpaired.add(match.start())
        else:
            start, _ = opened.pop()
            if opened:
                opened[-1][1].append((start, match.end()))
    return unpaired


def _unpaired_opening(text: str, start: int, inner: list[tuple[int, int]]) -> int:
    """The 「 left open at `start`, unless one of the quotations after it took the 」 that was meant for it."""
    gives_new_words = text.endswith(_BEFORE_NEW_WORDS, 0, start)
    for order, (opening, end) in enumerate(inner):
        if gives_new_words:
            is_its_end = bool(_AFTER_NEW_WORDS.match(text, end))
        else:  # the old words can be a whole 読替え: 「第二項中「甲」とあるのは「乙」とあるのは
            goes_on = any(text.startswith("とある", later) for _, later in inner[order + 1 : order + 2])
            is_its_end = bool(_AFTER_OLD_WORDS.match(text, end)) and not goes_on
        if is_its_end:
            return opening
    return start


def walk(brackets: Sequence[Bracket]) -> Iterator[Bracket]:
    """These and all that lie in them, in order of their start."""
    waiting = list(reversed(brackets))
    while waiting:
        yield (bracket := waiting.pop())
        waiting += reversed(bracket.children)


def masked(text: str, within: Bracket | None = None, *, across_lines: bool = False) -> str:
    """Of the same length, so that a pattern sees only the frame: 甲（乙）は「丙」 is 甲＿＿＿は「＊」.

    Given one of the text's brackets, only what is between its marks.
    """
    if within:
        return _masked(text, within.children, within.start + 1, within.end - 1)
    return _masked(text, brackets_of(text, across_lines=across_lines), 0, len(text))


def _masked(text: str, brackets: Sequence[Bracket], start: int, end: int) -> str:
    if not brackets:
        return text[start:end]
    pieces: list[str] = []
    for bracket in brackets:
        length = bracket.end - bracket.start
        blank = f"「{QUOTED * (length - 2)}」" if bracket.is_quote else ASIDE * length
        pieces += (text[start : bracket.start], blank)
        start = bracket.end
    return "".join(pieces) + text[start:end]


def blanked(text: str, spans: Iterable[tuple[int, int]], blank: str) -> str:
    """Of the same length, with these spans filled with one character. They may overlap."""
    pieces, done = [], 0
    for start, end in sorted(spans):
        if end > done:
            pieces += [text[done:start], blank * (end - max(start, done))]
            done = end
    return "".join(pieces) + text[done:]


def without_asides(text: str) -> str:
    """甲（乙（丙））は is 甲は. Those inside a quotation go too."""
    pieces, done = [], 0
    for bracket in walk(brackets_of(text)):
        if bracket.kind is BracketKind.ASIDE and bracket.start >= done:
            pieces.append(text[done : bracket.start])
            done = bracket.end
    return "".join(pieces) + text[done:]


@dataclass
class Sentence:
    """With its full stop. `start` and `end` are offsets in the whole text; its brackets count from its own start."""

    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @cached_property
    def brackets(self) -> list[Bracket]:
        return brackets_of(self.text)

    @cached_property
    def masked(self) -> str:
        return _masked(self.text, self.brackets, 0, len(self.text))


def sentences_of(text: str) -> Iterator[Sentence]:
    """Joined, they are the text. One ends at a line's end, or at a full stop outside all brackets."""
    start, brackets = 0, brackets_of(text)
    for end in _sentence_ends(text, brackets):
        sentence = Sentence(text[start:end], start)
        if not start and end == len(text):
            sentence.brackets = brackets
        yield sentence
        start = end
    if start < len(text):
        yield Sentence(text[start:], start)


def _sentence_ends(text: str, brackets: Sequence[Bracket]) -> Iterator[int]:
    ends = {bracket.start: bracket.end for bracket in brackets}
    for stop in _FULL_STOP.finditer(_masked(text, brackets, 0, len(text))):
        end = stop.end()
        while stop[0] != "\n" and (aside := _AFTERTHOUGHT.match(text, end)):
            closed = ends.get(aside.end() - len(aside[0].lstrip()))
            if not closed or closed > aside.end() or text.startswith(_PARTICLES, closed):
                break
            end = closed
        yield end


class BracketIndex:
    """The brackets of a text by position, for a reader that asks about many."""

    def __init__(self, text: str, *, across_lines: bool = False) -> None:
        self._written = text
        self.outermost = brackets_of(text, across_lines=across_lines)
        self.opened_at: dict[int, Bracket] = {}
        self.closed_at: dict[int, Bracket] = {}  # by `end`
        self.parents: dict[Bracket, Bracket] = {}
        self._edges = [0]  # the position after each mark
        self._inside: list[Bracket | None] = [None]  # from that edge to the next
        opened_at, parents, edges, inside = self.opened_at, self.parents, self._edges, self._inside
        waiting = self.outermost[::-1]
        while waiting:  # a bracket with children is met twice: before them and after them
            bracket = waiting.pop()
            if bracket.start not in opened_at:
                opened_at[bracket.start] = self.closed_at[bracket.end] = bracket
                edges.append(bracket.start + 1)
                inside.append(bracket)
                if bracket.children:
                    waiting.append(bracket)
                    for child in reversed(bracket.children):
                        parents[child] = bracket
                        waiting.append(child)
                    continue
            edges.append(bracket.end)
            inside.append(parents.get(bracket))

    def around(self, position: int) -> Bracket | None:
        """The innermost bracket that has opened before this position and has not yet closed."""
        return self._inside[bisect_right(self._edges, position) - 1]

    def outermost_quote(self, bracket: Bracket | None) -> Bracket | None:
        """The largest quotation that a bracket is, or lies in."""
        quote = None
        while bracket:
            quote, bracket = bracket if bracket.is_quote else quote, self.parents.get(bracket)
        return quote

    def after_aside(self, position: int) -> int:
        """Past the （…） that opens here, if one does."""
        bracket = self.opened_at.get(position)
        return bracket.end if bracket and bracket.kind is BracketKind.ASIDE else position

    def sentence_start(self, position: int) -> int:
        return self._sentence_starts[bisect_right(self._sentence_starts, position) - 1]

    @cached_property
    def _sentence_starts(self) -> list[int]:
        return [0, *_sentence_ends(self._written, self.outermost)]
