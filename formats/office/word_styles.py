"""What a Word paragraph or run inherits from its styles, and the numbers that Word puts before paragraphs."""

import re
from collections.abc import Iterator
from string import ascii_lowercase
from typing import NamedTuple

from formats.office.package import attribute, is_on, number_in
from legal.law_tree import Element
from legal.text.numerals import to_kanji
from legal.text.patterns import CIRCLED_NUMBERS, IROHA_LETTERS, KANJI_DIGITS, ROMAN_NUMBERS

_PLACEHOLDER = re.compile(r"%([1-9])")
_HEADING_STYLE = re.compile(r"heading (\d)|title")
_BODY_TEXT = 9  # the outline level of what is no heading
_AIUEO = "アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヲン"
_SEQUENCES = {
    "decimalEnclosedCircle": CIRCLED_NUMBERS,
    "iroha": IROHA_LETTERS,
    "aiueo": _AIUEO,
    "lowerLetter": ascii_lowercase,
    "upperLetter": ascii_lowercase.upper(),
    "lowerRoman": ROMAN_NUMBERS.lower(),
    "upperRoman": ROMAN_NUMBERS,
    "ideographTraditional": "甲乙丙丁戊己庚辛壬癸",
}


class WordStyles:
    def __init__(self, styles: Element | None) -> None:
        found = [] if styles is None else styles.findall("{*}style")
        self._by_id = {attribute(style, "styleId"): style for style in found}
        defaults = (each for each in found if attribute(each, "default") in ("1", "true"))
        self._default = next(
            (attribute(each, "styleId") for each in defaults if attribute(each, "type") == "paragraph"), ""
        )
        self._inherited: dict[tuple[str, str], Element | None] = {}

    def lineage(self, style_id: str) -> Iterator[Element]:
        """The style, then each that it is based on."""
        seen = set()
        while style_id in self._by_id and style_id not in seen:
            seen.add(style_id)
            yield self._by_id[style_id]
            style_id = attribute(self._by_id[style_id].find("{*}basedOn"))

    def inherited(self, style_id: str, path: str) -> Element | None:
        if (style_id, path) not in self._inherited:
            found = (style.find(path) for style in self.lineage(style_id))
            self._inherited[style_id, path] = next((each for each in found if each is not None), None)
        return self._inherited[style_id, path]

    def style_of(self, paragraph: Element) -> str:
        return attribute(paragraph.find("{*}pPr/{*}pStyle")) or self._default

    def of_paragraph(self, paragraph: Element, path: str) -> Element | None:
        own = paragraph.find(f"{{*}}pPr/{path}")
        return own if own is not None else self.inherited(self.style_of(paragraph), f"{{*}}pPr/{path}")

    def of_run(self, run: Element, paragraph_style: str, name: str) -> Element | None:
        path = f"{{*}}rPr/{{*}}{name}"
        found = run.find(path)
        if found is None:
            found = self.inherited(attribute(run.find("{*}rPr/{*}rStyle")), path)
        return found if found is not None else self.inherited(paragraph_style, path)

    def heading_level(self, paragraph: Element) -> int | None:
        """From 0."""
        if (outline := self.of_paragraph(paragraph, "{*}outlineLvl")) is not None:
            return number_in(outline) if number_in(outline) < _BODY_TEXT else None
        named = next(filter(None, map(_HEADING_STYLE.fullmatch, self._names(paragraph))), None)
        return int(named[1] or 1) - 1 if named else None

    def is_quotation(self, paragraph: Element) -> bool:
        return any("quot" in name or "引用" in name for name in self._names(paragraph))

    def _names(self, paragraph: Element) -> list[str]:
        return [attribute(each.find("{*}name")).lower() for each in self.lineage(self.style_of(paragraph))]


class ListNumber(NamedTuple):
    label: str  # 第２条, (1), ・
    level: int  # from 0


