"""Which law a name means in everyday text."""

from collections.abc import Mapping

from legal.address import ANY_LAW, LawRef, Supplement
from legal.citations.everyday.amendments import LAW_NUMBER, UNNAMED, YEAR, law_number, led_by_before, year_of
from legal.citations.everyday.name_ends import NUMBERED_RULE
from legal.citations.models import Library, Why
from legal.citations.names import (
    KIND_OF_LAW,
    Name,
    Namer,
    long_name_start,
    of_laws,
    run_before,
)
from legal.law_names import ORDER, RULE, cited_names, former_titles
from legal.search.folding import OLD_FORMS
from legal.text.patterns import compiled

_SUFFIXES = {ORDER: ORDER, RULE: RULE, "令": ORDER, "規則": RULE, "規": RULE, "則": RULE}
_FOREIGN = (
    "(?:ドイツ|フランス|イギリス|アメリカ|スイス|イタリア|オランダ|カナダ"
    "|シンガポール|オーストラリア|タイ(?![ァ-ヺー])|インド|ベトナム"
    "|ケイマン|台湾|香港|EU|[A-Za-z米英韓中○]国|[A-Za-zァ-ヺー]{1,10}州)の?(?:旧|新)?"
)
_PREFIX = (
    "(?:改正[前後]の?|改正|新|旧|現行?|当時|日本|我が国|一般に|本件|各|同じく|結局|丁度|元来|本来|従来"
    "|現在|実際|一方|他方|今回|通常|当然|結果|以前|[上後等旨]|直接|別途|原則|例|注|cf|^[ァ-ンA-Z])$"
)
_AMENDING = (
    f"(?:{YEAR}(?:改正(?P<amended>[一-鿿]{{0,12}}?))"
    f"|改正(?P<undated>[一-鿿]{{0,12}}?))(?P<kind>法律?|政令|省令|令|規則|規)$"
)
# After these, a title that we know may be only the end of one that we do not.
_GOES_ON_A_TITLE = ("に係る", "保有する", "における", "に伴う", "のための", "に対する")
_MODERN_FORMS = {
    ord(pair[0]): pair[1]
    for pair in f"{OLD_FORMS} 勞労 續続 關関 處処 險険 產産 讓譲 徵徴 錄録 獨独 營営".split()
}
_ISSUED_AS = {"法": "法律", "法律": "法律", "政令": "政令", "令": "政令"}


def former(name: Name, before: tuple[Supplement, ...]) -> Name:
    """The same name, for the text as it stood before these amendments."""
    if not before:
        return name
    if UNNAMED in before or name.amendment:
        return name._replace(why=name.why if name.why is Why.NOT_A_STATUTE else Why.FORMER_TEXT)
    return name._replace(
        before=before, why=None if name.why is Why.FORMER_TEXT and len(name.laws) == 1 else name.why
    )


