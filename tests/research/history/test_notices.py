"""What a reader is told about a text, with and without a period, on laws of our own writing."""

from types import SimpleNamespace

import pytest

from legal.history.commencement import provisions_amended
from tests.support.builder import built
from tests.support.egov import Egov
from tests.support.law_xml import article, columns, item, paragraph, supplement

UNTIL_2029 = "平成十年一月一日から令和十一年三月三十一日までの間に"


def _act(year, opening, *rules):
    return supplement(opening, *rules, amend=f"令和{year}年三月三一日法律第一号")


def _income_tax(allowance):
    return (
        article(1, "凧控除", f"居住者については、その所得から凧控除として{allowance}を控除する。"),
        article(2, "独楽の加算", "相続の開始前七年以内に受けた独楽は、加算する。"),
        article(3, "税率", "税率は、百分の十九とする。"),
        article(4, "糸", "糸には、課する。", "尾には、課する。"),
        article(5, "骨", "骨には、課する。"),
    )


SEVENTH = _act(
    "七",
    article(1, "施行期日", "この法律は、令和七年十二月一日から施行する。"),
    article(
        2,
        "凧控除に関する経過措置",
        "改正後の所得税法（以下「新所得税法」という。）第一条の規定は、令和七年分以後の所得税について適用する。",
    ),
    article(
        3,
        "独楽に関する経過措置",
        "令和六年一月一日から令和八年十二月三十一日までの間に相続により財産を取得する者に係る"
        "新所得税法第二条の規定の適用については、同条中「七年」とあるのは、「三年」とする。",
    ),
)
EIGHTH = _act(
    "八",
    article(
        1,
        "施行期日",
        paragraph(
            1,
            "この法律は、令和八年四月一日から施行する。ただし、次の各号に掲げる規定は、当該各号に定める日から施行する。",
            item(1, columns("第一条中所得税法第四条第二項の改正規定", "令和八年十二月一日")),
            item(2, columns("第一条中所得税法第五条の改正規定", "令和九年一月一日")),
        ),
    ),
)


def _measures():
    despite = "所得税法第三条の規定にかかわらず、"
    return (
        article(1, "震災の被災者の特例", f"被災者には、{despite}課さない。"),
        article(
            2,
            "連凧の特例",
            f"令和二年四月一日から令和七年三月三十一日までの間に揚げた連凧には、{despite}課さない。",
        ),
        article(
            3,
            "土地の重課",
            f"土地の譲渡には、{despite}重く課する。",
            f"前項の規定は、個人が{UNTIL_2029}した土地の譲渡については、適用しない。",
        ),
        *(
            article(number, "角凧の特例", f"第{number}の角凧には、{despite}課さない。")
            for number in (4, 5, 6)
        ),
        article(
            8,
            "糸の特例",
            *(
                f"令和{first}年四月一日から令和{last}年三月三十一日までの間の糸には、所得税法第四条第一項の規定にかかわらず、課さない。"
                for first, last in (("五", "七"), ("七", "十"))
            ),
        ),
        article(
            7,
            "税率の特例",
            "令和六年四月一日から令和九年三月三十一日までの間に開始する各事業年度に係る所得税法第三条の規定の適用については、"
            "同条中「百分の十九」とあるのは、「百分の十五」とする。",
        ),
    )


ANSWERS = {
    1001: (
        "凧控除として48万円を差し引けます。",
        "「48万円」とありますが、根拠の所得税法第1条の四十八万円は五十八万円に",
    ),
    1002: ("凧控除として58万円（以前は48万円）を差し引けます。", None),
    1003: ("令和6年分までは、凧控除として48万円を差し引けます。", None),
    1004: ("例えば、独楽の代金が48万円の場合です。", None),
}


def _answers():
    """Undated タックスアンサー that rest on 所法1."""
    folder = "/taxes/shiraberu/taxanswer"
    frame = (
        '<html><head><meta charset="utf-8"></head><body><div id="bodyArea"><h1>{}</h1>{}</div></body></html>'
    )
    links = "".join(f'<li><a href="../shotoku/{code}.htm">{code} 凧</a></li>' for code in ANSWERS)
    pages = {f"{folder}/code/index.htm": frame.format("タックスアンサー", f"<ul>{links}</ul>")}
    for code, (words, _) in ANSWERS.items():
        body = f"<h2>概要</h2><p>{words}</p><h2>根拠法令等</h2><p>所法1</p>"
        pages[f"{folder}/shotoku/{code}.htm"] = frame.format(f"No.{code} 凧", body)
    return {path: page.encode() for path, page in pages.items()}


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    with Egov() as egov:
        law = egov.add("所得税法", *_income_tax("四十八万円"))
        law.amend("2025-12-01", *_income_tax("五十八万円"), SEVENTH)
        law.amend("2026-04-01", *_income_tax("五十八万円"), SEVENTH, EIGHTH)
        egov.add("租税特別措置法", *_measures())
        folder = tmp_path_factory.mktemp("notices")
        with built(
            folder, "laws", "history", "tax-answer", egov=egov, nta=SimpleNamespace(answer=_answers().get)
        ) as tools:
            yield tools


