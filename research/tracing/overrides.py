"""The provisions that set one aside: which of them hold at a given time, and which reach the most taxpayers."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date, timedelta
from functools import partial

from legal import numbering
from legal.history.named_days import Calendar, named_days
from legal.history.sunsets import Sunset, has_ended, is_yet_to_start
from legal.history.timeline import HISTORY_STARTS
from legal.history.triggers import triggers_in
from legal.layout.blocks import Position
from legal.search.standing import law_standing
from legal.supplements import year_of
from legal.text.dates import law_number_key
from legal.text.patterns import KANJI_NUMBER, compiled
from legal.text.periods import Period, When
from legal.tracing.relations import Relation
from research.addresses import FoundStatute
from research.history.calendars import Calendars
from research.history.differences import CitedPart
from research.history.last_days import last_day_of, suspensions_for
from research.history.paragraphs import paragraph_sentences
from research.tracing.edition_cache import EditionCache
from research.tracing.incoming import UNRELATED, kinship
from store.caches import Cache
from store.citations.incoming import Citing, documents_citing
from store.last_days import sets_last_day_from

_RECENT_YEARS = 5
_YEARS_OF_RELIEF = 20
_ONE_DISASTER = compiled("震災|感染症.*特例|年.*(?:地震|豪雨|台風|災害)")  # in a law's title
_LAST_RETURN = timedelta(days=550)  # a year that takes in the last day is filed this long after it
_TRANSITIONAL = compiled("経過(?:措置|規定)")
# A measure for one disaster, region or event reaches few, however much guidance it has drawn.
_OCCASION = compiled(
    "震災|災害|被災|復興(?!特別|のための施策)|感染症|沖縄|小笠原|奄美|博覧会|競技大会|合衆国|国際連合"
)
_mentions = Cache[int](20_000)


def holding(editions: EditionCache, found: FoundStatute, rows: list[Citing], when: When) -> list[Citing]:
    """Each provision once, by the 項 that holds then. Those that reach the most taxpayers come first."""
    nearest: dict[object, Citing] = {}
    for row in sorted(rows, key=lambda row: _distance(editions, found, row)):
        act = amending_act(editions, row)
        key = (
            (law_number_key(act), row.num) if act else row.provision
        )  # each amended law prints an act's 附則
        stages = () if key in nearest else _stages(editions, found, row)
        if stage := next((each for each in stages if _holds(editions, each, when)), None):
            nearest[key] = stage
    return list(nearest.values())


def worth_naming(editions: EditionCache, found: FoundStatute, rows: Iterable[Citing]) -> Iterator[Citing]:
    """Leaves out spent 経過措置, and names at most one 条 of each amending act."""
    named: set[str] = set()
    for citing in rows:
        act = law_number_key(amending_act(editions, citing) or "")
        # Whoever reads a 経過措置 or a disaster's relief needs the old ones that displace it.
        if found.address.supplement or _ONE_DISASTER.search(found.edition.title):
            yield citing
        elif act not in named and not _is_spent(editions, citing):
            yield citing
            if act:
                named.add(act)


def starts_later(editions: EditionCache, citing: Citing, when: When) -> bool:
    """By its own words: 令和七年分以後の各年分において."""
    position = Position(paragraph_citing(citing))
    lines = (
        each for each in paragraph_sentences(editions.store, citing.provision) if each.position == position
    )
    stated = (each for line in lines for each in triggers_in(line.text, named_days(line.text, Calendar())))
    triggers = [each.trigger for each in stated if each.trigger.first and not each.depth]
    period = when if isinstance(when, Period) else Period.day(when)
    return bool(triggers) and all(is_yet_to_start(each, period) for each in triggers)


def last_day(editions: EditionCache, citing: Citing) -> Sunset | None:
    return last_day_of(_part(editions, citing))


def amending_act(editions: EditionCache, citing: Citing) -> str | None:
    """The number of the act in whose 附則 it stands."""
    if not citing.supplementary:
        return None
    edition, provision = editions.source(citing)
    return edition.amending_law(provision.suppl_index)


def paragraph_citing(citing: Citing) -> str:
    """The number of the 項 that overrides."""
    return str(citing.edge.from_paragraph or 1)


def _part(editions: EditionCache, citing: Citing) -> CitedPart:
    return CitedPart(*editions.source(citing), Position(paragraph_citing(citing)))


def _stages(editions: EditionCache, found: FoundStatute, citing: Citing) -> Iterator[Citing]:
    """The row names only the first 項 that overrides. A later one may take over when that has ended."""
    yield citing
    label = numbering.kanji_label(found.address.article) if found.address.article else "別表"
    for line in paragraph_sentences(editions.store, citing.provision):
        number = int(line.position.paragraph) if line.position.paragraph.isdecimal() else 0
        is_later = number > citing.edge.from_paragraph and label in line.text
        if is_later and re.search(f"{label}(?!の{KANJI_NUMBER})[^。]*(?:にかかわらず|」とあ)", line.text):
            later = citing._replace(edge=citing.edge._replace(from_paragraph=number))
            if last_day(editions, later):
                yield later


def _holds(editions: EditionCache, citing: Citing, when: When) -> bool:
    """False if it has ended, has yet to start or is suspended. Suspending a 条's first 項 suspends the rest."""
    if amending_act(editions, citing) and _is_spent(editions, citing):
        return True  # it is only counted, so it is not read
    part, end = _part(editions, citing), last_day(editions, citing)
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


def _is_spent(editions: EditionCache, citing: Citing) -> bool:
    """A 経過措置 or a disaster's relief stays in the text for ever.

    An old one counts only while its own words keep it running.
    """
    law, act = editions.law(citing.law), amending_act(editions, citing)
    is_transitional = act or _TRANSITIONAL.search(citing.caption + law.title)
    if not (is_transitional or _ONE_DISASTER.search(law.title)):
        return False
    if (year_of(act or law.law_num) or 0) >= editions.day.year - (
        _RECENT_YEARS if is_transitional else _YEARS_OF_RELIEF
    ):
        return False
    since = editions.day - _LAST_RETURN
    if since >= HISTORY_STARTS and not sets_last_day_from(
        editions.store, citing.provision, since, editions.day
    ):
        return True
    edition, provision = editions.source(citing)
    return all(each.day < since for each in Calendars(edition).sunsets(provision))


def _distance(editions: EditionCache, found: FoundStatute, citing: Citing) -> tuple[object, ...]:
    """Least for the one that reaches the most taxpayers.

    The more guidance cites a 条, the more people use it. One that displaces the provision in its first 項 is there to
    do so; a later 項 mostly settles a detail of its own.
    """
    law, kin = editions.law(citing.law), kinship(editions, found, citing.law)
    number, is_own_law = numbering.sort_key(citing.num), citing.law == found.edition.law.id
    own = numbering.sort_key(found.address.article)
    apart = abs(number[0] - own[0]) if is_own_law and number and own else 0
    act = amending_act(editions, citing)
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
