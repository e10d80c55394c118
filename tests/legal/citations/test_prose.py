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
