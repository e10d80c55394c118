"""Figures that guidance still states, though the provision that it rests on has replaced them."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from fractions import Fraction
from typing import NamedTuple

from legal.history.moved_figures import MovedFigure, moved_figures
from legal.history.wording import Wording
from legal.layout.blocks import BlockKind
from legal.text.figures import Unit, figures_in
from legal.text.messages import worded
from legal.text.patterns import compiled
from legal.text.sentences import without_asides
from research.addresses import FoundStatute
from research.history.texts import title_in, wording
from research.periods.changes import ProvisionChange, changes_of
from research.provenance import Notice, NoticeKind
from store.caches import Cache

_TERM = compiled("(?=([一-鿿]{3}))")
_BEFORE, _AFTER = 24, 10  # characters around a figure that say what it is the figure of
# Guidance that dates a figure is telling its history.
_DATED = compiled("年分?(?:まで|以前|から)|日(?:まで|以前|前)|改正")
_NOTES = ("（注", "(注", "※")
_moved = Cache[list[MovedFigure]](20_000)


class _Stated(NamedTuple):
    """A figure in a piece of guidance."""

    words: str
    terms: set[str]  # those around it
    line: str
    section: str  # from its heading to its line
    is_dated: bool


def figures_moved_by(found: FoundStatute, change: ProvisionChange) -> list[MovedFigure]:
    """The whole 条 is compared, since a 項 that was only renumbered has lost nothing."""
    reader = found.edition.reader

    def compare() -> list[MovedFigure]:
        return moved_figures(wording(reader, change.old), wording(reader, change.new))

    moved = _moved.get(reader, (change.old, change.new), compare) if change.old and change.new else []
    return [
        each for each in moved if found.position.holds(each.position) or each.position.holds(found.position)
    ]


def lost_figures(bases: list[FoundStatute], guidance: Wording, day: date) -> list[Notice]:
    """One for each figure. Guidance that also states the new figure, of the same thing, knows of the amendment."""
    stated = _figures_stated(guidance)
    notices: dict[tuple[Unit, Fraction], Notice] = {}
    for found in (each for each in bases if stated and _has_figures(each, {unit for unit, _ in stated})):
        assert found.provision
        title = title_in(found.edition, found.provision)
        for change, moved, latest in _moves(found, day):
            if (old := (moved.unit, moved.old_value)) not in stated:
                continue
            terms = _terms_around(moved.line, moved.new) | set(_TERM.findall(title))
            defined = moved.line.partition("　")[0] if "定義" in title else ""
            knowing = stated.get((latest.unit, latest.new_value), [])
            for each in stated[old]:
                is_known = any(terms & new.terms or new.line == each.line for new in knowing)
                is_about_it = terms & each.terms and defined in each.section
                if is_about_it and not (each.is_dated or is_known or _still_stands(old, each.terms, bases)):
                    notice = _notice(found, each.words, change, moved, latest)
                    is_noted = any(new.line.startswith(_NOTES) for new in knowing)
                    remark = "。この文書も注で触れています" if is_noted else ""
                    notices[old] = replace(notice, message=notice.message + remark)
    return list(notices.values())


def _figures_stated(guidance: Wording) -> dict[tuple[Unit, Fraction], list[_Stated]]:
    stated: dict[tuple[Unit, Fraction], list[_Stated]] = {}
    heading = section = ""
    for line in guidance:
        text = line.text
        heading, section = (text, text) if line.kind is BlockKind.HEADING else (heading, f"{section}\n{text}")
        for each in figures_in(text):
            words, plain = text[each.start : each.end], without_asides(text)
            is_dated = bool(_DATED.search(heading + (plain if words in plain else text)))
            figure = _Stated(words, _terms_around(text, words, each.start), text, section, is_dated)
            stated.setdefault((each.unit, each.value), []).append(figure)
    return stated


def _has_figures(found: FoundStatute, units: set[Unit]) -> bool:
    """Spares most provisions from having their history read."""
    lines = wording(found.edition.reader, found.provision, found.position)
    return any(each.unit in units for line in lines for each in figures_in(line.text))


def _moves(found: FoundStatute, day: date) -> Iterator[tuple[ProvisionChange, MovedFigure, MovedFigure]]:
    """Each with the last of the moves that followed it."""
    changes = [each for each in changes_of(found) if each.after.starts_on and each.day <= day]
    moves = [(change, moved) for change in changes for moved in figures_moved_by(found, change)]
    for order, (change, moved) in enumerate(moves):
        latest = moved
        for later_change, later in moves[order:]:
            follows = (later.position, later.unit, later.old_value) == (
                latest.position,
                latest.unit,
                latest.new_value,
            )
            latest = later if follows and later_change is not change else latest
        yield change, moved, latest


def _notice(
    found: FoundStatute, words: str, change: ProvisionChange, moved: MovedFigure, latest: MovedFigure
) -> Notice:
    applies = f"、適用は{change.label}" if change.label else ""
    since = f"。今は{latest.new}です" if latest.new_value != moved.new_value else ""
    template = "ここには「{}」とありますが、根拠の{}の{}は{}に改正されています（{} 施行{}）{}"
    message = worded(template, words, found.cite, moved.old, moved.new, change.day, applies, since)
    return Notice(NoticeKind.BASIS_CHANGED, message, found.cite, change.day, changes_figure=True)


def _still_stands(figure: tuple[Unit, Fraction], around: set[str], bases: list[FoundStatute]) -> bool:
    """Whether a provision that the guidance rests on has that figure today, beside the same words."""
    return any(
        (each.unit, each.value) == figure
        and around & _terms_around(line.text, line.text[each.start : each.end], each.start)
        for basis in bases
        for line in wording(basis.edition.reader, basis.provision, basis.position)
        for each in figures_in(line.text)
    )


def _terms_around(text: str, figure: str, start: int = 0) -> set[str]:
    at = text.find(figure, start)
    before, after = without_asides(text[:at])[-_BEFORE:], without_asides(text[at + len(figure) :])[:_AFTER]
    return set(_TERM.findall(f"{before} {after}"))
