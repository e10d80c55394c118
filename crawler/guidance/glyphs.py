"""Images that stand for characters. Their alt text misleads (① is `1`), so they are known by file name."""

import re

from legal.text.patterns import CIRCLED_NUMBERS

_SHARED = re.compile(r"/(?:shared/images|category/icon_img|top_img|img)/(?:.*/)??(?:([^/]+)/)?([^/]+)\.\w+$")
_ROMAN = "ⅠⅡⅢⅣⅤⅥⅦⅧⅨⅩⅪⅫ"
_CIRCLED_KANA = {"i": "㋑", "ro": "㋺", "ha": "㋩", "ni": "㋥", "ho": "㋭", "he": "㋬", "to": "㋣"}
_CIRCLED_NAME = re.compile(r"maru[_-]?([a-z]{1,2}|\d{1,2})(?:[_-]\w+|\d*)\.(?:gif|png|jpg)$")
_BY_NAME = {
    "m2": "㎡",
    "m3": "㎥",
    "kara": "〜",
    "kakko_l": "（",
    "kakko_r": "）",
    "maru": "○",
    "triangle": "△",
    "hashigodaka": "髙",
    "saki": "﨑",
    "ten_link": "補塡",
}
_BY_STEM = {"hoten": "補塡", "jyuten": "充塡", "ten": "塡"}
_FURNITURE = ("getadobe", "keyword", "shim", "open", "close")


def glyph_of(src: str, alt: str) -> str | None:
    """The text for one of the site's shared images. None for a page's own image: a formula or a figure."""
    if (circled := _CIRCLED_NAME.match(src.rpartition("/")[2].lower())) and (
        glyph := _circled(circled[1], alt)
    ):
        return glyph
    if not (match := _SHARED.match(src)):
        return None
    folder, name = match.groups("")
    numbered = re.match(r"\d+", name)
    place = int(numbered[0]) - 1 if numbered else -1
    if folder in ("decimal", "no_img"):
        return _circled(numbered[0] if numbered else name, alt) or alt
    if folder == "roman" and 0 <= place < len(_ROMAN):
        return _ROMAN[place].lower() if name.endswith("s") else _ROMAN[place]
    if name in _FURNITURE:
        return ""
    return _BY_NAME.get(name) or _BY_STEM.get(re.split(r"[\d_]", name)[0], alt.strip())


def _circled(name: str, alt: str) -> str | None:
    if name.isdigit():
        return CIRCLED_NUMBERS[int(name) - 1] if 0 < int(name) <= len(CIRCLED_NUMBERS) else None
    is_latin_i = name == "i" and re.search("[IiＩｉ]", alt)
    if name in _CIRCLED_KANA and not is_latin_i:
        return _CIRCLED_KANA[name]
    return chr(ord("Ⓐ") + ord(name) - ord("a")) if re.fullmatch("[a-z]", name) else None
