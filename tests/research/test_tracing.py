import shutil
import sqlite3
from contextlib import closing
from datetime import date

import pytest

from legal.layout.blocks import blocks_of, text_lines
from legal.layout.spans import Mark
from legal.sources import DocType
from research.addresses import resolve
from research.defining.terms import with_terms
from research.mirror import Location, open_mirror
from research.tracing.answers import answers_to, exact_answers_to
from research.tracing.coverage import not_held
from research.tracing.edition_cache import EditionCache
from research.tracing.links import linked, linked_guidance
from research.tracing.notices import overridden
from research.tracing.rewriting import as_applied_by
from research.tracing.trace import surroundings, trace
from tests.support.egov import TODAY
from tests.support.law_xml import article, item, paragraph
from tests.support.tracing_examples import tracing_store

DAY = date.fromisoformat(TODAY)


@pytest.fixture
def mirror(tmp_path_factory):
    with open_mirror(Location(tracing_store(tmp_path_factory.getbasetemp()))) as opened:
        yield opened


def opened(mirror, cite):
    found = resolve(mirror, cite, DAY)
    blocks = blocks_of(found.edition.element(found.provision))
    return found, [each for each in blocks if found.position.holds(each.position)]


def marks(blocks, *wanted):
    return [
        (block.text.text[span.start : span.end], span.note or span.mark)
        for block in blocks
        for span in block.text.spans
        if span.mark in wanted
    ]


@pytest.mark.parametrize(
    ("cite", "by"),
    [
        ("法法4②", ["租税特別措置法第1条"]),
        ("法法4①", []),
        ("法法3①", ["租税特別措置法第2条"]),
        ("法法3②", []),  # reworded only for a 準用
        ("法法 令3改正法附則52", ["法人税法附則（令和3年法律第11号）第60条"]),
        ("印紙税法1", []),  # by a spent 附則 alone
        ("印紙税法2", ["印紙税法附則（令和7年法律第13号）第2条"]),
        ("印紙税法3", ["印紙税法附則（昭和63年法律第109号）第4条"]),  # old, but it has years to run
        ("印紙税法別表第一", ["印紙税法第4条"]),
    ],
)
def test_overridden(mirror, cite, by):
    assert [each.cite for each in overridden(mirror, resolve(mirror, cite, DAY))] == by


@pytest.mark.parametrize(
    ("cite", "words"),
    [("印紙税法2", "全部で 3 件、うち附則 3 件"), ("印紙税法別表第一", "第4条（木の独楽の特例）が")],
)
def test_a_notice_counts_each_print_once_and_names_the_subject(mirror, cite, words):
    assert words in overridden(mirror, resolve(mirror, cite, DAY))[-1].message


def test_what_cites_a_table_is_found_in_any_law(mirror):
    mentions = surroundings(mirror, resolve(mirror, "印紙税法別表第一", DAY), DAY).cited_by["mentions"]
    assert [each.cite for each in mentions.between(0, 9)][-2:] == ["印紙税法第3条", "登録免許税法第1条"]


@pytest.mark.parametrize(
    ("cite", "order"),
    [
        ("措法2", "租税特別措置法施行令"),
        ("法法5②", "法人税法施行規則"),
        ("法法5①", None),
        ("法法2", None),
        ("法令2", None),
    ],
)
def test_not_held(mirror, cite, order):
    notices = not_held(EditionCache(mirror, DAY), resolve(mirror, cite, DAY))
    assert [order in each.message for each in notices] == ([True] if order else [])


def test_a_table_rewords_another_law_and_lists_what_is_not_there(mirror):
    result = as_applied_by(mirror, *opened(mirror, "法法4②"), resolve(mirror, "措法1", DAY))
    assert marks(result.blocks, Mark.REMOVED, Mark.ADDED) == [
        ("百分の十九", Mark.REMOVED),
        ("百分の十五", Mark.ADDED),
    ]
    assert [each.old for each in result.unplaced] == ["百分の三十"]


@pytest.mark.parametrize(("cite", "times"), [("法法3", [2]), ("法法4", [])])
def test_a_chapter_is_reworded_in_each_of_its_articles(mirror, cite, times):
    result = as_applied_by(mirror, *opened(mirror, cite), resolve(mirror, "措法6", DAY))
    assert ([each.times for each in result.applied], result.unplaced) == (times, [])


@pytest.mark.parametrize(
    ("cite", "links"),
    [
        ("法法7", [("第三条第二項", "法人税法第3条第2項"), ("同項", "法人税法第3条第2項")]),
        (
            "法法2",
            [("政令で定める", "法人税法施行令第2条第1項"), ("政令で定める", "法人税法施行令第2条第2項")],
        ),
    ],
)
def test_references_and_delegations_are_linked(mirror, cite, links):
    assert marks(linked(mirror, *opened(mirror, cite)), Mark.REFERENCE) == links


