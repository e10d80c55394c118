"""Citations of documents, and of the authorities that the store never holds: standards, Q&As."""

import re
from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import urlsplit

from legal.address import (
    CircularAddress,
    DocumentAddress,
    NoticeAddress,
    RulingAddress,
    SerialAddress,
    TitleAddress,
    UrlAddress,
    WrittenDate,
)
from legal.citations.everyday.judgments import find_judgments
from legal.citations.models import AuthorityCitation, AuthorityKind, DocumentCitation
from legal.guidance.tsutatsu import find_tsutatsu
from legal.sources import GUIDANCE_SOURCES, CiteStyle, DocType, GuidanceSource
from legal.text.numerals import parse_any_number
from legal.text.patterns import NUMBER, TYPED_ERA, WESTERN_YEAR, YEAR_NUMBER, compiled

Authority = DocumentCitation | AuthorityCitation

_YEAR = rf"(?:(?P<era>{TYPED_ERA}) ?(?P<year>{YEAR_NUMBER})|(?P<western>{WESTERN_YEAR}))"
_MONTH_AND_DAY = rf" ?[年.・/] ?(?P<month>{YEAR_NUMBER}) ?[月.・/] ?(?P<day>{YEAR_NUMBER}) ?日?"
_DATE = _YEAR + _MONTH_AND_DAY
_YEAR_OR_DATE = rf"{_YEAR}(?:{_MONTH_AND_DAY}| ?[年.] ?(?:[0-9]{{1,2}}[月.]?(?![0-9]))?)?(?:付け?の?)?[ 、]?"
_ANY_DATE = (
    rf"(?:(?:{TYPED_ERA}|同) ?{YEAR_NUMBER}|{WESTERN_YEAR}|同)"
    rf" ?[年.・/] ?{YEAR_NUMBER} ?[月.・/] ?{YEAR_NUMBER} ?日?"
)
_TITLE = "[「《](?P<title>(?:[^「」《》\n]|「[^「」\n]{1,60}」){2,160}+)[」》]"

