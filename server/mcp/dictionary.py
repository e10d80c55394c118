"""An entry of the dictionary of short names, as the tools give it."""

from legal.abbreviations import Entry
from render.answers import Json, present

_LAW_TYPES = {
    "constitution": "Constitution",
    "law": "Act",
    "cabinet-order": "CabinetOrder",
    "ministerial-ordinance": "MinisterialOrdinance",
    "rule": "Rule",
}


def dictionary_entry(entry: Entry) -> Json:
    return {"abbr": entry.abbr, "formal": entry.formal, "law_id": entry.law_id} | present(
        {
            "law_num": entry.law_num,
            "law_type": _LAW_TYPES.get(entry.category),
            "domain": entry.domain,
            "category": entry.category,
            "source_mcp_hint": entry.owner,
            "aliases": list(entry.aliases) or None,
            "note": entry.note,
        }
    )
