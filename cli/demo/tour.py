"""The demo's tool calls, made through an MCP client to a server in another process."""

import json
import sys
from pathlib import Path
from typing import Any, NamedTuple

from mcp import Client, StdioServerParameters
from mcp.types import TextContent

from cli.terminal import say


class _Step(NamedTuple):
    question: str
    tool: str
    arguments: dict[str, Any]
    key: str  # of the result; the rest is left out, to keep the tour short
    fields: tuple[str, ...] = ()  # of each entry under that key


_LAW = {"law_name": "架空凧税法"}
_STEPS = (
    _Step(
        "Which article sets the rate?",
        "search_fulltext",
        {"keyword": "凧 税率"},
        "hits",
        ("law_title", "article_num", "snippet"),
    ),
    _Step("What did it say in 2021?", "get_law", _LAW | {"article": "3", "at": "2021-06-01"}, "markdown"),
    _Step(
        "What has changed since?",
        "compare_law",
        _LAW | {"from": "2021-06-01"},
        "changes",
        ("article", "diff"),
    ),
    _Step(
        "Which order fills it in?",
        "trace_article",
        _LAW | {"article": "3"},
        "delegated_to",
        ("law_name", "article", "caption"),
    ),
    _Step(
        "Are a memo's citations real?",
        "check_text",
        {"text": "架空凧税法3条2項及び同法施行令第２条による。同法第3条第9項も参照。"},
        "citations",
        ("raw", "status", "reason"),
    ),
    _Step(
        "Which amendment mentions lights?",
        "nta_search_kaisei_tsutatsu",
        {"keyword": "電飾"},
        "results",
        ("docId", "title", "snippet"),
    ),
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
