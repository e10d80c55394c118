"""Cutting a page of a 通達 into its clauses and its 付表. Bold and tags are unreliable, so wording and order decide."""

import re
from dataclasses import dataclass, field, replace

from crawler.guidance.page import Page, PageBlock
from crawler.guidance.structure import blocks_from, with_subdivisions
from legal.guidance.clause_numbers import (
    DASH,
    Scheme,
    is_appendix,
    match_appendix,
    match_clause,
    parse_clause_number,
    sort_key,
)
from legal.guidance.documents import Clause
from legal.layout.blocks import Block, BlockKind
from legal.text.folding import fold_width
from legal.text.patterns import IROHA_LETTERS, SHORT_ERA
from legal.text.sentences import brackets_of

_CAPTION = re.compile(r"[(（]((?:(?![。]$).){1,250})[)）]$")
_NOT_A_CAPTION = re.compile(rf"[(（](?:注\d*|\d+|[ア-ン]|算式|例\d*|参考|{SHORT_ERA}\s*[\d元].*)[)）](?!に)")
_BARE_CAPTION = re.compile(r"[一-鿿][^。、|]{3,40}")
# After 別表第一 these make a sentence about the table, or a heading for one of its items.
_NOT_A_TABLE_TITLE = re.compile(r"[ぁ-ゖ、・)）]|及び|又は|関係|第\s*\d+\s*[号条]|.*(?:。|関係$|PDF)")
_AMENDMENT_NOTE = re.compile(rf"\s*(?=[(（]{SHORT_ERA}\s*[\d元].*(?:改正|追加|削除)[)）]$)")
# 6565656570 and 8901,210: whole numbers that have run together, and cannot be told apart.
_RUN_OF_FIGURES = re.compile(r"\d{7}|\d{4},\d{3}|\d,\d{4}|[%％]\d+[%％]|分の\d+分の")
_LONGEST_TABLE_TITLE = 150
_DIVISION = re.compile(r"第\s*\d+\s*[編章節款目](?:の\d+)?(?:\s|$)|〔[^。]*〕$|附\s*則(?:$|[\s(（])")
_ARTICLE_HEADING = re.compile(r"(?:(?:第?\d+節?)\s+)?[一-鿿]{0,6}?第\s*(\d+)\s*条((?:の\d+)*)")
_SCHEDULE_HEADING = re.compile(r"(?:別表第.\s*)?第\s*(\d+号(?:の\d+)?)\s*文書")
_PARAGRAPH_HEADING = re.compile(r"[(（]?第(\d+)[項号].{0,12}関係[)）]?$")
_SPACED_NUMBER = re.compile(
    rf"(?:[\d第条の・~()（）共]|{DASH})(?: *(?:[\d条の・~()（）共]|から(?=\d)|{DASH}))*"
)
_SERIAL = re.compile(r"(\d{1,3}(?:[-の]\d{1,2}){0,2})(?: +|(?=[^\d\-.,)）つ年月日]))")
_RUNS_ON = re.compile(
    r" ?(?:《|«|[(（]{2}|[のにはをでとが、]|から|及び|又は|若しくは|まで|[(（][^)）]*[)）][のにはを、])"
)
_DELETED = re.compile(r"\s*[(（]?削\s*除")
_RANGE_END = re.compile(r" *(?:から|~|及び|、|・) *(?=[\d第])")
_SHORTEST_UNNUMBERED = 30


@dataclass
class _Opening:
    number: str
    rest: str  # the block's text after the number
    last: str | None = None


@dataclass(eq=False)
class _Draft:
    """A clause while its page is being cut."""

    number: str
    title: str
    paragraphs: list[PageBlock] = field(default_factory=list)
    last: str | None = None

    def clause(self) -> Clause:
        # A heading's depth in a clause is its indentation, whatever the level of its tag.
        blocks = blocks_from(replace(each, heading=min(each.heading, 2)) for each in self.paragraphs)
        if not any(each.rows for each in self.paragraphs):
            blocks = [replace(each, is_flattened=True) if self._is_row(each) else each for each in blocks]
        return Clause(self.number, self.title, with_subdivisions(blocks), self.last)

    def _is_row(self, block: Block) -> bool:
        """Whether a line is a table's row that the page prints without its cells."""
        text = block.text.text
        ends_a_row = is_appendix(self.number) and text[-1:].isdecimal()
        return "。" not in text and (ends_a_row or bool(_RUN_OF_FIGURES.search(text)))


def clauses_of(page: Page, scheme: Scheme) -> list[Clause]:
    return _Cutter(page, scheme).cut()


def _is_caption(block: PageBlock) -> bool:
    text = fold_width(block.text)
    return bool(_CAPTION.match(text)) and not _NOT_A_CAPTION.match(text) and _is_one_bracket(text)


