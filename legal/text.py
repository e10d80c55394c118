"""Folding of names, identifiers and numbers as people type them."""

_WIDE_ALPHANUMERICS = (*range(0xFF10, 0xFF1A), *range(0xFF21, 0xFF3B), *range(0xFF41, 0xFF5B))
_WIDTH = (
    {code: chr(code - 0xFEE0) for code in _WIDE_ALPHANUMERICS}
    | dict.fromkeys(map(ord, "－‐‑–—―−"), "-")
    | dict.fromkeys(map(ord, "～〜"), "~")
    | {0x3000: " "}
)


def fold_width(text: str) -> str:
    """Full-width letters, digits, dashes, tildes and spaces as ASCII, one character for one.

    Not NFKC, which would turn 22② into 222.
    """
    return text.translate(_WIDTH)


def fold_name(text: str) -> str:
    """The form under which names and identifiers are compared. Case and inner spaces count."""
    return fold_width(text).strip()
