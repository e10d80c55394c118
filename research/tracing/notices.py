"""Notices that another provision sets this one aside, or that the order which completes it is not held."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cache, partial

from legal import numbering
from legal.history.named_days import Calendar, named_days
from legal.history.sunsets import Sunset, has_ended, is_yet_to_start
from legal.history.triggers import triggers_in
from legal.law_tree import text_of
from legal.layout.blocks import BlockKind, Position
from legal.search.standing import law_standing
from legal.supplements import year_of
from legal.text.dates import era_date, law_number_key
from legal.text.figures import Unit, figures_in
from legal.text.messages import some_of, worded
from legal.text.patterns import KANJI_NUMBER, compiled
from legal.text.periods import Period, When
from legal.text.sentences import without_asides
from legal.tracing.relations import Relation
from research.addresses import FoundStatute, find
from research.history.calendars import Calendars
from research.history.differences import CitedPart
from research.history.last_days import last_day_of, suspensions_for
from research.history.texts import held_edition, title_in, wording
from research.mirror import Mirror, today
from research.periods.notices import changes_figure, listed
from research.provenance import Notice, NoticeKind
from research.reading.texts import text_of_found
from research.tracing.coverage import delegated_kinds, lacking_orders
from research.tracing.edition_cache import EditionCache
from research.tracing.incoming import UNRELATED, citing_rows, kinship
from research.tracing.rewriting import as_applied_by
from store.caches import Cache
from store.citations.incoming import Citing, documents_citing

_NEAREST = 3
_RECENT_YEARS = 5
_YEARS_OF_RELIEF = 20
_ONE_DISASTER = compiled("震災|感染症.*特例|年.*(?:地震|豪雨|台風|災害)")  # in a law's title
_LAST_RETURN = timedelta(days=550)  # a year that takes in the last day is filed this long after it
_TRANSITIONAL = compiled("経過(?:措置|規定)")
# A measure for one disaster, region or event reaches few, however much guidance it has drawn.
_OCCASION = compiled(
    "震災|災害|被災|復興(?!特別|のための施策)|感染症|沖縄|小笠原|奄美|博覧会|競技大会|合衆国|国際連合"
)
_REWORDS = compiled("」とあ|欄に掲げる")
_SETS = compiled("の税率|の割合|を乗じ|に相当する金額|とする|を控除|を加算|$", re.MULTILINE)
_overridden = Cache[list[Notice]](5000)
_not_held = Cache[list[Notice]](5000)
_mentions = Cache[int](20_000)
_RELATION_WORDS = {
    Relation.OVERRIDES: "この規定によらない場合を定めています",
    Relation.REWRITES: "この規定を読み替える場合を定めています",
    Relation.QUALIFIES: "この規定の適用について特例を定めています",
}


@dataclass(frozen=True)
class _Override:
    citing: Citing
    last_day: Sunset | None
    figures: str  # what it does to the provision's figures; empty if nothing


def overridden(
    mirror: Mirror,
    found: FoundStatute,
    editions: EditionCache | None = None,
    period: Period | None = None,
    told: tuple[str, ...] = (),
) -> list[Notice]:
    """All that change a figure, and the few that reach the most taxpayers; the last notice counts them all.

    A 読替え for a 準用 leaves the provision's own cases alone. `told` are the cites that other notices have named.
    """
    shared = editions or EditionCache(mirror, found.edition.day)
    key = (found.edition.revision.id, found.address, shared.day, period, told)

    def both() -> list[Notice]:
        when = period or shared.day
        rows = citing_rows(shared, found, least_relation=Relation.QUALIFIES)
        return _by_todays_texts(mirror, found, shared.day, when) + _notices(
            mirror, shared, found, rows, when, told
        )

    return _overridden.get(mirror.store, key, both)


def _by_todays_texts(mirror: Mirror, found: FoundStatute, day: date, when: When) -> list[Notice]:
    """Where the store lacks another law's text of that day, silence would pass for "no 特例"."""
    if day >= today():
        return []
    editions = EditionCache(mirror, today())

    @cache
    def is_lacking(key: int) -> bool:
        law = editions.law(key)
        return (law.promulgated_on or day) <= day and not held_edition(mirror.store, law, day)

    rows = [
        each
        for each in citing_rows(editions, found, least_relation=Relation.QUALIFIES)
        if is_lacking(each.law) and not each.supplementary and not _starts_later(editions, each, when)
    ]
    remark = worded("。これは現在の本文によるもので、{} の本文は{store} にありません", day)
    return [
        replace(each, message=each.message + remark)
        for each in _notices(mirror, editions, found, rows, when, ())
    ]


