"""The verdict on one citation of a statute."""

import re
from datetime import date, timedelta

from legal import numbering
from legal.abbreviations import find_entry
from legal.address import OWN_SUPPLEMENT, LawRef, StatuteAddress
from legal.citations.captions import owner_of
from legal.citations.models import Shorthand, StatuteCitation, Why
from legal.citations.targets import range_start
from legal.family import EXTRACT, act_title
from legal.law_tree import ProvisionKind, text_of
from research.locating import Lack, Located, Locator
from server.mcp.errors import Json, action, present
from server.mcp.statutes.provenance import warnings
from server.mcp.statutes.reasons import UNRESOLVED, lack_reason, provision_of
from server.mcp.statutes.resolution import fetch_arguments, search_law_action, toc_action
from server.mcp.tool import Call
from server.mcp.unavailable import load_action
from store.editions import Edition, HeldProvision
from store.laws import law_by_key, laws_with_title_containing, timeline_of
from store.sources import CATALOGUE, is_complete

_UNKNOWABLE = (Lack.NOT_MIRRORED, Lack.SUPPLEMENT, Lack.TABLE_ROW)
_SELDOM_LISTED = re.compile("整備|廃止する|(?<!施行)規則$|(?<!施行)令$|規$")
_LONGEST_LIST = 30
_MOST_OTHER_DATES = 12


