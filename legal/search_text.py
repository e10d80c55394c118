"""Text as the search indexes see it."""

from legal.text import fold_width

FOLDING_VERSION = 1


def bigrams(text: str) -> str:
    folded = fold_width(text).lower()
    return " ".join(map(str.__add__, folded, folded[1:]))
