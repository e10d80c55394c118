"""A topic on one page. Only its name and its cites are written down; the rest is worked out from the store."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date

from legal import numbering
from legal.address import ClauseAddress
from legal.guidance.clause_numbers import Scheme, is_clause_number
from legal.guidance.tsutatsu import Tsutatsu, mirrored
from legal.history.moved_figures import stated_figures
from legal.search.folding import fold
from legal.search.query import share_in
from legal.sources import CITING_KINDS, DocType
from legal.text.figures import Unit
from legal.text.messages import worded
from legal.text.patterns import compiled
from legal.text.periods import Period, When
from legal.topics import Topic, topic_named, topics
from research.addresses import Found, FoundClause, FoundDocument, FoundStatute, resolve
from research.errors import Problem, Refusal
from research.history.figures import FigureHistory, figure_history
from research.history.texts import wording
from research.laws import NoCatalogue, UnknownLaw
from research.mirror import Mirror, today
from research.periods.governing import text_for
from research.periods.models import GoverningText
from research.provenance import Notice, NoticeKind, by_weight, freshness
from research.reading.contents import Entry, division_name
from research.reading.notices import cautions, notices_on
from research.reading.read import origin_of, title_of
from research.tracing.edition_cache import EditionCache
from research.tracing.guidance import CitingGuidance, GuidanceCitation, described_guidance, named_guidance
from research.tracing.incoming import CitingProvision
from research.tracing.trace import Incoming, incoming_of
from store.citations.incoming import CitingPassage
from store.clauses import listed_clauses, proves_absence
from store.search.guidance import passages_with_any

MODEL_WRITTEN = (
    "トピックの名前と、主な条文・通達・タックスアンサーの選び方は、言語モデルが書いたもので、専門家の確認は受けていません。"
    "それ以外は、収録している本文から機械的に集めています"
)
_SHOWN = 5  # of each kind, unless the topic itself names more
_MATCHES_READ = 150  # of each kind
_BROAD = 100  # a provision that more guidance cites, decisions aside, is about many things besides the topic
_ENOUGH = 0.6  # of a name's pairs of characters in a title, or of the best match's BM25
_PARTICLE = compiled("[のとや ]")
_HEADLINE_UNITS = (Unit.YEN, Unit.RATE)
_LAST_DAYS = (NoticeKind.EXPIRED, NoticeKind.EXPIRING, NoticeKind.SUSPENDED)
_Passage = tuple[int, int | None]  # the keys of a document and of its clause


@dataclass(frozen=True)
class TopicFigure:
    cite: str
    text: str  # as the provision states it for the day or period
    role: str
    history: FigureHistory | None  # None if no held text states another


@dataclass(frozen=True)
class TopicProvision:
    cite: str
    title: str
    url: str
    applies: str  # the 附則's rule that brought this wording, if it was read for a period
    is_certain: bool  # that its words, as printed, are those for the period
    figures: list[TopicFigure]
    notices: list[Notice]  # other than its last days and coming changes
    last_days: list[Notice]
    coming: list[Notice]

    @property
    def doubt(self) -> str:
        """Why its figures may not be those that apply."""
        if not self.is_certain:
            return "この期間に適用される値とは限りません。上の、この条文についての注意を確かめてください"
        if any(each.changes_figure or each.rewrites for each in self.notices):
            return "特例や経過措置により、別の値になることがあります。上の、この条文についての注意を確かめてください"
        return ""


@dataclass(frozen=True)
class TopicGuidance:
    doc_type: DocType
    leading: list[CitingGuidance]
    total: int  # all that the topic names, or that cites what it names
    counts: dict[str, int]  # by the cite of the provision or clause under which they are all listed


@dataclass(frozen=True)
class TopicReading:
    topic: Topic
    day: date
    period: Period | None
    provisions: list[TopicProvision]
    orders: list[CitingProvision]
    divisions: list[Entry]  # the parts of 通達 that are given to its provisions, or hold its clauses
    guidance: list[TopicGuidance]
    absent: list[str]  # why a cite of the topic has no text for the day or period
    unread: list[str]  # why a provision, which may well have one, could not be read
    limits: list[str]  # what else could not be looked at


def topic_instead(cite: str, refusal: Refusal) -> Topic:
    """The topic that a refused cite names, or the refusal again. A real law wins, even if we lack its text."""
    names_nothing = refusal.problem in (Problem.NO_SUCH_LAW, Problem.INVALID) or isinstance(
        refusal, NoCatalogue
    )
    if names_nothing and (topic := topic_named(cite)):
        return topic
    raise refusal


def read_topic(mirror: Mirror, topic: Topic, when: When) -> TopicReading:
    period = when if isinstance(when, Period) else None
    day = min(when.last, today()) if isinstance(when, Period) else when
    texts: list[GoverningText] = []
    named: list[Found] = []
    absent: list[str] = []
    unread: list[str] = []
    limits = list(filter(None, [freshness(mirror).warning]))
    for cite in (
        *topic.provisions,
        *topic.clauses,
        *(f"タックスアンサーNo.{each}" for each in topic.answers),
    ):
        try:
            if cite in topic.provisions:
                texts.append(text_for(mirror, cite, when))
            else:
                named.append(resolve(mirror, cite, day))
        except Refusal as refusal:
            reason = worded("{}：{}", cite, refusal.message)
            if cite not in topic.provisions:
                limits.append(reason)
            elif isinstance(refusal, UnknownLaw):  # the name is ours, so it is the store that lacks it
                unread.append(worded("{}：この法令は{store} に無く、確認できません", cite))
            else:
                (unread if refusal.problem is Problem.NOT_HELD else absent).append(reason)
    # For a period, each provision may be read in the text of another day.
    editions = {each: EditionCache(mirror, each) for each in (day, *(text.day for text in texts))}
    gathered = _Gathered(editions[day], topic)
    gathered.divisions = list(dict.fromkeys(_divisions(mirror, [*(text.found for text in texts), *named])))
    for text in texts:
        gathered.add(editions[text.day], text.found, is_chief=text is texts[0])
    for found in named:
        gathered.add_named(found)
    return TopicReading(
        topic,
        day,
        period,
        [_provision(mirror, text, editions[text.day], period) for text in texts],
        gathered.orders_besides({text.found.cite for text in texts}),
        [_division_entry(mirror, each) for each in gathered.divisions],
        list(gathered.guidance()),
        absent,
        unread,
        list(dict.fromkeys([*limits, *_partly_held(mirror, texts), *gathered.limits])),
    )


def _divisions(mirror: Mirror, texts: list[Found]) -> Iterator[ClauseAddress]:
    """所基通26-1 is about 所法26 by its number, and need not cite it."""
    for found in texts:
        if isinstance(found, FoundClause) and found.address.tsutatsu.scheme is Scheme.CHAPTER:
            yield ClauseAddress(found.address.tsutatsu, found.address.number.rpartition("-")[0])
        elif isinstance(found, FoundStatute) and not found.address.item:
            yield from (
                each
                for each in _numbered_after(found)
                if listed_clauses(mirror.store, each.tsutatsu, each.number)
            )


def _numbered_after(found: Found) -> Iterator[ClauseAddress]:
    """Where the 通達 on a 条 would be, whether or not there is any."""
    if not isinstance(found, FoundStatute) or not found.address.article or found.suppl_index:
        return
    number = numbering.as_argument(found.address.article)
    for each in mirrored():
        is_by_article = each.scheme in (Scheme.ARTICLE, Scheme.PER_ARTICLE) and _is_general(each)
        is_on_law = each.base_laws[:1] == (found.edition.law.title,) and not each.abolished
        if is_by_article and is_on_law and each.may_hold(number):
            yield ClauseAddress(each, number)


def _partly_held(mirror: Mirror, texts: list[GoverningText]) -> Iterator[str]:
    for place in (each for text in texts for each in _numbered_after(text.found)):
        if not proves_absence(mirror.store, place.tsutatsu, place.number):
            yield f"{place.tsutatsu.abbr}には取得できていないページがあり、ここに挙げたほかにも該当する通達があるかもしれません"


def _is_general(tsutatsu: Tsutatsu) -> bool:
    """A 基本通達 or a part of 措通. The numbers of a 通達 on one subject are its own."""
    return bool(tsutatsu.part_of) or (tsutatsu.contents or "").startswith("kihon/")


def _division_entry(mirror: Mirror, division: ClauseAddress) -> Entry:
    count = len(listed_clauses(mirror.store, division.tsutatsu, division.number))
    return Entry(division.cite, f"{division_name(mirror, division)}（{count} 項目）")


def _provision(
    mirror: Mirror, text: GoverningText, editions: EditionCache, period: Period | None
) -> TopicProvision:
    found, governs = text.found, text.governs
    told = [*notices_on(mirror, found, text.day, editions, period=period), *cautions(mirror, found, text.day)]
    notices = by_weight(dict.fromkeys([*text.notices, *told]))
    return TopicProvision(
        found.cite,
        title_of(found),
        origin_of(found).url,
        governs.applies if governs else "",
        (not governs or governs.certain) and not text.reworded_by,
        _figures(mirror, found),
        [each for each in notices if each.kind not in (*_LAST_DAYS, NoticeKind.PENDING)],
        [each for each in notices if each.kind in _LAST_DAYS],
        [each for each in notices if each.kind is NoticeKind.PENDING],
    )


def _figures(mirror: Mirror, found: Found) -> list[TopicFigure]:
    """Every amount and rate, and any other figure that has changed, in the text's order."""
    if not isinstance(found, FoundStatute) or not found.provision or found.address.appendix:
        return []
    histories = {(each.cite, each.role): each for each in figure_history(mirror, found)}
    figures: dict[tuple[str, str], TopicFigure] = {}
    for placed in stated_figures(wording(mirror.store, found.provision)):
        if not found.position.holds(placed.position):
            continue
        cite = found.address.at(placed.position).cite
        history = histories.get((cite, placed.role))
        if history and all(each.value != placed.value for each in history.values):
            history = None
        if history or placed.unit in _HEADLINE_UNITS:
            figure, earlier = (
                TopicFigure(cite, placed.text, placed.role, history),
                figures.get((cite, placed.text)),
            )
            if not earlier or (history and not earlier.history):
                figures[cite, placed.text] = figure
    return list(figures.values())


