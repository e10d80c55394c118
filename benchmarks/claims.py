"""Figures and dates: the cases, real outdated figures, planted errors, and how many claims get a verdict.

    python -m benchmarks.claims STORE [--seed N] [--sample DOCUMENTS] [--only PART] [--list]

The writing is タックスアンサー and 質疑応答事例, each checked whole. An error is planted where string search, with none of
the checker's code, finds the figure or the date in a provision that the document cites, outside the question and
outside sentences that name a party or work out a sum. `--only confirmed` prints 200 confirmed claims for labelling.
"""

import json
import random
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import pairwise
from zlib import crc32

from benchmarks.findings import provision_text
from benchmarks.support import DATA, SHARED, report, share, store_parser
from legal.findings.values import label_of
from legal.law_tree import ProvisionKind
from legal.layout.blocks import Block, blocks_of
from legal.search.folding import fold
from legal.search.query import spellings
from legal.sources import DocType
from legal.text.dates import ONE_DAY, era_date
from legal.text.figures import figures_in
from legal.text.periods import Period
from legal.text.sentences import sentences_of, without_asides
from research.addresses import FoundStatute, resolve
from research.checking.check import check
from research.checking.models import Report
from research.findings.models import Claim, ClaimKind, ClaimVerdict, Finding
from research.locating import Locator
from research.mirror import Mirror, open_mirror, today
from store.documents import body_of, newest_documents
from store.editions import Edition, HeldProvision

LEARNT_FROM, TUNED_ON, HELD_OUT = (1, 2, 3, 5, 6, 7), (0,), (4,)  # eighths of the pages and of the memos
_LAWS = ("所得税法", "法人税法", "消費税法", "相続税法", "国税通則法")
_LAYOUTS = {
    "prose": "{words}とされています（{cite}）。",
    "bullet": "- {caption}：{words}（{cite}）",
    "row": "| 項目 | 内容 | 根拠 |\n|---|---|---|\n| {caption} | {words} | {cite} |",
    "heading": "## {caption}（{cite}）\n\n{words}です。",
}
_CLEAR_OF_A_CHANGE = timedelta(days=370)
_FIGURE = re.compile(
    r"(?<![\d,，.．成和治正平令昭])(?<!分の)(?<![年月])(?P<number>\d[\d,，]*)"
    r"(?P<unit>[万億]?円|[%％]|パーセント|平方メートル|歳|年(?![\d分度○])|[かヶ]月|[月日](?=以|間|を経))"
    r"(?P<bound>以下|未満|以上|超|を超え)?"
)
_LAST_DAY = re.compile(r"(?:令和|平成)(?P<year>\d+)年\d+月\d+日(?=まで)")
_MARK = re.compile(r"\{\{(.*?)\|(.*?)\}\}")
_OF_A_CASE = re.compile("本件|当社|照会|私|[甲乙A-ZＡ-Ｚ]|か。|ました|であった|例えば|[=＝]|（例|ご質問")
_SWAPPED = {"以下": "未満", "未満": "以下", "以上": "超", "超": "以上"}
_OURS = (ClaimKind.FIGURE, ClaimKind.DATE)
_LABELLED = 200


@dataclass(frozen=True)
class Options:
    seed: int
    sample: int
    listed: bool
    eighths: Collection[int]
    documents: list[tuple[str, Report]] = field(default_factory=list)  # checked once for all the parts


def cases(mirror: Mirror, options: Options) -> None:
    if not (path := SHARED / "cases" / "claims.jsonl").exists():
        return
    rows = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    for name, is_wrong in (("Cases, errors caught", True), ("Cases, right statements left alone", False)):
        texts = [row["text"] for row in rows if ("wrong" in row) is is_wrong]
        missed = [text for text in texts if bool(check(mirror, text, today()).findings) is not is_wrong]
        report(name, share(len(texts) - len(missed), len(texts)), listed=missed if options.listed else ())


@dataclass(frozen=True)
class Outdated:
    cite: str
    caption: str
    words: str  # the old figure with its clause
    figure: str
    day: date  # on which the new text came into force
    held_since: date


def _outdated_figures(mirror: Mirror) -> Iterator[Outdated]:
    """Where two revisions have one line that is the same around a figure, and the figure differs."""
    for title in (name + ending for name in _LAWS for ending in ("", "施行令")):
        found = resolve(mirror, f"{title}第1条", today())
        assert isinstance(found, FoundStatute)
        law, timeline = found.edition.law, found.edition.timeline
        spans = [each for each in timeline.periods if each.revision.has_text and each.start <= today()]
        editions = [Edition(mirror.store, law, timeline, each.revision, each.start) for each in spans]
        for old, new in pairwise(editions):
            later = {each.num: each for each in new.of_kind(ProvisionKind.ARTICLE) if not each.suppl_index}
            for before in (each for each in old.of_kind(ProvisionKind.ARTICLE) if not each.suppl_index):
                if (
                    (after := later.get(before.num))
                    and after.id != before.id
                    and after.caption == before.caption
                ):
                    yield from _moved(old, before, new, after, spans[0].start)


