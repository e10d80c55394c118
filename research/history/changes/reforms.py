"""One reform as a briefing: what its act and the orders of the same day changed, by law and 条."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import partial

from legal.address import ANY_LAW, StatuteAddress
from legal.history.moved_figures import MovedFigure, moved_figures, opens_alike
from legal.history.timeline import Revision
from legal.history.wording import brief_diff
from legal.law_names import act_title
from legal.law_tree import ProvisionKind
from legal.numbering import sort_key
from legal.sources import MAIN_TAX_ACTS, DocType
from legal.supplements import plain_law_number, year_of
from legal.text.dates import as_typed_date, era_named, era_year_of, find_era_date, law_number_key, parse_year
from legal.text.folding import fold_width
from legal.text.messages import worded
from legal.text.patterns import DATE_NUMBER, TYPED_ERA, compiled
from research.addresses import Found, FoundStatute
from research.errors import Problem, Refusal
from research.history.changes.amendments import (
    caption_of,
    day_to_read,
    describe_provision,
    provision_change,
    rank_of,
)
from research.history.changes.guidance import guidance_changes, key_of_document
from research.history.changes.models import ChangeDescription, LazyChange, Reform, Renumbered, Window
from research.history.differences import Difference, ProvisionDifference, changed_provisions
from research.history.digests import unnumbered_digest
from research.history.steps import Gap, Step, act_name, current_text, steps_of
from research.history.texts import WHOLE, lazy_wording, short_label, wording
from research.laws import fetch_arguments, is_about_tax
from research.mirror import Mirror, today
from research.periods.changes import change_by
from store.amendments import provision_text
from store.caches import Cache
from store.documents import body_of
from store.editions import Edition, HeldProvision
from store.guidance_versions import document_changes
from store.laws import Law, amendments_listed, law_by_key, mirrored_laws, timeline_of
from store.reader import Reader
from store.search.plain_text import searchable_text
from store.sources import is_complete

_OF_YEAR = compiled("(.+?)(?:年度?)?の?(?:税制)?改正法?")
_NUMBERED = compiled(f"({TYPED_ERA})({DATE_NUMBER})年?(?:法律|法)第?({DATE_NUMBER})号?", re.IGNORECASE)
_YEARLY_ACT = compiled("(?:所得税法等|地方税法(?:等|及び.+))の一部を改正する(?:等の)?法律")
_FORMS = "令和7年度改正 や 令和7年法律第13号 のように書いてください"
_FOLLOWING = timedelta(days=456)  # the last 通達 for a reform come by the June of the next year
_LONGEST_DIFF = 500
_DONE_TO = {Difference.ADDED: "新設", Difference.REMOVED: "削除", Difference.MODIFIED: "改正"}
_acts = Cache[list["_Act"]](1)
_descriptions = Cache[ChangeDescription](5000)
_moved_articles = Cache[list[tuple[HeldProvision, HeldProvision]]](500)
_letters = Cache[frozenset[str]](32)


@dataclass(frozen=True)
class _Act:
    key: str
    name: str  # 令和7年法律第13号
    title: str
    promulgated_on: date
    laws: frozenset[int]  # of which it made a listed revision


@dataclass(frozen=True)
class ReformChanges:
    reform: Reform
    window: Window
    changes: list[LazyChange]  # by law and 条, then the 改正通達
    gaps: list[Gap]
    notes: list[str]


def reform_changes(mirror: Mirror, written: str, watched: Sequence[Found]) -> ReformChanges:
    reader = mirror.store
    label, acts = _named(reader, written)
    changes: list[LazyChange] = []
    renumbered: list[Renumbered] = []
    uncompared: dict[str, Gap] = {}
    gaps: list[Gap] = []
    days = [act.promulgated_on for act in acts]
    for edition in _laws(reader, acts, watched):
        own = [each for each in edition.timeline.revisions if _is_part(each, acts)]
        steps = [step for step in steps_of(edition) if step.revision in own]
        if lacking := _not_compared(edition, acts, own, steps, is_yearly=label.endswith("度改正")):
            uncompared[edition.title] = lacking
        gaps += _gaps_before(edition, steps)
        days += (each.day for each in own if each.starts_on)
        found = [(step, change) for step in steps for change in _changed(step, watched)]
        found.sort(key=lambda pair: _order(*pair))
        folded = [change for _, change in found if _only_renumbers(change)]
        changes += (_entry(step, change, watched) for step, change in found if not _only_renumbers(change))
        if folded:
            renumbered.append(Renumbered(edition.title, list(dict.fromkeys(each.address for each in folded))))
    following = Window(min(days), min(act.promulgated_on for act in acts) + _FOLLOWING)
    letters = _letters.get(reader, label, partial(_letters_on, reader, acts, following))
    guidance = (each for each in guidance_changes(reader, following, watched) if each.key in letters)
    changes += sorted(guidance, key=lambda each: (each.day, each.key))
    if not is_complete(reader, source := DocType.KAISEI.source.name):
        gaps.append(Gap(None, None, "改正通達は、未取得か取得が途中です", ("crawl", source)))
    notes = [
        "政省令は、改正法と同じ日に公布されたものです。後から公布されたものは入っていません",
        "改正通達は、本文がこの改正に触れているものです。附則だけの改正は入っていません",
    ]
    names = [f"{act.title}（{act.name}）" if act.title else act.name for act in acts]
    reform = Reform(label, names, renumbered, list(uncompared))
    return ReformChanges(reform, Window(min(days), max(days)), changes, [*uncompared.values(), *gaps], notes)


def _named(reader: Reader, written: str) -> tuple[str, list[_Act]]:
    text, known = as_typed_date(written), _acts.get(reader, (), partial(_listed_acts, reader))
    if match := _NUMBERED.search(text):
        number = f"{era_named(match[1].upper())}{match[2]}年法律第{match[3]}号"
        label = plain_law_number(number)
        acts = [each for each in known if each.key == law_number_key(number)]
    elif (match := _OF_YEAR.fullmatch(text)) and (year := parse_year(match[1])) and year < date.max.year:
        label = f"{era_year_of(date(year, 4, 1))}度改正"
        acts = [
            each
            for each in known
            if each.promulgated_on.year == year and each.promulgated_on.month <= 6 and _is_yearly(each)
        ]
    else:
        raise Refusal(
            Problem.INVALID, f"「{written[:40]}」は改正の名前として読めません", hint=_FORMS, argument="act"
        )
    if not acts:
        message = worded("{}による版は{store} にありません（「改正がない」という結果ではありません）", label)
        raise Refusal(Problem.NOT_HELD, message, remedy=("crawl", "history"), argument="act")
    return label, acts


def _is_yearly(act: _Act) -> bool:
    return bool(_YEARLY_ACT.fullmatch(act.title))


def _listed_acts(reader: Reader) -> list[_Act]:
    acts: dict[str, _Act] = {}
    for law, law_num, title, promulgated_on in amendments_listed(reader):
        if "法律" in law_num:
            key = law_number_key(law_num)
            act = acts.get(key) or _Act(key, plain_law_number(law_num), "", promulgated_on, frozenset())
            acts[key] = replace(act, title=act.title or title, laws=act.laws | {law})
    return list(acts.values())


def _is_part(revision: Revision, acts: Sequence[_Act]) -> bool:
    law_num = revision.amendment_law_num or ""
    return any(_goes_with(law_num, revision.amendment_promulgated_on, act) for act in acts)


def _goes_with(law_num: str, promulgated_on: date | None, act: _Act) -> bool:
    """The act itself, or an order of its day."""
    return law_number_key(law_num) == act.key if "法律" in law_num else promulgated_on == act.promulgated_on


def _laws(reader: Reader, acts: Sequence[_Act], watched: Sequence[Found]) -> Iterator[Edition]:
    """Those that the acts amended and their orders; for a yearly reform, every tax law."""
    amended = [law_by_key(reader, key) for act in acts for key in act.laws]
    titles, is_yearly = tuple(law.title for law in amended), any(map(_is_yearly, acts))
    wanted = {each.edition.law.id for each in watched if isinstance(each, FoundStatute)}

    def is_reached(law: Law) -> bool:
        is_order = act_title(law.title) in titles
        return (is_order or (is_yearly and is_about_tax(law))) and (not watched or law.id in wanted)

    editions = []
    for law in filter(is_reached, mirrored_laws(reader)):
        timeline = timeline_of(reader, law.id)
        if timeline.held:
            editions.append(current_text(Edition(reader, law, timeline, timeline.revisions[-1], today())))
    yield from sorted(editions, key=lambda each: _place(each.law))


def _place(law: Law) -> tuple[int, str, tuple[float, ...]]:
    """The main taxes first, and each Act with its orders."""
    act = act_title(law.title)
    return (MAIN_TAX_ACTS.index(act) if act in MAIN_TAX_ACTS else len(MAIN_TAX_ACTS), act, rank_of(law))


def _not_compared(
    edition: Edition, acts: Sequence[_Act], own: list[Revision], steps: list[Step], *, is_yearly: bool
) -> Gap | None:
    """An amendment shows in a law's 附則 even when neither of its texts is held."""
    reader, first = edition.reader, min(act.promulgated_on for act in acts)
    printed = _supplements_by_day(edition, first.year)
    named = [
        each
        for act in acts
        for each in printed.get(act.promulgated_on, ())
        # The 地方税法 has a yearly act of its own, which is promulgated with the national one.
        if _goes_with(each, act.promulgated_on, act) or (is_yearly and edition.title == "地方税法")
    ]
    compared = {step.revision.act_key for step in steps}
    lacking = [each for each in named if law_number_key(each) not in compared]
    lacking += (each.amendment_law_num or "" for each in own if all(step.revision != each for step in steps))
    if names := "、".join(dict.fromkeys(plain_law_number(each) for each in lacking)):
        reason = worded(
            "{}: {}による改正は、前後の版が{store} に揃っていないため比べていません", edition.title, names
        )
        return Gap(None, None, reason, fetch_arguments(reader, edition.law, first))
    return None


