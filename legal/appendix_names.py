"""Names of 別表 and 様式, so that `別表1の2` and `別表第一の二` compare equal."""

import re

from legal.text.folding import fold_width
from legal.text.numerals import parse_any_number

_NUMBER = re.compile("第?([0-9]+|[〇一二三四五六七八九十百千]+)号?")
_AFTER_THE_NAME = re.compile(r"[ (（].*", re.DOTALL)


def appendix_key(title: str) -> str:
    """The name that leads a title, without its subject or the （第二条関係） after it."""
    joined = re.sub(
        r"(?<=^.) +(?=.)|(?<=[表式記]) +(?=第?[0-9一二三四五六七八九十]+(?:の|$))",
        "",
        fold_width(title).strip(),
    )
    name = _AFTER_THE_NAME.sub("", joined)
    return _NUMBER.sub(lambda match: str(parse_any_number(match[1]) or match[1]), name).replace("ノ", "の")
