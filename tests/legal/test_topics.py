from collections import Counter

import pytest

from legal.topics import name_key, topic_named, topics


def test_no_name_means_two_topics():
    counts = Counter(name_key(name) for topic in topics() for name in (topic.name, *topic.names))
    assert [name for name, count in counts.items() if count > 1] == []


def test_every_topic_has_a_provision_and_a_question():
    assert len(topics()) >= 450
    assert [each.name for each in topics() if not (each.provisions and each.questions)] == []


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("賃上げ促進税制", "賃上げ促進税制"),
        ("所得拡大促進税制", "賃上げ促進税制"),
        ("ｎｉｓａ", "NISA"),
        ("寄付金 控除", "寄附金控除"),
        ("凧税制", None),
    ],
)
def test_a_topic_is_found_by_any_of_its_names(text, name):
    topic = topic_named(text)
    assert (topic and topic.name) == name
