"""One tool call, from raw arguments to the text of its result. Every failure is a result too."""

import json
import logging
from contextlib import ExitStack
from dataclasses import dataclass

from server.mcp.arguments import validate
from server.mcp.errors import LIST_TOOLS, Json, ToolError
from server.mcp.registry import tools_of
from server.mcp.tool import Call, Profile
from server.mcp.unavailable import store_unavailable
from store.location import Location
from store.reader import QueryTimeout, StoreUnavailable

logger = logging.getLogger(__name__)
DEFAULT_QUERY_SECONDS = 20


@dataclass(frozen=True)
class Result:
    text: str
    is_error: bool = False


@dataclass(frozen=True)
class Dispatcher:
    location: Location
    profile: Profile = Profile.ALL
    query_seconds: float = DEFAULT_QUERY_SECONDS

    def call(self, name: str, arguments: Json) -> Result:
        try:
            answer = self._answer(name, arguments)
        except ToolError as error:
            return Result(_as_text(error.body), is_error=True)
        except Exception as error:
            logger.exception("%s failed", name)
            internal = ToolError(
                "INTERNAL_ERROR",
                f"内部エラーが発生しました: {error}",
                hint="houki-mirror の不具合です。ツール名と引数を添えて報告してください",
                retryable=False,
                detail={"cause": str(error)},
            )
            return Result(_as_text(internal.body), is_error=True)
        return Result(answer if isinstance(answer, str) else _as_text(answer))

    def _answer(self, name: str, arguments: Json) -> Json | str:
        tools = tools_of(self.profile)
        if not (tool := tools.get(name)):
            raise ToolError(
                "UNKNOWN_TOOL",
                f"ツールがありません: {name[:100]}",
                hint=f"使えるツール: {', '.join(tools)}",
                next_actions=[LIST_TOOLS],
                retryable=False,
            )
        args = validate(name, tool.model, arguments)
        call = Call(name, arguments, self.profile, self.location, self.query_seconds, ExitStack(), tool.need)
        try:
            with call.resources:
                return tool.run(call, args)
        except StoreUnavailable as unavailable:
            raise store_unavailable(call, call.need, unavailable) from None
        except QueryTimeout:
            raise ToolError(
                "QUERY_TIMEOUT",
                f"問い合わせが {self.query_seconds:g} 秒を超えたため中断しました（「該当なし」という結果ではありません）",
                tool=name,
                hint="条件を絞るか、時間をおいてやり直してください",
                retryable=True,
            ) from None


def _as_text(body: Json) -> str:
    return json.dumps(body, ensure_ascii=False, indent=2)
