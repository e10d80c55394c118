"""Cutting a page of a 通達 into its clauses. Bold and tags are unreliable, so wording and order decide."""

import re
from dataclasses import dataclass

from crawler.guidance.page import Block, Page
from legal.guidance.clause_numbers import DASH, Scheme, match_clause, parse_clause_number, sort_key
from legal.guidance.documents import Clause, Paragraph
from legal.text.folding import fold_width

_CAPTION = re.compile(r"[(（]((?:(?![。]$).){1,250})[)）]$")
_NOT_A_CAPTION = re.compile(
    r"[(（](?:注\d*|\d+|[ア-ン]|算式|例\d*|参考|[昭平令][和成]?\s*[\d元].*)[)）](?!に)"
)
_BARE_CAPTION = re.compile(r"[一-鿿][^。、|]{3,40}")
_APPENDED_TABLE = re.compile(r"(付表 ?\d+(?:[(（]\d[)）])?)(?=$|[ 一-鿿「])")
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


def clauses_of(page: Page, scheme: Scheme) -> list[Clause]:
    return _Cutter(page, scheme).cut()


def _is_caption(block: Block) -> bool:
    text = fold_width(block.text)
    return bool(_CAPTION.match(text)) and not _NOT_A_CAPTION.match(text) and _closes_at_end(text)


def _closes_at_end(text: str) -> bool:
    depth = 0
    for character in text[:-1]:
        depth += (character in "(（") - (character in ")）")
        if not depth:
            return False
    return True


def _indent_by_label(text: str, above: list[Paragraph]) -> int:
    """For a page that marks no indentation. `above` are the clause's paragraphs so far."""
    folded = fold_width(text)
    if re.match(r"\d{1,2} ", folded) and any(re.match(r"[(（]注", each["text"]) for each in above):
        return 3
    if re.match(r"[(（]?[イロハニホヘトチリヌ][)）\s]", folded):
        return 3
    return 2 if re.match(r"[(（](?:\d+|注)", folded) else 1


def _paragraph(block: Block, text: str, indent: int) -> Paragraph:
    paragraph = Paragraph(indent=indent, text=text)
    if block.images:
        paragraph["images"] = block.images
    return paragraph


class _Cutter:
    def __init__(self, page: Page, scheme: Scheme) -> None:
        self._scheme = scheme
        self._blocks = [block for block in page.blocks if block.text]
        self._clauses: list[Clause] = []
        self._open: Clause | None = None
        self._unnumbered: list[Clause] = []
        self._heading = page.heading
        self._article = ""  # what a restarted count stands under: `47`, `17号文書`
        self._counted_under = ""  # that, with its 項
        self._group = ""  # the subheading under which the count started yet again
        self._part = ""  # 酒税's 第8編 repeats the article numbers of its 第2編
        self._previous: str | None = None
        self._in_supplement = False
        self._is_of_tables = page.heading.endswith("の付表")
        self._articles_are_h1 = bool(_ARTICLE_HEADING.match(fold_width(page.heading)))

    def cut(self) -> list[Clause]:
        caption = None
        for place, block in enumerate(self._blocks):
            following = self._blocks[place + 1] if place + 1 < len(self._blocks) else None
            may_open_table = self._is_of_tables and not block.rows
            if may_open_table and (table := _APPENDED_TABLE.match(fold_width(block.text))):
                self._start_table("".join(table[1].split()), block.text[table.end() :].strip())
                caption = None
            elif self._note_heading(block):
                self._open, caption = None, None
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
        return [clause for clause in kept if clause.paragraphs or clause.title]

    def _is_title(self, block: Block) -> bool:
        return not block.rows and (_is_caption(block) or block.heading > 1 or block.bold == block.text)

    def _is_caption_of(self, block: Block, following: Block) -> bool:
        """A caption that has lost its brackets and its markup is known by the very next number under it."""
        if self._is_title(block):
            return bool(self._opening(following, after_caption=True))
        if block.rows or not self._open or not _BARE_CAPTION.fullmatch(block.text):
            return False
        opening = self._opening(following, after_caption=True)
        return opening is not None and self._is_successor(opening.number)

    def _is_successor(self, number: str) -> bool:
        """The very next number, unless a list inside the open clause has been counting too."""
        paragraphs = self._open.paragraphs if self._open else []
        is_listing = any(re.match(r"(?:[(（]注[)）])?\s*\d+\s", each["text"]) for each in paragraphs)
        successor = re.sub(r"\d+$", lambda serial: str(int(serial[0]) + 1), self._previous or "")
        return number == successor and not is_listing

    def _leads_a_group(self, place: int) -> bool:
        """A heading above the next clause's caption belongs to neither clause."""
        ahead = self._blocks[place + 1 : place + 3]
        return (
            len(ahead) == 2 and self._is_title(ahead[0]) and bool(self._opening(ahead[1], after_caption=True))
        )

    def _note_heading(self, block: Block) -> bool:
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

    def _opening(self, block: Block, *, after_caption: bool) -> _Opening | None:
        if self._in_supplement:
            return None
        text = "".join(block.rows[0]) if block.rows else block.text
        folded = fold_width(text)
        if self._scheme in (Scheme.PER_ARTICLE, Scheme.SERIAL) or "文書" in self._counted_under:
            return None if block.rows else self._counted(block, folded, after_caption)
        return self._self_contained(block, text, folded, after_caption)

    def _self_contained(self, block: Block, text: str, folded: str, after_caption: bool) -> _Opening | None:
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

    def _counted(self, block: Block, folded: str, after_caption: bool) -> _Opening | None:
        """A bare count. Lists inside a clause count too, so it must follow a caption or stand out, in order."""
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

    def _start(self, opening: _Opening, block: Block, caption: Block | None) -> None:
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
        self._open = Clause(number, title.strip(), last=opening.last)
        self._clauses.append(self._open)
        self._previous = opening.last or opening.number
        if opening.rest:
            self._open.paragraphs.append(_paragraph(block, block.text if block.rows else opening.rest, 1))

    def _start_table(self, name: str, title: str) -> None:
        self._open = Clause(name.replace("（", "(").replace("）", ")"), title or name)
        self._clauses.append(self._open)

    def _append(self, block: Block) -> None:
        if not self._open:
            name = "".join(fold_width(self._heading).split())
            self._open = next((clause for clause in self._unnumbered if clause.number == name), None)
            if not self._open:
                self._open = Clause(name, self._heading)
                self._clauses.append(self._open)
                self._unnumbered.append(self._open)
        is_navigation = block.text.strip("●・　 ") in (
            "目次",
            "".join(link.text for link in block.links).strip(),
        )
        if not is_navigation or any(link.url.endswith(".pdf") for link in block.links):
            indent = max(block.indent, _indent_by_label(block.text, self._open.paragraphs))
            self._open.paragraphs.append(_paragraph(block, block.text, indent))


def _says_something(unnumbered: Clause) -> bool:
    """A 附則, a preface or a table, as against a stray subheading."""
    text = unnumbered.text
    return len(text) >= _SHORTEST_UNNUMBERED and ("。" in text or "| ---" in text)
