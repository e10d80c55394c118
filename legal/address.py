"""Addresses of statutes, clauses and documents.

An address's `cite` is the one spelling that reads back as the same address. Its `label` is the short form, for
where the law, the 通達 or the kind of document is already named.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from legal import numbering
from legal.citations.reporters import ReportedAt
from legal.guidance.cases import Court
from legal.guidance.clause_numbers import as_cited, is_clause_number
from legal.guidance.tsutatsu import Tsutatsu
from legal.sources import DocType
from legal.text.dates import era_date, era_named, era_year, is_in_era, western_year, year_in_era


class LawRef(NamedTuple):
    title: str
    key: int = 0  # in the store, if there is one
    law_id: str = ""
    law_num: str = ""
    shares_title: bool = False  # with another law, so that a cite needs its number


class Supplement(NamedTuple):
    """Which of a law's 附則, by whatever the writer gave. With nothing given, the one that it was enacted with."""

    order: int = 0  # 附則(137)
    law_num: str = ""  # of the amending law, in any spelling that `law_number_key` takes
    year: int = 0  # 平28改正法 is 2016
    issued_as: str = ""  # with a year, the amending law's kind: 法律, 政令 or 省令


_AMENDING = {"": "法", "法律": "法", "政令": "令", "省令": "規則"}
OWN_SUPPLEMENT = Supplement()
ANY_LAW = LawRef("")  # 平成28年改正法附則52条 does not say in which amended law its text is printed


class StatuteAddress(NamedTuple):
    """A law, a division, a 別表 or a provision down to イ(1). Numbers are canonical: `57_2`."""

    law: LawRef
    article: str = ""
    paragraph: str = ""
    item: str = ""
    subitem: str = ""  # イ（1）
    appendix: str = ""  # 別表第一; by its order, 別表(2) or 前文(1)
    division: str = ""  # 第3編第5章
    supplement: Supplement | None = None

    @property
    def label(self) -> str:
        """What follows the law's title: 第34条第1項第2号イ."""
        units = ((self.article, "条"), (self.paragraph, "項"), (self.item, "号"))
        numbers = "".join(numbering.label(num, unit) for num, unit in units if num)
        return f"{_supplement_label(self.supplement)}{self.appendix}{self.division}{numbers}{self.subitem}"

    @property
    def cite(self) -> str:
        number = f"（{self.law.law_num}）" if self.law.shares_title else ""
        return f"{self.law.title}{number}{self.label}"

    @property
    def whole(self) -> "StatuteAddress":
        """The 条 or 別表 that it lies in."""
        return self.at(("", "", ""))

    def at(self, position: tuple[str, str, str]) -> "StatuteAddress":
        """Another part of the same 条: its 項, 号 and イ, as a `Position` has them."""
        paragraph, item, subitem = position
        return self._replace(paragraph=paragraph, item=item, subitem=subitem)


def _supplement_label(supplement: Supplement | None) -> str:
    if supplement is None:
        return ""
    if supplement.law_num:
        return f"附則（{supplement.law_num}）"
    if supplement.year:
        return f"{era_year(supplement.year)}改正{_AMENDING[supplement.issued_as]}附則"
    return f"附則({supplement.order})" if supplement.order else "附則"


@dataclass(frozen=True)
class ClauseAddress:
    """A 通達, a division of it, a clause or a clause's subdivision."""

    tsutatsu: Tsutatsu
    number: str = ""  # canonical; for text under no number, its heading
    subdivision: str = ""  # (4)イ

    @property
    def label(self) -> str:
        if not self.number:
            return ""
        if not is_clause_number(self.number):
            return f"「{self.number}」"
        return f"{as_cited(self.number, self.tsutatsu.scheme)}{self.subdivision}"

    @property
    def cite(self) -> str:
        return self.tsutatsu.abbr + self.label


