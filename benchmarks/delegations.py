"""Where a 「政令で定める」 leads, against model-labelled random samples. `--draw SEED` prints a sheet to label."""

import random
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from benchmarks.support import DATA, drawing_parser, report, rows_of, share
from legal import numbering
from legal.citations import delegation
from legal.law_names import ORDER, RULE, act_title
from legal.law_tree import ProvisionKind, text_of
from legal.layout.blocks import blocks_of
from legal.layout.spans import Mark
from legal.text.patterns import KANJI_NUMERALS
from legal.text.sentences import BracketIndex, without_asides
from research.addresses import FoundStatute, resolve
from research.laws import open_edition
from research.mirror import Mirror, open_mirror, today
from research.tracing.links import linked

# The Acts whose two orders were recorded in the same year as they were.
_ACTS = (
    "法人税法",
    "所得税法",
    "消費税法",
    "相続税法",
    "租税特別措置法",
    "国税通則法",
    "国税徴収法",
    "地方法人税法",
    "地方税法",
)
_SAMPLES = ("delegations_tuning.tsv", "delegations_held_out.tsv")
_NONE = "-"  # the label of a delegation that no 項 in particular carries out
_CANDIDATES, _FAR_BEHIND = 5, 14


class Drawn(NamedTuple):
    law: str
    article: str
    nth: int  # among the article's own delegations
    paragraph: str
    item: str
    before: str
    words: str
    after: str

    @property
    def order(self) -> str:
        return act_title(self.law) + (ORDER if self.words.startswith("政令") else RULE)


def population(mirror: Mirror) -> Iterator[Drawn]:
    for law in (*_ACTS, *(act + ORDER for act in _ACTS)):
        edition = open_edition(mirror, law, today())
        for held in edition.of_kind(ProvisionKind.ARTICLE):
            if held.suppl_index or "令で定める".encode() not in edition.xml(held):
                continue
            nth = 0
            for block in blocks_of(edition.element(held)):
                text, (paragraph, item, subitem) = block.text.text, block.position
                for match in delegation.own_delegations(text):
                    nth += 1
                    brackets = BracketIndex(text)
                    is_theirs = match[0].startswith(
                        ("財務", "総務") if law.endswith(ORDER) else ("政", "財務", "総務")
                    )
                    if is_theirs and not brackets.outermost_quote(brackets.around(match.start())):
                        before, after = text[: match.start()][-34:], text[match.end() :][:26]
                        yield Drawn(law, held.num, nth, paragraph, item + subitem, before, match[0], after)


def print_sheet(mirror: Mirror, seed: int, size: int) -> None:
    """Each with the 項 of the order that name its 条, found by plain text and not by the product's grammar."""

    @cache
    def paragraphs(order: str) -> list[tuple[str, str]]:
        edition = open_edition(mirror, order, today())
        return [
            (f"{held.num}:{unit.get('Num')}", text_of(unit.find("ParagraphSentence")))
            for held in edition.of_kind(ProvisionKind.ARTICLE)
            if not held.suppl_index
            for unit in edition.element(held).findall("Paragraph")
        ]

    for row, each in enumerate(random.Random(seed).sample(list(population(mirror)), size), start=1):
        print(f"#{row} {each.law} {each.article}:{each.paragraph}:{each.item} @{each.nth}", end=" ")
        print(f"{each.before}【{each.words[0]}】{each.after}")
        found = sorted(_naming(each, paragraphs(each.order)), key=lambda scored: -scored[0])
        for score, line in found[:_CANDIDATES]:
            if score >= found[0][0] - _FAR_BEHIND:
                print(f" {line}")


