import json
import os
import re
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from mcp import MCPError, StdioServerParameters

from server.mcp.dispatch import Dispatcher
from server.mcp.registry import tools_of
from server.mcp.tool import Profile
from tests.support.client import HOUKI, connect, connect_to


@pytest.mark.parametrize(("profile", "count"), [("all", 37), ("research", 10), ("egov", 14), ("nta", 14)])
def test_each_profile_lists_its_read_only_tools(db, profile, count):
    with connect(db, profile) as tools:
        listed = tools.listed()
    assert len(listed) == count
    assert all(tool.annotations.read_only_hint and tool.description for tool in listed)
    dumped = [tool.model_dump(by_alias=True, exclude_none=True) for tool in listed]
    assert len(json.dumps(dumped, ensure_ascii=False, separators=(",", ":")).encode()) < 30_000


def test_a_tool_of_another_profile_is_unknown(db):
    with connect(db, "nta") as tools:
        assert tools.error("get_law", law_name="民法")["code"] == "UNKNOWN_TOOL"


def test_prompts_and_instructions_name_only_tools_of_the_research_profile(db):
    with connect(db, "research") as tools:
        texts = [tools.client.instructions]
        for prompt in tools.prompts():
            steps, given = tools.prompt(prompt.name, **{prompt.arguments[0].name: "凧の税"})
            assert given == "凧の税"
            texts.append(steps)
        with pytest.raises(MCPError, match="text"):
            tools.prompt("review_memo")
    assert len(texts) == 4
    named = set(re.findall("[a-z_]+", " ".join(texts))) & set(tools_of(Profile.ALL))
    assert named == set(tools_of(Profile.RESEARCH))


def test_a_bare_houki_serves_over_stdio(filled):
    with connect_to(StdioServerParameters(command=HOUKI[0], args=HOUKI[1:], env=dict(os.environ))) as tools:
        assert "check_text" in tools.client.instructions
        assert "役員給与" in tools.get_law(law_name="法法", article="34")["markdown"]


def test_the_server_starts_without_the_heavy_libraries():
    program = (
        "import sys, cli.commands.serve, server.mcp.registry as r; r.tools_of(r.Profile.ALL);"
        "print(sorted({'alembic', 'numpy', 'pdfminer', 'scrapy', 'sqlalchemy'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"


def test_a_slow_call_holds_up_no_other(tools, monkeypatch):
    entered, released, call = threading.Event(), threading.Event(), Dispatcher.call

    def held_back(self, name, *arguments):
        if name == "mirror_status":
            entered.set()
            assert released.wait(30)
        return call(self, name, *arguments)

    monkeypatch.setattr(Dispatcher, "call", held_back)
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(tools.mirror_status)
        assert entered.wait(30)
        assert tools.resolve_abbreviation(abbr="消法")["resolved"]["formal"] == "消費税法"
        assert not slow.done()
        released.set()
        assert slow.result()["state"] == "missing"