def _is_one_bracket(text: str) -> bool:
    """False for (1)…(2), whose first bracket closes early."""
    return not any(each.start == 0 and each.end < len(text) for each in brackets_of(text))


def _indent_by_label(text: str, above: list[PageBlock]) -> int:
    """For a page that marks no indentation. `above` are the clause's paragraphs so far."""
    folded = fold_width(text)
    if re.match(r"\d{1,2} ", folded) and any(re.match(r"[(（]注", each.text) for each in above):
        return 3
    if re.match(rf"[(（]?[{IROHA_LETTERS[:10]}][)）\s]", folded):
        return 3
    return 2 if re.match(r"[(（](?:\d+|注)", folded) else 1


def _first_paragraph(block: PageBlock, text: str) -> PageBlock:
    """What follows a clause's number is its main text, however the number was marked up."""
    return replace(block, text=text, heading=0, indent=1, kind=BlockKind.TEXT)


def _appendix_opening(block: PageBlock) -> _Opening | None:
    """A line that is the title of a 付表 or a 別表, and not a link to one or a sentence about one."""
    if block.rows or block.links or len(block.text) > _LONGEST_TABLE_TITLE:
        return None
    if not (appendix := match_appendix(block.text)):
        return None
    number, end = appendix
    rest = block.text[end:].partition("｜")[0].strip()  # a page's h1 can end in ｜国税庁
    is_apart = block.text[end : end + 1].isspace()
    not_title = _NOT_A_TABLE_TITLE.match(fold_width(rest))
    return (
        None
        if not_title and not (is_apart and re.fullmatch("[ぁ-ゖ]", not_title[0]))
        else _Opening(number, rest)
    )


