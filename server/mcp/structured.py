"""The research tools' answers: a model that is their output schema, within a size that any client accepts."""

from bisect import bisect_right
from collections.abc import Callable
from typing import TypeVar

from render.answers import Structured

MAX_ANSWER_CHARS = 20_000


Answer = TypeVar("Answer", bound=Structured)


def largest_fitting(answer_with: Callable[[int], Answer], count: int) -> Answer:
    """`answer_with(n)` is the answer with n of its `count` units, cursor included. One unit is always sent."""
    whole = answer_with(count)
    if count <= 1 or len(whole.as_json()) <= MAX_ANSWER_CHARS:
        return whole
    fitting = bisect_right(range(1, count), MAX_ANSWER_CHARS, key=lambda n: len(answer_with(n).as_json()))
    return answer_with(max(1, fitting))
