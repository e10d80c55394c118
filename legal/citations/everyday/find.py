"""Finding citations as people and the 国税庁 write them: 22条2項, 法法22②一, 法基通9-2-9～11."""

import re
from functools import cache

from legal.abbreviations import EGOV, entries
from legal.address import ANY_LAW, OWN_SUPPLEMENT, StatuteAddress
from legal.citations import patterns
from legal.citations.everyday.patterns import HYPHENATED, SHORTHAND, everyday_grammar, marked_numbers
from legal.citations.find import Finder, canonical
from legal.citations.models import ClauseCitation, Joint, Shorthand, Why, Written
from legal.clause_numbers import Scheme, match_clause_list
from legal.text import fold_width
from legal.tsutatsu import find_tsutatsu, known

_OTHER_CIRCLED = ("➀➁➂➃➄➅➆➇➈➉", "❶❷❸❹❺❻❼❽❾❿", "➊➋➌➍➎➏➐➑➒➓")
_TYPED = str.maketrans("()«»≪≫『』｢｣\xa0\t\u2003\u200b", "（）《》《》「」「」    ") | {
    ord(other): patterns.CIRCLED[place] for run in _OTHER_CIRCLED for place, other in enumerate(run)
}
_DECORATION = "」】》］]*_`\"”' "
_MARKDOWN_LINK = re.compile(r"\]（[^（）\s]{1,300}）$")
_ANY_TSUTATSU = "(?:同|本)?(?:基本通達|基通|通達)"
_AFTER_A_NAME = rf"[{re.escape(_DECORATION)}]{{0,5}}(?:（[^（）\n]{{1,60}}）(?= ?[0-9第]))? ?の?"
_SHORT_NAME_ENDS = "法令規則律"
# After a kanji these can end a title: 労働組合法, 土地収用法, 小切手法.
_ORDINARY_WORD = re.compile(f"(?:方法|(?<![一-鿿])(?:{'|'.join(patterns.ORDINARY_WORDS)})(?<!る命令))$")
_ARTICLE_DIGITS = re.compile("(?<![直課]法)[0-9]{1,3}")  # 課法2-1 is a document number
_LONGEST_LIST = 2000


def fold_citations(text: str) -> str:
    """One character for one, so that offsets hold."""
    return fold_width(text).translate(_TYPED)


@cache
def _short_names() -> tuple[str, ...]:
    """The dictionary's names that do not end as a law's does, such as 措規 or 登免."""
    names = (name for entry in entries() if entry.owner == EGOV for name in (entry.abbr, *entry.also))
    return tuple(name for name in names if not name.endswith(patterns.NAME_ENDINGS))


@cache
def _trigger() -> re.Pattern[str]:
    names = sorted({fold_citations(name) for each in known() for name in each.names}, key=len, reverse=True)
    ends = _SHORT_NAME_ENDS + "".join({name[-1] for name in _short_names()})
    return re.compile(
        f"(?P<tsutatsu>{'|'.join(map(re.escape, names))}|{_ANY_TSUTATSU}){_AFTER_A_NAME}(?=[0-9第別])"
        f"|{everyday_grammar().trigger.pattern}"
        f"|(?:(?<=[{ends}])|(?<=[{ends}][ *」])|(?<=[{ends}]\\*\\*)|(?<=[{ends}][0-9号]）))(?P<shorthand>[0-9])"
    )