def _gaps_before(edition: Edition, steps: list[Step]) -> Iterator[Gap]:
    for gap in dict.fromkeys(step.gap for step in steps if step.gap):
        yield replace(gap, reason=worded("{}: 他の改正を含むことがあります。{}", edition.title, gap.reason))


def _supplements_by_day(edition: Edition, year: int) -> dict[date, list[str]]:
    """The numbers of that year's acts and orders whose 附則 it prints, by their days of promulgation."""
    by_day: dict[date, list[str]] = {}
    for law_num in edition.amending_law_numbers():
        if year_of(law_num) == year and (day := find_era_date(law_num)):
            by_day.setdefault(day, []).append(law_num)
    return by_day


def _changed(step: Step, watched: Sequence[Found]) -> list[ProvisionDifference]:
    parts = [
        each for each in watched if isinstance(each, FoundStatute) and each.edition.law == step.after.law
    ]
    changes: dict[object, ProvisionDifference] = {}
    for part in parts or [FoundStatute(StatuteAddress(ANY_LAW), step.after)]:
        for change in changed_provisions(step.before, step.after, part):
            is_again = change.provision in changes  # several parts of one 条 are watched
            changes[change.provision] = replace(change, position=WHOLE) if is_again else change
    return list(changes.values())


def _order(step: Step, change: ProvisionDifference) -> tuple[bool, tuple[int, ...], date]:
    """By number, since the stages of one act shift the provisions' places."""
    provision = change.provision
    if provision.kind is ProvisionKind.ARTICLE:
        return False, sort_key(provision.num), step.day
    return True, (provision.position,), step.day


