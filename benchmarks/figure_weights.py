"""Learns which figure of a provision a sentence restates, and writes legal/data/figure_weights.json.

    python -m benchmarks.figure_weights STORE

The writing is taken to be right, so the first network, which never sees a figure's value, is taught to give its chances
to the provisions' figures that have that value. Where none has, or where the value is as likely a coincidence, it learns
that the sentence restates nothing. Model-labelled rows say which of several equal figures is meant, and teach the second
network whether two equal figures are one matter. benchmarks.claims scores only writing that is left out here.
"""

import gc
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files
from math import log
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import numpy as np

from benchmarks.claims import LEARNT_FROM, filled, memos, pages
from benchmarks.support import DATA, rows_of, store_parser
from legal.findings import weights
from legal.findings.roles import ROLES
from legal.findings.statements import Bound, Statement
from legal.findings.values import DateUnit
from legal.findings.weights import RoleQuestion
from legal.text.figures import Unit
from research.checking.check import with_citations_judged
from research.findings.candidates import FigureCandidate, Gatherer, StatedFigure
from research.findings.dating import Dating
from research.findings.draft import Draft
from research.findings.figure_rules import SURTAX, is_taken_off
from research.findings.matching import Matching
from research.findings.shortlists import Shortlist, TextTerms, chance_of_none, shortlist_of
from research.findings.texts import Texts
from research.findings.wordings import Wordings
from research.mirror import open_mirror, today

_WIDE, _NARROW = 40, 12  # hidden layers
_BATCH = 64
_STEP, _DECAY, _DROPPED = 0.004, 0.05, 0.1
# The chance that a page has a given wrong figure, and a last day that has since been put off.
_SLIP, _EXTENDED = 0.0005, 0.05
_GRADES = (1.0, 0.15, 0.0)  # of a passage that lays the rule down, repeats it, or is another matter
_UNLABELLED, _DOUBTED = 0.05, 0.01  # labels are sometimes wrong
_OF_A_MEMO = 1.5  # the weight: memos are few, and most of what is checked
_FEWEST = 15  # times that a cue is seen
_RARE = 0.002  # of the figures, the share that a term of full weight stands beside


class Writing(NamedTuple):
    terms: TextTerms
    pools: dict[StatedFigure, list[list[FigureCandidate]]]
    weight: float


class Lesson(NamedTuple):
    cues: list[weights.Cues]
    fits: list[float]  # the chance of its value, if it restates that candidate
    coincidence: float
    weight: float


def rarities(statements: set[Statement]) -> dict[str, str]:
    counts = Counter(term for each in statements for term in each.terms if isinstance(term, str))
    by_weight = defaultdict(list)
    for term, count in sorted(counts.items()):
        if (weight := round(log(count / len(statements)) / log(_RARE), 1)) < 1:
            by_weight[f"{weight:g}"].append(term)
    return {weight: " ".join(terms) for weight, terms in sorted(by_weight.items())}