class WrittenDate(NamedTuple):
    """As much of a date as a writer gave, with 0 for the rest. It may be a day that never was."""

    year: int = 0  # western
    month: int = 0
    day: int = 0
    era: str = ""  # its first character; the numbers of 告示 started again with 令和, within 2019

    @classmethod
    def of(cls, day: date) -> "WrittenDate":
        return cls(day.year, day.month, day.day, era_date(day)[0])

    @classmethod
    def in_era(cls, era: str, nth: int, month: int = 0, day: int = 0) -> "WrittenDate":
        return cls(western_year(era, nth), month, day, era_named(era)[0])

    @property
    def text(self) -> str:
        if not self.year:
            return ""
        year = year_in_era(self.era, self.year - western_year(self.era, 0)) if self.era else f"{self.year}年"
        return year + (f"{self.month}月{self.day}日" if self.day else "")

    @property
    def never_was(self) -> bool:
        """As 2月30日 or 平成31年6月1日."""
        if not (self.year and self.day):
            return False
        try:
            day = date(self.year, self.month, self.day)
        except ValueError:
            return True
        return bool(self.era) and not is_in_era(day, self.era)

    @property
    def in_its_era(self) -> "WrittenDate":
        return self if self.never_was or not self.day else self.of(date(self.year, self.month, self.day))

    @property
    def year_only(self) -> "WrittenDate":
        return self._replace(month=0, day=0)


UNDATED = WrittenDate()


@dataclass(frozen=True, kw_only=True)
class DocumentAddress(ABC):
    """A document as a writer names it, with a subclass for each way of doing so. Several documents may fit."""

    doc_type: DocType | None = None
    doc_id: str = ""  # known once the document is found

    @property
    @abstractmethod
    def label(self) -> str: ...

    @property
    def cite(self) -> str:
        return self.label


@dataclass(frozen=True)
class UrlAddress(DocumentAddress):
    url: str

    @property
    def label(self) -> str:
        return self.url


@dataclass(frozen=True)
class TitleAddress(DocumentAddress):
    title: str

    @property
    def label(self) -> str:
        return f"「{self.title}」"

    @property
    def cite(self) -> str:
        return (self.doc_type.source.label if self.doc_type else "") + self.label


@dataclass(frozen=True)
class SerialAddress(DocumentAddress):
    """タックスアンサーNo.5211: the number is the document's id."""

    doc_type: DocType = field(kw_only=True)

    @property
    def label(self) -> str:
        return f"No.{self.doc_id}"

    @property
    def cite(self) -> str:
        return self.doc_type.source.label + self.label


@dataclass(frozen=True)
class CircularAddress(DocumentAddress):
    """昭和60年6月5日付直資2-58. Numbers start again each year."""

    number: str
    issued: WrittenDate = UNDATED

    @property
    def label(self) -> str:
        return f"{self.issued.text}{'付' if self.issued.day else ''}{self.number}"


@dataclass(frozen=True)
class NoticeAddress(CircularAddress):
    """令和6年国税庁告示第15号"""

    @property
    def label(self) -> str:
        return f"{self.issued.text}{self.number}"


@dataclass(frozen=True)
class RulingAddress(DocumentAddress):
    """令和6年4月11日裁決, 裁決事例集No.58 241頁, or both."""

    decided: WrittenDate = UNDATED
    volume: int = 0
    page: int = 0
    doc_type: DocType = field(kw_only=True)
    serial: int = field(default=0, kw_only=True)  # its place in the volume; recent ones have no pages

    @property
    def label(self) -> str:
        noun = self.doc_type.source.noun
        dated = f"{self.decided.text}{noun}" if self.decided.year else ""
        printed = f"{noun}事例集No.{self.volume}" if self.volume else ""
        place = f" {self.page}頁" if self.page else f" 事例{self.serial}" if self.serial else ""
        return "・".join(filter(None, [dated, printed])) + place


@dataclass(frozen=True)
class JudgmentAddress(DocumentAddress):
    """大阪地裁令和5年1月11日判決, 税資273号順号13799, or both."""

    court: Court | None = None
    decided: WrittenDate = UNDATED
    volume: int = 0  # of 税務訴訟資料
    serial: int = 0  # its 順号
    is_order: bool | None = None  # a 決定, and not a 判決; None if the writer does not say
    reported: ReportedAt | None = None  # other than by its 順号
    doc_type: DocType = field(default=DocType.HANKETSU, kw_only=True)

    @property
    def label(self) -> str:
        noun = "決定" if self.is_order else "判決"
        dated = (
            f"{self.court.name if self.court else ''}{self.decided.text}{noun}" if self.decided.year else ""
        )
        volume = f"{self.volume}号" if self.volume else ""
        printed = f"税資{volume}順号{self.serial}" if self.serial else self.reported and self.reported.label
        return "・".join(filter(None, [dated, printed])) or f"{self.court.name if self.court else ''}{noun}"


Address = StatuteAddress | ClauseAddress | DocumentAddress
