"""The calls that `benchmarks.released` replays. They are written for the core corpus."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

Arguments = dict[str, Any]
LIST_TOOLS = "tools/list"


@dataclass(frozen=True)
class Call:
    tool: str
    arguments: Arguments
    profile: str = "all"
    has_store: bool = True


@dataclass(frozen=True)
class Command:
    words: tuple[str, ...]
    stdin: str = ""
    has_store: bool = True


@dataclass(frozen=True)
class Page:
    address: str
    form: str | None = None  # posted


Request = Call | Command | Page


def page(path: str, **parameters: str) -> Page:
    return Page(f"{path}?{urlencode(parameters)}" if parameters else path)


def cites(written: str, **more: Any) -> list[Arguments]:
    return [{"cite": cite, **more} for cite in written.split("|")]


def law(name: str, article: str | None = None, **more: Any) -> Arguments:
    return {"law_name": name, **({"article": article} if article else {}), **more}


def keywords(words: str, **more: Any) -> list[Arguments]:
    return [{"keyword": keyword, "limit": 5, **more} for keyword in words.split("|")]


def both_formats(*calls: Arguments) -> list[Arguments]:
    return [each for call in calls for each in (call, {**call, "format": "json"})]


def documents(*ids: str) -> list[Arguments]:
    return both_formats(*({"docId": each} for each in ids))


MEMO = """\
法人税法第22条第2項、同条第4項及び法法34①二イを参照。法基通9-2-9、所基通36-15、消基通99-9-9。
民法709条（不法行為による損害賠償）、民法第710条（時効）、消費税法第999条、所得税法第9条第99項。
旧法第5条、東京都条例第3条、法人税法22-2、会社法第2条から第5条まで、刑法200条、法人税法別表第一。
"""
REPEALED = "行政機関の保有する個人情報の保護に関する法律"
# Unknown, a 通達, and a part of many titles.
BAD_NAMES = ("存在しない法", "法基通", "税法")
CITATIONS = [
    law("法法", "22", paragraph=2, label="益金"),
    law("所得税法", "2", paragraph=1, item="8の2"),
    {"law_id": "129AC0000000089", "article": "709"},
    law("民法", "9999"),
    law("民法", "709", paragraph=9),
    law("法法", "2", item=999),
    law("民法", "1", suppl_index=2),
    law("民法", "あ"),
    law("刑法", "200"),
    *(law(name, "1") for name in BAD_NAMES),
]

CLAIMS = """\
中小法人の軽減税率は、年900万円以下の所得に適用される（法法66②）。
国税通則法第11条は「災害その他やむを得ない事由により」と定める。
少額減価償却資産（措法67の5）、タックスアンサーNo.5211、令和6年4月11日裁決、評基通24を参照。
"""
# One of each kind of thing that can be read, and of each way to miss.
CITES = (
    "法法34①二|法法66|措法61の4|措法69の4③二ロ|相法19|所法86①|民法709|消法|民法第3編第5章|消法別表第二|"
    "消法 平28改正法附則52①|憲法前文|法基通|法基通9-2|法基通9-2-13|法基通9-2-9(4)|所基通36-15|評基通6|評基通24|"
    "徴基通第47条関係1|タックスアンサーNo.5211|タックスアンサーNo.1410|昭和60年6月5日付直資2-58|令和6年4月11日裁決|"
    "https://www.nta.go.jp/law/shitsugi/hojin/33/48.htm|民法9999|法基通99-9-9|タックスアンサーNo.9999|道路交通法1|ない法1"
)
QUERIES = (
    "役員給与|交際費 5000円|法法34①|インボイス 経過措置|相続|期の途中で役員報酬を減額したら損金になるか|"
    "父から相続した自宅の土地の評価を下げられますか|軽自動車 耐用年数|隠蔽 仮装 従業員|ないはずの語"
)

# The first call of each tool is also made without a store, and in the other profiles.
BY_TOOL: dict[str, list[Arguments]] = {
    "search_law": [
        *keywords("法人税|消法|民法|所得税 施行|昭和四十年法律第三十四号|個人情報|ないはずの題名|法基通| "),
        *keywords("税", law_type="CabinetOrder"),
        {"keyword": "税", "limit": 0},
        {"keyword": "税", "cursor": "x"},
    ],
    "get_law": [
        *both_formats(
            law("民法", "709"),
            law("法法", "22", paragraph=2),
            law("所得税法", "2", paragraph=1, item="8の2"),
            law("法人税法", "2", item=3),
            law("消費税法", "第五十七条の二"),
            law("法人税法", "34", paragraph=1, item=3),
            law("租税特別措置法", "42の4"),
            law("所得税法", "89"),
            law("憲法", "9"),
            law("刑法", "200"),
            law("刑法", "199", at="2021-06-01"),
            law("消費税法", "30", at="2027-04-01"),
            law("法法", "1", suppl_index=1),
            law("法人税法", appendix="別表第一"),
            law("憲法", appendix="前文"),
            law("国税通則法"),
        ),
        law("印紙税法", format="toc"),
        law("印紙税法", appendix=1),
        law("所得税法", appendix="別表第二"),
        law("129AC0000000089", "１"),
        law("129AC0000000089_20280613_505AC0000000053", "1"),
        law("民法", "1", at="2029-01-01"),
        law("民法", "1", at="2016-01-01"),
        law("民法", "1", at="2021-02-30"),
        law("労働基準法", "20", at="2018-01-01"),
        law(REPEALED, "1"),
        law("民法", "9999"),
        law("民法", "あ"),
        law("民法", "709", paragraph=9),
        law("民法", "709", paragraph=0),
        law("法法", "2", item=999),
        law("法法", "22", item=1),
        law("民法", "1", suppl_index=2),
        law("民法", "1", suppl_index=999),
        law("民法", appendix="別表第九"),
        law("民法", paragraph=1),
        law("民法", "1", format="xml"),
        law("民法", "1", unknown=True),
        *(law(name, "1") for name in BAD_NAMES),
    ],
    "get_toc": [
        law("民法", depth=1),
        law("国税通則法"),
        law("憲法"),
        law("印紙税法", suppl="full"),
        law("消法", suppl="none", depth=2),
        law("刑法", with_amend_titles=True, at="2021-06-01"),
        law("民法", depth=0),
        *map(law, BAD_NAMES),
    ],
    "get_law_range": [
        law("民法", part=3, chapter=5),
        law("憲法", chapter="第三章"),
        law("民法", part=1, chapter=5, section=2),
        law("民法", chapter=1),
        law("民法", part=99),
        law("民法", part=1, path="MainProvision"),
        law("民法", path="Nowhere"),
        law("民法"),
        law("民法", suppl_index=2),
        law("法法", path="MainProvision", max_chars=2000),
        law("民法", part=3, chapter=5, from_article="720"),
        law("民法", part=3, chapter=5, from_article="1"),
        law("刑法", part=2, chapter=26, at="2021-06-01"),
        law("法基通", chapter=1),
    ],
    "search_fulltext": [
        *keywords("役員給与|インボイス|解雇予告|寄付金 損金|10万円|取消|民法 時効|法法22条|民法709条|相続"),
        *keywords('消費税法 仕入税額控除|法基通|税|経過措置 適格請求書|別表第一|役員給与 ないはずの語|"(*| '),
        *keywords("減価償却", law_type="CabinetOrder", scan_body=True),
        {"keyword": "税額", "limit": 31},
    ],
    "resolve_abbreviation": [
        {"abbr": name} for name in ("消法", "法基通", "措通", "民法", "電帳法", "インボイス", "ない略称", "")
    ],
    "get_law_revisions": [law("民法"), law("消法", latest=2), law(REPEALED), *map(law, BAD_NAMES)],
    "explain_law_type": [{"name": name} for name in ("政令", "通達", "Act", "省令", "ない種別")],
    "get_related_laws": [*map(law, ("法法", "所得税法施行令", "消費税法施行規則", "憲法", *BAD_NAMES[:2]))],
    "get_article_references": [
        law("法法", "22"),
        law("法法", "34", paragraph=1),
        law("法人税法施行令", "69"),
        law("消法", "30", at="2021-06-01"),
        law("民法", "709"),
        law("民法", "9999"),
        law("民法", "709", paragraph=9),
        law("法基通", "1"),
    ],
    "verify_citations": [
        {"citations": CITATIONS},
        {"citations": CITATIONS, "at": "2021-06-01"},
        {"citations": [law("民法", "1"), law(REPEALED, "1")]},
        {"citations": [law("刑法", "199"), law("刑法", "177", paragraph=3)], "at": "2021-06-01"},
        {"citations": []},
        {"citations": [{"article": "1"}]},
        {"citations": [law("民法", "1")] * 51},
    ],
    "list_attachments": [
        *map(law, ("法人税法施行規則", "消費税法施行規則", "国税通則法施行規則", "民法", "法基通"))
    ],
    "get_attachment": [
        law("法人税法施行規則"),
        law("国税通則法施行規則"),
        law("国税通則法施行規則", src="2FH00000061050.pdf"),
        law("法人税法施行規則", src="none.pdf"),
        law("法人税法施行規則", save=True),
        law("民法"),
    ],
    "get_law_file": [
        law("民法", file_type="xml"),
        law("消法", file_type="docx", at="2021-06-01"),
        law("民法", file_type="pdf"),
        law("民法", file_type="html", save=True),
        law("存在しない法", file_type="json"),
    ],
    "nta_search_tsutatsu": keywords(
        "役員給与|法基通 交際費|インボイス|評基通 小規模|貸倒 損失|税|ないはずの語| "
    ),
    "nta_get_tsutatsu": [
        *both_formats(
            {"name": "法基通", "clause": "9-2-9"},
            {"name": "所基通", "clause": "36-15"},
            {"name": "消費税法基本通達", "clause": "１－１－１"},
            {"name": "評基通", "clause": "24"},
            {"name": "相基通", "clause": "3-1"},
            {"name": "徴基通", "clause": "第47条関係1"},
        ),
        {"name": "法基通"},
        {"name": "法基通", "clause": "99-9-9"},
        {"name": "法基通", "clause": "あ"},
        {"name": "措通", "clause": "61の4(1)-1"},
        {"name": "法人税法", "clause": "1"},
        {"name": "ない通達", "clause": "1"},
    ],
    "nta_search_qa": [
        *keywords("消費税|住宅 控除|ないはずの語"),
        *keywords("法人", topic="hojin"),
        *keywords("法人", hasPdf=True),
        *keywords("法人", topic="none"),
    ],
    "nta_get_qa": [
        *both_formats(
            {"topic": "hojin", "category": "33", "id": "48"},
            {"topic": "inshi", "category": "19", "id": "19"},
            {"topic": "shohi", "category": "22", "id": "7"},
        ),
        {"topic": "hojin", "category": "99", "id": "99"},
        {"topic": "hojin", "category": "x", "id": "1"},
    ],
    "nta_search_tax_answer": [
        *keywords("医療費控除|インボイス|ないはずの語"),
        *keywords("控除", hasPdf=False),
    ],
    "nta_get_tax_answer": [
        *both_formats({"no": "1120"}, {"no": "5759"}, {"no": "6303"}),
        {"no": "9999"},
        {"no": "12"},
    ],
    "nta_search_kaisei_tsutatsu": [
        *keywords("消費税|ないはずの語"),
        *keywords("改正", taxonomy="hojin", hasPdf=True),
        *keywords("改正", taxonomy="none"),
    ],
    "nta_get_kaisei_tsutatsu": [*documents("hojin-181219", "040607", "2408xx"), {"docId": "none"}],
    "nta_search_jimu_unei": [*keywords("加算税|ないはずの語"), *keywords("法人", taxonomy="hojin")],
    "nta_get_jimu_unei": [*documents("shozei/000703", "hojin/120625"), {"docId": "hojin/000000"}],
    "nta_search_bunshokaitou": [*keywords("法人|ないはずの語"), *keywords("法人", taxonomy="gensen")],
    "nta_get_bunshokaitou": [*documents("gensen/010521", "hojin/010521"), {"docId": "hojin/000000"}],
    "nta_inspect_pdf_meta": [
        {"docType": "kaisei", "docId": "hojin-181219"},
        {"docType": "kaisei", "docId": "2408xx", "kind": "comparison"},
        {"docType": "jimu-unei", "docId": "hojin/120625"},
        {"docType": "tax-answer", "docId": "1120"},
        {"docType": "kaisei", "docId": "none"},
        {"docType": "kaisei", "docId": "2408xx", "save": True},
    ],
    "check_text": [
        {"text": MEMO},
        {"text": MEMO, "at": "2021-06-01"},
        {"text": "引用のない文。"},
        {"text": f"{REPEALED}第1条、道路交通法第1条、民法附則第1条、措法42の4⑲、会社法362条Ⅳ"},
        {"text": MEMO, "at": "昨日"},
        {"text": CLAIMS},
    ],
    "trace_article": [
        law("法法", "22"),
        law("法法", "34", paragraph=1, limit=5),
        law("法人税法施行令", "69"),
        law("所法", "73"),
        law("消法", "30", at="2021-06-01", limit=10),
        law("民法", "709"),
        law("民法", "9999"),
        law("民法", "709", paragraph=9),
        law("法基通", "1"),
        *cites("法法66②|消法別表第二|消法 平28改正法附則52|法基通9-2-13|タックスアンサーNo.5211", limit=10),
    ],
    "read": [
        *cites(CITES),
        *cites("消法30|刑法177|法法22", at="2021-06-01"),
        *cites("法法34①", view="skeleton"),
        *cites("所法別表第二", rows="88,000"),
        *cites("法法66②", as_applied_by="措法42の3の2"),
        *cites("措法42の4", max_chars=3000),
    ],
    "search": [
        *({"query": query} for query in QUERIES.split("|")),
        {"query": "貸倒れ", "kinds": ["tsutatsu", "saiketsu"]},
        {"query": "帳簿", "law": "消法", "at": "2021-06-01"},
        {"query": "社長の給料", "terms": ["定期同額給与"]},
        {"query": "税", "kinds": ["none"]},
    ],
    "define": [
        *({"term": term} for term in ("同族会社", "課税仕入れ", "居住者", "ないはずの語")),
        {"term": "中小企業者等", "within": "措法67の5"},
        {"term": "役員", "within": "法法34"},
    ],
    "provision_history": cites(
        "消法30|法法34①二|法法53|相法19|刑法177|消法 平28改正法附則52|法基通9-2-13|民法9999"
    ),
    "list_changes": [
        {"since": "2026-03-31", "until": "2026-04-30"},
        {"since": "2026-01-01", "until": "2028-12-31", "watch": ["消法30", "措法67の5", "法基通9-2-13"]},
        {"since": "2026-04-01", "until": "2026-03-01"},
    ],
    "compare_law": [
        law("刑法", limit=5, **{"from": "2021-06-01"}),
        law("刑法", "199", **{"from": "2021-06-01"}),
        law("消法", limit=3, **{"from": "2026-12-25", "to": "2028-04-01"}),
        law("民法", "709", **{"from": "2021-06-01"}),
        law("民法", "9999", **{"from": "2021-06-01"}),
        law("民法", **{"from": "2026-12-25", "to": "2021-06-01"}),
        law("労働基準法", **{"from": "2018-01-01"}),
        law("民法"),
    ],
    "nta_read_pdf": [
        {"docType": "kaisei", "docId": "hojin-181219"},
        {"docType": "kaisei", "docId": "2408xx", "pages": 1},
        {"docType": "kaisei", "docId": "2408xx", "pages": "999"},
        {"docType": "kaisei", "docId": "2408xx", "pages": "x"},
        {"docType": "kaisei", "docId": "2408xx", "url": "https://www.nta.go.jp/none.pdf"},
        {"docType": "jimu-unei", "docId": "hojin/120625"},
        {"docType": "qa-jirei", "docId": "hojin/33/48"},
        {"docType": "kaisei", "docId": "none"},
    ],
    "mirror_status": [{}, {"unknown": 1}],
    "no_such_tool": [{}],
}
COMMANDS = [
    Command(("check", "-", "--json"), MEMO),
    Command(("check", "-", "--at", "2021-06-01"), MEMO),
    Command(("check", "-"), CLAIMS),
    Command(("read", "法法66②")),
    Command(("read", "タックスアンサーNo.1410")),
    Command(("read", "法基通9-2-13", "--json")),
    Command(("read", "民法9999")),
    Command(("search", "役員給与")),
    Command(("changes", "--since", "2026-03-31", "--until", "2026-04-01")),
    Command(("status", "--json")),
    Command(("--status", "--json"), has_store=False),
    Command(("--status", "--sync")),
    Command(("call", "get_law", '{"law_name": "民法", "article": "9999"}')),
]
PAGES = [
    *map(page, ("/", "/check", "/status", "/nowhere")),
    *(page("/read", cite=cite) for cite in CITES.split("|")),
    *(page("/search", q=query) for query in QUERIES.split("|")),
    *(page("/preview", cite=cite) for cite in ("法法22②", "法基通9-2-13", "民法9999")),
    *(page("/compare", cite=cite) for cite in ("消法30", "相法19", "刑法", "法基通9-2-13")),
    page("/read", cite="消法30", at="2021-06-01"),
    page("/read", cite="消法30", at="昨日"),
    page("/changes", since="2026-03-31", until="2026-04-30"),
    page("/changes.atom", watch="消法30"),
    *(Page("/check", urlencode({"text": text})) for text in (MEMO, CLAIMS, "引用のない文。")),
]


def calls() -> Iterator[Call]:
    for profile in ("all", "nta", "egov"):
        yield Call(LIST_TOOLS, {}, profile)
    for tool, listed in BY_TOOL.items():
        yield from (Call(tool, arguments) for arguments in listed)
        yield Call(tool, listed[0], has_store=False)
        yield from (Call(tool, listed[0], profile) for profile in ("nta", "egov"))
    # A profile words its refusals for the tools that it has.
    yield Call("get_law", law("法基通", "1"), "egov")
    yield Call("resolve_abbreviation", {"abbr": "法基通"}, "egov")
    yield Call("nta_get_tsutatsu", {"name": "法人税法", "clause": "1"}, "nta")
