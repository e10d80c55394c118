"""Prints a random sample of relative references with their context and no answer, to be labelled blind."""

import random
import re
from collections.abc import Iterator
from typing import NamedTuple

from benchmarks.support import replica, store_parser
from legal.citations.statute import Passage
from legal.law_tree import ProvisionKind
from store.citations.library import Catalogue
from store.citations.outgoing import EditionCitations
from store.clock import today
from store.editions import Edition, HeldProvision, edition_on
from store.laws import mirrored_laws
from store.reader import Reader, open_reader

# Not the grammar's own pattern, so that a reference which the grammar passes over can be drawn too.
_RELATIVE = re.compile("[同前次][二三四五六七八九各]?[条項号](?![例約件目])|同[法令](?=第)")
_SIZE = 200


class Article(NamedTuple):
    edition: Edition
    provision: HeldProvision
    passages: list[Passage]

    def relatives(self) -> list[tuple[Passage, re.Match[str]]]:
        return [(passage, match) for passage in self.passages for match in _RELATIVE.finditer(passage.text)]


def articles_of_acts(reader: Reader) -> Iterator[Article]:
    """Those of the 本則 of the core corpus's Acts in force, whatever else the store holds."""
    core = replica().egov.laws
    library = Catalogue(reader, today())
    for law in sorted(mirrored_laws(reader), key=lambda law: law.law_id):
        if law.law_id in core and law.law_type == "Act" and not law.is_repealed(today()):
            edition = edition_on(reader, law, today())
            citations = EditionCitations(edition, library)
            for provision in edition.of_kind(ProvisionKind.ARTICLE):
                if not provision.suppl_index:
                    yield Article(edition, provision, citations.of(provision))


def main() -> None:
    with open_reader(store_parser(__doc__).parse_args().store) as reader:
        every = [(each, nth) for each in articles_of_acts(reader) for nth in range(len(each.relatives()))]
    for article, nth in random.Random(1).sample(every, _SIZE):
        passage, match = article.relatives()[nth]
        at = next(index for index, each in enumerate(article.passages) if each is passage)
        before = "／".join([*(each.text for each in article.passages[:at]), passage.text[: match.start()]])
        shown = before[-(400 if match[0].startswith("同") else 50) :]
        place = f"{article.edition.title}\t{article.provision.num}\t{nth}\t項{passage.paragraph}"
        print(f"{place}\t{shown}⟦{match[0]}⟧{passage.text[match.end() :][:20]}")


if __name__ == "__main__":
    main()
