"""Failures as tool results, in the envelope that both replaced servers use."""

from typing import Any

from render.answers import Json, action


class ToolError(Exception):
    def __init__(self, code: str, error: str, **fields: Any) -> None:
        """`fields` are `hint`, `next_actions`, `retryable`, `detail` and the like; empty ones are left out."""
        super().__init__(error)
        self.body: Json = {"error": error, "code": code} | {
            key: value for key, value in fields.items() if value not in (None, "", [])
        }


LIST_TOOLS = action("list_tools", "tools/list でツールと引数の一覧を確認できます")


def invalid_argument(
    tool: str, path: str, message: str, error: str | None = None, **fields: Any
) -> ToolError:
    """For a value that passed the schema and still cannot be used."""
    detail = {"issues": [{"path": path, "message": message}]}
    return ToolError("INVALID_ARGUMENT", error or f"{path}: {message}", tool=tool, detail=detail, **fields)