_OFFICE = (
    "(?:課[法個所資評消審総酒鑑料軽一二]|直[法所資評審総料]|間[消酒]|徴[徴管官]|官[総会際税参企協公事人審厚広開]"
    "|査[調察査]|国管[一-鿿]?|(?<=[日付])[協徴])(?:（[一-鿿]{1,2}）)?"
)
_INFORMATION = (
    f"(?:{_YEAR_OR_DATE})?(?:国税庁)?(?P<office>(?:個人課税"
    f"|資産課税|法人課税|課税総括|管理運営|所得税|消費税|調査|管理|総務|徴収)[課室]"
    f"|審理室|資産評価企画官)情報 ?第? ?(?P<number>{NUMBER}) ?号"
)
_DOCUMENT_NUMBER = (
    f"(?P<office>{_OFFICE}) ?[第-]?(?P<serial>[0-9]{{1,4}}+(?: ?- ?[0-9]{{1,4}}+)?)号?(?![条項年月日円課件])"
)
_NUMBERED_DOCUMENT = f"(?:{_YEAR_OR_DATE})?{_DOCUMENT_NUMBER}(?:[、・，] ?{_OFFICE} ?[0-9-]{{1,9}}+){{0,8}}"
_LINE_END = "(?:（例規）)? ?(?:\n|$)"
_AMENDMENT_NOTE = "[^（）。\n]{0,200}?(?:により|による)(?:追加|改正|削除)|[、 ]?(?:追加|改正|削除)[、）]"
_NOTICE = (
    f"(?:{_YEAR_OR_DATE})?(?P<issuer>国税庁|[一-鿿・A-Za-z]{{0,20}}?"
    f"(?:省|庁|府|委員会|[都道県市区町村]))告示 ?第? ?(?P<number>{NUMBER}) ?号"
)
_SERIAL = r"(?P<number>[0-9]{4}(?:-[0-9])?)(?![0-9年円件])"
_NO = r"(?:(?i:no)\.?|№|コード|番号) ?:?"
_AFTER_SERIAL_LABEL = f"(?:（[^（）]{{1,20}}）)?[ の:、]?(?:「?(?:{_NO})? ?{_SERIAL}|{_TITLE})"
_NEXT_SERIAL = (
    f"(?:[^「」。\n]{{0,60}}」| ?「[^「」]{{1,80}}」| ?（[^（）]{{1,80}}）)? ?(?:[、，,・/と]|及び|および|や|又は) ?「?"
    f"(?P<listed>(?:同? ?{_NO} ?)?{_SERIAL})"
)
_TITLED_KINDS = {source.label: source.doc_type for source in GUIDANCE_SOURCES if source.is_cited_by_title}
_TITLED = (
    f"(?P<kind>{'|'.join(map(re.escape, _TITLED_KINDS))})(?:（[^（）]{{1,20}}）"
    f"|[ ・]?[一-鿿]{{1,5}}税(?:関係)?)?[ の:]?{_TITLE}"
)
_TITLE_OF_A_CIRCULAR = (
    "「(?P<title>[^「」\n]{6,120}?(?:税の取扱いについて|について（"
    "(?:法令解釈通達|事務運営指針)）|について(?=」（(?:法令解釈通達|事務運営指針)）)))」"
)
_VOLUME = (
    f"裁決事例集 ?(?:{_NO}|第)? ?(?P<volume>[0-9]{{1,3}})[集号巻]?"
    "(?:[ ・、]?(?:(?P<page>[0-9]{1,4}) ?(?:頁|ページ)|事例 ?(?P<place>[0-9]{1,2})(?![0-9])))?"
)
_RULING = (
    f"(?:(?:国税不服)?審判所(?:裁決)?[ の]?)?{_DATE}(?:付け?の?)? ?"
    f"(?:(?:国税不服審判所|公表|非公開|非公表)?の?裁決(?!事例集|書|を|が(?:され|あっ))|(?=[、 ]裁決事例集))(?:[、・ ]?{_VOLUME})?"
)
_RULING_LED = f"(?:国税不服審判所)?裁決[ ・]?{_DATE}"
_URL = r"https?://[A-Za-z0-9./_%#?=&~+-]{4,300}(?<![.?])"

_STANDARD = (
    "(?:企業会計基準(?:適用指針)?|実務対応報告|会計制度委員会報告|監査基準(?:委員会)?報告書|移管指針|IFRS|IAS|ASC)"
    f" ?第? ?{NUMBER}(?![0-9年])号?(?:「[^「」]{{1,60}}」)?(?: ?第?{NUMBER}項)?"
    "|企業会計原則(?:注解)? ?(?:第[一二三]|注? ?[0-9]{1,2}|[（【]注[0-9]{1,2}[）】])"
    "|「[^「」\n]{1,40}に関する会計基準(?:の適用指針)?」|中小企業の会計に関する(?:指針|基本要領)"
)
_CIRCULAR = (
    f"(?:{_ANY_DATE}(?:付け?)?[ 、]?(?:[一-鿿]{{1,4}}[発収]|発[一-鿿]"
    f"|(?:法務省)?民[一二三商事甲]{{1,2}}|[総自][税治][一-鿿]{{1,2}})"
    f"|{_ANY_DATE}付け?[ 、]?(?![一-鿿]{{0,8}}(?:法律|令|告示|規則|条例|議案|決議|通知書?|[訴事]件)第)[一-鿿]{{2,6}}(?=第)"
    f"|基[発収]|発基) ?(?:[0-9]{{4}})?第? ?{NUMBER} ?号"
)
_QUESTIONS = "(?:Q ?& ?A|FAQ|一問一答|質疑応答集)"
_QUESTION = " ?(?:問|Q) ?[0-9]{1,3}(?:-[0-9]{1,2})?"
_PUBLICATION = (
    f"「[^「」\n]{{0,80}}(?:{_QUESTIONS}|ガイドライン)(?:（[^（）]{{1,20}}）)?」(?:(?:（[^（）]{{1,30}}）)?{_QUESTION})?"
    f"|(?<![一-鿿ァ-ヺー])[一-鿿ァ-ヺー]{{2,20}}+(?:に関する)? ?{_QUESTIONS}(?:(?:（[^（）]{{1,30}}）)?の?{_QUESTION})?"
    f"|{_QUESTIONS}{_QUESTION}|[東関大名札仙金広高福熊沖]裁（[一-鿿・]{{1,5}}）[昭平令]{YEAR_NUMBER}[第-]{NUMBER}号?"
)
# Each pattern is tried only near a word that it needs, since most of them can begin anywhere.
_OTHERS = (
    (AuthorityKind.ACCOUNTING_STANDARD, _STANDARD, "会計|報告|指針|IFRS|IAS|ASC"),
    (AuthorityKind.CIRCULAR, _CIRCULAR, "[発収基一二三商甲市府固企] ?第? ?[0-9]|日付"),
    (AuthorityKind.PUBLICATION, _PUBLICATION, f"{_QUESTIONS}|ガイドライン|裁（"),
)
_REACH = 130


