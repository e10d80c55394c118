"""The 第1条 that Word numbers by itself, which is in no paragraph's text. Without it a contract has no articles."""

import re

from formats.office.package import attribute
from legal.law_tree import Element

_PLACEHOLDER = re.compile(r"%(\d)")


class ArticleNumbers:
    def __init__(self, numbering: Element | None, styles: Element | None) -> None:
        self._levels: dict[str, dict[str, Element]] = {}
        self._styles: dict[str, Element] = {}
        self._counts: dict[Element, int] = {}
        if numbering is not None:
            schemes = {
                attribute(scheme, "abstractNumId"): {
                    attribute(each, "ilvl"): each for each in scheme.findall("{*}lvl")
                }
                for scheme in numbering.findall("{*}abstractNum")
            }
            for entry in numbering.findall("{*}num"):
                self._levels[attribute(entry, "numId")] = schemes.get(
                    attribute(entry.find("{*}abstractNumId")), {}
                )
        if styles is not None:
            self._styles = {attribute(style, "styleId"): style for style in styles.findall("{*}style")}

    def next_label(self, paragraph: Element) -> str:
        level = self._level_of(paragraph)
        if level is None:
            return ""
        form = attribute(level.find("{*}lvlText"))
        if "条" not in form or len(_PLACEHOLDER.findall(form)) != 1:
            return ""
        first = int(attribute(level.find("{*}start")) or 1)
        self._counts[level] = self._counts.get(level, first - 1) + 1
        return _PLACEHOLDER.sub(str(self._counts[level]), form) + "　"

    def _level_of(self, paragraph: Element) -> Element | None:
        if not self._levels:
            return None
        listing = paragraph.find("{*}pPr/{*}numPr")
        style = self._styles.get(attribute(paragraph.find("{*}pPr/{*}pStyle")))
        if listing is None and style is not None:
            listing = style.find("{*}pPr/{*}numPr")
        if listing is None:
            return None
        levels = self._levels.get(attribute(listing.find("{*}numId")), {})
        return levels.get(attribute(listing.find("{*}ilvl")) or "0")