def _only_renumbers(change: ProvisionDifference) -> bool:
    reader, before, after = change.new.reader, change.before, change.after
    return bool(before and after and unnumbered_digest(reader, before) == unnumbered_digest(reader, after))


def _entry(step: Step, change: ProvisionDifference, watched: Sequence[Found]) -> LazyChange:
    listed, reader = provision_change(step, change), step.after.reader
    is_annex = change.provision.kind is ProvisionKind.APPENDIX and not any(
        isinstance(each, FoundStatute) and each.address.appendix for each in watched
    )

    def describe() -> ChangeDescription:
        if is_annex and step.after.title.endswith("施行規則"):
            return replace(_only_named(step, change, "様式"), is_form=True)
        found = FoundStatute(change.address, step.after if change.after else step.before, change.provision)
        ruled = change_by(found, step.revision)
        applies = ruled.placed_label if ruled else ""
        if is_annex and _is_of_numbers(reader, change.provision):
            return replace(_only_named(step, change, "表"), applies=applies)
        described, moves = listed.describe(), _moves(step, change)
        return replace(
            described,
            summary=worded("{}（{}）", described.summary, moves) if moves else described.summary,
            diff=brief_diff(change.rows, _LONGEST_DIFF),
            applies=applies,
            figures=_moved(reader, change),
            difference=Difference.MODIFIED if moves else _difference(reader, change),
        )

    key = (listed.key, change.position, is_annex)
    return replace(listed, describe=partial(_descriptions.get, reader, key, describe))


