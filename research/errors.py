"""Why a question has no answer. "There is none" and "we could not look" are never the same problem."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from legal.sources import Source
from legal.text.messages import worded


class Problem(StrEnum):
    INVALID = "invalid"  # the question is at fault
    AMBIGUOUS = "ambiguous"
    NO_SUCH_LAW = "no_such_law"
    NO_SUCH_PROVISION = "no_such_provision"
    NO_SUCH_DIVISION = "no_such_division"
    NO_SUCH_DOCUMENT = "no_such_document"
    NO_SUCH_ATTACHMENT = "no_such_attachment"
    NOT_HELD = "not_held"  # it may well exist


class Candidate(NamedTuple):
    cite: str
    title: str = ""


class Refusal(Exception):
    """Its words are Japanese and name no tool, so that any front end can show them. Subclasses carry more."""

    def __init__(
        self,
        problem: Problem,
        message: str,
        *,
        hint: str = "",
        argument: str = "",
        candidates: Sequence[Candidate] = (),
        remedy: Sequence[str] = (),
        url: str = "",
    ) -> None:
        super().__init__(message)
        self.problem = problem
        self.message = message
        self.hint = hint
        self.argument = argument  # the one at fault, if it is not the cite
        self.candidates = tuple(candidates)
        self.remedy = tuple(remedy)  # the `houki` arguments that fetch what is lacking
        self.url = url  # of the original


class SourceNotLoaded(Refusal):
    def __init__(self, source: Source) -> None:
        message = worded(
            "{store} に{}が 1 件も無いため、確認できません（「該当なし」という結果ではありません）",
            source.label,
        )
        super().__init__(Problem.NOT_HELD, message, remedy=("crawl", source.name))
        self.source = source


class NotCollected(Refusal):
    """A 通達 whose name is known and which no source mirrors."""

    def __init__(self, title: str) -> None:
        super().__init__(Problem.NOT_HELD, f"{title}は実在しますが、収録の対象ではありません")