def _starts_later(editions: EditionCache, citing: Citing, when: When) -> bool:
    """By its own words: 令和七年分以後の各年分において."""
    part = _part(editions, citing)
    lines = (
        each
        for each in wording(editions.store, part.provision, part.position)
        if each.kind is BlockKind.PARAGRAPH
    )
    stated = (each for line in lines for each in triggers_in(line.text, named_days(line.text, Calendar())))
    triggers = [each.trigger for each in stated if each.trigger.first and not each.depth]
    period = when if isinstance(when, Period) else Period.day(when)
    return bool(triggers) and all(is_yet_to_start(each, period) for each in triggers)


def _notices(
    mirror: Mirror,
    editions: EditionCache,
    found: FoundStatute,
    rows: list[Citing],
    when: When,
    told: tuple[str, ...],
) -> list[Notice]:
    nearest: dict[object, Citing] = {}
    for row in sorted(rows, key=lambda row: _distance(editions, found, row)):
        if holding := next(
            (each for each in _stages(editions, found, row) if _holds(editions, each, when)), None
        ):
            act = _amending_act(editions, row)
            # Each law that an act amended prints its 附則.
            nearest.setdefault((law_number_key(act), row.num) if act else row.provision, holding)
    untold = [
        each for each in nearest.values() if not (each.supplementary and _is_among(editions, each, told))
    ]
    worth = list(_worth_naming(editions, found, untold))
    figures = _figures_of(found) if worth else {}
    named = [
        _Override(each, _last_day(editions, each), _figures_changed(mirror, editions, found, each, figures))
        for each in worth
    ]
    # A 経過措置 that runs to a set day is for everybody whom it fits, like the 2割特例.
    shown = [
        each
        for order, each in enumerate(named)
        if each.figures or order < _NEAREST or (each.citing.supplementary and each.last_day)
    ]
    notices = [_notice(editions, found, each) for each in shown]
    notices.sort(key=lambda each: (not each.changes_figure, not (each.changes_figure and each.rewrites)))
    if shown and len(untold) > len(shown):
        supplementary = sum(each.supplementary for each in nearest.values())
        among = f"、うち附則 {supplementary} 件" if supplementary else ""
        message = worded("{}。このような規定は全部で {} 件{}です", notices[-1].message, len(nearest), among)
        notices[-1] = replace(notices[-1], message=message)
    return notices


def _is_among(editions: EditionCache, citing: Citing, cites: tuple[str, ...]) -> bool:
    article = editions.address(*editions.source(citing)).cite if cites else ""
    return any(each == article or each.startswith(f"{article}第") for each in cites)


def _part(editions: EditionCache, citing: Citing) -> CitedPart:
    return CitedPart(*editions.source(citing), Position(str(citing.edge.from_paragraph or 1)))


def _last_day(editions: EditionCache, citing: Citing) -> Sunset | None:
    return last_day_of(_part(editions, citing))


def _stages(editions: EditionCache, found: FoundStatute, citing: Citing) -> Iterator[Citing]:
    """The row names only the first 項 that overrides. A later one may take over when that has ended."""
    yield citing
    edition, provision = editions.source(citing)
    label = numbering.kanji_label(found.address.article) if found.address.article else "別表"
    for line in wording(edition.reader, provision):
        number = int(line.position.paragraph) if line.position.paragraph.isdecimal() else 0
        is_later = line.kind is BlockKind.PARAGRAPH and number > citing.edge.from_paragraph
        if is_later and re.search(f"{label}(?!の{KANJI_NUMBER})[^。]*(?:にかかわらず|」とあ)", line.text):
            later = citing._replace(edge=citing.edge._replace(from_paragraph=number))
            if _last_day(editions, later):
                yield later


