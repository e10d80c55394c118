"""The wording that governs a period, on a store that holds every revision of the five main tax Acts.

    python -m benchmarks.periods STORE               measures coverage, accuracy and speed
    python -m benchmarks.periods STORE --draw SEED   prints a fresh sample to label, with its 附則

A sample is of changes to one 項, drawn by comparing texts, each with a period next to its day of enforcement; half
of the periods are years that straddle that day. A model labelled each from the 附則 before seeing any answer: the `old`
wording governs, the `new` one does, or `either` may, by a fact that the period does not give. An answer to `either` is
right only if it is not certain.
"""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from typing import NamedTuple

from benchmarks.stdio import session
from benchmarks.support import DATA, HOUKI, drawing_parser, report, rows_of, share
from legal import numbering
from legal.history.wording import changed_rows
from legal.law_tree import ProvisionKind
from legal.layout.blocks import BlockKind, Position
from legal.text.dates import law_number_key
from legal.text.patterns import KANJI_NUMBER
from legal.text.periods import Period, parse_period
from legal.text.sentences import without_asides
from research.addresses import FoundStatute
from research.errors import Refusal
from research.history.steps import Step, current_text, is_announced, steps_of
from research.history.texts import acts_of, counterpart, reads_the_same, wording
from research.history.versions import find_ever
from research.laws import open_edition
from research.locating import Locator
from research.mirror import Location, Mirror, open_mirror, today
from research.periods.changes import changes_of
from research.periods.governing import governing
from store.editions import HeldProvision

LABELS = DATA / "periods.tsv"
ACTS = ("法人税法", "所得税法", "消費税法", "相続税法", "国税通則法")
_FIRST_DAY = date(2018, 4, 1)  # so that the year before a change lies within e-Gov's history
_TIMED = 60


class ArticleChange(NamedTuple):
    step: Step
    old: HeldProvision | None
    new: HeldProvision | None

    def found(self, position: Position | None = None) -> FoundStatute:
        edition, provision = (self.step.after, self.new) if self.new else (self.step.before, self.old)
        address = Locator(edition.reader, edition.day).address_of(edition, provision, position)
        return FoundStatute(address, edition, provision)


def article_changes(mirror: Mirror) -> Iterator[ArticleChange]:
    """Each 条 of the five Acts that a revision added, reworded or took away."""
    for title in ACTS:
        for step in steps_of(open_edition(mirror, title, today())):
            before, after = step.before, step.after
            pairs = [(counterpart(after, each, before), each) for each in after.not_in(before, 0)]
            pairs += [
                (each, None) for each in before.not_in(after, 0) if not counterpart(before, each, after)
            ]
            for old, new in pairs:
                provision = new or old
                is_article = (
                    provision and provision.kind is ProvisionKind.ARTICLE and ":" not in provision.num
                )
                if is_article and not reads_the_same(mirror.store, old, new):
                    yield ArticleChange(step, old, new)


def coverage(mirror: Mirror) -> None:
    counts: Counter[str] = Counter()
    unread = []
    for each in article_changes(mirror):
        found = each.found()
        change = next(change for change in changes_of(found) if change.after == each.step.revision)
        outcome = "rule" if change.label else "none" if change.has_no_rule and not change.rules else "unread"
        counts[outcome] += 1
        if outcome == "unread":
            unread.append(f"{found.cite} {change.day}")
    total = counts.total()
    report(
        "Changed article versions with a rule, or none", share(total - counts["unread"], total), listed=unread
    )
    report("  with a rule that was read", share(counts["rule"], total))


def _period_near(random_: random.Random, title: str, day: date, *, straddles: bool) -> Period | None:
    years = range(day.year - 1, day.year + 2)
    periods = [Period.calendar_year(year) for year in years]
    if title in ("法人税法", "消費税法", "国税通則法"):
        periods = [Period.year_ending(year, month) for year in years for month in (3, 6, 9, 12)]
    if not straddles and title != "法人税法" and random_.random() < (0.7 if title == "相続税法" else 0.25):
        return Period.day(day + timedelta(days=random_.randint(-200, 200)))
    fitting = [each for each in periods if (each.first < day <= each.last) == straddles]
    near = [each for each in fitting if each.overlaps(day - timedelta(days=200), day + timedelta(days=200))]
    return random_.choice(near) if near else None


