import pytest

from legal.citations.cites import answer_by_number, hyphen_readings
from legal.search.topics import nearest_topics
from legal.topics import topics


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("社長に家を安く貸したい", "役員社宅"),
        ("領収書をスマホで撮って捨ててもいい？", "スキャナ保存"),
        ("役員報酬を期の途中で減額できますか", "定期同額給与"),
        ("相續税 基礎控除", "相続税の基礎控除"),
        ("いりょうひこうじょ", "医療費控除"),
        ("ﾒﾙｶﾘ 税金", "生活用動産の譲渡"),
    ],
)
def test_the_nearest_topic(text, name):
    assert nearest_topics(text)[0].topic.name == name


@pytest.mark.parametrize(
    ("text", "is_named", "is_all"),
    [("償却資産申告 期限", True, True), ("サーバー 耐用年数", True, False), ("時効", False, False)],
)
def test_whether_it_was_asked_for_by_name(text, is_named, is_all):
    nearest = nearest_topics(text)[0]
    assert (nearest.is_named, nearest.is_all) == (is_named, is_all)


def test_the_askers_own_amount_changes_nothing():
    assert nearest_topics("親から500万円借りた") == nearest_topics("親から1,000万円借りた")


@pytest.mark.parametrize("text", ["", "？", "ですか", "zzzz", "医療費" * 100])
def test_nothing_is_near(text):
    assert nearest_topics(text) == []


@pytest.mark.parametrize(
    ("cite", "readings"),
    [
        ("措法69-4", ["措法第69条の4", "措法第69条第4項"]),
        ("措法４２－１２－５", ["措法第42条の12の5", "措法第42条の12第5項"]),
        ("措法69-4③", ["措法第69条の4③"]),
        ("法基通9-2-13", []),
    ],
)
def test_the_readings_of_a_hyphen(cite, readings):
    assert hyphen_readings(cite) == readings


@pytest.mark.parametrize(
    ("text", "cite"),
    [("No.5211", "タックスアンサーNo.5211"), ("ｎｏ． ５２１１", "タックスアンサーNo.5211"), ("No.58", "")],
)
def test_an_answer_by_its_number(text, cite):
    assert answer_by_number(text) == cite


def test_every_name_finds_its_own_topic():
    for topic in topics():
        for name in (topic.name, *topic.names):
            nearest = nearest_topics(name)[0]
            assert (nearest.topic.name, nearest.is_all) == (topic.name, True)
