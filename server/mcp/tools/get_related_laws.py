from legal.abbreviations import find_entry
from legal.family import act_title, relatives
from server.mcp.arguments import Arguments
from server.mcp.errors import Json, present
from server.mcp.statutes.fields import LawName
from server.mcp.statutes.provenance import freshness
from server.mcp.statutes.resolution import describe, resolve_law, toc_action, without_catalogue
from server.mcp.tool import Call, tool
from store.clock import timestamp, today
from store.law_lookup import laws_titled
from store.sources import CATALOGUE, is_complete

_LIMITS = "題名の規則（施行令・施行規則）だけで探しています。関連する法令のすべてではありません。"


class GetRelatedLaws(Arguments):
    law_name: LawName


@tool("法律の施行令・施行規則、または施行令・施行規則の親の法律を題名から探す。")
def get_related_laws(call: Call, args: GetRelatedLaws) -> Json:
    law = resolve_law(call, args.law_name)
    has_family = "Act" in law.law_type.split(",") or act_title(law.title) != law.title
    related, not_found = [], []
    for relation, title in relatives(law.title).items() if has_family else ():
        found = laws_titled(call.store, title, today())
        if not found and not is_complete(call.store, CATALOGUE):
            raise without_catalogue(call, title)
        if not found:
            not_found.append({"relation": relation, "title": title})
        for other in found:
            entry = find_entry(other.title)
            repealed_on = other.repealed_on and other.repealed_on.isoformat()
            extras = present({"abbr": entry and entry.abbr, "repealed_on": repealed_on})
            related.append({"relation": relation} | describe(other) | extras)
    return {
        "law": {"law_id": law.law_id, "title": law.title, "law_num": law.law_num},
        "related": related,
        "not_found": not_found,
        "method": "law_name_rule",
        "note": ("" if has_family else "法律でも施行令・施行規則でもないため、候補の題名を作れません。")
        + _LIMITS,
        "next_actions": [toc_action(other["title"]) for other in related],
        "meta": {"retrieved_at": timestamp(), "at": None},
        "freshness": freshness(call),
    }
