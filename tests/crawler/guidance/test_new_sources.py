"""個別通達, 告示, 情報 and 裁決, beyond what their reviewed examples show."""

import pytest

from legal.address import CircularAddress, RulingAddress, TitleAddress, UrlAddress, WrittenDate
from legal.guidance.tsutatsu import tsutatsu_by_key
from legal.sources import GUIDANCE_BY_NAME, DocType
from store.commentaries import commentaries_on
from store.document_lookup import Volumes, find_documents, held_volumes, proves_absence
from store.location import Location
from store.reader import open_reader
from tests.support.nta_examples import KIHON, edit, page_saying
from tests.support.stores import sql

KOBETSU = "/law/tsutatsu/kobetsu"
NEW = ("kobetsu", "kokuji", "joho", "saiketsu")


@pytest.fixture(scope="module")
def reader(example_store):
    with open_reader(Location(example_store)) as opened:
        yield opened


@pytest.mark.parametrize(
    ("address", "ids"),
    [
        (CircularAddress("直法2-58", WrittenDate(1985, 6, 5)), ["hojin/850605"]),
        (CircularAddress("直評9"), ["hojin/850605"]),
        (CircularAddress("直法2-58", WrittenDate(1986)), []),
        (CircularAddress("国税庁告示第15号", WrittenDate(2024)), ["r0606/01"]),
        (CircularAddress("国税庁告示第21号", WrittenDate(2008)), []),
        (CircularAddress("法人課税課情報第3号", WrittenDate(2022)), ["hojin/220701/index"]),
        (RulingAddress(WrittenDate(2024, 4, 11), doc_type=DocType.SAIKETSU), ["135/01", "135/02"]),
        (RulingAddress(doc_type=DocType.SAIKETSU, volume=59), ["59/01"]),
        (RulingAddress(doc_type=DocType.SAIKETSU, volume=59, page=241), ["59/01"]),
        (RulingAddress(doc_type=DocType.SAIKETSU, volume=59, page=12), []),
        (UrlAddress("http://kfs.go.jp/service/JP/135/02/#a"), ["135/02"]),
        (UrlAddress("https://www.kfs.go.jp/service/JP/135/01/besshi1.html"), ["135/01"]),
        (UrlAddress("https://www.nta.go.jp/service/JP/135/02/index.html"), []),
        (TitleAddress("独楽の保険料の取扱いについて"), ["hojin/010810"]),
    ],
)
def test_a_document_is_found_by_what_a_writer_gives(reader, address, ids):
    assert [held.doc_id for held in find_documents(reader, address)] == ids


def test_only_a_whole_volume_proves_an_absence(reader):
    assert held_volumes(reader, DocType.SAIKETSU) == Volumes(whole=(59, 135), lacking=(60,))
    proven = [
        proves_absence(reader, RulingAddress(doc_type=DocType.SAIKETSU, volume=n)) for n in (59, 60, 200, 0)
    ]
    assert proven == [True, False, False, False]


def test_a_commentary_follows_its_clause_to_a_new_number(reader):
    found = commentaries_on(reader, tsutatsu_by_key("taiyonensu"), "1-1-2")
    assert [(each.document.doc_id, each.number_then) for each in found] == [("hojin/220701/01", "1-1-3")]
    assert commentaries_on(reader, tsutatsu_by_key("taiyonensu"), "1-1-3") == []


def test_forms_and_share_prices_are_counted_and_not_fetched(nta, crawl):
    counts = crawl("kobetsu")["kobetsu"]["counts"]
    assert (counts["skipped (share-price tables)"], counts["held without their forms"]) == (1, 1)
    assert not nta.paths("r05") and nta.paths("080701") == [f"{KOBETSU}/hojin/080701/01.htm"]


@pytest.mark.parametrize("order", [("kaisei", "kobetsu"), ("kobetsu", "kaisei")])
def test_an_amendment_is_gone_only_when_no_source_lists_it(nta, crawl, db, order):
    def amendments():
        query = "SELECT folder, orphaned_at IS NOT NULL FROM documents WHERE folder IN ('2206xx', '050531')"
        return sorted(sql(db, query), reverse=True)

    crawl(order[0])
    ids = set(sql(db, "SELECT doc_id, path FROM documents"))
    for source in (order[1], *order):
        crawl(source)
    assert ids <= set(sql(db, "SELECT doc_id, path FROM documents WHERE orphaned_at IS NULL"))
    assert amendments() == [("2206xx", 0), ("050531", 0)]
    for tax in ("hojin", "shohi"):
        edit(nta, f"{KIHON}/{tax}/kaisei/kaisei_a.htm", "2206xx/index.htm", "gone/01.htm")
    crawl()
    assert amendments() == [("2206xx", 0), ("050531", 0)]
    edit(nta, f"{KOBETSU}/hojin/kaisei/kaisei1.htm", "2206xx/index.htm", "gone/01.htm")
    crawl()
    assert amendments() == [("2206xx", 1), ("050531", 0)]


