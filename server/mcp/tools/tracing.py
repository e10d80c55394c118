"""trace_article: what a provision cites, and what cites it."""

import math
import re
from collections.abc import Callable, Iterator
from datetime import date
from typing import Annotated, NamedTuple, TypeVar

from pydantic import Field

from legal import numbering
from legal.address import ClauseAddress
from legal.citations.models import UNRESOLVED, Why
from legal.text.periods import Period
from render.answers import Json, action, iso, notice_entry, parts_of, present
from render.reading import governs_entry
from render.search import case_keys
from research.addresses import Found, FoundClause, FoundStatute, resolve
from research.periods.governing import governing, on_days_of
from research.periods.models import GoverningText
from research.provenance import provenance_of
from research.tracing.guidance import CitingGuidance
from research.tracing.incoming import CitingProvision, paragraph_of
from research.tracing.outgoing import Reference, ReferenceTarget
from research.tracing.trace import LazyList, in_paragraph, numbered_article, trace
from server.mcp.arguments import (
    AnyAt,
    AnyPeriod,
    Arguments,
    Article,
    LawName,
    Paragraph,
    Text,
    validate,
    when_of,
)
from server.mcp.cutting import (
    RESEARCH_CHARS,
    Cuttable,
    continuation,
    first_within,
    offset_of,
    size_of,
)
from server.mcp.errors import invalid_argument
from server.mcp.meta import edition_meta, provision_of
from server.mcp.tool import Call, tool

_MOST_REFERENCES = 500  # a page of them; they are small, and read best all together
_ROOM_FOR_CURSOR = 600
_STOPS = re.compile(r"[0-9]{1,6}(?:\.[0-9]{1,6}){3}")
_Entry = TypeVar("_Entry")


class TraceArticle(Cuttable):
    cite: Annotated[Text | None, Field(description="引用。または law_name と article")] = None
    law_name: Text | None = None
    article: Text | None = None
    paragraph: Paragraph = None
    at: AnyAt = None
    period: AnyPeriod = None
    limit: Annotated[int, Field(ge=1, le=500, description="各一覧の件数")] = 50


class _ByName(Arguments):
    law_name: LawName
    article: Article


@tool(
    "条・通達の参照先、委任先の政省令、それを引用する条（特例・読替え・準用の別つき）と通達・事例・裁決・判決。"
)
def trace_article(call: Call, args: TraceArticle) -> Json:
    when = when_of(call.tool, args.at, args.period)
    day = when.last if isinstance(when, Period) else when
    text = _governing(call, args, when) if isinstance(when, Period) else None
    found = text.found if text else _found(call, args, day)
    traced = trace(call.mirror, found, text.day if text else day)
    lists = {
        "references": _shaped(traced.references, _reference),
        "delegated_to": _shaped(traced.delegated_to, _order),
        "cited_by": _shaped(traced.cited_by, _citing),
        "guidance": _shaped(traced.guidance, _guidance),
    }
    head: Json = {"cite": found.cite, "caption": _caption(found)}
    if text and text.governs:
        head |= _governs(text)
    meta = _meta(call, found, args.at)
    foot = {
        "totals": {name: each.total for name, each in lists.items()},
        "coverage": traced.coverage,
        "pending_amendments": meta.get("pending_amendments", []),
        "meta": meta,
    }
    room = args.room() if "limit" in call.arguments else args.room(RESEARCH_CHARS)
    page = _page(call, args, lists, room - _ROOM_FOR_CURSOR - size_of(head | foot))
    return head | page.entries | foot | page.more


def _governing(call: Call, args: TraceArticle, period: Period) -> GoverningText:
    if args.cite and not (args.law_name or args.article or args.paragraph):
        return governing(call.mirror, args.cite, period)
    found = on_days_of(period, lambda day: _found(call, args, day))[0]
    return governing(call.mirror, found.address, period)


def _governs(text: GoverningText) -> Json:
    assert text.governs
    notices = [notice_entry(each).as_dict() for each in text.notices]
    return {"governs": governs_entry(text.governs).as_dict(), "notices": notices}


def _found(call: Call, args: TraceArticle, day: date) -> Found:
    if args.cite and (args.law_name or args.article):
        raise invalid_argument(call.tool, "cite", "law_name・article と一緒には指定できません")
    if args.cite:
        found = resolve(call.mirror, args.cite, day)
    else:
        named = validate(call.tool, _ByName, present({"law_name": args.law_name, "article": args.article}))
        found = numbered_article(call.mirror, named.law_name, named.article, day)
    return in_paragraph(found, args.paragraph) if args.paragraph else found


class _TracePage(NamedTuple):
    entries: dict[str, list[Json]]
    more: Json


def _shaped(listing: LazyList[_Entry], shape: Callable[[_Entry], Json]) -> LazyList[Json]:
    return LazyList(listing.total, lambda order: shape(listing.entry(order)))


