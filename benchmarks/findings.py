"""False alarms in real writing, errors planted in it, and the verdicts when it is wrapped.

    python -m benchmarks.findings STORE [--seed N] [--sample DOCUMENTS] [--only alarms|planted|wrapped] [--list]

The writing is the 質疑応答事例 and the 裁決 since 2023. Sentences for planting are chosen by string search, with none
of the detectors' code: a 「quotation」 qualifies if the text of a provision cited in its sentence has it. That takes in
quotations of nobody, on which we stay silent by design. So the "plain cases" are counted too: quotations after 規定する or
before と規定. Figures are planted by benchmarks.claims.
"""

import random
import re
import textwrap
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

from benchmarks.support import report, share, store_parser
from legal.address import ClauseAddress, StatuteAddress
from legal.law_tree import text_of
from legal.search.folding import fold
from legal.sources import DocType
from research.addresses import FoundClause, FoundStatute
from research.checking.check import check
from research.checking.models import Checked, Status
from research.mirror import Location, Mirror, open_mirror, today
from store.documents import body_of, newest_documents

_SENTENCE = re.compile(r"(?:[^。\n]|。(?=[）)」]|以下))+。?")
_QUOTATION = re.compile("「([^「」]{6,})」(?!とい[うい])")
_WORD = re.compile("(?<![一-鿿])(?!当該|他|等)[一-鿿]{2}|(?!当該)[一-鿿]{2}(?![一-鿿])")
_ATTRIBUTES = re.compile("(?:規定する|いう|定める|掲げる|所定の)、?「$")
_IS_ATTRIBUTED = re.compile("」(?:と|旨)(?:規定|定め|定義|され)")
_LAST_NUMBER = re.compile(r"(\d+)(?=[条項号]?$)")
_MAY_CITE = re.compile(r"\d条|[法令規通達]\d|同[条項号]")
_MOST_PLANTS = 200
_ALARMS = (Status.NOT_FOUND, Status.CAPTION_MISMATCH)


@dataclass
class Paragraph:
    text: str
    citations: list[Checked]


@dataclass
class Plant:
    paragraph: Paragraph
    start: int
    end: int
    wrong: str
    is_plain: bool = True  # its sentence says whose words they are

    @property
    def text(self) -> str:
        return self.paragraph.text[: self.start] + self.wrong + self.paragraph.text[self.end :]

    def __str__(self) -> str:
        text = self.paragraph.text
        before, after = text[max(0, self.start - 110) : self.start], text[self.end : self.end + 90]
        return f"{before}【{text[self.start : self.end]}→{self.wrong}】{after}"


def drawn_texts(
    mirror: Mirror, kind: DocType, draw: random.Random, sample: int, since: str = ""
) -> list[str]:
    held = [each for each in newest_documents(mirror.store, kind) if (each.issued_on or "") >= since]
    held.sort(key=lambda each: each.doc_id)
    return [body_of(mirror.store, each).text for each in draw.sample(held, min(sample, len(held)))]


def writing(mirror: Mirror, kind: DocType, draw: random.Random, sample: int) -> list[str]:
    """Of 裁決, only the recent ones, which apply law that the store holds."""
    return drawn_texts(mirror, kind, draw, sample, "2023" if kind is DocType.SAIKETSU else "")


def false_alarms(store: Location, seed: int, sample: int, *, listed: bool = False) -> None:
    with open_mirror(store) as mirror:
        for kind in (DocType.SAIKETSU, DocType.QA):
            report_alarms(mirror, kind, writing(mirror, kind, random.Random(seed), sample), listed=listed)


def report_alarms(mirror: Mirror, kind: DocType, texts: list[str], *, listed: bool) -> None:
    """The texts are taken to be right, so each alarm counts against us."""
    total, alarms, kinds = 0, [], Counter[str]()
    for text in texts:
        for each in check(mirror, text, today()).citations:
            total += 1
            if each.status in _ALARMS or each.findings:
                name = each.status.value if each.status in _ALARMS else each.findings[0].kind.value
                kinds[name] += 1
                alarms.append(f"{name} {in_context(text, each)}")
    report(f"Alarms, {kind}", share(len(alarms), total), dict(kinds), listed=sorted(alarms) if listed else ())


def in_context(text: str, each: Checked) -> str:
    fault = each.findings[0] if each.findings else each
    said = f"{each.findings[0].message} [{each.findings[0].expected}]" if each.findings else each.reason
    before, after = text[max(0, fault.start - 90) : fault.start], text[fault.end : fault.end + 60]
    context = f"{before}【{text[fault.start : fault.end]}】{after}"
    return f"{said} :: {context}".replace("\n", "⏎")


def planted(store: Location, seed: int, sample: int, *, listed: bool = False) -> None:
    draw = random.Random(seed)
    with open_mirror(store) as mirror:
        texts = [
            text for kind in (DocType.SAIKETSU, DocType.QA) for text in writing(mirror, kind, draw, sample)
        ]
        lines = list(
            dict.fromkeys(line for text in texts for line in text.split("\n") if _MAY_CITE.search(line))
        )
        draw.shuffle(lines)
        kinds = (
            ("number", _MAY_CITE, _wrong_numbers),
            ("quoted word", _QUOTATION, _wrong_words),
        )
        for name, sign, plants_in in kinds:
            paragraphs = (
                Paragraph(line, list(check(mirror, line, today()).citations))
                for line in lines
                if sign.search(line)
            )
            candidates = (list(plants_in(paragraph, draw)) for paragraph in paragraphs)
            plants = list(islice((draw.choice(each) for each in candidates if each), _MOST_PLANTS))
            missed = [plant for plant in plants if not _is_caught(mirror, plant, name)]
            plain, plain_missed = ([each for each in group if each.is_plain] for group in (plants, missed))
            report(
                f"Caught, a wrong {name}",
                share(len(plants) - len(missed), len(plants)),
                f"plain cases: {share(len(plain) - len(plain_missed), len(plain))}",
                listed=plain_missed if listed else (),
            )


