"""A judgment's printed lines as its facts and paragraphs."""

import re
from dataclasses import replace

from crawler.guidance.page import UnreadablePage
from crawler.nta.judgment_sections import sections_in
from legal.guidance.cases import CaseFacts, Court, EarlierDecision, Outcome, outcomes_in
from legal.guidance.documents import Section, SectionKind
from legal.text.dates import find_era_date
from legal.text.folding import fold_width
from legal.text.patterns import ERA, IROHA_LETTERS
from legal.text.sentences import brackets_of, without_asides

_HEAD_LINES = 40
_SERIES = re.compile(r"税務訴訟資料第(\d+)号(?:-\d+)?[(（]順号(\d+)[)）]")
_COURT = re.compile(r"\D{2,8}?裁判所(?:[(（]?(?:第.小|大)法廷[)）]?|\D{1,5}?支部)?")
_RESULT_LINE = re.compile(rf"{ERA}[\d元年月]{{4,8}}日(?P<result>[^\d。、()（）]*)")
_APPEAL = re.compile(r"確定|(?:特別|許可|即時)?(?:控訴|上告|抗告)(?:受理申立て?)?")
_EARLIER = re.compile(r"[(（](?P<stage>[^()（）・、]{0,8}審)(?:・(?P<court>[^、]+))?、(?P<rest>.*)[)）]")
_PRINTED_IN = re.compile(r"(\d+)号(?:-\d+)?[・、]?順号(\d+)")
_BENCH = re.compile(r"最高裁判所(?:第.小|大)法廷(?=裁判長)")
_CLOSING = re.compile(r"(?:とおり|よう)、?(判決|決定)(?:する)?。")
_SET_ASIDE = {
    Outcome.QUASHED: re.compile("破棄(?:する|し)"),
    Outcome.REVERSED: re.compile("原(?:判決|決定)[^。]*取り?消[すし]"),
    Outcome.VARIED: re.compile("原(?:判決|決定)[^。]*変更する"),
    Outcome.REMANDED: re.compile("差し?戻す"),
}
# For an index that gives no result. The first that fits is taken.
_ORDERS = {
    Outcome.ACCEPTED: re.compile("上告審として受理する"),
    Outcome.NOT_ACCEPTED: re.compile("受理しない|許可しない"),
    Outcome.TRANSFERRED: re.compile("移送する"),
    Outcome.ENDED: re.compile("終了した"),
    Outcome.PARTLY_GRANTED: re.compile("(?:取り消す|支払え|提出せよ).*その余.*(?:棄却|却下)"),
    Outcome.GRANTED: re.compile("取り消す|支払え|提出せよ|提出すること"),
}

_FULL_LINE = 33  # characters; a line has about 42, less its indent
_NUMBERED = re.compile(rf"(?:第?[0-9０-９]{{1,2}}|[{IROHA_LETTERS}])\s")
_LABELLED = re.compile(rf"[(（](?:[0-9０-９]{{1,2}}|[{IROHA_LETTERS}])[)）]|[(（【].*[)）】]$")


def read_judgment(pages: list[str], listed: CaseFacts) -> tuple[CaseFacts, list[Section]]:
    """`listed` is what the index says. Raises UnreadablePage if the PDF is another judgment, or none."""
    lines = [line for page in pages for line in page.split("\n") if line]
    case, start = _read_head([_squeezed(line) for line in lines[:_HEAD_LINES]], listed)
    sections = sections_in(lines[:start], paragraphs_of(lines[start:]))
    return _with_what_the_text_shows(case, sections), sections


def _squeezed(text: str) -> str:
    return "".join(fold_width(text).split())


