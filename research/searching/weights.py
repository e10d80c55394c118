"""What can speak for a provision as the answer to a question, and how much each sign counts.

`python -m benchmarks.question_weights` fits the weights on questions with known answers.
"""

from enum import Enum, auto
from typing import NamedTuple


class Sign(Enum):
    """Each is from 0 to about 1."""

    TEXT = auto()  # its own BM25, as a share of the best
    TEXT_ALONE = auto()  # the same, as far as the guidance fails to match
    CAPTION = auto()  # how much of its caption the question holds
    HEADINGS = auto()  # the weight of the question's words in the headings above it
    VOTES = auto()  # from the nearest guidance
    SURE_VOTES = auto()  # as a share of the most, as far as that guidance matches well
    ANSWER_VOTES = auto()  # from guidance that is itself written as answers
    CLOSING_VOTES = auto()  # from the guidance nearest to its last sentence, rulings aside
    LAW_VOTES = auto()  # the share that goes to its Act and that Act's orders
    LINKS = auto()  # from the provisions that lead on the other signs
    STANDING = auto()
    EXPLAINED = auto()  # how often any guidance cites it
    RELIED_ON = auto()  # how often statutes cite it
    SUPPLEMENTARY = auto()
    TAX_LAW = auto()
    SUBJECT = auto()  # the question names its law's subject: 消費税
    CITED = auto()  # by the question
    TERMS = auto()  # its score in a keyword search for the caller's terms
    TRADE_NAME = auto()  # the same for a trade name in the question


class Weight(NamedTuple):
    on_tax: float
    otherwise: float  # all the guidance is about tax, so it says less of other questions


WEIGHTS = {
    Sign.TEXT: Weight(0.4, 3.5),
    Sign.TEXT_ALONE: Weight(2.5, 4.6),
    Sign.CAPTION: Weight(4.3, 6.7),
    Sign.HEADINGS: Weight(2.4, 2.7),
    Sign.VOTES: Weight(0.7, 1.4),
    Sign.SURE_VOTES: Weight(2.2, 1.6),
    Sign.ANSWER_VOTES: Weight(1.2, 0.2),
    Sign.CLOSING_VOTES: Weight(1.5, 1.5),
    Sign.LAW_VOTES: Weight(1.1, 2.3),
    Sign.LINKS: Weight(0.4, 2.5),
    Sign.STANDING: Weight(-0.3, 2.1),
    Sign.EXPLAINED: Weight(1.9, 2.2),
    Sign.RELIED_ON: Weight(0.5, 1.3),
    Sign.SUPPLEMENTARY: Weight(-0.8, -0.8),
    Sign.TAX_LAW: Weight(1.2, -2.0),
    Sign.SUBJECT: Weight(2.3, 2.1),
    Sign.CITED: Weight(5.0, 5.1),
    Sign.TERMS: Weight(12, 12),
    Sign.TRADE_NAME: Weight(8, 8),
}
Signs = dict[Sign, float]


def score_of(signs: Signs, *, is_about_tax: bool) -> float:
    return sum(
        strength * (WEIGHTS[sign].on_tax if is_about_tax else WEIGHTS[sign].otherwise)
        for sign, strength in signs.items()
    )
