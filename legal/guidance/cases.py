"""The facts of a decided case, which 裁決 and judgments share."""

import re
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from legal.text.folding import fold_width
from legal.text.patterns import compiled


class CourtLevel(StrEnum):
    """From the lowest up. The value begins the court's short name: 地裁, 地判."""

    SUMMARY = "簡"
    FAMILY = "家"
    DISTRICT = "地"
    HIGH = "高"
    SUPREME = "最"


_SUPREME_COURT = compiled(r"最(?:高裁?(?:判所)?)?(?:第?(?P<petty>[一二ニ三123])小?|(?P<grand>大))?(?:法廷)?")
_LOWER_COURT = compiled(
    r"(?P<place>\D{1,5}?)(?P<level>簡|家|地|高)(?:易|庭|方|等)?(?:裁(?:判所)?)?(?:(?P<branch>\D{1,5}?)支部?)?"
)
_BEFORE_THE_WAR = "大審院"
_BENCHES = str.maketrans("123ニ", "一二三二")  # the site has a katakana ニ in places


class Court(NamedTuple):
    level: CourtLevel
    place: str = ""  # 東京
    branch: str = ""  # 岡山, without 支部; of the 最高裁, its bench: 一小 or 大

    @classmethod
    def parse(cls, written: str) -> "Court | None":
        """東京地方, 東京地裁, 広島高等裁判所岡山支部, 最高一小, 最高裁判所（第一小法廷）, 最一小."""
        name = re.sub(r"[\s()（）]", "", fold_width(written))
        if name in (_BEFORE_THE_WAR, "大", "大連"):
            return cls(CourtLevel.SUPREME, _BEFORE_THE_WAR)
        if found := _SUPREME_COURT.fullmatch(name):
            petty = f"{found['petty'].translate(_BENCHES)}小" if found["petty"] else ""
            return cls(CourtLevel.SUPREME, branch=found["grand"] or petty)
        if found := _LOWER_COURT.fullmatch(name):
            place = found["place"].replace("知的財産", "知財")
            return cls(CourtLevel(found["level"]), place, found["branch"] or "")
        return None

    @property
    def name(self) -> str:
        """東京地裁, 広島高裁岡山支部, 最高裁第一小法廷. `parse` reads it back."""
        if self.place == _BEFORE_THE_WAR:
            return self.place
        if self.level is not CourtLevel.SUPREME:
            return f"{self.place}{self.level}裁{self.branch}{'支部' if self.branch else ''}"
        return (
            f"最高裁{'第' if self.branch.endswith('小') else ''}{self.branch}{'法廷' if self.branch else ''}"
        )

    @property
    def whole(self) -> "Court":
        return self._replace(branch="")

    def fits(self, other: "Court") -> bool:
        """Writers leave out the bench or the branch, and so does the site."""
        is_same_branch = self.branch == other.branch or not (self.branch and other.branch)
        return (self.level, self.place) == (other.level, other.place) and is_same_branch


class Outcome(StrEnum):
    """One part of a result. On appeal, 棄却 is said of the appeal, whichever side brought it."""

    DISMISSED = "棄却"
    INADMISSIBLE = "却下"
    NOT_ACCEPTED = "不受理"
    ACCEPTED = "受理"
    TRANSFERRED = "移送"
    ENDED = "訴訟終了"
    PARTLY_GRANTED = "一部認容"
    GRANTED = "認容"
    # Of the judgment below:
    REVERSED = "原判決取消"
    VARIED = "原判決変更"
    QUASHED = "破棄"
    REMANDED = "差戻し"


# A 裁決 says what became of the disposition, and a judgment what became of the claim. The first that fits wins.
_OUTCOME_WORDS = {
    Outcome.REVERSED: "原(?:判決|決定)(?:一部)?取消し?",
    Outcome.VARIED: "原(?:判決|決定)(?:一部)?変更",
    Outcome.PARTLY_GRANTED: "一部(?:認容|取消し?)|変更",
    Outcome.GRANTED: "認容|取消し?",
    Outcome.DISMISSED: "棄却",
    Outcome.INADMISSIBLE: "却下",
    Outcome.NOT_ACCEPTED: "不受理",
    Outcome.ACCEPTED: "受理",
    Outcome.TRANSFERRED: "移送",
    Outcome.ENDED: "終了",
    Outcome.QUASHED: "破棄",
    Outcome.REMANDED: "差し?戻し?",
}
_OUTCOME = compiled("|".join(f"(?P<{each.name}>{words})" for each, words in _OUTCOME_WORDS.items()))


def outcomes_in(result: str) -> tuple[Outcome, ...]:
    """Of a printed result, or of what a user types: 却下・棄却, 全部取消し."""
    return tuple(dict.fromkeys(Outcome[found.lastgroup or ""] for found in _OUTCOME.finditer(result)))


# The keys are the names of the 国税庁's folders, which the other sources are filed under.
_TAX_WORDS = {
    "shotoku": ("所得税", r"所得税"),
    "gensen": ("源泉所得税", r"源泉(?:徴収|所得)|納税(?:の)?告知"),
    "hojin": ("法人税", r"法人税"),
    "sozoku": ("相続税", r"相続税"),
    "zoyo": ("贈与税", r"贈与税"),
    "shohi": ("消費税", r"消費税"),
    "inshi": ("印紙税", r"印紙税"),
    "toroku": ("登録免許税", r"登録免許税"),
    "shuzei": ("酒税", r"酒税"),
    "tsusoku": ("国税通則法", r"通則法"),
    "chosyu": ("国税徴収法", r"徴収法"),
    "sochi": ("租税特別措置法", r"措置法関係"),
}
TAX_NAMES = {key: name for key, (name, _) in _TAX_WORDS.items()}


def taxes_in(text: str) -> tuple[str, ...]:
    """The keys of the taxes that it names."""
    return tuple(key for key, (_, words) in _TAX_WORDS.items() if re.search(words, text))


class EarlierDecision(NamedTuple):
    """A decision in the same case, as the head of a later judgment names it."""

    stage: str  # 第一審, 控訴審, 差戻前上告審
    court: Court | None
    decided_on: date | None
    volume: int = 0
    serial: int = 0
    is_order: bool = False


@dataclass(frozen=True)
class CaseFacts:
    """What is printed about a decided case, apart from the decision itself."""

    decided_on: date | None = None
    volume: int = 0
    tax: str = ""  # 法人税法関係, 所得税・消費税
    outcome: str = ""  # as printed: 却下・棄却, 一部取消し
    # Of a judgment:
    serial: int = 0  # its 順号, which runs on from volume to volume
    court: Court | None = None
    name: str = ""  # its 事件名
    is_order: bool = False  # a 決定, and not a 判決
    appeal: str = ""  # when the volume was printed: 確定, 控訴, 上告, 上告受理申立て
    below: tuple[EarlierDecision, ...] = ()  # the latest first
    # Of a 裁決:
    topic: str | None = None
    headnote: str | None = None
    first_page: int | None = None  # in its volume

    @property
    def outcomes(self) -> tuple[Outcome, ...]:
        return outcomes_in(self.outcome)

    @property
    def taxes(self) -> tuple[str, ...]:
        """Keys of TAX_NAMES. A 裁決 filed under 国税通則法 names the tax in its headnote."""
        return taxes_in(f"{self.tax} {self.headnote or ''}")