def _is_caught(mirror: Mirror, plant: Plant, name: str) -> bool:
    citations = check(mirror, plant.text, today()).citations
    if name == "number":
        return any(
            each.start <= plant.start < each.end and each.status is Status.NOT_FOUND for each in citations
        )
    return any(finding.start <= plant.start < finding.end for each in citations for finding in each.findings)


def _wrong_numbers(paragraph: Paragraph, draw: random.Random) -> Iterator[Plant]:
    """A 条, 項, 号 or clause number past any that there is. The law must be named, or no verdict is due."""
    for each in paragraph.citations:
        number = _LAST_NUMBER.search(each.raw)
        is_provision = isinstance(each.address, StatuteAddress | ClauseAddress)
        if number and is_provision and each.status is Status.FOUND and not each.is_inferred:
            wrong = draw.randrange(1100, 1200) if each.raw.endswith("条") else draw.randrange(300, 400)
            yield Plant(paragraph, each.start + number.start(), each.start + number.end(), str(wrong))


def _citing_sentences(paragraph: Paragraph) -> Iterator[tuple[re.Match[str], str]]:
    """Each with the text of the provisions that it cites."""
    for sentence in _SENTENCE.finditer(paragraph.text):
        inside = (each for each in paragraph.citations if sentence.start() <= each.start < sentence.end())
        if provisions := "\n".join(filter(None, map(provision_text, inside))):
            yield sentence, provisions


def provision_text(each: Checked) -> str:
    if each.is_inferred:
        return ""
    if isinstance(each.found, FoundStatute) and each.found.element is not None:
        return "".join(map(text_of, each.found.element.iter("Sentence")))
    return (
        "".join(held.clause.text for held in each.found.clauses)
        if isinstance(each.found, FoundClause)
        else ""
    )


def _wrong_words(paragraph: Paragraph, draw: random.Random) -> Iterator[Plant]:
    """One word of two kanji gives way to another from the same provisions."""
    for sentence, provisions in _citing_sentences(paragraph):
        for quotation in _QUOTATION.finditer(paragraph.text, sentence.start(), sentence.end()):
            words = list(_WORD.finditer(paragraph.text, quotation.start(1), quotation.end(1)))
            if not words or fold(quotation[1]) not in fold(provisions):
                continue
            word, other = draw.choice(words), draw.choice(_WORD.findall(provisions))
            changed = (
                paragraph.text[quotation.start(1) : word.start()]
                + other
                + paragraph.text[word.end() : quotation.end(1)]
            )
            if fold(changed) not in fold(provisions):
                before, after = paragraph.text[: quotation.start(1)], paragraph.text[quotation.end(1) :]
                is_attributed = bool(_ATTRIBUTES.search(before) or _IS_ATTRIBUTED.match(after))
                yield Plant(paragraph, word.start(), word.end(), other, is_attributed)


def wrapped(store: Location, seed: int, sample: int, *, listed: bool = False) -> None:
    ways: dict[str, Callable[[str], list[str]]] = {
        "38 characters": lambda line: [line[at : at + 38] for at in range(0, len(line), 38)],
        "38 half-width columns": lambda line: list(_by_columns(line, 38)),
        "textwrap at 38": lambda line: textwrap.wrap(line, 38),
    }
    with open_mirror(store) as mirror:
        texts = drawn_texts(mirror, DocType.SAIKETSU, random.Random(seed), min(sample, 60))
        before = [_verdicts(mirror, text) for text in texts]
        for name, wrap in ways.items():
            after = [
                _verdicts(mirror, "\n".join("\n".join(wrap(line)) for line in text.split("\n")))
                for text in texts
            ]
            pairs = list(zip(before, after, strict=True))
            differing = [(one - other, other - one) for one, other in pairs if one != other]
            same = sum((one & other).total() for one, other in pairs)
            total = sum(max(one.total(), other.total()) for one, other in pairs)
            report(
                f"Same verdicts, wrapped at {name}", share(same, total), listed=differing if listed else ()
            )


def _by_columns(line: str, most: int) -> Iterator[str]:
    start = used = 0
    for at, character in enumerate(line):
        width = 2 if unicodedata.east_asian_width(character) in "WFA" else 1
        if used + width > most:
            yield line[start:at]
            start, used = at, 0
        used += width
    yield line[start:]


def _verdicts(mirror: Mirror, text: str) -> Counter[tuple[str, ...]]:
    return Counter(
        (
            "".join(each.raw.split()),
            each.status.value,
            each.cite,
            *(finding.kind.value for finding in each.findings),
        )
        for each in check(mirror, text, today()).citations
    )


def main() -> None:
    parts = {"alarms": false_alarms, "planted": planted, "wrapped": wrapped}
    parser = store_parser(__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--sample", type=int, default=2000, help="documents of each kind")
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--list", action="store_true", help="print each alarm and miss")
    args = parser.parse_args()
    for name in [args.only] if args.only else parts:
        parts[name](args.store, args.seed, args.sample, listed=args.list)


if __name__ == "__main__":
    main()
