"""Every 条 number of one text, so that thousands of wrong ones cost no query each."""

from collections import defaultdict

from legal import numbering
from legal.address import StatuteAddress
from legal.law_tree import ProvisionKind
from store.editions import Edition


class ArticleNumbers:
    def __init__(self, edition: Edition) -> None:
        articles = edition.of_kind(ProvisionKind.ARTICLE)
        self._main = {each.num for each in articles if not each.suppl_index}
        self._merged: defaultdict[int, list[str]] = defaultdict(list)  # by each whole number that they span
        for num in self._main:
            first, _, last = num.partition(":")
            if last:
                for whole in range(_whole(first), _whole(last) + 1):
                    self._merged[whole].append(num)
        self.in_supplements = {each.num for each in articles if each.suppl_index}

    def lacks(self, address: StatuteAddress) -> bool:
        """Whether it names a 条 of the 本則 that is not there."""
        article = address.article
        if not article or address.supplement or address.appendix or article in self._main:
            return False
        return not any(numbering.covers(merged, article) for merged in self._merged.get(_whole(article), ()))


def _whole(num: str) -> int:
    return next(iter(numbering.sort_key(num)), 0)
