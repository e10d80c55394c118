"""The ways one number is spelled: statutes write 十万円 and 百分の八 where people type 10万円 and 8%."""

import re
from collections.abc import Callable

from legal.text.numerals import parse_number, to_kanji

_BIG = (("兆", 10**12), ("億", 10**8), ("万", 10**4), ("", 1))
_UNIT = "円|年|[かカケ箇]?月|日|週間|時間|人|歳|条|項|号|分の|倍|割|%|パ|平方|メ|キロ|回|親等|以[上下内]|未満"
_GROUP = r"(?:\d{1,3}(?: \d{3})+|\d{1,13}|[一二三四五六七八九十百千]{1,7})"  # folding made commas spaces
_NUMBER = re.compile(
    rf"(?<![\d-])(?:(?:{_GROUP}千?[兆億万])+{_GROUP}?|{_GROUP}千?(?={_UNIT})|(?:(?<=分の)|(?<=条の)){_GROUP})(?![\d-])"
)
_PIECE = re.compile(rf"({_GROUP})(千?)([兆億万]?)")
_MONTHS = re.compile("(?<=[0-9一二三四五六七八九十])[かカケ箇]月")


def spellings(folded: str) -> list[str]:
    """`folded` itself, then the same with all its numbers in each other style."""
    found = [folded]
    for style in (_kanji, _in_units, lambda number: _in_units(number, "{}"), _plain):
        found.append(_NUMBER.sub(_respeller(style), folded))
    found.append(re.sub("([一二三四五六七八九十百]+)(?:%|パーセント)", r"百分の\1", found[1]))
    found += [_MONTHS.sub(months, each) for each in found[1:3] for months in ("月", "箇月", "か月")]
    return list(dict.fromkeys(found))


def _respeller(style: Callable[[int], str]) -> Callable[[re.Match[str]], str]:
    def respell(match: re.Match[str]) -> str:
        number = 0
        for digits, thousands, unit in _PIECE.findall(match[0]):
            plain = digits.replace(" ", "")
            value = int(plain) if plain.isdecimal() else parse_number(plain)
            if value is None:
                return match[0]
            number += value * (1000 if thousands else 1) * dict(_BIG)[unit]
        return style(number) if 0 < number < 10**16 else match[0]

    return respell


def _groups(number: int) -> list[tuple[int, str]]:
    return [(number // size % 10_000, unit) for unit, size in _BIG if number // size % 10_000]


def _kanji(number: int) -> str:
    return "".join(to_kanji(count) + unit for count, unit in _groups(number))


def _in_units(number: int, form: str = "{:,}") -> str:
    return "".join(form.format(count) + unit for count, unit in _groups(number)).replace(",", " ")


def _plain(number: int) -> str:
    return f"{number:,}".replace(",", " ")