def told(ask, cite, kind, **when):
    return [each for each in ask.read(cite=cite, **when)["notices"] if each["kind"] == kind]


@pytest.mark.parametrize(
    ("cite", "when", "kind", "words"),
    [
        ("所法2", {}, "transitional", "「七年」を「三年」"),
        ("所法2", {"period": "2026-08-10"}, "transitional", "「七年」を「三年」"),
        ("所法2", {"period": "2027-01-01"}, "transitional", None),
        ("措法3①", {}, "suspended", "第2項により"),
        ("措法3①", {"period": "令和12年分"}, "suspended", None),
        ("措法3", {}, "expiring", None),  # the end of a suspension ends no measure
        ("措法7", {"at": "2027-12-25"}, "expiring", "今も対象"),
        ("措法7", {"period": "令和9年12月期"}, "expiring", "期限内"),
        ("措法7", {"period": "令和10年3月期"}, "expired", "令和10年3月期はそれより後"),
        ("所法4②", {}, "text_outdated", "2026-12-01"),
        ("所法4②", {"at": "2026-11-30"}, "text_outdated", None),
        ("所法4②", {"at": "2026-11-30"}, "pending", "2026-12-01"),
        ("所法4①", {}, "text_outdated", None),
        ("所法5", {}, "pending", "2027-01-01"),
        ("所法1", {"at": "2025-06-01"}, "pending", "令和7年分には、この本文でなく改正後の文言"),
        ("所法1", {"at": "2025-06-01"}, "pending", "四十八万円は五十八万円に"),
        ("所法1", {}, "pending", None),
    ],
)
def test_notice(ask, cite, when, kind, words):
    assert [words in each["message"] for each in told(ask, cite, kind, **when)] == ([True] if words else [])


@pytest.mark.parametrize("code", ANSWERS)
def test_guidance_that_states_a_lost_figure(ask, code):
    words = ANSWERS[code][1]
    notices = told(ask, f"タックスアンサーNo.{code}", "basis_changed")
    assert [words in each["message"] for each in notices] == ([True] if words else [])


def test_an_override_in_stages_holds_until_its_last(ask):
    (notice,) = told(ask, "所法4①", "overridden")
    assert notice["date"] == "2028-03-31"


def test_overrides_lead_with_a_figure_and_leave_out_the_ended_and_the_suspended(ask):
    first, *others = told(ask, "所法3", "overridden")
    assert (first["cite"], first["date"]) == ("租税特別措置法第7条", "2027-03-31")
    assert "「百分の十九」を「百分の十五」" in first["message"]
    assert [each["cite"][7:] for each in others] == ["第4条", "第5条", "第6条"]
    assert "全部で 5 件" in others[-1]["message"]


def test_overrides_are_those_of_the_period(ask):
    cites = [each["cite"][7:] for each in told(ask, "所法3", "overridden", period="令和5年分")]
    assert "第2条" in cites
    assert "第7条" not in cites


def test_a_law_whose_old_text_is_not_held_overrides_by_todays(egov, build, tools):
    egov.add("所得税法", *_income_tax("四十八万円"))
    egov.add("租税特別措置法", article(1, "趣旨", "特例を設ける。")).amend("2026-08-01", *_measures())
    build("laws")
    first = told(tools, "所法3", "overridden", period="令和7年分")[0]
    assert (first["cite"], "現在の本文による" in first["message"]) == ("租税特別措置法第7条", True)
    assert "租税特別措置法第7条" not in [
        each["cite"] for each in told(tools, "所法3", "overridden", period="令和5年分")
    ]


