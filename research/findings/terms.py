"""A term that is cited to one 項 or 号, and that its 条 defines in another. Lists of 定義 are often renumbered."""

from dataclasses import replace
from typing import NamedTuple

from legal.defining.definitions import Definition, Form, definitions_of
from legal.defining.terms import is_whole_word
from legal.findings.labels import Label, LabelPlace, is_a_noun
from legal.findings.wording_keys import plain_key
from legal.layout.blocks import Position
from legal.text.patterns import compiled
from research.addresses import FoundStatute
from research.findings.draft import Draft
from research.findings.models import (
    Claim,
    ClaimKind,
    ClaimVerdict,
    Finding,
    FindingKind,
    ResolvedCitation,
    excerpt,
    shortened,
)
from research.findings.sentences import CitingSentence
from research.findings.wordings import Wordings
from store.editions import Edition, HeldProvision

_TERM_FOLLOWS = compiled(
    "(?:（[^（）]{0,60}）|《[^《》]{0,60}》)?(?:に(?:規定する|規定される|いう|定める|掲げる)|所定の|でいう|の)、?「?"
)
_TERM_LEADS = compiled("」?(?:(?:の(?:定義|意義))?(?: ?（|: ?)|の(?:定義|意義)(?:について)?は、?)$")
# In X（…に規定するY）, the citation is of Y.
_IS_CITED_ALONE = compiled(
    "[§、・ ]*(?:参照)?(?:[）。\n]|に(?:あ[るり]|よ[るり]|(?:定め|規定)(?:[がらさ]|す?るものを))|$)"
)
# In …に規定するXのY, the citation may be of Y.
_QUALIFIES_ANOTHER = compiled("の(?!定義|意義)[一-鿿ァ-ヺ]")
_TERM_IN_ASIDE = compiled("（([^（）]{2,30})）(?![にの])")
_CLOSING_ASIDE = compiled(r"(?<=.)[（(][^（()]*[）)]$")
_TITLES_GROUPS = compiled("税目|税法|分野|大?[区分][分類]|種[類別]|法令名?|法律名?")
_TITLES_REMARKS = compiled("備考|メモ|コメント|結果|判定|担当|確認|状況|処理")
_LONGEST_MARK = 3  # a row's number, or a tick
_DEFINITIONS = "（定義）"
_LONGEST_TERM = 60
_LONGEST_REMARK = 8  # beside a citation in its cell


class _Defined(NamedTuple):
    definition: Definition
    provision: HeldProvision


def label_of_row(draft: Draft, sentence: CitingSentence, citation: ResolvedCitation) -> Label | None:
    """The term of the row whose one citation this is: the first noun that is no group of rows and no remark."""
    context = draft.context_at(sentence.start + citation.start)
    if not context or not context.cell or len(sentence.own_words) > _LONGEST_REMARK:
        return None
    spans = [draft.span_of(cell.place) for cell in draft.row_of(context)]
    if sum(len(draft.citations_in(*span)) for span in spans) != 1:
        return None
    group, has_words = None, False
    for cell, (start, end) in zip(draft.row_of(context), spans, strict=True):
        words = draft.text[start : min(end, start + _LONGEST_TERM)]
        if start < sentence.end and end > sentence.start:
            if has_words:  # what follows the citation is then a remark on the row
                break
            continue
        own = draft.document.context_at(cell.place.start) if cell.place else None
        title = "".join(each.text.text for each in own.column_titles[-1:]) if own else ""
        name = _CLOSING_ASIDE.sub("", words.strip())
        has_words |= len(name) > _LONGEST_MARK
        if is_a_noun(name) and not _TITLES_REMARKS.search(title):
            label = Label(start + words.index(name) - sentence.start, name, LabelPlace.ROW)
            if cell.down == 1 and not _TITLES_GROUPS.fullmatch(title):
                return label
            group = label
    return group


