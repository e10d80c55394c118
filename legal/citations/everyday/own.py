"""The articles of the text itself, when it is a contract or a set of rules."""

from bisect import bisect_right
from typing import NamedTuple

from legal import numbering
from legal.citations.everyday.prose_index import ProseIndex
from legal.citations.models import Written
from legal.text.patterns import compiled

_LINE_LEAD = r"[ #*>\-・■□●○◆【〔《<\[]{0,8}(?:（[^（）]{1,40}） ?)?"
_AFTER_A_HEADING = (
    r"[*\]】]{0,2}(?:[ .:]+[^ \n]|\n|$|[【〔\[])|[】〕》>](?![ぁ-ゖ、，]|及び|又は)|[】〕》>]この"
)
_OWN_NAME = (
    "(?:本|当|この)(?:[一-鿿]{0,8}(?:契約書?|規則|規程|規約|約款|定款|覚書|合意書|協定書?|細則|要領|会則))"
)
_PRIVATE_NAME = (
    "(?:契約|契約書|覚書|協定書|合意書|協議書|遺言書|証書|念書"
    "|確認書|条項|特約|調書|計画書)$|^本件.*(?:定款|約款|規約|規程)$"
)
# The 第2. of 第2.1条. Statutes are never numbered so, and contracts translated from English often are.
_DOTTED_LEAD = r"(?:第 ?)?(?:[0-9]{1,2}\.){1,3}$"
_SPEAKS_OF_ITSELF = "(?:本|この)(?:契約|規程|規約|約款|覚書|合意書)"
_PARTIES = "(?<![一-鿿])(?:[甲乙]|当社|従業員)(?:[はが]|及び|又は|および|または)"
_ABRIDGED = "抜粋|抜すい|抄|略|要旨|要約|関係部分|おおむね"
_A_LAW = "法(?![人務律的])|法律|施行[令規]"
# An article's text: the heading's line, the next, and any numbered lines after it.
_ARTICLE_TEXT = r"[^\n]*(?:(?<!。)\n[^\n#]*)?(?:\n[ \-・（]{0,3}[0-9①-⑳][^\n]*)*"
_LONGEST_PREAMBLE = 3000


class OwnReference(NamedTuple):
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
    """The articles that a text has headings for, and where a number with no law's name means one of them."""

    def __init__(self, index: ProseIndex, found: list[Written]) -> None:
        self._dotted = {
            each: start for each in found if (start := _dotted_start(index.text, each)) is not None
        }
        headings = [each for each in found if _is_a_heading(index, each, self._dotted.get(each, each.start))]
        self._excerpts = _contract_excerpts(index.text, headings)
        if not self._excerpts and all(each.numbers.article != "1" for each in headings):
            # 709条（不法行為） heads a part of a commentary.
            headings = [each for each in headings if index.text[each.start] == "第" or each in self._dotted]
        self.headings = set(headings)
        self._numbers = {each.numbers.article for each in headings if each not in self._dotted}
        self._first = min((each.start for each in headings), default=len(index.text))
        # A commentary names its law before it heads its parts with that law's articles.
        self._is_no_commentary = len(self._numbers) > 1 and not compiled(_A_LAW).search(
            index.text, 0, self._first
        )
        stems = {numbering.sort_key(number)[0] for number in self._numbers}
        self._last = max(stems, default=0)
        # An extract, or a commentary that heads its parts with a law's articles, starts late or skips.
        # A contract may skip too, where its numbering restarts, but then nothing in it says 抜粋 or 略.
        is_unabridged = self._excerpts and {1, 2, 3} <= stems and not compiled(_ABRIDGED).search(index.text)
        self._is_whole = (
            len(stems) > 1
            and 1 in stems
            and len(stems) >= (0.5 if is_unabridged else 0.7) * self._last
            and self._first < _LONGEST_PREAMBLE
        )

    def governs(self, position: int) -> bool:
        """Whether a number here that names no law is taken to be the text's own."""
        if self._is_whole or (position >= self._first and "1" in self._numbers):
            return True
        at = bisect_right(self._excerpts, position, key=lambda excerpt: excerpt.start)
        return at > 0 and position in self._excerpts[at - 1]

    def heads(self, written: Written) -> bool:
        """Whether this 条 is one of the text's own parts, though the text is no whole set of rules."""
        return self._is_no_commentary and written.numbers.article in self._numbers

    def is_dotted(self, written: Written) -> bool:
        return written in self._dotted

    def has(self, article: str) -> bool:
        """An excerpt from 第10条 on implies the nine articles before it."""
        is_implied = bool(self._excerpts and article) and numbering.sort_key(article)[0] <= self._last
        return article in self._numbers or (is_implied and not self._is_whole)

    def lacks(self, article: str) -> bool:
        return self._is_whole and bool(article) and article not in self._numbers


def _dotted_start(text: str, written: Written) -> int | None:
    """Where 第2.1条 starts, of which the grammar has read only 1条. The 2. of a list's 「2.709条」 is not one."""
    if not written.numbers.article or not text.endswith(".", 0, written.start) or text[written.start] == "第":
        return None
    lead = compiled(_DOTTED_LEAD).search(text, max(0, written.start - 12), written.start)
    return lead.start() if lead and (lead[0][0] == "第" or len(written.numbers.article) < 3) else None


def _contract_excerpts(text: str, headings: list[Written]) -> list[range]:
    """The text of each headed article, if they are a contract's and not a law's that a commentary explains."""
    matches = (compiled(_ARTICLE_TEXT).match(text, each.start) for each in headings)
    articles = [match for match in matches if match]
    words = "\n".join(each[0] for each in articles)
    if not articles or not compiled(_SPEAKS_OF_ITSELF).search(words):
        is_about_a_law = not articles or compiled(_A_LAW).search(text, 0, articles[0].start())
        if is_about_a_law or not compiled(_PARTIES).search(words):
            return []
    return [range(*each.span()) for each in articles]


def _is_a_heading(index: ProseIndex, written: Written, start: int) -> bool:
    numbers, text = written.numbers, index.text
    if not numbers.article or numbers.paragraph or numbers.item or numbers.supplement or written.previous:
        return False
    line = index.paragraph_start(start)
    if (
        written.name_end is not None
        or start - line > 60
        or not compiled(_LINE_LEAD).fullmatch(text, line, start)
    ):
        return False
    end = index.past_asides(written.end)
    if end > written.end:
        return not compiled("[ぁ-ゖ、，]|及び|又は").match(text, end) or text.startswith(("この", "お"), end)
    # 1条 needs a caption or brackets.
    if text[start] != "第" and not text.endswith(("【", "）", "） "), 0, start):
        return False
    return len(text) > written.end - start + 1 and bool(compiled(_AFTER_A_HEADING).match(text, end))
