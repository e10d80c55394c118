from typing import Annotated

from pydantic import Field

from legal import numbering
from legal.address import StatuteAddress
from legal.citations import delegation
from legal.citations.models import Joint, StatuteCitation
from legal.citations.statute import Passage
from legal.citations.targets import range_start
from research.locating import Lack, Locator
from server.mcp.arguments import Arguments
from server.mcp.errors import Json, present
from server.mcp.paging import Cursor, continuation, offset_of
from server.mcp.statutes.fields import Article, At, LawName, Paragraph
from server.mcp.statutes.incoming import Incoming
from server.mcp.statutes.provenance import edition_meta
from server.mcp.statutes.reasons import UNRESOLVED, lack_reason, provision_of
from server.mcp.statutes.resolution import open_edition
from server.mcp.statutes.selection import article_number, select_article, select_paragraph
from server.mcp.tool import Call, tool
from store.citations.library import Catalogue
from store.citations.outgoing import EditionCitations

_MOST_TARGETS = 60
_MOST_REFERENCES = 500  # a page of them; they are small, and read best all together


class TraceArticle(Arguments):
    law_name: LawName
    article: Article
    paragraph: Paragraph = None
    at: At = None
    limit: Annotated[int, Field(ge=1, le=500, description="cited_by などの 1 ページの件数")] = 50
    cursor: Cursor = None


@tool(
    "1 つの条の周辺をまとめて返す: 参照先（前項・同条・同法も解決）、委任先の政省令の条、この条を引用する条"
    "（租税特別措置法の特例など）、引用する通達・質疑応答事例・タックスアンサー。"
)
def trace_article(call: Call, args: TraceArticle) -> Json:
    edition = open_edition(call, args.law_name, args.at)
    placed = select_article(call, edition, article_number(args.article))
    element = edition.element(placed)
    if args.paragraph:
        select_paragraph(element, placed.num, args.paragraph)
    passages = EditionCitations(edition, Catalogue(call.store, edition.day)).of(placed, element)
    passages = [each for each in passages if not args.paragraph or each.paragraph == str(args.paragraph)]
    citations = [(passage, citation) for passage in passages for citation in _listed(passage)]
    delegated = {
        delegation.target_of(raw) for each in passages for raw in delegation.delegations_in(each.text)
    }
    incoming = Incoming(call, edition, placed.num, args.paragraph)
    delegated_to, cited_by, guidance = (
        incoming.answering(delegated),
        incoming.provisions(),
        incoming.guidance(),
    )

    totals = {
        "references": len(citations),
        "delegated_to": len(delegated_to),
        "cited_by": len(cited_by),
        "guidance": len(guidance),
    }
    sizes = dict.fromkeys(totals, args.limit) | {
        "references": args.limit if "limit" in call.arguments else _MOST_REFERENCES
    }
    pages = max(-(-totals[name] // size) for name, size in sizes.items())
    page = offset_of(call, args.cursor, pages)
    shown = {name: slice(page * size, (page + 1) * size) for name, size in sizes.items()}
    locator, meta = Locator(call.store, edition.day), edition_meta(call, edition, args.at)
    return {
        "caption": placed.caption or None,
        "references": [
            _reference(locator, passage, citation) for passage, citation in citations[shown["references"]]
        ],
        "delegated_to": [incoming.describe(each) for each in delegated_to[shown["delegated_to"]]],
        "cited_by": [incoming.describe(each) for each in cited_by[shown["cited_by"]]],
        "guidance": guidance[shown["guidance"]],
        "totals": totals,
        "coverage": incoming.limits(),
        "pending_amendments": meta["pending_amendments"],
        "meta": meta | {"article": numbering.as_argument(placed.num), "paragraph": args.paragraph},
    } | continuation(call, page + 1, pages)


def _listed(passage: Passage) -> list[StatuteCitation]:
    """In text order. A range is listed once, by its end; a law or a chapter alone is no provision."""
    starts = {each.previous for each in passage.citations if range_start(each)}
    kept = (each for each in passage.citations if each not in starts and each.end > each.written.start)
    return sorted(
        (
            each
            for each in kept
            if not each.place or each.place.article or each.place.appendix or each.place.paragraph
        ),
        key=lambda each: each.written.start,
    )


def _reference(locator: Locator, passage: Passage, citation: StatuteCitation) -> Json:
    first, start, end = range_start(citation), citation.start, citation.end
    places = citation.places
    if first and citation.previous and citation.written.joint is Joint.RANGE:
        start, end = citation.previous.start, end + 2 * passage.text.startswith("まで", end)
        places = locator.between(first, places[-1])
    entry: Json = {
        "raw": passage.text[start:end],
        "from_paragraph": int(passage.paragraph.partition(":")[0] or 1),
        "targets": [],
    }
    if citation.why:
        return entry | {"unresolved": UNRESOLVED[citation.why]}
    if len(places) > _MOST_TARGETS:
        entry["target_count"], places = len(places), [*places[: _MOST_TARGETS - 1], places[-1]]
    for place in places:
        target = _target(locator, place)
        if isinstance(target, str):
            entry["unresolved"] = target
        else:
            entry["targets"].append(target)
    return entry


def _target(locator: Locator, place: StatuteAddress) -> Json | str:
    """Or the reason why what the words say cannot be what they mean."""
    located = locator.locate(place)
    if located.lack is Lack.TABLE_ROW:
        place = place._replace(item="", subitem="", paragraph="" if place.appendix else place.paragraph)
    elif located.lack and (located.lack is not Lack.NOT_MIRRORED or place.supplement):
        return lack_reason(place, located, locator.day)
    return provision_of(place) | present(
        {
            "suppl_index": (located.provision and located.provision.suppl_index) or None,
            "caption": (located.provision and located.provision.caption) or None,
            "not_mirrored": located.lack is Lack.NOT_MIRRORED or None,
        }
    )
