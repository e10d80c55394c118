"""Markup that the 国税庁 uses for indentation and for characters, and clauses that are marked badly."""

import pytest

from crawler.guidance.layouts import LAYOUTS
from crawler.guidance.page import parse_page
from crawler.guidance.text import letterhead_of
from crawler.nta.clauses import clauses_of
from legal.guidance.clause_numbers import Scheme
from legal.sources import NTA_HOST


def page(markup):
    body = f'<meta charset="utf-8"><div id="bodyArea">{markup}</div>'.encode()
    return parse_page(LAYOUTS[NTA_HOST], "/law/tsutatsu/kihon/shohi/05/01.htm", body)


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ('<img src="img/maru_b.gif" alt="b">', "Ⓑ"),
        ('<img src="/shared/images/mark/maru_a.gif" alt="">', "Ⓐ"),
        ('<img src="/shared/images/decimal/d.gif" alt="D">', "Ⓓ"),
        ('<img src="/shared/images/decimal/ro.gif" alt="ロ">', "㋺"),
        ('<img src="maru_03.gif" alt="3">', "③"),
        ('<img src="marugoto.gif" alt="図">', "[画像: 図]"),
        ("5m<sup>3</sup>と10<sup>－６</sup>", "5m³と10⁻⁶"),
        ("CO<sub>2</sub>", "CO₂"),
        ("額<sup>（注1）</sup>", "額（注1）"),
    ],
)
def test_characters_drawn_or_raised(markup, text):
    assert page(f"<p>{markup}</p>").blocks[0].text == text


@pytest.mark.parametrize(
    ("markup", "indents"),
    [
        (
            '<p class="indent2">(注)<p class="indent3">1　甲。<p class="indent3">2　乙。<p>なお、丙。',
            [2, 3, 3, 1],
        ),
        ('<p class="indent2">（算式）<div class="indent6">甲×乙</div>', [2, 3]),
        ('<p class="indent1em marginLeft2em">甲とする。', [2]),
        ("<p>（注）<p>1　甲。<p>2　乙。", [2, 3, 3]),
    ],
)
def test_indentation(markup, indents):
    [clause] = clauses_of(page(f"<h2>（凧）</h2><p class='indent1'>5－1－1　本文。{markup}"), Scheme.CHAPTER)
    assert [paragraph["indent"] for paragraph in clause.paragraphs] == [1, *indents]


@pytest.mark.parametrize(
    ("scheme", "markup", "numbers"),
    [
        (Scheme.ARTICLE, "<h2>（凧）</h2><p>83から84の2－1　本文。", ["83~84の2-1"]),
        (Scheme.ARTICLE, "<h2>（凧）</h2><p><strong>5－1</strong>28年改正法による。", ["5-1"]),
        (Scheme.SERIAL, "<p>（凧）<p>6　本文。<p>7　本文。<p>（注）1　甲。<p>8　乙。", ["6", "7"]),
        (Scheme.CHAPTER, "<h1>通達の付表</h1><p>付表7（2）　残額表<p>表は略す。", ["付表7(2)"]),
        (
            Scheme.PER_ARTICLE,
            "<h1>第9条関係</h1><p>（凧）<p>7　本文。<p>糸の続行（第4項関係）<p>8　本文。",
            ["9-7", "9-8"],
        ),
        (
            Scheme.PER_ARTICLE,
            "<h1>第9条関係</h1><p>（凧）<p>1　本文。<p>（注）1　甲。<p>乙の場合<p>2　乙。",
            ["9-1"],
        ),
    ],
)
def test_clauses_marked_badly(scheme, markup, numbers):
    assert [clause.number for clause in clauses_of(page(markup), scheme)] == numbers


def test_the_numbers_of_later_amendments_are_not_the_letters():
    head = letterhead_of(page("<p>昭和41.10.21　間消1－132<h1>凧</h1><p>改正　昭42間消1－64、平18課消1－1"))
    assert head.numbers == ["間消1-132"]


def test_a_note_of_abolition_is_not_the_letterhead():
    head = letterhead_of(
        page(
            "<p>※　令和元年6月28日付課法2－13により廃止されています。<p>なお、従前の例による。<p>直法2-2<p>昭和62年6月16日"
        )
    )
    assert (head.numbers, head.issued_on) == (["直法2-2"], "1987-06-16")
