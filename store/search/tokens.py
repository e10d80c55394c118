"""Texts as FTS5 tokens: at each character of the folded text, it and the next one.

FTS5's own trigrams cannot find two-character words (相殺, 控除). A word's last character stands alone,
so that a prefix query finds one-character words too.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from legal.search.folding import COMMONEST, OKURIGANA, fold_character, token_character

_SPACE, _BETWEEN_TEXTS = ord(" "), 0
_TABLE_SIZE = 0x30000  # through the CJK extensions that statutes use


@cache
def _tables() -> tuple[NDArray[np.uint32], NDArray[np.uint32]]:
    folded = np.array(
        [ord(token_character(fold_character(chr(code)))) for code in range(_TABLE_SIZE)], np.uint32
    )
    folded[_BETWEEN_TEXTS] = _BETWEEN_TEXTS
    okurigana = np.full(_TABLE_SIZE, _TABLE_SIZE, np.uint32)
    okurigana[list(map(ord, OKURIGANA))] = list(map(ord, OKURIGANA.values()))
    return folded, okurigana


def tokens_of(texts: Sequence[str]) -> list[bytes]:
    """Many texts at once and in arrays: a loop in Python would take longer than the rest of an import."""
    folded, okurigana = _tables()
    joined = "".join(f"{text.replace(chr(_BETWEEN_TEXTS), ' ')} \0" for text in texts)
    codes = folded.take(np.frombuffer(joined.encode("utf-32-le", "replace"), np.uint32), mode="clip")
    codes = codes[codes != okurigana.take(np.roll(codes, 1))]
    starts = np.flatnonzero(codes != _SPACE)
    tokens = np.full((len(starts), 3), _SPACE, np.uint32)
    tokens[:, 0] = codes[starts]
    tokens[:, 1] = codes.take(starts + 1, mode="clip")
    tokens[tokens[:, 0] == _BETWEEN_TEXTS, 1] = _SPACE
    return [_with_commonest(each) for each in tokens.tobytes().decode("utf-32-le").split("\0")[:-1]]


def _with_commonest(tokens: str) -> bytes:
    held = [token for character, token in COMMONEST.items() if character in tokens]
    return " ".join([tokens, *held]).encode()
