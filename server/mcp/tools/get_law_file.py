from typing import Literal

from render.answers import Json, action
from research.laws import resolve_law
from research.provenance import freshness
from research.statutes.attachments import API
from server.mcp.arguments import Arguments
from server.mcp.meta import law_meta
from server.mcp.statutes.attachments import ADDRESS_ONLY, CONTENT_TYPES, never_saves
from server.mcp.statutes.fields import At, LawName, Save, day_of
from server.mcp.tool import Call, tool


class GetLawFile(Arguments):
    law_name: LawName
    file_type: Literal["xml", "json", "html", "rtf", "docx"]
    at: At = None
    save: Save = False


@tool("法令全体のファイルの、e-Gov での URL を返す。")
def get_law_file(call: Call, args: GetLawFile) -> Json:
    if args.save:
        raise never_saves(call)
    law = resolve_law(call.mirror, args.law_name, day_of(args.at))
    answer: Json = {
        "meta": law_meta(call, law, freshness(call.mirror), args.at),
        "file_type": args.file_type,
        "content_type": CONTENT_TYPES[args.file_type],
        "url": f"{API}/law_file/{args.file_type}/{law.law_id}" + (f"?asof={args.at}" if args.at else ""),
        "note": ADDRESS_ONLY,
    }
    if args.file_type in ("xml", "json"):
        example = {"law_name": args.law_name, "article": "1", "at": args.at}
        answer["next_actions"] = [action("get_law", "条ごとに読むならこちらです", example)]
    return answer
