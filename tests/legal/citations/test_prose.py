import pytest

from legal.citations.prose import read_prose
from tests.support.citation_examples import EXAMPLES, FewLaws, read


@pytest.mark.parametrize(("text", "expected"), EXAMPLES)
def test_what_a_text_cites(text, expected):
    assert read(text) == expected


RULES = "第1条（目的）\nこの規則は凧法第9条に基づく。\n第2条（範囲）\n{}\n第3条 雑則\n"


@pytest.mark.parametrize(
    ("sentence", "missing"),
    [
        ("第1条及び前項の者とする。", ["", ""]),
        ("第7条の者とする。", ["7"]),
        ("本規則第3条、第8条の者とする。", ["", "8"]),
        ("売買契約第7条、第8条の者とする。", ["", ""]),
    ],
)
def test_a_text_with_articles_of_its_own_refers_to_those(sentence, missing):
    prose = read_prose(RULES.format(sentence), FewLaws())
    assert [each.place.cite for each in prose.citations] == ["凧法第9条"]
    assert [each.missing_article for each in prose.own_references] == missing


def test_a_list_that_runs_back_returns_to_the_text_itself():
    prose = read_prose(RULES.format("糸法第8条第2項及び第3条により、第1項の額とする。"), FewLaws())
    assert [each.place.cite for each in prose.citations] == ["凧法第9条", "糸法第8条第2項"]


def test_an_extract_is_not_said_to_lack_an_article():
    prose = read_prose("契約の定めは次のとおり。\n第4条（代金）\n第9条による。\n第5条（期限）\n", FewLaws())
    assert not any(each.missing_article for each in prose.own_references)


@pytest.mark.parametrize(
    "text",
    [
        "第1.1条（定義）\n凧法第9条による。\n第2.1条（譲渡）\n第1.1条及び第4.1条第2項に従う。",
        "1条（目的）\n凧法9条による。2条に従う。\n2条（義務）\n1条の目的に限る。",
        "【第1条】目的\n凧法第9条による。第2条に従う。\n【第2条】義務\n第1条の目的に限る。",
        "第10条（賠償）\n乙が第5条に違反したときは、凧法第9条により第3条の額を払う。\n第11条（解除）\n第8条による。",
        "凧法の観点から見る。\n第7条 本契約は凧法第9条による。\n2 第12条は存続する。",
    ],
)
def test_a_contract_has_its_own_articles_however_it_numbers_them(text):
    prose = read_prose(text, FewLaws())
    assert [each.place.cite for each in prose.citations] == ["凧法第9条"]
    assert not any(each.missing_article for each in prose.own_references)


@pytest.mark.parametrize(
    "text",
    [
        "凧法を解説する。\n第9条（賠償）\n甲は乙に賠償する。",
        "凧法を解説する。\n9条（賠償）\n賠償を定める。",
        "第10条（賠償）\n乙は本契約の損害を賠償する。\nこれを凧法から見る。第9条が問題となる。",
    ],
)
def test_a_commentary_is_not_taken_for_a_contract(text):
    assert [each.place.cite for each in read_prose(text, FewLaws()).citations] == ["凧法第9条"]


@pytest.mark.parametrize(("title", "missing"), [("契約書", ["5"]), ("契約書（抜粋）", [""])])
def test_a_contract_whose_numbers_skip_lacks_those_articles(title, missing):
    articles = "".join(f"\n第{number}条 甲は支払う。" for number in (1, 2, 3, 8, 9))
    prose = read_prose(f"{title}{articles}本契約第5条に従う。", FewLaws())
    assert [each.missing_article for each in prose.own_references] == missing
