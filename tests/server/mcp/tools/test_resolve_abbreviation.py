import pytest

from tests.support.client import connect
from tests.support.specs import abbreviation, issues, steps


@pytest.fixture
def nta_tools(db):
    with connect(db, "nta") as tools:
        yield tools


@abbreviation(1)
def test_short_and_formal_names_give_one_entry_with_no_store(nta_tools, db):
    short, formal = (nta_tools.resolve_abbreviation(abbr=name) for name in ("消基通", "消費税法基本通達"))
    assert (short["abbr"], formal["abbr"]) == ("消基通", "消費税法基本通達")
    assert short["resolved"] == formal["resolved"]
    assert (
        short["resolved"].items()
        >= {
            "abbr": "消基通",
            "formal": "消費税法基本通達",
            "law_id": None,
            "domain": "tax",
            "category": "kihon-tsutatsu",
            "source_mcp_hint": "houki-nta",
        }.items()
    )
    assert "law_num" not in short["resolved"]
    assert not db.exists()


@abbreviation(2)
def test_a_circular_is_in_scope(nta_tools):
    answer = nta_tools.resolve_abbreviation(abbr="電帳法取通")
    assert (answer["resolved"]["category"], answer["in_scope"]) == ("kobetsu-tsutatsu", True)
    assert "hint" not in answer


@abbreviation(3)
def test_a_statute_is_the_other_servers(nta_tools):
    answer = nta_tools.resolve_abbreviation(abbr="消法")
    assert answer["resolved"]["law_id"] == "363AC0000000108"
    assert answer["in_scope"] is False
    assert answer["hint"] == "このエントリは houki-egov の管轄です。houki-egov-mcp で取得してください。"
    assert answer["next_actions"] == [
        {
            "action": "delegate_to_mcp",
            "reason": "houki-egov の管轄リソースです。該当 MCP に切り替えてください",
            "example": {"mcp": "houki-egov"},
        }
    ]


@pytest.mark.parametrize(
    ("profile", "statute", "circular"), [("all", True, True), ("egov", True, False), ("nta", False, True)]
)
def test_scope_follows_the_profile(db, profile, statute, circular):
    with connect(db, profile) as tools:
        scopes = [tools.resolve_abbreviation(abbr=name)["in_scope"] for name in ("消法", "評基通")]
    assert scopes == [statute, circular]


@abbreviation(4)
def test_an_unknown_name_is_no_error(nta_tools):
    assert nta_tools.resolve_abbreviation(abbr="存在しない通達") == {
        "abbr": "存在しない通達",
        "resolved": None,
        "note": "辞書に該当なし。フル法令名でお試しください",
    }


@abbreviation(5)
@pytest.mark.parametrize(
    ("arguments", "path"), [({"abbr": 123}, "abbr"), ({}, "abbr"), ({"abbr": "消法", "x": 1}, "x")]
)
def test_arguments_outside_the_schema_are_refused(nta_tools, arguments, path):
    error = nta_tools.error("resolve_abbreviation", **arguments)
    assert (error["tool"], issues(error)[0][0]) == ("resolve_abbreviation", path)
    assert "inputSchema" in error["hint"]
    assert steps(error) == [("list_tools", None)]


@abbreviation(6)
@pytest.mark.parametrize(
    ("alias", "abbr", "in_scope"), [("電帳法取扱通達", "電帳法取通", True), ("消費税", "消法", False)]
)
def test_an_alias_gives_its_entry(nta_tools, alias, abbr, in_scope):
    answer = nta_tools.resolve_abbreviation(abbr=alias)
    assert (answer["abbr"], answer["resolved"]["abbr"], answer["in_scope"]) == (alias, abbr, in_scope)


@abbreviation(7)
def test_an_empty_name_is_refused(nta_tools):
    assert issues(nta_tools.error("resolve_abbreviation", abbr="")) == [("abbr", "空文字は指定できません")]
    for blank in ("　", " \n"):
        error = nta_tools.error("resolve_abbreviation", abbr=blank)
        assert (error["error"], issues(error)) == ("abbr が空です", [("abbr", "空白だけは指定できません")])
        assert error["hint"]


@abbreviation(8)
@pytest.mark.parametrize(
    ("typed", "formal"), [("ＰＬ法", "製造物責任法"), ("消基通　", "消費税法基本通達"), ("pl法", None)]
)
def test_width_is_folded_and_case_is_not(nta_tools, typed, formal):
    answer = nta_tools.resolve_abbreviation(abbr=typed)
    assert (answer["abbr"], answer["resolved"] and answer["resolved"]["formal"]) == (typed, formal)