class EverydayNamer(Namer):
    _not_in_family = Why.UNCERTAIN_NAME

    def __init__(self, library: Library, titles: Mapping[str, str]) -> None:
        """`titles` gives those that a bare 法, 令 and 規則 stand for."""
        super().__init__(library, self._short_name)
        self._titles = titles

    def name_at(self, text: str, end: int, law_num: str | None = None, floor: int = 0) -> Name:
        if text.endswith("号", 0, end) and (
            number := compiled(f"{LAW_NUMBER}$").search(text, max(floor, end - 50), end)
        ):
            unknown = Name(number.start(), number[0], why=Why.AMENDING_LAW)
            return self._by_number(unknown, law_number(number), text, end)
        run = run_before(text, end, floor)
        name = self.known_at(text, end, floor) or self._unknown(text, end, run, floor)
        if "に関する" in name.written and name.laws and text.endswith(_GOES_ON_A_TITLE, 0, name.start):
            start = long_name_start(text, name.start, floor)
            name = Name(start, text[start:end], name.laws, Why.UNCERTAIN_NAME)
        if law_num:
            name = self._by_number(name, law_num, text, end)
        abroad = compiled(f"{_FOREIGN}$").search(text, max(0, name.start - 12), name.start)
        if abroad or ((not name.laws or name.why) and compiled(_FOREIGN).match(name.written)):
            start = abroad.start() if abroad else name.start
            return Name(start, text[start:end], why=Why.NOT_A_STATUTE)
        if name.written in self.defined and name.written.startswith(("旧", "改正前")):
            return name
        name = former(name, led_by_before(text, name.start))
        if text.endswith("旧", 0, name.start) and not name.before:
            return name._replace(start=name.start - 1, written="旧" + name.written)
        return name

    def known_at(self, text: str, end: int, floor: int = 0) -> Name | None:
        run = run_before(text, end, floor)
        name = self._known(text, end, run, floor)
        if name and len(name.written) >= len(run):
            return name
        for cut in range(1, min(len(run) - 1, 14)):
            if compiled(_PREFIX).search(run, 0, cut) and (meaning := self._any(run[cut:])):
                is_amending = run[:cut].endswith("改正") and text.startswith(("附則", "付則"), end)
                if not is_amending and len(run) - cut > (len(name.written) if name else 0):
                    return Name(end - len(run) + cut, run[cut:]).standing_for(meaning)
        return name

    def look_up(self, written: str) -> Name | None:
        if meaning := super().look_up(written):
            return meaning
        if laws := self.library.abbreviated(written):
            return of_laws(0, written, laws)
        if title := cited_names().get(written):
            return of_laws(
                0, written, self.library.titled(title) or self.library.abbreviated(title) or (LawRef(title),)
            )
        if title := former_titles().get(written):
            return Name(0, written, self.library.titled(title), Why.FORMER_TEXT)
        modern = written.translate(_MODERN_FORMS)
        meaning = self.look_up(modern) if modern != written else None
        return meaning.written_as(0, written) if meaning else None

    def _any(self, written: str) -> Name | None:
        return self.look_up(written) or self._short_name(written)

    def _short_name(self, name: str) -> Name | None:
        if title := self._titles.get(name):
            return of_laws(0, name, self.library.titled(title))
        for written, suffix in _SUFFIXES.items():  # 措置法施行令, 措置法令, 通則法規則
            stem = name.removesuffix(written)
            is_an_act = stem != name and stem.endswith("法") and (stem != "法" or written == suffix)
            act = self.look_up(stem) if is_an_act else None
            if not is_an_act and 2 < len(stem) < len(name):  # 震災特例法, and so 震災特例令
                act = self.look_up(stem + "法")
            if act and not act.why and (laws := self.library.titled(act.laws[0].title + suffix)):
                return of_laws(0, name, laws)
        return None

    def _by_number(self, name: Name, law_num: str, text: str, end: int) -> Name:
        laws = self.library.numbered(law_num)
        amendment = Supplement(law_num=law_num)
        if name.why is Why.NOT_A_STATUTE and not laws:
            return name
        if not laws and (name.why is Why.AMENDING_LAW or name.amendment):
            return Name(name.start, name.written, name.laws or (ANY_LAW,), amendment=amendment)
        if laws is None:
            return name
        same = tuple(law for law in laws if law in name.laws)
        is_another = name.laws and not any(law.title == each.title for law in laws for each in name.laws)
        if (
            is_another
            and not same
            and name.why not in (Why.FORMER_TEXT, Why.UNCERTAIN_NAME)
            and not name.amendment
        ):
            # With 附則 after it, the number is that of a law that amended this one.
            return Name(
                name.start,
                name.written,
                (*name.laws, *laws),
                Why.AMBIGUOUS_LAW,
                amendment=None if laws else amendment,
            )
        if not laws:
            return name
        titled = next((law.title for law in laws if text.endswith(law.title, 0, end)), name.written)
        return of_laws(end - len(titled), titled, same or laws)

    def _may_end_a_title(self, run: str) -> bool:
        return True  # あへん法

    def _unknown(self, text: str, end: int, run: str, floor: int) -> Name:
        if rule := compiled(NUMBERED_RULE).search(text, max(0, end - 20), end):
            return Name(rule.start(), rule[0], why=Why.UNCERTAIN_NAME)
        if amending := self._amending(text, end, floor):
            return amending
        run = run.lstrip("0123456789") or run
        name = super()._unknown(text, end, run, floor)
        if run.endswith(("特別措置法", "臨時措置法", "特例法")):
            start = long_name_start(text, name.start, floor)
            name = name._replace(start=start, written=text[start:end])
        if name.why is not Why.UNKNOWN_LAW:
            return name
        similar = next((found for cut in range(1, len(run) - 1) if (found := self.look_up(run[cut:]))), None)
        written = name.written
        is_vague = (
            len(written) < 3 or KIND_OF_LAW.fullmatch(written) or written.startswith(("施行", "本", "新"))
        )
        if similar or is_vague:
            return Name(name.start, written, similar.laws if similar else (), Why.UNCERTAIN_NAME)
        return name

    def _amending(self, text: str, end: int, floor: int) -> Name | None:
        """消法 平28改正法, 平成28年改正消費税法, 30年改正令."""
        match = compiled(_AMENDING).search(text, max(floor, end - 32), end)
        if not match:
            return None
        start, kind = match.start(), match["kind"]
        stem = match["amended"] or match["undated"]
        amended = self._any(stem + kind) if stem else None
        law_end = start - 1 if text.endswith((" ", "の", "・"), 0, start) else start
        if not amended and text.endswith(("法", "令", "規", "則", "律"), 0, law_end):
            amended = self.known_at(text, law_end, floor)
            start = amended.start if amended else start
        if not match["year"]:
            return Name(start, text[start:end], why=Why.AMENDING_LAW)
        issued_as = _ISSUED_AS.get(kind, "省令")
        law = amended.laws[0] if amended and not amended.why else ANY_LAW
        suffix = {"法律": "", "政令": ORDER, "省令": RULE}[issued_as]
        if law.title.endswith(("法", "法律")) and suffix:
            law = next(iter(self.library.titled(law.title + suffix)), ANY_LAW)
        return Name(
            start, text[start:end], (law,), amendment=Supplement(year=year_of(match), issued_as=issued_as)
        )
