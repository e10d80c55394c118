"""Which figure of a wording became which figure of the next: the same role, told by the words around it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from fractions import Fraction
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from legal.history.wording import (
    ELISION,
    Wording,
    WordingLine,
    bare_words,
    changed_runs,
    paired_lines,
    position_label,
    words_of,
)
from legal.layout.arabic import in_arabic
from legal.layout.blocks import BlockKind, Position
from legal.text.figures import Figure, Unit, figures_in
from legal.text.sentences import ASIDE, masked

_BLANK = "○"
_LEAST_ANCHOR = 4  # unchanged characters beside a figure that vouch for its role
_SURE_ANCHOR = 10  # enough on one side alone
_LEAST_LIKENESS = 0.5
_SAME_SENTENCE = 0.85
_MOST_PAIRS = 2500
_MANY_ROWS = 100
_LEAD, _TRAIL = 26, 12
_LONGEST_TERM = 20
_SORTS_CASES = re.compile("区分に応じ.{0,12}に(?:定める|掲げる)")
_LOWEST_BAND = re.compile("(?:以下|未満)[^　]{0,12}　")
_BARE_NUMBER = re.compile(r"(?:^|　)[\d,，.．]+(?:千?円)?(?:　|$)")
_SUBJECT = re.compile(".*?(?:は、|　)")
# 翌年三月まで and 同年四月から name a month, and 一人につき counts nothing.
_NAMED_MONTH = re.compile("(?:年の?|から|[月、]|及び)$")
_OF_MONTHS = re.compile("以内|以上|以下|未満|間|を[経超]|前|後")


class PlacedFigure(NamedTuple):
    """A figure where a wording states it."""

    order: int  # of its line
    line: WordingLine
    figure: Figure

    @property
    def position(self) -> Position:
        return self.line.position

    @property
    def unit(self) -> Unit:
        return self.figure.unit

    @property
    def value(self) -> Fraction:
        return self.figure.value

    @property
    def written(self) -> str:
        return self.line.text[self.figure.start : self.figure.end]

    @property
    def text(self) -> str:
        """58万円, 100分の15"""
        return in_arabic(self.written)

    @property
    def role(self) -> str:
        """The words around it, with ○ in its place."""
        text, (start, end, _, _) = self.line.text, self.figure
        # Neither end is cut inside a number.
        first = next((each.start for each in _figures(text) if each.start < start - _LEAD < each.end), None)
        last = next((each.end for each in _figures(text) if each.start < end + _TRAIL < each.end), None)
        first, last = max(0, start - _LEAD if first is None else first), last or end + _TRAIL
        words = in_arabic(f"{text[first:start]}{_BLANK}{text[end:last]}")
        term = text.partition("　")[0]  # what a 号 defines, which its figure may stand far from
        lead = (term + "　" if len(term) < min(first, _LONGEST_TERM) else "") + ELISION
        return (in_arabic(lead) if first else "") + words + (ELISION if last < len(text) else "")


class FigurePair(NamedTuple):
    before: PlacedFigure
    after: PlacedFigure

    @property
    def has_moved(self) -> bool:
        return self.before.value != self.after.value


class MovedFigure(NamedTuple):
    position: Position  # in the later text
    unit: Unit
    old: str  # as written
    new: str
    old_value: Fraction
    new_value: Fraction
    line: str  # of the later text
    role: str

    @property
    def place(self) -> str:
        return position_label(self.position)


def moved_figures(before: Wording, after: Wording) -> list[MovedFigure]:
    """In the text's order. A figure that was only added or removed has not moved."""
    if _only_in(before, after) == _only_in(after, before):
        return []  # most amendments move no figure, and pairing is slow
    if len(after) > _MANY_ROWS and not any(line.position.paragraph for line in after):
        before, after = moving_rows([before, after])
    pairs = ((pair.before, pair.after) for pair in paired_figures(before, after) if pair.has_moved)
    return [
        MovedFigure(
            new.position, new.unit, old.written, new.written, old.value, new.value, new.line.text, new.role
        )
        for old, new in pairs
    ]


def _only_in(wording: Wording, other: Wording) -> list[tuple[Unit, Fraction]]:
    """The figures of the lines that the other lacks."""
    shared = {line.text for line in other}
    own = (line.text for line in wording if line.text not in shared)
    return [(each.unit, each.value) for text in own for each in _figures(text)]


