"""The stretch of a provision that a misquotation comes nearest to."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import pairwise

from legal.cleaning.traced import Traced
from legal.findings.wording_keys import plain_key
from legal.search.query import pairs_of
from legal.text.folding import common_length
from legal.text.patterns import JOINING_WORDS, JOINT, compiled
from legal.text.sentences import without_asides
from research.findings.wordings import WordingBlock

_JOINT = f"(?:、|{JOINT}|その他の?)"
_ALTERNATIVES = compiled(f"^(?:（[^（）]*）)?{_JOINT}|{_JOINT}$")
_EITHER = compiled(f"の?[一-鿿]{{1,4}}{JOINT}[一-鿿]{{1,4}}")  # 事実［の全部又は一部］を
_JOINS_TWO_NOUNS = compiled("についての|に係る|に関する")  # 譲渡［についての］制限
_PHRASES = compiled("、.+、")
_QUALIFIES = compiled("(?:[のるたく、]|べき|により|には?)$")
_CHANGES_THE_SENSE = compiled("ない|せず|以外|を除|以[上下内]|未満|を超え|のみ|に限")
_IS_NO_LIST = compiled("によ[りっつ]|を[一-鿿]+$|は、")
_LONGEST_OMISSION = 200
_LONGEST_BESIDE_A_SHORT_RUN = 60
_TELLING_RUN = 4
_MOST_TRIES = 300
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
    pairs = pairs_of(key)
    layers = [(passage, depth) for passage in passages for depth in range(len(passage.layers))]
    layers.sort(key=lambda each: -sum(pair in each[0].keys[each[1]] for pair in pairs))
    compared = (
        _compared(key, pairs, passage, passage.traced_key(depth)) for passage, depth in layers[:_CANDIDATES]
    )
    return max(filter(None, compared), key=lambda each: each.likeness, default=None)


def is_condensed_from(key: str, passage: WordingBlock) -> bool:
    """Whether the quotation is the passage's words in their order, less some that it can do without."""
    layers = (layer for layer, text in enumerate(passage.keys) if key[:_SHORTEST_RUN] in text)
    return any(_Condensing(key, passage.traced_key(layer), passage.text).fits() for layer in layers)


@dataclass
class _Condensing:
    key: str
    layer: Traced
    written: str
    _tries: int = 0

    def fits(self) -> bool:
        return any(self._fits_from(0, at) for at in self._places(0, 0, len(self.layer.text)))

    def _places(self, done: int, start: int, end: int) -> Iterator[int]:
        pair = self.key[done : done + _SHORTEST_RUN]
        while len(pair) == _SHORTEST_RUN and (start := self.layer.text.find(pair, start, end) + 1):
            yield start - 1

    def _fits_from(self, done: int, at: int) -> bool:
        """The rest of the quotation, from this place in the passage."""
        self._tries += 1
        longest = common_length(self.key[done:], self.layer.text[at : at + len(self.key)])
        if self.key[done + longest :] in ("", "等") or self._tries > _MOST_TRIES:
            return self._tries <= _MOST_TRIES
        # A run can match by chance a little way into what was left out.
        for size in range(longest, max(longest - 3, _SHORTEST_RUN - 1), -1):
            has_etc = self.key.startswith("等", done + size)
            rest, end = done + size + has_etc, at + size
            if (joint := self._joint_for_a_comma(rest, end)) and self._fits_from(rest + joint, end):
                return True
            for place in self._places(rest, end, end + _LONGEST_OMISSION):
                following = common_length(self.key[rest:], self.layer.text[place : place + _TELLING_RUN])
                is_short = (size < _TELLING_RUN and not has_etc) or (
                    following < _TELLING_RUN and not self.key.startswith("等", rest + following)
                )
                may_omit = self._may_omit(end, place, is_beside_a_short_run=is_short)
                if may_omit and self._fits_from(rest, place):
                    return True
        return False

    def _joint_for_a_comma(self, done: int, at: int) -> int:
        """The length of the 又は or 及び that takes the place of a 、 when the end of a list is left out."""
        if at >= len(self.layer.text):
            return 0
        between = self.written[self.layer.origins[at - 1] + 1 : self.layer.origins[at]]
        joints = (each for each in map(plain_key, JOINING_WORDS) if self.key.startswith(each, done))
        return len(next(joints, "")) if without_asides(between) == "、" else 0

    def _may_omit(self, start: int, end: int, *, is_beside_a_short_run: bool) -> bool:
        first, last = self.layer.origins[start - 1] + 1, self.layer.origins[end]
        omitted = without_asides(self.written[first:last]).removesuffix("当該").removesuffix("その")
        if not omitted or (is_beside_a_short_run and len(omitted) > _LONGEST_BESIDE_A_SHORT_RUN):
            return False
        # What follows 又は is the other half of a pair, which no later phrase can stand in for.
        if (
            self.written.endswith(JOINING_WORDS, 0, first)
            and "、" in omitted
            and not omitted.endswith(JOINING_WORDS)
        ):
            return False
        if _PHRASES.fullmatch(omitted):
            return True
        if _CHANGES_THE_SENSE.search(omitted) or (is_beside_a_short_run and _IS_NO_LIST.search(omitted)):
            return False
        is_a_qualifier = not _is_kanji(self.written[first - 1]) or omitted[0] in "ので、"
        return bool(
            _ALTERNATIVES.search(omitted)
            or _EITHER.fullmatch(omitted)
            or _JOINS_TWO_NOUNS.fullmatch(omitted)
            or (is_a_qualifier and not is_beside_a_short_run and _QUALIFIES.search(omitted))
        )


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
