"""Versions, notices, comparisons and lists of changes, through the tools and the command line."""

import json
import shutil
from datetime import date

import pytest
from lxml import etree

from legal.history.wording import LineChange, without_numbering
from legal.layout.spans import Mark
from research.errors import Problem, Refusal
from research.history.changes.listing import list_reform
from research.history.compare import compare
from research.mirror import Location, open_mirror
from tests.support.builder import build_store
from tests.support.client import connect, houki
from tests.support.egov import Egov
from tests.support.history_examples import AMENDED_ON, ANNOUNCED_FOR, STAND_IN, add_amended_laws, letter_store
from tests.support.law_xml import article, supplement
from tests.support.nta_examples import CLAUSES, clause_page
from tests.support.pages import serving_pages
from tests.support.stores import sql

ATOM = {"a": "http://www.w3.org/2005/Atom"}
EIGHTY_PERCENT = "法人税法附則（令和7年法律第1号）第5条"


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    path = tmp_path_factory.mktemp("history") / "houki.db"
    with Egov() as egov:
        add_amended_laws(egov)
        build_store(path, "laws", "history", egov=egov)
    return path


@pytest.fixture(scope="module")
def ask(store):
    with connect(store, "research") as tools:
        yield tools


def notices(ask, cite, **arguments):
    return [(each["kind"], each.get("date")) for each in ask.read(cite=cite, **arguments)["notices"]]


def listed(answer):
    return [(each["date"], each["kind"], each["cite"]) for each in answer["changes"]]


def test_versions_are_newest_first_and_the_supplement_says_from_when(ask):
    answer = ask.provision_history(cite="法法1")
    new, old = answer["versions"]
    assert (new["since"], old["since"], old["until"]) == (AMENDED_ON, "2020-04-01", "2026-11-30")
    assert new["amended_by"]["law_num"] == "令和七年法律第一号"
    assert new["diff"] == "［第1項］凧の~~代金~~**賃借料**は、損金の額に算入する。"
    (transitional,) = answer["transitional"]
    assert (transitional["article"], transitional["law_num"]) == ("3", "令和7年法律第1号")
    assert transitional["text"].endswith("適用する。〔施行日＝令和8年12月1日（2026-12-01）〕")
    assert "第一条の規定は" in ask.read(cite=transitional["cite"])["text"]
    assert answer["gaps"] == []


def test_announced_versions_are_included_and_an_undated_one_ends_nothing(ask):
    undated, announced, current = ask.provision_history(cite="法法2")["versions"]
    assert (undated["since"], "施行日未定" in undated["note"]) == (STAND_IN, True)
    assert (announced["since"], "until" in announced, current["until"]) == (
        ANNOUNCED_FOR,
        False,
        "2027-03-31",
    )


def test_retagging_is_no_amendment(ask):
    assert len(ask.provision_history(cite="法法3")["versions"]) == 1


def test_an_article_that_is_yet_to_come_has_a_history(ask):
    (version,) = ask.provision_history(cite="法法6")["versions"]
    assert (version["since"], version["note"]) == (ANNOUNCED_FOR, "新設。未施行")


def test_a_supplement_printed_only_in_another_law_is_found_for_its_paragraph(ask):
    (transitional,) = ask.provision_history(cite="法法2②")["transitional"]
    assert transitional["cite"] == "独楽税法附則（令和7年法律第1号）第4条"
    assert ask.provision_history(cite="法法2①")["transitional"] == []


def test_an_article_in_a_run_of_deleted_ones_keeps_its_own_past(egov, build, tools):
    law = egov.add("法人税法", article(1, "凧", "凧を揚げる。"), article(2, "独楽", "独楽を回す。"))
    law.amend(AMENDED_ON, article("1:2", "", "削除"))
    build("laws", "history")
    deleted, first = tools.provision_history(cite="法法2")["versions"]
    assert ("~~（独楽）~~" in deleted["diff"], first["since"]) == (True, "2020-04-01")


def test_what_has_no_history_is_refused(ask):
    assert ask.error("provision_history", cite="法人税法")["code"] == "INVALID_ARGUMENT"
    assert ask.error("provision_history", cite="法法99")["code"] == "ARTICLE_NOT_FOUND"


