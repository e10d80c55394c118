"""What raised text, symbol fonts and the size of a picture mean, in any format."""

import re

from legal.layout.unread import UnreadKind
from legal.text.patterns import CIRCLED_NUMBERS

_NOTE_MARK = re.compile(r"[\d*＊※†注(（)）\[\],，\s]+")
_POWERS = {"2": "²", "２": "²", "3": "³", "３": "³"}
# Where each font has its white ① and its black ❶. The numbers up to ten follow them.
_FIRST_CIRCLED = {"wingdings": (0x81, 0x8C), "wingdings 2": (0x6A, 0x75)}
_DINGBAT_FONTS = ("wingdings", "webdings")
_FONT_PRIVATE = range(0xF020, 0xF100)  # Office keeps the characters of symbol fonts here
_DINGBAT = "□"
_LARGEST_LOGO = (6.0, 3.0)  # cm


def raised(text: str, before: str) -> str:
    """A note's mark is dropped, since after 法法22 it would make 法法221. The 2 of m² stays."""
    if before.endswith(("m", "ｍ")) and text in _POWERS:
        return _POWERS[text]
    return "" if _NOTE_MARK.fullmatch(text) else text


def symbol(font: str, code: int) -> str:
    """The character that this code shows in this font. A private-use character if that is not known."""
    font, low = font.lower(), code & 0xFF
    for first in _FIRST_CIRCLED.get(font, ()):
        if first <= low < first + 10:
            return CIRCLED_NUMBERS[low - first]
    if font.startswith(_DINGBAT_FONTS):
        return _DINGBAT
    if font == "symbol":  # only its digits and punctuation are where ASCII has them
        return chr(low) if 0x20 <= low < 0x40 else _DINGBAT
    return chr(code)


def with_symbols(text: str, font: str) -> str:
    if not font.lower().startswith((*_DINGBAT_FONTS, "symbol")):
        return text
    is_symbolic = (ord(each) in _FONT_PRIVATE or 0x20 < ord(each) <= 0xFF for each in text)
    return "".join(
        symbol(font, ord(each)) if is_so else each for each, is_so in zip(text, is_symbolic, strict=True)
    )


def picture_kind(width_cm: float, height_cm: float) -> UnreadKind:
    """A size that is not known is given as 0, and counts as large."""
    is_small = 0 < width_cm <= _LARGEST_LOGO[0] and 0 < height_cm <= _LARGEST_LOGO[1]
    return UnreadKind.SMALL_PICTURE if is_small else UnreadKind.PICTURE
