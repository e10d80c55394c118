"""The calls that the benchmarks make."""

import random

from benchmarks.search import QUERY_FILES
from benchmarks.support import rows_of
from legal import numbering
from legal.law_tree import ProvisionKind
from store.clock import today
from store.coverage import mirrored_laws
from store.editions import NotInForce, NotMirrored, edition_on
from store.law_lookup import look_up_law
from store.location import Location
from store.reader import open_reader

KEYWORDS = [row[0] for path in QUERY_FILES for row in rows_of(path)]
_SHORT = "相殺 控除 時効 届出 罰金 贈与 解雇 還付 担保 免除 許可 取消 報酬 寄附 更正 損害 登記 契約 申請 法人"
SHORT_KEYWORDS = _SHORT.split()


def some_articles(store: Location, count: int) -> list[tuple[str, str]]:
    """A title and one of its articles, each from another law while the laws last."""
    choose, found = random.Random(0), []
    with open_reader(store) as reader:
        laws = sorted(mirrored_laws(reader), key=lambda law: law.law_id)
        for law in choose.sample(laws, min(count, len(laws))):
            try:
                edition = edition_on(reader, law, today())
            except (NotInForce, NotMirrored):
                continue
            numbers = [each.num for each in edition.of_kind(ProvisionKind.ARTICLE) if not each.suppl_index]
            if numbers and look_up_law(reader, edition.title, today()).laws == [law]:
                found.append((edition.title, numbering.as_argument(choose.choice(numbers))))
    return [found[n % len(found)] for n in range(count)]


def citation_lists(articles: list[tuple[str, str]]) -> list[dict[str, object]]:
    return [
        {"citations": [{"law_name": title, "article": number} for title, number in articles[n : n + 50]]}
        for n in range(0, len(articles) - 49, 50)
    ]
