"""The figures of the law that a figure in a text may be restating, gathered from its citations outward."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import cache, cached_property
from typing import NamedTuple

from legal.findings.roles import cues_of_law
from legal.findings.statements import Statement, statements_in
from legal.findings.values import DateUnit
from legal.findings.voices import Voice, signs_of, voice_of
from legal.findings.weights import Cues, RoleQuestion, odds_of
from legal.text.figures import Unit, fold_figures
from legal.text.patterns import DATE_NUMBER, compiled
from research.addresses import Found, FoundStatute, resolve
from research.errors import Refusal
from research.findings.dating import Dating
from research.findings.draft import Draft, Grounds, Tie
from research.findings.measures import measures_in
from research.findings.models import UNCITED, ResolvedCitation
from research.findings.provision_figures import FigurePlace, ProvisionFigure, figures_of
from research.findings.sentences import CitingSentence
from research.findings.texts import TextChoice, Texts
from research.mirror import Mirror

_MOST_OF_A_MEASURE = 5  # provisions
_MOST_WITH_ORDERS = 12  # citations
_MOST_READ = 8  # provisions for one figure, besides those that it cites closely
_MAY_BE_LAW = 0.15  # odds, below which a figure is compared only with what is cited for it
_LONGEST_LABEL = 40
_PRECEDING = 200  # characters
_CITATION_FOLLOWS = compiled("(?:[（、:・]|及び)$")
_CITATION_LEADS = compiled(
    "(?:[^、。§]{0,12}|（+[^（）]{0,60}）+)(?:[はが]|で[は、]|によ[りれる]|に基づ|において|上)"
)
_ONLY_A_CONDITION = compiled("の[^、。]{1,10}が適用される[^、。]{0,20}場合")
_DEFINES_A_TERM = compiled("(?:（[^（）]{0,40}）|《[^《》]{0,40}》)?に規定する")
_ROW_NUMBER = compiled(f".*別表第.(?:の|第)({DATE_NUMBER}).*")
_LISTED = compiled("[§、・ ,]*(?:(?:及び|および|並びに|又は)[§、・ ]*)*")
_EMPTY_TITLE = compiled("内容|概要|説明|摘要|備考|ポイント|数値|値")


@dataclass(eq=False)
class CitationGroup:
    """Citations that a figure is compared with together."""

    ties: dict[Tie, list[ResolvedCitation]]
    own: list[ResolvedCitation]  # those that are offered as this very figure's ground

    @property
    def tie(self) -> Tie:
        return min(self.ties)

    @property
    def citations(self) -> list[ResolvedCitation]:
        return [each for citations in self.ties.values() for each in citations]


@dataclass(eq=False)
class StatedFigure:
    """A figure or a date in the text under review."""

    said: Statement
    sentence: CitingSentence
    voice: Voice
    choice: TextChoice
    row: int | None  # where the last cell of its row starts, if it is in a table
    grounds: list[Grounds]

    @property
    def is_in_a_table(self) -> bool:
        return self.row is not None

    def stands_with(self, other: "StatedFigure") -> bool:
        """In one sentence, or one row."""
        return other.sentence is self.sentence or (self.is_in_a_table and other.row == self.row)

    @property
    def looks_like_law(self) -> bool:
        """Enough to be listed with no verdict. A date is a claim as a last day, not where it only frames a case."""
        if self.voice is Voice.RULE:
            return self.odds_of_law >= 1
        return self.said.unit is not DateUnit.DATE and self.odds_of_law >= (
            8 if self.voice is Voice.FACT else 2
        )

    @property
    def cues_of_law(self) -> Cues:
        tie = self.grounds[0].tie.name if self.grounds else "none"
        return cues_of_law(self.said) | {f"tie {tie}": 1, "in a table": self.is_in_a_table}

    @cached_property
    def odds_of_law(self) -> float:
        """That it states law, against its being a fact of somebody's case."""
        if any(each.is_certain for each in signs_of(self.said)):
            return _MAY_BE_LAW
        return odds_of(RoleQuestion.LAW, [self.cues_of_law])[0]


@dataclass(frozen=True, eq=False)
class FigureCandidate:
    figure: ProvisionFigure
    citation: ResolvedCitation
    tie: Tie
    is_own: bool

    @property
    def statement(self) -> Statement:
        return self.figure.statement


class _Lead(NamedTuple):
    """A provision that a citation leads to: the cited one, or a supplier of it."""

    found: Found
    standing: FigurePlace | None  # of a supplier
    citation: ResolvedCitation
    tie: Tie


