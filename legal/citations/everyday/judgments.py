"""Citations of judgments: by court and date, by their place in a reporter, or by both."""

import re
from collections.abc import Iterator
from dataclasses import replace

from legal.address import UNDATED, JudgmentAddress, WrittenDate
from legal.citations.models import DocumentCitation
from legal.citations.reporters import SERIES_NAMES, TAX_SERIES, ReportedAt, year_of_volume
from legal.guidance.cases import Court
from legal.text.dates import western_year
from legal.text.numerals import parse_any_number
from legal.text.patterns import (
    ERA,
    ERA_NAMES,
    KANJI_NUMERALS,
    NUMBER,
    TYPED_ERA,
    WESTERN_YEAR,
    YEAR_NUMBER,
    compiled,
)

# The seats of the district courts, which include those of the high courts. Any two kanji will do for another.
_SEATS = (
    "札幌|函館|旭川|釧路|青森|盛岡|仙台|秋田|山形|福島|水戸|宇都宮|前橋|さいたま|浦和|千葉|東京|横浜|新潟|甲府|長野|静岡"
    "|富山|金沢|福井|岐阜|名古屋|大津|津|京都|大阪|神戸|奈良|和歌山|鳥取|松江|岡山|広島|山口|徳島|高松|松山|高知|福岡"
    "|佐賀|長崎|熊本|大分|宮崎|鹿児島|那覇|知財|知的財産"
)
_LONGEST_SEAT = 5

# 令和5年1月11日, R5.1.11, 2023/1/11, and 同5年1月11日 or 同年1月11日 after another date
_YEAR = (
    rf"(?:(?P<era>{TYPED_ERA}|同) ?\.?(?P<year>{YEAR_NUMBER})|(?P<western>{WESTERN_YEAR})"
    "|(?P<same>同)|(?<=[裁所廷同])(?P<bare>[0-9]{1,2})(?=年))"
)
_DATE_PARTS = rf"{_YEAR} ?[年.・/-] ?(?P<month>{NUMBER}) ?[月.・/-] ?(?P<day>{NUMBER}) ?日?"
_DATE = re.sub(r"\?P<\w+>", "?:", _DATE_PARTS)
_WRITTEN_YEAR = rf"(?P<era>{ERA}) ?(?:(?P<year>{YEAR_NUMBER})|[●○◯ ]{{1,4}}) ?(?:年|号 ?（)"

# 平成20年（行ヒ）第1号. 税務訴訟資料 masks it: 平成●●年（○○）第●●号.
_MASKED = "(?:[●○◯〇■×] ?){1,4}+"
_CASE_NUMBER = (
    f"(?:(?:{TYPED_ERA}|同) ?(?:{YEAR_NUMBER}|{_MASKED})|同) ?[年号]? ?"
    f"（ ?(?:[一-鿿ぁ-ゖァ-ヺ]{{1,3}}|{_MASKED})） ?第? ?(?:{NUMBER}|{_MASKED}) ?号"
)
_FURTHER_NUMBER = f"(?:{_CASE_NUMBER}|同?第? ?(?:{NUMBER}|{_MASKED}) ?号)"
_CASE_NUMBERS = (
    f"{_CASE_NUMBER}(?:(?:[、，・]|及び|ないし)? ?{_FURTHER_NUMBER}){{0,9}}+(?:等|ほか)?"
    "(?:[ ・]?[一-鿿、・]{2,30}?事件)?"
)

