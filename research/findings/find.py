"""All the findings in a text."""

from collections.abc import Sequence
from datetime import date

from research.findings.figures import Figures
from research.findings.models import Finding, ResolvedCitation
from research.findings.quotations import Quotations
from research.findings.sentences import citing_sentences
from research.findings.subjects import Subjects
from research.findings.terms import Terms
from research.findings.wordings import Wordings
from research.mirror import Mirror

_RECENT = 20


def findings_in(
    mirror: Mirror, text: str, cited: Sequence[ResolvedCitation], day: date
) -> list[tuple[Finding, ...]]:
    """For each of `cited`, which is every citation of the cleaned `text` in order."""
    sentences = list(citing_sentences(text, cited))
    citations = [citation for sentence in sentences for citation in sentence.citations]
    wordings = Wordings(mirror, day)
    judges = (
        Quotations(wordings, citations, text),
        Figures(wordings, citations),
        Subjects(wordings),
        Terms(wordings),
    )
    findings: list[list[Finding]] = [[] for _ in cited]
    for sentence in sentences:
        if not any(citation.found for citation in sentence.citations):
            continue
        told: list[Finding] = []
        for judge in judges:
            for citation, finding in judge.findings(sentence):
                # A wrong figure inside a misquotation is one fault.
                if not any(each.start <= finding.start < each.end for each in told[-_RECENT:]):
                    findings[citation.order].append(finding)
                    told.append(finding)
    return [tuple(each) for each in findings]
