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
from research.errors import Problem, Refusal
from research.laws import open_text
from research.mirror import Mirror
from research.provenance import Provenance, provenance_of
from research.statutes.selection import article_number, select_supplement, supplement_label
from store.editions import Edition

WHOLE_MAIN = "MainProvision"
_STEP = f"(?:{'|'.join(DIVISION_UNITS)})[0-9]+(?:[_:][0-9]+)*"
_PATH = re.compile(f"{WHOLE_MAIN}|{_STEP}(?:/{_STEP})*", re.IGNORECASE)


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
        chain = _at_path(edition, wanted) if isinstance(wanted, str) else _numbered(edition, wanted)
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
    return LawRange(provenance_of(mirror, edition), path, division.tag, titles, members)


def _at_path(edition: Edition, written: str) -> Chain:
    path = fold_name(written).strip("/")
    if not _PATH.fullmatch(path):
        hint = f"get_toc の path（例: Part3/Chapter2）か、本則の全体を表す {WHOLE_MAIN} を渡してください"
        raise Refusal(Problem.INVALID, "path の形式が不正です", hint=hint, argument="path")
    for chain in [(), *chains_under(edition.outline.main)]:
        if (path_of(chain) or WHOLE_MAIN).lower() == path.lower():
            return chain
    raise UnclearRange(edition, path, [])


def _numbered(edition: Edition, written: dict[str, str]) -> Chain:
    numbers = {}
    for tag, text in written.items():
        if not (num := numbering.parse_branched(text, DIVISION_UNITS[tag])):
            hint = f"3、三、第三{DIVISION_UNITS[tag]}、2の2 のいずれかの形式で指定してください"
            raise Refusal(Problem.INVALID, f"番号として読めません: {text}", hint=hint, argument=tag.lower())
        numbers[tag] = num
    found = chains_numbered(edition.outline.main, numbers)
    if len(found) != 1:
        label = "".join(numbering.label(num, DIVISION_UNITS[tag]) for tag, num in numbers.items())
        raise UnclearRange(edition, label, found)
    return found[0]
