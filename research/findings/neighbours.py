"""A statement whose words are not those of the provision cited for it, but of one beside it."""

from collections.abc import Callable, Iterator
from functools import partial

from legal.address import ClauseAddress, StatuteAddress
from legal.findings.labels import RuleStatement
from legal.findings.wording_keys import caption_key
from legal.guidance.clause_numbers import sort_key
from legal.layout.blocks import Position
from research.addresses import Found, FoundClause, FoundStatute
from research.findings.models import Finding, FindingKind, ResolvedCitation, excerpt, shortened
from research.findings.sentences import CitingSentence
from research.findings.wordings import CitedWording, WordingBlock, Wordings
from research.locating import Locator
from research.mirror import Mirror
from store.clauses import clause_titles, find_clauses

_REACH = 2  # provisions on each side
_FEWEST_MISSING = 2  # words
_MOST_SEARCHES = 200
_MOST_UNMATCHED = 1 / 3  # of the statement's words, which the writer may have put in their own way


class NearbyProvisions:
    def __init__(self, mirror: Mirror, wordings: Wordings) -> None:
        self._mirror, self._wordings = mirror, wordings
        self._searches = 0

    def finding(
        self, sentence: CitingSentence, citation: ResolvedCitation, statement: RuleStatement
    ) -> Finding | None:
        found, own = citation.found, self._wordings.of(citation.found)
        if not found or not own or self._searches >= _MOST_SEARCHES:
            return None
        own_key = caption_key(own.text)
        topic = [caption_key(word) for word in statement.topic]
        if len(topic) < _FEWEST_MISSING or sum(word not in own_key for word in topic) < _FEWEST_MISSING:
            return None
        self._searches += 1
        for address, wording in self._beside(found):
            whole = caption_key(wording.text)
            unmatched = sum(caption_key(word) not in whole for word in statement.words)
            passage = _passage_with(topic, wording)
            if passage and unmatched <= _MOST_UNMATCHED * len(statement.words):
                right = address(passage.position)
                words = "「" + "」「".join(
                    word for word in statement.topic if caption_key(word) not in own_key
                )
                message = f"{words}」は{found.cite}に出てきません。この内容を定めているのは{right}のようです"
                start, end = sentence.start + citation.start, sentence.start + citation.end
                text = passage.text
                return Finding(
                    FindingKind.OTHER_SUBJECT, message, start, end, shortened(text), excerpt(text, []), right
                )
        return None

    def _beside(self, found: Found) -> Iterator[tuple[Callable[[Position], str], CitedWording]]:
        """The nearest first, each with how to cite a part of it."""
        if isinstance(found, FoundClause):
            tsutatsu, store = found.address.tsutatsu, self._mirror.store
            numbers = sorted(clause_titles(store, tsutatsu), key=sort_key)
            for number in _around(numbers, found.address.number):
                address = ClauseAddress(tsutatsu, number)
                if wording := self._wordings.of(FoundClause(address, find_clauses(store, tsutatsu, number))):
                    yield partial(_clause_cite, address), wording
        elif isinstance(found, FoundStatute) and (held := found.provision) and not held.suppl_index:
            same_kind = {each.num: each for each in found.edition.of_kind(held.kind) if not each.suppl_index}
            for number in _around(list(same_kind), held.num):
                other, locator = same_kind[number], Locator(self._mirror.store, found.edition.day)
                whole = locator.address_of(found.edition, other)
                yield partial(_statute_cite, whole), self._wordings.of_provision(found.edition, other)


def _clause_cite(address: ClauseAddress, position: Position) -> str:
    return ClauseAddress(address.tsutatsu, address.number, position.subitem).cite


def _statute_cite(address: StatuteAddress, position: Position) -> str:
    return address._replace(paragraph=position.paragraph, item=position.item).cite


def _around(numbers: list[str], own: str) -> list[str]:
    if own not in numbers:
        return []
    at = numbers.index(own)
    places = (at + side * step for step in range(1, _REACH + 1) for side in (-1, 1))
    return [numbers[each] for each in places if 0 <= each < len(numbers)]


def _passage_with(words: list[str], wording: CitedWording) -> WordingBlock | None:
    """The shortest that has them all outside its 括弧書き."""
    fitting = (
        each for each in wording.passages if all(word in caption_key(each.layers[-1].text) for word in words)
    )
    return min(fitting, key=lambda each: len(each.layers[-1].text), default=None)