class Gatherer:
    def __init__(self, mirror: Mirror, texts: Texts, draft: Draft, dating: Dating, day: date) -> None:
        self._mirror, self._texts, self._draft, self._dating, self._day = mirror, texts, draft, dating, day
        self._resolved = cache(self._resolve)
        self._read: dict[Hashable, list[ProvisionFigure]] = {}

    def mentions(self) -> Iterator[StatedFigure]:
        for sentence in self._draft.sentences:
            if not (statements := list(statements_in(sentence.prose))):
                continue
            label, topic, rest = self._surroundings(sentence)
            grounds = list(self._draft.grounds_of(sentence))
            if grounds and (rows := [each for each in grounds[0].citations if each.table]):
                topic += _ROW_NUMBER.sub(r"第\1号文書", self._draft.text[rows[0].start : rows[0].end])
            context = self._draft.context_at(sentence.start)
            row = self._draft.span_of(context.row[-1].place)[0] if context and context.row else None
            preceding = self._draft.text[max(0, sentence.start - _PRECEDING) : sentence.start]
            for said in statements:
                before = label + said.before if len(said.before) < _LONGEST_LABEL else said.before
                following = rest if len(said.after) < _LONGEST_LABEL else ""
                said = replace(
                    said, before=before, topic=topic + label, preceding=preceding, following=following
                )
                choice = self._dating.choice_for(sentence, said.start, said)
                yield StatedFigure(said, sentence, voice_of(said), choice, row, grounds)

    def candidates(
        self, mention: StatedFigure, group: CitationGroup, *, is_thorough: bool = False
    ) -> list[FigureCandidate]:
        """Those of its unit. One that several citations reach counts under the closest."""
        said = mention.said
        cited = [
            _Lead(each.held, None, each, tie)
            for tie, citations in group.ties.items()
            for each in citations
            if each.held
        ]
        leads, others = (cited, []) if group.tie <= Tie.HEADING else ([], cited)
        close = (each for lead in leads for each in self._figures(lead, said.unit, mention.choice))
        is_there = any(each.standing is FigurePlace.CITED and said.is_equal(each.statement) for each in close)
        is_a_fact = leads and mention.odds_of_law < _MAY_BE_LAW
        if (is_thorough or not is_there) and not is_a_fact:  # the suppliers take long to read
            others = others + [each for lead in cited[:_MOST_WITH_ORDERS] for each in self._suppliers(lead)]

        def promise(lead: _Lead) -> float:
            return max((said.overlap(each.statement) for each in self._figures(lead, said.unit)), default=-1)

        distinct = {(each.found.cite, each.standing): each for each in reversed(others)}
        promising = sorted(((promise(each), each) for each in distinct.values()), key=lambda each: -each[0])
        found: dict[Statement, FigureCandidate] = {}
        for lead in (*leads, *(lead for overlap, lead in promising[:_MOST_READ] if overlap >= 0)):
            is_own = lead.citation in group.own
            for figure in self._figures(lead, said.unit, mention.choice):
                candidate = FigureCandidate(figure, lead.citation, lead.tie, is_own)
                found[figure.statement] = min(
                    found.get(figure.statement, candidate), candidate, key=_remoteness
                )
        return list(found.values())

    def _suppliers(self, lead: _Lead) -> Iterator[_Lead]:
        for found, is_an_order in self._texts.suppliers(lead.found) if lead.tie <= Tie.DOCUMENT else ():
            yield lead._replace(
                found=found, standing=FigurePlace.ORDER if is_an_order else FigurePlace.OVERRIDING
            )

    def _figures(
        self, lead: _Lead, unit: Unit | DateUnit, choice: TextChoice | None = None
    ) -> list[ProvisionFigure]:
        """Of the chosen texts, or for a first look of the one at hand."""
        key = id(lead.found), lead.standing, unit, choice
        if key not in self._read:
            texts = (
                self._texts.of(lead.found, choice)
                if choice
                else filter(None, [self._texts.as_found(lead.found)])
            )
            self._read[key] = [
                replace(each, standing=lead.standing) if lead.standing else each
                for text in texts
                for each in figures_of(text, unit, only_cited=bool(lead.standing))
            ]
        return self._read[key]

    def _surroundings(self, sentence: CitingSentence) -> tuple[str, str, str]:
        """The words of its row and column that a cell goes on from, the headings above it, and the rest of its row."""
        draft = self._draft
        if not (context := draft.context_at(sentence.start)):
            return "", "", ""
        topic = f"{draft.words_of(context.heading, 60)}、{draft.words_of(draft.lead_in(context))[-60:]}、"
        if not (cell := context.cell):
            return "", topic, ""
        start = draft.span_of(cell.place)[0]
        others = [
            each
            for each in draft.row_of(context)
            if each is not cell and not draft.citations_in(*draft.span_of(each.place))
        ]
        earlier = [draft.words_of(each, 80) for each in others if draft.span_of(each.place)[0] < start]
        later = [draft.words_of(each, 30) for each in others if draft.span_of(each.place)[0] > start]
        titles = [draft.words_of(each, 30) for each in context.column_titles if each is not cell]
        titles = [each for each in titles if not _EMPTY_TITLE.fullmatch(each)]
        label = fold_figures(" ".join([*earlier[-3:], *titles]).replace("\n", " "))
        return label and f"{label}:", topic + "、".join(later[:3]), fold_figures(" ".join(["", *later[:3]]))

    def groups(self, mention: StatedFigure) -> Iterator[CitationGroup]:
        """Each close ground by itself, since a number in another citation excuses nothing. Then all the rest as one."""
        said, sentence = mention.said, mention.sentence
        distant: dict[Tie, list[ResolvedCitation]] = {}
        for tie, citations in mention.grounds:
            own = [each for each in citations if not sentence.start <= each.start < sentence.end]
            if tie is Tie.SENTENCE:
                near = [each for each in sentence.citations_near(said.start) if not self._dangles(each)]
                citations = [self._draft.citations[each.order] for each in near]
                own = [self._draft.citations[each.order] for each in _given_for(sentence, said, near)]
                if near and all(_ONLY_A_CONDITION.match(sentence.prose, each.end) for each in near):
                    tie = Tie.PARAGRAPH
            if tie <= Tie.HEADING:
                yield CitationGroup({tie: _finest(citations)}, own)
            else:
                distant.setdefault(tie, []).extend(citations)
        if mention.odds_of_law >= _MAY_BE_LAW and not self._draft.ruling_years:
            distant[Tie.ELSEWHERE] = self._draft.citations_around(sentence.start)
            distant[Tie.MEASURE] = self._of_its_measures(mention)
        if any(distant.values()):
            yield CitationGroup({tie: citations for tie, citations in distant.items() if citations}, [])

    def _of_its_measures(self, mention: StatedFigure) -> list[ResolvedCitation]:
        """The provisions of each measure that its sentence or its heading names, with that name as their caption."""
        said, start = mention.said, mention.sentence.start
        return [
            ResolvedCitation(start + said.start, start + said.end, found, topic.name, order=UNCITED)
            for topic in dict.fromkeys([*measures_in(said.sentence), *measures_in(said.topic)[:1]])
            for cite in (*topic.provisions, *topic.clauses)[:_MOST_OF_A_MEASURE]
            if (found := self._resolved(cite))
        ]

    def _dangles(self, citation: ResolvedCitation) -> bool:
        """A 同項 with nothing before it, as in an excerpt, is no other source."""
        first = self._draft.citations[0]
        return not (citation.order or first.held) and self._draft.text.startswith("同", first.start)

    def _resolve(self, cite: str) -> Found | None:
        try:
            return resolve(self._mirror, cite, self._day)
        except Refusal:  # the store need not hold that law
            return None


