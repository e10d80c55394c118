from unittest.mock import patch

import pytest

from legal.text.numerals import to_kanji
from store.reader import Reader
from tests.support.builder import built
from tests.support.client import connect
from tests.support.egov import Egov
from tests.support.law_xml import article, item, paragraph, supplement
from tests.support.specs import issues, references, steps

TOOL = "get_article_references"
INSURANCE = "雇用保険法（昭和四十九年法律第百十六号）"
MANY = [f"架空{to_kanji(n)}法" for n in range(1, 22)]
# Each text is an article of 所得税法, numbered from 101, so that a test can ask by its text.
TEXTS = [
    f"{INSURANCE}第十条第五項第一号の給付及び雇用保険法第六十条の二第一項の給付",
    "職業能力開発促進法第三十条の三の者",
    "架空法第一条の者",
    "旧所得税法第九条の者",
    "法第九条の者",
    "第二十八条第二項の額は、同項、次条、前二項、同条第四項又は同法第三十一条の十による。",
    "第二条第二項第二号及び第六項第五号",
    "第二条第六項第四号及び第五号",
    "第二条の規定にかかわらず、第三項の定めによる。",
    "民法第一条及び第二条",
    "この法律は、公布の日から施行する。",
    "消費税法第三十条の規定を準用する。",
    "、".join(f"{name}第一条" for name in MANY),
    "第二十八条第二項の規定及び第二十八条第二項の規定による。",
    "雇用保険法（昭和四十九年法律第百十七号）第一条",
    "保険法第一条",
    "附則第三十二条第二項及び民法附則第三条",
    f"{INSURANCE}に定める者及び{INSURANCE}による給付",
    "主務省令で定める者、国土交通省令で定める額及び財務省令・環境省令で定める日",
]


@pytest.fixture(scope="module")
def tools(tmp_path_factory):
    with Egov() as egov:
        second = paragraph(
            2, f"前項の額は、{INSURANCE}第十条による。", item(1, "第三号の財務省令で定めるもの")
        )
        egov.add(
            "所得税法",
            article(
                "57_2",
                "第九条の特例",
                "第二十八条第二項の額は、同項による。",
                second,
                "政令で定める額及び財務省令で定める日",
            ),
            *(article(101 + index, None, text) for index, text in enumerate(TEXTS)),
            supplement(article(100, None, "第一条の規定"), amend="令和六年三月三〇日法律第八号"),
            law_id="340AC0000000033",
            num="昭和四十年法律第三十三号",
        )
        egov.add(
            "所得税法施行令",
            article(1, None, "法第五十七条の二第二項第一号に規定する政令で定める支出"),
            article(2, None, "財務省令で定める書類は、規則第三条による。"),
            law_id="340CO0000000096",
        )
        egov.add(
            "所得税法施行規則",
            article(1, None, "法第七条第一項又は第三項の届出は、令第二十四条第一号による。"),
            article(2, None, "政令で定める場合"),
            law_id="340M50000040011",
            num="昭和四十年大蔵省令第十一号",
        )
        plain = article(1, None, "政令で定めるところによる。")
        egov.add("雇用保険法", plain, law_id="349AC0000000116", num="昭和四十九年法律第百十六号", tax=False)
        egov.add("民法", plain, law_id="129AC0000000089")
        egov.add("製造物責任法", plain, law_id="406AC0000000085")
        egov.add("後発法", plain, day="2025-04-01")
        for title in ["職業能力開発促進法", "健康保険法", "保険法", MANY[0], MANY[-1]]:
            egov.add(title, plain, tax=False)
        with built(tmp_path_factory.mktemp("references"), "tax-laws", egov=egov, profile="egov") as tools:
            yield tools


@pytest.fixture
def read(tools):
    """The answer for the first of TEXTS that holds the words."""

    def answer(words):
        number = 101 + next(index for index, text in enumerate(TEXTS) if words in text)
        return tools.get_article_references(law_name="所得税法", article=str(number))

    return answer


@pytest.fixture
def ask(tools):
    return lambda law_name="所得税法", article="57の2", **more: tools.get_article_references(
        law_name=law_name, article=article, **more
    )


@pytest.fixture
def refused(tools):
    return lambda law_name="所得税法", article="57の2", **more: tools.error(
        TOOL, law_name=law_name, article=article, **more
    )


def only(entry, *keys):
    return tuple(entry.get(key) for key in keys)


@references(1, 2)
def test_a_law_number_resolves_the_name_throughout(read):
    law = {
        "kind": "external",
        "law_name": "雇用保険法",
        "law_num": INSURANCE[6:-1],
        "law_id": "349AC0000000116",
        "resolved": True,
    }
    assert read("第六十条の二")["references"] == [
        law | {"raw": f"{INSURANCE}第十条第五項第一号", "article": "10", "paragraph": 5, "item": "1"},
        law | {"raw": "雇用保険法第六十条の二第一項", "article": "60の2", "paragraph": 1},
    ]