def _holds(editions: EditionCache, citing: Citing, when: When) -> bool:
    """False if it has ended, has yet to start or is suspended. Suspending a 条's first 項 suspends the rest."""
    if _amending_act(editions, citing) and _is_spent(editions, citing):
        return True  # it is only counted, so it is not read
    part, end = _part(editions, citing), _last_day(editions, citing)
    if end and (
        has_ended(end.trigger, when) or (isinstance(when, Period) and is_yet_to_start(end.trigger, when))
    ):
        return False
    suspensions = suspensions_for(replace(part, position=Position()), when)
    return not any(
        {"1", part.position.paragraph} & set(each.paragraphs)
        and (isinstance(when, date) or each.trigger.covers(when))
        for each in suspensions
    )


def _figures_changed(
    mirror: Mirror, editions: EditionCache, found: FoundStatute, citing: Citing, figures: dict[str, Unit]
) -> str:
    """Its 読替え of a figure, or the amount or rate that it sets in spite of one."""
    edition, provision = editions.source(citing)
    lines = wording(edition.reader, provision, _part(editions, citing).position) if figures else ()
    words = "\n".join(each.text for each in lines)
    if (
        citing.edge.relation >= Relation.REWRITES
        and _REWORDS.search(words)
        and any(each in words for each in figures)
    ):
        by = find(mirror, editions.address(edition, provision, citing.edge.from_paragraph), editions.day)
        made = as_applied_by(mirror, found, text_of_found(mirror, found)[1], by)
        if changed := [each for each in made.applied if changes_figure(each)]:
            return f"その場合は{listed(changed)}と読み替えます"
    if (
        citing.edge.relation is not Relation.OVERRIDES
        or citing.is_in_range
        or kinship(editions, found, citing.law) == UNRELATED
    ):
        return ""
    instead = "\n".join(without_asides(each.text) for each in lines).partition("にかかわらず")[2]
    units = {Unit.YEN, Unit.RATE} & set(figures.values())
    is_own_figure = citing.paragraph or found.address.paragraph in ("", "1")
    set_instead = [
        each for each in figures_in(instead) if each.unit in units and _SETS.match(instead, each.end)
    ]
    stated = dict.fromkeys(instead[each.start : each.end] for each in set_instead)
    return (
        f"そこには{some_of(list(stated))}の定めがあります"
        if stated and is_own_figure and "」とあ" not in instead
        else ""
    )


def _figures_of(found: FoundStatute) -> dict[str, Unit]:
    """By their words."""
    lines = wording(found.edition.reader, found.provision, found.position)
    return {line.text[each.start : each.end]: each.unit for line in lines for each in figures_in(line.text)}


def _amending_act(editions: EditionCache, citing: Citing) -> str | None:
    """The number of the act in whose 附則 it stands."""
    if not citing.supplementary:
        return None
    edition, provision = editions.source(citing)
    return edition.amending_law(provision.suppl_index)


def _worth_naming(editions: EditionCache, found: FoundStatute, rows: Iterable[Citing]) -> Iterator[Citing]:
    """Leaves out spent 経過措置, and names at most one 条 of each amending act."""
    named: set[str] = set()
    for citing in rows:
        act = law_number_key(_amending_act(editions, citing) or "")
        # Whoever reads a 経過措置 or a disaster's relief needs the old ones that displace it.
        if found.address.supplement or _ONE_DISASTER.search(found.edition.title):
            yield citing
        elif act not in named and not _is_spent(editions, citing):
            yield citing
            if act:
                named.add(act)


