"""The amounts, rates, ages and periods of a provision that have changed, each with its dated values."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction
from itertools import pairwise

from legal.address import Address
from legal.history.moved_figures import PlacedFigure, moving_rows, paired_figures
from legal.history.wording import Wording
from legal.layout.blocks import Position
from legal.text.figures import Unit
from research.addresses import Found, FoundStatute
from research.history.versions import Version, versions_of
from research.mirror import Mirror
from research.periods.changes import changes_making, in_a_line
from store.caches import Cache

_histories = Cache[list["FigureHistory"]](2000)


@dataclass(frozen=True)
class DatedFigure:
    value: Fraction  # in its unit, as `legal.text.figures` reads it
    since: date  # the day on which the text came to say so
    applies: str  # the 附則's rule in a line; empty if none was read
    text: str  # 58万円
    until: date | None = None  # the last day on which the text said so
    is_oldest_held: bool = False  # it may have stood for long before `since`
    is_announced: bool = False
    is_undated: bool = False  # `since` only stands in for a day that a 政令 has yet to fix


@dataclass(frozen=True)
class FigureHistory:
    address: Address  # of the 項 or 号 that last stated it
    unit: Unit
    values: list[DatedFigure]  # oldest first, and at least two
    role: str  # the words around it, with ○ in its place

    @property
    def cite(self) -> str:
        return self.address.cite


@dataclass
class _Track:
    """One role, followed from each wording to the next."""

    stated: list[tuple[Version, PlacedFigure]]

    def changes(self) -> list[tuple[Version, PlacedFigure]]:
        pairs = zip([None, *self.stated], self.stated, strict=False)
        return [now for was, now in pairs if not was or was[1].value != now[1].value]


def figure_history(mirror: Mirror, found: Found) -> list[FigureHistory]:
    """In the text's order. It covers the held versions, announced ones included."""
    key = (found.address, found.edition.revision.id if isinstance(found, FoundStatute) else 0)
    return _histories.get(mirror.store, key, lambda: _work_out(mirror, found))


def _work_out(mirror: Mirror, found: Found) -> list[FigureHistory]:
    part = found.position if isinstance(found, FoundStatute) else Position()
    # The whole 条 is followed, since an amendment may give the part another number.
    whole = _at(found, Position())
    versions = versions_of(mirror.store, whole)[::-1]
    if len(versions) < 2:
        return []
    shown = versions[0]
    if isinstance(found, FoundStatute):
        begun = (each for each in reversed(versions) if each.since <= found.edition.day)
        shown = next((each for each in begun if not each.is_undated), shown)
    wordings = [each.wording.lines() for each in versions]
    if isinstance(found, FoundStatute) and not any(
        line.position.paragraph for each in wordings for line in each
    ):
        wordings = moving_rows(wordings)  # of a 別表's thousands
    tracks = [
        track
        for track in _tracks(versions, wordings)
        if len(track.changes()) > 1 and _is_in(track, shown, part)
    ]
    tracks.sort(key=lambda track: (_placed(track, shown).order, _placed(track, shown).figure.start))
    return _distinct([_history(found, track, _placed(track, shown)) for track in tracks])


def _distinct(histories: list[FigureHistory]) -> list[FigureHistory]:
    """A line may state one figure many times. Of those, the first that lasted longest stands for all."""
    kept: dict[object, FigureHistory] = {}
    for each in histories:
        key = (each.address, each.unit, *((one.value, one.since) for one in each.values[:2]))
        if key not in kept or (_is_repeat(each, kept[key]) and _last_day(each) > _last_day(kept[key])):
            kept[key] = each
        elif not _is_repeat(each, kept[key]):
            kept[key, len(kept)] = each
    return list(kept.values())


def _is_repeat(one: FigureHistory, other: FigureHistory) -> bool:
    return all(a.value == b.value for a, b in zip(one.values, other.values, strict=False))


def _last_day(history: FigureHistory) -> date:
    return history.values[-1].until or date.max


def _tracks(versions: Sequence[Version], wordings: Sequence[Wording]) -> list[_Track]:
    tracks: list[_Track] = []
    last: dict[PlacedFigure, _Track] = {}
    for (earlier, before), (version, after) in pairwise(zip(versions, wordings, strict=True)):
        followed = {}
        for pair in paired_figures(before, after):
            if not (track := last.get(pair.before)):
                tracks.append(track := _Track([(earlier, pair.before)]))
            track.stated.append((version, pair.after))
            followed[pair.after] = track
        last = followed
    return tracks


def _placed(track: _Track, shown: Version) -> PlacedFigure:
    """In the version that is being read, or else where it last stood."""
    return next((figure for version, figure in track.stated if version is shown), track.stated[-1][1])


def _is_in(track: _Track, shown: Version, part: Position) -> bool:
    if part == Position():
        return True
    position = next((figure.position for version, figure in track.stated if version is shown), None)
    return position is not None and (
        part.holds(position) or bool(position.paragraph and position.holds(part))
    )


def _at(found: Found, position: Position) -> Found:
    if not isinstance(found, FoundStatute):
        return found
    return replace(found, address=found.address.at(position))


def _history(found: Found, track: _Track, placed: PlacedFigure) -> FigureHistory:
    changes = track.changes()
    values = []
    for order, (version, figure) in enumerate(changes):
        following = changes[order + 1][0] if order + 1 < len(changes) else None
        standing = [each for each, _ in track.stated]
        last = standing[standing.index(following) - 1] if following else standing[-1]
        values.append(
            DatedFigure(
                figure.value,
                version.since,
                _applies(found, version, figure) if order else "",
                figure.text,
                last.until,
                version.is_oldest_held,
                version.is_announced,
                version.is_undated,
            )
        )
    return FigureHistory(_at(found, placed.position).address, placed.unit, values, placed.role)


def _applies(found: Found, version: Version, figure: PlacedFigure) -> str:
    changes = changes_making(_at(found, Position()), version.revision)
    return in_a_line(each.label_at(figure.position) for each in changes)
