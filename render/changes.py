"""A list of changes as JSON, as text for a terminal, and as an Atom feed (RFC 4287)."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date
from itertools import groupby
from uuid import NAMESPACE_URL, uuid5

from lxml import etree

from legal.history.moved_figures import MovedFigure
from legal.layout.arabic import in_arabic
from legal.text.messages import some_of
from legal.text.patterns import compiled
from render.answers import CitedEntry, GapEntry, Structured, gap_entry, parts_of, present
from render.text import plain
from research.history.changes.models import Change, Changes, Reform
from research.history.differences import Difference
from research.mirror import Location, today

_LONGEST_ECHO = 40
ATOM_MEDIA_TYPE = "application/atom+xml"
_ATOM = "http://www.w3.org/2005/Atom"
_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_NOT_XML = compiled("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_MOST_NAMED = 3
_MOST_FIGURES = 20


class ChangeEntry(CitedEntry):
    date: str
    kind: str
    title: str
    summary: str


class UnwatchedEntry(Structured):
    watch: str
    message: str


class ReformEntry(Structured):
    name: str
    laws: list[str]
    renumbered: int


class ChangesAnswer(Structured):
    act: ReformEntry | None = None
    changes: list[ChangeEntry]
    total: int
    since: str
    until: str
    unresolved: list[UnwatchedEntry] | None = None
    gaps: list[GapEntry] | None = None
    notes: list[str] | None = None
    next_cursor: str | None = None


def changes_answer(location: Location, result: Changes) -> ChangesAnswer:
    unresolved = [
        UnwatchedEntry(watch=each.written[:_LONGEST_ECHO], message=each.reason[: 2 * _LONGEST_ECHO])
        for each in result.unwatched
    ]
    reform = result.reform
    return ChangesAnswer(
        act=ReformEntry(name=reform.label, laws=reform.acts, renumbered=reform.renumbered_count)
        if reform
        else None,
        changes=[change_entry(change) for change in result.changes],
        total=result.total,
        since=result.window.since.isoformat(),
        until=result.window.until.isoformat(),
        unresolved=unresolved or None,
        gaps=[gap_entry(location, gap) for gap in result.gaps] or None,
        notes=result.notes or None,
    )


def change_entry(change: Change) -> ChangeEntry:
    further = parts_of(change.address) | present(
        {
            "applies": change.applies or None,
            "figures": [_figure(each) for each in change.figures[:_MOST_FIGURES]] or None,
            "diff": plain(change.diff) or None,
            "date_is_placeholder": change.is_undated or None,
        }
    )
    return ChangeEntry(
        cite=change.cite,
        date=change.day.isoformat(),
        kind=change.kind,
        title=change.title,
        summary=change.summary,
        **further,
    )


def _figure(moved: MovedFigure) -> dict[str, str]:
    return {
        "place": moved.place,
        "unit": moved.unit,
        "before": in_arabic(moved.old),
        "after": in_arabic(moved.new),
        "role": moved.role,
    }


def by_law(result: Changes) -> dict[str, list[Change]]:
    """A reform's changes under their headings."""
    groups = groupby(result.changes, key=lambda change: change.law_title or "改正通達")
    return {title: list(changes) for title, changes in groups}


def highlights(result: Changes) -> list[Change]:
    """What a reader should see first: where a figure moved, and the 条 that an Act gained or lost."""
    return [
        each
        for each in result.changes
        if each.figures
        or (each.difference is not Difference.MODIFIED and not each.law_title.endswith(("令", "規則")))
    ]


def watch_title(watched: Sequence[str]) -> str:
    return some_of(watched, _MOST_NAMED, "、")


