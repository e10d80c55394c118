"""A whole string as one address, and the addresses in a search query. The grammar is that of prose."""

import re
from typing import NamedTuple
from urllib.parse import urlsplit

from legal.address import (
    Address,
    ClauseAddress,
    LawRef,
    StatuteAddress,
    Supplement,
    UrlAddress,
)
from legal.citations.dictionary import Dictionary
from legal.citations.everyday.amendments import LAW_NUMBER, law_number
from legal.citations.everyday.names import EverydayNamer
from legal.citations.everyday.patterns import fold_citations
from legal.citations.models import (
    AuthorityCitation,
    AuthorityKind,
    Citation,
    ClauseCitation,
    DocumentCitation,
    Joint,
    Library,
    StatuteCitation,
    Why,
)
from legal.citations.names import Name, of_laws
from legal.guidance.clause_numbers import match_appendix, parse_clause_number, split_clause_number
from legal.guidance.tsutatsu import find_tsutatsu
from legal.sources import EGOV_HOST
from legal.text.folding import as_meant, fold_name
from legal.text.patterns import CIRCLED_NUMBERS, ERA, KANJI_NUMERALS, NUMBER, compiled

_LONGEST_CITE = 600
_STAND_IN = "民法"  # any name will do for reading the numbers after one that is already known
_TRAILING = "(?:まで)?(?: ?[（《「].*[）》」])?(?:の規定|参照)?[ 」。]*"
_SUPPLEMENT = (
    r"[附付]則 ?(?:[(（] ?(?:(?P<order>[0-9]{1,4})|(?P<number>[^（）()]{4,}?"
    r"(?:[（(][^（）()]*[）)][^（）()]*)?)) ?[)）])? ?"
)
_APPENDIX = "別[表記図紙添]|[附付][表録図]|[様書]式|前文|制定文"
_SUBITEMS = r"(?:[ァ-ヺa-z0-9]{1,2}|（[^（）]{1,6}）)(?:（[^（）]{1,6}）|[ァ-ヺa-z]){0,9}"
_DIGITS = "[1-9][0-9]{0,2}"  # four may be a year
_BRANCHES = "(?:の(?:[2-9]|[1-9][0-9])){0,3}"
# 登録免許税法別表第一
_PLAIN_APPENDIX = compiled(rf"(?P<name>[^\W\d]{{1,12}}[法令則規])(?P<appendix>別表第?{NUMBER})")
# 民法709, 法法22②, 消費税法第57条の2第1項第3号
_PLAIN_CITE = compiled(
    rf"(?P<name>[^\W\d]{{1,12}}[法令則規])(?P<article>第?{_DIGITS}条{_BRANCHES}|{_DIGITS}{_BRANCHES}(?!第))"
    f"(?:(?P<circled>[{CIRCLED_NUMBERS}])|第(?P<paragraph>{_DIGITS})項(?:第(?P<item>{_DIGITS})号)?)?"
)


class Unreadable(NamedTuple):
    """Why a string is no address."""

    why: Why
    name: str = ""  # of the law or 通達, as written
    candidates: tuple[LawRef, ...] = ()
    kind: AuthorityKind | None = None  # if it cites what the store never holds


class SplitQuery(NamedTuple):
    addresses: tuple[Address, ...]
    words: str


def parse_cite(cite: str, library: Library) -> Address | Unreadable:
    text = " ".join(fold_name(as_meant(cite)).split())
    if not text or len(text) > _LONGEST_CITE:
        return Unreadable(Why.NO_LAW)
    if text.startswith(("http://", "https://")):
        return _by_url(text, library)
    text = answer_by_number(text) or text
    namer = EverydayNamer(library, {})
    if tsutatsu := find_tsutatsu(text):
        return ClauseAddress(tsutatsu)
    if name := _law_named(text, namer):
        return _in_law(name, "")
    headed = re.fullmatch("(.+?)「(.+)」", as_meant(cite))
    if headed and (tsutatsu := find_tsutatsu(headed[1])):
        return ClauseAddress(tsutatsu, headed[2])
    if plain := _plain_cite(text, namer):
        return plain
    in_prose = _as_prose(text, library)
    is_sure = in_prose and not isinstance(in_prose, Unreadable)
    if in_prose and is_sure and not (isinstance(in_prose, StatuteAddress) and in_prose.appendix):
        return in_prose
    exact = _after_exact_name(text, namer)
    if exact and not (in_prose and isinstance(exact, Unreadable) and exact.why is Why.MALFORMED):
        return exact
    return in_prose or Unreadable(Why.UNKNOWN_LAW, text)