def test_wording_read_between_two_held_texts_is_doubted_only_if_they_differ(egov, build, tools):
    steady = article(2, "定義", "凧とは、揚げるものをいう。")
    law = egov.add("法人税法", article(1, "趣旨", "凧に課する。"), steady)
    unseen = [
        supplement(
            article(1, "", "この法律は、公布の日から施行する。"), amend=f"令和七年三月三一日法律第{number}号"
        )
        for number in ("九一", "九二")
    ]
    law.amend(AMENDED_ON, article(1, "趣旨", "独楽に課する。"), steady, *unseen)
    build("laws", "history")
    (notice,) = tools.read(cite="法法1", at="2025-06-01")["notices"]
    assert (notice["kind"], "いつ変わったかは分かりません" in notice["message"]) == ("caution", True)
    assert not tools.read(cite="法法2", at="2025-06-01").get("notices")


def test_without_history_the_gap_is_named_and_the_supplements_still_speak(egov, build, tools):
    add_amended_laws(egov)
    build("laws")
    answer = tools.provision_history(cite="法法1")
    (gap,) = answer["gaps"]
    assert (gap["until"], "crawl history" in gap["message"]) == ("2026-11-30", True)
    assert [each["article"] for each in answer["transitional"]] == ["3"]
    citations = tools.check_text(text="法人税法第1条及び法人税法第3条", since="2026-01-01")["citations"]
    assert [[each["kind"] for each in citation["notices"]] for citation in citations] == [
        ["changed", "transitional"],
        ["caution"],
    ]
    changes = tools.list_changes(watch=["法法3"])
    assert changes["changes"] == []
    assert any(gap.get("until") == "2026-11-30" for gap in changes["gaps"])


@pytest.mark.parametrize(
    ("cite", "expected"),
    [
        ("法法1", [("transitional", AMENDED_ON)]),
        ("法法2①", []),
        ("法法2②", [("pending", ANNOUNCED_FOR)]),
        ("法法2③", [("pending", None)]),
        ("法法4", [("expiring", "2027-03-31")]),
        (EIGHTY_PERCENT, [("expired", "2026-09-30")]),
    ],
)
def test_notices_are_of_the_cited_part_alone(ask, cite, expected):
    assert notices(ask, cite) == expected


def test_the_last_day_is_still_inside(ask):
    assert notices(ask, "法法4", at="2027-03-31") == [("expiring", "2027-03-31")]
    assert ("expired", "2027-03-31") in notices(ask, "法法4", at="2027-04-01")


@pytest.mark.parametrize(
    ("since", "kinds"), [("2026-11-30", ["changed", "transitional"]), (AMENDED_ON, ["transitional"])]
)
def test_changed_means_after_the_day(ask, since, kinds):
    first, retagged = ask.check_text(text="法人税法第1条及び法人税法第3条", since=since)["citations"]
    assert [each["kind"] for each in first.get("notices", [])] == kinds
    assert not retagged.get("notices")


def test_compare_law_reaches_a_supplement(ask):
    answer = ask.compare_law(law_name="法法", suppl_index=1, article="5", **{"from": "2026-01-01"})
    assert [(each["cite"], each["change"]) for each in answer["changes"]] == [(EIGHTY_PERCENT, "added")]
    assert (
        ask.error("compare_law", law_name="法法", suppl_index=9, **{"from": "2026-01-01"})["code"]
        == "RANGE_NOT_FOUND"
    )


def test_rows_put_the_new_wording_beside_the_old(store):
    with open_mirror(Location(store)) as mirror:
        (change,) = compare(mirror, "法法2②", date(2026, 1, 1), date(2027, 4, 1)).changes
        (row,) = change.rows
    marked = [[(side.text[s.start : s.end], s.mark) for s in side.spans] for side in (row.after, row.before)]
    assert marked == [[("二十", Mark.ADDED)], [("十", Mark.REMOVED)]]
    assert row.before.text == "2　税率は、百分の十とする。"


