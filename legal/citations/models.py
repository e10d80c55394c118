"""A type for each kind of citation, and what finding and resolving pass between them."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Protocol

from legal.address import ANY_LAW, ClauseAddress, DocumentAddress, LawRef, StatuteAddress, Supplement
from legal.guidance.tsutatsu import Tsutatsu
from legal.text.sentences import Bracket

NO_NUMBERS = StatuteAddress(ANY_LAW)


class Library(Protocol):
    """The laws that exist, looked up by exact name. Several can bear one title."""

    def titled(self, title: str) -> tuple[LawRef, ...]: ...

    def abbreviated(self, name: str) -> tuple[LawRef, ...]:
        """By a short name or a law id."""

    def numbered(self, law_num: str) -> tuple[LawRef, ...] | None:
        """By law number. None if this library knows no numbers at all."""

    def reach(self, words: str) -> int:
        """An upper bound on the length of a known name that these words end with."""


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


class Joint(StrEnum):
    LIST = "list"  # 第一条及び第二条
    RANGE = "range"  # 第一条から第三条まで
    WITHIN = "within"  # 第一条（第二項を除く。）


@dataclass(slots=True, eq=False)
class Written:
    """A citation that is found but not yet resolved. Only the end of its law's name is known, not the start."""

    start: int
    end: int
    numbers: StatuteAddress = NO_NUMBERS  # its law is ANY_LAW
    relative: str = ""  # 同条, 前二項, 前各号 …
    part: str = ""  # ただし書, 前段, 各号 …
    unreadable: Why | None = None
    bracket: Bracket | None = None  # the innermost that it lies in
    quote: Bracket | None = None  # in a statute, the outermost 「…」 that it lies in
    name_end: int | None = None
    law_num: str | None = None
    caption: str = ""
    previous: "Written | None" = None  # the one that it is joined to
    joint: Joint | None = None

    @property
    def is_law_alone(self) -> bool:
        return self.start == self.end


class Shorthand(Written):
    """A citation written without the word 条, as in 22②一."""

    __slots__ = ()


@dataclass(slots=True, eq=False)
class StatuteCitation:
    written: Written
    start: int  # with the name
    name: str = ""  # as written, or as inherited
    places: list[StatuteAddress] = field(default_factory=list)  # several for 前三項
    why: Why | None = None
    candidates: tuple[LawRef, ...] = ()
    previous: "StatuteCitation | None" = None  # the one that it took its law or 条 from by being joined to it
    numbers: StatuteAddress = NO_NUMBERS  # in everyday text, all that is known of one with no place
    before: tuple[Supplement, ...] = ()  # the amendments that it means the text before: …による改正前のもの
    is_inferred: bool = False  # its law is only the one that the passage is about

    @property
    def end(self) -> int:
        return self.written.end

    @property
    def place(self) -> StatuteAddress | None:
        return self.places[-1] if self.places else None


@dataclass(slots=True, eq=False)
class ClauseCitation:
    start: int
    end: int
    name: str  # as written, or as inherited
    number: str  # canonical
    subdivision: str = ""  # (4)イ
    caption: str = ""
    tsutatsu: Tsutatsu | None = None
    why: Why | None = None
    former: Tsutatsu | None = None  # in place of `tsutatsu`, when an earlier text of it is meant
    is_inferred: bool = False

    @property
    def address(self) -> ClauseAddress | None:
        return ClauseAddress(self.tsutatsu, self.number, self.subdivision) if self.tsutatsu else None


@dataclass(slots=True, eq=False)
class DocumentCitation:
    """A citation of a document that the store can hold: a タックスアンサー, a 通達 by its number, a 裁決, a judgment."""

    start: int
    end: int
    address: DocumentAddress
    is_impossible: bool = False  # its date never was
    is_short_name: bool = False  # of a judgment that the text has cited in full: 最高裁平成7年判決


class AuthorityKind(StrEnum):
    JUDGMENT = "judgment"
    NOTICE = "kokuji"  # another ministry's 告示
    CIRCULAR = "circular"  # another ministry's 通達
    ACCOUNTING_STANDARD = "accounting_standard"
    PUBLICATION = "publication"  # a Q&A, a guideline, a report of cases
    ORDINANCE = "ordinance"  # a 条例
    TREATY = "treaty"
    FOREIGN_LAW = "foreign_law"
    PRIVATE_RULES = "private_rules"  # a contract, articles of association, work rules


@dataclass(slots=True, eq=False)
class AuthorityCitation:
    """A citation of something that the store never holds, such as an accounting standard."""

    start: int
    end: int
    kind: AuthorityKind
    is_impossible: bool = False  # its date never was


Citation = StatuteCitation | ClauseCitation | DocumentCitation | AuthorityCitation


UNRESOLVED = {
    Why.UNKNOWN_LAW: "この名前の法令は e-Gov の法令一覧にありません",
    Why.UNCERTAIN_NAME: "どの法令を指す名前か確定できません",
    Why.AMBIGUOUS_LAW: "この名前や法令番号に当たる法令が 1 つに決まりません",
    Why.FORMER_TEXT: "改正前や廃止前の法令・通達への引用で、どの時点の本文かを特定できません",
    Why.AMENDING_LAW: "改正法の規定への引用で、どの法令のどの附則かを特定できません",
    Why.NOT_A_STATUTE: "条例・条約・告示・契約など、e-Gov の法令ではないものへの引用です",
    Why.NO_LAW: "どの法令・通達の規定かが書かれていません",
    Why.NO_ANTECEDENT: "指している先行の引用が見つかりません",
    Why.QUOTED: "読替えの字句の中にあり、指す先がこの文だけでは決まりません",
    Why.TABLE_ROW: "表や、表の中の行への参照です",
    Why.MALFORMED: "番号として読めません",
    Why.HYPHENATED: "ハイフンの後が枝番号か項か決まりません。「第22条の2」「第22条第2項」のように書くと確かめられます",
}
