import pytest

from legal.law_tree import parse_xml
from legal.layout.blocks import BlockKind, blocks_of
from legal.paragraphs import article_of, paragraphs_in, thinned
from tests.support.law_xml import article, item, paragraph, table

QUOTED = f"<AmendProvision><NewProvision>{paragraph(7, '糸を張る。')}</NewProvision></AmendProvision>"


@pytest.mark.parametrize(
    ("second", "number", "sentence"),
    [
        (paragraph(2, "凧を揚げる。", item(1, "紙"), table(("糸", "十円"))), "2", "凧を揚げる。"),
        (paragraph(2, "<Ruby>凧<Rt>たこ</Rt></Ruby>を揚げる。"), "2", "凧を揚げる。"),
        (paragraph(2, "凧&amp;糸を\n    揚げる。"), "2", "凧&糸を揚げる。"),
        (paragraph(2, "次の一項を加える。", QUOTED), "2", "次の一項を加える。"),
        (paragraph(2, "削除").replace('Num="2"', 'Num="2:3"', 1), "2:3", "削除"),
        (paragraph(2, "凧を揚げる。").replace('Num="2"', 'Num=""', 1), "2", "凧を揚げる。"),
    ],
)
def test_the_paragraphs_are_those_that_parsing_finds(second, number, sentence):
    xml = article(1, "凧", "凧を作る。", second).encode()
    paragraphs = paragraphs_in(xml)
    assert [(each.number, each.sentence) for each in paragraphs] == [("1", "凧を作る。"), (number, sentence)]
    assert blocks_of(article_of(each.markup for each in paragraphs)) == blocks_of(parse_xml(xml))
    assert [each.kind for each in blocks_of(article_of([paragraphs[1].opening]))] == [BlockKind.PARAGRAPH]


@pytest.mark.parametrize(
    ("word", "kept"),
    [
        ("紙", ["凧は、次に掲げる。", "紙"]),
        ("凧", ["凧は、次に掲げる。", "紙", "布"]),
        ("糸", ["糸を張る。"]),
        ("独楽", []),
    ],
)
def test_thinning_keeps_what_is_wanted_and_what_leads_into_it(word, kept):
    xml = article(1, "定義", paragraph(1, "凧は、次に掲げる。", item(1, "紙"), item(2, "布")), "糸を張る。")
    thin = thinned(xml.encode(), lambda markup: word.encode() in markup)
    assert [each.plain for each in blocks_of(parse_xml(thin))] == kept
