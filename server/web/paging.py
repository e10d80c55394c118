"""A long list, a page at a time."""

from dataclasses import dataclass

from server.web.visit import Visit


@dataclass(frozen=True)
class Paging:
    number: int
    size: int

    @classmethod
    def of(cls, visit: Visit, size: int) -> "Paging":
        return cls(visit.number("page"), size)

    @property
    def start(self) -> int:
        return (self.number - 1) * self.size

    @property
    def end(self) -> int:
        return self.number * self.size
