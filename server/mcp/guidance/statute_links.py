"""Pointing from guidance to the statute that it explains."""

from render.answers import Json, action
from server.mcp.tool import Call, Profile


def statute_action(call: Call, example: Json) -> Json:
    """`example` holds get_law's arguments."""
    reason = "根拠の法令の条文を確認できます"
    if call.profile is Profile.ALL:
        return action("get_law", reason, example)
    return action("delegate_to_mcp", reason, {"mcp": "houki-egov", "tool": "get_law"} | example)
