"""What a text says that a citation is about, compared with the provision's caption and words."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from legal import numbering
from legal.address import Address, ClauseAddress, StatuteAddress
from legal.citations.cites import parse_cite
from legal.findings.labels import (
    FILLER,
    Label,
    LabelPlace,
    core_of,
    labels_beside,
    names_of,
    share_in_caption,
    statement_before,
    without_aspect,
    words_in,
)
from legal.findings.wording_keys import caption_key, is_abridged
from legal.law_tree import ProvisionKind
from legal.layout.spans import Mark, joined, wholly
from legal.search.query import pairs_of
from legal.text.dates import ONE_DAY, era_date
from legal.text.patterns import KANJI_NUMERALS, compiled
from legal.topics import topic_named
from research.addresses import FoundClause, FoundStatute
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
from research.findings.neighbours import NearbyProvisions
from research.findings.sentences import CitingSentence
from research.findings.terms import TermJudge, label_of_row
from research.findings.wordings import (
    Captioned,
    CitedWording,
    WordingBlock,
    Wordings,
    caption_of,
    position_of,
)
from research.mirror import Mirror, today
from store.citations.library import Catalogue

_SHORTEST_SUBJECT = 3
_SHORTEST_INNER_CAPTION = 5
_SOURCE_CONTEXT = 60
_HAS_A_CLAUSE = compiled("[。、「]")

_NOT_HELD = "引用先の本文を収録していないか、特定できません"
_OTHER_DATE = "改正前など別の時点の条文として引かれています"
_OTHER_WORDS = "見出しや本文と言葉が異なり、同じ事柄かどうかは比べていません"


class _Naming(NamedTuple):
    """A name, and the provision that it is given to."""

    name: str
    label: Label
    found: FoundStatute | FoundClause
    wordings: list[CitedWording]  # its own, and those of the citations listed with it

    @property
    def key(self) -> str:
        return caption_key(self.name)

    @property
    def own_key(self) -> str:
        return caption_key(_own_caption(self.found))

    @property
    def is_whole_label(self) -> bool:
        return self.label.is_certain and self.name == FILLER.sub("", self.label.text)

    @property
    def is_foreign(self) -> bool:
        return not any(_is_about(each, self.name) for each in self.wordings)

    @property
    def is_a_paraphrase(self) -> bool:
        key, own = self.key, self.own_key
        shared = 2 * sum(pair in own for pair in pairs_of(key))
        return shared >= len(key) if self.label.place is LabelPlace.PROSE else shared > len(key)


class _Owner(NamedTuple):
    """The provision whose subject a name is."""

    words: str  # for the message
    cite: str = ""
    until: str = ""  # the last day on which it was the cited number's


class SubjectJudge:
    def __init__(self, mirror: Mirror, wordings: Wordings, draft: Draft) -> None:
        self._wordings, self._draft, self._library = wordings, draft, Catalogue(mirror.store, today())
        self._terms, self._neighbours = TermJudge(wordings), NearbyProvisions(mirror, wordings)
        # Each says whose subject the name is, if it is another provision's.
        self._rules: tuple[Callable[[_Naming], _Owner | None], ...] = (
            self._by_other_caption,
            self._by_former_caption,
            self._by_abridged_caption,
            self._by_leading_caption,
            self._by_measure,
        )

    def claims(self, sentence: CitingSentence) -> Iterator[Claim]:
        for citation in sentence.citations:
            claim = None if citation.is_inferred else self._claim(sentence, citation)
            if claim and claim.finding and sentence.speaks_of_another_date(citation.start):
                claim = replace(
                    claim, verdict=ClaimVerdict.NOT_COMPARED, source="", reason=_OTHER_DATE, finding=None
                )
            if claim:
                yield claim

    def _claim(self, sentence: CitingSentence, citation: ResolvedCitation) -> Claim | None:
        in_row = label_of_row(self._draft, sentence, citation)
        if claim := self._terms.claim(sentence, citation, in_row):
            return claim
        labels = [*labels_beside(sentence.prose, citation.start, citation.end, citation.caption)]
        labels += [in_row] if in_row else []
        judged = [each for label in labels if (each := self._judge(sentence, citation, label))]
        if decided := next((each for each in judged if each.finding), None):
            return decided
        is_confirmed = any(each.verdict is ClaimVerdict.CONFIRMED for each in judged)
        statement = None if is_confirmed else statement_before(sentence.prose, citation.start, citation.end)
        if statement and (finding := self._neighbours.finding(sentence, citation, statement)):
            claim = _claim(citation, finding.start, finding.end, ClaimVerdict.CONTRADICTED)
            return replace(claim, source=finding.provision.text, finding=finding)
        return next(iter(judged), None)

    def _judge(self, sentence: CitingSentence, citation: ResolvedCitation, label: Label) -> Claim | None:
        start, found = sentence.start + label.start, citation.found
        uncompared = _claim(citation, start, start + len(label.text), ClaimVerdict.NOT_COMPARED)
        is_listed = label.is_certain and label.place is not LabelPlace.PROSE
        if not isinstance(found, FoundStatute | FoundClause) or not (own := self._wordings.of(found)):
            is_unheld = is_listed and not found and not citation.is_absent and label.place is LabelPlace.ROW
            return replace(uncompared, reason=_NOT_HELD) if is_unheld else None
        listed = [self._wordings.of(each.found) for each in sentence.citations_listed_with(citation)]
        wordings = [each for each in listed if each]
        for name in names_of(label) if _is_captioned(found) and len(wordings) == len(listed) else ():
            naming = _Naming(name, label, found, wordings)
            if len(naming.key) < _SHORTEST_SUBJECT or naming.key in naming.own_key:
                continue
            if whose := next(filter(None, (rule(naming) for rule in self._rules)), None):
                return _contradicted(citation, naming, start + label.text.find(name), whose)
        if source := _confirming(label, found, own) or self._spelling(label, found, own):
            return replace(uncompared, verdict=ClaimVerdict.CONFIRMED, source=source)
        homes = self._provisions_of(label.text) if label.is_certain else []
        if _whole(found) in homes:
            source = _own_caption(found) or shortened(own.passages[0].text)
            reason = f"「{label.text}」は、この規定が定める制度の呼び名です"
            return replace(uncompared, verdict=ClaimVerdict.CONFIRMED, source=source, reason=reason)
        usual = f"。「{label.text}」の主な規定は{homes[0].cite}です" if homes else ""
        return replace(uncompared, reason=_OTHER_WORDS + usual) if is_listed else None

    def _spelling(self, label: Label, found: FoundStatute | FoundClause, wording: CitedWording) -> str:
        """The words that a label is put together from, unless it is rather another provision's caption."""
        name, caption = label.text, _own_caption(found)
        if not label.is_certain or label.place is LabelPlace.PROSE:
            return ""
        part = wording.part(position_of(found))
        title = found.address.law.title if isinstance(found, FoundStatute) else ""
        share = share_in_caption(name, caption, "\n".join([title, *map(_own_words, part)]))
        core = caption_key("".join(core_of(name)))
        if share is None or len(core) < _SHORTEST_SUBJECT or (share < 0.5 and not any(position_of(found))):
            return ""
        own_key = caption_key("".join(core_of(caption)))
        if core not in own_key and self._is_anothers(core, own_key, found):
            return ""
        if share >= 0.5:
            return caption
        word = max(core_of(name), key=len)
        passage = max(part, key=lambda each: sum(pair in each.text for pair in pairs_of(word)))
        return _around(passage.text, word)

    def _is_anothers(self, core: str, own_key: str, found: FoundStatute | FoundClause) -> bool:
        """Whether a caption has more of it than the cited one does: 配偶者控除 is not 配偶者特別控除."""
        pairs = pairs_of(core)
        own = sum(pair in own_key for pair in pairs)
        return any(
            (core in key or (len(key) >= _SHORTEST_INNER_CAPTION and key in core))
            and sum(pair in key for pair in pairs) > own
            for key in self._wordings.captions_beside(found)
            if key != caption_key(_own_caption(found))
        )

    def _provisions_of(self, name: str) -> list[Address]:
        """Of the measure that goes by this name, the chief first. Each is a whole 条 or clause."""
        topic = topic_named(name) or topic_named(without_aspect(name))
        cites = (*topic.provisions, *topic.clauses) if topic else ()
        addresses = (parse_cite(each, self._library) for each in cites)
        return [_widened(each) for each in addresses if isinstance(each, StatuteAddress | ClauseAddress)]

    def _by_measure(self, naming: _Naming) -> _Owner | None:
        """住宅ローン控除 is 措法41, which has no such words. A 条 that builds on a measure may go by its name."""
        found = naming.found
        if not isinstance(found, FoundStatute) or not naming.is_whole_label or len(naming.wordings) > 1:
            return None
        homes = [
            each
            for each in self._provisions_of(naming.name)
            if isinstance(each, StatuteAddress) and each.law.key == found.address.law.key
        ]
        if not homes or _whole(found) in homes or naming.label.place is LabelPlace.PROSE:
            return None
        held = [found.edition.find(each.article, 0, ProvisionKind.ARTICLE) for each in homes]
        texts = [self._wordings.of_provision(found.edition, each).text for each in held if each]
        own = naming.wordings[0].text
        is_related = any(_names_article(own, each.article) for each in homes) or any(
            _names_article(text, found.address.article) for text in texts
        )
        if not texts or is_related or share_in_caption(naming.name, _own_caption(found), own) is not None:
            return None
        return _Owner(f"{homes[0].label}が定める制度です", homes[0].cite)

    def _by_other_caption(self, naming: _Naming) -> _Owner | None:
        if naming.label.place is LabelPlace.CAPTION:  # the citation's own status tells that
            return None
        # 相続税法16条 speaks of 遺産に係る基礎控除額, but it only uses what another 条 provides.
        is_only_used = (
            naming.is_whole_label
            and naming.label.place is not LabelPlace.PROSE
            and len(naming.key) >= _SHORTEST_INNER_CAPTION
            and len(naming.wordings) == 1
            and not position_of(naming.found).paragraph
            and not re.search(f"{re.escape(naming.name)}(?!額)", naming.wordings[0].text)
            and naming.name in naming.wordings[0].text
        )
        if not (naming.is_foreign or is_only_used):
            return None
        other = self._wordings.captions_beside(naming.found).get(naming.key)
        return _as_caption_of(other, naming.found) if other else None

    def _by_former_caption(self, naming: _Naming) -> _Owner | None:
        for former in self._wordings.formers(naming.found) if naming.is_foreign else ():
            caption = caption_of(former.provision)
            key = caption_key(caption)
            may_abridge = naming.is_whole_label and key != naming.own_key and not naming.is_a_paraphrase
            if naming.key == key or (may_abridge and _abridges(naming.name, key)):
                day = former.edition.day
                last = (
                    next(each.end for each in former.edition.timeline.periods if each.start == day) - ONE_DAY
                )
                return _Owner(
                    f"{era_date(day)}時点のこの条の見出し（{_bare(caption)}）に当たります",
                    "",
                    last.isoformat(),
                )
        return None

    def _by_abridged_caption(self, naming: _Naming) -> _Owner | None:
        if (
            not naming.is_whole_label
            or naming.is_a_paraphrase
            or naming.own_key == "定義"
            or not naming.is_foreign
        ):
            return None
        captions = self._wordings.captions_beside(naming.found)
        abridged = [each for each in captions if naming.key[:2] in each and _abridges(naming.name, each)]
        return _as_caption_of(captions[min(reversed(abridged), key=len)], naming.found) if abridged else None

    def _by_leading_caption(self, naming: _Naming) -> _Owner | None:
        """相続税の総額に適用する税率 begins with the caption 相続税の総額, and has nothing of its own 条's."""
        key, own = naming.key, naming.own_key
        is_apart = naming.label.place is LabelPlace.CAPTION and not position_of(naming.found).paragraph
        if not is_apart or any(pair in own for pair in pairs_of(key)):
            return None
        texts = [passage.text for each in naming.wordings for passage in each.passages]
        if all(any(word in text for text in texts) for word in words_in(naming.name)):
            return None
        captions = self._wordings.captions_beside(naming.found)
        heads = (key[:length] for length in range(len(key) - 1, _SHORTEST_INNER_CAPTION - 1, -1))
        return next(
            (_as_caption_of(captions[each], naming.found) for each in heads if each in captions), None
        )