_BENCH_SIZE, _COURTROOM = "(?:大|第? ?[一二三ニ123] ?小)", "法[廷定延]"  # with the usual slips
_BENCH = f"(?:{_BENCH_SIZE}{_COURTROOM}|(?:第{NUMBER})?(?:[民刑]事(?:第?{NUMBER}|連合)?)?部)"
_FORM = "(?:判 ?決|決 ?定|審判(?!所))"
_SUPREME = "最高裁(?:判所)?|大審院"
_LOWER = "(?:(?:高等|地方|家庭|簡易)裁判所|[高地家簡]裁)(?: ?[一-鿿ぁ-ゖ]{1,4}?支部)?"
_COURT = f"(?:{_SUPREME}|{_LOWER})"
_SHORT_COURT = "最(?:高裁?)?（?(?:大|[一二三ニ123]小?)?）?|大連?|[高地家簡]裁?(?:[一-鿿]{1,4}?支部?)?"
_AFTER_THE_DATE = f"(?:(?:付け?|言渡し?)?の?[ ・]?(?:最高裁)?(?:{_BENCH} ?{_FORM}?|{_FORM}))"

_SERIES = "|".join(sorted(SERIES_NAMES, key=len, reverse=True))
_REPORTED = (
    f"(?P<series>{_SERIES}) ?第? ?(?P<volume>{NUMBER}) ?[巻輯号](?: ?第?(?P<issue>{NUMBER}) ?号)?"
    f"(?:(?:-{NUMBER})?[ ・、，-]?(?:（順号 ?(?P<bracketed>{NUMBER})）|順号 ?(?P<serial>{NUMBER}))"
    f"|[ ・、，-]?(?P<page>{NUMBER}) ?(?:頁|ページ))?"
)
# 税資273号順号13799 as the database TAINS numbers it, and a 順号 too large to be a table's.
_BY_SERIAL = (
    "(?<![A-Za-z])Z(?P<volume>2[0-9]{2})-(?P<serial>[0-9]{4,5})(?![0-9])|順号 ?(?P<alone>1[0-9]{4})(?![0-9])"
)
_BEFORE_THE_REPORTER = "[ ・、，]{0,2}(?P<opened>[（〔])?(?:[甲乙][^・、（）]{1,12}[・、])?"

# Each names the court in `court`, after its seat if it has one.
_SHAPES = (
    # 大阪地判令和5年1月11日, 最一小決令5.1.19
    f"(?P<court>{_SHORT_COURT})(?P<form>[判決審])[ ・、]?{_DATE}",
    # 最高裁昭和60年（行ツ）第125号同62年10月30日第三小法廷判決, 最高裁判決（平成7年4月28日第二小法廷判決
    f"(?P<court>{_COURT}|同(?:裁判所|庁)?)[ の・]?{_BENCH}? ?{_FORM}?[ ・、，の（]?(?:{_CASE_NUMBERS}[ ・、，）]{{0,2}})?"
    f"{_DATE}{_AFTER_THE_DATE}?",
    # 東京高等裁判所は、平成30年1月12日、控訴を棄却する判決を言い渡した
    f"(?P<court>{_COURT}){_BENCH}?は[、，]?{_DATE}(?=[^。\n]{{0,60}}?(?P<form>判決|決定)を(?:言い?渡|し))",
    # 大阪地裁令和2年（ワ）第8888号
    f"(?P<court>{_COURT}){_BENCH}?[ ・]?(?=[^●○◯〇]{{6}}){_CASE_NUMBER}",
    # 最高裁平成7年判決
    f"(?P<court>{_COURT})(?:{TYPED_ERA}){YEAR_NUMBER}年{_BENCH}?{_FORM}",
)
# 昭和62年10月30日最高裁判決, 平成7年最判: the date is looked for before it.
_COURT_LAST = f"(?P<court>{_COURT}){_BENCH}? ?{_FORM}|{_BENCH}(?<=法廷){_FORM}|最(?P<form>[判決])"
_DATE_FIRST = f"(?:{_DATE}(?:付け?)?|(?:{TYPED_ERA}){YEAR_NUMBER}年)の?[ 、]?$"
_CUE = (
    f"最[高大一二三ニ123判決（]|大[審判決連法]|第[一二三123]小|[高地家簡](?:[裁判決審]|[等方庭易]裁|[一-鿿]{{1,4}}支)"
    f"|(?<=[、，・びに])同(?=[裁庁第大昭平令●0-9{KANJI_NUMERALS}])"
)
_LONGEST_DATE = 30
_REACH_OF_SAME = 300  # characters back to what 同 repeats


