import json

import pytest

from tests.support.builder import built
from tests.support.client import houki
from tests.support.egov import Egov
from tests.support.law_xml import appendix, article, division, item, paragraph, subitem, supplement, table

ACT_OF_2016 = "平成二八年三月三一日法律第一五号"


@pytest.fixture(scope="module")
def editions(tmp_path_factory):
    """Two laws that one act amended, each printing a different extract of its 附則."""
    credit = paragraph(
        1,
        "凧師（見習（三年未満の者をいう。）を除く。）は、次の額を控除する。",
        item(1, "糸の代金", subitem(1, "イ", "絹糸", subitem(1, "（１）", "白いもの", level=2))),
        item("2:3", "削除"),
    )
    lives = table(
        ("種類", "細目", "耐用年数"),
        ("器具", "糸巻き", ""),
        ("", "木製のもの", "四"),
        ("", "その他のもの", "五"),
        ("", "風向計", "六"),
    )
    with Egov() as egov:
        egov.add(
            "消費税法",
            division(
                "Part",
                1,
                "第一編　総則",
                division("Chapter", 1, "第一章　通則", article(1, "趣旨", "定める。")),
            ),
            division(
                "Part",
                2,
                "第二編　控除",
                division(
                    "Chapter", 1, "第一章　仕入れ", article(30, "控除", credit, "前項は、届出を要する。")
                ),
            ),
            supplement(paragraph(1, "この法律は、元日から施行する。")),
            supplement(article(52, "経過措置", "百分の八十を控除する。"), amend=ACT_OF_2016, extract=True),
            supplement(article(1, "期日", "凧の日とする。"), amend="平成二八年六月三日法律第六三号"),
            supplement(article(1, "期日", "糸の日とする。"), amend="平成二八年一一月二八日法律第八五号"),
            appendix(1, lives),
            law_id="363AC0000000108",
        )
        egov.add(
            "法人税法",
            article(1, "長文", *["凧を揚げる。" * 1000] * 9),
            supplement(article(21, "原則", "新法は、翌年から適用する。"), amend=ACT_OF_2016, extract=True),
        )
        for number in ("令和二年法律第八十号", "令和二年法律第八十一号"):
            egov.add("同名法", article(1, "目的", f"{number}の本文。"), num=number)
        with built(tmp_path_factory.mktemp("editions"), "laws", egov=egov) as tools:
            yield tools


@pytest.mark.parametrize(
    ("written", "cite", "text"),
    [
        ("消法30①一イ(1)", "消費税法第30条第1項第1号イ（1）", "（１）　白いもの"),
        ("消費税法第三十条第二項", "消費税法第30条第2項", "2　前項は、届出を要する。"),
        ("「消費税法」３０条１項３号\u200b", "消費税法第30条第1項第3号", "削除"),
        ("消法 平28改正法附則52①", "消費税法附則（平成28年法律第15号）第52条第1項", "百分の八十"),
        ("消法 附則(2) 52", "消費税法附則（平成28年法律第15号）第52条", "百分の八十"),
        ("平成28年改正法附則52条", "消費税法附則（平成28年法律第15号）第52条", "百分の八十"),
        ("消法 平28改正法附則21", "法人税法附則（平成28年法律第15号）第21条", "翌年から"),
        ("消法附則", "消費税法附則", "元日から"),
        ("消法別表第1", "消費税法別表第一", "|器具|糸巻き||"),
        ("同名法（令和2年法律第81号）第1条", "同名法（令和二年法律第八十一号）第1条", "第八十一号の本文"),
    ],
)
def test_a_cite_reads_its_text_and_reads_back(editions, written, cite, text):
    answer = editions.read(cite=written)
    assert answer["cite"] == cite
    assert text in answer["text"]
    assert editions.read(cite=cite) == answer


def test_an_item_comes_with_its_parts_and_the_sentences_that_lead_to_it(editions):
    answer = editions.read(cite="消法30①一イ")
    assert [answer[key] for key in ("law_name", "article", "paragraph", "item", "subitem")] == [
        "消費税法",
        "30",
        1,
        "1",
        "イ",
    ]
    assert answer["lead_in"].endswith("控除する。\n  一　糸の代金")
    assert answer["url"] == "https://laws.e-gov.go.jp/law/363AC0000000108#Mp-Pa_2-Ch_1-At_30"


def test_a_law_or_a_division_gives_its_contents_one_level_down(editions):
    def cites(cite):
        return [each["cite"] for each in editions.read(cite=cite)["contents"]]

    assert cites("消法")[:3] == ["消費税法第1編", "消費税法第2編", "消費税法別表第一"]
    assert cites("消法第2編") == ["消費税法第2編第1章"]
    assert cites("消法第2編第1章") == ["消費税法第30条"]