def draw(mirror: Mirror, seed: int, size: int) -> None:
    random_ = random.Random(seed)
    taken = {(row[1], row[3]) for row in rows_of(LABELS)}
    pool = [
        each
        for each in article_changes(mirror)
        if each.step.day >= _FIRST_DAY and not is_announced(each.step.revision)
    ]
    random_.shuffle(pool)
    drawn: defaultdict[tuple[str, str], list[tuple[ArticleChange, str, Period]]] = defaultdict(list)
    count = 0
    for change in pool:
        step = change.step
        rows = changed_rows(wording(mirror.store, change.old), wording(mirror.store, change.new))
        paragraphs = sorted({row.position.paragraph for row in rows} - {""})
        period = _period_near(random_, step.after.title, step.day, straddles=count % 2 == 0)
        if count < size and paragraphs and period:
            cite = change.found(Position(random_.choice(paragraphs))).cite
            if (cite, step.revision.stamp) not in taken:
                drawn[step.after.title, step.revision.amendment_law_num or ""].append((change, cite, period))
                count += 1
    for (title, act), cases in sorted(drawn.items()):
        print(f"\n# {title} {act}")
        print(*_supplement_lines([change for change, _, _ in cases]), sep="\n")
        for change, cite, period in cases:
            print(seed, cite, period.label, change.step.revision.stamp, sep="\t")


def _supplement_lines(changes: list[ArticleChange]) -> Iterator[str]:
    """The act's sentences that may bear on these 条, found by their numbers alone."""
    edition, act = current_text(changes[0].step.after), changes[0].step.revision.amendment_law_num or ""
    labels = "|".join(numbering.kanji_label(each.found().address.article) for each in changes)
    naming = re.compile(
        f"(?<!附則)(?:{labels})(?!の{KANJI_NUMBER})|条(?:の{KANJI_NUMBER})*まで|[編章節款]|法(?:律)?(?:$|、)"
    )
    for index, each in enumerate(acts_of(edition), start=1):
        for provision in edition.in_supplements(index, index) if each.key == law_number_key(act) else ():
            for line in wording(edition.reader, provision):
                frame = without_asides(line.text)
                is_rule = (
                    re.search("について適用|から適用|従前の例|効力を有する", frame)
                    and "罰則" not in provision.caption
                )
                if (
                    line.kind is BlockKind.PARAGRAPH
                    and is_rule
                    and naming.search(re.split("の規定は、(?!なお)", frame)[0])
                ):
                    yield f"  附則{provision.num}-{line.position.paragraph} {line.text}"


def _answer(mirror: Mirror, cite: str, period: Period, stamp: str) -> tuple[str, bool]:
    """Whether the answer is from before or after that revision, and whether it is certain."""
    try:
        text = governing(mirror, cite, period)
    except Refusal as refusal:  # it was not there: before it was added, or after it was taken away
        found = find_ever(mirror, cite, today())
        assert isinstance(found, FoundStatute)
        change = next(each for each in changes_of(found) if each.after.stamp == stamp)
        return "new" if change.removes else "old", refusal.problem != "not_held"
    assert isinstance(text.found, FoundStatute) and text.governs
    stamps = [each.stamp for each in text.found.edition.timeline.revisions]
    return "new" if stamps.index(text.found.edition.revision.stamp) >= stamps.index(
        stamp
    ) else "old", text.governs.certain


def accuracy(mirror: Mirror) -> None:
    samples = defaultdict(list)
    for sample, cite, written, stamp, label in rows_of(LABELS):
        period = parse_period(written)
        assert period
        samples[sample].append(
            (f"{cite} {written} {stamp[:8]}", label, *_answer(mirror, cite, period, stamp))
        )
    for sample, cases in samples.items():
        misses = [each for each in cases if (each[3] if each[1] == "either" else each[1] != each[2])]
        listed = (
            f"{case}: {label}, given {given}{', certain' * certain}" for case, label, given, certain in misses
        )
        report(
            f"Sample {sample}: the right wording", share(len(cases) - len(misses), len(cases)), listed=listed
        )
        report("  wrong while certain", sum(certain for *_, certain in misses))
        settled = [certain for _, label, _, certain in cases if label != "either"]
        report("  certain, where the label is old or new", share(sum(settled), len(settled)))


def speed(store: Location) -> None:
    with session([*HOUKI, "serve", "--db-path", str(store.path)]) as server:
        calls = []
        for _, cite, period, *_ in random.Random(0).sample(rows_of(LABELS), _TIMED):
            arguments = {"cite": cite, "period": period}
            if not server.request("tools/call", {"name": "read", "arguments": arguments}).get("isError"):
                calls.append(arguments)
        base = server.median_ms("resolve_abbreviation", [{"abbr": "消法"}] * 200)
        taken = server.median_ms("read", calls)
    report("read with a period, in resolve_abbreviation calls", f"{taken / base:.1f}", f"{taken:.1f} ms")


def main() -> None:
    args = drawing_parser(__doc__, size=150).parse_args()
    with open_mirror(args.store) as mirror:
        if args.draw is not None:
            draw(mirror, args.draw, args.size)
            return
        coverage(mirror)
        accuracy(mirror)
    speed(args.store)


if __name__ == "__main__":
    main()
