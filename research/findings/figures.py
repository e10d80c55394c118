"""The amounts, rates, periods and dates that a text states as law, each with its verdict."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from functools import lru_cache

from legal.findings.statements import Bound
from legal.findings.values import label_of
from legal.history.transitional import Effect
from legal.history.triggers import TriggerKind
from legal.layout.spans import MarkedText, joined
from legal.text.dates import ONE_DAY, era_date
from legal.text.periods import Period
from research.findings import declining_rules, doubts, figure_rules
from research.findings.candidates import CitationGroup, Gatherer, StatedFigure
from research.findings.comparisons import Comparison
from research.findings.dating import Dating
from research.findings.draft import Draft, Tie
from research.findings.former_figures import FormerFigure
from research.findings.matching import Matching
from research.findings.models import Claim, ClaimKind, ClaimVerdict, Finding, FindingKind, excerpt
from research.findings.provision_figures import FigurePlace
from research.findings.quick_tables import QuickDeduction, quick_deduction
from research.findings.sentences import CitingSentence
from research.findings.shortlists import FigureMatch, Shortlist, TextTerms, shortlist_of
from research.findings.start_dates import compare_start
from research.findings.texts import Texts
from research.findings.wordings import position_of
from research.history.steps import act_name
from research.mirror import Mirror
from research.periods.changes import ProvisionChange

_AT_A_TIME = 300  # figures
_MOST_EXPECTED = 8
_NO_CITATION = "根拠の条文が示されていません"
_NO_TEXT = "根拠の本文を収録していないか、条まで特定されていません"
_NO_COUNTERPART = "根拠の条文に、対応する数字が見当たりません"
_WORTH_SHOWING = 0.25  # the chance of a figure that the reader may want to see


class FigureJudge:
    def __init__(self, mirror: Mirror, texts: Texts, draft: Draft, dating: Dating, day: date) -> None:
        self._mirror, self._texts, self._draft = mirror, texts, draft
        self._terms = TextTerms.of(draft.text)
        self._gatherer = Gatherer(mirror, texts, draft, dating, day)
        self._mentions = list(self._gatherer.mentions())
        self._orders: dict[int, list[int]] = {}
        for order, mention in enumerate(self._mentions):
            self._orders.setdefault(mention.sentence.start, []).append(order)
        self._shortlists: dict[tuple[StatedFigure, int], Shortlist | None] = {}
        self._matching = lru_cache(1)(self._match)

    def claims(self, sentence: CitingSentence) -> Iterator[Claim]:
        for order in self._orders.get(sentence.start, ()):
            if claim := self._judge(self._mentions[order], self._matching(order // _AT_A_TIME)):
                yield claim

    def _match(self, stretch: int) -> Matching:
        """A long text is matched a stretch at a time, since the cues of every figure would fill the memory."""
        self._shortlists.clear()
        mentions = self._mentions[stretch * _AT_A_TIME : (stretch + 1) * _AT_A_TIME]
        closest = {
            each: next(filter(None, (own for _, own in self._shortlists_of(each))), None) for each in mentions
        }
        return Matching(mentions, {mention: shortlist for mention, shortlist in closest.items() if shortlist})

    def _shortlists_of(self, mention: StatedFigure) -> Iterator[tuple[CitationGroup, Shortlist | None]]:
        for order, group in enumerate(self._gatherer.groups(mention)):
            if (mention, order) not in self._shortlists:
                candidates = self._gatherer.candidates(mention, group)
                self._shortlists[mention, order] = (
                    shortlist_of(mention, candidates, self._terms) if candidates else None
                )
            yield group, self._shortlists[mention, order]

    def _judge(self, mention: StatedFigure, matching: Matching) -> Claim | None:
        """A client's own facts are no claims."""
        said, sentence = mention.said, mention.sentence
        end = said.end + len(said.bound_words) * (
            said.is_threshold and sentence.prose.startswith(said.bound_words, said.end)
        )
        kind = ClaimKind.DATE if said.is_date else ClaimKind.FIGURE
        claim = Claim("", sentence.start + said.start, sentence.start + end, kind, ClaimVerdict.NOT_COMPARED)
        left: Claim | None = None
        for group, shortlist in self._shortlists_of(mention):
            matches = matching.matches(shortlist) if shortlist else []
            has_equal_left_out = bool(shortlist and shortlist.has_equal_left_out)
            it = Comparison(
                mention, group, matches, matching.coincidence(said), has_equal_left_out, self._texts
            )
            if said.bound is Bound.FROM and not it.support:
                citations = group.own or group.ties.get(min(group.tie, Tie.PARAGRAPH), [])
                if started := compare_start(self._mirror, claim, said, citations):
                    return started
            quick = quick_deduction(it)
            judged = self._by_quick_table(claim, it, quick) if quick else self._compare(claim, it)
            if judged.verdict is not ClaimVerdict.NOT_COMPARED:
                return judged
            if judged.source:
                # It has a passage that it may be about. If that differs, its own citation says more.
                left = left if left and left.cite and not it.equal else judged
                break
            if not left or (
                left.reason in (_NO_TEXT, _NO_COUNTERPART) and judged.reason not in (_NO_TEXT, _NO_CITATION)
            ):
                left = judged
            if it.is_close and judged.reason not in (_NO_TEXT, _NO_COUNTERPART):
                break
        return (left or replace(claim, reason=_NO_CITATION)) if mention.looks_like_law else None

    def _compare(self, claim: Claim, it: Comparison) -> Claim:
        if confirmed := next(filter(None, (rule(it) for rule in figure_rules.CONFIRMING)), None):
            if doubt := doubts.first_of(doubts.OF_CONFIRMING, it, confirmed.match):
                return replace(self._against(claim, confirmed.match), reason=doubt)
            steps = [
                _how_it_was_found(confirmed.match),
                confirmed.steps,
                self._where_else(it, confirmed.match),
            ]
            if it.said.is_threshold and not confirmed.match.statement.is_threshold:
                claim = replace(claim, end=claim.start + len(it.said.written))
                steps.append(f"「{it.said.bound}」かどうかは照合していません")
            claim = self._against(claim, confirmed.match)
            return replace(claim, verdict=ClaimVerdict.CONFIRMED, reason="。".join(filter(None, steps)))
        bound, part, value = (
            figure_rules.other_bound(it),
            figure_rules.other_part(it),
            figure_rules.other_value(it),
        )
        if not (bound or part or value or it.support) and it.group.tie > Tie.DOCUMENT:
            return replace(claim, reason=_NO_CITATION)
        held = (each.held for each in (*it.own, *it.group.citations) if each.held)
        if not (first := next((each for each in held if self._texts.of(each, it.choice)), None)):
            return replace(claim, reason=_NO_TEXT)
        claim = replace(claim, cite="" if it.is_distant else first.cite, period=it.choice.period)
        is_unsure = bool(it.in_reach and it.in_reach[0].chance >= _WORTH_SHOWING)
        if not (bound or part or value or it.support or it.is_close or is_unsure):
            return replace(claim, reason=_NO_COUNTERPART)
        if reason := next(filter(None, (rule(it) for rule in declining_rules.DECLINING)), ""):
            return replace(claim, reason=reason)
        if match := bound or part or value:
            if doubt := doubts.first_of(doubts.OF_CONTRADICTING, it, match):
                return replace(self._against(claim, match), reason=doubt)
            finding = self._boundary if bound else self._wrong_part if part else self._wrong_value
            claim = replace(self._against(claim, match), verdict=ClaimVerdict.CONTRADICTED)
            return replace(claim, finding=finding(claim, it, match))
        if is_unsure:
            claim = self._against(claim, likeliest := it.in_reach[0])
            reason = f"{claim.cite}の{likeliest.statement.label}と同じ事柄かどうか、文言からは判断できません"
            return replace(claim, reason=reason)
        return replace(claim, reason=_NO_COUNTERPART)

    def _where_else(self, it: Comparison, match: FigureMatch) -> str:
        """Sister rules often have one figure in the same words, and the reader should know of the other."""
        likely = (each for each in it.equal if each.sureness >= 0.5 and each.chance >= 0.4 * match.chance)
        others = [each for each in dict.fromkeys(map(it.cite_of, likely)) if each != it.cite_of(match)]
        return f"{'、'.join(others[:2])}にも同じ数字があります" if others else ""

    def _by_quick_table(self, claim: Claim, it: Comparison, quick: QuickDeduction) -> Claim:
        claim = self._against(claim, quick.match)
        if doubt := quick.match.figure.text.doubt:
            return replace(claim, reason=doubt)
        if quick.value == it.said.value:
            return replace(claim, verdict=ClaimVerdict.CONFIRMED, reason=quick.steps)
        right = label_of(it.said.unit, quick.value)
        message = f"「{self._written(claim)}」は、{claim.cite}では{right}です。{quick.steps}"
        finding = Finding(
            FindingKind.FIGURE, message, claim.start, claim.end, right, _passage(quick.match), right
        )
        return replace(claim, verdict=ClaimVerdict.CONTRADICTED, finding=finding)

    def _against(self, claim: Claim, match: FigureMatch) -> Claim:
        text = match.figure.text
        cite, source = self._texts.cite_of(text, match.figure.passage.position), _passage(match, 60).text
        return replace(claim, cite=cite, source=source, citation=match.candidate.citation, period=text.period)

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

    def _wrong_part(self, claim: Claim, _: Comparison, match: FigureMatch) -> Finding:
        citation, figure = match.candidate.citation, match.figure
        assert citation.held
        right = self._texts.cite_of(figure.text, figure.passage.position, depth=position_of(citation.held))
        message = f"「{self._written(claim)}」を定めているのは、{citation.held.cite}ではなく{right}です"
        return Finding(
            FindingKind.WRONG_PART, message, citation.start, citation.end, right, _passage(match), right
        )

    def _wrong_value(self, claim: Claim, it: Comparison, match: FigureMatch) -> Finding:
        former = it.former
        heirs = (each for each in it.rivals if former and former.other.is_equal(each.statement))
        if heir := next(heirs, None):
            match = heir
        text = match.figure.text
        # Where the words fit several figures alike, none of them is named as the right one.
        alike = {match.statement.key: match}
        for each in () if heir else it.rivals:
            is_as_likely = it.chance_of(each.statement) >= 0.5 * it.chance_of(match.statement)
            if is_as_likely and it.chance_of_a_slip(each) >= 0.2 * it.chance_of_a_slip(match):
                alike.setdefault(each.statement.key, each)
        shown = list(alike.values())[:_MOST_EXPECTED]
        beside = next((each for each in it.matches if it.equals(each)), None)
        right = match.statement.label if len(shown) == 1 and not text.is_known_to_differ else ""
        when = f"{text.period.label}に適用される" if text.period else ""
        said = self._draft.text[claim.start : claim.start + len(it.said.written)]
        values = "、".join(each.statement.label for each in shown)
        values += "です" if len(shown) == 1 else "のいずれかです"
        message = f"「{said}」は、{when}{it.cite_of(match)}では{values}"
        if text.basis:
            message += f"（{text.basis}による読替え）"
        until = ""
        if former:
            until = _right_until(former.change) if former.is_old else ""
            message += f"。{_history(former, until)}"
        elif it.is_close and beside and beside.figure.standing in (FigurePlace.BESIDE, FigurePlace.LINKED):
            message += f"。「{said}」は{it.cite_of(beside)}にあります"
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


def _how_it_was_found(match: FigureMatch) -> str:
    is_uncited = match.candidate.tie is Tie.MEASURE
    return f"制度の名前（{match.candidate.citation.caption}）から条文を特定しました" if is_uncited else ""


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
