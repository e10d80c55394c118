"""The text of anything that a cite names, with what a reader must know about it."""

from dataclasses import replace
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from legal.law_tree import ProvisionKind
from legal.layout.blocks import Block, BlockKind
from legal.layout.brackets import with_brackets
from legal.sources import EGOV_HOST, DocType, LegalStatus
from legal.text.messages import worded
from legal.text.periods import Period, When
from research.addresses import Found, FoundClause, FoundDocument, FoundStatute, resolve
from research.errors import Problem, Refusal
from research.guidance.appeals import OtherDecision, appeal_history
from research.guidance.documents import AttachedPdf, flattening_warnings, opened
from research.mirror import Mirror
from research.periods.governing import text_for
from research.periods.models import Governs
from research.provenance import Notice, NoticeKind, egov_url, freshness
from research.reading.contents import Entry, commentaries_of, contents_of, division_name, supplements_of
from research.reading.decisions import opening_length
from research.reading.notices import cautions, notices_on
from research.reading.texts import text_of_found
from research.reading.views import matching_rows, skeleton_of
from research.tracing import rewriting
from research.tracing.rewriting import Rewritten, Substitution
from store.clock import as_date


class View(StrEnum):
    TEXT = "text"
    SKELETON = "skeleton"


class Origin(NamedTuple):
    publisher: str
    url: str
    fetched_at: str | None = None
    dated: date | None = None  # a statute's text is in force from it; a document was issued on it
    legal_status: LegalStatus | None = None


class Reading(NamedTuple):
    found: Found
    title: str
    origin: Origin
    blocks: list[Block]
    lead_in: list[Block]  # the 柱書 above a 号 or an イ
    contents: list[Entry]
    contents_at: int  # how many of the blocks stand before the contents
    history: list[OtherDecision]  # of a judgment: the courts below and above
    supplements: list[Entry]
    commentaries: list[Entry]
    notices: list[Notice]
    unplaced: list[Substitution]  # the replacements of a 読替え that could not be made
    pdfs: list[AttachedPdf]
    day: date  # on which its text is in force
    period: Period | None
    governs: Governs | None  # for a provision that was read for a period


def read(
    mirror: Mirror,
    cite: str,
    when: When,
    *,
    view: View = View.TEXT,
    rows: str = "",
    as_applied_by: str = "",
    annotated: bool = False,
) -> Reading:
    """`annotated` marks references, defined terms and 括弧書き too."""
    period = when if isinstance(when, Period) else None
    text = text_for(mirror, cite, when)
    found, day, lead_in, blocks = text.found, text.day, text.lead_in, text.blocks
    notices = [*text.notices, *notices_on(mirror, found, day, period=period), *cautions(mirror, found, day)]
    notices = list(dict.fromkeys(notices))
    if isinstance(found, FoundStatute) and (fresh := freshness(mirror)).staleness == "outdated":
        notices.append(Notice(NoticeKind.CAUTION, fresh.warning or ""))
    if any(block.kind is BlockKind.FIGURE for block in blocks):
        notices.append(Notice(NoticeKind.CAUTION, "図や数式の画像は収録していません。原文で確認してください"))
    notices += [Notice(NoticeKind.CAUTION, note) for note in flattening_warnings(blocks)]
    if annotated:
        # References are placed by the original words, so a 読替え is made after them.
        lead_in, blocks = (_annotated(mirror, found, each, day) for each in text_of_found(mirror, found))
        for rule in text.reworded_by:
            assert isinstance(found, FoundStatute)
            blocks = rewriting.by_supplement(mirror, found, blocks, rule.address, rule.printed_on).blocks
    unplaced: list[Substitution] = []
    if as_applied_by:
        rewritten, notice = _rewritten(mirror, found, blocks, resolve(mirror, as_applied_by, day))
        blocks, unplaced = rewritten.blocks, rewritten.unplaced
        notices.insert(0, notice)
    if rows:
        if not blocks:
            raise Refusal(
                Problem.INVALID, worded("表のある条や別表を {cite} に指定してください"), argument="rows"
            )
        if not (blocks := matching_rows(blocks, rows)):
            notices.append(
                Notice(NoticeKind.CAUTION, f"「{rows}」を含む行はありません。別の語で試してください")
            )
    opening = None if rows else opening_length(mirror, found)
    before, after = blocks[:opening], [] if opening is None else blocks[opening:]
    if view is View.SKELETON:
        before, after = skeleton_of(before), skeleton_of(after)
    document = found.document if isinstance(found, FoundDocument) else None
    return Reading(
        found=found,
        title=f"{title_of(found)} {_division_name(mirror, found)}".strip(),
        origin=origin_of(found),
        blocks=before + after,
        lead_in=lead_in,
        contents=contents_of(mirror, found),
        contents_at=len(before),
        history=appeal_history(mirror.store, document) if document else [],
        supplements=supplements_of(mirror, found),
        commentaries=commentaries_of(mirror, found),
        notices=notices,
        unplaced=unplaced,
        pdfs=opened(mirror, document).pdfs if document and document.doc_type.source.keeps_pdf_bytes else [],
        day=day,
        period=period,
        governs=text.governs,
    )