def find_authorities(text: str) -> list[Authority]:
    """In text order, none inside another."""
    found: list[Authority] = [*_documents(text), *find_judgments(text), *_others(text)]
    kept: list[Authority] = []
    for each in sorted(found, key=lambda each: (each.start, -each.end)):
        if not kept or each.start >= kept[-1].end:
            kept.append(each)
    return kept


def _near(text: str, pattern: str, cue: str) -> Iterator[re.Match[str]]:
    windows: list[list[int]] = []
    for match in compiled(cue).finditer(text):
        if windows and match.start() - _REACH <= windows[-1][1]:
            windows[-1][1] = match.end() + _REACH
        else:
            windows.append([max(0, match.start() - _REACH), match.end() + _REACH])
    for start, end in windows:
        yield from compiled(pattern).finditer(text, start, end)


def _others(text: str) -> Iterator[AuthorityCitation]:
    for kind, pattern, cue in _OTHERS:
        for match in _near(text, pattern, cue):
            dated = compiled(_DATE).search(match[0])
            yield AuthorityCitation(match.start(), match.end(), kind, bool(dated and _never_was(dated)))


def _documents(text: str) -> Iterator[Authority]:
    for match in _near(text, _NUMBERED_DOCUMENT, f"{_OFFICE} ?[第-]?[0-9]"):
        is_dated = match["year"] or match["western"]
        is_in_a_word = (
            not is_dated and compiled("[一-鿿]").match(text, max(0, match.start() - 1)) and match.start()
        )
        is_history = compiled(_AMENDMENT_NOTE).match(text, match.end())
        is_letterhead = (
            "\n" in text[max(0, match.start() - 1) : match.end() + 1]
            and text[match.start() - 1 : match.start()] in "\n"
            and compiled(_LINE_END).match(text, match.end())
        )
        if (
            (is_dated or ("-" in match["serial"] and not is_letterhead))
            and not is_in_a_word
            and not is_history
        ):
            office = match["office"].replace("（", "(").replace("）", ")")
            yield _dated(
                match, CircularAddress(office + match["serial"].replace(" ", ""), _written_date(match))
            )
    for match in _near(text, _NOTICE, "告示"):
        if match["issuer"].endswith("国税庁"):
            number = f"国税庁告示第{parse_any_number(match['number'])}号"
            yield _dated(match, NoticeAddress(number, _written_date(match), doc_type=DocType.KOKUJI))
        else:
            yield AuthorityCitation(match.start(), match.end(), AuthorityKind.NOTICE, _never_was(match))
    for match in _near(text, _INFORMATION, "情報 ?第? ?[0-9]"):
        number = f"{match['office']}情報第{parse_any_number(match['number'])}号"
        yield _dated(match, CircularAddress(number, _written_date(match)))
    yield from _tribunal_rulings(text)
    for source in GUIDANCE_SOURCES:
        if source.cite_style is CiteStyle.SERIAL:
            yield from _serials(text, source)
        elif source.cite_style is CiteStyle.RULING and source.doc_type is not DocType.SAIKETSU:
            yield from _rulings(text, source)
    for match in compiled(_TITLED).finditer(text):
        yield DocumentCitation(
            match.start(), match.end(), TitleAddress(match["title"], doc_type=_TITLED_KINDS[match["kind"]])
        )
    yield from _by_title_alone(text)
    origins = {urlsplit(source.host.origin).netloc.removeprefix("www.") for source in GUIDANCE_SOURCES}
    for match in compiled(_URL).finditer(text):
        if urlsplit(match[0]).netloc.removeprefix("www.") in origins:
            yield DocumentCitation(match.start(), match.end(), UrlAddress(match[0]))