def _is_of_numbers(reader: Reader, appendix: HeldProvision) -> bool:
    """A 税額表. Its caption need not say so."""
    words = "".join(searchable_text(provision_text(reader, appendix.id)[1]).split())
    return 2 * sum(map(str.isdecimal, words)) > len(words)


def _only_named(step: Step, change: ProvisionDifference, what: str) -> ChangeDescription:
    """A year's reform reissues hundreds of forms and whole 税額表, of which a few marked lines would say nothing."""
    summary = worded("{}による{}の{}", act_name(step.revision), what, _DONE_TO[change.difference])
    described = describe_provision(step.after, change.address, change.provision, summary)
    return replace(described, read_on=day_to_read(step, change))


def _moved(reader: Reader, change: ProvisionDifference) -> tuple[MovedFigure, ...]:
    """Each once for its line."""
    before, after = (wording(reader, each, change.position) for each in (change.before, change.after))
    moved: dict[object, MovedFigure] = {}
    for each in moved_figures(before, after):
        moved.setdefault((each.line, each.position, each.old, each.new), each)
    return tuple(moved.values())


def _moves(step: Step, change: ProvisionDifference) -> str:
    """A 条 that only takes another number is neither new nor gone."""
    moves = _moved_articles.get(step.after.reader, step.key, partial(_articles_moved_by, step))
    came = (f"旧{short_label(old)}からの移動" for old, new in moves if new == change.after)
    went = (f"もとの規定は{short_label(new)}に移動" for old, new in moves if old == change.before)
    return "。".join([*came, *went])


def _articles_moved_by(step: Step) -> list[tuple[HeldProvision, HeldProvision]]:
    reader = step.after.reader
    left: list[tuple[str, HeldProvision]] = []
    arrived: list[tuple[str, HeldProvision]] = []
    for change in _changed(step, ()):
        before, after = change.before, change.after
        was, now = (each and caption_of(each).strip("（）〔〕") for each in (before, after))
        if (
            was != now or _difference(reader, change) is not Difference.MODIFIED
        ) and change.provision.kind is ProvisionKind.ARTICLE:
            left += [(was, before)] if was and before else []
            arrived += [(now, after)] if now and after else []
    alike = [
        (old, new)
        for was, old in left
        for now, new in arrived
        if old.num != new.num
        and (was in now or now in was)
        and opens_alike(wording(reader, old), wording(reader, new))
    ]
    counts = Counter(each for pair in alike for each in pair)
    return [(old, new) for old, new in alike if counts[old] == counts[new] == 1]


def _difference(reader: Reader, change: ProvisionDifference) -> Difference:
    """A 条 that reads 削除 is not there."""
    was_vacant, is_vacant = (lazy_wording(reader, each).is_vacant for each in (change.before, change.after))
    if was_vacant == is_vacant:
        return Difference.MODIFIED
    return Difference.ADDED if was_vacant else Difference.REMOVED


def _letters_on(reader: Reader, acts: Sequence[_Act], window: Window) -> frozenset[str]:
    """The keys of the 改正通達 that name the act, or its year's reform."""
    years = {era_year_of(act.promulgated_on) for act in acts if _is_yearly(act)}
    naming = re.compile(
        "|".join([*(act.name for act in acts), *(f"{year}度[^。]{{0,20}}改正" for year in years)])
    )
    return frozenset(
        key_of_document(each)
        for each in document_changes(reader, window.since, window.until)
        if each.document.doc_type.source.amends
        and naming.search("".join(fold_width(body_of(reader, each.document).text).split()))
    )
