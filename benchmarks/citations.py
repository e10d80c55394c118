"""The citation grammar on real text. The store needs `laws`, `tsutatsu`, `qa` and `tax-answer`.

`--draw SEED` prints relative references, such as 同項, to label blind; the labels are of seed 1.
"""

import random
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.core_acts import core_acts
from benchmarks.support import DATA, ask, drawing_parser, report, rows_of, share
from legal.address import StatuteAddress
from legal.citations.models import StatuteCitation
from legal.citations.statute import Passage
from legal.findings.wording_keys import Captions, is_abridged
from legal.guidance.documents import SectionKind
from legal.sources import DocType
from research.locating import Lack, Locator
from store.citations.library import Catalogue
from store.citations.outgoing import EditionCitations
from store.clock import today
from store.documents import body_of, newest_documents
from store.editions import Edition, HeldProvision
from store.location import Location
from store.reader import Reader, open_reader

_SHOWN = 15
_NUMBER = re.compile("[0-9０-９]+|[一二三四五六七八九十百]+(?=[条])")
# What is left of a section once its citations are blanked, and still looks like one.
_LEFT_OVER = re.compile(r"[^\s、,\0]*(?:法|令|規則?|通達?|条約|協定|告示)\s?第?[0-9０-９][^\s、,\0]*")
# Years and document numbers.
_NOT_A_CITATION = re.compile(r"[昭平令][和成]?[0-9０-９元]+[年.．]|課法|直法|^令[0-9０-９](?:[課改通]|$)")
# Not the grammar's own pattern, so that a reference which the grammar passes over can be drawn too.
_RELATIVE = re.compile("[同前次][二三四五六七八九各]?[条項号](?![例約件目])|同[法令](?=第)")


class Article(NamedTuple):
    edition: Edition
    provision: HeldProvision
    passages: list[Passage]

    def relatives(self) -> list[tuple[Passage, re.Match[str]]]:
        return [(passage, match) for passage in self.passages for match in _RELATIVE.finditer(passage.text)]


def articles_of_acts(reader: Reader) -> Iterator[Article]:
    library = Catalogue(reader, today())
    for edition in core_acts(reader, today()):
        citations = EditionCitations(edition, library)
        yield from (Article(edition, each, citations.of(each)) for each in edition.main_articles)


def draw_relatives(articles: list[Article], seed: int, size: int) -> None:
    """Each with its context and no answer."""
    every = [(each, nth) for each in articles for nth in range(len(each.relatives()))]
    for article, nth in random.Random(seed).sample(every, size):
        passage, match = article.relatives()[nth]
        at = next(index for index, each in enumerate(article.passages) if each is passage)
        before = "／".join([*(each.text for each in article.passages[:at]), passage.text[: match.start()]])
        shown = before[-(400 if match[0].startswith("同") else 50) :]
        place = f"{article.edition.title}\t{article.provision.num}\t{nth}\t項{passage.paragraph}"
        print(f"{place}\t{shown}⟦{match[0]}⟧{passage.text[match.end() :][:20]}")


def address(place: StatuteAddress) -> str:
    return f"{place.law.title}|{place.article}-{place.paragraph}-{place.item}".rstrip("-")


def every_citation(articles: list[Article]) -> Iterator[tuple[str, StatuteCitation]]:
    for edition, provision, passages in articles:
        for text, paragraph, citations, _ in passages:
            for citation in citations:
                if citation.end > citation.written.start:
                    yield (
                        f"{edition.title} {provision.num}-{paragraph} {text[citation.start : citation.end]}",
                        citation,
                    )


def measure_statutes(articles: list[Article], locator: Locator) -> None:
    tally: Counter[str] = Counter()
    unresolved: Counter[str] = Counter()
    absent, miscaptioned, anothers = [], [], []
    for where, citation in every_citation(articles):
        if citation.why:
            unresolved[citation.why.value] += 1
            continue
        located = [locator.locate(place) for place in citation.places]
        if any(each.lack in (Lack.NOT_MIRRORED, Lack.NOT_IN_FORCE) for each in located):
            continue
        tally["held"] += 1
        if lack := next((each.lack for each in located if each.lack not in (None, Lack.TABLE_ROW)), None):
            absent.append(f"{where}: no {lack}")
        written, provision = citation.written, located[-1].provision
        # After a list or range, the caption sums up all of it.
        if (
            written.caption
            and written.numbers.article
            and not written.previous
            and provision
            and provision.caption
        ):
            tally["captioned"] += 1
            if not is_abridged(written.caption, provision.caption):
                miscaptioned.append(f"{where}（{written.caption}）: {provision.caption}")
                if edition := located[-1].edition:
                    others = {each.num: each.caption for each in edition.contents if not each.suppl_index}
                    if owner := Captions(others).owner_of(written.caption, provision.caption):
                        anothers.append(f"{miscaptioned[-1]}, as {owner} has")
    held, captioned = tally["held"], tally["captioned"]
    report("resolved references whose target exists", share(held - len(absent), held), listed=absent[:_SHOWN])
    doubtful = unresolved["quoted"] + unresolved["no_antecedent"]
    report("the same, counting those not told as misses", share(held - len(absent), held + doubtful))
    report("unresolved, by reason", dict(unresolved.most_common()))
    report(
        "captions that agree", share(captioned - len(miscaptioned), captioned), listed=miscaptioned[:_SHOWN]
    )
    report(
        "captions that are no other article's", share(captioned - len(anothers), captioned), listed=anothers
    )


