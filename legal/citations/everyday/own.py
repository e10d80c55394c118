"""The articles of the text itself, when it is a contract or a set of rules."""

from dataclasses import dataclass

from legal import numbering
from legal.citations.everyday.prose_index import ProseIndex
from legal.citations.models import Written
from legal.citations.patterns import compiled

_LINE_LEAD = r"[ #*>\-・■□●○◆【\[]{0,8}(?:（[^（）]{1,40}） ?)?"
_AFTER_A_HEADING = r"[*\]】]{0,2}(?:[ .:]+[^ \n]|\n|$|[【〔\[])"
_OWN_NAME = (
    "(?:本|当|この)(?:[一-鿿]{0,8}(?:契約書?|規則|規程|規約|約款|定款|覚書|合意書|協定書?|細則|要領|会則))"
)
_PRIVATE_NAME = (
    "(?:契約|契約書|覚書|協定書|合意書|協議書|遺言書|証書|念書"
    "|確認書|条項|特約|調書|計画書)$|^本件.*(?:定款|約款|規約|規程)$"
)
_LONGEST_PREAMBLE = 3000


@dataclass(frozen=True)
class OwnReference:
    """A contract's 第5条, a ruling's 別表1."""

    start: int
    end: int
    missing_article: str = ""  # the 条 that it means, if the text surely has none such


def is_own_name(name: str) -> bool:
    return bool(compiled(_OWN_NAME).fullmatch(name)) and "本件" not in name


def is_private_name(name: str) -> bool:
    """Of a paper between the parties, which is a fact of the case and no authority."""
    return bool(compiled(_PRIVATE_NAME).search(name))


class OwnArticles:
    def __init__(self, index: ProseIndex, found: list[Written]) -> None:
        self.headings = {each for each in found if _is_a_heading(index, each)}
        self._numbers = {each.numbers.article for each in self.headings}
        self._first = min((each.start for each in self.headings), default=len(index.text))
        stems = {numbering.sort_key(number)[0] for number in self._numbers}
        # An extract, or a commentary that heads its parts with a law's articles, starts late or skips.
        self._is_whole = (
            len(stems) > 1
            and 1 in stems
            and len(stems) >= 0.7 * max(stems)
            and self._first < _LONGEST_PREAMBLE
        )

    def governs(self, position: int) -> bool:
        """Whether a number with no name is, failing a better sign, one of its own."""
        return self._is_whole or (position >= self._first and "1" in self._numbers)

    def has(self, article: str) -> bool:
        return article in self._numbers

    def lacks(self, article: str) -> bool:
        return self._is_whole and bool(article) and article not in self._numbers


def _is_a_heading(index: ProseIndex, written: Written) -> bool:
    numbers, text = written.numbers, index.text
    if not numbers.article or numbers.paragraph or numbers.item or numbers.supplement or written.previous:
        return False
    if written.name_end is not None or text[written.start] != "第":
        return False
    line = index.paragraph_start(written.start)
    if written.start - line > 60 or not compiled(_LINE_LEAD).fullmatch(text, line, written.start):
        return False
    end = index.past_asides(written.end)
    if end > written.end:
        return not compiled("[ぁ-ゖ、，]|及び|又は").match(text, end) or text.startswith(("この", "お"), end)
    return len(text) > written.end - written.start + 1 and bool(compiled(_AFTER_A_HEADING).match(text, end))
