import pytest

from legal.address import (
    ANY_LAW,
    ClauseAddress,
    LawRef,
    SerialAddress,
    StatuteAddress,
    Supplement,
    UrlAddress,
)
from legal.citations.cites import parse_cite, split_query
from legal.citations.models import Why
from legal.citations.prose import citations_in_prose
from legal.guidance.tsutatsu import find_tsutatsu
from legal.sources import DocType
from tests.support.citation_examples import FewLaws

KITES = LawRef("凧法")


@pytest.mark.parametrize(
    "address",
    [
        StatuteAddress(KITES),
        StatuteAddress(KITES, division="第3編第5章の2"),
        StatuteAddress(KITES, "57_2", "1", "2_3", "イ（1）（i）"),
        StatuteAddress(KITES, paragraph="2"),
        StatuteAddress(KITES, appendix="別表第一", item="7"),
        StatuteAddress(KITES, appendix="別表(2)"),
        StatuteAddress(KITES, appendix="前文(1)"),
        StatuteAddress(KITES, appendix="第一号様式"),
        StatuteAddress(KITES, supplement=Supplement()),
        StatuteAddress(KITES, "51_2", supplement=Supplement(137)),
        StatuteAddress(KITES, appendix="別表第一", supplement=Supplement(3)),
        StatuteAddress(KITES, "52", supplement=Supplement(law_num="平成28年法律第15号")),
        StatuteAddress(LawRef("凧法第一条の糸を定める政令"), "2"),
        ClauseAddress(find_tsutatsu("法基通")),
        ClauseAddress(find_tsutatsu("法基通"), "9-2"),
        ClauseAddress(find_tsutatsu("法基通"), "9-2-9", "(4)イ"),
        ClauseAddress(find_tsutatsu("徴基通"), "47-3"),
        ClauseAddress(find_tsutatsu("所基通"), "附則（平10課法8-2）"),
    ],
)
def test_a_cite_reads_back_as_its_address(address):
    assert parse_cite(address.cite, FewLaws()) == address


@pytest.mark.parametrize(
    "cite",
    [
        "法法２２",
        "「法⼈税法」第22条\u200b",
        "340AC0000000034第22条",
        "昭和40年法律第34号第22条",
        "法人税法（昭和四十年法律第三十四号）第二十二条",
        "法人税法第22条及び第23条",
        "法人税法第22条から第25条まで",
        "法人税法第22条（所得の金額）",
        "https://laws.e-gov.go.jp/law/340AC0000000034#Mp-At_22",
        "https://laws.e-gov.go.jp/law/340AC0000000034#Mp-Pa_2-Ch_1-Se_1-Ss_2-At_22",
    ],
)
def test_every_way_of_citing_one_article(cite):
    assert parse_cite(cite, FewLaws()) == StatuteAddress(LawRef("法人税法"), "22")


def test_an_amending_law_need_not_say_what_it_amended():
    expected = StatuteAddress(ANY_LAW, "52", supplement=Supplement(year=2016, issued_as="法律"))
    assert parse_cite("平成28年改正法附則52条", FewLaws()) == expected


def test_a_document_is_named_by_what_was_given():
    assert parse_cite("タックスアンサーNo.5211", FewLaws()) == SerialAddress(
        doc_type=DocType.TAX_ANSWER, doc_id="5211"
    )
    assert parse_cite("https://example.test/a#b", FewLaws()) == UrlAddress(url="https://example.test/a#b")


@pytest.mark.parametrize(
    ("cite", "why"),
    [
        ("竹籤法第1条", Why.UNKNOWN_LAW),
        ("徴収法3条", Why.AMBIGUOUS_LAW),
        ("旧凧法1条", Why.FORMER_TEXT),
        ("凧法第三十二十条", Why.MALFORMED),
        ("凧法1条の糸", Why.MALFORMED),
        ("企業会計基準第29号", Why.NOT_A_STATUTE),
        ("あ" * 601, Why.NO_LAW),
    ],
)
def test_what_is_no_address_says_why(cite, why):
    assert parse_cite(cite, FewLaws()).why is why


@pytest.mark.parametrize(
    ("query", "cites", "words"),
    [
        ("民法709条 損害", ["民法第709条"], "損害"),
        ("益金 法人税法 22条 無償", ["法人税法第22条"], "益金 無償"),
        ("法法22②、34 益金", ["法人税法第22条第2項", "法人税法第34条"], "益金"),
        ("法基通9-2-9", ["法基通9-2-9"], ""),
        ("法人税法 益金", [], "法人税法 益金"),
        ("凧法施行令 法第一条", [], "凧法施行令 法第一条"),
    ],
)
def test_a_query_is_split_into_addresses_and_words(query, cites, words):
    split = split_query(query, FewLaws())
    assert ([each.cite for each in split.addresses], split.words) == (cites, words)


@pytest.mark.parametrize("name", ["民法", "法法", "所令", "措置法施行規則", "消費税法"])
@pytest.mark.parametrize("article", ["709", "42の4", "第57条の2", "70条の7の5"])
@pytest.mark.parametrize("part", ["", "②", "第3項", "第1項第12号"])
def test_a_plain_cite_reads_as_it_does_in_prose(name, article, part):
    (citation,) = citations_in_prose(name + article + part, FewLaws())
    assert parse_cite(name + article + part, FewLaws()) == citation.place


@pytest.mark.parametrize("appendix", ["別表第一", "別表2"])
def test_a_plain_cite_of_a_table_keeps_its_title_as_written(appendix):
    address = parse_cite(f"消法{appendix}", FewLaws())
    assert (address.law.title, address.appendix, address.article) == ("消費税法", appendix, "")