def measure_sample(articles: list[Article]) -> None:
    by_name = {(each.edition.title, each.provision.num): each for each in articles}
    labels, wrong, silent = rows_of(DATA / "relative_references.tsv"), [], []
    for title, num, nth, word, label in labels:
        passage, match = by_name[title, num].relatives()[int(nth)]
        covering = (each for each in passage.citations if each.start <= match.start() < each.end)
        got = [address(place) for each in covering for place in each.places]
        if got != [each if "|" in each else f"{title}|{each}" for each in label.split(";")]:
            (wrong if got else silent).append(f"{title} {num} {word}: expected {label}; got {got}")
    right = len(labels) - len(wrong) - len(silent)
    report(
        "relative references right", share(right, len(labels)), f"{len(wrong)} wrong", listed=wrong + silent
    )


def grounds(reader: Reader) -> Iterator[str]:
    """The 【関係法令通達】 and 根拠法令等 sections."""
    for document in newest_documents(reader, DocType.QA):
        yield "\n".join(body_of(reader, document).paragraphs_of(SectionKind.GROUNDS))
    for document in newest_documents(reader, DocType.TAX_ANSWER):
        sections = body_of(reader, document).sections
        yield "\n".join(text for each in sections if "根拠法令" in each.heading for text in each.paragraphs)


def measure_guidance(store: Location, sections: list[str]) -> None:
    statuses: Counter[str] = Counter()
    left, false, changed = [], [], 0
    for text in filter(str.strip, sections):
        rest = list(text)
        citations = ask(store, "check_text", text=text)["citations"]
        for each in citations:
            statuses[each["status"]] += 1
            rest[each["start"] : each["end"]] = "\0" * len(each["raw"])
        left += [each for each in _LEFT_OVER.findall("".join(rest)) if not _NOT_A_CITATION.search(each)]
        for each in citations:
            if each["status"] == "found" and (number := _NUMBER.search(text, each["start"], each["end"])):
                changed += 1
                altered = f"{text[: number.start()]}9876{text[number.end() :]}"
                for after in ask(store, "check_text", text=altered)["citations"]:
                    if after["start"] <= number.start() < after["end"] and after["status"] == "found":
                        false.append(after["raw"])
    total = statuses.total()
    report("citations in guidance recognised", share(total, total + len(left)), listed=left)
    report("their verdicts", dict(statuses.most_common()))
    report("found after a number was made false", share(len(false), changed), listed=false)


def compare(articles: list[Article], saved: Path) -> None:
    now = {
        f"{where} → {' '.join(map(address, each.places)) or each.why}"
        for where, each in every_citation(articles)
    }
    if not saved.exists():
        saved.write_text("\n".join(sorted(now)), encoding="utf-8")
        report("references saved", len(now))
        return
    before = set(saved.read_text(encoding="utf-8").split("\n"))
    report("references gained", len(now - before), listed=sorted(now - before))
    report("references lost", len(before - now), listed=sorted(before - now))


def main() -> None:
    parser = drawing_parser(__doc__, size=200)
    parser.add_argument(
        "--against", type=Path, help="a saved run to compare with; written if it is not there"
    )
    args = parser.parse_args()
    with open_reader(args.store) as reader:
        articles = list(articles_of_acts(reader))
        if args.draw is not None:
            draw_relatives(articles, args.draw, args.size)
            return
        measure_statutes(articles, Locator(reader, today()))
        measure_sample(articles)
        sections = list(grounds(reader))
    if args.against:
        compare(articles, args.against)
    measure_guidance(args.store, sections)


if __name__ == "__main__":
    main()
