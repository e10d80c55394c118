from tests.support.statute_examples import AMENDED_ON, ANNOUNCED_FOR

SINCE_2021 = {"law_name": "法人税法", "from": "2021-12-01"}


def test_changed_words_are_marked_and_the_amendment_names_its_supplement(examples):
    answer = examples.compare_law(**SINCE_2021)
    added, modified = answer["changes"]
    assert (added["article"], added["change"], modified["article"]) == ("127の2", "added", "159")
    assert "~~懲役~~**拘禁刑**に処する" in modified["diff"]
    (amendment,) = answer["amendments"]
    assert (amendment["amendment_enforcement_date"], amendment["suppl_index"]) == (AMENDED_ON, 2)


def test_one_article_up_to_a_future_day(examples):
    answer = examples.compare_law(**SINCE_2021, to=ANNOUNCED_FOR, article="第百五十九条")
    assert (answer["total"], len(answer["amendments"])) == (1, 2)
    assert examples.compare_law(**SINCE_2021, article="22")["changes"] == []


def test_the_cursor_continues(examples):
    first = examples.compare_law(**SINCE_2021, limit=1)
    second = examples.compare_law(**first["next_actions"][0]["example"])
    assert ([each["article"] for each in second["changes"]], "next_cursor" in second) == (["159"], False)


def test_dates_in_the_wrong_order_are_refused(examples):
    assert examples.error("compare_law", **SINCE_2021, to="2021-01-01")["code"] == "INVALID_ARGUMENT"
