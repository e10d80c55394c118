"""Whether `define`, asked from a later article that uses a term, finds the core Act's 定義 article for it.

Then the round trips of `define` and `trace_article`.
"""

import random
import re
from collections.abc import Iterator

from benchmarks.core_acts import core_articles
from benchmarks.stdio import session
from benchmarks.support import HOUKI, ask, report, share, store_parser
from legal import numbering
from legal.law_tree import Element, text_of
from research.mirror import open_mirror, today
from research.tracing.edition_cache import EditionCache
from store.location import Location

_TIMED = 100


def terms_in(article: Element) -> Iterator[str]:
    """Read apart from the product's own patterns, so that a form it passes over is a miss."""
    for paragraph in article.iter("Paragraph"):
        if "意義" in text_of(paragraph.find("ParagraphSentence")):
            for first in paragraph.findall("Item/ItemSentence/Column[1]"):
                yield from (
                    re.split("、|又は", text_of(first))
                    if "それぞれ" in text_of(first.getparent())
                    else [text_of(first)]
                )
        for quoted in re.findall("((?:「[^「」]+」(?:、|又は|及び)?)+)とは", text_of(paragraph)):
            yield from re.findall("「([^「」]+)」", quoted)


def main() -> None:
    store = store_parser(__doc__).parse_args().store
    cases = []
    with open_mirror(store) as mirror:
        for act in core_articles(EditionCache(mirror, today())):
            texts = [text_of(each.element) for each in act]
            for order, found in enumerate(act):
                if (
                    found.provision
                    and found.element is not None
                    and re.search("定義|用語の意義", found.provision.caption)
                ):
                    for term in dict.fromkeys(terms_in(found.element)):
                        using = re.compile(f"(?<![一-鿿]){re.escape(term)}(?![一-鿿])")
                        later = (at for at in range(order + 1, len(act)) if using.search(texts[at]))
                        if at := next(later, None):
                            cases.append((term, found.address, act[at].cite))
    missed, not_first = [], []
    for term, defined, within in cases:
        definitions = ask(store, "define", term=term, within=within)["definitions"]
        wanted = (defined.law.title, numbering.as_argument(defined.article))
        given = [(each["law_name"], each.get("article")) for each in definitions]
        if wanted not in given:
            missed.append(f"{term} within {within}")
        elif given[0] != wanted or definitions[0]["role"] != "governs":
            not_first.append(f"{term} within {within}: {definitions[0]['cite']} {definitions[0]['role']}")
    report("found", share(len(cases) - len(missed), len(cases)), listed=missed)
    report(
        "found first, as governing",
        share(len(cases) - len(missed) - len(not_first), len(cases)),
        listed=not_first,
    )
    round_trips(store, random.Random(1).sample([(term, within) for term, _, within in cases], _TIMED))


def round_trips(store: Location, asked: list[tuple[str, str]]) -> None:
    calls: dict[str, tuple[str, list[dict[str, object]]]] = {
        "define within": ("define", [{"term": term, "within": within} for term, within in asked]),
        "define in every law": ("define", [{"term": term} for term, _ in asked]),
        "trace_article": ("trace_article", [{"cite": within} for _, within in asked]),
    }
    with session([*HOUKI, f"--db-path={store.path}"]) as server:
        base = server.median_ms("resolve_abbreviation", [{"abbr": "消法"}] * _TIMED)
        for name, (tool, each) in calls.items():
            median = server.median_ms(tool, each)
            report(f"{name}: ms, times resolve_abbreviation", f"{median:.1f}", f"{median / base:.1f}")


if __name__ == "__main__":
    main()
