"""Where a name ends, and the short names that a text defines, told from the words alone."""

from functools import cache
from typing import NamedTuple

from legal.citations import patterns
from legal.citations.everyday.amendments import LAW_NUMBER
from legal.citations.everyday.prose_index import ProseIndex
from legal.citations.models import AuthorityKind
from legal.law_names import EGOV, cited_names, entries
from legal.text.patterns import KANJI_NUMERALS, compiled
from legal.text.sentences import Bracket

_PAPERS = "覚書 協定書 合意書 協議書 遺言書 証書 念書 確認書 条項 調書 計画書 内規 会則 協約 原則 ガイドライン 交換公文"
_ENDINGS = (
    *patterns.NAME_ENDINGS,
    *patterns.OTHER_INSTRUMENTS,
    *_PAPERS.split(),
    "ル件",
    "る件",
    "の件",
    "ノ件",
    " 抄",
    "典範",
    "布告",
)
_DECORATION = "」】］]*_`\"”' [【「旧新"
# After a kanji most of these can end a title: 労働組合法, 土地収用法, 小切手法.
_ORDINARY_WORD = f"(?:方法|(?<![一-鿿])(?:{'|'.join(patterns.ORDINARY_WORDS)})(?<!る命令))$"
_MARKDOWN_LINK = r"\]（[^（）\s]{1,300}）$"
NUMBERED_RULE = f"人事院規則[0-9{KANJI_NUMERALS}]{{1,3}}-[0-9{KANJI_NUMERALS}-]{{1,9}}$"
_TERM = (
    "「(?P<quoted>[^「」]{1,40})」(?=と(?:いう|いい|言|略|称|呼|表記|記|する|し)|）)"
    "|以下[、，, ]?(?:単に)?(?P<bare>[一-鿿ァ-ヺー]{1,20})(?=と(?:いう|いい|略)|）)"
)
_KINDS = (
    ("条例(?:施行規則)?$|[都道府県市区町村][一-鿿]{0,20}(?:規則|細則)$", AuthorityKind.ORDINANCE),
    ("条約$|(?<!労使)協定$|憲章$|議定書$|交換公文$", AuthorityKind.TREATY),
    ("会計基準$|会計原則$|(?:適用|実務)指針$", AuthorityKind.ACCOUNTING_STANDARD),
    ("告示$|評価基準$", AuthorityKind.NOTICE),
    ("指針$|要綱$|要領$|基準$|準則$|ガイドライン$", AuthorityKind.PUBLICATION),
    ("(?:法|法律|令)$", AuthorityKind.FOREIGN_LAW),
)


def kind_of_instrument(name: str) -> AuthorityKind:
    """The kind of authority that a name stands for, given that it is not a statute."""
    return next(
        (kind for ending, kind in _KINDS if compiled(ending).search(name)), AuthorityKind.PRIVATE_RULES
    )


@cache
def _short_names() -> tuple[str, ...]:
    """The names that do not end as a law's does, such as 登免 or 民."""
    names = [name for entry in entries() if entry.owner == EGOV for name in (entry.abbr, *entry.also)]
    return tuple(name for name in (*names, *cited_names()) if not name.endswith(_ENDINGS))


class DefinedName(NamedTuple):
    """名前（…。以下「term」という。）"""

    term: str
    start: int  # of the term
    aside: Bracket
    name_end: int
    note: str  # what the asides say before the term


class NameEnds:
    def __init__(self, index: ProseIndex) -> None:
        self._index, self._text = index, index.text
        self._terms: set[str] = set()
        self.definitions = self._definitions()
        self._terms = {each.term for each in self.definitions if self.ends_at(each.name_end)}
        self._term_lengths = sorted({len(term) for term in self._terms})

    def ends_at(self, end: int) -> bool:
        text = self._text
        if text.endswith(_ENDINGS, 0, end) or text.endswith(_short_names(), 0, end):
            return not compiled(_ORDINARY_WORD).search(text, max(0, end - 2), end)
        if text.endswith("号", 0, end):
            return bool(compiled(f"{LAW_NUMBER}$").search(text, max(0, end - 50), end))
        return bool(self._terms) and any(
            text[max(0, end - length) : end] in self._terms for length in self._term_lengths
        )

    def before(self, position: int) -> int | None:
        """Where the name ends that leads up to here, past its asides and any marks around it."""
        end = self._before_asides(position)
        if self.ends_at(end):
            return end
        # Its subject is part of its title.
        if compiled(NUMBERED_RULE).search(self._text, max(0, end - 20), end):
            aside = self._index.opened_at.get(end)
            return aside.end if aside else end
        return None

    def _before_asides(self, position: int) -> int:
        end = self._before_decoration(position)
        for _ in range(4):
            aside = self._index.closed_at.get(end)
            if not aside or aside.is_quote:
                break
            is_emphasis = self._text[aside.start] == "《" and not self.ends_at(aside.start)
            if is_emphasis and self.ends_at(end - 1):
                return end - 1
            end = self._before_decoration(aside.start)
        return end

    def _before_decoration(self, position: int) -> int:
        text = self._text
        if text[position - 1 : position] == "）" and (
            link := compiled(_MARKDOWN_LINK).search(text, max(0, position - 304), position)
        ):
            position = link.start()
        start = max(0, position - 6)
        return start + len(text[start:position].removesuffix("の").rstrip(_DECORATION))

    def _definitions(self) -> list[DefinedName]:
        found: list[DefinedName] = []
        for match in compiled(_TERM).finditer(self._text):
            aside = self._index.around(match.start())
            if not aside or aside.is_quote or match.start() - aside.start > 600:
                continue
            name_end = self._before_asides(aside.start)
            earlier = found[-1] if found and found[-1].aside is aside else None
            note = self._text[
                max(earlier.start if earlier else name_end, match.start() - 900) : match.start()
            ]
            if match["bare"] != "同" and (
                earlier
                or match["bare"]
                or "以下" in note
                or "と" in self._text[match.end() : match.end() + 1]
            ):
                found.append(
                    DefinedName(match["quoted"] or match["bare"], match.start(), aside, name_end, note)
                )
        return found