def _moved(
    old: Edition, before: HeldProvision, new: Edition, after: HeldProvision, since: date
) -> Iterator[Outdated]:
    blocks = [each for each in blocks_of(new.element(after)) if each.text.text]
    counts, kept = Counter(each.position for each in blocks), {each.plain for each in blocks}
    lines = {each.position: each for each in blocks if counts[each.position] == 1}
    for block in blocks_of(old.element(before)):
        if not block.text.text or not (other := lines.get(block.position)) or block.plain in kept:
            continue
        now = _figures_by_context(other)
        for (lead, tail), (figure, words) in _figures_by_context(block).items():
            if (lead, tail) in now and figure not in {each for each, _ in now.values()}:
                cite = Locator(new.reader, new.day).address_of(new, after, block.position).cite
                yield Outdated(cite, before.caption.strip("（）"), words, figure, new.day, since)


def _figures_by_context(block: Block) -> dict[tuple[str, str], tuple[str, str]]:
    text, found = without_asides(block.plain), {}
    for each in figures_in(text):
        lead = re.split("[、。]", text[: each.start].removesuffix("、"))[-1][-30:].replace("　", "は")
        bound = re.match("以[下上内]|未満|を超える場合|", text[each.end :])
        figure = label_of(each.unit, each.value)
        if bound and "第" not in lead:
            found[lead[-6:], text[each.end : each.end + 3]] = figure, f"{lead}{figure}{bound[0]}"
    return found


def outdated(mirror: Mirror, options: Options) -> None:
    """Dated a year clear of the change, so that a year which runs across it leaves no doubt."""
    figures = list(_outdated_figures(mirror))
    total, earlier, missed, misdated, alarms = 0, 0, [], [], []
    for each in random.Random(options.seed).sample(figures, min(options.sample, len(figures))):
        after, before = each.day + _CLEAR_OF_A_CHANGE, each.day - _CLEAR_OF_A_CHANGE
        for layout in _LAYOUTS.values():
            body = layout.format(cite=each.cite, caption=each.caption, words=each.words)
            total += 1
            if not (claim := _fault_on(mirror, f"基準日：{era_date(after)}\n\n{body}", each)):
                missed.append(f"{each.day} {body!r}")
            elif not claim.finding or not _is_the_eve(claim.finding, each.day):
                misdated.append(f"{each.day} {body!r} {claim.finding and claim.finding.message}")
            if before >= each.held_since:
                earlier += 1
                if claim := _fault_on(mirror, f"基準日：{era_date(before)}\n\n{body}", each):
                    alarms.append(f"{each.day} {body!r} {claim.finding and claim.finding.message}")
    shown = options.listed
    report(
        "Outdated figures, caught",
        share(total - len(missed), total),
        f"{len(figures)} figures",
        listed=missed * shown,
    )
    report(
        "  with the right was_right_until",
        share(total - len(missed) - len(misdated), total),
        listed=misdated * shown,
    )
    report("  alarms when dated before the change", share(len(alarms), earlier), listed=alarms * shown)


def _fault_on(mirror: Mirror, text: str, each: Outdated) -> Claim | None:
    start = text.rindex(each.words) + each.words.rindex(each.figure)
    return next(
        (claim for claim in check(mirror, text, today()).claims if claim.finding and claim.start == start),
        None,
    )


def _is_the_eve(finding: Finding, day: date) -> bool:
    """The day or the 年分 before the change, or the day before the one from which its 附則 applies it."""
    until = finding.was_right_until
    if not until or until.endswith("分"):
        return until in (Period.calendar_year(day.year + step).label for step in (-1, 0))
    first = date.fromisoformat(until) + ONE_DAY
    return first == day or (
        abs(first - day) < _CLEAR_OF_A_CHANGE and f"{era_date(first)}以後" in finding.message
    )


