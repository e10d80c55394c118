"""The demo's tour: tool calls through an MCP client to a server in another process, then a visit to each page."""

import json
import re
import socket
import sys
import threading
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from mcp import Client, StdioServerParameters
from mcp.types import TextContent

from cli.demo.site import EXAMPLES
from cli.terminal import say
from server.http import build_app, http_server
from server.mcp.dispatch import Dispatcher
from store.location import Location

_RATE = "架空凧税法3①"
_HOST = "127.0.0.1"
_REQUESTS = (
    ("/", None),
    ("/search?q=連凧", None),
    ("/read?cite=架空凧税法3", None),
    ("/compare?cite=架空凧税法3", None),
    ("/changes?watch=架空凧税法", None),
    ("/check", "sample=1"),
    ("/status", None),
)
_STATIC = re.compile(r'"(/static/[^"]+)"')
_TITLE = re.compile("<title>(.*?)</title>")


class _Step(NamedTuple):
    question: str
    tool: str
    arguments: dict[str, Any]
    key: str  # of the result; the rest is left out, to keep the tour short
    fields: tuple[str, ...] = ()  # of each entry under that key


_STEPS = (
    _Step("Which article sets the rate?", "search", {"query": "凧 税率"}, "provisions", ("cite", "caption")),
    _Step(
        "What does it say, with its brackets lifted out?", "read", {"cite": _RATE, "view": "skeleton"}, "text"
    ),
    _Step("What must I know before relying on it?", "read", {"cite": _RATE}, "notices", ("kind", "message")),
    _Step(
        "How does it read under the special measure?",
        "read",
        {"cite": _RATE, "as_applied_by": "架空凧揚げ振興法1"},
        "text",
    ),
    _Step("What is a 連凧?", "define", {"term": "連凧", "within": _RATE}, "definitions", ("cite", "text")),
    _Step(
        "How has the rate changed?",
        "provision_history",
        {"cite": "架空凧税法3"},
        "versions",
        ("since", "diff"),
    ),
    _Step(
        "Which order fills it in?",
        "trace_article",
        {"cite": "架空凧税法3"},
        "delegated_to",
        ("cite", "caption"),
    ),
    _Step(
        "What changed this month?",
        "list_changes",
        {"watch": ["架空凧税法"]},
        "changes",
        ("date", "kind", "cite"),
    ),
    _Step(
        "Is a memo right?", "check_text", {"text": EXAMPLES.memo}, "citations", ("raw", "status", "findings")
    ),
    _Step("Which amendment mentions lights?", "search", {"query": "電飾"}, "guidance", ("cite", "snippet")),
    _Step(
        "What did it change?",
        "nta_read_pdf",
        {"docType": "kaisei", "docId": "tako-240401"},
        "changes",
        ("clause", "after", "before"),
    ),
)


async def take_tour(store: Path) -> bool:
    """False if any call failed."""
    # -P: a folder named `cli` or `server` in the user's working directory must not be imported.
    server = StdioServerParameters(
        command=sys.executable, args=["-P", "-m", "cli", "serve", "--db-path", str(store)]
    )
    async with Client(server) as client:
        for step in _STEPS:
            say("", f"# {step.question}", f"> {step.tool} {json.dumps(step.arguments, ensure_ascii=False)}")
            result = await client.call_tool(step.tool, step.arguments)
            text = "".join(part.text for part in result.content if isinstance(part, TextContent))
            say(*(text.split("\n") if result.is_error else _lines(step, json.loads(text)[step.key])))
            if result.is_error:
                return False
    return True


def _lines(step: _Step, shown: Any) -> list[str]:
    if isinstance(shown, str):
        return shown.split("\n")
    return [
        json.dumps({name: entry[name] for name in step.fields if name in entry}, ensure_ascii=False)
        for entry in shown
    ]


def visit_pages(location: Location) -> bool:
    """False if any page, or any file that one needs, was not served."""
    server = http_server(build_app(Dispatcher(location), _HOST, token="", examples=EXAMPLES))
    with socket.create_server((_HOST, 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            say("", "# The same store, for people")
            with closing(HTTPConnection(_HOST, listener.getsockname()[1], timeout=120)) as connection:
                return all(_visit(connection, path, form) for path, form in _REQUESTS)
        finally:
            server.should_exit = True
            thread.join()


def _visit(connection: HTTPConnection, path: str, form: str | None) -> bool:
    status, page = _fetch(connection, quote(path, safe="/?="), form)
    title = _TITLE.search(page)
    say(f"> {path}  {title[1] if title and status == 200 else status}")
    return status == 200 and all(_fetch(connection, each, None)[0] == 200 for each in _STATIC.findall(page))


def _fetch(connection: HTTPConnection, path: str, form: str | None) -> tuple[int, str]:
    connection.request("POST" if form else "GET", path, form)
    response = connection.getresponse()
    return response.status, response.read().decode()
