"""Whether a number with no 条 cites anything. It follows many words: 民法3大原則, 会社3社, 定額法5."""

from legal.citations.models import Why, Written
from legal.citations.names import Name
from legal.citations.patterns import compiled

_LAW_LIKE = ("法", "令", "規", "則", "律")
_A_WORD = "(?![及又並若参等中乃他丸]|[所法相消措通徴印][法令規])[一-鿿ァ-ヺA-Za-z]"
_ALSO_NOUNS = ("法令", "法規")


def is_meant_as_shorthand(text: str, written: Written, name: Name, *, is_inferred: bool) -> bool:
    numbers = written.numbers
    if numbers.supplement or text[written.start] == "§":
        return True
    is_marked = bool(numbers.paragraph or written.part) or "_" in numbers.article
    following = text[written.end : written.end + 2]
    ends_there = following[:1] in "、，,）~\n"
    in_a_list = ends_there and text[name.start - 1 : name.start] in "、，,（:\n "
    is_law_like = name.written.endswith(_LAW_LIKE) and name.written != "令"  # 令5 is a year
    if name.why is Why.NOT_A_STATUTE:
        return name.written.endswith(("条約", "条例", "協定")) and (is_marked or in_a_list)
    if name.why in (Why.UNKNOWN_LAW, Why.UNCERTAIN_NAME) or is_inferred:
        is_short = len(name.written) in (2, 3) and name.why is Why.UNCERTAIN_NAME and ends_there
        return is_marked or (is_law_like and (is_short or in_a_list))
    if is_marked:
        return True
    if len(numbers.article) == 4 and numbers.article[:2] in ("18", "19", "20"):  # a year
        return False
    if len(numbers.article) == 1 and text[written.start - 1] == " " and following[:1] == " ":  # 民法 1 総則
        return False
    if not is_law_like:
        return ends_there or following.startswith(("。", "参照", "及び", "《"))
    is_tax_shorthand = len(name.written) == 2 and not any(name.written in law.title for law in name.laws)
    return not compiled(_A_WORD).match(following) or (is_tax_shorthand and name.written not in _ALSO_NOUNS)
