from typing import Annotated

from pydantic import Field

from legal.abbreviations import EGOV, NTA, find_entry
from render.answers import Json, search_law_action
from research.statutes.catalogue import abbreviated_by_egov
from server.mcp.arguments import Arguments, Text
from server.mcp.dictionary import dictionary_entry
from server.mcp.meta import describe_law
from server.mcp.refusals import delegate_action
from server.mcp.tool import Call, Profile, tool

_OWNERS = {Profile.ALL: (EGOV, NTA), Profile.EGOV: (EGOV,), Profile.NTA: (NTA,)}


class ResolveAbbreviation(Arguments):
    abbr: Annotated[Text, Field(description="略称・正式名称・別名（例: 消法、法基通）")]


@tool("法令や通達の略称・通称を正式名称に直す。完全一致だけを返す。")
def resolve_abbreviation(call: Call, args: ResolveAbbreviation) -> Json:
    if not (entry := find_entry(args.abbr)):
        return _miss(call, args.abbr)
    answer: Json = {"abbr": args.abbr, "resolved": dictionary_entry(entry)}
    if entry.owner in _OWNERS[call.profile]:
        return answer | {"in_scope": True}
    return answer | {
        "in_scope": False,
        "hint": f"このエントリは {entry.owner} の管轄です。{entry.owner}-mcp で取得してください。",
        "next_actions": [delegate_action(entry.owner)],
    }


def _miss(call: Call, name: str) -> Json:
    answer: Json = {"abbr": name, "resolved": None, "note": "辞書に該当なし。フル法令名でお試しください"}
    if call.profile is Profile.NTA:
        return answer
    if laws := abbreviated_by_egov(call.mirror, name):
        answer["egov_abbreviation_of"] = [describe_law(law) for law in laws]
    return answer | {"next_actions": [search_law_action(name)]}
