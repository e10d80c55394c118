"""Images that stand for characters. Their alt text misleads (① is `1`), so they are known by file name."""

import re

from legal.citations.patterns import CIRCLED

_SHARED = re.compile(r"/(?:shared/images|category/icon_img|top_img|img)/(?:.*/)??(?:([^/]+)/)?([^/]+)\.\w+$")
_ROMAN = "ⅠⅡⅢⅣⅤⅥⅦⅧⅨⅩⅪⅫ"
_CIRCLED_LETTERS = {"a": "Ⓐ", "b": "Ⓑ", "c": "Ⓒ", "i": "㋑", "ro": "㋺", "ha": "㋩"}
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
    if not (match := _SHARED.match(src)):
        return None
    folder, name = match.groups("")
    numbered = re.match(r"\d+", name)
    place = int(numbered[0]) - 1 if numbered else -1
    if folder in ("decimal", "no_img"):
        return CIRCLED[place] if 0 <= place < len(CIRCLED) else _CIRCLED_LETTERS.get(name, alt)
    if folder == "roman" and 0 <= place < len(_ROMAN):
        return _ROMAN[place].lower() if name.endswith("s") else _ROMAN[place]
    if name in _FURNITURE:
        return ""
    return _BY_NAME.get(name) or _BY_STEM.get(re.split(r"[\d_]", name)[0], alt.strip())
