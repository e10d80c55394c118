"""The day from which a text says that an amendment applies, beside the day in the 附則."""

from dataclasses import replace
from datetime import date, timedelta

from legal.findings.statements import Bound, Statement
from legal.findings.timing import is_planned, reform_year
from legal.findings.values import DateUnit
from legal.history.transitional import Effect
from legal.supplements import year_of
from legal.text.dates import era_date
from research.findings.models import Claim, ClaimVerdict, Finding, FindingKind, ResolvedCitation, excerpt
from research.mirror import Mirror
from research.periods.rules import HeldRule, rules_for

_FARTHEST = timedelta(days=2 * 366)


def compare_start(
    mirror: Mirror, claim: Claim, said: Statement, citations: list[ResolvedCitation]
) -> Claim | None:
    """A provision has many amendments, so the day is called wrong only where the sentence names its 年度改正."""
    if said.unit is not DateUnit.DATE or said.bound is not Bound.FROM or is_planned(said):
        return None
    day, reform = date.fromordinal(int(said.value)), reform_year(said)
    if not (reform or "改正" in said.before + said.after or "適用" in said.after):
        return None
    rules = [
        (held, citation)
        for citation in citations
        if citation.held
        for held in rules_for(mirror, citation.held)
        if not reform or year_of(held.law_num) == reform
    ]
    starts = [
        (held.rule.trigger.first, held, citation)
        for held, citation in rules
        if held.rule.effect is Effect.APPLIES and held.rule.trigger and held.rule.trigger.first
    ]
    for first, held, citation in starts:
        if first == day:
            reason = f"{held.law_num}による改正の適用時期（{held.rule.label}）です"
            return replace(_against(claim, held, citation), verdict=ClaimVerdict.CONFIRMED, reason=reason)
    is_named = any(day == held.enforced_on or day in dict(held.rule.days).values() for held, _ in rules)
    if not reform or is_named or len({first for first, _, _ in starts}) != 1:
        return None
    first, held, citation = starts[0]
    if abs(first - day) > _FARTHEST:
        return None
    message = f"「{said.written}」は、{held.cite}では{era_date(first)}です（{held.rule.label}）"
    finding = Finding(
        FindingKind.DATE,
        message,
        claim.start,
        claim.end,
        held.rule.label,
        excerpt(held.text, []),
        era_date(first),
    )
    return replace(_against(claim, held, citation), verdict=ClaimVerdict.CONTRADICTED, finding=finding)


def _against(claim: Claim, held: HeldRule, citation: ResolvedCitation) -> Claim:
    return replace(claim, cite=held.cite, source=excerpt(held.text, [], 200).text, citation=citation)