def answer_by_number(text: str) -> str:
    """The cite of a タックスアンサー, for No.5211 and nothing else. In prose it could be the number of anything."""
    written = compiled("(?i)no[.． ]{0,2}([0-9]{4}(?:-[0-9])?)").fullmatch(fold_name(as_meant(text)).strip())
    return f"タックスアンサーNo.{written[1]}" if written else ""


def hyphen_readings(cite: str) -> list[str]:
    """措法69-4 is 第69条の4 or 第69条第4項. Empty for a cite of another form."""
    written = compiled("(.+[法令則規]) ?第?([0-9]{1,4})条?((?:-[0-9]{1,2}){1,3})([①-⑳].*)?").fullmatch(
        fold_name(as_meant(cite)).strip()
    )
    if not written:
        return []
    article, branches = f"{written[1]}第{written[2]}条", written[3].replace("-", "の")
    above, _, last = branches.rpartition("の")
    return (
        [article + branches + written[4]]
        if written[4]
        else [article + branches, f"{article}{above}第{last}項"]
    )


def split_query(text: str, library: Library) -> SplitQuery:
    """A law's name with no number after it stays among the words."""
    text = " ".join(as_meant(text).split())
    addresses: list[Address] = []
    words, position = [], 0
    for citation in _citations_in(text, library):
        address = _address_of(citation)
        # 法第57条の2 beside an order's title asks for the words, not for the Act's 条.
        is_guessed = isinstance(citation, StatuteCitation) and citation.is_inferred
        if not isinstance(address, Unreadable) and not (is_guessed and text[citation.start] in "法令規施"):
            addresses.append(address)
            before = text[position : citation.start]
            if (
                is_guessed
                or not position
                or not compiled("[ 、,・~～]*(?:及び|と|から|又は)? *").fullmatch(before)
            ):
                words.append(before.rstrip("「『"))
            position = max(position, citation.end)
    return SplitQuery(tuple(dict.fromkeys(addresses)), " ".join(" ".join([*words, text[position:]]).split()))


def _citations_in(text: str, library: Library) -> list[Citation]:
    from legal.citations.prose import citations_in_prose  # slow to load, and a plain cite does without it

    return citations_in_prose(text, library)


def _by_url(url: str, library: Library) -> Address | Unreadable:
    law_id = re.match(f"{re.escape(EGOV_HOST.origin)}/law/([0-9A-Z]{{15}})", url)
    if not law_id:
        return UrlAddress(url)
    article = re.search("^Mp.*?-At_([0-9_]+)", urlsplit(url).fragment)
    address = _in_law(of_laws(0, law_id[1], library.abbreviated(law_id[1])), "")
    return (
        address._replace(article=article[1]) if article and isinstance(address, StatuteAddress) else address
    )


def _law_named(written: str, namer: EverydayNamer) -> Name | None:
    """By title, short name, id, number, or title and number."""
    if name := namer.look_up(written) or namer.short_names(written):
        return name
    if written.endswith(("号", "憲法")) and (laws := namer.library.numbered(written)):
        return of_laws(0, written, laws)
    both = re.fullmatch(f"(.+?) ?[（(]({ERA}.+)[）)]", written)
    if both and (laws := namer.library.numbered(both[2])):
        titled = namer.look_up(both[1])
        same = tuple(
            law for law in laws if titled and (law in titled.laws or law.title == titled.laws[0].title)
        )
        return of_laws(0, written, same) if same else None
    return None


def _plain_cite(text: str, namer: EverydayNamer) -> StatuteAddress | None:
    """What the grammar of prose gives for the commonest forms, without the tenth of a second that compiling it takes."""
    written = _PLAIN_CITE.fullmatch(text) or _PLAIN_APPENDIX.fullmatch(text)
    name = written and namer.look_up(written["name"])
    if not written or not name or name.why or name.amendment or len(name.laws) != 1:
        return None
    if appendix := written.groupdict().get("appendix"):
        return StatuteAddress(name.laws[0], appendix=appendix)
    mark = written["circled"]
    paragraph = str(CIRCLED_NUMBERS.index(mark) + 1) if mark else written["paragraph"]
    article = written["article"].replace("条", "").removeprefix("第").replace("の", "_")
    return StatuteAddress(name.laws[0], article, paragraph or "", written["item"] or "")