def _claim(citation: ResolvedCitation, start: int, end: int, verdict: ClaimVerdict) -> Claim:
    cite = citation.found.cite if citation.found else ""
    return Claim("", start, end, ClaimKind.SUBJECT, verdict, cite, citation=citation)


def _contradicted(citation: ResolvedCitation, naming: _Naming, start: int, whose: _Owner) -> Claim:
    caption, end = _bare(_own_caption(naming.found)), start + len(naming.name)
    message = f"「{naming.name}」は{whose.words}。{naming.found.cite}の見出しは「{caption}」です"
    provision = joined(["（", wholly(caption, Mark.MATCH), "）"])
    finding = Finding(
        FindingKind.OTHER_SUBJECT, message, start, end, caption, provision, whose.cite, whose.until
    )
    return replace(
        _claim(citation, start, end, ClaimVerdict.CONTRADICTED), source=provision.text, finding=finding
    )


def _confirming(label: Label, found: FoundStatute | FoundClause, wording: CitedWording) -> str:
    """The caption that the label is, or the words of the cited part that have it."""
    name, caption = FILLER.sub("", label.text), _own_caption(found)
    key, own_key = caption_key(name), caption_key(caption)
    if len(key) < 2 or not (label.is_certain or key == own_key):
        return ""
    if own_key and len(key) <= len(own_key) and (key in own_key or _abridges(name, own_key)):
        return caption if is_abridged(name, caption) else ""
    position = position_of(found)
    if len(key) < _SHORTEST_SUBJECT or not any(position):  # a whole 条 mentions much that it is not about
        return ""
    return next((shortened(each.text) for each in wording.part(position) if name in each.layers[-1].text), "")


