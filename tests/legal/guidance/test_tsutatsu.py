from legal.guidance.tsutatsu import find_tsutatsu, known
from legal.law_names import entries, find_entry


def test_every_name_leads_to_its_own_tsutatsu_in_both_tables():
    for tsutatsu in known():
        for name in tsutatsu.names:
            assert find_tsutatsu(name) is tsutatsu
            assert find_entry(name).formal == tsutatsu.title
    assert len({tsutatsu.key for tsutatsu in known()}) == len(known())
    assert len({entry.abbr for entry in entries()}) == len(entries())


def test_a_bare_law_name_means_what_the_tsutatsu_defines():
    assert find_tsutatsu("消基通").short_names["令"] == "消費税法施行令"
    corporate = find_tsutatsu("措通(法人税編)")
    assert corporate.short_names["法"] == "法人税法"
    assert corporate.base_laws[0] == "租税特別措置法"


def test_the_parts_of_the_special_measures_divide_the_act():
    assert [part.key for part in find_tsutatsu("措通").parts if part.may_hold("69の4-7")] == ["sochi-sozoku"]
    assert find_tsutatsu("電帳法取通").parts == ()