def _as_prose(text: str, library: Library) -> Address | Unreadable | None:
    """None unless one citation, or one range, is all of the text."""
    citations = _citations_in(text, library)
    if not citations:
        return None
    first, end = citations[0], citations[0].end
    for each in citations[1:]:
        is_joined = isinstance(each, StatuteCitation) and each.written.joint in (Joint.RANGE, Joint.LIST)
        is_range = text[end : each.start] in ("及び", "から", "~", "ないし")
        if is_range and (is_joined or isinstance(each, ClauseCitation)):
            end = each.end
    is_document = isinstance(first, DocumentCitation | AuthorityCitation)
    if is_document and len(citations) == 1:
        return _address_of(first)
    address = _address_of(first)
    lead = text[: first.start].strip("「『 ")
    is_whole = compiled(_TRAILING).fullmatch(fold_citations(text), end)
    is_amending = isinstance(address, StatuteAddress) and address.supplement and "改正" in text[: first.end]
    if is_whole and (lead in ("", "新", "現行") or isinstance(address, Unreadable) or is_amending):
        return address
    return None


def _address_of(citation: Citation) -> Address | Unreadable:
    if isinstance(citation, StatuteCitation):
        if citation.before:
            return Unreadable(Why.FORMER_TEXT, citation.name, citation.candidates)
        return citation.place or Unreadable(citation.why or Why.NO_LAW, citation.name, citation.candidates)
    if isinstance(citation, ClauseCitation):
        return citation.address or Unreadable(citation.why or Why.NO_LAW, citation.name)
    if isinstance(citation, DocumentCitation):
        return citation.address
    return Unreadable(Why.NOT_A_STATUTE, kind=citation.kind)


def _after_exact_name(text: str, namer: EverydayNamer) -> Address | Unreadable | None:
    """For what prose cannot be trusted to mean: an id, a title of any shape, a 様式, a 通達's 節."""
    for cut in range(len(text) - 1, 1, -1):
        written, rest = text[:cut].rstrip(), text[cut:].strip()
        if (tsutatsu := find_tsutatsu(written)) and (clause := _clause(rest)):
            return ClauseAddress(tsutatsu, *clause)
        is_a_start = compiled(f"[第0-9§附付{KANJI_NUMERALS}]|{_APPENDIX}").match(rest) or text[cut] == " "
        if is_a_start and (name := _law_named(written, namer)):
            return _in_law(name, rest)
    return None


def _clause(rest: str) -> tuple[str, str] | None:
    number = parse_clause_number(re.sub("[章節款]第?(?=[0-9])", "-", rest).rstrip("章節款"))
    if not number and (appendix := match_appendix(rest)) and appendix[1] == len(rest):
        number = appendix[0]
    return split_clause_number(rest) or ((number, "") if number else None)


def _in_law(name: Name, rest: str) -> StatuteAddress | Unreadable:
    if name.why:
        return Unreadable(name.why, name.written, name.laws)
    supplement = None
    if which := compiled(_SUPPLEMENT).match(rest):
        supplement, rest = _supplement(which), rest[which.end() :]
    numbers = _numbers(rest)
    if not numbers:
        return Unreadable(Why.MALFORMED, name.written, name.laws)
    return numbers._replace(law=name.laws[0], supplement=supplement)


def _supplement(which: re.Match[str]) -> Supplement:
    if which["order"]:
        return Supplement(order=int(which["order"]))
    written = (which["number"] or "").removesuffix("抄").strip()
    number = compiled(LAW_NUMBER).fullmatch(written)
    return Supplement(law_num=law_number(number) if number else written)


def _numbers(rest: str) -> StatuteAddress | None:
    nowhere = StatuteAddress(LawRef(""))
    if not rest:
        return nowhere
    if compiled(_APPENDIX).search(rest) and not compiled(f"第?{NUMBER}条").match(rest):
        finer = compiled(f"(.+?[^ の]) ?の?(第{NUMBER}[項号](?![様書の]|$(?<=[式記]第.号)).*)").fullmatch(
            rest
        )
        if (
            finer
            and ("表" in finer[1] or finer[1].endswith(")"))
            and (below := _numbers(finer[2]))
            and not below.appendix
        ):
            return below._replace(appendix=finer[1])
        return nowhere._replace(appendix=rest)
    deep = compiled(f"(.*号(?:の[0-9]+)*)({_SUBITEMS})").fullmatch(fold_citations(rest))
    lead = "第1条" if compiled(f"第?{NUMBER}号").match(rest) else ""
    address = _as_prose(_STAND_IN + lead + (deep[1] if deep else rest), Dictionary())
    if not isinstance(address, StatuteAddress):
        return None
    return address._replace(
        article="" if lead else address.article, subitem=deep[2] if deep else address.subitem
    )