def value_chances(unmatched: Iterable[tuple[Statement, float]]) -> dict[str, dict[str, float]]:
    """Each is given with how far it restates nothing."""
    counts: defaultdict[str, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    for said, share in unmatched:
        counts[said.unit][f"{said.key[1]:g}"] += share
    chances = {}
    for unit, values in sorted(counts.items()):
        total = sum(values.values()) + 20
        other = 2 / total + 0.002
        chances[unit] = {
            value: round(count / total + other, 4) for value, count in sorted(values.items()) if count > 2
        } | {"other": round(other, 4)}
    return chances


def _shortlists(text: Writing) -> dict[StatedFigure, list[Shortlist]]:
    """The closest, and the widest if the figure is not in that."""
    shortlists = {}
    for mention, pools in text.pools.items():
        is_in_the_first = pools and any(mention.said.is_equal(each.statement) for each in pools[0])
        tried = pools[:1] if is_in_the_first or len(pools) < 2 else [pools[0], pools[-1]]
        shortlists[mention] = [shortlist_of(mention, each, text.terms) for each in tried]
    return shortlists


def _matching(shortlists: dict[StatedFigure, list[Shortlist]]) -> Matching:
    return Matching(list(shortlists), {mention: own[0] for mention, own in shortlists.items() if own})


def _examples(
    shortlists: dict[StatedFigure, list[Shortlist]], weight: float, *, with_context: bool
) -> Iterator[Lesson]:
    matching = _matching(shortlists)
    for shortlist in (each for own in shortlists.values() for each in own):
        said = shortlist.mention.said
        contexts = matching.context_of(shortlist) if with_context else [{} for _ in shortlist.cues]
        cues = [
            shortlist.common | own | context for own, context in zip(shortlist.cues, contexts, strict=True)
        ]
        fits = [_fit(said, each.statement) for each in shortlist.candidates]
        if not (label := labels().get(key_of(shortlist.mention))):
            yield Lesson(cues, fits, matching.coincidence(said), weight)
            continue
        grades = [
            label.get(checksum(each.figure.passage.text)[:6], _UNLABELLED) for each in shortlist.candidates
        ]
        fits = [
            max(_DOUBTED, grade) if said.is_equal(each.statement) else fit
            for each, fit, grade in zip(shortlist.candidates, fits, grades, strict=True)
        ]
        coincidence = matching.coincidence(said) * (0.1 if max(fits) >= _GRADES[1] else 1)
        yield Lesson(cues, fits, coincidence, 1.5 * weight)


def _on_sameness(shortlists: dict[StatedFigure, list[Shortlist]]) -> Iterator[Lesson]:
    """A lesson of one candidate asks yes or no."""
    matching = _matching(shortlists)
    for mention, own in shortlists.items():
        if not own or not (label := labels().get(key_of(mention))):
            continue
        matches = own[-1].matches(matching.context_of(own[-1]))
        for match in (each for each in matches if mention.said.is_equal(each.statement)):
            if (grade := label.get(checksum(match.figure.passage.text)[:6])) is not None:
                cues = matching.cues_of_sameness(mention.said, match, matches)
                yield Lesson([cues], [float(grade > 0)], float(grade == 0), 0.5 if grade == _GRADES[1] else 1)


def checksum(text: str) -> str:
    return f"{crc32(text.encode()):08x}"


def key_of(mention: StatedFigure) -> str:
    return f"{checksum(mention.sentence.written)}:{mention.said.start}"


@cache
def labels() -> dict[str, dict[str, float]]:
    """For each figure, the grade of each passage that was shown beside it. Both go by checksums of their words."""
    return {
        key: {
            passage: grade
            for grade, passages in zip(_GRADES, groups, strict=True)
            for passage in passages.strip("-").split()
        }
        for key, *groups in rows_of(DATA / "figure_roles.tsv")
    }


def _fit(said: Statement, held: Statement) -> float:
    is_with_surtax = said.unit is Unit.RATE and said.value == held.value * SURTAX
    if said.is_equal(held) or is_with_surtax or is_taken_off(said, held):
        return 1
    is_extended = (
        said.unit is DateUnit.DATE and held.bound is Bound.UNTIL and 0 < held.value - said.value < 5 * 366
    )
    return _EXTENDED if is_extended else _SLIP


def _unmatched(shortlists: dict[StatedFigure, list[Shortlist]]) -> Iterator[tuple[Statement, float]]:
    matching = _matching(shortlists)
    for mention, own in shortlists.items():
        matches = own[-1].matches() if own else []
        equal = sum(each.chance for each in matches if mention.said.is_equal(each.candidate.statement))
        by_chance = chance_of_none(matches) * matching.coincidence(mention.said)
        yield mention.said, by_chance / (by_chance + equal)


def fit(examples: list[Lesson], epochs: int, width: int, fewest: int = _FEWEST) -> dict[str, object]:
    """Adam on the likelihood of each figure's value."""
    seen = Counter(name for each in examples for cues in each.cues for name, value in cues.items() if value)
    columns = {name: at for at, name in enumerate(sorted(name for name in seen if seen[name] >= fewest))}
    tables = []
    for each in examples:
        tables.append(table := np.zeros((len(each.cues), len(columns)), np.float32))
        for row, cues in zip(table, each.cues, strict=True):
            known = {columns[name]: value for name, value in cues.items() if name in columns}
            row[list(known)] = list(known.values())
    draw = np.random.default_rng(0)
    layers = [draw.normal(0, 0.1, size).astype(np.float32) for size in ((len(columns), width), width)]
    means, squares = ([np.zeros_like(each) for each in layers] for _ in range(2))
    batches = [
        batch
        for _ in range(epochs)
        for batch in np.array_split(draw.permutation(len(examples)), len(examples) // _BATCH)
    ]
    for number, batch in enumerate(batches, 1):
        rows = np.concatenate([tables[at] for at in batch])
        rows *= (draw.random(len(columns), np.float32) > _DROPPED) / np.float32(1 - _DROPPED)
        step = _STEP * (1 - number / len(batches))
        for layer, slope, mean, square in zip(
            layers, _slopes(layers, rows, [examples[at] for at in batch]), means, squares, strict=True
        ):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            layer -= step * (mean / (np.sqrt(square / (1 - 0.99**number)) + 1e-6) + _DECAY * layer)
    hidden, output = (each.astype(float).round(3).tolist() for each in layers)
    return {"cues": dict(zip(columns, hidden, strict=True)), "output": output}


def _slopes(layers: list[np.ndarray], rows: np.ndarray, batch: list[Lesson]) -> list[np.ndarray]:
    hidden, output = layers
    sizes = [len(each.cues) for each in batch]
    starts = np.cumsum([0, *sizes[:-1]])
    active = np.maximum(rows @ hidden, 0)
    odds = np.exp(np.minimum(active @ output, 30))
    fitting = odds * np.concatenate([each.fits for each in batch])
    of_all = odds / np.repeat(1 + np.add.reduceat(odds, starts), sizes)
    of_value = fitting / np.repeat(
        [each.coincidence for each in batch] + np.add.reduceat(fitting, starts), sizes
    )
    errors = ((of_all - of_value) * np.repeat([each.weight for each in batch], sizes) / len(batch)).astype(
        np.float32
    )
    return [rows.T @ (np.outer(errors, output) * (active > 0)), errors @ active]


def learn(texts: list[Writing]) -> None:
    """The context of a figure is its neighbours' matches, so a first network is fitted without it."""
    said = [mention.said for text in texts for mention in text.pools]
    held = {
        each.statement for text in texts for pools in text.pools.values() for pool in pools for each in pool
    }
    _keep(
        weights.learnt()
        | {"rarity": rarities({*said, *held}), "values": value_chances((each, 1) for each in said)}
    )
    ROLES.clear()  # they were weighed by the earlier rarities
    shortlists = [(_shortlists(text), text.weight) for text in texts]
    alone = [each for own, weight in shortlists for each in _examples(own, weight, with_context=False)]
    _keep(weights.learnt() | {RoleQuestion.MEANT: fit(alone, 8, _WIDE)})
    _keep(
        weights.learnt()
        | {"values": value_chances(each for own, _ in shortlists for each in _unmatched(own))}
    )
    examples = [
        each
        for with_context in (False, True)
        for own, weight in shortlists
        for each in _examples(own, weight, with_context=with_context)
    ]
    _keep(weights.learnt() | {RoleQuestion.MEANT: fit(examples, 15, _WIDE)})
    same = [each for own, _ in shortlists for each in _on_sameness(own)]
    _keep(weights.learnt() | {RoleQuestion.SAME: fit(same, 12, _NARROW)})


def _keep(learnt: dict[str, object]) -> None:
    """One entry to a line."""
    text = json.dumps(learnt, ensure_ascii=False, separators=(",", ":"))
    text = re.sub(r'(?<=[]}"]),(?=")', ",\n", text)
    Path(str(files("legal.data").joinpath(weights.FILE))).write_text(text + "\n", encoding="utf-8")
    weights.forget()


def _on_law(mention: StatedFigure, draft: Draft, marks: list[range] | None) -> Lesson | None:
    """A memo marks its statements of law. In a page, so does being the figure of some provision."""
    key, start = key_of(mention), mention.sentence.start
    if marks is not None:
        first, last = draft.original(start + mention.said.start, start + mention.said.end)
        is_law = any(each.start < last and first < each.stop for each in marks)
    elif (is_law := _law_labels().get(key)) is None and not (is_law := any(labels().get(key, {}).values())):
        return None
    return Lesson(
        [mention.cues_of_law], [float(is_law)], float(not is_law), 1 if marks is None else _OF_A_MEMO
    )


@cache
def _law_labels() -> dict[str, bool]:
    return {key: kind == "law" for key, kind in rows_of(DATA / "figure_voices.tsv")}


def main() -> None:
    gc.disable()  # millions of small objects, all kept to the end
    with open_mirror(store_parser(__doc__).parse_args().store) as mirror:
        texts = Texts(mirror, Wordings(mirror, today()), today())
        read = []
        for words, marks in (
            *((each, None) for each in pages(mirror, LEARNT_FROM)),
            *map(filled, memos(LEARNT_FROM)),
        ):
            draft, period, *_ = with_citations_judged(mirror, words, today())
            gatherer = Gatherer(mirror, texts, draft, Dating(draft, today(), period), today())
            read.append((draft, marks, gatherer, list(gatherer.mentions())))
        lessons = (_on_law(each, draft, marks) for draft, marks, _, mentions in read for each in mentions)
        _keep(
            weights.learnt() | {RoleQuestion.LAW: fit(list(filter(None, lessons)), 12, _NARROW, 2 * _FEWEST)}
        )
        learn(
            [
                Writing(
                    TextTerms.of(draft.text),
                    {each: _pools(gatherer, each) for each in mentions},
                    _OF_A_MEMO if marks else 1,
                )
                for draft, marks, gatherer, mentions in read
            ]
        )


def _pools(gatherer: Gatherer, mention: StatedFigure) -> list[list[FigureCandidate]]:
    return list(
        filter(
            None, (gatherer.candidates(mention, each, is_thorough=True) for each in gatherer.groups(mention))
        )
    )


if __name__ == "__main__":
    main()
