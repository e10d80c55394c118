"""A tool's arguments are one pydantic model: its input schema and its error messages both come from it."""

import re
from collections.abc import Iterator
from datetime import date
from functools import cache
from typing import Annotated, Any, Literal, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    GetPydanticSchema,
    PlainValidator,
    ValidationError,
    WithJsonSchema,
    field_validator,
)
from pydantic_core import ErrorDetails, PydanticCustomError, core_schema

from legal.history.timeline import HISTORY_STARTS
from legal.text.dates import parse_day
from legal.text.periods import PERIOD_FORMS, When, parse_period
from render.answers import Json
from research.mirror import today
from server.mcp.errors import LIST_TOOLS, ToolError, invalid_argument

MAX_STRING_LENGTH = 1000  # unless a field states its own
MAX_ORDINAL = 2**31 - 1
_UNSTATED = {"default": None, "maxLength": MAX_STRING_LENGTH, "maximum": MAX_ORDINAL}
_MAX_ISSUES = 200
_LARGEST_NUMBER = 2**53
_DATE_PATTERN = "^[0-9]{4}-[0-9]{2}-[0-9]{2}$"
_WRONG_TYPE = {
    "string": "文字列で指定してください",
    "integer": "整数で指定してください",
    "number": "数値で指定してください",
    "boolean": "true か false で指定してください",
    "array": "配列で指定してください",
    "object": "オブジェクトで指定してください",
}
_VIOLATIONS = {
    "number_or_string": "数値か文字列で指定してください",
    "number_too_large": "数値が大きすぎます",
    "no_day": "実在する日付を、YYYY-MM-DD か和暦（令和8年4月1日）で指定してください",
    "missing": "必須の引数です",
    "extra_forbidden": "inputSchema に無い引数です",
    "greater_than_equal": "{ge} 以上で指定してください",
    "less_than_equal": "{le} 以下で指定してください",
    "string_pattern_mismatch": "YYYY-MM-DD の形で指定してください",
    "string_too_short": "空文字は指定できません",
    "string_too_long": "{max_length} 文字以下で指定してください",
    "too_short": "{min_length} 件以上で指定してください",
    "too_long": "{max_length} 件以下で指定してください",
}
Text = Annotated[str, Field(min_length=1)]
Ordinal = Annotated[int, Field(ge=1, le=MAX_ORDINAL)]
Day = Annotated[str, Field(pattern=_DATE_PATTERN)]
LawName = Annotated[Text, Field(description="法令名・略称・ID")]
At = Annotated[Day | None, Field(description="時点")]
Cite = Annotated[Text, Field(description="引用（例: 法法34①二、消法 平28改正法附則52、法基通9-2-13）")]
Article = Annotated[Text, Field(description="例: 57の2")]
Paragraph = Annotated[Ordinal | None, Field(description="項")]
SupplIndex = Annotated[Ordinal | None, Field(description="get_toc の附則の index")]
Save = Annotated[bool, Field(description="true は不可")]
LawType = Literal["Constitution", "Act", "CabinetOrder", "ImperialOrder", "MinisterialOrdinance", "Rule"]


@cache
def input_schema(model: type[BaseModel]) -> Json:
    schema = model.model_json_schema()
    return _flattened(schema, schema)


@cache
def output_schema(model: type[BaseModel]) -> Json:
    """Nested objects omit `required`, to keep tools/list small."""
    schema = model.model_json_schema(mode="serialization")
    for entry in schema.get("$defs", {}).values():
        entry.pop("required", None)
    return _flattened(schema, schema)


def _flattened(node: Json, root: Json) -> Json:
    """Inlines `$ref` and `anyOf`, which many MCP clients do not follow."""
    if "anyOf" in node:
        return _flattened(
            node["anyOf"][0] | {key: value for key, value in node.items() if key != "anyOf"}, root
        )
    if "$ref" in node:
        return _flattened(root["$defs"][node["$ref"].rpartition("/")[2]], root)
    kept = {k: v for k, v in node.items() if k not in ("title", "$defs") and _UNSTATED.get(k, ...) != v}
    if kept.get("additionalProperties") is True:
        del kept["additionalProperties"]
    if "properties" in kept:
        kept.pop("description", None)
        kept["properties"] = {name: _flattened(child, root) for name, child in kept["properties"].items()}
    if "items" in kept:
        kept["items"] = _flattened(kept["items"], root)
    return kept


class Arguments(BaseModel):
    """Nothing is coerced or clamped. A field typed `X | None` may be left out, but not sent as null."""

    model_config = ConfigDict(
        strict=True, extra="forbid", frozen=True, defer_build=True, str_max_length=MAX_STRING_LENGTH
    )

    @field_validator("*", mode="before")
    @classmethod
    def _as_json_schema_reads_it(cls, value: object) -> object:
        if value is None:
            raise ValueError("null")
        return int(value) if isinstance(value, float) and value.is_integer() else value


def _number_or_string(value: object) -> float | str:
    if isinstance(value, bool) or not isinstance(value, int | float | str):
        raise PydanticCustomError("number_or_string", "neither a number nor a string")
    if isinstance(value, str) and len(value) > MAX_STRING_LENGTH:
        raise PydanticCustomError("string_too_long", "too long", {"max_length": MAX_STRING_LENGTH})
    if not isinstance(value, str) and not abs(value) <= _LARGEST_NUMBER:
        raise PydanticCustomError("number_too_large", "too large, or no number at all")
    return value


