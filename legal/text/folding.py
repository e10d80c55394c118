"""Folding of names, identifiers and numbers as people type them."""

import unicodedata

from legal.text.patterns import compiled

_LOOK_ALIKE = compiled("[\\u2e80-\\u2fdf\\uf900-\\ufaff\\uff65-\\uff9f]+")
_QUOTES = ("「」", "『』", "“”", '""', "【】")
_WIDE_ALPHANUMERICS = (*range(0xFF10, 0xFF1A), *range(0xFF21, 0xFF3B), *range(0xFF41, 0xFF5B))
_WIDTH = (
    {code: chr(code - 0xFEE0) for code in _WIDE_ALPHANUMERICS}
    | dict.fromkeys(map(ord, "－‐‑–—―−"), "-")
    | dict.fromkeys(map(ord, "～〜"), "~")
    | {0x3000: " "}
)
_WIDE = compiled(f"[{''.join(map(chr, _WIDTH))}]")


def fold_width(text: str) -> str:
    """Full-width letters, digits, dashes, tildes and spaces as ASCII, one character for one.

    Not NFKC, which would turn 22② into 222.
    """
    return text.translate(_WIDTH) if _WIDE.search(text) else text


def fold_name(text: str) -> str:
    """The form under which names and identifiers are compared. Case and inner spaces count."""
    return fold_width(text).strip()


def as_meant(name: str) -> str:
    """A name as pasted from a PDF or a page, without its look-alikes, invisible characters and quotation marks."""
    shown = "".join(each for each in name if unicodedata.category(each) != "Cf")
    plain = _LOOK_ALIKE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), shown).strip()
    return plain[1:-1].strip() if plain[:1] + plain[-1:] in _QUOTES else plain


def common_length(one: str, other: str) -> int:
    """How many characters the two begin with in common."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (mine, theirs) in pairs if mine != theirs), min(len(one), len(other)))
