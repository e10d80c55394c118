"""`/read`: the reader, with the previews, the PDFs and the lists of related texts that it links to."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from starlette.responses import Response

from legal.history.timeline import HISTORY_STARTS
from legal.layout.spans import CitedWhen
from legal.sources import CITING_KINDS, GROUPS
from legal.text.messages import worded
from legal.text.periods import Period
from legal.topics import Topic
from render.links import Links
from research.addresses import Found, FoundClause, FoundDocument, FoundStatute, resolve
from research.cited_judgments import OnlyCited
from research.errors import Problem, Refusal
from research.history.provision import VersionHistory, history_of
from research.mirror import Mirror, today
from research.periods.governing import text_for
from research.provenance import Notice, NoticeKind, freshness
from research.reading.contents import neighbours_of
from research.reading.enclosures import amended_clauses, comparison_in, stored_pdf
from research.reading.previews import preview
from research.reading.read import read, title_of
from research.reading.second_hand import read_second_hand, second_hand_preview
from research.reading.texts import part_cites, whole_cite
from research.topics import MODEL_WRITTEN, read_topic, topic_instead
from research.tracing.earlier_citations import citation_notices, doubting_absence
from research.tracing.guidance import CitingGuidance
from research.tracing.incoming import CitingProvision
from research.tracing.trace import LazyList, Surroundings, surroundings
from research.warm_up import warm_up
from server.web.rendering import compile_templates
from server.web.visit import Paging, Visit

_PREVIEW_LENGTH = 2000
# A browser's own viewer is an embedded object with styles of its own.
_PDF_POLICY = "default-src 'none'; object-src 'self'; style-src 'unsafe-inline'; frame-ancestors 'none'"
_RELATED_A_PAGE = 100
_RELATIONS = {
    "overrides": "特例・適用除外を定める",
    "rewrites": "読み替える",
    "applies": "準用する",
    "mentions": "言及する",
}


def prepare_reader() -> None:
    """Loads the templates, patterns and tables, which would otherwise be a third of the first page's time."""
    compile_templates(("read", "layout", "frame", "parts", "blocks"))
    warm_up()


def show(visit: Visit, mirror: Mirror, day: date) -> Response:
    try:
        return _as_linked(_show_text, visit, mirror, day)
    except OnlyCited as refusal:
        reading = read_second_hand(mirror.store, refusal.judgment)
        return visit.page("second_hand.html", reading=reading, freshness=freshness(mirror))
    except Refusal as refusal:
        return _show_topic(visit, mirror, topic_instead(visit.cite, refusal))


def _show_topic(visit: Visit, mirror: Mirror, topic: Topic) -> Response:
    return visit.page(
        "topic.html",
        reading=read_topic(mirror, topic, visit.when),
        years=_years(visit.period),
        model_written=MODEL_WRITTEN,
        freshness=freshness(mirror),
    )


def _as_linked(
    page: Callable[[Visit, Mirror, date, list[Notice]], Response], visit: Visit, mirror: Mirror, day: date
) -> Response:
    """The text that is shown for a period may cite what the period lacks. Its links then open that text's day."""
    try:
        return page(visit, mirror, day, [])
    except Refusal as refusal:
        is_lacking = refusal.problem in (Problem.NO_SUCH_PROVISION, Problem.NOT_HELD)
        if not (is_lacking and visit.period and (text_on := visit.day("text_on"))):
            raise
        message = worded("{}。示したのは、リンク元と同じ {} の本文です", refusal.message, text_on)
        return page(visit.on(text_on), mirror, text_on, [Notice(NoticeKind.CAUTION, message)])


def _links_from(visit: Visit, day: date) -> Links:
    return replace(visit.links, text_on=day) if visit.period else visit.links


def _show_text(visit: Visit, mirror: Mirror, day: date, notices: list[Notice]) -> Response:
    with doubting_absence(cited := _cited_when(visit, day)):
        reading = read(
            mirror,
            visit.cite,
            visit.when,
            rows=visit.text("rows"),
            as_applied_by=visit.text("as_applied_by"),
            annotated=True,
        )
    reading.notices[:0] = [*notices, *citation_notices(cited)]
    found, day = reading.found, reading.day
    around = surroundings(mirror, found, day) if _is_one_provision(found) else None
    return visit.page(
        "read.html",
        day=day,
        links=_links_from(visit, day),
        years=_years(visit.period),
        reading=reading,
        text=reading.blocks,
        matched_rows=visit.request.query_params.getlist("row"),
        cite=found.cite,
        whole=whole_cite(found),
        cites=part_cites(found, [*reading.lead_in, *reading.blocks]),
        statute=found if isinstance(found, FoundStatute) else None,
        document=found.document if isinstance(found, FoundDocument) else None,
        neighbours=neighbours_of(mirror, found),
        groups=groups_of(around) if around else [],
        coverage=around.coverage if around else [],
        history=_history(mirror, found),
        comparisons=[comparison_in(mirror, each) for each in reading.pdfs],
        amended=amended_clauses(mirror, found),
    )