def pages(mirror: Mirror, eighths: Collection[int]) -> list[str]:
    """The タックスアンサー and 質疑応答事例 are dealt into eight parts by their ids. Those with no figure are left out."""
    texts = (
        body_of(mirror.store, each).text
        for kind in (DocType.TAX_ANSWER, DocType.QA)
        for each in sorted(newest_documents(mirror.store, kind), key=lambda each: each.doc_id)
        if crc32(f"{kind}:{each.doc_id}".encode()) % 8 in eighths
    )
    return [each for each in texts if _FIGURE.search(each) or _LAST_DAY.search(each)]


def memos(eighths: Collection[int]) -> list[str]:
    texts = (DATA / "memos.md").read_text(encoding="utf-8").split("=====\n")
    return [each for number, each in enumerate(texts) if number and number % 8 in eighths]


def filled(memo: str, wrong: Collection[int] = ()) -> tuple[str, list[range]]:
    """With the wrong words at those marks and the right ones at the rest, and where each mark then stands."""
    first, *parts = _MARK.split(memo)
    text, spans = first, []
    for number, (right, slip, rest) in enumerate(zip(parts[::3], parts[1::3], parts[2::3], strict=True)):
        words = slip if number in wrong else right
        spans.append(range(len(text), len(text) + len(words)))
        text += words + rest
    return text, spans


def _documents(mirror: Mirror, options: Options) -> list[tuple[str, Report]]:
    if not options.documents:
        options.documents.extend(
            (text, check(mirror, text, today())) for text in pages(mirror, options.eighths)
        )
    return options.documents


def office(mirror: Mirror, options: Options) -> None:
    """Each memo as it is right, and four times more with every fourth mark wrong."""
    marks, alarms, unconfirmed, missed, passed = 0, [], [], [], []
    for memo in memos(options.eighths):
        text, spans = filled(memo)
        claims = [each for each in check(mirror, text, today()).claims if each.kind in _OURS]
        marks += len(spans)
        alarms += [
            f"{each.finding.message} :: {_in_context(text, each.start, each.end)}"
            for each in claims
            if each.finding
        ]
        for span in spans:
            if not (claim := _claim_at(claims, span)) or claim.verdict is not ClaimVerdict.CONFIRMED:
                unconfirmed.append(f"{claim and claim.reason} :: {_in_context(text, span.start, span.stop)}")
        for wrong in (range(first, len(spans), 4) for first in range(4)):
            text, places = filled(memo, wrong)
            claims = [each for each in check(mirror, text, today()).claims if each.kind in _OURS]
            for span in (places[number] for number in wrong):
                if not (claim := _claim_at(claims, span)) or not claim.finding:
                    missed.append(
                        f"{claim and (claim.reason or claim.cite)} :: {_in_context(text, span.start, span.stop)}"
                    )
                    passed += missed[-1:] if claim and claim.verdict is ClaimVerdict.CONFIRMED else []
    shown = options.listed
    report(
        "Memos, right statements confirmed",
        share(marks - len(unconfirmed), marks),
        listed=unconfirmed * shown,
    )
    report("  alarms", len(alarms), listed=alarms * shown)
    report("  errors caught", share(marks - len(missed), marks), listed=missed * shown)
    report("  errors confirmed", share(len(passed), marks), listed=passed * shown)


def _claim_at(claims: list[Claim], span: range) -> Claim | None:
    return next((each for each in claims if each.start < span.stop and span.start < each.end), None)


def _in_context(text: str, start: int, end: int, wrong: str = "") -> str:
    marked = (
        f"{text[max(0, start - 60) : start]}【{text[start:end]}{wrong and '→'}{wrong}】{text[end : end + 30]}"
    )
    return marked.replace("\n", "⏎")


def _has_figure(folded: str, figure: str, bound: str = "") -> bool:
    numeral = "[0-9一二三四五六七八九十百千万]"
    return any(
        re.search(f"(?<!{numeral}){re.escape(each)}(?!{numeral})を?{fold(bound.removeprefix('を'))}", folded)
        for each in spellings(fold(figure))
    )


def _plants(text: str, checked: Report, draw: random.Random) -> Iterator[tuple[str, int, int, str]]:
    """The kind of error, where it goes, and the wrong words."""
    provisions = fold("\n".join(map(provision_text, checked.citations)))
    answer = max(text.find("【回答要旨】"), 0)
    for sentence in (
        each for each in sentences_of(text) if each.start >= answer and not _OF_A_CASE.search(each.text)
    ):
        for match in _FIGURE.finditer(text, sentence.start, sentence.end):
            unit, bound = match["unit"].replace("パーセント", "%"), match["bound"] or ""
            if not _has_figure(provisions, match["number"] + unit, bound):
                continue
            value = int(re.sub("[,，]", "", match["number"]))
            step = 10 ** (len(str(value)) - 1)
            others = [value + step * count for count in (-2, -1, 1, 2, 3)] + [value * 2]
            if wrong := [
                each for each in others if each > 0 and not _has_figure(provisions, f"{each}{unit}")
            ]:
                yield "figure", *match.span("number"), f"{draw.choice(wrong):,}"
            if bound in _SWAPPED:
                yield "boundary", *match.span("bound"), _SWAPPED[bound]
        for match in _LAST_DAY.finditer(text, sentence.start, sentence.end):
            if _has_figure(provisions, match[0], "まで"):
                yield "date", *match.span("year"), str(int(match["year"]) + draw.choice((-1, 1, 2)))


