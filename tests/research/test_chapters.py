import pytest

from research.reading.chapters import article_heading, chapter_names, lines_of_page

CONTENTS = """<meta charset="shift_jis"><h2>第1章　総則</h2>
<ul><li>第1節　凧の範囲<ul><li><a>第1款　角凧</a></li></ul></li><li><a>第１節の２　連凧</a></li></ul>
<p><strong>第2章の2　</strong><a>税額の
計算</a></p><p>第1節<br>通則</p><p>第3章</p><p>第1節　雑則</p>
<p>法第9条の2《免税》関係</p><p>法第9条《非課税》関係</p>"""
LINES = lines_of_page(CONTENTS.encode("cp932"))


def test_chapters_and_sections_take_the_names_of_the_contents_page():
    assert chapter_names(LINES) == {
        "第1章": "総則",
        "第1章第1節": "凧の範囲",
        "第1章第1節の2": "連凧",
        "第2章の2": "税額の計算",
        "第2章の2第1節": "通則",
        "第3章第1節": "雑則",
    }


@pytest.mark.parametrize(
    ("article", "heading"), [("9", "法第9条《非課税》関係"), ("9の2", "法第9条の2《免税》関係"), ("10", "")]
)
def test_an_articles_heading(article, heading):
    assert article_heading(LINES, article) == heading