def _naming(drawn: Drawn, paragraphs: list[tuple[str, str]]) -> Iterator[tuple[int, str]]:
    """Each with a rough score. § stands for the 条, = for に規定する and 【】 for the delegating words."""
    article = numbering.kanji_label(drawn.article, "条")
    cited = re.compile(
        f"(?:(?<![一-鿿])(?:法|政?令|施行令)|及び|又は|並びに|若しくは|、){article}(?!の?[{KANJI_NUMERALS}])"
    )
    paragraph = numbering.kanji_label(drawn.paragraph, "項")
    item = "".join(takewhile(str.isascii, drawn.item))
    part = numbering.kanji_label(item, "号") + drawn.item[len(item) :][:1] if item else ""
    context = drawn.before[-16:] + "【】" + drawn.after[:16]
    triples = {context[at : at + 3] for at in range(len(context))}
    for number, text in paragraphs:
        if article not in text or not cited.search(text):
            continue
        plain = cited.sub("§", without_asides(re.sub("（([０-９])）", r"\1", text)))
        plain = (
            (plain if "§" in plain else cited.sub("§", text))
            .replace("に規定する", "=")
            .replace(drawn.words, "【】")
        )
        first = plain.index("§")
        head = plain[max(0, first - 6) : first + 50]
        later = [
            plain[max(0, at.start() - 24) : at.end() + 14]
            for at in re.finditer("【】", plain)
            if at.end() > first + 46
        ]
        window = max(later, key=lambda words: sum(each in words for each in triples), default="")
        names_it = paragraph in plain or not re.search("§第[^号]{1,4}項", plain)
        score = sum(each in head + window for each in triples) + 3 * (first < 12) + 3 * ("【】" in plain)
        score += 15 * names_it + 15 * bool(names_it and part and part in plain)
        yield score, f"{number} {head}" + (f"…{window}" if window else "")


def opened(mirror: Mirror, law: str, article: str, nth: int) -> tuple[str, str]:
    """The order that the link opens, and its 条:項 as far as the link goes."""
    found = resolve(mirror, law + numbering.label(article, "条"), today())
    assert isinstance(found, FoundStatute) and found.element is not None
    targets = [
        next(
            (
                span.note
                for span in block.text.spans
                if span.mark is Mark.REFERENCE and span.start == match.start()
            ),
            "",
        )
        for block in linked(mirror, found, blocks_of(found.element))
        for match in delegation.own_delegations(block.text.text)
    ]
    if not targets[nth - 1]:
        return "", ""
    target = resolve(mirror, targets[nth - 1], today())
    assert isinstance(target, FoundStatute)
    address = target.address
    has_one = target.provision and len(target.edition.element(target.provision).findall("Paragraph")) == 1
    paragraph = "1" if has_one else address.paragraph
    return address.law.title, ":".join(filter(None, [address.article, paragraph]))


def verdict(label: str, got: str) -> str:
    right = label.split()
    if got in right:
        return "the right 項"
    if ":" in got:
        return "a wrong 項"
    if label == _NONE:
        return "rightly no 項"
    if not got:
        return "the contents, or no link"
    return "the right 条" if any(each.startswith(f"{got}:") for each in right) else "a wrong 条"


def measure(mirror: Mirror, sample: str) -> None:
    rows, counts, misses = rows_of(DATA / sample), Counter[str](), []
    for law, article, nth, words, label in rows:
        order, got = opened(mirror, law, article, int(nth))
        outcome = verdict(label, got if act_title(order) == act_title(law) or not got else f"{order}:{got}")
        counts[outcome] += 1
        if outcome not in ("the right 項", "rightly no 項"):
            misses.append(f"{law} {article} @{nth} {words}: {outcome}, {got} for {label}")
    report(sample, listed=misses)
    report(
        "  of those that a 項 carries out, the right 項",
        share(counts["the right 項"], sum(row[4] != _NONE for row in rows)),
    )
    for outcome, count in counts.most_common():
        report(f"  {outcome}", share(count, len(rows)))


def main() -> None:
    args = drawing_parser(__doc__, size=200).parse_args()
    with open_mirror(args.store) as mirror:
        if args.draw is not None:
            print_sheet(mirror, args.draw, args.size)
            return
        for sample in _SAMPLES:
            measure(mirror, sample)


if __name__ == "__main__":
    main()
