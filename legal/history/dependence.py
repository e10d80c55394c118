"""Which 項 another only adds to (`前項の場合において`). Their last days bear on it, though its own words set none."""

import re

from legal.history.wording import Wording
from legal.layout.blocks import BlockKind
from legal.text.numerals import parse_number

_NUMBER = "[一二三四五六七八九十]+"
_BUILDS_ON = re.compile(
    f"(?:前(?P<back>{_NUMBER}|各)?|第(?P<numbered>{_NUMBER}))項"
    "(?:の場合|に規定する|の規定(?:は|の適用|により|による))"
)


def paragraphs_built_on(wording: Wording, paragraph: str) -> set[str]:
    """The earlier 項 that it opens by naming, and those that they name in turn."""
    sentences = [line for line in wording if line.kind is BlockKind.PARAGRAPH]
    numbers = [line.position.paragraph for line in sentences]
    reached = {paragraph}
    for order, line in reversed(list(enumerate(sentences))):
        if numbers[order] in reached and (opening := _BUILDS_ON.match(line.text)):
            reached.update(_named(opening, numbers[:order]))
    return reached - {paragraph}


def _named(opening: re.Match[str], earlier: list[str]) -> list[str]:
    if opening["numbered"]:
        return [each for each in earlier if each == str(parse_number(opening["numbered"]))]
    if opening["back"] == "各":
        return earlier
    return earlier[-(parse_number(opening["back"] or "一") or 1) :]