@references(3)
def test_a_bare_name_resolves_by_title(read):
    (found,) = read("職業能力")["references"]
    assert only(found, "law_name", "article", "resolved") == ("職業能力開発促進法", "30の3", True)
    assert found["law_id"] and found["law_num"]


@references(4, 10, 11)
@pytest.mark.parametrize(
    ("index", "name", "num"), [(2, "架空法", "1"), (3, "旧所得税法", "9"), (4, "法", "9")]
)
def test_a_name_that_is_no_law_stays_unresolved(ask, index, name, num):
    answer = ask(article=str(101 + index))
    raw = TEXTS[index].removesuffix("の者")
    assert answer["references"] == [
        {"kind": "external", "raw": raw, "law_name": name, "article": num, "resolved": False}
    ]
    assert answer["next_actions"] == []


@references(5, 7)
def test_internal_and_relative_references(read):
    assert read("次条")["references"] == [
        {"kind": "internal", "raw": "第二十八条第二項", "article": "28", "paragraph": 2},
        *(
            {"kind": "relative", "raw": raw, "resolved": False}
            for raw in ("同項", "次条", "前二項", "同条第四項", "同法第三十一条の十")
        ),
    ]


@references(6, 8)
def test_references_come_in_text_order_and_not_from_the_caption(ask):
    found = ask()["references"]
    assert [each["raw"] for each in found] == [
        "第二十八条第二項",
        "同項",
        "前項",
        f"{INSURANCE}第十条",
        "第三号",
    ]
    assert found[-1] == {"kind": "internal", "raw": "第三号", "item": "3", "paragraph": 2}


@references(9)
@pytest.mark.parametrize(
    ("words", "second"),
    [
        ("第六項第五号", ("2", 6, "5", "第二条第二項第二号")),
        ("第四号及び", ("2", 6, "5", "第二条第六項第四号")),
        ("かかわらず", (None, 3, None, None)),
    ],
)
def test_a_chained_reference_inherits(read, words, second):
    assert only(read(words)["references"][1], "article", "paragraph", "item", "article_from") == second


def test_a_chained_article_stays_in_the_other_law(read):
    assert only(read("民法第一条")["references"][1], "kind", "law_name", "article") == (
        "external",
        "民法",
        "2",
    )


@references(9, 10, 48)
def test_a_rule_cites_its_act_and_order_by_one_word(ask):
    answer = ask("所得税法施行規則", "1")
    assert [
        only(each, "law_id", "article", "paragraph", "item", "resolved") for each in answer["references"]
    ] == [
        ("340AC0000000033", "7", 1, None, True),
        ("340AC0000000033", "7", 3, None, True),
        ("340CO0000000096", "24", None, "1", True),
    ]
    assert steps(answer)[-1] == ("get_law", {"law_name": "所得税法施行令", "article": "24", "item": "1"})
    assert only(ask("所得税法施行令", "2")["references"][0], "law_name", "resolved") == ("規則", False)


@references(12, 33, 35, 49)
def test_delegations_are_counted_over_the_article(ask):
    def delegation(raw, count, target, law_id, title):
        law = {
            "relation": target,
            "law_id": law_id,
            "title": title,
            "url": f"https://laws.e-gov.go.jp/law/{law_id}",
        }
        return {"kind": "delegation", "raw": raw, "count": count, "target": target, "target_law": law}

    assert ask()["delegations"] == [
        delegation("財務省令で定める", 2, "enforcement_rule", "340M50000040011", "所得税法施行規則"),
        delegation("政令で定める", 1, "enforcement_order", "340CO0000000096", "所得税法施行令"),
    ]


@references(13, 16)
def test_an_order_delegates_to_itself(ask):
    answer = ask("所得税法施行令", "1")
    assert only(answer["delegations"][0]["target_law"], "law_id", "self") == ("340CO0000000096", True)
    assert [name for name, _ in steps(answer)] == ["get_law"]


@references(14)
def test_one_paragraph(ask):
    answer = ask(paragraph=1)
    assert ([each["raw"] for each in answer["references"]], answer["delegations"]) == (
        ["第二十八条第二項", "同項"],
        [],
    )


