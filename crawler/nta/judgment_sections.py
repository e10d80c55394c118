"""A judgment's paragraphs as sections, each marked as the court's words or a party's.

Headings are known by their numbers and their wording. Extracted text can run one into the paragraph before or
after it, so they are looked for inside paragraphs too.
"""

import re
from collections.abc import Iterable

from legal.guidance.documents import Section, SectionKind
from legal.layout.blocks import Block, BlockKind, text_lines
from legal.layout.spans import MarkedText
from legal.text.numerals import parse_number
from legal.text.patterns import ARABIC_DIGITS, IROHA_LETTERS, KANJI_DIGITS

_LONGEST_HEADING = 70
_OPENING = 160  # characters
_LEADER = "…………"  # in a table of contents
_DIGIT = f"[{ARABIC_DIGITS}]"
_MARKER = rf"(?:[(（](?:{_DIGIT}{{1,2}}|[{IROHA_LETTERS}])[)）]\s?|[{IROHA_LETTERS}]\s)"
_PARTY = r"(?:[第1１一]{1,2}審)?(?:原告|被告|被?控訴人|被?上告人|申立人|相手方|抗告人|(?:補助)?参加人)(?:ら|会社|国)?"
# What follows a title is never a particle: 「争点は、…」 begins a sentence.
_TITLE_ENDS = r"(?![はがをにのともでや、，」』]|及び|並び|す[るべ]|し[たて]|され|中|欄|記載)"
_REASONS = r"(?:(?:本件|各|主な|主たる)?争点等?(?:に対する|についての|に関する))?(?:当?裁判所の|当審の)?判断"
_USUAL_TITLE = (
    rf"{_REASONS}|主\s?文|理\s?由|結\s?[論語]|事案の(?:概要|要旨|骨子)等?|(?:請求|控訴|附帯控訴)の趣旨|請求(?!原因|の|権)"
    r"|当事者[のが]求め[たる]裁判|前提(?:となる)?事実等?|(?:関[係連])?法令等?の定め等?|認定事実"
)
# A title that runs on into its text.
_TITLE = re.compile(
    rf"(?:{_USUAL_TITLE}|[^。、「]{{0,30}}?(?:主張|反論)(?:の要旨|の概要|の骨子|等)?(?:に対する判断|について)?"
    rf"|争点[^。]{{0,120}}?について|争点[^。、]{{1,3}}?[(（][^。]{{4,120}}?[)）]|(?:本件の|主な|主たる)?争点(?!{_DIGIT})|請求の?原因|[^。、「]{{0,30}}?根拠(?:及び|と)適法性)"
    rf"{_TITLE_ENDS}"
)
_FIRST_BELOW = re.compile(r"\s?(?:[1１]\s|[(（][1１][)）]|[(（]以下)")
_PART = re.compile(rf"第\s?({_DIGIT}{{1,2}}|[{KANJI_DIGITS}])(?:\s+|(?={_USUAL_TITLE}))")
_ITEM = re.compile(rf"({_DIGIT}{{1,2}})(?:\s+|(?=[(（][1１][)）]))")
_UNNUMBERED = re.compile(
    rf"主\s*文{_TITLE_ENDS}(?!第|同旨|{_DIGIT}+項)|事\s*実\s*及\s*び\s*理\s*由|事\s+実|事実$|理\s+由|理由$"
)
_ONE_PARTY = rf"{_PARTY}[^。、()（）「」]{{0,8}}?(?:主張|反論|認否)(?:の要旨|の概要|の骨子)?"
_SPEAKER = re.compile(
    rf"{_MARKER}?(?:[(（【〔［](?:{_ONE_PARTY}|{_PARTY})[)）】〕］]|(?:当審における)?{_ONE_PARTY}|{_PARTY}$){_TITLE_ENDS}"
)
_ISSUE = re.compile(rf"{_MARKER}?争点(?!.*のとおり)[^。]{{0,120}}$")
_RUN_IN = re.compile(
    rf"(?<![「『記の中、第{ARABIC_DIGITS}])(?<!判決)(?<!理由)(?=第{_DIGIT}\s[^」]{{12}}|第{_DIGIT}\s[^」]*$"
    rf"|第{_DIGIT}(?:当裁判所の判断|争点に対する判断|事案の概要){_TITLE_ENDS}"
    rf"|{_DIGIT}\s(?:前提|争点|当事者の主張|当裁判所の判断|当審における)"
    rf"|(?<![(（].[)）])[(（【]{_ONE_PARTY}[)）】]{_TITLE_ENDS}|(?<![(（].[)）])(?<![(（]){_MARKER}{_ONE_PARTY}{_TITLE_ENDS}"
    rf"|(?<=日)主文(?:[1１]\s|本件を)|(?<=日[)）])\w{{2,6}}裁判所\w{{0,16}}裁判長裁判官)"
)
_SIGNATURE = re.compile(
    r"(?:.{0,14}日)?[^\s。、「（]{0,8}裁判所[^。、]{0,20}?裁判官|(?:裁判長)?裁判官\s[^。]*$"
)
_ENCLOSURE = re.compile(rf"[(（【]?別\s?[紙表添](?:\s?{_DIGIT}+)?[)）】]?{_TITLE_ENDS}")
_RUN_IN_ENCLOSURE = re.compile(
    rf"(?<=.)(?=[(（]別紙{_DIGIT}*[)）]{_TITLE_ENDS}[^。)）])|(?:(?<=省略)|(?<=以上))(?=別紙{_DIGIT}*+{_TITLE_ENDS})"
)
# An enclosure's title need not say whose it is, but its first sentence then does.
_SAYS_IT_IS_ARGUED = re.compile(rf"{_PARTY}[がの](?:本[訴件][^。]{{0,8}})?主張(?:する|は)")
_PETITION = re.compile(r"(?:上告|抗告)[^。]{0,12}理由(?:要旨)?書|上告(?:受理申立て?の?)?理由$")


