"""Which law the words before a citation name. A near match is never taken."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache
from operator import itemgetter
from typing import NamedTuple

from legal.address import LawRef, Supplement
from legal.citations import patterns
from legal.citations.models import Library, Why
from legal.law_names import act_title
from legal.text.folding import common_length
from legal.text.patterns import compiled

_LONGEST_TITLE = 160
_LONGEST_SHORT_NAME = 16
_LONGEST_NUMBER_ASIDE = 70  # （昭和四十年法律第三十四号）, with any marks between it and the next aside
_BARRIER = compiled(r"(?s).*[。「」\n|*\[【]")
_RUN = compiled(f"{patterns.NAME_CHARACTER}{{0,60}}")
_WORD_STARTS = compiled(r"(?<![一-鿿々ァ-ヺー])[^、・ ）]|(?<=[一-鿿])[ぁ-ゖァ-ヺA-Z]|(?<=[ァ-ヺー])[一-鿿]")
# Words that run straight into a name without being part of it.
_LEAD_IN = compiled(
    ".*?(?:当該|その他|以下|規定中|場合|上記|前記|下記|現行|根拠(?:条文|法令)?|参照|参考|条文|[0-9]+)|[他中]"
)
_FORMER = compiled("(?:改正|廃止)前の?[ 「]?$|旧[ 「]?$")
_AMENDING = compiled("改正[一-鿿]{0,8}(?:法|令|規則|規)$|改正する(?:等の)?(?:法律|[政省府]令|規則)$")
_ERA_YEAR = compiled("(?:[昭平令][和成]?|[SHR])[0-9元]{1,2}年?度?[.]?$")
KIND_OF_LAW = compiled("(?:法律|[政省府]令|規則|命令)(?:施行令|施行規則)?")
_LONG_NAME = compiled(
    r"(?:[一-鿿ァ-ヺー・]+(?:の|に関する|に係る|及び|を|する|による|に伴う|のための|に対する)){1,12}$"
)
_DEFINITION = compiled(r"「([^「」]{1,40})」と(?:いう|いい|略|称|呼)")
_DEFINED_AS = compiled(r"「([^「」]{1,40})」とは、?([^。、]{2,120}?)(?:（([^（）]{1,60})）)?をいう")
_NAME_BEFORE_BRACKET = compiled(r"(?:（(?P<number>[^（）]{1,60})）)?[ 」*]*（(?P<inside>[^（）]{0,200})$")


class Name(NamedTuple):
    start: int
    written: str
    laws: tuple[LawRef, ...] = ()
    why: Why | None = None  # set unless it names exactly one law, as that law now stands
    before: tuple[Supplement, ...] = ()  # the amendments that it means the text before
    amendment: Supplement | None = None  # what it names, if that is a law that amended `laws`

    def standing_for(self, meaning: "Name") -> "Name":
        return meaning.written_as(self.start, self.written)

    def written_as(self, start: int, written: str) -> "Name":
        return Name(start, written, self.laws, self.why, self.before, self.amendment)


def of_laws(start: int, written: str, laws: tuple[LawRef, ...], unknown: Why = Why.UNKNOWN_LAW) -> Name:
    return Name(start, written, laws, None if len(laws) == 1 else Why.AMBIGUOUS_LAW if laws else unknown)


def run_before(text: str, end: int, floor: int = 0) -> str:
    """The unbroken word that ends here."""
    match = _RUN.match(text[max(floor, end - 60) : end][::-1])
    return match[0][::-1] if match else ""


def long_name_start(text: str, start: int, floor: int) -> int:
    """Where a title begins whose last word starts here."""
    long = _LONG_NAME.search(text, max(floor, start - 60), start)
    return long.start() if long else start


@cache
def _word_ending(endings: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile(f"(?:{'|'.join(endings)})(?![一-鿿])")


def is_former(text: str, name_start: int) -> bool:
    return bool(_FORMER.search(text, max(0, name_start - 6), name_start))


@dataclass
class Namer:
    """Finds the law that a name means in a statute, which uses no abbreviation that it has not defined."""

    library: Library
    # 法, 令, and what the law defines elsewhere
    short_names: Callable[[str], Name | None] = lambda name: None
    defined: dict[str, Name] = field(default_factory=dict)  # by the text itself, so far
    _longest_term: int = _LONGEST_SHORT_NAME
    _not_in_family = Why.UNKNOWN_LAW

    def name_at(self, text: str, end: int, law_num: str | None = None, floor: int = 0) -> Name:
        """The name that ends at `end`. It starts no earlier than `floor`, where the citation before it ended."""
        run = run_before(text, end, floor)
        name = self._known(text, end, run, floor) or self._unknown(text, end, run, floor)
        if law_num and (laws := self.library.numbered(law_num)) is not None:
            laws = tuple(law for law in laws if law in name.laws) or laws
            titled = next((law.title for law in laws if text.endswith(law.title, 0, end)), name.written)
            unknown = Why.NOT_A_STATUTE if name.why is Why.NOT_A_STATUTE else Why.UNKNOWN_LAW
            if not laws and name.why is Why.AMENDING_LAW:
                name = name._replace(amendment=Supplement(law_num=law_num))
            elif name.why is not Why.FORMER_TEXT:
                name = of_laws(end - len(titled), titled, laws, unknown)
        if is_former(text, name.start):
            return name._replace(why=Why.FORMER_TEXT)
        return name

    def look_up(self, written: str) -> Name | None:
        if meaning := self.defined.get(written):
            return meaning
        laws = self.library.titled(written)
        return of_laws(0, written, laws) if laws else None

    def in_family(self, name: Name, law: LawRef, suffix: str) -> Name:
        """`name` as the Act of `law` (no suffix), or as that Act's 施行令 or 施行規則."""
        return of_laws(
            name.start, name.written, self.library.titled(act_title(law.title) + suffix), self._not_in_family
        )

    def _known(self, text: str, end: int, run: str, floor: int) -> Name | None:
        if not self._may_end_a_title(run):
            meaning = self.look_up(run) or self.short_names(run)
            return meaning and meaning.written_as(end - len(run), run)
        starts = [end - len(run)]
        if len(run) > 1 and (lead_in := _LEAD_IN.match(run[:-1])):
            starts.append(starts[0] + lead_in.end())
        may_be_long = text.endswith(("する", "める", "の"), 0, end - len(run))
        # A long title can hold a citation: …法第二条の物質を定める政令.
        window = max(0 if may_be_long else floor, end - self._reach(text, end))
        if window <= starts[0]:
            barrier = _BARRIER.match(text, window, end)
            window = barrier.end() if barrier else window
            starts[:0] = map(re.Match.start, _WORD_STARTS.finditer(text, window, starts[0] + 1))
        for start in starts:
            if meaning := self.look_up(text[start:end]):
                return meaning.written_as(start, text[start:end])
        if may_be_long and run != "規則" and KIND_OF_LAW.fullmatch(run):
            return None
        for start in starts[-4:]:
            if meaning := self.short_names(text[start:end]):
                return meaning.written_as(start, text[start:end])
        return None

    def _reach(self, text: str, end: int) -> int:
        return max(self.library.reach(text[max(0, end - _LONGEST_TITLE) : end]), self._longest_term)

    def define(self, term: str, meaning: Name) -> None:
        self.defined[term] = meaning
        self._longest_term = max(self._longest_term, len(term))

    def _may_end_a_title(self, run: str) -> bool:
        return run not in ("法", "令")

    def _unknown(self, text: str, end: int, run: str, floor: int) -> Name:
        start = end - len(run)
        if KIND_OF_LAW.fullmatch(run):
            start = long_name_start(text, start, floor)
        written = text[start:end]
        if written.startswith("旧"):
            return Name(start, written, why=Why.FORMER_TEXT)
        if _AMENDING.search(written):
            year = _ERA_YEAR.search(text[max(floor, start - 8) : start].rstrip(" "))
            return Name(start - len(year[0]) if year else start, written, why=Why.AMENDING_LAW)
        if not written.endswith(("法", "法律", "令", "規則", "規")) or written.endswith("就業規則"):
            return Name(start, written, why=Why.NOT_A_STATUTE)
        return Name(start, written, why=Why.UNKNOWN_LAW)

    def last_mention(self, text: str, start: int, end: int, endings: tuple[str, ...]) -> Name | None:
        """The last law named between two citations, with no 条 after it."""
        start = max(start, end - 1500)
        ends = [match.end() for match in _word_ending(endings).finditer(text, start, end)]
        for position in reversed(ends[-12:]):
            run = run_before(text, position, start)
            name = self._known(text, position, run, start) if len(run) > 1 else None
            if name or (
                (len(run) > 2 or text.endswith("する法律", 0, position))
                and not run.endswith(("法令", "政令", "省令", "府令", "方法", "命令", "手法", "違法", "適法"))
            ):
                return self.name_at(text, position, floor=start)
        return None