def find_judgments(text: str) -> list[DocumentCitation]:
    """In text order. `text` is folded, as by `fold_citations`."""
    cited: list[DocumentCitation] = []
    for cue in compiled(_CUE).finditer(text):
        previous = cited[-1] if cited else None
        if previous and cue.start() < previous.end:
            continue
        if citation := _by_court(text, cue.start(), previous):
            cited.append(_with_reporter(text, citation))
    covered = {at for each in cited for at in range(each.start, each.end)}
    alone = (each for each in _by_reporter(text) if each.start not in covered)
    return sorted([*_with_short_names(cited), *alone], key=lambda each: each.start)


def case_numbers(text: str) -> list[tuple[int, int]]:
    """The spans of such as 平成20年（行ヒ）第1号, whose 号 is no provision's."""
    ends = compiled(f"） ?第? ?{NUMBER} ?号").finditer(text)
    found = (
        compiled(f"{_CASE_NUMBER}$").search(text, max(0, each.start() - 20), each.end()) for each in ends
    )
    return [match.span() for match in found if match]


def _by_court(text: str, at: int, previous: DocumentCitation | None) -> DocumentCitation | None:
    match = next(filter(None, (compiled(shape).match(text, at) for shape in _SHAPES)), None)
    last = None if match else compiled(_COURT_LAST).match(text, at)
    if not (match := match or last):
        return None
    named = match["court"] or "最高裁"
    start = _seat_start(text, at) if named[0] in "高地家簡" else at
    if start is None:
        return None
    court = _court(text[start:at] + named, match, previous)
    if last:
        dated = compiled(_DATE_FIRST).search(text, max(0, start - _LONGEST_DATE), start)
        if not dated or (previous and dated.start() < previous.end):
            return None
        start = dated.start()
    if not court:
        return None
    decided = _decided(text, start, match.end())
    form = match.groupdict().get("form") or "".join(compiled(_FORM).findall(match[0])[-1:])
    address = JudgmentAddress(court=court, decided=decided, is_order=form[0] == "決" if form else None)
    return DocumentCitation(start, match.end(), address, decided.never_was)


def _seat_start(text: str, end: int) -> int | None:
    for pattern in (_SEATS, "(?![前上掲記各同本件審])[一-鿿A-Z]{1,3}"):
        if seat := compiled(f"(?:{pattern})$").search(text, max(0, end - _LONGEST_SEAT), end):
            return seat.start()
    return None


def _court(named: str, match: re.Match[str], previous: DocumentCitation | None) -> Court | None:
    written = match[0]
    bench = compiled(f"(?P<size>{_BENCH_SIZE}){_COURTROOM}").search(written)
    if not named.startswith("同"):
        return Court.parse(named + (bench["size"] if bench and named.startswith("最高") else ""))
    if bench:
        return Court.parse(f"最高裁{bench['size']}")
    is_near = previous and match.start() - previous.end < _REACH_OF_SAME
    # 同21年4月30日付け決定 is more likely a tax office's, unless it goes on with a list of judgments.
    is_listed = previous and match.start() - previous.end < _LONGEST_SEAT and compiled(_FORM).search(written)
    if previous and is_near and (is_listed or named != "同" or compiled(_CASE_NUMBER).search(written)):
        address = previous.address
        return address.court.whole if isinstance(address, JudgmentAddress) and address.court else None
    return None


def _decided(text: str, start: int, end: int) -> WrittenDate:
    dated = compiled(_DATE_PARTS).search(text, start, end)
    if not dated:
        year = compiled(f"({TYPED_ERA})({YEAR_NUMBER})年(?! ?（)").search(text, start, end)
        return _in_era(year[1], year[2]) if year else UNDATED
    month, day = (parse_any_number(dated[part]) or 0 for part in ("month", "day"))
    return _year(text, dated)._replace(month=month, day=day)