def _is_spent(editions: EditionCache, citing: Citing) -> bool:
    """A 経過措置 or a disaster's relief stays in the text for ever.

    An old one counts only while its own words keep it running.
    """
    law, act = editions.law(citing.law), _amending_act(editions, citing)
    is_transitional = act or _TRANSITIONAL.search(citing.caption + law.title)
    if not (is_transitional or _ONE_DISASTER.search(law.title)):
        return False
    if (year_of(act or law.law_num) or 0) >= editions.day.year - (
        _RECENT_YEARS if is_transitional else _YEARS_OF_RELIEF
    ):
        return False
    edition, provision = editions.source(citing)
    return all(each.day < editions.day - _LAST_RETURN for each in Calendars(edition).sunsets(provision))


def _notice(editions: EditionCache, found: FoundStatute, override: _Override) -> Notice:
    citing, end = override.citing, override.last_day
    edition, provision = editions.source(citing)
    cite, part = editions.address(edition, provision).cite, ""
    if citing.paragraph and not found.address.paragraph:
        part = f"第{citing.paragraph}項について、"
    elif found.address.paragraph not in ("", "1") and not citing.paragraph:
        part = "項を特定せずに、"
    title = title_in(edition, provision)
    caption = citing.caption or (f"（{title}）" if title else "")
    message = f"{cite}{caption}が、{part}{_RELATION_WORDS[citing.edge.relation]}"
    if override.figures:
        message += f"。{override.figures}"
    if end:
        message += f"（期限は{era_date(end.day)}）"
    return Notice(
        NoticeKind.OVERRIDDEN,
        message,
        cite,
        end.day if end else None,
        rewrites=citing.edge.relation is Relation.REWRITES or "読み替え" in override.figures,
        changes_figure=bool(override.figures),
    )


def _distance(editions: EditionCache, found: FoundStatute, citing: Citing) -> tuple[object, ...]:
    """Least for the one that reaches the most taxpayers.

    The more guidance cites a 条, the more people use it. One that displaces the provision in its first 項 is there to
    do so; a later 項 mostly settles a detail of its own.
    """
    law, kin = editions.law(citing.law), kinship(editions, found, citing.law)
    number, is_own_law = numbering.sort_key(citing.num), citing.law == found.edition.law.id
    own = numbering.sort_key(found.address.article)
    apart = abs(number[0] - own[0]) if is_own_law and number and own else 0
    act = _amending_act(editions, citing)
    is_own_supplement = is_own_law and bool(found.suppl_index)
    is_occasional = bool(_OCCASION.search(law.title + citing.caption)) and not is_own_law
    count = partial(documents_citing, editions.store, law.title, citing.num)
    mentions = 0 if citing.supplementary else _mentions.get(editions.store, (law.id, citing.num), count)
    is_detail = citing.edge.from_paragraph > 1 and apart != 1
    return (
        kin == UNRELATED and law.category != found.edition.law.category,
        is_occasional,
        -(year_of(law.law_num) or 0) if is_occasional else 0,
        bool(act) and not is_own_supplement,
        kin == UNRELATED,
        citing.is_in_range or citing.edge.relation is Relation.QUALIFIES,
        "Act" not in law.law_type and not is_own_law,
        -(year_of(act) or 0) if act else 0,
        is_detail - mentions.bit_length() // 2,  # a step for each fourfold
        is_detail,
        kin,
        citing.supplementary,
        bool(found.address.paragraph) and not citing.paragraph,
        apart,
        -law_standing(law.title, law.law_type),
        law.law_id,
        number,
    )


def not_held(mirror: Mirror, found: FoundStatute, editions: EditionCache | None = None) -> list[Notice]:
    if found.suppl_index and "施行期日" in (found.provision.caption if found.provision else ""):
        return []  # an order that only fixes the day

    def find_lacking() -> list[Notice]:
        kinds = delegated_kinds(found.edition, [text_of(found.element)])
        lacking = lacking_orders(editions or EditionCache(mirror, found.edition.day), found.edition, kinds)
        return [Notice(NoticeKind.NOT_HELD, each.message) for each in lacking]

    return _not_held.get(
        mirror.store, (found.edition.revision.id, found.address, found.edition.day), find_lacking
    )
