"""How often the words that a 読替え of the core Acts quotes are found in the provision that we apply it to."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache, partial

from benchmarks.core_acts import core_articles
from benchmarks.support import report, share, store_parser
from legal.address import StatuteAddress
from legal.citations.statute import Passage
from legal.law_tree import ProvisionKind
from legal.layout.blocks import Block, blocks_of
from legal.tracing.address_ranges import ranges_of
from legal.tracing.reworded import RewordingObstacle, reworded
from legal.tracing.rewordings import Rewording, rewordings_in
from research.addresses import FoundStatute
from research.locating import Lack
from research.mirror import open_mirror, today
from research.tracing.edition_cache import EditionCache
from research.tracing.rewriting import ranges_in
from store.editions import Edition

FOUND, NOT_HELD = "found", "for a law that the store lacks"
_INNERMOST_QUOTE = re.compile("「[^「」]*」")


def written_count(passage: Passage) -> int:
    """Counted apart from the product's own reading, so that one it passes over is a miss."""
    text, changed = passage.text, 1
    while changed:
        text, changed = _INNERMOST_QUOTE.subn("■", text)
    return len(re.findall("■とあ[りる]", text))


class Judge:
    def __init__(self, editions: EditionCache) -> None:
        self._locator, self._text = editions.locator, cache(self._read)

    def _read(self, article: StatuteAddress) -> tuple[FoundStatute, list[Block]] | Lack | None:
        located = self._locator.locate(article)
        if not (located.edition and located.provision) or located.element is None:
            return located.lack
        address = self._locator.address_of(located.edition, located.provision)
        found = FoundStatute(address, located.edition, located.provision, suppl_index=located.suppl_index)
        return found, blocks_of(located.element)

    def _articles(self, rewording: Rewording) -> Iterator[StatuteAddress]:
        for first, last, _ in ranges_of(rewording.cited_in, rewording.within):
            edition = self._locator.edition(first.law)
            if first.division and isinstance(edition, Edition):  # the product says which of them it reaches
                articles = (each for each in edition.of_kind(ProvisionKind.ARTICLE) if not each.suppl_index)
                yield from (StatuteAddress(first.law, each.num) for each in articles)
            else:
                places = self._locator.between(first, last)
                yield from (each.whole for each in places)

    def verdict(self, by: FoundStatute, rewording: Rewording) -> str:
        texts = [self._text(each) for each in dict.fromkeys(self._articles(rewording))]
        for found, blocks in (each for each in texts if isinstance(each, tuple)):
            caption = found.provision.caption if found.provision else ""
            result = reworded(blocks, blocks, found.address, [rewording], partial(ranges_in, found, by))
            for outcome in result.outcomes:
                if outcome.obstacle in (None, RewordingObstacle.BY_CASE) or (
                    outcome.obstacle is RewordingObstacle.CAPTION and rewording.old in caption
                ):
                    return FOUND
        if not texts:
            return "no provision known"
        return NOT_HELD if Lack.NOT_MIRRORED in texts else "words not found"


def main() -> None:
    parser = store_parser(__doc__)
    parser.add_argument("--misses", action="store_true", help="list them")
    args = parser.parse_args()
    verdicts: Counter[str] = Counter()
    misses = []
    with open_mirror(args.store) as mirror:
        editions = EditionCache(mirror, today())
        judge = Judge(editions)
        for found in (each for act in core_articles(editions) for each in act):
            if not found.provision or not re.search(
                "とあ|字句|欄に掲げる", found.edition.xml(found.provision).decode()
            ):
                continue
            passages = editions.passages(found)
            rewordings = rewordings_in(passages)
            read = Counter(each.passage.element for each in rewordings)
            for passage in passages:
                is_quoted = passage.element.tag == "TableColumn"
                if not is_quoted and (unread := written_count(passage) - read[passage.element]) > 0:
                    verdicts["not read"] += unread
                    misses.append(f"not read: {found.cite} {passage.paragraph}")
            for rewording in rewordings:
                verdicts[verdict := judge.verdict(found, rewording)] += 1
                if verdict not in (FOUND, NOT_HELD):
                    at = rewording.cited_in.find(f"「{rewording.old}」")
                    where = [each.place.cite if each.place else each.why for each in rewording.within][:3]
                    lead_up = rewording.cited_in[max(0, at - 50) : at] if at >= 0 else rewording.cited_in[:50]
                    misses.append(
                        f"{found.cite} {rewording.passage.paragraph}: {lead_up}⟦{rewording.old[:30]}⟧ {where}"
                    )
    judged = verdicts.total() - verdicts[NOT_HELD]
    report(
        "読替え whose words are found",
        share(verdicts.pop(FOUND), judged),
        listed=misses if args.misses else (),
    )
    for verdict, count in verdicts.most_common():
        report(f"  {verdict}", count)


if __name__ == "__main__":
    main()
