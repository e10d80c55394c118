from research.checking.check import _with_one_on_its_basis
from research.provenance import Notice, NoticeKind


def test_the_amendments_since_a_ruling_are_one_notice_and_a_lost_figure_keeps_its_own():
    lost = Notice(NoticeKind.BASIS_CHANGED, "数字が変わりました", "所得税法第86条", changes_figure=True)
    amended = [Notice(NoticeKind.BASIS_CHANGED, "改正", f"所得税法第{number}条") for number in (36, 37)]
    kept, summed = _with_one_on_its_basis([lost, *amended])
    assert kept == lost
    assert summed.message == "根拠の所得税法第36条、所得税法第37条は、この文書の日付より後に改正されています"
    assert _with_one_on_its_basis(amended[:1]) == amended[:1]
