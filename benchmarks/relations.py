"""The relations that `trace_article` gives, against model-labelled ones. `--draw SEED` prints a sample to label blind."""

import random
from collections import Counter

from benchmarks.support import DATA, drawing_parser, replica, report, rows_of, share
from legal.address import StatuteAddress
from legal.tracing.address_ranges import ranges_of
from research.addresses import FoundStatute, resolve
from research.mirror import Mirror, open_mirror, today
from research.tracing.edition_cache import EditionCache
from research.tracing.incoming import citing_rows, in_reading_order

_BEFORE, _AFTER = 12, 60


def pairs(editions: EditionCache) -> list[tuple[int, int, str]]:
    """Each provision of a core law with each 条 of one that it cites, whatever the relation."""
    core = replica().egov.laws
    rows = editions.store.rows(
        "SELECT DISTINCT source, statute_references.law, article, citing.law_id AS citing, cited.law_id AS cited"
        " FROM statute_references JOIN provisions ON provisions.id = source"
        " JOIN laws AS citing ON citing.id = provisions.law JOIN laws AS cited ON cited.id = statute_references.law"
        " WHERE part = '' AND last = '' AND since <= ?1 AND until > ?1"
        " ORDER BY citing.law_id, source, cited.law_id, article",
        editions.day.toordinal(),
    )
    return [
        (row["source"], row["law"], row["article"])
        for row in rows
        if row["citing"] in core and row["cited"] in core
    ]


def draw(editions: EditionCache, seed: int, size: int) -> None:
    every, drawn = pairs(editions), 0
    random.Random(seed).shuffle(every)
    for source, law, article in every:
        of_law = editions.store.value("SELECT law FROM provisions WHERE id = ?", source)
        edition, provision = editions.provision(of_law, source)
        if not (target := editions.edition(law).find(article)):
            continue
        cited = editions.address(editions.edition(law), target)
        print(drawn, editions.address(edition, provision).cite, cited.cite, provision.caption, sep="\t")
        found = FoundStatute(
            editions.address(edition, provision), edition, provision, edition.element(provision)
        )
        for line in dict.fromkeys(contexts(editions, found, cited)):
            print(f"\t{line}")
        if (drawn := drawn + 1) == size:
            return


def contexts(editions: EditionCache, found: FoundStatute, cited: StatuteAddress) -> list[str]:
    lines = []
    for passage in editions.passages(found):
        text = passage.text
        for citation in passage.citations:
            ranges = ranges_of(text, [citation])
            if any(
                each.first.law.key == cited.law.key and not each.first.supplement and each.meets(cited)
                for each in ranges
            ):
                rest = text[citation.end :]
                end = rest.partition("。")[0][_AFTER:][-_BEFORE:]
                where = "［表］" if passage.element.tag == "TableColumn" else ""
                before = text[max(0, citation.start - _BEFORE) : citation.start]
                lines.append(
                    f"{where}{before}⟦{text[citation.start : citation.end][-14:]}⟧{rest[:_AFTER]}…{end}"
                )
    return lines


def relation_given(mirror: Mirror, editions: EditionCache, source: str, target: str) -> str:
    citing, cited = resolve(mirror, source, editions.day), resolve(mirror, target, editions.day)
    if not (isinstance(citing, FoundStatute) and citing.provision and isinstance(cited, FoundStatute)):
        raise SystemExit(f"{source} or {target} is no provision")
    rows = in_reading_order(editions, cited, citing_rows(editions, cited))
    return next((each.edge.relation.word for each in rows if each.provision == citing.provision.id), "none")


def main() -> None:
    args = drawing_parser(__doc__, size=150).parse_args()
    with open_mirror(args.store) as mirror:
        editions = EditionCache(mirror, today())
        if args.draw is not None:
            draw(editions, args.draw, args.size)
            return
        for path in sorted(DATA.glob("relations_*.tsv")):
            scored = [(row, relation_given(mirror, editions, row[0], row[1])) for row in rows_of(path)]
            wrong = [
                f"{source} → {target}: {label}, given {given}"
                for (source, target, label), given in scored
                if given != label
            ]
            report(path.stem, share(len(scored) - len(wrong), len(scored)), listed=wrong)
            labels = Counter(row[2] for row, _ in scored)
            right = Counter(given for row, given in scored if given == row[2])
            for label, count in labels.most_common():
                report(f"  {label}", share(right[label], count))


if __name__ == "__main__":
    main()