@lru_cache(maxsize=512)
def paired_figures(before: Wording, after: Wording) -> tuple[FigurePair, ...]:
    """In the later wording's order, changed or not. A figure whose role is in doubt is left unpaired."""
    if not before or not after or _is_another_provision(before, after):
        return ()
    pairs = [FigurePair(old, new) for old, new in _into_cases(before, after)]
    pairs += (FigurePair(old, new) for new, old in _into_cases(after, before))
    taken = {each.before for each in pairs}, {each.after for each in pairs}
    for i, j in _line_pairs(before, after):
        for old, new in _figure_pairs(before[i].text, after[j].text):
            pair = FigurePair(PlacedFigure(i, before[i], old), PlacedFigure(j, after[j], new))
            if pair.before not in taken[0] and pair.after not in taken[1]:
                pairs.append(pair)
    pairs = [each for each in pairs if each.after.line.kind is not BlockKind.HEADING]
    return tuple(sorted(pairs, key=lambda pair: (pair.after.order, pair.after.figure.start)))


def _is_another_provision(before: Wording, after: Wording) -> bool:
    """An amendment may give a 条's number to another. One that was only renamed keeps its first sentence."""
    old, new = (side[0].text[1:-1] if side[0].kind is BlockKind.HEADING else "" for side in (before, after))
    if SequenceMatcher(None, old, new).ratio() >= _LEAST_LIKENESS:
        return False
    return not opens_alike(before, after)


def opens_alike(one: Wording, other: Wording) -> bool:
    """Whether their first sentences are much the same, asides apart."""
    matcher = SequenceMatcher(None, _first_sentence(one), _first_sentence(other), autojunk=False)
    return matcher.ratio() >= _SAME_SENTENCE


def _first_sentence(wording: Wording) -> list[str]:
    first = next((line.text for line in wording if line.kind is not BlockKind.HEADING), "")
    return words_of(masked(first).replace(ASIDE, "").partition("。")[0])


def _into_cases(flat: Wording, split: Wording) -> Iterator[tuple[PlacedFigure, PlacedFigure]]:
    """A sentence that gave one figure comes to sort cases, one of which carries its figure on."""
    leads = {line.position: j for j, line in enumerate(split) if _SORTS_CASES.search(line.text)}
    for i, line in enumerate(flat):
        if (j := leads.get(line.position)) is None or _SORTS_CASES.search(line.text):
            continue
        subject, other = (_SUBJECT.match(each.text) for each in (line, split[j]))
        if not (subject and other and other[0].endswith(subject[0])):
            continue
        given = _placed_from(flat, i, subject.end())
        if not given or _placed_from(split, j, other.end()):
            continue
        cases = [k for k in _under(split, j) if split[k].depth == split[j + 1].depth]
        sums = {k: _placed_from(split, k, split[k].text.rfind("　")) for k in cases if "　" in split[k].text}
        alike = [k for k in sums if [each.unit for each in sums[k]] == [each.unit for each in given]]
        heirs = [k for k in alike if [each.value for each in sums[k]] == [each.value for each in given]]
        # If all have new figures, only a scale has an heir: its lowest band.
        heirs = heirs or [k for k in alike if k == j + 1 and _LOWEST_BAND.search(split[k].text)]
        for heir in heirs[:1]:
            yield from zip(given, sums[heir], strict=True)
            old, new = _by_frame(flat, _under(flat, i)), _by_frame(split, _under(split, heir))
            for frame in old.keys() & new.keys():
                yield from zip(
                    _placed_from(flat, old[frame], 0), _placed_from(split, new[frame], 0), strict=True
                )


def stated_figures(wording: Wording) -> list[PlacedFigure]:
    return [each for order in range(len(wording)) for each in _placed_from(wording, order, 0)]


def _placed_from(wording: Wording, order: int, start: int) -> list[PlacedFigure]:
    line = wording[order]
    return [PlacedFigure(order, line, each) for each in _figures(line.text) if each.start >= start]


def _under(wording: Wording, order: int) -> list[int]:
    depth = wording[order].depth
    return list(takewhile(lambda k: wording[k].depth > depth, range(order + 1, len(wording))))


def _by_frame(wording: Wording, orders: Sequence[int]) -> dict[str, int]:
    """The lines that their words alone tell from the others."""
    counts = Counter(_frame(wording[k].text) for k in orders)
    return {frame: k for k in orders if counts[frame := _frame(wording[k].text)] == 1}


@lru_cache(maxsize=16384)
def _figures(text: str) -> tuple[Figure, ...]:
    return tuple(each for each in figures_in(text) if not _names_a_month(text, each))