def test_unwatched_changes_are_per_law_and_a_first_text_is_no_news(ask):
    assert listed(ask.list_changes()) == [
        (AMENDED_ON, "amended", "法人税法"),
        (AMENDED_ON, "amended", "独楽税法"),
    ]
    answer = ask.list_changes(since="令和9年3月31日", until="2027-04-30")
    assert listed(answer) == [("2027-03-31", "expiring", "法人税法"), (ANNOUNCED_FOR, "upcoming", "法人税法")]
    # 第5条 is extended from the next day, so it does not run out.
    assert answer["changes"][0]["summary"] == "この日を期限とする規定が 1 件: 第4条（連凧の特例）"


def test_april_points_to_what_ends_the_day_before(ask):
    notes = ask.list_changes(since="2027-04-01", until="2027-04-30")["notes"]
    assert "2027-03-31 を期限とする規定があります" in notes[0]
    assert "施行日未定" in notes[1]


def test_watched_changes_are_per_article_and_once_each(ask):
    answer = ask.list_changes(since="2026-09-01", until="2027-12-31", watch=["法法2②", "法人税法"])
    assert listed(answer) == [
        ("2026-09-30", "expiring", EIGHTY_PERCENT),
        (AMENDED_ON, "amended", "法人税法第1条"),
        ("2027-03-31", "expiring", "法人税法第4条"),
        (ANNOUNCED_FOR, "upcoming", "法人税法第2条"),
        (ANNOUNCED_FOR, "upcoming", "法人税法第5条"),
        (ANNOUNCED_FOR, "upcoming", "法人税法第6条"),
    ]


def test_kinds_filter_and_the_cursor_continues(ask):
    asked = {"until": "2030-01-01", "watch": ["法人税法"], "kinds": ["upcoming"], "limit": 3}
    first = ask.list_changes(**asked)
    second = ask.list_changes(**asked, cursor=first["next_cursor"])
    assert (first["total"], len(first["changes"]), "next_cursor" in second) == (4, 3, False)
    assert (second["changes"][0]["date"], second["changes"][0]["date_is_placeholder"]) == (STAND_IN, True)


def test_a_watch_that_cannot_be_resolved_is_never_silent(ask):
    assert ask.list_changes(watch=["法法1", "法法99"])["unresolved"][0]["watch"] == "法法99"
    assert ask.error("list_changes", watch=["法法99"])["code"] == "ARTICLE_NOT_FOUND"
    assert ask.error("list_changes", since="2027-01-01")["code"] == "INVALID_ARGUMENT"


def test_a_clauses_versions_and_changes_are_dated_as_seen(nta, build, tools, db, monkeypatch):
    for day, page in (("2027-01-10", clause_page(1, 2, 3)), ("2027-02-10", clause_page(1, 2, 4, word="布"))):
        nta.pages[CLAUSES] = page
        monkeypatch.setenv("HOUKI_TODAY", day)
        build("tsutatsu", "--older-than", "0")
    new, old = tools.provision_history(cite="消基通1-1-1")["versions"]
    assert (new["since"], old["since"], old["until"]) == ("2027-02-10", "2027-01-10", "2027-02-09")
    assert "~~竹~~**布**" in new["diff"]
    with open_mirror(Location(db)) as mirror:
        (change,) = compare(mirror, "消基通1-1-1", date(2027, 1, 10), date(2027, 2, 10)).changes
        assert ["布で作る" in row.after.text and "竹で作る" in row.before.text for row in change.rows] == [
            True
        ]
        with pytest.raises(Refusal, match="初めての取得は 2027-01-10"):
            compare(mirror, "消基通1-1-1", date(2027, 1, 9), date(2027, 2, 10))
    assert tools.provision_history(cite="消基通1-1-3")["versions"][0]["note"] == "削除"
    answer = tools.list_changes(since="2027-01-01", watch=["消基通"])
    assert sorted((each["clause"], each["kind"]) for each in answer["changes"]) == [
        ("1-1-1", "revised"),
        ("1-1-3", "withdrawn"),
        ("1-1-4", "published"),
    ]
    assert tools.list_changes(since="2027-01-01", watch=["消基通1-1-2"])["total"] == 0


