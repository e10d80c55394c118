"""Last days in 租税特別措置法, against a random sample that a model labelled from the text before seeing any result.

    python -m benchmarks.sunsets STORE               scores every labelled sample
    python -m benchmarks.sunsets STORE --draw SEED   prints a fresh sample to label

The sample is drawn from every date or year that まで, 以前, 前 or 限り follows, by a pattern that shares nothing
with the reader, so that dates which the reader misses are counted. A date is a last day if it is still to come and
closes the period to which the words apply, or if it has passed and ended a measure. A past cut-off between old and
new cases is none, nor are words quoted into another provision.
"""

import csv
import random
import re
from collections import Counter
from datetime import date

from benchmarks.support import DATA, store_parser
from legal.layout.blocks import blocks_of
from research.addresses import resolve
from research.history.notices import history_notices
from research.laws import open_edition
from research.locating import Locator
from research.mirror import Mirror, open_mirror
from research.provenance import NoticeKind

LABELS = DATA / "sunsets.tsv"
DAY = date(2026, 12, 25)
_KANJI = "[元一二三四五六七八九十]+"
_CANDIDATE = re.compile(
    rf"(?:(?:令和|平成|昭和){_KANJI}年|(?<=から)同年)(?:{_KANJI}月{_KANJI}日|度|分)?"
    r"(?=(?:（(?:[^（）]|（[^（）]*）)*）)?(?:まで|以前|前|限り))"
)


def labelled() -> list[dict[str, str]]:
    with LABELS.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def draw(mirror: Mirror, seed: int, size: int) -> None:
    edition, locator = open_edition(mirror, "租税特別措置法", DAY), Locator(mirror.store, DAY)
    taken = {(row["cite"], int(row["nth"])) for row in labelled()}
    seen: Counter[str] = Counter()
    pool = []
    for provision in (each for each in edition.contents if not each.suppl_index):
        for block in blocks_of(edition.element(provision)):
            for match in _CANDIDATE.finditer(text := block.plain):
                cite = locator.address_of(edition, provision, block.position).cite
                seen[cite] += 1
                passage = f"{text[max(0, match.start() - 30) : match.start()]}【{match[0]}】{text[match.end() :][:48]}"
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
        print(f"sample {sample}: {right} of {sum(own.values())} right; {own}")


def main() -> None:
    parser = store_parser(__doc__)
    parser.add_argument("--draw", type=int, metavar="SEED")
    parser.add_argument("--size", type=int, default=135)
    args = parser.parse_args()
    with open_mirror(args.store) as mirror:
        if args.draw is None:
            score(mirror)
        else:
            draw(mirror, args.draw, args.size)


if __name__ == "__main__":
    main()
