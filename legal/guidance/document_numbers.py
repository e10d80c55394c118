"""Document numbers (課消2-11), and the notes that end a clause with those of its amendments."""

import re
from dataclasses import dataclass

from legal.text.dates import western_year
from legal.text.folding import fold_width
from legal.text.patterns import SHORT_ERA, compiled

_OFFICE = r"(?:課|直|間|徴|官|査|国管|国税|審判|蔵|協|酒)[一-鿿]{0,3}(?:\([一-鿿]{1,2}\))?"
_NUMBER = rf"({_OFFICE}) *[第-]?(\d{{1,3}}(?: *- *\d{{1,4}})?|\d{{4}})(?![\d条項年月日円課件])"
_DOCUMENT_NUMBER = compiled(_NUMBER)
_YEAR = rf"({SHORT_ERA}) *(\d{{1,2}}|元) *(?:年(?: *\d+月 *\d+日付?)?|\. *\d+\. *\d+|\.)? *"
_IN_A_NOTE = compiled(rf"(?:{_YEAR})?{_NUMBER}|(追加|改正|削除|新設|廃止)")
_NOTE = compiled(rf"\({_YEAR}{_OFFICE} *\d(?:[^()]|\([^()]{{1,4}}\))*(?:\)|$)")
_TYPED = str.maketrans("（）．ー─", "().--")


@dataclass
class NotedAmendment:
    written: str  # as in 令5課消2-9
    year: int  # numbers start again each year
    numbers: list[str]  # several when offices issued it jointly
    action: str | None = None  # 追加, 改正 or 削除


def _fold(text: str) -> str:
    return fold_width(text).translate(_TYPED)


def document_numbers(text: str) -> list[str]:
    found = (office + serial.replace(" ", "") for office, serial in _DOCUMENT_NUMBER.findall(_fold(text)))
    return list(dict.fromkeys(found))


def noted_amendments(clause_text: str) -> list[NotedAmendment]:
    noted: list[NotedAmendment] = []
    for note in _NOTE.finditer(_fold(clause_text)):
        if "に規定" in note[0] or "について" in note[0]:  # it cites another 通達
            continue
        first = len(noted)
        for era, year, office, serial, action in _IN_A_NOTE.findall(note[0]):
            number = office + serial.replace(" ", "")
            if action:
                for amendment in noted[first:]:
                    amendment.action = amendment.action or action
            elif era:
                western = western_year(era, 1 if year == "元" else int(year))
                noted.append(NotedAmendment(f"{era[0]}{year}{number}", western, [number]))
            elif len(noted) > first:
                _add_undated(noted, office, number)
    return list({each.written: each for each in noted}.values())


def _add_undated(noted: list[NotedAmendment], office: str, number: str) -> None:
    """A number with no year is a co-issuer's, or, from the same office or after 改正, that year's next amendment."""
    last = noted[-1]
    if last.action or re.sub(r"[\d-]+$", "", last.numbers[0]) == office:
        noted.append(NotedAmendment(last.written.removesuffix(last.numbers[0]) + number, last.year, [number]))
    else:
        last.numbers.append(number)
