"""The provisions behind the measures that a sentence can name without citing anything."""

import re
from collections.abc import Iterator
from typing import NamedTuple

# Only laws whose past texts can be held matter here, since only a former figure is ever flagged.
_MEASURES = {
    "欠損金(?=.{0,30}繰り?越)|繰越欠損金": ("法法57①",),
    "法人税の?(?:基本)?税率": ("法法66①",),
    "地方法人税の?税率": ("地方法人税法10①",),
    "少額の減価償却資産": ("法令133①",),
    "受取配当等?の益金不算入": ("法法23",),
    "(?<!相続税の)(?<!贈与税の)(?<!係る)基礎控除": ("所法86①",),
    "給与所得控除": ("所法28③",),
    "公的年金等控除": ("所法35④",),
    "扶養親族|扶養控除": ("所法2①三十四", "所法84①"),
    "同一生計配偶者|配偶者控除": ("所法2①三十三", "所法83①"),
    "配偶者特別控除": ("所法83の2①",),
    "勤労学生": ("所法2①三十二",),
    "ひとり親": ("所法2①三十一", "所令11の2"),
    "退職所得控除": ("所法30", "所令70"),
    "生前贈与(?:の)?加算|贈与加算|相続開始前(?=.{0,12}贈与)": ("相法19①",),
    "未成年者控除": ("相法19の3①",),
    "相続時精算課税": ("相法21の9①",),
    "消費税の?税?率": ("消法29",),
    "法定利率": ("民法404",),
    "成年年齢": ("民法4",),
}
_NAMES = [(re.compile(name), cites) for name, cites in _MEASURES.items()]


class NamedMeasure(NamedTuple):
    start: int
    end: int
    cites: tuple[str, ...]


def measures_in(words: str) -> Iterator[NamedMeasure]:
    for name, cites in _NAMES:
        if match := name.search(words):
            yield NamedMeasure(match.start(), match.end(), cites)
