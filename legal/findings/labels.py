"""The words beside a citation that say what it is about. In `prose` each citation is a run of §."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from itertools import combinations
from typing import NamedTuple

from legal.findings.wording_keys import caption_key
from legal.text.patterns import JOINT, compiled

_NOUN = "[一-鿿々ァ-ヶー・]"
_PHRASE = (
    rf"{_NOUN}(?:{_NOUN}|[のいしみれりけえきめ](?={_NOUN})|[びは](?<=[及並又].)に?"
    "|に(?:係る|対する|よる|関する)|等?からの|[いしみれりけえ](?=の))*+[いしみれりけえ]?"
)
_NAMED_BEFORE = compiled(
    rf"(?<!{_NOUN})({_PHRASE})」?(?:(?P<aside> ?（|: ?)|(?:について|に関して|の根拠|の規定|の定義)?は、?|を定め(?:る|た|ている))$"
)
_NAMED_AFTER = compiled(
    rf"(?:の|に(?:よる|基づく)|の規定に(?:よる|基づく))「?({_PHRASE})(?!で)|は、?({_PHRASE})(?:を|について)(?:定め|規定)"
)
_POINTS_THERE = compiled(
    "[§、・]*(?:に(?:よる|より|よっ|よれ|ある|定め|規定(?:が|され|して))|を?参照|で(?:ある|す|定め|規定)|のとおり|[。、\n]|$)"
)
_ENDS_THERE = compiled("(?:[§、・ ]|及び|参照|等|など|ほか|本文|ただし書)*(?:[）。\n]|$)")
_WORD = compiled("[一-鿿々ァ-ヶー]{2,}")
FILLER = compiled("(?:の(?:規定|特例|制度|適用|要件|取扱い?|定義|根拠)|制度|規定)+$")
_CONJUNCTION = compiled(f"{JOINT}|等")
_ASIDE_AFTER = compiled(" ?（{1,2}|《")
_ENTRY_AFTER = compiled(rf"(?:: ?| )({_PHRASE})\n?$")
_IS_A_NOUN = compiled(
    "[^、。§「」0-9]{1,29}[一-鿿々ァ-ヶーいしみれりけえ]|[^、。§「」0-9]{0,12}[0-9,]+(?:割|万円)(?:加算|特例|(?:特別)?控除)"
)
_IS_A_REMARK = compiled(
    "(?:抜粋|抄|参照|要旨|[全条原本]文|[再前後]掲|現行|改正[前後]?"
    "|新設|追加|[前後]段|(?:ただし|但し?|柱|括弧|かっこ)書き?|同旨|同じ|準用)$|^[^を]*を[^をたる]*$"
)
_NAMES_NO_SUBJECT = compiled(
    "(?:(?:根拠|関係|関連|参照|参考|該当)?(?:法令|条文|通達|規定|条項)?・?){1,2}等?|出典|出所|注意?|備考|補足|例|原則|例外|特例|本則|結論|理由|回答|その他|以上"
)
_ASPECT = compiled(
    "限度額?|上限|下限|足切り?|要件|条件|対象者?|範囲|期限|期間|金額|割合|計算|判定|方法|適用|一定|一般|制度|税制|特例|概要|取扱い?|個人|法人"
)
_CLOSES_A_STATEMENT = compiled(r"）。?\n?$")
_STATEMENT = compiled(r"\W*(?P<topic>[^、。§（）「」]{3,50}?)[はが]、?[^§（）「」]{2,60}?。? ?（")
_REACH = 60
_SHORTEST_PIECE = 3
_AFFIXES = ("額", "書", "金", "費", "者", "型", "等", "・")


class LabelPlace(Enum):
    BESIDE = auto()  # 寄附金の損金不算入（§）, or §：寄附金の損金不算入
    CAPTION = auto()  # §（寄附金の損金不算入）
    ROW = auto()  # in another cell of its row
    PROSE = auto()  # §の寄附金の損金不算入, or 寄附金の損金不算入は§による


class Label(NamedTuple):
    start: int  # from the start of the citation's sentence
    text: str
    place: LabelPlace
    is_certain: bool = True  # that it names what the citation is about, and not just something in it


class RuleStatement(NamedTuple):
    """A short sentence that states a rule and gives one citation for it: 住宅の貸付けは非課税である（§）。"""

    topic: list[str]  # the words before its は
    words: list[str]  # all of them


def labels_beside(prose: str, start: int, end: int, caption: str = "") -> Iterator[Label]:
    """Of the citation at `prose[start:end]`. `caption` is what the grammar read as one."""
    before, after = prose[max(0, start - _REACH) : start], prose[end : end + _REACH]
    if caption:
        aside = _ASIDE_AFTER.match(after)
        if aside and after.startswith(caption, aside.end()) and is_a_noun(caption):
            yield Label(end + aside.end(), caption, LabelPlace.CAPTION)
        return
    named = _NAMED_BEFORE.search(before)
    if named and _NAMES_NO_SUBJECT.fullmatch(named[1]):
        named = None
    if named and (_ENDS_THERE if named["aside"] else _POINTS_THERE).match(after):
        stands_alone = not before[: named.start(1)].strip("「") or before[named.start(1) - 1] in "、。「 ・"
        place = LabelPlace.BESIDE if named["aside"] else LabelPlace.PROSE
        yield Label(start - len(before) + named.start(1), named[1], place, stands_alone)
    if named := _NAMED_AFTER.match(after):
        group = 1 if named[1] else 2
        yield Label(end + named.start(group), named[group], LabelPlace.PROSE, group == 2)
    elif (entry := _ENTRY_AFTER.match(after)) and len(before.strip()) < 4 and is_a_noun(entry[1]):
        yield Label(end + entry.start(1), entry[1], LabelPlace.BESIDE)


def is_a_noun(words: str) -> bool:
    return bool(_IS_A_NOUN.fullmatch(words)) and not (
        _IS_A_REMARK.search(words) or _NAMES_NO_SUBJECT.fullmatch(words)
    )


def core_of(name: str) -> list[str]:
    """Its words, less those that only say which side of the subject is meant: 医療費控除の限度額 is 医療費控除."""
    return words_in(_ASPECT.sub(" ", name))


def without_aspect(name: str) -> str:
    return FILLER.sub("", compiled(f"の(?:{_ASPECT.pattern})$").sub("", name))


def share_in_caption(name: str, caption: str, text: str) -> float | None:
    """How much of a name is put together from pieces of the caption. None if the rest is not in the text."""
    words, key, from_caption = core_of(name), caption_key(caption), 0
    for word in words:
        # For each length of the word's opening that can be spelled, the most of it that the caption gives.
        best = {0: 0}
        for start, end in combinations(range(len(word) + 1), 2):
            piece = word[start:end]
            if start not in best:
                continue
            if len(piece) > 1 and caption_key(piece) in key:
                best[end] = max(best.get(end, 0), best[start] + len(piece))
            elif piece in _AFFIXES or (len(piece) >= min(_SHORTEST_PIECE, len(word)) and piece in text):
                best[end] = max(best.get(end, 0), best[start])
        if len(word) not in best:
            return None
        from_caption += best[len(word)]
    return from_caption / sum(map(len, words)) if words else None


def names_of(label: Label) -> Iterator[str]:
    """The phrase, then without 制度 and the like, then without what qualifies it: 当期の寄附金の損金不算入."""
    phrase = FILLER.sub("", label.text)
    yield from dict.fromkeys((label.text, phrase))
    for joint in re.finditer("の", phrase):
        if len(rest := phrase[joint.end() :]) >= 5:
            yield rest


def statement_before(prose: str, start: int, end: int) -> RuleStatement | None:
    stated = _STATEMENT.fullmatch(prose, 0, start) if _CLOSES_A_STATEMENT.match(prose, end) else None
    return RuleStatement(words_in(stated["topic"]), words_in(stated[0])) if stated else None


def words_in(name: str) -> list[str]:
    return _WORD.findall(_CONJUNCTION.sub(" ", name))