def _reform_lines(result: Changes, reform: Reform) -> Iterator[str]:
    yield from (f"{reform.label}: {'、'.join(reform.acts)}", "")
    for title, changes in by_law(result).items():
        yield title
        for change in changes:
            yield f"  {'undated' if change.is_undated else change.day!s:<10}  {change.title}"
            lines = [change.summary, *([f"Applies: {change.applies}"] if change.applies else [])]
            lines += (
                f"{in_arabic(each.old)} → {in_arabic(each.new)}  {each.place}  {each.role}"
                for each in change.figures
            )
            yield from (f"{'':14}{line}" for line in [*lines, *plain(change.diff).splitlines()])
        yield ""
    yield f"Left out, as only the numbers that they cite changed: {reform.renumbered_count}."


def _dated_lines(result: Changes) -> Iterator[str]:
    for changed_on, changes in groupby(result.changes, key=lambda change: change.day):
        yield str(changed_on)
        for change in changes:
            named = change.title if change.cite in change.title else f"{change.title}  ({change.cite})"
            yield f"  {change.kind:<9}  {named}"
            yield from (f"{'':13}{line}" for line in [change.summary, *plain(change.diff).splitlines()])
        yield ""


def terminal_lines(location: Location, result: Changes) -> Iterator[str]:
    yield from _reform_lines(result, result.reform) if result.reform else _dated_lines(result)
    watching = f", watching {len(result.watched)}" if result.watched else ""
    count = f"{result.total or 'No'} change{'' if result.total == 1 else 's'}"
    yield f"{count} from {result.window.since} to {result.window.until}{watching}."
    yield from (f"Note: {note}" for note in result.notes)
    for gap in result.gaps:
        yield f"Not vouched for{f' ({gap.period})' if gap.since or gap.until else ''}: {gap.explained(location)}"


def atom_feed(
    result: Changes, *, own_url: str = "", link: Callable[[Change], str] = lambda change: change.url
) -> str:
    """An entry's id follows from its change alone, and the feed's from what is watched: neither from the dates asked."""
    feed = etree.Element(f"{{{_ATOM}}}feed", {_LANGUAGE: "ja"}, nsmap={None: _ATOM})
    watched = watch_title(result.watched)
    _add(feed, "id", _id("feed", *sorted(result.watched)))
    _add(feed, "title", f"{watched or '法令と通達'}の改正・期限")
    cautions = [f"{each.written}は見張れません: {each.reason}" for each in result.unwatched]
    if cautions := [*cautions, *(gap.reason for gap in result.gaps), *result.notes]:
        _add(feed, "subtitle", "\n".join(cautions))
    _add(feed, "updated", _instant(max((each.learned_on for each in result.changes), default=today())))
    _add(_add(feed, "author"), "name", "houki-mirror")
    if own_url:
        _add(feed, "link", rel="self", href=own_url)
    for change in result.changes:
        _add_entry(feed, change, link(change))
    etree.indent(feed)
    return etree.tostring(feed, encoding="utf-8", xml_declaration=True).decode() + "\n"


def _add_entry(feed: etree._Element, change: Change, url: str) -> None:
    entry = _add(feed, "entry")
    day = "施行日未定" if change.is_undated else change.day
    # The kind is in the id, so that a reader who saw an amendment announced also sees it come into force.
    _add(entry, "id", _id(change.kind, change.key))
    _add(entry, "title", f"［{change.kind.label} {day}］{change.title}")
    _add(entry, "updated", _instant(change.learned_on))
    _add(entry, "link", href=url)
    _add(entry, "category", term=change.kind, label=change.kind.label)
    _add(entry, "summary", "\n".join(filter(None, [f"{change.cite}: {change.summary}", plain(change.diff)])))


def _add(parent: etree._Element, tag: str, text: str = "", **attributes: str) -> etree._Element:
    cleaned = {name: _NOT_XML.sub("", value) for name, value in attributes.items()}
    element = etree.SubElement(parent, f"{{{_ATOM}}}{tag}", cleaned)
    element.text = _NOT_XML.sub("", text) or None
    return element


def _id(*parts: str) -> str:
    return uuid5(NAMESPACE_URL, "houki-mirror:" + "\n".join(parts)).urn


def _instant(day: date) -> str:
    return f"{day}T00:00:00+09:00"