def _page(call: Call, args: TraceArticle, lists: dict[str, LazyList[Json]], room: int) -> _TracePage:
    """A page is `limit` entries of each list. Where they do not fit, the cursor says where each list stopped."""
    sizes = dict.fromkeys(lists, args.limit)
    if "limit" not in call.arguments:
        sizes["references"] = _MOST_REFERENCES
    pages = max(math.ceil(lists[name].total / size) for name, size in sizes.items())
    if args.cursor and _STOPS.fullmatch(args.cursor):
        number, starts = None, dict(zip(lists, map(int, args.cursor.split(".")), strict=True))
    else:
        number = offset_of(call, args.cursor, pages)
        starts = {name: number * size for name, size in sizes.items()}
    ends = {name: min(starts[name] + sizes[name], lists[name].total) for name in lists}
    taken = first_within(_by_turns(lists, starts, ends), room, lambda turn: size_of(turn[1]) + len(","))
    entries = {name: [entry for its, entry in taken if its == name] for name in lists}
    stops = {name: starts[name] + len(entries[name]) for name in lists}
    if all(stops[name] >= lists[name].total for name in lists):
        return _TracePage(entries, {})
    if number is not None and all(stops[name] >= ends[name] for name in lists):
        return _TracePage(entries, continuation(call, number + 1, pages))
    cursor = ".".join(map(str, stops.values()))
    again = action(call.tool, "続きを取得できます", call.again(cursor=cursor))
    return _TracePage(entries, {"truncated": True, "next_cursor": cursor, "next_actions": [again]})


def _by_turns(
    lists: dict[str, LazyList[Json]], starts: dict[str, int], ends: dict[str, int]
) -> Iterator[tuple[str, Json]]:
    """Each entry with the name of its list. The list that has had the least room goes next."""
    places, used = dict(starts), dict.fromkeys(lists, 0)
    while unfinished := [name for name in lists if places[name] < ends[name]]:
        name = min(unfinished, key=lambda each: used[each])
        entry = lists[name].entry(places[name])
        places[name] += 1
        used[name] += size_of(entry) + len(",")
        yield name, entry


def _caption(found: Found) -> str | None:
    if isinstance(found, FoundStatute):
        return (found.provision and found.provision.caption) or None
    return found.clauses[0].clause.title if isinstance(found, FoundClause) else found.document.title


def _meta(call: Call, found: Found, at: str | None) -> Json:
    if isinstance(found, FoundStatute):
        address = found.address
        numbers = {
            "article": numbering.as_argument(address.article) or None,
            "paragraph": paragraph_of(address),
        }
        supplement = present({"suppl_index": found.suppl_index or None})
        return edition_meta(call, provenance_of(call.mirror, found.edition), at) | numbers | supplement
    held = found.clauses[0] if isinstance(found, FoundClause) else found.document
    return parts_of(found.address) | {"url": held.url, "fetched_at": held.fetched_at, "at": at}


def _reference(reference: Reference) -> Json:
    unresolved = reference.unresolved
    return present(
        {
            "raw": reference.raw,
            "from_paragraph": reference.from_paragraph,
            "targets": [_target(each) for each in reference.targets],
            "target_count": reference.target_count,
            "at": iso(reference.at),
            "unresolved": UNRESOLVED[unresolved] if isinstance(unresolved, Why) else unresolved,
        }
    )


def _target(target: ReferenceTarget) -> Json:
    address = target.address
    parts = parts_of(address) if isinstance(address, ClauseAddress) else provision_of(address)
    extras = {
        "suppl_index": target.suppl_index or None,
        "caption": target.caption or None,
        "not_mirrored": None if target.is_held else True,
    }
    return {"cite": target.cite} | parts | present(extras)


def _order(provision: CitingProvision) -> Json:
    address = provision.address
    extras = {
        "suppl_index": provision.suppl_index or None,
        "appendix": provision.appendix or None,
        "note": provision.note,
        "answers": [
            {"cite": each.address.cite, "words": each.words, "delegated_in": each.delegated_in.label}
            for each in provision.answers
        ]
        or None,
    }
    return {
        "cite": provision.cite,
        "law_id": provision.law_id,
        "law_name": address.law.title,
        "article": numbering.as_argument(address.article) or None,
        "caption": provision.caption or None,
    } | present(extras)


def _citing(provision: CitingProvision) -> Json:
    relation = {"relation": provision.relation.word, "from_paragraph": provision.paragraph or None}
    return _order(provision) | present(relation)


def _guidance(guidance: CitingGuidance) -> Json:
    document, clause = guidance.document, guidance.clause
    return present(
        {"cite": guidance.cite, "docType": document.doc_type}
        | (parts_of(clause) if clause else {"docId": document.doc_id})
        | case_keys(guidance.case)
        | {
            "title": guidance.title,
            "issuedAt": document.issued_on if guidance.case else None,
            "sourceUrl": document.url,
            "abolished": guidance.abolished,
            "orphaned_at": document.orphaned_at,
            "via": guidance.via,
            "number_may_have_moved": guidance.may_mean_another or None,
        }
    )