def _year(text: str, dated: re.Match[str]) -> WrittenDate:
    """Undated if 同年 repeats a year that is masked."""
    if dated["western"]:
        return WrittenDate(int(dated["western"]))
    if dated["era"] not in (None, "同"):
        return _in_era(dated["era"], dated["year"])
    earlier = list(
        compiled(_WRITTEN_YEAR).finditer(text, max(0, dated.start() - _REACH_OF_SAME), dated.start())
    )
    nth = earlier and (dated["year"] or dated["bare"] or earlier[-1]["year"])
    if not nth:
        return UNDATED
    era = earlier[-1]["era"]
    written = _in_era(era, nth)
    # A masked case number may have the wrong era: 平成●●年（○○）第●●号同39年 can only be 昭和.
    is_past_its_era = written._replace(month=1, day=1).never_was and written.year > western_year(era, 1)
    return _in_era(ERA_NAMES[ERA_NAMES.index(era) - 1], nth) if is_past_its_era else written


def _in_era(era: str, nth: str) -> WrittenDate:
    return WrittenDate.in_era(era, parse_any_number(nth) or 0)


def _with_reporter(text: str, citation: DocumentCitation) -> DocumentCitation:
    """Takes in the first place where it is reported, and passes over any others."""
    address, end = citation.address, citation.end
    assert isinstance(address, JudgmentAddress)
    while match := compiled(_BEFORE_THE_REPORTER + _REPORTED).match(text, end):
        end = match.end() + bool(match["opened"] and text.startswith(("）", "〕"), match.end()))
        if not address.reported or (_serial(match) and not address.serial):
            address = _reported(address, match)
    decided = address.decided
    if decided.day and not decided.year and address.reported and (year := year_of_volume(address.reported)):
        address = replace(address, decided=decided._replace(year=year).in_its_era)
    return replace(citation, end=end, address=address)


def _serial(match: re.Match[str]) -> int:
    return parse_any_number(match["serial"] or match["bracketed"] or "0") or 0


def _reported(address: JudgmentAddress, match: re.Match[str]) -> JudgmentAddress:
    volume, issue, page = (parse_any_number(match[part] or "0") or 0 for part in ("volume", "issue", "page"))
    series = SERIES_NAMES[match["series"]]
    if series == TAX_SERIES and _serial(match):
        return replace(address, volume=volume, serial=_serial(match))
    return replace(address, reported=ReportedAt(series, volume, issue, page))


def _by_reporter(text: str) -> Iterator[DocumentCitation]:
    for match in compiled(_REPORTED).finditer(text):
        yield DocumentCitation(match.start(), match.end(), _reported(JudgmentAddress(), match))
    for match in compiled(_BY_SERIAL).finditer(text):
        if not compiled("[号巻](?:-[0-9]+)?[ ・、，（-]?$").search(
            text, max(0, match.start() - 8), match.start()
        ):
            address = JudgmentAddress(
                volume=int(match["volume"] or 0), serial=int(match["serial"] or match["alone"])
            )
            yield DocumentCitation(match.start(), match.end(), address)


def _with_short_names(cited: list[DocumentCitation]) -> Iterator[DocumentCitation]:
    """最高裁平成7年判決 means the one judgment of that court and year that the text cites in full."""
    in_full: dict[tuple[Court, int], dict[WrittenDate, JudgmentAddress]] = {}
    for each in cited:
        address = each.address
        assert isinstance(address, JudgmentAddress) and address.court
        of_that_year = in_full.setdefault((address.court.whole, address.decided.year), {})
        if address.decided.day:
            of_that_year.setdefault(address.decided, address)
        elif address.decided.year and len(of_that_year) == 1:
            yield replace(each, address=next(iter(of_that_year.values())), is_short_name=True)
            continue
        yield each
