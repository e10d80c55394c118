"""What a crawl prepares for today is what a question would work out, and never outlives the texts."""

from datetime import date

import pytest

from legal.history.rule_sentences import rules_in
from research.addresses import resolve
from research.history.stages import StageReader
from research.mirror import Location, open_mirror
from research.tracing.answers import answers_to
from research.tracing.edition_cache import EditionCache
from store.clock import today
from store.prepared import prepared_answers, prepared_stages
from store.transitional_rules import GENERAL, names_for, names_in
from tests.support.law_xml import article, columns, item, paragraph, supplement
from tests.support.stores import sql

ANSWER = "法人税法（以下「法」という。）第二条に規定する政令で定めるものは、三年修業した者とする。"


@pytest.fixture
def order(egov, build):
    stages = paragraph(
        1,
        "この法律は、令和二年四月一日から施行する。ただし、次の各号に掲げる規定は、当該各号に定める日から施行する。",
        item(1, columns("第一条中法人税法第二条の改正規定", "令和九年四月一日")),
        item(2, columns("第一条中法人税法第一条の改正規定", "政令で定める日")),
    )
    egov.add(
        "法人税法",
        article(1, "趣旨", "この法律は、凧について定める。"),
        article(2, "定義", "この法律において「凧師」とは、凧を作る者で政令で定めるものをいう。"),
        supplement(article(1, "施行期日", stages), amend="令和二年三月三一日法律第八号"),
    )
    law = egov.add("法人税法施行令", article(1, "凧師の範囲", ANSWER))
    law.amend("2027-01-01", article(1, "趣旨", "凧について定める。"), article(2, "凧師の範囲", ANSWER))
    build("laws")
    return law


def answered(db):
    """Where the 定義 is answered today, and whether the crawl had prepared that."""
    with open_mirror(Location(db)) as mirror:
        found = resolve(mirror, "法法2", today())
        labels = [each.address.label for each in answers_to(EditionCache(mirror, today()), found)]
        return labels, prepared_answers(mirror.store, found.provision.id, today()) is not None


def test_prepared_results_are_those_that_a_question_works_out(order, db):
    def results():
        with open_mirror(Location(db)) as mirror:
            found = resolve(mirror, "法法2", today())
            return (
                answers_to(EditionCache(mirror, today()), found),
                StageReader(found.edition).of_supplement(1),
                list(prepared_stages(mirror.store, found.edition.revision.id)),
            )

    answers, stages, prepared = results()
    assert (answered(db), prepared) == ((["第1条"], True), [1])
    assert stages.days[:3] == [date(2020, 4, 1), date(2027, 4, 1), None]
    assert [each.provisions[0].first.article for each in stages.later[:2]] == ["2", "1"]
    sql(db, "DELETE FROM order_answers")
    sql(db, "DELETE FROM act_stages")
    assert results() == (answers, stages, [])


def test_they_lapse_when_an_announced_order_comes_into_force(order, db, move_to, build):
    move_to("2026-12-31")
    assert answered(db) == (["第1条"], True)
    move_to("2027-01-01")
    assert answered(db) == (["第2条"], False)
    build("laws")
    assert answered(db) == (["第2条"], True)


def test_a_crawl_that_changes_only_the_order_prepares_the_act_again(order, db, build):
    order.amend("2026-12-25", article(1, "趣旨", "凧について定める。"), article(3, "凧師の範囲", ANSWER))
    build("laws", "--refresh")
    assert answered(db) == (["第3条"], True)


@pytest.mark.parametrize(
    ("named", "key", "is_found"),
    [
        ("第四十二条の四", "42_4", True),
        ("第四十二条の四", "42", False),
        ("第四十二条の四", "4", False),
        ("第五条第一項から第三項まで", "5", True),
        ("第五条の二から第七条まで", "6_3", True),
        ("第五条の二から第七条まで", "7", True),
        ("第五条の二から第七条まで", "8", False),
        ("第五条及び別表第二から別表第四まで", "別表第三", True),
        ("第五条", "別表第三", False),
        ("第二章", "", True),
        ("", "", True),
        ("第五条", "", False),
    ],
)
def test_a_rule_is_found_by_what_it_names(named, key, is_found):
    [(_, rule)] = rules_in(f"新法人税法{named}の規定は、令和七年分以後の所得税について適用する。", "1", [])
    assert any(each in names_in(rule) for each in (names_for(key) if key else [GENERAL])) == is_found
