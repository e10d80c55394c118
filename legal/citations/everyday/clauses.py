"""Citations of a 通達's clauses: 法基通9-2-9～11, 評価通達（…）24の(2), 同通達178."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from legal.citations import patterns
from legal.citations.everyday.amendments import is_lasting, led_by_before, noted_before
from legal.citations.everyday.antecedents import Mentions
from legal.citations.everyday.find import caption_among
from legal.citations.everyday.name_ends import NameEnds
from legal.citations.everyday.patterns import fold_citations
from legal.citations.everyday.prose_index import ProseIndex, past
from legal.citations.models import ClauseCitation, Why
from legal.citations.names import run_before
from legal.guidance.clause_numbers import (
    ClauseSpan,
    Scheme,
    match_appendix,
    match_clause_list,
    match_subdivision,
)
from legal.guidance.tsutatsu import Tsutatsu, find_tsutatsu, known, mirrored
from legal.law_names import act_title
from legal.text.patterns import compiled
from legal.text.sentences import Bracket

_GENERIC = "(?:(?P<same>同(?P<of_the_act>法)?|上記|当該)|本件?|現行?)?(?:基本通達|基通|通達)"
_BEFORE_A_NUMBER = r"[」】\]*_`\"”' ]{0,5}"
_IS_A_WORD = f"{patterns.QUANTITY}|(?![及又並若参等項注中本前後但柱第各他別共])[一-鿿ァ-ヺ]"
_SIBLING = "(?:及び|又は|から|ないし|[~・]|、(?=（[0-9]+）[、。）及の]))?(（([0-9]{1,2})）)"
# 9-2-99 with no name before it. It is no part of a longer number, a date, an address or a telephone number.
_BARE_NUMBER = (
    "(?<=[はがもとでにや、。「（])[0-9]{1,2}(?:の[0-9])?(?:-[0-9]{1,3}){2}(?:の[0-9]{1,2})*+(?![0-9-]|付)"
)
_ONLY_NUMBERS = "（(?:[0-9-]|[の、，・~共]|及び|ほか|等|参照|（[0-9]+）)+）"
_LONGEST_GAP = 600  # between a clause and a 同9-2-10 that leans on it


@cache
def _names() -> str:
    names = sorted({fold_citations(name) for each in known() for name in each.names}, key=len, reverse=True)
    return "|".join(name.replace("(", r"\(") for name in names)


@dataclass(frozen=True)
class _Meaning:
    tsutatsu: Tsutatsu | None
    is_former: bool = False
    is_inferred: bool = False


class ClauseFinder:
    def __init__(self, text: str, index: ProseIndex, name_ends: NameEnds, own: Tsutatsu | None) -> None:
        """`own` is what a bare 基通 means."""
        self._text, self._index, self._own = text, index, own
        self._definitions = deque(name_ends.definitions)
        self._defined: dict[str, _Meaning] = {}
        self._formerly: set[Tsutatsu] = set()
        self._last: _Meaning | None = None
        self._by_law: list[ClauseCitation] = []
        self.citations: list[ClauseCitation] = []
        self.numbers: list[tuple[int, int]] = []  # the stretches that are no statute's
        self.identified: list[tuple[int, int]] = []  # the asides that give a known 通達's own number

    def find(self) -> None:
        position = 0
        search = compiled(
            f"(?P<known>{_names()})|通達|基通|(?P<same>同項(?![目各第0-9]))"
            f"|(?P<general>総則(?=6項))|(?P<ditto>(?<![一-鿿])同 ?(?=[0-9]))"
            f"|(?P<bare>{_BARE_NUMBER})"
        ).search
        while match := search(self._text, position):
            position = match.end()
            bracket = self._index.around(match.start())
            if bracket and (
                (self._text[bracket.start] == "《" and bracket.end > position + 20)
                or self._is_in_own_aside(position)
            ):
                continue
            if match["same"]:
                self._same_clause(match.start(), position)
                continue
            if match["general"]:  # as everyone calls 評基通6
                self._clauses(
                    match[0], match.start(), position, _Meaning(find_tsutatsu("評基通"), is_inferred=True)
                )
                continue
            if match["bare"]:
                self._bare(match.start(), match[0])
                continue
            if match["ditto"]:
                self._ditto(match.start(), position)
                continue
            start = match.start() if match["known"] else position - len(run_before(self._text, position))
            self._named(start, position)

    def _is_in_own_aside(self, position: int) -> bool:
        is_inside = self.identified and self.identified[-1][0] < position < self.identified[-1][1]
        return bool(is_inside) and not self._text[position : position + 1].isdigit()

    def _named(self, start: int, end: int) -> None:
        text, index = self._text, self._index
        run = run_before(text, end)
        term = next((run[cut:] for cut in range(len(run)) if run[cut:] in self._defined), "")
        if len(term) >= end - start or (
            term and not find_tsutatsu(text[start:end]) and len(run) - len(term) <= 2
        ):
            start = end - len(term)
        elif generic := compiled(f"(?:^|(?<=[0-9条項号])|(?=同|上記|当該)){_GENERIC}$").search(
            text[start:end]
        ):
            start += generic.start()
        name = text[start:end]
        after = compiled(_BEFORE_A_NUMBER).match(text, end)
        asides = index.asides_after(after.end() if after else end)
        meaning = self._meaning(name, start)
        notes = [words for aside in asides if noted_before(words := index.words_in(aside))]
        if notes or (name not in self._defined and led_by_before(text, start)):
            meaning = replace(meaning, is_former=True)
            if meaning.tsutatsu and any(is_lasting(note) for note in notes):
                self._formerly.add(meaning.tsutatsu)
        if asides and meaning.tsutatsu:
            self.identified.append((asides[0].start, asides[-1].end))
        self._define(start, end, meaning)
        at = asides[-1].end if asides else after.end() if after else end
        at = past(text, at, " の")
        has_clauses = self._clauses(name, start, at, meaning)
        if not has_clauses and asides and self._lists_clauses(asides[0]):
            has_clauses = self._clauses(name, asides[0].start + 1, asides[0].start + 1, meaning)
        if meaning.tsutatsu or has_clauses or not compiled(_GENERIC).fullmatch(name):
            self._last = meaning

    def _lists_clauses(self, aside: Bracket) -> bool:
        """法基通（9-2-12、9-2-13）"""
        is_numbers = compiled(_ONLY_NUMBERS).fullmatch(self._text, aside.start, aside.end)
        return bool(is_numbers and compiled("（[0-9の]{1,6}-").match(self._text, aside.start))

    def _meaning(self, name: str, start: int) -> _Meaning:
        if name in self._defined:
            return self._defined[name]
        if named := find_tsutatsu(name):
            return _Meaning(named, named in self._formerly)
        generic = compiled(_GENERIC).fullmatch(name)
        if not generic or generic["of_the_act"]:
            return _Meaning(None)
        if generic["same"]:
            return self._last or _Meaning(None)
        if self._own:
            return _Meaning(self._own)
        return replace(self._last, is_inferred=True) if self._last and "本件" not in name else _Meaning(None)

    def _define(self, name_start: int, name_end: int, meaning: _Meaning) -> None:
        while self._definitions and self._definitions[0].name_end <= name_end:
            definition = self._definitions.popleft()
            if definition.name_end > name_start:
                if not meaning.tsutatsu and (named := find_tsutatsu(definition.term)):
                    meaning = replace(meaning, tsutatsu=named)
                is_former = meaning.is_former and (
                    bool(noted_before(definition.note)) or not definition.note.startswith("「")
                )
                self._defined[definition.term] = replace(meaning, is_former=is_former)
            elif definition.term.endswith("通達") and not find_tsutatsu(definition.term):
                self._defined[definition.term] = _Meaning(None)

    def _ditto(self, start: int, end: int) -> None:
        last = self.citations[-1] if self.citations else None
        if (
            last
            and self._last
            and 0 <= start - last.end < _LONGEST_GAP
            and "条" not in self._text[last.end : start]
        ):
            self._clauses(last.name, start, end, self._last)

    def _bare(self, start: int, number: str) -> None:
        """Taken for a clause if it lies in the same 節 as the last one cited."""
        last = self.citations[-1] if self.citations else None
        if not last or not last.tsutatsu or not 0 < start - last.end < _LONGEST_GAP:
            return
        if number.split("-")[:2] == last.number.split("-")[:-1]:
            self._clauses(last.name, start, start, _Meaning(last.tsutatsu, is_inferred=True))

    def _is_topic(self, clause: ClauseCitation) -> bool:
        """Whether a later 同項 can mean the clause: not if it is in an aside, or follows a statute's 項 in its sentence."""
        sentence = max(self._index.sentence_start(clause.start), clause.start - _LONGEST_GAP)
        return not self._index.around(clause.start) and "項" not in self._text[sentence : clause.start]

    def _same_clause(self, start: int, end: int) -> None:
        """Reads 同項 as the last clause, since writers call a clause a 項: 評価通達6項."""
        last = self.citations[-1] if self.citations else None
        if not last or not self._index.paragraph_start(start) <= last.start < start < last.end + _LONGEST_GAP:
            return
        if not compiled("[条項]").search(self._text, last.end + 1, start) and self._is_topic(last):
            subdivision, end = match_subdivision(self._text, end)
            self.citations.append(
                replace(last, start=start, end=end, subdivision=subdivision, caption="", is_inferred=True)
            )
            self.numbers.append((start, end))

    def _clauses(self, name: str, start: int, at: int, meaning: _Meaning) -> bool:
        spans = self._spans(at, meaning.tsutatsu)
        ends = []
        for span in spans:
            ends.append((span.number, span.start, span.first_end or span.end))
            if span.last:
                ends.append((span.last, span.last_start, span.end))
        for number, begin, end in ends:
            citation = self._citation(name, number, begin, end, meaning)
            if any(span.last and span.last_start == begin for span in spans):
                citation.caption = caption_among(
                    self._index, self._index.asides_after(end), ends_a_range=True
                )
            self.numbers.append((begin, self._blank_until(citation.end)))
            if begin == at:
                citation.start = start
            if name.startswith("同法") or (
                not meaning.tsutatsu
                and name not in self._defined
                and (name in ("基本通達", "基通") or self._text.endswith(("その通達", "その通達（"), 0, at))
            ):
                self._by_law.append(citation)
            self.citations += [citation, *self._siblings(citation)]
        return bool(spans)

    def _siblings(self, first: ClauseCitation) -> Iterator[ClauseCitation]:
        """The (3) of 9-2-9(1)及び(3)."""
        position = first.end
        while first.subdivision.endswith(")") and (sibling := compiled(_SIBLING).match(self._text, position)):
            position = sibling.end()
            yield replace(
                first, start=sibling.start(1), end=position, subdivision=f"({sibling[2]})", caption=""
            )

    def _blank_until(self, end: int) -> int:
        aside = self._index.opened_at.get(end)
        return aside.end if aside and self._text[end] == "《" else end

    def _citation(self, name: str, number: str, start: int, end: int, meaning: _Meaning) -> ClauseCitation:
        text, index = self._text, self._index
        subdivision, end = match_subdivision(text, end)
        asides = index.asides_after(end)
        if not subdivision and asides and text[asides[0].start] == "《":
            subdivision, further = match_subdivision(text, asides[0].end)
            end = further if subdivision else end
        citation = ClauseCitation(start, end, name, number, subdivision, caption_among(index, asides))
        if meaning.is_former or any(noted_before(index.words_in(aside)) for aside in asides):
            citation.why, citation.former = Why.FORMER_TEXT, meaning.tsutatsu
        elif meaning.tsutatsu:
            citation.tsutatsu, citation.is_inferred = meaning.tsutatsu, meaning.is_inferred
        else:
            citation.why = Why.NO_LAW
        return citation

    def _spans(self, start: int, named: Tsutatsu | None) -> list[ClauseSpan]:
        text = self._text
        table = match_appendix(text[start : start + 20])
        # 別表第一 is a statute's, also where 印基通 or 耐通 goes by its rows.
        if table and (text.startswith("付表", start) or (named and "第" not in text[start : start + 4])):
            return [ClauseSpan(table[0], start, start + table[1])]
        if not compiled("[0-9第別]").match(text, start):
            return []
        schemes = dict.fromkeys([named.scheme] if named else []) | dict.fromkeys(
            (Scheme.CHAPTER, Scheme.ARTICLE)
        )
        found = max(
            (match_clause_list(text, start, each) for each in schemes),
            key=lambda spans: spans[0].end if spans else 0,
        )
        found = (
            found
            or match_clause_list(text, start, Scheme.SERIAL)
            or match_clause_list(text, start, Scheme.OWN_ARTICLES)
        )
        if (
            found
            and "-" not in found[0].number
            and compiled(_IS_A_WORD).match(text, found[0].first_end or found[0].end)
        ):
            return []
        return found

    def name_by_law(self, mentions: Mentions) -> None:
        """同法基本通達, or a bare 基本通達 in a passage about one tax."""
        for citation in self._by_law:
            is_said = citation.name.startswith("同法")
            law = (
                mentions.last(citation.start, lambda name: bool(name.laws))
                if is_said
                else next((name for _, name in mentions.before(citation.start)), None)
            )
            act = act_title(law.laws[0].title) if law and len(law.laws) == 1 else None
            fitting = [
                each for each in mirrored() if each.base_laws[:1] == (act,) and "基本通達" in each.title
            ]
            if fitting and citation.why is Why.NO_LAW:
                citation.tsutatsu, citation.why, citation.is_inferred = fitting[0], None, not is_said
