"""The amounts, rates, periods and dates that a text states as law, each with its verdict."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from datetime import date
from functools import cache

from legal.findings.statements import Bound, Statement, statements_in
from legal.findings.voices import Voice, looks_like_law, voice_of
from legal.history.transitional import Effect
from legal.history.triggers import TriggerKind
from legal.layout.spans import MarkedText, joined
from legal.text.dates import ONE_DAY, era_date
from legal.text.figures import fold_figures
from legal.text.periods import Period
from research.addresses import Found, FoundStatute, resolve
from research.errors import Refusal
from research.findings import declining_rules, doubts, figure_rules
from research.findings.comparisons import (
    SHARE_BY_NAME,
    SHARE_OF_A_COPY,
    Comparison,
    FigureMatch,
    FormerFigure,
)
from research.findings.dating import Dating
from research.findings.draft import Draft, Grounds, Tie
from research.findings.measures import measures_in
from research.findings.models import (
    UNCITED,
    Claim,
    ClaimKind,
    ClaimVerdict,
    Finding,
    FindingKind,
    ResolvedCitation,
    excerpt,
)
from research.findings.sentences import CitingSentence
from research.findings.start_dates import compare_start
from research.findings.texts import FigurePlace, TextChoice, Texts
from research.findings.wordings import position_of
from research.history.steps import act_name
from research.mirror import Mirror
from research.periods.changes import ProvisionChange

_MOST_EXPECTED = 8
_MOST_PROVISIONS = 5
_LONGEST_LABEL = 40
_CITATION_FOLLOWS = re.compile("(?:[（、:・]|及び)$")
_CITATION_LEADS = re.compile(
    "(?:[^、。§]{0,12}|（+[^（）]{0,60}）+)(?:[はが]|で[は、]|によ[りれる]|に基づ|において|上)"
)
_ONLY_A_CONDITION = re.compile("の[^、。]{1,10}が適用される[^、。]{0,20}場合")
_LISTED = re.compile("[§、・ ,]*(?:(?:及び|および|並びに|又は)[§、・ ]*)*")
_NO_CITATION = "根拠の条文が示されていません"
_NO_TEXT = "根拠の本文を収録していないか、条まで特定されていません"
_NO_COUNTERPART = "根拠の条文に、対応する数字が見当たりません"


class FigureJudge:
    def __init__(self, mirror: Mirror, texts: Texts, draft: Draft, dating: Dating, day: date) -> None:
        self._mirror, self._texts, self._draft, self._dating, self._day = mirror, texts, draft, dating, day
        self._resolved = cache(self._resolve)
        self._statements = {each.start: list(statements_in(each.prose)) for each in draft.sentences}
        self._stated: dict[object, list[Statement]] = {}
        for said in (each for statements in self._statements.values() for each in statements):
            self._stated.setdefault(said.key, []).append(said)

    def claims(self, sentence: CitingSentence) -> Iterator[Claim]:
        statements = self._statements[sentence.start]
        label, topic = self._surroundings(sentence) if statements else ("", "")
        grounds = list(self._draft.grounds_of(sentence)) if statements else []
        for order, said in enumerate(statements):
            before = label + said.before if len(said.before) < _LONGEST_LABEL else said.before
            neighbours = {each.key for each in statements[max(0, order - 4) : order + 5]}
            if claim := self._judge(
                sentence, replace(said, before=before, topic=topic + label), grounds, neighbours
            ):
                yield claim

    def _surroundings(self, sentence: CitingSentence) -> tuple[str, str]:
        """The words of its row and column, which a cell goes on from, and those of the headings above it."""
        draft = self._draft
        if not (context := draft.context_at(sentence.start)):
            return "", ""
        topic = f"{draft.words_of(context.heading, 60)}、{draft.words_of(draft.lead_in(context))[-60:]}、"
        if not (cell := context.cell):
            return "", topic
        start = draft.span_of(cell.place)[0]
        others = [
            each
            for each in draft.row_of(context)
            if each is not cell and not draft.citations_in(*draft.span_of(each.place))
        ]
        earlier = [draft.words_of(each, 80) for each in others if draft.span_of(each.place)[0] < start]
        later = [draft.words_of(each, 30) for each in others if draft.span_of(each.place)[0] > start]
        titles = [draft.words_of(each, 30) for each in context.column_titles if each is not cell]
        titles = [
            each for each in titles if not re.fullmatch("内容|概要|説明|摘要|備考|ポイント|数値|値", each)
        ]
        label = fold_figures(" ".join([*earlier[-3:], *titles]).replace("\n", " "))
        return label and f"{label}:", topic + "、".join(later[:3])

    def _judge(
        self,
        sentence: CitingSentence,
        said: Statement,
        grounds: list[Grounds],
        neighbours: Collection[object],
    ) -> Claim | None:
        """A client's own facts are no claims."""
        voice, choice = voice_of(said), self._dating.choice_for(sentence, said.start, said)
        end = said.end + len(said.bound_words) * (
            said.is_threshold and sentence.prose.startswith(said.bound_words, said.end)
        )
        kind = ClaimKind.DATE if said.is_date else ClaimKind.FIGURE
        claim = Claim("", sentence.start + said.start, sentence.start + end, kind, ClaimVerdict.NOT_COMPARED)
        left: Claim | None = None
        far: tuple[Claim, Comparison] | None = None
        for ground in grounds:
            tie, citations = ground
            own = citations
            if tie is Tie.SENTENCE:
                near = [each for each in sentence.citations_near(said.start) if not self._dangles(each)]
                citations = [self._draft.citations[each.order] for each in near]
                own = [self._draft.citations[each.order] for each in _given_for(sentence, said, near)]
                if near and all(_ONLY_A_CONDITION.match(sentence.prose, each.end) for each in near):
                    tie = Tie.PARAGRAPH
            citations = _finest(citations)
            comparison = Comparison(
                said, voice, tie, citations, own, choice, self._texts, neighbours, self._stated
            )
            is_a_start = tie <= Tie.PARAGRAPH and said.bound is Bound.FROM and not comparison.support
            if is_a_start and (started := compare_start(self._mirror, claim, said, own or citations)):
                return started
            judged = self._compare(claim, comparison)
            if judged.source:  # it has a verdict, or one was withheld
                if tie <= Tie.HEADING:
                    return judged
                far = judged, comparison
                break
            if not left or (left.reason in (_NO_TEXT, _NO_COUNTERPART) and judged.reason != _NO_TEXT):
                left = judged
            if comparison.is_close and judged.reason not in (_NO_TEXT, _NO_COUNTERPART):
                break
        is_uncited = (
            voice is not Voice.FACT
            and not self._draft.ruling_years
            and not (grounds and grounds[0].tie <= Tie.NEXT_SENTENCE)
        )
        if is_uncited and (placed := self._by_its_measure(claim, said, voice, choice, far and far[1])):
            return placed
        if far:
            return far[0]
        is_tied = bool(grounds and grounds[0].tie <= Tie.HEADING)
        if voice is Voice.RULE or (is_tied and looks_like_law(said)):
            return left or replace(claim, reason=_NO_CITATION)
        return None

    def _compare(self, claim: Claim, it: Comparison) -> Claim:
        if confirmed := next(filter(None, (rule(it) for rule in figure_rules.CONFIRMING)), None):
            if doubt := doubts.first_of(doubts.OF_CONFIRMING, it, confirmed.match):
                return replace(self._against(claim, confirmed.match), reason=doubt)
            if it.said.is_threshold and not confirmed.match.statement.is_threshold:
                claim = replace(claim, end=claim.start + len(it.said.written))
                steps = filter(None, (confirmed.steps, f"「{it.said.bound}」かどうかは照合していません"))
                confirmed = confirmed._replace(steps="。".join(steps))
            return replace(
                self._against(claim, confirmed.match), verdict=ClaimVerdict.CONFIRMED, reason=confirmed.steps
            )
        first = next(
            (each for each in (*it.own, *it.citations) if each.held and self._texts.of(each.held, it.choice)),
            None,
        )
        if not first or not first.held:
            return replace(claim, reason=_NO_TEXT)
        claim = replace(claim, cite=first.held.cite if it.tie <= Tie.HEADING else "", period=it.choice.period)
        bound, part, value = (
            figure_rules.other_bound(it),
            figure_rules.other_part(it),
            figure_rules.other_value(it),
        )
        if not (bound or part or value or it.support or it.is_close):
            return replace(claim, reason=_NO_COUNTERPART)
        if reason := next(filter(None, (rule(it) for rule in declining_rules.DECLINING)), ""):
            return replace(claim, reason=reason)
        if match := bound or part or value:
            if doubt := doubts.first_of(doubts.OF_CONTRADICTING, it, match):
                return replace(self._against(claim, match), reason=doubt)
            finding = self._boundary if bound else self._wrong_part if part else self._wrong_value
            claim = replace(self._against(claim, match), verdict=ClaimVerdict.CONTRADICTED)
            return replace(claim, finding=finding(claim, it, match))
        return replace(claim, reason=_NO_COUNTERPART)

    def _against(self, claim: Claim, match: FigureMatch) -> Claim:
        cite, period = self._texts.cite_of(match.figure), match.figure.text.period
        return replace(
            claim, cite=cite, source=_passage(match, 60).text, citation=match.citation, period=period
        )

    def _written(self, claim: Claim) -> str:
        return self._draft.text[claim.start : claim.end]

    def _boundary(self, claim: Claim, it: Comparison, match: FigureMatch) -> Finding:
        held = match.statement
        assert held.bound and it.said.bound
        bound = held.bound if held.is_ceiling == it.said.is_ceiling else held.bound.opposite
        right = f"{self._draft.text[claim.start : claim.start + len(it.said.written)]}{bound}"
        expected = held.written + held.bound_words
        message = f"「{self._written(claim)}」は、{claim.cite}では「{expected}」です。"
        message += f"ちょうど{held.label}の場合の結論が変わります"
        return Finding(
            FindingKind.BOUNDARY, message, claim.start, claim.end, expected, _passage(match), right
        )

    def _wrong_part(self, claim: Claim, it: Comparison, match: FigureMatch) -> Finding:
        citation, figure = match.citation, match.figure
        assert citation.held
        right = self._texts.cite_of(figure, depth=position_of(citation.held))
        message = f"「{self._written(claim)}」を定めているのは、{citation.held.cite}ではなく{right}です"
        return Finding(
            FindingKind.WRONG_PART, message, citation.start, citation.end, right, _passage(match), right
        )

    def _wrong_value(self, claim: Claim, it: Comparison, match: FigureMatch) -> Finding:
        text, former = match.figure.text, it.former
        successor = former and former.other
        rivals = [
            each for each in it.cited if not it.equals(each) and each.statement.unit is match.statement.unit
        ]
        if successor:
            heirs = (
                each
                for each in (match, *(it.cited if it.is_close else it.in_articles))
                if not it.equals(each)
            )
            match = max(
                heirs,
                key=lambda each: successor.likeness(each.statement) + successor.is_equal(each.statement),
            )
        distinct: dict[object, FigureMatch] = {}
        for each in (match, *rivals):
            distinct.setdefault(each.statement.key, each)
        # Where the words fit several figures alike, none of them is named as the right one.
        alike = [each for each in distinct.values() if each.likeness >= 0.85 * match.likeness]
        alike = [each for each in alike if each.statement.is_threshold == it.said.is_threshold] or alike
        match = match if successor else alike[0]
        shown = [match] if successor else alike[:_MOST_EXPECTED]
        right = match.statement.label if len(shown) == 1 and not text.is_known_to_differ else ""
        when = f"{text.period.label}に適用される" if text.period else ""
        said = self._draft.text[claim.start : claim.start + len(it.said.written)]
        values = "、".join(each.statement.label for each in shown)
        values += "です" if len(shown) == 1 else "のいずれかです"
        message = f"「{said}」は、{when}{self._texts.cite_of(match.figure)}では{values}"
        if text.basis:
            message += f"（{text.basis}による読替え）"
        until = ""
        if former:
            until = _right_until(former.change) if former.is_old else ""
            message += f"。{_history(former, until)}"
        elif it.is_close and (beside := it.equal_in(it.in_articles, FigurePlace.BESIDE, FigurePlace.LINKED)):
            message += f"。「{said}」は{self._texts.cite_of(beside.figure)}にあります"
        if text.doubt:
            message += f"。なお、{text.doubt}"
        return Finding(
            FindingKind.DATE if it.said.is_date else FindingKind.FIGURE,
            message,
            claim.start,
            claim.start + len(it.said.written),
            "、".join(each.statement.written for each in shown),
            joined(map(_passage, shown[:3]), "\n"),
            right,
            until,
        )

    def _dangles(self, citation: ResolvedCitation) -> bool:
        """A 同項 with nothing before it, as in an excerpt, is no other source."""
        return not (citation.order or self._draft.citations[0].held) and self._draft.text.startswith(
            "同", self._draft.citations[0].start
        )

    def _by_its_measure(
        self, claim: Claim, said: Statement, voice: Voice, choice: TextChoice, far: Comparison | None
    ) -> Claim | None:
        """By the provisions of the measure that it names, unless a citation from afar fits it as well.

        With no citation, only a figure that the measure has since lost is surely wrong.
        """
        fitted = far and (far.support or far.rival)
        if far and fitted and far.share_of(fitted) >= SHARE_OF_A_COPY:
            return None
        named = measures_in(f"{said.before}{said.written}{said.after}")
        for topic in dict.fromkeys([*named, *(() if far else measures_in(said.topic)[:1])]):
            founds = filter(None, map(self._resolved, (*topic.provisions, *topic.clauses)[:_MOST_PROVISIONS]))
            citations = [ResolvedCitation(claim.start, claim.end, each, order=UNCITED) for each in founds]
            it = Comparison(
                said, voice, Tie.DOCUMENT, citations, citations, choice, self._texts, (), self._stated
            )
            close = replace(it, tie=Tie.HEADING)
            may_be_former = topic in named and not (far or choice.is_former)
            if may_be_former and (former := self._as_a_former_figure(claim, close)):
                return former
            if (
                not it.equal_in(it.cited, FigurePlace.CITED)
                or not (support := it.support)
                or close.is_displaced
            ):
                continue
            if it.share_of(support) < SHARE_BY_NAME or (fitted and support.likeness < 1.15 * fitted.likeness):
                continue
            if (judged := self._compare(claim, it)).verdict is ClaimVerdict.CONFIRMED:
                steps = (f"制度の名前（{topic.name}）から条文を特定しました", judged.reason)
                return replace(judged, reason="。".join(filter(None, steps)))
        return None

    def _as_a_former_figure(self, claim: Claim, of_the_measure: Comparison) -> Claim | None:
        """In any one of its provisions, unless the figure still fits another."""
        for citation in of_the_measure.citations:
            it = replace(of_the_measure, citations=[citation], own=[citation])
            if it.cited_rival and it.is_sure_without_a_citation and it.former and it.former.is_old:
                finding = (judged := self._compare(claim, it)).finding
                if finding and finding.was_right_until and (it.support or not of_the_measure.support):
                    return judged
        return None

    def _resolve(self, cite: str) -> Found | None:
        try:
            return resolve(self._mirror, cite, self._day)
        except Refusal:  # the store need not hold that law
            return None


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


def _passage(match: FigureMatch, context: int = 120) -> MarkedText:
    held = match.statement
    return excerpt(match.figure.passage.text, [(held.start, held.end)], context)


def _right_until(change: ProvisionChange) -> str:
    """The last 年分, or the last day, before the amendment applies."""
    rules = (each.rule for each in change.rules if each.rule.effect is Effect.APPLIES)
    triggers = {
        (each.trigger.kind, each.trigger.first) for each in rules if each.trigger and each.trigger.first
    }
    if years := [first.year for kind, first in triggers if kind is TriggerKind.CALENDAR_YEAR]:
        return Period.calendar_year(min(years) - 1).label
    firsts = {first for _, first in triggers}
    return ((firsts.pop() if len(firsts) == 1 else change.day) - ONE_DAY).isoformat()


def _history(former: FormerFigure, until: str) -> str:
    change = former.change
    applies = change.label or f"{era_date(change.day)}施行"
    if not former.is_old:
        return f"これは{act_name(change.after)}による改正後（{applies}）の数字です"
    last = until if until.endswith("分") else era_date(date.fromisoformat(until))
    return f"{last}までの数字で、{act_name(change.after)}により改正されました（{applies}）"
