"""The measures that a tax practice meets, as people name them and ask about them. See data/topics/."""

from dataclasses import dataclass
from functools import cache

from legal.data import data_tables
from legal.search.folding import fold


@dataclass(frozen=True)
class Topic:
    """Every cite is one that `read` takes."""

    name: str
    tax: str  # 所得税, 源泉所得税, 国税通則 …
    names: tuple[str, ...]  # what the trade also calls it; no two topics share one
    questions: tuple[str, ...]  # how clients ask
    provisions: tuple[str, ...]  # the first is the chief
    clauses: tuple[str, ...]  # of 通達
    answers: tuple[str, ...]  # numbers of タックスアンサー, the nearest first
    words: tuple[str, ...] = ()  # that point to it, from everyday speech or the trade's


@cache
def topics() -> tuple[Topic, ...]:
    """Tax by tax, in the order of the files."""
    found = []
    for table in data_tables("topics"):
        for name, entry in table["topics"].items():
            lists = ("names", "questions", "provisions", "clauses", "answers", "words")
            found.append(Topic(name, table["tax"], *(_listed(entry.get(key, "")) for key in lists)))
    return tuple(found)


def topic_named(text: str) -> Topic | None:
    """By its name or a trade name, however that is spelled or spaced. The first call reads every file."""
    return _by_name().get(name_key(text))


def name_key(text: str) -> str:
    return "".join(fold(text).split())


@cache
def _by_name() -> dict[str, Topic]:
    return {name_key(name): topic for topic in topics() for name in (topic.name, *topic.names)}


def _listed(entry: str) -> tuple[str, ...]:
    """Apart by | or by lines."""
    return tuple(each.strip() for each in entry.replace("\n", "|").split("|") if each.strip())
