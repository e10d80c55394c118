"""Numbers of 条, 号, divisions and 別表. The canonical form is e-Gov's: `57_2`, or `534:535` for a merged range."""

import re
from functools import lru_cache

from legal.text.folding import fold_width
from legal.text.numerals import parse_any_number, parse_number, to_kanji
from legal.text.patterns import NUMBER, compiled

_WRITTEN = compiled(
    r"第?([^の_第条号編章節款目]+)([条号編章節款目]?)((?:[の_][^の_条号編章節款目]+)*)([条号編章節款目]?)"
)
_APPENDIX_NUMBER = compiled(f"第?({NUMBER})号?")
_DIVISION_STEP = compiled("第[^第]+?([編章節款目])(?:の[^第]+)?")
_AFTER_THE_NAME = compiled(r"[ (（].*", re.DOTALL)


@lru_cache(maxsize=16384)
def parse_branched(text: str, unit: str) -> str | None:
    """`30の2`, `第30条の2` or `三十の二` as `30_2`, where `unit` is 条. None if it is no such number."""
    match = _WRITTEN.fullmatch("".join(text.split()).replace("ノ", "の").replace("之", "の"))
    if not match or match[2] + match[4] not in ("", unit) or re.search(r"\d\s+\d", text):
        return None
    numbers = [parse_number(part) for part in re.split("[の_]", match[1] + match[3])]
    return "_".join(map(str, numbers)) if all(numbers) else None


@lru_cache(maxsize=4096)
def parse_article(text: str) -> str | None:
    """A 条 number, or a range of merged deleted articles such as `534:535`."""
    ends = [parse_branched(end, "条") for end in re.split("[:：]", text)]
    return ":".join(filter(None, ends)) if all(ends) and len(ends) <= 2 else None


def parse_item(value: str | float) -> str | None:
    """A 号 number, given as text or as a JSON number."""
    if isinstance(value, str):
        return parse_branched(value, "号")
    return str(int(value)) if value >= 1 and value % 1 == 0 else None


def parse_divisions(label: str) -> list[tuple[str, str]]:
    """第三編第五章の二 as `[("編", "3"), ("章", "5_2")]`. A number that cannot be read is empty."""
    return [(step[1], parse_branched(step[0], step[1]) or "") for step in _DIVISION_STEP.finditer(label)]


@lru_cache(maxsize=16384)
def main_number(num: str) -> int:
    """The 57 of `57_2`, or 0 if it has no number."""
    return next(iter(sort_key(num)), 0)


@lru_cache(maxsize=16384)
def sort_key(num: str) -> tuple[int, ...]:
    """Orders canonical numbers as a law does. A range sorts as its start."""
    return tuple(map(int, re.findall(r"\d+", num.partition(":")[0])))


def covers(num: str, wanted: str) -> bool:
    """Whether `num` is `wanted`, or a merged range that takes it in."""
    first, _, last = num.partition(":")
    if not last or ":" in wanted:
        return num == wanted
    # 第38条から第84条まで does not say that there ever was a 第40条の9.
    depth = max(len(sort_key(first)), len(sort_key(last)))
    return sort_key(first) <= sort_key(wanted) <= sort_key(last) and len(sort_key(wanted)) <= depth


def as_argument(num: str) -> str:
    """`57_2` as tools take and return it: `57の2`."""
    return num.replace("_", "の")


def label(num: str, unit: str = "条") -> str:
    """`第57条の2`; for ranges `第534条及び第535条` or `第170条から第174条まで`."""
    first, _, last = num.partition(":")
    if last:
        start, end = sort_key(first), sort_key(last)
        adjacent = bool(start) and end in ((*start[:-1], start[-1] + 1), (*start, 2))
        pattern = "{}及び{}" if adjacent else "{}から{}まで"
        return pattern.format(label(first, unit), label(last, unit))
    main, *branches = first.split("_")
    return "の".join([f"第{main}{unit}", *branches])


def kanji_label(num: str, unit: str = "条") -> str:
    """As statutes write it: `第五十七条の二`."""
    return re.sub(r"\d{1,4}", lambda digits: to_kanji(int(digits[0])), label(num, unit))


@lru_cache(maxsize=4096)
def appendix_key(title: str) -> str:
    """The name of a 別表 or 様式 without its subject, so that `別表1の2` and `別表第一の二（第二条関係）` compare equal."""
    joined = re.sub(
        f"(?<=^.) +(?=.)|(?<=[表式記]) +(?=第?{NUMBER}(?:の|$))",
        "",
        fold_width(title).strip(),
    )
    name = _AFTER_THE_NAME.sub("", joined)
    return _APPENDIX_NUMBER.sub(lambda match: str(parse_any_number(match[1]) or match[1]), name).replace(
        "ノ", "の"
    )