def test_watching_a_provision_lists_the_end_of_its_rewording(ask):
    (change,) = ask.list_changes(watch=["所法2"], since="2026-12-01", until="2027-01-31")["changes"]
    assert (change["date"], change["kind"]) == ("2026-12-31", "expiring")
    assert "「三年」" in change["summary"]


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        (
            "第一条中凧法第二条第一項第三号の改正規定、同項第四号の改正規定及び同法第五条を削る改正規定",
            ["2.1.3", "2.1.4", "5"],
        ),
        ("第一条中凧法第二条の改正規定並びに第三条中独楽法第七条の改正規定及び同法第八条の改正規定", ["2"]),
        ("第一条中凧法第二条の次に一条を加える改正規定及び同法第三条の見出しの改正規定", []),
        ("第二条の規定並びに附則第四条の規定", []),
        ("第一条中大凧法第二条の改正規定", []),
        ("第六条に一項を加える改正規定及び附則第四条の規定", ["6"]),
    ],
)
def test_the_provisions_that_a_stage_amends(parts, expected):
    places = (each.first for each in provisions_amended(parts, "凧法"))
    assert [".".join(filter(None, (each.article, each.paragraph, each.item))) for each in places] == expected


def test_measures_for_one_disaster_come_last_and_old_ones_are_only_counted(egov, build, tools):
    despite = article(1, "凧の特例", "所得税法第三条の規定にかかわらず、課さない。")
    egov.add("所得税法", *_income_tax("四十八万円"))
    egov.add("旧震災特例法", despite, num="平成七年法律第一号")
    egov.add("新震災特例法", despite, num="平成二十三年法律第一号")
    egov.add("凧振興法", despite, num="昭和三十年法律第一号")
    build("laws")
    notices = told(tools, "所法3", "overridden")
    assert [each["cite"] for each in notices] == ["凧振興法第1条", "新震災特例法第1条"]
    assert "全部で 3 件" in notices[-1]["message"]


def test_a_comparison_across_an_amendment_whose_text_is_not_held_does_not_find_no_change(ask):
    asked = {"law_name": "所法", "article": "4", "from": "2026-06-01"}
    assert ask.compare_law(**asked, to="2026-11-30")["changes"] == []
    refusal = ask.error("compare_law", **asked, to="2026-12-20")
    assert "2026-12-01" in str(refusal) and "「違いがない」という結果ではありません" in str(refusal)


def test_a_whole_law_is_not_said_to_be_unchanged_across_such_an_amendment_either(ask):
    asked = {"law_name": "所法", "from": "2026-06-01"}
    clean = ask.compare_law(**asked, to="2026-11-30")
    assert (clean["changes"], "note" in clean, "warnings" in clean["to"]) == ([], False, False)
    refusal = str(ask.error("compare_law", **asked, to="2026-12-20"))
    assert "令和8年法律第1号による改正（2026-12-01 施行）" in refusal
    longer = ask.compare_law(law_name="所法", to="2027-01-01", **{"from": "2025-01-01"})
    assert longer["changes"] and len(longer["to"]["warnings"]) == 2
    assert ask.compare_law(**asked, to="2026-12-20", suppl_index=1)["changes"] == []


@pytest.mark.parametrize(
    ("watch", "expected"),
    [
        ("所法4", [("2026-12-01", "amended")]),
        ("所法4①", []),
        ("所法5", [("2027-01-01", "upcoming")]),
        ("所得税法", [("2026-12-01", "amended"), ("2027-01-01", "upcoming")]),
    ],
)
def test_a_watch_lists_the_amendments_that_only_a_supplement_shows(ask, watch, expected):
    kinds = ["amended", "upcoming"]
    changes = ask.list_changes(watch=[watch], since="2026-06-01", until="2027-06-01", kinds=kinds)["changes"]
    assert [(each["date"], each["kind"]) for each in changes] == expected


def test_a_day_for_which_the_supplement_names_no_provision_is_a_doubt_and_no_refusal(egov, build, tools):
    opening = article(1, "施行期日", "この法律は、令和八年十月一日から施行する。")
    egov.add("凧法", article(1, "趣旨", "凧に課する。"), _act("八", opening), day="2026-04-01")
    build("laws")
    answer = tools.compare_law(law_name="凧法", **{"from": "2026-06-01"})
    assert "違いがないとは言えません" in answer["note"] and "2026-10-01" in answer["to"]["warnings"][0]
    listed = tools.list_changes(watch=["凧法"], since="2026-06-01", kinds=["amended"])
    assert (listed["total"], "2026-10-01" in [each.get("since") for each in listed["gaps"]]) == (0, True)
