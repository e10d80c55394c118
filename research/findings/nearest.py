"""The stretch of a provision that a misquotation comes nearest to."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import pairwise

from legal.cleaning.traced import Traced
from legal.text.folding import common_length
from legal.text.patterns import JOINT
from research.findings.wordings import WordingBlock

_JOINT = f"(?:、|{JOINT}|その他の?)"
_ALTERNATIVES = re.compile(f"^(?:（[^（）]*）)?{_JOINT}|{_JOINT}$")
_SHORTEST_PICK = 3
_MOST_PICKS = 5
_CANDIDATES = 4
_MOST_VOTES_OF_A_PAIR = 20
_SHORTEST_RUN = 2  # one character in common is chance


@dataclass(frozen=True)
class Nearest:
    passage: WordingBlock
    start: int
    end: int
    likeness: float  # the share of the quotation that is there
    differing: list[tuple[int, int]]  # in the passage
    has_both_ends: bool  # it begins and ends as the quotation does, and is about as long

    @property
    def text(self) -> str:
        return self.passage.text[self.start : self.end]


def nearest(key: str, passages: Iterable[WordingBlock]) -> Nearest | None:
    pairs = [key[at : at + 2] for at in range(len(key) - 1)]
    layers = [(passage, depth) for passage in passages for depth in range(len(passage.layers))]
    layers.sort(key=lambda each: -sum(pair in each[0].keys[each[1]] for pair in pairs))
    compared = (
        _compared(key, pairs, passage, passage.traced_key(depth)) for passage, depth in layers[:_CANDIDATES]
    )
    return max(filter(None, compared), key=lambda each: each.likeness, default=None)


def leaves_out_alternatives(key: str, near: Nearest) -> bool:
    """Whether the quotation only picks from the provision's lists: 弁護士の業務, of 弁護士、司法書士…の業務."""
    passage = near.passage
    layers = (layer for layer, text in enumerate(passage.keys) if key[:_SHORTEST_PICK] in text)
    return any(_is_picked_from(key, passage.traced_key(layer), passage.text) for layer in layers)


def _is_picked_from(key: str, layer: Traced, written: str) -> bool:
    position = layer.text.find(key[:_SHORTEST_PICK])
    for _ in range(_MOST_PICKS):
        size = common_length(key, layer.text[position : position + len(key)])
        key, end = key[size:], position + size
        if not key:
            return True
        position = layer.text.find(key[:_SHORTEST_PICK], end)
        if position < 0 or len(key) < _SHORTEST_PICK:
            return False
        if not _ALTERNATIVES.search(written[layer.origins[end - 1] + 1 : layer.origins[position]]):
            return False
    return False


def _compared(key: str, pairs: list[str], passage: WordingBlock, layer: Traced) -> Nearest | None:
    # Each pair of characters votes for where the quotation would begin.
    votes: Counter[int] = Counter()
    for offset, pair in enumerate(pairs):
        at = -1
        for _ in range(_MOST_VOTES_OF_A_PAIR):
            if (at := layer.text.find(pair, at + 1)) < 0:
                break
            votes[at - offset] += 1
    if not votes:
        return None
    begins, play = votes.most_common(1)[0][0], len(key) // 2 + 4
    first = max(0, begins - play)
    window = layer.text[first : begins + len(key) + play]
    blocks = SequenceMatcher(None, key, window, autojunk=False).get_matching_blocks()
    runs = [run for run in blocks if run.size >= _SHORTEST_RUN]
    if not runs:
        return None
    start = max(0, first + runs[0].b - runs[0].a)
    end = min(len(layer.text), first + runs[-1].b + len(key) - runs[-1].a)
    gaps = [
        (start, first + runs[0].b),
        *((first + one.b + one.size, first + following.b) for one, following in pairwise(runs)),
        (first + runs[-1].b + runs[-1].size, end),
    ]
    differing = [layer.original(gap_start, gap_end) for gap_start, gap_end in gaps if gap_start < gap_end]
    written_start, written_end = layer.original(start, end)
    widened_start, widened_end = _whole_words(passage.text, (written_start, written_end))
    if runs[0].a:
        written_start = widened_start
    if runs[-1].a + runs[-1].size < len(key):
        written_end = widened_end
    has_both_ends = (
        runs[0].a == 0 and runs[-1].a + runs[-1].size == len(key) and abs(end - start - len(key)) <= 1
    )
    likeness = sum(run.size for run in runs) / len(key)
    return Nearest(passage, written_start, written_end, likeness, differing, has_both_ends)


def _whole_words(text: str, stretch: tuple[int, int]) -> tuple[int, int]:
    """Widened so as to cut no word, and no ending such as しない."""
    start, end = stretch
    while start and stretch[0] - start < 8 and _is_kanji(text[start]) and _is_kanji(text[start - 1]):
        start -= 1
    while end < len(text) and end - stretch[1] < 8 and _is_kanji(text[end - 1]) and _is_kanji(text[end]):
        end += 1
    rest = text[end : end + 10].partition("。")
    if rest[1] and all("ぁ" <= each <= "ん" for each in rest[0]):
        end += len(rest[0])
    return start, end


def _is_kanji(character: str) -> bool:
    return "一" <= character <= "鿿"