def test_a_bare_crawl_starts_no_new_source(nta, crawl):
    crawl("qa")
    assert list(crawl()) == ["qa"]


def test_a_second_crawl_reads_only_the_indexes(nta, crawl):
    crawl(*NEW)
    nta.requests.clear()
    assert not any(
        run["counts"].get("stored") or run["counts"].get("left the index") for run in crawl().values()
    )
    assert not nta.paths("koma_faq") and not nta.paths("700525") and not nta.paths("/135/")


def test_the_pages_of_a_collection_stay_when_its_cover_fails(nta, crawl, db):
    crawl("joho")
    nta.pages["/law/joho-zeikaishaku/hojin/koma_faq/index.htm"] = page_saying("メンテナンス中です。")
    crawl("--older-than", "0", status=1)
    assert not sql(db, "SELECT path FROM documents WHERE orphaned_at IS NOT NULL")


def test_the_health_check_notices_a_redesign(nta, crawl):
    assert list(crawl(*GUIDANCE_BY_NAME, "--health-check")) == list(GUIDANCE_BY_NAME)
    for path in [path for path in nta.pages if path.startswith("/service/JP/") and path.count("/") == 5]:
        edit(nta, path, "h1>", "h2>")
        edit(nta, path, "<title>", "<x>")
    crawl("saiketsu", "--health-check", status=1)


def test_a_notice_is_abolished_by_a_later_one_that_says_so(nta, crawl, db):
    title = "独楽の受託者の名称を変更する件を廃止する件（国税庁告示第6号）（令和7年3月30日）"
    edit(nta, "/law/kokuji/kokuji.htm", "<ul>", f'<ul><li><a href="pdf/0025.pdf">{title}</a></li>')
    crawl("kokuji")
    abolished = sql(db, "SELECT doc_id, abolition FROM documents WHERE abolition IS NOT NULL")
    assert abolished == [("131028/index", "令和7年3月30日の告示により廃止")]


def test_a_letter_printed_under_two_taxes_is_one_document(nta, crawl, tools):
    nta.pages[f"{KOBETSU}/chosyu/010810/01.htm"] = nta.pages[f"{KOBETSU}/hojin/010810/01.htm"]
    link = '<a href="010810/01.htm">独楽の保険料の取扱いについて</a>'
    edit(
        nta,
        f"{KOBETSU}/chosyu/chosyu.htm",
        "</p>",
        f"| （平成13年8月10日） | {link} | 令和元年6月28日廃止 |</p>",
    )
    crawl("kobetsu")
    answer = tools.read(cite="平成13年8月10日付課審4-100")
    assert [notice["kind"] for notice in answer["notices"]] == ["withdrawn"]


def test_a_volume_whose_index_skips_a_number_is_not_whole(nta, crawl, db):
    nta.pages["/service/JP/135/03/index.html"] = nta.pages["/service/JP/135/02/index.html"]
    edit(nta, "/service/JP/idx/135.html", "135/02/", "135/03/")
    crawl("saiketsu")
    with open_reader(Location(db)) as opened:
        assert held_volumes(opened, DocType.SAIKETSU) == Volumes(whole=(59,), lacking=(60, 135))


def test_each_source_counts_its_own_clauses(examples):
    sources = examples.mirror_status()["sources"]
    assert list(sources["kobetsu"]["tsutatsu"]) == ["耐通"] and "耐通" not in sources["tsutatsu"]["tsutatsu"]
    assert sources["kobetsu"]["tsutatsu"]["耐通"]["whole"]


def test_an_abolition_that_the_list_takes_back_is_no_change(nta, crawl, db):
    crawl("kobetsu")
    path = f"{KOBETSU}/chosyu/chosyu.htm"
    listed = nta.pages[path]
    edit(nta, path, "</a>", "</a>（廃止）")
    crawl()
    assert set(sql(db, "SELECT kind FROM document_changes")) == {("withdrawn",)}
    nta.pages[path] = listed
    crawl()
    assert not sql(db, "SELECT * FROM document_changes")
