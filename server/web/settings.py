"""What a command sets up the pages with: the store, the examples that they offer, and a way to crawl."""

from dataclasses import dataclass
from typing import NamedTuple

from research.mirror import Location, Mirror
from server.web.crawling import Crawler


class Examples(NamedTuple):
    queries: tuple[str, ...]
    memo: str  # wrong on purpose


EXAMPLES = Examples(
    (
        "措法69の4",
        "法法34①二",
        "法基通9-2-13",
        "耐用年数省令別表第一",
        "交際費 飲食費",
        "役員報酬を期の途中で減額できますか",
    ),
    """株式会社見本商事　決算前の確認メモ（架空）

１　備品の購入
使用可能期間が1年未満のもの又は取得価額が15万円未満のものは、損金に算入できる（法令133①）。
パソコンの耐用年数は、耐用年数省令別表第一による。

２　取引先への見舞金
法人税法第37条第7項は、寄附金の額を「金銭その他の資産又は経済的な利益の贈与又は低額の供与」をした場合の額としている。
災害を受けた取引先への見舞金は、措通61の4(1)-10の3により交際費等に当たらない。

３　売掛金の貸倒れ
取引の停止から1年以上たった売掛金は、法基通9-6-3により処理する。貸倒引当金は法法52⑳を参照。
回収不能の判断については、最高裁平成16年12月24日判決がある。

４　申告
確定申告書は、事業年度終了の日の翌日から2か月以内に提出する（法法74①）。
""",
)


@dataclass(frozen=True)
class PageSettings:
    mirror: Mirror
    query_seconds: float
    public_origin: str = ""
    examples: Examples = EXAMPLES
    needs_token: bool = False
    program: tuple[str, ...] = ()  # how to run this install; empty if visitors may be on other machines
    crawler: Crawler | None = None

    @property
    def location(self) -> Location:
        return self.mirror.location
