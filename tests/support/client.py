"""The product as its users reach it: the command line, and a real MCP client."""

import io
import json
import os
import sys
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from unittest.mock import patch

from anyio.from_thread import start_blocking_portal
from mcp import Client

from cli.main import main
from server.mcp.app import build_server
from server.mcp.dispatch import Dispatcher
from server.mcp.tool import Profile
from store.location import Location

HOUKI = [sys.executable, "-m", "cli"]


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def houki(*argv):
    """Runs the command in this process."""
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        try:
            status = main([str(word) for word in argv])
        except SystemExit as exit:
            status = exit.code
    return Ran(status, out.getvalue(), err.getvalue())


def crawl_into(path, *argv, status=0, **variables):
    """Returns each run of the summary by its source."""
    with patch.dict(os.environ, variables):
        ran = houki("crawl", *argv, "--json", "--db-path", path)
    assert ran.status == status, ran.out + ran.err
    return {run["source"]: run for run in ran.json["runs"]}


class Tools:
    """`tools.get_law(law_name=…)` is the answer, which must be a success; `tools.error("get_law", …)` a failure."""

    def __init__(self, portal, client):
        self._portal = portal
        self.client = client

    def result(self, tool, /, **arguments):
        return self._portal.call(self.client.call_tool, tool, arguments)

    def listed(self):
        return self._portal.call(self.client.list_tools).tools

    def prompts(self):
        return self._portal.call(self.client.list_prompts).prompts

    def prompt(self, name, **arguments):
        return [
            each.content.text for each in self._portal.call(self.client.get_prompt, name, arguments).messages
        ]

    def error(self, tool, /, **arguments):
        result = self.result(tool, **arguments)
        assert result.is_error, result.content[0].text
        return json.loads(result.content[0].text)

    def __getattr__(self, tool):
        def call(**arguments):
            result = self.result(tool, **arguments)
            text = result.content[0].text
            assert not result.is_error, text
            return json.loads(text) if text.startswith("{") else text

        return call


@contextmanager
def connect_to(server):
    """`server` is anything that the SDK's client takes: a server, stdio parameters or a URL."""
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(Client(server)) as client:
        yield Tools(portal, client)


def connect(path, profile="all", setting="--db-path"):
    return connect_to(build_server(Dispatcher(Location(path, setting), Profile(profile))))