def test_a_document_is_published_on_its_own_date_and_counts_for_the_clauses_it_amends(examples):
    published = examples.list_changes(since="2023-01-01", until="2023-12-31", watch=["消基通1-1-1"])[
        "changes"
    ]
    assert [(each["kind"], each["docType"]) for each in published] == [("published", "kaisei")]
    assert examples.list_changes(kinds=["published", "revised"])["total"] == 0


def test_a_letter_counts_for_what_it_cites_and_for_what_its_clauses_cite(tmp_path):
    cites = ["消法1", "消法2", "消法3", "消法4", "消費税法施行令附則（平成30年政令第135号）第22条"]
    with connect(letter_store(tmp_path), "research") as tools:
        totals = [
            tools.list_changes(since="2023-04-01", until="2023-04-30", watch=[cite])["total"]
            for cite in cites
        ]
    assert totals == [0, 1, 1, 0, 1]


def test_the_answers_are_the_same_where_a_crawl_kept_no_digests(store, ask, tmp_path):
    bare = shutil.copy(store, tmp_path / "houki.db")
    assert sql(bare, "SELECT count(*) > 0 FROM wording_digests") == [(1,)]
    sql(bare, "DELETE FROM wording_digests WHERE source % 2")
    with connect(bare, "research") as tools:
        for cite in ("法法1", "法法2", "法法3"):
            assert (
                tools.provision_history(cite=cite)["versions"] == ask.provision_history(cite=cite)["versions"]
            )


def test_the_command_prints_text_and_json(store):
    ran = houki("changes", "--watch", "法法1", "--db-path", store)
    assert (ran.status, ran.out.splitlines()[:2]) == (
        0,
        [AMENDED_ON, "  amended    法人税法第1条（凧の費用）"],
    )
    ran = houki("changes", "--watch", "法法1", "--watch", "法法99", "--json", "--db-path", store)
    assert (ran.status, ran.json["total"], "not watching 法法99" in ran.err) == (1, 1, True)


@pytest.mark.parametrize(
    ("text", "total"),
    [("法人税法については、法人税法第1条及び第3条を見よ。", 1), ("# 見張り\n法人税法\n", 5)],
)
def test_a_watch_file_is_prose_or_a_list(store, tmp_path, text, total):
    (tmp_path / "memo.md").write_text(text, encoding="utf-8")
    ran = houki(
        "changes", "--until", "2027-04-01", "--watch-file", tmp_path / "memo.md", "--json", "--db-path", store
    )
    assert (ran.status, ran.json["total"]) == (0, total)


def test_a_watch_file_that_cites_nothing_or_is_missing_is_an_error(store, tmp_path):
    (tmp_path / "memo.txt").write_text("今日は晴れでした。", encoding="utf-8")
    assert houki("changes", "--watch-file", tmp_path / "memo.txt", "--db-path", store).status == 1
    assert houki("changes", "--watch-file", tmp_path / "none.txt", "--db-path", store).status == 2


def test_feed_ids_do_not_depend_on_the_dates_asked(store):
    def ids(*argv):
        feed = etree.fromstring(houki("changes", "--atom", *argv, "--db-path", store).out.encode())
        return feed.findtext("a:id", namespaces=ATOM), feed.xpath("a:entry/a:id/text()", namespaces=ATOM)

    (narrow_id, narrow), (wide_id, wide) = ids(), ids("--until", "2030-01-01")
    assert narrow_id == wide_id
    assert len(narrow) == 2 < len(set(wide)) == len(wide)
    assert set(narrow) < set(wide)