def _division_name(mirror: Mirror, found: Found) -> str:
    return (
        division_name(mirror, found.address) if isinstance(found, FoundClause) and not found.clauses else ""
    )


def _annotated(mirror: Mirror, found: Found, blocks: list[Block], day: date) -> list[Block]:
    from research.defining.terms import with_terms  # only the pages need these, and they are slow to load
    from research.tracing.links import linked, linked_document, linked_guidance

    if isinstance(found, FoundDocument):
        # A section uses the short names that other sections define.
        whole = text_of_found(mirror, replace(found, section=""))[1] if found.section and blocks else []
        blocks = linked_document(mirror, [*whole, *blocks], found.document, day)[len(whole) :]
    elif isinstance(found, FoundClause):
        blocks = linked_guidance(mirror, blocks, DocType.TSUTATSU, found.address.tsutatsu.key, day)
    elif found.provision and blocks:
        blocks = with_terms(mirror, found, linked(mirror, found, blocks))
    return [with_brackets(block) for block in blocks]


def _rewritten(mirror: Mirror, found: Found, blocks: list[Block], by: Found) -> tuple[Rewritten, Notice]:
    if not isinstance(found, FoundStatute):
        raise Refusal(
            Problem.INVALID, "読替えを当てはめられるのは法令の規定だけです", argument="as_applied_by"
        )
    rewritten = rewriting.as_applied_by(mirror, found, blocks, by)
    made = sum(each.times for each in rewritten.applied)
    message = f"{by.cite}による読替えを {made} か所に当てはめた文で、法令の原文ではありません"
    if rewritten.unplaced:
        message += f"。当てはめられなかった読替えが {len(rewritten.unplaced)} 件あります"
    elif not made:
        message = f"{by.cite}に、この規定の読替えは見当たりません。本文は原文のままです"
    return rewritten, Notice(NoticeKind.CAUTION, message, by.cite)


def title_of(found: Found) -> str:
    if isinstance(found, FoundDocument):
        return found.document.title
    if isinstance(found, FoundClause):
        address = found.address
        caption = found.clauses[0].clause.title if len(found.clauses) == 1 else ""
        caption = f"（{caption}）" if caption not in ("", address.number) else ""
        return f"{address.tsutatsu.title} {address.number}{address.subdivision}{caption}".strip()
    title, provision = found.edition.title, found.provision
    if found.chain:
        return " ".join([title, *(each.title for each in found.chain)])
    if provision and provision.kind is ProvisionKind.APPENDIX and provision.caption:
        inside = found.address._replace(appendix="", supplement=None).label
        return " ".join([title, *provision.caption.split(), inside]).strip()
    return f"{title} {found.address.label}{provision.caption if provision else ''}".strip()


def origin_of(found: Found) -> Origin:
    if isinstance(found, FoundStatute):
        revision = found.edition.revision
        return Origin(
            EGOV_HOST.name,
            egov_url(found.edition, found.provision, found.chain),
            revision.fetched_at,
            revision.enforced_on,
        )
    if isinstance(found, FoundDocument):
        document, source = found.document, found.document.doc_type.source
        dated = as_date(document.issued_on or document.basis_date)
        return Origin(source.host.name, document.url, document.fetched_at, dated, source.legal_status)
    source = found.address.tsutatsu.source
    if not found.clauses:
        contents = source.url_of(found.address.tsutatsu.parts[0].contents_path)
        return Origin(source.host.name, contents, None, None, source.legal_status)
    return Origin(
        source.host.name, found.clauses[0].url, found.clauses[0].fetched_at, None, source.legal_status
    )
