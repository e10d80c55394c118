"""One tool call, from raw arguments to the text of its result. Every failure is a result too."""

import json
import logging
from dataclasses import dataclass
from functools import cached_property
from threading import Event

from render.answers import Json, Structured, as_text
from research.errors import Refusal
from research.mirror import Cancelled, Location, Mirror, QueryTimeout, StoreUnavailable
from server.mcp.arguments import validate
from server.mcp.errors import LIST_TOOLS, ToolError
from server.mcp.refusals import store_unavailable, tool_error
from server.mcp.registry import tools_of
from server.mcp.tool import Call, Profile, Tool

logger = logging.getLogger(__name__)
DEFAULT_QUERY_SECONDS = 20


@dataclass(frozen=True)
class ToolResult:
    text: str
    is_error: bool = False
    structured: Json | None = None


@dataclass(frozen=True)
class Dispatcher:
    location: Location
    profile: Profile = Profile.ALL
    query_seconds: float = DEFAULT_QUERY_SECONDS

    @cached_property
    def mirror(self) -> Mirror:
        return Mirror(self.location)

    def call(self, name: str, arguments: Json, cancelled: Event | None = None) -> ToolResult:
        try:
            answer = self._answer(self._tool(name), arguments, cancelled)
        except Cancelled:
            return ToolResult("呼び出しは取り消されました", is_error=True)
        except ToolError as error:
            return ToolResult(as_text(self._within_profile(error.body)), is_error=True)
        except Exception as error:
            logger.exception("%s failed", name)
            internal = ToolError(
                "INTERNAL_ERROR",
                f"内部エラーが発生しました: {error}",
                hint="houki-mirror の不具合です。ツール名と引数を添えて報告してください",
                retryable=False,
                detail={"cause": str(error)},
            )
            return ToolResult(as_text(internal.body), is_error=True)
        if isinstance(answer, Structured):
            text = answer.as_json()
            return ToolResult(text, structured=json.loads(text))
        return ToolResult(answer if isinstance(answer, str) else as_text(answer))

    def _tool(self, name: str) -> Tool:
        tools = tools_of(self.profile)
        if name not in tools:
            raise ToolError(
                "UNKNOWN_TOOL",
                f"ツールがありません: {name[:100]}",
                hint=f"使えるツール: {', '.join(tools)}",
                next_actions=[LIST_TOOLS],
                retryable=False,
            )
        return tools[name]

    def _answer(self, tool: Tool, arguments: Json, cancelled: Event | None) -> Structured | Json | str:
        args = validate(tool.name, tool.model, arguments)
        try:
            with self.mirror.open(self.query_seconds, cancelled) as mirror:
                call = Call(tool.name, arguments, self.profile, mirror, tool.need)
                return tool.run(call, args)
        except Refusal as refusal:
            raise tool_error(call, refusal) from None
        except StoreUnavailable as unavailable:
            raise store_unavailable(call, call.need, unavailable) from None
        except QueryTimeout:
            raise ToolError(
                "QUERY_TIMEOUT",
                f"問い合わせが {self.query_seconds:g} 秒を超えたため中断しました（「該当なし」という結果ではありません）",
                tool=tool.name,
                hint="条件を絞るか、時間をおいてやり直してください",
                retryable=True,
            ) from None

    def _within_profile(self, body: Json) -> Json:
        """The research profile shares errors with tools that it does not list, and must not point at them."""
        if self.profile is not Profile.RESEARCH or "next_actions" not in body:
            return body
        unlisted = tools_of(Profile.ALL).keys() - tools_of(self.profile).keys()
        return body | {
            "next_actions": [each for each in body["next_actions"] if each["action"] not in unlisted]
        }
