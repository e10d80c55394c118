"""Why a page has no answer. "Does not exist" is 404; "could not look" is 503, and says that it may well exist."""

from dataclasses import dataclass

from research.errors import Candidate, Problem, Refusal
from research.mirror import Location, QueryTimeout, State, StoreUnavailable
from server.web.crawling import crawl_address

_COULD_NOT_LOOK = "確認できませんでした"
_NO_DATA = "法令データがまだありません"
_UNUSABLE = "法令データを開けません"
_STATES = {
    State.OLD: (_UNUSABLE, "データが古い形式のままです。内容を保ったまま更新できます", "migrate"),
    State.NEWER: (_UNUSABLE, "新しい版の houki が作ったデータです。houki を更新してください", "status"),
    State.FOREIGN: (
        _UNUSABLE,
        "指定のファイルは別のプログラムのものです。場所の設定を確かめてください",
        "status",
    ),
    State.UNOPENABLE: (_UNUSABLE, "ファイルが壊れているか、読み取る権限がありません", "status"),
}
# The parameters that people type, which an error page gives back to be mended.
TYPED_FIELDS = {
    "cite": "条文・通達・トピック",
    "q": "言葉・質問",
    "watch": "見張る法令・条文",
    "act": "改正法",
    "law": "法令・通達で絞る",
    "rows": "表の行を絞る言葉",
    "as_applied_by": "読替えを定める規定",
    "for": "年分・事業年度",
    "at": "時点",
    "from": "改正前の日",
    "to": "改正後の日",
    "since": "この日から",
    "until": "この日まで",
}
_NOTHING_HELD = (_NO_DATA, "法令や通達を取り込むと使えるようになります", "crawl")


@dataclass(frozen=True)
class Failure:
    status: int
    heading: str
    message: str
    hint: str = ""
    candidates: tuple[Candidate, ...] = ()
    command: str = ""  # for whoever runs the server
    url: str = ""  # of the original
    state: State | None = None  # of a store that cannot answer at all
    crawl_address: str = ""  # runs `command`, under `houki web`

    @property
    def could_not_look(self) -> bool:
        return self.status >= 500

    @property
    def is_empty(self) -> bool:
        return self.state is not None and self.state not in _STATES

    @property
    def is_mended_by_a_crawl(self) -> bool:
        """A crawl upgrades an old store first."""
        return self.is_empty or self.state is State.OLD

    @property
    def is_our_fault(self) -> bool:
        return self.status == 500


def unavailable(state: State, location: Location) -> Failure:
    heading, message, command = _STATES.get(state, _NOTHING_HELD)
    return Failure(
        503,
        heading,
        message,
        f"データの場所: {location.shown}",
        command=location.command(command),
        state=state,
    )


def failure_of(error: Exception, location: Location) -> Failure:
    if isinstance(error, StoreUnavailable):
        return unavailable(error.state, location)
    if isinstance(error, QueryTimeout):
        return Failure(
            503, _COULD_NOT_LOOK, "時間内に調べ終わりませんでした", "範囲を絞って、もう一度お試しください"
        )
    if not isinstance(error, Refusal):
        return Failure(
            500, _COULD_NOT_LOOK, "このシステムの不具合です", "このページのアドレスを管理者に伝えてください"
        )
    status, heading = {
        Problem.INVALID: (400, "入力を確かめてください"),
        Problem.AMBIGUOUS: (200, "どれをお探しですか"),
        Problem.NOT_HELD: (503, _COULD_NOT_LOOK),
    }.get(error.problem, (404, "該当するものは存在しません"))
    command = location.command(*error.remedy) if error.remedy else ""
    return Failure(
        status,
        heading,
        error.message,
        error.hint,
        error.candidates,
        command,
        error.url,
        crawl_address=crawl_address(error.remedy),
    )
