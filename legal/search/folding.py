"""Text as the search indexes see it. Both a text and a query are folded; numerals are the query's concern."""

import re
import string
import unicodedata
from collections.abc import Iterator
from functools import cache, cached_property

from legal.text.patterns import compiled

# A change here changes the search indexes: raise their versions in store/derivations.py.

# Each pair is a spelling and the one it folds to: older statutes write 行つた and 寄附, and have old forms.
OLD_FORMS = "國国 會会 學学 團団 價価 證証 權権 當当 聯連 廳庁 縣県 圓円 條条 號号 稅税"
_VARIANTS = (
    f"附付 塡填 剝剥 頰頬 𠮟叱 髙高 﨑崎 {OLD_FORMS} "
    "灣湾 鹽塩 鑛鉱 礦鉱 罐缶 竝並 壹一 壱一 弐二 っつ ゃや ゅゆ ょよ ッツ ャヤ ュユ ョヨ ァア ィイ ゥウ ェエ ォオ "
    "ヶ箇 ヵ箇"
)
# Old forms that the indexes keep apart, so that keywords find them as printed. A question has them modernised.
_OTHER_OLD_FORMS = str.maketrans(
    "續與讓產豫濟營應收從實寫對廢彈徵擔據數斷舊樣檢氣滯獨發處衞觀譯讀變貳賣轉辨醫鐵關險雜靜餘驗體齡兒"
    "兩參單圖壽寶屆惡戰拂擴效敎晝榮殘滿燒狀畫禮稱竊經繼總缺臺藥虛豐輕辭遲邊錄隱雙勞區勵卽增壞壓嚴內册假傳僞儉劑",
    "続与譲産予済営応収従実写対廃弾徴担拠数断旧様検気滞独発処衛観訳読変弐売転弁医鉄関険雑静余験体齢児"
    "両参単図寿宝届悪戦払拡効教昼栄残満焼状画礼称窃経継総欠台薬虚豊軽辞遅辺録隠双労区励即増壊圧厳内冊仮伝偽倹剤",
)
# The kana that may or may not be written after a kanji: 取消, 取消し and 取り消し are one word.
_OKURIGANA = {
    "り": "取繰売借割切送振乗積掘盛代渉預",
    "し": "申貸消越戻渡差出返卸押直増指",
    "け": "受付届掛分設避",
    "き": "引書置続巻聞抜",
    "い": "払買扱問支伺",
    "れ": "入",
    "み": "込組住済",
    "て": "立当建捨",
    "え": "替換控",
    "げ": "上下",
    "ち": "持打待",
    "せ": "合",
    "め": "埋止締詰",
}
OKURIGANA = {stem: kana for kana, stems in _OKURIGANA.items() for stem in stems}
# Too common to be found as the start of every pair that they begin, so each has a token of its own.
COMMONEST = {character: f"＊{character}" for character in "のにるを第"}
_KEPT_SYMBOLS = "-~%+&ー々〇"
_DASHES = "‐‑–—―−─"
_DROPPED = compiled("|".join(f"{kana}(?<=[{stems}].)" for kana, stems in _OKURIGANA.items()))


def fold_character(character: str) -> str:
    """One character for one. Punctuation and spaces become a space, which no word spans."""
    if character in _DASHES:
        return "-"
    plain = "~" if character == "〜" else unicodedata.normalize("NFKC", character).lower()
    if len(plain) != 1 or unicodedata.category(character) == "No":  # ② is not 2
        plain = character
    plain = _variants().get(plain, plain)
    return plain if plain in _KEPT_SYMBOLS or unicodedata.category(plain)[0] in "LN" else " "


@cache
def _variants() -> dict[str, str]:
    return {pair[0]: pair[1] for pair in _VARIANTS.split()}


class _Table(dict[int, str]):
    def __missing__(self, code: int) -> str:
        folded = self[code] = fold_character(chr(code))
        return folded


_TABLE = _Table()


def fold_characters(text: str) -> str:
    """Keeps every offset, so that a match in the result marks the same place in `text`."""
    return text.translate(_TABLE)


def fold(text: str) -> str:
    return _DROPPED.sub("", fold_characters(text))


def modernised(text: str) -> str:
    return text.translate(_OTHER_OLD_FORMS)


def token_character(folded: str) -> str:
    """FTS5's ascii tokenizer splits at ASCII symbols, so those that count are indexed full-width."""
    return chr(ord(folded) + 0xFEE0) if folded in "-~%+&" else folded


class PrintedWord:
    """Finds a folded word in text as it is printed, which saves folding the text."""

    def __init__(self, folded: str) -> None:
        self.folded = folded
        fixed = "".join(each if _printed(each) == each else " " for each in folded)
        self._core = max(fixed.split(), key=len, default="")  # what every spelling of it holds
        self._other_spellings = [
            *(form for each in folded for form in _other_forms().get(each, "")),
            *(each + OKURIGANA[each] for each in folded if each in OKURIGANA),
        ]

    def is_in(self, text: str) -> bool:
        if self._core not in text:
            return False
        return self._pattern.search(text) is not None if self._may_differ_in(text) else self.folded in text

    def places(self, text: str) -> Iterator[tuple[int, int]]:
        """Where each occurrence starts and ends."""
        if self._may_differ_in(text):
            yield from (match.span() for match in self._pattern.finditer(text))
            return
        end = 0
        while (start := text.find(self.folded, end)) >= 0:
            end = start + len(self.folded)
            yield start, end

    def _may_differ_in(self, text: str) -> bool:
        return " " in self.folded or any(map(text.__contains__, self._other_spellings))

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        """Compiled only where needed: it costs more than the rest of a snippet."""
        return re.compile(pattern_of(self.folded))


def pattern_of(folded: str) -> str:
    """A regular expression that finds a folded word in text as it is printed."""
    return "".join(map(_printed, folded))


@cache
def _printed(folded: str) -> str:
    if folded == " ":
        return r"[\W_]+"
    forms = re.escape(folded + _other_forms().get(folded, ""))
    okurigana = f"{OKURIGANA[folded]}?" if folded in OKURIGANA else ""
    return (forms if len(forms) == 1 else f"[{forms}]") + okurigana


@cache
def _other_forms() -> dict[str, str]:
    """Of the characters that fold to another, those that are met in print."""
    full_width = (chr(code) for code in range(ord("！"), ord("～") + 1))
    forms: dict[str, str] = {}
    for character in (*_variants(), *_DASHES, "〜", *string.ascii_uppercase, *full_width):
        folded = fold_character(character)
        forms[folded] = forms.get(folded, "") + character
    return forms
