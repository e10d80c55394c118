"""A store that cannot be asked never says that something does not exist."""

import os

import pytest

from server.mcp.dispatch import Dispatcher
from server.mcp.registry import tools_of
from server.mcp.tool import Profile
from store.location import Location
from tests.support.client import houki
from tests.support.stores import sql

WITHOUT_A_STORE = {"resolve_abbreviation", "explain_law_type", "mirror_status"}
VALUES = {
    "cite": "法法22",
    "query": "凧",
    "term": "凧",
    "keyword": "控除",
    "law_name": "法人税法",
    "article": "22",
    "from": "2021-01-01",
    "file_type": "xml",
    "citations": [{"law_name": "法人税法", "article": "22"}],
    "text": "法法22",
    "name": "法基通",
    "topic": "shohi",
    "category": "01",
    "id": "01",
    "no": "5001",
    "docType": "kaisei",
    "docId": "230401",
}
MORE = {
    "trace_article": {"law_name": "法人税法", "article": "22"},
    "get_law_range": {"chapter": 1},
    "nta_get_tsutatsu": {"clause": "9-2-1"},
    "nta_get_jimu_unei": {"docId": "hojin/010601"},
    "nta_get_bunshokaitou": {"docId": "tokyo/shotoku/250311"},
}


def make_foreign(path):
    path.unlink()
    sql(path, "CREATE TABLE theirs (x)")


def make_unloaded(path):
    path.write_bytes(b"")
    assert houki("migrate").status == 0


SPOILERS = {
    "missing": lambda path: path.unlink(),
    "empty": lambda path: path.write_bytes(b""),
    "old": lambda path: sql(path, "UPDATE alembic_version SET version_num = '0001'"),
    "newer": lambda path: sql(path, "UPDATE alembic_version SET version_num = '9999'"),
    "foreign": make_foreign,
    "unopenable": lambda path: path.write_bytes(b"not a database" * 100),
    "not_loaded": make_unloaded,
}


def every_call(tools):
    for tool in tools.listed():
        if tool.name not in WITHOUT_A_STORE:
            required = {name: VALUES[name] for name in tool.input_schema.get("required", ())}
            yield tool.name, required | MORE.get(tool.name, {})


@pytest.mark.parametrize("state", SPOILERS)
def test_every_tool_and_the_status_name_the_state(filled, tools, state):
    SPOILERS[state](filled)
    errors = {tool: tools.error(tool, **arguments) for tool, arguments in every_call(tools)}
    assert len(errors) == len(tools_of(Profile.ALL)) - len(WITHOUT_A_STORE)
    for tool, error in errors.items():
        assert (error["code"], error["detail"]["state"]) == ("DOC_NOT_FOUND", state), tool
        assert filled.name in error["hint"]
    assert tools.mirror_status()["state"] == houki("status", "--json").json["state"] == state
    assert f"state: {state}" in houki("--status").out
    assert filled.exists() == (state != "missing")


@pytest.mark.parametrize("state", ["newer", "foreign", "unopenable"])
@pytest.mark.parametrize("command", ["migrate", "crawl"])
def test_a_file_that_is_not_ours_to_write_is_untouched(filled, state, command):
    SPOILERS[state](filled)
    before = filled.read_bytes()
    ran = houki(command)
    assert (ran.status, str(filled) in ran.err, filled.read_bytes() == before) == (1, True, True)


@pytest.mark.parametrize("kept", [0.1, 0.5])
def test_a_store_damaged_under_a_running_server(filled, tools, kept):
    assert tools.get_law(law_name="法人税法", article="22")["meta"]["title"] == "法人税法"
    size = filled.stat().st_size
    with filled.open("r+b") as file:
        file.seek(int(size * kept))
        file.write(b"\xa5" * (size - file.tell()))
    failed = [
        result
        for tool, arguments in every_call(tools)
        if (result := tools.result(tool, **arguments)).is_error
    ]
    assert failed
    assert [each.content[0].text for each in failed if "INTERNAL_ERROR" in each.content[0].text] == []
    assert tools.error("search_fulltext", keyword="控除")["detail"]["state"] == "unopenable"


def test_a_store_cut_short(filled, tools):
    os.truncate(filled, filled.stat().st_size // 2)
    assert tools.error("get_law", law_name="法人税法")["detail"]["state"] == "unopenable"


def test_a_query_past_its_time_is_interrupted(example_store, monkeypatch):
    monkeypatch.setattr("store.reader._STEPS_BETWEEN_CLOCK_CHECKS", 1)
    result = Dispatcher(Location(example_store), query_seconds=0).call("search_fulltext", {"keyword": "凧"})
    assert (result.is_error, '"QUERY_TIMEOUT"' in result.text) == (True, True)


def test_old_data_still_answers_and_warns(filled, tools, monkeypatch):
    assert houki("status", "--check").status == 0
    monkeypatch.setenv("HOUKI_TODAY", "2027-01-24")
    freshness = tools.get_law(law_name="法人税法", article="22")["meta"]["freshness"]
    assert (freshness["staleness"], "30" in freshness["warning"]) == ("outdated", True)
    ran = houki("status", "--check")
    assert (ran.status, "laws is outdated (30 days)" in ran.err) == (1, True)
