"""What a server can load before its first question. Nothing here reads the store."""

from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module

from legal.citations.dictionary import Dictionary
from legal.citations.prose import read_prose
from legal.findings.weights import RoleQuestion, odds_of
from legal.guidance.tsutatsu import known
from legal.law_names import dictionary_names
from legal.text.patterns import compile_steps
from legal.topics import topic_named, topics

# Those that a question imports on need, to keep a single command quick.
_MODULES = ("research.history.basis", "numpy")
# The grammar builds its longest patterns when it first meets each kind of citation.
_CITATIONS = (
    "",
    "法人税法第22条第2項及び同条第4項",
    "法法22②、所法36①一",
    "法基通9-2-9、所基通36-15、措通42の4(1)-1",
    "最判平成16年12月24日民集58巻9号2637頁",
    "東京地裁の判断",
    "令和3年4月1日裁決、平成12年6月15日付課法2-8、国税庁告示第5号",
)


def warm_up_steps() -> Iterator[Callable[[], object]]:
    """Each is short, so that a server can stop between two for a question. Add a new table or import here."""
    yield dictionary_names
    yield known
    yield topics
    yield partial(topic_named, "")
    yield from (partial(import_module, name) for name in _MODULES)
    yield from (partial(odds_of, question, []) for question in RoleQuestion)
    yield from (partial(read_prose, text, Dictionary()) for text in _CITATIONS)
    yield from compile_steps()  # last, since an import declares more


def warm_up() -> None:
    for step in warm_up_steps():
        step()