@dataclass
class _Candidate:
    editions: EditionCache
    hit: GuidanceCitation
    weight: float = 0.0  # grows with each of the topic's texts that it cites
    is_close: bool = False  # it cites a text that is about little but the topic


@dataclass
class _Gathered:
    """What cites any of a topic's texts."""

    editions: EditionCache
    topic: Topic
    divisions: list[ClauseAddress] = field(default_factory=list)
    limits: list[str] = field(default_factory=list)
    _orders: list[CitingProvision] = field(default_factory=list)
    _named: dict[_Passage, CitingGuidance] = field(default_factory=dict)
    _candidates: dict[_Passage, _Candidate] = field(default_factory=dict)
    _counts: defaultdict[DocType, dict[str, int]] = field(default_factory=lambda: defaultdict(dict))

    def add(self, editions: EditionCache, found: Found, *, is_chief: bool) -> None:
        if isinstance(found, FoundStatute) and not found.provision:
            return
        incoming = incoming_of(editions, found)
        self.limits += incoming.coverage
        orders = [incoming.order(editions, each) for each in incoming.orders if is_chief or incoming.answers]
        # Citations are kept down to the 項, so an order that only cites it may be for another 号.
        is_item = isinstance(found, FoundStatute) and found.address.item
        self._orders += [each for each in orders if each.answers or (is_chief and not is_item)]
        is_narrow = is_chief and not self._is_broad(found, incoming)
        for hit in incoming.guidance:
            passage, counts = hit.passage, self._counts[hit.passage.doc_type]
            counts[found.cite] = counts.get(found.cite, 0) + 1
            candidate = self._candidates.setdefault(
                (passage.document, passage.clause), _Candidate(editions, hit)
            )
            if self._is_in_a_division(passage):
                candidate.weight += 1
                candidate.is_close |= is_narrow
            is_direct = hit.via is None
            candidate.weight += (1 if is_chief else 0.5) * (1 if is_direct else 0.5)
            candidate.is_close |= is_narrow and is_direct and not hit.may_mean_another

    def _is_in_a_division(self, passage: CitingPassage) -> bool:
        return any(
            passage.tsutatsu == each.tsutatsu.key
            and (passage.number or "").startswith((f"{each.number}-", f"{each.number}("))
            for each in self.divisions
        )

    def add_named(self, found: Found) -> None:
        if isinstance(found, FoundDocument):
            self._named[found.document.id, None] = named_guidance(self.editions, found.document.id, None)
        elif isinstance(found, FoundClause) and found.clauses:
            held = found.clauses[0]
            self._named[held.document, held.id] = named_guidance(self.editions, held.document, held.id)
            self.add(self.editions, found, is_chief=True)

    def orders_besides(self, cites: set[str]) -> list[CitingProvision]:
        first: dict[str, CitingProvision] = {}
        for order in self._orders:
            first.setdefault(order.cite, order)
        return [order for cite, order in first.items() if cite not in cites]

    def guidance(self) -> Iterator[TopicGuidance]:
        for kind in CITING_KINDS:
            named = {key: each for key, each in self._named.items() if each.document.doc_type is kind}
            others = {
                key: each
                for key, each in self._candidates.items()
                if each.hit.passage.doc_type is kind and key not in named
            }
            best = self._best(kind, others)[: max(0, _SHOWN - len(named))] if others else []
            leading = [*named.values(), *(described_guidance(each.editions, each.hit) for each in best)]
            if named or others:
                yield TopicGuidance(kind, leading, len(named) + len(others), self._counts[kind])

    def _best(self, kind: DocType, candidates: dict[_Passage, _Candidate]) -> list[_Candidate]:
        """Citing a broad provision is not enough: such a text must also speak of the topic."""
        names = [" ".join(fold(name).split()) for name in (self.topic.name, *self.topic.names)]
        parts = [part for part in _PARTICLE.split(names[0]) if len(part) > 2 and not part.endswith("税")]
        matches = passages_with_any(self.editions.store, [*names, *parts], [kind], _MATCHES_READ)
        fits: dict[_Passage, float] = {}
        for match in matches:
            in_title = max(share_in(name, fold(match.title)) for name in (*names, *parts))
            # A judgment's title names only the tax, so its words must do.
            in_text = match.relevance / (matches[0].relevance or 1)
            if (in_text if kind.source.is_searched_apart else in_title) >= _ENOUGH:
                fits.setdefault((match.document, match.clause), in_text + in_title)
        kept = [
            key
            for key, each in candidates.items()
            if _is_worth_leading(each.hit) and (each.is_close or key in fits)
        ]
        kept.sort(key=lambda key: -(min(candidates[key].weight, 3) + fits.get(key, 0)))
        return [candidates[key] for key in kept]

    def _is_broad(self, found: Found, incoming: Incoming) -> bool:
        """Whether it is about much besides the topic, as 相法9 and 法法22 are."""
        if not isinstance(found, FoundStatute):
            return False
        sharing = sum(self.topic.provisions[0] in each.provisions[:1] for each in topics())
        citing = sum(not each.passage.doc_type.source.decides_cases for each in incoming.guidance)
        return citing > _BROAD or bool(found.address.item) or sharing > 1


def _is_worth_leading(hit: GuidanceCitation) -> bool:
    """A 通達's 附則 and other text under no number cite many provisions and explain none."""
    number = hit.passage.number
    return hit.is_in_force and (number is None or is_clause_number(number))
