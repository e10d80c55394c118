import tomllib
from functools import cache
from importlib.resources import files
from typing import Annotated

from pydantic import Field

from legal.sources import EGOV_HOST
from render.answers import Json, action
from server.mcp.arguments import Arguments, Text
from server.mcp.tool import Call, tool

_SEE_ALSO = f"{EGOV_HOST.origin}/"
_CONSTITUTION = "321CONSTITUTION"


class ExplainLawType(Arguments):
    name: Annotated[Text, Field(description="例: 政令、通達、Act")]


@tool("法律・政令・省令・通達などの種別について、制定主体・上下関係・拘束力を説明する。")
def explain_law_type(call: Call, args: ExplainLawType) -> Json:
    for info in _kinds():
        if args.name.strip() in (info["name"], info.get("law_type_code"), *info.get("aliases", ())):
            related = ["search_law", "get_law", "get_toc"]
            return {
                "name": args.name,
                "found": True,
                "info": info,
                "related_tools": related,
                "see_also": _SEE_ALSO,
            }
    names = [info["name"] for info in _kinds()]
    return {
        "name": args.name,
        "found": False,
        "hint": f"説明できる種別: {'、'.join(names)}",
        "next_actions": [action("list_known_law_types", "説明できる種別の一覧です", {"names": names})],
        "see_also": _SEE_ALSO,
    }


@cache
def _kinds() -> list[Json]:
    table = tomllib.loads(files("legal").joinpath("data", "law_types.toml").read_text(encoding="utf-8"))
    kinds = []
    for name, row in table.items():
        source = {"label": row.pop("basis"), "url": f"{_SEE_ALSO}law/{row.pop('basis_id', _CONSTITUTION)}"}
        binds = row.setdefault("level", "national") != "agency-internal"
        kinds.append({"name": name, **row, "binds_citizens": binds, "sources": [source]})
    return kinds
