"""What finding and resolving pass between them."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Protocol

from legal.address import LawRef, StatuteAddress
from legal.tsutatsu import Tsutatsu


@dataclass(slots=True, eq=False)
class Bracket:
    """A （…） or a 「…」. One that never closes runs to the end of the text."""

    start: int
    end: int
    is_quote: bool
    parent: "Bracket | None"
    quote: "Bracket | None" = None  # the outermost 「…」 that it is or lies in


class Joint(StrEnum):
    LIST = "list"  # 第一条及び第二条
    RANGE = "range"  # 第一条から第三条まで
    WITHIN = "within"  # 第一条（第二項を除く。）


@dataclass(slots=True, eq=False)
class Span:
    """The numbers of one citation. The name before them is cut later, since that takes a list of titles."""

    start: int
    end: int
    bracket: Bracket | None = None
    name_end: int | None = None
    law_num: str | None = None
    relative: str = ""  # 同条, 前二項, 前各号 …
    supplement: bool = False
    division: str = ""  # 第二編第三章
    appendix: str = ""  # 別表第一
    article: str = ""  # canonical, as are the next two
    paragraph: str = ""
    item: str = ""
    subitem: str = ""  # イ（１）
    part: str = ""  # ただし書, 前段, 各号 …
    caption: str = ""
    unreadable: "Why | None" = None
    shorthand: bool = False  # 22②一, with no 条
    tsutatsu: str = ""  # the name as written, for a clause
    clause: str = ""
    previous: "Span | None" = None  # the span that it is joined to
    joint: Joint | None = None


class Library(Protocol):
    """Exact matches only; several laws can bear one title."""

    def titled(self, title: str) -> tuple[LawRef, ...]: ...

    def abbreviated(self, name: str) -> tuple[LawRef, ...]: ...

    def numbered(self, law_num: str) -> tuple[LawRef, ...] | None:
        """None from a library that knows no numbers."""


class Why(StrEnum):
    """Why a citation has no place."""

    UNKNOWN_LAW = "unknown_law"  # no law bears the name
    UNCERTAIN_NAME = "uncertain_name"  # it ends like a known law, or is too short to judge
    AMBIGUOUS_LAW = "ambiguous_law"
    FORMER_TEXT = "former_text"  # 旧法, 改正前の…
    AMENDING_LAW = "amending_law"
    NOT_A_STATUTE = "not_a_statute"  # a 条例, a treaty, a 告示
    NO_LAW = "no_law"
    NO_ANTECEDENT = "no_antecedent"
    QUOTED = "quoted"
    TABLE_ROW = "table_row"
    MALFORMED = "malformed"  # a number such as 三十二十
    HYPHENATED = "hyphenated"  # 22-2


@dataclass(slots=True, eq=False)
class Citation:
    span: Span
    start: int  # with the name
    name: str = ""  # as written, or as inherited
    places: list[StatuteAddress] = field(default_factory=list)  # several for 前三項
    why: Why | None = None
    candidates: tuple[LawRef, ...] = ()
    tsutatsu: Tsutatsu | None = None
    previous: "Citation | None" = None  # the one that it took its law or 条 from by being joined to it

    @property
    def place(self) -> StatuteAddress | None:
        return self.places[-1] if self.places else None
