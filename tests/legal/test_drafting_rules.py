import pytest
from lxml import etree

from legal.address import LawRef
from legal.citations.statute import Setting, citations_in
from tests.support.law_xml import article, paragraph, table


class ThreeLaws:
    def titled(self, title):
        return (LawRef(title),) if title in ("凧法", "糸法", "竹法") else ()

    def abbreviated(self, name):
        return ()

    def numbered(self, law_num):
        return ()

    def reach(self, words):
        return len(words)


def last_target(*paragraphs):
    """Of the last citation in 凧法第九条."""
    setting = Setting(LawRef("凧法"), ThreeLaws(), [str(number) for number in range(1, 10)])
    citation = citations_in(etree.fromstring(article(9, "", *paragraphs)), "9", setting)[-1].citations[-1]
    if not (place := citation.place):
        return citation.why
    return f"{place.law.title}{'附則' if place.supplement else ''} {place.article}-{place.paragraph}-{place.item}"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("第三条第一号イ若しくはロ又は第二号イに掲げる凧", "凧法 3--2"),
        ("糸法第三条第一号イからハまで及び第四号に掲げる糸", "糸法 3--4"),
        ("第三条第二項（第四号に係る部分に限り、準用する場合を含む。）", "凧法 3-2-4"),
        ("糸法第五条（第一号中絹糸に係る部分及び第二号中麻糸に係る部分に限る。）", "糸法 5--2"),
        ("糸法第五条（第一号に係る部分に限り、第三項において準用する場合を含む。）", "凧法 9-3-"),
        ("糸法第五条（第二項を除き、第三項の規定を第七条により適用する場合を含む。）", "凧法 7--"),
        ("糸法第五条（第二項を除き、第三項の規定を読み替えて適用する場合を含む。）", "糸法 5-3-"),
        ("糸法第七条ノ規定", "糸法 7--"),
        ("糸法第七条及び第八条", "糸法 8--"),
        ("糸法第七条（同法第八条において準用する場合を含む。）及び第二条", "凧法 2--"),
        ("糸法第三条第二項の表第七条の項、第四条", "糸法 4--"),
        ("第三条中「又は第百条」とあるのは", "quoted"),
        ("糸法第一条中「糸」とあるのは「竹法第三章（糸法の特例）の規定、同法第四条」とする", "竹法 4--"),
        ("糸法第二条若しくは附則第二項の計画", "糸法附則 -2-"),
        ("糸法第二条第一項の表第七条の項", "table_row"),
    ],
)
def test_a_bare_number_belongs_to_the_list_or_aside_that_it_is_in(text, expected):
    assert last_target(text) == expected


def test_a_law_in_a_closed_bracket_is_nearer_than_one_in_an_earlier_paragraph():
    bracketed = "骨（竹法第二条に規定する骨をいう。）には、同法第八条を適用する。"
    assert last_target("糸法第一条の例による。", bracketed) == "竹法 8--"
    assert last_target("糸法第一条の" + bracketed) == "糸法 8--"


@pytest.mark.parametrize(("named", "expected"), [("糸法", "糸法 4--"), ("竹法", "quoted")])
def test_another_cell_names_the_same_law_only_if_it_is_the_one_being_rewritten(named, expected):
    rows = table(("糸法第二条", f"{named}第三条", "同法第四条"))
    assert last_target(paragraph(1, "次の表の中欄の字句は、下欄の字句に読み替える。", rows)) == expected


@pytest.mark.parametrize(
    ("lead", "rows", "expected"),
    [
        (
            "技術的読替えは、次の表のとおりとする。",
            [("読み替える糸法の規定", "字句", "字句"), ("第四条", "", "")],
            "糸法 4--",
        ),
        (
            "糸法第三条の規定は、次の表の上欄に掲げる同条の規定中の字句を読み替える。",
            [("第二項", "", "")],
            "糸法 3-2-",
        ),
        (
            "糸法第三条の所得は、次の表の上欄に掲げる規定中の字句を読み替える。",
            [("法第一条", "", ""), ("第四条", "", "")],
            "凧法 4--",
        ),
    ],
)
def test_the_first_column_of_a_rewriting_table_is_of_the_law_that_it_rewrites(lead, rows, expected):
    assert last_target(paragraph(1, lead, table(*rows))) == expected


def test_an_amending_law_with_its_number_is_cited_by_its_supplement():
    text = "糸法等の一部を改正する法律（平成二十八年法律第十五号）附則第五十二条第一項の糸は、同条第二項"
    assert last_target(text) == "附則 52-2-"
