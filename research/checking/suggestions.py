"""What to read beside a citation that is wrong or out of date: the provision likely meant, and the old words."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import TypeGuard

from legal.address import Address, ClauseAddress, StatuteAddress
from legal.findings.wording_keys import caption_key
from legal.history.wording import brief_diff, position_label
from legal.law_names import relatives
from legal.law_tree import ProvisionKind
from legal.layout.blocks import Position
from legal.layout.spans import MarkedText
from legal.text.dates import parse_day
from legal.text.patterns import compiled
from legal.units import is_deleted
from research.addresses import Found, FoundStatute, find, resolve
from research.checking.models import Checked, Status
from research.checking.other_days import OtherDays
from research.errors import Refusal
from research.findings.models import FindingKind
from research.history.differences import changed_provisions, cited_by, is_changed_by
from research.history.steps import steps_of
from research.locating import Locator
from research.mirror import Mirror
from research.reading.read import title_of
from research.reading.texts import part_cites, text_of_found
from store.clauses import clause_titles

_TERM = compiled("[\u4e00-\u9fffァ-ヺー]{4,}")
_SHORTEST_CAPTION = 5  # shorter ones, such as 定義, are words of any sentence
_LONGEST_DIFF = 600
_MISNUMBERED = (FindingKind.OTHER_SUBJECT, FindingKind.WRONG_PART)


class Suggestions:
    def __init__(self, mirror: Mirror, day: date) -> None:
        self._mirror, self._day = mirror, day
        self._other_days = OtherDays(Locator(mirror.store, day))
        self._captions: dict[Address, dict[str, list[Address]]] = {}

    def likely(self, checked: Checked, sentence: str) -> Found | None:
        """What a citation with a wrong number may mean. `sentence` is the words around it, without itself."""
        address = checked.address
        if checked.status is Status.CAPTION_MISMATCH and checked.see:
            return self._held(checked.see)
        if named := [each.right for each in checked.findings if each.kind in _MISNUMBERED and each.right]:
            return self._held(named[0])
        if checked.status is not Status.NOT_FOUND or not isinstance(address, StatuteAddress | ClauseAddress):
            return None
        if isinstance(address, ClauseAddress):
            return self._by_caption(ClauseAddress(address.tsutatsu), sentence)
        slips = list(filter(_has_words, map(self._held, _slips(address))))
        others = filter(_has_words, [*self._parts(address), *self._in_relatives(address)])
        return (
            self._by_terms([*slips, *others], sentence)
            or (None if address.supplement else self._by_caption(StatuteAddress(address.law), sentence))
            or (slips[0] if len(slips) == 1 else None)
        )

    def enclosing(self, checked: Checked) -> Found | None:
        """The 項 or 条 that lacks the cited part."""
        address = checked.address
        if checked.status is not Status.NOT_FOUND or not isinstance(address, StatuteAddress):
            return None
        wider = (address._replace(subitem=""), address._replace(item="", subitem=""), address.whole)
        return next(
            filter(None, (self._held(each) for each in wider if each.article and each != address)), None
        )

    def last_part(self, found: Found) -> str:
        """The label of the last 項 of a 条, or of the last 号 of a 項. Empty if it has none."""
        if not isinstance(found, FoundStatute) or found.address.item:
            return ""
        last = next((each.position for each in reversed(text_of_found(self._mirror, found)[1])), Position())
        is_divided = not found.address.paragraph and last.paragraph not in ("", "1")
        return position_label(Position(last.paragraph) if is_divided else Position(item=last.item))

    def former(self, checked: Checked) -> FoundStatute | None:
        """A provision that is gone, or that once said what the document says, as it read then."""
        address, found, day = checked.address, checked.found, None
        if checked.status is Status.DELETED and isinstance(found, FoundStatute):
            steps = (each for each in reversed(steps_of(found.edition)) if each.day <= found.edition.day)
            step = next((each for each in steps if is_changed_by(cited_by(found), each)), None)
            day = step.before.day if step else None
        elif checked.status is Status.NOT_FOUND and isinstance(address, StatuteAddress):
            day = self._last_day_with(address)
        elif found:
            address = found.address
            # A measure that has lapsed still reads as it did.
            days = (
                parse_day(each.was_right_until)
                for each in checked.findings
                if each.kind is not FindingKind.LAPSED
            )
            day = next(filter(None, days), None)
        earlier = self._held(address, day) if address and day and day < self._day else None
        return earlier if isinstance(earlier, FoundStatute) else None

    def amendment(self, checked: Checked, since: date) -> MarkedText:
        """How its words have changed since that day. Empty if the earlier text is not held."""
        found = checked.found
        if not isinstance(found, FoundStatute) or not found.provision:
            return MarkedText()
        earlier = self._held(StatuteAddress(found.address.law), since)
        if not isinstance(earlier, FoundStatute):
            return MarkedText()
        changes = changed_provisions(earlier.edition, found.edition, found)
        return brief_diff([row for each in changes for row in each.rows], _LONGEST_DIFF)

    def _last_day_with(self, address: StatuteAddress) -> date | None:
        first, law = self._other_days.having(address), self._held(StatuteAddress(address.law))
        if not first or first > self._day or not isinstance(law, FoundStatute):
            return None
        days = [
            first,
            *(each.before.day for each in steps_of(law.edition) if first < each.before.day < self._day),
        ]
        return days[max(bisect_left(days, True, key=lambda day: not self._held(address, day)) - 1, 0)]

    def _held(self, wanted: Address | str, day: date | None = None) -> Found | None:
        with suppress(Refusal):
            if isinstance(wanted, str):
                return resolve(self._mirror, wanted, day or self._day)
            return find(self._mirror, wanted, day or self._day)
        return None

    def _parts(self, address: StatuteAddress) -> list[Found]:
        """The 項 and 号 of the cited 条."""
        article = self._held(address.whole) if address.article else None
        if not isinstance(article, FoundStatute):
            return []
        positions = part_cites(article, text_of_found(self._mirror, article)[1])
        return [
            replace(article, address=article.address._replace(paragraph=each.paragraph, item=each.item))
            for each in positions
            if each == Position(each.paragraph, each.item) and (address.item or not each.item)
        ]

    def _in_relatives(self, address: StatuteAddress) -> Iterator[Found]:
        """The same numbers in the Act, its 施行令 or its 施行規則."""
        if address.article and not address.supplement:
            cites = (title + address.label for title in relatives(address.law.title).values())
            yield from filter(None, map(self._held, cites))

    def _by_terms(self, candidates: list[Found], sentence: str) -> Found | None:
        """The one that has the most of the sentence's terms to itself."""
        if not (terms := set(_TERM.findall(sentence))):
            return None
        by_cite = {each.cite: each for each in candidates}
        words = {cite: self._own_words(each) for cite, each in by_cite.items()}
        scores: Counter[str] = Counter()
        for term in terms:
            if len(having := [cite for cite, text in words.items() if term in text]) == 1:
                scores[having[0]] += len(term)
        best = scores.most_common(2)
        return by_cite[best[0][0]] if best and (len(best) == 1 or best[0][1] > best[1][1]) else None

    def _own_words(self, found: Found) -> str:
        blocks = text_of_found(self._mirror, found)[1]
        if isinstance(found, FoundStatute) and any(found.position):
            return "".join(each.plain for each in blocks if each.position.item == found.position.item)
        return title_of(found) + "".join(each.plain for each in blocks)

    def _by_caption(self, whole: StatuteAddress | ClauseAddress, sentence: str) -> Found | None:
        """The one 条 or clause whose caption the sentence spells out."""
        if whole not in self._captions:
            self._captions[whole] = {}
            for caption, address in self._captioned(whole):
                self._captions[whole].setdefault(caption_key(caption), []).append(address)
        owners, words = self._captions[whole], caption_key(sentence)
        named = max(
            (key for key in owners if len(key) >= _SHORTEST_CAPTION and key in words), key=len, default=""
        )
        return self._held(owners[named][0]) if named and len(owners[named]) == 1 else None

    def _captioned(self, whole: StatuteAddress | ClauseAddress) -> Iterable[tuple[str, Address]]:
        if isinstance(whole, ClauseAddress):
            titles = clause_titles(self._mirror.store, whole.tsutatsu)
            return [(title, replace(whole, number=number)) for number, title in titles.items()]
        law = self._held(whole)
        articles = law.edition.of_kind(ProvisionKind.ARTICLE) if isinstance(law, FoundStatute) else ()
        return [(each.caption, whole._replace(article=each.num)) for each in articles if not each.suppl_index]


def _has_words(found: Found | None) -> TypeGuard[Found]:
    return isinstance(found, FoundStatute) and (found.element is None or not is_deleted(found.element))


def _slips(address: StatuteAddress) -> Iterator[StatuteAddress]:
    """The same digits with other units: 22条の3 for 22条3項, 61条4項 for 61条の4, and 2条15項 for 2条15号."""
    trunk, _, branch = address.article.rpartition("_")
    if trunk and not address.paragraph:
        yield address._replace(article=trunk, paragraph=branch)
    if address.article and address.paragraph:
        yield address._replace(article=f"{address.article}_{address.paragraph}", paragraph="")
        if not address.item:
            yield address._replace(paragraph="", item=address.paragraph)
