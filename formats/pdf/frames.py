"""Where on a page a 新旧対照表 is. It takes a ruled line between two labels, or the same rules as the page before."""

import re
from dataclasses import dataclass, replace

from formats.pdf.layout import Glyph, Layout, Rule
from formats.pdf.lines import Line, lines_of

_LABEL = "[(（〈＜【]?(?:{})[)）〉＞】]?(?:[(（].{{0,30}}[)）])?"
_AFTER = re.compile(_LABEL.format("改正後|改正案|改定後|変更後|新"))
_BEFORE = re.compile(_LABEL.format("改正前|現行|改定前|変更前|旧"))
_SAME_PLACE = 4
_OPEN_SIDE = 1e6


@dataclass(frozen=True)
class Frame:
    left: float
    middle: float
    right: float
    after_is_left: bool
    top: float = 0  # below the header
    bottom: float = 0
    header: tuple[float, float] | None = None  # its top and bottom

    def holds(self, glyph: Glyph) -> bool:
        return self.left < glyph.x < self.right and self.bottom < glyph.y < (
            self.header[0] if self.header else self.top
        )


def frames_of(layout: Layout, carried: Frame | None) -> list[Frame]:
    """From the top down. `carried` is the last frame of the page before."""
    frames: list[Frame] = []
    for rule in sorted(
        (each for each in layout.down if each.end - each.start > 8), key=lambda each: -each.end
    ):
        if any(frame.left < rule.at < frame.right and frame.bottom < rule.end - 1 for frame in frames):
            continue  # a table inside a cell
        frame = _headed(layout, rule) or _continued(layout, rule, frames[-1] if frames else carried)
        if frame and not any(_straddles(glyph, frame) for glyph in layout.glyphs):
            frames.append(frame)
    return frames


def has_labels(layout: Layout) -> bool:
    return any(
        re.search("改正後.{0,6}(?:改正前|現行)$|(?:改正前|現行).{0,6}改正後$", _compact(line))
        for line in lines_of(layout.glyphs)
    )


def _compact(line: Line) -> str:
    return "".join(line.text.split())


def _sides(layout: Layout, rule: Rule, y: float) -> tuple[float, float]:
    uprights = [each.at for each in layout.down if each.covers(y)]
    left = max((at for at in uprights if at < rule.at - _SAME_PLACE), default=-_OPEN_SIDE)
    return left, min((at for at in uprights if at > rule.at + _SAME_PLACE), default=_OPEN_SIDE)


def _headed(layout: Layout, rule: Rule) -> Frame | None:
    """The labels are in the rule's first lines, or just above it."""
    for line in lines_of(
        [glyph for glyph in layout.glyphs if max(rule.start, rule.end - 60) < glyph.y < rule.end + 25]
    ):
        left, right = _sides(layout, rule, min(line.y, rule.end - 2))
        labels = [
            "".join(glyph.text for glyph in line.glyphs if start < glyph.x < end and not glyph.text.isspace())
            for start, end in ((left, rule.at), (rule.at, right))
        ]
        for after_is_left, (after, before) in ((True, labels), (False, labels[::-1])):
            if _AFTER.fullmatch(after) and _BEFORE.fullmatch(before):
                below = line.y - 0.6 * line.size
                return Frame(
                    left, rule.at, right, after_is_left, below, rule.start, (line.y + line.size, below)
                )
    return None


def _continued(layout: Layout, rule: Rule, earlier: Frame | None) -> Frame | None:
    if not earlier or abs(rule.at - earlier.middle) > _SAME_PLACE:
        return None
    uprights = [each.at for each in layout.down if each.covers(rule.end - 3)]
    sides = [side for side in (earlier.left, earlier.right) if abs(side) != _OPEN_SIDE]
    if not all(any(abs(at - side) <= _SAME_PLACE for at in uprights) for side in sides):
        return None
    return replace(earlier, middle=rule.at, top=rule.end, bottom=rule.start, header=None)


def _straddles(glyph: Glyph, frame: Frame) -> bool:
    """Text that runs over the rule shows that it does not part two columns."""
    margin = 0.3 * (glyph.x1 - glyph.x0)
    is_inked = not glyph.text.isspace() and glyph.text not in "、。）」（「"
    return (
        is_inked
        and frame.bottom < glyph.y < frame.top
        and glyph.x0 + margin < frame.middle < glyph.x1 - margin
    )
