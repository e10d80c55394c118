"""A citation whose subject, as the sentence names it, is the caption of another number."""

import re
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from legal.findings.wording_keys import caption_key
from legal.layout.spans import Mark, joined, wholly
from legal.text.dates import era_date
from legal.text.patterns import JOINT
from research.addresses import FoundClause, FoundStatute
from research.findings.models import Finding, FindingKind, ResolvedCitation
from research.findings.sentences import CitingSentence
from research.findings.wordings import Captioned, Wording, Wordings, caption_of

_NOUN = "[一-鿿々ァ-ヶー・]"
_PHRASE = (
    rf"{_NOUN}(?:{_NOUN}|[のいしみれりけえきめ](?={_NOUN})|[びは](?<=[及並又].)に?"
    "|に(?:係る|対する|よる|関する)|等?からの|[いしみれりけえ](?=の))*+[いしみれりけえ]?"
)
_NAMED_BEFORE = re.compile(
    rf"(?<!{_NOUN})({_PHRASE})」?(?:(?P<aside> ?（|: ?)|(?:について|に関して|の根拠|の規定|の定義)?は、?|を定め(?:る|た|ている))$"
)
_NAMED_AFTER = re.compile(
    rf"(?:の|に(?:よる|基づく)|の規定に(?:よる|基づく))「?({_PHRASE})(?!で)|は、?({_PHRASE})(?:を|について)(?:定め|規定)"
)
_POINTS_THERE = re.compile(
    "[§、・]*(?:に(?:よる|より|よっ|よれ|ある|定め|規定(?:が|され|して))|を?参照|で(?:ある|す|定め|規定)|のとおり|[。、\n]|$)"
)
_ENDS_THERE = re.compile("(?:[§、・ ]|及び|参照|等|など|ほか|本文|ただし書)*(?:[）。\n]|$)")
_WORD = re.compile("[一-鿿々ァ-ヶー]{2,}")
_FILLER = re.compile("(?:の(?:規定|特例|制度|適用|要件|取扱い?|定義|根拠)|制度|規定)+$")
_CONJUNCTION = re.compile(f"{JOINT}|等")
_SHORTEST_SUBJECT = 3


class _Subject(NamedTuple):
    start: int
    end: int
    text: str
    is_certain: bool  # that it names what the citation is about, and not just something in it


class Subjects:
    def __init__(self, wordings: Wordings) -> None:
        self._wordings = wordings
        self._captions: dict[Hashable, dict[str, Captioned]] = {}

    def findings(self, sentence: CitingSentence) -> Iterator[tuple[ResolvedCitation, Finding]]:
        for citation in sentence.citations:
            found = citation.found
            if citation.caption or citation.is_inferred or not _is_captioned(found):
                continue
            assert isinstance(found, FoundStatute | FoundClause)
            for subject in _subjects(sentence, citation):
                if finding := self._judge(sentence, citation, found, subject):
                    yield citation, finding
                    break

    def _judge(
        self,
        sentence: CitingSentence,
        citation: ResolvedCitation,
        found: FoundStatute | FoundClause,
        subject: _Subject,
    ) -> Finding | None:
        if sentence.speaks_of_another_date(citation.start):
            return None
        wordings = [self._wordings.of(each.found) for each in sentence.citations_listed_with(citation)]
        for name in _names(subject):
            is_foreign = all(each and not _is_about(each, name) for each in wordings)
            if is_foreign and (whose := self._whose(found, name, subject)):
                break
        else:
            return None
        caption = _bare(_own_caption(found))
        message = f"「{name}」は{whose}。{found.cite}の見出しは「{caption}」です"
        start = sentence.start + subject.start + subject.text.find(name)
        provision = joined(["（", wholly(caption, Mark.MATCH), "）"])
        return Finding(FindingKind.OTHER_SUBJECT, message, start, start + len(name), caption, provision)

    def _whose(self, found: FoundStatute | FoundClause, name: str, subject: _Subject) -> str:
        captions = self._captions_beside(found)
        key, own_key = caption_key(name), caption_key(_own_caption(found))
        may_abridge = subject.is_certain and name == _FILLER.sub("", subject.text)
        if len(key) < _SHORTEST_SUBJECT or key in own_key:
            return ""
        if other := captions.get(key):
            return _as_caption_of(other)
        for former in self._wordings.formers(found):
            caption = caption_of(former.provision)
            if key == caption_key(caption) or (may_abridge and _abridges(name, caption_key(caption))):
                return f"{era_date(former.edition.day)}時点のこの条の見出し（{_bare(caption)}）に当たります"
        is_a_paraphrase = 2 * sum(key[at : at + 2] in own_key for at in range(len(key) - 1)) > len(key)
        if is_a_paraphrase or not may_abridge:
            return ""
        abridged = [each for each in captions if key[:2] in each and _abridges(name, each)]
        return _as_caption_of(captions[min(abridged, key=len)]) if abridged else ""

    def _captions_beside(self, found: FoundStatute | FoundClause) -> dict[str, Captioned]:
        whole = found.address.tsutatsu.abbr if isinstance(found, FoundClause) else found.edition.revision.id
        if whole not in self._captions:
            captions = self._captions[whole] = {}
            for each in self._wordings.captions_beside(found):
                captions.setdefault(caption_key(each.caption), each)
        return self._captions[whole]


def _as_caption_of(other: Captioned) -> str:
    return f"{other.label}（{_bare(other.caption)}）の見出しに当たります"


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


def _subjects(sentence: CitingSentence, citation: ResolvedCitation) -> Iterator[_Subject]:
    before, after = sentence.before(citation.start, 60), sentence.after(citation.end, 60)
    if (named := _NAMED_BEFORE.search(before)) and (_ENDS_THERE if named["aside"] else _POINTS_THERE).match(
        after
    ):
        start = citation.start - len(before) + named.start(1)
        stands_alone = not before[: named.start(1)].strip("「") or before[named.start(1) - 1] in "、。「 ・"
        yield _Subject(start, start + len(named[1]), named[1], stands_alone)
    if named := _NAMED_AFTER.match(after):
        group = 1 if named[1] else 2
        yield _Subject(
            citation.end + named.start(group), citation.end + named.end(group), named[group], group == 2
        )


def _names(subject: _Subject) -> Iterator[str]:
    """The phrase, then without 制度 and the like, then without what qualifies it: 当期の寄附金の損金不算入."""
    phrase = _FILLER.sub("", subject.text)
    yield from dict.fromkeys((subject.text, phrase))
    for joint in re.finditer("の", phrase):
        if len(rest := phrase[joint.end() :]) >= 5:
            yield rest


def _words(name: str) -> list[str]:
    return _WORD.findall(_CONJUNCTION.sub(" ", name))


def _abridges(name: str, other_key: str) -> bool:
    keys = [caption_key(word) for word in _words(name)]
    return all(key in other_key for key in keys) and 3 * sum(map(len, keys)) >= len(other_key) > 0


def _is_about(wording: Wording, name: str) -> bool:
    """Whether the provision's own words name the subject. Captions of what it cites, in brackets, do not count."""
    words = _words(name)
    if not all(word in wording.text for word in words):
        return False
    asides = (layer.text for each in wording.passages for layer in each.layers[:-1])
    own = [wording.caption, wording.headings, *(each.layers[-1].text for each in wording.passages)]
    text = "\n".join([*own, *(aside for aside in asides if aside.endswith("。"))])
    return all(word in text for word in words)
