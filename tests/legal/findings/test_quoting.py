import pytest

from legal.findings.quoting import RULES, Attribution, attribution_of_block, declining_rule, quotations_in

# For each rule, a sentence that it must decline and one like it that it must not.
ROWS = {
    "so_called": ("いわゆる「凧の壁」を定める", "いわゆる凧につき、§は「凧の壁」と定める"),
    "own_term": ("代金（以下「本件代金」という。）", "§は「代金」と定める"),
    "own_heading": ("§の法人は、下記の「その他の法人」による", "上記のとおり、§の「その他の法人」による"),
    "caption": ("§《「凧」の意義》", "§の「凧」の意義"),
    "only_a_figure": ("§の「800万円」", "§の「800万円以下の金額」"),
    "form": ("§の「凧揚届出書」", "§の「書類の提出」"),
    "name_of_a_measure": (
        "「凧を取得した場合の特別控除制度」（§）",
        "「凧を取得した場合には、控除する」（§）",
    ),
    "title": ("§「凧の取扱いについて（法令解釈通達）」", "§の「凧についての制限」"),
    "in_a_paper": ("文書中に「寄託」との文言の記載がある", "§には「寄託」との文言がある"),
    "column_of_a_form": ("§の「所得の金額」の「当初」欄", "§の「所得の金額」の「当初」の額"),
    "rewording": ("§の「凧の代金」を「糸の代金」に改める", "§の「凧の代金」を払う"),
    "denied": ("§は「収入した金額」としていない", "§は「収入した金額」としている"),
    "someone_elses": ("§は「凧を揚げた」と主張する", "§は「凧を揚げた」と規定する"),
    "doctrine": ("§の「権利濫用の禁止」に当たる", "§の「権利の濫用」に当たる"),
}


def declined_by(prose, attribution=Attribution.BESIDE):
    rule = declining_rule(prose, next(quotations_in(prose)), attribution)
    return rule and rule.name


@pytest.mark.parametrize("name", [rule.name for rule in RULES])
def test_each_rule_declines_its_own_kind_only(name):
    assert [declined_by(each) for each in ROWS[name]] == [name, None]


def test_a_doctrine_that_is_given_as_the_very_words_is_compared():
    assert declined_by("§は「権利濫用の禁止」と定める", Attribution.STATED) is None


@pytest.mark.parametrize(
    ("lead", "words", "is_heading", "expected"),
    [
        ("§§（抜粋）", "凧は揚げる。", True, Attribution.STATED),
        ("§§", "凧は揚げる。", False, Attribution.STATED),
        ("凧の代金（§§）", "凧は揚げる。", True, Attribution.BESIDE),
        ("§§の要旨", "凧は揚げる。", False, Attribution.NONE),
        ("§§", "注意：凧は揚げる。", False, Attribution.NONE),
    ],
)
def test_a_block_is_a_quotation_unless_it_is_a_note(lead, words, is_heading, expected):
    assert attribution_of_block(lead, words, is_heading=is_heading) is expected