@pytest.mark.parametrize(
    ("cite", "code", "state", "candidates"),
    [
        ("消法99", "ARTICLE_NOT_FOUND", None, ["消費税法"]),
        ("消法30③", "ARTICLE_NOT_FOUND", None, ["消費税法第30条"]),
        ("消法52", "ARTICLE_NOT_FOUND", None, ["消費税法附則（平成28年法律第15号）第52条", "消費税法"]),
        ("消法第9編", "RANGE_NOT_FOUND", None, ["消費税法"]),
        ("消法第1章", "INVALID_ARGUMENT", "ambiguous", ["消費税法第1編第1章", "消費税法第2編第1章"]),
        (
            "消法 平28改正法附則1",
            "INVALID_ARGUMENT",
            "ambiguous",
            ["消費税法附則（平成28年法律第63号）第1条", "消費税法附則（平成28年法律第85号）第1条"],
        ),
        ("消法 平28改正法附則999", "DOC_NOT_FOUND", "not_mirrored", ["消費税法附則（平成28年法律第15号）"]),
        (
            "消費税法附則（平成28年法律第63号）第9条",
            "ARTICLE_NOT_FOUND",
            None,
            ["消費税法附則（平成28年法律第63号）"],
        ),
        ("架空税法第1条", "LAW_NOT_FOUND", None, []),
        ("法基通9-2-1", "DOC_NOT_FOUND", "not_loaded", []),
        ("最判平成16年12月16日", "DOC_NOT_FOUND", "not_loaded", []),
    ],
)
def test_absent_unknown_and_ambiguous_are_told_apart(editions, cite, code, state, candidates):
    error = editions.error("read", cite=cite)
    assert (error["code"], error.get("detail", {}).get("state")) == (code, state)
    assert [each["cite"] for each in error.get("candidates", [])] == candidates


def test_the_skeleton_lifts_brackets_out_and_numbers_them(editions):
    assert editions.read(cite="消法30①", view="skeleton")["text"].split("\n")[:3] == [
        "凧師［1］は、次の額を控除する。",
        "  ［1］　見習［2］を除く。",
        "  ［2］　三年未満の者をいう。",
    ]


@pytest.mark.parametrize(
    ("words", "row"),
    [("木製", "器具 › 糸巻き › 木製のもの › 四"), ("器具　風向計", "器具 › 風向計 › 六")],
)
def test_a_row_comes_with_the_headings_that_span_it(editions, words, row):
    assert editions.read(cite="消法別表第一", rows=words)["text"] == f"［種類 › 細目 › 耐用年数］\n{row}"


def test_no_matching_row_is_said(editions):
    answer = editions.read(cite="消法別表第一", rows="独楽")
    assert (answer["text"], answer["notices"][0]["kind"]) == ("", "caution")


def test_a_long_text_is_cut_between_paragraphs_and_loses_nothing(editions):
    texts, cursor = [], {}
    while True:
        result = editions.result("read", cite="法法1", **cursor)
        answer = json.loads(result.content[0].text)
        assert len(result.content[0].text) <= 20_000
        assert result.structured_content == answer
        texts.append(answer["text"])
        if "next_cursor" not in answer:
            break
        cursor = {"cursor": answer["next_cursor"]}
    assert (len(texts), "".join(texts).count("凧を揚げる。")) == (3, 9000)


@pytest.mark.parametrize("at", ["2021-12-01", "令和3年12月1日", "Ｒ３．１２．１", "2021/12/1"])
def test_a_day_may_be_written_in_any_way(examples, at):
    assert "懲役" in examples.read(cite="法法159", at=at)["text"]


@pytest.mark.parametrize("at", ["令和3年2月30日", "きのう", "2016-04-01"])
def test_a_day_that_cannot_be_asked_about(examples, at):
    assert examples.error("read", cite="法法159", at=at)["detail"]["issues"][0]["path"] == "at"


@pytest.mark.parametrize(
    ("cite", "kinds"),
    [("法法159", {"pending"}), ("法法1", set()), ("課審4-100", {"withdrawn"})],
)
def test_notices(examples, cite, kinds):
    assert {each["kind"] for each in examples.read(cite=cite)["notices"]} == kinds


@pytest.mark.parametrize(
    "cite", ["タックスアンサーNo.5001", "平成12年3月8日裁決", "昭和60年6月5日付直法2-58"]
)
def test_a_document_reads_by_its_cite_and_by_its_url(examples, cite):
    answer = examples.read(cite=cite)
    assert (answer["cite"], bool(answer["text"]), bool(answer["legal_status"])) == (cite, True, True)
    assert examples.read(cite=answer["url"]) == answer


def test_rulings_of_one_day_are_offered_each_by_a_cite_of_its_own(examples):
    candidates = examples.error("read", cite="令和6年4月11日裁決")["candidates"]
    assert [examples.read(cite=each["cite"])["title"] for each in candidates] == [
        each["title"] for each in candidates
    ]
    assert len(candidates) == 2


def test_the_command_prints_for_people_and_for_programs(filled):
    assert "役員給与の損金不算入" in houki("read", "法法34").out.splitlines()[0]
    assert houki("read", "法法", "34②", "--json").json["cite"] == "法人税法第34条第2項"
    missing = houki("read", "法法99")
    assert (missing.status, missing.err.startswith("houki: not found: 法人税法に第99条はありません")) == (
        1,
        True,
    )


def test_a_clause_and_its_commentary_name_each_other(examples):
    (commentary,) = examples.read(cite="耐通1-1-2")["commentaries"]
    assert "耐通1-1-2" in [each["cite"] for each in examples.read(cite=commentary["cite"])["commentaries"]]


def test_a_law_that_only_the_dictionary_knows_is_not_called_absent(editions):
    error = editions.error("read", cite="措令37の5")
    assert (error["detail"]["state"], "略称辞書にあります" in error["error"]) == ("not_mirrored", True)