def test_a_feed_is_dated_by_when_the_store_learned_and_the_latest_news_leads(store, monkeypatch):
    def entries(today):
        monkeypatch.setenv("HOUKI_TODAY", today)
        argv = (
            "--atom",
            "--since",
            "2026-01-01",
            "--until",
            "2200-01-01",
            "--kind=amended",
            "--kind=upcoming",
        )
        feed = etree.fromstring(houki("changes", *argv, "--db-path", store).out.encode())
        return [
            each[:10] for each in feed.xpath("a:updated/text() | a:entry/a:updated/text()", namespaces=ATOM)
        ]

    assert max(entries("2026-12-25")) <= "2026-12-25"
    monkeypatch.setattr("research.history.changes.amendments.day_in_japan", lambda _: date(2026, 10, 1))
    whole, *days = entries("2026-12-25")
    assert (whole, days[0], days[-1]) == (AMENDED_ON, AMENDED_ON, "2026-10-01")
    assert entries(ANNOUNCED_FOR)[:2] == [ANNOUNCED_FOR] * 2


def test_strict_fails_on_a_measure_that_has_expired(store, tmp_path):
    (memo := tmp_path / "memo.txt").write_text("法法4", encoding="utf-8")
    runs = [("--strict",), ("--at=2027-04-01",), ("--at=2027-04-01", "--strict")]
    assert [houki("check", str(memo), *each, "--db-path", store).status for each in runs] == [0, 0, 1]


def test_markup_in_a_watch_stays_text_in_the_feed(store):
    ran = houki("changes", "--atom", "--watch", "法法1", "<b>&\x01", "--db-path", store)
    assert "<b>&" in etree.fromstring(ran.out.encode()).findtext("a:subtitle", namespaces=ATOM)


def test_no_wording_is_claimed_for_days_whose_texts_are_lacking(egov, build, tools):
    kept = article(2, "独楽", "独楽を回す。")
    law = egov.add("法人税法", article(1, "", "削除"), kept)
    unseen = (
        supplement(
            article(1, "施行期日", f"この法律は、令和{year}年四月一日から施行する。"),
            article(2, "経過措置", text),
            amend=f"令和{year}年三月三一日法律第一三号",
        )
        for year, text in (
            ("五", "新法人税法第一条の規定は、施行日以後に開始する事業年度について適用する。"),
            ("六", "罰則の適用については、なお従前の例による。"),
        )
    )
    law.amend(AMENDED_ON, article(1, "凧", "凧を揚げる。"), kept, *unseen)
    build("laws", "history")
    new, old = tools.provision_history(cite="法法1")["versions"]
    assert (new["since"], new["amended_by"]["law_num"]) == (AMENDED_ON, "令和五年法律第十三号")
    assert new["note"].startswith("新設")
    (listed_change,) = tools.list_changes(watch=["法法1"])["changes"]
    assert listed_change["summary"].startswith("令和5年法律第13号（附則によれば 2023-04-01 施行）による新設")
    assert (old["since"], old["until"]) == ("2020-04-01", "2023-03-31")
    assert "いつまで続いたかは分かりません" in old["note"]
    assert ("caution", None) in notices(tools, "法法1", at="2024-01-01")
    assert notices(tools, "法法1", at="2020-04-01") == [("pending", AMENDED_ON)]
    assert notices(tools, "法法2", at="2024-01-01") == []


def test_an_article_reduced_to_its_number_is_deleted_and_not_amended(egov, build, tools):
    law = egov.add("法人税法", article(1, "凧", "凧を揚げる。", "凧を降ろす。"))
    law.amend(AMENDED_ON, article(1, "", "削除"))
    build("laws", "history")
    assert tools.provision_history(cite="法法1")["versions"][0]["note"] == "削除"
    assert tools.list_changes(watch=["法法1"])["changes"][0]["summary"].endswith("による削除")


def test_a_lone_particle_does_not_shred_a_diff():
    change = LineChange(0, 0, "凧の代金は、払う。", "独楽の賃料は、払う。")
    marked = [change.smoothed.text[span.start : span.end] for span in change.smoothed.spans]
    assert (marked, len(change.merged.spans)) == (["凧の代金", "独楽の賃料"], 4)


