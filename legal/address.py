"""The name of anything that we hold, and the one spelling of it that reads back as itself."""

from dataclasses import dataclass
from typing import NamedTuple

from legal import numbering
from legal.guidance.clause_numbers import as_cited, parse_clause_number
from legal.guidance.tsutatsu import Tsutatsu
from legal.sources import DocType
from legal.text.dates import era_year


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
    def cite(self) -> str:
        if not self.number:
            return self.tsutatsu.abbr
        if parse_clause_number(self.number) != self.number:
            return f"{self.tsutatsu.abbr}「{self.number}」"
        return f"{self.tsutatsu.abbr}{as_cited(self.number, self.tsutatsu.scheme)}{self.subdivision}"


@dataclass(frozen=True)
class DocumentAddress:
    """A document, by whatever the writer gave. Several can fit."""

    doc_type: DocType | None = None
    doc_id: str = ""  # a タックスアンサー's is its number
    url: str = ""
    number: str = ""  # 直資2-58, 国税庁告示第5号
    year: int = 0  # western; numbers start again each year
    era: str = ""  # its first character, as written: in 2019 the numbers of 告示 started again with 令和
    month: int = 0
    day: int = 0
    volume: int = 0  # of 裁決事例集
    page: int = 0  # in that volume
    title: str = ""


Address = StatuteAddress | ClauseAddress | DocumentAddress
