import pytest

from legal.guidance.clause_numbers import (
    Scheme,
    as_cited,
    find_clause_numbers,
    in_range,
    match_clause_list,
    parse_clause_number,
    sort_key,
    split_clause_number,
)

ARTICLE, CHAPTER, SERIAL, PER_ARTICLE, OWN_ARTICLES = Scheme


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        ("23～35共-1", "23~35共-1"),
        ("181〜223共−1", "181~223共-1"),
        ("36・37共-1", "36・37共-1"),
        ("1の3・1の4共-1", "1の3・1の4共-1"),
        ("1-3の2-1", "1-3の2-1"),
        ("12の2-1-1", "12の2-1-1"),
        ("９ー２―１３", "9-2-13"),
        (" 9 - 2 - 13 ", "9-2-13"),
        ("九-二-十三", "9-2-13"),
        ("09-02-01", "9-2-1"),
        ("61の４（１）－15の２", "61の4(1)-15の2"),
        ("55～57の8(共）－1", "55~57の8(共)-1"),
        ("4-2", "4-2"),
        ("第47条関係1", "47-1"),
        ("第八十九条の三関係二", "89の3-2"),
        ("117関係2", "117-2"),
        ("第34条14", "34-14"),
        ("第2条第1項関係3", "2(1)-3"),
        ("第8編第1章第86条の9《酒類販売管理者》第1項関係9", "8編1章86の9(1)-9"),
        ("第23条", "23"),
        ("第43条の2", "43の2"),
        ("別表第一 第17号文書の20", "17号文書-20"),
        ("第1号の1文書の1", "1号の1文書-1"),
        ("", None),
        ("9-", None),
        ("9--2", None),
        ("三十二十", None),
        ("٩-٢", None),
        ("役員給与", None),
        ("1-" * 50 + "1", None),
    ],
)
def test_typed_numbers_have_one_form(typed, number):
    assert parse_clause_number(typed) == number
    assert number is None or parse_clause_number(number) == number


@pytest.mark.parametrize(
    ("typed", "parts"),
    [
        ("34-1(4)", ("34-1", "(4)")),
        ("168(2)ロ", ("168", "(2)ロ")),
        ("61の4(1)-15(11)", ("61の4(1)-15", "(11)")),
        ("第21条第2項第1号", ("21", "第2項第1号")),
        ("9-2-13", ("9-2-13", "")),
        ("9-2-13と14", None),
    ],
)
def test_a_place_inside_a_clause_names_the_clause(typed, parts):
    assert split_clause_number(typed) == parts


@pytest.mark.parametrize(
    ("scheme", "text", "expected"),
    [
        (CHAPTER, "9-2-9～11", [("9-2-9", "9-2-11")]),
        (CHAPTER, "7-6の2-1～7-6の2-8", [("7-6の2-1", "7-6の2-8")]),
        (CHAPTER, "9-2-9、9-2-13(2)及び14に", ["9-2-9", "9-2-13", "9-2-14"]),
        (CHAPTER, "9-2-13、3年以内に", ["9-2-13"]),
        (CHAPTER, "9-2-13の3つの要件", ["9-2-13"]),
        (CHAPTER, "9-2-13《経済的利益》、9-2-14", ["9-2-13", "9-2-14"]),
        (ARTICLE, "23～35共-1", ["23~35共-1"]),
        (ARTICLE, "74・75-1", ["74・75-1"]),
        (ARTICLE, "21の15－1・2", ["21の15-1", "21の15-2"]),
        (ARTICLE, "3-18から3-20までにより", [("3-18", "3-20")]),
        (ARTICLE, "64(2)-1～9", [("64(2)-1", "64(2)-9")]),
        (ARTICLE, "34-1(4)", ["34-1"]),
        (SERIAL, "168～172", [("168", "172")]),
        (SERIAL, "20・20-2、24-2～4", ["20", "20-2", ("24-2", "24-4")]),
        (PER_ARTICLE, "第54条関係2、5及び第55条関係1", ["54-2", "54-5", "55-1"]),
        (OWN_ARTICLES, "第49条～第52条", [("49", "52")]),
        (OWN_ARTICLES, "別表第一第17号文書の20、21、第3条", ["17号文書-20", "17号文書-21", "3"]),
        (CHAPTER, "の定め", []),
    ],
)
def test_lists_and_ranges(scheme, text, expected):
    spans = match_clause_list(text, 0, scheme)
    assert [(span.number, span.last) if span.last else span.number for span in spans] == expected


def test_document_numbers_are_not_clauses():
    text = "課法2-8により、36－1及び36－2を改める。"
    assert [text[span.start : span.end] for span in find_clause_numbers(text, ARTICLE)] == ["36－1", "36－2"]


def test_order():
    numbers = [
        "2-1",
        "2-4",
        "2-4の2",
        "2-10",
        "61の4-1",
        "61の4(1)-9",
        "61の4(2)-1",
        "61の4の2-1",
        "1号文書-1",
    ]
    assert sorted(set(numbers), key=sort_key) == numbers
    assert in_range("9-2-10の2", "9-2-9", "9-2-11")
    assert not in_range("9-2-11の2", "9-2-9", "9-2-11")


@pytest.mark.parametrize(
    ("scheme", "number", "cited"),
    [
        (PER_ARTICLE, "89の3-2", "第89条の3関係2"),
        (PER_ARTICLE, "2(1)-3", "第2条第1項関係3"),
        (OWN_ARTICLES, "43の2", "第43条の2"),
        (OWN_ARTICLES, "17号文書-20", "別表第一第17号文書の20"),
        (CHAPTER, "9-2-1", "9-2-1"),
    ],
)
def test_a_number_is_cited_in_the_style_of_its_scheme(scheme, number, cited):
    assert as_cited(number, scheme) == cited
    assert parse_clause_number(cited) == number
