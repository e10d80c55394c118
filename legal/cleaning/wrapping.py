"""Joining wrapped lines into paragraphs, without joining list items, headings or cells."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import pairwise

from legal.cleaning.lines import TextLine
from legal.cleaning.traced import Rewrite, Traced
from legal.text.patterns import IROHA_LETTERS, KANJI_NUMERALS, compiled
from legal.text.sentences import track_unclosed

_KANJI_NUMERAL = f"[{KANJI_NUMERALS}]"
_NUMBER = rf"(?:\d+|{_KANJI_NUMERAL}+)"
_CIRCLED = "[①-⑳㉑-㉟]"
_UNIT = "(?:条(?![件文例約])|項(?!目)|号)"
_PARTICLE = "(?:[のはをにがでともやへ]|から|より|まで|及び|および|又は|または|並びに|若しくは|ないし|参照)"
_CLOSER = "[、。，．,)）」』》】〕]"
_ENDS_HERE = rf"(?:{_PARTICLE}|{_CLOSER}|$)"

LIST_MARKER = compiled(
    rf"(?:第?\d{{1,3}}(?:[-－.．]\d{{1,3}}){{0,3}}[.．)）]?|第?{_KANJI_NUMERAL}{{1,3}}|[ア-ンA-Za-zＡ-Ｚａ-ｚ][.．)）]?"
    rf"|[(（][^()（）]{{1,3}}[)）]|{_CIRCLED}|[⑴-⒛]|[-*+・•])\s(?!\s*(?:{_UNIT}|[年月日]\s?\d|万?円))"
    r"|\d{1,2}[.．](?!\d)|[●○■□◆◇▶※【]|[(（]注\d?[)）]|[-=_─]{3,}$"
)
# 「2、」 may also be the rest of a wrapped 法法22, so it starts an item only when the numbers count up.
COUNTED_MARKER = compiled(r"(\d{1,4})([、，,;；:：)）])")
ARTICLE_HEADING = compiled(
    r"(?:第?\d{1,3}[.．])?\d{1,3}条[(（][^()（）。]+[)）]$|"
    rf"第{_NUMBER}[編章節款条](?:の{_NUMBER})*(?:\s(?!\s*(?:第?\d|{_PARTICLE}[^\s]))|\s*[(（][^()（）。]+[)）](?:\s|$))"
)
# Each pair is how a line ends and how the next begins when one citation or figure runs over both.
_RUNS_ON = [
    (compiled(f"(?:{end})$"), compiled(start))
    for end, start in (
        (r"[第§(（「『《、，]|[\d共][-－‐−~～〜・]|No\.?", "."),
        (rf"[\d条項号]の|{_UNIT}(?:及び|又は|から|ないし|並びに)", rf"第|{_NUMBER}"),
        (".", rf"{_CLOSER}|{_UNIT}|[のをはがに](?![じっ])|及び|又は|並びに|若しくは"),
        (
            r"\d",
            rf"\d{{1,3}}(?:\s?{_UNIT}|{_CIRCLED}|{_ENDS_HERE}(?<!\d))|0|,\d{{3}}|[万億円%％]|[-－‐−~～〜]\d",
        ),
        (rf"(?:第|[法令則]){_KANJI_NUMERAL}+", rf"{_KANJI_NUMERAL}+{_UNIT}"),
        (rf"[\d条]|{_CIRCLED}", rf"{_CIRCLED}+(?:{_KANJI_NUMERAL}{{1,3}}[イ-ン]?)?{_ENDS_HERE}"),
        (_CIRCLED, rf"{_KANJI_NUMERAL}{{1,3}}[イ-ン]?{_ENDS_HERE}"),
        (
            rf"\d|号|{_CIRCLED}{_KANJI_NUMERAL}+",
            rf"(?:[(（]\d{{1,2}}[)）]|[{IROHA_LETTERS[:7]}]){_ENDS_HERE}",
        ),
        (rf"条(?:の{_NUMBER})*[)）》]?|[)）》]", rf"第?{_NUMBER}\s?(?:項(?!目)|号)"),
        ("項", rf"第?{_NUMBER}\s?号|ただし書|但書|本文|柱書|[前後]段"),
        ("[法令則律][)）」』]?|[。」の][)）]|同", rf"第?{_NUMBER}\s?条|附則|別表|施行[令規]"),
        ("[法令則規]", rf"\d{{1,3}}(?:の\d+)*(?:{_CIRCLED}|{_ENDS_HERE}(?<!\d))"),
        ("通達?", r"\d{1,3}(?:の\d+)*(?:[-－‐−・~～〜(（]|[にの、。)）])"),
        (r"\d[万億]", r"[\d,，]*万?円"),
        ("[同附別]", "[法令条項号則表]"),
        ("施", "行[令規]"),
        ("施行", "令|規則"),
        ("施行規", "則"),
        ("(?:基本|関係|評価|法)通", "達"),
        (r"\d(?:ないし|乃至|及び|又は|並びに)", r"\d"),
        ("[ぁ-ん](?<![すたるいんだ])|[すけ]る", "[^\\d(（]"),
    )
]
_TITLE_END = compiled("法律|[法令則規達通件準]")
# A number left unfinished, which shows that a blank line or a list's 「3，」 is only how the text was set.
_OPEN_NUMBER = compiled(r"(?:[法令則]|第)\d{1,3}$")
_REST_OF_NUMBER = compiled(rf"\d{{0,3}}{_UNIT}")
_OPEN_LIST = compiled(r"[\d条項号)）](?:ないし|乃至|及び|又は|から|並びに)$")
_LONGEST_TITLE = 80
_LONGEST_ASIDE = 1500
_LONGEST_ITEM = 10  # lines
_LARGEST_STEP = 10  # between the numbers of a list, some of whose rows were removed
_NARROWEST = 15  # characters in a line of wrapped prose
_TOLERANCE = 2  # characters by which a full line may fall short, as line-breaking rules make it


def paragraphs_of(
    lines: list[TextLine], is_title: Callable[[str], bool] = lambda _: False
) -> list[list[TextLine]]:
    _mark_full_lines(lines)
    _close_counted_items(lines)
    paragraphs, paragraph = [lines[:1]] if lines else [], _Paragraph()
    for line, following in pairwise(lines):
        paragraph.add(line.text)
        if not _goes_on(paragraph, line, following, is_title):
            paragraphs.append([])
            paragraph = _Paragraph()
        paragraphs[-1].append(following)
    return paragraphs


def unwrapped(traced: Traced, paragraphs: list[list[TextLine]]) -> Traced:
    """One line for each paragraph."""
    rewrite = Rewrite(traced)
    for lines in paragraphs:
        for line, following in pairwise(lines):
            rewrite.keep(line.start, line.end)
            if all(edge.isascii() and edge.isalpha() for edge in (line.text[-1], following.text[0])):
                rewrite.put(" ", line.end)
        rewrite.keep(lines[-1].start, lines[-1].end)
        if lines is not paragraphs[-1]:
            rewrite.put("\n", min(lines[-1].end, len(traced.text) - 1))
    return rewrite.result()


class _Paragraph:
    """The end of the paragraph being built, and its unclosed brackets."""

    def __init__(self) -> None:
        self.tail = ""
        self._length = 0
        self._opened_at: list[int] = []

    def add(self, text: str) -> None:
        track_unclosed(self._opened_at, text, self._length)
        self._length += len(text)
        self.tail = (self.tail + text)[-_LONGEST_TITLE:]

    @property
    def is_in_brackets(self) -> bool:
        return bool(self._opened_at) and self._length - self._opened_at[-1] < _LONGEST_ASIDE


def _goes_on(
    paragraph: _Paragraph, line: TextLine, following: TextLine, is_title: Callable[[str], bool]
) -> bool:
    tail, head = paragraph.tail, following.text
    if line.is_closed:
        return False
    if line.blank_follows and not (line.ends_page or line.reached_margin):
        return bool(_OPEN_NUMBER.search(tail) and _REST_OF_NUMBER.match(head)) and not ARTICLE_HEADING.match(
            head
        )
    if tail.endswith("第") and head[0].isdigit():
        return True
    if LIST_MARKER.match(head) or ARTICLE_HEADING.match(head):
        return line.reached_margin and paragraph.is_in_brackets and not tail.endswith("。")
    if tail.endswith("。") and not paragraph.is_in_brackets:
        return False
    if head.startswith("・") and line.text.startswith("・"):
        return False
    if line.reached_margin or paragraph.is_in_brackets:
        return True
    if any(start.match(head) and end.search(tail[-12:]) for end, start in _RUNS_ON):
        return True
    return _splits_a_title(tail, head, is_title)


def _close_counted_items(lines: list[TextLine]) -> None:
    marked = [
        (at, mark)
        for at, line in enumerate(lines)
        if (mark := COUNTED_MARKER.match(line.text))
        and not (at and _OPEN_LIST.search(lines[at - 1].text[-5:]))
    ]
    for (first, mark), (second, following) in pairwise(marked):
        counts_up = 0 < int(following[1]) - int(mark[1]) <= _LARGEST_STEP and second - first <= _LONGEST_ITEM
        if mark[2] == following[2] and counts_up:
            for at in filter(None, (first, second)):
                lines[at - 1].is_closed |= not lines[at - 1].reached_margin or second == first + 1


def _splits_a_title(tail: str, head: str, is_title: Callable[[str], bool]) -> bool:
    if not tail[-1].isalpha():
        return False
    ends = [end.end() for end in _TITLE_END.finditer(head, 0, _LONGEST_TITLE)][:4]
    return any(is_title(tail[start:] + head[:end]) for end in ends for start in range(len(tail)))


def _mark_full_lines(lines: list[TextLine]) -> None:
    """Plain text does not say where its margin is, but wrapped prose has many lines of one length."""
    loose = [line for line in lines if not line.is_closed]
    if any(line.reached_margin for line in loose) or not any("。" in line.text for line in loose):
        return
    by_count = _full_lines(loose, [line.indent + len(line.text) for line in loose], 1)
    by_width = _full_lines(loose, [line.indent + _columns(line.text) for line in loose], 2)
    for line in max(by_count, by_width, key=len):
        line.reached_margin = True


def _columns(text: str) -> int:
    return 2 * len(text) - len(text.encode("ascii", "ignore"))


def _full_lines(lines: list[TextLine], lengths: list[int], unit: int) -> list[TextLine]:
    unfinished = Counter(
        length
        for line, length in zip(lines, lengths, strict=True)
        if length >= _NARROWEST * unit and not line.text.endswith("。")
    )
    if not unfinished:
        return []
    margin = max(unfinished, key=lambda length: (unfinished[length], length))
    tolerance = _TOLERANCE * unit
    full = [line for line, length in zip(lines, lengths, strict=True) if abs(length - margin) <= tolerance]
    longer = sum(length > margin + tolerance for length in lengths)
    broken = sum(count for length, count in unfinished.items() if abs(length - margin) <= tolerance)
    # The rows of a list can be of one length too, but they begin alike or hold no sentences.
    is_prose = 2 * len({line.text[:2] for line in full}) > min(len(full), 40) and (
        3 * sum(bool(re.search("[、。，]", line.text)) for line in full) >= len(full)
    )
    return full if is_prose and broken >= 2 and broken > 2 * longer else []
