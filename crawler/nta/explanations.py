"""The clauses that a 趣旨説明 explains: those that its contents point at, and those that it quotes."""

import re
from collections.abc import Iterator

from crawler.guidance.document_files import DocumentFiles
from crawler.guidance.page import Page, is_pdf
from crawler.guidance.text import without_size
from legal.guidance.clause_numbers import DASH, Scheme, match_clause
from legal.guidance.documents import ExplainedClause
from legal.guidance.tsutatsu import Tsutatsu, tsutatsu_by_key

_IS_COMMENTARY = re.compile("趣旨説明|主な改正事項|改正[^〔]*あらまし")
_MARK = re.compile(r"\s*[【〔\[]\s*(新設|改正|一部改正|廃止|削除)\s*[】〕\]]\s*")
_BRACKETED = re.compile(r"[(（《«]+(.+?)[)）》»]+\s*(?:[(（]?(?:新設|改正)[)）]?)?")
_RUN_IN_CAPTION = re.compile(r"[(（]([^。]{3,100}?)[)）]\s*(?=\d)")
_LONGEST_HEADING = 120
# Words in a heading, and the key of the 通達 that it is about. An empty key is one that is not mirrored.
_SUBJECTS = (
    ("連結|グループ通算制度に関する取扱通達|震災", ""),
    ("耐用年数の適用等|耐用年数通達", "taiyonensu"),
    ("消費税法等の施行に伴う法人税|消費税経理通達", "shohizei-keiri"),
    ("株式等に係る譲渡所得等関係", "sochi-kabushiki"),
    ("山林所得・譲渡所得関係", "sochi-joto"),
    ("第40条第1項後段", "sochi-40"),
    ("相続税法の特例関係", "sochi-sozoku"),
    ("法人税編", "sochi-hojin"),
    ("法人税基本通達", "hojin"),
    ("所得税基本通達", "shotoku"),
    ("相続税法基本通達", "sozoku"),
    ("消費税法基本通達", "shohi"),
    ("財産評価基本通達", "hyoka"),
)


def tsutatsu_by_link(page: Page, title: str) -> dict[str, str]:
    """For each path linked from a 趣旨説明, the key of the 通達 under whose heading it stands."""
    found: dict[str, str] = {}
    key = _subject(page.heading) or ""
    for block in page.blocks if _IS_COMMENTARY.search(title) else ():
        key = _after(block.text, key) if block.heading != 1 else key
        for link in block.links:
            found.setdefault(link.path or "", key)
    return found


def explained_in(files: DocumentFiles, title: str) -> list[ExplainedClause]:
    listing = files.listing
    if not _IS_COMMENTARY.search(title):
        return []
    key = (
        listing.facts.get("tsutatsu", "")
        if listing.part_of
        else _subject(files.pages[0].heading if files.pages else title) or ""
    )
    found: list[ExplainedClause] = []
    at_link: dict[str, str] = {}
    for page in files.pages[:1]:
        at_link = tsutatsu_by_link(page, title)
        for link in page.links:
            if link.path and is_pdf(link.path):
                found += _pointed_at(without_size(link.text), at_link[link.path], link.path)
        if listing.part_of or not any(link.path != page.path for link in page.links if link.path):
            found += _quoted(
                [block.text for block in page.blocks if block.text != page.title or _MARK.match(block.text)],
                key,
                page.path,
            )
    for path, pdf in files.pdfs.items():
        lines = [line for page in pdf.pages for line in page.text.split("\n")]
        found += _quoted(lines, at_link.get(path, key), path)
    return list({(each.tsutatsu, each.number): each for each in reversed(found)}.values())[::-1]


def _subject(text: str) -> str | None:
    found = [(match.start(), key) for words, key in _SUBJECTS if (match := re.search(words, text))]
    return min(found)[1] if found else None


def _after(line: str, key: str) -> str:
    """The 通達 that the text is about once this line has been read."""
    is_heading = len(line) <= _LONGEST_HEADING and "。" not in line and not _MARK.match(line)
    if not is_heading or not re.search("通達|取扱い", line) or re.search("・・・|……", line):
        return key
    if not re.search(r"(?:関係|について|通達|改正)[)）」』】]*(?:[(（][^()（）]*[)）])?$", line):
        return key
    subject = _subject(line)
    return key if subject is None else subject


def _pointed_at(words: str, key: str, path: str) -> Iterator[ExplainedClause]:
    """`【新設】1－4－12（工業所有権等の意義）`. An abolished clause is skipped, since its number has been reused."""
    mark = _MARK.match(words)
    if not (mark and mark[1] in ("廃止", "削除")) and (
        opening := _opening(words[mark.end() if mark else 0 :], key)
    ):
        tsutatsu, number, rest = opening
        if mark or "-" in number:
            yield ExplainedClause(tsutatsu.key, number, _caption(rest) or rest, path)


def _quoted(lines: list[str], key: str, path: str) -> Iterator[ExplainedClause]:
    """The clauses that are quoted: a line with a caption, followed by one that begins with a number."""
    caption = None
    for line in filter(None, map(str.strip, lines)):
        if (run_in := _RUN_IN_CAPTION.match(line)) and _opening(line[run_in.end() :], key):
            caption, line = run_in[1], line[run_in.end() :]
        if caption and (opening := _opening(line, key)):
            yield ExplainedClause(opening[0].key, opening[1], caption, path)
        key = _after(line, key)
        mark = _MARK.match(line)
        is_gone = mark and mark[1] in ("廃止", "削除")
        caption = None if is_gone else _caption(line[mark.end() if mark else 0 :])


def _caption(text: str) -> str | None:
    bracketed = _BRACKETED.fullmatch(text.strip())
    return bracketed[1] if bracketed and len(bracketed[1]) > 2 else None


def _opening(line: str, key: str) -> tuple[Tsutatsu, str, str] | None:
    """The clause whose number the line begins with, and the rest of the line."""
    if not key:
        return None
    tsutatsu = tsutatsu_by_key(key)
    line = re.sub(rf"\s+(?={DASH})|(?<={DASH})\s+", "", line)
    span = match_clause(line, 0, tsutatsu.scheme) or match_clause(line, 0, Scheme.ARTICLE)
    if not span:
        return None
    is_chapter = span.number.count("-") >= 2
    if is_chapter != (tsutatsu.scheme is Scheme.CHAPTER) or not tsutatsu.may_hold(span.number):
        return None
    return tsutatsu, span.number, line[span.end :].strip()
