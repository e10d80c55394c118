"""What a reader must know before relying on a text."""

import datetime
from dataclasses import dataclass
from enum import StrEnum


class NoticeKind(StrEnum):
    OVERRIDDEN = "overridden"
    PENDING = "pending"
    EXPIRING = "expiring"
    EXPIRED = "expired"
    BASIS_CHANGED = "basis_changed"
    WITHDRAWN = "withdrawn"
    NOT_HELD = "not_held"
    CHANGED = "changed"  # amended since the day that a check was asked about
    CAUTION = "caution"  # about our copy: its age, its date, a part that could not be had


@dataclass(frozen=True)
class Notice:
    kind: NoticeKind
    message: str
    cite: str | None = None  # where to read more
    date: datetime.date | None = None
    rewrites: bool = False  # the provision at `cite` has a 読替え of this one
