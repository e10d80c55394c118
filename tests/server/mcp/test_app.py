import json
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from mcp import StdioServerParameters

from server.mcp.dispatch import Dispatcher
from tests.support.client import HOUKI, connect, connect_to


@pytest.mark.parametrize(("profile", "count"), [("all", 37), ("research", 10), ("egov", 14), ("nta", 14)])
def test_each_profile_lists_its_read_only_tools(db, profile, count):
    with connect(db, profile) as tools:
        listed = tools.listed()
    assert len(listed) == count
    assert all(tool.annotations.read_only_hint and tool.description for tool in listed)
    dumped = [tool.model_dump(by_alias=True, exclude_none=True) for tool in listed]
    assert len(json.dumps(dumped, ensure_ascii=False).encode()) < 30_000


def test_a_tool_of_another_profile_is_unknown(db):
    with connect(db, "nta") as tools:
        assert tools.error("get_law", law_name="民法")["code"] == "UNKNOWN_TOOL"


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

    def held_back(self, name, arguments):
        if name == "mirror_status":
            entered.set()
            assert released.wait(30)
        return call(self, name, arguments)

    monkeypatch.setattr(Dispatcher, "call", held_back)
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(tools.mirror_status)
        assert entered.wait(30)
        assert tools.resolve_abbreviation(abbr="消法")["resolved"]["formal"] == "消費税法"
        assert not slow.done()
        released.set()
        assert slow.result()["state"] == "missing"
