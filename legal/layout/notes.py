"""The notes of a user's document, and the marks that refer to them: Word's own, and typed ones such as （注1）."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from unicodedata import normalize

from legal.layout.blocks import Block
from legal.layout.places import Place
from legal.text.patterns import compiled

_TYPED_MARK = compiled(
    r"\[\^(?P<name>[^\[\]\s]{1,20})\]|[（(](?P<sign>[注※＊*]) ?(?P<inside>\d{0,2})[）)]"
    r"|(?P<bare>[注※＊]|(?<!\*)\*(?=\d))(?P<number>\d{1,2}(?![\d,.．]\d)|(?<=※))"
)
_FARTHEST = 3000  # characters from a typed mark to its note. Markdown's may be anywhere


class Notes:
    def __init__(self, text: str, blocks: Sequence[Block]) -> None:
        self._marks = sorted([*_word_marks(blocks), *_typed_marks(text, blocks)], key=lambda each: each[0])
        self._first_marks = {id(note): offset for offset, note in reversed(self._marks)}

    def marked_in(self, start: int, end: int) -> list[Block]:
        """A mark belongs to the words before it, also where it follows their 。"""
        first, last = (bisect_right(self._marks, at, key=lambda each: each[0]) for at in (start, end))
        return [note for _, note in self._marks[first:last]]

    def mark_of(self, note: Block) -> int:
        return self._first_marks[id(note)]

    def __contains__(self, block: Block) -> bool:
        return id(block) in self._first_marks


def _word_marks(blocks: Sequence[Block]) -> Iterator[tuple[int, Block]]:
    notes = defaultdict(list)
    for block in blocks:
        if block.place and block.place.note_id:
            notes[block.place.note_id].append(block)
    for block in blocks if notes else ():
        for place in (block.place, *(cell.place for row in block.rows for cell in row)):
            for mark in place.marks if place else ():
                yield from ((mark.offset, note) for note in notes[mark.note_id])


def _typed_marks(text: str, blocks: Sequence[Block]) -> Iterator[tuple[int, Block]]:
    """A mark that opens a line opens a note. Any other refers to the next note that has the same mark."""
    opened = {(block.place or Place()).start: block for block in blocks if not block.rows}
    below: dict[str, tuple[int, Block]] = {}
    for mark in reversed(list(_TYPED_MARK.finditer(text))):
        key, at = normalize("NFKC", "".join(mark.groups(""))), mark.start()
        if at in opened:
            below[key] = at, opened[at]
        elif key in below and (mark["name"] or below[key][0] - at <= _FARTHEST):
            yield at, below[key][1]
