import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from legal.cleaning import CELL_BREAK, PAGE_BREAK, WRAP, clean

TITLES = {"国家公務員法", "行政機関の保有する個人情報の保護に関する法律", "民法", "地方法人税法", "法人税法"}
PROSE = (
    "請求人は、法人税法（令和2年法律第8号による改正前のもの。以下同じ。）第34条《役員給与の損金不算入》第2項に規定する"
    "不相当に高額な部分はないと主張するが、法人税基本通達9-2-27の2及び民法715条1項の趣旨からすれば、その主張は採用できない。"
)


def cleaned(text: str) -> str:
    return clean(text, TITLES.__contains__).text


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\n\n- 3 -\n\n", "\n12\n\f", " \n　"])
@pytest.mark.parametrize(
    "text",
    [
        "使用者は民法7⏎15条による。",
        "責任は民法715⏎条1項による。",
        "民法715条⏎1項による。",
        "民法第⏎715条",
        "民法⏎第715条による。",
        "民法第七⏎百十五条",
        "法法34⏎①五による。",
        "法法2⏎2、所法36による。",
        "法法34①⏎二イ、",
        "措法61⏎の4",
        "措法61の⏎4による。",
        "法基通9-⏎2-9",
        "法基通9-2-1⏎3による。",
        "法基通9-2-9⏎(4)による。",
        "年8⏎00万円",
        "同法施⏎行令10条",
        "甲1ないし⏎3，8",
        "守秘義務は国家⏎公務員法第100条にある。",
        "当時の行政機⏎関の保有する個人情報の保護に関する法律",
        "「経営の状⏎況が悪化した」",
    ],
)
def test_a_wrapped_line_is_joined(text, line_end):
    assert cleaned(text.replace("⏎", line_end)) == text.replace("⏎", "")


@pytest.mark.parametrize(
    "text",
    [
        "根拠は民法709条\n2 損害の額",
        "根拠は法法22\n2. 損金の額",
        "根拠は法法22\n① 益金の額",
        "根拠は法法22\n①益金の額",
        "法基通9-2-9\n(1) 役員",
        "法基通9-2-9\n9-2-10",
        "法法22\n23",
        "法法22\n2026年に改正",
        "民法709条\n710条",
        "適用法令\n民法709条",
        "就業規則\n第1条（目的）",
        "就業規則\n第1条　この規則は",
        "・民法709条\n・民法710条",
        "1、役員給与　法法34\n2、収入金額　所法36",
        "１，役員給与　法法34\n２，収入金額　所法36",
        "11,100,法法34\n12,200,所法36",
        "1)役員給与 法法34\n2)収入金額 所法36",
        "目的は民法1\n2条（定義）",
    ],
)
def test_a_new_item_or_heading_is_not_joined(text):
    assert cleaned(text) == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"民法7{CELL_BREAK}15条", "民法7\n15条"),
        ("## 民法7\n15条", "民法7\n15条"),
        ("| 法法22 | ② |", "法法22\n②"),
        (f"損害賠{WRAP}償の額", "損害賠償の額"),
        ("法人税法第22条第**99**項", "法人税法第22条第99項"),
        ("法基通9\\-2\\-9", "法基通9-2-9"),
        ("[民法](https://example.com/a_(b))第`709`条[^1]", "民法第709条"),
        ("> 民法7\n> 15条", "民法715条"),
        ("*民法*第1条、法法22*1、法法23*2", "民法第1条、法法22*1、法法23*2"),
        ("⺠法第九千⼆条", "民法第九千二条"),
        ("民\u200b法7\u00ad09条\ufe0f", "民法709条"),
        ("法法22②", "法法22②"),
        ("民法第~~2~~3条、第<del>4</del>5条", "民法第3条、第5条"),
        ("&#27665;&#x6cd5;第1条&nbsp;R&D;", "民法第1条 R&D;"),
        ("民法709,710、法人税法34,54の2", "民法709、710、法人税法34、54の2"),
        ("法人税法61の4,8000000", "法人税法61の4\n8000000"),
        ("法人税法第61条の4,8,000,000円", "法人税法第61条の4\n8,000,000円"),
        ("民法1,050条、定額法250,000、民法1,200件", "民法1,050条、定額法250,000、民法1,200件"),
        ("ﾀｯｸｽｱﾝｻｰ、育児･介護、カ\u3099ス", "タックスアンサー、育児・介護、ガス"),
        ("民法七○九條、第ニ項、9ー2ー9、第1号ニ", "民法七〇九条、第二項、9-2-9、第1号ニ"),
    ],
)
def test_marks_and_look_alikes(text, expected):
    assert cleaned(text) == expected


@pytest.mark.parametrize("width", range(18, 45))
def test_prose_wrapped_at_any_width_reads_as_before(width):
    lines = [PROSE[at : at + width] for at in range(0, len(PROSE), width)]
    assert cleaned("\n".join(["1 判断", *lines, "2 結論"])) == f"1 判断\n{PROSE}\n2 結論"


def test_running_heads_are_dropped_and_one_that_cites_is_read_once():
    pages = ["はじめに。\n使用者は民法7", "15条による。\n次に会社法4", "23条を見る。"]
    text = PAGE_BREAK.join(f"法法34条の検討\n{page}\n山田事務所 {n}\n" for n, page in enumerate(pages, 1))
    assert cleaned(text) == "はじめに。\n使用者は民法715条による。\n次に会社法423条を見る。\n法法34条の検討"


def test_pages_that_say_the_same_are_not_running_heads():
    assert cleaned(PAGE_BREAK.join(["民法709条"] * 3)) == "民法709条\n民法709条\n民法709条"


@pytest.mark.parametrize("numbered", ["{number} {line}", "{line}　{number}", "{number}\n{line}"])
def test_the_line_numbers_of_a_judgment_are_dropped(numbered):
    text = PROSE * 3
    lines = [text[at : at + 20] for at in range(0, len(text), 20)]
    printed = [
        line if number % 5 else numbered.format(number=number, line=line)
        for number, line in enumerate(lines, 1)
    ]
    assert cleaned("\n".join(printed)) == text


def test_a_stretch_maps_back_to_where_it_was_written():
    text = "# 題\r\n責任は**民法**7\r\n- 2 -\r\n15条による。"
    result = clean(text)
    start, end = result.original(result.text.index("民法"), result.text.index("による"))
    assert text[start:end] == "民法**7\r\n- 2 -\r\n15条"


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text("民法条第150①。（）*_|#>\\ \n\r\f\u2029\x1e\u200b-ab", max_size=40))
def test_every_letter_comes_from_the_same_letter(text):
    result = clean(text)
    assert len(result.origins) == len(result.text)
    assert all(
        text[at] == each for each, at in zip(result.text, result.origins, strict=True) if each.isalnum()
    )


def test_a_blank_line_inside_a_number_is_only_layout():
    assert cleaned("民法7\n\n15条") == "民法715条"
    assert cleaned("民法7\n\n15条（目的）") == "民法7\n15条（目的）"
