"""Where long work reports how far it has come."""

from typing import Protocol


class Progress(Protocol):
    def stage(self, subject: str, description: str, total: int | None) -> None: ...

    def advance(self, steps: int) -> None: ...


class Unwatched:
    def stage(self, subject: str, description: str, total: int | None) -> None:
        """Nobody is told."""

    def advance(self, steps: int) -> None:
        """Nobody is told."""
