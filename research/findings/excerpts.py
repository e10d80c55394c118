"""The provision's own words, for the reader to confirm a finding by eye."""

from collections.abc import Sequence

from legal.layout.spans import Mark, MarkedText, Span, joined

_CONTEXT = 120


def shortened(text: str, most: int = _CONTEXT) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def excerpt(text: str, marked: Sequence[tuple[int, int]]) -> MarkedText:
    """The marked stretches with the words around them."""
    whole = MarkedText(text, tuple(Span(start, end, Mark.MATCH) for start, end in marked))
    first = max(0, min((start for start, _ in marked), default=0) - _CONTEXT)
    last = max((end for _, end in marked), default=_CONTEXT) + _CONTEXT
    return joined(["…" if first else "", whole.cut(first, last), "…" if last < len(text) else ""])
