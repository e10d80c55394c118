import json
import re
import sys
from argparse import Namespace
from bisect import bisect_right
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.text import Text

from cli.states import explain
from cli.terminal import CommandError, UsageError, printable, say, say_json
from server.mcp.dispatch import Dispatcher
from server.mcp.tools.check_text import MAX_TEXT_LENGTH, STATUSES
from store.location import Location
from store.reader import State

_MAX_BYTES = 4 * MAX_TEXT_LENGTH + 4  # no encoding takes more for a character, plus a BOM
_SECONDS = 300
_COLOURS = dict.fromkeys(STATUSES, "red") | {"found": "green", "ambiguous": "yellow", "unchecked": "yellow"}


def run(args: Namespace) -> int:
    name = "<stdin>" if args.file == "-" else args.file
    text, location = _read(args, name), Location.choose(args.db_path)
    arguments = {"text": text if text.strip() else "。"} | ({"at": args.at.isoformat()} if args.at else {})
    result = Dispatcher(location, query_seconds=_SECONDS).call("check_text", arguments)
    answer = json.loads(result.text)
    if result.is_error:
        if answer["code"] == "INVALID_ARGUMENT":
            raise UsageError("--at must be 2017-04-01 or later: e-Gov has no earlier texts")
        detail = answer.get("detail", {})
        raise CommandError(
            explain(location, State(detail["state"]), detail.get("cause", ""))
            if "state" in detail
            else answer["error"]
        )
    line_starts = [0, *(match.end() for match in re.finditer("\r\n|[\r\n]", text))]
    for citation in answer["citations"]:
        line = bisect_right(line_starts, citation["start"])
        citation |= {"line": line, "column": citation["start"] - line_starts[line - 1] + 1}
    if args.json:
        say_json(answer)
    else:
        _print(name, answer)
    return int(not answer["summary"]["all_found"])


def _read(args: Namespace, name: str) -> str:
    try:
        with sys.stdin.buffer if args.file == "-" else Path(args.file).open("rb") as file:
            data = file.read(_MAX_BYTES + 1)
        text = data.decode(args.encoding) if len(data) <= _MAX_BYTES else None
    except OSError as error:
        raise UsageError(f"cannot read {name}: {error.strerror}") from None
    except LookupError:
        raise UsageError(f"no such text encoding: {args.encoding}") from None
    except UnicodeError as error:
        raise UsageError(
            f"{name} is not {args.encoding.removesuffix('-sig')} text ({error}); name its encoding, as in --encoding cp932"
        ) from None
    if text is None or len(text) > MAX_TEXT_LENGTH:
        raise UsageError(f"{name} is longer than {MAX_TEXT_LENGTH:,} characters; check it in parts")
    if "\0" in text:
        raise UsageError(
            f"{name} holds NUL characters, so it is not plain text; for UTF-16, add --encoding utf-16-le"
        )
    return text


def _print(name: str, answer: dict[str, Any]) -> None:
    console = Console(highlight=False, soft_wrap=True)
    for each in answer["citations"]:
        detail = each.get("reason") or " ".join(
            filter(None, [each.get("law_name") or each.get("tsutatsu"), each.get("caption")])
        )
        where = printable(f"{name}:{each['line']}:{each['column']}: ")
        console.print(
            Text.assemble(
                where, (each["status"], _COLOURS[each["status"]]), printable(f": {each['raw']} - {detail}")
            )
        )
    summary, meta = answer["summary"], answer["meta"]
    counts = ", ".join(f"{summary[status]:,} {status}" for status in STATUSES if summary[status])
    say(f"{summary['total']:,} citation{'s' * (summary['total'] != 1)}{': ' if counts else ''}{counts}")
    say(*(f"warning: {note}" for note in [*meta["warnings"], meta["freshness"].get("warning")] if note))