def _own_words(passage: WordingBlock) -> str:
    """Without the captions of what it cites."""
    asides = (each.text for each in passage.layers[:-1] if _HAS_A_CLAUSE.search(each.text))
    return "\n".join([passage.layers[-1].text, *asides])


def _around(text: str, word: str) -> str:
    at = max(text.find(word), 0)
    return excerpt(text, [(at, at + len(word))], _SOURCE_CONTEXT).text


def _whole(found: FoundStatute | FoundClause) -> Address:
    return _widened(found.address)


def _widened(address: StatuteAddress | ClauseAddress) -> Address:
    return address.whole if isinstance(address, StatuteAddress) else replace(address, subdivision="")


def _names_article(text: str, article: str) -> bool:
    return bool(re.search(f"{numbering.kanji_label(article)}(?!の[{KANJI_NUMERALS}])", text))


def _as_caption_of(other: Captioned, found: FoundStatute | FoundClause) -> _Owner:
    if isinstance(found, FoundStatute):
        label = numbering.label(other.number)
        cite = found.address.law.title + label
    else:
        label = cite = ClauseAddress(found.address.tsutatsu, other.number).cite
    within = f"を含む{other.division}" if other.division else ""
    return _Owner(f"{label}{within}（{_bare(other.caption)}）の見出しに当たります", cite)


