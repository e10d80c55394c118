"""A judgment's history on appeal, as far as the heads of the held judgments show it."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from legal.address import JudgmentAddress, WrittenDate
from legal.guidance.cases import CaseFacts, Court, CourtLevel, EarlierDecision, Outcome
from legal.guidance.documents import SectionKind
from legal.text.dates import ONE_DAY
from legal.text.patterns import compiled
from research.documents import document_cite
from research.provenance import Notice, NoticeKind
from store.cases import case_of, judgments_naming, judgments_numbered
from store.documents import HeldDocument, body_of
from store.reader import Reader

_SETS_ASIDE = {Outcome.REVERSED, Outcome.VARIED, Outcome.QUASHED}
_FIRST_JUDGMENT_SET_ASIDE = compiled("第[1１一]審判決[^。]*(?:取り消|変更)")


class OtherDecision(NamedTuple):
    """Another decision in the same case."""

    cite: str
    label: str  # its court and date
    court: Court | None
    decided_on: date | None
    is_above: bool  # it came later
    held: HeldDocument | None = None
    case: CaseFacts | None = None  # only if it is held

    @property
    def outcome(self) -> str | None:
        return (self.case.outcome or None) if self.case else None

    @property
    def sets_aside(self) -> bool:
        """Whether it did so to the decision just below it, in whole or in part."""
        return bool(self.case and _SETS_ASIDE.intersection(self.case.outcomes))


def appeal_history(reader: Reader, held: HeldDocument) -> list[OtherDecision]:
    """The courts below and above, oldest first."""
    if not (case := case_of(reader, held)) or not case.serial:
        return []
    found = [_named(reader, each, case, is_above=False) for each in reversed(case.below)]
    for later in judgments_naming(reader, case.serial):
        later_case = case_of(reader, later) or CaseFacts()
        named = [_named(reader, each, later_case, is_above=True) for each in reversed(later_case.below)]
        # Its head also names the courts between the two, whose own heads we may lack.
        if own := [at for at, each in enumerate(named) if each and each.held == held]:
            between = (each for each in named[own[0] + 1 :] if each and _is_higher(each.court, case.court))
            found += [*between, _held(reader, later, is_above=True)]
    unique = {each.cite: each for each in found if each and each.held != held}
    return sorted(unique.values(), key=lambda each: (each.is_above, each.decided_on or date.min))


def _is_higher(court: Court | None, other: Court | None) -> bool:
    """Cases joined on appeal have several first judgments, and none is above another."""
    levels = list(CourtLevel)
    return bool(court and other and levels.index(court.level) > levels.index(other.level))


def _named(
    reader: Reader, earlier: EarlierDecision, later: CaseFacts, *, is_above: bool
) -> OtherDecision | None:
    if not earlier.serial and not (earlier.court and earlier.decided_on):
        return None
    for held in judgments_numbered(reader, earlier.serial):
        if _is_as_named(case_of(reader, held) or CaseFacts(), earlier, later):
            return _held(reader, held, is_above=is_above)
    decided = WrittenDate.of(earlier.decided_on) if earlier.decided_on else WrittenDate()
    label = JudgmentAddress(earlier.court, decided, is_order=earlier.is_order).label
    cite = JudgmentAddress(earlier.court, decided, earlier.volume, earlier.serial, earlier.is_order).cite
    return OtherDecision(cite, label or cite, earlier.court, earlier.decided_on, is_above)


def _is_as_named(case: CaseFacts, earlier: EarlierDecision, later: CaseFacts) -> bool:
    """Heads have misprints, so a 順号 needs the court and the date to agree. The day may be off by one."""
    if earlier.court and case.court and not earlier.court.fits(case.court):
        return False
    if not earlier.decided_on or not case.decided_on or earlier.decided_on == case.decided_on:
        return True
    is_another_tax = case.taxes and later.taxes and set(case.taxes).isdisjoint(later.taxes)
    return abs(earlier.decided_on - case.decided_on) <= ONE_DAY and not is_another_tax


def _held(reader: Reader, held: HeldDocument, *, is_above: bool) -> OtherDecision:
    case = case_of(reader, held) or CaseFacts()
    label = held.title.partition("　")[0]
    return OtherDecision(
        document_cite(reader, held), label, case.court, case.decided_on, is_above, held, case
    )


def appeal_notices(reader: Reader, held: HeldDocument) -> Iterator[Notice]:
    if not (case := case_of(reader, held)) or not case.serial:
        return
    above = [each for each in appeal_history(reader, held) if each.is_above]
    if not above:
        if case.appeal and case.appeal != "確定":
            message = f"上訴されています（{case.appeal}）。上級審の判断は収録しておらず、結論が維持されたかは分かりません"
            yield Notice(NoticeKind.APPEALED, message)
        return
    course = "、".join(f"{each.label}（{each.outcome or '未収録'}）" for each in above)
    last = above[-1]
    if last.case and last.case.appeal not in ("", "確定"):
        course += f"。さらに上訴されており（{last.case.appeal}）、その結果は収録していません"
    elif last.case and last.case.appeal:
        course += "。これで確定しています"
    by = _set_aside_by(reader, case, above)
    if by and any(each.sets_aside for each in above[above.index(by) + 1 :]):
        message = f"上級審でいったん覆されましたが、その判決も後に覆されています。結論は各主文で確かめてください: {course}"
        yield Notice(NoticeKind.APPEALED, message, last.cite, last.decided_on)
    elif by:
        message = f"この判決は、上級審で全部又は一部が取り消され、又は変更されています: {course}"
        yield Notice(NoticeKind.REVERSED, message, by.cite, by.decided_on)
    else:
        yield Notice(NoticeKind.APPEALED, f"上訴されています: {course}", last.cite, last.decided_on)


def _set_aside_by(reader: Reader, case: CaseFacts, above: list[OtherDecision]) -> OtherDecision | None:
    """The next court up, or a 最高裁 whose 主文 reaches past that to the first judgment."""
    if above[0].sets_aside and (not above[0].case or _is_just_below(case, above[0].case)):
        return above[0]
    is_first = case.court and case.court.level in (CourtLevel.SUMMARY, CourtLevel.DISTRICT)
    for each in above if is_first else ():
        if each.held and each.sets_aside:
            order = "".join(body_of(reader, each.held).paragraphs_of(SectionKind.ORDER))
            if _FIRST_JUDGMENT_SET_ASIDE.search(order):
                return each
    return None


def _is_just_below(case: CaseFacts, later: CaseFacts) -> bool:
    """After a remand, a head also names the first round's decisions, which are not the ones under appeal."""
    return not later.below or later.below[0].serial == case.serial or later.below[0].stage == "第一審"


def finality_note(reader: Reader, held: HeldDocument) -> str | None:
    """Silence about an appeal must not be read as 確定."""
    case = case_of(reader, held)
    if not case or not case.court or case.appeal or case.court.level is CourtLevel.SUPREME:
        return None
    if any(each.is_above for each in appeal_history(reader, held)):
        return None
    return "上訴の有無は、収録した資料からは分かりません。確定した判決とは限りません"