def _read_head(lines: list[str], listed: CaseFacts) -> tuple[CaseFacts, int]:
    """The facts, and how many lines the head takes."""
    case = listed
    if series := _SERIES.search("".join(lines[:3])):
        if int(series[2]) != listed.serial:
            raise UnreadablePage(f"it is 順号{series[2]}, where the index lists 順号{listed.serial}")
        case = replace(case, volume=int(series[1]))
    elif not re.search("裁判所|主文", "".join(lines)):
        raise UnreadablePage("it does not begin as a judgment does")
    named = next((found for line in lines[1:3] if (found := _COURT.match(line))), None)
    if named and (court := Court.parse(named[0])) and court.branch and case.court and court.fits(case.court):
        case = replace(case, court=court)
    dated = ((at, found) for at, line in enumerate(lines[:10]) if (found := _RESULT_LINE.fullmatch(line)))
    at, result = next(dated, (0, None))
    if not result:
        return case, 1 if series else 0
    case = replace(
        case,
        outcome=case.outcome or _APPEAL.sub("", result["result"]).strip("・"),
        appeal=case.appeal or "・".join(_APPEAL.findall(result["result"])),
    )
    below, taken = _earlier_decisions(lines[at + 1 :])
    is_order = case.is_order or "決定" in lines[at + 1 + taken : at + 2 + taken]
    return replace(case, below=tuple(below), is_order=is_order), at + 1 + taken


def _earlier_decisions(lines: list[str]) -> tuple[list[EarlierDecision], int]:
    """Each is a bracket of a few lines: （第一審・東京地方裁判所、…、令和5年6月29日判決、本資料273号・順号13861）."""
    text, found, end = "".join(lines), [], 0
    for bracket in brackets_of(text):
        if bracket.start != end or not (named := _EARLIER.fullmatch(text[bracket.start : bracket.end])):
            break
        printed = _PRINTED_IN.search(named["rest"])
        volume, serial = map(int, printed.groups()) if printed else (0, 0)
        day = find_era_date(re.sub(rf"{ERA}.{{1,2}}年[(（]", "", named["rest"]))
        is_order = "日決定" in named["rest"]
        found.append(
            EarlierDecision(named["stage"], Court.parse(named["court"] or ""), day, volume, serial, is_order)
        )
        end = bracket.end
    return found, next(count for count in range(len(lines) + 1) if len("".join(lines[:count])) >= end)


def _with_what_the_text_shows(case: CaseFacts, sections: list[Section]) -> CaseFacts:
    """The index may say only 棄却 of a judgment that first sets aside the one below, and may omit the bench."""
    order = without_asides("".join(each.text for each in sections if each.kind is SectionKind.ORDER))
    listed = outcomes_in(case.outcome)
    parts = [each for each, words in _SET_ASIDE.items() if words.search(order) and each not in listed]
    if Outcome.QUASHED in (*parts, *listed):  # what it then reverses is the first judgment
        parts = [each for each in parts if each not in (Outcome.REVERSED, Outcome.VARIED)]
    if not parts and not case.outcome:
        parts = [each for each, words in _ORDERS.items() if words.search(order)][:1]
        parts = parts or [each for each in (Outcome.INADMISSIBLE, Outcome.DISMISSED) if each in order]
    case = replace(case, outcome="・".join(filter(None, [*parts, case.outcome])))
    own = "".join(
        text for each in sections if each.kind is not SectionKind.ARGUMENT for text in each.paragraphs
    )
    if closing := _CLOSING.search(own):
        case = replace(case, is_order=closing[1] == "決定")
    elif Outcome.ACCEPTED in parts or "民訴法３１２条" in own[:600]:
        case = replace(case, is_order=True)
    is_benchless = case.court == Court.parse("最高裁")
    if is_benchless and (bench := _BENCH.search("".join(own.split()))):
        case = replace(case, court=Court.parse(bench[0]))
    return case


def paragraphs_of(lines: list[str]) -> list[str]:
    """A PDF wraps in mid-word, and its text shows no indents."""
    paragraphs: list[str] = []
    previous = ""
    for line in lines:
        if previous and _runs_on(previous, line):
            paragraphs[-1] += line
        else:
            paragraphs.append(line)
        previous = line
    return paragraphs


def _runs_on(line: str, following: str) -> bool:
    if following.startswith(("、", "。", "）", "」", "以下同じ", "以下「")):
        return True
    if len(line) < _FULL_LINE or line.endswith("。") or _NUMBERED.match(following):
        return False
    return not (line.endswith(("）", ")", "」", "について")) and _LABELLED.match(following))