def _names_a_month(text: str, figure: Figure) -> bool:
    written = text[figure.start : figure.end]
    return (
        written.endswith("月")
        and figure.value <= 12
        and not _OF_MONTHS.match(text, figure.end)
        and bool(_NAMED_MONTH.search(text, max(0, figure.start - 2), figure.start))
    )


def _tokens(text: str) -> list[str | Figure]:
    tokens: list[str | Figure] = []
    done = 0
    for figure in _figures(text):
        tokens += [*words_of(text[done : figure.start]), figure]
        done = figure.end
    return [*tokens, *words_of(text[done:])]


@lru_cache(maxsize=16384)
def _frame(text: str) -> str:
    """Its words, with each figure reduced to its unit."""
    parts, done = [], 0
    for figure in _figures(text):
        parts += [text[done : figure.start], f"<{figure.unit}>"]
        done = figure.end
    return bare_words("".join([*parts, text[done:]]))


def _line_pairs(before: Wording, after: Wording) -> Iterator[tuple[int, int]]:
    """Lines are compared without their numbers, since a new 号 renumbers those after it."""
    old, new = ([line.text for line in side] for side in (before, after))
    # Where a table gained or lost rows, its bands were redrawn: only a row's one figure can be followed.
    is_redrawn = len({sum(line.kind is BlockKind.TABLE for line in side) for side in (before, after)}) > 1

    def followed(wording: Wording, run: range) -> list[int]:
        counts = ((k, len(_figures(wording[k].text))) for k in run)
        return [
            k
            for k, count in counts
            if count == 1 or (count and not (is_redrawn and wording[k].kind is BlockKind.TABLE))
        ]

    if not any(line.position.paragraph for line in after):
        yield from _in_appendix(before, after)
        return

    i = j = 0
    for removed, added in changed_runs(old, new):
        yield from zip(range(i, removed.start), range(j, added.start), strict=True)
        i, j = removed.stop, added.stop
        yield from _within_run(before, after, followed(before, removed), followed(after, added))
    yield from zip(range(i, len(old)), range(j, len(new)), strict=True)


def moving_rows(wordings: Sequence[Wording]) -> list[Wording]:
    """The wordings of a 別表 with only their openings, and the rows whose figures are not the same in them all."""
    texts = [{line.text for line in wording} for wording in wordings]
    every = set[str]().union(*texts)
    values: defaultdict[str, set[tuple[Fraction, ...]]] = defaultdict(set)
    for text in filter(_is_followed, every.difference(every.intersection(*texts))):
        values[_frame(text)].add(tuple(each.value for each in _figures(text)))
    frames = {frame for frame in values if len(values[frame]) > 1}
    # Rows that never changed are kept too if they have the same words, since those words then name no one row.
    moving = {text for text in every if frames and _is_followed(text) and _frame(text) in frames}
    return [(*each[:2], *(line for line in each[2:] if line.text in moving)) for each in wordings]


def _is_followed(row: str) -> bool:
    return not _BARE_NUMBER.search(row) and bool(_figures(row))


def _in_appendix(before: Wording, after: Wording) -> Iterator[tuple[int, int]]:
    """A row of a 別表 is known by its words. Those of a 税額表 are cells of numbers, and cannot be followed."""
    old, new = _rows_by_frame(before), _rows_by_frame(after)
    yield from ((old[frame], new[frame]) for frame in old.keys() & new.keys())


def _rows_by_frame(wording: Wording) -> dict[str, int]:
    return _by_frame(wording, [k for k, line in enumerate(wording) if _is_followed(line.text)])