def sections_in(head: list[str], paragraphs: list[str]) -> list[Section]:
    outline = _Sectioner(head)
    outline.add_all(piece for paragraph in paragraphs for piece in _pieces(paragraph))
    for each in outline.sections:
        if each.kind is SectionKind.APPENDIX and _SAYS_IT_IS_ARGUED.search(each.text, 0, _OPENING):
            each.kind = SectionKind.ARGUMENT
    return [each for each in outline.sections if each.heading or each.blocks]


def _pieces(paragraph: str) -> list[str]:
    """Cut before each heading that is run in."""
    if not re.search(r"\s|主張|判断|概要", paragraph):
        return [paragraph]
    return list(filter(None, _RUN_IN.split(paragraph)))


def _titled(text: str, start: int) -> tuple[str, str]:
    """The heading whose title begins at `start`, and the words after it. No heading if it is a sentence."""
    title = _TITLE.match(text, start)
    after = text[title.end() :] if title else ""
    is_numbered_issue = title and title[0] == "争点" and after.endswith(("について", ")", "）"))
    is_run_in = _FIRST_BELOW.match(after) and not is_numbered_issue
    if len(text) <= _LONGEST_HEADING and "。" not in text and not text.endswith("、") and not is_run_in:
        return text, ""
    return (text[: title.end()], text[title.end() :]) if title else ("", text)


def _kind_named(title: str) -> SectionKind | None:
    title = re.split("[(（]", "".join(title.split()))[0]
    # The 最高裁 heads its answer to each ground with the lawyer's name.
    if re.match("(?:附帯)?上告代理人", title):
        return SectionKind.REASONS
    if title == "主文":
        return SectionKind.ORDER
    if re.fullmatch(
        rf"{_REASONS}.{{0,6}}|.*(?:に対する|についての|裁判所の)判断|理由|結[論語]|.*上告.*理由.*について",
        title,
    ):
        return SectionKind.REASONS
    if re.fullmatch("(?:本件の?|主な|主たる)?争点|前提(?:となる)?事実", title):
        return SectionKind.FACTS
    if re.search("主張|反論|認否|請求の?原因|抗弁|(?:控訴|上告|申立て?)の?理由", title):
        return SectionKind.ARGUMENT
    return None


