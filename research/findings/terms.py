"""A term that is cited to one 項 or 号, and that its 条 defines in another. Lists of 定義 are often renumbered."""

import re
from collections.abc import Iterator

from legal.defining.definitions import Definition, Form, definitions_of
from legal.defining.terms import is_whole_word
from legal.findings.wording_keys import plain_key
from legal.layout.blocks import Position, blocks_of
from research.addresses import FoundStatute
from research.findings.models import Finding, FindingKind, ResolvedCitation, excerpt, shortened
from research.findings.sentences import CitingSentence
from research.findings.wordings import Wordings
from store.editions import Edition, HeldProvision

_TERM_FOLLOWS = re.compile(
    "(?:（[^（）]{0,60}）|《[^《》]{0,60}》)?(?:に(?:規定する|規定される|いう|定める|掲げる)|所定の|でいう|の)、?「?"
)
_TERM_LEADS = re.compile("」?(?:(?:の(?:定義|意義))?(?: ?（|: ?)|の(?:定義|意義)(?:について)?は、?)$")
# In X（…に規定するY）, the citation is of Y.
_IS_CITED_ALONE = re.compile(
    "[§、・ ]*(?:参照)?(?:[）。\n]|に(?:あ[るり]|よ[るり]|(?:定め|規定)(?:[がらさ]|す?るものを))|$)"
)
# In …に規定するXのY, the citation may be of Y.
_QUALIFIES_ANOTHER = re.compile("の(?!定義|意義)[一-鿿ァ-ヺ]")
_LONGEST_TERM = 60


class Terms:
    def __init__(self, wordings: Wordings) -> None:
        self._wordings = wordings
        self._defined: dict[int, dict[str, Definition]] = {}

    def findings(self, sentence: CitingSentence) -> Iterator[tuple[ResolvedCitation, Finding]]:
        for citation in sentence.citations:
            found = citation.found
            if not isinstance(found, FoundStatute) or found.position == Position():
                continue
            if not citation.is_inferred and (finding := self._judge(sentence, citation, found)):
                yield citation, finding

    def _judge(
        self, sentence: CitingSentence, citation: ResolvedCitation, found: FoundStatute
    ) -> Finding | None:
        named = self._named(sentence, citation, found)
        if not named or sentence.speaks_of_another_date(citation.start):
            return None
        start, definition = named
        term = definition.term
        term_key = plain_key(term)
        if any(self._may_have(each, term_key) for each in sentence.citations_listed_with(citation)):
            return None
        home = found.address._replace(**definition.position._asdict())
        part = self._wordings.part_of(found)
        text = next((each.text for each in part if each.position == found.position), part[-1].text)
        message = f"「{term}」を定義しているのは{home.label}です。{found.cite}にこの語はありません"
        start += sentence.start
        return Finding(
            FindingKind.OTHER_SUBJECT, message, start, start + len(term), shortened(text), excerpt(text, [])
        )

    def _named(
        self, sentence: CitingSentence, citation: ResolvedCitation, found: FoundStatute
    ) -> tuple[int, Definition] | None:
        """The longest of its 条's terms that stands beside the citation, and where."""
        prose = sentence.prose
        follows = _TERM_FOLLOWS.match(prose, citation.end)
        leads = _TERM_LEADS.search(prose, max(0, citation.start - 20), citation.start)
        leads = leads if leads and _IS_CITED_ALONE.match(prose, citation.end) else None
        if not found.provision or not (follows or leads):
            return None
        defined = self._definitions(found.edition, found.provision)
        for length in range(_LONGEST_TERM if defined else 0, 1, -1):
            starts = [follows.end()] if follows else []
            starts += [leads.start() - length] if leads and leads.start() >= length else []
            for start in starts:
                definition = defined.get(sentence.written[start : start + length])
                if definition and is_whole_word(prose, start, start + length):
                    return None if _QUALIFIES_ANOTHER.match(prose, start + length) else (start, definition)
        return None

    def _definitions(self, edition: Edition, provision: HeldProvision) -> dict[str, Definition]:
        if provision.id not in self._defined:
            stated = definitions_of(blocks_of(edition.element(provision)), provision.caption)
            full = [each for each in stated if each.form <= Form.SENTENCE]
            self._defined[provision.id] = {each.term: each for each in reversed(full)}
        return self._defined[provision.id]

    def _may_have(self, citation: ResolvedCitation, term_key: str) -> bool:
        part = self._wordings.part_of(citation.found)
        return not part or any(term_key in key for passage in part for key in passage.keys)
