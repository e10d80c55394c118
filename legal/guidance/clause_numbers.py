"""Numbers of 通達 clauses: as people write them, in one canonical form, in order, and in running text.

The canonical form is the same for every scheme: ASCII digits, parts joined by `-`, branches by の.
So 第47条関係3 is `47-3`, 第23条 is `23`, and 別表第一第17号文書の20 is `17号文書-20`.
"""

import re
from enum import StrEnum
from functools import cache, lru_cache
from typing import NamedTuple

from legal.text.folding import fold_width
from legal.text.numerals import parse_any_number
from legal.text.patterns import IROHA_LETTERS, KANJI_NUMBER, NUMBER, TYPED_JOINT, WESTERN_YEAR, compiled

MAX_LENGTH = 80


_APPENDIX = compiled(rf"(?P<kind>[付別]表) ?第?(?P<serial>{NUMBER})(?:[(（](?P<branch>\d)[)）])?")


class Scheme(StrEnum):
    ARTICLE = "article"  # 36-1, 23~35共-1, 61の4(1)-15の2
    CHAPTER = "chapter"  # 2-1-1の10
    SERIAL = "serial"  # 4, 4-2
    PER_ARTICLE = "per-article"  # 第47条関係1: the count restarts under each article of the Act
    OWN_ARTICLES = "own-articles"  # 第23条, 別表第一第17号文書の20


class ClauseSpan(NamedTuple):
    """One clause, or with `last` a range of them, at `text[start:end]`."""

    number: str
    start: int
    end: int
    last: str | None = None
    first_end: int = 0  # in a range, where the first number ends and the last starts
    last_start: int = 0


# The pieces match text as written, so that offsets need no mapping.
DASH = "[-－‐‑–—―−ー─ｰ]"
_TILDE = "[~～〜]"
_GAP = r"[ \u3000]?"
_SPACED_DASH = f"(?:{DASH}| {DASH} )"
_DIGITS = "[0-9０-９]{1,4}(?![0-9０-９])"
_NUMERAL = f"(?:{_DIGITS}|{KANJI_NUMBER})"
_LETTER = f"[{IROHA_LETTERS[:10]}]"
# After a number, these make it an amount and not a clause: 3年, 2分の1.
_QUANTITY = (
    "(?:[つ年月日円人件割倍回個点歳名社株㎡%％]|[かヶケカ][月所]|万|億|種類|要件"
    "|(?:基準|類型|原則|段階)(?![一-鿿])|分の|[.,．][0-9０-９])"
)
_BRANCHES = f"(?:の{_DIGITS}(?!{_QUANTITY})){{0,4}}"
_PART = f"{_DIGITS}{_BRANCHES}"
_COMMON = f"(?:{_GAP}共|[(（]共[)）])"
_HEAD = f"{_PART}(?:(?:[・･]|{_TILDE}|から){_PART}){{0,4}}(?:{_COMMON}|[(（]{_DIGITS}[)）])?"
_ARTICLE = f"第?{_GAP}{_NUMERAL}{_GAP}条(?:の{_NUMERAL}){{0,3}}"
_CAPTION = "(?:《[^《》]{1,60}》)?"
_DIVISION = f"(?:第?{_NUMERAL}編{_GAP}(?:第?{_NUMERAL}章{_GAP})?)?"
_SERIAL = f"{_PART}(?:{DASH}{_PART})?"
_DASHED = f"{_HEAD}(?:{_SPACED_DASH}{_PART}){{1,3}}"
_UNDER_ARTICLE = (
    f"{_DIVISION}(?:{_ARTICLE}{_CAPTION}(?:第{_NUMERAL}項)?(?:関係{_CAPTION}{_GAP}(?:の|{DASH})?|{DASH})?|第?{_PART}関係)"
    f"{_GAP}{_SERIAL}(?![項号])"
)
_SCHEDULE = (
    f"(?:別表第?[一1１]{_GAP}の?)?第?{_NUMERAL}号(?:の{_DIGITS})?文書{_GAP}(?:の|{DASH})?{_GAP}{_PART}"
)
_PATTERNS = {
    Scheme.ARTICLE: f"{_DASHED}|{_UNDER_ARTICLE}",
    Scheme.CHAPTER: f"{_PART}(?:{_SPACED_DASH}{_PART}){{1,3}}",
    Scheme.SERIAL: _SERIAL,
    Scheme.PER_ARTICLE: f"{_UNDER_ARTICLE}|{_DIVISION}{_DASHED}",
    Scheme.OWN_ARTICLES: f"{_SCHEDULE}|{_ARTICLE}|{_PART}(?!{DASH}[0-9０-９])",
}
# What may follow a number without being part of it: (4), の(1)ロ, 第2項, ただし書, a caption.
_DETAIL = (
    f"(?:の?[(（](?:{_DIGITS}|注{_DIGITS}|注)[)）]|の?[{IROHA_LETTERS[:7]}](?![ァ-ー])|第?{_DIGITS}[項号]|[①-⑳]"
    f"|(?:及び|又は|から|[、・])[(（]{_DIGITS}[)）](?:まで)?|(?:ただし|但し?|なお|かっこ|括弧|柱|注)書き?|本文|前段|後段){{0,6}}"
)
_TRAILER = (
    f"{_DETAIL}(?:{_GAP}(?:《[^《》]{{1,80}}》|[(（]{{2}}.{{1,80}}?[)）]{{2}}|[(（][^()（）]{{1,80}}[)）]))?"
)
_SUBDIVISION = f"(?:の?[(（]{_DIGITS}[)）])?(?:の?{_LETTER}(?![ァ-ー])(?:の?[(（]{_LETTER}[)）])?)?"
_WORD = "(?![及又並若参等項注中本前後但乃])[一-鿿ァ-ヺ]"

