"""All the claims in a text."""

from collections.abc import Callable, Iterable
from datetime import date

from research.findings.dating import Dating, in_its_own_time
from research.findings.draft import Draft
from research.findings.figures import FigureJudge
from research.findings.lapses import LapseJudge
from research.findings.models import Claim, ReportPeriod
from research.findings.quotations import QuotationJudge
from research.findings.sentences import CitingSentence
from research.findings.subjects import SubjectJudge
from research.findings.texts import Texts
from research.findings.wordings import Wordings
from research.mirror import Mirror

_RECENT = 20

# Asked about every sentence and cell in order, whether or not it cites anything.
Judge = Callable[[CitingSentence], Iterable[Claim]]


def claims_in(mirror: Mirror, draft: Draft, day: date, period: ReportPeriod | None) -> list[Claim]:
    wordings = Wordings(mirror, day)
    texts = Texts(mirror, wordings, day)
    dating = Dating(draft, day, period)
    judges: tuple[Judge, ...] = (
        QuotationJudge(wordings, texts, draft, period.period if period else None).claims,
        FigureJudge(mirror, texts, draft, dating, day).claims,
        LapseJudge(draft, dating, day).claims,
        SubjectJudge(mirror, wordings, draft).claims,
    )
    claims: list[Claim] = []
    for sentence in draft.sentences:
        told: list[Claim] = []
        for claim in (in_its_own_time(draft, claim) for judge in judges for claim in judge(sentence)):
            # A wrong figure inside a misquotation is one fault.
            if not any(each.start <= claim.start < each.end for each in told[-_RECENT:]):
                claims.append(claim)
                told += [claim] if claim.finding else []
    return sorted(claims, key=lambda each: each.start)
