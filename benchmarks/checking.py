"""`check_text` on real writing. The store needs `laws`, `history`, the guidance and `saiketsu`.

data/citation_labels.tsv is model-labelled, from what `benchmarks.citation_sample` prints. A label is
`name:条-項-号`, `通達:clause`, `=cite`, `other` for an authority that no store holds, or `-` for no citation.
A leading * marks a citation of an earlier text.
"""

import json
import random
import re
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from benchmarks.citation_sample import anchors, documents, text_of
from benchmarks.findings import drawn_texts, report_alarms
from benchmarks.support import DATA, SHARED, ask, report, rows_of, share, store_parser
from formats.files import FileReader
from legal import numbering
from legal.address import ClauseAddress, StatuteAddress
from legal.guidance.tsutatsu import find_tsutatsu
from legal.numbering import appendix_key
from legal.sources import DocType
from research.checking.check import check
from research.checking.models import Checked, Status
from research.mirror import Location, Mirror, open_mirror, today
from server.mcp.dispatch import Dispatcher

_NAMING_KEYS = {"law_name", "tsutatsu", "kind", "docType"}
_SHAPES = {
    "distinct missing articles": "".join(f"法人税法第{number}条、" for number in range(1000, 21000)),
    "distinct missing clauses": "".join(f"法基通9-2-{number}。" for number in range(100, 9999)) * 2,
    "distinct unknown laws": "".join(
        f"{chr(0x4E00 + number)}凧に関する法律第1条、" for number in range(16000)
    ),
    "citations that exist": "法法22②及び消費税法第30条第1項の規定による。" * 8000,
    "one list": "民法" + "第1条、" * 50_000,
    "同法": "同法第1条" * 40_000,
    "brackets that never close": "（民法1条「" * 34_000,
    "rows with figures": "| 項目 | 限度額（万円） | 法令 | 条 |\n|---|---|---|---|\n"
    + "| 医療費控除の限度額 | 200 | 所得税法 | 73 |\n" * 6000,
    "dated sections with notes": "## 令和6年分\n\n控除は48万円です（注1）。\n\n（注1）所法86\n\n" * 6000,
    "digits": "1" * 200_000,
}


def cases_in(name: str) -> list[dict[str, Any]]:
    return list(map(json.loads, (SHARED / "cases" / name).read_text(encoding="utf-8").splitlines()))


def case_passes(case: dict[str, Any], answer: dict[str, Any]) -> bool:
    citations = answer["citations"]

    def matches(pattern: dict[str, Any]) -> bool:
        return any(pattern.items() <= each.items() for each in citations)

    kinds = [finding["kind"] for each in citations for finding in each.get("findings", ())]
    return (
        all(map(matches, case.get("has", ())))
        and not any(map(matches, case.get("lacks", ())))
        and case.get("all_found", answer["summary"]["all_found"]) == answer["summary"]["all_found"]
        and case.get("findings", kinds) == kinds
        and not (case.get("flagged") and answer["summary"]["ok"])
    )


def measure_cases(store: Location) -> None:
    cases = [*cases_in("check.jsonl"), *cases_in("check-layouts.jsonl")]
    failed = [
        case["text"] for case in cases if not case_passes(case, ask(store, "check_text", text=case["text"]))
    ]
    report("cases that pass", share(len(cases) - len(failed), len(cases)), listed=failed)


def _spelled_out(label: str) -> str:
    """The plainest way of citing what a label names, whose verdict is the one to expect."""
    if label.startswith("="):
        return label[1:]
    name, numbers = label.split(":")
    if find_tsutatsu(name):
        return name + numbers
    parts = zip(numbers.split("-"), "条項号", strict=False)
    return name + "".join(
        number if "別表" in number else numbering.label(number.replace("の", "_"), unit)
        for number, unit in parts
        if number
    )


def _target(checked: Checked) -> tuple[str, ...]:
    address = checked.address
    if isinstance(address, StatuteAddress):
        return (
            address.law.title + ("附則" if address.supplement else ""),
            appendix_key(address.appendix),
            address.article,
            address.paragraph,
            address.item,
        )
    if isinstance(address, ClauseAddress):
        return (address.tsutatsu.part_of or address.tsutatsu.abbr, address.number)
    return (checked.cite,) if checked.cite else ()