def _by_title_alone(text: str) -> Iterator[DocumentCitation]:
    for match in compiled(_TITLE_OF_A_CIRCULAR).finditer(text):
        around = text[max(0, match.start() - 30) : match.end() + 40]
        if not compiled(f"{_OFFICE} ?[第-]?[0-9]|{_ANY_DATE}").search(around) and not find_tsutatsu(
            match["title"]
        ):
            yield DocumentCitation(match.start(), match.end(), TitleAddress(match["title"]))


def _rulings(text: str, source: GuidanceSource) -> Iterator[DocumentCitation]:
    noun = re.escape(source.noun)
    for match in _near(text, f"{_DATE}(?:付け?)?の? ?{noun}", noun):
        yield _dated(match, RulingAddress(_written_date(match), doc_type=source.doc_type))


def _tribunal_rulings(text: str) -> Iterator[DocumentCitation]:
    """A 裁決 is also cited with the tribunal's name, with its date last, and by its place in 裁決事例集."""
    undated = RulingAddress(doc_type=DocType.SAIKETSU)
    for match in _near(text, _RULING, "裁決"):
        after = compiled(f" ?（{_VOLUME}）?").match(text, match.end())
        address = replace(undated, decided=_written_date(match))
        in_volume = match if match["volume"] else after
        ruling = _dated(match, _in_volume(address, in_volume) if in_volume else address)
        if after and after[0].endswith("）"):
            ruling.end = after.end()
        yield ruling
    for match in compiled(_RULING_LED).finditer(text):
        yield _dated(match, replace(undated, decided=_written_date(match)))
    for match in compiled(_VOLUME).finditer(text):
        yield DocumentCitation(match.start(), match.end(), _in_volume(undated, match))


def _in_volume(address: RulingAddress, match: re.Match[str]) -> RulingAddress:
    return replace(
        address, volume=int(match["volume"]), page=int(match["page"] or 0), serial=int(match["place"] or 0)
    )


def _serials(text: str, source: GuidanceSource) -> Iterator[DocumentCitation]:
    """タックスアンサーNo.5211, and the further numbers listed after it."""
    label, doc_type = source.label_pattern or re.escape(source.label), source.doc_type
    for match in compiled(label + _AFTER_SERIAL_LABEL).finditer(text):
        address: DocumentAddress = (
            SerialAddress(doc_type=doc_type, doc_id=match["number"])
            if match["number"]
            else TitleAddress(match["title"], doc_type=doc_type)
        )
        yield DocumentCitation(match.start(), match.end(), address)
        position = match.end()
        while listed := compiled(_NEXT_SERIAL).match(text, position):
            position = listed.end()
            address = SerialAddress(doc_type=doc_type, doc_id=listed["number"])
            yield DocumentCitation(listed.start("listed"), position, address)


def _written_date(match: re.Match[str]) -> WrittenDate:
    year, month, day = (parse_any_number(match[part] or "0") or 0 for part in ("year", "month", "day"))
    if not match["era"]:
        return WrittenDate(int(match["western"] or 0), month, day)
    return WrittenDate.in_era(match["era"], year, month, day)


def _never_was(match: re.Match[str]) -> bool:
    written = _written_date(match)
    return bool(match["day"]) and (written.never_was or not written.day)


def _dated(match: re.Match[str], address: DocumentAddress) -> DocumentCitation:
    return DocumentCitation(match.start(), match.end(), address, _never_was(match))