def test_a_short_name_in_guidance_reaches_from_one_block_to_the_next(mirror):
    blocks = list(text_lines("法人税法（以下「法」という。）第3条による。\n法第4条第2項も同様である。"))
    found = marks(linked_guidance(mirror, blocks, DocType.JIMU_UNEI, "sonota", DAY), Mark.REFERENCE)
    assert found[1:] == [("法第4条第2項", "法人税法第4条第2項")]


@pytest.mark.parametrize(
    ("cite", "terms"),
    [
        ("法法3", [("凧師", "法人税法第2条第1項第1号"), ("親方", "法人税法第2条第1項第2号")]),
        ("法法5", [("凧師", "法人税法第5条第1項")]),
        ("法令3", [("親方", "法人税法施行令第1条第1項"), ("凧師", "法人税法第2条第1項第1号")]),
        ("措法5", []),
        ("印紙税法1", [("独楽", "印紙税法第3条第1項")]),
    ],
)
def test_terms_are_marked_with_the_definition_that_governs(mirror, cite, terms):
    assert marks(with_terms(mirror, *opened(mirror, cite)), Mark.TERM) == terms


def test_surroundings_are_grouped_by_relation(mirror):
    groups = surroundings(mirror, resolve(mirror, "法法3", DAY), DAY).cited_by
    assert [(word, [each.cite for each in group.between(0, 9)]) for word, group in groups.items()] == [
        ("overrides", ["租税特別措置法第2条"]),
        ("rewrites", ["法人税法第7条"]),
        ("applies", ["法人税法第6条"]),
    ]


def test_a_cited_law_is_not_denied_without_the_catalogue(mirror, tmp_path):
    path = shutil.copy(mirror.location.path, tmp_path / "houki.db")
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE sources SET complete = 0 WHERE name = 'catalogue'")
    with open_mirror(Location(path)) as copy:
        reference = trace(copy, resolve(copy, "登録免許税法1②", DAY), DAY).references.entry(0)
    assert "未取得のため確認できません" in reference.unresolved


def test_a_trace_names_the_paragraph_that_answers_each_delegation(mirror):
    (order,) = trace(mirror, resolve(mirror, "法法2", DAY), DAY).delegated_to.between(0, 9)
    assert [(each.delegated_in.label, each.address.label) for each in order.answers] == [
        ("第2条第1項第1号", "第2条第1項"),
        ("第2条第1項第4号", "第2条第2項"),
    ]


def test_a_link_to_an_amending_acts_supplement_names_a_law_that_prints_it(mirror):
    links = marks(linked(mirror, *opened(mirror, "法令附則（令和3年政令第39号）第4条")), Mark.REFERENCE)
    assert [cite for _, cite in links] == ["法人税法附則（令和3年法律第11号）第52条"]


@pytest.mark.parametrize(
    ("cite", "orders"), [("法法2①一", ["第2条第1項"]), ("法法2①四", ["第2条第2項"]), ("法法2①二", [])]
)
def test_one_item_is_answered_as_when_its_whole_article_is_matched(mirror, cite, orders):
    editions, found = EditionCache(mirror, DAY), resolve(mirror, cite, DAY)
    alone = exact_answers_to(editions, found)
    assert [each.address.label for each in alone] == orders
    assert alone == [each for each in answers_to(editions, found) if each.is_exact]


def test_an_override_of_a_whole_article_is_hedged_for_a_part_of_it(egov, build, tools):
    egov.add(
        "法人税法",
        article(1, "納付", "凧師は、納める。", "見習も、納める。"),
        article(2, "課税", paragraph(1, "次の凧に課する。", item(1, "和凧"), item(2, "連凧"))),
    )
    special = "離島の凧師は、法人税法第{}条の規定にかかわらず、納めない。"
    egov.add("租税特別措置法", article(1, "甲", special.format("一")), article(2, "乙", special.format("二")))
    build("laws")
    hedges = {
        cite: [each for each in ("項を特定せずに", "この号に及ぶとは") if each in notice["message"]]
        for cite in ("法法1", "法法1①", "法法2①", "法法2一")
        for notice in tools.read(cite=cite)["notices"]
        if notice["kind"] == "overridden"
    }
    assert hedges == {
        "法法1": [],
        "法法1①": ["項を特定せずに"],
        "法法2①": [],
        "法法2一": ["この号に及ぶとは"],
    }
