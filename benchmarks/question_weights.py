"""Fits the weights of research/searching/fusing.py, and prints them.

The questions are the tuning halves, and some of the store's other 質疑応答事例 with the articles listed under each.
"""

import random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchmarks.questions import Question, questions_in, shared_questions, without_qa
from benchmarks.support import DATA, store_parser
from legal import numbering
from legal.citations.dictionary import Dictionary
from legal.citations.models import StatuteCitation
from legal.citations.prose import citations_in_prose
from legal.guidance.documents import SectionKind
from legal.search.folding import fold
from legal.sources import DocType
from research.locating import Locator
from research.mirror import Location, Mirror, open_mirror, today
from research.searching.fusing import WEIGHTS, Feature
from research.searching.retrieving import retrieve
from research.searching.scope import scope_of
from store.documents import body_of, newest_documents
from store.laws import law_by_key
from store.search.provisions import labels_of

_FROM_THE_STORE, _LONGEST = 300, 1500
_SET_BY_HAND = (
    Feature.TERMS,
    Feature.TRADE_NAME,
    Feature.TOPIC,
    Feature.SUPPLEMENTARY,
)  # too few of the questions show them
_FITTED = [feature for feature in WEIGHTS if feature not in _SET_BY_HAND]
_RIDGE = np.array([0.3] * len(_FITTED) + [0.8] * len(_FITTED))  # on the weights for tax; on the difference
_OF_A_SHORT_QUESTION = 3  # they are few, and most of what people ask


class Example(NamedTuple):
    features: NDArray[np.float64]  # a row for each candidate
    fixed: NDArray[np.float64]  # its score from the weights set by hand
    is_right: NDArray[np.bool_]
    weight: int


def other_qa(store: Location) -> list[Question]:
    def opening(text: str) -> str:
        return "".join(fold(text).split())[:20]

    shared = {opening(each.text) for half in shared_questions() for each in half}
    questions = []
    with open_mirror(store) as mirror:
        for document in newest_documents(mirror.store, DocType.QA):
            body = body_of(mirror.store, document)
            text, cited = (
                " ".join(body.paragraphs_of(SectionKind.QUESTION)),
                _articles(body.paragraphs_of(SectionKind.GROUNDS)),
            )
            if text and cited and len(text) <= _LONGEST and opening(text) not in shared:
                questions.append(Question("nta", text, cited, []))
    return random.Random(0).sample(questions, min(_FROM_THE_STORE, len(questions)))


def _articles(lines: list[str]) -> frozenset[str]:
    return frozenset(
        f"{place.law.title} {numbering.as_argument(place.article)}"
        for citation in citations_in_prose("\n".join(lines), Dictionary())
        if isinstance(citation, StatuteCitation)
        for place in citation.places
        if place.article and not place.supplement
    )


def example_of(mirror: Mirror, question: Question) -> Example | None:
    """None if it was not read as a question, or no right article was a candidate."""
    scope = scope_of(mirror, [], "", today())
    found = retrieve(mirror, Locator(mirror.store, scope.day), scope, question.text, ())
    is_about_tax = found.is_about_tax
    candidates = {key: each for key, each in found.provisions.items() if each.keys() & WEIGHTS.keys()}
    rows, fixed, is_right = [], [], []
    for label in labels_of(mirror.store, candidates):
        features = candidates[label.provision]
        row = [float(features.get(feature, 0)) for feature in _FITTED]
        rows.append(row + ([0.0] * len(row) if is_about_tax else row))
        fixed.append(sum(features.get(feature, 0) * WEIGHTS[feature].on_tax for feature in _SET_BY_HAND))
        name = f"{law_by_key(mirror.store, label.law).title} {label.num.replace('_', 'の')}"
        is_right.append(name in question.expected and not label.is_supplementary)
    weight = 1 if question.group == "nta" else _OF_A_SHORT_QUESTION
    return Example(np.array(rows), np.array(fixed), np.array(is_right), weight) if any(is_right) else None


def fit(examples: list[Example]) -> NDArray[np.float64]:
    """Newton's method on the likelihood that a softmax over the candidates picks any right one."""
    weights = np.zeros(len(_RIDGE))
    for _ in range(40):
        gradient, curvature = _RIDGE * weights, np.diag(_RIDGE)
        for features, fixed, is_right, weight in examples:
            scores = features @ weights + fixed
            odds = np.exp(scores - scores.max())
            of_all, of_right = odds / odds.sum(), odds * is_right / odds[is_right].sum()
            mean = of_all @ features
            gradient += weight * (mean - of_right @ features)
            curvature += weight * ((features.T * of_all) @ features - np.outer(mean, mean))
        weights -= 0.3 * np.linalg.solve(curvature, gradient)
    return weights


def main() -> None:
    store = store_parser(__doc__).parse_args().store
    questions = [*shared_questions()[0], *questions_in(DATA / "questions_tuning.tsv"), *other_qa(store)]
    with without_qa(store) as copy, open_mirror(copy) as mirror:
        examples = [example for each in questions if (example := example_of(mirror, each))]
    on_tax, difference = np.split(fit(examples), 2)
    for feature, first, more in zip(_FITTED, on_tax, difference, strict=True):
        print(f"    Feature.{feature.name}: Weight({first:.1f}, {first + more:.1f}),")


if __name__ == "__main__":
    main()
