"""Prints a random sample of things that look like citations in the 裁決 and judgments, with no verdict, to be labelled blind."""

import random
import re
import subprocess
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import lxml.html

from benchmarks.support import SHARED
from formats.files import FileReader

_DIGITS = "[0-9０-９〇一二三四五六七八九十百千]"
_NUMBER = rf"(?<!{_DIGITS})(?:{_DIGITS}\s*)+"
_UNIT = "[条項号](?![件例約目室証])"
# Not the grammar's own patterns, so that what it passes over can be drawn too. Each match is one whole run of numbers.
_LOOKS_CITED = re.compile(
    rf"(?:[同前次本]各?{_UNIT}|(?:第\s*)?{_NUMBER}{_UNIT}|別表第{_DIGITS}+)"
    rf"(?:\s*の\s*{_NUMBER}|《[^《》]*》|\s*(?:第\s*)?{_NUMBER}[項号])*"
    rf"|(?:(?<=通達)|(?<=通達の)|(?<=基通))[0-9０-９]|(?<=日)(?:第.小法廷"
    rf"|大法廷)?(?:判決|決定|裁決)|(?<=[課直][法個資評消所審])[0-9０-９]"
)
# The numbers of laws, cases and reports.
_NO_PROVISION = re.compile(r"(?:法\s*律|[政省]\s*令|[)）巻資]|集民)\s*$")
_RULINGS, _JUDGMENTS, _FROM_EACH = 95, 25, 3


@cache
def documents() -> dict[str, Path]:
    """By a ruling's volume and number, or a judgment's file name."""
    command = [sys.executable, str(SHARED / "replica" / "replica.py"), "--unpack", "--corpus", "full"]
    folders = {
        Path(line).name: Path(line) for line in subprocess.check_output(command, text=True).splitlines()
    }
    rulings = sorted(folders["kfs"].glob("site/service/JP/[0-9]*/*/index.html"))
    return {"/".join(path.parts[-3:-1]): path for path in rulings} | {
        path.name: path for path in sorted(folders["judgments"].glob("*.pdf"))
    }


def text_of(name: str, reader: FileReader) -> str:
    data = documents()[name].read_bytes()
    if name.endswith(".pdf"):
        return reader.read(name, data).text
    page = lxml.html.fromstring(data.decode("cp932", "replace"))
    body = (page.xpath('//div[@id="saiketsu"]') or page.xpath('//div[@id="main"]'))[0]
    for block in body.iter("p", "h1", "h2", "h3", "h4", "li", "tr", "td", "br", "div"):
        block.tail = "\n" + (block.tail or "")
    return re.sub(r"\n\s*\n", "\n", body.text_content()).strip()


def anchors(text: str) -> list[re.Match[str]]:
    return [
        match
        for match in _LOOKS_CITED.finditer(text)
        if not (
            match[0].endswith("号")
            and "条" not in match[0]
            and "項" not in match[0]
            and _NO_PROVISION.search(text, max(0, match.start() - 6), match.start())
        )
    ]


def _contexts(text: str, drawn: list[re.Match[str]]) -> Iterator[str]:
    """More is shown where no name stands right before."""
    for match in drawn:
        is_named = re.search(
            "(?<!同)(?:法|令|規則|通達|法律|日)の?$", text[max(0, match.start() - 5) : match.start()]
        )
        before = text[max(0, match.start() - (22 if is_named else 170)) : match.start()]
        yield re.sub(r"\s+", "", f"{before}【{match[0]}】{text[match.end() : match.end() + 14]}")


def _version_notes(text: str) -> Iterator[str]:
    """What each 改正前のもの is said of, and whether it is said for the rest of the text."""
    text = re.sub(r"\s+|《[^《》]*》", "", text)
    for note in re.finditer(
        "[（(](?:[^（()）]|[（(][^（()）]*[）)])*?(?:改正|廃止)前(の[も所法租][^）)]{0,24})", text
    ):
        yield f"{text[max(0, note.start() - 15) : note.start()]}（…{note[1]}"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("seed", type=int)
    draw = random.Random(parser.parse_args().seed)
    judgments = [name for name in documents() if name.endswith(".pdf")]
    rulings = [name for name in documents() if name not in judgments]
    with FileReader() as reader:
        for name in draw.sample(rulings, _RULINGS) + draw.sample(judgments, _JUDGMENTS):
            text = text_of(name, reader)
            found = anchors(text)
            drawn = sorted(draw.sample(range(len(found)), min(_FROM_EACH, len(found))))
            print("#", name, *dict.fromkeys(_version_notes(text)), sep=" / ")
            for nth, context in zip(drawn, _contexts(text, [found[nth] for nth in drawn]), strict=True):
                print(nth, context)


if __name__ == "__main__":
    main()