class _List(NamedTuple):
    """A `w:num`. Those that share a definition also share its counters."""

    counters: dict[int, int]
    levels: dict[int, Element]
    restarts: dict[int, int]  # each applies once, at the first paragraph of its level


class WordNumbering:
    """These numbers are in no paragraph's text. Without them, a contract has no articles of its own."""

    def __init__(self, numbering: Element | None, styles: WordStyles) -> None:
        self._styles = styles
        self._lists: dict[str, _List] = {}
        if numbering is None:
            return
        definitions = {
            attribute(each, "abstractNumId"): each for each in numbering.iterfind("{*}abstractNum")
        }
        by_style = {attribute(each.find("{*}styleLink")): each for each in definitions.values()}
        counters: dict[Element, dict[int, int]] = {}
        for entry in numbering.iterfind("{*}num"):
            definition = definitions.get(attribute(entry.find("{*}abstractNumId")))
            if definition is None:
                continue
            if link := attribute(definition.find("{*}numStyleLink")):
                definition = by_style.get(link, definition)
            levels = (*definition.iterfind("{*}lvl"), *entry.iterfind("{*}lvlOverride/{*}lvl"))
            restarts = {
                number_in(each.getparent(), "ilvl"): number_in(each)
                for each in entry.iterfind("{*}lvlOverride/{*}startOverride")
            }
            self._lists[attribute(entry, "numId")] = _List(
                counters.setdefault(definition, {}),
                {number_in(each, "ilvl"): each for each in levels},
                restarts,
            )

    def next_number(self, paragraph: Element) -> ListNumber | None:
        listed = self._lists.get(attribute(self._styles.of_paragraph(paragraph, "{*}numPr/{*}numId")))
        if not listed or (depth := self._depth(paragraph, listed)) not in listed.levels:
            return None
        _advance(listed, depth)
        level = listed.levels[depth]
        if attribute(level.find("{*}numFmt")) == "bullet":
            return ListNumber("・", depth)

        def written(placeholder: re.Match[str]) -> str:
            at = int(placeholder[1]) - 1
            if at not in listed.counters or at not in listed.levels:
                return ""
            is_arabic = is_on(level.find("{*}isLgl"))
            form = "decimal" if is_arabic else attribute(listed.levels[at].find(".//{*}numFmt"))
            return _written(listed.counters[at], form)

        return ListNumber(_PLACEHOLDER.sub(written, attribute(level.find("{*}lvlText"))).strip(), depth)

    def _depth(self, paragraph: Element, listed: _List) -> int:
        if (own := paragraph.find("{*}pPr/{*}numPr/{*}ilvl")) is not None:
            return number_in(own)
        for style in self._styles.lineage(self._styles.style_of(paragraph)):
            for depth, level in listed.levels.items():
                if attribute(level.find("{*}pStyle")) == attribute(style, "styleId"):
                    return depth
        return number_in(self._styles.of_paragraph(paragraph, "{*}numPr/{*}ilvl"))


def _advance(listed: _List, depth: int) -> None:
    counters = listed.counters
    for at, level in listed.levels.items():
        first = number_in(level.find("{*}start"), default=1)
        if at <= depth and at in listed.restarts:
            counters[at] = listed.restarts.pop(at)
        elif at < depth:
            counters.setdefault(at, first)
        elif at == depth:
            counters[at] = counters.get(at, first - 1) + 1
        elif depth < number_in(level.find("{*}lvlRestart"), default=at):
            counters.pop(at, None)


def _written(number: int, form: str) -> str:
    if form == "none":
        return ""
    if sequence := _SEQUENCES.get(form.removesuffix("FullWidth")):
        return sequence[number - 1] if 0 < number <= len(sequence) else str(number)
    if form == "japaneseCounting" and 0 < number < 10_000:
        return to_kanji(number)
    digits = {"ideographDigital": KANJI_DIGITS, "decimalFullWidth": "０１２３４５６７８９"}.get(form)
    return "".join(digits[int(each)] for each in str(number)) if digits else str(number)
