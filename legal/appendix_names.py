"""Names of 別表 and 様式, so that `別表1の2` and `別表第一の二` compare equal."""

import re

from legal.text.folding import fold_width
from legal.text.numerals import parse_any_number
from legal.text.patterns import NUMBER

_NUMBER = re.compile(f"第?({NUMBER})号?")
_AFTER_THE_NAME = re.compile(r"[ (（].*", re.DOTALL)


def appendix_key(title: str) -> str:
    """The name that leads a title, without its subject or the （第二条関係） after it."""
    joined = re.sub(
        f"(?<=^.) +(?=.)|(?<=[表式記]) +(?=第?{NUMBER}(?:の|$))",
        "",
        fold_width(title).strip(),
    )
    name = _AFTER_THE_NAME.sub("", joined)
    return _NUMBER.sub(lambda match: str(parse_any_number(match[1]) or match[1]), name).replace("ノ", "の")
