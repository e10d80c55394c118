from research import provenance
from research.provenance import provenance_of, warnings
from server.mcp import meta
from server.mcp.errors import Json
from server.mcp.meta import amendment
from server.mcp.tool import Call
from store.editions import Edition

__all__ = ["amendment", "warnings"]


def freshness(call: Call) -> Json:
    return meta.freshness_fields(call, provenance.freshness(call.mirror))


def edition_meta(call: Call, edition: Edition, at: str | None) -> Json:
    return meta.edition_meta(call, provenance_of(call.mirror, edition), at)