@references(15, 16, 36)
def test_next_actions(ask):
    answer = ask("所法")
    assert steps(answer) == [
        ("get_law", {"law_name": "所得税法", "article": "28", "paragraph": 2}),
        ("get_law", {"law_name": "雇用保険法", "article": "10"}),
        ("get_law", {"law_name": "所得税法", "article": "57の2", "paragraph": 2, "item": "3"}),
        ("search_fulltext", {"keyword": "所得税法施行規則 法第五十七条の二"}),
        ("search_fulltext", {"keyword": "所得税法施行令 法第五十七条の二"}),
    ]
    assert [answer["next_actions"][index]["reason"] for index in (0, 1, 3)] == [
        "同一法令内の参照先を読めます",
        "引用先の条を読めます",
        "所得税法施行規則の中で第57条の2を受けている条を探せます"
        "（ローカル DB がある場合。無ければ get_toc で目次から探してください）",
    ]


def test_the_offered_search_finds_the_delegated_article(tools):
    hits = tools.search_fulltext(keyword="所得税法施行令 法第五十七条の二")["hits"]
    assert only(hits[0], "law_title", "article_num") == ("所得税法施行令", "1")


@references(17)
def test_a_name_is_looked_up_once(read):
    with patch.object(Reader, "rows", autospec=True, side_effect=Reader.rows) as rows:
        assert len(read("に定める者")["references"]) == 2
    asked = [call.args[1:] for call in rows.call_args_list if "law_names" in call.args[1]]
    assert asked and len(asked) == len(set(asked))


@references(18, 26)
def test_no_such_article(refused):
    error = refused("所法", "999")
    assert only(error, "code", "error", "hint") == (
        "ARTICLE_NOT_FOUND",
        "条文が見つかりません: 第999条 in 所得税法",
        "法令名・条番号を確認してください。get_toc で目次を確認できます",
    )
    assert steps(error) == [("get_toc", {"law_name": "所法"})]


@references(18, 27)
def test_no_such_paragraph(refused):
    assert refused(paragraph=9) == {
        "code": "ARTICLE_NOT_FOUND",
        "error": "項が見つかりません: 第57条の2第9項",
        "hint": "項番号は 1 始まりで指定してください。条全体が必要なら paragraph を省略してください",
    }


@references(19, 28)
def test_an_unreadable_article_number(refused):
    assert only(refused(article="三〇"), "code", "hint", "next_actions") == (
        "INVALID_ARTICLE_NUM",
        '条番号は "30"、"30の2"、"第三十条"、"第三十条の二" のいずれかの形式で指定してください',
        None,
    )


@references(20, 21)
def test_a_text_with_no_references_still_states_the_coverage(read):
    answer = read("公布の日")
    assert (answer["references"], answer["delegations"], answer["coverage"]["method"]) == ([], [], "regex")
    assert "網羅性は保証しません" in answer["coverage"]["note"]


@references(22, 34, 37)
def test_meta(ask):
    meta = ask(article="第五十七条の二", at="2024-04-01")["meta"]
    assert (
        meta.items()
        >= {
            "law_id": "340AC0000000033",
            "title": "所得税法",
            "law_num": "昭和四十年法律第三十三号",
            "url": "https://laws.e-gov.go.jp/law/340AC0000000033",
            "at": "2024-04-01",
            "article": "57の2",
            "paragraph": None,
        }.items()
    )
    assert meta["retrieved_at"].endswith("Z")
    assert ask(paragraph=1)["meta"].items() >= {"at": None, "paragraph": 1}.items()


@references(23)
def test_an_unknown_law(refused):
    error = refused("存在しない法")
    assert only(error, "code", "error", "hint") == (
        "LAW_NOT_FOUND",
        "法令が見つかりません: 存在しない法",
        "略称辞書 / e-Gov 法令検索で該当なし。表記を確認してください",
    )
    assert steps(error) == [
        ("resolve_abbreviation", {"abbr": "存在しない法"}),
        ("search_law", {"keyword": "存在しない法"}),
    ]


@references(24)
def test_a_circular_is_out_of_scope(refused):
    error = refused("消基通")
    assert only(error, "code", "hint") == ("OUT_OF_SCOPE", "houki-nta-mcp の対応 tool に切り替えてください")
    assert steps(error) == [("delegate_to_mcp", {"mcp": "houki-nta"})]


@references(25, 42)
def test_not_being_able_to_look_is_never_law_not_found(refused, db):
    with connect(db) as storeless:
        errors = [storeless.error(TOOL, law_name="架空の法律", article="1"), refused("雇用保険法", "1")]
    assert [(error["code"], error["detail"]["state"]) for error in errors] == [
        ("DOC_NOT_FOUND", "missing"),
        ("DOC_NOT_FOUND", "not_mirrored"),
    ]
    for error in errors:
        assert [name for name, _ in steps(error)] == ["cli_bulk_download"]
        assert not error.keys() & {"references", "delegations", "meta", "coverage"}