def _is_captioned(found: object) -> bool:
    if isinstance(found, FoundStatute):
        return bool(found.address.article and not found.suppl_index and _own_caption(found))
    return isinstance(found, FoundClause) and bool(_own_caption(found))


def _own_caption(found: FoundStatute | FoundClause) -> str:
    if isinstance(found, FoundClause):
        return found.clauses[0].clause.title if found.clauses else ""
    return caption_of(found.provision) if found.provision else ""


def _bare(caption: str) -> str:
    return caption[1:-1] if caption.startswith(("（", "(")) and caption.endswith(("）", ")")) else caption


def _abridges(name: str, other_key: str) -> bool:
    keys = [caption_key(word) for word in words_in(name)]
    return all(key in other_key for key in keys) and 3 * sum(map(len, keys)) >= len(other_key) > 0


def _is_about(wording: CitedWording, name: str) -> bool:
    """Whether the provision's own words name the subject. Captions of what it cites, in brackets, do not count."""
    words = words_in(name)
    if not all(word in wording.text for word in words):
        return False
    asides = (layer.text for each in wording.passages for layer in each.layers[:-1])
    own = [wording.caption, wording.headings, *(each.layers[-1].text for each in wording.passages)]
    text = "\n".join([*own, *(aside for aside in asides if aside.endswith("。"))])
    return all(word in text for word in words)
