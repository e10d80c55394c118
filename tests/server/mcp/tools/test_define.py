import pytest

from tests.support.client import connect
from tests.support.law_xml import article
from tests.support.tracing_examples import tracing_store


@pytest.fixture(scope="module")
def tracing(tmp_path_factory):
    with connect(tracing_store(tmp_path_factory.getbasetemp())) as tools:
        yield tools


def found(answer):
    return [(each["cite"], each.get("role")) for each in answer["definitions"]]


ACT_ENTRY, ORDER = "法人税法第2条第1項第1号", "法人税法施行令第2条第1項"


@pytest.mark.parametrize(
    ("term", "within", "expected"),
    [
        (
            "凧師",
            "法法3",
            [(ACT_ENTRY, "governs"), (ORDER, "delegated"), ("法人税法第5条第1項", "elsewhere")],
        ),
        ("凧師", "法法5②", [("法人税法第5条第1項", "governs"), (ACT_ENTRY, "governs"), (ORDER, "delegated")]),
        (
            "凧師",
            "法令3",
            [(ACT_ENTRY, "governs"), (ORDER, "delegated"), ("法人税法第5条第1項", "elsewhere")],
        ),
        ("親方", "法令3", [("法人税法施行令第1条第1項", "governs"), ("法人税法第2条第1項第2号", "referred")]),
        (
            "糸目",
            "法人税法",
            [("法人税法第2条第1項第4号", "governs"), ("法人税法施行令第2条第2項", "delegated")],
        ),
        ("小凧師", "措法4", [("租税特別措置法第3条第2項第1号", "governs")]),
        ("小凧師", "措法5", [("租税特別措置法第3条第2項第1号", "elsewhere")]),
    ],
)
def test_the_definition_that_governs_comes_first(tracing, term, within, expected):
    assert found(tracing.define(term=term, within=within)) == expected


def test_an_entry_has_its_parts_its_scope_and_the_items_below_it(tracing):
    assert tracing.define(term="「寄付金」")["definitions"] == [
        {
            "cite": "法人税法第2条第1項第3号",
            "law_name": "法人税法",
            "article": "2",
            "paragraph": 1,
            "item": "3",
            "caption": "（定義）",
            "text": "寄附金　次に掲げるものをいう。\nイ　贈つた竹",
            "scope": "この法律",
        }
    ]


def test_it_says_when_nothing_governs_and_when_nothing_is_found(tracing):
    assert "及ぶ定義は見つかりません" in tracing.define(term="小凧師", within="措法5")["notes"][0]
    for term in ("竹とんぼ", 'a" OR "b', "凧(", "の", "x y"):
        answer = tracing.define(term=term)
        assert (answer["definitions"], "見つかりません" in answer["notes"][0]) == ([], True)


@pytest.mark.parametrize(
    ("arguments", "path"),
    [
        ({"term": "「」"}, "term"),
        ({"term": "凧" * 101}, "term"),
        ({"term": "凧師", "within": "22-2条"}, "within"),
        ({"term": "凧師", "cursor": "99"}, "cursor"),
    ],
)
def test_bad_arguments_are_named(tracing, arguments, path):
    assert tracing.error("define", **arguments)["detail"]["issues"][0]["path"] == path


def test_every_law_is_paged_through_with_acts_first(egov, build, tools):
    egov.add("糸法施行規則", article(1, "定義", "この省令において「糸」とは、細いものをいう。"))
    titles = [f"{kind}法" for kind in "赤青黄緑紫白黒金銀銅灰茶紺"]
    for title in titles:
        egov.add(title, article(1, "定義", "この法律において「糸」とは、長いものをいう。"))
    build("laws")
    first = tools.define(term="糸")
    names = [
        each["law_name"]
        for each in first["definitions"] + tools.define(term="糸", cursor=first["next_cursor"])["definitions"]
    ]
    assert (sorted(names[:-1]), names[-1]) == (sorted(titles), "糸法施行規則")


def test_an_order_that_arrives_later_is_seen_without_a_restart(egov, build, tools):
    egov.add("糸法", article(1, "定義", "この法律において「糸」とは、政令で定めるものをいう。"))
    build("laws")
    assert "糸法施行令" in tools.define(term="糸")["definitions"][0]["note"]
    egov.add("糸法施行令", article(1, "糸", "法第一条に規定する政令で定めるものは、麻とする。"))
    build("laws", "--refresh")
    assert found(tools.define(term="糸")) == [("糸法第1条第1項", None), ("糸法施行令第1条", "delegated")]


def test_every_form_of_definition_is_found_across_laws(egov, build, tools):
    texts = {
        "骨組": ("骨組", "竹を組んだものは、骨組とする。"),
        "尾": ("届出", "凧の下に垂らす紙（以下「尾」という。）は、届け出る。"),
        "糸巻": ("届出", "糸巻（糸を巻く枠をいう。以下同じ。）は、届け出る。"),
        "空に揚げる玩具": ("届出", "何人も、空に揚げる玩具（凧をいう。以下同じ。）を持てる。"),
        "うなり": ("届出", "この法律でうなりとは、音を出す弓をいう。"),
    }
    egov.add("凧法", *(article(number, *each) for number, each in enumerate(texts.values(), start=1)))
    build("laws")
    for number, term in enumerate(texts, start=1):
        assert [each["article"] for each in tools.define(term=term)["definitions"]] == [str(number)], term
    assert tools.define(term="海に浮かべる玩具")["definitions"] == []


def test_a_delegation_that_lists_things_has_a_paragraph_for_each(egov, build, tools):
    meaning = "この法律において「一門」とは、凧師と政令で定める特殊の関係のある個人及び法人が営む工房をいう。"
    egov.add("法人税法", article(2, "定義", meaning))
    subjects = ("特殊の関係のある個人", "特殊の関係のある法人", "特殊の関係のある組合")
    answers = (f"法第二条に規定する政令で定める{each}は、弟子とする。" for each in subjects)
    egov.add("法人税法施行令", article(4, "一門の範囲", *answers))
    build("laws")
    assert found(tools.define(term="一門"))[1:] == [
        ("法人税法施行令第4条第1項", "delegated"),
        ("法人税法施行令第4条第2項", "delegated"),
    ]