def test_long_answers_are_cut_and_their_cursors_miss_nothing(egov, build, tools):
    def text(word):
        return [article(num, "凧", f"{word * 1200}を揚げる。") for num in (1, 2, 3)]

    law = egov.add("法人税法", *text("凧"))
    days = [f"2025-{month:02}-01" for month in range(1, 13)]
    for day, word in zip(days, "子丑寅卯辰巳午未申酉戌亥", strict=True):
        law.amend(day, *text(word))
    build("laws", "history")
    pages = [tools.provision_history(cite="法法1")]
    while cursor := pages[-1].get("next_cursor"):
        pages.append(tools.provision_history(cite="法法1", cursor=cursor))
    assert len(pages) > 1
    assert [each["since"] for page in pages for each in page["versions"]] == [*days[::-1], "2020-04-01"]
    asked = {"law_name": "法法", "from": "2024-01-01", "max_chars": 9000}
    first = tools.compare_law(**asked)
    second = tools.compare_law(**asked, cursor=first["next_cursor"])
    assert len(json.dumps(first, ensure_ascii=False)) <= 9000
    assert [page["changes"][0]["article"] for page in (first, second)] == ["1", "2"]


def test_a_figure_is_followed_across_versions(ask):
    (figure,) = ask.provision_history(cite="法法2")["figures"]
    assert (figure["cite"], figure["unit"]) == ("法人税法第2条第2項", "rate")
    assert [(each["value"], each["text"], each["since"]) for each in figure["values"]] == [
        (0.1, "100分の10", "2020-04-01"),
        (0.2, "100分の20", ANNOUNCED_FOR),
    ]
    assert ask.provision_history(cite="法法2③")["figures"] == []
    assert (
        ask.provision_history(cite="法法1")["versions"][0]["applies"]
        == "令和8年12月1日以後に開始する事業年度"
    )


@pytest.mark.parametrize("act", ["令和7年法律第1号", "令和七年法律第一号", "Ｒ７法律１号"])
def test_a_reform_is_listed_by_article(ask, act):
    answer = ask.list_changes(act=act, watch=["法法1"])
    (change,) = answer["changes"]
    assert (answer["act"]["name"], change["cite"]) == ("令和7年法律第1号", "法人税法第1条")
    assert change["applies"] == "令和8年12月1日以後に開始する事業年度"


def test_a_reform_that_is_not_held_is_not_said_to_change_nothing(store):
    with open_mirror(Location(store)) as mirror:
        for act, problem in (("令和2年度改正", Problem.NOT_HELD), ("凧", Problem.INVALID)):
            with pytest.raises(Refusal) as refused:
                list_reform(mirror, act)
            assert refused.value.problem is problem


@pytest.mark.parametrize(
    ("old", "new", "is_same"),
    [
        ("第五条第二項の凧", "第五条の二第三項第一号イの凧", True),
        ("前項の凧", "前二項の凧", True),
        ("第五条の十万円", "第六条の二十万円", False),
        ("第五条の十万円", "第五条の二十万円", False),
        ("第五条の凧", "第五条及び第六条の凧", False),
    ],
)
def test_only_a_renumbered_reference_is_folded_away(old, new, is_same):
    assert (without_numbering(old) == without_numbering(new)) is is_same


def test_the_pages_for_a_period_a_reform_and_an_undated_amendment(store):
    with serving_pages(store) as pages:
        reader = pages.get("/read", cite="法法1", **{"for": "2027年3月期"})
        assert "代金" in reader.texts("//*[@id='text']")[0]
        assert "以後に開始する事業年度" in reader.texts("//*[@class='governs']/blockquote")[0]
        assert all("for=" in each for each in reader.texts("//nav[@class='turn']//@href"))
        assert (
            "以後に開始する事業年度"
            in pages.get("/compare", cite="法法1").texts("//*[@id='transitional']")[0]
        )
        assert pages.get("/compare", cite="法法2", undated=1).texts("//table//ins") == ["布"]
        briefing = pages.get("/changes", act="令和7年法律第1号", watch="法法1、法法2")
        assert briefing.texts("//title")[0].startswith("令和7年法律第1号：法法1、法法2")
        for page in (
            briefing,
            pages.get("/changes", watch="法人税法", since="2026-01-01", until="2030-01-01"),
        ):
            assert {pages.get(link).status for link in page.texts("//section//a/@href")} == {200}