class _EverydayFinder(Finder):
    def __init__(self, text: str) -> None:
        super().__init__(text, everyday_grammar())
        self.clauses: list[ClauseCitation] = []

    def _numerals(self, match: re.Match[str]) -> tuple[str | None, str | None, str | None]:
        marked, marked_item = marked_numbers(match)
        item = match["item"] or marked_item or match["bare_item"]
        return canonical(match["article"]), canonical(match["paragraph"] or marked), canonical(item, "号")

    def find(self) -> list[Written]:
        position, search = 0, _trigger().search
        while trigger := search(self.text, position):
            if trigger["tsutatsu"]:
                position = self._clauses(trigger)
                continue
            count = len(self.found)
            position = self._at(trigger.start())
            if len(self.found) != count or position > trigger.start() + 1:
                position = self._rest_of_list(position)
        return self.found

    def _ends_a_name(self, end: int) -> bool:
        text = self.text
        is_name = super()._ends_a_name(end) or text.endswith(_short_names(), 0, end)
        return is_name and not _ORDINARY_WORD.search(text, max(0, end - 2), end)

    def _before_decoration(self, position: int) -> int:
        if self.text[position - 1 : position] == "）" and (
            link := _MARKDOWN_LINK.search(self.text, max(0, position - 304), position)
        ):
            position = link.start()
        start = max(0, position - 6)
        return start + len(self.text[start:position].rstrip(_DECORATION + "[【「").removesuffix("の"))

    def _after_asides(self, position: int) -> int:
        if self.text.startswith(("《", " 《"), position):
            position = self.text.find("》", position, position + 125) + 1 or position
        position = super()._after_asides(position)
        return (
            position
            + len(self.text[position : position + 2])
            - len(self.text[position : position + 2].lstrip("*"))
        )

    def _formal(self, start: int) -> Written | None:
        written = super()._formal(start)
        is_supplement = self.text.startswith(("附則", "付則"), start)
        if not written or (
            written.end > written.start and self.text[start].isdigit() and not written.numbers.article
        ):
            numbers = start + 2 * is_supplement + self.text.startswith(" ", start + 2) * is_supplement
            lacks_its_unit = self.text[start] == "第"  # 第25の2, where only the の shows a 条
            short = self._shorthand(numbers + lacks_its_unit)
            if (
                short
                and ("_" in short.numbers.article if lacks_its_unit else short.numbers.article)
                and (is_supplement or self._ends_a_name(self._before_decoration(start)))
            ):
                short.start = start
                short.numbers = short.numbers._replace(supplement=OWN_SUPPLEMENT if is_supplement else None)
                return short
        return self._hyphenated(start, written) or written

    def _hyphenated(self, start: int, written: Written | None) -> Written | None:
        """法人税法22-2 and 第22条-2, which cannot be read but must not pass for 第22条."""
        if written and written.numbers.article and not (written.numbers.paragraph or written.numbers.item):
            end = written.end
        elif not written and (number := _ARTICLE_DIGITS.match(self.text, start)) and self._ends_a_name(start):
            end = number.end()
        else:
            return None
        tail = HYPHENATED.match(self.text, end)
        return Written(start, tail.end(), unreadable=Why.HYPHENATED) if tail else None

    def _shorthand(self, start: int) -> Written | None:
        match = SHORTHAND.match(self.text, start)
        if not match or not (match["article"] or match["circled"] or match["item"] or match["subitem"]):
            return None
        paragraph, item = marked_numbers(match)
        item = item or match["item"] or match["spelled_item"]
        read = canonical(match["article"]), canonical(paragraph or match["spelled"]), canonical(item, "号")
        numbers = StatuteAddress(ANY_LAW, read[0] or "", read[1] or "", read[2] or "", match["subitem"] or "")
        unreadable = Why.MALFORMED if None in read else None
        return Shorthand(start, match.end(), numbers, part=match["part"] or "", unreadable=unreadable)

    def _rest_of_list(self, position: int) -> int:
        """The members that are bare numbers: 54の2 and ③ in 法法34、54の2②③."""
        text = self.text
        for _ in range(_LONGEST_LIST):
            last = self._last_in.get(self._open)
            if not last or last.end != position or last.start == last.end:
                break
            caption = re.match(patterns.CAPTION, text[position : position + 130]) if last.caption else None
            after = position + (caption.end() if caption else 0)
            joint = self._grammar.joint.match(text, after)
            written = self._shorthand(joint.end() if joint else after)
            if not written or not self._continues(last, written, joint[0].strip() if joint else ""):
                break
            self._add(written)
            written.previous, written.joint = last, Joint.RANGE if joint and joint["range"] else Joint.LIST
            if written.joint is Joint.RANGE:
                written.numbers = written.numbers._replace(
                    article=_end_of_range(last.numbers.article, written.numbers.article)
                )
            position = written.end
        return position

    def _continues(self, last: Written, written: Written, joint: str) -> bool:
        following = self.text[written.end : written.end + 1]
        if joint in ("と", "や", "/", "／") and not written.numbers.paragraph:
            return False
        if written.numbers.article:
            return isinstance(last, Shorthand) and bool(joint) and not re.match("[ァ-ヺa-zA-Z]", following)
        if written.numbers.paragraph:  # a ① that opens a sentence is the writer's own numbering
            return (
                bool(last.numbers.paragraph)
                and int(written.numbers.paragraph) > int(last.numbers.paragraph)
                and not re.match("[一-鿿ァ-ヺ]", following.strip("及又並若参等"))
            )
        is_word = re.match("[一-鿿ぁ-ゖ]", following.strip("及又並若参等のにをでがはかま"))
        return (
            bool(joint)
            and not is_word
            and bool(last.numbers.item if written.numbers.item else last.numbers.subitem)
        )

    def _add(self, written: Written) -> None:
        super()._add(written)
        is_bare = written.name_end is None and not (
            written.previous or written.relative or written.numbers.supplement
        )
        raw = self.text[written.start : written.end]
        # With neither a name nor 第, only 22条 is surely a citation: 三条 is a city and 3号 a typhoon.
        if (
            is_bare
            and not isinstance(written, Shorthand)
            and not (raw.startswith(("第", "別表")) or (written.numbers.article and raw[0].isdigit()))
        ):
            self.found.pop()
            del self._last_in[self._open]

    def _clauses(self, trigger: re.Match[str]) -> int:
        name, start = trigger["tsutatsu"], trigger.end()
        named = find_tsutatsu(name)
        schemes = dict.fromkeys([named.scheme] if named else ()) | dict.fromkeys(
            (Scheme.CHAPTER, Scheme.ARTICLE)
        )
        found = max(
            (match_clause_list(self.text, start, each) for each in schemes),
            key=lambda found: found[0].end if found else 0,
        )
        if not found and named:
            found = match_clause_list(self.text, start, Scheme.SERIAL) or match_clause_list(
                self.text, start, Scheme.OWN_ARTICLES
            )
        if (
            found
            and re.match(patterns.QUANTITY, self.text[found[0].end : found[0].end + 3])
            and "-" not in found[0].number
        ):
            found = []
        begin_at = trigger.start()
        for each in found:
            ends = [(each.number, each.start, each.first_end or each.end)]
            ends += [(each.last, each.last_start, each.end)] if each.last else []
            for number, begin, end in ends:
                clause = ClauseCitation(
                    begin_at if each is found[0] and begin == each.start else begin, end, name, number
                )
                if caption := re.match(patterns.CAPTION, self.text[end : end + 130]):
                    clause.caption = caption["c1"] or caption["c2"] or caption["c3"]
                self.clauses.append(clause)
        self._last_in.pop(self._open, None)
        return found[-1].end if found else trigger.end("tsutatsu")


def _end_of_range(first: str, written: str) -> str:
    """21の9～13 ends at 21の13, since a range cannot run back to 13."""
    stem, _, branch = first.rpartition("_")
    is_a_branch = stem and written.isdecimal() and int(branch) < int(written) <= int(stem.partition("_")[0])
    return f"{stem}_{written}" if is_a_branch else written


def find_everyday(folded: str) -> tuple[list[Written], list[ClauseCitation]]:
    """`folded` comes from `fold_citations`."""
    finder = _EverydayFinder(folded)
    return finder.find(), finder.clauses