class StatuteChecker:
    def __init__(self, call: Call, day: date) -> None:
        self._call, self._day, self._at = call, day, call.arguments.get("at")
        self._locator = Locator(call.store, day)
        self._has_catalogue = is_complete(call.store, CATALOGUE)
        self._verdicts: dict[tuple[StatuteAddress, str], Json] = {}
        self._captions: dict[int, dict[str, str]] = {}
        self._tails: dict[str, str | None] = {}
        self.editions: dict[str, Edition] = {}

    def check(self, citation: StatuteCitation) -> Json:
        if not (place := citation.place):
            return self._unplaced(citation)
        key = (place, citation.written.caption)
        if key not in self._verdicts:
            self._verdicts[key] = provision_of(place) | self._placed(place, citation.written.caption)
        verdict, first = self._verdicts[key], range_start(citation)
        if first and _order(first) > _order(place) and verdict["status"] == "found":
            return verdict | {"status": "not_found", "reason": "範囲の終わりが始まりより前です"}
        if citation.written.part.startswith(("ただし", "但")) and verdict["status"] == "found":
            element = self._locator.locate(place).element
            if element is not None and not any(word in text_of(element) for word in ("ただし", "但")):
                return verdict | {
                    "status": "not_found",
                    "reason": f"{place.law.title}{place.label}にただし書はありません",
                }
        return verdict

    def _unplaced(self, citation: StatuteCitation) -> Json:
        written, why = citation.written, citation.why or Why.NO_LAW
        entry = provision_of(
            StatuteAddress(
                LawRef(citation.name),
                written.numbers.article,
                written.numbers.paragraph,
                written.numbers.item,
                supplement=OWN_SUPPLEMENT if _in_supplement(citation) else None,
            )
        )
        entry = {key: value for key, value in entry.items() if value}
        entry |= {"status": "unchecked", "reason": UNRESOLVED[why]}
        if why is Why.UNKNOWN_LAW and not self._has_catalogue:
            entry["reason"] = (
                "ローカル DB に無い法令名です。e-Gov の法令一覧が未取得のため、実在するかは確かめられません"
            )
        elif why is Why.UNKNOWN_LAW and (
            doubt := self._doubt_about(citation.name, isinstance(written, Shorthand))
        ):
            entry["reason"] = doubt
        elif why in (Why.UNKNOWN_LAW, Why.MALFORMED):
            entry["status"] = "not_found"
        elif why is Why.AMBIGUOUS_LAW:
            entry["status"] = "ambiguous"
        if why in (Why.AMBIGUOUS_LAW, Why.UNCERTAIN_NAME) and citation.candidates:
            entry["candidates"] = [
                present({"law_id": law.law_id or None, "law_name": law.title, "law_num": law.law_num or None})
                for law in citation.candidates[:10]
            ]
        return entry | (
            {"next_actions": [search_law_action(citation.name)]} if why is Why.UNKNOWN_LAW else {}
        )

    def _doubt_about(self, name: str, is_shorthand: bool) -> str | None:
        """Why a name's absence from the catalogue does not show that there is no such law."""
        act = find_entry(stem := act_title(name))
        if is_shorthand or (act and act.formal != stem):  # no list of abbreviations is complete
            return "この略称がどの法令を指すか分かりません。正式な題名で書くと確かめられます"
        if _SELDOM_LISTED.search(name):
            return (
                "e-Gov の法令一覧に無い名前ですが、改正法や団体の規則など、一覧に載らないものかもしれません"
            )
        if name not in self._tails:
            longer = laws_with_title_containing(self._call.store, name) if "に関する" in name else []
            self._tails[name] = next((law.title for law in longer if law.title.endswith(name)), None)
        title = self._tails[name]
        return title and f"題名の全体が一致しません。「{title}」のことかもしれません"

    def _placed(self, place: StatuteAddress, caption: str) -> Json:
        law = law_by_key(self._call.store, place.law.key) if place.law.key else None
        if law and law.is_repealed(self._day):
            return {"status": "repealed", "reason": f"{law.title}は {law.repealed_on} に廃止されています"}
        if law and not any(place[1:]):  # a title and its number, and nothing finer
            return {"status": "found"}
        located = self._locator.locate(place)
        edition, placed = located.edition, located.provision
        if edition:
            self.editions[edition.law.law_id] = edition
        verdict = present(
            {
                "caption": (placed and placed.caption) or None,
                "suppl_index": (placed and placed.suppl_index) or None,
            }
        )
        if located.lack:
            verdict |= self._lacking(place, located)
            if law and located.lack is Lack.NOT_MIRRORED:
                arguments = fetch_arguments(self._call.store, law, self._day)
                verdict["next_actions"] = [
                    load_action(self._call, f"{law.title}の本文を取得します", *arguments)
                ]
            return verdict
        if located.is_deleted:
            return verdict | {
                "status": "deleted",
                "reason": f"{place.law.title}{place.label}は「削除」とされています",
            }
        if (
            edition
            and placed
            and caption
            and (other := self._caption_owner(edition, located, placed, caption))
        ):
            own = placed.caption or "ありません"
            reason = f"「{caption}」は{numbering.label(other)}の見出しです。{place.label}の見出しは{own}"
            reading = action(
                "get_law",
                "その見出しの条を読めます",
                {"law_name": edition.title, "article": numbering.as_argument(other), "at": self._at},
            )
            return verdict | {"status": "caption_mismatch", "reason": reason, "next_actions": [reading]}
        return verdict | {"status": "found"}

    def _lacking(self, place: StatuteAddress, located: Located) -> Json:
        reason = lack_reason(place, located, self._day)
        if located.lack is Lack.ARTICLE and not place.article:  # 相規第5号書式
            return {"status": "unchecked", "reason": f"{place.law.title}のどの条かが書かれていません"}
        if place.law.title.endswith(EXTRACT) and located.lack in (Lack.ARTICLE, Lack.PARAGRAPH):
            return {
                "status": "unchecked",
                "reason": f"{place.label}は、e-Gov の抄録には含まれていません",
            }
        if located.lack in _UNKNOWABLE:
            return {"status": "unchecked", "reason": reason}
        if located.lack is Lack.WHICH_PARAGRAPH and located.element is not None:
            options = (place._replace(paragraph=str(n)) for n in range(1, len(located.element) + 1))
            candidates = [provision_of(each) for each in options if not self._locator.locate(each).lack]
            return {"status": "ambiguous", "reason": reason, "candidates": candidates}
        if located.edition and located.lack is Lack.ARTICLE and located.edition.numbered(place.article):
            reason += "（本則に無く、附則には同じ番号の条があります）"
        if other_day := self._other_day(place):
            reason += f"。{other_day} の時点の本文にはあります"
        return {
            "status": "not_found",
            "reason": reason,
            "next_actions": [toc_action(place.law.title, self._at)],
        }

    def _other_day(self, place: StatuteAddress) -> date | None:
        """The nearest day, among those held, on which it does exist."""
        store = self._call.store
        law, timeline = law_by_key(store, place.law.key), timeline_of(store, place.law.key)
        held = [
            period
            for period in timeline.periods
            if period.revision.has_text and not period.start <= self._day < period.end
        ]
        days = {
            period: period.start if period.start > self._day else period.end - timedelta(days=1)
            for period in held
        }
        nearest = sorted(held, key=lambda period: abs(days[period] - self._day))
        for period in dict.fromkeys([*nearest[:_MOST_OTHER_DATES], *held[:1], *held[-1:]]):
            edition = Edition(store, law, timeline, period.revision, period.start)
            if not self._locator.locate_in(edition, place).lack:
                return period.start
        return None

    def _caption_owner(
        self, edition: Edition, located: Located, placed: HeldProvision, written: str
    ) -> str | None:
        if placed.kind is not ProvisionKind.ARTICLE or placed.suppl_index:
            return None
        if not placed.caption and written in placed.headings:  # a 節 of one 条 lends it its title
            return None
        if edition.law.id not in self._captions:
            self._captions[edition.law.id] = shared_captions(edition)
        captions = self._captions[edition.law.id]
        # After a 項 or 号, the brackets often hold that part's own subject.
        if (
            located.element is not None
            and located.element.tag != "Article"
            and written in text_of(located.element)
        ):
            return None
        return owner_of(written, captions.get(placed.num, ""), captions)

    def warnings(self) -> list[str]:
        return [
            f"{edition.title}: {note}" for edition in self.editions.values() for note in warnings(edition)
        ]


def shared_captions(edition: Edition) -> dict[str, str]:
    """By 条. One with no caption stands under the last before it in its division (共通見出し)."""
    captions, last, headings = {}, "", None
    for placed in edition.of_kind(ProvisionKind.ARTICLE):
        if not placed.suppl_index:
            last = placed.caption or (last if placed.headings == headings else "")
            captions[placed.num], headings = last, placed.headings
    return captions


def _in_supplement(citation: StatuteCitation) -> bool:
    for _ in range(_LONGEST_LIST):
        if citation.written.numbers.supplement or not citation.previous:
            break
        citation = citation.previous
    return bool(citation.written.numbers.supplement)


def _order(place: StatuteAddress) -> tuple[tuple[int, ...], ...]:
    return tuple(map(numbering.sort_key, (place.article, place.paragraph, place.item)))
