"""JSON Schemas that every client can read: flat, with one type for each property."""

from functools import cache

from pydantic import BaseModel

from render.answers import Json

MAX_STRING_LENGTH = 1000  # unless a field states its own
MAX_ORDINAL = 2**31 - 1
_UNSTATED = {"default": None, "maxLength": MAX_STRING_LENGTH, "maximum": MAX_ORDINAL}


@cache
def input_schema(model: type[BaseModel]) -> Json:
    schema = model.model_json_schema()
    return _plain(schema, schema)


@cache
def output_schema(model: type[BaseModel]) -> Json:
    """Its lists name the keys of their entries without saying which are always there, to keep tools/list small."""
    schema = model.model_json_schema(mode="serialization")
    for entry in schema.get("$defs", {}).values():
        entry.pop("required", None)
    return _plain(schema, schema)


def _plain(node: Json, root: Json) -> Json:
    """Many MCP clients follow neither `$ref` nor `anyOf`."""
    if "anyOf" in node:
        return _plain(node["anyOf"][0] | {key: value for key, value in node.items() if key != "anyOf"}, root)
    if "$ref" in node:
        return _plain(root["$defs"][node["$ref"].rpartition("/")[2]], root)
    kept = {k: v for k, v in node.items() if k not in ("title", "$defs") and _UNSTATED.get(k, ...) != v}
    if kept.get("additionalProperties") is True:
        del kept["additionalProperties"]
    if "properties" in kept:
        kept.pop("description", None)
        kept["properties"] = {name: _plain(child, root) for name, child in kept["properties"].items()}
    if "items" in kept:
        kept["items"] = _plain(kept["items"], root)
    return kept