def planted(mirror: Mirror, options: Options) -> None:
    """At most one of each kind in a document's prose, and one in its tables."""
    draw = random.Random(options.seed)
    totals, missed = Counter[str](), dict[str, list[str]]()
    for text, checked in _documents(mirror, options):
        groups: dict[str, list[tuple[int, int, str]]] = {}
        for kind, start, end, wrong in _plants(text, checked, draw):
            is_in_a_table = text.startswith("|", text.rfind("\n", 0, start) + 1)
            groups.setdefault(f"{kind} in a table" if is_in_a_table else kind, []).append((start, end, wrong))
        for kind, plants in groups.items():
            start, end, wrong = draw.choice(plants)
            claims = check(mirror, text[:start] + wrong + text[end:], today()).claims
            claim = next((each for each in claims if each.start <= start < each.end), None)
            totals[kind] += 1
            if not claim or not claim.finding:
                said = f"{claim.verdict} {claim.reason or claim.cite}" if claim else "not listed"
                missed.setdefault(kind, []).append(f"{said} :: {_in_context(text, start, end, wrong)}")
    report("Planted errors, caught", share(totals.total() - sum(map(len, missed.values())), totals.total()))
    for kind, total in sorted(totals.items()):
        misses = missed.get(kind, [])
        report(f"  {kind}", share(total - len(misses), total), listed=misses * options.listed)


def verdicts(mirror: Mirror, options: Options) -> None:
    """The texts are taken to be right, so each contradicted claim is a false alarm or a page that is out of date."""
    claims = [(text, claim) for text, checked in _documents(mirror, options) for claim in checked.claims]
    for name, kinds in (("Claims", tuple(ClaimKind)), ("  figures and dates", _OURS)):
        counts = Counter(claim.verdict for _, claim in claims if claim.kind in kinds)
        report(
            f"{name} with a verdict",
            share(counts.total() - counts[ClaimVerdict.NOT_COMPARED], counts.total()),
        )
    ours = [(text, claim) for text, claim in claims if claim.kind in _OURS]
    alarms = [
        f"{claim.finding.message} :: {_in_context(text, claim.start, claim.end)}"
        for text, claim in ours
        if claim.finding
    ]
    report("  contradicted", share(len(alarms), len(ours)), listed=alarms * options.listed)
    left = [(text, claim) for text, claim in ours if claim.verdict is ClaimVerdict.NOT_COMPARED]
    shown = random.Random(options.seed).sample(left, min(len(left), 40 * options.listed))
    listed = (f"{claim.reason} :: {_in_context(text, claim.start, claim.end)}" for text, claim in shown)
    report("  not compared", share(len(left), len(ours)), listed=listed)


def confirmed(mirror: Mirror, options: Options) -> None:
    claims = [
        f"{_in_context(text, claim.start, claim.end)} :: {claim.cite} {claim.source}".replace("\n", "⏎")
        for text, checked in _documents(mirror, options)
        for claim in checked.claims
        if claim.verdict is ClaimVerdict.CONFIRMED
    ]
    drawn = random.Random(options.seed).sample(claims, min(len(claims), _LABELLED))
    report("Confirmed claims", len(claims), listed=drawn)


def main() -> None:
    parts: list[Callable[[Mirror, Options], None]] = [cases, outdated, planted, verdicts, office]
    named = {each.__name__: each for each in (*parts, confirmed)}
    parser = store_parser(__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--sample", type=int, default=60, help="how many outdated figures")
    parser.add_argument("--tuning", action="store_true", help="score the part that limits may be tuned on")
    parser.add_argument("--only", choices=named, nargs="+")
    parser.add_argument("--list", action="store_true", help="print each alarm and miss")
    args = parser.parse_args()
    options = Options(args.seed, args.sample, args.list, TUNED_ON if args.tuning else HELD_OUT)
    with open_mirror(args.store) as mirror:
        for part in map(named.__getitem__, args.only) if args.only else parts:
            part(mirror, options)


if __name__ == "__main__":
    main()
