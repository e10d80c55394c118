"""The series that report judgments, and a judgment's place in one."""

from typing import NamedTuple

TAX_SERIES = "税資"
# Each series by its usual abbreviation, with its other names.
_SERIES = {
    "民集": "最高裁判所民事判例集 最高裁民事判例集 民事判例集 大審院民事判例集",
    "刑集": "最高裁判所刑事判例集 最高裁刑事判例集 刑事判例集",
    "集民": "裁判集民事 裁判集民 最高裁判所裁判集民事 最高裁裁判集民事 裁集民",
    "集刑": "裁判集刑事 裁判集刑 最高裁判所裁判集刑事 裁集刑",
    "民録": "",
    "刑録": "",
    "高民集": "高等裁判所民事判例集",
    "下民集": "下級裁判所民事裁判例集",
    "行集": "行裁例集 行裁集 行政事件裁判例集",
    "訟月": "訟務月報 訴訟月報",
    TAX_SERIES: "税務訴訟資料 本資料",  # as it calls itself
    "裁時": "裁判所時報",
    "家月": "家庭裁判月報",
    "判時": "判例時報",
    "判タ": "判例タイムズ",
    "判自": "判例地方自治",
    "労判": "労働判例",
    "金判": "金融・商事判例 金融商事判例 金商",
    "金法": "金融法務事情",
    "シュトイエル": "",
}
SERIES_NAMES = {name: series for series, others in _SERIES.items() for name in (series, *others.split())}
# The Supreme Court's own series. A page of these begins one judgment only, and a judgment is cited by one of them only.
OFFICIAL_SERIES = ("民集", "刑集", "集民", "集刑")
_IN_ANNUAL_VOLUMES = ("民集", "刑集")
_YEAR_BEFORE_THE_FIRST = 1946


class ReportedAt(NamedTuple):
    """民集41巻3号779頁, with 0 for what the writer left out."""

    series: str
    volume: int
    issue: int = 0
    page: int = 0

    @property
    def label(self) -> str:
        has_volumes = self.issue or self.series in (*_IN_ANNUAL_VOLUMES, "行集", "訟月")
        unit = "輯" if self.series.endswith("録") else "巻" if has_volumes else "号"
        parts = ((self.volume, unit), (self.issue, "号"), (self.page, "頁"))
        return self.series + "".join(f"{number}{unit}" for number, unit in parts if number)


def year_of_volume(reported: ReportedAt) -> int | None:
    """The year of the Supreme Court's judgments in that volume."""
    return _YEAR_BEFORE_THE_FIRST + reported.volume if reported.series in _IN_ANNUAL_VOLUMES else None
