"""The provisions of a 編, 章, 節, 款 or 目, or of one 附則."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import partial

from legal import numbering
from legal.divisions import Chain, chains_numbered, chains_under, path_of, titles_opening_at
from legal.law_tree import DIVISION_UNITS, Element, ProvisionKind
from legal.text.folding import fold_name
from legal.text.patterns import compiled
from research.errors import Problem, Refusal
from research.history.differences import CitedPart
from research.history.gap_cautions import cautioned
from research.history.steps import BetweenTexts, step_across
from research.laws import open_text
from research.mirror import Mirror
from research.provenance import Provenance, provenance_of
from research.statutes.selection import (
    article_number,
    refuse_if_added_in_gap,
    select_supplement,
    supplement_label,
)
from store.editions import Edition

WHOLE_MAIN = "MainProvision"
_STEP = f"(?:{'|'.join(DIVISION_UNITS)})[0-9]+(?:[_:][0-9]+)*"
_PATH = compiled(f"{WHOLE_MAIN}|{_STEP}(?:/{_STEP})*", re.IGNORECASE)


class UnclearRange(Refusal):
    """None fits, or several do."""

    def __init__(self, edition: Edition, label: str, found: list[Chain]) -> None:
        self.chains = found
        if found:
            super().__init__(
                Problem.AMBIGUOUS, f"{label}に当たる範囲が {len(found)} 件あり、1 つに決まりません"
            )
        else:
            super().__init__(Problem.NO_SUCH_DIVISION, f"範囲が見つかりません: {label} in {edition.title}")


@dataclass(frozen=True)
class RangeMember:
    article: str  # empty for what is no 条
    caption: str
    opens: list[str]  # the titles of the subdivisions that begin with it
    element: Callable[[], Element]  # a range can be a whole law, of which little is shown


@dataclass(frozen=True)
class LawRange:
    edition: Edition
    provenance: Provenance
    path: str | None  # None for a 附則
    tag: str
    titles: list[str]
    members: list[RangeMember]

    def start_at(self, article: str) -> int:
        num = article_number(article)
        for at, member in enumerate(self.members):
            if member.article and numbering.covers(member.article, num):
                return at
        if self.path and not self.edition.find(num):
            refuse_if_added_in_gap(self.edition, num, 0)
        first = next((member.article for member in self.members if member.article), None)
        hint = f"この範囲は{numbering.label(first)}から始まります" if first else "この範囲に条はありません"
        raise Refusal(Problem.NO_SUCH_PROVISION, f"{numbering.label(num)}はこの範囲にありません", hint=hint)


def law_range(mirror: Mirror, law_name: str, at: date | None, wanted: int | str | dict[str, str]) -> LawRange:
    """`wanted` is the order of a 附則, a path, or numbers by tag, of which the upper may be left out."""
    edition = open_text(mirror, law_name, at)
    if isinstance(wanted, int):
        division = select_supplement(edition, wanted)
        path, titles = None, [supplement_label(wanted, division)]
    else:
        chain = _select_division(edition, wanted)
        division = chain[-1] if chain else edition.outline.main
        path, titles = path_of(chain) or WHOLE_MAIN, [each.title or "本則" for each in chain] or ["本則"]
    members = [
        RangeMember(
            article=each.num if each.kind is ProvisionKind.ARTICLE else "",
            caption=each.caption,
            opens=list(titles_opening_at(division, each.position)),
            element=partial(edition.element, each),
        )
        for each in edition.contents[division.start : division.end]
    ]
    return LawRange(
        edition,
        cautioned(provenance_of(mirror, edition), CitedPart(edition)),
        path,
        division.tag,
        titles,
        members,
    )


def _select_division(edition: Edition, wanted: str | dict[str, str]) -> Chain:
    label, found = _divisions(edition, wanted)
    if len(found) == 1:
        return found[0]
    if not found and (step := step_across(edition)) and _divisions(step.after, wanted)[1]:
        raise BetweenTexts(step, label)
    raise UnclearRange(edition, label, found)


def _divisions(edition: Edition, wanted: str | dict[str, str]) -> tuple[str, list[Chain]]:
    """A label for what is wanted, and all that fit it."""
    main = edition.outline.main
    if isinstance(wanted, dict):
        numbers = {tag: _division_number(tag, text) for tag, text in wanted.items()}
        label = "".join(numbering.label(num, DIVISION_UNITS[tag]) for tag, num in numbers.items())
        return label, chains_numbered(main, numbers)
    path = fold_name(wanted).strip("/")
    if not _PATH.fullmatch(path):
        hint = f"目次にある形（例: Part3/Chapter2）か、本則の全体を表す {WHOLE_MAIN} で指定してください"
        raise Refusal(Problem.INVALID, "範囲の形式が不正です", hint=hint, argument="path")
    chains: list[Chain] = [(), *chains_under(main)]
    return path, [each for each in chains if (path_of(each) or WHOLE_MAIN).lower() == path.lower()][:1]


def _division_number(tag: str, written: str) -> str:
    if num := numbering.parse_branched(written, DIVISION_UNITS[tag]):
        return num
    hint = f"3、三、第三{DIVISION_UNITS[tag]}、2の2 のいずれかの形式で指定してください"
    raise Refusal(Problem.INVALID, f"番号として読めません: {written}", hint=hint, argument=tag.lower())