@references(29)
def test_the_dictionary_resolves_a_law_that_the_store_lacks(read):
    answer = read("消費税法")
    assert only(answer["references"][0], "law_id", "law_num", "resolved") == (
        "363AC0000000108",
        "昭和六十三年法律第百八号",
        True,
    )
    assert steps(answer) == [("get_law", {"law_name": "消費税法", "article": "30"})]


@references(30)
def test_any_number_of_names_is_resolved(read):
    assert [each["resolved"] for each in read(MANY[-1])["references"]] == [True, *[False] * 19, True]


@references(31)
def test_a_delegation_with_no_order(ask):
    answer = ask("民法", "1")
    assert answer["delegations"] == [
        {
            "kind": "delegation",
            "raw": "政令で定める",
            "count": 1,
            "target": "enforcement_order",
            "target_law": None,
        }
    ]
    assert answer["next_actions"] == []


@references(32)
def test_a_next_action_is_given_once(read):
    answer = read("の規定及び第二十八条")
    assert (len(answer["references"]), len(answer["next_actions"])) == (2, 1)


@references(38)
def test_an_order_is_searched_for_as_the_rule_cites_it(ask):
    assert steps(ask("所得税法施行令", "2")) == [
        ("search_fulltext", {"keyword": "所得税法施行規則 令第二条"})
    ]


@references(39, 40, 41, 51)
@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("law_name", "", "空文字は指定できません"),
        ("article", "", "空文字は指定できません"),
        ("article", "　", "空白だけは指定できません"),
        ("paragraph", 0, "1 以上で指定してください"),
        ("paragraph", 1.5, "整数で指定してください"),
        ("at", "2024/04/01", "YYYY-MM-DD の形で指定してください"),
        ("at", "2026-02-30", "暦に無い日付です"),
        ("at", "2000-01-01", "e-Gov が受け付ける時点の範囲の外です"),
    ],
)
def test_bad_arguments(refused, name, value, message):
    error = refused(**{name: value})
    assert (error["tool"], issues(error)) == (TOOL, [(name, message)])


@references(43)
def test_full_width_names(ask):
    assert [ask(name, "1")["meta"]["title"] for name in ("ＰＬ法", "所令　")] == [
        "製造物責任法",
        "所得税法施行令",
    ]


@references(44)
def test_part_of_a_title_offers_the_same_call(refused):
    error = refused("所得税法施行", "1", paragraph=1)
    assert only(error, "code", "retryable") == ("LAW_NOT_FOUND", False)
    assert steps(error)[0] == (TOOL, {"law_name": "所得税法施行令", "article": "1", "paragraph": 1})


@references(45)
def test_only_exact_numbers_and_titles_resolve(ask):
    wrong_number, short_title = (ask(article=str(101 + index))["references"][0] for index in (14, 15))
    assert only(wrong_number, "resolved", "law_id") == (False, None)
    assert only(short_title, "resolved", "law_name") == (True, "保険法")


@references(46)
def test_an_article_only_in_a_supplement(refused):
    error = refused(article="100")
    assert error["hint"] == (
        "本則に第100条はありません。附則に同じ番号の条があります: 附則(1) 令和六年三月三〇日法律第八号。"
        "このツールは本則の条だけを対象にします。附則の条の本文は get_law の suppl_index で読めます"
    )
    assert steps(error) == [("get_law", {"law_name": "所得税法", "article": "100", "suppl_index": 1})]


@references(47)
def test_a_supplementary_article_is_never_internal(read):
    answer = read("附則")
    own, other = answer["references"]
    assert own == {
        "kind": "suppl",
        "raw": "附則第三十二条第二項",
        "article": "32",
        "paragraph": 2,
        "resolved": False,
    }
    assert only(other, "kind", "law_name", "article", "resolved") == ("suppl", "民法", "3", False)
    assert answer["next_actions"] == []


@references(49)
def test_another_ministrys_order_is_not_the_rule(read):
    answer = read("主務省令")
    assert [only(each, "target", "target_law") for each in answer["delegations"]] == [
        ("enforcement_rule", None)
    ] * 3
    assert answer["next_actions"] == []


@references(50)
def test_a_rule_offers_no_search_of_the_order(ask):
    answer = ask("所得税法施行規則", "2")
    assert (answer["delegations"][0]["target_law"]["law_id"], answer["next_actions"]) == (
        "340CO0000000096",
        [],
    )


@references(51)
def test_a_date_before_the_law(refused):
    assert only(refused("後発法", "1", at="2021-01-01"), "code", "retryable") == ("LAW_NOT_FOUND", False)


@references(52)
def test_a_law_cited_whole_offers_its_contents(read):
    assert read("に定める者")["next_actions"] == [
        {
            "action": "get_toc",
            "reason": "引用先の法令の目次を見られます",
            "example": {"law_name": "雇用保険法"},
        }
    ]