class TermJudge:
    def __init__(self, wordings: Wordings) -> None:
        self._wordings = wordings
        self._defined: dict[int, dict[str, _Defined]] = {}

    def claim(
        self, sentence: CitingSentence, citation: ResolvedCitation, in_row: Label | None
    ) -> Claim | None:
        """None unless a term is named beside it."""
        found = citation.found
        if not isinstance(found, FoundStatute) or not found.provision or found.position == Position():
            return None
        if not (named := self._named(sentence, citation, found, in_row)):
            return None
        start, (definition, provision) = sentence.start + named[0], named[1]
        term, part = definition.term, self._wordings.part_of(found)
        end, is_here = start + len(term), provision.id == found.provision.id
        text = next(
            (each.text for each in part if each.position == found.position), part[-1].text if part else ""
        )
        claim = Claim(
            "", start, end, ClaimKind.SUBJECT, ClaimVerdict.CONFIRMED, found.cite, citation=citation
        )
        if is_here and (
            found.position.holds(definition.position) or definition.position.holds(found.position)
        ):
            return replace(
                claim, source=shortened(next((each.text for each in part if term in each.text), text))
            )
        if any(self._may_have(each, plain_key(term)) for each in sentence.citations_listed_with(citation)):
            return None
        home = found.address._replace(article=provision.num, **definition.position._asdict())
        home = home if not is_here else home._replace(article=found.address.article)
        message = f"「{term}」を定義しているのは{home.label}です。{found.cite}にこの語はありません"
        finding = Finding(
            FindingKind.OTHER_SUBJECT, message, start, end, shortened(text), excerpt(text, []), home.cite
        )
        return replace(claim, verdict=ClaimVerdict.CONTRADICTED, source=shortened(text), finding=finding)

    def _named(
        self, sentence: CitingSentence, citation: ResolvedCitation, found: FoundStatute, in_row: Label | None
    ) -> tuple[int, _Defined] | None:
        """The longest of its 条's terms that stands beside the citation, and where."""
        prose = sentence.prose
        follows = _TERM_FOLLOWS.match(prose, citation.end)
        leads = _TERM_LEADS.search(prose, max(0, citation.start - 20), citation.start)
        leads = leads if leads and _IS_CITED_ALONE.match(prose, citation.end) else None
        in_aside = _TERM_IN_ASIDE.match(prose, citation.end)
        if not found.provision or not (follows or leads or in_row or in_aside):
            return None
        defined = self._definitions(found.edition, found.provision)
        if in_row and in_row.text in defined:
            return in_row.start, defined[in_row.text]
        if in_aside and in_aside[1] in defined:
            return in_aside.start(1), defined[in_aside[1]]
        for length in range(_LONGEST_TERM if defined else 0, 1, -1):
            starts = [follows.end()] if follows else []
            starts += [leads.start() - length] if leads and leads.start() >= length else []
            for start in starts:
                definition = defined.get(sentence.written[start : start + length])
                if definition and is_whole_word(prose, start, start + length):
                    return None if _QUALIFIES_ANOTHER.match(prose, start + length) else (start, definition)
        return None

    def _definitions(self, edition: Edition, provision: HeldProvision) -> dict[str, _Defined]:
        """Those of a 条 of 定義 take in its law's other such 条, between which terms get moved."""
        if provision.id not in self._defined:
            articles = edition.of_kind(provision.kind) if provision.caption == _DEFINITIONS else ()
            others = [each for each in articles if each.caption == _DEFINITIONS and not each.suppl_index]
            self._defined[provision.id] = {
                each.term: _Defined(each, held)
                for held in (*reversed(others), provision)
                for each in reversed(list(definitions_of(edition.blocks(held), held.caption)))
                if each.form <= Form.SENTENCE
            }
        return self._defined[provision.id]

    def _may_have(self, citation: ResolvedCitation, term_key: str) -> bool:
        part = self._wordings.part_of(citation.found)
        return not part or any(term_key in key for passage in part for key in passage.keys)
