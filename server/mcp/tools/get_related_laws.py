from legal.abbreviations import find_entry
from render.answers import Json, freshness_fields, present, toc_action
from research.mirror import timestamp
from research.provenance import freshness
from research.statutes.catalogue import family_of
from server.mcp.arguments import Arguments
from server.mcp.meta import describe_law, repeal_fields
from server.mcp.statutes.fields import LawName
from server.mcp.tool import Call, tool

_LIMITS = "題名の規則（施行令・施行規則）だけで探しています。関連する法令のすべてではありません。"


class GetRelatedLaws(Arguments):
    law_name: LawName


@tool("法律の施行令・施行規則、または施行令・施行規則の親の法律を題名から探す。")
def get_related_laws(call: Call, args: GetRelatedLaws) -> Json:
    family = family_of(call.mirror, args.law_name)
    law, related = family.law, []
    for relative in family.relatives:
        for other in relative.laws:
            entry = find_entry(other.title)
            extras = present({"abbr": entry and entry.abbr}) | repeal_fields(other)
            related.append({"relation": relative.relation} | describe_law(other) | extras)
    doubt = "" if family.relatives else "法律でも施行令・施行規則でもないため、候補の題名を作れません。"
    return {
        "law": {"law_id": law.law_id, "title": law.title, "law_num": law.law_num} | repeal_fields(law),
        "related": related,
        "not_found": [
            {"relation": each.relation, "title": each.title} for each in family.relatives if not each.laws
        ],
        "method": "law_name_rule",
        "note": doubt + _LIMITS,
        "next_actions": [toc_action(other["title"]) for other in related],
        "meta": {"retrieved_at": timestamp(), "at": None},
        "freshness": freshness_fields(call.location, freshness(call.mirror)),
    }
