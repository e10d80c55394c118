"""A 裁決 or a judgment is never contradicted by a text other than the one that it had before it."""

from dataclasses import replace

from legal.guidance.document_numbers import noted_amendments
from research.addresses import Found, FoundClause, FoundStatute
from research.findings.draft import Draft
from research.findings.models import Claim, ClaimVerdict
from research.mirror import today

# Not every change to a 通達 leaves a note, so an old ruling's clause may have differed though none is noted.
_YEARS_TRUSTED = 10
_NOT_HELD = "この裁決・判決の当時の本文を収録していません。今の本文とは一致しません"


def in_its_own_time(draft: Draft, claim: Claim) -> Claim:
    if claim.finding and claim.citation and _lacks_text_of_ruling(draft, claim.citation.held):
        return replace(claim, verdict=ClaimVerdict.NOT_COMPARED, source="", reason=_NOT_HELD, finding=None)
    return claim


def _lacks_text_of_ruling(draft: Draft, found: Found | None) -> bool:
    """False unless the text under review is a ruling."""
    if not (years := draft.ruling_years):
        return False
    if isinstance(found, FoundClause):
        noted = [each.year for held in found.clauses for each in noted_amendments(held.clause.text)]
        return max([*noted, today().year - _YEARS_TRUSTED]) >= years.first.year
    if not isinstance(found, FoundStatute):
        return False
    periods = found.edition.timeline.periods
    within = [each for each in periods if each.start <= years.last and each.end > years.first]
    return not within or within[0].start > years.first or not all(each.revision.has_text for each in within)
