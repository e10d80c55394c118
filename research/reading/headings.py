"""A ruling's numbered headings, which the site gives as plain lines: 1　事実, (1)　事案の概要, イ　請求人."""

import re
from dataclasses import replace

from legal.layout.blocks import Block, BlockKind
from legal.sources import DocType
from legal.text.patterns import IROHA_LETTERS
from research.addresses import Found, FoundDocument

_LEVELS = tuple(
    re.compile(rf"{marker}[ 　]")
    for marker in (
        r"\d{1,2}",
        r"[(（]\d{1,2}[)）]",
        f"[{IROHA_LETTERS}]",
        f"[(（][{IROHA_LETTERS}][)）]",
        "[A-ZＡ-Ｚ]",
    )
)
_LONGEST_HEADING = 100


def with_headings(found: Found, blocks: list[Block]) -> list[Block]:
    """Each block takes the depth of the last number before it. Any other text is left as it is."""
    if not isinstance(found, FoundDocument) or found.document.doc_type is not DocType.SAIKETSU:
        return blocks
    outlined, depth = [], 0
    for block in blocks:
        text = block.text.text
        level = next((level for level, marker in enumerate(_LEVELS) if marker.match(text)), None)
        depth = depth if level is None else level
        is_heading = level is not None and len(text) <= _LONGEST_HEADING and not text.endswith(("。", "、"))
        outlined.append(replace(block, kind=BlockKind.HEADING if is_heading else block.kind, depth=depth))
    return outlined
