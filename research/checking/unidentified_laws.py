"""The verdict on a citation of a statute whose law cannot be told."""

from datetime import date
from functools import cache, cached_property

from legal.address import LawRef, StatuteAddress
from legal.citations.everyday.name_ends import kind_of_instrument
from legal.citations.models import UNRESOLVED, Shorthand, StatuteCitation, Why
from legal.law_names import act_title
from legal.text.dates import law_number_key
from legal.text.messages import worded
from legal.text.patterns import compiled
from research.checking.models import AMENDING_LAW, Status, Verdict
from store.laws import amending_laws, law_by_key, laws_titled, laws_with_title_containing
from store.reader import Reader
from store.sources import CATALOGUE, is_complete

_SELDOM_LISTED = compiled("整備|廃止する|(?<!施行)規則$|(?<!施行)令$|規$")
_MOST_CANDIDATES = 10
_MOST_SEARCHES = 50  # each scans every title


class UnidentifiedLawChecker:
    def __init__(self, reader: Reader, day: date) -> None:
        self._reader, self._day = reader, day
        self._has_catalogue = is_complete(reader, CATALOGUE)
        self._unknown = cache(self._unknown_name)
        self._searches = 0

    def check(self, citation: StatuteCitation) -> Verdict:
        why, laws = citation.why or Why.NO_LAW, citation.candidates
        is_its_law = len(laws) == 1 and why not in (Why.UNCERTAIN_NAME, Why.AMBIGUOUS_LAW)
        address = citation.numbers._replace(law=laws[0] if is_its_law else LawRef(citation.name))
        candidates = () if is_its_law else tuple(map(StatuteAddress, laws[:_MOST_CANDIDATES]))
        status, reason = Status.UNCHECKED, UNRESOLVED[why]
        if why is Why.UNKNOWN_LAW:
            status, reason = self._unknown(citation.name, isinstance(citation.written, Shorthand))
            return Verdict(status, reason, address, is_unknown_name=True)
        if why is Why.AMENDING_LAW and citation.written.is_law_alone and (title := self._amending(citation)):
            reason = "収録している法令の改正履歴に、この題名と法令番号の改正法があります"
            return Verdict(Status.FOUND, reason, address, caption=title, kind=AMENDING_LAW)
        if why is Why.NOT_A_STATUTE:
            return Verdict(status, reason, address, kind=kind_of_instrument(citation.name))
        if why is Why.MALFORMED and not citation.is_inferred:
            status = Status.NOT_FOUND
        elif why is Why.AMBIGUOUS_LAW:
            status = Status.AMBIGUOUS
        elif why is Why.FORMER_TEXT and is_its_law and laws[0].key:
            law = law_by_key(self._reader, laws[0].key)
            if law.is_repealed(self._day):
                status, reason = (
                    Status.REPEALED,
                    worded("{}は {} に廃止されています", law.title, law.repealed_on),
                )
        elif why is Why.QUOTED:
            reason = "言い換えや引用の中の相対的な参照で、指す先がこの文だけでは決まりません"
        return Verdict(status, reason, address, candidates=candidates)

    def _amending(self, citation: StatuteCitation) -> str:
        """The title of the amending law of that number, if it is the one written."""
        title = self._amending_titles.get(law_number_key(citation.written.law_num or ""), "")
        return title if title == citation.name else ""

    @cached_property
    def _amending_titles(self) -> dict[object, str]:
        return {law_number_key(number): title for number, title in amending_laws(self._reader)}

    def _unknown_name(self, name: str, is_shorthand: bool) -> tuple[Status, str]:
        """No list of short names, old titles or long-repealed laws is complete, so absence seldom proves anything."""
        if not self._has_catalogue:
            return (
                Status.UNCHECKED,
                worded(
                    "{store} に無い法令名です。e-Gov の法令一覧が未取得のため、実在するかは確かめられません"
                ),
            )
        if act_title(name) != name and laws_titled(self._reader, act_title(name), self._day):
            return Status.NOT_FOUND, UNRESOLVED[Why.UNKNOWN_LAW]
        if is_shorthand:
            reason = "この略称がどの法令を指すか分かりません。正式な題名で書くと確かめられます"
        elif _SELDOM_LISTED.search(name):
            reason = (
                "e-Gov の法令一覧に無い名前ですが、改正法や団体の規則など、一覧に載らないものかもしれません"
            )
        elif title := self._title_ending_in(name):
            reason = f"題名の全体が一致しません。「{title}」のことかもしれません"
        else:
            reason = "e-Gov の法令一覧に無い名前です。誤記や架空の名前か、通称・旧題名・古い廃止法令かを確かめてください"
        return Status.UNCHECKED, reason

    def _title_ending_in(self, name: str) -> str | None:
        if "に関する" not in name or self._searches >= _MOST_SEARCHES:
            return None
        self._searches += 1
        titles = (law.title for law in laws_with_title_containing(self._reader, name))
        return next((title for title in titles if title.endswith(name)), None)
