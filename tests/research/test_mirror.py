"""A mirror keeps cached results for as long as its store and the day stay the same."""

from itertools import count

import pytest

from research.mirror import Location, Mirror
from store.caches import Cache
from tests.support.stores import sql

CACHE = Cache[int](1)


@pytest.fixture
def ask():
    """Gives a new number whenever it has to work one out."""
    numbers = count()

    def through(mirror):
        with mirror.open() as opened:
            return CACHE.get(opened.store, "key", lambda: next(numbers))

    return through


def test_each_mirror_has_its_own_results(example_store, ask):
    one, other = Mirror(Location(example_store)), Mirror(Location(example_store))
    assert [ask(one), ask(other), ask(one), ask(other)] == [0, 1, 0, 1]


def test_a_crawl_or_a_new_day_drops_them(filled, ask, monkeypatch):
    mirror = Mirror(Location(filled))
    assert ask(mirror) == 0
    sql(filled, "UPDATE runs SET finished_at = '2099-01-01T00:00:00.000Z'")
    assert [ask(mirror), ask(mirror)] == [1, 1]
    monkeypatch.setenv("HOUKI_TODAY", "2099-01-02")
    assert ask(mirror) == 2


def test_only_the_missing_of_many_are_worked_out(example_store):
    squares, asked = Cache[int](10), []

    def of_positive(keys):
        asked.append(keys)
        return {key: key * key for key in keys if key > 0}

    with Mirror(Location(example_store)).open() as mirror:
        assert squares.get_many(mirror.store, [2, 0], of_positive) == {2: 4}
        assert list(squares.get_many(mirror.store, [3, 2], of_positive).items()) == [(3, 9), (2, 4)]
        assert squares.get_many(mirror.store, [2, 3], of_positive) == {2: 4, 3: 9}
    assert asked == [[2, 0], [3]]