class YearChoices(NamedTuple):
    calendar: list[Period]
    business: list[Period]
    chosen: Period  # among the 年分


def _years(period: Period | None) -> YearChoices:
    now = today().year
    chosen = Period.calendar_year(period.last.year if period else now)
    years = sorted({*range(HISTORY_STARTS.year, now + 3), chosen.last.year}, reverse=True)
    closings = [
        Period.year_ending(year, month) for year in range(now + 1, now - 5, -1) for month in (3, 12, 9)
    ]
    return YearChoices([Period.calendar_year(year) for year in years], closings, chosen)


def _cited_when(visit: Visit, day: date) -> CitedWhen | None:
    """Set on a link from a judgment or a 裁決."""
    meant = visit.day("cited_on")
    return CitedWhen(meant, day) if meant else None


def _is_one_provision(found: Found) -> bool:
    if isinstance(found, FoundStatute):
        return found.provision is not None
    return isinstance(found, FoundClause) and bool(found.clauses)


def _history(mirror: Mirror, found: Found) -> VersionHistory | None:
    return history_of(mirror, found) if _is_one_provision(found) else None


def _found(visit: Visit, mirror: Mirror, day: date) -> tuple[Found, date]:
    """With the day on which its text is in force."""
    if not (period := visit.period):
        return resolve(mirror, visit.cite, day), day
    text = text_for(mirror, visit.cite, period)
    return text.found, text.day


def show_preview(visit: Visit, mirror: Mirror, day: date) -> Response:
    try:
        return _as_linked(_show_preview, visit, mirror, day)
    except OnlyCited as refusal:
        return visit.page("preview.html", preview=second_hand_preview(mirror.store, refusal.judgment))


def _show_preview(visit: Visit, mirror: Mirror, day: date, notices: list[Notice]) -> Response:
    with doubting_absence(cited := _cited_when(visit, day)):
        found, day = _found(visit, mirror, day)
    shown = preview(mirror, found, day, _PREVIEW_LENGTH, visit.text("term"))
    shown.notices[:0] = [*notices, *citation_notices(cited)]
    return visit.page("preview.html", preview=shown)


def pdf(visit: Visit, mirror: Mirror, day: date) -> Response:
    order = visit.number("n")
    body = stored_pdf(mirror, resolve(mirror, visit.cite, day), order)
    headers = {
        "Content-Disposition": f'inline; filename="attachment-{order}.pdf"',
        "Content-Security-Policy": _PDF_POLICY,
    }
    return Response(body, headers=headers, media_type="application/pdf")


class RelatedGroup(NamedTuple):
    key: str
    section: str
    label: str
    listing: LazyList[CitingProvision] | LazyList[CitingGuidance]

    @property
    def is_open(self) -> bool:
        """Whether it starts unfolded: the orders, the exceptions, and the guidance that binds most."""
        return self.key in ("orders", "overrides", CITING_KINDS[0])


def groups_of(around: Surroundings) -> list[RelatedGroup]:
    groups = [
        RelatedGroup("orders", "委任先の政省令", "政令・省令", around.delegated_to),
        *(
            RelatedGroup(kind, "・".join(GROUPS), kind.source.label, each)
            for kind, each in around.guidance.items()
        ),
        *(
            RelatedGroup(word, "この規定を引用する条文", _RELATIONS[word], each)
            for word, each in around.cited_by.items()
        ),
    ]
    return [group for group in groups if group.listing.total]


def show_related(visit: Visit, mirror: Mirror, day: date) -> Response:
    found, day = _found(visit, mirror, day)
    around = surroundings(mirror, found, day)
    group = next((each for each in groups_of(around) if each.key == visit.text("group")), None)
    if not group:
        raise Refusal(Problem.INVALID, f"{found.cite}には、その一覧がありません")
    return visit.page(
        "related.html",
        links=_links_from(visit, day),
        cite=found.cite,
        title=title_of(found),
        group=group,
        freshness=freshness(mirror),
        coverage=around.coverage,
        paging=Paging.of(visit, _RELATED_A_PAGE),
    )