def one_of(*values: str) -> GetPydanticSchema:
    """For a `str` whose values come from a registry, and so cannot be spelled as a Literal."""
    return GetPydanticSchema(lambda source, handler: core_schema.literal_schema(list(values)))


def as_written(value: float | str) -> str:
    return value if isinstance(value, str) else f"{value:g}"


def _as_iso(written: str) -> str:
    if re.fullmatch(_DATE_PATTERN, written):
        return written  # `_check_day` has the specified words for one that is no date
    if day := parse_day(written):
        return day.isoformat()
    raise PydanticCustomError("no_day", "not a date")


class _IsoDay(str):
    """Marks a validated value as a day, for `validate` to check."""

    has_floor = False


class _IsoAt(_IsoDay):
    has_floor = True


# The research tools take 和暦 too, and are handed ISO. AtDay is a day whose law is wanted, so 2017-04-01 or later.
AnyDay = Annotated[str, AfterValidator(lambda written: _IsoDay(_as_iso(written)))]
AtDay = Annotated[str, AfterValidator(lambda written: _IsoAt(_as_iso(written)))]
# A number is accepted and not advertised: Gemini refuses a whole tool list for one array of types.
NumberOrText = Annotated[float | str, PlainValidator(_number_or_string), WithJsonSchema({"type": "string"})]
Model = TypeVar("Model", bound=Arguments)


def validate(tool: str, model: type[Model], arguments: Json) -> Model:
    schema = input_schema(model)
    try:
        valid = model.model_validate(arguments)
    except ValidationError as error:
        issues = [
            {"path": ".".join(map(str, each["loc"])) or "arguments", "message": _message(each, schema)}
            for each in error.errors(include_url=False, include_input=False)[:_MAX_ISSUES]
        ]
        listed = "; ".join(f"{issue['path']}: {issue['message']}" for issue in issues)
        raise ToolError(
            "INVALID_ARGUMENT",
            f"引数が inputSchema に合いません: {listed}",
            tool=tool,
            hint=f"tools/list で {tool} の inputSchema を確認してください",
            next_actions=[LIST_TOOLS],
            detail={"issues": issues},
        ) from None
    for path, value, node in _strings(arguments, schema, ()):
        if node.get("pattern") == _DATE_PATTERN:
            _check_day(tool, ".".join(map(str, path)), value)
        elif node.get("minLength") and not value.strip():
            raise _blank(tool, path, node)
    for name, value in valid:
        if isinstance(value, _IsoDay):
            _check_day(tool, model.model_fields[name].alias or name, value, has_floor=value.has_floor)
    return valid


def _message(error: ErrorDetails, schema: Json) -> str:
    if error["type"] in _VIOLATIONS:
        return _VIOLATIONS[error["type"]].format(**error.get("ctx", {}))
    node = schema
    for step in error["loc"]:
        node = node["items"] if isinstance(step, int) else node["properties"][step]
    if "enum" in node:
        return f"{'・'.join(node['enum'])} のどれかで指定してください"
    return _WRONG_TYPE[node["type"]]


def _strings(
    value: Any, node: Json, path: tuple[str | int, ...]
) -> Iterator[tuple[tuple[str | int, ...], str, Json]]:
    if isinstance(value, str):
        yield path, value, node
    elif isinstance(value, list):
        for index, child in enumerate(value):
            yield from _strings(child, node["items"], (*path, index))
    elif isinstance(value, dict):
        for name, child in node["properties"].items():
            if name in value:
                yield from _strings(value[name], child, (*path, name))


def _blank(tool: str, path: tuple[str | int, ...], node: Json) -> ToolError:
    name = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in path)[1:]
    hint = f"{name} に値を渡してください: {node.get('description', '')}".rstrip(": ")
    return invalid_argument(
        tool, ".".join(map(str, path)), "空白だけは指定できません", f"{name} が空です", hint=hint
    )


def _check_day(tool: str, path: str, value: str, *, has_floor: bool = True) -> None:
    try:
        day = date.fromisoformat(value)
    except ValueError:
        raise invalid_argument(
            tool, path, "暦に無い日付です", hint="実在する日付を指定してください"
        ) from None
    if has_floor and day < HISTORY_STARTS:
        hint = f"法令の時点には {HISTORY_STARTS} 以降を指定してください"
        raise invalid_argument(tool, path, "e-Gov が受け付ける時点の範囲の外です", hint=hint, retryable=False)


AnyAt = Annotated[AtDay | None, Field(description="時点（和暦可。既定は今日）")]


def date_of(at: str | None) -> date | None:
    return date.fromisoformat(at) if at else None


def day_of(at: str | None) -> date:
    return date_of(at) or today()


AnyPeriod = Annotated[Text | None, Field(description="令和7年分、令和8年3月期、事実の日など")]


def when_of(tool: str, at: str | None, period: str | None) -> When:
    """The period, or else the day, which is today if neither is given."""
    if not period:
        return day_of(at)
    if at:
        hint = "ある日に施行されていた本文は at、ある年分や事業年度に適用される本文は period で指定します"
        raise invalid_argument(tool, "period", "at と一緒には指定できません", hint=hint)
    if parsed := parse_period(period):
        return parsed
    raise invalid_argument(tool, "period", f"期間として読めません。{PERIOD_FORMS} のように指定してください")
