"""Last days in 租税特別措置法, against a random sample that a model labelled from the text before seeing any result.

    python -m benchmarks.sunsets STORE               scores every labelled sample
    python -m benchmarks.sunsets STORE --draw SEED   prints a fresh sample to label
    python -m benchmarks.sunsets STORE --draw SEED --triggers

The sample is drawn from every date or year that まで, 以前, 前 or 限り follows, by a pattern that shares nothing
with the reader, so that dates which the reader misses are counted. A date is a last day if it is still to come and
closes the period to which the words apply, or if it has passed and ended a measure. A past cut-off between old and
new cases is none, nor are words quoted into another provision.

The samples of triggers are the last days among those since 2025 that まで follows. Each is labelled with what must fall by it:
a year's start (`begins`), its end (`ends`), any of its days (`contains`), a 年分 (`year`) or an `event`. It is right
if the notice for that day says `expired` or `expiring` as the label implies, in all of four questions.
"""

import csv
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

from benchmarks.support import DATA, drawing_parser, report, share
from legal.layout.blocks import blocks_of
from legal.text.periods import Period, When
from legal.text.sentences import without_asides
from research.addresses import FoundStatute, resolve
from research.history.differences import cited_by
from research.history.last_days import expiry
from research.laws import open_edition
from research.locating import Locator
from research.mirror import Mirror, open_mirror
from research.provenance import NoticeKind
from research.reading.notices import history_notices

LABELS = DATA / "sunsets.tsv"
TRIGGERS = DATA / "sunset_triggers.tsv"
DAY = date(2026, 12, 25)
_KANJI = "[元一二三四五六七八九十]+"
_CANDIDATE = re.compile(
    rf"(?:(?:令和|平成|昭和){_KANJI}年|(?<=から)同年)(?:{_KANJI}月{_KANJI}日|度|分)?"
    r"(?=(?:（(?:[^（）]|（[^（）]*）)*）)?(?:まで|以前|前|限り))"
)
_RECENT = re.compile(f"令和(?![元二三四五六]年){_KANJI}年(?:{_KANJI}月{_KANJI}日|度|分)?(?=まで)")


def labelled(path: Path = LABELS) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def draw(mirror: Mirror, seed: int, size: int, *, triggers: bool) -> None:
    edition, locator = open_edition(mirror, "租税特別措置法", DAY), Locator(mirror.store, DAY)
    taken = {(row["cite"], int(row["nth"])) for row in labelled(TRIGGERS if triggers else LABELS)}
    seen: Counter[str] = Counter()
    pool = []
    for provision in (each for each in edition.contents if not each.suppl_index):
        for block in blocks_of(edition.element(provision)):
            for match in (_RECENT if triggers else _CANDIDATE).finditer(text := block.plain):
                cite = locator.address_of(edition, provision, block.position).cite
                seen[cite] += 1
                before, after = text[max(0, match.start() - 30) : match.start()], text[match.end() :]
                passage = f"{before}【{match[0]}】{without_asides(after)[:70] if triggers else after[:48]}"
                if (cite, seen[cite]) not in taken:
                    pool.append(f"{cite}\t{seen[cite]}\t{passage!r}")
    print("\n".join(random.Random(seed).sample(pool, size)))


def score(mirror: Mirror) -> None:
    counts: Counter[tuple[str, str]] = Counter()
    for row in labelled():
        notices = history_notices(mirror, resolve(mirror, row["cite"], DAY), DAY)
        given = {str(each.date) for each in notices if each.kind in (NoticeKind.EXPIRING, NoticeKind.EXPIRED)}
        if row["label"] == "no":
            outcome = "wrongly given" if row["date"] in given else "rightly left out"
        else:
            outcome = "found" if row["date"] in given else "missed"
        counts[row["sample"], outcome] += 1
        if outcome in ("missed", "wrongly given"):
            print(f"{outcome}: {row['cite']} {row['date']}; given {sorted(given)}")
    for sample in dict.fromkeys(sample for sample, _ in counts):
        own = {outcome: count for (each, outcome), count in sorted(counts.items()) if each == sample}
        right = own.get("found", 0) + own.get("rightly left out", 0)
        report(f"Sample {sample}: last days", share(right, sum(own.values())), own)


def _expected(trigger: str, day: date) -> Iterator[tuple[When, NoticeKind]]:
    """On the day and four weeks on, with no period; then for the last year that holds the day, and the next."""
    later = day + timedelta(days=28)
    runs_on = trigger in ("begins", "contains")
    yield day, NoticeKind.EXPIRING
    yield later, NoticeKind.EXPIRING if runs_on else NoticeKind.EXPIRED
    if trigger == "year":
        yield Period.calendar_year(day.year), NoticeKind.EXPIRING
        yield Period.calendar_year(day.year + 1), NoticeKind.EXPIRED
    else:
        straddling = Period.year_ending(later.year, later.month)
        yield straddling, NoticeKind.EXPIRED if trigger == "ends" else NoticeKind.EXPIRING
        yield Period.year_ending(day.year + 1, day.month), NoticeKind.EXPIRED


def score_triggers(mirror: Mirror) -> None:
    totals, misses = Counter[str](), defaultdict[str, list[str]](list)
    for row in labelled(TRIGGERS):
        cited, day = cited_by(resolve_statute(mirror, row["cite"])), date.fromisoformat(row["date"])
        wrong = []
        for when, kind in _expected(row["trigger"], day):
            asked = (
                cited
                if isinstance(when, Period)
                else replace(cited, edition=replace(cited.edition, day=when))
            )
            notices = expiry(asked, when if isinstance(when, Period) else None)
            if kind not in (given := [each.kind for each in notices if each.date == day]):
                wrong.append(f"{getattr(when, 'label', when)}: {' '.join(given) or 'nothing'}")
        totals[row["sample"]] += 1
        if wrong:
            misses[row["sample"]].append(f"{row['cite']} {day} {row['trigger']}; {wrong}")
    for sample, total in totals.items():
        report(f"Sample {sample}: triggers", share(total - len(misses[sample]), total), listed=misses[sample])


def resolve_statute(mirror: Mirror, cite: str) -> FoundStatute:
    found = resolve(mirror, cite, DAY)
    assert isinstance(found, FoundStatute)
    return found


def main() -> None:
    parser = drawing_parser(__doc__, size=135)
    parser.add_argument("--triggers", action="store_true")
    args = parser.parse_args()
    with open_mirror(args.store) as mirror:
        if args.draw is None:
            score(mirror)
            score_triggers(mirror)
        else:
            draw(mirror, args.draw, args.size, triggers=args.triggers)


if __name__ == "__main__":
    main()
