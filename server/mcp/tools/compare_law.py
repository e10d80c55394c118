from collections import Counter
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from legal import numbering
from legal.appendix_names import appendix_key
from legal.dates import law_number_key
from legal.law_markdown import lines_of
from legal.law_tree import ProvisionKind
from legal.wording_diff import marked_diff
from server.mcp.arguments import Arguments, Day
from server.mcp.errors import Json, action, invalid_argument, present
from server.mcp.paging import MAX_CHARS, Cursor, continuation, offset_of
from server.mcp.statutes.appendices import appendix_name
from server.mcp.statutes.fields import Article, LawName, day_of
from server.mcp.statutes.provenance import amendment, edition_meta, warnings
from server.mcp.statutes.resolution import edition_of, resolve_law
from server.mcp.statutes.selection import article_not_found, article_number
from server.mcp.tool import Call, tool
from store.editions import Edition, HeldProvision


class CompareLaw(Arguments):
    law_name: LawName
    from_: Annotated[Day, Field(alias="from", description="比較元の時点")]
    to: Annotated[Day | None, Field(description="比較先の時点（省略時は今日）")] = None
    article: Article | None = None
    limit: Annotated[int, Field(ge=1, le=200)] = 20
    cursor: Cursor = None


@dataclass(frozen=True)
class _Change:
    placed: HeldProvision  # in the later text, if it is there
    before: list[str] | None
    after: list[str] | None


@tool(
    "2 つの時点の間で法令の本則と別表がどう変わったかを条ごとに返す（~~削除~~、**追加**）。改正法と経過措置の附則も示す。"
)
def compare_law(call: Call, args: CompareLaw) -> Json:
    if day_of(args.from_) > day_of(args.to):
        raise invalid_argument(call.tool, "from", "to（省略時は今日）以前の日付で指定してください")
    law = resolve_law(call, args.law_name, args.to)
    old, new = edition_of(call, law, args.from_), edition_of(call, law, args.to)
    before, after = _comparable(old), _comparable(new)
    keys = _in_order(list(before), list(after))
    if args.article:
        num = article_number(args.article)
        keys = [key for key in keys if key[0] is ProvisionKind.ARTICLE and numbering.covers(key[1], num)]
        if not keys:
            raise article_not_found(new, num, args.law_name, args.to)
    changes = [change for key in keys if (change := _change(old, before.get(key), new, after.get(key)))]
    start, room = offset_of(call, args.cursor, len(changes)), MAX_CHARS
    entries: list[Json] = []
    for change in changes[start : start + args.limit]:
        entry = _entry(args, change)
        room -= len(entry["diff"])
        if room < 0 and entries:
            break
        entries.append(entry)
    return {
        "changes": entries,
        "total": len(changes),
        "from": _side(old),
        "to": _side(new),
        "amendments": _amendments(old, new),
        "meta": edition_meta(call, new, args.to),
    } | continuation(call, start + len(entries), len(changes))


_Key = tuple[ProvisionKind, str, int]


def _comparable(edition: Edition) -> dict[_Key, HeldProvision]:
    """By what stays the same across revisions: a 条's number, a 別表's name."""
    seen: Counter[tuple[ProvisionKind, str]] = Counter()
    keyed = {}
    for placed in edition.contents:
        if not placed.suppl_index:
            name = appendix_key(placed.caption) if placed.kind is ProvisionKind.APPENDIX else placed.num
            seen[placed.kind, name] += 1
            keyed[placed.kind, name, seen[placed.kind, name]] = placed
    return keyed


def _in_order(before: list[_Key], after: list[_Key]) -> list[_Key]:
    """The later text's order, with each removed provision after the one that it followed."""
    places: dict[_Key, tuple[int, int]] = {key: (place, 0) for place, key in enumerate(after)}
    previous = (-1, 0)
    for key in before:
        previous = places.setdefault(key, (previous[0], previous[1] + 1))
    return sorted(places, key=places.__getitem__)


def _change(
    old: Edition, was: HeldProvision | None, new: Edition, now: HeldProvision | None
) -> _Change | None:
    placed = now or was
    if not placed or (was and now and was.id == now.id):
        return None
    # Different ids can still read the same: e-Gov re-tags text, and headings above a 条 change.
    before = [was.caption, *lines_of(old.element(was))] if was else None
    after = [now.caption, *lines_of(new.element(now))] if now else None
    return None if before == after else _Change(placed, before, after)


def _entry(args: CompareLaw, change: _Change) -> Json:
    placed = change.placed
    names = {ProvisionKind.ARTICLE: numbering.as_argument(placed.num), ProvisionKind.BODY: "本則"}
    entry: Json = {
        "article": names.get(placed.kind) or appendix_name(placed),
        "caption": placed.caption or None,
        "change": "added" if change.before is None else "removed" if change.after is None else "modified",
        "diff": marked_diff(change.before or [], change.after or []),
    }
    if len(entry["diff"]) > MAX_CHARS:
        entry["diff"] = entry["diff"][:MAX_CHARS].rpartition("\n")[0] + "\n（差分が長いため以下を省きました）"
        selector = {ProvisionKind.ARTICLE: "article", ProvisionKind.BODY: None}.get(placed.kind, "appendix")
        example = {"law_name": args.law_name, "at": args.to if change.after else args.from_}
        example |= {selector: entry["article"]} if selector else {}
        entry |= {"truncated": True, "next_actions": [action("get_law", "全文を読めます", example)]}
    return entry


def _side(edition: Edition) -> Json:
    side = {"law_revision_id": edition.revision_id, "at": edition.day.isoformat(), "title": edition.title}
    return present(side | {"warnings": warnings(edition) or None})


def _amendments(old: Edition, new: Edition) -> list[Json]:
    supplements = {
        law_number_key(supplement.amend_law_num): index
        for index, supplement in enumerate(new.outline.supplements, start=1)
        if supplement.amend_law_num
    }
    later = new.timeline.after(new.revision)
    return [
        amendment(new.law, revision)
        | {"suppl_index": supplements.get(law_number_key(revision.amendment_law_num or ""))}
        for revision in old.timeline.after(old.revision)
        if revision not in later and revision.starts_on
    ]