def _within_run(before: Wording, after: Wording, old: list[int], new: list[int]) -> Iterator[tuple[int, int]]:
    if not old or not new or len(old) * len(new) > _MOST_PAIRS:
        return
    frames: dict[tuple[str, int], tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for side, (lines, indexes) in enumerate(((before, old), (after, new))):
        for index in indexes:
            frames[_frame(lines[index].text), lines[index].depth][side].append(index)
    for was, now in frames.values():
        if was and now:
            yield from _among_alike(before, after, was, now)
    left = [(was, now) for was, now in frames.values() if not (was and now)]
    old, new = (sorted(index for each in left for index in each[side]) for side in (0, 1))
    texts = [before[i].text for i in old], [after[j].text for j in new]
    for change in paired_lines(*texts, (range(len(old)), range(len(new)))) if old and new else ():
        if change.old_index is not None and change.new_index is not None:
            i, j = old[change.old_index], new[change.new_index]
            if (before[i].kind is BlockKind.TABLE) == (after[j].kind is BlockKind.TABLE):
                yield i, j


def _among_alike(
    before: Wording, after: Wording, was: list[int], now: list[int]
) -> Iterator[tuple[int, int]]:
    """Lines that differ only in figures: the bands of a scale. If bands came or went, their order proves nothing."""
    if len(was) == len(now):
        yield from zip(was, now, strict=True)
        return

    def shared(i: int, j: int) -> int:
        pairs = zip(_figures(before[i].text), _figures(after[j].text), strict=True)
        return sum(old.value == new.value for old, new in pairs)

    for i in was:
        j = max(now, key=lambda j: shared(i, j))
        rivals = [shared(i, k) for k in now if k != j] + [shared(k, j) for k in was if k != i]
        if shared(i, j) > max(rivals) and 2 * shared(i, j) >= len(_figures(after[j].text)):
            yield i, j


def _figure_pairs(old: str, new: str) -> Iterator[tuple[Figure, Figure]]:
    if not _figures(old) or not _figures(new):
        return
    if old == new or _frame(old) == _frame(new):
        yield from zip(_figures(old), _figures(new), strict=True)
        return
    if recast := list(_in_recast_item(old, new)):
        yield from recast
        return
    was, now = _tokens(old), _tokens(new)
    matcher = SequenceMatcher(None, _compared(was), _compared(now), autojunk=False)
    if matcher.ratio() < _LEAST_LIKENESS:
        return
    opcodes = matcher.get_opcodes()
    anchors = [_length(was[i:i_end]) if tag == "equal" else 0 for tag, i, i_end, _, _ in opcodes]
    anchors = [_LEAST_ANCHOR, *anchors, _LEAST_ANCHOR]  # a line's ends hold a figure in place too
    for order, (tag, i, i_end, j, j_end) in enumerate(opcodes):
        if tag == "equal":
            pairs = zip(was[i:i_end], now[j:j_end], strict=True)
            yield from ((a, b) for a, b in pairs if isinstance(a, Figure) and isinstance(b, Figure))
        elif tag == "replace":
            pair = _replaced(was[i:i_end], now[j:j_end], anchors[order], anchors[order + 2])
            if pair and not _is_still_stated(old, new, *pair, is_led=anchors[order] >= _SURE_ANCHOR):
                yield pair


def _is_still_stated(old: str, new: str, was: Figure, now: Figure, *, is_led: bool) -> bool:
    """Then it has only been shifted by the words put in around it. `is_led`: the words before both are the same."""
    phrase = old[max(0, was.start - _LEAST_ANCHOR) : was.end]
    is_kept = not is_led and new.count(phrase) >= old.count(phrase)
    return is_kept or (_count(old, was) <= _count(new, was) and bool(_count(old, now)))


def _in_recast_item(old: str, new: str) -> Iterator[tuple[Figure, Figure]]:
    """A 号 keeps its condition, while a sum with a floor gives way to a flat amount, or the reverse."""
    (old_case, _, old_sum), (new_case, _, new_sum) = old.partition("　"), new.partition("　")
    if not (old_sum and new_sum) or _frame(old_case) != _frame(new_case):
        return
    was, now = _figures(old)[-1], _figures(new)[-1]
    is_flat = f"<{now.unit}>" in (_frame(old_sum), _frame(new_sum))
    if is_flat and was.unit is now.unit and not (old[was.end :] + new[now.end :]).strip("）"):
        yield from zip(_figures(old_case), _figures(new_case), strict=True)
        yield was, now


def _compared(tokens: Sequence[str | Figure]) -> list[object]:
    return [each if isinstance(each, str) else (each.unit, each.value) for each in tokens]


def _length(tokens: Sequence[str | Figure]) -> int:
    return sum(len(each) if isinstance(each, str) else each.end - each.start for each in tokens)


def _count(text: str, figure: Figure) -> int:
    return sum((each.unit, each.value) == (figure.unit, figure.value) for each in _figures(text))


def _replaced(
    was: Sequence[str | Figure], now: Sequence[str | Figure], lead: int, trail: int
) -> tuple[Figure, Figure] | None:
    """`lead` and `trail` are the lengths of the unchanged words on either side of the stretch."""
    is_whole = len(was) == len(now) == 1 and min(lead, trail) and lead + trail >= 2 * _LEAST_ANCHOR
    for end, anchor in ((0, lead), (-1, trail)):
        old, new = was[end], now[end]
        is_held = is_whole or anchor >= _SURE_ANCHOR
        if is_held and isinstance(old, Figure) and isinstance(new, Figure) and old.unit is new.unit:
            return old, new
    return None
