"""How well citations of judgments are read, and how often `mismatch` is raised rightly and wrongly.

STORE is a crawl of `--corpus all`. `--draw SEED` prints places to label blind; the labels are of seed 2.
"""

import json
import random
import re
import tarfile
from collections import Counter
from dataclasses import replace
from datetime import date, timedelta
from functools import cache

from benchmarks.support import DATA, SHARED, ask, drawing_parser, report, rows_of, share
from legal.address import JudgmentAddress, WrittenDate
from legal.citations.everyday.judgments import find_judgments
from legal.citations.everyday.patterns import fold_citations
from research.checking.judgments import check_judgment
from research.cited_judgments import cited_judgments
from store.location import Location
from store.reader import Reader, open_unchecked
from store.search.guidance import passage_text

_PLANTING_SEED, _PLANTED = 3, 200
# Apart from the grammar: a day, with a word for a decision beside it and a word for a court not far before.
_DAY = re.compile("[0-9]+ ?[月.] ?[0-9]+ ?日?")
_COURT_BEFORE = re.compile("(?:最高裁|[高地]裁|裁判所|大審院|[最高地小大][判決])[^。]{0,60}$")
_DECISION_BEFORE = re.compile("(?:[判決定]|法廷)[・（ ]?[昭平令大][和成正]?[0-9元]+[年.]$")
_DECISION_AFTER = re.compile("(?!最高裁判所第)[^。、]{0,6}?(?:判決|決定|法廷)")


@cache
def texts() -> dict[str, str]:
    """By 順号, each with its lines joined."""
    with tarfile.open(SHARED / "corpus" / "nta-sosho.tar.xz") as archive:
        files = filter(None, (archive.extractfile(each) for each in archive))
        judgments = (json.loads(line) for file in files for line in file)
        return {
            each["number"]: fold_citations("".join(line for page in each["pages"] for line in page))
            for each in judgments
        }


def draw_sample(seed: int, size: int) -> None:
    places = [
        (serial, day.start(), day.end())
        for serial, text in sorted(texts().items())
        for day in _DAY.finditer(text)
        if _COURT_BEFORE.search(text, max(0, day.start() - 70), day.start())
        and (
            _DECISION_AFTER.match(text, day.end())
            or _DECISION_BEFORE.search(text, max(0, day.start() - 12), day.start())
        )
    ]
    for serial, start, end in random.Random(seed).sample(places, size):
        text = texts()[serial]
        print(serial, start, f"{text[max(0, start - 48) : start]}▶{text[start : end + 12]}", sep="\t")


def reading() -> None:
    """A label is the court without its bench, and the date; or `-` where no judgment is cited."""
    outcomes: Counter[tuple[bool, bool]] = Counter()
    misses = []
    for serial, written_at, label in rows_of(DATA / "judgment_citations.tsv"):
        text, offset, read = texts()[serial], int(written_at), "-"
        for citation in find_judgments(text):
            cited = citation.address
            if citation.start <= offset < citation.end and isinstance(cited, JudgmentAddress) and cited.court:
                court = cited.court if cited.court.place else cited.court.whole
                read = f"{court.name} {cited.decided.text}"
        outcomes[label != "-", read == label] += 1
        if read != label:
            misses.append(f"{label}, read as {read}: {text[max(0, offset - 40) : offset + 20]}")
    for name, is_one in (("Read to the right court and date", True), ("Look-alikes left alone", False)):
        right = outcomes[is_one, True]
        report(name, share(right, right + outcomes[is_one, False]))
    report("Misses", len(misses), listed=misses)


def real_citations(reader: Reader) -> list[JudgmentAddress]:
    passages = reader.values("SELECT DISTINCT passage FROM judgment_citations")
    found = (each for key in passages for each in find_judgments(fold_citations(passage_text(reader, key))))
    return [
        each.address for each in found if isinstance(each.address, JudgmentAddress) and not each.is_short_name
    ]


def mismatches(store: Location) -> None:
    with open_unchecked(store) as reader:
        times = Counter(each for each in real_citations(reader) if each.decided.day)
        raised = {
            each: verdict.mismatch for each in times if (verdict := check_judgment(reader, each)).mismatch
        }
        report(
            "Raised on real citations",
            share(sum(times[each] for each in raised), times.total()),
            listed=[f"{each.cite}: {mismatch.message}" for each, mismatch in raised.items() if mismatch],
        )
        judgments = (cited for each in times if each.reported for cited in cited_judgments(reader, each)[:1])
        often = {each.cite: each for each in judgments if each.cited_by_count > 1 and each.reporter}
    draw = random.Random(_PLANTING_SEED)
    cases = [often[cite] for cite in sorted(often) if not often[cite].address.decided.never_was]
    planted = draw.sample(cases, min(_PLANTED, len(cases)))
    missed = [each for each in planted if not _is_caught(store, _misdated(each.address, draw))]
    for name, least in (
        ("Wrong dates caught, of cases cited twice or more", 1),
        ("  and twice with that reporter", 2),
    ):
        total, lost = (sum(each.agreeing >= least for each in among) for among in (planted, missed))
        report(name, share(total - lost, total))
    report("Missed", listed=[f"{each.cite}, given by {each.agreeing}" for each in missed])


def _misdated(address: JudgmentAddress, draw: random.Random) -> JudgmentAddress:
    day = date(*address.decided[:3]) + timedelta(draw.choice([-365, -31, -10, -1, 1, 10, 31, 365]))
    return replace(address, decided=WrittenDate.of(day))


def _is_caught(store: Location, address: JudgmentAddress) -> bool:
    answer = ask(store, "check_text", text=f"この点は判例が示すとおりである（{address.cite}）。")
    return any(
        finding["kind"] == "mismatch" for each in answer["citations"] for finding in each.get("findings", ())
    )


def main() -> None:
    arguments = drawing_parser(__doc__, size=215).parse_args()
    if arguments.draw is not None:
        draw_sample(arguments.draw, arguments.size)
    else:
        reading()
        mismatches(arguments.store)


if __name__ == "__main__":
    main()