def _remoteness(candidate: FigureCandidate) -> tuple[object, ...]:
    standing = candidate.figure.standing
    is_uncited = candidate.tie > Tie.DOCUMENT
    return is_uncited, standing is FigurePlace.BESIDE, standing.value, candidate.tie, not candidate.is_own


def _given_for(
    sentence: CitingSentence, said: Statement, near: list[ResolvedCitation]
) -> list[ResolvedCitation]:
    """The citations that are offered as the figure's ground, and not just mentioned in its sentence."""
    given: list[ResolvedCitation] = []
    last = said.end
    for citation in sorted((each for each in near if each.start >= said.end), key=lambda each: each.start):
        between = sentence.prose[last : min(citation.start, last + 400)]
        if given and not _LISTED.fullmatch(between):
            break
        if not given and _DEFINES_A_TERM.match(sentence.prose, citation.end) and "（" not in between:
            continue
        if given or "、" not in between or _CITATION_FOLLOWS.search(sentence.before(citation.start, 3)):
            given.append(citation)
            last = citation.end
    for citation in (each for each in near if each.start < said.start):
        is_closed_off = sentence.after(citation.end, 1) == "）"
        is_near = said.start - citation.end < 15 and not (given and is_closed_off)
        if is_near or (not is_closed_off and _CITATION_LEADS.match(sentence.prose, citation.end)):
            given += sentence.citations_listed_with(citation)
        elif len(near) == 1 and "、" not in sentence.before(citation.start):  # 交際費（§）：…
            given.append(citation)
    return given


def _finest(citations: list[ResolvedCitation]) -> list[ResolvedCitation]:
    """Beside 措法69の4②, 措法69の4 only names the measure."""
    pinpointed = {
        each.held.provision.id
        for each in citations
        if isinstance(each.held, FoundStatute) and each.held.provision and any(each.held.position)
    }
    return [
        each
        for each in citations
        if not isinstance(held := each.held, FoundStatute)
        or any(held.position)
        or not held.provision
        or held.provision.id not in pinpointed
    ]
