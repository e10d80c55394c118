import pytest

from legal.address import LawRef, StatuteAddress
from legal.citations.dictionary import Dictionary
from legal.defining.definitions import WHOLE_LAW, Form, definitions_of
from legal.defining.scopes import Spot, scope_of
from legal.defining.terms import DefinitionFilter, spelling_of
from legal.law_tree import parse_xml
from legal.layout.blocks import blocks_of
from tests.support.law_xml import article, columns, item, paragraph, table

LIST = "第二章において、次の各号に掲げる用語の意義は、当該各号に定めるところによる。"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (paragraph(1, LIST, item(1, columns("凧", "揚げるものをいう。"))), [("凧", Form.ENTRY, "第二章")]),
        (
            paragraph(1, LIST, table(("用語", "意義"), ("一　凧", "揚げるもの"))),
            [("凧", Form.ENTRY, "第二章")],
        ),
        (
            "この法律で「凧」又は「糸」とは、それぞれ紙又は麻をいう。",
            [("凧", Form.SENTENCE, "この法律"), ("糸", Form.SENTENCE, "この法律")],
        ),
        ("この法律で大凧とは、畳より広い凧をいう。", [("大凧", Form.SENTENCE, "この法律")]),
        ("この法律で、大凧とは、畳より広い凧をいう。", [("大凧", Form.SENTENCE, "この法律")]),
        ("「凧」とは、紙をいう。", [("凧", Form.SENTENCE, WHOLE_LAW)]),
        ("前項に規定する大凧とは、畳より広い凧をいう。", [("大凧", Form.SENTENCE, "前項")]),
        (
            "第一項に規定する大凧とは、畳より広い凧をいい、前項に規定する小凧とは、その他の凧をいう。",
            [("大凧", Form.SENTENCE, "第一項"), ("小凧", Form.SENTENCE, "前項")],
        ),
        (
            "当該凧（紙（和紙に限る。）をいう。以下この条及び次条において同じ。）を揚げる。",
            [("凧", Form.GLOSS, "以下この条及び次条")],
        ),
        ("その糸の額（第一条に規定する糸の額をいう。）を引く。", [("糸の額", Form.GLOSS, "")]),
        ("紙で作つたもの（以下「凧」という。）を揚げる。", [("凧", Form.NAMING, "以下")]),
        ("紙（和紙に限る。次項において単に「凧」という。）を揚げる。", [("凧", Form.NAMING, "次項")]),
        ("貸付け（無償のものを除く。以下同じ。）をする。", [("貸付け", Form.QUALIFIER, "以下")]),
        ("第一条中「紙（以下「凧」という。）」とあるのは、「糸」とする。", []),
        ("凧（連凧を除く。）を揚げる。", []),
    ],
)
def test_forms(text, expected):
    xml = article(5, "", text)
    found = list(definitions_of(blocks_of(parse_xml(xml.encode()))))
    assert [(each.term, each.form, each.scope) for each in found] == expected
    if "<Table" not in xml:
        assert all(DefinitionFilter(spelling_of(each.term), bool)(xml) for each in found)


def test_a_naming_brings_the_items_that_it_names():
    xml = article(5, "", paragraph(1, "次に掲げる物（以下「材料」という。）は、課さない。", item(1, "竹")))
    (found,) = definitions_of(blocks_of(parse_xml(xml.encode())))
    assert found.text == "次に掲げる物（以下「材料」という。）\n一　竹"


def spot(written):
    """`2/5-1` is 第五条第一項, in 第二章."""
    chapter, _, numbers = written.partition("/")
    return Spot(
        StatuteAddress(LawRef("民法"), *numbers.split("-")), f"第{'〇一二三四'[int(chapter)]}章　見本"
    )


@pytest.mark.parametrize(
    ("words", "inside", "outside"),
    [
        ("", "2/5-2", "2/5-3"),
        ("この法律", "1/1 4/9", ""),
        ("この法律（第九条を除く。）", "1/1", "4/9"),
        ("以下", "2/5-3 4/9", "2/5-1 1/1"),
        ("以下この条", "2/5 2/5-3", "2/5-1 2/6"),
        ("以下この項及び次条第一項", "2/5-2 2/6-1", "2/5-3 2/6-2"),
        ("以下この項から第四項まで", "2/5-3 2/5-4", "2/5-5"),
        ("以下第七条まで", "2/6 3/7", "3/8"),
        ("この章", "2/4 2/6", "3/7"),
        ("凧税について", "2/4 2/6", "3/7"),
        ("この章及び次章", "2/4 3/7", "4/9"),
        ("第一章から第三章まで", "1/1 2/6 3/8", "4/9"),
    ],
)
def test_scopes(words, inside, outside):
    scope = scope_of(words, spot("2/5-2"), Dictionary(), lambda: list("123456789"))
    reached = [each for each in f"{inside} {outside}".split() if scope.reaches(spot(each))]
    assert reached == inside.split()


@pytest.mark.parametrize(
    ("caption", "terms"),
    [("（大凧及び小凧）", ["大凧"]), ("（大凧の範囲）", ["大凧"]), ("（大凧の届出）", []), ("", [])],
)
def test_a_plain_statement_defines_only_what_the_caption_names(caption, terms):
    blocks = blocks_of(parse_xml(article(1, "", "畳より広い凧は、大凧とする。").encode()))
    assert [each.term for each in definitions_of(blocks, caption)] == terms


@pytest.mark.parametrize(
    ("term", "text"), [("目的", "凧の普及を目的とする。"), ("法人", "凧組合は、法人とする。")]
)
def test_a_purpose_or_a_status_is_no_definition(term, text):
    blocks = blocks_of(parse_xml(article(1, "", text).encode()))
    assert list(definitions_of(blocks, f"（{term}）")) == []
