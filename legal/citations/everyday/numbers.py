"""Reading the numbers of one provision as people write them: 22条2項, 法法22②一, §709."""

import re
from dataclasses import dataclass

from legal.address import OWN_SUPPLEMENT, StatuteAddress, Supplement
from legal.citations.everyday.amendments import LAW_NUMBER, law_number
from legal.citations.everyday.name_ends import NameEnds
from legal.citations.everyday.patterns import ENGLISH, FORMAL, HYPHENATED, SHORTHAND, marked_numbers
from legal.citations.everyday.prose_index import ProseIndex, past
from legal.citations.find import WORD_BEFORE_RELATIVE, is_no_item, read_numbers
from legal.citations.models import Shorthand, Why, Written
from legal.text.numerals import parse_any_number
from legal.text.patterns import KANJI_DIGITS, compiled

_WHICH_SUPPLEMENT = f"[附付]則 ?(?:（ ?(?:(?P<order>[0-9]{{1,4}})|{LAW_NUMBER}[ ・]?抄?) ?）)?(?: ?抄)?"
_POSITIONAL = f"(?<![十百千])[{KANJI_DIGITS}]{{2,4}}(?![十百千])"


def _in_digits(written: str | None) -> str:
    """七〇九条, as vertical text has it, as 709条."""
    return compiled(_POSITIONAL).sub(lambda run: str(parse_any_number(run[0])), written) if written else ""


def _numbers(
    match: re.Match[str], paragraph: str | None, item: str | None
) -> tuple[StatuteAddress, Why | None]:
    marked, marked_item = marked_numbers(match)
    return read_numbers(
        _in_digits(match["article"]),
        _in_digits(paragraph or marked),
        _in_digits(item or marked_item),
        (match["subitem"] or "").replace("の", ""),
    )


@dataclass(frozen=True)
class NumberReader:
    text: str
    index: ProseIndex
    names: NameEnds

    def written_at(self, start: int) -> Written | None:
        text = self.text
        if text.startswith(("附則", "付則"), start):
            return self._in_supplement(start)
        if english := compiled(ENGLISH).match(text, start):
            article, paragraph, item = english.groups("")
            numbers, unreadable = read_numbers(article.replace("-", "の"), paragraph, item, "")
            is_named = self.names.before(start) is not None
            return Written(start, english.end(), numbers, unreadable=unreadable) if is_named else None
        if text[start] == "§":
            at = past(text, start, "§ ")
            written = self.formal(at) or self.shorthand(at)
            if written and written.numbers.article:
                written.start = start
                return self._hyphenated(written)
            return None
        formal = self.formal(start)
        if formal and (formal.numbers.article or not text[start].isdigit()):
            return self._hyphenated(self._with_bare_branches(formal))
        if text[start] in "第0123456789" and self.names.before(start) is not None:
            return self._after_a_name(start) or formal
        return formal

    def _after_a_name(self, start: int) -> Written | None:
        if self.text.endswith("人事院規則", 0, start):
            return None
        lacks_its_unit = self.text[start] == "第"  # 第25の2, where only the の shows a 条
        short = self.shorthand(start + 1 if lacks_its_unit else start)
        if short and ("_" in short.numbers.article if lacks_its_unit else short.numbers.article):
            short.start = start
            return short
        hyphenated = compiled(f"(?<=[法令則規])(?<![直課]法)[0-9]{{1,3}}{HYPHENATED}").match(self.text, start)
        return Written(start, hyphenated.end(), unreadable=Why.HYPHENATED) if hyphenated else None

    def _in_supplement(self, start: int) -> Written | None:
        which = compiled(_WHICH_SUPPLEMENT).match(self.text, start)
        assert which
        supplement = OWN_SUPPLEMENT
        if which["order"]:
            supplement = Supplement(order=int(which["order"]))
        elif which["number"]:
            supplement = Supplement(law_num=law_number(which))
        at = past(self.text, self.index.past_asides(which.end()), " の")
        written = self.formal(at) or self.shorthand(at)
        if (
            not written
            or written.relative
            or (isinstance(written, Shorthand) and written.numbers.subitem == self.text[at : written.end])
        ):
            return None
        written.start, written.numbers = start, written.numbers._replace(supplement=supplement)
        return written

    def formal(self, start: int) -> Written | None:
        text = self.text
        match = compiled(FORMAL).match(text, start)
        if not match or match.end() == start:
            return None
        relative, appendix, division, part = match.group("relative", "appendix", "division", "part")
        if relative and text[start - 1 : start] in tuple(WORD_BEFORE_RELATIVE + "日基資根見一各"):
            return None
        if not (relative or appendix or division or match["article"] or match["paragraph"]):
            is_qualified = part or text.startswith(("所定", "違反", "規定"), match.end())
            if not match["item"] or is_no_item(text, start, match.end(), is_qualified=bool(is_qualified)):
                return None
        numbers, unreadable = _numbers(match, match["paragraph"], match["item"] or match["bare_item"])
        numbers = numbers._replace(appendix=appendix or "", division=division)
        if relative and len(relative) > 2 and relative[0] == "同":  # 同条同項
            relative = relative if relative == "同条項" else "同" + relative[-1]
        return Written(start, match.end(), numbers, relative or "", part or "", unreadable)

    def shorthand(self, start: int) -> Written | None:
        match = compiled(SHORTHAND).match(self.text, start)
        if not match or not (match["article"] or match["circled"] or match["item"] or match["subitem"]):
            return None
        numbers, unreadable = _numbers(match, match["spelled"], match["item"] or match["spelled_item"])
        return Shorthand(start, match.end(), numbers, part=match["part"] or "", unreadable=unreadable)

    def _with_bare_branches(self, written: Written) -> Written:
        """70条2の2 is 第70条の2の2, since no 項 has a branch number."""
        if not self.text.endswith("条", 0, written.end) or written.relative or not written.numbers.article:
            return written
        rest = self.shorthand(written.end)
        if not rest or "_" not in rest.numbers.article:
            return written
        numbers = rest.numbers._replace(article=f"{written.numbers.article}_{rest.numbers.article}")
        return Written(written.start, rest.end, numbers, part=rest.part, unreadable=rest.unreadable)

    def _hyphenated(self, written: Written) -> Written:
        """第22条-2 cannot be read, but must not pass for 第22条."""
        numbers = written.numbers
        tail = compiled(HYPHENATED).match(self.text, written.end)
        if tail and numbers.article and not (numbers.paragraph or numbers.item):
            return Written(written.start, tail.end(), unreadable=Why.HYPHENATED)
        return written