# Applied in order, these turn a number as written into its canonical form.
_REWRITES = (
    (r"《[^《》]*》|^別表第?1の?(?=第?\d+号)", ""),
    (r"文書(?:の|-)?", "文書-"),
    (r"第?(\d+)項関係(?:の|-)?", r"(\1)-"),
    (r"(?:まで)?共通?関係(?:の|-)?", "共-"),
    (r"(?:まで)?関係(?:の|-)?", "-"),
    (r"条(?=\d)", "-"),
    (r"[第条]", ""),
    (r"から", "~"),
    (r"及び|、", "・"),
    (r"(?<!\d)0+(?=\d)", ""),
)
_N = r"\d{1,4}(?:の\d{1,4})*"
_CANONICAL = rf"(?a)(?:\d+編(?:\d+章)?)?(?:\d+号(?:の\d+)?文書|{_N}(?:[・~]{_N})*(?:共|\(共\)|\(\d+\))?)(?:-{_N}){{0,3}}"
_MOST_BRANCHES = 20
_TYPED = str.maketrans("（）･ノー─ｰ", "()・の---")


@lru_cache(maxsize=4096)
def parse_clause_number(text: str) -> str | None:
    """The canonical form of a whole string: `１８１〜２２３共−１` is `181~223共-1`. None if it is no number."""
    if len(text) > MAX_LENGTH:
        return None
    number = "".join(fold_width(text).translate(_TYPED).split())
    number = re.sub(KANJI_NUMBER, lambda m: str(parse_any_number(m[0]) or m[0]), number)
    for pattern, replacement in _REWRITES:
        number = compiled(pattern).sub(replacement, number)
    return number if compiled(_CANONICAL).fullmatch(number) else None


def is_clause_number(label: str) -> bool:
    """False for what else a 通達's text is held under, such as 別表1 or 前文."""
    return parse_clause_number(label) == label


def split_clause_number(text: str) -> tuple[str, str] | None:
    """As `parse_clause_number`, but `34-1(4)ロ` is (`34-1`, `(4)ロ`): a place inside a clause names it too."""
    if len(text) > MAX_LENGTH:
        return None
    text = "".join(text.split())
    cuts = (cut for cut in range(1, len(text) + 1) if compiled(_TRAILER).fullmatch(text, cut))
    return next(((number, text[cut:]) for cut in cuts if (number := parse_clause_number(text[:cut]))), None)


def as_cited(number: str, scheme: Scheme) -> str:
    """A canonical number as its own 通達 would cite it: `47-3` is 第47条関係3 in 徴基通."""
    head, _, rest = number.partition("-")
    if scheme is Scheme.OWN_ARTICLES:
        return f"別表第一第{head}の{rest}" if "文書" in head else re.sub(r"^\d+", r"第\g<0>条", number)
    if (
        scheme is Scheme.PER_ARTICLE
        and rest
        and (match := re.fullmatch(r"(\d+)((?:の\d+)*)(?:\((\d+)\))?", head))
    ):
        return f"第{match[1]}条{match[2]}{f'第{match[3]}項' if match[3] else ''}関係{rest}"
    return number


@cache
def sort_key(number: str) -> tuple[tuple[int, ...], ...]:
    """Numeric order of canonical numbers. The first item is the 編 or 別表, the rest are the parts."""
    division, body = re.fullmatch(r"(.*[編章])?(.*)", number).groups("")  # type: ignore[union-attr]
    head, *rest = body.split("-")
    first, *others = re.split(r"[・~(]", head)
    # 61の4(1) sorts after 61の4 and before 61の4の2.
    article = (*_integers(first), *((0, *_integers(" ".join(others))) if others else ()))
    return ((int("文書" in head), *_integers(division)), article, *map(_integers, rest))


