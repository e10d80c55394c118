"""All the claims in a text."""

from collections.abc import Callable, Iterable, Iterator
from datetime import date

from research.findings.dating import Dating
from research.findings.draft import Draft
from research.findings.figures import Figures
from research.findings.lapses import Lapses
from research.findings.models import Claim, ClaimKind, ClaimVerdict, Finding, ReportPeriod, ResolvedCitation
from research.findings.quotations import Quotations
from research.findings.sentences import CitingSentence
from research.findings.subjects import Subjects
from research.findings.terms import Terms
from research.findings.texts import Texts
from research.findings.wordings import Wordings
from research.mirror import Mirror

_RECENT = 20

# Asked about every sentence and cell in order, whether or not it cites anything.
Judge = Callable[[CitingSentence], Iterable[Claim]]


def claims_in(mirror: Mirror, draft: Draft, day: date, period: ReportPeriod | None) -> list[Claim]:
    wordings = Wordings(mirror, day)
    citations = [citation for sentence in draft.sentences for citation in sentence.citations]
    dating = Dating(draft, day, period)
    judges: tuple[Judge, ...] = (
        _contradicting(ClaimKind.QUOTATION, Quotations(wordings, citations, draft.text).findings),
        Figures(mirror, Texts(mirror, wordings, day), draft, dating, day).claims,
        Lapses(draft, dating, day).claims,
        _contradicting(ClaimKind.SUBJECT, Subjects(wordings).findings),
        _contradicting(ClaimKind.SUBJECT, Terms(wordings).findings),
    )
    claims: list[Claim] = []
    for sentence in draft.sentences:
        told: list[Claim] = []
        for claim in (claim for judge in judges for claim in judge(sentence)):
            # A wrong figure inside a misquotation is one fault.
            if not any(each.start <= claim.start < each.end for each in told[-_RECENT:]):
                claims.append(claim)
                told += [claim] if claim.finding else []
    return sorted(claims, key=lambda each: each.start)


def _contradicting(
    kind: ClaimKind, findings: Callable[[CitingSentence], Iterable[tuple[ResolvedCitation, Finding]]]
) -> Judge:
    def claims(sentence: CitingSentence) -> Iterator[Claim]:
        if any(citation.found for citation in sentence.citations):
            for citation, finding in findings(sentence):
                cite = citation.found.cite if citation.found else ""
                verdict, source = ClaimVerdict.CONTRADICTED, finding.provision.text
                yield Claim(
                    "", finding.start, finding.end, kind, verdict, cite, source, "", finding, citation
                )

    return claims