class _Sectioner:
    """Parts (第１) have depth 0, their items (１) depth 1, and what one party says under an item depth 2."""

    def __init__(self, head: list[str]) -> None:
        self.sections = [Section(text_lines("\n".join(head)))]
        self._part = self._item = 0  # the last numbers
        self._part_kind = self._item_kind = SectionKind.BODY
        self._has_order = self._is_signed = False
        self._is_all_reasons = False  # under 理由 alone, as the 最高裁 writes, and not 事実及び理由
        self._speaks_by_issue = False  # the issues stand under the party, and not the parties under an issue

    def add_all(self, texts: Iterable[str]) -> None:
        for text in texts:
            rest = text
            while rest:
                rest = self._add(rest).strip()

    def _add(self, text: str) -> str:
        """Takes a paragraph or the heading that it begins with, and returns what is left of it."""
        rules = (self._unnumbered, self._enclosure, self._new_part, self._new_item, self._speaker)
        for rule in () if _LEADER in text else rules:
            if (rest := rule(text)) is not None:
                return rest
        self._write(text)
        return ""

    def _write(self, text: str) -> None:
        is_numbered = _ITEM.match(text) or re.match(_MARKER, text)
        self.sections[-1].blocks.append(
            Block(BlockKind.ITEM if is_numbered else BlockKind.TEXT, MarkedText(text))
        )

    def _open(self, kind: SectionKind, heading: str, depth: int) -> None:
        if depth == 0:
            self._part_kind, self._item = kind, 0
        if depth <= 1:
            self._item_kind = kind
        self._has_order |= kind is SectionKind.ORDER
        self.sections.append(Section([], kind, heading.strip(), depth))

    def _unnumbered(self, text: str) -> str | None:
        if self._is_signed or not (found := _UNNUMBERED.match(text)):
            return None
        title = "".join(found[0].split())
        if (title == "主文") == self._has_order:
            return None
        self._open(_kind_named(title) or SectionKind.FACTS, title, 0)
        self._part, self._is_all_reasons = 0, title == "理由"
        return text[found.end() :]

    def _enclosure(self, text: str) -> str | None:
        """The judges' names end the judgment. What follows is attached to it, and may be a party's."""
        if not self._is_signed:
            is_midway = self._part_kind in (SectionKind.FACTS, SectionKind.ARGUMENT) and "。" in text
            if not self._has_order or is_midway or not _SIGNATURE.match(text):
                return None
            self._is_signed = True
            self._open(SectionKind.APPENDIX, "", 0)
            names, mark, rest = re.split("([(（]?別[紙表]|$)", text, maxsplit=1)
            self._write(names)
            return mark + rest
        if run_in := _RUN_IN_ENCLOSURE.search(text):
            self.add_all([text[: run_in.start()]])
            return text[run_in.start() :]
        if (
            self._part_kind is not SectionKind.ARGUMENT
            and _PETITION.search(text[:80])
            and "。" not in text[:80]
        ):
            self._open(SectionKind.ARGUMENT, "上訴の理由書", 0)
            self._write(text)
            return ""
        if not (found := _ENCLOSURE.match(text)):
            if (
                self.sections[-1].depth == 0
                and not self.sections[-1].blocks
                and len(text) <= _LONGEST_HEADING
            ):
                return self._enclosure_title(text)
            return None
        heading, rest = _titled(text, found.end())
        is_argument = _kind_named(heading[found.end() :]) is SectionKind.ARGUMENT
        self._open(SectionKind.ARGUMENT if is_argument else SectionKind.APPENDIX, heading or found[0], 0)
        return rest if heading else text[found.end() :]

    def _enclosure_title(self, text: str) -> str | None:
        """It stands on the line after 別紙２."""
        section = self.sections[-1]
        if (
            "。" in text
            or not _ENCLOSURE.fullmatch(section.heading)
            or _PART.match(text)
            or _ITEM.match(text)
        ):
            return None
        section.heading += f" {text}"
        if _kind_named(text) is SectionKind.ARGUMENT:
            section.kind = self._part_kind = self._item_kind = SectionKind.ARGUMENT
        return ""

    def _new_part(self, text: str) -> str | None:
        if self._is_signed or not (found := _PART.match(text)):
            return None
        number = parse_number(found[1]) or 0
        heading, rest = _titled(text, found.end())
        kind = _kind_named(heading[found.end() :])
        is_usual = heading and re.match(_USUAL_TITLE, heading[found.end() :])
        # A court misnumbers now and then, but a number far out of turn is quoted from the judgment below.
        if number != self._part + 1 and not (is_usual and self._part <= number <= self._part + 3):
            return None
        if not self._has_order and kind is not SectionKind.ORDER and not is_usual:
            return None
        if self._part_kind is SectionKind.REASONS and not (
            is_usual or (kind is SectionKind.ARGUMENT and not self._part)
        ):
            kind = SectionKind.REASONS
        self._part = number
        is_reasoning = self._is_all_reasons and not is_usual
        self._open(
            kind or (SectionKind.REASONS if is_reasoning else SectionKind.FACTS), heading or found[0], 0
        )
        return rest if heading else text[found.end() :]

    def _new_item(self, text: str) -> str | None:
        found = _ITEM.match(text)
        if not found or self._is_signed or self._part_kind is SectionKind.BODY:
            return None
        number = parse_number(found[1]) or 0
        if self._part_kind is SectionKind.ORDER:
            if number > self._item:
                self._item = number
                return None
            self._open(SectionKind.REASONS, "", 0)  # the numbers start again, with no heading between
        heading, rest = _titled(text, found.end())
        if number != self._item + 1 and not (heading and number == self._item + 2):
            return None
        self._item = number
        kind: SectionKind = self._part_kind
        if kind is not SectionKind.REASONS:  # there, 原告の主張について is the court's answer
            kind = _kind_named(heading[found.end() :]) or kind
            if kind is SectionKind.REASONS and "判断" not in heading and self._item_kind is not kind:
                kind = self._part_kind  # a party's own 結論
            elif self._item_kind is SectionKind.REASONS and not self._part:
                kind = SectionKind.REASONS
        if heading or kind is not self.sections[-1].kind or self.sections[-1].depth:
            self._open(kind, heading, 1)
        if not heading:
            self._write(text)
        return rest if heading else ""

    def _speaker(self, text: str) -> str | None:
        if self._item_kind in (SectionKind.BODY, SectionKind.ORDER, SectionKind.REASONS):
            return None
        if found := _SPEAKER.match(text):
            if "主張" in found[0] or self._item_kind is SectionKind.ARGUMENT:
                self._open(SectionKind.ARGUMENT, found[0], 2)
                self._speaks_by_issue = False
                return text[found.end() :]
        elif self.sections[-1].depth == 2 and _ISSUE.match(text):
            self._speaks_by_issue |= not self.sections[-1].blocks and bool(
                _SPEAKER.match(self.sections[-1].heading)
            )
            if not self._speaks_by_issue:  # the party has finished
                self._open(self._item_kind, text, 2)
                return ""
        return None