class _Cutter:
    def __init__(self, page: Page, scheme: Scheme) -> None:
        self._scheme = scheme
        self._blocks = [block for block in page.blocks if block.text]
        self._clauses: list[_Draft] = []
        self._open: _Draft | None = None
        self._unnumbered: list[_Draft] = []
        self._heading = page.heading
        self._article = ""  # where clauses are counted anew under each article: `47`, `17号文書`
        self._counted_under = ""  # the same, with its 項 if the heading names one
        self._group = ""  # a subheading under which the count starts at 1 again within one article
        self._part = ""  # 酒税's 第8編 repeats the article numbers of its 第2編
        self._previous: str | None = None
        self._in_supplement = False
        self._articles_are_h1 = bool(_ARTICLE_HEADING.match(fold_width(page.heading)))

    def cut(self) -> list[Clause]:
        caption = None
        for place, block in enumerate(self._blocks):
            following = self._blocks[place + 1] if place + 1 < len(self._blocks) else None
            if appendix := not self._in_supplement and _appendix_opening(block):
                self._start_appendix(appendix, block)
                caption = None
            elif self._note_heading(block):
                self._open, caption = None, None
            elif self._open and is_appendix(self._open.number) and not self._ends_appendix(block, following):
                self._add_to_appendix(self._open, block)
            elif opening := self._opening(block, after_caption=caption is not None):
                self._start(opening, block, caption)
                caption = None
            elif following and self._is_caption_of(block, following):
                self._open, caption = None, block
            elif self._open and (block.heading or block.bold == block.text) and self._leads_a_group(place):
                self._open = None
            else:
                self._append(block)
        kept = [c for c in self._clauses if c not in self._unnumbered or _says_something(c)]
        return [draft.clause() for draft in kept if draft.paragraphs or self._stands_by_title(draft)]

    def _stands_by_title(self, draft: _Draft) -> bool:
        """A 別表 that only heads numbered clauses, as in 印基通, is a division and has no entry."""
        return bool(draft.title) and not (is_appendix(draft.number) and len(self._clauses) > 1)

    def _is_title(self, block: PageBlock) -> bool:
        return not block.rows and (_is_caption(block) or block.heading > 1 or block.bold == block.text)

    def _is_caption_of(self, block: PageBlock, following: PageBlock) -> bool:
        """A caption with neither brackets nor markup counts only if the next clause in order follows it."""
        if self._is_title(block):
            return bool(self._opening(following, after_caption=True))
        if block.rows or not self._open or not _BARE_CAPTION.fullmatch(block.text):
            return False
        opening = self._opening(following, after_caption=True)
        return opening is not None and self._is_successor(opening.number)

    def _is_successor(self, number: str) -> bool:
        """Whether it is the last clause's number plus one, and no list inside that clause could have reached it."""
        paragraphs = self._open.paragraphs if self._open else []
        is_listing = any(re.match(r"(?:[(（]注[)）])?\s*\d+\s", each.text) for each in paragraphs)
        successor = re.sub(r"\d+$", lambda serial: str(int(serial[0]) + 1), self._previous or "")
        return number == successor and not is_listing

    def _leads_a_group(self, place: int) -> bool:
        """A heading above the next clause's caption belongs to neither clause."""
        ahead = self._blocks[place + 1 : place + 3]
        return (
            len(ahead) == 2 and self._is_title(ahead[0]) and bool(self._opening(ahead[1], after_caption=True))
        )

    def _note_heading(self, block: PageBlock) -> bool:
        """Whether it heads a division or an article. If so, the clauses after it are numbered under it."""
        text = fold_width(block.text)
        if block.rows or "。" in text or len(text) > 200:
            return False
        stands_out = bool(block.heading or block.bold)
        article = _ARTICLE_HEADING.match(text)
        is_article = bool(article) and (
            block.heading == 1 or ("関係" in text and (stands_out or text.endswith("関係")))
        )
        if self._scheme is Scheme.PER_ARTICLE and article and block.heading > 1 and not _is_caption(block):
            is_article = True
        is_article &= block.heading == 1 or not (self._articles_are_h1 and self._scheme is Scheme.PER_ARTICLE)
        if paragraph := self._scheme is Scheme.PER_ARTICLE and _PARAGRAPH_HEADING.match(text):
            self._count_under(f"{self._article}({paragraph[1]})" if self._article else "")
        elif schedule := stands_out and _SCHEDULE_HEADING.match(text):
            self._article = f"{schedule[1]}文書"
            self._count_under(self._article)
        elif article and is_article and self._scheme is Scheme.PER_ARTICLE:
            self._article = self._part + article[1] + article[2]
            self._count_under(self._article)
        elif not (is_article or block.heading == 1 or _DIVISION.match(text)):
            return False
        elif section := self._scheme is Scheme.PER_ARTICLE and re.match(r"第(\d+) ", text):
            self._count_under(section[1])
        elif part := re.match(r"第([3-9])編", text):
            self._part = f"{part[1]}編"
        if re.match(r"(?:\d+\s+)?附\s*則", text):
            self._in_supplement = True
        if not text.startswith("〔"):
            self._heading = block.text
        return True

    def _count_under(self, head: str) -> None:
        self._counted_under, self._previous, self._group = head, None, ""

    def _opening(self, block: PageBlock, *, after_caption: bool) -> _Opening | None:
        if self._in_supplement:
            return None
        text = "".join(block.grid[0]) if block.rows else block.text
        folded = fold_width(text)
        if self._scheme in (Scheme.PER_ARTICLE, Scheme.SERIAL) or "文書" in self._counted_under:
            return None if block.rows else self._counted(block, folded, after_caption)
        return self._self_contained(block, text, folded, after_caption)

    def _self_contained(
        self, block: PageBlock, text: str, folded: str, after_caption: bool
    ) -> _Opening | None:
        """A number such as 9-2-1 or 第23条, which needs no heading to complete it."""
        bold = fold_width(block.bold)
        runs_into_a_year = bold and folded.startswith(bold) and re.match(r"\d+年", folded[len(bold) :])
        number, end = self._leading_number(bold if runs_into_a_year else folded, 0)
        if not number or (self._scheme is Scheme.OWN_ARTICLES and not folded.startswith("第")):
            return None
        if joint := _RANGE_END.match(folded, end):
            last, last_end = self._leading_number(folded, joint.end())
            if last:
                rest = text[last_end:].strip().removeprefix("まで")
                return _Opening(number, rest.strip(), last) if _DELETED.match(rest) else None
        is_apart = folded[end : end + 1] in ("", " ") or fold_width(block.bold) == folded[:end]
        if _RUNS_ON.match(folded, end) and not (is_apart and after_caption):
            return None
        is_sure = after_caption or _DELETED.match(folded, end) or (is_apart and self._comes_next(number))
        return _Opening(number, text[end:].strip()) if is_sure else None

    def _leading_number(self, folded: str, start: int) -> tuple[str | None, int]:
        """Spaces creep in where a number is split over tags, but one between digits ends it."""
        spaced = _SPACED_NUMBER.match(folded, start)
        written = re.split(r"(?<=[\d条]) +(?=\d)", spaced[0])[0] if spaced else ""
        if span := match_clause(written.replace(" ", ""), 0, self._scheme):
            taken = re.match(f"(?: *[^ ]){{{span.end}}}", written)
            return span.number, start + (taken.end() if taken else 0)
        return None, start

    def _counted(self, block: PageBlock, folded: str, after_caption: bool) -> _Opening | None:
        """A plain number such as 6. Lists are numbered so too, so it must come in order and be set apart."""
        folded = re.sub(rf"(?<=\d){DASH}(?=\d)", "-", folded)
        ranged = re.match(r"([\d\-]+) *(?:から|~|及び|、|・) *([\d\-]+)(?:まで)?(?= *[(（]?削\s*除)", folded)
        match = ranged or _SERIAL.match(folded)
        head = "" if self._scheme is Scheme.SERIAL else f"{self._counted_under}-"
        if not match or head == "-" or not (number := parse_clause_number(head + match[1])):
            return None
        rest = block.text[match.end() :].strip()
        is_marked = block.heading or (
            self._scheme is not Scheme.SERIAL and block.bold.startswith(block.text[0])
        )
        is_expected = (head and not self._previous) or (match[1] != "2" and self._is_successor(number))
        if not (after_caption or is_marked or _DELETED.match(rest) or is_expected):
            return None
        is_apart = (
            folded[match.end() - 1] == " " or block.bold or ranged or (after_caption and "-" in match[1])
        )
        if self._scheme is Scheme.SERIAL and not is_apart:
            return None
        if not self._comes_next(number) and not (head and match[1] == "1" and is_marked and after_caption):
            return None
        return _Opening(number, rest, parse_clause_number(head + ranged[2]) if ranged else None)

    def _comes_next(self, number: str) -> bool:
        return self._previous is None or sort_key(number) > sort_key(self._previous)

    def _start(self, opening: _Opening, block: PageBlock, caption: PageBlock | None) -> None:
        title = ""
        if caption:
            title = caption.text[1:-1] if _is_caption(caption) else caption.text
        is_own_title = (block.heading or block.bold == block.text) and not _DELETED.match(opening.rest)
        has_caption = caption and _is_caption(caption) and self._scheme is not Scheme.PER_ARTICLE
        if is_own_title and opening.rest and "。" not in opening.rest and not has_caption:
            title, opening.rest = opening.rest, ""
        if caption and not self._comes_next(opening.number) and self._scheme is Scheme.PER_ARTICLE:
            self._group = caption.text.strip("（）()")
        number = opening.number.replace("-", f"({self._group})-", 1) if self._group else opening.number
        self._open = _Draft(number, title.strip(), last=opening.last)
        self._clauses.append(self._open)
        self._previous = opening.last or opening.number
        if opening.rest:
            self._open.paragraphs.append(_first_paragraph(block, block.text if block.rows else opening.rest))

    def _start_appendix(self, opening: _Opening, block: PageBlock) -> None:
        # A page's heading repeats the title of its first table.
        if not (self._open and self._open.number == opening.number and not self._open.paragraphs):
            self._open = _Draft(opening.number, opening.number)
            self._clauses.append(self._open)
        if _DELETED.match(opening.rest):
            self._open.paragraphs.append(_first_paragraph(block, opening.rest))
        elif opening.rest:
            _set_title(self._open, block, opening.rest)

    def _ends_appendix(self, block: PageBlock, following: PageBlock | None) -> bool:
        """A table's rows begin with numbers too, so only a bracketed caption or a deleted clause ends it."""
        if following and not block.rows and _is_caption(block):
            return bool(self._opening(following, after_caption=True))
        opening = self._opening(block, after_caption=False)
        return bool(opening and _DELETED.match(opening.rest))

    def _add_to_appendix(self, appendix: _Draft, block: PageBlock) -> None:
        is_untitled = appendix.title == appendix.number and not appendix.paragraphs
        if is_untitled and self._is_title(block) and not _is_caption(block):
            _set_title(appendix, block, block.text)
        else:
            self._append(block)

    def _append(self, block: PageBlock) -> None:
        if not self._open:
            name = "".join(fold_width(self._heading).split())
            self._open = next((clause for clause in self._unnumbered if clause.number == name), None)
            if not self._open:
                self._open = _Draft(name, self._heading)
                self._clauses.append(self._open)
                self._unnumbered.append(self._open)
        is_navigation = block.text.strip("●・　 ") in (
            "目次",
            "".join(link.text for link in block.links).strip(),
        )
        if not is_navigation or any(link.url.endswith(".pdf") for link in block.links):
            indent = max(block.indent, _indent_by_label(block.text, self._open.paragraphs))
            self._open.paragraphs.append(replace(block, indent=indent))


def _set_title(appendix: _Draft, block: PageBlock, heading: str) -> None:
    """The note of its amendments goes into its text, as a clause's does."""
    title, *note = _AMENDMENT_NOTE.split(heading, maxsplit=1)
    appendix.title = title or appendix.number
    appendix.paragraphs += [_first_paragraph(block, text) for text in note]


def _says_something(unnumbered: _Draft) -> bool:
    """A 附則, a preface or a table, as against a stray subheading."""
    text = "\n".join(each.text for each in unnumbered.paragraphs)
    has_table = any(each.rows for each in unnumbered.paragraphs)
    return len(text) >= _SHORTEST_UNNUMBERED and ("。" in text or has_table)