def _integers(text: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", text)))


def in_range(number: str, first: str, last: str) -> bool:
    return sort_key(first) <= sort_key(number) <= sort_key(last)


def continued(previous: str, short: str, scheme: Scheme) -> str:
    """The number that `short` stands for after `previous`: in `9-2-9～11`, 11 is `9-2-11`."""
    before, parts = previous.split("-"), short.split("-")
    if scheme is Scheme.SERIAL:
        # 24-2～4 stays inside 24, but 24-2～26 leaves it.
        inside = len(before) == 2 and len(parts) == 1 and sort_key(short) < sort_key(before[0])
        inside = inside and _integers(short)[0] <= _MOST_BRANCHES  # 189-4及び185
        return f"{before[0]}-{short}" if inside and sort_key(short) > sort_key(before[1]) else short
    if len(parts) > 1:
        return short
    return "-".join([*before[: 1 if scheme is Scheme.PER_ARTICLE else -1], short])


def match_clause(text: str, start: int, scheme: Scheme | None = None) -> ClauseSpan | None:
    """The number that begins exactly at `start`, in unfolded text. With no scheme, any number with a dash.

    It checks nothing to its left: call it after the name of a 通達, or see `find_clause_numbers`.
    """
    match = compiled(_PATTERNS[scheme] if scheme else _DASHED).match(text, start)
    if not match or not (number := parse_clause_number(match[0])):
        return None
    return ClauseSpan(number, start, match.end())


def match_subdivision(text: str, start: int) -> tuple[str, int]:
    """The `(4)ロ` that follows a number, if any, and where it ends."""
    match = compiled(_SUBDIVISION).match(text, start)
    return (fold_width(match[0]).replace("の", "").translate(_TYPED), match.end()) if match else ("", start)


def match_clause_list(text: str, start: int, scheme: Scheme) -> list[ClauseSpan]:
    """The list that begins at `start`: `9-2-9～11、9-2-13(2)及び14` is a range and two clauses."""
    spans: list[ClauseSpan] = []
    span = match_clause(text, start, scheme)
    while span:
        if last := _following(text, span, f"{_GAP}(?:{_TILDE}|から|ないし|乃至){_GAP}", scheme):
            end = last.end + 2 if text.startswith("まで", last.end) else last.end
            span = ClauseSpan(span.number, span.start, end, last.number, span.end, last.start)
        spans.append(span)
        span = _following(
            text,
            span,
            f"{_GAP}(?:[、,，・･]|{TYPED_JOINT}|[とや](?=[0-9]{{1,3}}-)){_GAP}",
            scheme,
        )
    return spans


def _following(text: str, span: ClauseSpan, joint: str, scheme: Scheme) -> ClauseSpan | None:
    if not (joined := compiled(_TRAILER + joint).match(text, span.end)):
        return None
    found = match_clause(text, joined.end(), scheme)
    if not found and (bare := compiled(_PART).match(text, joined.end())):
        found = ClauseSpan(parse_clause_number(bare[0]) or "", bare.start(), bare.end())
    if not found or compiled(f"{_QUANTITY}|[条項号]").match(text, found.end):
        return None
    if "-" not in found.number and compiled(_WORD).match(text, found.end):  # 9-2-9、70歳以上
        return None
    if compiled(f"{WESTERN_YEAR}{DASH}").match(text, found.start):  # a date
        return None
    previous = span.last or span.number
    if "条" in text[found.start : found.end]:
        return found
    return ClauseSpan(continued(previous, found.number, scheme), found.start, found.end)


def find_clause_numbers(text: str, scheme: Scheme) -> list[ClauseSpan]:
    """Every number and range in text that is known to be about one 通達. Document numbers are passed over."""
    spans: list[ClauseSpan] = []
    opening = compiled(f"(?<![0-9０-９の第])(?<!{DASH})(?<![課直間徴官査][一-鿿])(?:{_PATTERNS[scheme]})")
    position = 0
    while match := opening.search(text, position):
        found = match_clause_list(text, match.start(), scheme)
        spans += found
        position = found[-1].end if found else match.end()
    return spans


def match_appendix(text: str) -> tuple[str, int] | None:
    """The canonical number of the 付表 or 別表 that `text` begins with, as 付表7(1) or 別表2, and where it ends."""
    match = _APPENDIX.match(fold_width(text))
    if not match or not (serial := parse_any_number(match["serial"])):
        return None
    return f"{match['kind']}{serial}" + (f"({match['branch']})" if match["branch"] else ""), match.end()


def is_appendix(number: str) -> bool:
    return match_appendix(number) == (number, len(number))
