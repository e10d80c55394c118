"""The calls that the benchmarks make."""

import random

from benchmarks.questions import shared_questions
from benchmarks.search import QUERY_FILES
from benchmarks.support import rows_of
from legal import numbering
from legal.law_tree import ProvisionKind
from store.clock import today
from store.editions import NotInForce, NotMirrored, edition_on
from store.laws import look_up_law, mirrored_laws
from store.location import Location
from store.reader import open_reader

KEYWORDS = [row[0] for path in QUERY_FILES for row in rows_of(path)]
_SHORT = "相殺 控除 時効 届出 罰金 贈与 解雇 還付 担保 免除 許可 取消 報酬 寄附 更正 損害 登記 契約 申請 法人"
SHORT_KEYWORDS = _SHORT.split()
# Each is in very many provisions, which is what makes a search slow.
_COMMON_WORDS = [
    "減価償却",
    "源泉徴収",
    "役員給与",
    "必要経費",
    "譲渡所得",
    "確定申告",
    "交際費",
    "消費税",
    "法人税",
]
_COMMON_SHORT_WORDS = ["配当", "損金", "所得", "課税", "相続", "退職", "資産", "譲渡", "申告"]
_TERMS = (
    "役員 同族会社 棚卸資産 減価償却資産 課税仕入れ 居住者 中小企業者 労働者 個人情報 子会社 有価証券 事業者"
)
_TAX_ARTICLES = {
    "法人税法": "22 23 31 34 37 52 57 66",
    "所得税法": "9 28 33 36 37 73 86 183",
    "消費税法": "6 9 28 30 37 45 57の4",
    "相続税法": "3 12 15 19 22 27",
    "租税特別措置法": "35 41 42の4 61の4 67の5 69の4",
}
TERMS = _TERMS.split()
TAX_CITES = [f"{title}{number}" for title, numbers in _TAX_ARTICLES.items() for number in numbers.split()]
_CALLS, _LONG_QUESTION = 200, 200

Workload = dict[str, tuple[str, list[dict[str, object]]]]  # by a figure's name: the tool, and its calls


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


def _citation_lists(articles: list[tuple[str, str]]) -> list[dict[str, object]]:
    return [
        {"citations": [{"law_name": title, "article": number} for title, number in articles[n : n + 50]]}
        for n in range(0, len(articles) - 49, 50)
    ]


def _each(argument: str, values: list[str]) -> list[dict[str, object]]:
    return [{argument: value} for value in values]


def tool_workload(store: Location) -> Workload:
    articles = some_articles(store, 10 * _CALLS)
    questions = [each.text for half in shared_questions() for each in half]
    return {
        "resolve_abbreviation": ("resolve_abbreviation", _each("abbr", ["消法"] * _CALLS)),
        "get_law": ("get_law", [{"law_name": title, "article": num} for title, num in articles[:_CALLS]]),
        "verify_citations of 50": ("verify_citations", _citation_lists(articles[_CALLS:])),
        "keyword search": ("search_fulltext", _each("keyword", KEYWORDS)),
        "two-character search": ("search_fulltext", _each("keyword", SHORT_KEYWORDS)),
        "keyword search, common tax words": ("search_fulltext", _each("keyword", _COMMON_WORDS)),
        "two characters, common tax words": ("search_fulltext", _each("keyword", _COMMON_SHORT_WORDS)),
        "search for 規定": ("search_fulltext", _each("keyword", ["規定"] * 3)),
        "search for の": ("search_fulltext", _each("keyword", ["の"] * 3)),
        "`search`, keywords": ("search", _each("query", KEYWORDS)),
        "`search`, a long question": (
            "search",
            _each("query", [text for text in questions if len(text) >= _LONG_QUESTION][:60]),
        ),
        "read": ("read", _each("cite", TAX_CITES)),
        "define": ("define", _each("term", TERMS)),
        "trace_article": ("trace_article", _each("cite", TAX_CITES)),
        "provision_history": ("provision_history", _each("cite", TAX_CITES)),
        "list_changes": ("list_changes", [{}] * 9),
        "list_changes, watching an article": ("list_changes", [{"watch": [cite]} for cite in TAX_CITES]),
    }


def jlawcite_workload(store: Location) -> Workload:
    cites = [
        title + numbering.kanji_label(num.replace("の", "_")) for title, num in some_articles(store, _CALLS)
    ]
    return {
        "get_law": ("get_provision", _each("citation_text", cites)),
        "keyword search": ("search_statutes", _each("query", KEYWORDS)),
        "two-character search": ("search_statutes", _each("query", SHORT_KEYWORDS)),
        "keyword search, common tax words": ("search_statutes", _each("query", _COMMON_WORDS)),
        "two characters, common tax words": ("search_statutes", _each("query", _COMMON_SHORT_WORDS)),
    }
