"""What the held documents say of a judgment that we do not hold. All of it is second-hand."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher

from legal.address import UNDATED, JudgmentAddress, WrittenDate
from legal.citations.reporters import OFFICIAL_SERIES
from legal.guidance.cases import Court
from legal.guidance.documents import SectionKind
from legal.text.messages import worded
from research.errors import Candidate, Problem, Refusal
from store.citations.judgments import (
    JudgmentMention,
    cited_days,
    mentions_numbered,
    mentions_of_day,
    mentions_reported_at,
)
from store.reader import Reader

SECOND_HAND = (
    "この判決の原文は収録していません。出典と抜粋は、これを引用している判決・裁決などの記載による孫引きです。"
    "原典で確認してください"
)
_SLIP = 5  # a place in a reporter that is cited this many times less often than another is taken for a slip
_LEAST_FOR_ANOTHER, _ALIKE = 3, 0.7  # unless so many give it; a slip is copied by the court above
_MOST_OF_A_YEAR = 10
_LONGEST_JUDGMENT = 30  # pages; a writer may cite a page inside it
_LEAST_WITNESSES = 2
_BY_AUTHORITY = (SectionKind.REASONS, None)  # the court's own words, then a 裁決's or the 国税庁's


@dataclass
class CitedJudgment:
    address: JudgmentAddress  # with the place in a reporter that most documents give
    mentions: list[JudgmentMention]
    places: list[JudgmentAddress] = field(default_factory=list)  # one for each reporter that it is cited from

    @property
    def cite(self) -> str:
        return self.address.cite

    @property
    def cited_by_count(self) -> int:
        return _documents(self.mentions)

    @property
    def candidate(self) -> Candidate:
        return Candidate(self.cite, f"{self.cited_by_count} 件の文書が引用")

    @property
    def reporter(self) -> str:
        """民集41巻3号779頁, or empty if no document says where it is reported."""
        return replace(self.address, court=None, decided=UNDATED).label if _place(self.address) else ""

    @property
    def agreeing(self) -> int:
        """How many documents give that place."""
        return _documents(each for each in self.mentions if _place(each.address) == _place(self.address))

    @property
    def best_mentions(self) -> list[JudgmentMention]:
        """One in each document. First those that leave no doubt which judgment is meant, in a court's reasons."""

        def order(mention: JudgmentMention) -> tuple[bool, int, int]:
            kind = mention.section_kind
            authority = _BY_AUTHORITY.index(kind) if kind in _BY_AUTHORITY else len(_BY_AUTHORITY)
            return _place(mention.address) != _place(self.address), authority, -mention.cited_on.toordinal()

        first: dict[int, JudgmentMention] = {}
        for mention in sorted(self.mentions, key=order):
            first.setdefault(mention.document, mention)
        return list(first.values())


class OnlyCited(Refusal):
    """The judgment is not held, but documents that cite it are. `read` answers with those."""

    def __init__(self, judgment: CitedJudgment) -> None:
        message = worded(
            "{}の原文は{store} にありません。収録している {} 件の文書がこれを引用しています",
            judgment.cite,
            judgment.cited_by_count,
        )
        super().__init__(Problem.NOT_HELD, message)
        self.judgment = judgment


def second_hand(reader: Reader, address: JudgmentAddress) -> Refusal | None:
    """In place of a plain refusal, if any document cites it."""
    if address.decided.year and not address.decided.day:
        judgments = _of_the_year(reader, address)
        message = "年だけでは 1 つに決まりません。その年の判決のうち、よく引用されているものを挙げます"
    elif len(judgments := cited_judgments(reader, address)) == 1:
        return OnlyCited(judgments[0])
    else:
        message = f"原文は収録していません。同じ日の判決として {len(judgments)} 通りが引用されており、1 つに決まりません"
    candidates = [each.candidate for each in judgments]
    return Refusal(Problem.AMBIGUOUS, message, candidates=candidates) if judgments else None


def _of_the_year(reader: Reader, address: JudgmentAddress) -> list[CitedJudgment]:
    days = cited_days(reader, address.decided.year)
    judgments = [each for day in days for each in cited_judgments(reader, replace(address, decided=day))]
    return sorted(judgments, key=lambda each: -each.cited_by_count)[:_MOST_OF_A_YEAR]


def cited_judgments(reader: Reader, address: JudgmentAddress) -> list[CitedJudgment]:
    """Those that it may mean, the most cited first."""
    decided = address.decided if address.decided.day else _agreed_day(_mentions_at(reader, address))
    if not decided:
        return []
    fitting = [
        each for each in judgments_of_day(reader, address.court, decided) if _agree(each.address, address)
    ]
    if place := _place(address):
        if exact := [each for each in fitting if place in map(_place, each.places)]:
            return exact
        fitting = [each for each in fitting if _is_inside(address, each) or _may_share(each, address)]
    return _credible(fitting)