def definitions_in(text: str, namer: Namer) -> list[tuple[int, str, Name, bool]]:
    """Where the text gives a law a short name: position, the name, its meaning, and whether it outlasts its 条."""
    found, endings = [], patterns.INSTRUMENT_ENDINGS
    for match in _DEFINITION.finditer(text):
        if not match[1].endswith(endings):
            continue
        earliest = max(0, match.start() - 270, text.rfind("（", 0, match.start()) - _LONGEST_NUMBER_ASIDE)
        opening = _NAME_BEFORE_BRACKET.search(text, earliest, match.start())
        if opening and text.endswith(endings, 0, opening.start()):
            number = patterns.LAW_NUMBER.match(f"{opening['number'] or opening['inside']}）")
            meaning = namer.name_at(text, opening.start(), number[0] if number else None)
            is_local = re.search("以下この[条項号]において$", opening["inside"])
            found.append((match.end(), match[1], meaning, not is_local))
    for match in _DEFINED_AS.finditer(text) if "」とは" in text else ():
        if match[1].endswith(endings) and match[2].endswith(endings):
            number = patterns.LAW_NUMBER.match(f"{match[3]}）")
            found.append(
                (
                    match.end(),
                    match[1],
                    namer.name_at(text, match.end(2), number[0] if number else None),
                    True,
                )
            )
    return sorted(found, key=itemgetter(0))


class NameSuffixes:
    """Bounds how long a name at the end of some words can be, so that longer candidates are not looked up."""

    def __init__(self, names: Iterable[str]) -> None:
        self._backwards = sorted(name[::-1] for name in names)

    def longest_in(self, words: str) -> int:
        """How many of the last characters are also the last of some name."""
        backwards = words[::-1]
        at = bisect_left(self._backwards, backwards)
        neighbours = self._backwards[max(0, at - 1) : at + 1]
        return max((common_length(backwards, each) for each in neighbours), default=0)