def is_right(mirror: Mirror, label: str, got: Checked | None) -> bool:
    if label == "-" or not got:
        return label == "-" and not got
    if label == "other":
        return got.status is Status.UNCHECKED and bool(got.kind or _target(got))
    (expected,) = check(mirror, _spelled_out(label.lstrip("*")), today()).citations
    if _target(got) != _target(expected):
        return False
    if label.startswith("*") and expected.status is not Status.REPEALED:
        return got.status is Status.UNCHECKED or bool(got.judged_on)
    return got.status is expected.status and not got.judged_on


def _is_aside(lead: str) -> bool:
    return len(re.findall("[（(]", lead)) > len(re.findall("[）)]", lead))


def _labelled(mirror: Mirror, rows: list[list[str]]) -> Iterator[tuple[str, str, Checked | None]]:
    """Each label, with where it is and the innermost citation that was found there."""
    by_document = defaultdict(list)
    for _, name, nth, label in rows:
        by_document[name].append((int(nth), label))
    with FileReader() as reader:
        for name, labels in by_document.items():
            text = text_of(name, reader)
            found, citations = anchors(text), check(mirror, text, today()).citations
            for nth, label in labels:
                at = found[nth].start()
                covering = [
                    each
                    for each in citations
                    if each.start <= at < each.end and not _is_aside(text[each.start : at])
                ]
                words = re.sub(r"\s", "", f"{text[max(0, at - 30) : at]}【{found[nth][0]}】")
                yield f"{name} {nth} {words}", label, covering[-1] if covering else None


def measure_samples(mirror: Mirror, wanted: list[str]) -> None:
    rows = rows_of(DATA / "citation_labels.tsv")
    for sample in wanted or dict.fromkeys(row[0] for row in rows):
        tally: Counter[str] = Counter()
        misses = []
        for where, label, got in _labelled(mirror, [row for row in rows if row[0] == sample]):
            kind = "others" if label == "-" else "citations"
            tally[kind] += 1
            if is_right(mirror, label, got):
                tally[f"right {kind}"] += 1
            else:
                tally["false found"] += bool(got and got.status is Status.FOUND)
                misses.append(
                    f"{where}: expected {label}; got {got and (got.status.value, *filter(None, _target(got)))}"
                )
        report(f"sample {sample}: right and definite", share(tally["right citations"], tally["citations"]))
        report("  look-alikes left out", share(tally["right others"], tally["others"]))
        report("  false found", tally["false found"], listed=misses)


def measure_noise(store: Location, seed: int, sample: int) -> None:
    rulings = [name for name in documents() if not name.endswith(".pdf")]
    with FileReader() as reader:
        texts = [text_of(name, reader) for name in random.Random(seed).sample(rulings, sample)]
    entries = [each for text in texts for each in ask(store, "check_text", text=text[:200_000])["citations"]]
    report(
        "entries with no law, 通達 or kind",
        share(sum(not _NAMING_KEYS & set(each) for each in entries), len(entries)),
    )


def measure_alarms(mirror: Mirror, seed: int, sample: int) -> None:
    """In 裁決 and judgments of any year."""
    draw = random.Random(seed)
    for kind in (DocType.SAIKETSU, DocType.HANKETSU):
        report_alarms(mirror, kind, drawn_texts(mirror, kind, draw, sample), listed=True)


def measure_growth(store: Location) -> None:
    patient = Dispatcher(store, query_seconds=600)  # a busy machine must not end the measurement
    report("CPU seconds", "50,000 characters", "200,000")
    for name, text in _SHAPES.items():
        seconds = []
        for length in (50_000, 200_000):
            started = time.process_time()
            assert not patient.call("check_text", {"text": text[:length]}).is_error
            seconds.append(f"{time.process_time() - started:.2f}")
        report(f"  {name}", *seconds)


def main() -> None:
    parts = ("cases", "samples", "noise", "alarms", "growth")
    parser = store_parser(__doc__)
    parser.add_argument("--only", choices=parts, action="append")
    parser.add_argument(
        "--labelled", action="append", default=[], help="which of the labelled samples; all by default"
    )
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--sample", type=int, default=100, help="how many documents to draw")
    args = parser.parse_args()
    wanted = args.only or parts
    if "cases" in wanted:
        measure_cases(args.store)
    if "samples" in wanted:
        with open_mirror(args.store) as mirror:
            measure_samples(mirror, args.labelled)
    if "noise" in wanted:
        measure_noise(args.store, args.seed, args.sample)
    if "alarms" in wanted:
        with open_mirror(args.store) as mirror:
            measure_alarms(mirror, args.seed, args.sample)
    if "growth" in wanted:
        measure_growth(args.store)


if __name__ == "__main__":
    main()
