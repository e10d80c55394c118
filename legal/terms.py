"""Finding a term in a statute's text, however the asker spelled it."""

import re
from collections import defaultdict
from functools import cache

from legal.definitions import word_ending
from legal.search_text import OKURIGANA, fold, fold_character

# Letters that statutes write and that searching folds into others.
_STATUTE_SPELLINGS = "附塡剝頰つやゆよっゃゅょッャュョァィゥェォヶ" + "".join(map(chr, range(0xFF01, 0xFF5F)))
_RUNS_ON = re.compile(
    "(?!及び|又は|若しくは|並びに|以[外上下後前内]|[等中別間毎](?![一-鿿]))[一-鿿々ァ-ヺー]"
)


@cache
def _spellings() -> dict[str, str]:
    by_folded: defaultdict[str, str] = defaultdict(str)
    for character in _STATUTE_SPELLINGS:
        by_folded[fold_character(character)] += character
    return dict(by_folded)


def spelling_of(term: str) -> re.Pattern[str]:
    """Matches 寄附金 for 寄付金, and 貸付け for 貸付."""
    parts = []
    for letter in fold(term).strip():
        typed = "".join(each for each in term if fold_character(each) == letter)
        letters = "".join(dict.fromkeys(letter + typed + _spellings().get(letter, "")))
        parts.append(f"[{re.escape(letters)}]" if len(letters) > 1 else re.escape(letters))
        if letter in OKURIGANA:
            parts.append(f"{OKURIGANA[letter]}?")
    return re.compile("".join(parts))


def is_whole_word(text: str, start: int, end: int) -> bool:
    """法人 is one in 当該法人又は, and not in 内国法人 or 法人税."""
    return not _RUNS_ON.match(text, end) and not word_ending(text[max(0, start - 4) : start])