def judgments_of_day(reader: Reader, court: Court | None, decided: WrittenDate) -> list[CitedJudgment]:
    """A court gives many judgments on one day. They are told apart by their benches and their reporters."""
    by_place: defaultdict[object, list[JudgmentMention]] = defaultdict(list)
    for mention in mentions_of_day(reader, decided):
        cited = mention.address
        if cited.court and (not court or cited.court.whole == court.whole):
            by_place[_place(cited) or (cited.court, cited.is_order)].append(mention)
    judgments: list[CitedJudgment] = []
    for mentions in sorted(by_place.values(), key=_precedence):
        agreed = _agreed(mentions)
        same = [
            each for each in _credible(judgments) if _agree(each.address, agreed) and _may_share(each, agreed)
        ]
        if not same:
            judgments.append(CitedJudgment(agreed, mentions, [agreed]))
        elif len(same) == 1:  # one that fits several is counted for none
            same[0].mentions += mentions
            same[0].places.append(agreed)
    return sorted(judgments, key=lambda each: -each.cited_by_count)


def dated_otherwise(reader: Reader, address: JudgmentAddress) -> CitedJudgment | None:
    """The judgment at its place in a reporter, if two or more documents agree on another date for that."""
    if not (address.decided.year and address.decided.day):
        return None
    mentions = _mentions_at(reader, address)
    agreed = _agreed_day(mentions)
    witnesses = [each for each in mentions if each.address.decided == agreed]
    like_it = [each for each in mentions if each.address.decided[:3] == address.decided[:3]]
    if _documents(witnesses) < _LEAST_WITNESSES or _documents(witnesses) <= _documents(like_it):
        return None
    return CitedJudgment(_agreed(witnesses), witnesses)


def _mentions_at(reader: Reader, address: JudgmentAddress) -> list[JudgmentMention]:
    if address.serial:
        return mentions_numbered(reader, address.serial)
    mentions = (
        mentions_reported_at(reader, address.reported) if address.reported and address.reported.page else []
    )
    # The 大審院's 民集 has volumes of the same numbers as the 最高裁's.
    court = address.court
    return [each for each in mentions if not court or (each.address.court or court).whole == court.whole]


def _agreed_day(mentions: list[JudgmentMention]) -> WrittenDate | None:
    days = Counter(
        decided for _, decided in dict.fromkeys((each.document, each.address.decided) for each in mentions)
    )
    return days.most_common(1)[0][0] if days else None


def _agreed(mentions: list[JudgmentMention]) -> JudgmentAddress:
    """What most of them write. Those that name the bench say which it was."""
    addresses = [each.address for each in mentions]
    courts = Counter(each.court for each in addresses if each.court and each.court.branch)
    commonest = Counter(addresses).most_common(1)[0][0]
    return replace(commonest, court=courts.most_common(1)[0][0]) if courts else commonest


def _precedence(mentions: list[JudgmentMention]) -> tuple[bool, bool, bool, int]:
    """The more exactly they name a judgment, the earlier they are placed."""
    address = mentions[0].address
    has_bench = bool(address.court and address.court.branch)
    is_placed = bool(_place(address))
    return not _is_official(address), not is_placed, not (is_placed or has_bench), -_documents(mentions)


def _place(address: JudgmentAddress) -> tuple[str, int, int] | None:
    if address.serial:
        return "順号", 0, address.serial
    reported = address.reported
    return (reported.series, reported.volume, reported.page) if reported and reported.page else None


def _is_official(address: JudgmentAddress) -> bool:
    return bool((place := _place(address)) and place[0] in OFFICIAL_SERIES)


def _agree(one: JudgmentAddress, other: JudgmentAddress) -> bool:
    is_same_form = one.is_order == other.is_order or None in (one.is_order, other.is_order)
    return is_same_form and (not one.court or not other.court or one.court.fits(other.court))


def _may_share(judgment: CitedJudgment, address: JudgmentAddress) -> bool:
    """Whether the address can be another report of it. No series prints a judgment twice."""
    if not (place := _place(address)):
        return True
    series = {known[0] for known in map(_place, judgment.places) if known}
    return place[0] not in series and not (_is_official(address) and _is_official(judgment.address))


def _is_inside(address: JudgmentAddress, judgment: CitedJudgment) -> bool:
    cited, begun = _place(address), _place(judgment.address)
    if address.serial or not cited or not begun:
        return False
    return cited[:2] == begun[:2] and 0 <= cited[2] - begun[2] < _LONGEST_JUDGMENT


def _credible(judgments: list[CitedJudgment]) -> list[CitedJudgment]:
    """Without those that are likelier to be slips in citing the commonest."""
    if not judgments:
        return []
    leader = max(judgments, key=lambda each: each.cited_by_count)
    return [
        each
        for each in judgments
        if each.cited_by_count * _SLIP > leader.cited_by_count
        or (each.agreeing >= _LEAST_FOR_ANOTHER and _is_elsewhere(each.address, leader.address))
    ]


def _is_elsewhere(one: JudgmentAddress, other: JudgmentAddress) -> bool:
    """Their pages differ by more than a mistyped digit."""
    place, known = _place(one), _place(other)
    return bool(place and known and SequenceMatcher(a=str(place[2]), b=str(known[2])).ratio() < _ALIKE)


def _documents(mentions: Iterable[JudgmentMention]) -> int:
    return len({each.document for each in mentions})
