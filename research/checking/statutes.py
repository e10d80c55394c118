"""The verdict on one citation of a statute."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from functools import cache

from legal import numbering
from legal.address import ANY_LAW, StatuteAddress, Supplement
from legal.citations.models import StatuteCitation
from legal.citations.targets import range_start
from legal.findings.wording_keys import Captions, is_abridged, is_fair_label
from legal.law_names import EXTRACT, act_title
from legal.law_tree import ProvisionKind, text_of
from legal.text.messages import worded
from legal.units import find_unit, unit_number, units
from research.addresses import FoundStatute
from research.checking.models import AMENDING_LAW, WRONG_STATUSES, Status, Verdict
from research.checking.other_days import ArticleNumbers, OtherDays
from research.checking.unidentified_laws import UnidentifiedLawChecker
from research.history.differences import CitedPart, cited_by
from research.history.gap_cautions import gap_caution
from research.history.steps import step_across
from research.laws import fetch_arguments
from research.locating import Lack, Located, Locator, lack_reason
from store.editions import Edition
from store.laws import Law, law_by_key
from store.reader import Reader

_UNKNOWABLE = (Lack.NOT_MIRRORED, Lack.SUPPLEMENT, Lack.TABLE_ROW)


class StatuteChecker:
    def __init__(self, reader: Reader, day: date, cited: Iterable[StatuteCitation]) -> None:
        self._reader, self._day = reader, day
        self._locator = Locator(reader, day)
        self._other_days = OtherDays(self._locator)
        self._unidentified = UnidentifiedLawChecker(reader, day)
        self._cited_families = {act_title(law.title) for each in cited for law in each.candidates}
        self._verdict = cache(self._judge)
        self._law = cache(self._law_by_key)
        self._remedy = cache(self._fetch_arguments)
        self._numbers: dict[int, ArticleNumbers] = {}  # by revision, as is the next
        self._captions: dict[int, Captions] = {}
        self.editions: dict[str, Edition] = {}  # by law id, as of the day of the check

    def check(self, citation: StatuteCitation) -> Verdict:
        if not (address := citation.place):
            return self._unidentified.check(citation)
        verdict = self._verdict(address, citation.written.caption, citation.before)
        if verdict.status is Status.FOUND and (fault := _fault_in_wording(citation, address, verdict)):
            found = verdict.found
            caution = gap_caution(cited_by(found)) if isinstance(found, FoundStatute) else ""
            status = Status.UNCHECKED if caution else Status.NOT_FOUND
            verdict = Verdict(status, caution or fault, verdict.address, caption=verdict.caption)
        if citation.is_inferred and verdict.status in WRONG_STATUSES:
            reason = worded(
                "どの法令のどの条かが書かれていません。文脈から{}と読むと、{}", address.cite, verdict.reason
            )
            return Verdict(Status.UNCHECKED, reason, address)
        if citation.is_inferred and _has_another_caption(citation, verdict):
            reason = f"どの法令の条かが書かれていません。文脈から{address.cite}と読むと、見出しが合いません"
            return Verdict(Status.UNCHECKED, reason, address)
        return verdict

    def _law_by_key(self, key: int) -> Law | None:
        return law_by_key(self._reader, key) if key else None

    def _fetch_arguments(self, law: Law) -> tuple[str, ...]:
        return fetch_arguments(self._reader, law, self._day)

    def _judge(self, address: StatuteAddress, caption: str, before: tuple[Supplement, ...]) -> Verdict:
        law = self._law(address.law.key)
        if law and law.is_repealed(self._day):
            return Verdict(
                Status.REPEALED, worded("{}は {} に廃止されています", law.title, law.repealed_on), address
            )
        if law and address == StatuteAddress(address.law):  # a title and its number, and nothing finer
            return Verdict(Status.FOUND, law.lasting_effect_note(self._day) or "", address)
        if before:
            verdicts = [self._as_before(address, caption, amendment) for amendment in before]
            return min(
                verdicts, key=lambda each: (each.status in WRONG_STATUSES, each.status is not Status.FOUND)
            )
        located = self._likeliest(self._locate(address))
        if located.edition:
            self.editions[located.edition.law.law_id] = located.edition
        verdict = self._at(address, located, caption, self._day)
        if verdict.address == address and address.law == ANY_LAW:
            return replace(verdict, kind=AMENDING_LAW)
        if verdict.status in WRONG_STATUSES and (caution := _gap_caution(located)):
            return Verdict(Status.UNCHECKED, caution, address)
        if law and located.lack is Lack.NOT_MIRRORED and not located.step:
            if oldest := self._other_days.oldest(law):
                return replace(
                    verdict,
                    reason=worded(
                        "{}。e-Gov から取得できる最も古い本文は {} 施行のものです", verdict.reason, oldest
                    ),
                )
            return replace(verdict, remedy=self._remedy(law))
        if verdict.status is Status.NOT_FOUND and (other_day := self._other_days.having(address)):
            return replace(
                verdict, reason=worded("{}。{} の時点の本文にはあります", verdict.reason, other_day)
            )
        if law and verdict.status is Status.FOUND:
            return replace(verdict, reason=law.lasting_effect_note(self._day) or "")
        return verdict

    def _locate(self, address: StatuteAddress) -> Located:
        edition = self._locator.edition(address.law)
        if isinstance(edition, Edition):
            numbers = self._numbers.get(edition.revision.id)
            if numbers and numbers.lacks(address) and not step_across(edition):
                return Located(edition, lack=Lack.ARTICLE)
        return self._locator.locate(address)

    def _numbers_of(self, edition: Edition) -> ArticleNumbers:
        """Loaded only when a 条 turns out to be missing, which most texts never need."""
        if edition.revision.id not in self._numbers:
            self._numbers[edition.revision.id] = ArticleNumbers(edition)
        return self._numbers[edition.revision.id]

    def _likeliest(self, located: Located) -> Located:
        """A year has many amending laws. The one meant amends a law that the text also cites."""
        near = [
            each
            for each in located.candidates
            if each.edition and act_title(each.edition.title) in self._cited_families
        ]
        return near[0] if len(near) == 1 else located

    def _as_before(self, address: StatuteAddress, caption: str, amendment: Supplement) -> Verdict:
        named = amendment.law_num or f"{amendment.year} 年の改正法"
        exact = self._other_days.before(address, amendment) if address.law.key else None
        edition = exact or self._other_days.year_before(address.law, amendment)
        verdict = edition and self._at(
            address, self._locator.locate_in(edition, address), caption, edition.day
        )
        # Other amendments may have come between an earlier text and the one meant.
        if (
            not edition
            or not verdict
            or not (verdict.status is Status.FOUND or (exact and not step_across(exact)))
        ):
            reason = f"{named}による改正前の本文を収録していないか特定できないため、確かめられません"
            return Verdict(Status.UNCHECKED, reason, address)
        reason = worded("{}による改正前（{} の時点）の本文で確かめました", named, edition.day)
        reason = worded("{}。{}", verdict.reason, reason) if verdict.reason else reason
        return replace(verdict, reason=reason, judged_on=edition.day.isoformat())

    def _at(self, address: StatuteAddress, located: Located, caption: str, day: date) -> Verdict:
        edition, provision = located.edition, located.provision
        if edition and provision and (address.law == ANY_LAW or edition.law.id != address.law.key):
            address = address._replace(law=self._locator.address_of(edition).law)
        own_caption = provision.caption if provision else ""
        if located.lack or not edition:
            return replace(self._lacking(address, located, day), caption=own_caption)
        named = self._locator.address_of(edition, provision, located.position) if provision else address
        found = FoundStatute(named, edition, provision, located.element, suppl_index=located.suppl_index)
        verdict = Verdict(Status.FOUND, "", address, found, own_caption)
        if located.is_deleted:
            return replace(verdict, status=Status.DELETED, reason=f"{address.cite}は「削除」とされています")
        if caption and (owner := self._caption_owner(found, caption)):
            reason = (
                f"「{caption}」は{numbering.label(owner)}の見出しです。"
                f"{address.label}の見出しは{own_caption or 'ありません'}"
            )
            see = StatuteAddress(address.law._replace(title=edition.title), owner)
            return replace(verdict, status=Status.CAPTION_MISMATCH, reason=reason, see=see)
        return verdict

    def _lacking(self, address: StatuteAddress, located: Located, day: date) -> Verdict:
        lack, reason, title = located.lack, lack_reason(address, located, day), address.law.title
        if lack is Lack.ARTICLE and not address.article:  # 相規第5号書式
            return Verdict(Status.UNCHECKED, f"{title}のどの条かが書かれていません", address)
        if title.endswith(EXTRACT) and lack in (Lack.ARTICLE, Lack.PARAGRAPH):
            return Verdict(Status.UNCHECKED, f"{address.label}は、e-Gov の抄録には含まれていません", address)
        if lack is Lack.TABLE_ROW and address.appendix and located.edition and located.provision:
            whole = self._locator.address_of(located.edition, located.provision, located.position)
            table = FoundStatute(whole, located.edition, located.provision, located.element)
            return Verdict(Status.UNCHECKED, reason, address, table=table)
        if lack in _UNKNOWABLE:
            return Verdict(Status.UNCHECKED, reason, address)
        if lack is Lack.WHICH_SUPPLEMENT:
            candidates = tuple(
                self._locator.address_of(each.edition, each.provision, each.position)
                for each in located.candidates
                if each.edition
            )
            return Verdict(Status.AMBIGUOUS, reason, address, candidates=candidates)
        if lack is Lack.WHICH_PARAGRAPH and located.element is not None:
            candidates = tuple(
                address._replace(paragraph=unit_number(paragraph, order))
                for order, paragraph in enumerate(units(located.element, "Paragraph"), start=1)
                if find_unit(paragraph, "Item", address.item) is not None
            )
            return Verdict(Status.AMBIGUOUS, reason, address, candidates=candidates)
        is_in_main = lack is Lack.ARTICLE and not address.supplement
        if (
            located.edition
            and is_in_main
            and address.article in self._numbers_of(located.edition).in_supplements
        ):
            reason += "（本則に無く、附則には同じ番号の条があります）"
        return Verdict(Status.NOT_FOUND, reason, address, see=StatuteAddress(address.law) if title else None)

    def _caption_owner(self, found: FoundStatute, written: str) -> str | None:
        provision, element, edition = found.provision, found.element, found.edition
        if not provision or provision.kind is not ProvisionKind.ARTICLE or provision.suppl_index:
            return None
        # The only 条 of a 節 may go by the 節's title.
        if not provision.caption and written in provision.headings:
            return None
        # After a 項 or 号, the brackets often hold that part's own subject.
        if element is not None and element.tag != "Article" and written in text_of(element):
            return None
        if edition.revision.id not in self._captions:
            self._captions[edition.revision.id] = Captions(_shared_captions(edition))
        captions = self._captions[edition.revision.id]
        own = captions.by_number.get(provision.num, "")
        owner = captions.owner_of(written, own)
        opening = text_of(edition.element(provision).find("Paragraph")) if owner else ""
        return None if is_fair_label(written, own, opening) else owner


def _gap_caution(located: Located) -> str:
    """Why the text held may be out of date, in which case a mismatch does not make the citation wrong."""
    edition, provision = located.edition, located.provision
    return gap_caution(CitedPart(edition, provision, located.position)) if edition and provision else ""


def _shared_captions(edition: Edition) -> dict[str, str]:
    """The caption of each 条. One that has none shares the nearest earlier one in its division (共通見出し)."""
    captions, last, headings = {}, "", None
    for provision in edition.main_articles:
        last = provision.caption or (last if provision.headings == headings else "")
        captions[provision.num], headings = last, provision.headings
    return captions


def _has_another_caption(citation: StatuteCitation, verdict: Verdict) -> bool:
    written, numbers = citation.written.caption, citation.written.numbers
    return bool(written and numbers.article and verdict.caption) and not is_abridged(written, verdict.caption)


def _fault_in_wording(citation: StatuteCitation, address: StatuteAddress, verdict: Verdict) -> str:
    first = range_start(citation)
    if first and first.supplement == address.supplement and _order(first) > _order(address):
        return "範囲の終わりが始まりより前です"
    if citation.written.part.startswith(("ただし", "但")) and isinstance(verdict.found, FoundStatute):
        element = verdict.found.element
        if element is not None and not any(word in text_of(element) for word in ("ただし", "但")):
            return f"{address.cite}にただし書はありません"
    return ""


def _order(address: StatuteAddress) -> tuple[tuple[int, ...], ...]:
    return tuple(map(numbering.sort_key, (address.article, address.paragraph, address.item)))
